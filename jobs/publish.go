package jobs

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// landed reports whether a run's change is in a pull request.
func landed(run store.Run) bool { return run.BranchURL != "" && run.PullNumber != 0 }

// publish puts the outcome on GitHub and returns the ending, or none if the run must start again from a newer head.
func (r *run) publish(ctx context.Context) (store.State, error) {
	switch {
	case r.row.Kind == store.Prove:
		return r.publishProof(ctx)
	case r.outcome.Kind == attempt.NoChange:
		return store.NoChange, r.answerThreads(ctx, store.NoChange)
	case r.row.FollowUp:
		return r.publishRound(ctx)
	}
	var err error
	if r.outcome.OtherBase, err = r.isOffDefault(ctx); err != nil {
		return "", err
	}
	if !landed(r.row) {
		if err := r.openDraft(ctx); err != nil {
			return "", err
		}
	}
	if err := r.postCheck(ctx, r.repo, r.row, r.outcome, r.row.HeadCommit); err != nil {
		return "", err
	}
	if err := r.requestReview(ctx); err != nil {
		return "", err
	}
	return store.Published, r.addLabels(ctx)
}

func (r *run) publishRound(ctx context.Context) (store.State, error) {
	if !landed(r.row) {
		if err := r.pushRound(ctx); errors.Is(err, app.ErrBranchMoved) {
			return "", r.requeue(ctx)
		} else if err != nil {
			return "", err
		}
	}
	if err := r.answerThreads(ctx, store.Published); err != nil {
		return "", err
	}
	return store.Published, r.postCheck(ctx, r.repo, r.row, r.outcome, r.row.HeadCommit)
}

// publishProof shows the verdict on somebody's push, whatever it is.
func (r *run) publishProof(ctx context.Context) (store.State, error) {
	if err := r.issueReceipt(ctx); err != nil {
		return "", err
	}
	if err := r.postCheck(ctx, r.repo, r.row, r.outcome, r.row.StartCommit); err != nil {
		return "", err
	}
	if r.outcome.Kind == attempt.Failing {
		return store.Failing, nil
	}
	return store.Published, nil
}

// showProof makes the run's verdict the one that its pull request shows.
func (r *run) showProof(ctx context.Context, tx pgx.Tx, pushed bool) error {
	shown := store.SaveBranchProofParams{RepositoryID: r.row.RepositoryID, Name: r.row.Branch, ProofRun: r.row.ID, Pushed: pushed}
	if err := store.New(tx).SaveBranchProof(ctx, shown); err != nil {
		return err
	}
	return r.enqueue(ctx, tx, store.PullTextJob{RepositoryID: r.row.RepositoryID, Branch: r.row.Branch})
}

func (r *run) openDraft(ctx context.Context) error {
	if err := r.pushBranch(ctx); err != nil {
		return err
	}
	text, err := r.conventionalReport(ctx)
	if err != nil {
		return err
	}
	if text.Requester, err = r.labeller(ctx); err != nil {
		return err
	}
	draft := app.Draft{Branch: r.row.Branch, Base: r.row.BaseBranch, Title: report.Title(text), Body: report.Pull(text)}
	r.sawNothing = false
	pull, err := r.repo.CreateDraft(ctx, draft)
	if errors.Is(err, app.ErrNoDrafts) {
		return &app.Refusal{
			Reason: "This repository does not support draft pull requests, and Draftproof opens no other kind.",
			Remedy: "Read the branch and open the pull request yourself within two weeks. Drop its last commit if that is the empty one that holds CI.",
		}
	}
	if err != nil {
		return err
	}
	return r.update(ctx, func(_ pgx.Tx, queries *store.Queries) (store.Run, error) {
		return savePull(ctx, queries, r.row.ID, pull.HTMLURL, store.OpenBranchPullParams{
			RepositoryID: r.row.RepositoryID, Name: r.row.Branch, PullNumber: pull.Number, Requester: text.Requester, Body: []byte(draft.Body),
		})
	})
}

// labeller is whoever labelled the issue last, though another may have answered or approved since. With no label, it is whoever asked.
func (r *run) labeller(ctx context.Context) (string, error) {
	login, err := store.New(r.DB).Labeller(ctx, r.row.RepositoryID, r.row.Issue, r.row.ID)
	if errors.Is(err, pgx.ErrNoRows) {
		return r.row.Requester, nil
	}
	return login, err
}

func (r *run) requestReview(ctx context.Context) error {
	login, err := r.labeller(ctx)
	if err != nil {
		return err
	}
	return r.repo.RequestReview(ctx, r.row.PullNumber, login)
}

func (w *Workers) postCheck(ctx context.Context, repo *app.Repo, run store.Run, outcome outcome, commit string) error {
	text, err := withCost(ctx, store.New(w.DB), w.reportOf(run, outcome))
	if err != nil {
		return err
	}
	check := app.Check{SHA: commit, ExternalID: fmt.Sprintf("run-%d", run.ID)}
	check.Conclusion, check.Title, check.Summary = report.Check(text)
	for _, note := range report.Annotations(*text.Proof) {
		check.Annotations = append(check.Annotations, app.Annotation(note))
	}
	return repo.CreateCheck(ctx, check)
}
