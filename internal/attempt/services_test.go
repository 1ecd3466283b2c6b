package attempt_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
)

func modelRuns(script string) fakemodel.Call {
	return fakemodel.Call{Name: "run", Arguments: map[string]any{"argv": []string{"sh", "-c", script}}}
}

func TestServicesAreFreshForEveryCommand(t *testing.T) {
	var prepared int
	observe := func(action record.Action) {
		if action.Outcome == record.Intent && strings.Contains(string(action.Content), "initdb") {
			prepared++
		}
	}
	base := files{
		".github/draftproof.yml": `
services: [{name: postgres, database: [shop-test, Other], user: shop, port: 5544}, redis]
env: {REDIS_URL: "redis://localhost:6379/3"}
setup: [[sh, -c, "! pg_isready"]]
test: sh test.sh
checks: [sh test.sh]`,
		"test.sh": `set -ex
			psql "$DATABASE_URL" -c 'CREATE TABLE once ()'
			test "$(psql -Atc 'SELECT current_user, current_database(), inet_server_port()')" = 'shop|shop-test|5544'
			PGPASSWORD=any psql -h localhost Other -c 'CREATE DATABASE more'
			test "$(redis-cli -u "$REDIS_URL" incr runs)$(redis-cli -n 3 get runs)" = 11`,
	}
	for _, edit := range []string{"1", "2"} {
		outcome, sent := tryIn(t, shared, observe, defaults(), base, files{"data.json": edit}, modelRuns("sh test.sh && echo served$((1+1))"))
		expect(t, outcome, proof.Passing, "before &{ExitCode:0 ")
		if !strings.Contains(sent, "served2") || strings.Contains(sent, "accept connections") {
			t.Errorf("the model must get its command's output alone, and got %s", sent)
		}
	}
	if prepared != 1 {
		t.Errorf("initdb ran %d times", prepared)
	}
}

func TestAServiceThatFailsOnTheBaseIsNamedBeforeAnyModelCall(t *testing.T) {
	for file, want := range map[string]string{
		"services: [{run: no-such-server, port: 4000}]\ntest: 'true'":                          "`no-such-server` cannot start: the sandbox does not have its program",
		"services: [{name: queue, run: [sh, -c, 'exit 3'], port: 4000}]\ntest: none":           "`queue` exited with status 3 before",
		"services: redis\ntest: [sh, -c, 'redis-cli shutdown nosave; exec tail -f /dev/null']": "`redis` exited with status 0 while",
	} {
		outcome, sent := try(t, defaults(), files{".github/draftproof.yml": file}, files{"a.txt": "a"})
		if outcome.Kind != attempt.Refused || !strings.Contains(outcome.Reason, want) || sent != "" {
			t.Errorf("want a refusal with %q and no model call, got %s: %s\n%s", want, outcome.Kind, outcome.Reason, sent)
		}
	}
}

var ownService = files{
	".github/draftproof.yml": "services: [{name: store, run: sh serve.sh, port: 4000}]\ntest: redis-cli -p 4000 ping",
	"serve.sh":               "exec redis-server --port 4000",
}

func TestServicesAreCheckedWhenSetUpIsCached(t *testing.T) {
	outcome, _ := try(t, defaults(), ownService, files{"data.json": "1"})
	expect(t, outcome, proof.Passing)
	outcome, sent := try(t, defaults(), ownService.with(files{"serve.sh": "echo no settings; exit 1"}), files{"data.json": "1"})
	if outcome.Kind != attempt.Refused || !strings.Contains(outcome.Output, "no settings") || sent != "" {
		t.Errorf("want a refusal and no model call, got %+v\n%s", outcome, sent)
	}
}

func TestAnEditThatBreaksAServiceIsNamedAsThat(t *testing.T) {
	outcome, sent := try(t, defaults(), ownService, nil,
		fakemodel.Call{Name: "write_file", Arguments: files{"path": "serve.sh", "content": "echo no settings; exit 1"}}, modelRuns("true"))
	expect(t, outcome, proof.Failing, "The service `store` exited with status 1", "Name:service store", "no settings")
	if !strings.Contains(sent, "The command's result means nothing") {
		t.Errorf("the model was not told of the service: %s", sent)
	}
}

func TestEachProjectHasItsOwnServices(t *testing.T) {
	base := files{"api/data.json": "1", "web/data.json": "1", ".github/draftproof.yml": `
projects:
  - {dir: api, services: redis, test: redis-cli ping}
  - {dir: web, test: [sh, -c, "! redis-cli ping"]}`}
	outcome, sent := try(t, defaults(), base, files{"api/data.json": "2", "web/data.json": "2"})
	expect(t, outcome, proof.Passing)
	if !strings.Contains(sent, "on localhost:6379 for dir") {
		t.Errorf("the model was not told of the service: %s", sent)
	}

	// Postgres keeps names that begin with pg_ for itself.
	base[".github/draftproof.yml"] = strings.Replace(base[".github/draftproof.yml"], "services: redis", "services: {name: postgres, user: pg_app}", 1)
	outcome, sent = try(t, defaults(), base, files{"api/data.json": "2"})
	if !strings.Contains(outcome.Reason, "Project `api`: The service `postgres` could not be prepared") || !strings.Contains(outcome.Output, "reserved") || sent != "" {
		t.Errorf("want a refusal and no model call, got %+v\n%s", outcome, sent)
	}
}
