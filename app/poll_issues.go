package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"
)

// Actor is whoever GitHub says did something. Both fields are empty for a deleted account.
type Actor struct{ Login, Type string }

// ChangedIssue is an issue or a pull request. Its text is left out: see [Feed.Text].
type ChangedIssue struct {
	Number    int
	NodeID    string `json:"node_id"`
	State     string
	Author    Actor `json:"user"`
	Comments  int
	UpdatedAt time.Time `json:"updated_at"`
	Pull      *struct{} `json:"pull_request"`
}

// IssueEvent is one step in the history of an issue or a pull request, such as "labeled" or "closed".
type IssueEvent struct {
	ID    int64
	Event string
	Actor Actor
	At    time.Time `json:"created_at"`
	Label struct{ Name string }
}

// Remark is a comment, a review or a review's comment, as it stands now.
type Remark struct {
	ID        int64
	NodeID    string `json:"node_id"`
	Author    Actor  `json:"user"`
	Body      string
	CreatedAt time.Time `json:"created_at"`

	// A review's. It has no time until it is submitted.
	State       string
	SubmittedAt time.Time `json:"submitted_at"`
	Commit      string    `json:"commit_id"`

	// A review's comment's.
	Review         int64  `json:"pull_request_review_id"`
	OriginalCommit string `json:"original_commit_id"`
}

func listOf[T any](ctx context.Context, f *Feed, path string, query url.Values) ([]T, error) {
	return everyPage(ctx, f, path, query, func(page []T) []T { return page })
}

func sinceQuery(since time.Time) url.Values {
	return url.Values{"since": {since.UTC().Format(time.RFC3339)}}
}

// Changed lists the issues and pull requests on which anything has happened since a time.
func (f *Feed) Changed(ctx context.Context, since time.Time) ([]ChangedIssue, error) {
	query := sinceQuery(since)
	// In this order, an issue that changes between two pages cannot move to the one that has been read.
	query["state"], query["sort"], query["direction"] = []string{"all"}, []string{"created"}, []string{"asc"}
	return listOf[ChangedIssue](ctx, f, "issues", query)
}

// Events returns an issue's whole history, oldest first.
func (f *Feed) Events(ctx context.Context, number int) ([]IssueEvent, error) {
	return listOf[IssueEvent](ctx, f, fmt.Sprintf("issues/%d/events", number), url.Values{})
}

// Comments lists those in a conversation that were written or edited since a time.
func (f *Feed) Comments(ctx context.Context, number int, since time.Time) ([]Remark, error) {
	return listOf[Remark](ctx, f, fmt.Sprintf("issues/%d/comments", number), sinceQuery(since))
}

// Reviews lists a pull request's reviews.
func (f *Feed) Reviews(ctx context.Context, pull int) ([]Remark, error) {
	return listOf[Remark](ctx, f, fmt.Sprintf("pulls/%d/reviews", pull), url.Values{})
}

// ReviewComments lists the comments of all of a pull request's reviews.
func (f *Feed) ReviewComments(ctx context.Context, pull int) ([]Remark, error) {
	return listOf[Remark](ctx, f, fmt.Sprintf("pulls/%d/comments", pull), url.Values{})
}

// Gone reports whether an issue has left the repository. One that was not deleted was transferred.
func (f *Feed) Gone(ctx context.Context, number int) (gone, deleted bool, err error) {
	_, _, err = fetch[struct{}](ctx, f, fmt.Sprint("issues/", number))
	if left, ok := errors.AsType[goneError](err); ok {
		return true, left.deleted, nil
	}
	return false, false, err
}

// Text is what an issue or a remark says now.
type Text struct {
	Title, Body string
	// EditedAt is when either last changed, or zero.
	EditedAt time.Time
}

const textQuery = `query($id: ID!) { node(id: $id) {
  ... on Comment { body lastEditedAt }
  ... on Issue { title timelineItems(last: 1, itemTypes: [RENAMED_TITLE_EVENT]) { nodes { ... on RenamedTitleEvent { createdAt } } } }
} }`

// Text reads the words and the time of their last edit in one request, so that no edit can come between. REST has no such time.
func (f *Feed) Text(ctx context.Context, nodeID string) (text Text, err error) {
	err = f.access.do(ctx, func(s session) error {
		var answer struct {
			Node *struct {
				Title         string
				Body          *string
				LastEditedAt  time.Time
				TimelineItems struct {
					Nodes []struct{ CreatedAt time.Time }
				}
			}
		}
		err := f.access.repo.graphQL(ctx, s, textQuery, map[string]any{"id": nodeID}, &answer, func(words string) *Refusal {
			return &Refusal{"GitHub did not say when a text was last edited: " + words, "Check that the App can read issues and pull requests."}
		})
		if err != nil || answer.Node == nil || answer.Node.Body == nil {
			return cmp.Or(err, errNoAnswer)
		}
		text = Text{answer.Node.Title, *answer.Node.Body, answer.Node.LastEditedAt}
		for _, renamed := range answer.Node.TimelineItems.Nodes {
			if renamed.CreatedAt.After(text.EditedAt) {
				text.EditedAt = renamed.CreatedAt
			}
		}
		return nil
	})
	return text, err
}
