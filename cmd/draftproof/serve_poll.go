package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/poll"
	"github.com/draftproof/draftproof/webhooks"
)

type pollFlag struct {
	Poll string `env:"DRAFTPROOF_POLL" default:"auto" help:"Ask GitHub for events: on, off, or auto (when the App has no webhook)."`
}

func (f pollFlag) resolve() (poll.Mode, error) {
	switch mode := cmp.Or(poll.Mode(strings.ToLower(strings.TrimSpace(f.Poll))), poll.Auto); mode {
	case poll.Auto, poll.On, poll.Off:
		return mode, nil
	default:
		return mode, fmt.Errorf("DRAFTPROOF_POLL is %q: it must be auto, on or off", f.Poll)
	}
}

var errNoWebhookSecret = errors.New("DRAFTPROOF_WEBHOOK_SECRET is not set: give the App's webhook a secret and set the same one here, " +
	"or anyone could forge a delivery; to do without the webhook, set DRAFTPROOF_POLL=on")

// wireIntake sets up both ways in which events arrive.
func (s *service) wireIntake(ctx context.Context, from settings) (err error) {
	w := s.workers
	intake := webhooks.Config{
		Secret: from.webhookSecret, Label: func(repository string) string { return w.Policy.For(repository).Label }, HoldsCI: app.CarriesHold,
		DB: w.DB, Queue: w.Queue, Audit: w.Audit, Log: w.Log, SpoolDir: from.storage.dataDir,
	}
	config := poll.Config{Mode: from.poll, App: w.App, DB: w.DB, Intake: webhooks.Intake{Config: intake}, Serves: w.Policy.Serves, Audit: w.Audit, Log: w.Log}
	if !from.role.takesRequests() {
		s.poller = poll.New(config)
		return nil
	}
	if from.webhookSecret != "" {
		s.poller = poll.New(config)
		s.webhook, err = webhooks.New(intake)
		return err
	}
	if from.poll == poll.Auto {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		// An outage does not stop the start: with no secret, polling is the only way in any case.
		if has, _ := w.App.HasWebhook(ctx); has {
			return errNoWebhookSecret
		}
	}
	config.Mode = poll.On
	s.poller = poll.New(config)
	s.webhook = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "this service takes no deliveries, as DRAFTPROOF_WEBHOOK_SECRET is not set", http.StatusForbidden)
	})
	return nil
}
