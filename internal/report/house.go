package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/inert"
)

// UnreadImage is an image that the model did not get. Why is a clause.
type UnreadImage struct{ Address, Why string }

func (r Run) unreadImages() string {
	if len(r.Unread) == 0 {
		return ""
	}
	lines := []string{fmt.Sprintf("**Not read:** %s, so the model worked from the text.", english.Plural(len(r.Unread), "image", "")), ""}
	for _, image := range first(r.Unread, maxUnread) {
		lines = append(lines, "- "+inert.Code(image.Address, maxName)+": "+inert.Line(image.Why, maxName))
	}
	if more := len(r.Unread) - maxUnread; more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more", more))
	}
	return strings.Join(lines, "\n")
}

const maxUnread = 5

func (r Run) missingLabels() string {
	if len(r.MissingLabels) == 0 {
		return ""
	}
	return "**Labels not added:** " + names(r.MissingLabels) + ". A label must exist in the repository, and cannot be the one that starts a run."
}

// issueLink names the issue. GitHub closes it only for a pull request into the default branch.
func (r Run) issueLink() (link, caveat string) {
	if !r.OtherBase {
		return fmt.Sprintf("Fixes #%d", r.Issue), ""
	}
	return fmt.Sprintf("Refs #%d", r.Issue), "This goes into " + r.base() + ", which is not the default branch, so merging it leaves the issue open."
}

var signOff = regexp.MustCompile(`(?i)signed[\W_]*off[\W_]*by\W*?:.*`)

// unsigned drops sign-offs from the model's words. Made inert, one would still read as a person's.
func unsigned(text string) string { return signOff.ReplaceAllString(text, "") }
