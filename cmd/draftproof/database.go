package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/postgres"
	"github.com/draftproof/draftproof/migrations"
)

type dataFlag struct {
	DataDir string `env:"DRAFTPROOF_DATA_DIR" default:"${data_dir}" type:"path" help:"Where mirrors, caches and the embedded database are kept."`
}

type storageFlags struct {
	Data                 dataFlag `embed:""`
	DatabaseURLFile      string   `env:"DRAFTPROOF_DATABASE_URL_FILE" placeholder:"FILE" help:"Holds DRAFTPROOF_DATABASE_URL, a Postgres 15 or later. Without it, an embedded one is used."`
	DatabaseOwnerURLFile string   `env:"DRAFTPROOF_DATABASE_OWNER_URL_FILE" placeholder:"FILE" help:"Holds DRAFTPROOF_DATABASE_OWNER_URL: a second role that migrates and owns the tables, so that the service cannot lift the audit log's triggers."`
}

func defaultDataDir() string {
	// The embedded database and the sandbox drop root, and could not pass through root's home.
	if os.Geteuid() == 0 {
		return "/var/lib/draftproof"
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "draftproof")
}

// storage is the resolved form of storageFlags. Without a URL, the database is the embedded one.
type storage struct {
	dataDir       string
	url, ownerURL string
}

func (f storageFlags) resolve() (storage, error) {
	url, urlErr := secret("DRAFTPROOF_DATABASE_URL", f.DatabaseURLFile)
	ownerURL, ownerErr := secret("DRAFTPROOF_DATABASE_OWNER_URL", f.DatabaseOwnerURLFile)
	if urlErr == nil && url == "" && ownerURL != "" {
		urlErr = errors.New("DRAFTPROOF_DATABASE_OWNER_URL is set without DRAFTPROOF_DATABASE_URL: set both, or neither for the embedded database")
	}
	return storage{dataDir: f.Data.DataDir, url: url, ownerURL: ownerURL}, errors.Join(urlErr, ownerErr)
}

func (s storage) postgresDir() string { return filepath.Join(s.dataDir, "postgres") }

// secrets are the URLs, if they hold a password, and the passwords by themselves.
func (s storage) secrets() []string {
	var secrets []string
	for _, url := range []string{s.url, s.ownerURL} {
		if config, err := pgxpool.ParseConfig(url); url != "" && err == nil && config.ConnConfig.Password != "" {
			secrets = append(secrets, url, config.ConnConfig.Password)
		}
	}
	return secrets
}

func makeDataDir(dir string) error {
	// Others may pass through, as the database's and the sandbox's users must, but not look in.
	if err := os.MkdirAll(dir, 0o711); err != nil {
		return fmt.Errorf("DRAFTPROOF_DATA_DIR must be a folder that this user can write: %w", err)
	}
	return nil
}

// database is a pool, and the embedded server behind it if this process started one.
type database struct {
	*pgxpool.Pool
	embedded *postgres.Server
	// guardAlert says which of the audit log's guards had to be put back, if any.
	guardAlert string
}

func (d database) close() {
	if d.Pool != nil {
		d.Close()
	}
	if d.embedded != nil {
		_ = d.embedded.Stop()
	}
}

// open connects, starting the embedded server if need be, and migrates.
func (s storage) open(ctx context.Context, connections int) (database, error) {
	return s.openWith(ctx, connections, migrations.Apply)
}

// openWith has prepare bring the tables up to date, as their owner.
func (s storage) openWith(ctx context.Context, connections int, prepare func(ctx context.Context, owner *pgxpool.Pool, serviceRole string) error) (db database, err error) {
	defer func() {
		if err != nil {
			db.close()
		}
	}()
	if s.url == "" {
		if err := makeDataDir(s.dataDir); err != nil {
			return db, err
		}
		if db.embedded, err = postgres.Start(ctx, s.postgresDir()); err != nil {
			return db, fmt.Errorf("the embedded database, used because DRAFTPROOF_DATABASE_URL is not set: %w", err)
		}
		s.url, s.ownerURL = db.embedded.URL(), db.embedded.OwnerURL()
	}
	if db.Pool, err = connect(ctx, "DRAFTPROOF_DATABASE_URL", s.url, connections); err != nil {
		return db, err
	}
	owner := db.Pool
	if s.ownerURL != "" {
		if owner, err = connect(ctx, "DRAFTPROOF_DATABASE_OWNER_URL", s.ownerURL, 2); err != nil {
			return db, err
		}
		defer owner.Close()
	}
	if err := prepare(ctx, owner, db.Config().ConnConfig.User); err != nil {
		return db, err
	}
	db.guardAlert, err = restoreGuards(ctx, owner)
	return db, err
}

// openToRead joins a running service's database, or starts the embedded one for as long as it is needed.
func (f storageFlags) openToRead(ctx context.Context) (db database, err error) {
	s, err := f.resolve()
	if err != nil {
		return db, err
	}
	if s.url == "" {
		var running bool
		if s.url, running = postgres.Running(s.postgresDir()); !running {
			if err := s.checkEmbedded(); err != nil {
				return db, err
			}
			return s.open(ctx, 2)
		}
	}
	if db.Pool, err = connect(ctx, "DRAFTPROOF_DATABASE_URL", s.url, 1); err != nil {
		return db, err
	}
	version, err := migrations.ReadKnown(ctx, db.Pool)
	if err == nil && version != migrations.Current() {
		err = errors.New("the database is empty, or older than this build: run `draftproof migrate`, or start this build's `draftproof serve`")
	}
	if err != nil {
		db.close()
	}
	return db, err
}

func (s storage) checkEmbedded() error {
	if _, err := os.ReadDir(s.postgresDir()); err != nil {
		return fmt.Errorf("there is no database in %s that this user can read: run this as the service's user, with its DRAFTPROOF_DATA_DIR or DRAFTPROOF_DATABASE_URL", s.dataDir)
	}
	return nil
}

func connect(ctx context.Context, setting, url string, connections int) (*pgxpool.Pool, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's message may quote the password.
		return nil, fmt.Errorf("%s is not a Postgres URL: write postgres://USER:PASSWORD@HOST:5432/DATABASE, with special characters percent-encoded", setting)
	}
	config.MaxConns = max(config.MaxConns, int32(connections))
	config.MaxConnIdleTime = time.Minute
	// By this name, other processes end the connections of one that has frozen.
	config.ConnConfig.RuntimeParams["application_name"] = "draftproof-" + strings.ToLower(rand.Text()[:12])
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 10*time.Second)
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("%s does not answer: check the URL and that the server is up: %w", setting, err)
	}
	return pool, nil
}

type migrateCommand struct {
	Storage storageFlags `embed:""`
}

func (c migrateCommand) Run(ctx context.Context, term terminal) error {
	s, err := c.Storage.resolve()
	if err != nil {
		return err
	}
	db, err := s.open(ctx, 2)
	if err != nil {
		return err
	}
	db.close()
	_, err = fmt.Fprintln(term.out, strings.TrimSpace("The database is up to date. "+db.guardAlert))
	return err
}
