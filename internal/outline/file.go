// Package outline reads source with real parsers, and answers questions about its functions, declarations and tests.
// It runs nothing and reads no file. Source that is too large, too deep or too slow to parse has no outline, and gives empty answers.
//
// Each language has a reader that fills one model, [file], and all else works on that model.
package outline

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/draftproof/draftproof/internal/outline/syntax"
)

const maxFileSize = 2 << 20

// language holds what differs between languages.
type language struct {
	// read fills in a file, and reports whether it could.
	read func(*file) bool
	// emptied returns ways to make a function do nothing, best first.
	emptied func(*function) []patch
	// withBody gives a function the body that its former self had.
	withBody func(now, former *function, body string) patch
	// isDynamic says that no compiler would refuse a name that does not exist.
	isDynamic bool
}

func languageOf(file string) *language {
	switch path.Ext(file) {
	case ".go":
		return &golang
	case ".py":
		return &python
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return &javascript
	case ".rs":
		return &rust
	case ".java":
		return &java
	}
	return nil
}

// Knows reports whether a file is in a language that has a parser.
func Knows(path string) bool { return languageOf(path) != nil }

// IsDynamic reports whether a file is in a language in which a name that does not exist fails only as the code runs.
func IsDynamic(path string) bool { return Knows(path) && languageOf(path).isDynamic }

// span is a range of bytes.
type span struct{ start, end int }

func (s span) holds(other span) bool { return s.start <= other.start && other.end <= s.end }

func spanOf(node *syntax.Node) span {
	if node == nil {
		return span{}
	}
	return span{node.Start, node.End}
}

type tokenKind uint8

const (
	// A symbol is a keyword, an operator or punctuation.
	symbol tokenKind = iota
	literal
	// A variable is a name that stands alone, and a member one that is looked up in something else.
	variable
	member
	// A shorthand is a variable that also names a field, as in {total}.
	shorthand
	// An annotation is a part of the stated type of a variable.
	annotation
)

// token is a piece of code. Its text is the same however the code is laid out.
type token struct {
	span
	text string
	kind tokenKind
}

func (t token) isName() bool     { return t.kind >= variable }
func (t token) isVariable() bool { return t.kind == variable || t.kind == shorthand }

// file is the model of one source file.
type file struct {
	path     string
	content  []byte
	language *language
	// root is nil for Go.
	root     *syntax.Node
	hasError bool
	// lineStarts holds the offset of each line.
	lineStarts []int
	// tokens leave out comments and docstrings.
	tokens       []token
	functions    []*function
	declarations []declaration
	imports      []importList
	// importAt is where an import can be added, in a language that has one place for them.
	importAt int
	// fields are declared names that have no declaration of their own, such as a struct's fields.
	fields []string
	// exports are names that are given to things declared elsewhere.
	exports []string
	tests   []test
	// testCode is what exists only for tests, and inert is what never runs.
	testCode, inert []span
	// names remembers what declared has returned.
	names map[string][]string
}

// function is a named function that is not inside another.
type function struct {
	file        *file
	owner, name string
	// variant tells apart functions of one name: overloads, accessors, the methods of different traits.
	variant string
	// whole includes annotations. signature is the part of it before the body and any docstring.
	whole, signature, body span
	// parameters are in order, with "" for one that has no simple name. The receiver is not among them.
	parameters []string
	receiver   string
	locals     map[string]bool
	// defaults is the code in the signature that runs: decorators and default values.
	defaults string
	// One of these is set.
	node   *syntax.Node
	goFunc *goFunc
}

func (f *function) fullName() string {
	if f.owner == "" {
		return f.name
	}
	return f.owner + "." + f.name
}

func (f *function) tokens() []token { return f.file.tokensIn(f.body) }

// declaration is something that can be taken out of a file, or put into one, as a whole.
type declaration struct {
	span
	names []string
	// owner is the class, impl or module around it.
	owner string
	// keyword must precede the text if it is to stand alone, as for one of a group of Go constants.
	keyword string
	// filler must stand in its place if it is taken out.
	filler string
	// isNameless is set where the names are not declared by it, and only describe it.
	isNameless bool
}

// importList is one import statement.
type importList struct {
	span
	bindings []binding
	filler   string
}

// binding is one name that is imported.
type binding struct {
	span
	// name is what the file calls it, and original what its module does.
	name, original string
	// module is where it comes from, as the source spells it.
	module string
	// statement imports only this.
	statement string
	// isImplicit says that code may need it without naming it: a wildcard, or a Rust trait.
	isImplicit bool
}

type test struct {
	name, class string
	// title is where the test is named.
	whole, title span
	marker       string
	isAbstract   bool
}

// parse returns nil if there is no outline.
func parse(path string, content []byte) *file {
	f := &file{path: path, content: content, language: languageOf(path), lineStarts: []int{0}}
	if f.language == nil || len(content) > maxFileSize {
		return nil
	}
	for at, char := range content {
		if char == '\n' {
			f.lineStarts = append(f.lineStarts, at+1)
		}
	}
	if !f.language.read(f) {
		return nil
	}
	isTestCode := within(f.testCode)
	f.functions = slices.DeleteFunc(f.functions, func(fn *function) bool { return isTestCode(fn.body) })
	return f
}

// within returns a function that reports whether one of the spans holds a place.
func within(spans []span) func(span) bool {
	spans = slices.SortedFunc(slices.Values(spans), func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for i := 1; i < len(spans); i++ {
		spans[i].end = max(spans[i].end, spans[i-1].end)
	}
	return func(s span) bool {
		after := sort.Search(len(spans), func(i int) bool { return spans[i].start > s.start })
		return after > 0 && spans[after-1].holds(s)
	}
}

func (f *file) text(s span) string { return string(f.content[s.start:s.end]) }

func (f *file) textOf(node *syntax.Node) string { return f.text(spanOf(node)) }

func (f *file) line(offset int) int { return sort.SearchInts(f.lineStarts, offset+1) }

func (f *file) lines(s span) (first, last int) { return f.line(s.start), f.line(max(s.start, s.end-1)) }

func (f *file) tokensIn(s span) []token {
	from := sort.Search(len(f.tokens), func(i int) bool { return f.tokens[i].start >= s.start })
	to := sort.Search(len(f.tokens), func(i int) bool { return f.tokens[i].end > s.end })
	// The ends of Python's blocks take no room, so those of the blocks around the span would be in it too.
	for to > from && f.tokens[to-1].start == s.end {
		to--
	}
	return f.tokens[from:max(from, to)]
}

// code is the text of a span without its comments and layout.
func (f *file) code(s span) string { return join(f.tokensIn(s), " ") }

// compact is the text of a node without comments or any space.
func (f *file) compact(node *syntax.Node) string { return join(f.tokensIn(spanOf(node)), "") }

func join(tokens []token, separator string) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, separator)
}

// indentAt returns the space that begins the line, and whether nothing else precedes the offset.
func (f *file) indentAt(offset int) (indent string, isFirst bool) {
	before := bytes.TrimPrefix(f.content[f.lineStarts[f.line(offset)-1]:offset], []byte(byteOrderMark))
	rest := bytes.TrimLeft(before, " \t")
	return string(before[:len(before)-len(rest)]), len(rest) == 0
}

const byteOrderMark = "\uFEFF"

// top is the first offset at which code may be added.
func (f *file) top() int {
	at := len(f.content) - len(bytes.TrimPrefix(f.content, []byte(byteOrderMark)))
	if bytes.HasPrefix(f.content[at:], []byte("#!/")) && len(f.lineStarts) > 1 {
		return f.lineStarts[1]
	}
	return at
}

// CodeLines returns the lines of a file that hold something executable.
// That leaves out blank lines, comments, docstrings, imports, lone brackets and declarations of types.
func CodeLines(path string, content []byte) map[int]bool {
	f := parse(path, content)
	if f == nil {
		return nil
	}
	lines, isInert := map[int]bool{}, within(slices.Concat(f.inert, f.importSpans()))
	for _, t := range f.tokens {
		isPunctuation := t.kind == symbol && (strings.Trim(t.text, "()[]{},;:") == "" || t.text == "else")
		if !isPunctuation && !isInert(t.span) {
			lines[f.line(t.start)] = true
		}
	}
	return lines
}

// ImportLines returns the lines of a file that hold a part of an import.
func ImportLines(path string, content []byte) map[int]bool {
	lines := map[int]bool{}
	if f := parse(path, content); f != nil {
		for _, imports := range f.importSpans() {
			for _, t := range f.tokensIn(imports) {
				lines[f.line(t.start)] = true
			}
		}
	}
	return lines
}

func (f *file) importSpans() (spans []span) {
	for _, list := range f.imports {
		spans = append(spans, list.span)
	}
	return spans
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
