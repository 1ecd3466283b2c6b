package ledger

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

const sealEvery = time.Second

// Run seals until ctx ends. It calls alert once for each contradiction, and goes on when that is resolved.
func (s *Sealer) Run(ctx context.Context, log *slog.Logger, alert func(ctx context.Context, text string) error) {
	ticker := time.NewTicker(sealEvery)
	defer ticker.Stop()
	var logged, alerted string
	for {
		_, err := s.Seal(ctx)
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			logged, alerted = "", ""
		} else if err.Error() != logged {
			// Also for a contradiction, whose alert passes through the database that is in doubt.
			log.Error("cannot seal the audit log", "error", err)
			logged = err.Error()
		}
		if _, ok := errors.AsType[*Contradiction](err); ok && alerted != logged && alert(ctx, "Draftproof: "+logged+".") == nil {
			alerted = logged
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
