package app

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v66/github"
)

// Outcomes that callers tell apart with [errors.Is].
var (
	ErrNotFound    = errors.New("not found on GitHub")
	ErrBranchTaken = errors.New("the branch already exists at another commit")
	ErrBranchMoved = errors.New("the branch is no longer at the expected commit")
	ErrUnavailable = errors.New("GitHub is down or cannot be reached")
	ErrNoDrafts    = errors.New("the repository does not support draft pull requests")
)

// Refusal means that trying again cannot help until a person acts.
// Both fields are whole sentences. Reason may quote GitHub, so it is untrusted text.
type Refusal struct{ Reason, Remedy string }

func (r *Refusal) Error() string { return r.Reason + " " + r.Remedy }

// RateLimit means that the call can be made again after Wait.
type RateLimit struct{ Wait time.Duration }

func (r *RateLimit) Error() string {
	return fmt.Sprintf("GitHub's rate limit is reached: wait %s", r.Wait.Round(time.Second))
}

const (
	maxQuoteBytes    = 500
	bugRemedy        = "This is a fault in Draftproof: please report it."
	permissionRemedy = "Give the App write access to Contents, Issues, Pull requests and Checks and read access to Actions, and have an owner of the account accept the change."
	updateRemedy     = "Use GitHub's own Update branch button on the pull request."
)

// explain turns GitHub's last word on a call into the error that callers act on.
func explain(err error) error {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	reply, ok := errors.AsType[*github.ErrorResponse](err)
	if _, unanswered := errors.AsType[*url.Error](err); unanswered && !errors.Is(err, ErrUnavailable) {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	} else if !ok {
		return err
	}
	switch status := reply.Response.StatusCode; {
	case says(err, http.StatusForbidden, "archived"):
		return &Refusal{"The repository is archived.", "Unarchive it."}
	case says(err, http.StatusForbidden, "suspended"):
		return &Refusal{"The App's installation is suspended.", "Ask whoever suspended it to lift the suspension."}
	case says(err, http.StatusForbidden, "not accessible by integration"):
		return lacksPermission()
	case says(err, http.StatusConflict, "empty"):
		return &Refusal{"The repository is empty.", "Push a first commit."}
	case status == http.StatusNotFound, status == http.StatusGone:
		return &Refusal{
			"The repository or issue is gone, or the App can no longer see it.",
			"Check that it exists and that the App is installed on the repository.",
		}
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("%w: it answered %d to %s: %s", ErrUnavailable, status, reply.Response.Request.Method, githubsWords(err))
	case isLimit(reply), hasStatus(err, http.StatusUnauthorized, http.StatusRequestTimeout, http.StatusConflict):
		return fmt.Errorf("GitHub answered %d to %s: %s", status, reply.Response.Request.Method, githubsWords(err))
	default:
		return &Refusal{"GitHub refused the request: " + githubsWords(err), "Remove the cause."}
	}
}

// isRefused reports whether GitHub has said that it did not carry a request out.
func isRefused(err error) bool {
	reply, answered := errors.AsType[*github.ErrorResponse](err)
	_, primary := errors.AsType[*github.RateLimitError](err)
	_, secondary := errors.AsType[*github.AbuseRateLimitError](err)
	_, limited := errors.AsType[*RateLimit](err)
	_, refused := errors.AsType[*Refusal](err)
	return primary || secondary || limited || refused || answered && reply.Response.StatusCode < http.StatusInternalServerError
}

// lacksPermission names workflows too: GitHub can refuse a change to one with no more words than these.
func lacksPermission() *Refusal {
	return &Refusal{
		Reason: "The App lacks a permission for this step.",
		Remedy: permissionRemedy + " If the base branch's workflows have changed, GitHub keeps the App from bringing them in: where a pull request is open, use its Update branch button.",
	}
}

func hasStatus(err error, statuses ...int) bool {
	reply, ok := errors.AsType[*github.ErrorResponse](err)
	return ok && slices.Contains(statuses, reply.Response.StatusCode)
}

// says matches loosely, because GitHub does not promise its wording.
func says(err error, status int, phrase string) bool {
	return hasStatus(err, status) && strings.Contains(strings.ToLower(githubsWords(err)), phrase)
}

// githubsWords is the message of an error reply, with its details, as one short sentence.
func githubsWords(err error) string {
	reply, ok := errors.AsType[*github.ErrorResponse](err)
	if !ok {
		return ""
	}
	parts := []string{reply.Message}
	if reply.Message == "" {
		parts[0] = http.StatusText(reply.Response.StatusCode)
	}
	for _, detail := range reply.Errors {
		if detail.Message == "" {
			detail.Message = detail.Field + " " + detail.Code
		}
		parts = append(parts, detail.Message)
	}
	return quote(strings.Join(parts, ": "))
}

func quote(text string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(clip(text, maxQuoteBytes)), " "), ".") + "."
}

func clip(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}
