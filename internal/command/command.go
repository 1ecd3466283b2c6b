// Package command reads what a comment asks of Draftproof. Only a comment's very
// first word can be a command, so a quote, a code block or a footer never is one.
package command

import (
	"slices"
	"strings"
	"unicode"
)

const prefix = "/draftproof"

// Verb is what a comment asks for.
type Verb string

// The verbs.
const (
	None    Verb = ""
	Retry   Verb = "retry"
	Stop    Verb = "stop"
	Approve Verb = "approve"
	CI      Verb = "ci"
	Update  Verb = "update"
	Help    Verb = "help"
	// RetryOn is a retry with an option, or with one word that lacks it. [Base] reads it, and further lines are guidance.
	RetryOn Verb = "retry --base"
	// Words is guidance for the model.
	Words Verb = "words"
	// Unknown is one word alone, which is more often a mistyped command than guidance.
	Unknown Verb = "unknown"
)

// Parse finds a comment's verb. A verb stands alone on its line: "update the docs" is guidance.
func Parse(comment string) Verb {
	line, rest := firstLine(comment)
	// Markdown shows a line that is indented this far as code.
	if strings.HasPrefix(line, "    ") || strings.HasPrefix(strings.TrimLeft(line, " "), "\t") {
		return None
	}
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 || strings.TrimRight(words[0], ":,") != prefix {
		return None
	}
	words = slices.DeleteFunc(words[1:], isCourtesy)
	if hasOption(words) || lacksOption(words) {
		return RetryOn
	}
	goesOn := says(rest)
	if len(words) == 0 && !goesOn {
		return Help
	}
	if slices.Contains([]string{"stop it", "stop this", "stop this run", "stop the run", "stop working"}, strings.TrimFunc(strings.Join(words, " "), isPunctuation)) {
		return Stop
	}
	if len(words) != 1 {
		return Words
	}
	switch verb := Verb(strings.TrimFunc(words[0], isPunctuation)); {
	case (verb == Retry || verb == Approve) && goesOn:
		// What follows may be a condition.
		return Words
	case slices.Contains([]Verb{Retry, Stop, Approve, CI, Update, Help}, verb):
		return verb
	case goesOn || mayBeSentence(string(verb)):
		return Words
	}
	return Unknown
}

// IsAside reports whether a comment opens by addressing somebody, and so is no answer to us.
func IsAside(comment string) bool { return strings.HasPrefix(strings.TrimSpace(comment), "@") }

// firstLine skips blank lines.
func firstLine(text string) (line, rest string) {
	for rest = strings.TrimPrefix(text, "\uFEFF"); rest != "" && strings.TrimSpace(line) == ""; {
		line, rest, _ = strings.Cut(rest, "\n")
	}
	return line, rest
}

// mayBeSentence allows for the scripts that write a whole sentence without a space.
func mayBeSentence(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII })
}

func isCourtesy(word string) bool {
	return slices.Contains([]string{"please", "now", "thanks"}, strings.TrimFunc(word, isPunctuation))
}

func isPunctuation(r rune) bool { return unicode.IsPunct(r) || r == '`' }
