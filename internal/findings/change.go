package findings

import (
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/draftproof/draftproof/internal/outline"
)

// Change is what lies between the two runs of a tool.
type Change struct {
	Files []File
	// Root is the absolute path that the tool saw the repository at, and Dir its folder below that.
	Root, Dir string
	// OnBase reports whether the base has a file.
	OnBase func(path string) bool
}

// File is a changed file. Old is nil if it is new, and New if it is deleted.
type File = outline.Edit

// place is where a finding is, in terms that both sides of a change share.
type place struct {
	// file has the name that the change leaves it with.
	file string
	// line is its number on the base, or else that at which the edit around it starts.
	line   int
	edited bool
	// source is the line's text, in a changed file.
	source string
}

// side is one form of a changed file.
type side struct {
	name   string
	places []place
}

// places finds the lines of a change's files, on the base and after it.
type places struct {
	Change

	before, after map[string]*side
}

func placesOf(change Change) places {
	p := places{Change: change, before: map[string]*side{}, after: map[string]*side{}}
	moved := Renames(change.Files)
	for _, file := range change.Files {
		from := file
		if old, isMoved := moved[file.Path]; isMoved {
			from = old
		}
		if _, paired := p.before[file.Path]; paired && file.New == nil {
			continue
		}
		before, after := align(file.Path, linesOf(from.Old), linesOf(file.New))
		p.before[from.Path], p.after[file.Path] = before, after
	}
	return p
}

func linesOf(content []byte) (lines []string) {
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\uFEFF")) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

func align(name string, old, now []string) (before, after *side) {
	before, after = &side{name: name}, &side{name: name}
	keepUpTo := func(end int) {
		for at := len(before.places); at < end; at++ {
			kept := place{file: name, line: at + 1, source: old[at]}
			before.places, after.places = append(before.places, kept), append(after.places, kept)
		}
	}
	for _, edit := range lcs.DiffLines(old, now) {
		keepUpTo(edit.Start)
		for _, text := range old[edit.Start:edit.End] {
			before.places = append(before.places, place{file: name, line: edit.Start + 1, edited: true, source: text})
		}
		for _, text := range now[edit.ReplStart:edit.ReplEnd] {
			after.places = append(after.places, place{file: name, line: edit.Start + 1, edited: true, source: text})
		}
	}
	keepUpTo(len(old))
	return before, after
}

func (p places) of(finding Finding, sides map[string]*side) place {
	name := p.resolve(finding.File)
	switch file := sides[name]; {
	case file == nil:
		return place{file: name, line: finding.Line}
	case finding.Line < 1 || finding.Line > len(file.places):
		return place{file: file.name}
	default:
		return file.places[finding.Line-1]
	}
}

// resolve gives a file's path in the repository. Some tools start from a workspace's root or from one of its members.
func (p places) resolve(name string) string {
	if path.IsAbs(name) {
		return strings.TrimPrefix(path.Clean(name), p.Root+"/")
	}
	for dir := p.Dir; ; dir = path.Dir(dir) {
		if file := path.Join(dir, name); p.after[file] != nil || p.OnBase(file) {
			return file
		}
		if dir == path.Dir(dir) {
			break
		}
	}
	for _, file := range p.Files {
		if strings.HasSuffix(file.Path, "/"+path.Clean(name)) {
			return file.Path
		}
	}
	return path.Join(p.Dir, name)
}

// Renames maps each new file that has most of a deleted file's lines to that file.
func Renames(files []File) map[string]File {
	holders, sizes := map[string][]int{}, map[int]int{}
	for i, file := range files {
		if file.New == nil {
			for line := range distinctLines(file.Old) {
				holders[line], sizes[i] = append(holders[line], i), sizes[i]+1
			}
		}
	}
	moved, taken := map[string]File{}, map[int]bool{}
	for _, file := range files {
		if file.Old != nil || len(holders) == 0 {
			continue
		}
		lines, shared := distinctLines(file.New), make([]int, len(files))
		for line := range lines {
			for _, i := range holders[line] {
				shared[i]++
			}
		}
		best, most := -1, 0
		for i, count := range shared {
			if !taken[i] && count > most && 2*count >= max(len(lines), sizes[i]) {
				best, most = i, count
			}
		}
		if best >= 0 {
			moved[file.Path], taken[best] = files[best], true
		}
	}
	return moved
}

func distinctLines(content []byte) map[string]bool {
	lines := map[string]bool{}
	for _, line := range linesOf(content) {
		lines[line] = true
	}
	delete(lines, "")
	return lines
}
