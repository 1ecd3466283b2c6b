package jobs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// whatOf words the effects that must not be made twice, and that looking cannot always settle.
func whatOf(action record.Name, run store.Run) string {
	switch action {
	case record.BranchCreate:
		return fmt.Sprintf("the branch `%s`", run.Branch)
	case record.BranchMove:
		return fmt.Sprintf("the push of `%.7s` to `%s`", run.CodeCommit, run.Branch)
	default:
		return fmt.Sprintf("a pull request from `%s`", run.Branch)
	}
}

func askToResolve(runID int64) string {
	return fmt.Sprintf("Ask the operator to look, and to record what they find with `draftproof runs resolve %d`. After that, comment `/draftproof retry` if more is needed.", runID)
}

// unknown ends the run. Going on could make the effect twice, so its issue takes no new run until a person has looked.
func (r *run) unknown(action record.Name, why string) *ending {
	r.unresolved = action
	return &ending{store.Errored, fmt.Sprintf("It is not known whether GitHub made %s. %s", whatOf(action, r.row), why), askToResolve(r.row.ID)}
}

// mayHavePushed reports whether any try at putting the run's commit on its branch had no clear refusal.
func (r *run) mayHavePushed(ctx context.Context, action record.Name) (bool, error) {
	rows, err := store.New(r.DB).TriesAt(ctx, r.row.ID, string(action))
	return anyWithoutRefusal(slices.DeleteFunc(rows, func(row store.TriesAtRow) bool {
		return !bytes.Contains(row.Detail, []byte(r.row.HeadCommit)) || !bytes.Contains(row.Detail, []byte(`"`+r.row.Branch+`"`))
	})), err
}

func anyWithoutRefusal(tries []store.TriesAtRow) bool {
	open := 0
	for _, row := range tries {
		if row.Outcome == string(record.Intent) {
			open++
		} else if row.CameToNothing {
			open--
		}
	}
	return open > 0
}

// unlessUnknown is for a run that gives up while publishing: its last try may have worked, with no way left to look.
func (r *run) unlessUnknown(ctx context.Context, end *ending) (*ending, error) {
	if r.row.HeadCommit == "" || landed(r.row) || r.unresolved != "" || end.state != store.Refused && end.state != store.Errored {
		return end, nil
	}
	action := record.PullCreate
	if r.row.FollowUp {
		action = record.BranchMove
	}
	rows, err := store.New(r.DB).TriesAt(ctx, r.row.ID, string(action))
	if err != nil || len(rows) == 0 || rows[len(rows)-1].CameToNothing || r.sawNothing {
		return end, err
	}
	return r.unknown(action, "Its reply was lost, and Draftproof could not look. "+end.reason), nil
}

func (r *run) checkResolved(ctx context.Context) error {
	id, err := store.New(r.DB).UnresolvedRun(ctx, r.row.RepositoryID, r.row.Issue)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return &app.Refusal{Reason: fmt.Sprintf("It is not known what run %d left on GitHub, so a new run could make something twice.", id), Remedy: askToResolve(id)}
}

// Finding is what a person saw on GitHub of a run's unknown outcome.
type Finding struct {
	RunID int64
	Made  bool
	Note  string
}

// Resolve records a finding and lets the run's issue go on. It returns the finding in words.
func Resolve(ctx context.Context, db *pgxpool.Pool, log audit.Log, finding Finding) (words string, err error) {
	queue, err := river.NewClient(riverpgxv5.New(db), &river.Config{})
	if err != nil {
		return "", err
	}
	w := &Workers{Config: Config{DB: db, Audit: log}, Queue: queue}
	err = w.transact(ctx, func(tx pgx.Tx, queries *store.Queries) error {
		run, err := queries.GetRun(ctx, finding.RunID)
		if errors.Is(err, pgx.ErrNoRows) {
			return fmt.Errorf("there is no run %d: `draftproof runs` lists them", finding.RunID)
		} else if err != nil {
			return err
		}
		resolved, err := outcomeOf(run)
		if err != nil {
			return err
		}
		verb := map[bool]string{true: "made", false: "did not make"}[finding.Made]
		words = fmt.Sprintf("The operator found that GitHub %s %s.", verb, whatOf(record.Name(run.Unresolved), run))
		resolved.Reason, resolved.Remedy = words, ""
		encoded, err := json.Marshal(resolved)
		if err != nil {
			return err
		}
		if changed, err := queries.ResolveRun(ctx, run.ID, words, encoded); err != nil {
			return err
		} else if changed == 0 {
			return fmt.Errorf("run %d has no unknown outcome: its state is %s", run.ID, run.State)
		}
		found := record.Action{
			Name: record.RunResolve, Outcome: record.Done, Actor: store.Operator,
			Detail: map[string]any{"action": run.Unresolved, "made": finding.Made}, Content: []byte(finding.Note),
		}
		if err := log.Append(ctx, tx, scopeOf(run), found); err != nil {
			return err
		}
		// The look at the branch takes up a pull request that exists.
		return w.enqueue(ctx, tx, store.StatusJob{RunID: run.ID}, store.TidyJob{RepositoryID: run.RepositoryID, Branch: run.Branch})
	})
	return words, err
}
