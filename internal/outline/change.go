package outline

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// Edit is a changed file. Old or New is nil where the file does not exist.
type Edit struct {
	Path     string
	Old, New []byte
}

// Function is a named function, method, constructor or accessor. In JavaScript it may also be a function that is bound to a name.
// Anonymous and nested functions belong to the outermost named one.
type Function struct {
	// Name is as a reviewer would say it: "Refund", "Invoice.String". Overloads share one.
	File, Name string
	// Line and EndLine are in the new file.
	Line, EndLine int
	ChangedLines  int
	// IsNew is false for a function that was renamed or moved, and changed too.
	IsNew bool
	// IsMoved says that its code was only extracted, renamed or moved, so that undoing it would show no change of behaviour.
	IsMoved bool

	pair   *pair
	change *change
}

// BareName is the name without its type or module.
func (f Function) BareName() string { return f.Name[strings.LastIndexAny(f.Name, ".:")+1:] }

// change is a set of edits, with each function beside its former self.
type change struct {
	before, after []*file
	pairs         []*pair
	// gone are the names that only the old files declare, and fresh those that only the new ones do.
	gone, fresh map[string]bool
	// renames leads from a name that is gone to the one that took its place.
	renames map[string]string
	// relocated are the names of functions that went to another file or owner.
	relocated map[string]bool
	// lostUnparsed are the lines that were taken from files with no outline, such as Vue's.
	lostUnparsed bag
}

// pair is a function before and after. One of the two may be nil.
type pair struct {
	former, now *function
	// isAdopted says that the former self had another name or place.
	isAdopted, isMoved bool
}

// ChangedFunctions lists the functions, other than tests, whose code the edits add or change. Most changed lines come first.
// Comments, docstrings and layout are not code.
func ChangedFunctions(edits []Edit) (functions []Function) {
	c := readChange(edits)
	for i := range c.after {
		c.pairs = append(c.pairs, pairByName(c.before[i].functions, c.after[i].functions)...)
	}
	c.pairs = slices.DeleteFunc(c.pairs, func(p *pair) bool {
		return p.former != nil && p.now != nil && p.former.file.code(p.former.whole) == p.now.file.code(p.now.whole)
	})
	c.findMoves()
	for _, p := range c.pairs {
		if p.now != nil {
			functions = append(functions, c.describe(p))
		}
	}
	slices.SortStableFunc(functions, func(a, b Function) int { return cmp.Compare(b.ChangedLines, a.ChangedLines) })
	return functions
}

// Functions lists all of a file's functions other than tests, in order. They can only be emptied.
func Functions(path string, content []byte) (functions []Function) {
	f := parse(path, content)
	if f == nil {
		return nil
	}
	for _, fn := range f.functions {
		first, last := f.lines(fn.whole)
		functions = append(functions, Function{File: path, Name: fn.fullName(), Line: first, EndLine: last, pair: &pair{now: fn}})
	}
	return functions
}

// NewNames lists the modules, functions, methods, types, fields, constants and exports that an edit declares and its old file did not.
// The names are bare and sorted. Tests are not among them.
func NewNames(edits []Edit) []string {
	c, names := readChange(edits), map[string]bool{}
	for i, f := range c.after {
		old := c.before[i].declared()
		if c.before[i].content == nil && f.language.isDynamic {
			names[f.module()] = true
		}
		for name, owners := range f.declared() {
			if slices.ContainsFunc(owners, func(owner string) bool { return !slices.Contains(old[name], owner) }) {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// readChange leaves out an edit unless both its sides have an outline.
func readChange(edits []Edit) *change {
	c := &change{renames: map[string]string{}, relocated: map[string]bool{}, lostUnparsed: bag{}}
	read := func(path string, content []byte) *file {
		if content == nil {
			return &file{path: path, language: languageOf(path)}
		}
		return parse(path, content)
	}
	for _, edit := range edits {
		if old, now := read(edit.Path, edit.Old), read(edit.Path, edit.New); old != nil && now != nil {
			c.before, c.after = append(c.before, old), append(c.after, now)
		} else {
			maps.Copy(c.lostUnparsed, wordyLines(edit.Old).minus(wordyLines(edit.New)))
		}
	}
	before, after := namesIn(c.before), namesIn(c.after)
	c.gone, c.fresh = maps.Clone(before), maps.Clone(after)
	maps.DeleteFunc(c.gone, func(name string, _ bool) bool { return after[name] })
	maps.DeleteFunc(c.fresh, func(name string, _ bool) bool { return before[name] })
	return c
}

func namesIn(files []*file) map[string]bool {
	names := map[string]bool{}
	for _, f := range files {
		for name := range f.declared() {
			names[name] = true
		}
	}
	return names
}

// declared returns the names that a file declares outside its tests, each with its owners.
func (f *file) declared() map[string][]string {
	if f.names != nil {
		return f.names
	}
	names, isTestCode := map[string][]string{}, within(f.testCode)
	f.names = names
	if len(f.content) > 0 && isTestCode(f.all()) {
		return names
	}
	for _, fn := range f.functions {
		names[fn.name] = append(names[fn.name], fn.owner)
	}
	for _, d := range f.declarations {
		if !d.isNameless && !isTestCode(span{d.end - 1, d.end}) {
			for _, name := range d.names {
				names[name] = append(names[name], d.owner)
			}
		}
	}
	for _, name := range slices.Concat(f.exports, f.fields) {
		names[name] = append(names[name], "")
	}
	delete(names, "")
	delete(names, "_")
	return names
}

// pairByName pairs the functions of two versions of a file. Among those of one name, equal code counts first, then an equal variant.
// What is left of them is paired in order, as when a method gains a parameter.
func pairByName(old, now []*function) (pairs []*pair) {
	formerOf, isTaken := map[*function]*function{}, map[*function]bool{}
	for _, key := range []func(*function) string{
		func(fn *function) string { return fn.variant + "\n" + fn.file.code(fn.whole) },
		func(fn *function) string { return fn.variant },
		func(fn *function) string { return fn.file.code(fn.body) },
		func(*function) string { return "" },
	} {
		waiting := map[[2]string][]*function{}
		for _, fn := range old {
			if !isTaken[fn] {
				k := [2]string{fn.fullName(), key(fn)}
				waiting[k] = append(waiting[k], fn)
			}
		}
		for _, fn := range now {
			if formerOf[fn] != nil {
				continue
			}
			if k := [2]string{fn.fullName(), key(fn)}; len(waiting[k]) > 0 {
				formerOf[fn], isTaken[waiting[k][0]], waiting[k] = waiting[k][0], true, waiting[k][1:]
			}
		}
	}
	for _, fn := range now {
		pairs = append(pairs, &pair{former: formerOf[fn], now: fn})
	}
	for _, fn := range old {
		if !isTaken[fn] {
			pairs = append(pairs, &pair{former: fn})
		}
	}
	return pairs
}

func (c *change) describe(p *pair) Function {
	first, last := p.now.file.lines(p.now.whole)
	before, after := linesOf(p.former), linesOf(p.now)
	return Function{
		File: p.now.file.path, Name: p.now.fullName(), Line: first, EndLine: last, ChangedLines: max(1, after.minus(before).size(), before.minus(after).size()),
		IsNew: p.former == nil, IsMoved: p.isMoved, pair: p, change: c,
	}
}

func linesOf(fn *function) bag {
	lines := bag{}
	if fn == nil {
		return lines
	}
	tokens, from := fn.file.tokensIn(fn.whole), 0
	for at, t := range tokens {
		if at+1 == len(tokens) || fn.file.line(tokens[at+1].start) != fn.file.line(t.start) {
			lines[join(tokens[from:at+1], " ")]++
			from = at + 1
		}
	}
	return lines
}

// wordyLines holds the lines that have more than brackets, without their spaces.
func wordyLines(content []byte) bag {
	lines := bag{}
	for line := range strings.Lines(string(content)) {
		if line = strings.Trim(strings.Join(strings.Fields(line), ""), "(){}[];,"); line != "" {
			lines[line]++
		}
	}
	return lines
}

func (f *file) folder() string { return path.Dir(f.path) }

// module is the last word of the name by which a file is imported.
func (f *file) module() string {
	stem, _, _ := strings.Cut(path.Base(f.path), ".")
	if stem == "__init__" || stem == "index" {
		return path.Base(f.folder())
	}
	return stem
}

// bag counts how often each string occurs.
type bag map[string]int

func (b bag) minus(other bag) bag {
	rest := bag{}
	for key, count := range b {
		if count > other[key] {
			rest[key] = count - other[key]
		}
	}
	return rest
}

func (b bag) size() (total int) {
	for _, count := range b {
		total += count
	}
	return total
}
