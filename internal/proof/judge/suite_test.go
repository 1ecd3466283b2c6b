package judge_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// setting is all that a simulated test's result can depend on.
type setting struct {
	tree judge.Tree
	// patched says that the source is the candidate's, and alone that the tests were narrowed.
	patched, alone bool
	// turn counts the runs of this tree, from 1. The base's first is the kept one.
	turn int
	*rand.Rand
}

// form is one version of a test. It returns its failure, or skip, or nothing for a pass.
type form func(setting) string

const skip = "skipped: needs a newer Python"

func passes(setting) string { return "" }
func skips(setting) string  { return skip }

func fails(output string) form { return func(setting) string { return output } }

func when(condition func(setting) bool, then, otherwise form) form {
	return func(s setting) string {
		if condition(s) {
			return then(s)
		}
		return otherwise(s)
	}
}

// patched behaves in one way before the change to the source, and in another after it.
func patched(before, after form) form {
	return when(func(s setting) bool { return s.patched }, after, before)
}

func failsIn(tree judge.Tree, turns ...int) form {
	return when(func(s setting) bool { return s.tree == tree && slices.Contains(turns, s.turn) }, fails("timed out"), passes)
}

func failsAtRate(rate float64, output string) form {
	return when(func(s setting) bool { return s.Float64() < rate }, fails(output), passes)
}

func alone(then, otherwise form) form {
	return when(func(s setting) bool { return s.alone }, then, otherwise)
}

var (
	mended = patched(fails("got -1, want 5"), passes)
	broken = patched(passes, fails("got 5, want 2"))
)

// test has an old form and a new one, either of which may be absent. With no name, it is its suite's loading.
type test struct {
	suite, name string
	old, new    form
	// varies fills the %s in a name anew for each run.
	varies func(setting) string
	stage  toolchain.Stage
}

func kept(name string, f form) test { return test{suite: "calc", name: name, old: f, new: f} }

func added(name string, f form) test { return test{suite: "calc", name: name, new: f} }

func loading(suite string, stage toolchain.Stage, f form) test {
	return test{suite: suite, old: f, new: f, stage: stage}
}

func (t test) in(suite string) test { t.suite = suite; return t }

func (t test) becomes(f form) test { t.new = f; return t }

func (t test) named(varies func(setting) string) test { t.varies = varies; return t }

func port(s setting) string { return fmt.Sprint(32768 + s.IntN(28000)) }

func clock(s setting) string {
	return fmt.Sprintf("2027-01-04 22:%02d:%02d.%03d", s.IntN(60), s.IntN(60), s.IntN(1000))
}

func token(s setting) string {
	letters := make([]byte, 8)
	for i := range letters {
		letters[i] = "abcdefghijklmnopqrstuvwxyz234567"[s.IntN(32)]
	}
	return string(letters)
}

// project is a simulated repository with a change to it.
type project struct {
	tests   []test
	change  judge.Change
	watched []judge.Finding
	// alter has the last word on each run.
	alter func(setting, *judge.Run)
}

func newProject(tests ...test) *project {
	return &project{tests: tests, change: judge.Change{
		Command: "make test", CanNarrow: true, EditsSource: true, EditsTests: true, AnySuite: true, Reached: true,
	}}
}

func (p *project) run(request judge.Request, s setting) judge.Run {
	s.tree, s.alone = request.Tree, request.Only != nil
	oldForms := s.tree == judge.OldTests || s.tree == judge.OldHelpers
	s.patched = s.tree == judge.Candidate || s.tree == judge.Pruned || oldForms || isUndone(s.tree)
	run, unloaded := judge.Run{Results: &toolchain.Results{}}, map[string]bool{}
	// Suites load before their tests run.
	ordered := slices.Clone(p.tests)
	slices.SortStableFunc(ordered, func(a, b test) int { return min(len(a.name), 1) - min(len(b.name), 1) })
	for _, test := range ordered {
		form, id := test.new, toolchain.ID{Suite: test.suite, Name: test.name}
		if s.tree == judge.Base || oldForms {
			form = test.old
		}
		if test.varies != nil {
			id.Name = fmt.Sprintf(id.Name, test.varies(s))
		}
		isAsked := func(asked toolchain.ID) bool {
			return asked.Suite == id.Suite && (asked.Name == "" || id.Name == "" || asked.Name == id.Name)
		}
		if form == nil || unloaded[id.Suite] || s.alone && !slices.ContainsFunc(request.Only, isAsked) {
			continue
		}
		output := form(s)
		status := map[string]toolchain.Status{"": toolchain.Passed, skip: toolchain.Skipped}[output]
		if status == "" {
			status, run.ExitCode = toolchain.Failed, 1
		}
		if id.Name != "" {
			run.Results.Tests = append(run.Results.Tests, toolchain.Test{
				ID: id, Status: status, Output: output, NeedsDocker: toolchain.LacksDocker(output), Asserted: status == toolchain.Failed && output != crash,
			})
		} else if status == toolchain.Failed {
			run.Results.Broken = append(run.Results.Broken, toolchain.Breakage{Suite: id.Suite, Stage: test.stage, Output: output})
			unloaded[id.Suite] = test.stage != toolchain.Outside
		}
	}
	if p.alter != nil {
		p.alter(s, &run)
	}
	return run
}

// prove makes the runs that the judge asks for, and returns its ruling with all of the evidence.
func (p *project) prove(t testing.TB, seed uint64) (judge.Ruling, judge.Evidence) {
	random, turns := rand.New(rand.NewPCG(seed, 0)), map[judge.Tree]int{}
	run := func(request judge.Request) judge.Run {
		turns[request.Tree]++
		return p.run(request, setting{turn: turns[request.Tree], Rand: random})
	}
	evidence := judge.Evidence{Change: p.change, Watched: p.watched, Base: run(judge.Request{Tree: judge.Base}), Candidate: run(judge.Request{Tree: judge.Candidate})}
	for {
		ruling, request := judge.Judge(&evidence)
		if request == nil {
			return ruling, evidence
		}
		if request.Only != nil && !p.change.CanNarrow {
			t.Fatalf("asked to narrow a command that cannot be: %v", request)
		}
		evidence.Later = append(evidence.Later, judge.Observation{Request: *request, Run: run(*request)})
	}
}
