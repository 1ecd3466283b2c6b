package jobs

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// pushBranch puts the tested tree on a new branch, after those checks of admission whose answer may have changed since.
func (r *run) pushBranch(ctx context.Context) error {
	if r.row.BranchURL != "" {
		// An earlier try may have opened the pull request without hearing of it.
		if pull, err := r.repo.OpenPull(ctx, r.row.Branch); pull.Ours || err != nil && !errors.Is(err, app.ErrNotFound) {
			return err
		}
		r.sawNothing = true
	}
	if err := r.commit(ctx); err != nil || r.row.BranchURL != "" {
		return err
	}
	err := r.repo.CreateBranch(ctx, r.row.Branch, r.row.HeadCommit)
	if errors.Is(err, app.ErrBranchTaken) {
		err = r.settleTakenName(ctx)
	}
	if err != nil {
		return err
	}
	if err := r.markPushed(ctx); err != nil {
		return err
	}
	// A branch can still be taken back, but GitHub keeps a pull request's commits for good.
	return r.checkBase(ctx)
}

// settleTakenName tells somebody else's branch from ours with their push on top.
func (r *run) settleTakenName(ctx context.Context) error {
	if mayBeOurs, err := r.mayHavePushed(ctx, record.BranchCreate); err != nil {
		return err
	} else if !mayBeOurs {
		return r.takeAnotherName(ctx)
	}
	history, err := historyOf(ctx, r.repo, app.Pull{Branch: r.row.Branch, Base: r.row.BaseBranch})
	if _, refused := errors.AsType[*app.Refusal](err); refused || err == nil && !history.has(r.row.CodeCommit) {
		return r.unknown(record.BranchCreate, "Its reply was lost, and a branch of that name now holds other commits.")
	}
	return err
}

func (r *run) takeAnotherName(ctx context.Context) error {
	branch, err := r.unusedBranch(ctx)
	if err != nil {
		return err
	}
	if err := r.savePush(ctx, branch, app.Commits{Code: r.row.CodeCommit, Head: r.row.HeadCommit}, r.row.CI); err != nil {
		return err
	}
	return r.repo.CreateBranch(ctx, branch, r.row.HeadCommit)
}

// pushRound adds the run's commit to its pull request. If somebody has pushed since the run began, it is [app.ErrBranchMoved].
func (r *run) pushRound(ctx context.Context) error {
	pull, err := r.repo.Pull(ctx, r.row.PullNumber)
	if err != nil {
		return err
	}
	if !pull.Open {
		return r.settleClosedPull(ctx, pull)
	}
	switch head, err := r.repo.BranchHead(ctx, r.row.Branch); {
	case err != nil && !errors.Is(err, app.ErrNotFound):
		return err
	case head != r.row.StartCommit:
		return r.checkPushedBefore(ctx, pull)
	}
	r.sawNothing = true
	if err := r.commit(ctx); err != nil {
		return err
	}
	r.sawNothing = false
	if err := r.repo.MoveBranch(ctx, r.row.Branch, r.row.StartCommit, r.row.HeadCommit); errors.Is(err, app.ErrBranchMoved) {
		return r.checkPushedBefore(ctx, pull)
	} else if err != nil {
		return err
	}
	return r.markPushed(ctx)
}

// settleClosedPull does not claim that nothing was pushed if a push whose reply was lost may have come first.
func (r *run) settleClosedPull(ctx context.Context, pull app.Pull) error {
	if r.row.HeadCommit != "" && pull.HeadSHA != r.row.StartCommit {
		if pull.HeadSHA == r.row.HeadCommit || pull.HeadSHA == r.row.CodeCommit {
			return r.markPushed(ctx)
		}
		if mayHave, err := r.mayHavePushed(ctx, record.BranchMove); err != nil {
			return err
		} else if mayHave {
			return r.unknown(record.BranchMove, "Its reply was lost, and the pull request has been changed and closed since.")
		}
	}
	return &ending{store.Stopped, pullClosed, ifIntended}
}

// checkPushedBefore tells somebody else's push from one of ours whose reply was lost.
func (r *run) checkPushedBefore(ctx context.Context, pull app.Pull) error {
	if r.row.CodeCommit == "" {
		return app.ErrBranchMoved
	}
	history, err := historyOf(ctx, r.repo, pull)
	if err != nil {
		return err
	}
	if history.has(r.row.CodeCommit) {
		return r.markPushed(ctx)
	}
	if history.has(r.row.StartCommit) || history.head().SHA == r.row.ParentCommit {
		return app.ErrBranchMoved
	}
	// Our commit may be among those that were rewritten, or have been taken out on purpose.
	if mayHave, err := r.mayHavePushed(ctx, record.BranchMove); err != nil || !mayHave {
		return cmp.Or(err, app.ErrBranchMoved)
	}
	return r.unknown(record.BranchMove, "Its reply was lost, and the branch has been rewritten since.")
}

// commit checks that the push is still wanted and safe. It stores the commits' ids, so that a later try knows them for its own.
func (r *run) commit(ctx context.Context) error {
	if err := r.checkWanted(ctx, r.repo, r.row); err != nil {
		return err
	}
	if err := r.checkBase(ctx); err != nil {
		return err
	}
	ci, err := r.decideCI(ctx)
	if err != nil || r.row.HeadCommit != "" {
		return err
	}
	if err := r.issueReceipt(ctx); err != nil {
		return err
	}
	text, err := r.conventionalReport(ctx)
	if err != nil {
		return err
	}
	house, err := r.houseRules(ctx)
	if err != nil {
		return err
	}
	if err := r.checkTitle(house, text); err != nil {
		return err
	}
	changes, err := loadFiles(ctx, store.New(r.DB), r.row.ID, r.outcome.Changes)
	if err != nil {
		return err
	}
	commit := app.Commit{
		Parent: r.row.ParentCommit, BaseTree: r.outcome.BaseTree, WantTree: r.outcome.Proof.Tree,
		Changes: changes, Message: report.CommitMessage(text), HoldCI: ci == store.CIHeld, SignOff: house.SignOff,
	}
	if r.row.Rebases {
		commit.Parent = r.row.BaseCommit
	} else if r.row.Kind == store.Update {
		commit.Merge = r.row.BaseCommit
	}
	commits, err := r.repo.Commit(ctx, commit)
	if err != nil {
		return err
	}
	// Making the commits takes several writes, which may have waited.
	if err := r.checkBase(ctx); err != nil {
		return err
	}
	return r.savePush(ctx, r.row.Branch, commits, ci)
}

// savePush also notes the branch, so that the sweep finds it even if the run never hears that it was made.
func (r *run) savePush(ctx context.Context, branch string, commits app.Commits, ci store.CI) error {
	return r.update(ctx, func(_ pgx.Tx, queries *store.Queries) (store.Run, error) {
		run, err := queries.SavePush(ctx, store.SavePushParams{ID: r.row.ID, Branch: branch, CodeCommit: commits.Code, HeadCommit: commits.Head, CI: ci})
		if err != nil {
			return run, err
		}
		return run, queries.InsertBranch(ctx, r.row.ID)
	})
}

func (r *run) markPushed(ctx context.Context) error {
	info, err := r.repository(ctx)
	if err != nil {
		return err
	}
	return r.update(ctx, func(tx pgx.Tx, queries *store.Queries) (store.Run, error) {
		if r.row.FollowUp {
			if err := r.showProof(ctx, tx, true); err != nil {
				return store.Run{}, err
			}
		}
		return queries.SaveBranchURL(ctx, r.row.ID, info.HTMLURL+"/tree/"+r.row.Branch)
	})
}
