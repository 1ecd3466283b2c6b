package judge_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

const crash = "panic: nil pointer"

// oldSum can get its old body back, or else be emptied.
func oldSum() judge.Function {
	return judge.Function{Name: "Sum", Undoings: []judge.Undoing{{Tree: "Sum restored"}, {Tree: "Sum emptied", Emptied: true}}}
}

func newFunction(name string) judge.Function {
	return judge.Function{Name: name, New: true, Undoings: []judge.Undoing{
		{Tree: judge.Tree(name + " emptied"), Emptied: true}, {Tree: judge.Tree(name + " emptied again"), Emptied: true},
	}}
}

func isUndone(tree judge.Tree) bool {
	return strings.Contains(string(tree), " emptied") || strings.Contains(string(tree), " restored")
}

func failsOn(tree judge.Tree, output string) form {
	return when(func(s setting) bool { return s.tree == tree }, fails(output), passes)
}

// feature has tests that do not build on the red tree.
func feature(f judge.Function, tests ...test) *project {
	tests = append(tests, kept("zero", passes), loading("calc", toolchain.Build, failsOn(judge.Red, "undefined: Sum")))
	return newProject(tests...).with(func(c *judge.Change) { c.Functions, c.NewNames = []judge.Function{f}, []string{"Sum"} })
}

func slow(_ setting, run *judge.Run) { run.Took = 3 * time.Second }

func TestAnUndoneFunctionDecidesOnlyByANewTestsAssertion(t *testing.T) {
	asserts := added("sum", failsOn("Sum emptied", "got 0"))
	moved := judge.Function{Name: "Sum", New: true, Outcome: judge.Moved}
	cannotRestore := loading("calc", toolchain.Build, failsOn("Sum restored", "undefined: helper"))
	oldTestElsewhere := kept("total", failsOn("Sum emptied", "got 0")).in("billing")
	affectingCalc := func(c *judge.Change) { c.AnySuite, c.TestSuites = false, []string{"calc"} }
	editing := func(c *judge.Change) { c.EditedTests = map[toolchain.ID]bool{{Suite: "calc", Name: "sum"}: true} }
	check(t, map[string]ruling{
		"a new function":                {feature(newFunction("Sum"), asserts), judge.Proven, "Name:sum} Note:new Output:got 0|FixedOn:Sum emptied|Outcome:caught"},
		"it needs another plain value":  {feature(newFunction("Sum"), added("sum", failsOn("Sum emptied again", "got 1"))), judge.Proven, "got 1"},
		"an old function's old body":    {feature(oldSum(), added("sum", failsOn("Sum restored", "got -1"))), judge.Proven, "got -1"},
		"an edited test":                {feature(newFunction("Sum"), kept("sum", asserts.new)).with(editing), judge.Proven, "Note:changed"},
		"a test that asserts nothing":   {feature(newFunction("Sum"), added("sum", passes)), judge.Passing, "Outcome:unnoticed|None was seen to assert"},
		"a test that only crashes":      {feature(newFunction("Sum"), added("sum", failsOn("Sum emptied", crash))), judge.Passing, "Outcome:crashed"},
		"it asserts once, then crashes": {feature(newFunction("Sum"), added("sum", when(func(s setting) bool { return s.turn > 1 }, failsOn("Sum emptied", crash), asserts.new))), judge.Passing, "Fixed:[]"},
		"an old function is emptied":    {feature(oldSum(), asserts, cannotRestore), judge.Passing, "Outcome:caught Emptied:true"},
		"a function that only moved":    {feature(moved, asserts), judge.Passing, "Outcome:moved"},
		"only an old test notices":      {feature(newFunction("Sum"), kept("sum", asserts.new)), judge.Passing, "Outcome:caught"},
		"an old test notices too":       {feature(newFunction("Sum"), asserts, kept("total", asserts.new)), judge.Passing, "Outcome:caught|taken over old work"},
		"so does one in another suite":  {feature(newFunction("Sum"), asserts, oldTestElsewhere).with(affectingCalc).altered(slow), judge.Passing, "Outcome:caught|taken over old work"},
		"only one in another suite":     {feature(newFunction("Sum"), added("sum", passes), oldTestElsewhere).with(affectingCalc).altered(slow), judge.Passing, "Outcome:caught"},
		"the test fails only once":      {feature(newFunction("Sum"), added("sum", failsIn("Sum emptied", 1))), judge.Passing, "Fixed:[]"},
		"a repeat finds a race":         {feature(newFunction("Sum"), added("sum", when(func(s setting) bool { return isUndone(s.tree) }, fails("got 0"), failsIn(judge.Candidate, 3)))), judge.Failing, "Name:sum"},
		"an undone tree hints at a race": {fix(kept("total", when(func(s setting) bool { return isUndone(s.tree) }, fails("raced"), failsIn(judge.Candidate, 4)))).with(func(c *judge.Change) {
			c.Functions = []judge.Function{oldSum()}
		}), judge.Failing, "Name:total"},
		"no form builds": {feature(judge.Function{Name: "Sum", Undoings: oldSum().Undoings[:1]}, asserts, cannotRestore), judge.Passing, "Outcome:unbuildable"},
		"an emptied loop never ends": {
			feature(newFunction("Sum"), asserts).altered(func(s setting, run *judge.Run) {
				if isUndone(s.tree) {
					run.Exceeded = "ran longer than 30s"
				}
			}), judge.Passing, "Outcome:crashed",
		},
		"the test passes on the old code": {
			newProject(asserts).with(func(c *judge.Change) { c.Functions = []judge.Function{newFunction("Sum")} }), judge.Passing, "pass without the change too|Outcome:caught",
		},
		"only tests changed": {
			newProject(asserts).with(func(c *judge.Change) { c.EditsSource, c.Functions = false, []judge.Function{newFunction("Sum")} }), judge.Passing, "Only tests|Outcome:caught|Fixed:[]",
		},
	})
}

func TestAMissingNameIsNoRedTest(t *testing.T) {
	lacking := func(output string, emptied form) *project {
		return newProject(added("sum", when(func(s setting) bool { return s.tree == judge.Red }, fails(output), emptied))).
			with(func(c *judge.Change) { c.Functions, c.NewNames = []judge.Function{newFunction("add")}, []string{"add"} })
	}
	usingNewName := func(c *judge.Change) { c.UseNewNames = map[toolchain.ID]bool{{Suite: "calc", Name: "sum"}: true} }
	usingMovedName := func(c *judge.Change) { c.UseMovedNames = map[toolchain.ID]bool{{Suite: "calc", Name: "sum"}: true} }
	check(t, map[string]ruling{
		"Python":               {lacking("AttributeError: module 'calc' has no attribute 'add'", passes), judge.Passing, "find a new name"},
		"JavaScript":           {lacking("TypeError: (0 , _calc.add) is not a function", passes), judge.Passing, "find a new name"},
		"a new parameter":      {lacking("TypeError: add() got an unexpected keyword argument 'by'", passes), judge.Passing, "find a new name"},
		"and a real assertion": {lacking("TypeError: calc.add is not a function", failsOn("add emptied", "got 0")), judge.Proven, "Output:got 0"},
		"any other crash":      {lacking(crash, passes).with(usingNewName), judge.Passing, "find a new name"},
		"no crash":             {lacking("got 0", passes).with(usingNewName), judge.Proven, "got 0"},
		"old code's new name":  {lacking("got 500", passes).with(usingMovedName), judge.Passing, "find a new name"},
		"a skip":               {lacking(skip, passes), judge.Passing, "do not run at all"},
		"a skip and assertion": {lacking(skip, failsOn("add emptied", "got 0")), judge.Proven, "Output:got 0"},
		"a crash in old code":  {lacking("AttributeError: 'NoneType' object has no attribute 'total'", passes), judge.Proven, "NoneType"},
	})
}

func TestAPrunedTreeDecidesOnlyIfTheTestNeedsNothingThatIsLeftOut(t *testing.T) {
	pruned := func(s setting, run *judge.Run) { run.IsPruned = s.tree == judge.Red }
	needsHook := when(func(s setting) bool { return s.tree == judge.Red || s.tree == judge.Pruned }, fails("not set up"), passes)
	check(t, map[string]ruling{
		"it needs nothing": {fix().altered(pruned), judge.Proven, "Name:sum"},
		"it needs a hook":  {newProject(added("sum", needsHook)).altered(pruned), judge.Passing, "Fixed:[]"},
	})
}

func TestAMovedTestIsNotLost(t *testing.T) {
	renaming := func(old form) *project {
		return fix(kept("before", old).becomes(nil), added("after", passes)).with(func(c *judge.Change) {
			c.Moves = map[toolchain.ID]toolchain.ID{{Suite: "calc", Name: "before"}: {Suite: "calc", Name: "after"}}
		})
	}
	check(t, map[string]ruling{
		"renamed": {renaming(passes), judge.Proven, "Added:[{ID:{Suite:calc Name:sum} Note: Output:}]|Moved:[{ID:{Suite:calc Name:after} Note:before"},
		"it is no new evidence": {newProject(kept("before", passes).becomes(nil), added("after", failsOn("Sum emptied", "got 0"))).with(func(c *judge.Change) {
			after := toolchain.ID{Suite: "calc", Name: "after"}
			c.EditsSource, c.Functions = false, []judge.Function{newFunction("Sum")}
			c.Moves, c.EditedTests = map[toolchain.ID]toolchain.ID{{Suite: "calc", Name: "before"}: after}, map[toolchain.ID]bool{after: true}
		}), judge.Passing, "Functions:[]"},
		"renamed, its helper is bent": {renaming(broken), judge.TestsChanged, "Name:before} Note:fails in its old form"},
	})
}

func TestUndoingIsBounded(t *testing.T) {
	p := fix()
	for i := range 3 * judge.MaxUndone {
		p.change.Functions = append(p.change.Functions, newFunction(fmt.Sprint("f", i)))
	}
	ruling, evidence := p.prove(t, 1)
	trees := map[judge.Tree]bool{}
	for _, run := range evidence.Later {
		if isUndone(run.Tree) {
			trees[run.Tree] = true
		}
	}
	if last := ruling.Functions[judge.MaxUndone]; ruling.Verdict != judge.Proven || len(trees) != judge.MaxUndone || last.Outcome != judge.NotTried {
		t.Errorf("%s after %d trees, and the next function is %s", ruling.Verdict, len(trees), last.Outcome)
	}
}
