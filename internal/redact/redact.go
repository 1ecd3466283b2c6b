// Package redact keeps secrets out of what Draftproof logs, records and sends.
// One set of rules finds them, in a text to redact and in a patch to refuse: the service's own secrets in
// their usual encodings, also when broken up, private keys, and tokens whose shape names their issuer.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// Placeholder stands where a secret was.
const Placeholder = "[redacted]"

// The rules that are not gitleaks'.
const (
	ourSecret   = "draftproof-secret"
	privateKey  = "private-key"
	githubToken = "github-token"
)

// Redactor removes secrets from text. It is safe for concurrent use.
type Redactor struct {
	spellings, letterings, weakPasswords *needles
	firstRules                           bool
}

// New returns a Redactor for the given secrets, and for any private key or token of a known shape.
// A secret that could be an ordinary word (shorter than 8 bytes, or a stock password
// such as "postgres") is recognised only as the password in a URL.
func New(secrets ...string) *Redactor {
	var spelled, lettered, weak []string
	for _, secret := range secrets {
		switch secret = strings.TrimSpace(secret); {
		case secret == "":
		case isWeak(secret):
			weak = append(weak, asPassword(secret)...)
		default:
			spelled, lettered = append(spelled, spellings(secret)...), append(lettered, letterings(secret)...)
		}
	}
	return &Redactor{spellings: newNeedles(spelled), letterings: newNeedles(lettered), weakPasswords: newNeedles(weak)}
}

// Holds reports whether s holds a known secret that is no ordinary word.
func (r *Redactor) Holds(s string) bool {
	return len(r.spellings.in(s))+len(r.scatteredSecrets(s)) > 0
}

// FirstRules returns a Redactor that knows no issuer's tokens but GitHub's, and no key without its header.
// It is only for checking the digests in older receipts, whose text was redacted so.
func (r *Redactor) FirstRules() *Redactor {
	narrow := *r
	narrow.firstRules = true
	return &narrow
}

func (r *Redactor) wholeSecrets(s string) []secret {
	found := slices.Concat(named(ourSecret, r.knownSecrets(s)), named(privateKey, privateKeys(s)), named(githubToken, githubTokens(s)))
	if r.firstRules {
		return found
	}
	return slices.Concat(found, named(privateKey, keyEnds(s)), vendorTokens(s))
}

// secrets lists all that s holds, in order. Those that overlap become one, or replacing the first would leave a part of the second.
func (r *Redactor) secrets(s string) (merged []secret) {
	found := slices.Concat(r.wholeSecrets(s), r.secretsOnceShown(s), named(ourSecret, r.scatteredSecrets(s)))
	slices.SortStableFunc(found, func(a, b secret) int { return cmp.Compare(a.start, b.start) })
	for _, next := range found {
		if len(merged) == 0 || next.start >= merged[len(merged)-1].end {
			merged = append(merged, next)
			continue
		}
		last := &merged[len(merged)-1]
		last.end = max(last.end, next.end)
		if next.rule == ourSecret {
			last.rule = next.rule
		}
	}
	return merged
}

// String returns s with each secret replaced by "[redacted]".
func (r *Redactor) String(s string) string {
	return r.Replace(s, func(string) string { return Placeholder })
}

// Replace returns s with each secret replaced by what standIn returns for it.
func (r *Redactor) Replace(s string, standIn func(secret string) string) string {
	found := r.secrets(s)
	if len(found) == 0 {
		return s
	}
	var out strings.Builder
	done := 0
	for _, next := range found {
		out.WriteString(s[done:next.start])
		out.WriteString(standIn(s[next.start:next.end]))
		done = next.end
	}
	out.WriteString(s[done:])
	return out.String()
}

// Bytes is String for bytes. It does not change b, and returns b itself if it holds no secret.
func (r *Redactor) Bytes(b []byte) []byte {
	text := string(b)
	if clean := r.String(text); clean != text {
		return []byte(clean)
	}
	return b
}

// span is where a secret lies in a text.
type span struct{ start, end int }

// secret is a span and the rule that found it.
type secret struct {
	span
	rule string
}

func named(rule string, spans []span) (found []secret) {
	for _, at := range spans {
		found = append(found, secret{at, rule})
	}
	return found
}
