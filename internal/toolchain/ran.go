package toolchain

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

// ranTests is what a runner reported, arranged for finding the files that the tests came from.
type ranTests struct {
	files map[string]bool
	// examples are those of the files that hold only doctests.
	examples map[string]bool
	// unplaced are the tests whose file is unknown, or is not in the base and so may have been built from another.
	unplaced []Test
}

// Given returns a sorter that knows what the runner ran. Nil results are ignored.
func (s Sorter) Given(runs ...*Results) Sorter {
	s.ran = &ranTests{files: map[string]bool{}, examples: map[string]bool{}}
	top := Project{Dir: ".", tree: s.project.tree}
	for _, run := range runs {
		if run == nil {
			continue
		}
		for _, test := range run.Tests {
			if test.File != "" {
				isExample := strings.Contains(test.Name, " (examples ")
				s.ran.examples[test.File] = isExample && (s.ran.examples[test.File] || !s.ran.files[test.File])
				s.ran.files[test.File] = true
			}
			if !top.has(test.File) {
				s.ran.unplaced = append(s.ran.unplaced, test)
			}
		}
	}
	return s
}

// DefinesTests reports whether a file holds tests of its own, as against a helper or a fixture.
func (s Sorter) DefinesTests(file string, content []byte) bool {
	isInput := isFixture(file) && !s.isGoPackageFile(file)
	return s.ran != nil && s.ran.files[file] || !isInput && len(testNames(file, content)) > 0
}

// isGoPackageFile reports whether Go builds a file whatever its folder is called.
func (s Sorter) isGoPackageFile(file string) bool {
	return path.Ext(file) == ".go" && !isIn(file, "testdata") && goPackage(s.project, path.Dir(file)) != ""
}

// RanTests reports whether the runner reported a test from a file, even a skipped one. It is false before [Sorter.Given].
func (s Sorter) RanTests(file string, content []byte) bool {
	if s.ran == nil {
		return false
	}
	if s.ran.files[file] {
		return true
	}
	names := testNames(file, content)
	return len(names) > 0 && slices.ContainsFunc(s.ran.unplaced, s.comesFrom(file, names))
}

// UnreportedTests lists the tests that an edit adds to a file, and that no result names.
// It speaks only for names that results spell as the source does.
func (s Sorter) UnreportedTests(file string, old, now []byte, results *Results) (names []string) {
	extension := path.Ext(file)
	isSkippedWhole := func(test Test) bool { return test.File == file && test.Name == WholeFile }
	if !s.strict || slices.Contains(jvmExtensions, extension) || slices.ContainsFunc(results.Tests, isSkippedWhole) {
		return nil
	}
	known, isNode := testNames(file, old), slices.Contains(nodeExtensions, extension)
	for _, defined := range outline.Tests(file, now) {
		name := spelledPart(defined.Name)
		isIt := func(test Test) bool { return hasWord(test.Name, name) || isNode && strings.Contains(test.Name, name) }
		switch {
		case slices.Contains(known, name), extension == ".rs" && defined.Marker != "test", isNode && !plainTitle.MatchString(name):
		case !slices.ContainsFunc(results.Tests, isIt):
			names = append(names, name)
		}
	}
	return names
}

// WholeFile is the name of the one result of a Python file that is skipped as it loads.
const WholeFile = "(whole file)"

var plainTitle = regexp.MustCompile(`^\w+( \w+)*$`)

// comesFrom returns a function that reports whether a result is that of one of the tests that a file names.
func (s Sorter) comesFrom(file string, names []string) func(Test) bool {
	stem := stemOf(file)
	switch path.Ext(file) {
	case ".go":
		suite := goPackage(s.project, path.Dir(file))
		return func(test Test) bool {
			return (test.Suite == suite || !s.strict && path.Base(test.Suite) == path.Base(suite)) && slices.Contains(names, test.Name)
		}
	case ".rs":
		suite := rustSuiteOf(s.project, file)
		return func(test Test) bool {
			return (!s.strict || !strings.Contains(suite, " --test ") || test.Suite == suite) &&
				slices.ContainsFunc(strings.Split(test.Name, "::"), func(part string) bool { return slices.Contains(names, part) })
		}
	case ".java", ".kt", ".scala", ".groovy":
		return func(test Test) bool {
			return slices.ContainsFunc(names, func(class string) bool { return hasWord(test.Suite+" "+test.Name, class) })
		}
	}
	return func(test Test) bool {
		if test.File != "" {
			return stemOf(test.File) == stem && !strings.HasSuffix(file, ".py")
		}
		return slices.ContainsFunc(names, func(name string) bool { return hasWord(test.Name, name) })
	}
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// hasWord reports whether text holds word, and not as a part of a longer one.
func hasWord(text, word string) bool {
	isLetter := func(at int) bool {
		return at >= 0 && at < len(text) && (text[at] == '_' || '0' <= text[at] && text[at] <= '9' || 'a' <= text[at]|0x20 && text[at]|0x20 <= 'z')
	}
	for from := 0; word != ""; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		if from += at; !isLetter(from-1) && !isLetter(from+len(word)) {
			return true
		}
	}
	return false
}

// These serve Kotlin, Scala and Groovy, which have no parser.
var (
	jvmMarksTest = regexp.MustCompile(`(?m)^\s*@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)\b|(extends|:)\s+(TestCase|Specification|\w+Spec|\w*FunSuite)\b`)
	jvmClassName = regexp.MustCompile(`(?m)^(?:(?:public|internal|open|final) )*(?:class|object) (\w+)`)
)

// testNames returns what a runner would call the tests that a file defines: functions, titles, or on the JVM classes.
func testNames(file string, content []byte) (names []string) {
	extension := path.Ext(file)
	if slices.Contains(jvmExtensions, extension) && !outline.Knows(file) && jvmMarksTest.Match(content) {
		return captures(jvmClassName, string(content))
	}
	for _, test := range outline.Tests(file, content) {
		if extension != ".java" {
			names = append(names, spelledPart(test.Name))
		} else if class, _, _ := strings.Cut(test.Class, "."); !test.IsAbstract && !slices.Contains(names, class) {
			names = append(names, class)
		}
	}
	return names
}

// spelledPart returns a title up to its first placeholder or escape.
func spelledPart(title string) string {
	if at := strings.IndexAny(title, "%$\\\n"); at >= 0 {
		title = title[:at]
	}
	return strings.TrimSpace(title)
}

// captures returns, for each match, the text of its groups.
func captures(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, strings.TrimSpace(strings.Join(match[1:], "")))
	}
	return found
}
