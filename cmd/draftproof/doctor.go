package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/doctor"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/postgres"
)

type doctorCommand struct {
	Repository string `arg:"" optional:"" name:"owner/repo" help:"Instead of the checks, set up and test this repository, and print a .github/draftproof.yml that works."`

	JSON     bool   `help:"Print the findings as JSON."`
	Bundle   bool   `xor:"mode" help:"Also write a support bundle to this folder, with no secrets, source, names or paths."`
	Ruleset  bool   `xor:"mode" help:"Only print the ruleset that keeps the App on its own branches."`
	Repo     string `placeholder:"OWNER/NAME" help:"Read the rules of these repositories only; * stands for any part of a name."`
	MaxRepos int    `default:"25" help:"Read the rules of this many repositories at most."`

	Service serveCommand `embed:"" group:"The service's settings"`
}

func (c doctorCommand) Validate() error {
	if err := c.validateRepository(); err != nil {
		return err
	}
	if _, err := path.Match(c.Repo, ""); err != nil || c.Repo != "" && strings.Count(c.Repo, "/") != 1 {
		return errors.New("--repo must be OWNER/NAME, or a pattern such as 'OWNER/api-*'")
	}
	if c.MaxRepos < 1 || c.MaxRepos > doctor.MostRepositories {
		return fmt.Errorf("--max-repos must be from 1 to %d: choose among more with --repo", doctor.MostRepositories)
	}
	return nil
}

func (c doctorCommand) Run(ctx context.Context, term terminal, parsed *kong.Context) error {
	if role, _ := c.Service.Role.resolve(); role == webRole {
		return errors.New("DRAFTPROOF_ROLE is web, and most checks are of a worker's sandbox, model and keys: run this with a worker's settings")
	}
	if c.Ruleset {
		_, err := fmt.Fprintf(term.out, "%s\n", doctor.Ruleset())
		return err
	}
	var db database
	defer func() { db.close() }()
	if c.Repository != "" {
		return c.tryRepository(ctx, term, c.configure(&db))
	}
	report := doctor.Examine(ctx, c.configure(&db))
	if ctx.Err() != nil {
		return ctx.Err()
	}
	write := report.WriteText
	if c.JSON {
		write = report.WriteJSON
	}
	if err := write(term.out); err != nil {
		return err
	}
	if c.Bundle {
		name, err := saveBundle(report, variablesOf(parsed))
		if err != nil {
			return fmt.Errorf("cannot write the bundle: run this in a folder that this user can write: %w", err)
		}
		fmt.Fprintf(term.err, "Wrote %s. It is plain JSON: read it before you send it.\n", name)
	}
	if !report.OK {
		return exitFault
	}
	return nil
}

// configure passes on whatever part of the settings is right. The caller closes db.
func (c doctorCommand) configure(db *database) doctor.Config {
	s, err := c.Service.resolve()
	config := doctor.Config{
		Redactor: s.redactor(), Policy: s.policy, DataDir: s.storage.dataDir, Poll: s.poll, HasWebhookSecret: s.webhookSecret != "",
		Model: s.model.Model, ModelName: s.model.name, Repositories: c.Repo, MaxRepositories: c.MaxRepos, SigningKey: s.signingKey,
	}
	if wrong, ok := errors.AsType[wrongSettings](err); ok {
		config.Problems = wrong
	} else if err != nil {
		config.Problems = []string{err.Error()}
	}
	if err := makeDataDir(s.storage.dataDir); err != nil {
		config.Problems = append(config.Problems, err.Error())
	}
	if s.policy == nil {
		config.Policy = policy.Default()
	}
	if s.publicURL != "" {
		config.WebhookURL = s.webhookURL("")
	}
	config.App, _ = app.New(s.github) // resolve has said what is wrong
	if _, err := c.Service.Storage.resolve(); err == nil {
		config.Database = func(ctx context.Context) (*pgxpool.Pool, error) {
			err := s.storage.openAsItIs(ctx, db)
			return db.Pool, err
		}
	}
	return config
}

// openAsItIs joins a running database, or starts the embedded one if it exists. It neither creates nor migrates.
func (s storage) openAsItIs(ctx context.Context, db *database) (err error) {
	if s.url == "" {
		var running bool
		if s.url, running = postgres.Running(s.postgresDir()); !running {
			if err := postgres.CheckMade(ctx, s.postgresDir()); errors.Is(err, fs.ErrNotExist) {
				return doctor.ErrNoDatabase
			} else if err != nil {
				return err
			}
			if db.embedded, err = postgres.Start(ctx, s.postgresDir()); err != nil {
				return err
			}
			s.url = db.embedded.URL()
		}
	}
	if s.ownerURL != "" {
		owner, err := connect(ctx, "DRAFTPROOF_DATABASE_OWNER_URL", s.ownerURL, 1)
		if err != nil {
			return err
		}
		owner.Close()
	}
	db.Pool, err = connect(ctx, "DRAFTPROOF_DATABASE_URL", s.url, 1)
	return err
}

// variablesOf names the command's settings, secrets in both of their forms.
func variablesOf(parsed *kong.Context) (names []string) {
	for _, flag := range parsed.Flags() {
		for _, name := range flag.Envs {
			names = append(names, name, strings.TrimSuffix(name, "_FILE"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func saveBundle(report doctor.Report, variables []string) (name string, err error) {
	bundle, err := report.Bundle(variables)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(".", "draftproof-bundle-"+time.Now().UTC().Format("20060102")+"-*.json")
	if err != nil {
		return "", err
	}
	_, err = fmt.Fprintf(file, "%s\n", bundle)
	return file.Name(), errors.Join(err, file.Close())
}
