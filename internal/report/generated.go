package report

import (
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
)

// generated says which files a generator wrote, and which of its outputs the base had let go stale.
func generated(p proof.Proof) string {
	var sentences []string
	for _, g := range first(p.Generated, maxListed) {
		command := inert.Code(proof.CommandLine(g.Run), maxName)
		switch {
		case len(g.Files) == 0:
			sentences = append(sentences, command+" changes "+names(g.Stale)+" on the base too; that is left out, as this change has no bearing on it.")
		case len(g.Stale) > 0:
			sentences = append(sentences, names(g.Files)+" by "+command+". Part of that is unrelated: it changes "+names(g.Stale)+" on the base too.")
		default:
			sentences = append(sentences, names(g.Files)+" by "+command+".")
		}
	}
	if len(sentences) == 0 {
		return ""
	}
	return "**Generated:** " + strings.Join(sentences, " ")
}
