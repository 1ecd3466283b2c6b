package judge

import (
	"testing"

	"github.com/draftproof/draftproof/internal/toolchain"
)

func TestRunsFailAlikeOnlyWithTheSameMessages(t *testing.T) {
	failing := func(output string) Run {
		return Run{Results: &toolchain.Results{Tests: []toolchain.Test{{ID: toolchain.ID{Suite: "a", Name: "old"}, Status: toolchain.Failed, Output: output}}}}
	}
	if !FailAlike(failing("no network"), failing("no network")) {
		t.Error("the same failure is called another")
	}
	if FailAlike(failing("no network, in instrumented code"), failing("no network")) {
		t.Error("a reworded failure is called the same")
	}
}

func TestAFailuresPlaceIsInItsTest(t *testing.T) {
	for output, want := range map[string]string{
		"    a_test.go:12: false":                                                            "a_test.go 12",
		"thread 'a' panicked at src/lib.rs:7:5:":                                             "lib.rs 7",
		"  File \"/workspace/tests/a.py\", line 3, in test":                                  "a.py 3",
		"\tat org.junit.TestCase.x(TestCase.java:1)\n\tat a.CartTest.adds(CartTest.java:40)": "CartTest.java 40",
		"  at add (/workspace/src/a.js:1:1)\n  at /workspace/src/a.test.js:8:3":              "a.test.js 8",
	} {
		if file, line := failsAt(output); file+" "+line != want {
			t.Errorf("%q fails at %s %s, want %s", output, file, line, want)
		}
	}
}

func TestFailuresAreComparedByWhatTheySay(t *testing.T) {
	const (
		goPanic = "--- FAIL: TestA (0.00s)\npanic: nil map [recovered]\n\ngoroutine 7 [running]:\ncalc.Add(0xc000)\n\t/workspace/a.go:3 +0x1d\n"
		pytest  = "OSError: no network\n    def test_a():\n>       fetch(1)\nE       OSError: no network\n\ntests/test_a.py:3: OSError"
		python  = "Traceback (most recent call last):\n  File \"a.py\", line 3, in test_a\n    fetch(1)\nOSError: no network\n"
		jest    = "Error: no server\n\n  2 | it('a', () => {\n> 3 |   fetch(1)\n    |   ^\n    at Object.<anonymous> (a.js:3:3)"
		java    = "refused\njava.net.ConnectException: refused\n\tat a.B.c(B.java:3)\n\t... 12 more"
		rust    = "thread 'a' (41) panicked at src/a.rs:3:5:\nno file\nstack backtrace:\n   0: calc::add"
	)
	for _, c := range []struct {
		name, before, again, now string
		want                     similarity
	}{
		{"no output", "", "", "", same},
		{"output at last", "", "", "wrong", different},
		{"Go's stack", goPanic, "", "--- FAIL: TestA (0.31s)\npanic: nil map [recovered]\n\ngoroutine 9 [running]:\ncalc.sum(0xc111)\n", same},
		{"pytest's source", pytest, "", "OSError: no network\n    def test_a():\n>       get(2)\nE       OSError: no network\n\ntests/test_a.py:9: OSError", same},
		{"pytest's error", pytest, "", "NameError: get\n>       get(2)\nE       NameError: get", different},
		{"Python's frames", python, "", "Traceback (most recent call last):\n  File \"a.py\", line 8, in test_a\n    get(2)\n  File \"b.py\", line 1, in get\n    x\nOSError: no network\n", same},
		{"Jest's frame", jest, "", "Error: no server\n\n> 8 |   get(2)\n    |   ^\n    at get (b.js:1:1)\n    at Object.<anonymous> (a.js:8:3)", same},
		{"Java's frames", java, "", "refused\njava.net.ConnectException: refused\n\tat a.B.d(B.java:9)\n\t... 13 more", same},
		{"Rust's thread", rust, "", "thread 'a' (57) panicked at src/a.rs:8:5:\nno file\nstack backtrace:\n   0: calc::sum", same},
		{"a crash after more TAP", "ok 1 - a\n1..1\nError: no module", "", "ok 1 - a\n# Subtest: b\nok 2 - b\n1..2\nError: no module", same},
		{"a crash among more pytest", "collected 2 items\na.py .\nFatal error", "", "collected 3 items\na.py .. [ 66%]\nFatal error", same},
		{"another crash", "ok 1 - a\nno module here", "", "ok 1 - a\nout of memory", different},
		{"another value", "got 3, want 5", "got 3, want 5", "got 4, want 5", altered},
		{"another sign", "got 10.25", "", "got -10.25", altered},
		{"other decimals", "got 10.25", "", "got 10.99", altered},
		{"a log line is reworded", "connecting to db\ndial: no network", "", "opening it\ndial: no network", altered},
		{"only the start was kept", "no network\nat fir\n[…]\n", "", "no network\nat first\nand then", same},
		{"a kept start differs", "no network\nat fir\n[…]\n", "", "nil pointer\nat first", different},
		{"one more case", "a: wrong", "", "b: wrong\na: wrong", altered},
		{"one case fewer", "a: wrong\nb: wrong", "", "b: wrong", same},
		{"a port", "dial localhost:4001 refused", "dial localhost:4702 refused", "dial localhost:4333 refused", same},
		{"a time", "at 22:10:01 no answer", "at 22:10:07 no answer", "at 22:11:30 no answer", same},
		{"a random word", "no table qwjz here", "no table plmx here", "no table aaaa here", same},
		{"two messages make no wildcard", "timed out", "no network", "nil pointer", different},
	} {
		var others []string
		if c.again != "" {
			others = []string{c.again}
		}
		if got := (messages{}).compare(c.now, c.before, others...); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
