package outline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline/syntax"
)

var python language

func init() {
	python = language{read: readPython, emptied: emptiedPython, withBody: pythonWithBody, isDynamic: true}
}

var (
	pythonTestFile = regexp.MustCompile(`(^|/)(tests?/|test[^/]*$|[^/]*_tests?\.py$)`)
	pythonScopes   = []string{"function_definition", "class_definition", "lambda"}
)

func readPython(f *file) bool {
	if !f.readTree(syntax.Python) {
		return false
	}
	f.addPythonBlock(f.root, "")
	for node := range f.root.Find([]string{"import_statement", "import_from_statement", "future_import_statement", "assignment"}, nil) {
		switch left := node.Get("left"); {
		case !node.Is("assignment"):
			f.addPythonImport(node)
		case node.Get("right") == nil:
			f.inert = append(f.inert, spanOf(node))
		case left.Is("attribute") && f.textOf(left.Get("object")) == "self":
			f.fields = append(f.fields, f.textOf(left.Get("attribute")))
		}
	}
	return true
}

// isPythonDocstring is true of any string that is a statement of its own.
func isPythonDocstring(node *syntax.Node) bool {
	return node.Is("expression_statement") && len(node.Children) == 1 && node.First().Is("string", "concatenated_string") && node.First().Child("interpolation") == nil
}

func pythonFiller(statement *syntax.Node) string {
	if statement.Parent.Is("block") {
		return "pass"
	}
	return ""
}

func (f *file) addPythonBlock(block *syntax.Node, owner string) {
	for _, statement := range block.Parts() {
		node := statement
		if statement.Is("decorated_definition") {
			node = statement.Get("definition")
		}
		names := []string{f.textOf(node.Get("name"))}
		switch {
		case node.Is("function_definition"):
			f.addPythonFunction(node, statement, owner)
		case node.Is("class_definition"):
			f.addPythonBlock(node.Get("body"), qualify(owner, names[0]))
		case node.Is("expression_statement") && node.First().Is("assignment"):
			names = f.boundBy(node.First().Get("left"))
		case node.Is("type_alias_statement"):
			names, f.inert = f.boundBy(node.Get("left")), append(f.inert, spanOf(node))
		default:
			for inner := range node.Find([]string{"block"}, []string{"block"}) {
				f.addPythonBlock(inner, owner)
			}
			continue
		}
		f.declarations = append(f.declarations, declaration{span: spanOf(statement), owner: owner, names: names, filler: pythonFiller(statement)})
	}
}

func (f *file) addPythonFunction(node, statement *syntax.Node, owner string) {
	name, colon, statements := f.textOf(node.Get("name")), node.Child(":"), node.Get("body").Parts()
	if colon == nil || len(statements) == 0 {
		return
	}
	whole, decorators := span{statement.Start, statements[len(statements)-1].End}, f.code(span{statement.Start, node.Start})
	if strings.HasPrefix(name, "test") && !strings.Contains(decorators, "fixture") {
		f.tests = append(f.tests, test{name: name, class: owner, whole: whole, title: spanOf(node.Get("name"))})
		if pythonTestFile.MatchString(f.path) {
			f.testCode = append(f.testCode, whole)
		}
	}
	if strings.Contains(decorators+" ", " overload ") {
		f.inert = append(f.inert, whole)
		return
	}
	fn := f.addFunction(node, whole, owner, name)
	fn.signature.end, fn.body, fn.defaults = colon.End, span{whole.end, whole.end}, decorators+fn.defaults
	if isPythonDocstring(statements[0]) {
		statements = statements[1:]
	}
	if len(statements) > 0 {
		fn.body.start = statements[0].Start
	}
	for _, accessor := range []string{"setter", "deleter"} {
		if strings.HasSuffix(decorators, ". "+accessor) {
			fn.variant = accessor
		}
	}
	if owner != "" && len(fn.parameters) > 0 && !strings.Contains(decorators, "staticmethod") {
		fn.receiver, fn.parameters = fn.parameters[0], fn.parameters[1:]
	}
}

func (f *file) addPythonImport(node *syntax.Node) {
	list, module := importList{span: spanOf(node), filler: pythonFiller(node)}, f.compact(node.Get("module_name"))
	if node.Is("future_import_statement") {
		module = "__future__"
	}
	for _, part := range node.Parts() {
		if part.Field == "module_name" {
			continue
		}
		b := binding{span: spanOf(part), module: module, original: f.compact(part), statement: "import " + f.textOf(part), isImplicit: part.Is("wildcard_import")}
		b.name, _, _ = strings.Cut(b.original, ".")
		if part.Is("aliased_import") {
			b.name, b.original = f.textOf(part.Get("alias")), f.compact(part.Get("name"))
		}
		if module != "" {
			b.statement = "from " + module + " " + b.statement
		}
		list.bindings = append(list.bindings, b)
	}
	f.imports = append(f.imports, list)
}

// pythonIndent returns the indentation of a function's statements, and false if they are on the line of its signature.
func pythonIndent(fn *function) (string, bool) {
	indent, isFirst := fn.file.indentAt(fn.node.Get("body").First().Start)
	if !isFirst {
		indent += "    "
	}
	return indent, isFirst
}

func pythonWithBody(now, former *function, body string) patch {
	indent, isOnOwnLine := pythonIndent(now)
	if body == "" {
		body = "pass"
	}
	if oldIndent, _ := pythonIndent(former); oldIndent != indent {
		body = reindentPython(body, oldIndent, indent)
	}
	if !isOnOwnLine || now.body.start == now.body.end {
		body = "\n" + indent + body
	}
	return patch{{now.body, body}}
}

// reindentPython moves all lines but the first, and but those that continue a string.
func reindentPython(code, from, to string) string {
	const opening = "if 1:\n"
	var texts []span
	for node := range syntax.Parse(syntax.Python, []byte(opening+from+code)).Find([]string{"string"}, nil) {
		texts = append(texts, spanOf(node))
	}
	var result strings.Builder
	at, isInString := len(opening+from), within(texts)
	for line := range strings.Lines(code) {
		if rest, isIndented := strings.CutPrefix(line, from); isIndented && result.Len() > 0 && !isInString(span{at - 1, at}) {
			result.WriteString(to + rest)
		} else {
			result.WriteString(line)
		}
		at += len(line)
	}
	return result.String()
}

func emptiedPython(fn *function) []patch {
	if code := fn.file.code(fn.body); slices.Contains([]string{"", "}", "pass }", "... }", "return }"}, code) {
		return nil
	}
	separator := "; "
	if indent, isOnOwnLine := pythonIndent(fn); isOnOwnLine {
		separator = "\n" + indent
	}
	for range fn.node.Find([]string{"yield"}, pythonScopes) {
		// The kept body leaves it a generator. One that is made into a context manager or a fixture must yield once.
		if strings.Contains(fn.defaults, "contextmanager") || strings.Contains(fn.defaults, "fixture") {
			return []patch{{insert(fn.body.start, "yield; return"+separator)}}
		}
		return []patch{{insert(fn.body.start, "return"+separator)}}
	}
	return earlyReturns(fn.tokens(), pythonResults(fn), func(value string) patch { return patch{insert(fn.body.start, "return "+value+separator)} })
}

// pythonTypeOf gives the type of a special method's result, or of a kind of expression.
var pythonTypeOf = map[string]string{
	"__len__": "int", "__hash__": "int", "__int__": "int", "__index__": "int", "__float__": "float", "__str__": "str", "__repr__": "str", "__format__": "str",
	"__bytes__": "bytes", "__bool__": "bool", "__contains__": "bool", "__eq__": "bool", "__ne__": "bool", "__lt__": "bool", "__le__": "bool", "__gt__": "bool", "__ge__": "bool",
	"__iter__": "iterator", "__reversed__": "iterator",

	"true": "bool", "false": "bool", "comparison_operator": "bool", "not_operator": "bool", "integer": "int", "float": "float", "string": "str",
	"list": "list", "list_comprehension": "list", "dictionary": "dict", "dictionary_comprehension": "dict", "set": "set", "set_comprehension": "set",
	"generator_expression": "iterator",
}

func pythonResults(fn *function) []string {
	f := fn.file
	if stated := fn.node.Get("return_type"); stated != nil {
		return pythonValues(fn, strings.Trim(f.compact(stated), `"`))
	}
	if strings.HasPrefix(fn.name, "__") && pythonTypeOf[fn.name] != "" {
		return pythonValues(fn, pythonTypeOf[fn.name])
	}
	values := []string{"None"}
	for statement := range fn.node.Find([]string{"return_statement"}, pythonScopes) {
		switch value := statement.First(); {
		case value == nil, value.Is("none"):
		case f.textOf(value) == "self":
			return pythonValues(fn, "Self")
		case value.Is("expression_list", "tuple"):
			return []string{"(" + strings.Repeat("None, ", len(value.Parts())) + ")"}
		case pythonTypeOf[value.Kind] != "":
			return pythonValues(fn, pythonTypeOf[value.Kind])
		default:
			values = []string{"None", "1"}
		}
	}
	return values
}

func pythonValues(fn *function, stated string) []string {
	for _, optional := range []*regexp.Regexp{pythonOptional, pythonOrNone} {
		if match := optional.FindStringSubmatch(stated); match != nil {
			values := pythonValues(fn, match[1])
			return slices.Compact([]string{"None", values[len(values)-1]})
		}
	}
	name, _, _ := strings.Cut(stated, "[")
	if name = name[strings.LastIndexByte(name, '.')+1:]; fn.receiver == "self" && (name == "Self" || name == fn.owner) {
		return []string{"self", "None"}
	}
	switch strings.ToLower(name) {
	case "bool":
		return []string{"False", "True"}
	case "int":
		return []string{"0", "1"}
	case "float":
		return []string{"0.0", "1.0"}
	case "str":
		return []string{`""`, `"x"`}
	case "bytes":
		return []string{`b""`, `b"x"`}
	case "list", "sequence", "iterable", "collection":
		return []string{"[]"}
	case "dict", "mapping", "mutablemapping":
		return []string{"{}"}
	case "set", "frozenset":
		return []string{"set()"}
	case "tuple":
		return []string{"()"}
	case "iterator":
		return []string{"iter(())"}
	}
	return []string{"None"}
}

var (
	pythonOptional = regexp.MustCompile(`^(?:\w+\.)?Optional\[(.*)\]$`)
	pythonOrNone   = regexp.MustCompile(`^(.*)\|None$`)
)

// pythonExamples returns the doctests of each docstring, with the output that they expect.
func pythonExamples(f *file) (examples []string) {
	f.root.Walk(func(node *syntax.Node) bool {
		if !isPythonDocstring(node) {
			return true
		}
		var example strings.Builder
		isInside := false
		for line := range strings.Lines(f.textOf(node.First().Child("string_content"))) {
			line = strings.TrimSpace(line)
			if isInside = strings.HasPrefix(line, ">>>") || isInside && line != ""; isInside {
				example.WriteString(line + "\n")
			}
		}
		if example.Len() > 0 {
			examples = append(examples, example.String())
		}
		return false
	})
	return examples
}
