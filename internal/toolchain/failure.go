package toolchain

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

// MarkAssertions sets [Test.Asserted]. read returns a file of the tree on which the tests ran.
func (s Sorter) MarkAssertions(results *Results, read func(file string) []byte) {
	asserted := namesAnAssertion
	if s.tested != nil && s.tested.asserted != nil {
		asserted = s.tested.asserted
	}
	for i, test := range results.Tests {
		failed := failure{test, results, s.project, read}
		results.Tests[i].Asserted = test.Status == Failed && asserted(failed) && !s.isRaisedByProduct(failed)
	}
}

var (
	pythonFrame = regexp.MustCompile(`(?m)^(?:\s*File ")?(\S+\.py)(?::\d+: |", line )`)
	nodeFrame   = regexp.MustCompile(`(?m)^\s+(?:at|❯) (?:.* \(?)?(?:file://)?(\S+\.[cm]?[jt]sx?):\d+`)
	// jvmAssertStatement captures the class that threw. The libraries' own frames, or a test's, are on top of their errors.
	jvmAssertStatement = regexp.MustCompile(`(?m)^java\.lang\.AssertionError\b(?s:.*?)^\s+at (\S+)\(`)
	jvmTestCode        = regexp.MustCompile(`(?i)junit|hamcrest|assert|truth|test|spec|it\.`)
)

// isRaisedByProduct reports whether the innermost frame of the repository is not test code. An assertion there is a crash.
func (s Sorter) isRaisedByProduct(f failure) bool {
	output := colourCode.ReplaceAllString(f.Output, "")
	if thrower := jvmAssertStatement.FindStringSubmatch(output); thrower != nil {
		return !jvmTestCode.MatchString(thrower[1])
	}
	frames := pythonFrame.FindAllStringSubmatch(output, -1)
	slices.Reverse(frames)
	for _, frame := range append(frames, nodeFrame.FindAllStringSubmatch(output, -1)...) {
		file := fromRoot(frame[1], f.project.Dir)
		if content := f.read(file); content != nil {
			return s.Role(file, content) == Source
		}
	}
	return false
}

// failure is a failed test with what it takes to tell why.
type failure struct {
	Test
	results *Results
	project Project
	read    func(file string) []byte
}

func (f failure) firstLine() string {
	line, _, _ := strings.Cut(colourCode.ReplaceAllString(strings.TrimSpace(f.Output), ""), "\n")
	return line
}

var (
	colourCode = regexp.MustCompile(`\x1b\[[\d;]*m`)
	// assertionError matches how the test libraries of Python and the JVM begin a failure.
	assertionError = regexp.MustCompile(`(?m)^(assert |Failed: (DID NOT|[^T])|Expected( nothing|:)$|([\w$]+\.)*(\w*Assertion\w*|ComparisonFailure|MultipleFailuresError|ConditionNotSatisfiedError|SpockComparisonFailure)\b|org\.mockito\.exceptions\.verification\.)`)
	goCrash        = regexp.MustCompile(`(?m)^\s*(panic: |fatal error: |signal: )|test panicked: `)
	goTestLog      = regexp.MustCompile(`(?m)^\s*\S+_test\.go:\d+: `)
	// nodeCrash is a list of the others, as each library has its own words for an assertion.
	nodeCrash    = regexp.MustCompile(`(?i)^(uncaught )?(\w*(Error|Exception)( \[\w+\])?:|thrown:|error thrown in test|rejected promise)|time(d )?out|did not finish|never resolved|exited without ending|plan != count|is not (a function|defined|iterable|a constructor)|cannot (read|destructure)`)
	nodeAsserted = regexp.MustCompile(`^(\w*Assertion\w*( \[\w+\])?:|Error: (expect|Snapshot|promise resolved))`)
	rustPlace    = regexp.MustCompile(`(?m)^at (\S+\.rs):(\d+):\d+$`)
	rustAsserted = regexp.MustCompile(`(?m)^assertion |did not panic as expected`)
	rustAsserts  = regexp.MustCompile(`assert|panic!`)
)

func namesAnAssertion(f failure) bool { return assertionError.MatchString(f.Output) }

// goAsserted also reads a subtest's parents, under which its panic may be printed.
func goAsserted(f failure) bool {
	for id := f.ID; id.Name != "." && id.Name != "/"; id.Name = path.Dir(id.Name) {
		if test, _ := f.results.Find(id); goCrash.MatchString(test.Output) {
			return false
		}
	}
	// A test that ends the program, as through log.Fatal, has logged no line of its own.
	return !slices.Contains(f.results.Crashed(), f.Suite) || goTestLog.MatchString(f.Output)
}

func nodeAssertion(f failure) bool {
	return nodeAsserted.MatchString(f.firstLine()) || !nodeCrash.MatchString(f.firstLine())
}

// rustAssertion reads the line that panicked, since every failure is a panic and a message can be anything.
func rustAssertion(f failure) bool {
	place := rustPlace.FindStringSubmatch(f.Output)
	if place == nil || strings.HasSuffix(f.Suite, " --doc") {
		return rustAsserted.MatchString(f.Output)
	}
	file := path.Join(f.project.Dir, place[1])
	content := f.read(file)
	number, _ := strconv.Atoi(place[2])
	holdsIt := func(function outline.Function) bool { return function.Line <= number && number <= function.EndLine }
	lines := strings.Split(string(content), "\n")
	if number < 1 || number > len(lines) || rustRole(file, content) == Source && slices.ContainsFunc(outline.Functions(file, content), holdsIt) {
		return false
	}
	return rustAsserted.MatchString(f.Output) || rustAsserts.MatchString(lines[number-1])
}

var (
	missingName = regexp.MustCompile(`(?:has no attribute|does not have the attribute|cannot import name|No module named|NameError: name|an export named|Cannot find module) '([^']+)'` +
		`|([\w$.]+)\)? is not (?:a function|a constructor|defined)|Property ` + "`?" + `(\w+)` + "`?" + ` does not exist`)
	miscalled = regexp.MustCompile(`(\w+)\(\) (?:got an unexpected keyword argument|takes (?:from \d+ to )?\d+ positional argument|missing \d+ required)`)
	nameWord  = regexp.MustCompile(`[\w$]+`)
)

// MissingNames reads a failure in an interpreted language. It returns the words of the names that were
// not found, and a function that was called with arguments which it does not take.
func MissingNames(output string) (missing []string, function string) {
	for _, match := range missingName.FindAllStringSubmatch(output, -1) {
		missing = append(missing, nameWord.FindAllString(strings.Join(match[1:], " "), -1)...)
	}
	if match := miscalled.FindStringSubmatch(output); match != nil {
		function = match[1]
	}
	return missing, function
}

// errorPlace matches a file and line as compilers and interpreters print them, such as `a.go:3:1`, `A.java:[3,1]` and `File "a.py", line 3`.
var errorPlace = regexp.MustCompile(`([\w./@$+-]+\.\w+)(?::\[?|", line |\()(\d+)`)

var errorMessage = regexp.MustCompile(`(?m)^(E +)?(\w*[Ee]rror\b|\[ERROR|\S+:\d+:\d+: |\S+:? (- )?error\b).*`)

// ErrorsIn finds the places in a file that a broken suite's output blames.
func ErrorsIn(file, output string) (errors []outline.Error) {
	output = colourCode.ReplaceAllString(output, "")
	// The rest may quote the source, and so name what is not at fault.
	message := strings.Join(errorMessage.FindAllString(output, -1), "\n")
	for _, match := range errorPlace.FindAllStringSubmatch(output, -1) {
		named := path.Clean(match[1])
		if strings.HasSuffix("/"+file, "/"+named) || strings.HasSuffix(named, Workspace+"/"+file) {
			line, _ := strconv.Atoi(match[2])
			errors = append(errors, outline.Error{Line: line, Message: message})
		}
	}
	return errors
}
