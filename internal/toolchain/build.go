package toolchain

import (
	"path"
	"regexp"
	"slices"

	"github.com/draftproof/draftproof/internal/outline"
)

// Edit is a changed file. Old or New is nil where the file does not exist.
type Edit = outline.Edit

// ExtraBuild compiles code that a change bears on, and that the test command leaves out.
type ExtraBuild struct {
	// Argv runs in the project's folder. It is nil if no build here can take in the files.
	Argv []string
	// Files are what to name if the build cannot be made.
	Files []string
	// Errors picks the errors out of the output. Nil takes all of it.
	Errors *regexp.Regexp
}

// ExtraBuilds lists the builds that the edits call for.
func (p Project) ExtraBuilds(edits []Edit) []ExtraBuild {
	if p.language == nil || p.language.extraBuilds == nil {
		return nil
	}
	return p.language.extraBuilds(p, slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool {
		return !p.Holds(e.Path) || !slices.Contains(p.language.extensions, path.Ext(e.Path))
	}))
}

// TestsCompile reports whether the test command is sure to compile a file, which then needs no parser.
func (p Project) TestsCompile(file string, content []byte) bool {
	return p.language != nil && p.language.testsCompile != nil && len(p.JUnit) == 0 && p.Holds(file) &&
		slices.Contains(p.language.extensions, path.Ext(file)) && p.language.testsCompile(p, file, content)
}

// jvmTestsCompile speaks for the languages that have no parser apart from their build.
func jvmTestsCompile(p Project, file string, _ []byte) bool {
	return (mavenTool.runs(p.Test) || gradleTool.runs(p.Test)) && path.Ext(file) != ".java" && isIn(file, "main", "test")
}
