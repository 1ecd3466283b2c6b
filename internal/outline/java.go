package outline

import (
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline/syntax"
)

var java language

func init() { java = language{read: readJava, emptied: emptiedJava, withBody: replaceBody} }

var javaTestAnnotations = setOf("Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory Property")

func readJava(f *file) bool {
	if !f.readTree(syntax.Java) {
		return false
	}
	f.importAt = f.top()
	f.addJavaMembers(f.root, "")
	for node := range f.root.Find([]string{"annotation", "marker_annotation"}, nil) {
		f.inert = append(f.inert, spanOf(node))
	}
	return true
}

func (f *file) addJavaMembers(body *syntax.Node, owner string) {
	for _, node := range body.Parts() {
		whole, name := spanOf(node), f.textOf(node.Get("name"))
		switch node.Kind {
		case "package_declaration", "module_declaration":
			f.importAt, f.inert = node.End, append(f.inert, whole)
		case "import_declaration":
			path := node.Child("scoped_identifier", "identifier")
			b := binding{span: whole, name: f.textOf(path.Get("name")), module: f.compact(path), statement: f.textOf(node), isImplicit: node.Child("asterisk") != nil}
			b.original = b.name
			f.imports = append(f.imports, importList{span: whole, bindings: []binding{b}})
		case "class_declaration", "interface_declaration", "enum_declaration", "record_declaration", "annotation_type_declaration":
			f.declare(whole, owner, name)
			f.inert = append(f.inert, span{node.Start, max(node.Start, spanOf(node.Get("body")).start)})
			f.addJavaMembers(node.Get("body"), qualify(owner, name))
		case "enum_body_declarations":
			f.addJavaMembers(node, owner)
		case "enum_constant":
			f.exports = append(f.exports, name)
			f.addJavaMembers(node.Get("body"), qualify(owner, name))
		case "field_declaration", "constant_declaration":
			f.declare(whole, owner, f.javaFieldNames(node)...)
			if node.Get("declarator").Get("value") == nil {
				f.inert = append(f.inert, whole)
			}
		case "static_initializer", "block":
			f.declarations = append(f.declarations, declaration{span: whole, owner: owner, names: []string{"initializer"}, isNameless: true})
		case "method_declaration", "constructor_declaration", "compact_constructor_declaration", "annotation_type_element_declaration":
			f.declare(whole, owner, name)
			f.addJavaMethod(node, owner, name)
		}
	}
}

func (f *file) javaFieldNames(field *syntax.Node) (names []string) {
	for _, part := range field.Parts() {
		if part.Is("variable_declarator") {
			names = append(names, f.textOf(part.Get("name")))
		}
	}
	return names
}

func (f *file) addJavaMethod(node *syntax.Node, owner, name string) {
	if node.Get("body") == nil {
		f.inert = append(f.inert, spanOf(node))
		return
	}
	isMarked := slices.ContainsFunc(node.Child("modifiers").Parts(), func(annotation *syntax.Node) bool {
		name := f.textOf(annotation.Get("name"))
		return javaTestAnnotations[name[strings.LastIndexByte(name, '.')+1:]]
	})
	// JUnit 3 has no annotations.
	if isMarked || strings.HasPrefix(name, "test") && strings.HasSuffix(f.textOf(node.Parent.Parent.Get("superclass")), "TestCase") {
		class := node
		for class.Parent != f.root {
			class = class.Parent
		}
		isAbstract := class.Is("interface_declaration") || class.Child("modifiers").Child("abstract") != nil
		f.tests = append(f.tests, test{name: name, class: owner, whole: spanOf(node), title: spanOf(node.Get("name")), isAbstract: isAbstract})
		f.testCode = append(f.testCode, spanOf(node))
		return
	}
	fn := f.addFunction(node, spanOf(node), owner, name)
	for _, parameter := range node.Get("parameters").Parts() {
		if parameter.Is("spread_parameter") {
			fn.variant += f.compact(parameter.First()) + "..."
		}
		fn.variant += f.compact(parameter.Get("type")) + f.compact(parameter.Get("dimensions")) + ","
	}
}

func emptiedJava(fn *function) []patch {
	if !fn.node.Is("method_declaration") {
		return emptiedJavaConstructor(fn)
	}
	return earlyReturns(fn.tokens(), javaValues(fn, fn.node.Get("type")), func(value string) patch {
		return patch{insert(fn.body.start+1, " if (true) "+strings.TrimSpace("return "+value)+";")}
	})
}

// emptiedJavaConstructor replaces the body, since a constructor may not return before it has set its final fields.
func emptiedJavaConstructor(fn *function) []patch {
	f, rest, assignments := fn.file, span{fn.body.start + 1, fn.body.end - 1}, ""
	call := fn.node.Get("body").Child("explicit_constructor_invocation")
	if call != nil {
		rest.start = call.End
	}
	if rest.start > rest.end || len(f.tokensIn(rest)) == 0 {
		return nil
	}
	for _, field := range fn.node.Parent.Parts() {
		modifiers := field.Child("modifiers")
		if call.Get("constructor").Is("this") || !field.Is("field_declaration") || modifiers.Child("final") == nil || modifiers.Child("static") != nil {
			continue
		}
		for _, declarator := range field.Parts() {
			if declarator.Is("variable_declarator") && declarator.Get("value") == nil {
				value := javaValues(fn, field.Get("type"))[0]
				assignments += " this." + f.textOf(declarator.Get("name")) + " = " + value + ";"
			}
		}
	}
	if strings.ReplaceAll(assignments, " ", "") == join(f.tokensIn(rest), "") {
		return nil
	}
	return []patch{{{rest, assignments + strings.Repeat("\n", strings.Count(f.text(rest), "\n"))}}}
}

// javaPlainValues holds values by the simple name of their type.
var javaPlainValues = map[string][]string{
	"void": {""}, "boolean": {"false", "true"}, "Boolean": {"false", "true"}, "char": {"' '", "'x'"}, "Character": {"' '", "'x'"},
	"byte": {"0", "1"}, "Byte": {"0", "1"}, "short": {"0", "1"}, "Short": {"0", "1"}, "int": {"0", "1"}, "Integer": {"0", "1"}, "Number": {"0", "1"},
	"long": {"0", "1"}, "Long": {"0L", "1L"}, "float": {"0", "1"}, "Float": {"0f", "1f"}, "double": {"0", "1"}, "Double": {"0d", "1d"},
	"String": {`""`, `"x"`}, "CharSequence": {`""`, `"x"`}, "Object": {"null", `"x"`}, "StringBuilder": {"new StringBuilder()"}, "StringBuffer": {"new StringBuffer()"},
	"BigDecimal": {"java.math.BigDecimal.ZERO", "java.math.BigDecimal.ONE"}, "BigInteger": {"java.math.BigInteger.ZERO", "java.math.BigInteger.ONE"},
	"List": {"new java.util.ArrayList<>()", "null"}, "ArrayList": {"new java.util.ArrayList<>()", "null"},
	"Collection": {"new java.util.ArrayList<>()", "null"}, "Iterable": {"new java.util.ArrayList<>()", "null"},
	"Set": {"new java.util.HashSet<>()", "null"}, "Map": {"new java.util.HashMap<>()", "null"}, "Iterator": {"java.util.Collections.emptyIterator()", "null"},
	"Optional": {"java.util.Optional.empty()", "null"}, "Stream": {"java.util.stream.Stream.empty()", "null"},
}

func javaValues(fn *function, of *syntax.Node) []string {
	f := fn.file
	if element := of.Get("element"); of.Is("array_type") && !element.Is("generic_type") && len(f.textOf(element)) > 1 {
		return []string{"new " + f.compact(element) + f.compact(of.Get("dimensions")) + " {}", "null"}
	}
	name, _, _ := strings.Cut(f.compact(of), "<")
	if name = name[strings.LastIndexByte(name, '.')+1:]; of.Is("array_type") {
		return []string{"null"}
	}
	if values, ok := javaPlainValues[name]; ok {
		return values
	}
	if fn.node.Is("method_declaration") && fn.node.Child("modifiers").Child("static") == nil {
		isOwnType := strings.HasSuffix("."+fn.owner, "."+name) && !of.Is("generic_type")
		if isOwnType || strings.HasSuffix(f.code(fn.body), "return this ; }") {
			return []string{"this", "null"}
		}
	}
	return []string{"null"}
}
