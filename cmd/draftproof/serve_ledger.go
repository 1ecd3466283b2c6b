package main

import (
	"context"
	"time"

	"github.com/draftproof/draftproof/internal/store"
)

func (s *service) keepSealing(ctx context.Context) error {
	s.workers.Sealer.Run(ctx, s.log, func(ctx context.Context, text string) error {
		_, err := s.workers.Queue.Insert(ctx, store.AlertJob{Text: text}, nil)
		return err
	})
	return nil
}

// sealLast covers what the workers recorded as they drained, which would otherwise lie unprotected until the next start.
func (s *service) sealLast(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if _, err := s.workers.Sealer.Seal(ctx); err != nil {
		s.log.Warn("cannot seal the last rows of the audit log", "error", err)
	}
}
