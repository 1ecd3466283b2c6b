package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// steps are by what a command is for, as the record spells it.
var steps = map[string]string{
	"set-up": "installing dependencies",
	"build":  "compiling",
	"parse":  "parsing the changed files",

	string(judge.Base):                "testing the base",
	string(judge.Candidate):           "testing the change",
	string(judge.Red):                 "running the new tests without the fix",
	string(judge.RedWithDependencies): "running the new tests without the fix",
	string(judge.OldTests):            "running the old tests on the change",
	string(judge.OldHelpers):          "running the old tests on the change",

	"check":    "running the checks",
	"format":   "formatting",
	"generate": "generating code",
}

// Progress says how far a long set-up or proof has come. dir is a folder in the sandbox.
func Progress(purpose, dir string, after time.Duration) string {
	if purpose == "" {
		return ""
	}
	where := ""
	if folder, below := strings.CutPrefix(dir, toolchain.Workspace+"/"); below {
		where = " in " + inert.Code(folder, maxName)
	}
	return fmt.Sprintf("Now %s%s, after %s of set-up and tests.", cmp.Or(steps[purpose], "running a command"), where, after.Round(time.Second))
}

// WaitingForModel stands in for the progress while the model is down.
const WaitingForModel = "The model does not answer at present. The run waits, for up to a day, and goes on by itself."
