package report

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

func TestChecksAreToldInSentences(t *testing.T) {
	tsc := proof.CheckResult{Name: "tsc", Kind: toolchain.TypeCheck, Command: []string{"tsc"}, Dir: "web", State: proof.CheckOld, Old: 45}
	clean := func(name, dir string) proof.CheckResult {
		return proof.CheckResult{Name: name, Command: []string{name}, Dir: dir, State: proof.CheckClean}
	}
	absent := proof.CheckResult{Name: "ruff", State: proof.CheckNotRun, Why: "it is not installed"}
	gofmt := proof.CheckResult{Name: "gofmt", Kind: toolchain.FormatCheck, State: proof.CheckUnformatted, Files: []string{"a.go"}}
	for want, results := range map[string][]proof.CheckResult{
		"":                          nil,
		"`vet` and `xo` are clean.": {clean("vet", "a"), clean("vet", "b"), clean("xo", "c")},
		"`tsc` has no new errors (45 old ones). `ruff` could not run: it is not installed.": {absent, tsc},
		"`tsc` in `api` is clean. `tsc` in `web` has no new errors (45 old ones).":          {tsc, clean("tsc", "api")},
		"`xo` has 1 new finding. `gofmt` would change `a.go`.":                              {gofmt, {Name: "xo", State: proof.CheckNew, New: 1}},
	} {
		if got := checks(proof.Proof{CheckResults: results}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	got := strings.Join(checkCommands(proof.Proof{Dir: ".", CheckResults: []proof.CheckResult{clean("xo", "."), tsc, absent, gofmt}}), "\n")
	if want := "xo\n(cd web && tsc) # fails on the base too"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
