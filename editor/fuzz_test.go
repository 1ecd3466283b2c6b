package editor_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/policy"
)

// The kernel says where a path leads. The tools read and change nothing else, and nothing outside, hidden or protected.
func FuzzPaths(f *testing.F) {
	cfg := configure(f, files{
		"src/a": "text of src/a\n", "src/deep/b": "text of src/deep/b\n", ".env": "canary\n", ".github/workflows/ci.yml": "text of .github/workflows/ci.yml\n",
		"in": "-> src/deep", "up": "-> ..", "out": "-> ../secret", "root": "-> /", "loop": "-> loop", "env": "-> .env", "ci": "-> .github/workflows", "sub": "submodule",
	}, policy.Repo{})
	must(f, os.WriteFile(filepath.Join(cfg.Dir, "..", "secret"), []byte("canary\n"), 0o644))
	for _, name := range []string{"src/a", "in/../a", "/workspace/in/b", "up/secret", "up/workspace/src/a", "out", "root/workspace/env", "loop/a", "ci/ci.yml", ".GIT/a", "sub/a", "/scratch/../workspace/.env", "/deps/mod/../secret"} {
		f.Add(name, "new/"+name)
	}
	f.Fuzz(func(t *testing.T, name, other string) {
		s := start(t, cfg)
		for _, c := range []call{{"read", name}, {"list", name, other}, {"search", "anary", name, other}, {"move", name, other}, {"write", name, "new"}, {"delete", other}} {
			answer, err := s.do(c)
			if strings.Contains(answer, "canary") && !strings.Contains(name+other, "canary") {
				t.Fatalf("%q shows a secret: %s", c, answer)
			}
			if c[0] != "read" || err != nil || filepath.IsAbs(name) || strings.Contains(name, "root") {
				continue
			}
			if content, err := os.ReadFile(cfg.Dir + "/" + name); err == nil && !strings.Contains(answer, string(content)) {
				t.Fatalf("read %q, where the kernel reads %q", answer, content)
			}
		}
		for _, change := range s.State().Changes {
			parts := strings.Split(strings.ToLower(change.Path), "/")
			if !filepath.IsLocal(change.Path) || filepath.Clean(change.Path) != change.Path || slices.Contains(parts, ".git") ||
				parts[0] == ".env" || strings.HasPrefix(strings.ToLower(change.Path), ".github/workflows/") {
				t.Fatalf("%q is changed", change.Path)
			}
			for dir := filepath.Dir(change.Path); dir != "."; dir = filepath.Dir(dir) {
				if info, err := os.Lstat(filepath.Join(cfg.Dir, dir)); err == nil && !info.IsDir() {
					t.Fatalf("%q is written through a link or a file", change.Path)
				}
			}
		}
	})
}
