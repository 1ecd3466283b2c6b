package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

const withdrawn = "The issue was closed or its label removed."

// admission is all that is fixed before a run's work begins.
type admission struct {
	store.AdmitRunParams
	branch  store.Branch // of a follow-up
	history history

	task         agent.Task
	edits        editor.State
	dependencies attempt.Dependencies
	// finished is a proved change that needs only publishing.
	finished *outcome
	// messagesOf is the run whose conversation goes on, and requests are those that the task covers.
	messagesOf int64
	requests   []int64
	// baseSince is the run that last started afresh, if a base has ever been named for the issue.
	baseSince int64
}

func (a *admission) startAt(base string) {
	a.BaseCommit, a.StartCommit, a.ParentCommit = base, base, base
}

// admit refuses now, before the model is paid for, whatever would fail later.
func (r *run) admit(ctx context.Context) error {
	a := &admission{AdmitRunParams: store.AdmitRunParams{ID: r.row.ID, State: store.Attempting}}
	if err := r.checkNotCalledOff(ctx); err != nil {
		return err
	}
	if err := r.checkResolved(ctx); err != nil {
		return err
	}
	if err := r.checkSealing(ctx); err != nil {
		return err
	}
	if err := r.findStart(ctx, a); err != nil {
		return err
	}
	if err := r.repo.CheckRules(ctx, a.BaseBranch, a.Branch); err != nil {
		return err
	}
	prepare := r.takeUpWork
	switch r.row.Kind {
	case store.Update:
		prepare = r.mergeBase
	case store.Prove:
		prepare = r.takeTheirPush
	}
	if !r.row.Kind.UsesModel() {
		if err := r.inheritProvedDependencies(ctx, a); err != nil {
			return err
		}
	}
	if err := prepare(ctx, a); err != nil {
		return err
	}
	// A repository that cannot be checked out uses up none of the budget.
	if _, err := r.checkOut(ctx, a.BaseCommit); err != nil {
		return err
	}
	return r.saveAdmission(ctx, a)
}

// findStart gives a follow-up the remote head of our open pull request, and any other run the head of the base.
func (r *run) findStart(ctx context.Context, a *admission) error {
	info, err := r.repository(ctx)
	if err != nil {
		return err
	}
	branch, pull, err := r.lookUpPull(ctx, r.repo, r.row.RepositoryID, r.row.Issue, r.row.PullNumber)
	if err != nil {
		return err
	}
	if err := r.chooseBase(ctx, a, info, pull); err != nil {
		return err
	}
	if err := r.checkPolicy(info, a.BaseBranch); err != nil {
		return err
	}
	switch {
	case pull.Open:
		return r.startAtHead(ctx, a, branch, pull)
	case r.row.FollowUp:
		return &ending{store.Stopped, pullClosed, "For a fresh attempt, comment `/draftproof retry` on the issue."}
	case !r.row.Kind.UsesModel():
		return errNoPull
	}
	if err := r.checkWanted(ctx, r.repo, r.row); err != nil {
		return err
	}
	base, err := r.baseHead(ctx, a.BaseBranch)
	if err != nil {
		return err
	}
	a.startAt(base)
	a.Branch, err = r.unusedBranch(ctx)
	return err
}

func (r *run) startAtHead(ctx context.Context, a *admission, branch store.Branch, pull app.Pull) error {
	err := r.update(ctx, func(_ pgx.Tx, queries *store.Queries) (store.Run, error) {
		return queries.JoinPull(ctx, r.row.ID, pull.Number, pull.HTMLURL)
	})
	if err != nil {
		return err
	}
	if err := r.checkWanted(ctx, r.repo, r.row); err != nil {
		return err
	}
	if a.history, err = historyOf(ctx, r.repo, pull); err != nil {
		return err
	}
	a.branch, a.Branch = branch, branch.Name
	a.BaseCommit, a.StartCommit, a.ParentCommit = a.history.MergeBase, a.history.head().SHA, a.history.parent()
	return r.checkPullsBase(ctx, a)
}

func (r *run) checkPolicy(info app.Info, base string) error {
	switch {
	case info.Archived:
		return &app.Refusal{Reason: "The repository is archived.", Remedy: "Unarchive it."}
	case r.ModelIsRemote && !r.rules.RemoteModel:
		return &app.Refusal{
			Reason: "The policy does not let this repository's code go to a remote model, and the configured model is one.",
			Remedy: "Ask the operator to use a local model or to set `remote_model: true`.",
		}
	}
	return checkBaseAllowed(r.rules, info, base)
}

// checkWanted looks at the issue, if that is where the run was asked for. A command needs no label.
func (w *Workers) checkWanted(ctx context.Context, repo *app.Repo, run store.Run) error {
	if run.AskedOnPull {
		return nil
	}
	issue, err := repo.Issue(ctx, run.Issue)
	if err != nil {
		return err
	}
	ours := w.Policy.For(run.Repository).Label
	if !issue.Open || run.Kind == store.Label && !slices.ContainsFunc(issue.Labels, func(label string) bool { return strings.EqualFold(label, ours) }) {
		return &ending{store.Stopped, withdrawn, ifIntended}
	}
	return nil
}

func (r *run) saveAdmission(ctx context.Context, a *admission) error {
	var taskErr, dependenciesErr error
	a.Task, taskErr = json.Marshal(a.task)
	a.Dependencies, dependenciesErr = json.Marshal(a.dependencies)
	if err := errors.Join(taskErr, dependenciesErr); err != nil {
		return err
	}
	if a.finished != nil {
		a.State = store.Publishing
	}
	err := r.update(ctx, func(tx pgx.Tx, queries *store.Queries) (store.Run, error) {
		if isFirst := r.row.Task == nil; isFirst {
			if err := r.checkRoom(ctx, queries, r.row.Kind.UsesModel() && a.finished == nil); err != nil {
				return store.Run{}, err
			}
			if err := errors.Join(queries.CopyMessages(ctx, r.row.ID, a.messagesOf), queries.TakeRequests(ctx, r.row.ID, a.requests)); err != nil {
				return store.Run{}, err
			}
		}
		detail := map[string]any{"kind": r.row.Kind, "base": a.BaseBranch, "commit": a.BaseCommit, "ci": r.rules.CI.String(), "model": r.ModelName}
		if r.row.FollowUp {
			detail["pull"], detail["head"] = r.row.PullNumber, a.StartCommit
		}
		if a.messagesOf != 0 {
			detail["continues"] = a.messagesOf
		}
		if err := r.Audit.Append(ctx, tx, scopeOf(r.row), record.Action{Name: record.RunAdmitted, Outcome: record.Done, Content: a.Task, Detail: detail}); err != nil {
			return store.Run{}, err
		}
		var err error
		if a.Edits, err = storeEdits(ctx, queries, r.row.ID, a.edits); err == nil && a.finished != nil {
			a.Outcome, err = storeOutcome(ctx, queries, r.row.ID, *a.finished)
		}
		if err != nil {
			return store.Run{}, err
		}
		return queries.AdmitRun(ctx, a.AdmitRunParams)
	})
	if err == nil {
		r.outcome, err = outcomeOf(r.row)
	}
	return err
}
