package attempt_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/draftproof/draftproof/internal/record"
)

func TestTheRecordHasTheWholeProofOnce(t *testing.T) {
	t.Parallel()
	var recorded []string
	outcome, _ := tryIn(t, shared, func(action record.Action) {
		if action.Name == record.ProofVerdict {
			recorded = append(recorded, string(action.Content))
		}
	}, defaults(), shouting, files{"words/a": "uno\n"})
	if want := string(must(json.Marshal(outcome.Proof))); len(outcome.Proof.Generated) == 0 || !slices.Equal(recorded, []string{want}) {
		t.Errorf("the record has %s, want %s", recorded, want)
	}
}
