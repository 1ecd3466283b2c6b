package toolchain

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
)

var errTracerDisplaced = errors.New("a test turned off Python's tracing")

// pythonCover has python/draftproof_trace.py watch every interpreter. searched is the tests' PYTHONPATH.
func pythonCover(searched string, files []string) Measurement {
	// The list has a name on each line.
	files = slices.DeleteFunc(withExtension(files, ".py", ""), func(file string) bool { return strings.ContainsAny(file, "\r\n") })
	if len(files) == 0 {
		return Measurement{Unavailable: OtherLanguage}
	}
	return Measurement{
		Env:     []string{"PYTHONPATH=" + pythonTools + "/trace:" + searched},
		Inputs:  map[string][]byte{"traced": []byte(strings.Join(files, "\n"))},
		Then:    []string{"python3", "-I", "-S", pythonTools + "/trace_lcov.py"},
		Read:    func(run Run) (Lines, error) { return readPythonCoverage(run, files) },
		LeftOut: "it cannot be parsed as Python",
	}
}

func readPythonCoverage(run Run, files []string) (Lines, error) {
	has := func(name string) bool { _, err := fs.Stat(run.Reports, name); return err == nil }
	if !has("trace.tests") {
		return nil, errNoCoverage
	}
	lines := neverLoaded(files)
	err := lines.readLCOV(run.Reports, "trace.lcov", ".")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		switch {
		case len(lines[file]) == 0 || SourceKind(file, run.Source(file)) != ".py":
			delete(lines, file)
		case has("trace.lost"):
			lines.Doubt(file)
			err = errTracerDisplaced
		}
	}
	return lines, err
}
