package postgres

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
)

const (
	database      = "draftproof"
	superuser     = "postgres"
	ownerRole     = "draftproof_owner"
	serviceRole   = "draftproof"
	stagingPrefix = "init-"
)

// OwnerURL connects as the role that owns the database and runs migrations. It is not a superuser.
func (s *Server) OwnerURL() string { return connectionURL(s.socketDir, ownerRole, database) }

// URL connects as the service's role, which has only what migrations grant it.
func (s *Server) URL() string { return connectionURL(s.socketDir, serviceRole, database) }

// Cluster is the folder with a server's socket, through which its superuser needs no password.
type Cluster string

// Cluster is the embedded server's.
func (s *Server) Cluster() Cluster { return Cluster(s.socketDir) }

// CreateRoles gives another server the embedded one's roles.
func (c Cluster) CreateRoles(ctx context.Context) error {
	return c.administer(ctx, roleStatements()...)
}

// CreateDatabase adds an empty database with the same owner and rights as the main one.
func (c Cluster) CreateDatabase(ctx context.Context, name string) (ownerURL, serviceURL string, err error) {
	if err := c.administer(ctx, databaseStatements(name)...); err != nil {
		return "", "", err
	}
	return connectionURL(string(c), ownerRole, name), connectionURL(string(c), serviceRole, name), nil
}

// DropDatabase removes a database, ending its sessions.
func (c Cluster) DropDatabase(ctx context.Context, name string) error {
	return c.administer(ctx, "DROP DATABASE "+pgx.Identifier{name}.Sanitize()+" WITH (FORCE)")
}

func (c Cluster) administer(ctx context.Context, statements ...string) error {
	conn, err := pgx.Connect(ctx, connectionURL(string(c), superuser, "postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}

func roleStatements() []string {
	return []string{
		"CREATE ROLE " + ownerRole + " LOGIN",
		"CREATE ROLE " + serviceRole + " LOGIN",
		"REVOKE ALL ON DATABASE postgres, template1 FROM PUBLIC",
	}
}

// Without the right to create anything, not even a temporary table, the service
// cannot plant an object for the owner's code to run into.
func databaseStatements(name string) []string {
	name = pgx.Identifier{name}.Sanitize()
	return []string{
		"CREATE DATABASE " + name + " OWNER " + ownerRole,
		"REVOKE ALL ON DATABASE " + name + " FROM PUBLIC",
		"GRANT CONNECT ON DATABASE " + name + " TO " + serviceRole,
	}
}

// initialize builds the cluster aside and renames it into place, so that an
// interrupted first start leaves nothing that looks like data.
func (s *Server) initialize(ctx context.Context) error {
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagingPrefix) {
			if err := os.RemoveAll(filepath.Join(s.dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	staging, err := s.makePrivateDir(s.dir, stagingPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)

	// Whoever can reach the socket can read the data files too, so a password would add nothing.
	err = s.run(ctx, "", "initdb", "-D", staging, "--username="+superuser, "--encoding=UTF8", "--locale=C",
		"--auth-local=trust", "--auth-host=reject", "--no-sync")
	if err != nil {
		return err
	}
	statements := append(roleStatements(), databaseStatements(database)...)
	err = s.run(ctx, strings.Join(statements, "\n")+"\n", "postgres", "--single", "-D", staging, "-F", "-c", "exit_on_error=on", "postgres")
	if err != nil {
		return err
	}
	if s.durable {
		if err := s.run(ctx, "", "initdb", "-D", staging, "--sync-only"); err != nil {
			return err
		}
	}
	if err := os.Rename(staging, s.data()); err != nil {
		return err
	}
	parent, err := os.Open(s.dir)
	if err != nil {
		return err
	}
	defer parent.Close()
	return parent.Sync()
}
