package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// libpqParameters are those of a URL that say how to connect and are no secret. libpq refuses pgx's own.
var libpqParameters = []string{
	"host", "port", "user", "dbname", "service", "passfile", "options", "connect_timeout", "target_session_attrs",
	"sslmode", "sslrootcert", "sslcert", "sslkey", "sslsni", "sslnegotiation", "channel_binding", "require_auth",
}

// Client runs pg_dump and pg_restore on one schema of a database, embedded or not.
type Client struct {
	Major  int
	Schema string

	url, password string
}

// NewClient connects as db does.
func NewClient(ctx context.Context, db *pgxpool.Pool) (c Client, err error) {
	config := db.Config()
	if c.url, err = withoutSecrets(config.ConnString()); err != nil {
		return c, err
	}
	c.password = config.ConnConfig.Password
	err = db.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000, coalesce(current_schema(), '')`).Scan(&c.Major, &c.Schema)
	return c, err
}

func withoutSecrets(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "postgres" && parsed.Scheme != "postgresql" {
		return "", errors.New("this needs the database as a URL: write postgres://USER:PASSWORD@HOST:5432/DATABASE")
	}
	// The values stay as they are spelled: to pgx and libpq, unlike to net/url, + is not a space.
	var query []string
	for parameter := range strings.SplitSeq(parsed.RawQuery, "&") {
		if name, _, _ := strings.Cut(parameter, "="); name == "sslpassword" {
			return "", errors.New("sslpassword would show in the list of processes: name a key that has no password")
		} else if slices.Contains(libpqParameters, name) {
			query = append(query, parameter)
		}
	}
	var user string
	if name := parsed.User.Username(); name != "" {
		user = url.User(name).String() + "@"
	}
	return "postgres://" + user + parsed.Host + parsed.EscapedPath() + "?" + strings.Join(query, "&"), nil
}

// Dump writes the schema's tables as they are at one moment, without owners or rights. Writers are not held up.
func (c Client) Dump(ctx context.Context, to io.Writer) error {
	return c.run(ctx, nil, to, "pg_dump", "--format=custom", "--schema="+pgx.Identifier{c.Schema}.Sanitize(), "--no-privileges")
}

// Load reads what Dump wrote, all of it or none, and makes the client's role its owner.
func (c Client) Load(ctx context.Context, from io.Reader) error {
	return c.run(ctx, from, nil, "pg_restore", "--single-transaction", "--schema="+c.Schema, "--no-owner", "--no-privileges", "--no-tablespaces")
}

func (c Client) run(ctx context.Context, in io.Reader, out io.Writer, program string, arguments ...string) error {
	path, err := c.find(ctx, program)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, path, append(arguments, "--no-password", "--dbname="+c.url)...)
	// Other users can read a process's arguments, but not its environment.
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return !strings.HasPrefix(variable, "PG") && !strings.HasPrefix(variable, "HOME=")
	}), "PGPASSWORD="+c.password)
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, &complaints
	if err := cmd.Run(); err != nil {
		// The lines after the first may quote rows.
		cause, _, _ := strings.Cut(complaints.String(), "\n")
		return fmt.Errorf("%s failed: %w: %s", program, err, cause)
	}
	return nil
}

// find takes only the server's own version: an older program refuses the server, and a newer one writes what it cannot load.
func (c Client) find(ctx context.Context, program string) (string, error) {
	for _, folder := range candidateFolders() {
		if server, err := filepath.EvalSymlinks(filepath.Join(folder, "postgres")); err == nil {
			folder = filepath.Dir(server)
		}
		if bin, major := probe(ctx, folder, program); major == c.Major {
			return filepath.Join(bin, program), nil
		}
	}
	return "", fmt.Errorf("%s of Postgres %d, the server's version, is not installed: run `sudo apt-get install postgresql-client-%[2]d` (Red Hat: `sudo dnf install postgresql%[2]d`)", program, c.Major)
}
