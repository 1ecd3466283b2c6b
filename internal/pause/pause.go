// Package pause is the switch that stops all work, or one repository's, before its next outside effect.
// Nothing is lost meanwhile: deliveries are stored, and runs go on from their last step.
package pause

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

const (
	// RecheckEvery is how often a job that waits looks at the switch.
	RecheckEvery = 3 * time.Second
	// headStart lets a `stop` that came during the pause take effect before its run goes on.
	headStart = RecheckEvery + 2*time.Second

	maxReasonBytes = 500
)

// Errors that are for the person to read.
var (
	ErrUnknownRepository = errors.New("no run has been recorded for that repository: give its name as `draftproof runs` shows it")
	ErrOperatorsPause    = errors.New("the operator has paused this, and only the operator can change that")
	ErrNotPaused         = errors.New("that is not paused")
	ErrLongReason        = fmt.Errorf("the reason may have %d bytes", maxReasonBytes)
)

// Switch is one pause.
type Switch struct {
	// Repository is OWNER/NAME, or empty for all work. The pause follows the id through a rename.
	Repository   string
	RepositoryID int64
	// By is a login, or [store.Operator].
	By, Reason string
	At         time.Time
}

// Set pauses. Once it returns, no new outside effect is begun; one that is under way may still finish.
func Set(ctx context.Context, db *pgxpool.Pool, log audit.Log, s Switch) error {
	if len(s.Reason) > maxReasonBytes {
		return ErrLongReason
	}
	return change(ctx, db, log, s, record.Paused, func(queries *store.Queries, s Switch, _ bool) error {
		paused := store.SavePauseParams{RepositoryID: s.RepositoryID, Repository: s.Repository, PausedBy: s.By, Reason: log.Text(s.Reason)}
		if err := queries.SavePause(ctx, paused); err != nil {
			return err
		}
		return queries.TakeRunsFromWorkers(ctx, s.RepositoryID)
	})
}

// Clear lifts one pause. Lifting that of all work leaves each repository's own.
func Clear(ctx context.Context, db *pgxpool.Pool, log audit.Log, s Switch) error {
	return change(ctx, db, log, s, record.Unpaused, func(queries *store.Queries, s Switch, paused bool) error {
		if !paused {
			return ErrNotPaused
		}
		if err := queries.DeletePause(ctx, s.RepositoryID); err != nil {
			return err
		}
		return queries.DelayRuns(ctx, headStart, s.RepositoryID)
	})
}

func change(ctx context.Context, db *pgxpool.Pool, log audit.Log, s Switch, name record.Name, do func(*store.Queries, Switch, bool) error) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		queries := store.New(tx)
		if err := queries.Lock(ctx, store.TurnsLock); err != nil {
			return err
		}
		if s.Repository != "" && s.RepositoryID == 0 {
			known, err := Named(ctx, tx, log, s.Repository)
			if err != nil {
				return err
			}
			s.RepositoryID, s.Repository = known.RepositoryID, known.Repository
		}
		pauses, err := queries.ListPauses(ctx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(pauses, func(p store.Pause) bool { return p.RepositoryID == s.RepositoryID })
		if s.By != store.Operator && i >= 0 && pauses[i].PausedBy == store.Operator {
			return ErrOperatorsPause
		}
		if err := do(queries, s, i >= 0); err != nil {
			return err
		}
		scope := audit.Scope{RepositoryID: s.RepositoryID, Repository: s.Repository, Actor: s.By}
		return log.Append(ctx, tx, scope, record.Action{Name: name, Outcome: record.Done, Content: []byte(s.Reason)})
	})
}

// Named is the switch of the repository that last had a run under that name.
func Named(ctx context.Context, db store.DBTX, log audit.Log, name string) (Switch, error) {
	known, err := store.New(db).RepositoryNamed(ctx, strings.TrimSpace(log.Text(name)))
	if errors.Is(err, pgx.ErrNoRows) {
		err = ErrUnknownRepository
	}
	return Switch{Repository: known.Repository, RepositoryID: known.RepositoryID}, err
}

// List returns the pauses in force, that of all work first.
func List(ctx context.Context, db *pgxpool.Pool) ([]Switch, error) {
	pauses, err := store.New(db).ListPauses(ctx)
	switches := make([]Switch, len(pauses))
	for i, p := range pauses {
		switches[i] = Switch{Repository: p.Repository, RepositoryID: p.RepositoryID, By: p.PausedBy, Reason: p.Reason, At: p.PausedAt}
	}
	return switches, err
}
