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
