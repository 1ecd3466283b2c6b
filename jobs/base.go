package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/command"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/store"
)

// retryOn starts afresh from the base that the comment names. Only a base that can be used is stored, since later runs keep to it.
func (d *delivery) retryOn(ctx context.Context) error {
	base := command.Base(d.event.Text())
	err := d.checkBaseChoice(ctx, base)
	if refusal, ok := errors.AsType[*app.Refusal](err); ok {
		return d.note(ctx, refusal.Reason+" Nothing was started.", refusal.Remedy)
	} else if err != nil {
		return err
	}
	d.base = base
	return d.askInTurn(ctx, store.Steer)
}

func (d *delivery) checkBaseChoice(ctx context.Context, base string) error {
	if base == "" {
		return errMistypedRetry(d.event.Text())
	}
	_, pull, err := d.lookUpPull(ctx, d.repo, d.event.Repository.ID, d.issue, 0)
	switch {
	case err != nil:
		return err
	case pull.Open:
		return errPullStands(pull)
	case d.event.PullNumber() != 0:
		return &app.Refusal{Reason: "A base is chosen on the issue.", Remedy: "Post that comment there."}
	}
	if _, err := store.New(d.DB).LiveRun(ctx, d.event.Repository.ID, d.issue); err == nil {
		return &app.Refusal{Reason: "A run is at work on this issue.", Remedy: "Comment `/draftproof stop`, then ask again."}
	} else if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	// A name of ours is refused below, whether or not there is such a branch.
	if err := d.checkIsBranch(ctx, base); err != nil && !app.IsOwnBranch(base) {
		return err
	}
	info, err := d.repo.Info(ctx)
	if err != nil {
		return err
	}
	return checkBaseAllowed(d.Policy.For(d.event.Repository.FullName), info, base)
}

func errMistypedRetry(comment string) error {
	if command.GoesOnAfterBase(comment) {
		return &app.Refusal{Reason: "Only the branch may follow `--base` on its line.", Remedy: "Comment again, with the guidance on the next line."}
	}
	return &app.Refusal{
		Reason: "That is not a command.",
		Remedy: "Comment `/draftproof retry`, or `/draftproof retry --base BRANCH` for another base. Guidance goes on the next line.",
	}
}

func (d *delivery) checkIsBranch(ctx context.Context, name string) error {
	if _, err := d.repo.BranchHead(ctx, name); !errors.Is(err, app.ErrNotFound) {
		return err
	}
	switch isTag, err := d.repo.IsTag(ctx, name); {
	case err != nil:
		return err
	case isTag:
		return &app.Refusal{Reason: fmt.Sprintf("`%s` is a tag, and a pull request needs a branch.", name), Remedy: "Name a branch, or make one from that tag."}
	}
	return &app.Refusal{Reason: fmt.Sprintf("There is no branch `%s`.", name), Remedy: "Check its spelling, letter case included."}
}

func checkBaseAllowed(rules policy.Rules, info app.Info, base string) error {
	if app.IsOwnBranch(base) {
		return &app.Refusal{Reason: fmt.Sprintf("`%s` is a name for Draftproof's own branches, whose code nobody may have reviewed.", base), Remedy: "Choose another branch as the base."}
	}
	allowed := info.DefaultBranch
	if len(rules.BaseBranches) > 0 {
		allowed = strings.Join(rules.BaseBranches, "`, `")
	}
	if rules.AllowsBase(base) && (len(rules.BaseBranches) > 0 || base == info.DefaultBranch) {
		return nil
	}
	return &app.Refusal{
		Reason: fmt.Sprintf("The policy does not allow pull requests against `%s`. It allows `%s`.", base, allowed),
		Remedy: "Ask the operator to add it to `base_branches`.",
	}
}

func errPullStands(pull app.Pull) error {
	return &app.Refusal{
		Reason: fmt.Sprintf("Pull request %d for this issue is open, against `%s`.", pull.Number, pull.Base),
		Remedy: "Close it, then ask again on the issue.",
	}
}

// chooseBase keeps an issue on the base that was last named for it, until it is labelled anew.
func (r *run) chooseBase(ctx context.Context, a *admission, info app.Info, pull app.Pull) error {
	a.BaseBranch = info.DefaultBranch
	starts, err := store.New(r.DB).FreshStarts(ctx, r.row.RepositoryID, r.row.Issue, r.row.ID)
	switch named := slices.IndexFunc(starts, func(start store.FreshStartsRow) bool { return start.BaseBranch != "" }); {
	case err != nil:
		return err
	case pull.Open && named >= 0 && starts[named].RunID == r.row.ID:
		return errPullStands(pull)
	case pull.Open:
		a.BaseBranch = pull.Base
	case named == 0:
		a.BaseBranch = starts[0].BaseBranch
		fallthrough
	case named > 0:
		a.baseSince = starts[0].RunID
	}
	return nil
}

// supersedes reports whether a run's work dates from before the latest choice of a base.
func (a *admission) supersedes(prior store.Run) bool {
	return a.baseSince != 0 && (prior.ID < a.baseSince || prior.BaseBranch != a.BaseBranch)
}

// isOffDefault reports whether the run's base is another branch than the default one.
func (r *run) isOffDefault(ctx context.Context) (bool, error) {
	info, err := r.repository(ctx)
	return r.row.BaseBranch != info.DefaultBranch, err
}
