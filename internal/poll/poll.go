// Package poll asks GitHub for the events that no webhook has brought. With polling on, it reads what has changed in
// each repository (installations.go, repository.go, issues.go, branches.go). With polling off, it reads GitHub's list
// of deliveries for those that were missed (missed.go). All that it finds goes through the webhook's intake.
//
// One process works at a time, to spare the rate limit. That an event counts once does not rest on that.
package poll

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/webhooks"
)

// Mode says when to poll.
type Mode string

// The values of DRAFTPROOF_POLL.
const (
	Auto Mode = "auto" // when the App has no webhook
	On   Mode = "on"
	Off  Mode = "off"
)

const (
	// roundEvery is the quickest pace.
	roundEvery = 10 * time.Second
	listEvery  = 30 * time.Second
	// reviewEvery is how often the choice to poll is made anew, and missed deliveries are looked for.
	reviewEvery = 5 * time.Minute
	// settleTime is how long GitHub's lists may take to show an event. Each stretch of time is read again for that long.
	settleTime = 2 * time.Minute
	// memory outlasts GitHub's list of deliveries.
	memory = 14 * 24 * time.Hour
)

// Config is what a poller needs.
type Config struct {
	Mode   Mode
	App    *app.App
	DB     *pgxpool.Pool
	Intake webhooks.Intake
	// Serves reports whether the service works for an account. Any other gets no token.
	Serves func(account, appOwner string) bool
	Audit  audit.Log
	Log    *slog.Logger
}

// Poller is not safe for concurrent use.
type Poller struct {
	Config
	// lock is the connection that holds the turn, which ends with it.
	lock          *pgx.Conn
	polling       bool
	review, list  turn
	installations map[int64]*installation
}

// New prepares a poller without using the network.
func New(config Config) *Poller {
	return &Poller{Config: config, installations: map[int64]*installation{}}
}

// Work goes on until ctx ends. It outlasts every fault, and loses nothing by one: a mark moves only past what is stored.
func (p *Poller) Work(ctx context.Context) {
	defer p.stepDown(ctx)
	for {
		if err := p.step(ctx); err != nil && ctx.Err() == nil {
			p.Log.Warn("cannot ask GitHub for events; trying again later", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(roundEvery):
		}
	}
}

// step does whatever is due.
func (p *Poller) step(ctx context.Context) error {
	if leads, err := p.lead(ctx); !leads {
		return err
	}
	err := p.review.take(reviewEvery, func() error { return p.chooseWay(ctx) })
	if !p.polling {
		return err
	}
	// While GitHub is out of reach, asking for tokens would only fill the record.
	if listErr := p.list.take(listEvery, func() error { return p.listInstallations(ctx) }); p.list.failures > 0 {
		return errors.Join(err, listErr)
	}
	for _, i := range p.installations {
		err = errors.Join(err, i.poll(ctx))
	}
	return err
}

func (p *Poller) chooseWay(ctx context.Context) error {
	hasWebhook := false
	if p.Mode != On {
		var err error
		if hasWebhook, err = p.App.HasWebhook(ctx); err != nil {
			return err
		}
	}
	polling := p.Mode == On || p.Mode == Auto && !hasWebhook
	if polling != p.polling {
		p.Log.Info("polling GitHub for events", "on", polling)
	}
	if p.polling = polling; polling {
		return errors.Join(p.dropMark(ctx, deliveriesMark), p.forgetOld(ctx))
	}
	// If polling is turned on again, the time between is history.
	p.closeWatches(ctx)
	if err := errors.Join(p.forgetRepositories(ctx), p.forgetOld(ctx)); err != nil || !hasWebhook {
		return err
	}
	return p.recoverMissed(ctx)
}

// lead reports whether this process has the turn.
func (p *Poller) lead(ctx context.Context) (leads bool, err error) {
	// A connection that died while the machine slept would otherwise hang for many minutes.
	brief, cancel := context.WithTimeout(ctx, roundEvery)
	defer cancel()
	if p.lock != nil {
		if p.lock.Ping(brief) == nil {
			return true, nil
		}
		p.stepDown(ctx)
	}
	conn, err := p.DB.Acquire(brief)
	if err != nil {
		return false, err
	}
	if err = conn.QueryRow(brief, `SELECT pg_try_advisory_lock(hashtext('draftproof polling'), 0)`).Scan(&leads); !leads {
		conn.Release()
		return false, err
	}
	p.lock = conn.Hijack()
	return true, nil
}

func (p *Poller) stepDown(ctx context.Context) {
	p.closeWatches(ctx)
	if p.lock != nil {
		_ = p.lock.Close(context.WithoutCancel(ctx))
	}
	p.lock, p.polling, p.review = nil, false, turn{}
}

func (p *Poller) closeWatches(ctx context.Context) {
	for _, i := range p.installations {
		i.watch.Close(ctx)
	}
	clear(p.installations)
	p.list = turn{}
}
