package editor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
)

// Edit replaces the one occurrence of oldText in a file. CRLF and LF match each other.
func (e *Editor) Edit(ctx context.Context, name, oldText, newText string) (string, error) {
	file, err := e.changeable(ctx, name, followLink, mustExist)
	if err != nil {
		return "", err
	}
	before, err := e.content(file)
	if err != nil {
		return "", err
	}
	text := textOf(before)
	if isBinary(text) {
		return "", fmt.Errorf("%s is a binary file and can't be edited", e.name(file.place))
	}
	old := e.mask(string(text))
	changed, line, err := e.replaceOnce(newView(string(text)), old, oldText, newText)
	if err != nil {
		return "", e.unchanged(file, err)
	}
	if e.isRepeat(file, old, toLF(oldText), toLF(newText)) {
		return fmt.Sprintf("%s already has this edit, at line %d, so it is not made again. To repeat it, put the added text in old_str too.\n", e.name(file.place), line), nil
	}
	now := e.mask(changed)
	if err := cmp.Or(e.checkStandIns(old, now, e.sightOnce()), checkCharset(file, old.raw, now.raw)); err != nil {
		return "", e.unchanged(file, err)
	}
	warning, err := e.putText(ctx, "edit", file, before, changed)
	if err != nil {
		return "", err
	}
	around := excerpt(splitLines(now.shown), line, line+strings.Count(strings.TrimSuffix(newText, "\n"), "\n"))
	return fmt.Sprintf("Edited %s:\n%s%s%s", e.name(file.place), around, now.notes(around), warning), nil
}

// isRepeat reports whether an insertion has been made already. Its one match then lies inside its own result,
// which the base lacks. Any other edit finds no match the second time.
func (e *Editor) isRepeat(file target, text masked, oldText, newText string) bool {
	if !strings.Contains(newText, oldText) || !text.contains(newText) {
		return false
	}
	original, _ := file.tree.original(file.Path)
	return !e.mask(string(textOf(original))).contains(newText)
}

func (e *Editor) unchanged(file target, why error) error {
	return fmt.Errorf("%s is unchanged: %w", e.name(file.place), why)
}

// Write creates a file or replaces its text, keeping its mode, encoding, byte order mark and line endings.
func (e *Editor) Write(ctx context.Context, name, text string) (string, error) {
	file, err := e.changeable(ctx, name, followLink, mayBeNew)
	if err != nil {
		return "", err
	}
	var before []byte
	verb := "Created"
	if file.Mode == "" {
		err = file.tree.checkNew(file.Path, "")
	} else {
		verb = "Replaced"
		before, err = e.content(file)
	}
	if err != nil {
		return "", err
	}
	original := textOf(before)
	if isBinary(original) {
		return "", e.unchanged(file, errors.New("it is binary, or in an encoding that can't be shown. To discard it, use delete_file first"))
	}
	old, sight := e.mask(string(original)), e.sightOnce()
	text = replaceAll(string(original), old.restore(text))
	now := e.mask(text)
	if err := cmp.Or(e.checkDropped(file, old, now.raw, sight), e.checkStandIns(old, now, sight), checkCharset(file, old.raw, now.raw)); err != nil {
		return "", e.unchanged(file, err)
	}
	warning, err := e.putText(ctx, "write", file, before, text)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s %s (%s).\n%s", verb, e.name(file.place), count(len(splitLines(text)), "line"), warning), nil
}

// putText stores text in the file's own encoding, and warns of a new syntax error.
func (e *Editor) putText(ctx context.Context, operation string, file target, before []byte, text string) (warning string, err error) {
	_, charset := decode(before)
	after, err := charset.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return "", e.unchanged(file, err)
	}
	if err := e.put(ctx, operation, file, before, after); err != nil {
		return "", err
	}
	return newSyntaxError(file, before, after), nil
}

// Reformat takes a formatter's output for a file that is already changed, byte for byte.
// It leaves a file unformatted rather than let its encoding change.
func (e *Editor) Reformat(ctx context.Context, name string, content []byte) error {
	change, ok := e.repo.changes[name]
	if !ok || change.Deleted {
		return fmt.Errorf("%s was not edited, so a formatter's output for it is not kept", printable(name))
	}
	file, err := e.changeable(ctx, name, keepLink, mustExist)
	if err != nil || recodes(change.Content, content) {
		return err
	}
	return e.put(ctx, "format", file, change.Content, bytes.Clone(content))
}

// Move renames one file, keeping its bytes and its mode.
func (e *Editor) Move(ctx context.Context, from, to string) (string, error) {
	source, sourceErr := e.changeable(ctx, from, keepLink, mustExist)
	if Stops(sourceErr) {
		return "", sourceErr
	}
	dest, err := e.changeable(ctx, to, keepLink, mayBeNew)
	if errors.Is(err, sourceErr) {
		sourceErr = nil // A lock refuses both paths, and is named once.
	}
	if err := errors.Join(sourceErr, err); err != nil {
		return "", err
	}
	if source.Mode == gittree.Symlink {
		return "", fmt.Errorf("%s is a symbolic link; links can't be moved, since that changes what they lead to", e.name(source.place))
	}
	if dest.Mode != "" {
		return "", fmt.Errorf("%s already exists; delete it first to replace it", e.name(dest.place))
	}
	leaving := ""
	if source.tree == dest.tree {
		leaving = source.Path
	}
	if err := dest.tree.checkNew(dest.Path, leaving); err != nil {
		return "", err
	}
	content, err := e.content(source)
	if err != nil {
		return "", err
	}
	if err := e.checkRoom(len(content), source, dest); err != nil {
		return "", err
	}
	removed, added := gittree.Change{Path: source.Path, Deleted: true}, gittree.Change{Path: dest.Path, Mode: source.Mode, Content: content}
	if source.tree == dest.tree {
		err = dest.tree.checkLines(removed, added)
	} else {
		err = cmp.Or(source.tree.checkLines(removed), dest.tree.checkLines(added))
	}
	if err != nil {
		return "", err
	}
	from, to = e.name(source.place), e.name(dest.place)
	action := editAction("move", to, fmt.Sprintf("rename from %s\nrename to %s\n", from, to))
	action.Detail["from"] = from
	if err := e.record(ctx, action); err != nil {
		return "", err
	}
	source.tree.apply(removed)
	dest.tree.apply(added)
	e.version++
	return fmt.Sprintf("Moved %s to %s.\n", from, to), nil
}

// Delete removes one file. Given a symbolic link, it removes the link.
func (e *Editor) Delete(ctx context.Context, name string) (string, error) {
	file, err := e.changeable(ctx, name, keepLink, mustExist)
	if err != nil {
		return "", err
	}
	// Protected paths may lead through such a link, and would vanish with it.
	if end, err := e.resolve(name, followLink); err == nil && end.Mode == folder {
		return "", fmt.Errorf("%s is a symbolic link to a folder, which can't be deleted", e.name(file.place))
	}
	before, err := e.content(file)
	if err != nil {
		return "", err
	}
	change := gittree.Change{Path: file.Path, Deleted: true}
	if err := cmp.Or(e.checkRoom(0, file), file.tree.checkLines(change)); err != nil {
		return "", err
	}
	name = e.name(file.place)
	if err := e.record(ctx, editAction("delete", name, e.diff(name, "/dev/null", before, nil))); err != nil {
		return "", err
	}
	file.tree.apply(change)
	e.version++
	return fmt.Sprintf("Deleted %s.\n", name), nil
}

// content reads a file that is about to change.
func (e *Editor) content(file target) ([]byte, error) {
	content, err := file.tree.read(file.Entry, nil)
	if err != nil {
		return nil, fmt.Errorf("%s can't be changed: %w", e.name(file.place), err)
	}
	if isLFSPointer(content) {
		return nil, fmt.Errorf("%s is a Git LFS pointer: the real file is stored elsewhere and can't be changed here", e.name(file.place))
	}
	return content, nil
}

// put records new content for a file, and then makes it so.
func (e *Editor) put(ctx context.Context, operation string, file target, before, after []byte) error {
	name := e.name(file.place)
	mode, oldName := file.Mode, name
	if mode == "" {
		mode, oldName = newMode(file, after), "/dev/null"
	} else if bytes.Equal(before, after) {
		return nil
	}
	if len(after) > MaxFileBytes {
		return fmt.Errorf("%s can't be written: %w", name, errTooLarge)
	}
	change := gittree.Change{Path: file.Path, Mode: mode, Content: after}
	if err := cmp.Or(e.checkRoom(len(after), file), file.tree.checkLines(change)); err != nil {
		return err
	}
	if err := e.record(ctx, editAction(operation, name, e.diff(oldName, name, before, after))); err != nil {
		return err
	}
	file.tree.apply(change)
	e.version++
	return nil
}

// newMode makes scripts executable, as the model has no other way to. A file
// that was deleted and is written again gets its old mode back.
func newMode(file target, content []byte) gittree.Mode {
	if old := lookUp(file.tree.base, file.Path); isFile(old) {
		return old.Mode
	}
	if bytes.HasPrefix(content, []byte("#!/")) {
		return gittree.Executable
	}
	return gittree.Regular
}

func editAction(operation, name, diff string) record.Action {
	return record.Action{Name: record.FileEdit, Outcome: record.Done, Path: name, Detail: map[string]any{"operation": operation}, Content: []byte(diff)}
}

// diff is for the record. It masks each side whole, since a hunk may hold a key's lines without its header.
func (e *Editor) diff(oldName, newName string, before, after []byte) string {
	if before, after = textOf(before), textOf(after); isBinary(before) || isBinary(after) {
		return fmt.Sprintf("Binary files %s and %s differ\n", oldName, newName)
	}
	return udiff.Unified(oldName, newName, e.withoutSecrets(string(before)), e.withoutSecrets(string(after)))
}
