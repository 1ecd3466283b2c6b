package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/mod/sumdb/note"

	"github.com/draftproof/draftproof/internal/fakehub"
)

var storeRelease = flag.String("store-release", "", "add what this build stores to the data that every later one must open, under this `name`")

// useTestKeys rotates to the key of that name. Its seed is the name itself, so it is no secret.
func (w *world) useTestKeys(name, older string) (public string) {
	private, public, err := note.GenerateKey(strings.NewReader(strings.Repeat(name, 32)), name)
	w.must(err)
	w.must(os.MkdirAll(filepath.Join(w.dir, "data"), 0o711))
	w.must(os.MkdirAll(filepath.Join(w.dir, "data", "ledger"), 0o700))
	w.must(os.Rename(w.file("new-keys", "# For tests only.\n"+private+"\n"+older), filepath.Join(w.dir, "data", "ledger", "keys")))
	return public + "\n"
}

var (
	dumpRemarks = regexp.MustCompile(`(?m)^(--( (Name:|Data for Name:|Dumped|PostgreSQL) .*)?|\\(un)?restrict \w+)\n+`)
	hostPath    = regexp.MustCompile(`/(tmp|root|work|var|opt|usr)/[\w./-]*`)
)

// dump is the test's database as SQL.
func (w *world) dump(flags ...string) string {
	w.t.Helper()
	command := exec.CommandContext(w.t.Context(), "pg_dump", append(flags, "--dbname="+w.env["DRAFTPROOF_DATABASE_OWNER_URL"])...)
	command.Env, command.Stderr = append(os.Environ(), "PGOPTIONS=-c bytea_output=escape"), os.Stderr
	output, err := command.Output()
	w.must(err)
	return dumpRemarks.ReplaceAllString(string(output), "")
}

func (w *world) dataFile(name string) string {
	w.t.Helper()
	content, err := os.ReadFile(filepath.Join(w.env["DRAFTPROOF_DATA_DIR"], name))
	w.must(err)
	return string(content)
}

func TestThisBuildsDataCanBeStoredForLaterOnes(t *testing.T) {
	w := newWorld(t)
	firstKey := w.useTestKeys("test-only-1", "")
	repo := w.start().newRepo(reportingCalculator)
	w.model.Script(append(slices.Clip(proveAdd), turn(replyTo(1, "It is, and now says so."), edit("add.sh", "add() {", "# Zero too.\nadd() {"), finishAs("Say what add takes")))...)
	proven := (&scene{w, repo, w.open(repo)}).labelled()
	contains(t, w.draft(repo).Body, "**Proven**")
	w.useTestKeys("test-only-2", firstKey)
	proven.review("maintainer", "One question.", fakehub.Inline{Path: "add.sh", Line: 1, Body: "Is this right for 0?"})
	w.settle()

	w.model.Script(turn(call("ask", "question", "Whole numbers only, or “decimals” too?")))
	w.scene("asking").labelled().settle()
	w.scene("erased").labelled().settle()
	w.erased("no such text", "--repo", "octo-org/erased", "--issue", "1")

	model := w.pauseBeforeFinish()
	w.scene("cut-off").labelled().await(model)
	w.shortJobsDone()
	w.signal(syscall.SIGKILL)
	equal(t, w.states(), "published published asked asked attempting")
	equal(t, w.recorded("key.rotate", "done"), true)

	runs, _ := w.cli("runs", "--json")
	files := map[string]string{
		"ledger/keys": w.dataFile("ledger/keys"), "ledger/checkpoint": w.dataFile("ledger/checkpoint"),
		"database.sql": w.dump("--no-owner", "--no-privileges", "--rows-per-insert=1000"), "runs.jsonl": runs,
		"pull.md": proven.pull().Body, "repository.export": w.git(proven.repo, "fast-export", "main", proven.pull().Head),
	}
	for name, content := range files {
		if path := hostPath.FindString(content); path != "" {
			t.Errorf("%s names %s", name, path)
		}
	}
	if *storeRelease == "" || t.Failed() {
		return
	}
	dir := filepath.Join("..", "..", "migrations", "schematest", "testdata", *storeRelease)
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatalf("stored data is never rewritten, so choose a new name: %v", err)
	}
	w.must(os.Mkdir(filepath.Join(dir, "ledger"), 0o755))
	for name, content := range files {
		w.must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}
