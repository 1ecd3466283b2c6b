package outline

import (
	"cmp"
	"slices"
	"strings"
)

// Undone is a whole file with one function undone.
type Undone struct {
	// Emptied says that the function returns at once. Otherwise it has its old body.
	Emptied bool
	Content []byte
}

// Undone returns forms of the file with only this function undone, best first: its old body under its new signature, then up to two emptied forms.
// Each of them parses, but may not compile. A form that would do what the function does now is left out.
func (f Function) Undone() (forms []Undone) {
	if f.pair == nil {
		return nil
	}
	now := f.pair.now.file
	add := func(p patch, isEmptied bool) {
		content := now.apply(now.all(), p)
		if undone := parse(now.path, content); undone != nil && (now.hasError || !undone.hasError) {
			forms = append(forms, Undone{Emptied: isEmptied, Content: content})
		}
	}
	if f.pair.former != nil {
		if p := f.change.restore(f.pair); p != nil {
			add(p, false)
		}
	}
	for _, p := range now.language.emptied(f.pair.now) {
		add(p, true)
	}
	return forms
}

// maxRestored bounds the declarations that are put back for one old body.
const maxRestored = 200

// restorer gathers what it takes to give a function its old body.
type restorer struct {
	*change
	*pair
	patch patch
	// known are the names that the new file has, by itself or through the patch.
	known map[string]bool
	// isBroken says that the old code uses something that cannot be put back.
	isBroken bool
}

// restore returns nil if the old body is the same, or if it would only fail for want of a name.
func (c *change) restore(p *pair) patch {
	former, now := p.former, p.now
	if c.hasSameBody(p) && !p.hasOtherDefaults() {
		return nil
	}
	r := restorer{change: c, pair: p, known: map[string]bool{}}
	for name := range now.file.declared() {
		r.known[name] = true
	}
	statements := map[string]bool{}
	for _, b := range now.file.bindings() {
		r.known[b.name], statements[b.statement] = true, true
	}
	variables := renamedParameters(former, now)
	for _, t := range former.tokens() {
		wasParameter := t.isVariable() && (t.text == former.receiver || slices.Contains(former.parameters, t.text))
		r.isBroken = r.isBroken || wasParameter && variables[t.text] == "" && t.text != now.receiver && !slices.Contains(now.parameters, t.text)
	}
	body := r.carry(former.body, former.locals, variables)
	if p.hasOtherDefaults() {
		r.patch = append(r.patch, splice{now.signature, r.carry(former.signature, former.locals, nil)})
	}
	for _, b := range former.file.bindings() {
		if b.isImplicit && !statements[b.statement] && (b.name == "*" || !r.known[b.name]) && !c.gone[b.original] && former.file.path == now.file.path {
			r.addImport(b)
		}
	}
	if r.isBroken && now.file.language.isDynamic {
		return nil
	}
	return append(r.patch, now.file.language.withBody(now, former, body)...)
}

func (f *file) bindings() (all []binding) {
	for _, list := range f.imports {
		all = append(all, list.bindings...)
	}
	return all
}

// renamedParameters leads from old names to the new ones in the same positions.
func renamedParameters(former, now *function) map[string]string {
	names := map[string]string{}
	if former.receiver != "" && now.receiver != "" {
		names[former.receiver] = now.receiver
	}
	for i, name := range former.parameters[:min(len(former.parameters), len(now.parameters))] {
		if other := now.parameters[i]; other != "_" && !slices.Contains(now.parameters, name) && !slices.Contains(former.parameters, other) {
			names[name] = other
		}
	}
	return names
}

// carry returns old code with today's names, and puts back what it needs.
func (r *restorer) carry(code span, locals map[string]bool, variables map[string]string) string {
	old := r.former.file
	var renames patch
	tokens := old.tokensIn(code)
	for at, t := range tokens {
		name := r.renamed(t)
		switch {
		case t.isVariable() && locals[t.text]:
			name = cmp.Or(variables[t.text], t.text)
		case t.kind == literal && old.language == &rust:
			for from, to := range variables {
				name = strings.NewReplacer("{"+from+"}", "{"+to+"}", "{"+from+":", "{"+to+":").Replace(name)
			}
		case t.isName():
			isOwn := t.kind != member || at > 1 && slices.Contains([]string{"self", "this", "cls", "Self", r.former.receiver}, tokens[at-2].text)
			r.provide(name, t, isOwn || old.language == &java && at > 0 && tokens[at-1].text != ".")
		}
		if name != t.text && t.kind == shorthand {
			name = t.text + ": " + name
		}
		if name != t.text {
			renames = append(renames, splice{t.span, name})
		}
	}
	return string(old.apply(code, renames))
}

// provide puts back the import or declaration of a name, if the new file lacks it. isOwn says that the name is not looked up in some other object.
func (r *restorer) provide(name string, use token, isOwn bool) {
	old, now := r.former.file, r.now.file
	if r.known[name] {
		return
	}
	// What was renamed in another file has no import under its new name.
	if name != use.text {
		r.isBroken = r.isBroken || use.isVariable()
		return
	}
	for _, b := range old.bindings() {
		if b.name == name && isOwn {
			isAstray := r.gone[b.original] || r.relocated[b.original] || strings.HasPrefix(b.module, ".") && (old.folder() != now.folder() || r.isDeleted(b.module))
			r.isBroken = r.isBroken || isAstray
			r.addImport(b)
			return
		}
	}
	// All the files of a Go package share their names.
	if now.language == &golang && !r.gone[name] || !isOwn && !r.gone[name] {
		return
	}
	if old.declared()[name] == nil || len(r.patch) > maxRestored {
		r.isBroken = r.isBroken || r.gone[name]
		return
	}
	isFound := false
	for _, d := range old.declarations {
		if !slices.Contains(d.names, name) || d.isNameless || d.holds(r.former.whole) && d.end > r.former.whole.end+1 {
			continue
		}
		anchor, ok := r.anchorFor(d.owner)
		if !ok {
			continue
		}
		for _, name := range d.names {
			r.known[name] = true
		}
		locals := map[string]bool{}
		if at := slices.IndexFunc(old.functions, func(fn *function) bool { return fn.name == name && d.holds(fn.body) }); at >= 0 {
			locals = old.functions[at].locals
		}
		text := d.keyword + r.carry(d.span, locals, nil)
		r.insertBefore(anchor, text)
		isFound = true
	}
	r.isBroken = r.isBroken || !isFound && (r.gone[name] || use.isVariable())
}

// isDeleted reports whether the change deletes a file that a relative import may mean.
func (r *restorer) isDeleted(module string) bool {
	return slices.ContainsFunc(r.after, func(f *file) bool {
		return f.content == nil && slices.Contains(strings.FieldsFunc(module, func(r rune) bool { return r == '/' || r == '.' }), f.module())
	})
}

// anchorFor returns the start of the declaration around the function that has the given owner.
func (r *restorer) anchorFor(owner string) (at int, isFound bool) {
	owner = cmp.Or(r.renames[owner], owner)
	for _, d := range r.now.file.declarations {
		if d.owner == owner && d.holds(r.now.body) && (!isFound || d.start < at) {
			at, isFound = d.start, true
		}
	}
	return at, isFound
}

func (r *restorer) insertBefore(at int, text string) {
	indent, _ := r.now.file.indentAt(at)
	r.patch = append(r.patch, insert(at, text+"\n"+indent))
}

func (r *restorer) addImport(b binding) {
	f := r.now.file
	r.known[b.name] = true
	switch f.language {
	case &golang:
		r.patch = append(r.patch, insert(f.importAt, "; "+b.statement))
	case &java:
		r.patch = append(r.patch, insert(f.importAt, " "+b.statement))
	default:
		for _, statement := range f.root.Parts() {
			if at, ok := r.anchorFor(""); spanOf(statement).holds(r.now.body) {
				if !ok {
					at = statement.Start
				}
				r.insertBefore(min(at, statement.Start), b.statement)
			}
		}
	}
}
