package redact

import "strings"

// Finding is a secret in a text.
type Finding struct {
	Rule string
	// Line is where the secret starts, counted from 1.
	Line int
	// Value is the secret's [Letters], which stay the same however it is quoted or wrapped. It must not be shown.
	Value string
}

// IsOurs reports whether the secret is one that the Redactor was given.
func (f Finding) IsOurs() bool { return f.Rule == ourSecret }

// Scan lists, in order, what [Redactor.String] would remove, less the obvious samples of GitHub tokens.
// No comment or file name switches it off.
func (r *Redactor) Scan(text string) (findings []Finding) {
	line, counted := 1, 0
	for _, found := range r.secrets(text) {
		value := text[found.start:found.end]
		if found.rule == githubToken && !looksLive(value, minEntropy) {
			continue
		}
		line += strings.Count(text[counted:found.start], "\n")
		counted = found.start
		findings = append(findings, Finding{Rule: found.rule, Line: line, Value: Letters(value)})
	}
	return findings
}

// Letters returns the letters and digits of a text, without those of escapes such as \n.
func Letters(text string) string { return nonLetters.without(text) }
