package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline/syntax"
)

var rust language

func init() { rust = language{read: readRust, emptied: emptiedRust, withBody: rustWithBody} }

func readRust(f *file) bool {
	if !f.readTree(syntax.Rust) {
		return false
	}
	f.addRustItems(f.root, "", "")
	f.addRustTests()
	for node := range f.root.Find([]string{"attribute_item", "inner_attribute_item", "field_declaration", "enum_variant"}, nil) {
		switch f.inert = append(f.inert, spanOf(node)); node.Kind {
		case "field_declaration":
			f.fields = append(f.fields, f.textOf(node.Get("name")))
		case "enum_variant":
			f.exports = append(f.exports, f.textOf(node.Get("name")))
		}
	}
	return true
}

// rustItem is a child of a node, with the attributes and doc comments before it.
type rustItem struct {
	span
	node *syntax.Node
	// attributes are without spaces.
	attributes []string
}

func (f *file) rustItemsOf(parent *syntax.Node) (items []rustItem) {
	if parent == nil {
		return nil
	}
	item := rustItem{span: span{start: -1}}
	for _, node := range parent.Children {
		if node.IsComment && node.Get("outer") == nil || !node.IsNamed || node.Is("inner_attribute_item") {
			continue
		}
		if item.start < 0 {
			item.start = node.Start
		}
		if node.Is("attribute_item") {
			item.attributes = append(item.attributes, f.compact(node))
		} else if !node.IsComment {
			item.node, item.end = node, node.End
			items, item = append(items, item), rustItem{span: span{start: -1}}
		}
	}
	return items
}

// addRustItems reads the items of a file, module, impl or trait. variant is what tells that from others of its name.
func (f *file) addRustItems(parent *syntax.Node, owner, variant string) {
	for _, item := range f.rustItemsOf(parent) {
		node, name, variant := item.node, f.textOf(item.node.Get("name")), variant
		conditions := slices.DeleteFunc(slices.Clone(item.attributes), func(attribute string) bool { return !strings.HasPrefix(attribute, "#[cfg(") })
		variant += strings.Join(conditions, "")
		switch node.Kind {
		case "use_declaration":
			list := importList{span: item.span}
			f.addRustBindings(&list, node.Get("argument"), "", strings.Join(conditions, " "))
			f.imports = append(f.imports, list)
			continue
		case "function_item":
			if node.Get("body") != nil {
				f.addFunction(node, span{rustCodeStart(f, item), item.end}, owner, name).variant = variant
			}
		case "impl_item", "trait_item", "mod_item":
			if node.Is("impl_item") {
				name = f.rustTypeName(node.Get("type"))
			}
			f.inert = append(f.inert, span{node.Start, cmp.Or(spanOf(node.Get("body")).start, node.End)})
			f.addRustItems(node.Get("body"), qualify(owner, name), variant+f.compact(node.Get("trait"))+" "+f.compact(node.Get("type")))
		case "macro_invocation", "expression_statement":
			name = f.textOf(cmp.Or(node.Get("macro"), node.First().Get("macro"))) + "!"
		case "const_item", "static_item", "macro_definition":
		default:
			f.inert = append(f.inert, item.span)
		}
		if name != "" {
			f.declarations = append(f.declarations, declaration{span: item.span, owner: owner, names: []string{name}, isNameless: node.Get("name") == nil})
		}
	}
}

// rustCodeStart is where an item begins, without its doc comment.
func rustCodeStart(f *file, item rustItem) int {
	if tokens := f.tokensIn(item.span); len(tokens) > 0 {
		return tokens[0].start
	}
	return item.start
}

// rustTypeName returns "Vec" for &std::vec::Vec<T>.
func (f *file) rustTypeName(of *syntax.Node) string {
	for of.Is("reference_type", "generic_type", "scoped_type_identifier") {
		of = cmp.Or(of.Get("type"), of.Get("name"))
	}
	return f.compact(of)
}

func (f *file) addRustBindings(list *importList, node *syntax.Node, prefix, conditions string) {
	switch {
	case node == nil:
	case node.Is("scoped_use_list"):
		f.addRustBindings(list, node.Get("list"), prefix+f.compact(node.Get("path"))+"::", conditions)
	case node.Is("use_list"):
		for _, part := range node.Parts() {
			f.addRustBindings(list, part, prefix, conditions)
		}
	default:
		path, alias := prefix+f.compact(node), ""
		if node.Is("use_as_clause") {
			path, alias = prefix+f.compact(node.Get("path")), f.textOf(node.Get("alias"))
		}
		path = strings.TrimSuffix(path, "::self")
		original := path[strings.LastIndexByte(path, ':')+1:]
		b := binding{span: spanOf(node), name: cmp.Or(alias, original), original: original, module: path, isImplicit: original == "*" || isCapital(original)}
		if alias != "" {
			path += " as " + alias
		}
		b.statement = conditions + "#[allow(unused_imports)] use " + path + ";"
		list.bindings = append(list.bindings, b)
	}
}

// rustWithBody keeps the new body in a branch that never runs, so that all it uses is still used.
// Two bodies would give `impl Trait` two types, so there the warnings are turned off instead.
func rustWithBody(now, _ *function, body string) patch {
	allow := insert(now.node.Start, "#[allow(unused)] ")
	if rustIsOpaque(now) {
		return patch{insert(now.file.top(), "#![allow(unused)] "), allow, {now.body, body}}
	}
	return patch{allow, insert(now.body.start, "{ if true "+body+" else "), insert(now.body.end, " }")}
}

func rustIsOpaque(fn *function) bool {
	for range fn.node.Get("return_type").Find([]string{"abstract_type"}, nil) {
		return true
	}
	return false
}

func emptiedRust(fn *function) []patch {
	f, result := fn.file, fn.node.Get("return_type")
	if rustIsOpaque(fn) {
		if !strings.HasPrefix(f.compact(result), "implIterator<") {
			return nil
		}
		return []patch{rustWithBody(fn, nil, "{ ::core::iter::empty() }")}
	}
	at, values := fn.body.start+1, []string{""}
	for _, part := range fn.node.Get("body").Parts() {
		if part.Is("inner_attribute_item") {
			at = part.End
		}
	}
	if result != nil {
		values = rustValues(fn, result)
	}
	return earlyReturns(fn.tokens(), values, func(value string) patch {
		return patch{insert(at, " if true { "+strings.TrimSpace("return "+value)+"; }")}
	})
}

var rustIntegers = setOf("u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize")

const rustDefault = "Default::default()"

func rustValues(fn *function, of *syntax.Node) []string {
	f := fn.file
	name, text := f.rustTypeName(of), f.compact(of)
	inner := func() []string {
		for _, argument := range of.Get("type_arguments").Parts() {
			if !argument.Is("lifetime") {
				return rustValues(fn, argument)
			}
		}
		return []string{"()"}
	}
	switch {
	case of.Is("never_type"):
		return nil
	case of.Is("unit_type"):
		return []string{"()"}
	case of.Is("tuple_type"):
		var parts [][]string
		for _, part := range of.Parts() {
			parts = append(parts, rustValues(fn, part))
		}
		return wrap("(", combine(parts), ",)")
	case of.Is("pointer_type"):
		return []string{"0 as " + f.textOf(of)}
	case of.Is("reference_type") && name == "str":
		return []string{`""`, `"x"`}
	case of.Is("reference_type") && of.Get("type").Is("array_type"):
		return []string{"&" + f.textOf(of.Child("mutable_specifier")) + " []"}
	case of.Is("reference_type"):
		return rustAtHand(fn, of)
	case text == "bool":
		return []string{"false", "true"}
	case rustIntegers[text]:
		return []string{"0", "1"}
	case text == "f32", text == "f64":
		return []string{"0.0", "1.0"}
	case text == "char":
		return []string{"' '", "'x'"}
	case name == "String", name == "Cow" && strings.HasSuffix(text, "str>"):
		return []string{`"".into()`, `"x".into()`}
	case name == "Option":
		return append([]string{"None"}, wrap("Some(", inner(), ")")...)
	case strings.HasSuffix(name, "Result"):
		return wrap("Ok(", inner(), ")")
	case name == "Ordering":
		return []string{text + "::Equal", text + "::Less"}
	}
	values := slices.Concat(rustVariants(fn, name), rustAtHand(fn, of))
	if fn.name != "default" && fn.node.Child("function_modifiers").Child("const") == nil {
		values = append(values, rustDefault)
	}
	return values
}

// rustAtHand returns the parameters that have the type.
func rustAtHand(fn *function, of *syntax.Node) (values []string) {
	f := fn.file
	name := f.rustTypeName(of)
	for _, parameter := range fn.node.Get("parameters").Parts() {
		isOwnType := name == "Self" || strings.HasSuffix("."+fn.owner, "."+name)
		if parameter.Is("self_parameter") && isOwnType && (parameter.Child("&") != nil) == of.Is("reference_type") {
			values = append(values, "self")
		} else if parameter.Get("pattern").Is("identifier") && f.compact(parameter.Get("type")) == f.compact(of) {
			values = append(values, f.textOf(parameter.Get("pattern")))
		}
	}
	return values
}

// rustVariants returns the variants without fields, if the type is an enum of this file.
func rustVariants(fn *function, name string) (values []string) {
	f := fn.file
	for _, item := range f.root.Children {
		if declared := f.textOf(item.Get("name")); item.Is("enum_item") && (declared == name || name == "Self" && declared == fn.owner) {
			for _, variant := range item.Get("body").Parts() {
				if variant.Is("enum_variant") && variant.Get("body") == nil {
					values = append(values, name+"::"+f.textOf(variant.Get("name")))
				}
			}
		}
	}
	return values
}
