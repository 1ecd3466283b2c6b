package app

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	// holdSubject starts with the marker, because some CI systems read only a message's beginning.
	holdSubject = "[skip ci] Hold CI until a maintainer has read the diff"
	holdMessage = holdSubject + "\n\n" +
		"This commit is empty. Draftproof drops it when a maintainer marks the\n" +
		"pull request ready or comments `/draftproof ci`."
)

var ciMarker = regexp.MustCompile(`(?i)\[(skip ci|ci skip|no ci|skip actions|actions skip)\]|skip-checks: ?true`)

// CarriesHold reports whether a commit message is that of our hold commit, or has a copy of it, as a squash does.
func CarriesHold(commitMessage string) bool { return strings.Contains(commitMessage, holdSubject) }

// checkAddsNoCIMarker guards text that a squash or rebase merge copies to the base branch, where
// a marker would skip deploys. The markers in the text that it replaces are a person's own.
func checkAddsNoCIMarker(what, replaced, text string) error {
	if len(ciMarker.FindAllStringIndex(text, -1)) > len(ciMarker.FindAllStringIndex(replaced, -1)) {
		return &Refusal{fmt.Sprintf("The %s holds a marker that would switch CI off after the merge.", what), bugRemedy}
	}
	return nil
}
