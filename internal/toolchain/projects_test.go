package toolchain

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const testedPackage = `{"scripts": {"test": "node --test"}}`

// layout makes a tree of these names, with a plain manifest where none is given.
func layout(names string, given map[string]string) Tree {
	files := map[string]string{}
	for name := range strings.FieldsSeq(names) {
		switch files[name] = ""; {
		case strings.HasSuffix(name, "go.mod"):
			files[name] = "module example.com/" + strings.TrimSuffix(name, "go.mod") + "m\n"
		case strings.HasSuffix(name, "package.json"):
			files[name] = testedPackage
		}
	}
	maps.Copy(files, given)
	return treeOf(files)
}

func spell(projects ...Project) string {
	var all []string
	for _, p := range projects {
		all = append(all, p.Language+":"+p.Dir)
	}
	return strings.Join(all, " ")
}

func TestSeveralProjectsAreDetected(t *testing.T) {
	for _, c := range []struct {
		names, want string
		given       map[string]string
	}{
		{names: "go.mod a.go b.go c.go web/package.json web/a.js", want: "Go:. Node:web"},
		{names: "go.mod a.go package.json a.js b.js", want: "Node:. Go:."},
		{names: "go.mod a.go tools/go.mod tools/a.go", want: "Go:. Go:tools"},
		{names: "a/go.mod a/a.go b/go.mod b/b.go", want: "Go:.", given: map[string]string{"go.work": "go 1.22\nuse ./a\nuse ./b\n"}},
		{names: "a/package.json a/a.js b/package.json b/b.js", want: "Node:.", given: map[string]string{"package.json": `{"workspaces": ["a", "b"]}`}},
		{names: "a/package.json a/a.js b/package.json b/b.js", want: "Node:a Node:b", given: map[string]string{"package.json": "{}"}},
		{names: "a/Cargo.toml a/src/lib.rs", want: "Rust:.", given: map[string]string{"Cargo.toml": "[workspace]\nmembers = ['a']\n"}},
		{names: "go.mod a.go examples/go.mod examples/a.go testdata/go.mod testdata/a.go tests/app/package.json tests/app/a.js", want: "Go:."},
		{names: "go.mod a.go b.go requirements.txt release.py", want: "Go:."},
		{names: "go.mod a.go b.go c.go py/pyproject.toml py/a.py py/test_a.py", want: "Go:. Python:py"},
		{names: "go.mod a.go b.go web/a.js", want: "Go:.", given: map[string]string{"web/package.json": "{}"}},
		{names: "Makefile a.c", want: ":."},
	} {
		if got := spell(DetectAll(layout(c.names, c.given), Machine{})...); got != c.want {
			t.Errorf("%s %v: got %s, want %s", c.names, c.given, got, c.want)
		}
	}
}

func TestAFileBelongsToTheProjectOfItsLanguageOrTheNearest(t *testing.T) {
	projects := DetectAll(layout("go.mod a.go db/a.go db/b.go db/c.go package.json ui/a.js site/package.json site/a.js tools/go.mod tools/a.go", nil), Machine{})
	for file, want := range map[string]string{
		"a.go": "Go:.", "go.mod": "Go:.", "ui/new.ts": "Node:.", "site/a.js": "Node:site", "site/embed.go": "Go:.", "site/a.css": "Node:site",
		"tools/a.go": "Go:tools", "db/schema.sql": "Go:.", "db/testdata/a.js": "Go:.", "ui/img/a.svg": "Node:.", "config.yml": "Go:. Node:.", "sites/a.css": "Go:. Node:.",
	} {
		var owners []Project
		for _, i := range Owners(projects, file) {
			owners = append(owners, projects[i])
		}
		if got := spell(owners...); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestEveryFileInAProjectsFolderHasAnOwner(t *testing.T) {
	name := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "a/", "a/b/", "ab/", "a/testdata/"}).Draw(t, "dir") +
			rapid.SampledFrom([]string{"go.mod", "package.json", "Cargo.toml", "x.go", "x.js", "x.rs", "x.sql"}).Draw(t, "name")
	})
	rapid.Check(t, func(t *rapid.T) {
		tree, file := layout(strings.Join(rapid.SliceOf(name).Draw(t, "files"), " "), nil), name.Draw(t, "changed")
		projects := DetectAll(tree, Machine{})
		owners := Owners(projects, file)
		if held := slices.ContainsFunc(projects, func(p Project) bool { return p.Holds(file) }); held != (len(owners) > 0) ||
			slices.ContainsFunc(owners, func(i int) bool { return !projects[i].Holds(file) }) {
			t.Fatalf("%s belongs to %v of %s", file, owners, spell(projects...))
		}
	})
}

func TestLocalDependenciesAreReadFromManifests(t *testing.T) {
	for file, given := range map[string]map[string]string{
		"lib/replaced.go":  {"app/go.mod": "module app\nreplace lib => ../lib\n", "lib/go.mod": ""},
		"lib/indirect.go":  {"app/go.mod": "module app\nreplace mid => ../mid\n", "mid/go.mod": "replace lib => ../lib/\n", "lib/go.mod": ""},
		"root.go":          {"app/go.mod": "module app\nreplace lib => ../\n", "go.mod": ""},
		"lib/workspace.go": {"app/go.mod": "", "lib/go.mod": "", "go.work": "use (\n./app\n./lib\n)\n"},
		"lib/linked.js":    {"app/package.json": `{"dependencies": {"lib": "file:../lib"}}`, "lib/package.json": "{}"},
		"lib/member.js":    {"app/package.json": `{"dependencies": {"l": "*"}}`, "lib/package.json": `{"name": "l"}`, "package.json": `{"workspaces": ["*"]}`},
		"lib/editable.py":  {"app/requirements.txt": "-e ../lib\r\n", "lib/setup.py": ""},
		"lib/source.py":    {"app/pyproject.toml": "[tool.uv.sources]\nlib = {path = '../lib'}", "lib/pyproject.toml": ""},
		"lib/path.rs":      {"app/Cargo.toml": `lib = {path="../lib"}`, "lib/Cargo.toml": ""},
		"lib/inherited.rs": {"app/Cargo.toml": "lib.workspace = true", "Cargo.toml": `lib = {path = "lib"}`, "lib/Cargo.toml": ""},
		"lib/Included.kt":  {"app/settings.gradle.kts": `includeBuild("../lib")`, "lib/build.gradle.kts": ""},
	} {
		other := "other/" + file[strings.LastIndex(file, "/")+1:]
		uses := Detect(layout("other/go.mod other/package.json other/Cargo.toml other/setup.py", given), "app", Machine{}).Uses()
		if !uses(file) || uses(other) {
			t.Errorf("uses %s: %t; uses %s: %t", file, uses(file), other, uses(other))
		}
	}
}

func TestAListedProjectsLanguageFollowsItsTestCommand(t *testing.T) {
	tree := layout("go.mod a.go b.go package.json a.js", nil)
	got := spell(DetectListed(tree, ".", "", []string{"npm", "test"}, Machine{}), DetectListed(tree, ".", "node", []string{"make"}, Machine{}), DetectListed(tree, ".", "", nil, Machine{}))
	if got != "Node:. Node:. Go:." {
		t.Error(got)
	}
}
