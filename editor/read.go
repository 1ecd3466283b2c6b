package editor

import (
	"context"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
)

const (
	defaultReadLines = 200
	maxReadBytes     = 24 << 10
	// maxOutputBytes bounds the kept command outputs together.
	maxOutputBytes = 8 << 20
)

// Read shows a file's lines from start to end, counted from 1. Zero for start
// is the first line, and zero for end is a screenful later.
func (e *Editor) Read(ctx context.Context, name string, start, end int) (string, error) {
	at, err := e.readable(ctx, name)
	if err != nil {
		return "", err
	}
	name = e.name(at)
	if at.Mode == folder {
		return "", fmt.Errorf("%s is a folder; use list_files", name)
	}
	if err := e.recordRead(ctx, "read", at); err != nil {
		return "", err
	}
	content, err := at.volume.read(at.Entry, nil)
	if err != nil {
		return "", fmt.Errorf("%s can't be read: %w", name, err)
	}
	heading, content := name+e.mark(at), textOf(content)
	switch {
	case isBinary(content):
		return fmt.Sprintf("%s is a binary file of %s.\n", heading, count(len(content), "byte")), nil
	case isLFSPointer(content):
		return heading + " is a Git LFS pointer: the real file is stored elsewhere and can't be read or changed here.\n", nil
	}
	text := e.mask(string(content))
	lines := splitLines(text.shown)
	if len(lines) == 0 {
		return heading + " is empty.\n", nil
	}
	start, asked := max(start, 1), end
	switch {
	case start > len(lines):
		return "", fmt.Errorf("start_line %d is past the end: %s has %s", start, name, count(len(lines), "line"))
	case end == 0:
		end = start + defaultReadLines - 1
	case end < 0:
		end = len(lines)
	case end < start:
		return "", fmt.Errorf("end_line %d is before start_line %d", end, start)
	}
	var body strings.Builder
	next := start
	for ; next <= min(end, len(lines)) && body.Len() < maxReadBytes; next++ {
		body.WriteString(numbered(next, lines[next-1]))
	}
	if next <= len(lines) && next != asked+1 {
		fmt.Fprintf(&body, "(go on with start_line %d)\n", next)
	}
	return fmt.Sprintf("%s, lines %d-%d of %d:\n%s%s", heading, start, next-1, len(lines), &body, text.notes(body.String())), nil
}

// Text returns a whole text file of the repository, if it exists and is not
// hidden. It is for plain code: it records nothing and never halts.
func (e *Editor) Text(name string) (string, bool) {
	at, err := e.resolve(name, followLink)
	if err != nil || at.volume != e.repo || !isFile(at.Entry) || e.isHidden(at) {
		return "", false
	}
	content, err := e.repo.read(at.Entry, nil)
	if content = textOf(content); err != nil || isBinary(content) {
		return "", false
	}
	return toLF(strings.TrimPrefix(string(content), byteOrderMark)), true
}

func (e *Editor) recordRead(ctx context.Context, operation string, at place) error {
	return e.record(ctx, record.Action{Name: record.FileRead, Outcome: record.Done, Path: e.name(at), Detail: map[string]any{"operation": operation}})
}

func (e *Editor) outputRoot() string { return path.Join(e.scratchRoot, "output") }

// KeepOutput makes a command's output readable and searchable, and returns its
// path. Long lines are broken so that reads cut nothing. Outputs are not part
// of State, and the oldest are dropped to bound memory.
func (e *Editor) KeepOutput(name, output string) string {
	var content []byte
	for line := range strings.Lines(output) {
		for len(line) > maxLineBytes {
			end := maxLineBytes
			for end > maxLineBytes-utf8.UTFMax && !utf8.RuneStart(line[end]) {
				end--
			}
			content = append(append(content, line[:end]...), '\n')
			line = line[end:]
		}
		content = append(content, line...)
	}
	for len(e.outputs) > 0 && e.output.changedBytes()+len(content) > maxOutputBytes {
		e.output.apply(gittree.Change{Path: e.outputs[0], Deleted: true})
		e.outputs = e.outputs[1:]
	}
	e.output.apply(gittree.Change{Path: name, Mode: gittree.Regular, Content: content})
	e.outputs = append(e.outputs, name)
	return path.Join(e.outputRoot(), name)
}
