package query

import (
	"context"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/record"
)

const maxAlertBytes = 4 << 10

// Alert is something that an operator was told. ID is its row on the record.
type Alert struct {
	ID         int64     `json:"id"`
	At         time.Time `json:"at"`
	RunID      int64     `json:"run,omitempty"`
	Repository string    `json:"repository,omitempty"`
	Text       string    `json:"text"`
}

// An alert that is posted has an intent and a result for each try. Its first row stands for it.
const firstOfAlert = `(outcome = 'intent' OR outcome = 'done' AND content_hash IS NOT NULL) AND (
	SELECT earlier.id FROM audit_log AS earlier
	WHERE earlier.action = 'alert.send' AND earlier.detail ->> 'alert' = audit_log.detail ->> 'alert' AND earlier.id < audit_log.id
	ORDER BY earlier.detail ->> 'alert', earlier.id LIMIT 1) IS NULL`

// Alerts is a page of alerts, each once however often it had to be sent.
func (r Reader) Alerts(ctx context.Context, cursor string, limit int) (Page[Alert], error) {
	s, err := r.selectRows(ctx, Filter{Action: string(record.AlertSend)})
	if err != nil {
		return Page[Alert]{}, err
	}
	s.where = append(s.where, firstOfAlert)
	rows, err := s.page(ctx, cursor, limit, maxAlertBytes)
	page := Page[Alert]{Items: []Alert{}, Next: rows.Next}
	for _, row := range rows.Items {
		text := strings.ToValidUTF8(string(row.Content), "\uFFFD")
		if row.Erased {
			text = "(erased)"
		}
		page.Items = append(page.Items, Alert{ID: row.ID, At: row.At, RunID: row.RunID, Repository: row.Repository, Text: text})
	}
	return page, err
}
