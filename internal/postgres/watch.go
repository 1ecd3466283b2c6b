package postgres

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const firstRestartPause, longestRestartPause = 100 * time.Millisecond, 10 * time.Second

// Watch starts the server again, at the same address, whenever it ends before Stop.
func (s *Server) Watch(log *slog.Logger) {
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	s.unwatch = func() {
		cancel()
		watching.Wait()
	}
	watching.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-s.process.done:
			}
			// The next start replaces the server's log, so its end is quoted here.
			log.Error("the embedded database has stopped, and is started again", "error", s.failure("postgres", s.process.err))
			if !s.revive(ctx, log) {
				return
			}
			log.Info("the embedded database is up again")
		}
	})
}

// revive tries until it succeeds or ctx ends: a full disk, for one, may have room again.
func (s *Server) revive(ctx context.Context, log *slog.Logger) bool {
	for pause := firstRestartPause; ; pause = min(2*pause, longestRestartPause) {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
		}
		err := s.restart(ctx)
		if err == nil || ctx.Err() != nil {
			return err == nil
		}
		log.Error("cannot start the embedded database", "error", err)
	}
}

func (s *Server) restart(ctx context.Context) error {
	// A killed server's sessions may still be writing. They share our lock, so only a new one waits for them.
	_ = s.childLock.Close()
	if err := s.awaitEarlierServer(ctx); err != nil {
		return err
	}
	if err := s.clearStaleFiles(); err != nil {
		return err
	}
	return s.serve(ctx)
}
