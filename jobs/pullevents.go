package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
)

// followPull acts on what happens to a pull request of ours.
func (d *delivery) followPull(ctx context.Context) (err error) {
	if served, err := d.serves(ctx, d.event.Repository.FullName); !served || d.issue == 0 {
		return err
	}
	switch d.event.Kind {
	case store.PullReady:
		if err := d.waitOutPush(ctx); err != nil {
			return err
		}
		if err = d.requireWriter(ctx, d.event.Sender.Login); err == nil {
			err = d.releaseCI(ctx)
		}
	case store.PullPushed:
		err = d.proveTheirPush(ctx)
	case store.CIFinished:
		err = d.repairCI(ctx)
	default:
		err = d.followState(ctx)
	}
	return d.givingUpOnRefusal(ctx, err, "cannot follow the pull request", d.scope())
}

// isHead is false once a later push has overtaken the event.
func (d *delivery) isHead(ctx context.Context, commit string) (bool, error) {
	head, err := d.repo.BranchHead(ctx, d.branch.Name)
	if errors.Is(err, app.ErrNotFound) {
		return false, nil
	}
	return head == commit, err
}

// proveTheirPush needs no permission: whoever pushed had one, and no model is asked.
func (d *delivery) proveTheirPush(ctx context.Context) error {
	identity, err := d.App.Identity(ctx)
	if err != nil || d.event.Sender.Login == identity.BotLogin {
		return err
	}
	if current, err := d.isHead(ctx, d.event.Pull.Head.SHA); !current {
		return err
	}
	if err := d.enqueueNow(ctx, store.PullTextJob{RepositoryID: d.branch.RepositoryID, Branch: d.branch.Name}); err != nil {
		return err
	}
	_, err = d.ask(ctx, store.Prove)
	return err
}

// repairCI takes up only a failure on our own commit, in the name of whoever let CI run on it.
func (d *delivery) repairCI(ctx context.Context) error {
	failed := d.event.WorkflowRun.HeadSHA
	if d.Policy.For(d.event.Repository.FullName).Limits.CIRepairs == 0 || d.branch.State != store.Open {
		return nil
	}
	ours, err := store.New(d.DB).OurCommits(ctx, d.branch.RepositoryID, d.branch.Name)
	if err != nil || !slices.ContainsFunc(ours, func(pushed store.OurCommitsRow) bool { return pushed.CodeCommit == failed }) {
		return err
	}
	if current, err := d.isHead(ctx, failed); !current {
		return err
	}
	requester := d.branch.Requester
	if d.branch.ReleasedCommit == failed {
		requester = d.branch.ReleasedBy
	}
	if err := d.requireWriter(ctx, requester); err != nil {
		return err
	}
	_, err = d.askFor(ctx, store.Repair, requester)
	return err
}

// followState leaves it to the branch's job to look how the pull request stands now.
func (d *delivery) followState(ctx context.Context) error {
	if d.event.Kind == store.PullClosed {
		closed := halt{before: d.event.At(), onPull: d.branch.PullNumber, reason: pullClosed, remedy: ifIntended}
		if _, err := d.stopWork(ctx, d.branch.RepositoryID, d.issue, closed); err != nil {
			return err
		}
	}
	return d.enqueueNow(ctx, store.TidyJob{RepositoryID: d.branch.RepositoryID, Branch: d.branch.Name})
}

func (d *delivery) reportMarkerOnBase(ctx context.Context) error {
	repository, branch := d.event.Repository, strings.TrimPrefix(d.event.Ref, "refs/heads/")
	if rules := d.Policy.For(repository.FullName); branch != repository.DefaultBranch && (len(rules.BaseBranches) == 0 || !rules.AllowsBase(branch)) {
		return nil
	}
	if served, err := d.serves(ctx, repository.FullName); !served {
		return err
	}
	return d.alert(ctx, fmt.Sprintf(
		"The marker that holds CI has reached %s of %s in commit %.12s, pushed by %s. Its CI and deploys may have been skipped: start them by hand, or push again.",
		branch, repository.FullName, d.event.Commits[0].ID, d.event.Sender.Login))
}

func (d *delivery) alert(ctx context.Context, text string) error {
	return d.enqueueNow(ctx, store.AlertJob{Repository: d.event.Repository, Text: text})
}
