package store

import (
	"cmp"
	"time"

	"github.com/draftproof/draftproof/internal/audit"
)

// EventKind names a webhook event and its action.
type EventKind string

// The events that Draftproof acts on.
const (
	IssueLabeled     EventKind = "issues.labeled"
	IssueUnlabeled   EventKind = "issues.unlabeled"
	IssueClosed      EventKind = "issues.closed"
	IssueDeleted     EventKind = "issues.deleted"
	IssueTransferred EventKind = "issues.transferred"

	Commented       EventKind = "issue_comment.created"
	CommentedInline EventKind = "pull_request_review_comment.created"
	Reviewed        EventKind = "pull_request_review.submitted"

	PullReady    EventKind = "pull_request.ready_for_review"
	PullPushed   EventKind = "pull_request.synchronize"
	PullClosed   EventKind = "pull_request.closed"
	PullReopened EventKind = "pull_request.reopened"
	CIFinished   EventKind = "workflow_run.completed"
	Pushed       EventKind = "push"

	Installed             EventKind = "installation.created"
	Uninstalled           EventKind = "installation.deleted"
	Suspended             EventKind = "installation.suspend"
	Unsuspended           EventKind = "installation.unsuspend"
	RepositoriesAdded     EventKind = "installation_repositories.added"
	RepositoriesRemoved   EventKind = "installation_repositories.removed"
	RepositoryRenamed     EventKind = "repository.renamed"
	RepositoryTransferred EventKind = "repository.transferred"
	RepositoryArchived    EventKind = "repository.archived"
	RepositoryUnarchived  EventKind = "repository.unarchived"
	RepositoryDeleted     EventKind = "repository.deleted"
)

// The buttons on a run's page.
const (
	StopPressed  EventKind = "page.stop"
	RetryPressed EventKind = "page.retry"
)

// Event is the part of a delivery that a job needs, under GitHub's own field names.
type Event struct {
	Kind         EventKind `json:"kind"`
	Action       string    `json:"action"`
	Sender       Account   `json:"sender"`
	Installation struct {
		ID int64 `json:"id"`
	} `json:"installation"`
	Repository Repository `json:"repository,omitzero"`
	Label      struct {
		Name string `json:"name"`
	} `json:"label,omitzero"`
	Issue struct {
		Number int     `json:"number"`
		Title  string  `json:"title"`
		Body   string  `json:"body"`
		Author Account `json:"user"`
		State  string  `json:"state"`
		// Labelling moves this, so it tells when the label was applied, however late the delivery.
		UpdatedAt time.Time `json:"updated_at"`
		// Pull is set if the issue is a pull request's conversation.
		Pull *struct{} `json:"pull_request,omitempty"`
	} `json:"issue,omitzero"`
	Pull struct {
		Number int `json:"number"`
		Head   struct {
			Ref string `json:"ref"`
			SHA string `json:"sha"`
		} `json:"head"`
		UpdatedAt time.Time `json:"updated_at"`
	} `json:"pull_request,omitzero"`
	Comment struct {
		ID        int64     `json:"id"`
		Body      string    `json:"body"`
		CreatedAt time.Time `json:"created_at"`
		Commit    string    `json:"original_commit_id,omitempty"`
	} `json:"comment,omitzero"`
	Review struct {
		ID          int64     `json:"id"`
		Body        string    `json:"body"`
		State       string    `json:"state"`
		SubmittedAt time.Time `json:"submitted_at"`
		Commit      string    `json:"commit_id"`
	} `json:"review,omitzero"`
	WorkflowRun struct {
		ID             int64      `json:"id"`
		Attempt        int        `json:"run_attempt"`
		Conclusion     string     `json:"conclusion"`
		HeadBranch     string     `json:"head_branch"`
		HeadSHA        string     `json:"head_sha"`
		HeadRepository Repository `json:"head_repository"`
	} `json:"workflow_run,omitzero"`

	// Polled marks an event that was put together from GitHub's lists.
	Polled bool `json:"polled,omitempty"`
	// Late is how long after it happened the event was stored, if GitHub had to be asked for it.
	Late time.Duration `json:"late,omitempty"`
	// Edited names the text that changed before polling could read it.
	Edited Edited `json:"edited,omitempty"`

	Ref     string   `json:"ref,omitempty"`
	Commits []Commit `json:"commits,omitempty"`

	Repositories        []Repository `json:"repositories,omitempty"`
	RepositoriesAdded   []Repository `json:"repositories_added,omitempty"`
	RepositoriesRemoved []Repository `json:"repositories_removed,omitempty"`
	Changes             struct {
		Repository struct {
			Name struct {
				From string `json:"from"`
			} `json:"name"`
		} `json:"repository"`
		NewIssue struct {
			Number int `json:"number"`
		} `json:"new_issue,omitzero"`
		NewRepository Repository `json:"new_repository,omitzero"`
	} `json:"changes,omitzero"`
}

// Edited is a text that is no longer as an event's sender saw it.
type Edited string

// The issue's title or body, and the sender's own comment or review.
const (
	EditedIssue Edited = "issue"
	EditedWords Edited = "words"
)

// PullNumber is the pull request that the event happened on, or 0.
func (e Event) PullNumber() int {
	if e.Issue.Pull != nil {
		return e.Issue.Number
	}
	return e.Pull.Number
}

// MovesDefaultBranch is for a push.
func (e Event) MovesDefaultBranch() bool { return e.Ref == "refs/heads/"+e.Repository.DefaultBranch }

// Text is what the sender wrote, in a comment or a review.
func (e Event) Text() string { return cmp.Or(e.Comment.Body, e.Review.Body) }

// At is when it happened, by GitHub's clock and in whole seconds. It is zero if the event does not say.
func (e Event) At() time.Time {
	return cmp.Or(e.Comment.CreatedAt, e.Review.SubmittedAt, e.Issue.UpdatedAt, e.Pull.UpdatedAt)
}

// Scope is what the event belongs to on the record.
func (e Event) Scope() audit.Scope {
	scope := audit.Scope{RepositoryID: e.Repository.ID, Repository: e.Repository.FullName, Actor: e.Sender.Login}
	if e.Issue.Pull == nil {
		scope.Issue = e.Issue.Number
	}
	return scope
}

// Account is a user or a bot.
type Account struct {
	Login string `json:"login"`
	Type  string `json:"type,omitempty"`
}

// Repository is known by its id; its name can change.
type Repository struct {
	ID            int64  `json:"id"`
	FullName      string `json:"full_name"`
	DefaultBranch string `json:"default_branch,omitempty"`
}

// Commit is one of a push.
type Commit struct {
	ID      string `json:"id"`
	Message string `json:"message,omitempty"`
}
