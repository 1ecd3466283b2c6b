package fakehub

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// wholeFile is more lines of context than any file has.
const wholeFile = 1 << 24

// hunk is one part of a unified diff. Its lines keep their first column.
type hunk struct {
	header                                 string
	oldStart, oldCount, newStart, newCount int
	lines                                  []string
}

func (g *bareRepo) hunks(revisions, path string, context int) ([]hunk, error) {
	diff, err := g.run(nil, "diff", fmt.Sprint("-U", context), revisions, "--", ":(literal)"+path)
	header := regexp.MustCompile(`^@@ -(\d+),?(\d*) \+(\d+),?(\d*) @@`)
	var hunks []hunk
	for line := range strings.SplitSeq(diff, "\n") {
		if match := header.FindStringSubmatch(line); match != nil {
			at := func(n int) int { return int(number(cmp.Or(match[n], "1"))) }
			hunks = append(hunks, hunk{header: line, oldStart: at(1), oldCount: at(2), newStart: at(3), newCount: at(4)})
		} else if last := len(hunks) - 1; last >= 0 && !strings.HasPrefix(line, `\`) {
			hunks[last].lines = append(hunks[last].lines, line)
		}
	}
	return hunks, err
}

// upTo is the hunk as far as the commented line, or empty if it lacks that line.
func (h hunk) upTo(at Inline) string {
	line, otherSide := h.newStart, "-"
	if at.OnRemovedLine {
		line, otherSide = h.oldStart, "+"
	}
	for n, text := range h.lines {
		if strings.HasPrefix(text, otherSide) {
			continue
		}
		if line == at.Line {
			return h.header + "\n" + strings.Join(h.lines[:n+1], "\n")
		}
		line++
	}
	return ""
}

func (p *pull) newThread(at Inline) (*thread, error) {
	t := &thread{Inline: at, pull: p, commit: p.headSHA()}
	// A reviewer can unfold the lines between the hunks.
	for _, context := range []int{3, wholeFile} {
		hunks, err := p.repo.git.hunks(headsRef+p.base+"..."+t.commit, at.Path, context)
		if err != nil {
			return nil, err
		}
		for _, h := range hunks {
			if t.hunk = h.upTo(at); t.hunk != "" || at.Line == 0 {
				return t, nil
			}
		}
	}
	return nil, fmt.Errorf("pull request %d does not change %s, or that file has no line %d", p.Number, at.Path, at.Line)
}

// shift tells how far the commented lines have moved since, or that they have changed.
func (t *thread) shift(head string) (lines int, outdated bool) {
	if head == t.commit || t.OnRemovedLine || t.Line == 0 {
		return 0, false
	}
	hunks, err := t.pull.repo.git.hunks(t.commit+".."+head, t.Path, 0)
	for _, h := range hunks {
		first, last := h.oldStart, h.oldStart+h.oldCount-1
		if h.oldCount == 0 { // an insertion, after the line that it names
			first, last = h.oldStart+1, h.oldStart
		}
		switch {
		case last < cmp.Or(t.StartLine, t.Line):
			lines += h.newCount - h.oldCount
		case first <= t.Line:
			return 0, true
		}
	}
	return lines, err != nil
}

// placeJSON has the fields that say where a comment is. An outdated one keeps
// only the original lines: GitHub's REST description allows no null for the others.
func (t *thread) placeJSON() object {
	side, position := "RIGHT", max(1, strings.Count(t.hunk, "\n"))
	if t.OnRemovedLine {
		side = "LEFT"
	}
	place := merge(each(nil, "start_line original_start_line start_side"), object{
		"path": t.Path, "diff_hunk": t.hunk, "side": side, "subject_type": "line",
		"commit_id": t.commit, "original_commit_id": t.commit, "original_line": max(1, t.Line), "original_position": position,
	})
	if t.Line == 0 {
		place["subject_type"] = "file"
	}
	if t.StartLine != 0 {
		place["original_start_line"], place["start_side"] = t.StartLine, side
	}
	head := t.pull.headSHA()
	if lines, outdated := t.shift(head); !outdated {
		place["commit_id"], place["line"], place["position"] = head, max(1, t.Line)+lines, position
		if t.StartLine != 0 {
			place["start_line"] = t.StartLine + lines
		}
	}
	return place
}
