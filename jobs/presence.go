package jobs

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/store"
)

const (
	beatEvery = time.Second
	// silenceTime is shorter than a lease, so that a frozen process's locks are gone before its runs are taken over.
	silenceTime = 10 * time.Second
)

// ProcessName is the application_name of the pool's connections, which no other process may share.
func ProcessName(db *pgxpool.Pool) string {
	return db.Config().ConnConfig.RuntimeParams["application_name"]
}

// Attend shows this process as alive until leave is called, and clears up after those that have died or frozen.
// Every process must, before it takes a lock or a job.
func (w *Workers) Attend(ctx context.Context) (leave func(), err error) {
	// A connection of its own, since all of the pool's may be waiting for a frozen process's lock.
	config := w.DB.Config()
	config.MinConns, config.MaxConns = 0, 1
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	own, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		stop()
		return nil, err
	}
	p := &presence{Workers: w, name: ProcessName(w.DB), queries: store.New(own), lastBeat: time.Now()}
	done := make(chan struct{})
	leave = func() {
		stop()
		<-done
		brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = p.queries.Leave(brief, p.name) // Otherwise its silence says so.
		own.Close()
	}
	err = p.queries.Beat(ctx, p.name)
	go func() {
		defer close(done)
		every(ctx, beatEvery, func() { p.beat(ctx) })
	}()
	if err != nil {
		leave()
	}
	return leave, err
}

type presence struct {
	*Workers
	name    string
	queries *store.Queries
	// judgesFrom gives the others time to beat after an outage that they may have shared.
	lastBeat, judgesFrom time.Time
}

func (p *presence) beat(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, silenceTime/2)
	defer cancel()
	err := p.queries.Beat(ctx, p.name)
	if err != nil || time.Since(p.lastBeat) > silenceTime/2 {
		p.judgesFrom = time.Now().Add(3 * beatEvery)
	}
	if p.lastBeat = time.Now(); p.lastBeat.Before(p.judgesFrom) {
		return
	}
	// What fails here is done at the next beat.
	if silent, _ := p.queries.CutOff(ctx, silenceTime); len(silent) > 0 {
		p.Log.WarnContext(ctx, "ended the connections of silent processes", "processes", silent)
	}
	if jobs, _ := p.queries.HandOn(ctx, silenceTime); jobs > 0 {
		p.Log.WarnContext(ctx, "handed on the jobs of a process that is gone", "jobs", jobs)
	}
}
