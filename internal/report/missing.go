package report

import (
	"fmt"

	"github.com/draftproof/draftproof/internal/proof"
)

// missing names the submodules and LFS files that the tests did not have.
func missing(p proof.Proof) (gaps []string) {
	for _, m := range p.Missing {
		paths := names(m.Paths)
		if more := m.Count - len(m.Paths); more > 0 {
			paths += fmt.Sprintf(", %d more", more)
		}
		gaps = append(gaps, "anything that needs "+paths+" ("+m.Why+")")
	}
	return gaps
}
