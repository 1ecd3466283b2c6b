package toolchain

import (
	"fmt"
	"testing"
)

func TestAnAssertionIsToldFromACrash(t *testing.T) {
	const rust = "pub fn half(n: u8) -> u8 {\n    assert!(n > 0);\n    n / 2\n}\n#[test]\nfn halves() {\n    assert!(half(2) == 1, \"wrong\");\n    None::<u8>.expect(\"some\");\n}\n"
	for _, c := range []struct {
		asserted            func(failure) bool
		assertions, crashes []string
	}{
		{goAsserted, []string{"a_test.go:9: got 0", ""}, []string{"--- FAIL: TestA\npanic: runtime error", "panic: test timed out after 1s", "suite.go:87: test panicked: nil"}},
		{
			namesAnAssertion,
			[]string{
				"assert None == 3", "AssertionError: 1 != 2", "Failed: DID NOT RAISE <class 'ValueError'>", "java.lang.AssertionError: expected:<1>",
				"expected: <1>\norg.opentest4j.AssertionFailedError: expected: <1>", "org.junit.ComparisonFailure: expected",
			},
			[]string{"TypeError: 'NoneType' object is not iterable\n>       assert list(f())", "Failed: Timeout >1.0s", "java.lang.NullPointerException", "web.NotFound: 404"},
		},
		{
			nodeAssertion,
			[]string{"Expected values to be strictly equal: 1 !== 2", "Error: expect(received).toBe(expected)", "AssertionError: expected 1 to be 2", "should be equal"},
			[]string{"TypeError: Cannot read properties of undefined", "Error: no such user", "Error: Timeout of 2000ms exceeded", "thrown: \"Exceeded timeout\"", "test timed out after 30ms"},
		},
		{
			rustAssertion,
			[]string{"wrong\nat src/lib.rs:7:5", "note: test did not panic as expected"},
			[]string{"assertion failed: n > 0\nat src/lib.rs:2:5", "some\nat src/lib.rs:8:16", "The test program died in this test."},
		},
	} {
		for i, output := range append(c.assertions, c.crashes...) {
			results := &Results{}
			results.add(ID{"calc", "TestA"}, Failed, output)
			f := failure{results.Tests[0], results, Project{Dir: "."}, func(string) []byte { return []byte(rust) }}
			if want := i < len(c.assertions); c.asserted(f) != want {
				t.Errorf("%q: want an assertion: %t", output, want)
			}
		}
	}
}

func TestTheProductsOwnAssertionIsACrash(t *testing.T) {
	files := map[string]string{"pkg/app.py": "x", "tests/test_app.py": "x", "lib/app.js": "x", "test/app.test.js": "x"}
	for output, want := range map[string]bool{
		"assert None\ntests/test_app.py:4: \n_ _ _\npkg/app.py:3: AssertionError":                                                   false,
		"assert None\npkg/app.py:3: in each\ntests/test_app.py:4: AssertionError":                                                   true,
		"AssertionError\n  File \"/workspace/tests/test_app.py\", line 4, in a\n  File \"/workspace/pkg/app.py\", line 3, in start": false,
		"AssertionError\n  File \"/workspace/tests/test_app.py\", line 4, in a\n  File \"/usr/lib/case.py\", line 9, in fail":       true,
		"AssertionError: no\n    at start (/workspace/lib/app.js:3:1)\n    at /workspace/test/app.test.js:4:1":                      false,
		"AssertionError: no\n    at file:///workspace/test/app.test.js:4:1\n    at each (/workspace/lib/app.js:3:1)":                true,
		"java.lang.AssertionError\n\tat com.shop.App.start(App.java:3)\n\tat com.shop.AppTest.starts(AppTest.java:4)":               false,
		"java.lang.AssertionError: 1\n\tat org.junit.Assert.fail(Assert.java:89)\n\tat com.shop.App.each(App.java:3)":               true,
	} {
		results := &Results{}
		results.add(ID{"app", "starts"}, Failed, output)
		Project{Dir: "."}.Sorter().MarkAssertions(results, func(file string) []byte {
			if content, ok := files[file]; ok {
				return []byte(content)
			}
			return nil
		})
		if results.Tests[0].Asserted != want {
			t.Errorf("%q: want an assertion: %t", output, want)
		}
	}
}

func TestAGoTestThatEndsTheProgramHasNotAsserted(t *testing.T) {
	for output, want := range map[string]bool{"2027/01/05 10:00:00 no settings": false, "    a_test.go:9: got 0": true} {
		results := &Results{crashed: []string{"calc"}}
		results.add(ID{"calc", "TestA"}, Failed, output)
		if goAsserted(failure{Test: results.Tests[0], results: results}) != want {
			t.Errorf("%q: want an assertion: %t", output, want)
		}
	}
}

func TestErrorsAreFoundInTheirOwnFile(t *testing.T) {
	for _, c := range []struct{ file, output string }{
		{"calc/a_test.go", "calc/a_test.go:7:2: undefined: Sum\nother/a_test.go:9:1: no"},
		{"a_test.go", "./a_test.go:7:2: undefined: Sum"},
		{"src/test/java/ATest.java", "[ERROR] /workspace/src/test/java/ATest.java:[7,12] cannot find symbol"},
		{"crate/tests/a.rs", "error[E0425]: cannot find function\n --> tests/a.rs:7:5"},
		{"tests/test_a.py", "  File \"/workspace/tests/test_a.py\", line 7, in <module>"},
		{"test/a.mjs", "file:///workspace/test/a.mjs:7\nimport { sum } from"},
	} {
		var lines []int
		for _, found := range ErrorsIn(c.file, c.output) {
			lines = append(lines, found.Line)
		}
		if fmt.Sprint(lines) != "[7]" {
			t.Errorf("%s: got lines %v from %q", c.file, lines, c.output)
		}
	}
}
