package editor

import (
	"bytes"
	"fmt"
	"hash/crc32"

	"github.com/draftproof/draftproof/internal/gittree"
)

var (
	errNoRoom = fmt.Errorf("a run may change at most %d files and %d MiB, scratch files included; make a smaller change", MaxChangedFiles, MaxChangedBytes>>20)

	errTooManyLines = fmt.Errorf("a run may add and remove at most %d lines, and a moved file counts as both; make a smaller change", MaxChangedLines)
)

// checkRoom checks the totals for a change that leaves size bytes in the given files.
func (e *Editor) checkRoom(size int, files ...target) error {
	changed := len(e.repo.changes) + len(e.scratch.changes)
	size += e.repo.changedBytes() + e.scratch.changedBytes()
	for _, file := range files {
		change, ok := file.tree.changes[file.Path]
		size -= len(change.Content)
		if !ok {
			changed++
		}
	}
	if changed > MaxChangedFiles || size > MaxChangedBytes {
		return errNoRoom
	}
	return nil
}

// checkLines checks the total of lines that would differ from the base after these changes, each to a path of its own.
func (t *tree) checkLines(changes ...gittree.Change) error {
	if t.disk == nil {
		return nil // scratch files are no part of the diff
	}
	total, growth := 0, 0
	for _, lines := range t.lines {
		total += lines
	}
	for _, change := range changes {
		growth += t.linesChangedBy(change) - t.lines[change.Path]
	}
	// Saved changes can be over the limit, and must be able to shrink.
	if growth > 0 && total+growth > MaxChangedLines {
		return errTooManyLines
	}
	return nil
}

// linesChangedBy counts the lines that only the base or only the change has. It ignores their order, and so takes linear time.
func (t *tree) linesChangedBy(change gittree.Change) (count int) {
	original, _ := t.original(change.Path)
	if isBinary(original) || isBinary(change.Content) {
		return 0
	}
	// Lines are counted by their hash, in a table of fixed size, where a few may cancel out.
	surplus := make([]int32, min(len(original)+len(change.Content)+1, 1<<20))
	for sign, content := range map[int32][]byte{-1: original, 1: change.Content} {
		for line := range bytes.Lines(content) {
			surplus[crc32.ChecksumIEEE(line)%uint32(len(surplus))] += sign
		}
	}
	for _, n := range surplus {
		count += int(max(n, -n))
	}
	return count
}
