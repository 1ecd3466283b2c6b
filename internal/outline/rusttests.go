package outline

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline/syntax"
)

var (
	// Attributes are matched with their spaces removed.
	rustOnlyInTests = regexp.MustCompile(`^#!?\[cfg\((all\(([^()]*,|\w+\([^()]*\),)*)?(doc)?test[,)]`)
	rustMarksTest   = regexp.MustCompile(`^#\[(\w+::)*(test|\w+_test|rstest|test_case|test_matrix|quickcheck|proptest)[\](]`)
	// rustRunnableFence matches what may follow ``` if rustdoc is to test the block.
	rustRunnableFence = regexp.MustCompile(`^((rust|ignore\S*|should_panic|no_run|compile_fail|test_harness|standalone_crate|edition\d+|E\d+)[, ]*)*$`)
)

func (item rustItem) has(mark *regexp.Regexp) bool {
	return slices.ContainsFunc(item.attributes, mark.MatchString)
}

// rustAttributed returns everything that has an attribute, at any depth and also inside macros.
// What an inner attribute applies to is returned as an item with that attribute.
func (f *file) rustAttributed() (items []rustItem) {
	f.root.Walk(func(node *syntax.Node) bool {
		switch {
		case node.Is("inner_attribute_item"):
			items = append(items, rustItem{span: spanOf(node.Parent), node: node.Parent, attributes: []string{f.compact(node)}})
		case node.Is("token_tree", "token_repetition"):
			items = append(items, f.rustItemsInMacro(node)...)
		case node.Child("attribute_item") != nil:
			items = append(items, slices.DeleteFunc(f.rustItemsOf(node), func(item rustItem) bool { return item.attributes == nil })...)
		}
		return true
	})
	slices.SortStableFunc(items, func(a, b rustItem) int { return a.start - b.start })
	return items
}

// rustItemsInMacro finds attributed items among tokens that the grammar leaves unparsed. Each ends with a semicolon or braces.
func (f *file) rustItemsInMacro(tree *syntax.Node) (items []rustItem) {
	item := rustItem{node: tree}
	for at, node := range tree.Children {
		switch {
		case node.Is("token_tree") && f.content[node.Start] == '[' && at > 0 && tree.Children[at-1].Is("#"):
			if item.attributes == nil {
				item.start = tree.Children[at-1].Start
			}
			item.attributes = append(item.attributes, "#"+f.compact(node))
		case item.attributes != nil && (node.Is(";") || node.Is("token_tree") && f.content[node.Start] == '{'):
			item.end = node.End
			items, item = append(items, item), rustItem{node: tree}
		}
	}
	return items
}

func (f *file) addRustTests() {
	for _, item := range f.rustAttributed() {
		mark := slices.IndexFunc(item.attributes, rustMarksTest.MatchString)
		isTest := mark >= 0
		if last := len(f.testCode) - 1; (isTest || item.has(rustOnlyInTests)) && (last < 0 || !f.testCode[last].holds(item.span)) {
			f.testCode = append(f.testCode, item.span)
		}
		if !isTest {
			continue
		}
		tokens := f.tokensIn(item.span)
		if at := slices.IndexFunc(tokens, func(t token) bool { return t.text == "fn" }); at >= 0 && at+1 < len(tokens) && tokens[at+1].isName() {
			f.tests = append(f.tests, test{
				name: tokens[at+1].text, class: f.rustModuleOf(item.node), whole: span{tokens[0].start, item.end}, title: tokens[at+1].span,
				marker: rustMarksTest.FindStringSubmatch(item.attributes[mark])[2],
			})
		}
	}
}

func (f *file) rustModuleOf(node *syntax.Node) (path string) {
	for ; node != nil; node = node.Parent {
		if node.Is("mod_item") {
			path = strings.TrimSuffix(f.textOf(node.Get("name"))+"::"+path, "::")
		}
	}
	return path
}

// InlineTests returns a Rust file's tests, and all else that is compiled only for them, without comments and layout.
// A Rust file that has no outline and may hold tests is returned whole, so that no change to them goes unseen.
func InlineTests(path string, content []byte) string {
	if languageOf(path) != &rust || !bytes.Contains(content, []byte("test")) && !bytes.Contains(content, []byte("quickcheck")) {
		return ""
	}
	f := parse(path, content)
	if f == nil {
		return string(content)
	}
	var items strings.Builder
	for _, item := range f.testCode {
		items.WriteString(f.code(item) + "\n")
	}
	return items.String()
}

// IsTestModule tells a Rust file of tests from one that is about testing, and has some tests of its own.
func IsTestModule(path string, content []byte) bool {
	f := parseAs(&rust, path, content)
	if f == nil {
		return false
	}
	items := f.rustAttributed()
	has := func(mark *regexp.Regexp) bool {
		return slices.ContainsFunc(items, func(item rustItem) bool { return item.has(mark) })
	}
	return has(rustMarksTest) && (slices.Contains(f.testCode, spanOf(f.root)) || !has(rustOnlyInTests))
}

func parseAs(language *language, path string, content []byte) *file {
	if languageOf(path) != language {
		return nil
	}
	return parse(path, content)
}

// WithTestsOf returns code with its inline tests replaced by those of tests. The rest keeps its doc comments and, at the top level, its lines.
// For a language other than Rust it returns code.
func WithTestsOf(path string, code, tests []byte) []byte {
	to, from := parseAs(&rust, path, code), parseAs(&rust, path, tests)
	if to == nil || from == nil {
		return code
	}
	if slices.Contains(from.testCode, spanOf(from.root)) {
		return tests
	}
	result := *to
	result.content = bytes.Clone(code)
	wanted := map[string]rustTestScope{}
	from.addRustTestScopes(wanted, from.root, "")
	present := map[string]rustTestScope{}
	to.addRustTestScopes(present, to.root, "")
	var additions patch
	for key, scope := range present {
		// An item that is the same stays in its place, since the order of macros matters.
		unmatched := map[string]int{}
		for _, item := range wanted[key].items {
			unmatched[from.code(item)]++
		}
		for _, item := range scope.items {
			if unmatched[to.code(item)]--; unmatched[to.code(item)] < 0 {
				blank(result.content, item)
			}
		}
		for _, item := range wanted[key].items {
			if unmatched[from.code(item)]--; unmatched[from.code(item)] >= 0 {
				additions = append(additions, insert(scope.end, "\n"+from.text(item)+"\n"))
			}
		}
	}
	return result.apply(to.all(), additions)
}

// rustTestScope is a file, module or impl, with its items that are for tests.
type rustTestScope struct {
	items []span
	// end is where more can be added.
	end int
}

func (f *file) addRustTestScopes(scopes map[string]rustTestScope, body *syntax.Node, key string) {
	scope, isTestCode := rustTestScope{end: body.End - 1}, within(f.testCode)
	if body == f.root {
		scope.end = len(f.content)
	}
	for _, item := range f.rustItemsOf(body) {
		switch inner := item.node.Get("body"); {
		case isTestCode(item.span), inner.Is("declaration_list") && isTestCode(spanOf(inner)), f.isRustTestMacro(item.node, isTestCode):
			scope.items = append(scope.items, item.span)
		case inner.Is("declaration_list"):
			innerKey := key + "/" + f.code(span{item.node.Start, inner.Start})
			for scopes[innerKey].end != 0 {
				innerKey += "+"
			}
			f.addRustTestScopes(scopes, inner, innerKey)
		}
	}
	scopes[key] = scope
}

// isRustTestMacro reports whether a node calls a macro, such as proptest!, whose last item is a test.
func (f *file) isRustTestMacro(node *syntax.Node, isTestCode func(span) bool) bool {
	parts := node.Child("token_tree").Parts()
	return node.Is("macro_invocation") && len(parts) > 0 && isTestCode(spanOf(parts[len(parts)-1]))
}

func rustExamples(f *file) (examples []string) {
	var example strings.Builder
	isInside, isRunnable := false, false
	for comment := range f.root.Find([]string{"doc_comment"}, nil) {
		for line := range strings.Lines(f.textOf(comment)) {
			if line = strings.TrimSpace(line); comment.Parent.Is("block_comment") {
				line = strings.TrimLeft(line, "* ")
			}
			isFence := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
			if isFence {
				if isRunnable {
					examples = append(examples, example.String())
					example.Reset()
				}
				isInside = !isInside
				isRunnable = isInside && rustRunnableFence.MatchString(strings.TrimLeft(line, "`~ "))
			}
			if isRunnable && line != "" {
				example.WriteString(line + "\n")
			}
		}
	}
	if isRunnable {
		examples = append(examples, example.String())
	}
	return examples
}
