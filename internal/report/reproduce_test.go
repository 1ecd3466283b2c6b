package report

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
)

func TestTheGistOfALabelledFailureIsItsMessage(t *testing.T) {
	output := "    a_test.go:9: \n\tError Trace:\ta_test.go:9\n\t\t\tb_test.go:4\n\tError:      \tNot equal: \n\t\texpected: 1\n\t\tactual  : 2\n\n\t\tDiff:\n\t\t--- Expected\n\tTest:  \tTestA\n"
	if got := gist(output); got != "Not equal: expected: 1 actual : 2" {
		t.Errorf("got %q", got)
	}
}

func TestReproductionSetsTheRepositorysVariables(t *testing.T) {
	got := reproduction(proof.Proof{Dir: ".", Env: []string{"A=b c", "TZ=UTC"}, Test: []string{"make"}}, "")
	if !strings.HasPrefix(got, "export 'A=b c' TZ=UTC\nmake") {
		t.Errorf("got %q", got)
	}
}
