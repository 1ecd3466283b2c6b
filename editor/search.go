package editor

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/draftproof/draftproof/internal/gittree"
)

const (
	maxHits = 60
	// maxHitsPerFile keeps one file from filling the list when a folder is searched.
	maxHitsPerFile = 25
	maxHitBytes    = 240
	// A search with few hits shows the lines around them, which saves the read that would follow.
	fewHits                 = 5
	linesBefore, linesAfter = 2, 6
	// Files are searched a batch at a time, which keeps the hits in order and lets a search stop early.
	searchBatch      = 512
	maxSearchWorkers = 8
)

// Search lists the lines that match a regular expression, in one file or in
// the files under a folder. It skips links, hidden files and binary files.
func (e *Editor) Search(ctx context.Context, source, name, glob string) (string, error) {
	top, err := e.scope(ctx, "search", name, glob)
	if err != nil {
		return "", err
	}
	p, err := compilePattern(source)
	if err != nil {
		return "", err
	}
	s := &search{editor: e, top: top, pattern: p, perFile: maxHitsPerFile, sieve: e.sieveFor(top)}
	defer s.sieve.save(e.repo.base)
	var words [][]uint32
	for _, literal := range p.literals {
		words = append(words, slices.Collect(trigrams(literal.text)))
	}
	if top.Mode != folder {
		s.perFile = maxHits
	}
	var batch []gittree.Entry
	for entry := range files(ctx, top, glob) {
		switch {
		case !isFile(entry) || e.isHidden(top.with(entry)):
		case s.sieve.rulesOut(entry, words):
			s.searched++
		default:
			batch = append(batch, entry)
		}
		if len(batch) == searchBatch {
			s.scan(ctx, batch)
			if batch = batch[:0]; s.full {
				break
			}
		}
	}
	s.scan(ctx, batch)
	return s.report(), ctx.Err()
}

type fileHits struct {
	file place
	// hits are the numbers of the lines that match.
	hits []int
	more bool
}

type search struct {
	editor  *Editor
	top     place
	pattern *pattern
	perFile int
	sieve   *sieve

	found           []fileHits
	shown, searched int
	unreadable      atomic.Int64
	full            bool
}

func (s *search) scan(ctx context.Context, batch []gittree.Entry) {
	hits, sketches := make([][]int, len(batch)), make([]*sketch, len(batch))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxSearchWorkers) {
		workers.Go(func() {
			var r reader
			defer r.close()
			for i := int(next.Add(1) - 1); i < len(batch) && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				content, err := s.top.volume.read(batch[i], &r)
				if err != nil {
					s.unreadable.Add(1)
					continue
				}
				content = textOf(content)
				hits[i] = s.pattern.matchingLines(content, s.perFile+1)
				if s.sieve.lacks(batch[i]) {
					sketches[i] = sketchOf(content)
				}
			}
		})
	}
	workers.Wait()
	s.searched += len(batch)
	for i, lines := range hits {
		if sketches[i] != nil {
			s.sieve.sketches[batch[i].Blob] = sketches[i]
			s.sieve.unsaved++
		}
		if len(lines) > 0 {
			s.add(s.top.with(batch[i]), lines)
		}
	}
}

func (s *search) add(file place, lines []int) {
	room := min(len(lines), s.perFile, maxHits-s.shown)
	if room == 0 {
		s.full = true
		return
	}
	s.shown += room
	s.found = append(s.found, fileHits{file, lines[:room], room < len(lines)})
}

// list writes one file's hits. A dash after its number marks a line that is only near one.
func (s *search) list(out *strings.Builder, found fileHits) {
	out.WriteString(s.editor.name(found.file) + s.editor.mark(found.file) + "\n")
	// It was read a moment ago. If it can't be now, its name alone will do.
	content, _ := found.file.volume.read(found.file.Entry, nil)
	text, listed := s.editor.mask(string(textOf(content))), out.Len()
	lines := splitLines(text.shown)
	next := 1
	near := func(from, to int) {
		for next = max(next, from); s.shown <= fewHits && next <= min(to, len(lines)); next++ {
			fmt.Fprintf(out, "%d-\t%s\n", next, cut(lines[next-1], maxHitBytes))
		}
	}
	for i, hit := range found.hits {
		if hit > len(lines) {
			break
		}
		near(hit-linesBefore, hit-1)
		out.WriteString(numbered(hit, s.pattern.aroundMatch(lines[hit-1])))
		last := hit + linesAfter
		if i+1 < len(found.hits) {
			last = min(last, found.hits[i+1]-1)
		}
		near(hit+1, last)
	}
	out.WriteString(text.notes(out.String()[listed:]))
	if found.more {
		out.WriteString("(more matches in this file: narrow the pattern, or read the file)\n")
	}
}

func (s *search) report() string {
	var out strings.Builder
	for _, found := range s.found {
		s.list(&out, found)
	}
	if s.shown == 0 {
		fmt.Fprintf(&out, "No matches in %s.\n", count(s.searched, "file"))
	}
	if s.full {
		fmt.Fprintf(&out, "(only the first %d matches are shown; narrow the pattern, the path or the glob)\n", maxHits)
	}
	if n := s.unreadable.Load(); n > 0 {
		fmt.Fprintf(&out, "(skipped %s, unreadable or larger than %d MiB)\n", count(int(n), "file"), MaxFileBytes>>20)
	}
	return s.pattern.note + out.String()
}

// matchingLines returns the numbers of up to limit lines.
func (p *pattern) matchingLines(content []byte, limit int) (hits []int) {
	if !p.mayMatch(content) || isBinary(content) {
		return nil
	}
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(content, []byte(byteOrderMark))) {
		number++
		if line = bytes.TrimRight(line, "\r\n"); !p.mayMatch(line) || !p.Match(line) {
			continue
		}
		if hits = append(hits, number); len(hits) == limit {
			break
		}
	}
	return hits
}

// aroundMatch cuts a line down to the part around its match. There is none if it lay in a secret.
func (p *pattern) aroundMatch(line string) string {
	if match := p.FindStringIndex(line); match != nil && match[1] > maxHitBytes && match[0] > maxHitBytes/4 {
		line = "…" + line[match[0]-maxHitBytes/4:]
	}
	return cut(line, maxHitBytes)
}
