package main

import (
	"encoding/json"
	"testing"
)

// needsShop is an exit-status suite that needs a database of its own, and only mentions Redis.
const needsShop = "echo 'the cache is not redis'\npsql -h 127.0.0.1 -d shop -c 'SELECT 1'\n"

func TestDoctorPrintsAFileThatARunCanUse(t *testing.T) {
	w := newWorld(t, solve...)
	repo := w.newRepo(map[string]string{
		repoFile: "# Ours.\ntest: [sh, -e, all.sh]\nprotect: [README.md]\n", "all.sh": needsShop + "sh test.sh\n",
	})
	w.migrated()
	printed, err := w.command("doctor", "Octo-Org/calculator", "--json").Output()
	var report repoReport
	if err != nil || json.Unmarshal(printed, &report) != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	contains(t, string(report.File), "# Ours.", "protect: [README.md]", "name: postgres", "database: [shop]")
	lacks(t, string(report.File), "redis")
	contains(t, report.Projects[0].Trials[0], "postgres: exit status 2", `database "shop" does not exist`)
	equal(t, len(w.model.Requests()), 0)
	equal(t, w.recorded("command.run", "done"), true)
	for _, token := range w.hub.Tokens() {
		for name, level := range token.Permissions {
			if level != "read" || !token.Revoked {
				t.Errorf("a token has %s: %s; revoked: %t", name, level, token.Revoked)
			}
		}
	}

	_, err = repo.Push("maintainer", "main", map[string]string{repoFile: string(report.File)})
	w.must(err)
	w.start()
	output, code := w.cli("doctor", "octo-org/calculator")
	equal(t, code, 0)
	contains(t, output, "Test      sh -e all.sh", "own file works as it is")
	w.label(repo)
	contains(t, w.draft(repo).Body, "Passing")
}

func TestDoctorListsDetectedProjectsAndLeavesOutOneThatCannotRun(t *testing.T) {
	w := newWorld(t)
	w.newRepo(map[string]string{
		repoFile:           "",
		"api/package.json": `{"scripts": {"test": "node --test"}}`,
		"api/cache.test.js": `require("node:test")("pings", {skip: !process.env.REDIS_URL && "no redis"}, () => require("child_process").execSync("redis-cli ping"));
			require("node:test")("adds", () => {});`,
		"web/package.json": `{"scripts": {"test": "no-such-runner"}}`,
		"web/page.js":      "\n",
	})
	w.migrated()
	output, code := w.cli("doctor", "octo-org/calculator")
	equal(t, code, 3)
	contains(t, output, "Tried     redis: 2 pass, 0 fail, 0 skipped", "Left out of the file", "no-such-runner",
		"Commit this to main as .github/draftproof.yml", "- dir: api", "services: [redis]")
	lacks(t, output, "dir: web")
}

func TestDoctorPrintsNoFileWhereNoneWorks(t *testing.T) {
	w := newWorld(t)
	refuses := func(wantCode int, want string, args ...string) {
		t.Helper()
		output, code := w.cli(append([]string{"doctor"}, args...)...)
		equal(t, code, wantCode)
		contains(t, output, want)
		lacks(t, output, "Commit this", "works as it is", "\x1b")
	}
	w.migrated()
	w.newRepoAs("octo-org/failing", "trunk", map[string]string{"test.sh": "printf '\\033[2Jport 6379 is not the cause'; exit 1\n"})
	refuses(4, "Tried     redis: exit status 1", "octo-org/failing")
	w.newRepoAs("octo-org/mistaken", "main", map[string]string{repoFile: "tests: make\n"})
	refuses(4, "cannot be used", "octo-org/mistaken")
	w.newRepoAs("octo-org/unknown", "main", map[string]string{repoFile: ""})
	refuses(4, "cannot tell how this repository is tested", "octo-org/unknown")
	refuses(1, "cannot see octo-org/absent", "octo-org/absent")
	refuses(2, "OWNER/REPO", "octo-org/*")
	refuses(2, "leave them", "octo-org/failing", "--bundle")

	tokens := len(w.hub.Tokens())
	w.newRepoAs("stranger/tool", "main", nil)
	refuses(1, "does not serve stranger", "stranger/tool")
	w.withEmbeddedDatabase()
	refuses(1, "needs a current database", "octo-org/failing")
	equal(t, len(w.hub.Tokens()), tokens)
}

func (w *world) migrated() {
	w.t.Helper()
	if output, code := w.cli("migrate"); code != 0 {
		w.t.Fatal(output)
	}
}
