package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5"
	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/erase"
	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/linux"
	"github.com/draftproof/draftproof/internal/poll"
	"github.com/draftproof/draftproof/internal/release"
	"github.com/draftproof/draftproof/internal/setup"
	"github.com/draftproof/draftproof/internal/telemetry"
	"github.com/draftproof/draftproof/internal/web"
	"github.com/draftproof/draftproof/jobs"
)

const webhookPath = "/webhooks/github"

func (c serveCommand) Run(ctx context.Context, term terminal) error {
	if err := linux.Require(); err != nil {
		return err
	}
	s, err := c.resolve()
	if errors.Is(err, errNoApp) {
		if s, err = c.setUp(ctx, s, term); ctx.Err() != nil {
			return nil // A service that is told to stop has not failed.
		}
	}
	if err != nil {
		return err
	}
	if s.role == webRole && os.Getenv("GOGC") == "" {
		// It holds a few megabytes, and would collect them every few dozen deliveries.
		debug.SetGCPercent(400)
	}
	svc, err := newService(ctx, s, term.err, slog.LevelInfo)
	if err == nil {
		defer svc.close()
		svc.offerOperatorLink(s, term.err)
		err = svc.serve(ctx)
	}
	if err != nil {
		return errors.New(s.redactor().String(err.Error()))
	}
	return nil
}

// service is everything wired together, listening but not yet at work.
type service struct {
	role       role
	log        *slog.Logger
	listener   net.Listener
	db         database
	workers    *jobs.Workers
	webhook    http.Handler
	webhookURL string
	poller     *poll.Poller
	web        *web.Handler
	retention  erase.Retention

	stopTracing func()
}

func newService(ctx context.Context, s settings, logs io.Writer, level slog.Level) (_ *service, err error) {
	if s.role.works() {
		if s.keys, err = ledger.OpenKeys(s.storage.dataDir, s.signingKey); err != nil {
			return nil, err
		}
	}
	redactor := s.redactor()
	svc := &service{role: s.role, log: slog.New(redactor.Handler(telemetry.LogHandler(slog.NewJSONHandler(logs, &slog.HandlerOptions{Level: level}))))}
	if svc.stopTracing, err = telemetry.Export(ctx, redactor, svc.log); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			svc.close()
		}
	}()

	if svc.listener = s.listener; svc.listener == nil {
		if svc.listener, err = listen(ctx, s.listen); err != nil {
			return nil, err
		}
	}
	svc.webhookURL = s.webhookURL(svc.listener.Addr().String())
	github, err := app.New(s.github)
	if err != nil {
		return nil, err
	}
	if err := svc.checkApp(ctx, github); err != nil {
		return nil, err
	}
	var workshop *attempt.Workshop
	if s.role.works() {
		if workshop, err = newWorkshop(ctx, s.storage.dataDir, s.policy.Toolchains(), s.model.Model, redactor); err != nil {
			return nil, err
		}
		workshop.Price = priceOf(s.policy, s.model.name)
	}
	// A short job can hold two connections at once; the rest are for runs, deliveries and the queue.
	if svc.db, err = s.storage.open(ctx, 2*jobs.ShortJobs+8); err != nil {
		svc.db = database{}
		return nil, err
	}
	if svc.db.embedded != nil {
		svc.db.embedded.Watch(svc.log)
	}
	if err := svc.db.logGuards(ctx, svc.log); err != nil {
		return nil, err
	}

	svc.retention = s.retention
	record := audit.Log{Redactor: redactor}
	svc.workers, err = jobs.New(jobs.Config{
		DB: svc.db.Pool, App: github, Policy: s.policy, Workshop: workshop, Audit: record, Log: svc.log,
		ModelName: s.model.name, ModelIsRemote: s.model.remote, AlertURL: s.alertURL, Runs: s.runs, Drain: s.drain, ProgressAfter: s.progressAfter,
		Sealer: &ledger.Sealer{DB: svc.db.Pool, Keys: s.keys, Audit: record, DataDir: s.storage.dataDir},
	})
	if err != nil {
		return nil, err
	}
	if svc.web, err = svc.newWeb(s, github, record); err != nil {
		return nil, err
	}
	err = svc.wireIntake(ctx, s)
	return svc, err
}

// checkApp stops on wrong credentials, but not on an outage: deliveries must still be stored then.
func (s *service) checkApp(ctx context.Context, github *app.App) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	identity, err := github.Identity(ctx)
	if refusal, ok := errors.AsType[*app.Refusal](err); ok {
		return fmt.Errorf("GitHub does not accept DRAFTPROOF_APP_ID with DRAFTPROOF_PRIVATE_KEY_FILE at DRAFTPROOF_GITHUB_URL: %w", refusal)
	} else if err != nil {
		s.log.Warn("GitHub does not answer; check DRAFTPROOF_GITHUB_URL if this goes on", "error", err)
		return nil
	}
	s.log.Info("signed in to GitHub", "app", identity.Slug, "owner", identity.Owner)
	return nil
}

// serve works until ctx ends. It then finishes the deliveries in flight and hands its runs back.
func (s *service) serve(ctx context.Context) error {
	leave, err := s.workers.Attend(ctx)
	if err != nil {
		return err
	}
	defer leave()
	server := newServer(s.routes(), s.log)
	server.RegisterOnShutdown(s.web.Close)
	group, ctx := errgroup.WithContext(ctx)
	if s.role.works() {
		if err := s.workers.Start(ctx); err != nil {
			return err
		}
		defer s.sealLast(ctx)
		group.Go(func() error { return s.keepSealing(ctx) })
		group.Go(func() error { return s.workers.Work(ctx) })
		group.Go(func() error { s.poller.Work(ctx); return nil })
		group.Go(func() error { s.retention.Keep(ctx, s.db.Pool, s.log); return nil })
	}
	group.Go(func() error { return serveHTTP(ctx, server, s.listener) })
	group.Go(func() error { <-ctx.Done(); s.log.Info("shutting down"); return nil })
	log := s.log.With("version", release.Version(), "process", jobs.ProcessName(s.db.Pool))
	if s.role.takesRequests() {
		log = log.With("webhook", s.webhookURL)
	}
	log.Info("listening", "address", s.listener.Addr().String())
	return group.Wait()
}

func (s *service) routes() http.Handler {
	router := chi.NewRouter()
	if s.role.takesRequests() {
		router.Method(http.MethodPost, webhookPath, s.webhook)
		router.Get(setup.InstalledPath, setup.Installed(s.workers.Policy.For("").Label))
	}
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	router.Get("/readyz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		if s.db.Ping(ctx) != nil {
			http.Error(w, "not ready", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	router.Mount("/", s.web)
	return router
}

func (s *service) close() {
	if s.listener != nil {
		_ = s.listener.Close()
	}
	s.db.close()
	s.stopTracing()
}
