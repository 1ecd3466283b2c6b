package findings

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Comparison is what a change did to a tool's findings.
type Comparison struct {
	// Worse says that the change brought a fault. New may still be empty, if the output cannot be read.
	Worse bool
	New   []Finding
	// Old counts the faults that the base has too.
	Old int
	// Unclear says that the tool fails on both sides in a way that could hide a new fault.
	Unclear bool
}

// Compare holds a tool's run on the changed tree against its run on the base.
func Compare(base, now Report, change Change) Comparison {
	if !now.Failed {
		return Comparison{}
	}
	places, faults := placesOf(change), now.Faults()
	fresh := places.unmatched(base.Findings, faults)
	c := Comparison{New: fresh, Old: len(faults) - len(fresh)}
	switch {
	case !base.Failed:
		c.Worse, c.Old = true, 0
		return c
	case len(faults) == 0:
		c.New = newlyNamed(base, now, change)
	case len(base.Findings) == 0:
		// The base stopped before it looked at anything, so all of these may be old.
		c.New = nil
	case base.Partial:
		// The base's run may have left these out. Only a line that the change wrote cannot have been there.
		c.New = slices.DeleteFunc(fresh, func(f Finding) bool { return !places.of(f, places.after).edited })
	}
	c.Worse = len(c.New) > 0
	c.Unclear = !c.Worse && (c.Old == 0 || base.Partial || now.Partial || crashesAnew(base, now))
	return c
}

var (
	// number is one that stands alone, unlike that in a rule's name.
	number = regexp.MustCompile(`\b\d+(\.\d+)?\w{0,2}\b`)
	quoted = regexp.MustCompile("'.*'|\".*\"|`.*`")
	// unresolved is about a name that does not exist, so that another name makes it another fault.
	unresolved = regexp.MustCompile(`(?i)cannot find|not defined|undefined|unresolved|resolve|not found|no exported|does not exist|has no attribute`)
	// noModule is about an import. One that the base cannot resolve either is something that set-up does not provide.
	noModule = regexp.MustCompile(`(?i)cannot find (module|implementation)|could not be resolved|unable to resolve path|stubs not installed|could not find a declaration file`)
	crash    = regexp.MustCompile(`\b(panic|panicked|[Ff]atal|Traceback|FAIL|FAILED)\b|(Exception|[a-z]Error)\b`)
)

func withoutNumbers(text string) string { return number.ReplaceAllString(text, "0") }

// likeness is what two findings must share to be the same. The zero value matches nothing.
type likeness struct {
	place
	message string
}

// likenesses are tried in turn, the strictest first.
var likenesses = []func(at place, message string) likeness{
	// The same line, or the same edit.
	func(at place, message string) likeness {
		at.source = ""
		return likeness{at, message}
	},
	// A line that has moved, within its file or to another.
	func(at place, message string) likeness {
		if !at.edited || at.source == "" {
			return likeness{}
		}
		return likeness{place{source: at.source}, message}
	},
	// One of several equal lines in a file, which a diff may pair in either way.
	func(at place, message string) likeness {
		if at.source == "" {
			return likeness{}
		}
		return likeness{place{file: at.file, source: at.source}, message}
	},
	// The same complaint in the same place, about a name or a type that is now spelled otherwise.
	func(at place, message string) likeness {
		if at.source = ""; at.edited && unresolved.MatchString(message) {
			return likeness{}
		}
		return likeness{at, quoted.ReplaceAllString(message, "_")}
	},
}

// unmatched pairs each old finding with at most one of now, and returns those of now that are left.
func (p places) unmatched(old, now []Finding) []Finding {
	lacking := map[string]bool{}
	for _, finding := range old {
		lacking[finding.Message] = noModule.MatchString(finding.Message)
	}
	old, now = slices.Clone(old), slices.DeleteFunc(slices.Clone(now), func(f Finding) bool { return lacking[f.Message] })
	for _, like := range likenesses {
		key := func(f Finding, sides map[string]*side) likeness {
			return like(p.of(f, sides), withoutNumbers(f.Message))
		}
		spare, used := map[likeness]int{}, map[likeness]int{}
		for _, finding := range old {
			spare[key(finding, p.before)]++
		}
		delete(spare, likeness{})
		now = slices.DeleteFunc(now, func(f Finding) bool { return move(key(f, p.after), spare, used) })
		old = slices.DeleteFunc(old, func(f Finding) bool { return move(key(f, p.before), used, spare) })
	}
	return now
}

// move takes one from a count and adds it to another, if there is one to take.
func move(key likeness, from, to map[likeness]int) bool {
	if from[key] == 0 {
		return false
	}
	from[key]--
	to[key]++
	return true
}

// newlyNamed serves output with no places, such as a list of files. It returns the lines
// that name a changed file, where the base's output names other files but not that one.
func newlyNamed(base, now Report, change Change) (named []Finding) {
	before, moved := strings.Join(base.rest, "\n"), Renames(change.Files)
	// A line of the list is the same as one of the base's but for the file.
	shapes := map[string]bool{}
	for _, line := range base.rest {
		shapes[pathWord.ReplaceAllString(withoutNumbers(line), "_")] = true
	}
	isNew := map[string]bool{}
	for _, file := range change.Files {
		old, isMoved := moved[file.Path]
		isNew[path.Base(file.Path)] = !strings.Contains(before, path.Base(file.Path)) && (!isMoved || !strings.Contains(before, path.Base(old.Path)))
	}
	for _, line := range now.rest {
		if file := pathWord.FindString(line); isNew[path.Base(file)] && shapes[pathWord.ReplaceAllString(withoutNumbers(line), "_")] && !base.Partial {
			named = append(named, Finding{File: file, Message: line, Text: line})
		}
	}
	return named
}

var pathWord = regexp.MustCompile(`[\w./@-]+\.[A-Za-z]\w*`)

// crashesAnew reports whether a failure outside any finding is one that the base does not have.
func crashesAnew(base, now Report) bool {
	known := map[string]bool{}
	for _, line := range base.rest {
		known[withoutNumbers(line)] = true
	}
	return slices.ContainsFunc(now.rest, func(line string) bool {
		return crash.MatchString(line) && !heading.MatchString(line) && !known[withoutNumbers(line)]
	})
}
