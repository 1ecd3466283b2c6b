package outline

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Error is a compiler's complaint about a line.
type Error struct {
	Line    int
	Message string
}

// WithoutDeclarations blanks the smallest declaration that holds each error's line, and keeps all line numbers.
// Of an import of several names it removes those that the message names.
// It returns the bare names of what it removed, and of the tests inside that. None means that nothing could be removed.
// Go imports that are left unused go too, and are not listed.
func WithoutDeclarations(path string, content []byte, errors []Error) (pruned []byte, removed []string) {
	f := parse(path, content)
	if f == nil {
		return content, nil
	}
	pruned = bytes.Clone(content)
	named := make([][]binding, len(f.imports))
	var doomed []declaration
	for _, e := range errors {
		if at := slices.IndexFunc(f.imports, func(list importList) bool { return f.isOnLine(list.span, e.Line) }); at >= 0 {
			named[at] = append(named[at], f.bindingsMeant(f.imports[at], e)...)
		} else if d, ok := f.declarationOn(e.Line); ok {
			doomed = append(doomed, d)
		}
	}
	for at, bindings := range named {
		if len(bindings) > 0 {
			removed = append(removed, blankBindings(pruned, f.imports[at], bindings)...)
		}
	}
	// An outer declaration comes after those inside it, so that it also blanks their fillers.
	slices.SortStableFunc(doomed, func(a, b declaration) int { return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(b.start, a.start)) })
	for _, d := range doomed {
		blankWith(pruned, d.span, d.filler)
		removed = append(removed, d.names...)
		for _, t := range f.tests {
			if d.holds(t.whole) {
				removed = append(removed, t.name)
			}
		}
	}
	if f.language == &golang {
		f.blankUnusedImports(pruned)
	}
	return pruned, distinct(removed)
}

func (f *file) isOnLine(s span, line int) bool {
	first, last := f.lines(s)
	return first <= line && line <= last
}

func (f *file) declarationOn(line int) (smallest declaration, isFound bool) {
	for _, d := range f.declarations {
		if len(d.names) > 0 && f.isOnLine(d.span, line) && (!isFound || d.end-d.start < smallest.end-smallest.start) {
			smallest, isFound = d, true
		}
	}
	return smallest, isFound
}

// bindingsMeant returns the names that the message has. Failing that, it returns those on the error's line, or all.
func (f *file) bindingsMeant(list importList, e Error) []binding {
	if len(list.bindings) == 0 {
		return []binding{{span: list.span, name: f.text(list.span)}}
	}
	words := strings.FieldsFunc(e.Message, func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, isMeant := range []func(binding) bool{
		// In "unresolved import `a::b`", a is only the way to b.
		func(b binding) bool {
			name := cmp.Or(b.original, b.name)
			return slices.Contains(words, name) && !strings.Contains(e.Message, name+"::")
		},
		func(b binding) bool { return f.isOnLine(b.span, e.Line) },
	} {
		if meant := slices.DeleteFunc(slices.Clone(list.bindings), func(b binding) bool { return !isMeant(b) }); len(meant) > 0 {
			return meant
		}
	}
	return list.bindings
}

func blankBindings(content []byte, list importList, doomed []binding) (names []string) {
	for _, b := range doomed {
		names = append(names, b.name)
	}
	if !slices.ContainsFunc(list.bindings, func(b binding) bool { return !slices.Contains(doomed, b) }) {
		blankWith(content, list.span, list.filler)
		return names
	}
	for _, b := range slices.Backward(list.bindings) {
		if !slices.Contains(doomed, b) {
			continue
		}
		blank(content, b.span)
		after, before := bytes.TrimLeft(content[b.end:list.end], " \t\r\n"), bytes.TrimRight(content[list.start:b.start], " \t\r\n")
		if bytes.HasPrefix(after, []byte(",")) {
			after[0] = ' '
		} else if bytes.HasSuffix(before, []byte(",")) {
			before[len(before)-1] = ' '
		}
	}
	return names
}

// blankWith blanks a span, and writes the filler at its start if the first line has room.
func blankWith(content []byte, s span, filler string) {
	blank(content, s)
	if bytes.HasPrefix(content[s.start:s.end], bytes.Repeat([]byte(" "), len(filler))) {
		copy(content[s.start:], filler)
	} else if s.end > s.start {
		content[s.start] = '0'
	}
}

// blankUnusedImports removes the imports that only blanked code used.
func (f *file) blankUnusedImports(pruned []byte) {
	isStillUsed, isImport := map[string]bool{}, within(f.importSpans())
	for at, t := range f.tokens {
		if t.kind == variable && at+1 < len(f.tokens) && f.tokens[at+1].text == "." && !isImport(t.span) {
			isStillUsed[t.text] = isStillUsed[t.text] || pruned[t.start] != ' '
		}
	}
	for _, list := range f.imports {
		if isUsed, wasUsed := isStillUsed[list.bindings[0].name]; wasUsed && !isUsed {
			blank(pruned, list.span)
		}
	}
}

// distinct drops repeated and empty names, and keeps the order.
func distinct(names []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(names, func(name string) bool {
		isRepeat := seen[name]
		seen[name] = true
		return isRepeat
	})
}
