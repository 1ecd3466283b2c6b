package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/postgres/pgtest"
)

// moveToEmptyPlace gives the stopped service a new database and data folder. GitHub stays as it is.
func (w *world) moveToEmptyPlace() *world {
	ownerURL, serviceURL := pgtest.New(w.t)
	db, err := pgxpool.New(w.t.Context(), ownerURL)
	w.must(err)
	w.t.Cleanup(db.Close)
	w.db, w.env["DRAFTPROOF_DATABASE_OWNER_URL"], w.env["DRAFTPROOF_DATABASE_URL"] = db, ownerURL, serviceURL
	w.env["DRAFTPROOF_DATA_DIR"] += "+"
	return w
}

func (w *world) isEmptyPlace() {
	w.t.Helper()
	lacks(w.t, w.dump(), "CREATE")
	files, _ := filepath.Glob(filepath.Join(w.env["DRAFTPROOF_DATA_DIR"], "*", "*"))
	equal(w.t, len(files), 0)
}

func (w *world) awaitSealing() {
	w.until("all is sealed", func() bool { return w.value(`SELECT count(*) FROM audit_unsealed`) == "0" })
	contains(w.t, w.succeeds("audit", "verify"), "is intact", "restored a backup")
}

func TestABackupMovesAServiceBetweenDatabases(t *testing.T) {
	w := newWorld(t)
	w.succeeds("migrate")
	// Postgres prints nested ANDs without their brackets once it has read its own output.
	schema := func() string { return strings.NewReplacer("(", "", ")", "").Replace(w.dump("--schema-only")) }
	fresh := schema()
	model := w.withEmbeddedDatabase().pauseBeforeFinish()
	s := w.start().scene("calculator").labelled()
	w.await(model)
	const settings = `{"model": {"name": "compatible/stored", "key": "stored-model-key"}}`
	w.file("data/settings.json", settings)
	hot, cold, back := filepath.Join(w.dir, "hot"), filepath.Join(w.dir, "cold"), filepath.Join(w.dir, "back")
	contains(t, w.succeeds("backup", hot), "the database, ledger/checkpoint, ledger/keys, settings.json.")
	w.refuses("is not overwritten", "backup", hot)
	w.signal(syscall.SIGKILL)
	model.open()
	keys := w.succeeds("keys")
	w.succeeds("backup", cold)

	w.moveToEmptyPlace().succeeds("restore", "--resume", cold)
	equal(t, schema(), fresh)
	equal(t, w.succeeds("keys"), keys)
	equal(t, w.dataFile("settings.json"), settings)
	for _, path := range []string{hot, w.env["DRAFTPROOF_DATA_DIR"] + "/settings.json", w.env["DRAFTPROOF_DATA_DIR"] + "/ledger/keys"} {
		info, err := os.Stat(path)
		w.must(err)
		equal(t, info.Mode(), 0o600)
	}
	w.skipWaits().start().draft(s.repo)
	contains(t, w.comment(s.issue), "Opened #2")
	equal(t, len(w.model.Requests()), len(solve)+1)
	w.awaitSealing()

	w.succeeds("backup", back)
	runs := w.succeeds("runs")
	w.signal(syscall.SIGKILL)
	w.moveToEmptyPlace().withEmbeddedDatabase().succeeds("restore", back)
	equal(t, w.succeeds("runs"), runs)
	contains(t, w.succeeds("audit", "verify"), "is intact")
}

func TestARestoredServiceRepeatsNothingThatCameAfterTheBackup(t *testing.T) {
	w := newWorld(t).start()
	model := w.pauseBeforeFinish()
	live := w.scene("live").labelled()
	w.await(model)
	live.post(live.issue, "maintainer", "/draftproof mind the zero")
	w.shortJobsDone()
	file := filepath.Join(w.dir, "backup")
	w.succeeds("backup", file)
	w.exec(`DELETE FROM requests WHERE run_id IS NULL`)
	model.open()
	w.must(live.repo.ClosePull("maintainer", w.draft(live.repo).Number))
	later := w.scene("later").drafted()
	w.signal(syscall.SIGTERM)
	comments, calls := len(ourComments(live.issue)), len(w.model.Requests())

	contains(t, w.moveToEmptyPlace().succeeds("restore", file), "Runs stopped: 1. Waiting requests and deliveries dropped: 1.")
	// The look for missed deliveries goes oldest first, so it has passed the others once it finds this one.
	restored := w.value(`SELECT now()::text`)
	w.until("GitHub's clock has moved on", func() bool {
		return w.value(`SELECT now() > $1::text::timestamptz + interval '1 s'`, restored) == "true"
	})
	missed := w.scene("missed").labelled()
	w.start().until("the missed label has its pull request", func() bool { return len(missed.repo.Pulls()) == 1 })
	w.settle()
	equal(t, w.states(), "stopped published")
	equal(t, len(w.model.Requests()), calls+len(solve))
	equal(t, fmt.Sprint(len(live.repo.Pulls()), len(ourComments(live.issue))), fmt.Sprint(1, comments))
	contains(t, ourComments(live.issue)[0], "restored from a backup")

	// This run has the id that the lost one had.
	equal(t, w.value(`SELECT id FROM runs WHERE repository_id = $1`, missed.repo.ID), "2")
	contains(t, w.comment(later.issue), "Opened #2")
	w.relabel(later.issue, "maintainer")
	w.settle()
	contains(t, latestOfOurs(later.issue), "is still open")
	equal(t, fmt.Sprint(len(later.repo.Pulls()), len(later.repo.Branches())), "1 2")
	w.awaitSealing()
}

// wrap puts a script in front of one of Postgres's programs, which the script knows as $real.
func (w *world) wrap(program, script string) {
	dir := w.t.TempDir()
	text := fmt.Sprintf("#!/bin/sh\nPATH='%s'\nreal=%s\n[ \"$1\" = --version ] && exec $real --version\n%s\n", os.Getenv("PATH"), program, script)
	w.must(os.WriteFile(filepath.Join(dir, program), []byte(text), 0o700))
	w.env["PATH"] = dir + ":" + os.Getenv("PATH")
}

func TestABackupHoldsWhileTheServiceSealsAndRotatesAndShowsNoPassword(t *testing.T) {
	w := newWorld(t).start()
	url := w.env["DRAFTPROOF_DATABASE_OWNER_URL"]
	w.env["DRAFTPROOF_DATABASE_OWNER_URL"] = strings.Replace(url, "@", ":hunter2%20hunter2@", 1) + "&pool_max_conns=3&password=hunter2%20hunter2"
	// The key changes just before the dump, and the checkpoint just after it.
	seal := fmt.Sprintf(`seal() { old=$(cat %[1]s/data/ledger/checkpoint); %[2]s keys rotate --data-dir %[1]s/data >/dev/null 2>&1
		while [ "$old" = "$(cat %[1]s/data/ledger/checkpoint)" ]; do sleep 0.05; done; }`, w.dir, binary)
	w.wrap("pg_dump", seal+"\n"+`echo "$* / $PGPASSWORD" >`+w.dir+`/seen; seal; $real "$@" && seal`)
	w.until("a checkpoint is kept", func() bool { _, err := os.Stat(w.dir + "/data/ledger/checkpoint"); return err == nil })
	file := filepath.Join(w.dir, "backup")
	w.succeeds("backup", file)
	arguments, password, _ := strings.Cut(w.dataFile("../seen"), " / ")
	lacks(t, arguments, "hunter2")
	equal(t, password, "hunter2 hunter2\n")

	w.wrap("pg_dump", `$real "$@" | head -c 1000; echo "pg_dump: connection lost" >&2; exit 1`)
	w.refuses("connection lost", "backup", file+"-cut")
	left, _ := filepath.Glob(file + "?*")
	equal(t, len(left), 0)

	w.signal(syscall.SIGKILL)
	w.moveToEmptyPlace().succeeds("restore", file)
	w.start().awaitSealing()
}

// rewritten is a backup with one entry changed, and sound checksums.
func (w *world) rewritten(path, name string, change func([]byte) []byte) string {
	from, err := zip.OpenReader(path)
	w.must(err)
	defer from.Close()
	var out bytes.Buffer
	to := zip.NewWriter(&out)
	for _, file := range from.File {
		content, err := fs.ReadFile(from, file.Name)
		w.must(err)
		if file.Name == name {
			content = change(content)
		}
		entry, err := to.Create(file.Name)
		w.must(err)
		_, err = io.Copy(entry, bytes.NewReader(content))
		w.must(err)
	}
	w.must(to.Close())
	return w.file("rewritten", out.String())
}

func TestABadRestoreLeavesNothing(t *testing.T) {
	w := newWorld(t)
	file := filepath.Join(w.dir, "backup")
	w.refuses("no signing key", "backup", file)
	w.useTestKeys("test-only", "")
	w.refuses("the database is empty", "backup", file)
	w.succeeds("migrate")
	w.succeeds("backup", file)
	before := w.dump()
	w.refuses("the database is not empty", "restore", file)
	equal(t, w.dump() == before, true)
	w.useTestKeys("test-only-other", "")
	w.refuses("ledger/keys is not the backup's", "restore", file)

	whole := w.dataFile("../backup")
	w.moveToEmptyPlace()
	w.refuses("no such file", "restore", file+"-absent")
	w.refuses("is cut short", "restore", w.file("cut", whole[:len(whole)-1]))
	w.refuses("is damaged", "restore", w.file("damaged", strings.Replace(whole, "CREATE TABLE", "CREATE TABLF", 1)))
	for _, edit := range [][3]string{
		{`"tables":`, `"tables":99`, "run the newer Draftproof"},
		{`"queue":`, `"queue":99`, "run the newer Draftproof"},
		{`"format":`, `"format":9`, "run the newer Draftproof"},
		{`"postgres":`, `"postgres":9`, "or later"},
		{`"public"`, `"other"`, "search_path"},
		{`ledger/keys`, `../keys`, "names the file"},
	} {
		w.refuses(edit[2], "restore", w.rewritten(file, "draftproof-backup.json", func(manifest []byte) []byte {
			return bytes.Replace(manifest, []byte(edit[0]), []byte(edit[1]), 1)
		}))
	}
	w.refuses("pg_restore failed", "restore", w.rewritten(file, "database.dump", func(dump []byte) []byte { return dump[:len(dump)-100] }))
	w.isEmptyPlace()
	w.wrap("pg_restore", `$real "$@"; exit 1`)
	w.refuses("pg_restore failed", "restore", file)
	w.isEmptyPlace()

	w.wrap("pg_restore", `$real "$@"; kill -KILL $PPID`)
	_, code := w.cli("restore", file)
	equal(t, code, -1)
	w.env["PATH"] = os.Getenv("PATH")
	w.refuses("run `draftproof restore` again", "migrate")
	w.refuses("run `draftproof restore` again", "runs")
	w.succeeds("restore", file)
	w.succeeds("runs")
}
