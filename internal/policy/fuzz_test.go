package policy

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A path that may be edited stays inside, names no .git, and is judged the same in any spelling that is the same file.
func FuzzPath(f *testing.F) {
	for _, name := range []string{"src/a.go", ".GIT./config", "a/git~1/b", `a\.git\b`, ".g\u200cit/x", "../a", "/a", ".env", ".gİthub/workflows/a.yml", "a/.. /b", "ǰ\u0323", "AGENTS.md"} {
		f.Add(name, "src/**")
	}
	rules := Default().For("octo-org/shop")
	plain := rules.Paths(Repo{})
	f.Fuzz(func(t *testing.T, name, pattern string) {
		access := plain.Decide(name).Access
		if access == Editable && (!filepath.IsLocal(name) || path.Clean(name) != name || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")) {
			t.Fatal("it is editable")
		}
		upper := []byte(name)
		for i, c := range upper {
			if 'a' <= c && c <= 'z' {
				upper[i] -= 'a' - 'A'
			}
		}
		if other := plain.Decide(string(upper)).Access; other != access || plain.IsHidden(name) != (access == Hidden) {
			t.Fatalf("it is %s, and in capitals %s", access, other)
		}
		if _, err := parseGlob(pattern); err == nil {
			for _, repo := range []Repo{{Allow: []string{pattern}}, {Protect: []string{pattern}}} {
				if rules.Paths(repo).Decide(name).Access < access {
					t.Fatal("the repository has loosened it")
				}
			}
		}
	})
}

// A command that needs no shell has the words that a shell would give it.
func FuzzCommandString(f *testing.F) {
	for _, line := range []string{`go test ./...`, `npm run "a b" 'c d' e\ f`, `pytest -k "not \"a\"" \*`, "a \\\n b # c", `a $'b\n' "" ''`, `a {b} x=~`, `a && b`, `a $HOME`} {
		f.Add(line)
	}
	empty := f.TempDir()
	f.Fuzz(func(t *testing.T, line string) {
		argv, err := splitCommand("program " + line)
		// The shell is given only what it cannot run or expand, whatever the parser says.
		if err != nil || strings.ContainsAny(line, "\x00\r\n$`;&|<>()~*?[") {
			return
		}
		shell := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\0' program `+line)
		shell.Dir, shell.Env = empty, []string{}
		if out, err := shell.Output(); err != nil || string(out) != strings.Join(argv, "\x00")+"\x00" {
			t.Fatalf("got %q, but sh gives %q, %v", argv, out, err)
		}
	})
}

func billionLaughs() string {
	laughs := "a0: &a0 [x, x, x, x]\n"
	for i := range 20 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	return laughs
}

func TestEveryKindOfYAMLFileIsBounded(t *testing.T) {
	merges := "a0: &a0 {x: y}\n"
	for i := range 14 {
		merges += fmt.Sprintf("a%d: &a%[1]d {<<: [*a%d, *a%[2]d, *a%[2]d, *a%[2]d]}\n", i+1, i)
	}
	for source, want := range map[string]string{
		billionLaughs(): "too many values", merges: "too many values", "a: &a [*a]": "refers to itself",
		"a: " + strings.Repeat("[", 10_000): "nest it less deeply", strings.Repeat("- ", 10_000): "nest it less deeply",
		strings.Repeat("#", 1<<20+1): "larger than",
	} {
		_, policyErr := Parse("name.yml", []byte(source))
		_, repoErr := ParseRepo("name.yml", []byte(source))
		for _, got := range []string{fmt.Sprint(policyErr), fmt.Sprint(repoErr), strings.Join(UnheldCI(map[string][]byte{".github/workflows/a.yml": []byte(source)}), "")} {
			if !strings.Contains(got, want) {
				t.Errorf("%.30q: got %.200q, want %q", source, got, want)
			}
		}
	}
}

func checkMistake(t *testing.T, err error) {
	t.Helper()
	if !strings.HasPrefix(err.Error(), "name.yml:") {
		t.Fatalf("the error does not name the file: %v", err)
	}
}

// A file that is accepted keeps its folders and reports inside the repository, and leaves the sandbox's variables alone.
func FuzzRepoFile(f *testing.F) {
	for _, source := range []string{sampleRepoFile, "projects:\n- dir: a/../b\n  test: a 'b c'\n  junit: [r/*.xml]\n  env: {A: b}\n", "dir: ../a", "env: &a {PATH: a}\nsetup: *a"} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		repo, err := ParseRepo("name.yml", []byte(source))
		if err != nil {
			checkMistake(t, err)
			return
		}
		for _, project := range append(repo.Projects, ListedProject{Project: repo.Project}) {
			for _, name := range append([]string{"."}, project.JUnit...) {
				if !filepath.IsLocal(filepath.Join(project.Dir, name)) {
					t.Fatalf("%q in %q is outside", name, project.Dir)
				}
			}
			for name := range project.Env {
				if strings.ContainsAny(name, "=\x00") || slices.Contains([]string{"PATH", "HOME", "LD_PRELOAD", "HTTPS_PROXY"}, name) {
					t.Fatalf("it sets %q", name)
				}
			}
		}
		if Default().For("octo-org/shop").Paths(repo).Decide(".github/workflows/a.yml").Access == Editable {
			t.Fatal("it opens the workflows")
		}
	})
}

// No policy that is accepted opens git's own folder or a way out.
func FuzzPolicy(f *testing.F) {
	f.Add(samplePolicy)
	f.Add("allow: ['**']\nshow: ['**']\n")
	f.Fuzz(func(t *testing.T, source string) {
		policy, err := Parse("name.yml", []byte(source))
		if err != nil {
			checkMistake(t, err)
			return
		}
		rules := policy.For("octo-org/shop")
		if paths := rules.Paths(Repo{}); rules.Label == "" || paths.Decide(".git/config").Access == Editable || paths.Decide("../a").Access == Editable {
			t.Fatalf("got %+v", rules)
		}
	})
}

// Whatever else a workflow holds, a job that checks out the new code is found, or the file is named as unreadable.
func FuzzWorkflow(f *testing.F) {
	f.Add("  other:\n    if: github.event_name == 'push' && !(a || b)\n    steps:\n    - run: git fetch origin ${{ github.head_ref }} && git checkout FETCH_HEAD\n")
	f.Add("  call:\n    uses: ./.github/workflows/a.yml\n    with: {ref: '${{ env.A }}'}\nenv: {A: '${{ env.A }}'}\n")
	f.Fuzz(func(t *testing.T, others string) {
		const unheld = "on: create\njobs:\n  first:\n    {steps: [{uses: actions/checkout@v4}]}\n"
		judge := func(source string) []string {
			return UnheldCI(map[string][]byte{".github/workflows/a.yml": []byte(source)})
		}
		if len(judge(unheld+others)) != 1 {
			t.Fatal("it is held")
		}
		// Here the other jobs are read to their end.
		if reasons := judge("on: [issue_comment, workflow_run]\njobs:\n" + others); len(reasons) > 1 || len(strings.Join(reasons, "")) > 2000 {
			t.Fatalf("got %q", reasons)
		}
	})
}
