package attempt

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// CheckBase sets up the named projects, or else all, and runs their checks and formatters on the base.
func (w *Workshop) CheckBase(ctx context.Context, input Input, names ...string) (results []proof.CheckResult, _ error) {
	a := &attempt{Workshop: w, Input: input}
	defer a.close()
	if err := a.openLinked(ctx); err != nil {
		return nil, err
	}
	for _, m := range a.labs.Members {
		if len(names) > 0 && !slices.Contains(names, m.Name) || len(m.Project.Checks)+len(m.Project.Format)+len(m.Project.Detected) == 0 {
			continue
		}
		if err := m.Ready(ctx); err != nil {
			return nil, a.labs.Blame(m, err)
		}
		own, err := m.CheckBase(ctx)
		if err != nil {
			return nil, a.labs.Blame(m, err)
		}
		results = append(results, own...)
	}
	encoded, err := redact.JSON(results, a.Redactor.String)
	if err != nil {
		return nil, err
	}
	return results, json.Unmarshal(encoded, &results)
}

// describeChecks lists for the model the commands that will judge its change, and the formatters that will rewrite it.
func (a *attempt) describeChecks() (checks, formatters []string) {
	for _, m := range a.labs.Members {
		spell := func(dir string, argv []string) string {
			if dir == a.lab.Project.Dir && !a.labs.Several() {
				return proof.CommandLine(argv)
			}
			return fmt.Sprintf("%s (in %s)", proof.CommandLine(argv), dir)
		}
		for _, argv := range m.Project.Checks {
			checks = append(checks, spell(m.Project.Dir, argv))
		}
		for _, argv := range m.Project.Format {
			formatters = append(formatters, proof.CommandLine(argv))
		}
		for _, check := range m.Project.Detected {
			if check.Kind == toolchain.FormatCheck {
				formatters = append(formatters, check.Name)
			} else {
				checks = append(checks, spell(check.Dir, check.Argv))
			}
		}
	}
	return checks, slices.Compact(slices.Sorted(slices.Values(formatters)))
}
