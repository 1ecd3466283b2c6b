package outline

import (
	"cmp"
	"slices"
)

// Test is a test that a file defines.
type Test struct {
	// Name is a function's name or a title. Class is what lies around it: classes joined by ".", Rust modules by "::", suites' titles by a space.
	Name, Class   string
	Line, EndLine int
	// Body is its code without comments, layout or its own name. It tells a moved or renamed test from a lost one.
	Body string
}

// Tests lists the tests that a file defines, in order.
func Tests(path string, content []byte) (tests []Test) {
	f := parse(path, content)
	if f == nil {
		return nil
	}
	for _, t := range f.tests {
		first, last := f.lines(t.whole)
		body := f.code(span{t.whole.start, t.title.start}) + " " + f.code(span{t.title.end, t.whole.end})
		tests = append(tests, Test{Name: t.name, Class: t.class, Line: first, EndLine: last, Body: body})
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
