package toolchain

import (
	"regexp"
	"slices"
	"strings"
)

// vitestErrors reads from Vitest's output the errors that its JSON report leaves out:
// those of a group's hooks, and those that no test caught.
type vitestErrors struct {
	inSuites bool
	found    []*vitestError
	// open are the errors that the next lines belong to. Vitest prints one message for all that share it.
	open []*vitestError
}

type vitestError struct {
	// file is empty for an unhandled error.
	file   string
	output excerpt
}

const maxVitestErrors = 1000

var (
	vitestHeading     = regexp.MustCompile(`^⎯+ (Failed Suites|Failed Tests|Unhandled Errors) `)
	vitestFailedGroup = regexp.MustCompile(`^ FAIL .*?(\S+\.\w+) > `)
	vitestErrorEnd    = regexp.MustCompile(`^(⎯+\[\d+/\d+\]⎯| +Test Files )`)
)

func (v *vitestErrors) take(line string) {
	heading, group := vitestHeading.FindStringSubmatch(line), vitestFailedGroup.FindStringSubmatch(line)
	switch {
	case heading != nil:
		if v.inSuites, v.open = heading[1] == "Failed Suites", nil; heading[1] == "Unhandled Errors" {
			v.start("")
		}
	case group != nil && v.inSuites:
		v.start(group[1])
	case vitestErrorEnd.MatchString(line):
		v.open = nil
	case !strings.HasPrefix(line, " FAIL "):
		for _, open := range v.open {
			open.output.add(line)
		}
	}
}

func (v *vitestErrors) start(file string) {
	if len(v.found) < maxVitestErrors {
		found := &vitestError{file: file}
		v.found, v.open = append(v.found, found), append(v.open, found)
	}
}

// blames reports whether a group's hook failed in a file.
func (v *vitestErrors) blames(file string) bool {
	return slices.ContainsFunc(v.found, func(found *vitestError) bool { return found.file != "" && strings.HasSuffix(file, "/"+found.file) })
}

func (v *vitestErrors) report(o *nodeOutcome) {
	for _, found := range v.found {
		o.addBroken(Outside, o.suite(found.file), strings.TrimSpace(found.output.String()))
	}
}
