package outline

import (
	"cmp"
	"regexp"
	"slices"
)

// Test is a test that a file defines.
type Test struct {
	// Name is a function's name or a title. A title that is computed reads "${expression}".
	// Class is what lies around it: classes joined by ".", Rust modules by "::", suites' titles by a space.
	Name, Class   string
	Line, EndLine int
	// Body is its code without comments, layout or its own name. It tells a moved or renamed test from a lost one.
	Body string
	// Marker is the attribute that makes a Rust function a test, without its path: "test", "rstest".
	Marker string
	// IsAbstract says that the outermost Java class is abstract, so that the test runs only under a subclass's name.
	IsAbstract bool
}

// mayHoldTest spares most other files a parse.
var mayHoldTest = regexp.MustCompile(`[Tt]est|it\s*[.(]|specify|Fuzz|Example|Theory|Property|quickcheck`)

// Tests lists the tests that a file defines, in order.
func Tests(path string, content []byte) (tests []Test) {
	if !mayHoldTest.Match(content) {
		return nil
	}
	f := parse(path, content)
	if f == nil {
		return nil
	}
	for _, t := range f.tests {
		first, last := f.lines(t.whole)
		body := f.code(span{t.whole.start, t.title.start}) + " " + f.code(span{t.title.end, t.whole.end})
		tests = append(tests, Test{Name: t.name, Class: t.class, Line: first, EndLine: last, Body: body, Marker: t.marker, IsAbstract: t.isAbstract})
	}
	slices.SortStableFunc(tests, func(a, b Test) int { return cmp.Compare(a.Line, b.Line) })
	return tests
}

// Examples returns each runnable block of a Rust file's doc comments, or the doctests of each Python docstring.
func Examples(path string, content []byte) []string {
	if f := parseAs(&rust, path, content); f != nil {
		return rustExamples(f)
	}
	if f := parseAs(&python, path, content); f != nil {
		return pythonExamples(f)
	}
	return nil
}
