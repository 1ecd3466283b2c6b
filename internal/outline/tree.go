package outline

import (
	"bytes"
	"strings"

	"github.com/draftproof/draftproof/internal/outline/syntax"
)

// These tables serve all of tree-sitter's grammars, whose names for nodes do not clash. "kind.field" is a child's place in its parent.
var (
	literalKinds = setOf(`string string_content string_fragment string_literal raw_string_literal char_literal character_literal regex jsx_text
		integer float number integer_literal float_literal boolean_literal true false
		decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal decimal_floating_point_literal`)
	memberKinds  = setOf(`property_identifier private_property_identifier field_identifier`)
	memberPlaces = setOf(`attribute.attribute keyword_argument.name field_access.field method_invocation.name scoped_identifier.name`)
	// typePlaces hold the stated type of a variable.
	typePlaces = setOf(`local_variable_declaration.type enhanced_for_statement.type let_declaration.type variable_declarator.type assignment.type`)
	// bindingPlaces hold a pattern that declares local variables.
	bindingPlaces = setOf(`assignment.left for_statement.left for_in_clause.left as_pattern.alias named_expression.name lambda.parameters function_definition.parameters
		variable_declarator.name for_in_statement.left catch_clause.parameter arrow_function.parameter required_parameter.pattern optional_parameter.pattern
		let_declaration.pattern let_condition.pattern for_expression.pattern match_arm.pattern parameter.pattern closure_expression.parameters
		formal_parameter.name catch_formal_parameter.name enhanced_for_statement.name lambda_expression.parameters resource.name instanceof_expression.name`)
)

func placeOf(node *syntax.Node) string {
	if node.Parent == nil || node.Field == "" {
		return ""
	}
	return node.Parent.Kind + "." + node.Field
}

// readTree parses the file and fills in its tokens.
func (f *file) readTree(grammar syntax.Grammar) bool {
	if f.root = syntax.Parse(grammar, f.content); f.root == nil {
		return false
	}
	f.hasError = f.root.HasError
	f.addTokens(f.root, grammar, false)
	return true
}

func (f *file) addTokens(node *syntax.Node, grammar syntax.Grammar, isType bool) {
	switch {
	case node.IsComment, node.Start == node.End, grammar == syntax.Python && isPythonDocstring(node), isLayout(node, grammar):
		return
	case len(node.Children) == 0, literalKinds[node.Kind] && node.IsNamed && node.Child("interpolation") == nil:
		if t := f.tokenOf(node, grammar, isType); t.text != "" {
			f.tokens = append(f.tokens, t)
		}
		return
	}
	for _, child := range node.Children {
		f.addTokens(child, grammar, isType || child.Field == "type" && typePlaces[placeOf(child)])
	}
	// In Python only the layout says where a block ends.
	if grammar == syntax.Python && node.Is("block") && len(f.tokens) > 0 {
		end := f.tokens[len(f.tokens)-1].end
		f.tokens = append(f.tokens, token{span{end, end}, "}", symbol})
	}
}

// isLayout reports whether a node is punctuation that formatters add and remove.
func isLayout(node *syntax.Node, grammar syntax.Grammar) bool {
	if node.Is(";") {
		return grammar != syntax.Rust && grammar != syntax.Java && !node.Parent.Is("for_statement", "empty_statement")
	}
	if !node.Is(",") || node.Parent.Is("tuple", "tuple_expression", "subscript") && len(node.Parent.Children) <= 5 && len(node.Parent.Parts()) <= 2 && node.Parent.Child(",") == node {
		return false
	}
	siblings := node.Parent.Children
	for at := len(siblings) - 1; siblings[at] != node; at-- {
		if !siblings[at].IsComment && !siblings[at].Is(")", "]", "}", ">") {
			return false
		}
	}
	return node != siblings[len(siblings)-1] || node.Parent.Is("match_arm")
}

func (f *file) tokenOf(node *syntax.Node, grammar syntax.Grammar, isType bool) token {
	t := token{span: spanOf(node), text: string(bytes.ReplaceAll(f.content[node.Start:node.End], []byte("\r\n"), []byte("\n")))}
	switch {
	case isType:
		t.kind = annotation
	case !node.IsNamed:
	case node.Is("jsx_text"):
		t.kind, t.text = literal, strings.Join(strings.Fields(t.text), " ")
	case literalKinds[node.Kind], node.Is("string_start", "string_end"):
		t.kind = literal
		if grammar != syntax.Rust && grammar != syntax.Java && strings.HasSuffix(t.text, "'") && !node.Is("string_content", "string_fragment") {
			t.text = strings.Replace(t.text[:len(t.text)-1], "'", `"`, 1) + `"`
		}
	case memberKinds[node.Kind], memberPlaces[placeOf(node)]:
		t.kind = member
	case node.Is("shorthand_property_identifier"), node.Parent.Is("shorthand_field_initializer"):
		t.kind = shorthand
	case strings.Contains(node.Kind, "identifier"):
		t.kind = variable
		if last := len(f.tokens) - 1; last >= 0 && (f.tokens[last].text == "." || f.tokens[last].text == "::") {
			t.kind = member
		}
	}
	return t
}

// addFunction adds a function whose node has the usual fields.
func (f *file) addFunction(node *syntax.Node, whole span, owner, name string) *function {
	body := spanOf(node.Get("body"))
	fn := &function{file: f, node: node, owner: owner, name: name, whole: whole, signature: span{whole.start, body.start}, body: body, locals: map[string]bool{}}
	node.Walk(func(part *syntax.Node) bool {
		if bindingPlaces[placeOf(part)] {
			for _, name := range f.boundBy(part) {
				fn.locals[name] = true
			}
		}
		return true
	})
	parameters := node.Get("parameters").Parts()
	if only := node.Get("parameter"); only != nil {
		parameters = []*syntax.Node{only}
	}
	for _, parameter := range parameters {
		if parameter.Is("self_parameter", "attribute_item", "keyword_separator", "positional_separator", "receiver_parameter") {
			continue
		}
		name := ""
		if names := f.boundBy(parameter); len(names) == 1 && !parameter.Get("pattern").Is("object_pattern", "array_pattern") {
			name = names[0]
		}
		fn.parameters = append(fn.parameters, name)
		if value := parameter.Get("value"); value != nil {
			fn.defaults += f.code(spanOf(value)) + "\n"
		}
	}
	f.functions = append(f.functions, fn)
	return fn
}

// boundBy returns the names that a pattern declares.
func (f *file) boundBy(pattern *syntax.Node) (names []string) {
	pattern.Walk(func(node *syntax.Node) bool {
		isUse := node.Field == "type" || node.Field == "right" || node.Field == "condition" || node.Field == "value" && !node.Parent.Is("pair_pattern")
		if node != pattern && isUse || node.Is("attribute", "subscript", "member_expression", "subscript_expression", "scoped_identifier", "modifiers", "decorator") {
			return false
		}
		// In a Rust pattern, a capital marks a constant or a variant.
		if node.Is("identifier", "shorthand_property_identifier_pattern", "shorthand_field_identifier") && node.End > node.Start {
			if text := f.textOf(node); f.language != &rust || !isCapital(text) {
				names = append(names, text)
			}
		}
		return true
	})
	return names
}

func isCapital(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

func (f *file) declare(s span, owner string, names ...string) {
	f.declarations = append(f.declarations, declaration{span: s, owner: owner, names: names})
}

func qualify(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}

// earlyReturns makes one patch for each value, but none for the value that the function already returns.
// rest is the code that an early return would skip.
func earlyReturns(rest []token, values []string, form func(value string) patch) (patches []patch) {
	var present strings.Builder
	for i, t := range rest {
		isFrame := t.text == "return" || t.text == ";" || i == 0 && t.text == "{" || i == len(rest)-1 && t.text == "}"
		if !isFrame {
			present.WriteString(t.text)
		}
	}
	withoutSpace := strings.NewReplacer(" ", "")
	for _, value := range values {
		if withoutSpace.Replace(value) != withoutSpace.Replace(present.String()) && len(patches) < 2 {
			patches = append(patches, form(value))
		}
	}
	return patches
}

// wrap puts each value between a prefix and a suffix.
func wrap(prefix string, values []string, suffix string) (wrapped []string) {
	for _, value := range values {
		wrapped = append(wrapped, prefix+value+suffix)
	}
	return wrapped
}

// combine makes a list of the first values of all parts, and another of the second values where a part has one.
func combine(parts [][]string) []string {
	var first, second []string
	for _, values := range parts {
		if len(values) == 0 {
			return nil
		}
		first, second = append(first, values[0]), append(second, values[min(1, len(values)-1)])
	}
	if a, b := strings.Join(first, ", "), strings.Join(second, ", "); a != b {
		return []string{a, b}
	}
	return []string{strings.Join(first, ", ")}
}

func replaceBody(now, _ *function, body string) patch { return patch{{now.body, body}} }
