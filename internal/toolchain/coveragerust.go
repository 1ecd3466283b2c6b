package toolchain

import (
	"regexp"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

const (
	rustupServer = "https://static.rust-lang.org"

	noLLVMTools  = "Rust's coverage tools are missing, which `rustup component add llvm-tools` installs"
	rustUnbuilt  = "the tests' build of the workspace holds none of its functions"
	rustDocLines = "doctests.lcov"
)

// prepareRustCover lets set-up fetch rustup's llvm-tools, unless the operator has replaced crates.io and named no mirror for them.
func prepareRustCover(p *Project) {
	if mirrors := p.Machine.Mirrors; mirrors.Rustup != "" || mirrors.Cargo == "" {
		p.fetchCoverTool("rust", strings.TrimSuffix(p.useRegistry(mirrors.Rustup, rustupServer), "/"))
	}
}

// rustCover measures all of the workspace's own crates, as cargo rebuilds those for each run anyway.
func rustCover(p Project, argv []string) func(files []string) Measurement {
	return func(files []string) Measurement {
		files = withExtension(files, ".rs")
		command := p.coverCommand("rust", Reports)
		switch {
		case command == nil:
			return Measurement{Unavailable: foreignCommand}
		case len(files) == 0:
			return Measurement{Unavailable: rustUnbuilt}
		}
		return Measurement{
			Argv:    append(command, argv...),
			Read:    func(run Run) (Lines, error) { return readRustCoverage(run, files) },
			LeftOut: rustUnbuilt,
		}
	}
}

var rustMayRun = regexp.MustCompile(`(?m)^[^/\n]*(\bfn\b|\w!|\|)`)

func readRustCoverage(run Run, files []string) (Lines, error) {
	lines, err := readCoverReport(run.Reports, files, noLLVMTools)
	if err != nil {
		return nil, err
	}
	documented, err := readNamedLCOV(run.Reports, rustDocLines, files)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		switch {
		case lines[file] != nil:
			// The code of a doc test itself is listed as not run, at lines of this file.
			for line, ran := range documented[file] {
				if ran {
					lines.note(file, line, true)
				}
			}
		case documented[file] != nil:
			lines[file] = documented[file]
		case !rustMayRun.Match(run.Source(file)):
			// It has no function, macro or closure.
			lines[file] = map[int]bool{noLine: false}
		}
		noteEntries(lines[file], outline.Functions(file, run.Source(file)))
	}
	return lines, nil
}

// noteEntries counts the first line of each function that ran. A doc test's own code can hide it.
func noteEntries(lines map[int]bool, functions []outline.Function) {
	for _, f := range functions {
		first := 0
		for line := f.Line; line <= f.EndLine; line++ {
			ran, isCode := lines[line]
			if isCode && first == 0 {
				first = line
			}
			if ran {
				lines[first] = true
				break
			}
		}
	}
}
