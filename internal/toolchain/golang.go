package toolchain

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strings"

	"golang.org/x/mod/modfile"
)

func init() {
	register(language{
		name:       "Go",
		manifests:  []string{"go.mod", "go.work"},
		extensions: []string{".go", ".s", ".c", ".h"},
		checks:     goChecks,
		locate:     locateGo,
		versioned:  goVersioned,
		prepare:    prepareGo,
		detect:     detectGo,
		harness:    goHarness,
		role:       goRole,
		hooks:      goHooks,
		asserted:   goAsserted,
		reaches:    func(p Project, file string) bool { return goPackage(p, path.Dir(file)) != "" },

		testsCompile: goTestsCompile,
		extraBuilds:  goExtraBuilds,
	})
}

func locateGo(find finder) []Install {
	answer := find.ask(2, "go", "env", "GOROOT", "GOVERSION")
	if answer == nil {
		return nil
	}
	return []Install{{Program: "go", Dir: answer[0], Version: answer[1], Sources: []string{path.Join(answer[0], "src")}}}
}

func prepareGo(p *Project) {
	// The public proxy redirects large modules to Google's storage.
	proxy := p.useRegistry(p.Machine.Mirrors.GoProxy, "https://proxy.golang.org", "storage.googleapis.com")
	proxy = p.usePrivateGo(proxy)
	// GOSUMDB is "off" or NAME[+KEY] [URL].
	sumDB := cmp.Or(p.Machine.Mirrors.GoSumDB, "sum.golang.org")
	name, address, _ := strings.Cut(sumDB, " ")
	if name, _, _ = strings.Cut(name, "+"); name != "off" {
		p.useRegistry(address, "https://"+name)
	}
	p.Env = append(p.Env, "GOPROXY=off", "GOSUMDB="+sumDB, "GOFLAGS=-buildvcs=false")
	p.SetupEnv = append(p.SetupEnv, "GOPROXY="+proxy)
}

func detectGo(p *Project) {
	p.Test = []string{"go", "test", "./..."}
	if p.has("go.work") {
		p.Test = []string{"go", "test", "work"}
	}
	if !p.has("vendor/modules.txt") {
		p.Setup = [][]string{{"go", "mod", "download"}}
	}
	p.Inputs = p.filesNamed("go.mod", "go.sum", "go.work", "go.work.sum")
	p.Sources = []string{Home + "/go/pkg/mod"}
}

func goRole(file string, _ []byte) Role {
	if strings.HasSuffix(file, "_test.go") {
		return TestFile
	}
	return Source
}

func goHooks(_ string, content []byte) (hooks string) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution)
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil && (f.Name.Name == "TestMain" || f.Name.Name == "init") {
			hooks += string(content[f.Pos()-1 : min(int(f.End())-1, len(content))])
		}
	}
	return hooks
}

// goPackage gives a folder's import path, or "" if it is in a module that the project's tests leave out.
func goPackage(p Project, folder string) string {
	root, top := folder, Project{Dir: ".", tree: p.tree}
	for root != "." && !top.has(root+"/go.mod") {
		root = path.Dir(root)
	}
	tested := root == p.Dir || !p.has("go.mod") && !p.Holds(root)
	if work, err := modfile.ParseWork("go.work", p.read("go.work"), nil); err == nil {
		for _, use := range work.Use {
			tested = tested || root == path.Join(p.Dir, use.Path)
		}
	}
	module := modfile.ModulePath(top.read(root + "/go.mod"))
	if !tested || module == "" {
		return ""
	}
	if root != "." {
		folder = strings.TrimPrefix(folder, root)
	}
	return path.Join(module, folder)
}
