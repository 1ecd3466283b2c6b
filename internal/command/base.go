package command

import (
	"regexp"
	"slices"
	"strings"
)

// A phone turns two hyphens into a dash.
const dashes = `(?:--?|—|–)`

var (
	option     = regexp.MustCompile("^`?" + dashes + `[a-z]`)
	baseOption = regexp.MustCompile("^`?" + dashes + "(?i:base)(?: ?= ?| )[`'\"]?(\\S+?)[`'\"]?[.,]?(?: (.*))?$")
	// notInBranch is what git allows in no branch's name.
	notInBranch = regexp.MustCompile(`[\pC~^:?*\[\\` + "`" + `]|\.\.|//|@\{|^[-/]|(^|/)\.|(/|\.|\.lock)$|\.lock/`)
)

const maxBranchBytes = 255

// hasOption reports whether the words after the prefix are a retry with an option, well spelled or not.
func hasOption(words []string) bool {
	return len(words) > 1 && words[0] == string(Retry) && option.MatchString(words[1]) ||
		len(words) <= 2 && baseOption.MatchString(strings.Join(words, " "))
}

// lacksOption reports whether the words are a retry and one more, which is more often a branch than guidance.
func lacksOption(words []string) bool {
	return len(words) == 2 && strings.TrimFunc(words[0], isPunctuation) == string(Retry) && !mayBeSentence(words[1])
}

// Base is the branch that a [RetryOn] names, or empty if its line is not well formed.
func Base(comment string) string {
	if branch, after := splitBase(comment); !says(after) {
		return branch
	}
	return ""
}

// GoesOnAfterBase reports whether a [RetryOn] names a branch and says more on the same line.
func GoesOnAfterBase(comment string) bool {
	_, after := splitBase(comment)
	return says(after)
}

func splitBase(comment string) (branch, after string) {
	line, _ := firstLine(comment)
	words := strings.Fields(line)
	start := slices.IndexFunc(words, func(word string) bool { return option.MatchString(strings.ToLower(word)) })
	if start < 0 {
		return "", ""
	}
	parts := baseOption.FindStringSubmatch(strings.Join(words[start:], " "))
	if parts == nil || len(parts[1]) > maxBranchBytes || notInBranch.MatchString(parts[1]) {
		return "", ""
	}
	return parts[1], parts[2]
}

// GoesOn reports whether a comment says more after its first line.
func GoesOn(comment string) bool {
	_, rest := firstLine(comment)
	return says(rest)
}

func says(text string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return !isCourtesy(word) })
}
