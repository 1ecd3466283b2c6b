package editor

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/draftproof/draftproof/internal/redact"
)

// maxBlindLines is how many lines of a file that the model never opened it may always write over.
const maxBlindLines = 20

var lineNumber = regexp.MustCompile(`^\d+-?\t`)

// Sight is what the model had before it when it made a call.
type Sight struct {
	// Opened are the paths that it has read, even in part or so long ago that the answer is no longer shown.
	Opened []string

	// lines are all that it saw or wrote, and masked those in which a stand-in may hide something. Both are trimmed.
	lines, masked map[string]bool
	// By kind of stand-in: whether it has been seen as one, and as plain text.
	standsIn, literal [len(standIns)]bool
}

// AddOwn adds text that the model wrote, which says nothing of what a stand-in in it means.
func (s *Sight) AddOwn(text string) {
	if s.lines == nil {
		s.lines, s.masked = map[string]bool{}, map[string]bool{}
	}
	for line := range strings.Lines(text) {
		s.lines[trim(line)] = true
	}
}

// AddText adds what people wrote.
func (s *Sight) AddText(text string) { s.add(text, func(standIn) bool { return false }) }

// AddAnswer adds a file tool's answer.
func (s *Sight) AddAnswer(answer string) {
	s.add(answer, func(kind standIn) bool { return strings.Contains(answer, kind.note) })
}

// AddOutput adds a program's output, where nothing tells a stand-in from plain text.
func (s *Sight) AddOutput(output string) { s.add(output, func(standIn) bool { return true }) }

func (s *Sight) add(text string, hides func(standIn) bool) {
	s.AddOwn(text)
	for line := range strings.Lines(text) {
		bare := trim(line[len(lineNumber.FindString(line)):])
		s.lines[bare] = true
		for i, kind := range standIns {
			switch {
			case !strings.Contains(bare, kind.text):
			case hides(kind):
				s.masked[bare], s.standsIn[i] = true, true
			default:
				s.literal[i] = true
			}
		}
	}
}

// ShowTo says which secrets are kept from the model, and how to learn what it has seen.
// Until then the editor hides secrets by their shape alone, and takes every line that can be shown as seen.
func (e *Editor) ShowTo(redactor *redact.Redactor, sight func() *Sight) {
	e.redactor, e.sight = redactor, sight
}

// sightOnce puts the work off, since most changes don't need it.
func (e *Editor) sightOnce() func() *Sight {
	if e.sight == nil {
		return func() *Sight { return &Sight{} }
	}
	return sync.OnceValue(e.sight)
}

func trim(line string) string { return strings.TrimSpace(strings.TrimPrefix(line, byteOrderMark)) }

func lineSet(text string) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(text) {
		lines[trim(line)] = true
	}
	return lines
}

// checkDropped refuses to write a file whole if that would lose lines that the model has not seen.
// It may replace a file that it never opened, unless that loses most of a long one.
func (e *Editor) checkDropped(file target, before masked, after string, sight func() *Sight) error {
	const remedy = "Use edit_file or, to discard all of the file, delete_file first"
	kept, shown := lineSet(after), splitLines(before.shown)
	var unseen []int
	written := 0
	for i, line := range splitLines(before.raw) {
		if trim(line) == "" {
			continue
		}
		if written++; kept[trim(line)] || sight().lines[trim(line)] {
			continue
		}
		if cut(shown[i], maxLineBytes) != line {
			return fmt.Errorf("line %d holds bytes that can't be shown to you, and they would be lost. %s", i+1, remedy)
		}
		unseen = append(unseen, i+1)
	}
	if len(unseen) == 0 || e.sight == nil {
		return nil
	}
	opened := slices.ContainsFunc(sight().Opened, func(name string) bool {
		at, err := e.resolve(name, followLink)
		return err == nil && at.volume == file.volume && at.Path == file.Path
	})
	if opened || len(unseen) > max(maxBlindLines, written/2) {
		return fmt.Errorf("%s between lines %d and %d would be lost, which you have not been shown or no longer see. Read them first. %s",
			count(len(unseen), "line"), unseen[0], unseen[len(unseen)-1], remedy)
	}
	return nil
}
