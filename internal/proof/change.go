package proof

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/outline"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
)

// change is the candidate's edits, sorted by what they mean for the proof.
type change struct {
	judge.Change
	// tests are the edits to tests and their settings; manifests name approved dependencies; source is the rest.
	tests, manifests, source []gittree.Change
	// helpers are the source files that may only help tests, and product the others.
	helpers, product []gittree.Change
	// inline are the source files whose inline tests changed. withNewTests are their old code with the new tests,
	// and withOldTests the other way round.
	inline, withNewTests, withOldTests []gittree.Change
	// unreached is the changed code that the test command cannot run.
	unreached []string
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
			c.addSource(edit, old)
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
			c.unreached = append(c.unreached, edit.Path)
		}
	}
	c.EditsSource, c.EditsTests, c.AddsDependencies = len(c.source)+len(c.manifests) > 0, len(c.testCode()) > 0, len(c.manifests) > 0
	c.SourceIsProse = len(c.manifests) == 0 && !slices.ContainsFunc(c.source, func(edit gittree.Change) bool { return !toolchain.IsProse(edit.Path) })
	return c
}

// addSource takes an edit to a source file apart, if it is also one to the tests inside that file.
func (c *change) addSource(edit gittree.Change, old []byte) {
	if old == nil || edit.Deleted || outline.InlineTests(edit.Path, old) == outline.InlineTests(edit.Path, edit.Content) {
		c.source = append(c.source, edit)
		return
	}
	// The file's name does not say in which suite its tests run.
	c.inline, c.AnySuite = append(c.inline, edit), true
	part := edit
	part.Content = outline.WithTestsOf(edit.Path, old, edit.Content)
	c.withNewTests = append(c.withNewTests, part)
	if !sameCode(edit.Path, old, edit.Content) {
		part.Content = outline.WithTestsOf(edit.Path, edit.Content, old)
		c.source, c.withOldTests = append(c.source, edit), append(c.withOldTests, part)
	}
}

// testCode lists the changed files that hold tests or serve them.
func (c change) testCode() []gittree.Change { return slices.Concat(c.tests, c.inline) }

// editsTo gives the files among changes to a checkout in their old and new forms.
func editsTo(checkout *workspace.Checkout, changes []gittree.Change) []toolchain.Edit {
	edits := make([]toolchain.Edit, len(changes))
	for i, change := range changes {
		// A new file has no old content.
		old, _ := checkout.ReadFile(change.Path)
		edits[i] = editOf(change, old)
	}
	return edits
}

// productFiles lists the base's source files that the tests can run.
func (l *Lab) productFiles(sorter toolchain.Sorter) (files []string) {
	for _, entry := range l.Checkout.Entries {
		if outline.Knows(entry.Path) && sorter.Reaches(entry.Path) && sorter.Role(entry.Path, l.read(nil, entry.Path)) == toolchain.Source {
			files = append(files, entry.Path)
		}
	}
	return files
}

// sortHelpers sets apart the source files that only tests are seen to use. Each tree takes the side that could not favour the change:
// the red tree has their new form, and the old tests run with both.
func (l *Lab) sortHelpers(c *change, edits []toolchain.Edit, sorter toolchain.Sorter) {
	mayHelp := sorter.MayHelpTests(edits)
	isProduct := func(edit gittree.Change) bool { return !mayHelp[edit.Path] && !toolchain.IsProse(edit.Path) }
	editsProduct := slices.ContainsFunc(c.source, isProduct)
	for _, edit := range c.source {
		// Code that is all of the change is what the change is about.
		if mayHelp[edit.Path] && !isAmong(edit, c.inline) && (editsProduct || !toolchain.IsCode(edit.Path)) {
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
	case role == toolchain.Source && !edit.Deleted && sorter.RewritesExamples(edit.Path, old, edit.Content):
		return fmt.Sprintf("A test inside the source file `%s` changed, and its old form cannot run on the new code.", edit.Path)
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
	withOldTests := func(source []gittree.Change) []gittree.Change {
		return append(slices.DeleteFunc(slices.Clone(source), func(edit gittree.Change) bool { return isAmong(edit, c.inline) }), c.withOldTests...)
	}
	trees := map[judge.Tree]*view{
		judge.Base:                {},
		judge.Red:                 {changes: sorted(c.tests, c.helpers, c.withNewTests), withoutOwn: true},
		judge.RedWithDependencies: {changes: sorted(c.tests, c.helpers, c.withNewTests, c.manifests)},
		judge.OldTests:            {changes: sorted(withOldTests(c.source), c.manifests)},
		judge.OldHelpers:          {changes: sorted(withOldTests(c.product), c.manifests)},
	}
	for tree, v := range trees {
		v.name = string(tree)
	}
	return trees
}

func sorted(lots ...[]gittree.Change) []gittree.Change {
	return slices.SortedFunc(slices.Values(slices.Concat(lots...)), func(a, b gittree.Change) int { return cmp.Compare(a.Path, b.Path) })
}

func isAmong(edit gittree.Change, changes []gittree.Change) bool {
	return slices.ContainsFunc(changes, func(c gittree.Change) bool { return c.Path == edit.Path })
}
