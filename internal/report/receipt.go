package report

import (
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
)

// maxReceipt is about four times a receipt's usual length.
const maxReceipt = 8_000

func (r Run) receipt() string {
	block := inert.WholeBlock("json", r.Receipt, maxReceipt)
	if r.Receipt == "" || block == "" {
		return ""
	}
	return partText(folded("Receipt", "`draftproof verify` checks this against a clone, offline.\n\n"+block))
}

// Receipts returns the envelope in each receipt part of a pull request's body. Text from
// anywhere else is never taken for one, and only a person's edit can add a second part.
func Receipts(body string) (envelopes []string) {
	inside := false
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		switch opening := openingFence.FindStringSubmatch(line); {
		case opening != nil, line == closingFence:
			inside = opening != nil && opening[1] == receiptPart
		case inside && strings.HasPrefix(line, "{"):
			envelopes = append(envelopes, line)
		}
	}
	return envelopes
}
