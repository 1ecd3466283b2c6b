package postgres

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/draftproof/draftproof/internal/linux"
)

// serveVariable makes the test binary a service that holds a server on that folder until killed.
const serveVariable = "POSTGRES_TEST_SERVE"

func TestMain(m *testing.M) {
	if dir := os.Getenv(serveVariable); dir != "" {
		s, err := Start(context.Background(), dir)
		fmt.Println(err)
		_, _ = io.Copy(io.Discard, os.Stdin)
		_ = s.Stop()
		return
	}
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Fatalf("got error %v, want one with %q", err, text)
		}
	}
}

// tempDir makes a folder that the server's account can pass through, unlike t.TempDir.
func tempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "postgres-") //nolint:usetesting // See above.
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(dir)) })
	check(t, os.Chmod(dir, 0o711))
	return dir
}

func mustStart(t *testing.T, dir string, durable bool) *Server {
	t.Helper()
	s, err := start(t.Context(), dir, durable)
	check(t, err)
	t.Cleanup(func() { _ = s.Stop() })
	return s
}

// query returns the first value of the last statement's result, if it has one.
func query(t *testing.T, url, statements string) (string, error) {
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		return "", err
	}
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), statements).ReadAll()
	if err != nil || len(results[len(results)-1].Rows) == 0 {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func wantValue(t *testing.T, url, statements, want string) {
	t.Helper()
	if got, err := query(t, url, statements); err != nil || got != want {
		t.Errorf("%s: got %q, %v; want %q", statements, got, err, want)
	}
}

func TestDataSurvivesStopsAndKills(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	service := exec.CommandContext(t.Context(), os.Args[0])
	service.Env = append(os.Environ(), serveVariable+"="+dir, "LC_ALL=ja_JP.eucJP")
	_, err := service.StdinPipe()
	check(t, err)
	output, err := service.StdoutPipe()
	check(t, err)
	check(t, service.Start())
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != "<nil>\n" {
		t.Fatal(line)
	}
	url, ok := Running(dir)
	if !ok {
		t.Fatal("the service's server was not found")
	}
	wantValue(t, url, "SELECT current_user", serviceRole)
	wantValue(t, url, "SHOW server_encoding", "UTF8")
	wantValue(t, url, "SHOW fsync", "on")
	wantValue(t, connectionURL(filepath.Join(dir, dataFolder), ownerRole, database), "CREATE TABLE notes AS SELECT '日本語' AS body", "")
	_, err = Start(t.Context(), dir)
	wantError(t, err, "in use by another Draftproof process")

	check(t, service.Process.Kill())
	_ = service.Wait()
	s := mustStart(t, dir, true)
	wantValue(t, s.OwnerURL(), "SELECT body FROM notes", "日本語")

	// The server itself dies, and its process id is taken by another of that user's.
	check(t, s.process.Kill())
	wantError(t, s.Stop(), "killed")
	squatter := exec.CommandContext(t.Context(), "sleep", "60")
	linux.AsServer(squatter, s.account)
	check(t, squatter.Start())
	t.Cleanup(func() { _ = squatter.Wait() })
	for _, name := range []string{pidFile, socketName + ".lock"} {
		stale, err := os.ReadFile(filepath.Join(s.data(), name))
		check(t, err)
		_, rest, _ := strings.Cut(string(stale), "\n")
		check(t, os.WriteFile(filepath.Join(s.data(), name), fmt.Appendf(nil, "%d\n%s", squatter.Process.Pid, rest), 0o600))
	}
	s = mustStart(t, dir, true)
	wantValue(t, s.OwnerURL(), "SELECT body FROM notes", "日本語")

	check(t, errors.Join(s.Stop(), s.Stop()))
	if _, ok := Running(dir); ok {
		t.Error("a stopped server counts as running")
	}
}

func TestServerIsPrivateAndTheServiceCannotRise(t *testing.T) {
	t.Parallel()
	s := mustStart(t, filepath.Join(tempDir(t), strings.Repeat("long, ", 30)+"name"), false)
	wantValue(t, s.URL(), "SHOW listen_addresses", "")
	wantValue(t, s.OwnerURL(), "SELECT rolsuper OR rolcreaterole OR rolcreatedb FROM pg_roles WHERE rolname = current_user", "f")
	if url, _ := Running(s.dir); url != s.URL() {
		t.Errorf("Running gives %q, want %q", url, s.URL())
	}
	for _, private := range []string{s.socketDir, s.data()} {
		if info, err := os.Stat(private); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("%s is not private: %v", private, err)
		}
	}
	if group, err := syscall.Getpgid(s.process.Pid); err != nil || group == syscall.Getpgrp() {
		t.Errorf("Ctrl-C would reach the server: %v", err)
	}

	wantValue(t, s.OwnerURL(), "CREATE TABLE ledger (line text); GRANT INSERT ON ledger TO draftproof", "")
	wantValue(t, s.URL(), "INSERT INTO ledger VALUES ('granted')", "")
	for _, statement := range []string{
		"SET ROLE draftproof_owner", "SET SESSION AUTHORIZATION postgres", "GRANT draftproof_owner TO draftproof", "ALTER ROLE draftproof SUPERUSER",
		"CREATE EXTENSION dblink", "CREATE EXTENSION postgres_fdw", "COPY (SELECT 1) TO PROGRAM 'true'", "SELECT pg_read_file('PG_VERSION')",
		"CREATE TABLE mine ()", "CREATE TEMP TABLE ledger ()", "CREATE SCHEMA mine", "TRUNCATE ledger", "ALTER TABLE ledger DISABLE TRIGGER USER",
	} {
		const insufficientPrivilege = "42501"
		_, err := query(t, s.URL(), statement)
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != insufficientPrivilege {
			t.Errorf("%s: got %v, want a refusal", statement, err)
		}
	}

	check(t, s.Stop())
	if _, err := os.Stat(s.socketDir); err == nil {
		t.Error("the socket's folder was left behind")
	}
}

func TestInterruptedFirstStartRecovers(t *testing.T) {
	bin, dir, path := fakeInstall(t, "15.1"), tempDir(t), os.Getenv("PATH")
	check(t, os.WriteFile(filepath.Join(bin, "initdb"), []byte("#!/bin/sh\necho 15 >\"$2/PG_VERSION\"; echo disk full; exit 1\n"), 0o755))
	t.Setenv("PATH", bin)
	_, err := Start(t.Context(), dir)
	wantError(t, err, "initdb failed", "disk full")

	t.Setenv("PATH", path)
	abandoned := filepath.Join(dir, stagingPrefix+"killed")
	check(t, os.Mkdir(abandoned, 0o700))
	wantValue(t, mustStart(t, dir, false).URL(), "SELECT current_database()", database)
	if _, err := os.Stat(abandoned); err == nil {
		t.Error("the unfinished cluster was left behind")
	}
}

func TestServerStartedByHandIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := mustStart(t, tempDir(t), false)
	// A server started with pg_ctl holds neither lock.
	check(t, errors.Join(s.ownerLock.Unlock(), syscall.Flock(int(s.childLock.Fd()), syscall.LOCK_UN)))
	_, err := Start(t.Context(), s.dir)
	wantError(t, err, "did not start", "pg_ctl")
	if _, ok := Running(s.dir); !ok {
		t.Error("the running server's files were removed")
	}
}
