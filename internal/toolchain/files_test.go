package toolchain

import "testing"

func TestADocTestMayOnlyGrowAtItsEnd(t *testing.T) {
	source := func(fence, lines string) []byte {
		return []byte("/// ```" + fence + "\n" + lines + "/// ```\nfn a() {}\n")
	}
	const first, second = "/// assert!(a());\n", "/// assert!(b());\n"
	for name, c := range map[string]struct {
		old, now    []byte
		isRewritten bool
	}{
		"a line at its end":        {source("", first), source("", first+second), false},
		"a line at its start":      {source("", first), source("", "/// return;\n"+first), true},
		"a line less":              {source("", first+second), source("", first), true},
		"it is no longer run":      {source("", first), source("no_run", first+second), true},
		"it is meant to panic":     {source("should_panic", first), source("should_panic", first+second), true},
		"it is meant not to build": {source("compile_fail", first), source("compile_fail", first+second), true},
		"it is as it was":          {source("should_panic", first), source("should_panic", first), false},
	} {
		if got := (Project{Dir: "."}).Sorter().RewritesExamples("src/lib.rs", c.old, c.now); got != c.isRewritten {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
