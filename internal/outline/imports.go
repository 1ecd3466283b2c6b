package outline

import (
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline/syntax"
)

// Import is one thing that a file imports.
type Import struct {
	// Module is as the source spells it. It is empty for Python's plain "import a.b", whose Name is "a.b".
	Module, Name string
}

// Imports lists what a Python or JavaScript file imports, also inside functions.
func Imports(path string, content []byte) (imports []Import) {
	if f := parseAs(&python, path, content); f != nil {
		for _, b := range f.bindings() {
			imports = append(imports, Import{b.module, b.original})
		}
	}
	if f := parseAs(&javascript, path, content); f != nil {
		f.root.Walk(func(node *syntax.Node) bool {
			isLoaded := node.Parent.Is("arguments") && slices.Contains([]string{"require", "import"}, f.textOf(node.Parent.Parent.Get("function")))
			if node.Is("string") && (node.Field == "source" || isLoaded) {
				imports = append(imports, Import{Module: jsString(f.textOf(node))})
			}
			return true
		})
	}
	return imports
}

// Module is a Rust module that has a file of its own.
type Module struct {
	Name string
	// Conditions are what its cfg attributes hold, without spaces.
	Conditions     []string
	IsOnlyForTests bool
}

// Modules lists the modules that a Rust file declares with "mod name;", also inside macros.
func Modules(path string, content []byte) (modules []Module) {
	f := parseAs(&rust, path, content)
	if f == nil {
		return nil
	}
	attributes, isTestCode := map[int][]string{}, within(f.testCode)
	for _, item := range f.rustAttributed() {
		attributes[item.end] = item.attributes
	}
	for at, t := range f.tokens {
		if t.text != "mod" || at+2 >= len(f.tokens) || f.tokens[at+2].text != ";" {
			continue
		}
		module := Module{Name: f.tokens[at+1].text, IsOnlyForTests: isTestCode(t.span)}
		for _, attribute := range attributes[f.tokens[at+2].end] {
			if condition, ok := strings.CutPrefix(attribute, "#[cfg("); ok {
				module.Conditions = append(module.Conditions, strings.TrimSuffix(condition, ")]"))
			}
		}
		modules = append(modules, module)
	}
	return modules
}
