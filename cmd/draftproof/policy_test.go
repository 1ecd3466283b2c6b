package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// policyFolder writes files into a new folder. Content that starts with "-> " makes a link.
func policyFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		equal(t, os.MkdirAll(filepath.Dir(name), 0o755), nil)
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			equal(t, os.Symlink(target, name), nil)
		} else {
			equal(t, os.WriteFile(name, []byte(content), 0o644), nil)
		}
	}
	return dir
}

func policyCheckout(t *testing.T, files map[string]string) string {
	t.Helper()
	git := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git add .")
	git.Dir, git.Env = policyFolder(t, files), []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	equal(t, git.Run(), nil)
	return git.Dir
}

func runPolicy(t *testing.T, dir string, exitCode int, args ...string) (out, complaints string) {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), binary, append([]string{"policy"}, args...)...)
	command.Dir, command.Env, command.Stderr = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}, &stderr
	stdout, _ := command.Output()
	if got := command.ProcessState.ExitCode(); got != exitCode {
		t.Fatalf("policy %q exits with %d, want %d:\n%s%s", args, got, exitCode, stdout, &stderr)
	}
	return string(stdout), stderr.String()
}

func TestPolicyExplainsPathsAsTheEditorJudgesThem(t *testing.T) {
	dir := policyCheckout(t, map[string]string{
		".github/draftproof.yaml": "\ufeffallow: [src, docs]\r\nprotect: src/schema.sql\r\n",
		"policy.yml":              "repositories:\n  Octo-Org/API: {hide: src/private}\n",
		"src/app.go":              "", "src/build": "-> ../Makefile", "src/away": "-> ../../elsewhere", "src/ci": "-> ../.github",
		"Makefile": "", "AGENTS.md": "-> docs/guide.md", "docs/guide.md": "",
	})
	out, _ := runPolicy(t, dir, 0, "--policy", "policy.yml", "--repo", "octo-org/api",
		"src/app.go", "src/SCHEMA.sql", "README.md", "src/private/a", "src/build", "docs/guide.md", "src/away", "src/ci", "src/ci/../x", dir+"/.env", "src/APP.go")
	contains(t, out, "policy.yml is valid", ".github/draftproof.yaml is valid",
		"src/app.go: editable\n",
		"src/SCHEMA.sql: protected, because the repository's Draftproof file protects src/schema.sql\n",
		"README.md: off the allowlist, because the repository's Draftproof file allows changes only to src, docs\n",
		"src/private/a: hidden, because the operator's policy hides src/private\n",
		"src/build (Makefile): protected, because it belongs to a task runner",
		"docs/guide.md: protected, because through a symbolic link it is also AGENTS.md",
		"src/away: out of reach, because it is outside the repository\n",
		"src/ci (a new file in .github/): protected",
		"src/ci/../x (x): off the allowlist",
		"/.env (.env): hidden",
		"src/APP.go: out of reach, because src/APP.go differs from src/app.go only by letter case",
	)

	const fromSrc = "private/a (src/private/a): editable\n../Makefile (Makefile): protected"
	out, _ = runPolicy(t, dir+"/src", 0, "--policy", "../policy.yml", "private/a", "../Makefile")
	contains(t, out, fromSrc, "Add --repo")
	out, _ = runPolicy(t, t.TempDir(), 0, "--dir", dir+"/src", "private/a", "../Makefile")
	contains(t, out, fromSrc)
}

func TestPolicyNamesTheMistakesOfBothFiles(t *testing.T) {
	dir := policyFolder(t, map[string]string{"policy.yml": "defaults:\n  ci: maybe\n", ".github/draftproof.yml": "\n\ntests: make test\n"})
	out, complaints := runPolicy(t, dir, 1, "--policy", "policy.yml", "main.go")
	equal(t, out, "")
	contains(t, complaints, `policy.yml:2: "maybe" is not a CI mode; write hold or run`, `.github/draftproof.yml:3: unknown key "tests"; did you mean "test"?`)

	out, _ = runPolicy(t, dir, 1, "--json")
	equal(t, out, `{"repository_file":".github/draftproof.yml","mistakes":[{"file":".github/draftproof.yml","line":3,"message":"unknown key \"tests\"; did you mean \"test\"?"}]}`+"\n")
}

func TestPolicyNamesADependsOnThatMatchesNothing(t *testing.T) {
	dir := policyCheckout(t, map[string]string{repoFile: "projects: [{dir: web, depends_on: [shared, shard]}]", "web/a": "", "shared/a": ""})
	_, complaints := runPolicy(t, dir, 1)
	contains(t, complaints, `"shard" under depends_on of project "web" matches no file`)
}

func TestPolicyRefusesWhatARunWould(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"delete one of them":  {".github/draftproof.yml": "", ".github/draftproof.yaml": ""},
		`has no folder "wbe"`: {".github/draftproof.yml": "dir: wbe", "web/a": ""},
		"cannot be read":      {".github/draftproof.yml": "-> ../../elsewhere.yml"},
	} {
		_, complaints := runPolicy(t, policyFolder(t, files), 1)
		contains(t, complaints, want)
	}
	dir := policyFolder(t, map[string]string{"a.yml": ""})
	for argument, want := range map[string]string{
		"--repo=api": "OWNER/NAME", "--dir=a.yml": "must name a folder", "--file=b.yml": "--file must name", "--policy=b.yml": "must name a file",
	} {
		_, complaints := runPolicy(t, dir, 1, argument)
		contains(t, complaints, want)
	}
}

func TestPolicyShowsHowTheFilesWereUnderstood(t *testing.T) {
	dir := policyFolder(t, map[string]string{
		"policy.yml": "accounts: octocat\ndefaults: {require: proven, remote_model: no, limits: {tokens: 1.5M}}",
		"draft.yml":  "test: go test -run 'A B'\nsetup: []\nrequire: passing\n",
	})
	args := []string{"--policy", "policy.yml", "--file", "draft.yml", "--repo", "octo-org/api"}
	out, _ := runPolicy(t, dir, 0, args...)
	contains(t, strings.Join(strings.Fields(out), " "), "limits.tokens 1500000", "remote_model false", `setup [] test ["go","test","-run","A B"]`,
		"octo-org is not among the policy's accounts", "require has no effect")

	out, _ = runPolicy(t, dir, 0, append(args, "--json", "go.mod")...)
	contains(t, out, `"require":"proven"`, "judged by their names alone",
		`"paths":[{"path":"go.mod","real_path":"go.mod","access":"protected","reason":"it declares or locks dependencies"}]`)
}

func TestPolicyPrintsEachSchema(t *testing.T) {
	for name, title := range map[string]string{"repository": "a repository's file", "policy": "the operator's policy"} {
		out, _ := runPolicy(t, t.TempDir(), 0, "--schema", name)
		var schema struct{ Title string }
		equal(t, json.Unmarshal([]byte(out), &schema), nil)
		contains(t, schema.Title, title)
	}
}
