package attempt

import (
	"context"
	"fmt"
	"strings"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
)

// openLinked is readFile and open, with the base's submodules and LFS files.
func (a *attempt) openLinked(ctx context.Context) (err error) {
	if err := a.readFile(); err != nil {
		return err
	}
	if a.linked, err = a.Checkout.Link(ctx, a.file.WantsLFS(), a.Record); err != nil {
		return err
	}
	if err := a.open(); err != nil {
		return err
	}
	return a.linked.Hide(a.hidden())
}

func (a *attempt) linkedFiles() editor.Linked {
	return editor.Linked{Dir: a.linked.Dir, Entries: a.linked.Entries, Submodules: a.linked.Submodules}
}

// missing spells out, one line for each reason, what the base plus changes lacks.
func (a *attempt) missing(changes []gittree.Change) (lines []string) {
	for _, m := range a.linked.Missing(a.Checkout, changes) {
		line := fmt.Sprintf("%.200q", m.Paths)
		if more := m.Count - len(m.Paths); more > 0 {
			line += fmt.Sprintf(" and %d more", more)
		}
		lines = append(lines, line+": "+m.Why)
	}
	return lines
}

// withMissing puts what is missing before the output of a set-up or test command that could not work.
func (a *attempt) withMissing(output string) string {
	if lines := a.missing(nil); len(lines) > 0 {
		return "Not fetched, which may be the cause:\n" + strings.Join(lines, "\n") + "\n\n" + output
	}
	return output
}
