package toolchain

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/printer"
	"go/token"
	"io"
	"maps"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// goTestsAll reports whether the test command compiles every package of the project.
func goTestsAll(p Project) bool {
	return len(p.Test) > 2 && p.Test[0] == "go" && p.Test[1] == "test" && len(p.JUnit) == 0 &&
		(slices.Contains(p.Test, "./...") || slices.Contains(p.Test, "work"))
}

func goTestsCompile(p Project, file string, content []byte) bool {
	return goTestsAll(p) && goPackage(p, path.Dir(file)) != "" && !goLeavesOut(p, file, content)
}

var goHiddenFolder = regexp.MustCompile(`(^|/)[_.][^/]*/`)

// goLeavesOut reports whether `./...` passes a file over on this machine.
func goLeavesOut(p Project, file string, content []byte) bool {
	return goHiddenFolder.MatchString(strings.TrimPrefix(file, p.Dir+"/")) || !goHere(p).takes(file, content)
}

// goTarget is what decides which of a package's files are compiled.
type goTarget struct {
	os, arch string
	// tags are joined by commas.
	tags string
	cgo  bool
}

var goTagsFlag = regexp.MustCompile(`-tags[= ]([\w,.]+)`)

// goHere is the build that the project's tests make.
func goHere(p Project) goTarget {
	here := goTarget{os: "linux", arch: runtime.GOARCH, cgo: !slices.Contains(p.OwnEnv, "CGO_ENABLED=0")}
	for _, match := range goTagsFlag.FindAllStringSubmatch(strings.Join(slices.Concat(p.OwnEnv, p.Test), " "), -1) {
		here.tags = match[1]
	}
	return here
}

// goPlatforms are tried in this order for a file that is not built here.
var goPlatforms = strings.Fields(`linux/` + runtime.GOARCH + ` windows/amd64 darwin/arm64 linux/amd64 linux/arm64 darwin/amd64 windows/arm64 freebsd/amd64
	js/wasm wasip1/wasm linux/386 linux/arm openbsd/amd64 netbsd/amd64 dragonfly/amd64 solaris/amd64 illumos/amd64 plan9/amd64 aix/ppc64
	linux/ppc64le linux/s390x linux/riscv64 linux/loong64 linux/mips linux/mipsle linux/mips64 linux/mips64le`)

// goOwnTag matches the tags that the toolchain sets, and those that keep a file out of every build.
var goOwnTag = regexp.MustCompile(`^(go1\..*|goexperiment\..*|unix|cgo|gc|gccgo|tinygo|race|msan|asan|android|ios|zos|hurd|ignore|tools)$`)

func (t goTarget) takes(file string, content []byte) bool {
	context := build.Context{
		GOOS: t.os, GOARCH: t.arch, CgoEnabled: t.cgo, Compiler: "gc", ReleaseTags: build.Default.ReleaseTags, BuildTags: strings.Split(t.tags, ","),
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil },
	}
	// An error in a file's head is for the compiler to report.
	takes, err := context.MatchFile(path.Dir(file), path.Base(file))
	return takes || err != nil
}

// goTargetFor finds a build that takes in a file, with as few tags as it can.
func goTargetFor(here goTarget, file string, content []byte) (goTarget, bool) {
	head, _ := parser.ParseFile(token.NewFileSet(), "", content, parser.ImportsOnly)
	usesC := slices.ContainsFunc(head.Imports, func(i *ast.ImportSpec) bool { return i.Path.Value == `"C"` })
	choices := []string{here.tags, ""}
	// A tag on a program mostly keeps a generator out of the package that it lies in.
	if tags := goCustomTags(content); head.Name.Name != "main" && len(tags) > 0 {
		choices = slices.Concat(choices, tags, []string{strings.Join(tags, ",")})
	}
	for _, tags := range choices {
		target := here
		if target.tags = tags; target.takes(file, content) {
			return target, true
		}
		for _, platform := range goPlatforms {
			os, arch, _ := strings.Cut(platform, "/")
			if target := (goTarget{os: os, arch: arch, tags: tags}); !usesC && target.takes(file, content) {
				return target, true
			}
		}
	}
	return goTarget{}, false
}

var goBuildLine = regexp.MustCompile(`(?m)^// ?(go:build|\+build) .*\S`)

// GoConstraint returns a Go file's build constraint, or nothing.
func GoConstraint(content []byte) string {
	head, _, _ := bytes.Cut(content, []byte("\npackage "))
	return string(goBuildLine.Find(head))
}

func goCustomTags(content []byte) (tags []string) {
	expression, err := constraint.Parse(GoConstraint(content))
	if err != nil {
		return nil
	}
	expression.Eval(func(tag string) bool {
		isPlatform := func(platform string) bool { return slices.Contains(strings.Split(platform, "/"), tag) }
		if !goOwnTag.MatchString(tag) && !slices.ContainsFunc(goPlatforms, isPlatform) {
			tags = append(tags, tag)
		}
		return false
	})
	return tags
}

func (t goTarget) argv(packages []string) (argv []string) {
	if !t.cgo {
		argv = []string{"env", "GOOS=" + t.os, "GOARCH=" + t.arch, "CGO_ENABLED=0"}
	}
	// `true` is started in place of each test binary.
	argv = append(argv, "go", "test", "-vet=off", "-exec=true")
	if t.tags != "" {
		argv = append(argv, "-tags="+t.tags)
	}
	return append(argv, packages...)
}

// maxGoTargets bounds a proof's further builds, each of which may have to compile the standard library.
const maxGoTargets = 3

var goError = regexp.MustCompile(`(?m)^(\S+\.(go|s|c|h):\d+|package |\s+imports |found packages |go: ).*$`)

func goExtraBuilds(p Project, edits []Edit) (builds []ExtraBuild) {
	var changed []string
	for _, edit := range edits {
		if path.Ext(edit.Path) == ".go" && !strings.HasSuffix(edit.Path, "_test.go") {
			changed = append(changed, edit.Path)
		}
	}
	if !goTestsAll(p) && len(changed) > 0 {
		all := "./..."
		if p.has("go.work") {
			all = "work"
		}
		builds = append(builds, ExtraBuild{Argv: []string{"go", "build", "-o", "/dev/null", all}, Files: changed, Errors: goError})
	}

	var targets []goTarget
	var unbuilt []string
	files, leftOut := map[goTarget][]string{}, goLeftOut(p, edits)
	for _, file := range slices.Sorted(maps.Keys(leftOut)) {
		// A build that is made anyway may take this file in too.
		at := slices.IndexFunc(targets, func(t goTarget) bool { return t.takes(file, leftOut[file]) })
		if target, found := goTargetFor(goHere(p), file, leftOut[file]); at < 0 && found && len(targets) < maxGoTargets {
			at, targets = len(targets), append(targets, target)
		}
		if at < 0 {
			unbuilt = append(unbuilt, file)
		} else {
			files[targets[at]] = append(files[targets[at]], file)
		}
	}
	for _, target := range targets {
		packages := map[string]bool{}
		for _, file := range files[target] {
			packages["./"+path.Dir(strings.TrimPrefix(file, p.Dir+"/"))] = true
		}
		builds = append(builds, ExtraBuild{Argv: target.argv(slices.Sorted(maps.Keys(packages))), Files: files[target], Errors: goError})
	}
	if unbuilt != nil {
		builds = append(builds, ExtraBuild{Files: unbuilt})
	}
	return builds
}

// goReach is how far edits can bear on files that are not built here. All of it is by folder.
type goReach struct {
	// altered are the names whose declarations changed, and added the new ones, which can only clash.
	altered, added map[string][]string
	// whole are the packages that may now lean on something that only this build has.
	whole map[string]bool
}

// goUnportable matches the use of a system's own calls, and an import from outside the standard library.
var goUnportable = regexp.MustCompile(`\b(syscall|unix|syslog)\.|^\s*(import )?(\w+ )?"[\w-]+\.[^"]+/[^"]*"\s*$`)

func (r goReach) add(p Project, edit Edit) {
	folder := path.Dir(edit.Path)
	before, after := goDeclarations(edit.Old), goDeclarations(edit.New)
	for name, declared := range before {
		if after[name] != declared {
			r.altered[folder] = append(r.altered[folder], name)
		}
	}
	for name := range after {
		if before[name] == "" {
			r.added[folder] = append(r.added[folder], name)
		}
	}
	if strings.HasSuffix(edit.Path, "_test.go") || goLeavesOut(p, edit.Path, edit.New) {
		return
	}
	oldLines := map[string]bool{}
	for line := range bytes.Lines(edit.Old) {
		oldLines[string(line)] = true
	}
	ownNames := goNamesOnlyHere(p, folder)
	r.whole[folder] = r.whole[folder] || !goIsPortable(edit.Path, edit.New) && !maps.Equal(before, after)
	for line := range bytes.Lines(edit.New) {
		if !oldLines[string(line)] && (goUnportable.Match(line) || mentions(line, ownNames)) {
			r.whole[folder] = true
		}
	}
}

// goIsPortable reports whether every build takes a file in.
func goIsPortable(file string, content []byte) bool {
	return GoConstraint(content) == "" && goTarget{os: "none", arch: "none"}.takes(file, content)
}

// goNamesOnlyHere lists what a package declares in files that only some builds take in.
func goNamesOnlyHere(p Project, folder string) (names []string) {
	for _, file := range filesBelow(p.tree, folder) {
		if path.Dir(file) != folder || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			continue
		}
		if content, _ := p.tree.Read(file); !goIsPortable(file, content) {
			names = slices.AppendSeq(names, maps.Keys(goDeclarations(content)))
		}
	}
	return names
}

func mentions(text []byte, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return bytes.Contains(text, []byte(name)) && hasWord(string(text), name) })
}

// goLeftOut returns the files that are not built here, and that the edits are to or may break.
func goLeftOut(p Project, edits []Edit) map[string][]byte {
	leftOut, edited := map[string][]byte{}, map[string]bool{}
	reach := goReach{altered: map[string][]string{}, added: map[string][]string{}, whole: map[string]bool{}}
	for _, edit := range edits {
		if edited[edit.Path] = true; path.Ext(edit.Path) != ".go" || goPackage(p, path.Dir(edit.Path)) == "" {
			continue
		}
		reach.add(p, edit)
		if edit.New != nil && goLeavesOut(p, edit.Path, edit.New) {
			leftOut[edit.Path] = edit.New
		} else if _, isBuilt := goTargetFor(goHere(p), edit.Path, edit.Old); edit.New == nil && isBuilt && !goHere(p).takes(edit.Path, edit.Old) {
			// The rest of its package may need a file that is deleted.
			leftOut[edit.Path] = edit.Old
		}
	}
	isExported := slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(reach.altered))...), ast.IsExported)
	for _, file := range p.filesNamed("*.go") {
		folder := path.Dir(file)
		names := slices.Concat(reach.altered[folder], reach.added[folder])
		if edited[file] || !p.Holds(file) || isIn(file, "vendor", "testdata") || !isExported && len(names) == 0 && !reach.whole[folder] {
			continue
		}
		content, _ := p.tree.Read(file)
		if !goLeavesOut(p, file, content) || goPackage(p, folder) == "" {
			continue
		}
		for other, theirs := range reach.altered {
			if bytes.Contains(content, []byte(`"`+goPackage(p, other)+`"`)) {
				names = append(names, theirs...)
			}
		}
		_, isBuilt := goTargetFor(goHere(p), file, content)
		if reach.whole[folder] && isBuilt && !strings.HasSuffix(file, "_test.go") || mentions(content, names) {
			leftOut[file] = content
		}
	}
	return leftOut
}

// goDeclarations maps each name that a file declares, with its types' fields and methods, to what users of the name rely on.
func goDeclarations(content []byte) map[string]string {
	declared, files := map[string]string{}, token.NewFileSet()
	file, _ := parser.ParseFile(files, "", content, parser.SkipObjectResolution)
	declare := func(node ast.Node, names ...*ast.Ident) {
		var text strings.Builder
		_ = printer.Fprint(&text, files, node) // What cannot be printed counts as unchanged.
		for _, name := range names {
			if name.Name != "_" && name.Name != "init" {
				declared[name.Name] += strings.Join(strings.Fields(text.String()), " ") + ";"
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			declare(node.Type, node.Name)
			return false
		case *ast.ValueSpec:
			declare(node, node.Names...)
			return false
		case *ast.TypeSpec:
			declare(node.Type, node.Name)
		case *ast.Field:
			declare(node.Type, node.Names...)
			return false
		}
		return true
	})
	return declared
}
