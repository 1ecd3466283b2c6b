package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/localrepo"
	"github.com/draftproof/draftproof/internal/policy"
)

// clone is a repository, with the commits chosen from it.
type clone struct {
	// name is its folder's.
	name    string
	repo    localrepo.Repo
	rules   policy.Rules
	commits []localrepo.Logged
	// protected counts the commits that were passed over because they touch a file that a model may not.
	protected int
}

// maxSearched bounds how far back commits are looked for.
const maxSearched = 2000

func openClones(ctx context.Context, o options, operator *policy.Policy) ([]clone, error) {
	entries, err := os.ReadDir(o.clones)
	if err != nil {
		return nil, fmt.Errorf("CLONES must be a folder of clones: %w", err)
	}
	named := map[string][]string{}
	for _, item := range o.only {
		name, commit, _ := strings.Cut(item, "@")
		if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == name }) {
			return nil, fmt.Errorf("-only: %s has no clone %q", o.clones, name)
		}
		named[name] = append(named[name], commit)
	}
	var clones []clone
	for _, entry := range entries {
		dir := filepath.Join(o.clones, entry.Name())
		wanted := named[entry.Name()]
		if !isClone(dir) || o.only != nil && wanted == nil {
			continue
		}
		c := clone{name: entry.Name()}
		if c.repo, err = localrepo.Open(ctx, dir); err != nil {
			return nil, err
		}
		if c.rules = operator.For(c.repo.Name(ctx)); o.commandTime > 0 {
			c.rules.Limits.CommandTime = o.commandTime
		}
		if wanted == nil || slices.Contains(wanted, "") {
			err = c.chooseNewest(ctx, o)
		}
		if err == nil {
			err = c.chooseNamed(ctx, wanted)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		clones = append(clones, c)
	}
	if clones == nil {
		return nil, fmt.Errorf("%s holds no clone: name the folder that the clones are in", o.clones)
	}
	return clones, nil
}

// isClone is false for a mere folder inside some repository, which git would take for that repository.
func isClone(dir string) bool {
	_, checkout := os.Stat(filepath.Join(dir, ".git"))
	_, bare := os.Stat(filepath.Join(dir, "HEAD"))
	return checkout == nil || bare == nil
}

func (c *clone) chooseNewest(ctx context.Context, o options) error {
	log, err := c.repo.FirstParents(ctx, "HEAD", maxSearched)
	if err != nil {
		return err
	}
	paths := c.rules.Paths(policy.Repo{})
	isProtected := func(file string) bool { return paths.Decide(file).Access != policy.Editable }
	for _, commit := range log {
		if len(c.commits) == o.commits {
			break
		}
		if !slices.ContainsFunc(commit.Files, isSource) {
			continue
		}
		if !o.anyCode {
			if tested, err := c.changesTests(ctx, commit); err != nil {
				return err
			} else if !tested {
				continue
			}
		}
		if slices.ContainsFunc(commit.Files, isProtected) {
			c.protected++
		} else {
			c.commits = append(c.commits, commit)
		}
	}
	return nil
}

var addsRustTest = regexp.MustCompile(`(?m)^\+\s*#\[test\]`)

func (c *clone) changesTests(ctx context.Context, commit localrepo.Logged) (bool, error) {
	if slices.ContainsFunc(commit.Files, isTest) {
		return true, nil
	}
	if !slices.ContainsFunc(commit.Files, rust.owns) {
		return false, nil
	}
	diff, err := c.repo.Diff(ctx, commit.Parent, commit.ID)
	return addsRustTest.MatchString(diff), err
}

func (c *clone) chooseNamed(ctx context.Context, refs []string) error {
	for _, ref := range refs {
		if ref == "" {
			continue
		}
		id, err := c.repo.Commit(ctx, ref)
		if err != nil {
			return err
		}
		log, err := c.repo.FirstParents(ctx, id, 1)
		if err != nil {
			return err
		}
		if len(log) == 0 {
			return fmt.Errorf("%s has no parent in the clone, so it cannot be replayed", ref)
		}
		if !slices.ContainsFunc(c.commits, func(chosen localrepo.Logged) bool { return chosen.ID == id }) {
			c.commits = append(c.commits, log[0])
		}
	}
	return nil
}
