package proof

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// change is the candidate's edits, sorted by what they mean for the proof.
type change struct {
	candidate, red, oldTests view
	// suites hold the changed test files. Unless anySuite is set, no other suite depends on those files.
	suites   []string
	anySuite bool
	// touched are the suites that hold any changed file.
	touched []string

	// reached says that the test command runs some of the change; unreached names code that it does not.
	reached   bool
	unreached string
	// doubt says why even a test that goes from red to green would prove too little.
	doubt string
}

var baseView = view{name: "base"}

func (l *Lab) sort(changes []gittree.Change) change {
	c := change{candidate: view{name: "candidate", changes: changes}, red: view{name: "red tree"}, oldTests: view{name: "old tests"}}
	sorter, harness := l.Project.Sorter(), l.harness()
	for _, edit := range changes {
		// A new file has no old content.
		old, _ := l.Checkout.ReadFile(edit.Path)
		role := max(sorter.Role(edit.Path, old), sorter.Role(edit.Path, edit.Content))
		suite := ""
		if harness != nil && harness.Suite != nil {
			suite = harness.Suite(edit.Path)
		}
		c.touched = append(c.touched, suite)
		switch {
		case l.namesDependency(edit.Path):
			c.red.changes, c.oldTests.changes, c.reached = append(c.red.changes, edit), append(c.oldTests.changes, edit), true
		case role == toolchain.Source:
			c.oldTests.changes = append(c.oldTests.changes, edit)
		default:
			c.red.changes = append(c.red.changes, edit)
			c.suites, c.anySuite = append(c.suites, suite), c.anySuite || suite == "" || role != toolchain.TestFile
		}
		c.doubt = cmp.Or(c.doubt, doubtAbout(sorter, role, edit, old), l.doubtAboutGenerated(role, edit.Path), l.doubtAboutPointer(edit))

		switch {
		case !l.NeedsTest(edit.Path) || toolchain.IsProse(edit.Path):
		case sorter.Reaches(edit.Path) || role != toolchain.Source && (!toolchain.IsCode(edit.Path) || sorter.IsTestData(edit.Path)) && l.Project.Holds(edit.Path):
			c.reached = true
		case toolchain.IsCode(edit.Path):
			c.unreached = edit.Path
		}
	}
	return c
}

func doubtAbout(sorter toolchain.Sorter, role toolchain.Role, edit gittree.Change, old []byte) string {
	switch {
	case role == toolchain.Snapshot:
		return fmt.Sprintf("The snapshot `%s` changed, and a snapshot only records what the code does now.", edit.Path)
	case role == toolchain.Hook, role == toolchain.TestFile && sorter.Hooks(edit.Path, old) != sorter.Hooks(edit.Path, edit.Content):
		return fmt.Sprintf("Test hooks changed in `%s`, and they can alter what other tests report.", edit.Path)
	case role == toolchain.Source && sorter.InlineTests(edit.Path, old) != sorter.InlineTests(edit.Path, edit.Content):
		return fmt.Sprintf("Changed tests live inside the changed source file `%s`, so they cannot run apart from it.", edit.Path)
	}
	return ""
}

func (l *Lab) doubtAboutPointer(edit gittree.Change) string {
	if l.Checkout.WhyUnfetched(edit) == "" {
		return ""
	}
	return fmt.Sprintf("The submodule or LFS pointer `%s` changed, and the tests did not have what it now points to.", edit.Path)
}

// mayAffect reports whether the changed test files can change a suite's results.
func (c change) mayAffect(suite string) bool {
	return len(c.red.changes) > 0 && (c.anySuite || slices.Contains(c.suites, suite))
}

func (c change) sourceFiles() []string {
	var files []string
	for _, edit := range c.oldTests.changes {
		if !slices.ContainsFunc(c.red.changes, edit.Equal) {
			files = append(files, edit.Path)
		}
	}
	return files
}
