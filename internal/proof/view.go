package proof

import (
	"cmp"
	"errors"
	"io"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/runner"
)

// view is what one command sees, and what becomes of its writes. By default they are thrown away.
type view struct {
	name    string
	changes []gittree.Change
	scratch []gittree.Change
	// dir overrides the project's folder.
	dir string
	// keepIn receives the writes to the workspace.
	keepIn string
	// fillsCache keeps the writes to the home folder. Only commands on the base may.
	fillsCache bool
	online     bool
	services   serviceUse
	// limit, if set, lowers the time that the command may take.
	limit time.Duration

	// fillsOwn keeps the writes to the home folder in the run's own layer.
	fillsOwn bool
	// withoutOwn leaves that layer out, so that the dependencies are the base's.
	withoutOwn bool
	// buildIn receives a compiler's writes to the home folder, and built shows them to the later commands on that tree.
	buildIn, built string

	// isPruned says that tests which do not build are left out, and isUndone that a function is undone.
	isPruned, isUndone bool

	// download, if set, is all that the command is for. It writes to keepIn.
	download *toolchain.Download

	// For a test command whose results are read.
	harness *toolchain.Harness
	tee     io.Writer
	// reportsIn receives what the command writes to [toolchain.Reports].
	reportsIn string
	// meter, if set, has the command measure coverage too.
	meter *meter
}

func (l *Lab) makeGitDir() (err error) {
	l.gitDirMu.Lock()
	defer l.gitDirMu.Unlock()
	if l.gitDir == nil {
		l.gitDir, err = l.Checkout.GitDir(l.Hidden, l.Linked.LFS...)
	}
	return err
}

// command stacks the view's layers. What set-up left lies below the checkout,
// so that every tracked file is the tree's own, whatever set-up did to it.
func (l *Lab) command(argv []string, v view) (_ runner.Command, release func(), _ error) {
	if v.download != nil {
		return l.downloadCommand(v)
	}
	if err := l.makeGitDir(); err != nil {
		return runner.Command{}, nil, err
	}
	edits, err := l.Checkout.Layer(v.changes, l.Hidden)
	if err != nil {
		return runner.Command{}, nil, err
	}
	if err := l.Checkout.AddOldBlobs(edits, v.changes, l.Hidden); err != nil {
		return runner.Command{}, nil, errors.Join(err, edits.Close())
	}
	scratch, err := l.Checkout.Layer(v.scratch, nil)
	if err != nil {
		return runner.Command{}, nil, errors.Join(err, edits.Close())
	}
	release = func() {
		_ = edits.Close()
		_ = scratch.Close()
	}

	files := runner.Mount{At: runner.Workspace, Layers: []string{l.Checkout.Dir, l.gitDir.Dir, edits.Dir}, Keep: v.keepIn}
	if l.Linked.Dir != "" {
		files.Layers = slices.Insert(files.Layers, 1, l.Linked.Dir)
	}
	if installed := filepath.Join(l.cacheDir, "workspace"); v.keepIn != installed {
		files.Layers = slices.Insert(files.Layers, 0, installed)
	}
	home := runner.Mount{At: runner.Home, Layers: []string{filepath.Join(l.cacheDir, "home")}}
	if v.fillsCache {
		home = runner.Mount{At: runner.Home, Keep: home.Layers[0]}
	}
	l.addOwnLayer(v, &files, &home)
	if home.Keep = cmp.Or(v.buildIn, home.Keep); v.built != "" {
		home.Layers = append(home.Layers, v.built)
	}
	project := l.Project
	command := runner.Command{
		Argv: argv, Dir: path.Join(runner.Workspace, cmp.Or(v.dir, project.Dir)),
		Env: project.Env, Path: slices.Clone(project.Path), Limits: l.Limits, Tee: v.tee,
		Mounts: []runner.Mount{
			files, home,
			{At: runner.Scratch, Layers: []string{scratch.Dir}},
			{At: toolchain.Tools, Layers: []string{l.tools.Dir}, ReadOnly: true},
		},
	}
	if v.limit > 0 {
		command.Limits.Time = min(cmp.Or(command.Limits.Time, v.limit), v.limit)
	}
	l.addToolchains(&command)
	l.addServices(&command, v.services)
	if v.harness != nil {
		command.Env = slices.Concat(command.Env, v.harness.Env)
	}
	if v.meter != nil {
		command.Env = slices.Concat(command.Env, v.meter.Env)
	}
	if v.reportsIn != "" {
		command.Mounts = append(command.Mounts, runner.Mount{At: toolchain.Reports, Keep: v.reportsIn})
	}
	if v.online {
		command.Env = slices.Concat(command.Env, project.SetupEnv)
		command.Egress = &runner.Egress{Hosts: slices.Concat(project.Hosts, l.Egress.Hosts), CAFile: l.Egress.CAFile, Registries: l.Egress.Registries}
	}
	return command, release, nil
}
