package judge

import (
	"fmt"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// Parsed is what a parser made of one changed file.
type Parsed struct {
	File string
	// NoParser says that the sandbox has none for the file.
	NoParser bool
	Error    string
	// ErrorOnBase is that of the file's old form or, for a new file, of one beside it.
	ErrorOnBase string
	// MayBeInput marks a new file among tests or templates, which may be malformed on purpose.
	MayBeInput bool
}

// Built is a compiler's run over code that the test command does not build.
type Built struct {
	// Command is empty if no build here can take in the files.
	Command string
	Files   []string
	// Errors are empty if the build went well.
	Errors, ErrorsOnBase string
	// Exceeded is the limit at which the build was stopped, if it was.
	Exceeded string
}

// SourcesFail is the reason given for a tree that [Sources] finds failures in.
const SourcesFail = "Some code does not parse or build."

// Sources sorts what parsers and compilers said into failures, and files that they could not vouch for.
func Sources(parsed []Parsed, built []Built) (failures, unchecked []Finding) {
	note := func(file, why string) {
		unchecked = append(unchecked, Finding{ID: toolchain.ID{Name: file}, Note: why})
	}
	for _, p := range parsed {
		switch {
		case p.NoParser:
			note(p.File, "not parsed, as the sandbox has no parser for it")
		case p.Error == "":
		case p.ErrorOnBase != "":
			note(p.File, "does not parse, and nor does its like on the base")
		case p.MayBeInput:
			note(p.File, "does not parse, and is taken for a template or a test's input")
		default:
			failures = append(failures, Finding{ID: toolchain.ID{Name: p.File}, Note: "does not parse", Output: p.Error})
		}
	}
	for _, b := range built {
		why := "not built, as it is for another platform or configuration"
		switch {
		case b.Command == "":
		case b.Exceeded != "":
			why = fmt.Sprintf("not built, as `%s` %s", b.Command, b.Exceeded)
		case b.Errors == "":
			continue
		case b.ErrorsOnBase != "" && (messages{}).compare(b.Errors, b.ErrorsOnBase) == same:
			why = fmt.Sprintf("not built, as `%s` fails on the base too", b.Command)
		default:
			failures = append(failures, Finding{ID: toolchain.ID{Name: b.Command}, Output: b.Errors})
			continue
		}
		for _, file := range b.Files {
			note(file, why)
		}
	}
	return failures, unchecked
}
