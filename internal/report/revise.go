package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// maxBody is the most bytes that GitHub is sure to take.
const maxBody = 65_535

const (
	keptNote  = "> Kept from an edit to an earlier version of the text above:\n>"
	outOfDate = " *(out of date)*"
)

var verdictLine = regexp.MustCompile("(\\*\\*[A-Za-z ]+\\*\\* on tree `[0-9a-f]+`)")

// Revise brings our parts of the pull request's body, current, up to date, and keeps all that people wrote.
// A summary that somebody edited is theirs from then on. Lines that they put in another part move to just below it.
// written is what Pull returned when the body was last written; it tells our lines from theirs, and may be empty or behind.
// A run with no summary leaves the one that is there.
func Revise(current, written string, r Run) string {
	body := strings.ReplaceAll(current, "\r\n", "\n")
	old := parts{}
	for _, s := range sections(written) {
		old[s.name] = s.text
	}
	found := refence(sections(body), old)

	// Where people's text leaves too little room, ours gives way: first the evidence, then all of it.
	full := r.parts()
	brief := parts{verdictPart: r.headline(), proofPart: "The evidence is in the check run.", nextPart: full[nextPart]}
	if receipt, issued := full[receiptPart]; issued {
		brief[receiptPart] = receipt
	}
	for _, fresh := range []parts{full, brief, {}} {
		revised := joined(revision{old, full, fresh, r.headline()}.apply(found))
		if revised == body {
			break
		}
		if len(revised) <= maxBody {
			return revised
		}
	}
	return current
}

// refence finds the parts that have lost their fences and are otherwise as they were written.
func refence(found []section, old parts) []section {
	for _, name := range []string{verdictPart, proofPart, nextPart, receiptPart} {
		if has(found, name) || old[name] == "" {
			continue
		}
		for i, s := range found {
			if s.name == "" && strings.Contains("\n"+s.text+"\n", "\n"+old[name]+"\n") {
				text := strings.Replace("\n"+s.text+"\n", "\n"+old[name]+"\n", "\n"+old.fenced(name)+"\n", 1)
				found = slices.Concat(found[:i], sections(text[1:len(text)-1]), found[i+1:])
				break
			}
		}
	}
	return found
}

func has(all []section, name string) bool {
	return slices.ContainsFunc(all, func(s section) bool { return s.name == name })
}

// A revision puts fresh in place of our parts, which began as old or, if this is a second try, as full.
type revision struct {
	old, full, fresh parts
	headline         string
}

func (v revision) apply(found []section) []section {
	var out []section
	ours := func(name string) {
		if text, wanted := v.fresh[name]; wanted {
			out = append(out, section{name, checksum(text), text})
		}
	}
	theirs := func(text string) { out = append(out, section{text: v.markOutOfDate(text)}) }

	if !has(found, verdictPart) {
		ours(verdictPart)
	}
	for _, s := range found {
		switch {
		case s.name == "", s.name == summaryPart && s.edited():
			theirs(s.text)
		case s.name == summaryPart && v.fresh[s.name] == "":
			out = append(out, s)
		case !s.edited():
			ours(s.name)
		case s.sum == checksum(v.fresh[s.name]) && s.name != receiptPart:
			// There is nothing new to say, so their edit can stay where they made it. In the receipt, it would pass for ours.
			out = append(out, s)
		default:
			ours(s.name)
			if added := v.addedTo(s); added != "" {
				// In a quote, a code fence that they left open cannot swallow what follows.
				theirs("\n" + keptNote + "\n> " + strings.ReplaceAll(added, "\n", "\n> ") + "\n")
			}
		}
	}
	for _, name := range []string{proofPart, nextPart, receiptPart} {
		if !has(found, name) {
			ours(name)
		}
	}
	return out
}

// addedTo returns the lines of an edited part that we did not write. In doubt, a line is theirs.
func (v revision) addedTo(s section) string {
	original := v.old[s.name]
	if checksum(v.full[s.name]) == s.sum {
		original = v.full[s.name]
	}
	var added strings.Builder
	for _, edit := range udiff.Lines(original+"\n", s.text+"\n") {
		added.WriteString(edit.New)
	}
	return strings.Trim(added.String(), "\n")
}

// markOutOfDate marks the verdicts in people's text, other than the current one.
func (v revision) markOutOfDate(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if verdict := verdictLine.FindStringSubmatch(line); verdict != nil && verdict[1] != v.headline && !strings.Contains(line, outOfDate) {
			lines[i] += outOfDate
		}
	}
	return strings.Join(lines, "\n")
}
