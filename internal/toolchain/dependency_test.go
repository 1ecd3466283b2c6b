package toolchain

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func projectWith(files map[string]string, mirrors Mirrors) Project {
	return Detect(Tree{Files: slices.Sorted(maps.Keys(files)), Read: func(name string) ([]byte, error) {
		if content, ok := files[name]; ok {
			return []byte(content), nil
		}
		return nil, fs.ErrNotExist
	}}, ".", Machine{Mirrors: mirrors})
}

var managed = []struct {
	files         map[string]string
	name, version string
	// typed is the command or entry for a person, and inert what keeps a package's code from running, if an approval can add it.
	typed string
	inert []string
}{
	{map[string]string{"go.mod": "module m"}, "example.com/a/b", "v1.2.3", "go get example.com/a/b@v1.2.3", []string{}},
	{map[string]string{"go.mod": "module m", "vendor/modules.txt": ""}, "example.com/a", "v2.0.0+incompatible", "go get example.com/a@v2.0.0+incompatible", nil},
	{map[string]string{"package.json": "{}"}, "@a/b.js", "1.2.3-rc.1", "npm install --save-exact @a/b.js@1.2.3-rc.1", []string{"--ignore-scripts", "--git=/bin/false"}},
	{map[string]string{"package.json": "{}", "pnpm-lock.yaml": ""}, "a", "1.2.3", "pnpm add --save-exact a@1.2.3", []string{"--ignore-scripts"}},
	{map[string]string{"package.json": "{}", ".yarnrc.yml": ""}, "a", "1.2.3", "yarn add --exact a@1.2.3", []string{"--mode="}},
	{map[string]string{"package.json": "{}", "yarn.lock": ""}, "a", "1.2.3", "yarn add --exact a@1.2.3", nil},
	{map[string]string{"pyproject.toml": "", "uv.lock": ""}, "a[b]", "1.2rc1", "uv add a[b]==1.2rc1", []string{"--no-build"}},
	{map[string]string{"pyproject.toml": "", "poetry.lock": ""}, "a", "1.2", "poetry add a==1.2", nil},
	{map[string]string{"requirements.txt": ""}, "a", "1.2", "a==1.2", nil},
	{map[string]string{"Cargo.toml": "[package]\nname = 'm'"}, "a_b", "1.2.3", "cargo add a_b@=1.2.3", []string{}},
	{map[string]string{"pom.xml": "<project/>"}, "org.example:a", "1.2.Final", "org.example:a 1.2.Final", nil},
}

func TestEachManagersCommands(t *testing.T) {
	for _, c := range managed {
		a, err := projectWith(c.files, Mirrors{}).Addition(Dependency{Name: c.name, Version: c.version, Dir: "."})
		if typed := strings.Join(slices.Concat(a.Typed...), " ") + a.Entry; err != nil || typed != c.typed || (a.Unfit == "") != (c.inert != nil) {
			t.Errorf("want %q, got %+v, %v", c.typed, a, err)
		}
		for _, argv := range slices.Concat(a.Resolve, a.Install) {
			for _, flag := range c.inert {
				if !strings.Contains(strings.Join(argv, " "), flag) {
					t.Errorf("%q lacks %s", argv, flag)
				}
			}
		}
	}
}

func TestOnlyARegistrysExactReleaseCanBeAskedFor(t *testing.T) {
	names := []string{
		"", "-g", "--registry=x", ".", "..", "./a", "../a", "/a", "~/a", "a b", "a\n", "a@1", "a;b", "a==1", "example.com/...", "é",
		"https://example.com/a", "git+ssh://example.com/a", "git@example.com:a", "example.com/a.git/b", "file:../a", "npm:@a/b", strings.Repeat("a", 200),
	}
	versions := []string{"", "latest", "main", "none", "*", "^1.2.3", "~1.2", ">=1", "1.x", "1.*", "v1.2.x", "1.2.3 || 2", "-1", "1.2.3\n", "abc1234", "../a", "1.2.3-a.tgz", "[1,2)"}
	for _, c := range managed {
		project := projectWith(c.files, Mirrors{})
		var bad []Dependency
		for _, name := range names {
			bad = append(bad, Dependency{Name: name, Version: c.version, Dir: "."})
		}
		for _, version := range versions {
			bad = append(bad, Dependency{Name: c.name, Version: version, Dir: "."})
		}
		for _, dir := range []string{"..", "/", "missing", "a/.."} {
			bad = append(bad, Dependency{Name: c.name, Version: c.version, Dir: dir})
		}
		if project.Language != "Go" {
			// To Go these are hosts.
			bad = append(bad, Dependency{Name: "a.tgz", Version: c.version, Dir: "."}, Dependency{Name: "a.whl", Version: c.version, Dir: "."})
		}
		if project.Language == "Node" {
			bad = append(bad, Dependency{Name: "owner/repo", Version: c.version, Dir: "."}, Dependency{Name: "a", Version: "1.2", Dir: "."})
		}
		for _, d := range bad {
			if _, err := project.Addition(d); err == nil {
				t.Errorf("%s: %+q is accepted", c.typed, d)
			}
		}
	}
}

func TestADependencyIsOnePlainWord(t *testing.T) {
	word := rapid.StringOf(rapid.RuneFrom([]rune("av1.-/@: =`\n")))
	rapid.Check(t, func(t *rapid.T) {
		c := managed[rapid.IntRange(0, len(managed)-1).Draw(t, "manager")]
		d := Dependency{Name: word.Draw(t, "before") + c.name + word.Draw(t, "after"), Version: c.version + word.Draw(t, "more"), Dir: "."}
		if _, err := projectWith(c.files, Mirrors{}).Addition(d); err == nil && (strings.ContainsAny(d.Name+d.Version, " =`\n") || strings.ContainsAny(d.Name[:1], "-./")) {
			t.Fatalf("%+q is accepted", d)
		}
	})
}

func TestUVDoesNotWriteTheMirrorIntoALockfile(t *testing.T) {
	project := projectWith(map[string]string{"pyproject.toml": "", "uv.lock": ""}, Mirrors{PyPI: "https://mirror.example.com/simple"})
	if a, err := project.Addition(Dependency{Name: "a", Version: "1", Dir: "."}); err != nil || a.Unfit == "" || a.Resolve != nil {
		t.Errorf("got %+v, %v", a, err)
	}
}
