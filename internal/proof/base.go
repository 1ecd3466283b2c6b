package proof

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// Base returns the test command's results on the base commit, running it at most once for a tree.
func (l *Lab) Base(ctx context.Context) (TestRun, error) {
	run, err := l.baseRun(ctx, false)
	return l.redacted(run), err
}

func (l *Lab) baseRun(ctx context.Context, fillsCache bool) (TestRun, error) {
	l.baseMu.Lock()
	defer l.baseMu.Unlock()
	if l.base != nil {
		return *l.base, nil
	}
	var run TestRun
	key := digest("base results, 2", l.cacheKey(), l.Checkout.Tree)
	if kept, ok := l.Checkout.Recall(key); ok && !fillsCache && json.Unmarshal(kept, &run) == nil {
		l.base = &run
		return run, nil
	}

	run, err := l.test(ctx, view{name: baseView.name, fillsCache: fillsCache}, nil)
	if err != nil {
		return run, err
	}
	if obstacle := l.unusable(l.redacted(run)); obstacle != nil {
		return run, obstacle
	}
	l.base = &run
	// No secret goes to disk. A run with one in a test's name is not kept, since redaction would rename the test.
	clean := l.redacted(run)
	if run.Results != nil && !slices.EqualFunc(run.Results.Tests, clean.Results.Tests, func(a, b toolchain.Test) bool { return a.ID == b.ID }) {
		return run, nil
	}
	encoded, err := json.Marshal(clean)
	if err != nil {
		return run, err
	}
	// Results that cannot be kept only cost the next run some time.
	_ = l.Checkout.Remember(key, encoded)
	return run, nil
}

// The statuses with which a shell says that it could not start a program.
const cannotExecute, notFound = 126, 127

// unusable tells a base whose tests cannot run from one whose tests fail or do not build, which may be the bug itself.
func (l *Lab) unusable(base TestRun) *Obstacle {
	obstacle := &Obstacle{Remedy: "Correct `dir`, `setup` or `test` in `.github/draftproof.yml`.", Output: base.Output}
	var what string
	switch results := base.Results; {
	case base.Exceeded != "":
		what = base.Exceeded
		obstacle.Remedy = "Name a smaller `test` in `.github/draftproof.yml`, or ask the operator to raise `limits` in the policy."
	case results == nil && (base.ExitCode == cannotExecute || base.ExitCode == notFound):
		what = "calls a program that the sandbox does not have"
	case results == nil:
		return nil
	case results.Unreadable != "":
		what = "writes a report that cannot be read: " + results.Unreadable
	case len(l.Project.JUnit) > 0 && base.ExitCode == 0 && len(results.Tests) == 0:
		what = "reports no test in `" + strings.Join(l.Project.JUnit, "`, `") + "`"
		obstacle.Remedy = "Correct `junit` or `test` in `.github/draftproof.yml`."
	case base.LacksDocker():
		what = "needs Docker before it reaches any test, and the sandbox has none"
		obstacle.Remedy = "In `.github/draftproof.yml`, name a `test` that runs without Docker, with `services` in place of its containers."
	case base.Disagrees && len(results.Tests)+len(results.Broken) == 0:
		what = "stops before it reaches any test"
	case base.Disagrees:
		// Every candidate would fail the same way.
		what = fmt.Sprintf("exits with status %d, which does not agree with the results that it reports", base.ExitCode)
		obstacle.Remedy = "In `.github/draftproof.yml`, name a `test` command that only runs the tests, and fails exactly when one of them does."
	default:
		return nil
	}
	obstacle.Reason = fmt.Sprintf("On the base commit, `%s` %s.", CommandLine(l.Project.Test), what)
	return obstacle
}
