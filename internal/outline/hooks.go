package outline

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

var (
	rustMarksHook = regexp.MustCompile(`^#\[(\w+::)*(ctor|dtor)[\](]|link_section`)
	pythonHook    = regexp.MustCompile(`^(pytest_\w+|load_tests)$`)
	// mayHoldHook spares most files a parse.
	mayHoldHook = regexp.MustCompile(`pytest_|load_tests|\b[cd]tor\b|link_section`)
)

// Hooks returns the code in a Python or Rust test file that acts on other files' tests, without comments and layout.
// A file that may hold some and cannot be parsed is returned whole, so that no change to a hook goes unseen.
func Hooks(file string, content []byte) string {
	language, isConftest := languageOf(file), path.Base(file) == "conftest.py"
	if language != &python && language != &rust || !isConftest && !mayHoldHook.Match(content) {
		return ""
	}
	f := parse(file, content)
	switch {
	case f == nil, f.hasError:
		return string(content)
	case language == &python:
		return pythonHooks(f, isConftest)
	}
	var hooks strings.Builder
	for _, item := range f.rustAttributed() {
		if item.has(rustMarksHook) {
			hooks.WriteString(f.code(item.span) + "\n")
		}
	}
	return hooks.String()
}

// pythonHooks lets a conftest.py gain imports, helpers, and fixtures that tests ask for by name.
func pythonHooks(f *file, isConftest bool) string {
	var hooks strings.Builder
	for _, statement := range f.root.Parts() {
		code, node := f.code(spanOf(statement)), cmp.Or(statement.Get("definition"), statement)
		isDefinition := node.Is("function_definition", "class_definition", "import_statement", "import_from_statement", "future_import_statement")
		isHook := node.Is("function_definition") && pythonHook.MatchString(f.textOf(node.Get("name"))) || strings.HasPrefix(code, "pytest_plugins ")
		if code != "" && (isHook || isConftest && (!isDefinition || strings.Contains(code, "autouse"))) {
			hooks.WriteString(code + "\n")
		}
	}
	return hooks.String()
}
