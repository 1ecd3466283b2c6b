package receipt

import (
	"fmt"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/proof/judge"
)

// Evidence counts what stands behind a verdict. It has no names, since a receipt cannot be erased: those are in the proof's row.
type Evidence struct {
	DecidingTests int `json:"decidingTests"`
	NewTests      int `json:"newTests"`
	// ChangedLines are those whose coverage was measured. UnmeasuredFiles have more.
	ChangedLines    int `json:"changedLines"`
	LinesRun        int `json:"linesRun"`
	UnmeasuredFiles int `json:"unmeasuredFiles"`
	// Functions are by what came of undoing them.
	Functions map[judge.Outcome]int `json:"functions,omitempty"`
}

// EvidenceOf is nil for a proof in which no test ran.
func EvidenceOf(p proof.Proof) *Evidence {
	if p.After == nil {
		return nil
	}
	lines := proof.Sum(p.Coverage)
	e := &Evidence{
		DecidingTests: len(p.Fixed), NewTests: len(p.Added), Functions: map[judge.Outcome]int{},
		ChangedLines: lines.Lines, LinesRun: lines.Ran, UnmeasuredFiles: len(p.Coverage) - lines.Files,
	}
	for _, f := range p.Functions {
		e.Functions[f.Outcome]++
	}
	return e
}

func (e Evidence) String() string {
	functions := 0
	for _, count := range e.Functions {
		functions += count
	}
	return fmt.Sprintf("deciding tests: %d; measured lines run: %d of %d; functions caught by a test: %d of %d",
		e.DecidingTests, e.LinesRun, e.ChangedLines, e.Functions[judge.Caught], functions)
}
