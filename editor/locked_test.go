package editor_test

import (
	"errors"
	"testing"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
)

func TestSavedChangesThatToolsCouldNotMakeHalt(t *testing.T) {
	cfg := configure(t, files{"kept": "x\n", "real": "x\n", "guarded/link": "-> ../real", ".env": "KEY=1\n", "lib": "submodule"}, policy.Repo{Protect: []string{"kept", "guarded/**"}})
	for _, change := range []gittree.Change{
		{Path: "kept", Mode: gittree.Regular},
		{Path: "kept", Deleted: true},
		{Path: "real", Mode: gittree.Regular},
		{Path: ".env", Mode: gittree.Regular},
		{Path: ".github/workflows/ci.yml", Mode: gittree.Regular},
		{Path: "lib", Deleted: true},
		{Path: "new", Mode: gittree.Submodule},
		{Path: "new", Mode: gittree.Symlink, Content: []byte("kept")},
	} {
		cfg.State = editor.State{Changes: []gittree.Change{{Path: "allowed", Mode: gittree.Regular}, change}}
		_, err := editor.New(cfg)
		halt, ok := errors.AsType[*editor.Halt](err)
		if !ok {
			t.Fatalf("%+v gave %v, want a halt", change, err)
		}
		equal(t, halt.Path, change.Path)
		contains(t, halt.Reason, "no longer allowed")
	}
}

func TestLockedEditorChangesOnlyScratch(t *testing.T) {
	cfg := configure(t, files{"a": "x\n", "kept": "x\n", "link": "-> a"}, policy.Repo{Protect: []string{"kept"}})
	cfg.Locked = "Propose a plan first (100%)."
	s := start(t, cfg)
	s.ok(t, "write", "/scratch/note", "x\n")
	s.ok(t, "edit", "/scratch/note", "x", "y")
	contains(t, s.ok(t, "read", "a"), "x")

	for _, c := range []call{
		{"edit", "a", "x", "y"},
		{"edit", "link", "x", "y"},
		{"write", "/workspace/a", "y"},
		{"write", "new", "y"},
		{"delete", "a"},
		{"delete", "link"},
		{"move", "a", "b"},
		{"move", "a", "/scratch/a"},
		{"move", "/scratch/note", "note"},
	} {
		equal(t, s.refused(t, c...), cfg.Locked)
	}
	for _, c := range []call{{"write", "kept", "y"}, {"move", "a", "kept"}, {"move", "kept", "b"}, {"write", "../out", "y"}} {
		_, err := s.do(c)
		if _, ok := errors.AsType[*editor.Halt](err); !ok {
			t.Fatalf("%q gave %v, want a halt", c, err)
		}
	}
	equal(t, len(s.State().Changes), 0)
}
