package attempt_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
)

const repoFile = ".github/draftproof.yml"

func TestATestGeneratedByAnotherProjectIsNoProof(t *testing.T) {
	t.Parallel()
	base := monorepo.with(files{
		repoFile: `projects:
- {dir: lib, test: sh ../run.sh, junit: report.xml}
- {dir: loose, test: none, depends_on: lib, generate: [{run: sh a.sh, outputs: lib/tests/sum.sh}]}`,
		"loose/a.sh": `. ../lib/add.sh; echo ". ./add.sh; [ \$(add 2 3) = $(add 2 3) ]" >../lib/tests/sum.sh`,
	})
	outcome, _ := try(t, defaults(), base, files{"lib/add.sh": shellAdds})
	expect(t, outcome, proof.Passing, "The generated test file `lib/tests/sum.sh` changed")
}

func TestAListedGeneratorRunsForAFileInNoProject(t *testing.T) {
	t.Parallel()
	base := monorepo.with(files{
		repoFile:     "projects: [{dir: lib, test: ['true']}, {dir: app, test: ['true'], generate: [{run: cp ../schema.txt copy.txt, outputs: app/copy.txt}]}]",
		"schema.txt": "1", "app/copy.txt": "1",
	})
	outcome, _ := try(t, defaults(), base, files{"schema.txt": "2"})
	expectChanges(t, outcome, files{"schema.txt": "2", "app/copy.txt": "2"})
}

func TestATopLevelGeneratorBelongsToTheRoot(t *testing.T) {
	r := newRounds(t, answering.with(files{
		repoFile:     "generate: [{run: sh gen.sh, outputs: gen/**}]",
		"big/go.mod": "module example.com/big\n", "big/a.go": "package big\n", "big/b.go": "package big\n", "big/c.go": "package big\n", "big/d.go": "package big\n",
	}))
	if plan := must(r.Plan(r.Input)); len(plan.Projects) != 1 || plan.Project.Dir != "." || len(plan.Project.Generate) != 1 {
		t.Errorf("%d projects, the first in %s", len(plan.Projects), plan.Project.Dir)
	}
}

func TestNoApprovalIsOfferedWhereAnotherProjectWouldLackTheDependency(t *testing.T) {
	r, _ := withOracle(t, answering.with(files{
		repoFile:      "projects: [{dir: ., test: ['true']}, {dir: user, test: ['true']}]",
		"user/go.mod": "module example.com/user\n\nrequire example.com/asker v0.0.0\n\nreplace example.com/asker => ../\n", "user/a.go": "package user\n",
	}))
	for dir, want := range map[string]bool{".": false, "user": true} {
		ask := askOracle
		ask.Arguments = askOracle.Arguments.(files).with(files{"dir": dir})
		if request := r.next(attempt.Asked, agent.News{}, replyOf(ask)).Request; request.Approvable != want || want == strings.Contains(request.Unfit, "project `user`") {
			t.Errorf("%s: %+v", dir, request)
		}
	}
}

func TestTestNoneInOneFolderWaivesNothingElse(t *testing.T) {
	t.Parallel()
	base := monorepo.with(files{repoFile: "projects: [{dir: loose, test: none}]"})
	outcome, _ := try(t, defaults(), base, files{"lib/add.sh": shellAdds})
	expect(t, outcome, proof.Untested, "Waived:false", "Outside:[lib/add.sh]")
	if outcome, _ = try(t, defaults(), base, files{"loose/a.sh": "true"}); outcome.Kind != attempt.Ready {
		t.Errorf("%s: %s", outcome.Kind, outcome.Reason)
	}
}

func TestTheModelIsCalledOnlyIfADetectedProjectCanBeSetUp(t *testing.T) {
	t.Parallel()
	base := files{
		"big/go.mod": "module example.com/big\nnonsense\n", "big/a.go": "package big\n", "big/b.go": "package big\n",
		"small/go.mod": "module example.com/small\nnonsense\n", "small/a.go": "package small\n",
	}
	if outcome, sent := try(t, defaults(), base, nil); sent != "" || !strings.HasPrefix(outcome.Reason, "Project `big`: Set-up failed") {
		t.Errorf("%s; the model was called: %t", outcome.Reason, sent != "")
	}
	usable := base.with(files{"small/go.mod": "module example.com/small\n\ngo 1.22\n"})
	if outcome, _ := try(t, defaults(), usable, nil, submit); outcome.Kind != attempt.NoChange {
		t.Errorf("%s: %s", outcome.Kind, outcome.Reason)
	}
}
