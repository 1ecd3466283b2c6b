package toolchain

import (
	"bytes"
	"embed"
	"path"
	"regexp"
	"slices"
	"strings"
)

func init() {
	register(language{
		name:        "Node",
		manifests:   []string{"package.json"},
		extensions:  nodeExtensions,
		checks:      nodeChecks,
		locate:      locateNode,
		versioned:   nodeVersioned,
		prepare:     prepareNode,
		detect:      detectNode,
		harness:     nodeHarness,
		role:        nodeRole,
		inlineTests: nodeInlineTests,
		reaches:     nodeReaches,
		asserted:    nodeAssertion,
	})
}

var nodeExtensions = strings.Fields(".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte")

//go:embed node/*.cjs node/manager.sh
var nodeScripts embed.FS

func locateNode(find finder) []Install {
	answer := find.ask(2, "node", "--print", `process.execPath + "\n" + process.version`)
	if answer == nil {
		return nil
	}
	return []Install{{Program: "node", Dir: path.Dir(path.Dir(answer[0])), Version: answer[1]}}
}

func prepareNode(p *Project) {
	scripts, _ := nodeScripts.ReadDir("node")
	for _, script := range scripts {
		content, _ := nodeScripts.ReadFile("node/" + script.Name())
		p.Files["node/"+script.Name()] = string(content)
	}
	prepareNodeManagers(p)
}

func detectNode(p *Project) {
	repo := readNodeRepo(*p)
	p.Setup = [][]string{repo.install()}
	p.Prime = append(p.Prime, repo.makeLintersOptional()...)
	p.Test = repo.testCommand()
	p.Inputs = repo.inputs()
	for _, dir := range repo.packages() {
		p.Sources = append(p.Sources, path.Join(Workspace, dir, "node_modules"))
	}
}

var (
	nodeRootHook = regexp.MustCompile(`(?m)^(before|after)(Each|All)?\(|\bmochaHooks\b`)
	nodeTestCall = regexp.MustCompile(`\b(describe|it|test|suite)(\.\w+)*\(`)
)

func nodeRole(file string, content []byte) Role {
	code := slices.Contains(nodeExtensions, path.Ext(file))
	amongTests := isIn(file, "test", "tests", "spec", "__tests__")
	switch {
	case isIn(file, "tap-snapshots"):
		return Snapshot
	case isFixture(file):
		return TestFile
	case code && nodeIsSuite(file):
		return TestFile
	case matchesName(file, "jest.config.*", "jest?setup.*", "vitest.*.*", "setupTests.*", "test-setup.*", ".mocharc*", "mocha.opts", ".taprc"),
		isIn(file, "__mocks__"),
		code && amongTests && matchesName(file, "setup.*", "global-setup.*", "globalSetup.*"),
		code && amongTests && nodeRootHook.Match(content) && !nodeTestCall.Match(content):
		return Hook
	case amongTests, code && matchesName(file, "test.*", "tests.*", "test-*", "*-test.*", "*.test-d.*") && !isIn(file, "src", "lib"):
		return TestFile
	}
	return Source
}

// nodeIsSuite reports whether a file's name says that it holds tests, rather than helps them.
func nodeIsSuite(file string) bool { return matchesName(file, "*.test.*", "*.spec.*", "*_test.*") }

func nodeInlineTests(_ string, content []byte) string {
	_, tests, _ := bytes.Cut(content, []byte("import.meta.vitest"))
	return string(tests)
}

// nodeReaches is false in a package whose own tests the command leaves out, and in one that set-up copies.
func nodeReaches(p Project, file string) bool {
	repo := readNodeRepo(p)
	owner := path.Dir(file)
	for owner != p.Dir && owner != "." && !repo.top.has(owner+"/package.json") {
		owner = path.Dir(owner)
	}
	if owner == p.Dir {
		return true
	}
	if repo.isCopied(owner) {
		return false
	}
	isMember := slices.Contains(repo.members, owner)
	return !repo.hasTests(owner) || slices.ContainsFunc(repo.plan(p.Test), func(step nodeStep) bool {
		return step.runner != nil && (step.dir == owner || isMember && step.dir == repo.root)
	})
}
