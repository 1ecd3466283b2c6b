package proof

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/draftproof/draftproof/internal/findings"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
)

const (
	maxFormattedFile = 64 << 20
	// maxFormattedFiles keeps a command line within the system's limit.
	maxFormattedFiles = 1000
	// formatSample is how many of the base's files show whether the repository formats files like a new one.
	formatSample = 9
)

// Format runs the project's formatters on the base plus changes, and returns those of own that they rewrote.
// A detected formatter leaves alone the files that were not clean on the base.
func (l *Lab) Format(ctx context.Context, changes, own []gittree.Change) ([]gittree.Change, error) {
	if len(l.Project.Format) > 0 {
		return l.formatAsStated(ctx, changes, own)
	}
	changes, rewritten := slices.Clone(changes), map[string]bool{}
	isOwn := func(file string) bool {
		return slices.ContainsFunc(own, func(change gittree.Change) bool { return change.Path == file })
	}
	for _, c := range l.checks() {
		if c.Kind != toolchain.FormatCheck {
			continue
		}
		files := l.formattable(c, changes, isOwn)
		wanted, err := l.askFormatter(ctx, c, changes, files)
		if err != nil {
			return nil, err
		}
		for i, change := range changes {
			if content, ok := wanted.content[change.Path]; ok {
				changes[i].Content, rewritten[change.Path] = content, true
			}
			if wanted.unable == "" && slices.Contains(files, change.Path) && !slices.Contains(wanted.old, change.Path) {
				l.markFormatted(c, changes[i])
			}
		}
	}
	return slices.DeleteFunc(changes, func(change gittree.Change) bool { return !rewritten[change.Path] }), nil
}

// formatAsStated keeps all that the repository's own formatters do to the files in own.
func (l *Lab) formatAsStated(ctx context.Context, changes, own []gittree.Change) ([]gittree.Change, error) {
	written, err := l.Store.Temp()
	if err != nil {
		return nil, err
	}
	defer written.Close()
	allSucceeded := true
	for _, argv := range l.Project.Format {
		result, err := l.run(ctx, argv, view{name: "format", changes: changes, keepIn: written.Dir})
		switch {
		case err != nil:
			return nil, err
		case result.NotFound:
			return nil, notInstalled(argv)
		case result.Exceeded != "":
			// It may have been cut off in the middle of a file.
			return nil, nil
		}
		allSucceeded = allSucceeded && succeeded(result)
	}
	var formatted []gittree.Change
	for _, change := range own {
		if change.Deleted || change.Mode == gittree.Symlink {
			continue
		}
		if content, err := written.ReadFile(change.Path, maxFormattedFile); err == nil {
			change.Content = content
			formatted = append(formatted, change)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, &Obstacle{
				Reason: fmt.Sprintf("The formatter's output for `%s` cannot be read.", change.Path),
				Remedy: "Check `format` in `.github/draftproof.yml`.", Output: err.Error(),
			}
		}
		for _, c := range l.checks() {
			if allSucceeded && c.Kind == toolchain.FormatCheck {
				l.markFormatted(c, change)
			}
		}
	}
	return formatted, nil
}

// markFormatted spares the proof a second run of a formatter on its own output.
func (l *Lab) markFormatted(c check, file gittree.Change) {
	if l.formatted == nil {
		l.formatted = map[string]bool{}
	}
	l.formatted[formatKey(c, file)] = true
}

func formatKey(c check, file gittree.Change) string { return digest(c.Argv, file.Path, file.Content) }

// formattable lists the changed files that a formatter is for.
func (l *Lab) formattable(c check, changes []gittree.Change, isOwn func(string) bool) (files []string) {
	for _, change := range changes {
		if !change.Deleted && isOwn(change.Path) && l.isFormattable(c, change.Path, change.Mode) {
			files = append(files, change.Path)
		}
	}
	return files[:min(len(files), maxFormattedFiles)]
}

func (l *Lab) isFormattable(c check, file string, mode gittree.Mode) bool {
	return (c.stated || c.Reads(file)) && mode != gittree.Symlink && mode != gittree.Submodule && !slices.Contains(l.Hidden, file) && !l.IsGenerated(file)
}

// formatting is what a formatter would do to some files.
type formatting struct {
	// content has the new form of each file that it rewrites.
	content map[string][]byte
	// old are the files that are left out of content, because the repository does not keep them formatted.
	old []string
	// unable is a clause that says why it gave no answer.
	unable string
}

// rewrite runs a formatter on files of the base plus changes.
func (l *Lab) rewrite(ctx context.Context, c check, changes []gittree.Change, files []string) (formatting, error) {
	if len(files) == 0 {
		return formatting{}, nil
	}
	written, err := l.Store.Temp()
	if err != nil {
		return formatting{}, err
	}
	defer written.Close()
	run, err := l.runCheck(ctx, c, c.formatCommand(files), view{name: "format", changes: changes, keepIn: written.Dir})
	if err != nil || run.Failed {
		return formatting{unable: run.cause("it fails")}, err
	}
	done := formatting{content: map[string][]byte{}}
	for _, file := range files {
		after, err := written.ReadFile(file, maxFormattedFile)
		if err != nil {
			continue
		}
		if !bytes.Equal(l.read(changes, file), after) {
			done.content[file] = after
		}
	}
	return done, nil
}

func (c check) formatCommand(files []string) []string {
	if !c.TakesFiles {
		return c.Argv
	}
	return c.On(c.Argv, files)
}

// askFormatter is rewrite, less the files that were not clean on the base. A new file goes by most of the nearest ones of its kind.
func (l *Lab) askFormatter(ctx context.Context, c check, changes []gittree.Change, files []string) (formatting, error) {
	wanted, err := l.rewrite(ctx, c, changes, files)
	if err != nil || len(wanted.content) == 0 {
		return wanted, err
	}
	forms := editsTo(l.Checkout, changes)
	moved, witnesses := findings.Renames(forms), map[string][]string{}
	for _, file := range forms {
		switch old, isMoved := moved[file.Path]; {
		case wanted.content[file.Path] == nil:
		case file.Old != nil:
			witnesses[file.Path] = []string{file.Path}
		case isMoved && l.isFormattable(c, old.Path, gittree.Regular):
			witnesses[file.Path] = []string{old.Path}
		default:
			witnesses[file.Path] = l.nearestLike(c, file.Path)
		}
	}
	base, err := l.rewrite(ctx, c, nil, slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(witnesses))...)))))
	if err != nil || base.unable != "" {
		return formatting{unable: "it fails on the base"}, err
	}
	for file, likes := range witnesses {
		clean := slices.DeleteFunc(slices.Clone(likes), func(like string) bool { return base.content[like] != nil })
		if 2*len(clean) < len(likes) {
			delete(wanted.content, file)
			wanted.old = append(wanted.old, file)
		}
	}
	return wanted, nil
}

// nearestLike picks the base's files with a file's extension that share most of its path.
func (l *Lab) nearestLike(c check, file string) (likes []string) {
	for _, entry := range l.Checkout.Entries {
		if path.Ext(entry.Path) == path.Ext(file) && l.isFormattable(c, entry.Path, entry.Mode) {
			likes = append(likes, entry.Path)
		}
	}
	shared := func(other string) (n int) {
		for n < min(len(file), len(other)) && file[n] == other[n] {
			n++
		}
		return n
	}
	slices.SortStableFunc(likes, func(a, b string) int { return cmp.Compare(shared(b), shared(a)) })
	return likes[:min(len(likes), formatSample)]
}

// checkFormat names the changed files that a formatter would rewrite. Its result has no state if the formatter is for none of them.
func (l *Lab) checkFormat(ctx context.Context, c check, task assignment) (CheckResult, error) {
	files := l.formattable(c, task.changes, task.owns)
	if len(files) == 0 {
		return CheckResult{}, nil
	}
	unknown := l.formattable(c, slices.DeleteFunc(slices.Clone(task.changes), func(file gittree.Change) bool { return l.formatted[formatKey(c, file)] }), task.owns)
	wanted, err := l.askFormatter(ctx, c, task.changes, unknown)
	result := c.result(CheckClean, wanted.unable)
	result.Command, result.Files = c.formatCommand(slices.DeleteFunc(files, func(file string) bool { return slices.Contains(wanted.old, file) })), slices.Sorted(maps.Keys(wanted.content))
	switch result.Old, result.New = len(wanted.old), len(result.Files); {
	case wanted.unable != "":
		result.State = CheckNotRun
	case result.New > 0:
		result.State = CheckUnformatted
	case result.Old > 0:
		result.State = CheckOld
	}
	return result, err
}

// formatOnBase counts the base's files that a formatter would rewrite.
func (l *Lab) formatOnBase(ctx context.Context, c check) (CheckResult, error) {
	var files []string
	for _, entry := range l.Checkout.Entries {
		if l.isFormattable(c, entry.Path, entry.Mode) {
			files = append(files, entry.Path)
		}
	}
	batch, result := max(len(files), 1), c.result(CheckClean, "")
	if c.TakesFiles {
		batch = maxFormattedFiles
	}
	for some := range slices.Chunk(files, batch) {
		done, err := l.rewrite(ctx, c, nil, some)
		if err != nil || done.unable != "" {
			return c.result(CheckNotRun, done.unable), err
		}
		if result.Old += len(done.content); result.Old > 0 {
			result.State = CheckOld
		}
	}
	return result, nil
}
