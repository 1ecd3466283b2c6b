package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/draftproof/draftproof/migrations"
	"github.com/draftproof/draftproof/migrations/schematest"
)

// succeeds runs a command that must, and returns what it printed.
func (w *world) succeeds(args ...string) string {
	w.t.Helper()
	output, code := w.cli(args...)
	if code != 0 {
		w.t.Fatalf("%s: exit status %d:\n%s", args, code, output)
	}
	return output
}

func (w *world) refuses(words string, args ...string) {
	w.t.Helper()
	if output, code := w.cli(args...); code != 1 || !strings.Contains(output, words) {
		w.t.Errorf("%s: want exit status 1 and %q, got %d:\n%s", args, words, code, output)
	}
}

func (w *world) withDataOf(release schematest.Release) *world {
	release.Load(w.t, w.env["DRAFTPROOF_DATABASE_OWNER_URL"])
	ledger, err := fs.Sub(release, "ledger")
	w.must(err)
	w.must(os.CopyFS(filepath.Join(w.env["DRAFTPROOF_DATA_DIR"], "ledger"), ledger))
	return w
}

// opens checks the record, the receipt, and that runs are listed with all that the release said of them.
func (w *world) opens(release schematest.Release) {
	w.t.Helper()
	contains(w.t, w.succeeds("audit", "verify"), "is intact", "It continues")
	listed := json.NewDecoder(strings.NewReader(w.succeeds("runs", "--json")))
	for line := range strings.Lines(release.File(w.t, "runs.jsonl")) {
		var then, now map[string]any
		w.must(json.Unmarshal([]byte(line), &then))
		w.must(listed.Decode(&now))
		for field, value := range then {
			if !reflect.DeepEqual(now[field], value) {
				w.t.Errorf("run %v: %s was %v, and is %v", then["id"], field, value, now[field])
			}
		}
	}
	clone := w.t.TempDir()
	git := exec.CommandContext(w.t.Context(), "sh", "-c", "git init -q --bare && git fast-import --quiet")
	git.Dir, git.Stdin = clone, strings.NewReader(release.File(w.t, "repository.export"))
	w.must(git.Run())
	contains(w.t, w.succeeds("verify", w.file("pull.md", release.File(w.t, "pull.md")),
		"--key", w.file("keys.txt", w.succeeds("keys")), "--clone", clone, "--rev", "draftproof/issue-1"), "Verified")
}

func TestWhatEarlierReleasesStoredOpens(t *testing.T) {
	schematest.EachRelease(t, func(t *testing.T, release schematest.Release) {
		w := newWorld(t).withDataOf(release)
		w.succeeds("migrate")
		w.opens(release)
	})
}

func TestABackupOfAnEarlierReleaseRestores(t *testing.T) {
	schematest.EachRelease(t, func(t *testing.T, release schematest.Release) {
		w := newWorld(t).withDataOf(release)
		before, file := w.dump(), filepath.Join(w.dir, "backup")
		w.succeeds("backup", file)
		equal(t, w.dump() == before, true)
		w.moveToEmptyPlace().succeeds("restore", "--resume", file)
		w.opens(release)
	})
}

// startTogether starts services at once, each with the same folder and database.
func (w *world) startTogether(count int) {
	w.t.Helper()
	logs := make([]lockedBuffer, count)
	for i := range logs {
		process := w.command("serve")
		process.Stderr = &logs[i]
		w.must(process.Start())
		w.t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
	}
	for i := range logs {
		w.until("a service listens", func() bool {
			if strings.Contains(logs[i].String(), "draftproof: ") {
				w.t.Fatal(logs[i].String())
			}
			return strings.Contains(logs[i].String(), `"listening"`)
		})
		lacks(w.t, logs[i].String(), "permission denied", "deadlock")
	}
	version, err := migrations.Read(w.t.Context(), w.db)
	w.must(err)
	equal(w.t, version, migrations.Current())
	equal(w.t, w.value(`SELECT count(*) = count(DISTINCT version_id) FROM goose_db_version`), "true")
}

func TestServicesThatStartTogetherMigrateOnce(t *testing.T) {
	t.Run("empty", func(t *testing.T) { newWorld(t).startTogether(4) })
	schematest.EachRelease(t, func(t *testing.T, release schematest.Release) {
		w := newWorld(t).withDataOf(release)
		w.startTogether(4)
		contains(t, w.succeeds("audit", "verify"), "is intact")
	})
}

func TestStartsDoNotDisturbAServiceAtWork(t *testing.T) {
	s := newWorld(t, solve...).start().scene("calculator").labelled()
	var starting sync.WaitGroup
	for range 3 {
		starting.Go(func() {
			for range 3 {
				if output, code := s.cli("migrate"); code != 0 {
					t.Error(output)
				}
			}
		})
	}
	starting.Wait()
	s.draft(s.repo)
	lacks(t, s.logs.String(), "permission denied", "deadlock")
}

func TestEveryCommandRefusesANewerDatabase(t *testing.T) {
	for name, newer := range map[string]string{
		"tables": `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`,
		"queue":  `INSERT INTO river_migration (line, version) VALUES ('main', 9999)`,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.refuses("run `draftproof migrate`", "runs")
			w.useTestKeys("test-only", "")
			w.succeeds("migrate")
			w.exec(newer)
			before := w.dump()
			for _, command := range []string{
				"serve", "serve --role web", "migrate", "runs", "audit", "audit verify", "audit checkpoint", "audit costs", "audit accept --reason lost",
				"audit erase --before 1d --yes", "pause", "pause --list", "resume", "backup " + filepath.Join(w.dir, "backup"),
			} {
				w.refuses("run the newer Draftproof", strings.Fields(command)...)
			}
			output, _ := w.cli("doctor")
			contains(t, output, "Run the newer Draftproof")
			equal(t, w.dump() == before, true)
		})
	}
}
