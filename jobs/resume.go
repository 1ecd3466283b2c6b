package jobs

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/store"
)

// maxInheritedMessages keeps a pull request with many rounds inside the model's context.
// Past it, a round starts from the diff.
const maxInheritedMessages = 200

const erasedIssue = "The issue's text has been erased. Work from the pull request's diff and the feedback on it."

// earlier is the work that a run goes on from. It is zero for a fresh start.
type earlier struct {
	store.Run
	outcome  outcome
	news     agent.News
	messages int
	// purged says that the base branch has lost the commit that the work was done on.
	// spoiled says that the edits then conflict, or would bring back what was removed.
	purged, spoiled bool
}

// takeUpWork gives the model its task and, unless it starts afresh, its history, its edits and what has happened since.
func (r *run) takeUpWork(ctx context.Context, a *admission) error {
	prior, err := r.earlierWork(ctx, a)
	if err != nil {
		return err
	}
	a.PlanApproved, a.ApprovedTree, a.LastRequest = prior.PlanApproved, prior.ApprovedTree, prior.LastRequest
	overtaken := prior.ID == r.row.ID
	if r.row.Kind == store.Repair {
		if err := r.checkRepairable(ctx, a, prior); err != nil {
			return err
		}
	}
	news := agent.News{Threads: prior.news.Threads}
	switch {
	case overtaken:
	case r.row.Kind == store.Approve:
		// An approval brings in no text: the issue's author may have rewritten it since the plan.
		news.PlanApproved, err = prior.Awaits == store.PlanApproval, r.approve(ctx, a, prior)
	default:
		news, err = r.readTask(ctx, a)
	}
	if err != nil {
		return err
	}
	if prior.ID == 0 || prior.ErasedAt != nil {
		if a.task.Subjects, err = r.repo.Subjects(ctx, a.BaseCommit); err != nil || prior.ID == 0 {
			return err
		}
	}
	nothingNew := reflect.DeepEqual(news, agent.News{Threads: prior.news.Threads})
	if news.Moved, news.EditsDropped, err = r.carryEdits(ctx, a, prior); err != nil {
		return err
	}
	if neverHeard := prior.messages == prior.Inherited; neverHeard {
		news = news.After(prior.news)
	}

	a.task.Pull, a.messagesOf = r.row.PullNumber, prior.ID
	if prior.outcome.Kind == attempt.Ready && !landed(prior.Run) && nothingNew && !news.EditsDropped {
		// The model had finished, so it is not asked again: the change is published, or first proved where it now lies.
		a.Inherited = prior.Inherited
		if !news.Moved && a.BaseCommit == prior.BaseCommit && r.stillAllows(prior.outcome) {
			a.finished = &outcome{Outcome: prior.outcome.Outcome}
			a.finished.Reason, a.finished.Remedy = "", ""
			if !overtaken {
				a.finished.Spent = attempt.Spent{}
			}
			a.finished.Changes, err = loadFiles(ctx, store.New(r.DB), prior.ID, prior.outcome.Changes)
		}
		return err
	}
	a.task.News, a.Inherited = &news, prior.messages
	if landed(prior.Run) && prior.messages > maxInheritedMessages {
		a.messagesOf, a.Inherited = 0, 0
	}
	if a.Inherited == 0 && !r.row.FollowUp {
		a.task.News = nil
	}
	return nil
}

// stillAllows is false if the operator may have tightened the rules against a change since it was finished.
func (r *run) stillAllows(finished outcome) bool {
	paths := r.rules.Paths(policy.Repo{})
	return finished.Proof.Meets(proof.Verdict(r.rules.Require)) &&
		!slices.ContainsFunc(finished.Changes, func(change gittree.Change) bool { return paths.Decide(change.Path).Access != policy.Editable })
}

// earlierWork also puts its task and edits into a. A run that a push to its branch or its base has overtaken goes on from itself.
func (r *run) earlierWork(ctx context.Context, a *admission) (prior earlier, err error) {
	queries := store.New(r.DB)
	prior.Run, err = queries.LastWork(ctx, r.row.RepositoryID, r.row.Issue, r.row.PullNumber)
	overtaken := prior.ID == r.row.ID
	if errors.Is(err, pgx.ErrNoRows) || err == nil && !overtaken && !r.row.FollowUp && (r.row.Kind == store.Label || prior.PullNumber != 0 || prior.ErasedAt != nil || a.supersedes(prior.Run)) {
		return earlier{}, nil
	} else if err != nil {
		return prior, err
	}
	if prior.outcome, err = outcomeOf(prior.Run); err != nil {
		return prior, err
	}
	if a.edits, err = editsOf(ctx, queries, prior.Run); err != nil {
		return prior, err
	}
	switch err := r.checkEarlierBase(ctx, a, &prior); {
	case err != nil:
		return prior, err
	case !prior.spoiled || r.row.FollowUp:
	case overtaken || r.row.Kind == store.Approve:
		return prior, r.dropSpoiled(a.BaseBranch)
	default:
		// The conversation goes too: the model could write from it what was purged.
		a.edits, a.PurgedBase = editor.State{}, ""
		return earlier{}, nil
	}
	if err := errors.Join(decode(prior.Task, &a.task), a.inheritDependencies(prior.Run, landed(prior.Run))); err != nil {
		return prior, err
	}
	if prior.ErasedAt != nil {
		// It is not fetched again: that would bring back what was erased, or text that no requester has seen.
		a.task = agent.Task{Repository: r.row.Repository, Number: r.row.Issue, Body: erasedIssue}
	}
	if a.task.News != nil {
		prior.news = *a.task.News
	}
	prior.messages, err = queries.CountMessages(ctx, prior.ID)
	return prior, err
}

// carryEdits brings unpublished edits to where the run starts. moved says that the files differ from what the model last saw.
func (r *run) carryEdits(ctx context.Context, a *admission, prior earlier) (moved, dropped bool, err error) {
	edits := a.edits.Changes
	forbidden, err := store.New(r.DB).HaltedAtOnce(ctx, r.row.RepositoryID, r.row.Issue, prior.ID)
	switch staleRepair := prior.Kind == store.Repair && prior.State == store.NoChange; {
	case err != nil:
		return false, false, err
	case landed(prior.Run):
		a.edits.Changes = nil
		return prior.outcome.Proof.Tree != a.history.head().Tree, false, nil
	case len(edits) == 0 || forbidden || staleRepair || prior.spoiled:
		a.edits.Changes = nil
		return prior.StartCommit != a.StartCommit, len(edits) > 0, nil
	case prior.StartCommit == a.StartCommit:
		return false, false, nil
	}
	from, err := r.checkOut(ctx, prior.StartCommit)
	if err != nil {
		return false, false, err
	}
	onto, err := r.checkOut(ctx, a.StartCommit)
	if err != nil || from.Tree == onto.Tree {
		return false, false, err
	}
	carried, conflicts, err := from.Carry(ctx, edits, onto)
	switch {
	case err != nil:
		return false, false, err
	case len(conflicts) == 0 && len(carried) > 0:
		a.edits.Changes = carried
		return true, false, nil
	case r.row.FollowUp || len(conflicts) == 0:
		a.edits.Changes = nil
		return true, true, nil
	}
	// With no branch yet, the work is kept by staying on its own base.
	a.startAt(prior.BaseCommit)
	return false, false, nil
}
