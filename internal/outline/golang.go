package outline

import (
	"bytes"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/scanner"
	gotoken "go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var golang language

func init() { golang = language{read: readGo, emptied: emptiedGo, withBody: goWithBody} }

// goFunc is what go/parser knows of a function.
type goFunc struct {
	*ast.FuncDecl
	// types are those that the file declares.
	types map[string]ast.Expr
}

// goSpan relies on each file having a file set of its own, whose first position is 1.
func (f *file) goSpan(node ast.Node) span {
	start := min(max(int(node.Pos())-1, 0), len(f.content))
	return span{start, min(max(int(node.End())-1, start), len(f.content))}
}

func readGo(f *file) bool {
	tree, err := parser.ParseFile(gotoken.NewFileSet(), "", f.content, parser.SkipObjectResolution|parser.ParseComments)
	if !tree.Package.IsValid() {
		return false
	}
	f.hasError, f.importAt = err != nil, f.goSpan(tree.Name).end
	f.inert = append(f.inert, span{0, f.importAt})
	f.addGoTokens(tree)
	types := map[string]ast.Expr{}
	for _, decl := range tree.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			f.addGoFunction(&goFunc{decl, types})
		case *ast.GenDecl:
			f.addGoDeclarations(decl, types)
		}
	}
	if strings.HasSuffix(f.path, "_test.go") {
		f.testCode = []span{f.all()}
		f.addGoTests(tree)
	}
	return true
}

func (f *file) addGoTokens(tree *ast.File) {
	kinds := map[int]tokenKind{}
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			kinds[f.goSpan(node.Sel).start] = member
		case *ast.CompositeLit:
			_, isMap := node.Type.(*ast.MapType)
			for _, element := range node.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok && !isMap {
					kinds[f.goSpan(pair.Key).start] = member
				}
			}
		case *ast.ValueSpec:
			if name, ok := node.Type.(*ast.Ident); ok {
				kinds[f.goSpan(name).start] = annotation
			}
		}
		return true
	})
	var s scanner.Scanner
	s.Init(gotoken.NewFileSet().AddFile("", -1, len(f.content)), f.content, nil, 0)
	for {
		position, kind, text := s.Scan()
		if kind == gotoken.EOF {
			return
		}
		if text == "" {
			text = kind.String()
		}
		start := int(position) - 1
		t := token{span: span{start, min(start+len(text), len(f.content))}, text: text}
		switch last := len(f.tokens) - 1; {
		case kind == gotoken.SEMICOLON, kind == gotoken.ILLEGAL:
			continue
		case kind == gotoken.IDENT:
			t.kind = max(variable, kinds[start])
		case kind.IsLiteral():
			t.kind = literal
			// The scanner drops a raw string's carriage returns.
			if length := bytes.IndexByte(f.content[start+1:], text[0]); text[0] == '`' && length >= 0 {
				t.end = start + length + 2
			}
		case (kind == gotoken.RPAREN || kind == gotoken.RBRACE) && last >= 0 && f.tokens[last].text == ",":
			f.tokens = f.tokens[:last]
		}
		f.tokens = append(f.tokens, t)
	}
}

func (f *file) addGoFunction(decl *goFunc) {
	whole := f.goSpan(decl)
	f.declare(whole, "", decl.Name.Name)
	if decl.Body == nil || !decl.Body.Rbrace.IsValid() || decl.Name.Name == "_" {
		return
	}
	body := f.goSpan(decl.Body)
	fn := &function{
		file: f, goFunc: decl, name: decl.Name.Name, whole: whole, signature: span{whole.start, body.start}, body: body,
		parameters: goNames(decl.Type.Params), locals: goLocals(decl.FuncDecl),
	}
	if decl.Recv.NumFields() > 0 {
		fn.receiver = goNames(decl.Recv)[0]
		receiver := f.tokensIn(f.goSpan(decl.Recv.List[0].Type))
		if at := slices.IndexFunc(receiver, token.isName); at >= 0 {
			fn.owner = receiver[at].text
		}
	}
	f.functions = append(f.functions, fn)
}

// goNames has an entry for each field, which is "" if it has no name.
func goNames(list *ast.FieldList) (names []string) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		if len(field.Names) == 0 {
			names = append(names, "")
		}
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

func goLocals(decl *ast.FuncDecl) map[string]bool {
	locals := map[string]bool{}
	add := func(expressions ...ast.Expr) {
		for _, expression := range expressions {
			if name, ok := expression.(*ast.Ident); ok {
				locals[name.Name] = true
			}
		}
	}
	ast.Inspect(decl, func(node ast.Node) bool {
		var names []*ast.Ident
		switch node := node.(type) {
		case *ast.Field:
			names = node.Names
		case *ast.ValueSpec:
			names = node.Names
		case *ast.RangeStmt:
			add(node.Key, node.Value)
		case *ast.AssignStmt:
			if node.Tok == gotoken.DEFINE {
				add(node.Lhs...)
			}
		}
		for _, name := range names {
			add(name)
		}
		return true
	})
	return locals
}

func (f *file) addGoDeclarations(decl *ast.GenDecl, types map[string]ast.Expr) {
	if decl.Tok != gotoken.VAR {
		f.inert = append(f.inert, f.goSpan(decl))
	}
	for _, spec := range decl.Specs {
		d := declaration{span: f.goSpan(decl)}
		if decl.Lparen.IsValid() {
			d = declaration{span: f.goSpan(spec), keyword: decl.Tok.String() + " "}
		}
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			module, _ := strconv.Unquote(spec.Path.Value)
			b := binding{span: d.span, name: goPackageName(module), original: module, module: module, statement: "import " + f.text(f.goSpan(spec))}
			if spec.Name != nil {
				b.name = spec.Name.Name
			}
			f.imports = append(f.imports, importList{span: d.span, bindings: []binding{b}})
			continue
		case *ast.TypeSpec:
			d.names, types[spec.Name.Name] = []string{spec.Name.Name}, spec.Type
			switch inner := spec.Type.(type) {
			case *ast.StructType:
				f.fields = append(f.fields, goNames(inner.Fields)...)
			case *ast.InterfaceType:
				f.exports = append(f.exports, goNames(inner.Methods)...)
			}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				d.names = append(d.names, name.Name)
			}
		}
		f.declarations = append(f.declarations, d)
	}
}

var (
	goPackageInPath = regexp.MustCompile(`(?:^|/)(?:go-)?(\w+)[^/]*(?:/v\d+)?$`)
	goTestName      = regexp.MustCompile(`^(Test|Fuzz)($|\P{Ll})`)
)

// goPackageName guesses a package's name from its path, as goimports does.
func goPackageName(module string) string {
	if match := goPackageInPath.FindStringSubmatch(module); match != nil {
		return match[1]
	}
	return module
}

func (f *file) addGoTests(tree *ast.File) {
	isRun := map[string]bool{}
	if !f.hasError {
		for _, example := range doc.Examples(tree) {
			isRun["Example"+example.Name] = example.Output != "" || example.EmptyOutput
		}
	}
	for _, decl := range tree.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil {
			if name := fn.Name.Name; isRun[name] || name != "TestMain" && goTestName.MatchString(name) {
				f.tests = append(f.tests, test{name: name, whole: f.goSpan(fn), title: f.goSpan(fn.Name)})
			}
		}
	}
}

// goWithBody keeps the new body as a function named _, so that its imports are still used.
func goWithBody(now, former *function, body string) patch {
	f, name := now.file, now.file.goSpan(now.goFunc.Name)
	kept := f.apply(now.whole, patch{{name, "_"}})
	p := patch{{now.body, body}, insert(len(f.content), "\n"+string(kept)+"\n")}
	// The old body may rely on the names of its results.
	if results, old := now.goFunc.Type.Results, former.goFunc.Type.Results; results != nil && old != nil && slices.Equal(goResultTypes(now), goResultTypes(former)) {
		p = append(p, splice{f.goSpan(results), former.file.text(former.file.goSpan(old))})
	}
	return p
}

// goTypes has an entry for each field.
func goTypes(list *ast.FieldList) (types []ast.Expr) {
	if list != nil {
		for _, field := range list.List {
			types = append(types, slices.Repeat([]ast.Expr{field.Type}, max(1, len(field.Names)))...)
		}
	}
	return types
}

func goResultTypes(fn *function) (types []string) {
	for _, result := range goTypes(fn.goFunc.Type.Results) {
		types = append(types, fn.file.text(fn.file.goSpan(result)))
	}
	return types
}

func emptiedGo(fn *function) []patch {
	f, results := fn.file, fn.goFunc.Type.Results
	values := goValueLists(fn, results)
	// A parameter may hide a name that the values need. Named results need none.
	hiding := slices.Concat(fn.parameters, goNames(results), []string{fn.receiver})
	isHidden := func(t token) bool { return t.kind == variable && slices.Contains(hiding, t.text) }
	needsHidden := slices.ContainsFunc(goTypes(results), func(result ast.Expr) bool { return slices.ContainsFunc(f.tokensIn(f.goSpan(result)), isHidden) })
	if strings.Contains(values[0], "(") && (needsHidden || slices.Contains(hiding, "new")) {
		p := patch{insert(fn.body.start+1, " if true { return };")}
		if goNames(results)[0] == "" {
			p = append(p, splice{f.goSpan(results), "(" + strings.Join(wrap("_ ", goResultTypes(fn), ""), ", ") + ")"})
		}
		return []patch{p}
	}
	return earlyReturns(fn.tokens(), values, func(value string) patch {
		return patch{insert(fn.body.start+1, " if true { "+strings.TrimSpace("return "+value)+" };")}
	})
}

func goValueLists(fn *function, results *ast.FieldList) []string {
	var parts [][]string
	for _, result := range goTypes(results) {
		parts = append(parts, goValues(fn, result))
	}
	return combine(parts)
}

var goNumbers = setOf("int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr byte rune float32 float64 complex64 complex128 time.Duration")

// goValues returns one or two plain values of a type.
func goValues(fn *function, of ast.Expr) []string {
	f := fn.file
	name := f.text(f.goSpan(of))
	basic := name
	if underlying, ok := fn.goFunc.types[name]; ok {
		basic = f.text(f.goSpan(underlying))
	}
	switch of := of.(type) {
	case *ast.StarExpr:
		if receiver := goTypes(fn.goFunc.Recv); fn.receiver != "" && fn.receiver != "_" && f.text(f.goSpan(receiver[0])) == name {
			return []string{fn.receiver, "new(" + name[1:] + ")"}
		}
		return []string{"new(" + name[1:] + ")", "nil"}
	case *ast.MapType:
		return []string{name + "{}"}
	case *ast.FuncType:
		return []string{name + " { return " + goValueLists(fn, of.Results)[0] + " }"}
	}
	switch {
	case basic == "bool":
		return []string{"false", "true"}
	case basic == "string":
		return []string{`""`, `"x"`}
	case goNumbers[basic]:
		return []string{"0", "1"}
	case basic == "error", basic == "any", strings.HasPrefix(basic, "[]"), strings.HasPrefix(basic, "interface{"):
		return []string{"nil"}
	}
	return []string{"*new(" + name + ")"}
}
