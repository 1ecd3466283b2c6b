package toolchain

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

// junitHarness runs the repository's own command as it is, and reads the reports that its file names.
func junitHarness(p Project) *Harness {
	return &Harness{
		Argv: p.Test, ReadsWorkspace: true,
		// Without these, jest-junit names no file, and leaves out one that fails to load.
		Env: []string{"JEST_JUNIT_ADD_FILE_ATTRIBUTE=true", "JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true"},
		Read: func(run Run) (results Results) {
			// Some file systems round times down.
			reader := junitReader{Results: &results, since: time.Now().Add(-2 * time.Second), done: map[string]bool{}}
			_, _ = io.Copy(io.Discard, run.Output)
			for _, glob := range p.JUnit {
				glob = path.Join(p.Dir, glob)
				reader.place = func(test junitCase) (ID, string) { return test.place(p, glob) }
				reader.placeBroken = func(test junitCase) string {
					id, _ := test.owner().place(p, glob)
					return cmp.Or(id.Suite, wholeRun)
				}
				reader.readFiles(run.Workspace, glob)
			}
			return results
		},
	}
}

// junitSuite is a <testsuite> or <testsuites> that is being read.
type junitSuite struct {
	parent     *junitSuite
	name, file string
	// failures and errors are as it declares them; listed counts those found inside it.
	failures, errors, listed int
	hasSuites, hasTests      bool
	isRoot, isBroken         bool
	// tried are its tests so far, and groups the titles that they are listed under.
	tried  map[ID]ID
	groups map[string]bool
}

// junitCase is a <testcase>.
type junitCase struct {
	Class    string         `xml:"classname,attr"`
	Name     string         `xml:"name,attr"`
	File     string         `xml:"file,attr"`
	Status   string         `xml:"status,attr"`
	Result   string         `xml:"result,attr"`
	Failures []junitProblem `xml:"failure"`
	Errors   []junitProblem `xml:"error"`
	Skipped  *junitProblem  `xml:"skipped"`
	// These are the failed tries of a test that then passed.
	FlakyFailures []junitProblem `xml:"flakyFailure"`
	FlakyErrors   []junitProblem `xml:"flakyError"`
	Printed       string         `xml:"system-out"`

	report string
	suite  *junitSuite
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

func (c junitCase) says(words ...string) bool {
	return slices.Contains(words, strings.ToLower(c.Status)) || slices.Contains(words, strings.ToLower(c.Result))
}

func (c junitCase) status() Status {
	switch {
	case len(c.Failures)+len(c.Errors) > 0, c.says("fail", "failed", "failure", "error"):
		return Failed
	case c.Skipped != nil, c.says("notrun", "disabled", "skip", "skipped", "suppressed", "ignored", "pending", "untested"):
		return Skipped
	}
	return Passed
}

// problem returns what the case says first about its failure or skip.
func (c junitCase) problem() junitProblem {
	if all := c.problems(); len(all) > 0 {
		return all[0]
	}
	return junitProblem{}
}

func (c junitCase) problems() []junitProblem {
	if c.status() == Skipped && c.Skipped != nil {
		return []junitProblem{*c.Skipped}
	}
	return slices.Concat(c.Failures, c.Errors, c.FlakyFailures, c.FlakyErrors)
}

func (c junitCase) output() string {
	var text []string
	for _, problem := range c.problems() {
		if !strings.Contains(problem.Text, problem.Message) {
			text = append(text, problem.Message)
		}
		text = append(text, strings.TrimSpace(problem.Text))
	}
	// CTest gives a failure no text but what the test printed.
	return xmlColour.ReplaceAllString(cmp.Or(strings.TrimSpace(strings.Join(text, "\n")), c.Printed), "")
}

// junitReader adds JUnit reports to results.
type junitReader struct {
	*Results
	// place returns a case's ID, before any ordinal, and its file.
	place func(junitCase) (ID, string)
	// placeBroken names the suite that a case says is broken.
	placeBroken func(junitCase) string
	// describe returns a case's message. Optional.
	describe func(junitCase) string
	// since is when the command started. An older report was only moved or copied by it.
	since time.Time
	// done keeps a report that two globs match from being read twice. Optional.
	done map[string]bool
}

func (r junitReader) readFiles(files fs.FS, glob string) {
	reports, err := doublestar.Glob(files, glob, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if err != nil {
		r.Unreadable = err.Error()
	}
	// Ordinals follow the order of reading.
	slices.Sort(reports)
	for _, report := range reports {
		if err := r.readFile(files, report); err != nil {
			r.Unreadable = fmt.Sprintf("%s: %v", report, err)
			return
		}
	}
}

func (r junitReader) readFile(files fs.FS, report string) error {
	if r.done[report] {
		return nil
	} else if r.done != nil {
		r.done[report] = true
	}
	file, err := files.Open(report)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && !info.ModTime().IsZero() && info.ModTime().Before(r.since) {
		return nil
	}
	return r.read(report, file)
}

var errEmptyReport = errors.New("it holds no XML element")

func (r junitReader) read(report string, source io.Reader) error {
	bounded := &boundedReport{source: source}
	decoder := newXMLDecoder(legalXML(bounded), nil)
	suite, empty := &junitSuite{isRoot: true}, true
	for ; r.Unreadable == ""; bounded.nextEntry() {
		token, err := decoder.Token()
		switch element := token.(type) {
		case xml.StartElement:
			empty = false
			switch test := (junitCase{report: report, suite: suite}); element.Name.Local {
			case "testsuite", "testsuites":
				suite = suite.open(element)
			case "testcase":
				if err = decoder.DecodeElement(&test, &element); err == nil {
					r.take(test)
				}
			case "failure", "error":
				test.Errors = make([]junitProblem, 1)
				if err = decoder.DecodeElement(&test.Errors[0], &element); err == nil && suite.parent != nil {
					r.take(test)
				}
			}
		case xml.EndElement:
			if element.Name.Local == "testsuite" || element.Name.Local == "testsuites" {
				r.close(junitCase{report: report, suite: suite})
				suite = suite.parent
			}
		}
		switch {
		case errors.Is(err, io.EOF) && empty:
			return errEmptyReport
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
	return nil
}

func (s *junitSuite) open(element xml.StartElement) *junitSuite {
	s.hasSuites = true
	inner := &junitSuite{parent: s, file: s.file, isRoot: element.Name.Local == "testsuites"}
	for _, attribute := range element.Attr {
		switch attribute.Name.Local {
		case "name":
			inner.name = shortName(attribute.Value)
		case "file", "filepath":
			inner.file = shortName(attribute.Value)
		case "failures":
			inner.failures, _ = strconv.Atoi(attribute.Value)
		case "errors":
			inner.errors, _ = strconv.Atoi(attribute.Value)
		}
	}
	return inner
}

// close notes the failures that a suite counts and does not list. The case stands for the suite itself.
func (r junitReader) close(whole junitCase) {
	suite := whole.suite
	if counted := suite.counted(); counted > suite.listed && !suite.isBroken {
		r.breaks(whole, suite.stage(""), "The report counts a failure or an error that belongs to no test.")
	}
	suite.parent.listed += suite.listed
	suite.parent.hasTests = suite.parent.hasTests || suite.hasTests
	suite.parent.isBroken = suite.parent.isBroken || suite.isBroken
}

// stage says how far a suite had got when it broke.
func (s *junitSuite) stage(output string) Stage {
	if s.hasTests {
		return Outside
	}
	return loadStage(output)
}

func (r junitReader) breaks(test junitCase, stage Stage, output string) {
	test.suite.isBroken = true
	r.addBroken(stage, r.placeBroken(test), output)
}

func (r junitReader) take(test junitCase) {
	suite, status, output := test.suite, test.status(), test.output()
	if r.describe != nil {
		output = r.describe(test)
	}
	if status != Skipped {
		suite.listed += max(len(test.problems()), map[Status]int{Failed: 1}[status])
	}
	if stage := test.standsForBreakage(); stage != "" {
		r.breaks(test, stage, output)
		return
	}
	if stage, own := test.failedAround(); stage != "" {
		r.breaks(test, stage, test.Name+": "+output)
		status = own
	}
	suite.hasTests = true
	suite.noteGroups(test.Name)

	id, file := r.place(test)
	id = ID{shortName(id.Suite), shortName(id.Name)}
	own, isRerun := suite.tried[id]
	if !isRerun {
		own = r.distinct(id)
	}
	if !isRerun && test.hasUniqueName() {
		if suite.tried == nil {
			suite.tried = map[ID]ID{}
		}
		suite.tried[id] = own
	}
	earlier, _ := r.Find(own)
	switch {
	case status == Passed && len(test.FlakyFailures)+len(test.FlakyErrors) > 0:
		r.addRetried(file, own, output)
	// pytest-rerunfailures lists a failed try as if it had passed.
	case status == Passed && isRerun && suite.isPytest() && earlier.Status == Passed && len(test.Errors) == 0:
		r.addRetried(file, own, "")
	case status == Passed && isRerun && earlier.Status == Failed && len(test.Errors) == 0:
		r.passedOnRetry(own)
	default:
		r.addFrom(file, own, status, output)
	}
}
