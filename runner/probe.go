//go:build linux

package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/mod/semver"
)

// minimumVersion has overlays, and no symlink escape through mount points.
const minimumVersion = "0.12.0"

const installRemedy = "install bubblewrap " + minimumVersion + " or later (`sudo apt-get update && sudo apt-get install bubblewrap`; " +
	"where the distribution's is older, build it from https://github.com/containers/bubblewrap/releases)"

func findBubblewrap(ctx context.Context) (string, error) {
	path, err := exec.LookPath("bwrap")
	if err != nil {
		return "", errors.New("the sandbox needs bwrap, which is not on PATH: " + installRemedy)
	}
	cmd := exec.CommandContext(ctx, path, "--version")
	cmd.Env = []string{}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s --version failed (%w): %s", path, err, installRemedy)
	}
	version := strings.TrimPrefix(strings.TrimSpace(string(out)), "bubblewrap ")
	if semver.Compare("v"+version, "v"+minimumVersion) < 0 {
		return "", fmt.Errorf("%s is version %s, which is too old: %s", path, version, installRemedy)
	}
	return path, nil
}

// probe starts a sandbox with an overlay, as real commands do.
func (r *Runner) probe(ctx context.Context) error {
	result, err := r.Run(ctx, Command{
		Argv:   []string{"true"},
		Mounts: []Mount{{At: Workspace, Layers: []string{r.emptyLayer}}},
		Limits: Limits{Time: time.Minute},
	})
	if failure, ok := errors.AsType[*startError](err); ok {
		return fmt.Errorf("%w: %s", err, startRemedy(failure.message, appArmorRestrictsNamespaces()))
	}
	if err == nil && result.ExitCode != 0 {
		return fmt.Errorf("`true` fails in the sandbox (exit status %d, %q): the system's programs must be under /usr", result.ExitCode, result.Output)
	}
	return err
}

// startError is bwrap's own complaint, made before the command could start.
type startError struct{ message string }

func (e *startError) Error() string { return "the sandbox cannot start (" + e.message + ")" }

func appArmorRestrictsNamespaces() bool {
	value, _ := os.ReadFile("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
	return strings.TrimSpace(string(value)) == "1"
}

func startRemedy(message string, appArmor bool) string {
	const docker = "in Docker, add `--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`"
	switch {
	case strings.Contains(message, "overlay"):
		return "overlay mounts need Linux 5.14 or later and a local file system such as ext4, XFS or Btrfs"
	case appArmor:
		return "AppArmor restricts user namespaces on this host: load the profile that docs/deployment.md gives for Ubuntu 24.04, with the rule `userns,`, " +
			"or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; " + docker
	default:
		return "it needs unprivileged user namespaces: " + docker + "; under systemd, leave RestrictNamespaces off; " +
			"on the host, the sysctls user.max_user_namespaces and kernel.unprivileged_userns_clone must not be 0"
	}
}
