package judge_test

import (
	"fmt"
	"testing"

	"github.com/draftproof/draftproof/internal/proof/judge"
)

func TestSourcesFailOnlyByTheChange(t *testing.T) {
	failures, unchecked := judge.Sources([]judge.Parsed{
		{File: "fine.py"},
		{File: "slip.py", Error: "SyntaxError"},
		{File: "template.py", Error: "SyntaxError", ErrorOnBase: "SyntaxError"},
		{File: "input.py", Error: "SyntaxError", MayBeInput: true},
		{File: "a.cpp", NoParser: true},
	}, []judge.Built{
		{Command: "fine", Files: []string{"fine.go"}},
		{Command: "new error", Errors: "a.go:1: x"},
		{Command: "one more error", Errors: "a.go:1: x\na.go:2: y", ErrorsOnBase: "a.go:1: x"},
		{Command: "old error", Files: []string{"old.go"}, Errors: "a.go:7: x", ErrorsOnBase: "a.go:1: x"},
		{Files: []string{"zos.go"}},
	})
	names := func(findings []judge.Finding) (all []string) {
		for _, finding := range findings {
			all = append(all, finding.Name)
		}
		return all
	}
	if got := fmt.Sprint(names(failures), names(unchecked)); got != "[slip.py new error one more error] [template.py input.py a.cpp old.go zos.go]" {
		t.Errorf("got %s", got)
	}
}
