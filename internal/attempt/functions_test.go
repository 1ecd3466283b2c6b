package attempt_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
)

const (
	doubles    = "\nfunc Double(a int) []int { return []int{a * 2} }\n"
	testDouble = `TestDouble: if got := Double(2); len(got) != 1 || got[0] != 4 { t.Errorf("got %v", got) }`
)

func TestEvidenceForEachKindOfChange(t *testing.T) {
	const (
		discounts = "package calc\n\nfunc Add(a, b int) int { return a - b }\n\nfunc Price(cents, count int) int {\n\tif count > 10 {\n\t\treturn cents * count * 9 / 10\n\t}\n\treturn cents * count\n}\n"
		extracted = "package calc\n\nfunc Add(a, b int) int { return a - b }\n\nfunc Price(cents, count int) int {\n\tif count > 10 {\n\t\treturn bulk(cents, count)\n\t}\n\treturn cents * count\n}\n\nfunc bulk(cents, count int) int {\n\treturn cents * count * 9 / 10\n}\n"
	)
	withDouble := func(source string, tests ...string) files {
		return testFile(tests...).with(files{"calc.go": source + doubles})
	}
	checkVerdicts(t, map[string]verdictCase{
		"a new function": {nil, withDouble(subtracts, oldTest, testDouble), proof.Proven, "Name:TestDouble} Note:new Output:|got []|Name:Double Line:5 New:true Outcome:caught"},
		"a fix beside a new function": {
			nil, withDouble(adds, oldTest, newTest, testDouble), proof.Proven, "Fixed:[{ID:{Suite:example.com/calc Name:TestSum}|Undone:<nil>|Name:Double Line:5 New:true Outcome:caught",
		},
		"a test that asserts nothing": {nil, withDouble(subtracts, oldTest, "TestDouble: _ = Double(2)"), proof.Passing, "Outcome:unnoticed"},
		"a test that only crashes":    {nil, withDouble(subtracts, oldTest, "TestDouble: _ = Double(2)[0]"), proof.Passing, "Outcome:crashed"},
		"a function that never runs":  {nil, withDouble(adds, oldTest, newTest), proof.Proven, "Outcome:never-ran"},
		"an extracted function": {
			files{"calc.go": discounts}, testFile(oldTest, "TestBulk: if bulk(10, 20) != 180 { t.Fail() }").with(files{"calc.go": extracted}), proof.Passing, "Outcome:moved",
		},
		"a renamed function": {
			files{"calc.go": discounts},
			testFile(oldTest, "TestCost: if Cost(10, 20) != 180 { t.Fail() }").with(files{"calc.go": strings.ReplaceAll(discounts, "Price", "Cost")}), proof.Passing, "Fixed:[]|Outcome:moved",
		},
		"only the old test that names it no longer builds": {
			testFile(oldTest, "TestPrice: if Price(10, 20) != 180 { t.Fail() }").with(files{"calc.go": discounts}),
			testFile(oldTest, "TestPrice: if Cost(10, 20) != 180 { t.Fail() }").with(files{"calc.go": strings.ReplaceAll(discounts, "Price", "Cost")}),
			proof.TestsChanged, "Fixed:[]|Changed:[{ID:{Suite:example.com/calc Name:TestPrice} Note:no longer builds in its old form Output:}]",
		},
		"a test moves and is renamed": {
			nil,
			files{"calc.go": adds, "calc_test.go": goTests(newTest), "zero_test.go": goTests(strings.Replace(oldTest, "TestZero", "TestNothing", 1))},
			proof.Proven, "Moved:[{ID:{Suite:example.com/calc Name:TestNothing} Note:TestZero",
		},
		"only tests": {
			files{"calc.go": subtracts + doubles}, testFile(oldTest, testDouble), proof.Passing, "OnlyTests:true NewlyRun:[{Path:calc.go Ran:[5]|Name:Double Line:5 New:false Outcome:caught",
		},
		"a fix and a shell script": {nil, goFix.with(files{"export.sh": "echo done\n"}), proof.Proven, "Unreached:[export.sh]"},
		"a fix and a test in Ruby": {nil, goFix.with(files{"test/sum_test.rb": "puts 1\n"}), proof.Proven, "Unreached:[test/sum_test.rb]"},
	})
}

func TestASwallowedCrashDoesNotProveARefactor(t *testing.T) {
	t.Parallel()
	const (
		body  = "(cents, count):\n    if count > 10:\n        return cents * count * 9 // 10\n    return cents * count\n"
		serve = "\ndef serve(handler):\n    try:\n        return handler()\n    except Exception:\n        return 500\n"
		tests = "import unittest\nimport shop\n\nclass T(unittest.TestCase):\n    def test_price(self):\n        self.assertEqual(shop.price(10, 1), 10)\n"
	)
	base := files{
		"requirements.txt": "\n", ".github/draftproof.yml": "setup: [python -V]\ntest: python -m unittest\n",
		"shop.py": "def price" + body + serve, "test_shop.py": tests,
	}
	outcome, _ := try(t, defaults(), base, files{
		"shop.py":      "def price(cents, count):\n    return cost(cents, count)\n\ndef cost" + body + serve,
		"test_shop.py": tests + "    def test_cost(self):\n        self.assertEqual(shop.serve(lambda: shop.cost(10, 20)), 180)\n",
	})
	expect(t, outcome, proof.Passing, "Fixed:[]", "Outcome:moved")
}

func TestAStatedRequireStillWithholdsAnUntestedChange(t *testing.T) {
	t.Parallel()
	rules := defaults()
	rules.Require = string(proof.TestsChanged)
	if outcome, _ := try(t, rules, goBase, files{"README.md": "# Calc\n"}); outcome.Kind != attempt.Failing || outcome.Proof.Verdict != proof.Untested {
		t.Errorf("got %s: %s", outcome.Kind, outcome.Reason)
	}
}

func TestTheModelIsAskedOnceAndNeverPushed(t *testing.T) {
	t.Parallel()
	_, sent := try(t, defaults(), goBase, goFix.with(files{"calc.go": adds + doubles}))
	if strings.Count(sent, "calc.go:5 Double: no test runs it") != 1 {
		t.Errorf("the model was not asked once about Double: %s", sent)
	}
	outcome, sent := try(t, defaults(), goBase, files{"static/site.css": "a { color: teal }\n"})
	if outcome.Kind != attempt.Ready || strings.Contains(sent, "verdict would be") || strings.Contains(sent, "A reviewer will") {
		t.Errorf("a change of looks is %s, and the model was sent: %s", outcome.Kind, sent)
	}
}
