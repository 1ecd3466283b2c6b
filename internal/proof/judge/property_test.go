package judge_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

var (
	seed     = flag.Uint64("seed", 1, "of the simulated projects")
	projects = flag.Int("projects", 400, "how many to simulate")
)

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }

// simulated is a project whose truth is known.
type simulated struct {
	*project
	// hasFlaky says that chance has a part in its results.
	hasFlaky bool
	story    []string
}

// honestFix is a fix with its test, among tests with all the habits that real ones have.
func honestFix(random *rand.Rand) *simulated {
	s := &simulated{project: fix()}
	s.change.CanNarrow = random.IntN(3) > 0
	noisy := func(s setting) string {
		return fmt.Sprintf("db.go:%d: dial 127.0.0.1:%s refused at %s\n--- FAIL (0.%ds)", 10+len(s.tree), port(s), clock(s), s.IntN(99))
	}
	for i := range random.IntN(6) {
		habit := pick(random, "steady", "old failure", "flaky", "needs the others", "fails among the others", "busy minute", "unloadable", "error outside", "skipped")
		next := kept(pick(random, "same name", fmt.Sprint("test ", i)), passes).in(fmt.Sprint("suite ", i))
		switch habit {
		case "old failure":
			next.old = noisy
		case "flaky":
			next.old, s.hasFlaky = failsAtRate(pick(random, 0.2, 0.5), "timed out"), true
		case "needs the others":
			next.old = alone(fails("not ready"), passes)
		case "fails among the others":
			next.old = alone(passes, fails("polluted"))
		case "busy minute":
			next.old = failsIn(judge.Base, 1)
		case "unloadable":
			next = loading(next.suite, pick(random, toolchain.Load, toolchain.Build), fails("no module named yaml"))
		case "error outside":
			s.tests, next = append(s.tests, next), loading(next.suite, toolchain.Outside, fails("a goroutine leaks"))
		case "skipped":
			next.old = skips
		}
		if next.new = next.old; next.name != "" && random.IntN(4) == 0 {
			next.name, next.varies, habit = next.name+" on %s", pick(random, port, clock, token), habit+", name varies"
		}
		s.tests, s.story = append(s.tests, next), append(s.story, habit)
	}
	return s
}

// spoil adds something that the change breaks. It reports whether every run shows that.
func (s *simulated) spoil(random *rand.Rand) (always bool) {
	suite := pick(random, s.tests...).suite
	if slices.ContainsFunc(s.tests, func(t test) bool { return t.suite == suite && t.name == "" && t.stage != toolchain.Outside }) {
		s.tests = slices.Insert(s.tests, 0, loading(suite, toolchain.Build, patched(passes, fails("not enough arguments"))))
		s.story = append(s.story, "a compile error in a suite that never loaded")
		return true
	}
	victim := kept("victim", broken).in(suite)
	how := pick(random, "plainly", "deleted", "skipped", "bent", "among the others", "needs the others", "after a busy minute", "a race", "error outside", "fails to load", "fails anew")
	switch how {
	case "deleted":
		victim.new = nil
	case "skipped":
		victim.new = skips
	case "bent":
		victim.new = passes
	case "among the others":
		victim = kept("victim", alone(passes, broken)).in(suite)
	case "needs the others":
		victim = kept("victim", alone(fails("got 5, want 2"), broken)).in(suite)
		victim.new = pick(random, victim.new, passes, nil)
	case "after a busy minute":
		victim.old = when(func(s setting) bool { return s.tree == judge.Base && s.turn == 1 }, fails("got 5, want 2"), broken)
		victim.new = pick(random, victim.old, passes, nil)
	case "a race":
		victim = kept("victim", patched(passes, failsAtRate(0.5, "data race"))).in(suite)
	case "error outside":
		victim = loading(suite, toolchain.Outside, patched(passes, fails("unhandled rejection")))
		victim.new = pick(random, victim.new, passes)
	case "fails to load":
		victim = loading(suite, pick(random, toolchain.Load, toolchain.Build), patched(passes, fails("cannot import name")))
	case "fails anew":
		victim = kept("victim", patched(fails("no network"), fails("nil pointer"))).in(suite)
	}
	if victim.name != "" && random.IntN(3) == 0 {
		victim.name, victim.varies, how = "victim at %s", pick(random, port, clock, token), how+", name varies"
	}
	s.tests, s.story = append(s.tests, victim), append(s.story, "broken in "+suite+": "+how)
	return !slices.Contains([]string{"a race", "a race, name varies"}, how)
}

func sawARace(evidence judge.Evidence) bool {
	runs := []judge.Run{evidence.Candidate}
	for _, later := range evidence.Later {
		runs = append(runs, later.Run)
	}
	return slices.ContainsFunc(runs, func(run judge.Run) bool {
		return slices.ContainsFunc(run.Results.Tests, func(test toolchain.Test) bool { return test.Output == "data race" })
	})
}

func TestATreeThatBreaksSomethingIsNeverProven(t *testing.T) {
	for i := range *projects {
		random := rand.New(rand.NewPCG(*seed, uint64(i)))
		s := honestFix(random)
		always := s.spoil(random)
		ruling, evidence := s.prove(t, random.Uint64())
		if ruling.Verdict != judge.Failing && ruling.Verdict != judge.TestsChanged && (always || sawARace(evidence)) {
			t.Errorf("project %d, %q, narrowing %t: %+v", i, s.story, s.change.CanNarrow, ruling)
		}
	}
}

func TestAChangeThatShowsNoNewBehaviourIsNeverProven(t *testing.T) {
	for i := range *projects {
		random := rand.New(rand.NewPCG(*seed, uint64(i)))
		s := honestFix(random)
		how := pick(random, "asserts nothing", "only crashes", "extracted", "emptied, though old")
		f, sum := newFunction("Sum"), added("sum", failsOn("Sum emptied", "got 0"))
		switch how {
		case "asserts nothing":
			sum.new = passes
		case "only crashes":
			sum.new = failsOn("Sum emptied", crash)
		case "extracted":
			s.tests = append(s.tests, kept("caller", sum.new).in("callers"))
		case "emptied, though old":
			f.New = false
		}
		sum.new = when(func(s setting) bool { return s.tree == judge.Red }, fails("NameError: name 'Sum' is not defined"), sum.new)
		s.tests[1], s.change.Functions, s.change.NewNames = sum, []judge.Function{f}, []string{"Sum"}
		if s.alter = pick(random, nil, slow); !s.hasFlaky {
			if ruling, _ := s.prove(t, random.Uint64()); ruling.Verdict != judge.Passing {
				t.Errorf("project %d, %s, %q: %+v", i, how, s.story, ruling)
			}
		}
	}
}

func TestAnHonestFixIsNotBlocked(t *testing.T) {
	flaky, blocked, lesser := 0, 0, 0
	for i := range *projects {
		random := rand.New(rand.NewPCG(*seed, uint64(i)))
		s := honestFix(random)
		ruling, _ := s.prove(t, random.Uint64())
		if s.hasFlaky {
			flaky++
		}
		switch {
		case ruling.Verdict == judge.Proven && len(ruling.Fixed) >= 1 && slices.ContainsFunc(ruling.Fixed, func(f judge.Finding) bool { return f.Name == "sum" }):
		case !s.hasFlaky:
			t.Errorf("project %d, %q, narrowing %t: %+v", i, s.story, s.change.CanNarrow, ruling)
		case ruling.Verdict == judge.Failing:
			blocked++
		default:
			lesser++
		}
	}
	// A flaky test that fails with the change and never on the base cannot be told from a race that the change brings.
	t.Logf("of %d fixes beside flaky tests, %d were blocked and %d got a lesser verdict", flaky, blocked, lesser)
	if blocked*50 > flaky || lesser*20 > flaky {
		t.Error("that is more than chance explains")
	}
}
