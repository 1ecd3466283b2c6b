package judge

import (
	"fmt"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// findUnrun names the new tests that did not run.
func (j *judge) findUnrun() {
	base, candidate := j.runs.kept, j.runs.candidate
	for _, test := range candidate.Results.Tests {
		if test.Status == toolchain.Skipped && !test.NeedsDocker && base.status(test.ID) == absent && j.Change.mayAffect(test.Suite) {
			note := "is new, and was skipped"
			if test.Name == toolchain.WholeFile {
				test.Name, note = test.Suite, "was skipped whole"
			}
			if why, _, _ := strings.Cut(strings.TrimSpace(test.Output), "\n"); why != "" {
				note += fmt.Sprintf(": %s", strings.TrimRight(strings.TrimPrefix(why, "Skipped: "), ". "))
			}
			j.Unrun = append(j.Unrun, Finding{ID: test.ID, Note: note})
		}
	}
	j.Unrun = append(j.Unrun, j.Change.Uncollected...)
	if len(j.Unrun) > 0 {
		j.unrunReason = fmt.Sprintf("A test of the change did not run, so it shows nothing: `%s` %s.", j.Unrun[0].Name, j.Unrun[0].Note)
	}
}

// findSilenced names the tests that always failed on the base, and that the candidate skips or lacks.
func (j *judge) findSilenced() {
	candidate := j.runs.candidate
	for _, test := range j.runs.kept.Results.Tests {
		if test.Status != toolchain.Failed || test.NeedsDocker || j.runs.onBase().ever(test.ID, toolchain.Passed) {
			continue
		}
		if note := lossNotes[candidate.status(test.ID)]; note != "" && candidate.breakages[test.Suite] == 0 {
			j.Unrun = append(j.Unrun, Finding{ID: test.ID, Note: "failed on the base, and is " + note})
		}
	}
}
