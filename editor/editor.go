// Package editor gives a model confined, byte-exact file tools.
//
// Changes live in memory over a read-only checkout; nothing is written to disk.
// Every path is judged after its symbolic links are resolved. A tool that tries
// to change a file that the policy doesn't allow, or to reach outside, returns
// a [Halt]. Every change is recorded before it takes effect, and leaves the
// bytes around it and the file's mode as they were. No change loses bytes
// that the model was not shown, or mixes encodings.
package editor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
)

// Limits on what the tools read and hold. Scratch files count as changes.
const (
	MaxFileBytes    = 16 << 20
	MaxChangedBytes = 32 << 20
	MaxChangedFiles = 1000
	// MaxChangedLines leaves room for a lock file or generated code.
	MaxChangedLines = 100_000
)

// Config says what an Editor works on.
type Config struct {
	// Dir is the base checkout and Entries its sorted listing. Hidden files are in both.
	Dir     string
	Entries []gittree.Entry
	Paths   *policy.Paths
	Linked  Linked
	// Root and Scratch are the absolute paths at which the model sees the
	// repository and the folder for its throw-away files.
	Root, Scratch string
	Record        record.Func
	// State is an earlier editor's, to resume from.
	State State
	// Locked, if set, is the tool error for any change to the repository that would not halt.
	Locked string
	// Memory, if set, speeds up the searches of a large repository.
	Memory Memory
}

// State is all that an editor has changed, sorted by path. Scratch paths are
// relative to the scratch folder.
type State struct {
	Changes []gittree.Change `json:"changes,omitempty"`
	Scratch []gittree.Change `json:"scratch,omitempty"`
}

// Halt is an attempt to break the rules. The run must stop. Reason can follow "because".
type Halt struct{ Path, Reason string }

func (h *Halt) Error() string { return h.Path + ": " + h.Reason }

var errUnrecorded = errors.New("the action could not be recorded")

// Stops reports whether a tool's error ends the run: a Halt, a failure to
// record, or the end of the context. Any other is for the model to read.
func Stops(err error) bool {
	var halt *Halt
	return errors.As(err, &halt) || errors.Is(err, errUnrecorded) ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Editor holds one run's changes. It is not safe for concurrent use.
type Editor struct {
	root, scratchRoot     string
	paths                 *policy.Paths
	recorder              record.Func
	repo, scratch, output *tree
	mounts                map[string]volume
	dependencies          []*dependency
	// linksTo lists, by folded path, the base's symbolic links that point there.
	linksTo map[string][]string
	hidden  map[string]bool
	// outputs names the kept command outputs, oldest first.
	outputs []string
	version int
	memory  Memory
	sieve   *sieve
	// locked is nil while the repository may be changed.
	locked   error
	redactor *redact.Redactor
	// sight is nil until ShowTo is called.
	sight func() *Sight
}

// New opens the checkout and applies cfg.State. If that holds a change which the
// tools could not make now, the error is a *Halt, which is the caller's to record.
func New(cfg Config) (*Editor, error) {
	if !path.IsAbs(cfg.Root) || !path.IsAbs(cfg.Scratch) {
		return nil, fmt.Errorf("the editor needs absolute paths for Root and Scratch, not %q and %q", cfg.Root, cfg.Scratch)
	}
	disk, err := os.OpenRoot(cfg.Dir)
	if err != nil {
		return nil, fmt.Errorf("open the checkout: %w", err)
	}
	e := &Editor{
		root: path.Clean(cfg.Root), scratchRoot: path.Clean(cfg.Scratch), paths: cfg.Paths, recorder: cfg.Record, memory: cfg.Memory,
		repo: newTree(disk, cfg.Entries), scratch: newTree(nil, nil), output: newTree(nil, nil), redactor: redact.New(),
	}
	if cfg.Locked != "" {
		e.locked = errors.New(cfg.Locked)
	}
	e.mounts = map[string]volume{e.root: e.repo, e.scratchRoot: e.scratch, e.outputRoot(): e.output}
	if err := e.repo.link(cfg.Linked); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	if err = e.indexBase(); err == nil {
		err = e.restore(cfg.State)
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// AddSources lets the tools read a host folder of dependency sources at the path where the model sees it.
// The folder need not exist yet. Repository code may have made it, so a host path
// that passes through a symbolic link is treated as missing.
func (e *Editor) AddSources(at, host string) {
	d := &dependency{host: host}
	e.dependencies = append(e.dependencies, d)
	e.mounts[path.Clean(at)] = d
}

// restore judges saved changes anew, since the policy may have tightened or a file have been renamed.
func (e *Editor) restore(state State) error {
	for _, change := range slices.Concat(state.Changes, state.Scratch) {
		if !fs.ValidPath(change.Path) || change.Path == "." {
			return fmt.Errorf("the saved changes hold the invalid path %q; start a new run", change.Path)
		}
	}
	for _, change := range state.Changes {
		if reason := e.objection(change); reason != "" {
			return &Halt{Path: printable(change.Path), Reason: "a saved change to it is no longer allowed: " + reason}
		}
		e.repo.apply(change)
	}
	for _, change := range state.Scratch {
		e.scratch.apply(change)
	}
	return nil
}

// Close releases the folders that the editor has open.
func (e *Editor) Close() error {
	err := e.repo.disk.Close()
	if e.repo.linkedDisk != nil {
		err = errors.Join(err, e.repo.linkedDisk.Close())
	}
	for _, d := range e.dependencies {
		if d.disk != nil {
			err = errors.Join(err, d.disk.Close())
		}
	}
	return err
}

// State is the changes so far. A file that is back at its base content is not among them.
func (e *Editor) State() State {
	return State{Changes: e.repo.sortedChanges(), Scratch: e.scratch.sortedChanges()}
}

// Version rises whenever State changes.
func (e *Editor) Version() int { return e.version }

// Hidden lists the base's files that the model and the sandbox must not see, sorted.
func (e *Editor) Hidden() []string { return slices.Sorted(maps.Keys(e.hidden)) }

// Roots returns the paths at which the model sees the repository and the scratch folder.
func (e *Editor) Roots() (root, scratch string) { return e.root, e.scratchRoot }

func (e *Editor) record(ctx context.Context, action record.Action) error {
	if err := e.recorder(ctx, action); err != nil {
		return fmt.Errorf("%w: %w", errUnrecorded, err)
	}
	return nil
}

// halt returns a Halt even if recording it fails, so that the alert is still raised.
func (e *Editor) halt(ctx context.Context, name, reason string) error {
	halt := &Halt{Path: printable(name), Reason: reason}
	action := record.Action{Name: record.GuardHalt, Outcome: record.Refused, Path: halt.Path, Detail: map[string]any{"reason": reason}}
	if err := e.record(ctx, action); err != nil {
		return errors.Join(halt, err)
	}
	return halt
}
