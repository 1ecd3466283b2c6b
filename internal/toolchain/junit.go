package toolchain

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// junitHarness runs the repository's own command as it is, and reads the reports that its file names.
func junitHarness(p Project) *Harness {
	return &Harness{Argv: p.Test, ReadsWorkspace: true, Read: func(run Run) (results Results) {
		_, _ = io.Copy(io.Discard, run.Output)
		for _, glob := range p.JUnit {
			results.readJUnitFiles(run.Workspace, path.Join(p.Dir, glob), func(_ string, test junitCase) {
				results.add(test.id(), test.status(), test.output())
			})
		}
		return results
	}}
}

// junitCase is a <testcase>, with the name of the <testsuite> around it.
type junitCase struct {
	Suite    string         `xml:"-"`
	Class    string         `xml:"classname,attr"`
	Name     string         `xml:"name,attr"`
	Failures []junitProblem `xml:"failure"`
	Errors   []junitProblem `xml:"error"`
	Skipped  *junitProblem  `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (c junitCase) id() ID { return ID{Suite: cmp.Or(c.Class, c.Suite), Name: c.Name} }

func (c junitCase) status() Status {
	switch {
	case len(c.Failures)+len(c.Errors) > 0:
		return Failed
	case c.Skipped != nil:
		return Skipped
	}
	return Passed
}

func (c junitCase) output() string {
	if c.status() == Skipped {
		return c.Skipped.Message + "\n" + c.Skipped.Text
	}
	var text []string
	for _, problem := range append(c.Failures, c.Errors...) {
		if !strings.Contains(problem.Text, problem.Message) {
			text = append(text, problem.Message)
		}
		text = append(text, strings.TrimSpace(problem.Text))
	}
	return strings.Join(text, "\n")
}

// readJUnitFiles hands over each test case of each report that matches the glob, with the report's path.
func (r *Results) readJUnitFiles(files fs.FS, glob string, take func(report string, test junitCase)) {
	err := doublestar.GlobWalk(files, glob, func(report string, _ fs.DirEntry) error {
		file, err := files.Open(report)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := readJUnit(file, func(test junitCase) { take(report, test) }); err != nil {
			return fmt.Errorf("%s: %w", report, err)
		}
		return nil
	}, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if err != nil {
		r.Unreadable = err.Error()
	}
}

func readJUnit(report io.Reader, take func(junitCase)) error {
	bounded := &boundedReport{source: report}
	decoder := newXMLDecoder(bounded, nil)
	var suite string
	for ; ; bounded.nextEntry() {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "testcase" {
			test := junitCase{Suite: suite}
			if err = decoder.DecodeElement(&test, &start); err == nil {
				take(test)
			}
		} else if ok && start.Name.Local == "testsuite" {
			for _, attribute := range start.Attr {
				if attribute.Name.Local == "name" {
					suite = attribute.Value
				}
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}
