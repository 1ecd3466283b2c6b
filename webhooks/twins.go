package webhooks

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/store"
)

// twinsApart is how far the two times of one event can differ: a delivery has only the time of the issue's last change.
const twinsApart = time.Minute

// likeness is what an event has in common with its twin. It is empty for one that does no harm twice.
func likeness(e store.Event) string {
	var what any
	switch e.Kind {
	case store.IssueLabeled, store.IssueUnlabeled, store.IssueClosed:
		what = fmt.Sprint(e.Issue.Number, " ", e.Sender.Login)
	case store.PullReady, store.PullClosed, store.PullReopened:
		what = e.Pull.Number
	case store.PullPushed:
		what = fmt.Sprint(e.Pull.Number, " ", e.Pull.Head.SHA)
	case store.Commented, store.CommentedInline:
		what = e.Comment.ID
	case store.Reviewed:
		what = e.Review.ID
	case store.CIFinished:
		what = fmt.Sprint(e.WorkflowRun.ID, " ", e.WorkflowRun.Attempt)
	case store.Pushed:
		what = e.Ref + " " + e.Commits[len(e.Commits)-1].ID
	case store.RepositoryRenamed:
		what = e.Repository.FullName
	default:
		return ""
	}
	return fmt.Sprint(e.Kind, " ", e.Repository.ID, " ", what)
}

// An event takes one twin at most, so that a label which is added twice counts twice.
const claimTwin = `
	WITH known AS (
		SELECT FROM sightings WHERE guid = $1 OR twin = $1
	), claimed AS (
		UPDATE sightings SET twin = $1 WHERE NOT EXISTS (SELECT FROM known) AND guid = (
			SELECT guid FROM sightings WHERE likeness = $3 AND twin IS NULL AND polled <> $2
				AND ($5::interval IS NULL OR happened_at BETWEEN $4::timestamptz - $5 AND $4::timestamptz + $5)
			ORDER BY greatest(happened_at - $4, $4 - happened_at) LIMIT 1)
		RETURNING guid
	), added AS (
		INSERT INTO sightings (guid, polled, likeness, happened_at)
		SELECT $1, $2, $3, $4 WHERE NOT EXISTS (SELECT FROM known) AND NOT EXISTS (SELECT FROM claimed)
		RETURNING guid
	)
	SELECT EXISTS (SELECT FROM added)`

// isFirstSighting is false if the event has come before, by the same way or by the other.
func (in Intake) isFirstSighting(ctx context.Context, tx pgx.Tx, guid string, event store.Event) (first bool, err error) {
	like := in.Audit.Text(likeness(event))
	if like == "" {
		return true, nil
	}
	if err := store.New(tx).Lock(ctx, like); err != nil {
		return false, err
	}
	apart := new(twinsApart)
	if event.Comment.ID != 0 || event.Review.ID != 0 {
		apart = nil // The id says it all.
	}
	err = tx.QueryRow(ctx, claimTwin, guid, event.Polled, like, event.At(), apart).Scan(&first)
	return first, err
}
