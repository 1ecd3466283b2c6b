package attempt

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// edited is the checkout that this round's edits are made on.
func (a *attempt) edited() *workspace.Checkout { return cmp.Or(a.Head, a.Checkout) }

// whole adds this round's edits to what is committed. The sum applies to the base.
func (a *attempt) whole(edits []gittree.Change) []gittree.Change {
	if a.Head == nil && a.manifests == nil {
		return edits
	}
	return a.Checkout.Stack(a.committed, slices.Concat(a.manifests, edits))
}

// needsPlan is false for an open pull request, which has passed the gate.
func (a *attempt) needsPlan() bool {
	return a.Rules.NeedsPlan(a.file) && !a.PlanApproved && a.Head == nil
}

func (a *attempt) openEditors() (err error) {
	config := editor.Config{Paths: a.hidingAlso(nil), Linked: a.linkedFiles(), Root: runner.Workspace, Scratch: runner.Scratch, Record: a.Record}
	if a.Head != nil {
		if a.committed, err = a.Checkout.ChangesTo(a.Head); err != nil {
			return err
		}
		if a.base, err = newEditor(a.Checkout, config); err != nil {
			return err
		}
		config.Paths = a.hidingAlso(slices.DeleteFunc(a.base.Hidden(), config.Paths.IsHidden))
	}
	if a.needsPlan() {
		config.Locked = "No file of the repository can be changed until a maintainer approves a plan. Call propose_plan."
	}
	config.State = a.Edits
	if a.editor, err = newEditor(a.edited(), config); err != nil {
		return err
	}
	a.base, a.savedVersion = cmp.Or(a.base, a.editor), a.editor.Version()
	return nil
}

// hidingAlso keeps hidden the files that only a link hides, since the head may have lost that link,
// and those that a submodule's own rules hide.
func (a *attempt) hidingAlso(names []string) *policy.Paths {
	literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `{`, `\{`, `}`, `\}`)
	rules := a.Rules
	rules.Hide = slices.Clone(rules.Hide)
	for _, name := range slices.Concat(names, a.linked.Secret) {
		rules.Hide = append(rules.Hide, literal.Replace(name))
	}
	return rules.Paths(a.file)
}

func newEditor(checkout *workspace.Checkout, config editor.Config) (*editor.Editor, error) {
	config.Dir, config.Entries = checkout.Dir, checkout.Entries
	const sketches = "sketches of files, 2"
	config.Memory = editor.Memory{
		Recall:   func() []byte { kept, _ := checkout.Recall(sketches); return kept },
		Remember: func(kept []byte) { _ = checkout.Remember(sketches, kept) }, // Without it, the next search is only slower.
	}
	opened, err := editor.New(config)
	if _, halted := errors.AsType[*editor.Halt](err); err != nil && !halted {
		return nil, &proof.Obstacle{Reason: "The repository's files cannot be edited: " + err.Error() + ".", Remedy: "Put that right."}
	}
	return opened, err
}

// hidden lists the files that are hidden before or after what is committed, sorted.
func (a *attempt) hidden() []string {
	hidden, paths := slices.Concat(a.base.Hidden(), a.editor.Hidden()), a.Rules.Paths(a.file)
	for _, change := range a.committed {
		if paths.IsHidden(change.Path) {
			hidden = append(hidden, change.Path)
		}
	}
	slices.Sort(hidden)
	return slices.Compact(hidden)
}
