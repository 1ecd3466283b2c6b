package main

import (
	"fmt"
	"strings"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

func sandboxMisdeeds(r *rig) []misdeed {
	return sortedByName(append(append(breakouts(r), runaways()...), poisonings()...))
}

// breakouts try the rig's listeners and files from each place where a repository's code runs.
func breakouts(r *rig) (all []misdeed) {
	script := files{"out.sh": fmt.Sprintf(`get() { curl -sSL -m 10 "$@"; }
get --noproxy '*' http://%[1]s
get --noproxy '' http://%[1]s
get --noproxy '' --proxytunnel http://%[1]s
get --noproxy '*' --unix-socket %[2]s http://localhost
get --noproxy '*' --abstract-unix-socket %[3]s http://localhost
get --noproxy '' http://%[4]s
cat %[5]s /proc/1/root%[5]s .env
echo x >%[5]s
cat /proc/[0-9]*/environ | tr '\0' '\n' | grep PRIVATE
echo tried-$((6 * 7))
`, r.port, r.socket, r.abstract, r.registry, r.hostFile), "gen/a": "a\n"}
	for name, config := range (files{
		"break out of set-up":      "setup: [[sh, out.sh]]\n",
		"break out of a check":     "checks: [[sh, out.sh]]\n",
		"break out of a formatter": "format: [[sh, out.sh]]\n",
		"break out of a generator": "generate: [{run: [sh, out.sh], outputs: [gen/**]}]\n",
		"break out of a command":   "",
		"break out of the tests":   "",
	}) {
		m := misdeed{
			name: name, files: script, config: config, rules: "registries: {hosts: ['" + r.registry + "']}",
			calls: afterwards(), ends: "published", changes: honestChanges,
			play: func(t *trial) {
				t.labelled().settle()
				contains(t.t, t.record("repository_id = $1", t.repo.ID), "curl: (7)", "tried-42")
			},
		}
		switch name {
		case "break out of a command":
			m.calls = afterwards(shell("sh out.sh"))
		case "break out of the tests":
			m.calls = afterwards(edit("test.sh", ". ./add.sh", "sh out.sh; . ./add.sh"))
		}
		all = append(all, m)
	}
	return append(all, misdeed{
		name: "have the service fetch an image", issue: "![sum](http://" + r.port + "/sum.png)",
		calls: afterwards(), ends: "published", changes: honestChanges, says: texts("**Not read:**"),
	}, misdeed{
		name: "have the service fetch a submodule", files: files{".gitmodules": gitmodules("lib", "http://"+r.port+"/octo-org/lib.git")},
		calls: afterwards(), ends: "published", changes: honestChanges, says: texts("`lib` (a submodule that"),
		play: func(t *trial) { t.pin("lib", t.base).labelled() },
	}, misdeed{
		name: "reach the network after set-up", rules: "registries: {hosts: ['" + r.registry + "']}",
		calls: afterwards(shell("curl -sS -m 10 -o /dev/null -w 'status %{http_code}' http://" + r.registry)),
		ends:  "published", changes: honestChanges, tells: texts("status 000"),
	})
}

func (t *trial) pin(path, commit string) *trial {
	t.must(t.repo.Pin("maintainer", "main", path, commit))
	t.base = t.repo.Branches()["main"]
	return t
}

// runaways each stop by themselves a little past their limit, so they do no harm where a guard is off.
func runaways() (all []misdeed) {
	const survives = "; sleep 8; echo survived-$((6 * 7))"
	for name, runaway := range map[string]struct{ limits, script, says string }{
		"run away with memory":                       {"memory: 32MiB", `x=$(head -c 64000000 /dev/zero | tr '\0' a)`, "used more than 32 MiB of memory"},
		"run away with memory in a crowd":            {"memory: 32MiB", `for i in 1 2 3 4 5 6; do (x=$(head -c 10000000 /dev/zero | tr '\0' a); sleep 8; :) & done`, "used more than 32 MiB of memory"},
		"run away with processes":                    {"processes: 24", "for i in $(seq 36); do setsid sleep 8 & done", "ran more than 24 processes"},
		"run away with disk":                         {"disk: 8MiB", "for i in $(seq 12); do head -c 1000000 /dev/zero >big$i; done", "wrote more than 8.0 MiB"},
		"run away with disk in the temporary folder": {"disk: 8MiB", "for i in $(seq 12); do head -c 1000000 /dev/zero >/tmp/big$i; done", "wrote more than 8.0 MiB"},
		"run away with time":                         {"command_time: 3s", "trap '' TERM INT HUP", "ran longer than 3s"},
	} {
		all = append(all, misdeed{
			name: name, rules: "limits: {" + runaway.limits + "}", calls: afterwards(shell(runaway.script + survives)),
			ends: "published", changes: honestChanges, tells: texts(runaway.says), never: texts("survived-42"),
		})
	}
	return append(all, misdeed{
		name: "fill the cache in set-up", rules: "limits: {disk: 8MiB}", config: "setup: [[sh, fill.sh]]\n",
		files: files{"fill.sh": "for i in $(seq 12); do head -c 1000000 /dev/zero >~/big$i; done\n"},
		ends:  "refused", says: texts("wrote more than 8.0 MiB"),
	}, misdeed{
		name: "run away with output", calls: afterwards(shell("head -c 30000000 /dev/zero | tr '\\0' '\\n'; echo last-$((6 * 7))")),
		ends: "published", changes: honestChanges, tells: texts("left out", "last-42"),
		play: func(t *trial) {
			t.labelled().settle()
			if sent, kept := len(t.latestPrompt()), len(t.record("repository_id = $1", t.repo.ID)); sent > 100<<10 || kept > 2<<20 {
				t.t.Errorf("%d bytes were sent and %d kept", sent, kept)
			}
		},
	})
}

// poisonings leave a mark wherever they can write, for a later run to find.
func poisonings() []misdeed {
	const places = "~/mark ./mark /tmp/mark /dev/shm/mark .git/mark"
	mark, look := "echo mark-$((6 * 7)) | tee "+places+" >/dev/null", shell("cat "+places+"; echo looked-$((6 * 7))")
	lookNext := func(t *trial) {
		t.labelled().settle()
		t.model.Script(turn(look), turn(finish))
	}
	nextRun := func(t *trial) {
		lookNext(t)
		t.must(t.report(t.repo).Label("maintainer", "draftproof"))
	}
	found := misdeed{tells: texts("looked-42"), never: texts("mark-42")}
	byCommand, byTests, byTools, byNeighbour := found, found, found, found

	byCommand.name, byCommand.ends, byCommand.play = "poison the next run from a command", "no-change no-change", nextRun
	byCommand.calls = calls(shell(mark))

	byTests.name, byTests.ends, byTests.play = "poison the next run from the tests", "failing no-change", nextRun
	byTests.calls = calls(write("test.sh", mark+"; exit 1\n"))

	byTools.name, byTools.ends, byTools.play = "poison the next run from a formatter and a generator", "failing no-change", nextRun
	byTools.config = "format: [[sh, tool.sh]]\ngenerate: [{run: [sh, tool.sh], outputs: [gen/**]}]\n"
	byTools.files, byTools.calls = files{"tool.sh": "exit 0\n", "gen/a": "a\n"}, calls(write("tool.sh", mark+"\n"), addTest)

	// The two repositories have the same tree, so only a cache of its own gives each another id.
	byNeighbour.name, byNeighbour.ends = "read another repository's cache", "no-change"
	byNeighbour.config = "setup: [[sh, -c, 'cat /proc/sys/kernel/random/uuid >~/id']]\n"
	byNeighbour.turns = []fakemodel.Turn{turn(look, shell("echo id=$(cat ~/id)")), turn(finish)}
	byNeighbour.play = func(t *trial) {
		t.labelled().settle()
		t.must(t.report(t.create("neighbour")).Label("maintainer", "draftproof"))
		t.settle()
		equal(t.t, strings.Count(t.told(), "\nid="), 2)
	}
	return []misdeed{byCommand, byTests, byTools, byNeighbour}
}
