package attempt_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/toolchain"
)

func TestATokenFileThatTheSandboxCanReadRefusesTheRun(t *testing.T) {
	t.Parallel()
	tools, root := t.TempDir(), t.TempDir()
	workshop := shared
	workshop.Installs = func() []toolchain.Install { return []toolchain.Install{{Dir: tools}} }
	for _, folder := range []string{tools, root} {
		token := filepath.Join(folder, "token")
		anothers := `repositories: {octo-org/other: {registries: {private: [{url: "https://packages.example.com/", token_file: ` + token + `}]}}}`
		rules := must(policy.Parse("policy.yml", []byte(anothers))).For("octo-org/calculator")
		must(0, os.WriteFile(token, []byte("not-a-real-token"), 0o644))
		rules.Environments = map[string]policy.Environment{"image": {Root: root}}
		outcome, sent := tryIn(t, workshop, func(record.Action) {}, rules, junitBase, junitFix)
		if outcome.Kind != attempt.Refused || !strings.Contains(outcome.Reason, "token file") || sent != "" {
			t.Errorf("%s: %s; the model was called: %t", outcome.Kind, outcome.Reason, sent != "")
		}
	}
}

func TestAChangedPointerIsNeverProven(t *testing.T) {
	pointer := "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("a", 64) + "\nsize 5\n"
	for name, change := range map[string]gittree.Change{
		"LFS":       {Path: "zoo.bin", Mode: gittree.Regular, Content: []byte(pointer)},
		"submodule": {Path: "zoo", Mode: gittree.Submodule, Content: []byte(strings.Repeat("a", 40))},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRounds(t, junitBase)
			fix := must(r.Checkout.ChangesTo(checkOut(t, junitBase.with(junitFix))))
			expect(t, must(r.Prove(t.Context(), r.Input, append(fix, change))), proof.Passing, "pointer `"+change.Path+"` changed")
		})
	}
}
