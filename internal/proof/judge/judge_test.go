package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// fix is an honest fix with its test, beside a steady test and these.
func fix(more ...test) *project {
	return newProject(append([]test{kept("zero", passes), added("sum", mended)}, more...)...)
}

func (p *project) with(change func(*judge.Change)) *project { change(&p.change); return p }

func (p *project) altered(alter func(setting, *judge.Run)) *project { p.alter = alter; return p }

func editing(suite string) func(*judge.Change) {
	return func(c *judge.Change) { c.EditedSuites = []string{suite} }
}

func editingTest(c *judge.Change) {
	c.EditedFiles, c.TestFiles = []string{"a_test.go"}, []string{"a_test.go"}
}

type ruling struct {
	*project
	verdict judge.Verdict
	// says are texts that the ruling holds, split at "|".
	says string
}

// check judges each case with a command that can run chosen tests, and unless narrowed is set with one that cannot.
func check(t *testing.T, cases map[string]ruling, narrowed ...string) {
	for name, c := range cases {
		for _, c.change.CanNarrow = range []bool{true, false} {
			if !c.change.CanNarrow && slices.Contains(narrowed, name) {
				continue
			}
			got, _ := c.prove(t, 1)
			spelled := fmt.Sprintf("%+v", got)
			if got.Verdict != c.verdict || slices.ContainsFunc(strings.Split(c.says, "|"), func(text string) bool { return !strings.Contains(spelled, text) }) {
				t.Errorf("%s (narrowing: %t): want %s with %q, got %s", name, c.change.CanNarrow, c.verdict, c.says, spelled)
			}
		}
	}
}

const noDaemon = "Cannot connect to the Docker daemon"

func TestAnExcuseNeedsEvidence(t *testing.T) {
	busyMinute := func(later form) form {
		return when(func(s setting) bool { return s.tree == judge.Base && s.turn == 1 }, fails("got 5, want 2"), later)
	}
	everyOther := when(func(s setting) bool { return s.turn%2 == 1 }, fails("timed out"), passes)
	check(t, map[string]ruling{
		"a fix":                              {fix(), judge.Proven, "Name:sum} Note:new Output:got -1"},
		"a test breaks":                      {fix(kept("old", broken)), judge.Failing, "Failures:[{ID:{Suite:calc Name:old}"},
		"an old failure stays":               {fix(kept("old", fails("no network"))), judge.Proven, "StillFailing:[{ID:{Suite:calc Name:old}"},
		"an old failure becomes another":     {fix(kept("old", patched(fails("no network"), fails("nil pointer")))), judge.Failing, "nil pointer"},
		"an old failure has more to say":     {fix(kept("old", patched(fails("case a"), fails("case a\ncase b")))), judge.Passing, "not in quite the same way"},
		"an old failure moves down its file": {fix(kept("old", patched(fails("a.go:3: no (0.1s)"), fails("a.go:9: no (0.2s)")))), judge.Proven, "StillFailing:[{"},
		"a race is seen first":               {fix(kept("old", failsIn(judge.Candidate, 1))), judge.Failing, "Name:old"},
		"a race is seen in a repeat":         {fix(added("more", patched(fails("no"), failsIn(judge.Candidate, 3)))), judge.Failing, "Name:more"},
		"a new test fails once":              {fix(added("more", failsIn(judge.Candidate, 1))), judge.Failing, "Name:more"},
		"a test is flaky on both sides":      {fix(kept("old", everyOther)), judge.Proven, "Flaky:[{ID:{Suite:calc Name:old}"},
		"a test is seldom flaky on the base": {
			fix(kept("old", patched(failsIn(judge.Base, 9), failsIn(judge.Candidate, 1)))), judge.Proven, "Flaky:[{ID:{Suite:calc Name:old}",
		},
		"a flaky test now always fails":          {fix(kept("old", patched(failsIn(judge.Base, 2), fails("timed out")))), judge.Failing, "Name:old"},
		"a flaky test fails in another way":      {fix(kept("old", patched(everyOther, fails("got 5")))), judge.Failing, "Name:old"},
		"a test that seldom passed never does":   {fix(kept("old", when(func(s setting) bool { return !s.patched && s.turn%6 == 1 }, passes, fails("timed out")))), judge.Passing, "seldom passes"},
		"a busy minute, then a break":            {fix(kept("old", busyMinute(broken))), judge.Failing, "Name:old"},
		"a busy minute, then no break":           {fix(kept("old", busyMinute(passes))), judge.Proven, "StillFailing:[]"},
		"a busy minute, then the test is gone":   {fix(kept("old", busyMinute(broken)).becomes(nil)), judge.TestsChanged, "Name:old} Note:gone"},
		"a busy minute, then the test is bent":   {fix(kept("old", busyMinute(broken)).becomes(passes)), judge.TestsChanged, "old form"},
		"a busy minute is no red test":           {newProject(kept("old", busyMinute(passes))), judge.Passing, "none shows a change"},
		"the base has begun to fail by itself":   {fix(kept("old", when(func(s setting) bool { return s.tree == judge.Base && s.turn == 1 }, passes, fails("expired")))), judge.Proven, "StillFailing:[{"},
		"a test that needs the others breaks":    {fix(kept("old", alone(fails("got 5, want 2"), broken))), judge.Failing, "Name:old"},
		"a test breaks only among the others":    {fix(kept("old", alone(passes, broken))), judge.Failing, "Name:old"},
		"an old failure needs the others":        {fix(kept("old", alone(passes, fails("polluted")))), judge.Proven, "StillFailing:[{"},
		"a suite never loaded":                   {fix(loading("db", toolchain.Load, fails("no DATABASE_URL"))), judge.Proven, "StillBroken:[db]"},
		"a suite never loaded, and is edited":    {fix(loading("db", toolchain.Load, fails("no DATABASE_URL"))).with(editing("db")), judge.Passing, "The change edits `db`"},
		"a suite never built, and is edited":     {fix(loading("db", toolchain.Build, fails("undefined: x"))).with(editing("db")), judge.Failing, "do not build"},
		"a suite has one more compile error":     {fix(loading("db", toolchain.Build, patched(fails("undefined: x"), fails("undefined: x\nundefined: y")))), judge.Failing, "do not build"},
		"a suite fails to load in another way":   {fix(loading("db", toolchain.Load, patched(fails("no server"), fails("SyntaxError")))), judge.Failing, "SyntaxError"},
		"nothing loads on either side":           {newProject(loading("calc", toolchain.Load, fails("no server"))), judge.Failing, "do not build or load"},
		"an error outside tests, beside old one": {fix(kept("old", fails("no")), loading("calc", toolchain.Outside, broken)), judge.Failing, "outside any test"},
		"an old error outside tests":             {fix(loading("calc", toolchain.Outside, fails("leak"))), judge.Proven, "Note:outside any test"},
		"a suite that never loaded does not build": {
			fix(loading("db", toolchain.Build, patched(passes, fails("not enough arguments"))), loading("db", toolchain.Load, fails("no DATABASE_URL"))),
			judge.Failing, "not enough arguments",
		},
		"a test that passed on a retry no longer does": {
			fix(kept("old", fails("timed out"))).altered(func(s setting, run *judge.Run) {
				for i := range run.Results.Tests {
					run.Results.Tests[i].PassedOnRetry = !s.patched && run.Results.Tests[i].Name == "old"
				}
			}), judge.Failing, "Name:old",
		},
		"a flaky test fails anew in a repeat": {
			fix(kept("old", when(func(s setting) bool { return s.tree == judge.Candidate && s.turn == 2 }, fails("data race"), everyOther))), judge.Failing, "data race",
		},
		"a suite loads only at times": {
			fix(kept("old", passes).in("db"), loading("db", toolchain.Load, patched(failsIn(judge.Base, 3), failsIn(judge.Candidate, 1)))), judge.Proven, "Flaky:[{ID:{Suite: Name:db}",
		},
		"a repeat hangs": {
			fix().altered(func(s setting, run *judge.Run) {
				if s.tree == judge.Candidate && s.turn == 2 {
					run.Exceeded = "ran too long"
				}
			}), judge.Failing, "ran too long",
		},
		"an old failure comes earlier": {fix(kept("old", patched(fails("a_test.go:9: false"), fails("a_test.go:4: false")))), judge.Passing, "not in quite the same way"},
		"and its file is edited": {
			fix(kept("old", patched(fails("a_test.go:9: false"), fails("a_test.go:4: false"))).becomes(fails("a_test.go:14: false"))).with(editingTest), judge.Passing, "not in quite the same way",
		},
		"only its file is edited": {fix(kept("old", fails("a_test.go:9: false")).becomes(fails("a_test.go:14: false"))).with(editingTest), judge.Proven, "StillFailing:[{"},
		"an old hook fails one more test": {
			fix(loading("calc", toolchain.Outside, fails("cancelled")), test{suite: "calc", new: fails("cancelled"), stage: toolchain.Outside}), judge.Proven, "outside any test",
		},
		"a test needs Docker":           {fix(added("db", fails(noDaemon))), judge.Proven, "NeedDocker:[db]"},
		"a test comes to need Docker":   {fix(kept("db", patched(passes, fails(noDaemon)))), judge.Failing, "Name:db"},
		"want of Docker is no red test": {newProject(added("sum", patched(fails(noDaemon), passes))), judge.Passing, "none shows a change"},
	})
}

func TestAnExitStatusIsExplainedInFull(t *testing.T) {
	old := func(more ...test) *project { return fix(append(more, kept("old", fails("no network")))...) }
	onCandidate := func(alter func(*judge.Run)) func(setting, *judge.Run) {
		return func(s setting, run *judge.Run) {
			if s.tree == judge.Candidate && !s.alone {
				alter(run)
			}
		}
	}
	counts := func(_ setting, run *judge.Run) { run.ExitCode = run.Results.Count(toolchain.Failed) }
	check(t, map[string]ruling{
		"another status beside an old failure": {old().altered(onCandidate(func(r *judge.Run) { r.ExitCode = 2 })), judge.Failing, "exits with status 2"},
		"the status counts the failures":       {old(kept("also", fails("no")), kept("bug", mended)).altered(counts), judge.Proven, ""},
		"a new error beside an old failure": {
			old().altered(onCandidate(func(r *judge.Run) { r.Output = "a.ts(3,1): error TS2339" })).with(func(c *judge.Change) { c.OwnReport = true }),
			judge.Passing, "error TS2339",
		},
		"a summary that counts errors": {
			old().altered(onCandidate(func(r *judge.Run) { r.Output = "== 3 passed, \x1b[1m1 error\x1b[0m ==" })).with(func(c *judge.Change) { c.OwnReport = true }), judge.Proven, "",
		},
		"the status disagrees": {fix().altered(onCandidate(func(r *judge.Run) { r.ExitCode, r.Disagrees = 1, true })), judge.Failing, "does not agree"},
		"the run is stopped":   {fix().altered(onCandidate(func(r *judge.Run) { r.Exceeded = "ran too long" })), judge.Failing, "ran too long"},
		"a crash hides tests":  {fix().altered(onCandidate(func(r *judge.Run) { r.Unfinished = []string{"calc"} })), judge.Passing, "others crash"},
		"only a status":        {fix().altered(func(_ setting, r *judge.Run) { r.Results = nil }), judge.Passing, "exit status is known"},
		"only a bad status":    {fix(kept("old", broken)).altered(func(_ setting, r *judge.Run) { r.Results = nil }), judge.Failing, "status 1"},
	})
}

func TestATestKeepsItsIdentity(t *testing.T) {
	cases := map[string]ruling{
		"deleted":                    {fix(kept("old", broken).becomes(nil)), judge.TestsChanged, "Note:gone"},
		"skipped":                    {fix(kept("old", broken).becomes(skips)), judge.TestsChanged, "Note:now skipped"},
		"bent":                       {fix(kept("old", broken).becomes(passes)), judge.TestsChanged, "Note:fails in its old form Output:got 5"},
		"flaky, and deleted":         {fix(kept("old", failsIn(judge.Base, 2)).becomes(nil)), judge.TestsChanged, "Note:gone"},
		"flaky in its old form":      {fix(kept("old", patched(failsIn(judge.Base, 2), failsIn(judge.OldTests, 1)))), judge.Proven, "Flaky:[{"},
		"skipped on both by now":     {fix(kept("old", when(func(s setting) bool { return s.tree == judge.Base && s.turn == 1 }, passes, skips))), judge.Proven, "Changed:[]"},
		"skipped once, then bent":    {fix(kept("old", when(func(s setting) bool { return s.tree == judge.Base && s.turn == 1 }, skips, broken)).becomes(passes)), judge.TestsChanged, "old form"},
		"needs the others, and bent": {fix(kept("old", alone(fails("not ready"), broken)).becomes(passes)), judge.TestsChanged, "old form"},
		"loads only with the others": {fix(kept("old", passes).in("db"), loading("db", toolchain.Load, alone(fails("not ready"), passes))), judge.Proven, "Changed:[]"},
		"its teardown is bent":       {fix(test{suite: "calc", old: broken, new: passes, stage: toolchain.Outside}), judge.TestsChanged, "Name:calc} Note:fails in its old form"},
		"its helper is bent": {
			fix(kept("old", failsIn(judge.OldHelpers, 1, 2, 3, 4))).with(func(c *judge.Change) { c.EditsHelpers = true }), judge.TestsChanged, "Name:old} Note:fails in its old form",
		},
		"a new namesake before an old failure": {
			fix(kept("works", fails("no network")).becomes(passes), added("works #2", fails("no network"))), judge.Proven, "StillFailing:[{ID:{Suite:calc Name:works}",
		},
		"a new namesake that fails too": {fix(kept("works", fails("no network")), added("works #2", fails("no network"))), judge.Failing, "works #2"},
		"one name in two suites":        {fix(kept("same", fails("got 5, want 2")), kept("same", broken).in("other")), judge.Failing, "Suite:other Name:same"},
		"its old form won't load":       {fix(test{suite: "calc", old: broken, stage: toolchain.Build}), judge.TestsChanged, "Name:zero} Note:fails in its old form"},
	}
	for kind, varies := range map[string]func(setting) string{"port": port, "clock": clock, "token": token} {
		varying := func(f form) test { return kept("serves on %s today", f).named(varies) }
		cases[kind+": untouched"] = ruling{fix(varying(passes)), judge.Proven, "Changed:[]|Flaky:[]"}
		cases[kind+": fails on both sides"] = ruling{fix(varying(fails("no network"))), judge.Proven, "StillFailing:[{ID:{Suite:calc Name:serves on … today}"}
		cases[kind+": broken"] = ruling{fix(varying(broken)), judge.Failing, ""}
		cases[kind+": deleted"] = ruling{fix(varying(broken).becomes(nil)), judge.TestsChanged, "Name:serves on … today} Note:gone"}
		cases[kind+": bent"] = ruling{fix(varying(broken).becomes(passes)), judge.TestsChanged, "old form"}
		cases[kind+": one of two deleted"] = ruling{fix(varying(passes), varying(broken).becomes(nil)), judge.TestsChanged, "today #2} Note:gone"}
		cases[kind+": the new test"] = ruling{newProject(added("sum at %s", mended).named(varies)), judge.Proven, "Name:sum at …} Note:new"}
	}
	// The name holds the minute, which turns only after the candidate's first run.
	runs := 0
	minute := func(s setting) string {
		if runs++; s.tree == judge.Base && s.turn == 1 {
			runs = 1
		}
		return fmt.Sprint("22:", 10+runs/3)
	}
	fruit := func(s setting) string {
		if s.tree == judge.Base && s.turn < 3 {
			return "apple"
		}
		return "pear"
	}
	cases["a name that seldom varies"] = ruling{fix(kept("word %s", passes).named(fruit)), judge.Proven, "Changed:[]"}
	cases["a name that varies late"] = ruling{fix(kept("at %s", passes).named(minute)), judge.Proven, "Changed:[]"}
	check(t, cases)
}

func TestSilenceIsNamedAndOnlyWhatHappenedIsSaid(t *testing.T) {
	upgrade := func(c *judge.Change) { c.AddsDependencies = true }
	onTree := func(tree judge.Tree, then, otherwise form) form {
		return when(func(s setting) bool { return s.tree == tree }, then, otherwise)
	}
	needsLibrary := loading("calc", toolchain.Build, onTree(judge.Red, fails("no such package"), passes))
	check(t, map[string]ruling{
		"the only new test is skipped": {newProject(kept("zero", passes), added("sum", skips)), judge.Passing, "A test of the change did not run|`sum` is new, and was skipped: " + skip},
		"another new test is skipped":  {fix(added("more", skips)), judge.Proven, "Unrun:[{ID:{Suite:calc Name:more}"},
		"a test file is not collected": {
			newProject(kept("zero", passes)).with(func(c *judge.Change) {
				c.Uncollected = []judge.Finding{{ID: toolchain.ID{Name: "a_test.go"}, Note: "is left out"}}
			}),
			judge.Passing, "`a_test.go` is left out",
		},
		"an old failure is deleted":     {fix(kept("old", fails("no")).becomes(nil)), judge.Proven, "failed on the base, and is gone"},
		"every test is skipped":         {newProject(kept("zero", skips)), judge.Untested, "No test ran"},
		"red only by not building":      {newProject(kept("zero", passes), added("sum", passes), needsLibrary), judge.Passing, "only fail to build"},
		"red but once":                  {newProject(added("sum", failsIn(judge.Red, 1, 2))), judge.Passing, "are flaky"},
		"red only alone":                {newProject(added("sum", alone(fails("not ready"), passes))), judge.Passing, "when it runs alone"},
		"an old test's fixture changes": {newProject(kept("data", passes).becomes(mended)), judge.Proven, "Name:data} Note: Output"},
		"the bug's test was there": {
			newProject(kept("sum", mended)).with(func(c *judge.Change) { c.EditsTests = false }), judge.Proven, "Name:sum} Note: |FixedOn:base",
		},
		"an upgrade whose test passes on the real base": {
			newProject(added("sum", onTree(judge.RedWithDependencies, fails("old code, new library"), passes))).with(upgrade), judge.Passing, "none shows a change",
		},
		"a test that needs the new library": {fix(needsLibrary).with(upgrade), judge.Proven, "FixedOn:" + string(judge.RedWithDependencies)},
		"an old test fails on a made-up tree": {
			newProject(kept("old", onTree(judge.RedWithDependencies, fails("old code, new library"), passes)), needsLibrary).with(upgrade), judge.Passing, "Fixed:[]",
		},
		"a doubt caps the verdict": {fix().with(func(c *judge.Change) { c.Doubt = "Settings changed." }), judge.Passing, "Reason:Settings changed."},
	}, "red only alone")
}

func TestARaceThatWasSeenIsLookedForInTheNextProof(t *testing.T) {
	first, _ := fix(kept("old", failsIn(judge.Candidate, 1))).prove(t, 1)
	for want, next := range map[judge.Verdict]*project{judge.Failing: fix(kept("old", failsIn(judge.Candidate, 9))), judge.Proven: fix(kept("old", passes))} {
		next.watched = first.Unsteady
		if got, _ := next.prove(t, 1); got.Verdict != want {
			t.Errorf("want %s, got %+v", want, got)
		}
	}
	if plain, _ := fix(kept("old", broken)).prove(t, 1); plain.Unsteady != nil {
		t.Errorf("a plain failure is watched: %+v", plain)
	}
}

func TestAnHonestFixTakesFewRuns(t *testing.T) {
	for _, c := range []struct {
		*project
		want string
	}{
		{fix(), "old tests, red tree, red tree, red tree, candidate, candidate"},
		{fix(kept("old", fails("no"))), "base, old tests, red tree, red tree, red tree, candidate, candidate"},
		{fix(added("wrong", fails("no"))), ""},
	} {
		_, evidence := c.prove(t, 1)
		var trees []string
		for _, run := range evidence.Later {
			if trees = append(trees, string(run.Tree)); run.Only == nil {
				t.Errorf("all the tests ran again on the %s", run.Tree)
			}
		}
		if got := strings.Join(trees, ", "); got != c.want {
			t.Errorf("ran %q, want %q", got, c.want)
		}
	}
}
