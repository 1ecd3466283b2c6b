package webhooks

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/command"
	"github.com/draftproof/draftproof/internal/store"
)

const ourBranches = "draftproof/"

// mayMatter tells from the header alone whether the body is worth keeping.
func mayMatter(name string) bool {
	switch name {
	case "issues", "issue_comment", "pull_request", "pull_request_review", "pull_request_review_comment",
		"workflow_run", "push", "installation", "installation_repositories", "repository":
		return true
	}
	return false
}

// KindMayMatter tells whether a delivery's payload is worth decoding or, for an entry in GitHub's list of them, fetching.
func KindMayMatter(name, action string) bool {
	switch kindOf(name, action) {
	case store.IssueLabeled, store.IssueUnlabeled, store.IssueClosed, store.IssueDeleted, store.IssueTransferred,
		store.Commented, store.CommentedInline, store.Reviewed,
		store.PullReady, store.PullPushed, store.PullClosed, store.PullReopened, store.CIFinished, store.Pushed:
		return true
	default:
		return strings.HasPrefix(name, "installation") && mayMatter(name) || name == "repository"
	}
}

func kindOf(name, action string) store.EventKind {
	return store.EventKind(strings.TrimSuffix(name+"."+action, "."))
}

// Matters costs no query, except a read or two for an issue that ends, a push to the default branch, or a comment that might answer a question.
func (in Intake) Matters(ctx context.Context, event store.Event) (bool, error) {
	onOurBranch := strings.HasPrefix(event.Pull.Head.Ref, ourBranches)
	byPerson := event.Sender.Type != "Bot"
	isCommand := command.Parse(event.Text()) != command.None
	switch event.Kind {
	case store.IssueLabeled, store.IssueUnlabeled:
		// An issue that is opened with labels also sends one `labeled` for each, so `opened` is not needed.
		return event.Issue.Number > 0 && strings.EqualFold(event.Label.Name, in.Label(event.Repository.FullName)), nil
	case store.IssueClosed, store.IssueDeleted, store.IssueTransferred:
		// A run that starts later finds this out at its admission.
		_, err := store.New(in.DB).LiveRun(ctx, event.Repository.ID, event.Issue.Number)
		if errors.Is(err, pgx.ErrNoRows) {
			return store.New(in.DB).AwaitsAnswer(ctx, event.Repository.ID, event.Issue.Number)
		}
		return true, err
	case store.Commented:
		if !byPerson || isCommand || command.IsAside(event.Text()) || event.Issue.State == "closed" {
			return byPerson && isCommand, nil
		}
		return in.answers(ctx, event)
	case store.CommentedInline, store.Reviewed:
		return onOurBranch && byPerson && (isCommand || strings.EqualFold(event.Review.State, "changes_requested")), nil
	case store.PullReady, store.PullPushed, store.PullClosed, store.PullReopened:
		return onOurBranch, nil
	case store.CIFinished:
		// A fork can name its branch as we do.
		ci := event.WorkflowRun
		return strings.HasPrefix(ci.HeadBranch, ourBranches) && ci.HeadRepository.ID == event.Repository.ID &&
			(ci.Conclusion == "failure" || ci.Conclusion == "timed_out"), nil
	case store.Pushed:
		branch, isBranch := strings.CutPrefix(event.Ref, "refs/heads/")
		if len(event.Commits) > 0 || !event.MovesDefaultBranch() {
			return isBranch && !strings.HasPrefix(branch, ourBranches) && len(event.Commits) > 0, nil
		}
		return store.New(in.DB).HasRecentRun(ctx, event.Repository.ID)
	case store.Installed, store.Uninstalled, store.Suspended, store.Unsuspended, store.RepositoriesAdded, store.RepositoriesRemoved,
		store.RepositoryRenamed, store.RepositoryTransferred, store.RepositoryArchived, store.RepositoryUnarchived, store.RepositoryDeleted:
		return true, nil
	}
	return false, nil
}

// answers reports whether a question waits for this comment. One that is found late cannot answer what was asked after it.
// GitHub's times are whole seconds, so a quick answer can seem up to a second older than it is.
func (in Intake) answers(ctx context.Context, event store.Event) (bool, error) {
	awaited, err := store.New(in.DB).AwaitsAnswer(ctx, event.Repository.ID, event.Issue.Number)
	if !awaited || err != nil || event.Late == 0 {
		return awaited, err
	}
	err = in.DB.QueryRow(ctx, `
		SELECT max(ended_at) < now() - $3::interval + '1 second' FROM runs
		WHERE repository_id = $1 AND awaits = 'answer' AND $2 = CASE WHEN asked_on_pull THEN pull_number ELSE issue END`,
		event.Repository.ID, event.Issue.Number, event.Late).Scan(&awaited)
	return awaited, err
}

// payloadOf is the JSON in a body. A form's escapes would hide secrets from the redactor.
func payloadOf(contentType string, body []byte) []byte {
	if !strings.HasPrefix(contentType, "application/x-www-form-urlencoded") {
		return body
	}
	// A form that does not parse has no payload, which the JSON decoder reports.
	form, _ := url.ParseQuery(string(body))
	return []byte(form.Get("payload"))
}

// lenient spares the checks that GitHub's payloads need not pass, on the nine tenths of one that we skip.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsonv1.FormatDurationAsNano(true))

// decode keeps only those commits of a push that carry our marker.
func (in Intake) decode(name string, payload []byte) (store.Event, error) {
	var event store.Event
	if err := json.Unmarshal(payload, &event, lenient); err != nil {
		return event, &rejection{http.StatusBadRequest, "the payload is not the JSON that GitHub sends: " + err.Error()}
	}
	event.Kind = kindOf(name, event.Action)
	event.Commits = slices.DeleteFunc(event.Commits, func(commit store.Commit) bool { return !in.HoldsCI(commit.Message) })
	return event, nil
}
