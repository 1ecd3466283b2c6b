package webhooks

import (
	"context"
	"fmt"
	"slices"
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
		if len(e.Commits) == 0 {
			return ""
		}
		what = e.Ref + " " + e.Commits[len(e.Commits)-1].ID
	case store.RepositoryRenamed:
		what = e.Repository.FullName
	default:
		return ""
	}
	return fmt.Sprint(e.Kind, " ", e.Repository.ID, " ", what)
}

// The locks are taken in order, so that two batches cannot wait for each other.
// A plan that was made while the table was small must not read it whole.
const lockLikenesses = `
	SELECT set_config('enable_seqscan', 'off', true), count(pg_advisory_xact_lock(key))
	FROM (SELECT hashtextextended(likeness, 0) AS key FROM unnest($1::text[]) AS likeness ORDER BY key) AS keys`

// An event takes one twin at most, so that a label which is added twice counts twice.
const claimTwins = `
	WITH unknown AS MATERIALIZED (
		SELECT *, (
			SELECT guid FROM sightings WHERE likeness = new.likeness AND twin IS NULL AND polled <> new.polled
				AND (new.has_id OR happened_at BETWEEN new.at - $6::interval AND new.at + $6::interval)
			ORDER BY greatest(happened_at - new.at, new.at - happened_at) LIMIT 1) AS earlier
		FROM unnest($1::text[], $2::text[], $3::boolean[], $4::timestamptz[], $5::boolean[]) AS new (likeness, guid, polled, at, has_id)
		WHERE (SELECT true FROM sightings WHERE guid = new.guid) IS NULL AND (SELECT true FROM sightings WHERE twin = new.guid) IS NULL
	), claimed AS (
		UPDATE sightings SET twin = (SELECT guid FROM unknown WHERE earlier = sightings.guid)
		WHERE guid = ANY (ARRAY(SELECT earlier FROM unknown WHERE earlier IS NOT NULL))
	)
	INSERT INTO sightings (guid, polled, likeness, happened_at)
	SELECT guid, polled, likeness, at FROM unknown WHERE earlier IS NULL
	RETURNING guid`

// markFirstSightings sets fresh, unless the event has come before, by the same way or by the other. No two in the batch are alike.
func markFirstSightings(ctx context.Context, tx pgx.Tx, batch []*arrival) error {
	var likenesses, guids []string
	var polled, hasID []bool
	var times []time.Time
	for _, a := range batch {
		if a.fresh = a.likeness == ""; !a.fresh {
			likenesses, guids, times = append(likenesses, a.likeness), append(guids, a.guid), append(times, a.event.At())
			polled, hasID = append(polled, a.event.Polled), append(hasID, a.event.Comment.ID != 0 || a.event.Review.ID != 0)
		}
	}
	var statements pgx.Batch
	statements.Queue(lockLikenesses, likenesses)
	statements.Queue(claimTwins, likenesses, guids, polled, times, hasID, twinsApart).Query(func(rows pgx.Rows) error {
		first, err := pgx.CollectRows(rows, pgx.RowTo[string])
		for _, a := range batch {
			a.fresh = a.fresh || slices.Contains(first, a.guid)
		}
		return err
	})
	return tx.SendBatch(ctx, &statements).Close()
}
