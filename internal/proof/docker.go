package proof

import (
	"github.com/draftproof/draftproof/internal/toolchain"
)

// The sandbox has no Docker, so what needs it has not run. Tests say so in their own output, which a change
// could imitate. So nothing that passes on the base is excused, and a failure for want of Docker is never a red test.

const dockerOnly = "The test command needs Docker, which the sandbox does not have."

// counted is the status that a test counts as.
func counted(test toolchain.Test) toolchain.Status {
	if test.NeedsDocker {
		return toolchain.Skipped
	}
	return test.Status
}

// lacksDocker reports whether a run with no results for single tests failed for want of Docker.
func (t TestRun) lacksDocker() bool {
	return t.ExitCode != 0 && t.Exceeded == "" && (t.Results == nil || len(t.Results.Tests)+len(t.Results.Broken) == 0) && toolchain.LacksDocker(t.Output)
}

// setDockerAside lists what needs Docker on the candidate, and returns it as a set. A suite has no name.
func (p *prover) setDockerAside() map[toolchain.ID]bool {
	working := map[string]bool{}
	for _, test := range p.base.Results.Tests {
		working[test.Suite] = working[test.Suite] || test.Status == toolchain.Passed
	}
	aside := map[toolchain.ID]bool{}
	for _, broken := range p.candidate.Results.Broken {
		if !working[broken.Suite] && toolchain.LacksDocker(broken.Output) {
			aside[toolchain.ID{Suite: broken.Suite}] = true
			p.NeedDocker = append(p.NeedDocker, broken.Suite)
		}
	}
	for _, test := range p.candidate.Results.Tests {
		if test.NeedsDocker && p.base.status(test.ID) != toolchain.Passed {
			aside[test.ID] = true
			p.NeedDocker = append(p.NeedDocker, test.Name)
		}
	}
	return aside
}
