package proof

import (
	"context"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// prebuild compiles the changed suites once for all the runs of a tree, each of which throws its own work away.
// No test runs meanwhile, so no run sees what another has left.
func (p *prover) prebuild(ctx context.Context, v *view) error {
	var suites []toolchain.ID
	for _, suite := range p.change.suites {
		if suite != "" {
			suites = append(suites, toolchain.ID{Suite: suite})
		}
	}
	harness := p.harness()
	if harness == nil || harness.Build == nil || len(suites) == 0 || len(p.change.oldTests.changes) == 0 {
		return nil
	}
	built, err := p.Store.Temp()
	if err != nil {
		return err
	}
	p.built = append(p.built, built)
	// A tree that does not build is left for its first run to report.
	result, err := p.run(ctx, harness.Build(suites), view{name: "build", changes: v.changes, buildIn: built.Dir})
	if err == nil && result.Exceeded == "" {
		v.built = built.Dir
	}
	return err
}

func (p *prover) dropBuilds() {
	for _, built := range p.built {
		_ = built.Close()
	}
}
