package toolchain

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

func (o *nodeOutcome) readReport(reports fs.FS, name string) {
	if o.step.runner == nil || o.step.runner.format == nodeTAP {
		return
	}
	report, err := reports.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if err == nil {
		defer report.Close()
		read := o.readLines
		if o.step.runner.format == nodeJestJSON {
			read = o.readJestJSON
		}
		err = read(&boundedReport{source: report})
	}
	if err != nil {
		o.Unreadable = err.Error()
	}
}

// readLines reads what node/report.cjs writes.
func (o *nodeOutcome) readLines(report *boundedReport) error {
	for decoder := json.NewDecoder(report); ; report.nextEntry() {
		var line struct{ File, Name, Status, Output string }
		if err := decoder.Decode(&line); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch status := Status(line.Status); status {
		case Passed, Failed, Skipped, nodeRetried:
			o.addTest(line.File, line.Name, status, line.Output)
		case Status(Outside):
			o.addBroken(Outside, o.suite(line.File), line.Output)
		default:
			o.addBroken(loadStage(line.Output), o.suite(line.File), line.Output)
		}
	}
}

// readJestJSON reads the report of Jest or Vitest, one test file at a time.
func (o *nodeOutcome) readJestJSON(report *boundedReport) error {
	decoder := json.NewDecoder(report)
	if err := seekTestResults(decoder, report); err != nil {
		return err
	}
	for ; decoder.More(); report.nextEntry() {
		var file json.RawMessage
		if err := decoder.Decode(&file); err != nil {
			return err
		}
		o.addJestFile(gjson.ParseBytes(file))
	}
	if _, err := decoder.Token(); err != nil {
		return fmt.Errorf("its testResults are cut off: %w", err)
	}
	return nil
}

// seekTestResults reads up to the first item of that list.
func seekTestResults(decoder *json.Decoder, report *boundedReport) error {
	var previous json.Token
	for depth := 0; depth <= maxNesting; report.nextEntry() {
		token, err := decoder.Token()
		if err != nil {
			return fmt.Errorf("it has no testResults: %w", err)
		}
		switch token {
		case json.Delim('['), json.Delim('{'):
			if depth++; depth == 2 && previous == "testResults" && token == json.Delim('[') {
				return nil
			}
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		previous = token
	}
	return errDeepReport
}

// addJestFile walks the text, since a list of structs would take thirty times the memory of a list of {}.
func (o *nodeOutcome) addJestFile(file gjson.Result) {
	// Several projects can run one file, in no fixed order, so its tests are first numbered by themselves.
	own := nodeOutcome{step: o.step, label: o.label}
	name := file.Get("name").String()
	file.Get("assertionResults").ForEach(func(_, test gjson.Result) bool {
		// A reporter may add an entry with no title for a file that did not load.
		if test.Get("title").Exists() {
			title := strings.TrimSpace(joinJSON(test.Get("ancestorTitles"), " ") + test.Get("title").String())
			messages := cmp.Or(joinJSON(test.Get("failureMessages"), "\n"), joinJSON(test.Get("retryReasons"), "\n"))
			own.addTest(name, title, jestStatus(test), nodeJestMessage(messages))
		}
		return own.Unreadable == ""
	})
	o.Unreadable = cmp.Or(o.Unreadable, own.Unreadable)
	for _, test := range own.Tests {
		o.putUnordered(test, " in project")
	}

	message := nodeColour.ReplaceAllString(file.Get("message").String(), "")
	if o.step.runner == nodeJest && own.anyFails() {
		// Jest's message starts with those of the failed tests.
		_, message, _ = strings.Cut(message, "\n  ● Test suite failed to run\n")
	}
	switch {
	case file.Get("status").String() != "failed", message == "" && (own.anyFails() || o.vitest.blames(name)):
	case len(own.Tests) > 0:
		o.addBroken(Outside, o.suite(name), message)
	default:
		o.addBroken(loadStage(message), o.suite(name), message)
	}
}

func jestStatus(test gjson.Result) Status {
	switch said := test.Get("status").String(); {
	case said == "failed":
		return Failed
	// "failing" marks an expected failure.
	case said != "passed" || test.Get("failing").Bool():
		return Skipped
	// Jest counts the tries, and Vitest keeps their errors.
	case test.Get("invocations").Int() > 1 || test.Get("failureMessages.0").Exists():
		return nodeRetried
	}
	return Passed
}

// joinJSON puts end after each string of a list.
func joinJSON(list gjson.Result, end string) string {
	var joined strings.Builder
	list.ForEach(func(_, item gjson.Result) bool {
		if item.Type == gjson.String {
			joined.WriteString(item.Str + end)
		}
		return true
	})
	return joined.String()
}

var nodeJestValues = regexp.MustCompile(`^(.*expect\(.*)\n\n(Expected.*)\n(Received.*)`)

// nodeJestMessage moves the values onto the first line, where Jest only names the matcher.
func nodeJestMessage(message string) string {
	return nodeJestValues.ReplaceAllString(nodeColour.ReplaceAllString(message, ""), "$2, $3\n$1")
}
