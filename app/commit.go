package app

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
)

const (
	// MaxFileBytes is the largest file that GitHub's API takes.
	MaxFileBytes = 40 << 20
	// Bigger tree requests time out, so they are split, and large files travel alone.
	entriesPerTree = 100
	maxInlineBytes = 128 << 10
)

// Commit asks for a child of the commit Parent, whose tree is BaseTree with Changes applied.
type Commit struct {
	Parent, BaseTree string
	// Merge, if set, is a second parent.
	Merge string
	// WantTree is the id of the tree that was tested.
	WantTree string
	Message  string
	Changes  []gittree.Change
	// HoldCI adds an empty commit that keeps a push from starting CI.
	HoldCI bool
	// SignOff ends each message in a sign-off by the App's bot.
	SignOff bool
}

// Commits are what [Repo.Commit] made.
type Commits struct {
	// Code holds the changes. Head is the commit to push: the same one, unless CI is held.
	Code, Head string
	// Verified reports whether GitHub signed them all.
	Verified bool
}

// Commit builds the tested tree on GitHub and commits it, moving no branch.
// Each call makes new commits, so store the result before creating a branch from it.
func (r *Repo) Commit(ctx context.Context, c Commit) (Commits, error) {
	if err := c.check(); err != nil {
		return Commits{}, err
	}
	var trailer string
	if c.SignOff {
		var err error
		if trailer, err = r.signOff(ctx); err != nil {
			return Commits{}, err
		}
	}
	writer := &access{repo: r, permissions: toPush}
	defer writer.revoke(ctx)
	u := upload{writer}

	commits := Commits{Verified: true}
	add := func(parent, merge, message string, prepare func() error) error {
		message = withTrailer(message, trailer)
		action := record.Action{Name: record.CommitCreate, Detail: detail{"parent": parent, "tree": c.WantTree}, Content: []byte(message)}
		parents := []*github.Commit{{SHA: &parent}}
		if merge != "" {
			action.Detail["merge"], parents = merge, append(parents, &github.Commit{SHA: &merge})
		}
		return r.onRecord(ctx, action, func(result detail) error {
			if err := prepare(); err != nil {
				return err
			}
			sha, verified, err := u.commit(ctx, parents, c.WantTree, message)
			if err == nil {
				result["commit"], result["verified"] = sha, verified
				commits.Head, commits.Verified = sha, commits.Verified && verified
			}
			return err
		})
	}
	err := add(c.Parent, c.Merge, c.Message, func() error { return u.tree(ctx, c) })
	commits.Code = commits.Head
	if err == nil && c.HoldCI {
		err = add(commits.Code, "", holdMessage, func() error { return nil })
	}
	if err != nil {
		return Commits{}, err
	}
	return commits, nil
}

func (c Commit) check() error {
	for _, change := range c.Changes {
		if len(change.Content) > MaxFileBytes {
			return &Refusal{
				Reason: fmt.Sprintf("%q is larger than the %d MiB that GitHub's API takes.", change.Path, MaxFileBytes>>20),
				Remedy: "Make the change to that file by hand.",
			}
		}
	}
	return checkAddsNoCIMarker("commit message", "", c.Message)
}

// upload sends git objects. No ref points to them yet, so any request can simply be repeated.
type upload struct{ writer *access }

func (u upload) send(ctx context.Context, request func(session) error) error {
	return u.writer.do(ctx, func(s session) error {
		if err := u.writer.repo.throttle.pace(ctx); err != nil {
			return err
		}
		return request(s)
	})
}

func (u upload) tree(ctx context.Context, c Commit) error {
	// Deletions go first, so that a file can take a folder's place and the other way round.
	var deletions, writes []*github.TreeEntry
	for _, change := range c.Changes {
		if change.Deleted {
			deletions = append(deletions, &github.TreeEntry{Path: &change.Path, Mode: new(string(gittree.Regular)), Type: new("blob")})
			continue
		}
		entry, err := u.entry(ctx, change)
		if err != nil {
			return err
		}
		writes = append(writes, entry)
	}
	tree := c.BaseTree
	for entries := range slices.Chunk(append(deletions, writes...), entriesPerTree) {
		err := u.send(ctx, func(s session) error {
			created, _, err := s.Git.CreateTree(ctx, s.owner, s.name, tree, entries)
			if err == nil {
				tree = created.GetSHA()
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if tree != c.WantTree {
		return &Refusal{
			Reason: fmt.Sprintf("GitHub built tree %.40s, but tree %s was tested, so nothing was pushed.", tree, c.WantTree),
			Remedy: bugRemedy,
		}
	}
	return nil
}

// entry puts text into the tree request itself, which saves a call. JSON would garble anything else.
func (u upload) entry(ctx context.Context, change gittree.Change) (*github.TreeEntry, error) {
	entry := &github.TreeEntry{Path: &change.Path, Mode: new(string(change.Mode)), Type: new("blob")}
	if change.Mode == gittree.Submodule {
		entry.Type, entry.SHA = new("commit"), new(string(change.Content))
		return entry, nil
	}
	if len(change.Content) <= maxInlineBytes && utf8.Valid(change.Content) && bytes.IndexByte(change.Content, 0) < 0 {
		entry.Content = new(string(change.Content))
		return entry, nil
	}
	blob := &github.Blob{Content: new(base64.StdEncoding.EncodeToString(change.Content)), Encoding: new("base64")}
	err := u.send(ctx, func(s session) error {
		created, _, err := s.Git.CreateBlob(ctx, s.owner, s.name, blob)
		entry.SHA = new(created.GetSHA())
		return err
	})
	return entry, err
}

// commit names no author or committer: only then does GitHub sign it as the App.
func (u upload) commit(ctx context.Context, parents []*github.Commit, tree, message string) (sha string, verified bool, err error) {
	commit := &github.Commit{Message: &message, Tree: &github.Tree{SHA: &tree}, Parents: parents}
	err = u.send(ctx, func(s session) error {
		created, _, err := s.Git.CreateCommit(ctx, s.owner, s.name, commit, nil)
		if err == nil && created.GetTree().GetSHA() != tree {
			return errors.New("GitHub's reply does not describe a commit of the tested tree")
		}
		sha, verified = created.GetSHA(), created.GetVerification().GetVerified()
		return err
	})
	return sha, verified, err
}
