// Package jobs is a run's life, as River workers. In reading order: delivery.go hands an event to
// command.go, pullevents.go or lifecycle.go; request.go queues what it asks for, one run at a time for
// each issue; turn.go gives a run a worker; run.go takes it through admit.go, attempt.go and publish.go
// under lease.go; ending.go ends it; status.go, pulltext.go and alert.go tell people; release.go lets
// CI start; tidy.go deletes the branch.
//
// Every step can be repeated after a crash: what it decided is stored before it acts on GitHub.
// presence.go clears up after a dead or frozen process, and fence.go stops one that wakes. reconcile.go
// and unknown.go deal with writes that had no clear reply; outage.go and limits.go wait. traces.go keeps it all in one trace.
package jobs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/store"
)

// Config is what the workers need.
type Config struct {
	DB        *pgxpool.Pool
	App       *app.App
	Policy    *policy.Policy
	Workshop  *attempt.Workshop
	Audit     audit.Log
	Sealer    *ledger.Sealer
	Log       *slog.Logger
	ModelName string
	// ModelIsRemote says that code sent to the model leaves the operator's network.
	ModelIsRemote bool
	AlertURL      string
	// Runs is how many runs this process works on at once.
	Runs int
	// ProgressAfter is how long a set-up or proof takes before the status comment mentions it. Zero means a minute.
	ProgressAfter time.Duration
	// Drain is how long jobs may go on after shutdown begins. A run that is cut off resumes from its last step.
	Drain time.Duration
}

// Workers does the work that deliveries ask for.
type Workers struct {
	Config
	Queue *river.Client[pgx.Tx]
}

const (
	// ShortJobs is how many deliveries, comments and alerts are worked on at once.
	ShortJobs       = 8
	shortJobTimeout = time.Minute
	sweepEvery      = time.Second
)

// New prepares the workers without starting them.
func New(config Config) (*Workers, error) {
	config.ProgressAfter = cmp.Or(config.ProgressAfter, time.Minute)
	w := &Workers{Config: config}
	w.App.Share(sharedLimits(store.New(config.DB)))
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(waitingOutLimits(w.actOnDelivery)))
	river.AddWorker(workers, river.WorkFunc(waitingOutLimits(w.updateStatus)))
	river.AddWorker(workers, river.WorkFunc(waitingOutLimits(w.updatePullText)))
	river.AddWorker(workers, river.WorkFunc(waitingOutLimits(w.tidyBranch)))
	river.AddWorker(workers, river.WorkFunc(waitingOutLimits(w.createLabel)))
	river.AddWorker(workers, river.WorkFunc(waitingOutLimits(w.reconcile)))
	river.AddWorker(workers, river.WorkFunc(w.warm))
	river.AddWorker(workers, river.WorkFunc(w.sendAlert))
	river.AddWorker(workers, &runWorker{Workers: w})

	var err error
	w.Queue, err = river.NewClient(riverpgxv5.New(config.DB), &river.Config{
		ID: ProcessName(config.DB), Workers: workers, FetchOnlyKnownKinds: true,
		Middleware: []rivertype.Middleware{river.JobInsertMiddlewareFunc(passTraceOn), river.WorkerMiddlewareFunc(traceJob), river.WorkerMiddlewareFunc(withJob)},
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: ShortJobs}, store.RunQueue: {MaxWorkers: config.Runs},
			store.LabelQueue: {MaxWorkers: 1, FetchPollInterval: 2 * time.Second},
		},
		// River's defaults add up to a second to a pick-up, and leave a crashed job for an hour.
		FetchCooldown:        5 * time.Millisecond,
		FetchPollInterval:    100 * time.Millisecond,
		JobTimeout:           shortJobTimeout,
		RescueStuckJobsAfter: shortJobTimeout + 15*time.Second,
		SoftStopTimeout:      config.Drain,
		MaxAttempts:          2000, // about a week, at the longest wait
		// The service's role does not own the tables.
		ReindexerSchedule: river.NeverSchedule(),
		RetryPolicy:       retryPolicy{},
		ErrorHandler:      failures{w},
		Logger:            newRiverLog(config.Log),
	})
	return w, err
}

// Start begins to take jobs. Follow it with [Workers.Work].
func (w *Workers) Start(ctx context.Context) error {
	return w.Queue.Start(context.WithoutCancel(ctx))
}

// Work goes on until ctx ends, then drains.
func (w *Workers) Work(ctx context.Context) error {
	every(ctx, sweepEvery, func() {
		if err := errors.Join(w.offerTurn(ctx), w.sweepBranches(ctx)); err != nil && ctx.Err() == nil {
			w.Log.WarnContext(ctx, "cannot look for waiting work", "error", err)
		}
	})
	// River would wait for good on a database that does not answer.
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), w.Drain+leaseTime)
	defer cancel()
	return w.Queue.Stop(stopping)
}

func (w *Workers) transact(ctx context.Context, do func(pgx.Tx, *store.Queries) error) error {
	return pgx.BeginFunc(ctx, w.DB, func(tx pgx.Tx) error { return do(tx, store.New(tx)) })
}

// transactAlone is a transaction that runs beside no other of that name, in any process.
func (w *Workers) transactAlone(ctx context.Context, name string, do func(pgx.Tx, *store.Queries) error) error {
	return w.transact(ctx, func(tx pgx.Tx, queries *store.Queries) error {
		if err := queries.Lock(ctx, name); err != nil {
			return err
		}
		return do(tx, queries)
	})
}

func (w *Workers) enqueue(ctx context.Context, tx pgx.Tx, jobs ...river.JobArgs) error {
	for _, job := range jobs {
		if _, err := w.Queue.InsertTx(ctx, tx, job, nil); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workers) enqueueNow(ctx context.Context, job river.JobArgs) error {
	_, err := w.Queue.Insert(ctx, job, nil)
	return err
}

func scopeOf(run store.Run) audit.Scope {
	return audit.Scope{RunID: run.ID, RepositoryID: run.RepositoryID, Repository: run.Repository, Issue: run.Issue, Actor: run.Requester}
}
