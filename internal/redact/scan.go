package redact

import (
	"cmp"
	"slices"
	"strings"
)

// Finding says that a line holds a secret. It never holds the secret itself.
type Finding struct {
	Rule string
	// Line is where the secret starts in the scanned text, counted from 1.
	Line int
}

// Scan finds secrets in text, the lines that a patch adds to the file at path.
// It knows the Redactor's secrets, private keys, and tokens whose shape names their issuer.
// It reports each line once, in order. No comment switches it off.
func (r *Redactor) Scan(path string, text []byte) []Finding {
	s := string(text)
	type hit struct {
		rule  string
		start int
	}
	var hits []hit
	add := func(rule string, spans []span) {
		for _, found := range spans {
			hits = append(hits, hit{rule, found.start})
		}
	}
	add("draftproof-secret", append(r.knownSecrets(s), r.scatteredSecrets(s)...))
	add("private-key", privateKeys(s))
	add("github-token", slices.DeleteFunc(githubTokens(s), func(token span) bool {
		return !looksLive(s[token.start:token.end], minEntropy)
	}))
	lower := lowerASCII(text)
	for _, rule := range rules() {
		add(rule.ID, rule.find(path, s, lower))
	}

	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.start, b.start) })
	var findings []Finding
	line, counted := 1, 0
	for _, hit := range hits {
		line += strings.Count(s[counted:hit.start], "\n")
		counted = hit.start
		findings = append(findings, Finding{Rule: hit.rule, Line: line})
	}
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Line == b.Line })
}
