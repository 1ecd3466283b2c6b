package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/command"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

func (d *delivery) label(ctx context.Context) error {
	// Whoever adds the label now, somebody had taken it off, and that delivery may be late.
	superseded := halt{before: d.event.At(), only: store.Label, reason: "The label was removed and added again.", remedy: "See the newer comment."}
	if _, err := d.stopWork(ctx, d.event.Repository.ID, d.issue, superseded); err != nil {
		return err
	}
	if allowed, err := d.authorise(ctx, store.Label, true); !allowed {
		return err
	}
	if d.event.Edited != "" {
		return d.refuseEdited(ctx)
	}
	_, err := d.ask(ctx, store.Label)
	return err
}

// comment acts on a command, an answer to our question, or a review that requests changes.
func (d *delivery) comment(ctx context.Context) error {
	verb := command.Parse(d.event.Text())
	if verb == command.CI {
		if err := d.waitOutPush(ctx); err != nil {
			return err
		}
	}
	if d.issue == 0 && verb == command.None {
		// A person's branch can be named as ours are, and a review of that is not for us.
		return nil
	}
	if allowed, err := d.authorise(ctx, store.Steer, verb != command.None); !allowed {
		return err
	}
	if strings.EqualFold(d.event.Review.State, "changes_requested") {
		verb = command.Words
	}
	if d.restsOnEditedText(verb) {
		return d.refuseEdited(ctx)
	}
	if err := d.obey(ctx, verb); err != nil {
		return err
	}
	if d.event.Comment.ID == 0 {
		return nil
	}
	// The command has taken effect, which is not worth repeating for the sake of a reaction.
	if err := d.repo.Acknowledge(ctx, d.place(), d.event.Comment.ID, d.event.Kind == store.CommentedInline); err != nil {
		d.Log.WarnContext(ctx, "cannot acknowledge a command", "repository", d.event.Repository.FullName, "issue", d.issue, "error", err)
	}
	return nil
}

func (d *delivery) obey(ctx context.Context, verb command.Verb) error {
	// A second try would find the world that the first has changed, and answer as if there were nothing to do.
	if done, err := store.New(d.DB).WasObeyed(ctx, d.guid, d.event.Repository.ID, d.issue); done || err != nil {
		return err
	}
	if verb == command.Help {
		return d.say(ctx, report.Help(d.Policy.For(d.event.Repository.FullName).Label))
	}
	if d.issue == 0 {
		return d.note(ctx, "Draftproof works only on pull requests that it has opened.", "Describe the change in an issue, and label that.")
	}
	switch verb {
	case command.Stop:
		return d.stopOnCommand(ctx)
	case command.CI:
		return d.releaseCI(ctx)
	case command.Approve:
		return d.askInTurn(ctx, store.Approve)
	case command.Update:
		return d.askInTurn(ctx, store.Update)
	case command.Retry:
		return d.retry(ctx)
	case command.RetryOn:
		return d.retryOn(ctx)
	case command.Unknown:
		return d.oneWord(ctx)
	default:
		return d.askInTurn(ctx, store.Steer)
	}
}

// askInTurn says so if a review has to wait: unlike a comment, it gets no reaction.
func (d *delivery) askInTurn(ctx context.Context, kind store.Kind) error {
	waiting, err := store.New(d.DB).WaitingRequests(ctx, d.event.Repository.ID, d.issue)
	if err != nil {
		return err
	}
	if len(waiting) >= maxWaiting && !slices.ContainsFunc(waiting, func(r store.Request) bool { return r.Delivery == d.guid }) {
		return d.refuseToQueue(ctx, kind, waiting[0])
	}
	waits, err := d.ask(ctx, kind)
	if err != nil || !waits || d.event.Kind != store.Reviewed {
		return err
	}
	return d.note(ctx, "A run is at work, and this review is next.", "")
}

// maxWaiting is how many requests may wait behind an issue's run. It fits a review with a command in each of its threads.
const maxWaiting = 100

// refuseToQueue answers with one comment for as long as the same request is first in line.
func (d *delivery) refuseToQueue(ctx context.Context, kind store.Kind, first store.Request) error {
	reason := fmt.Sprintf("%d requests are waiting here already, so further ones are dropped.", maxWaiting)
	err := d.record(ctx, record.Action{
		Name: record.RequestQueued, Outcome: record.Refused, Detail: map[string]any{"delivery": d.guid, "kind": kind, "reason": reason},
	})
	if err != nil {
		return err
	}
	note := report.Note(reason, "Ask again once they have been dealt with, or comment `/draftproof stop` first.")
	_, err = d.repo.PutComment(ctx, d.place(), fmt.Sprint("draftproof-full-", first.ID), 0, note)
	return d.givingUpOnRefusal(ctx, err, "cannot answer", d.scope())
}

func (d *delivery) retry(ctx context.Context) error {
	last, err := store.New(d.DB).LastRun(ctx, d.event.Repository.ID, d.issue)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	if last.FollowUp && d.event.PullNumber() == 0 {
		// On the issue, with that pull request closed, it asks for a new attempt.
		if branch, err := store.New(d.DB).BranchOfPull(ctx, last.RepositoryID, last.PullNumber); err != nil {
			return err
		} else if branch.State != store.Open {
			return d.askInTurn(ctx, store.Steer)
		}
	}
	return d.askInTurn(ctx, kindOfRetry(last))
}

// kindOfRetry repeats an update or a proof that fell short. After any other run, the model goes on.
func kindOfRetry(last store.Run) store.Kind {
	if last.FollowUp && !last.Kind.UsesModel() && last.EndedAt != nil && last.State != store.Published && last.State != store.NoChange {
		return last.Kind
	}
	return store.Steer
}

// oneWord is guidance only where something else gives it a meaning, so that a typo pays for no run.
func (d *delivery) oneWord(ctx context.Context) error {
	answers, err := store.New(d.DB).AwaitsAnswer(ctx, d.event.Repository.ID, d.place().Number)
	if err != nil {
		return err
	}
	if answers || d.event.Kind != store.Commented {
		return d.askInTurn(ctx, store.Steer)
	}
	return d.note(ctx, "That is not a command, so nothing was started.",
		"Use `retry`, `stop`, `approve`, `ci`, `update` or `help`, or give guidance in more than one word.")
}
