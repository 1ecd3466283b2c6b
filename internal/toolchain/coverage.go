package toolchain

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Lines says, by file from the repository's root, whether each line that holds code ran. A file that is absent
// could not be measured. One that is present with no line at all was never loaded, so none of its code ran.
type Lines map[string]map[int]bool

// These stand among a file's lines, and never as lines that ran.
const (
	// noLine tells a measured file that has nothing to run from one that was never loaded.
	noLine = 0
	// unseenLine says that some of the file's code may have run unseen.
	unseenLine = -1
)

// Doubt notes that more of a file may have run than is known.
func (l Lines) Doubt(file string) {
	if own := l[file]; own != nil {
		own[unseenLine] = false
	}
}

// IsPartial reports whether more of a file may have run than is known. The lines that are known to have run did.
func (l Lines) IsPartial(file string) bool {
	_, isPartial := l[file][unseenLine]
	return isPartial
}

// WasNeverLoaded reports whether a measured file has no lines, since nothing was seen to load it.
func (l Lines) WasNeverLoaded(file string) bool {
	return l[file] != nil && (len(l[file]) == 0 || len(l[file]) == 1 && l.IsPartial(file))
}

// hasRun reports whether any line of a file ran.
func (l Lines) hasRun(file string) bool {
	return slices.Contains(slices.Collect(maps.Values(l[file])), true)
}

// maxLineNumber bounds what a report can make a reader hold for one file.
const maxLineNumber = 200_000

// neverLoaded is the start of every reading: a report can only speak of these files.
func neverLoaded(files []string) Lines {
	lines := Lines{}
	for _, file := range files {
		lines[file] = map[int]bool{}
	}
	return lines
}

// note enters one line of a file that was asked for. A line that ran anywhere ran.
func (l Lines) note(file string, line int, ran bool) {
	if own := l[file]; own != nil && line >= 0 && line <= maxLineNumber {
		own[line] = own[line] || ran
	}
}

// Measurement is how a run of all tests also measures which lines run.
type Measurement struct {
	// Argv, if set, takes the place of the harness's. Env is added to the harness's.
	Argv, Env []string
	// Inputs are put in [Reports] before the command starts, by name.
	Inputs map[string][]byte
	// Then runs after the tests, and sees what they left in Reports and, with ReadsWorkspace, in the workspace. Optional.
	Then []string
	// ReadsWorkspace asks for Run.Workspace.
	ReadsWorkspace bool
	// HidesFailures says that a test may pass only because it is measured, so that the verdict needs a run of its own.
	HidesFailures bool
	// Read is called when the commands have ended. The run has no Output. An error completes the words "not measured, as".
	// Lines may come with it: it then speaks of the files that are absent or partial.
	Read func(Run) (Lines, error)
	// LeftOut completes those words for a file of the runner's language that Read leaves out. Optional.
	LeftOut string
	// Unavailable completes them if nothing can be measured. The other fields are then unused.
	Unavailable string
}

// OtherLanguage is why a runner cannot measure a file that it cannot run.
const OtherLanguage = "it is not in the language of the tests"

var (
	errUnseenProcess = errors.New("it may have run in a process that could not be watched")
	errNoCoverage    = errors.New("the test run left no coverage report")
	errBadCoverage   = errors.New("the coverage report cannot be read")
)

// eachCoverageLine visits the lines of a coverage report, until one is malformed.
func eachCoverageLine(reports fs.FS, name string, visit func(line string) (ok bool)) error {
	file, err := reports.Open(name)
	if err != nil {
		return errNoCoverage
	}
	defer file.Close()
	limited, ok := &io.LimitedReader{R: file, N: maxReportBytes}, true
	eachLine(limited, func(line []byte) {
		if text := strings.TrimSpace(string(line)); text != "" {
			ok = ok && visit(text)
		}
	})
	switch {
	case limited.N == 0:
		return fmt.Errorf("the coverage report is larger than %d MiB", maxReportBytes>>20)
	case !ok:
		return errBadCoverage
	}
	return nil
}

// readLCOV adds a report to the files that are in l. Its relative paths start at dir, a folder of the repository.
func (l Lines) readLCOV(reports fs.FS, name, dir string) error {
	file := ""
	return eachCoverageLine(reports, name, func(line string) bool {
		switch key, value, _ := strings.Cut(line, ":"); key {
		case "SF":
			file = fromRoot(value, dir)
			l.note(file, noLine, false)
		case "DA":
			number, rest, _ := strings.Cut(value, ",")
			count, _, _ := strings.Cut(rest, ",")
			at, err := strconv.Atoi(number)
			times, countErr := strconv.ParseFloat(count, 64)
			if err != nil || countErr != nil {
				return false
			}
			l.note(file, at, times > 0)
		case "end_of_record":
			file = ""
		}
		return true
	})
}

// withExtension picks the files of a language.
func withExtension(files []string, extensions ...string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !slices.Contains(extensions, path.Ext(file)) })
}

// fromRoot turns a path in the sandbox, or one relative to dir, into one from the repository's root.
func fromRoot(file, dir string) string {
	if !path.IsAbs(file) {
		return path.Join(dir, file)
	}
	return strings.TrimPrefix(path.Clean(file), Workspace+"/")
}
