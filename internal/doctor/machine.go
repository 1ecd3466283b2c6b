package doctor

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/linux"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/runner"
)

const (
	// One command may write 4 GiB, and caches grow to 20 GiB.
	leastDisk, ampleDisk = 1 << 30, 10 << 30
	leastInodes          = 100_000
	// Beyond a minute, cookies and times on the record mislead; beyond an hour, certificates and budgets do.
	noticeableSkew, harmfulSkew = time.Minute, time.Hour
)

func (f *findings) machine(ctx context.Context, c Config) {
	if output, err := exec.CommandContext(ctx, "git", "--version").Output(); err != nil {
		f.fail("git", "it does not run", err, "Run `sudo apt-get install git`.")
	} else {
		f.pass("git", "version "+versionIn(string(output)))
	}
	// A folder of its own, so that nothing of a running service's is touched.
	dir, err := os.MkdirTemp(c.DataDir, "doctor-")
	if err == nil {
		defer os.RemoveAll(dir)
		err = os.Chmod(dir, 0o711)
	}
	var disk linux.Disk
	if err == nil {
		disk, err = linux.DiskOf(dir)
	}
	if err != nil {
		f.fail("disk", "the data folder cannot be written, so the sandbox and toolchains are not checked", err,
			"Run this as the service's user, free some space, or set DRAFTPROOF_DATA_DIR to a folder that this user can write.")
		return
	}
	f.disk(disk)

	sandbox, err := runner.New(ctx, runner.Config{Dir: dir})
	if err != nil {
		f.fail("sandbox", "it does not start, so containment and toolchains are not checked", nil, err.Error())
		return
	}
	f.pass("sandbox", "it starts")
	uid, gid := sandbox.Owner()
	f.containment(ctx, dir, uid, gid, sandbox.Run)
	f.toolchains(ctx, c, sandbox)
}

func (f *findings) disk(disk linux.Disk) {
	const remedy = "Free some space, or move DRAFTPROOF_DATA_DIR to a larger disk."
	free := disk.FreeBytes
	switch gibibytes := phrase("%d GiB free").with(int(free >> 30)); {
	case free < leastDisk:
		f.fail("disk", phrase("only %d MiB free").with(int(free>>20)), nil, remedy)
	case disk.Inodes > 0 && disk.FreeInodes < leastInodes: // Btrfs counts none.
		f.warn("disk", phrase("room for only %d more files").with(int(disk.FreeInodes)), remedy)
	case free < ampleDisk:
		f.warn("disk", "only "+gibibytes, remedy)
	default:
		f.pass("disk", gibibytes)
	}
}

func (f *findings) clock(whose phrase, skew time.Duration) {
	const remedy = "Switch on time synchronisation where it is off: `sudo timedatectl set-ntp true`."
	switch apart := phrase("%d seconds from ").with(int(skew.Abs().Seconds())) + whose; {
	case skew.Abs() > harmfulSkew:
		f.fail("clock", apart, nil, remedy)
	case skew.Abs() > noticeableSkew:
		f.warn("clock", apart, remedy)
	default:
		f.pass("clock", "agrees with "+whose)
	}
}

// toolchains starts each language's program in the sandbox, where one that works outside may lack its files.
func (f *findings) toolchains(ctx context.Context, c Config, sandbox *runner.Runner) {
	const remedy = "Install it under /usr, or list a folder that holds all of it under `toolchains` in the policy."
	var folders []string
	for _, folder := range c.Policy.Toolchains() {
		if _, err := os.ReadDir(folder); err != nil {
			f.fail("toolchain", "a folder in the policy cannot be read", err, "Correct `toolchains` in the policy.")
		} else {
			folders = append(folders, folder)
		}
	}
	installs := toolchain.Locate(ctx, folders, c.DataDir)
	command := runner.Command{Limits: runner.Limits{Time: 2 * stepTimeout}}
	for _, install := range installs {
		if bin := filepath.Join(install.Dir, "bin"); install.Dir != "" && !slices.Contains(command.Path, bin) {
			command.Mounts = append(command.Mounts, runner.Mount{At: install.Dir, Layers: []string{install.Dir}, ReadOnly: true})
			command.Path = append(command.Path, bin)
		}
	}
	installs = slices.DeleteFunc(installs, func(i toolchain.Install) bool { return i.Program == "" })
	for _, install := range installs {
		flag := cmp.Or(map[string]string{"go": "version", "java": "-version"}[install.Program], "--version")
		command.Argv = []string{install.Program, flag}
		result, err := sandbox.Run(ctx, command)
		if err == nil && result.ExitCode != 0 {
			err = errors.New(excerpt(result))
		}
		name := phrase(install.Program) + " " + versionIn(install.Version)
		if err != nil {
			// Only the repositories in that language are affected.
			f.add("toolchain", warned, name+" does not start in the sandbox", err, remedy)
		} else {
			f.pass("toolchain", name+" starts in the sandbox")
		}
	}
	if len(installs) == 0 {
		f.warn("toolchain", "no language's programs were found", "Choose what your repositories' tests need. "+remedy)
	}
}
