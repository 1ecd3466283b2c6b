package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

var realRepos = flag.String("repos", "https://github.com/{owner}/{name}", "where the benchmarks get real repositories")

func realRepo(fullName string) string {
	owner, name, _ := strings.Cut(fullName, "/")
	return strings.NewReplacer("{owner}", owner, "{name}", name).Replace(*realRepos)
}

// realFixes are upstream's own. The scripted model writes their files, and ci is what a runner with no cache does after its clone.
var realFixes = []struct{ repo, base, fix, files, ci string }{
	{"spf13/pflag", "6404d8209615987d23eafd5c38207dc343a5881e", "ed81e5b5da02e7e859045affe37dbd59116d9202", "ip.go ip_test.go", "go mod download && go test ./..."},
	{
		"micromatch/picomatch", "69a2d181b9c0c7bc5454eb2e188b4763427e9000", "ab8bc4df8141b53ffb5473f301c289c6108eedf7", "lib/picomatch.js test/options.js",
		"npm install --no-audit --no-fund && npx mocha",
	},
	{
		"pallets/click", "8929d392781c8113bc569f388c15c47b94f86581", "762c97eef7c1b3779678992f26a553a2a8c80793", "src/click/core.py tests/test_basic.py",
		"python3 -m venv .venv && .venv/bin/pip install -e . 'pytest<9.1' && { .venv/bin/pytest || [ $? = 1 ]; }",
	},
}

// BenchmarkPeersCI times a label to a proven pull request, in a repository that has had a run, beside one run of its tests from nothing.
func BenchmarkPeersCI(b *testing.B) {
	for _, real := range realFixes {
		b.Run(filepath.Base(real.repo), func(b *testing.B) {
			f, w := newFigures(b), newWorld(b)
			for _, variable := range os.Environ() {
				if name, value, _ := strings.Cut(variable, "="); !strings.HasPrefix(name, "DRAFTPROOF_") {
					w.env[name] = value
				}
			}
			repo, err := w.hub.CreateRepo("octo-org/real", fakehub.Seed{From: realRepo(real.repo), Commit: real.base, Labels: []string{"draftproof"}})
			w.must(err)
			repo.Grant("maintainer", "write")
			fixed, err := w.hub.CreateRepo("octo-org/fixed", fakehub.Seed{From: realRepo(real.repo), Commit: real.fix})
			w.must(err)
			var writes []fakemodel.Call
			for path := range strings.FieldsSeq(real.files) {
				writes = append(writes, write(path, w.git(fixed, "show", "main:"+path)+"\n"))
			}
			w.model.Script(turn(writes...), turn(finish), turn(finish))
			w.withPolicy("defaults: {ci: run}").withEmbeddedDatabase().start()
			f.time("draftproof, first run", w.timeDraft(repo))
			for b.Loop() {
				f.time("draftproof", w.timeDraft(repo))
				f.add("draftproof: in the repository's own commands, ms", w.commandMilliseconds(len(repo.Pulls())))
				dir := b.TempDir()
				runner := commandIn(b, dir, "sh", "-c", `git clone --depth 1 "file://$0" clone && cd clone && `+real.ci, fixed.Dir)
				for _, cache := range []string{"GOCACHE", "GOMODCACHE", "npm_config_cache", "PIP_CACHE_DIR"} {
					runner.Env = append(runner.Env, cache+"="+filepath.Join(dir, cache))
				}
				f.time("clone, install and test", timed(b, runner))
			}
			for _, pull := range repo.Pulls() {
				contains(b, pull.Body, "**Proven**")
			}
		})
	}
}

// commandMilliseconds adds up the sandboxed commands of a run.
func (w *world) commandMilliseconds(run int) (sum float64) {
	rows, _ := w.cli("audit", "--run", fmt.Sprint(run), "--action", "command.run", "--json")
	for row := range strings.Lines(rows) {
		sum += gjson.Get(row, "detail.ms").Float()
	}
	return sum
}
