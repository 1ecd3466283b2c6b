package attempt

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/linux"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/runner"
)

// maxProbeTime bounds each question to a program of an image.
const maxProbeTime = 30 * time.Second

// machineIn gives the machine as it is in one of the operator's environments, or as it is, for no name.
func (a *attempt) machineIn(name string, machine toolchain.Machine) (toolchain.Machine, error) {
	if known, found := a.environments[name]; found {
		return known, nil
	} else if name == "" {
		return machine, nil
	}
	environment, offered := a.Rules.Environments[name]
	if !offered {
		remedy := "None is on offer. Remove `environment` from `.github/draftproof.yml`, or ask the operator to add one under `environments` in the policy."
		if names := slices.Sorted(maps.Keys(a.Rules.Environments)); names != nil {
			remedy = fmt.Sprintf("Set `environment` in `.github/draftproof.yml` to one of those on offer: `%s`.", strings.Join(names, "`, `"))
		}
		return machine, &proof.Obstacle{Reason: fmt.Sprintf("The operator offers this repository no environment `%s`.", name), Remedy: remedy}
	}

	system := runner.Image{Root: environment.Root, Path: environment.Path}
	for _, variable := range slices.Sorted(maps.Keys(environment.Env)) {
		system.Env = append(system.Env, variable+"="+environment.Env[variable])
	}
	image := &toolchain.Image{Root: system.Root, Path: system.Path, Env: system.Env, Resolve: system.Resolve}
	image.Ask = func(argv ...string) ([]byte, error) {
		result, err := a.Runner.Run(context.Background(), runner.Command{Argv: argv, Dir: "/", Image: &system, Limits: runner.Limits{Time: maxProbeTime}})
		if err == nil && result.ExitCode != 0 {
			err = errors.New(strings.TrimSpace(string(result.Output)))
		}
		return result.Output, err
	}
	root, err := os.Stat(system.Root)
	if err == nil {
		_, err = image.Ask("sh", "-c", ":")
	}
	if err != nil {
		return machine, &proof.Obstacle{
			Reason: fmt.Sprintf("The environment `%s` cannot start a shell.", name),
			Remedy: "Ask the operator to check that its `root` is the folder of an unpacked image for this processor, which has `sh` and which all users may read.",
			Output: err.Error(),
		}
	}
	inode := linux.InodeOf(root)
	image.Stamp = fmt.Sprint(inode.Number, inode.Changed.UnixNano())
	machine.Image, machine.Installs = image, image.Locate()
	if a.environments == nil {
		a.environments = map[string]toolchain.Machine{}
	}
	a.environments[name] = machine
	return machine, nil
}
