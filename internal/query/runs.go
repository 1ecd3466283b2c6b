package query

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/store"
)

// Run is one run, as a listing shows it.
type Run struct {
	ID           int64        `json:"id"`
	Kind         string       `json:"kind"`
	State        string       `json:"state"`
	Verdict      string       `json:"verdict"`
	Reason       string       `json:"reason"`
	Repository   string       `json:"repository"`
	RepositoryID int64        `json:"repository_id"`
	Issue        int          `json:"issue"`
	Pull         int          `json:"pull"`
	PullURL      string       `json:"pull_url"`
	Requester    string       `json:"requester"`
	Awaits       string       `json:"awaits"`
	Tokens       int64        `json:"tokens"`
	Cost         policy.Money `json:"cost_microdollars"`
	CreatedAt    time.Time    `json:"created_at"`
	EndedAt      *time.Time   `json:"ended_at"`
	Unbilled
}

// RunDetail is a run with its texts, which are empty once they have been erased.
type RunDetail struct {
	Run
	// Title is the issue's.
	Title      string       `json:"title"`
	BaseBranch string       `json:"base_branch"`
	BaseCommit string       `json:"base_commit"`
	Branch     string       `json:"branch"`
	CodeCommit string       `json:"code_commit"`
	HeadCommit string       `json:"head_commit"`
	Summary    string       `json:"summary"`
	Question   string       `json:"question"`
	Plan       string       `json:"plan"`
	Remedy     string       `json:"remedy"`
	Output     string       `json:"output"`
	Diff       string       `json:"diff"`
	Proof      *proof.Proof `json:"proof,omitempty"`
}

// Runs is a page of the selected runs, in one state or, for "", in any.
func (r Reader) Runs(ctx context.Context, f Filter, state, cursor string, limit int) (Page[Run], error) {
	f, err := f.only("runs", "repo", "issue", "pull", "run", "actor", "commit", "since", "until", "blocked")
	if err != nil {
		return Page[Run]{}, err
	}
	if state = strings.ToLower(state); state != "" && !slices.Contains(store.States, store.State(state)) {
		return Page[Run]{}, badInput("state", "%.60q is not one of %s", state, store.States)
	}
	before, limit, err := parsePaging(cursor, limit)
	if err != nil {
		return Page[Run]{}, err
	}
	args := f.args()
	args["state"], args["before"], args["limit"] = state, before, limit+1
	var where conditions
	where.when(f.Issue != 0, `issue = @issue`)
	where.when(f.Pull != 0, `pull_number = @pull`)
	where.when(f.RunID != 0, `id = @run`)
	where.when(f.Actor != "", `lower(requester) = lower(@actor)`)
	where.when(f.Commit != "", `id = ANY(@commit_runs)`)
	where.when(!f.Since.IsZero(), `created_at >= @since`)
	where.when(!f.Until.IsZero(), `created_at < @until`)
	where.when(f.Blocked, `state IN ('refused', 'halted', 'over-budget')`)
	where.when(state != "", `state = @state`)
	where.when(before != 0, `id < @before`)
	if f.Commit != "" {
		if args["commit_runs"], err = r.runsOfCommit(ctx, f.Commit); err != nil {
			return Page[Run]{}, err
		}
	}
	if f.Repository != "" {
		if args["repositories"], err = r.repositories(ctx, f.Repository); err != nil {
			return Page[Run]{}, err
		}
		where = append(where, `(repository_id = ANY(@repositories) OR lower(repository) = lower(@repo))`)
	}
	runs, err := r.runs(ctx, where, args)
	return pageOf(runs, limit, func(run Run) int64 { return run.ID }), err
}

func (r Reader) runs(ctx context.Context, where conditions, args pgx.NamedArgs) ([]Run, error) {
	return collect(ctx, r, pgx.RowToStructByPos[Run], fmt.Sprintf(`
		SELECT id, kind, state, verdict, reason, repository, repository_id, issue, pull_number, pull_url, requester, awaits,
			tokens, cost_microdollars, created_at, ended_at, estimated_tokens, estimated_microdollars, reserved_tokens, reserved_microdollars
		FROM run_summaries WHERE id = ANY(ARRAY(SELECT id FROM runs WHERE %s ORDER BY id DESC LIMIT @limit))
		ORDER BY id DESC`, append(where, r.visible())), args)
}

func (r Reader) run(ctx context.Context, id int64) (Run, error) {
	return first(r.runs(ctx, conditions{`id = @run`}, pgx.NamedArgs{"run": id, "limit": 1}))
}

// Run is one run in full.
func (r Reader) Run(ctx context.Context, id int64) (RunDetail, error) {
	run, err := r.run(ctx, id)
	if err != nil {
		return RunDetail{}, err
	}
	if err := r.recordRead(ctx, audit.Scope{RunID: id, RepositoryID: run.RepositoryID, Repository: run.Repository, Issue: run.Issue}, "run", ""); err != nil {
		return RunDetail{}, err
	}
	d := RunDetail{Run: run}
	var taskJSON, outcomeJSON []byte
	err = r.DB.QueryRow(ctx, `SELECT base_branch, base_commit, branch, code_commit, head_commit, coalesce(task, '{}'), coalesce(outcome, '{}') FROM runs WHERE id = $1`, id).
		Scan(&d.BaseBranch, &d.BaseCommit, &d.Branch, &d.CodeCommit, &d.HeadCommit, &taskJSON, &outcomeJSON)
	if err != nil {
		return RunDetail{}, err
	}
	var task agent.Task
	var outcome attempt.Outcome
	if err := errors.Join(json.Unmarshal(taskJSON, &task), json.Unmarshal(outcomeJSON, &outcome)); err != nil {
		return RunDetail{}, fmt.Errorf("read run %d: %w", id, err)
	}
	// Unlike the record, a run's own texts are stored as they came.
	text := r.Audit.Text
	d.Title, d.Summary, d.Question, d.Plan = text(task.Title), text(outcome.Summary), text(outcome.Question), text(outcome.Plan)
	d.Remedy, d.Output, d.Diff, d.Proof = text(outcome.Remedy), text(outcome.Output), text(string(outcome.Patch.Diff)), outcome.Proof
	return d, nil
}
