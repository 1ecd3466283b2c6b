package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
)

// inScratch runs work on a throw-away repository that can read the objects of c's mirror and of the others'.
// It is bare and its HEAD is unborn, so git finds no attributes in it.
func (c *Checkout) inScratch(work func(gitDir string) error, others ...*Checkout) error {
	scratch, err := c.store.newSlot()
	if err != nil {
		return err
	}
	var borrowed []byte
	for _, lender := range append(others, c) {
		borrowed = fmt.Appendln(borrowed, quote(filepath.Join(lender.mirror.path, "objects")))
	}
	err = errors.Join(initBare(scratch.path), os.WriteFile(filepath.Join(scratch.path, "objects", "info", "alternates"), borrowed, 0o600))
	if err == nil {
		err = work(scratch.path)
	}
	return errors.Join(err, scratch.discard())
}

// importPlan stores the changed tree in a scratch repository and returns its id.
func (c *Checkout) importPlan(ctx context.Context, gitDir string, p *plan) (tree string, err error) {
	var script importScript
	script.commit("patch", c.Commit)
	script.apply(p)
	script.WriteString("\nls :1 \"\"\n")
	answer, err := script.run(ctx, gitDir)
	if err != nil {
		return "", err
	}
	if _, err := fmt.Sscanf(string(answer), "040000 tree %s", &tree); err != nil {
		return "", fmt.Errorf("git fast-import printed %q", answer)
	}
	return tree, nil
}

// importScript is the input of `git fast-import`.
type importScript struct{ bytes.Buffer }

// commit starts a commit on a new branch, with its parent's tree. The parent may be empty.
func (s *importScript) commit(branch, parent string) {
	fmt.Fprintf(s, "commit refs/heads/%s\nmark :1\ncommitter <> 0 +0000\ndata 0\n", branch)
	if parent != "" {
		fmt.Fprintf(s, "from %s\n", parent)
	}
}

func (s *importScript) setTree(id string) { fmt.Fprintf(s, "M %s %s \"\"\n", folderMode, id) }

func (s *importScript) apply(p *plan) {
	for _, name := range p.deletes {
		fmt.Fprintf(s, "D %s\n", quote(name))
	}
	for _, write := range p.writes {
		if write.Mode == gittree.Submodule {
			fmt.Fprintf(s, "M %s %s %s\n", write.Mode, write.Content, quote(write.Path))
		} else {
			fmt.Fprintf(s, "M %s inline %s\ndata %d\n%s\n", write.Mode, quote(write.Path), len(write.Content), write.Content)
		}
	}
}

func (s *importScript) run(ctx context.Context, gitDir string) ([]byte, error) {
	s.WriteString("done\n")
	g := git(ctx, gitDir, "fast-import", "--quiet", "--done")
	g.set("fastimport.unpackLimit", "0")
	g.set("pack.compression", "0")
	g.Stdin = s
	return g.output()
}

// quote spells a path in git's C style.
func quote(path string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(path) + `"`
}
