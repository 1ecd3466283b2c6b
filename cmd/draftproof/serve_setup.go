package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/setup"
	"github.com/draftproof/draftproof/internal/web"
)

// setUp serves the set-up page until it has stored an App, and returns the settings with that App in them.
// Their listener has been open throughout, so a browser or a delivery that comes while the service starts only waits.
func (c serveCommand) setUp(ctx context.Context, s settings, term terminal) (settings, error) {
	listener, err := listen(ctx, s.listen)
	if err != nil {
		return s, err
	}
	defer listener.Close()
	if err := tryMachine(ctx, s); err != nil {
		return s, errors.New(s.redactor().String(err.Error()))
	}
	key, err := secret("DRAFTPROOF_MODEL_KEY", c.Model.ModelKeyFile)
	if err != nil {
		return s, err
	}
	log := slog.New(s.redactor().Handler(slog.NewJSONHandler(term.err, nil)))
	page, err := setup.New(setup.Config{
		DataDir: s.storage.dataDir, Address: s.address(listener.Addr().String()), Log: log,
		WebhookPath: webhookPath, CallbackPath: web.CallbackPath, Static: web.Static(),
		Given: setup.Answers{GitHubURL: c.GitHubURL, PublicURL: c.PublicURL, Model: setup.Model{Name: c.Model.Model, URL: c.Model.ModelURL, Key: key}},
		Connect: func(chosen setup.Model) (llm.Model, error) {
			model, err := c.Model.over(chosen).resolve()
			return model.Model, err
		},
	})
	if err != nil {
		return s, err
	}
	// A server closes its listener when it stops. This second handle keeps the socket open.
	socket, err := listener.(*net.TCPListener).File()
	if err != nil {
		return s, err
	}
	defer socket.Close()

	fmt.Fprintf(term.out, "\nDraftproof has no GitHub App yet. To create one, open this link. It works once.\n\n    %s\n\n", page.Link())
	pageCtx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-page.Done():
			stop()
		case <-pageCtx.Done():
		}
	}()
	if err := errors.Join(serveHTTP(pageCtx, newServer(page, log), listener), ctx.Err()); err != nil {
		return s, err
	}
	if s, err = c.resolve(); err != nil {
		return s, err
	}
	s.listener, err = net.FileListener(socket)
	return s, err
}

// tryMachine finds what would stop the service, such as a missing sandbox or database, before an App is made for it.
func tryMachine(ctx context.Context, s settings) error {
	if _, err := newWorkshop(ctx, s.storage.dataDir, s.policy.Toolchains(), nil, s.redactor()); err != nil {
		return err
	}
	db, err := s.storage.open(ctx, 2)
	if err == nil {
		db.close()
	}
	return err
}
