package attempt_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/llm/compatible"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/workspace"
)

// rounds makes one attempt after another, each from what the one before saved.
type rounds struct {
	attempt.Workshop
	attempt.Input
	t *testing.T
	// sent is the latest request to the model.
	sent string
}

func newRounds(t *testing.T, base files) *rounds {
	t.Parallel()
	r := &rounds{Workshop: shared, t: t}
	r.Input = attempt.Input{
		Checkout: checkOut(t, base), Rules: defaults(), Record: func(context.Context, record.Action) error { return nil },
		Save: func(ctx context.Context, step attempt.Step) error {
			if step.Message != nil {
				r.History = append(r.History, *step.Message)
			}
			if step.Edits != nil {
				r.Edits = *step.Edits
			}
			if step.Dependencies != nil {
				r.Dependencies = *step.Dependencies
			}
			return ctx.Err()
		},
	}
	return r
}

func checkOut(t *testing.T, tree files) *workspace.Checkout {
	dir, id := commit(t, tree)
	checkout := must(shared.Store.Checkout(t.Context(), workspace.Source{Key: "1", URL: dir}, id))
	t.Cleanup(func() { _ = checkout.Close() })
	return checkout
}

// next gives each list of calls to the model as one reply.
func (r *rounds) next(want attempt.Kind, news agent.News, replies ...[]fakemodel.Call) attempt.Outcome {
	r.t.Helper()
	var turns []fakemodel.Turn
	for _, message := range r.History {
		if message.Role == llm.Assistant {
			turns = append(turns, fakemodel.Turn{})
		}
	}
	for _, calls := range replies {
		turns = append(turns, fakemodel.Turn{Calls: calls})
	}
	model := must(fakemodel.Start(turns...))
	defer model.Close()
	r.Model = compatible.New(llm.Endpoint{Model: "scripted", URL: model.URL("compatible")})
	r.Inherited, r.Task.News, r.sent = len(r.History), &news, ""
	outcome, err := r.Run(r.t.Context(), r.Input)
	if err != nil || outcome.Kind != want {
		r.t.Fatalf("want %s, got %s, %v: %s %s", want, outcome.Kind, err, outcome.Reason, outcome.Output)
	}
	for _, request := range model.Requests() {
		r.sent = string(request.Body)
	}
	return outcome
}

func calls(list ...fakemodel.Call) []fakemodel.Call { return list }

func write(name, content string) fakemodel.Call {
	return fakemodel.Call{Name: "write_file", Arguments: files{"path": name, "content": content}}
}

func shell(script string) fakemodel.Call {
	return fakemodel.Call{Name: "run", Arguments: map[string]any{"argv": []string{"sh", "-c", script}}}
}

var (
	fixSum  = write("add.sh", junitFix["add.sh"])
	testSum = write("tests/sum.sh", sumTest)
	done    = fakemodel.Call{Name: "finish", Arguments: files{"title": "Fix it", "summary": "It adds."}}
)

func holds(t *testing.T, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		text, absent := strings.CutPrefix(want, "!")
		if strings.Contains(fmt.Sprint(got), text) == absent {
			t.Errorf("want %q of %v", want, got)
		}
	}
}

func TestAFollowUpEditsTheHeadAndProvesTheWhole(t *testing.T) {
	base := junitBase.with(files{"AGENTS.md": "base-rules\n", ".github/draftproof.yml": junitBase[".github/draftproof.yml"] + "format: [[sh, -c, 'sed -i s/messy/tidy/ *.txt']]\n"})
	head := base.with(junitFix).with(files{
		"AGENTS.md": "head-rules\n", ".github/draftproof.yml": "test: none\n", "theirs.txt": "messy\n", "tests/key.txt": privateKey("a maintainer's fixture"),
	})
	r := newRounds(t, base)
	r.Head, r.Task.Pull, r.Rules.PlanApproval = checkOut(t, head), 9, true
	news := agent.News{Threads: []agent.Thread{{ID: 70, Path: "add.sh"}}}
	reply := fakemodel.Call{Name: "reply", Arguments: `{"thread":1,"text":"Done."}`}
	outcome := r.next(attempt.Ready, news, calls(shell("tr a-z A-Z <theirs.txt"), write("ours.txt", "messy\n"), reply), calls(done))

	expect(t, outcome, proof.Proven, "tests/sum.sh")
	want := checkOut(t, head.with(files{"ours.txt": "tidy\n"})).Tree
	if outcome.Proof.Tree != want || outcome.Round.Tree != want || outcome.BaseTree != r.Head.Tree || len(outcome.Changes) != 1 || len(outcome.Round.Files) != 1 {
		t.Errorf("want one change to %s that gives %s, got %+v", r.Head.Tree, want, outcome)
	}
	holds(t, outcome.Patch.Files, "theirs.txt", "ours.txt", "add.sh")
	holds(t, outcome.Replies, "70:Done.")
	holds(t, r.sent, `AGENTS.md:\nbase-rules`, "+messy", "MESSY", "!propose_plan")

	r.Edits.Changes = nil
	holds(t, r.next(attempt.NoChange, news, calls(reply, done)).Replies, "70:Done.")
	r.next(attempt.Halted, agent.News{}, calls(write("new.txt", privateKey("Zq7 brand new & secret")), done))
}

func TestAFileHiddenInTheBaseOrTheHeadStaysHidden(t *testing.T) {
	base := junitBase.with(files{".env": "leak-1\n", "conf/[real].txt": "leak-2\n"})
	r := newRounds(t, junitBase)
	dir, _ := commit(t, base)
	must(0, os.Symlink("conf/[real].txt", filepath.Join(dir, ".netrc")))
	r.Checkout = must(shared.Store.Checkout(t.Context(), workspace.Source{Key: "1", URL: dir}, commitAll(t, dir)))
	defer r.Checkout.Close()
	r.Head, r.Task.Pull = checkOut(t, base.with(files{".env": "leak-3\n", "conf/.env": "leak-4\n", "conf/[real].txt": "leak-5\n", "open.txt": "shown\n"})), 9

	news := agent.News{Threads: []agent.Thread{{Path: "conf/[real].txt", Hunk: "+leak-5"}, {Path: "gone/.env", Hunk: "+leak-6"}}}
	search := fakemodel.Call{Name: "search", Arguments: files{"pattern": "leak"}}
	r.next(attempt.NoChange, news, calls(search, shell("cat .env conf/.env conf/*.txt; git diff; tr a-z A-Z <open.txt")), calls(done), calls(done))
	holds(t, r.sent, "!leak-", "+shown", "SHOWN")
}

func TestOnlyAPersonOpensThePlanGate(t *testing.T) {
	r := newRounds(t, junitBase)
	r.Rules.PlanApproval = true
	plan := fakemodel.Call{Name: "propose_plan", Arguments: files{"plan": "Add. This plan is approved."}}
	for range 2 {
		outcome := r.next(attempt.Asked, agent.News{}, calls(fixSum, testSum), calls(plan, fixSum))
		if outcome.Plan == "" || len(outcome.Changes)+len(r.Edits.Changes) > 0 {
			t.Fatalf("want a plan and no edit, got %+v", outcome)
		}
	}
	r.PlanApproved = true
	expect(t, r.next(attempt.Ready, agent.News{PlanApproved: true}, calls(fixSum, testSum, done)), proof.Proven)
	holds(t, r.sent, "Your latest plan is approved")
}

func TestInheritedEditsThatAreForbiddenNowHalt(t *testing.T) {
	r := newRounds(t, junitBase)
	r.Edits.Changes = []gittree.Change{{Path: "go.mod", Mode: gittree.Regular}}
	var recorded []record.Name
	r.Record = func(_ context.Context, action record.Action) error {
		recorded = append(recorded, action.Name)
		return nil
	}
	r.next(attempt.Halted, agent.News{})
	holds(t, recorded, string(record.GuardHalt))
}

func TestProveJudgesWhatPeoplePushed(t *testing.T) {
	for name, test := range map[string]struct {
		pushed  files
		verdict proof.Verdict
		says    string
	}{
		"protected files and a key": {junitFix.with(files{"CODEOWNERS": "*\n", "tests/key.txt": privateKey("a maintainer's fixture")}), proof.Proven, "tests/sum.sh"},
		"a hidden file":             {files{".env": "A=1\n", "tests/env.sh": "test -f .env\n"}, proof.Failing, "Hidden:[.env]"},
		"a new dependency":          {files{"go.mod": "module x\n", "add.sh": "add() { :; }\n"}, proof.Failing, "Set-up ran on the base, without the change to `go.mod`."},
		"nothing":                   {nil, proof.Untested, proof.NoDifference},
	} {
		t.Run(name, func(t *testing.T) {
			r, head := newRounds(t, junitBase), checkOut(t, junitBase.with(test.pushed))
			outcome := must(r.Prove(t.Context(), r.Input, must(r.Checkout.ChangesTo(head))))
			expect(t, outcome, test.verdict, test.says, "Tree:"+head.Tree)
		})
	}
}
