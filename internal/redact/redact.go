// Package redact keeps secrets out of what Draftproof logs, records and sends.
// It removes the service's own secrets in their usual encodings, also when broken up, GitHub
// tokens and private keys from text, and finds other services' credentials in a patch.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

const placeholder = "[redacted]"

// Redactor removes secrets from text. It is safe for concurrent use.
type Redactor struct {
	spellings, letterings, weakPasswords *needles
}

// New returns a Redactor for the given secrets, and for any GitHub token or private key.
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

func (r *Redactor) wholeSecrets(s string) []span {
	return slices.Concat(r.knownSecrets(s), githubTokens(s), privateKeys(s))
}

// String returns s with each secret replaced by "[redacted]".
func (r *Redactor) String(s string) string {
	spans := slices.Concat(r.wholeSecrets(s), r.secretsOnceShown(s), r.scatteredSecrets(s))
	if len(spans) == 0 {
		return s
	}
	// Replacing one secret at a time would leave part of another that overlaps it.
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, found := range spans {
		if found.start >= done {
			out.WriteString(s[done:found.start])
			out.WriteString(placeholder)
		}
		done = max(done, found.end)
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
