package jobs

import (
	"encoding/json"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/store"
)

// outcome is how a run went, as its row stores it.
type outcome struct {
	attempt.Outcome
	// Unheld says why CI cannot be held, and Conflicts names the files that stop an update.
	Unheld    []string `json:"unheld,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
	// OtherBase and MissingLabels are about the pull request that the run opened.
	OtherBase     bool     `json:"other_base,omitempty"`
	MissingLabels []string `json:"missing_labels,omitempty"`
	// Spoiled says that the work would have brought back what a force push removed from the base.
	Spoiled bool `json:"spoiled,omitempty"`
	// Unknown says that the run could not tell what it left on GitHub.
	Unknown bool `json:"unknown,omitempty"`
}

func outcomeOf(run store.Run) (stored outcome, err error) {
	err = decode(run.Outcome, &stored)
	return stored, err
}

func (o outcome) verdict() string {
	if o.Proof == nil {
		return ""
	}
	return string(o.Proof.Verdict)
}

// encode and decode map a nil value to a NULL column and back.
func encode[T any](value *T) ([]byte, error) {
	if value == nil {
		return nil, nil
	}
	return json.Marshal(value)
}

func decode(column []byte, into any) error {
	if column == nil {
		return nil
	}
	return json.Unmarshal(column, into)
}
