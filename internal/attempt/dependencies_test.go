package attempt_test

import (
	"context"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/fakeregistry"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
)

func requesting(name, version string) fakemodel.Call {
	return fakemodel.Call{Name: "request_dependency", Arguments: files{"name": name, "version": version, "why": "It knows the answer."}}
}

func running(argv ...string) fakemodel.Call {
	return fakemodel.Call{Name: "run", Arguments: map[string]any{"argv": argv}}
}

func replyOf(calls ...fakemodel.Call) []fakemodel.Call { return calls }

var submit = fakemodel.Call{Name: "finish", Arguments: files{"title": "Fix it", "summary": "It works."}}

// approve has the model make the calls, the last of which is its request, and approves that.
func (r *rounds) approve(calls ...fakemodel.Call) *attempt.Request {
	r.t.Helper()
	request := r.next(attempt.Asked, agent.News{}, calls).Request
	if request == nil || !request.Approvable {
		r.t.Fatalf("the request cannot be approved: %+v", request)
	}
	r.Dependencies.Approved = append(r.Dependencies.Approved, request.Dependency)
	return request
}

func changed(outcome attempt.Outcome) files {
	all := files{}
	for _, change := range outcome.Changes {
		all[change.Path] = string(change.Content)
	}
	return all
}

var answering = files{
	"go.mod":         "module example.com/asker\n\ngo 1.22\n",
	"asker.go":       "package asker\n\nfunc Ask() int { return 41 }\n",
	"old_test.go":    "package asker\n\nimport \"testing\"\n\nfunc TestOld(t *testing.T) {}\n",
	"docs/readme.md": "# Asker\n",
}

// unbuilt has tests that need no compiler, and so no warm cache.
var unbuilt = answering.with(files{".github/draftproof.yml": "test: [\"true\"]\n"})

var (
	useOracle  = writing("asker.go", "package asker\n\nimport \"example.com/oracle\"\n\nfunc Ask() int { return oracle.Answer }\n")
	testOracle = writing("asker_test.go", "package asker\n\nimport (\n\t\"testing\"\n\n\t\"example.com/oracle\"\n)\n\nfunc TestAsk(t *testing.T) {\n\tif Ask() != oracle.Answer {\n\t\tt.Fail()\n\t}\n}\n")
	askOracle  = requesting("example.com/oracle", "v1.0.0")
)

func withOracle(t *testing.T, base files) (*rounds, *fakeregistry.Registry) {
	r, registry := newRounds(t, base), fakeregistry.Start(t)
	for _, name := range []string{"oracle", "sibyl"} {
		registry.AddModule("example.com/"+name, "v1.0.0", files{"go.mod": "module example.com/" + name + "\n", "a.go": "package " + name + "\n\nconst Answer = 42\n"})
	}
	r.Rules.DependencyApproval, r.Rules.Registries.GoProxy, r.Rules.Registries.GoSumDB = true, registry.URL+"/go", "off"
	return r, registry
}

func TestAnApprovedDependencyServesEveryTreeOfItsOwnRunAlone(t *testing.T) {
	r, registry := withOracle(t, answering)
	var added []record.Action
	r.Record = func(_ context.Context, action record.Action) error {
		if action.Name == record.DependencyAdd {
			added = append(added, action)
		}
		return nil
	}
	if request := r.approve(useOracle, askOracle); request.Commands != "go get example.com/oracle@v1.0.0" || registry.Requests() > 0 {
		t.Fatalf("%d requests to the registry for %+v", registry.Requests(), request)
	}
	outcome := r.next(attempt.Ready, agent.News{}, replyOf(testOracle, submit))
	expect(t, outcome, proof.Proven, "Name:TestAsk", "FixedWithDependencies:true", "SourceFiles:[asker.go]", "Dependencies:[example.com/oracle v1.0.0]")
	expectTold(t, r.sent, "approved and installed")
	if got := changed(outcome); len(got) != 4 || !strings.Contains(got["go.mod"], "require example.com/oracle v1.0.0\n") || !strings.Contains(got["go.sum"], "h1:") {
		t.Errorf("the changes are %q", got)
	}
	if len(added) != 1 || !strings.Contains(string(added[0].Content), "+require example.com/oracle") {
		t.Errorf("the record has %+v", added)
	}
	r.next(attempt.Halted, agent.News{}, replyOf(writing("go.mod", "module example.com/asker\n")))

	r.History, r.Edits.Changes, r.Dependencies = nil, nil, attempt.Dependencies{}
	r.next(attempt.Asked, agent.News{}, replyOf(useOracle, running("sh", "-c", "ls ~/go/pkg/mod/example.com")), replyOf(askOracle))
	expectTold(t, r.sent, "No such file")
}

func TestBeforeIsTheRealBaseAfterAnUpgrade(t *testing.T) {
	base := answering.with(files{
		"go.mod": answering["go.mod"] + "\nrequire example.com/oracle v1.0.0\n", "asker.go": "package asker\n\nimport \"example.com/oracle\"\n\nfunc Ask() int { return oracle.Answer }\n",
		".github/draftproof.yml": "setup: [go mod download example.com/oracle]\n",
	})
	r, registry := withOracle(t, base)
	registry.AddModule("example.com/oracle", "v1.1.0", files{"go.mod": "module example.com/oracle\n", "a.go": "package oracle\n\nconst Answer = 41\n"})
	r.approve(requesting("example.com/oracle", "v1.1.0"))
	outcome := r.next(attempt.Ready, agent.News{}, replyOf(
		writing("asker.go", strings.Replace(base["asker.go"], "Answer", "Answer + 1", 1)),
		writing("asker_test.go", "package asker\n\nimport \"testing\"\n\nfunc TestAsk(t *testing.T) {\n\tif Ask() != 42 {\n\t\tt.Fail()\n\t}\n}\n"), submit,
	), replyOf(submit))
	expect(t, outcome, proof.Passing, "pass without the change too", "Fixed:[]")
}

func TestTheBaseNeverSeesADependency(t *testing.T) {
	r, _ := withOracle(t, unbuilt.with(files{".github/draftproof.yml": "test: [\"true\"]\nchecks: [[sh, -c, '! test -d ~/go/pkg/mod/example.com']]\n"}))
	r.approve(askOracle)
	if outcome := r.next(attempt.Failing, agent.News{}, replyOf(submit), replyOf(submit)); outcome.Proof.FailsOnBase() {
		t.Errorf("got %+v", outcome.Proof.Failures)
	}
}

func TestThePackageManagerNeverSeesAnEdit(t *testing.T) {
	// With the edit in view, `go get` would find the package in the main module, and refuse.
	r, _ := withOracle(t, unbuilt.with(files{"go.mod": "module example.com\n\ngo 1.22\n"}))
	r.approve(writing("oracle/own.go", "package oracle\n"), askOracle)
	outcome := r.next(attempt.Asked, agent.News{}, replyOf(requesting("example.com/sibyl", "v1.0.0")))
	if got := changed(outcome); got["oracle/own.go"] == "" || !strings.Contains(got["go.sum"], "example.com/oracle v1.0.0 h1:") {
		t.Errorf("the changes are %q", got)
	}
}

func TestADependencyThatCannotBeAddedIsDropped(t *testing.T) {
	r, _ := withOracle(t, unbuilt)
	r.approve(requesting("example.com/oracle", "v9.9.9"))
	if outcome := r.next(attempt.Refused, agent.News{}); !strings.Contains(outcome.Output, "404") || len(r.Dependencies.Approved) > 0 {
		t.Fatalf("%s %s, with %+v", outcome.Reason, outcome.Output, r.Dependencies)
	}
	r.approve(askOracle)
	expectTold(t, r.sent, "could not be added", "v9.9.9")
}

func TestOnlyTheOperatorLetsADependencyIn(t *testing.T) {
	r, registry := withOracle(t, unbuilt)
	r.approve(askOracle)
	r.Rules.DependencyApproval = false
	outcome := r.next(attempt.Asked, agent.News{}, replyOf(askOracle))
	if outcome.Request.Approvable || len(outcome.Changes) > 0 || registry.Requests() > 0 {
		t.Errorf("%+v, after %d requests to the registry", outcome.Request, registry.Requests())
	}

	r.Rules.DependencyApproval, r.Dependencies, r.Rules.Protect = true, attempt.Dependencies{}, []string{"go.mod"}
	if request := r.next(attempt.Asked, agent.News{}, replyOf(askOracle)).Request; request.Approvable || !strings.Contains(request.Unfit, "protects go.mod") {
		t.Errorf("a protected manifest gives %+v", request)
	}
}

func TestABadRequestIsOnlyAToolError(t *testing.T) {
	r, _ := withOracle(t, unbuilt)
	r.next(attempt.NoChange, agent.News{}, replyOf(
		requesting("-x", "v1.0.0"), requesting("example.com/oracle", "latest"),
		requesting("example.com/ghp_"+"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx", "v1.0.0"),
		fakemodel.Call{Name: "request_dependency", Arguments: files{"name": "example.com/oracle", "version": "v1.0.0", "why": "No.", "dir": "docs"}},
	), replyOf(submit))
	expectTold(t, r.sent, "name must be", "version must be", "looks like a secret", "dir must be")
}

func TestALaterRoundKeepsWhatPeopleDidToTheManifest(t *testing.T) {
	r, _ := withOracle(t, unbuilt)
	r.approve(askOracle)
	head := unbuilt.with(changed(r.next(attempt.Ready, agent.News{}, replyOf(useOracle, testOracle, submit))))
	r.Head, r.Edits.Changes, r.Dependencies.Committed = checkOut(t, head), nil, 1

	r.approve(requesting("example.com/sibyl", "v1.0.0"))
	pending := r.Dependencies
	outcome := r.next(attempt.Ready, agent.News{}, replyOf(submit))
	if manifest := changed(outcome)["go.mod"]; !strings.Contains(manifest, "oracle") || !strings.Contains(manifest, "sibyl") || len(outcome.Changes) != 2 {
		t.Errorf("the changes are %q", changed(outcome))
	}

	r.Head, r.Dependencies = checkOut(t, head.with(files{"go.mod": "// A person's.\n" + head["go.mod"]})), pending
	if outcome = r.next(attempt.Refused, agent.News{}); !strings.Contains(outcome.Reason, "would undo a change") {
		t.Errorf("got %s", outcome.Reason)
	}
	outcome = r.next(attempt.Ready, agent.News{}, replyOf(writing("docs/readme.md", "# Better\n"), submit))
	expectChanges(t, outcome, files{"docs/readme.md": "# Better\n"})
}
