package outline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline/syntax"
)

var javascript language

func init() {
	javascript = language{read: readJavaScript, emptied: emptiedJavaScript, withBody: javaScriptWithBody, isDynamic: true}
}

var (
	jsFunctions = []string{"function_declaration", "generator_function_declaration", "function_expression", "generator_function", "arrow_function", "method_definition"}
	jsClasses   = []string{"class_declaration", "abstract_class_declaration", "class"}
	jsTypes     = []string{"interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature", "method_signature", "abstract_method_signature"}
	// jsWrappers leave the value inside them as it is.
	jsWrappers = []string{"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"}
	jsTests    = setOf("it test specify xit xtest fit")
	jsSuites   = setOf("describe suite context xdescribe fdescribe")
	// jsTestModifiers may follow the name of a test function, as in it.skip.
	jsTestModifiers = setOf("only skip todo each for concurrent sequential serial failing fails fail fixme skipIf runIf if cb prop effect")
)

func isTypeScript(file string) bool { return strings.Contains(path.Ext(file), "ts") }

func readJavaScript(f *file) bool {
	grammar := syntax.TSX
	if isTypeScript(f.path) && path.Ext(f.path) != ".tsx" {
		grammar = syntax.TypeScript
	}
	if !f.readTree(grammar) {
		return false
	}
	f.addJSScope(f.root, "")
	f.addJSTests(f.root, "")
	for node := range f.root.Find([]string{"assignment_expression"}, nil) {
		if left := node.Get("left"); left.Get("object").Is("this") {
			f.fields = append(f.fields, f.textOf(left.Get("property")))
		}
	}
	return true
}

// addJSScope reads what is outside all named functions.
func (f *file) addJSScope(scope *syntax.Node, owner string) {
	scope.Walk(func(node *syntax.Node) bool {
		name := f.textOf(node.Get("name"))
		switch {
		case node == scope:
		case node.Is("import_statement"), node.Is("export_statement") && node.Get("source") != nil:
			f.addJSImport(node)
		case node.Is("export_specifier"):
			f.exports = append(f.exports, f.textOf(cmp.Or(node.Get("alias"), node.Get("name"))))
		case node.Is("shorthand_property_identifier", "pair") && f.jsTarget(node.Parent.Parent.Get("left")) == "exports":
			f.exports = append(f.exports, f.textOf(cmp.Or(node.Get("key"), node)))
		case node.Is(jsTypes...):
			f.inert = append(f.inert, jsStatement(node))
			f.declare(jsStatement(node), owner, name)
			return false
		case node.Is("enum_declaration", "public_field_definition"):
			f.declare(jsStatement(node), owner, name)
		case node.Is("lexical_declaration", "variable_declaration") && !node.Parent.Is("for_statement"):
			f.addJSVariables(node, owner)
		case node.Is("assignment_expression") && node.Parent.Is("expression_statement") && node.Get("left").Is("member_expression"):
			f.declare(spanOf(node.Parent), owner, f.textOf(node.Get("left").Get("property")))
		case node.Is(jsClasses...):
			if !node.Is("class") {
				f.declare(jsStatement(node), owner, name)
			} else if bound, _ := f.jsBinding(node); bound != "" && (name == "" || bound != "exports") {
				name = bound
			}
			f.addJSScope(node.Get("body"), qualify(owner, name))
			return false
		case node.Is("object"):
			if bound, _ := f.jsBinding(node); bound != "" && bound != "exports" && bound != "default" {
				f.addJSScope(node, qualify(owner, bound))
				return false
			}
		case node.Is(jsFunctions...) && node.Get("body") != nil:
			return !f.addJSFunction(node, owner)
		}
		return true
	})
}

// jsStatement widens a declaration to its export keyword, decorators and semicolon.
func jsStatement(node *syntax.Node) span {
	if node.Parent.Is("export_statement") {
		return spanOf(node.Parent)
	}
	whole := spanOf(node)
	if siblings := node.Parent.Children; node.Parent.Is("class_body") {
		at, _ := slices.BinarySearchFunc(siblings, node.Start, func(sibling *syntax.Node, start int) int { return cmp.Compare(sibling.Start, start) })
		if at+1 < len(siblings) && siblings[at+1].Is(";") {
			whole.end = siblings[at+1].End
		}
		for ; at > 0 && siblings[at-1].Is("decorator"); at-- {
			whole.start = siblings[at-1].Start
		}
	}
	return whole
}

// jsTarget is the name that an assignment gives: "Cart.add" for Cart.prototype.add, and "add" for module.exports.add.
func (f *file) jsTarget(left *syntax.Node) string {
	name := strings.TrimPrefix(strings.ReplaceAll(f.compact(left), ".prototype", ""), "module.")
	return strings.TrimPrefix(strings.TrimPrefix(name, "exports."), "this.")
}

// jsBinding returns the name that a value is bound to, if any, and the node that binds it.
func (f *file) jsBinding(value *syntax.Node) (string, *syntax.Node) {
	for value.Parent.Is(jsWrappers...) {
		value = value.Parent
	}
	switch parent := value.Parent; {
	case parent.Is("variable_declarator", "public_field_definition") && !parent.Get("name").Is("object_pattern", "array_pattern"):
		return f.textOf(parent.Get("name")), parent
	case parent.Is("pair"):
		return strings.Trim(f.compact(parent.Get("key")), `"`), parent
	case parent.Is("assignment_expression"):
		return f.jsTarget(parent.Get("left")), parent
	case parent.Is("export_statement"):
		return "default", parent
	// A function may be handed to another that wraps it, as in const Row = memo(() => ...).
	case parent.Is("arguments") && value.Is(jsFunctions...) && parent.First() == value && parent.Parent.Is("call_expression"):
		if callee := parent.Parent.Get("function"); callee.Is("identifier") && !jsIsModuleWrapper(value) || f.textOf(callee.Get("object")) == "React" {
			return f.jsBinding(parent.Parent)
		}
	}
	return "", nil
}

// jsIsModuleWrapper reports whether a function is called at once, or takes what a module is given.
func jsIsModuleWrapper(node *syntax.Node) bool {
	for node.Parent.Is(jsWrappers...) {
		node = node.Parent
	}
	if node.Field == "object" && node.Parent.Field == "function" {
		node = node.Parent
	}
	return node.Field == "function" || node.Parent.Is("arguments") && node.Parent.Parent.Get("function").Is("parenthesized_expression", "function_expression")
}

// addJSFunction reports whether the function has a name.
func (f *file) addJSFunction(node *syntax.Node, owner string) bool {
	name, whole := strings.Trim(f.compact(node.Get("name")), `"`), jsStatement(node)
	if jsIsModuleWrapper(node) {
		return false
	}
	if strings.HasSuffix(node.Kind, "_declaration") || node.Parent.Is("class_body") {
		f.declare(whole, owner, name)
	} else if bound, binder := f.jsBinding(node); bound != "" && !node.Is("method_definition") {
		if whole = spanOf(binder); name == "" || bound != "exports" && bound != "default" {
			name = bound
		}
	}
	if name == "" {
		return false
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && !strings.HasSuffix(name, "]") {
		owner, name = qualify(owner, name[:dot]), name[dot+1:]
	}
	fn := f.addFunction(node, whole, owner, name)
	fn.variant = f.textOf(node.Child("static")) + f.textOf(node.Child("get", "set"))
	return true
}

func (f *file) addJSVariables(node *syntax.Node, owner string) {
	var names []string
	declarators := node.Parts()
	for _, declarator := range declarators {
		names = append(names, f.boundBy(declarator.Get("name"))...)
	}
	if len(declarators) != 1 || node.Parent.Is("export_statement") || f.textOf(declarators[0].Get("value").Get("function")) != "require" {
		f.declare(jsStatement(node), owner, names...)
		return
	}
	pattern, call := declarators[0].Get("name"), declarators[0].Get("value")
	list, module := importList{span: spanOf(node)}, jsString(f.textOf(call.Get("arguments").First()))
	if !pattern.Is("object_pattern") {
		list.bindings = []binding{{span: list.span, name: f.textOf(pattern), module: module, statement: f.textOf(node)}}
	}
	for _, part := range pattern.Parts() {
		if bound := f.boundBy(part); len(bound) > 0 && pattern.Is("object_pattern") {
			list.bindings = append(list.bindings, binding{
				span: spanOf(part), name: bound[0], original: f.textOf(cmp.Or(part.Get("key"), part)), module: module,
				statement: "const { " + f.textOf(part) + " } = " + f.textOf(call) + ";",
			})
		}
	}
	f.imports = append(f.imports, list)
}

func (f *file) addJSImport(node *syntax.Node) {
	list, source := importList{span: spanOf(node)}, f.textOf(node.Get("source"))
	opening := "import "
	if node.Child("type") != nil {
		opening = "import type "
	}
	kinds := []string{"identifier", "namespace_import", "import_specifier"}
	for part := range node.Child("import_clause").Find(kinds, kinds) {
		b, text := binding{span: spanOf(part), module: jsString(source)}, f.textOf(part)
		b.name = f.textOf(cmp.Or(part.Get("alias"), part.First(), part))
		if part.Is("import_specifier") {
			b.original, text = f.textOf(part.Get("name")), "{ "+text+" }"
		}
		b.statement = opening + text + " from " + source + ";"
		list.bindings = append(list.bindings, b)
	}
	f.imports = append(f.imports, list)
}

var jsEscapes = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, "\\`", "`")

// jsString returns what is between the quotes.
func jsString(quoted string) string {
	if len(quoted) < 2 || !strings.ContainsAny(quoted[:1], "'\"`") {
		return quoted
	}
	return jsEscapes.Replace(quoted[1 : len(quoted)-1])
}

func (f *file) addJSTests(scope *syntax.Node, suite string) {
	scope.Walk(func(node *syntax.Node) bool {
		title := node.Get("arguments").First()
		if !node.Is("call_expression") || title == nil || node.Field == "function" {
			return true
		}
		callee := f.jsTestCallee(node.Get("function"))
		if !jsSuites[callee] && !jsTests[callee] {
			return true
		}
		name := jsString(f.textOf(title))
		isSpelled := title.Is("string", "template_string") || title.Is("binary_expression") && title.First().Is("string")
		if title.Is("binary_expression") && isSpelled {
			name = jsString(f.textOf(title.First())) + "${" + f.textOf(title.Get("right")) + "}"
		} else if !isSpelled {
			name = "${" + f.textOf(title) + "}"
		}
		switch {
		case jsSuites[callee]:
			f.addJSTests(node.Get("arguments"), strings.TrimSpace(suite+" "+name))
		case jsTests[callee] && (isSpelled || slices.ContainsFunc(node.Get("arguments").Parts()[1:], func(n *syntax.Node) bool { return n.Is(jsFunctions...) })):
			f.tests = append(f.tests, test{name: name, class: suite, whole: spanOf(node), title: spanOf(title)})
			f.addJSTests(node.Get("arguments"), strings.TrimSpace(suite+" "+name))
		default:
			return true
		}
		f.testCode = append(f.testCode, spanOf(node.Get("arguments")))
		if node.Parent.Is("expression_statement") {
			f.declarations = append(f.declarations, declaration{span: spanOf(node.Parent), names: []string{name}, isNameless: true})
		}
		return false
	})
}

// jsTestCallee returns "it" for it, it.skip and it.each(rows), and "describe" for test.describe.
func (f *file) jsTestCallee(callee *syntax.Node) string {
	switch property := f.textOf(callee.Get("property")); {
	case callee.Is("identifier"):
		return f.textOf(callee)
	case callee.Is("call_expression"):
		return f.jsTestCallee(callee.Get("function"))
	case property == "describe":
		return property
	case jsTestModifiers[property]:
		return f.jsTestCallee(callee.Get("object"))
	}
	return ""
}

func javaScriptWithBody(now, former *function, body string) patch {
	if !former.node.Get("body").Is("statement_block") {
		body = "{ return " + body + "; }"
	}
	p := patch{{now.body, body}}
	// The old body may leave a parameter or an import unused, which a project's settings can make an error.
	if isTypeScript(now.file.path) {
		p = append(p, insert(now.file.top(), "// @ts-nocheck\n"))
	}
	return p
}

func emptiedJavaScript(fn *function) []patch {
	// TypeScript must not see that the rest is unreachable, nor infer another type.
	f, body, condition, cast := fn.file, fn.node.Get("body"), "true", ""
	if isTypeScript(f.path) {
		condition, cast = "Boolean(1)", " as never"
	}
	if !body.Is("statement_block") {
		return earlyReturns(fn.tokens(), jsResults(fn), func(value string) patch {
			return patch{insert(body.Start, condition+" ? "+cmp.Or(value, "undefined")+cast+" : ("), insert(body.End, ")")}
		})
	}
	at := body.Start + 1
	for i, statement := range body.Parts() {
		if statement.First().Get("function").Is("super") || i == 0 && statement.Is("expression_statement") && statement.First().Is("string") {
			at = statement.End
		}
	}
	separator := " "
	if at > body.Start+1 {
		separator = "; "
	}
	return earlyReturns(f.tokensIn(span{at, body.End}), jsResults(fn), func(value string) patch {
		if value != "" {
			value = " " + value + cast
		}
		return patch{insert(at, separator+"if ("+condition+") return"+value+";")}
	})
}

// jsTypeOf gives the type of a kind of expression, or of an operator's result.
var jsTypeOf = map[string]string{
	"true": "boolean", "false": "boolean", "number": "number", "string": "string", "template_string": "string", "array": "Array", "object": "Record", "this": "this",
	"jsx_element": "null", "jsx_self_closing_element": "null", "arrow_function": "Function", "function_expression": "Function",
	"!": "boolean", "===": "boolean", "!==": "boolean", "==": "boolean", "!=": "boolean", "<": "boolean", ">": "boolean", "<=": "boolean", ">=": "boolean", "instanceof": "boolean",
	"-": "number", "*": "number", "/": "number", "%": "number",
}

func jsResults(fn *function) []string {
	f, body := fn.file, fn.node.Get("body")
	if fn.node.Child("*") != nil || fn.name == "constructor" {
		return []string{""}
	}
	if stated := fn.node.Get("return_type"); stated.Is("type_predicate_annotation") {
		return jsValues(fn, "boolean")
	} else if stated.Is("type_annotation") {
		return jsValues(fn, f.compact(stated.First()))
	}
	results := []*syntax.Node{body}
	if body.Is("statement_block") {
		results = nil
		for statement := range body.Find([]string{"return_statement"}, jsFunctions) {
			results = append(results, statement.Parts()...)
		}
	}
	for _, result := range results {
		for result.Is(jsWrappers...) && result.First() != nil {
			result = result.First()
		}
		if kind := cmp.Or(jsTypeOf[result.Kind], jsTypeOf[f.textOf(result.Get("operator"))]); kind != "" {
			return jsValues(fn, kind)
		}
	}
	if len(results) == 0 {
		return []string{""}
	}
	return []string{"undefined", "1"}
}

func jsValues(fn *function, stated string) []string {
	if inner, isPromise := strings.CutPrefix(stated, "Promise<"); isPromise {
		values := jsValues(fn, strings.TrimSuffix(inner, ">"))
		if fn.node.Child("async") != nil {
			return values
		}
		return wrap("Promise.resolve(", values, ")")
	}
	for _, nothing := range []string{"undefined", "null"} {
		if inner, isOptional := strings.CutSuffix(stated, "|"+nothing); isOptional {
			values := jsValues(fn, inner)
			return slices.Compact([]string{nothing, cmp.Or(values[len(values)-1], nothing)})
		}
	}
	switch name, _, _ := strings.Cut(stated, "<"); {
	case name == "void":
		return []string{""}
	case name == "boolean":
		return []string{"false", "true"}
	case name == "number":
		return []string{"0", "1"}
	case name == "string":
		return []string{`""`, `"x"`}
	case name == "Array", name == "ReadonlyArray", strings.HasSuffix(stated, "]"):
		return []string{"[]"}
	case name == "Map", name == "Set":
		return []string{"new " + name + "()"}
	case name == "this", name == fn.owner && fn.variant == "":
		return []string{"this"}
	case name == "Function", strings.HasPrefix(stated, "("):
		return []string{"(() => {})"}
	case name == "null", strings.HasPrefix(name, "React"), name == "JSX.Element":
		return []string{"null"}
	case name == "Record":
		return []string{"{}"}
	}
	return []string{"{}", "undefined"}
}
