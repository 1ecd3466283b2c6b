package poll

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
)

const (
	installationsMark = "installations"
	deliveriesMark    = "deliveries"
	// Each installation's list of repositories has a mark of its own, so that one that fails holds no other back.
	installationMarkPrefix = "installation-"
)

// mark is how far a list has been read. One that has never been read begins at first.
func (p *Poller) mark(ctx context.Context, name string, first time.Time) (at time.Time, err error) {
	err = p.DB.QueryRow(ctx, `
		WITH added AS (INSERT INTO poll_marks VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING at)
		SELECT at FROM added UNION ALL SELECT at FROM poll_marks WHERE name = $1`, name, first.Truncate(time.Second)).Scan(&at)
	return at, err
}

func (p *Poller) moveMark(ctx context.Context, name string, to time.Time) error {
	return p.exec(ctx, `UPDATE poll_marks SET at = $2 WHERE name = $1 AND at < $2`, name, to.Truncate(time.Second))
}

func (p *Poller) dropMark(ctx context.Context, name string) error {
	return p.exec(ctx, `DELETE FROM poll_marks WHERE name = $1`, name)
}

func (p *Poller) keepInstallationMarks(ctx context.Context, names []string) error {
	return p.exec(ctx, `DELETE FROM poll_marks WHERE starts_with(name, $1) AND name NOT IN (SELECT unnest($2::text[]))`, installationMarkPrefix, names)
}

// known is a repository as it was last listed.
type known struct {
	app.Repository
	InstallationID int64
	Suspended      bool
	Since          time.Time
}

func (p *Poller) knownRepositories(ctx context.Context) ([]known, error) {
	rows, _ := p.DB.Query(ctx, `SELECT id, full_name, default_branch, archived, installation_id, suspended, since FROM polled_repositories ORDER BY id`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[known])
}

func (p *Poller) saveRepository(ctx context.Context, r known) error {
	return p.exec(ctx, `
		INSERT INTO polled_repositories (id, full_name, default_branch, archived, installation_id, suspended, since) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET full_name = $2, default_branch = $3, archived = $4, installation_id = $5, suspended = $6, since = $7`,
		r.ID, r.FullName, r.DefaultBranch, r.Archived, r.InstallationID, r.Suspended, r.Since)
}

func (p *Poller) forgetRepositories(ctx context.Context) error {
	return p.exec(ctx, `WITH dropped AS (DELETE FROM poll_marks WHERE name = $1 OR starts_with(name, $2)) DELETE FROM polled_repositories`,
		installationsMark, installationMarkPrefix)
}

// forgetOld keeps what a list can still show: after a long sleep, that is older than usual.
func (p *Poller) forgetOld(ctx context.Context) error {
	return p.exec(ctx, `
		WITH horizon AS (SELECT least(now(), min(since)) - $1::interval AS at FROM polled_repositories WHERE NOT archived AND NOT suspended),
		dropped AS (DELETE FROM looked_at WHERE at < (SELECT at FROM horizon))
		DELETE FROM sightings WHERE seen_at < (SELECT at FROM horizon)`, memory)
}

// once looks at something unless that has been done to the end.
func (p *Poller) once(ctx context.Context, name string, look func() error) error {
	var done bool
	if err := p.DB.QueryRow(ctx, `SELECT EXISTS (SELECT FROM looked_at WHERE name = $1)`, name).Scan(&done); err != nil || done {
		return err
	}
	if err := look(); err != nil {
		return err
	}
	return p.exec(ctx, `INSERT INTO looked_at (name) VALUES ($1) ON CONFLICT DO NOTHING`, name)
}

// givingUpOnRefusal logs an error that asking again cannot help, so that what it is about counts as looked at. It passes on any other.
func (p *Poller) givingUpOnRefusal(err error, loss string, about ...any) error {
	refusal, refused := errors.AsType[*app.Refusal](err)
	if !refused {
		return err
	}
	p.Log.Warn(loss, append(about, "reason", refusal.Reason)...)
	return nil
}

func (p *Poller) exec(ctx context.Context, statement string, args ...any) error {
	_, err := p.DB.Exec(ctx, statement, args...)
	return err
}

func column[T any](ctx context.Context, p *Poller, query string, args ...any) ([]T, error) {
	rows, _ := p.DB.Query(ctx, query, args...)
	return pgx.CollectRows(rows, pgx.RowTo[T])
}
