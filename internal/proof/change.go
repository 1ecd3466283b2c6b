package proof

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// change is the candidate's edits, sorted by what they mean for the proof.
type change struct {
	judge.Change
	// tests are the edits to tests and their settings; manifests name approved dependencies; source is the rest.
	tests, manifests, source []gittree.Change
	// helpers are the source files that may only help tests, and product the others.
	helpers, product []gittree.Change
}

var baseView = view{name: string(judge.Base)}

// sort sorts edits as the sorter sees their files.
func (l *Lab) sort(changes []gittree.Change, sorter toolchain.Sorter) (c change) {
	harness := l.harness()
	c.Command, c.OwnReport, c.CanNarrow = CommandLine(l.Project.Test), len(l.Project.JUnit) > 0, harness != nil && harness.Only != nil
	for _, edit := range changes {
		// A new file has no old content.
		old, _ := l.Checkout.ReadFile(edit.Path)
		role := max(sorter.Role(edit.Path, old), sorter.Role(edit.Path, edit.Content))
		setsUpTests := !l.namesDependency(edit.Path) && sorter.SettingsChanged(edit.Path, old, edit.Content)
		suites := l.suitesOf(edit.Path)
		suite := suites[0]
		c.EditedFiles, c.EditedSuites = append(c.EditedFiles, edit.Path), append(c.EditedSuites, suites...)
		switch {
		case l.namesDependency(edit.Path):
			c.manifests, c.Reached = append(c.manifests, edit), true
		case role == toolchain.Source && !setsUpTests:
			c.source = append(c.source, edit)
		default:
			c.tests, c.TestSuites = append(c.tests, edit), append(c.TestSuites, suite)
			c.TestFiles = append(c.TestFiles, edit.Path)
			c.AnySuite = c.AnySuite || suite == "" || role != toolchain.TestFile || setsUpTests
		}
		if setsUpTests {
			c.Doubt = cmp.Or(c.Doubt, fmt.Sprintf("The test script or runner settings in `%s` changed, and they decide what runs and what passes.", edit.Path))
		}
		c.Doubt = cmp.Or(c.Doubt, doubtAbout(sorter, role, edit, old), l.doubtAboutGenerated(role, edit.Path), l.doubtAboutPointer(edit))

		switch {
		case !l.NeedsTest(edit.Path) || toolchain.IsProse(edit.Path):
		case setsUpTests, sorter.Reaches(edit.Path),
			role != toolchain.Source && (!toolchain.IsCode(edit.Path) || sorter.IsTestData(edit.Path)) && l.Project.Holds(edit.Path):
			c.Reached = true
		case toolchain.IsCode(edit.Path):
			c.Unreached = edit.Path
		}
	}
	c.EditsSource, c.EditsTests, c.AddsDependencies = len(c.source)+len(c.manifests) > 0, len(c.tests) > 0, len(c.manifests) > 0
	return c
}

// sortHelpers sets apart the source files that only tests are seen to use. Each tree takes the side that could not favour the change:
// the red tree has their new form, and the old tests run with both.
func (l *Lab) sortHelpers(c *change, changes []gittree.Change, sorter toolchain.Sorter) {
	edits := make([]toolchain.Edit, len(changes))
	for i, change := range changes {
		// A new file has no old content.
		old, _ := l.Checkout.ReadFile(change.Path)
		edits[i] = editOf(change, old)
	}
	mayHelp := sorter.MayHelpTests(edits)
	isProduct := func(edit gittree.Change) bool { return !mayHelp[edit.Path] && !toolchain.IsProse(edit.Path) }
	editsProduct := slices.ContainsFunc(c.source, isProduct)
	for _, edit := range c.source {
		// Code that is all of the change is what the change is about.
		if mayHelp[edit.Path] && (editsProduct || !toolchain.IsCode(edit.Path)) {
			c.helpers = append(c.helpers, edit)
		} else {
			c.product = append(c.product, edit)
		}
	}
	isOld := func(edit gittree.Change) bool { _, err := l.Checkout.ReadFile(edit.Path); return err == nil }
	c.EditsHelpers = len(c.product) > 0 && slices.ContainsFunc(c.helpers, isOld)
	if len(c.helpers) > 0 {
		c.EditsTests, c.AnySuite = true, true
	}
	if deleted, importer := l.Project.StillImported(edits); deleted != "" {
		c.Doubt = cmp.Or(c.Doubt, fmt.Sprintf("The change deletes `%s`, which `%s` still imports.", deleted, importer))
	}
}

func editOf(change gittree.Change, old []byte) toolchain.Edit {
	edit := toolchain.Edit{Path: change.Path, Old: old}
	if !change.Deleted {
		// An empty file exists too.
		edit.New = append([]byte{}, change.Content...)
	}
	return edit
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

// uncollected names the changed test files of which the runner reported no test, and the new tests that it left out of others.
func (l *Lab) uncollected(files []gittree.Change, results *toolchain.Results) (found []Finding) {
	sorter := l.Project.Sorter().Given(results)
	// What a suite that does not load holds is not known.
	isUnloaded := func(file string) bool {
		return slices.ContainsFunc(results.Broken, func(b toolchain.Breakage) bool {
			return b.Stage != toolchain.Outside && slices.Contains(l.suitesOf(file), b.Suite)
		})
	}
	for _, file := range files {
		switch constraint := toolchain.GoConstraint(file.Content); {
		case file.Deleted || isUnloaded(file.Path) || !sorter.DefinesTests(file.Path, file.Content):
		case sorter.RanTests(file.Path, file.Content):
			old, _ := l.Checkout.ReadFile(file.Path)
			for _, name := range sorter.UnreportedTests(file.Path, old, file.Content, results) {
				found = append(found, Finding{ID: toolchain.ID{Suite: file.Path, Name: name}, Note: "is new, and has no result"})
			}
		case constraint != "":
			found = append(found, Finding{ID: toolchain.ID{Name: file.Path}, Note: fmt.Sprintf("has tests that `%s` leaves out", constraint)})
		default:
			found = append(found, Finding{ID: toolchain.ID{Name: file.Path}, Note: "has tests, none of which has a result"})
		}
	}
	return found
}

// suitesOf lists what a file's suite may be called. The first is the runner's own name, or empty if any suite may depend on the file.
// A report of the repository's own calls a suite by its file, or by its module.
func (l *Lab) suitesOf(file string) []string {
	suite := ""
	if harness := l.harness(); harness != nil && harness.Suite != nil {
		suite = harness.Suite(file)
	}
	return []string{suite, file, strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", ".")}
}

// trees are the views of all but the candidate.
func (c change) trees() map[judge.Tree]*view {
	trees := map[judge.Tree]*view{
		judge.Base:                {},
		judge.Red:                 {changes: sorted(c.tests, c.helpers), withoutOwn: true},
		judge.RedWithDependencies: {changes: sorted(c.tests, c.helpers, c.manifests)},
		judge.OldTests:            {changes: sorted(c.source, c.manifests)},
		judge.OldHelpers:          {changes: sorted(c.product, c.manifests)},
	}
	for tree, v := range trees {
		v.name = string(tree)
	}
	return trees
}

func sorted(lots ...[]gittree.Change) []gittree.Change {
	return slices.SortedFunc(slices.Values(slices.Concat(lots...)), func(a, b gittree.Change) int { return cmp.Compare(a.Path, b.Path) })
}

// absentFrom lists the changed files that a red tree has in their old form.
func (c change) absentFrom(tree judge.Tree) (files []string) {
	edits := sorted(c.product, c.manifests)
	if tree == judge.RedWithDependencies {
		edits = c.product
	}
	for _, edit := range edits {
		files = append(files, edit.Path)
	}
	return files
}
