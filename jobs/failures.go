package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
	"golang.org/x/time/rate"

	"github.com/draftproof/draftproof/internal/store"
)

// failures hears from River of each job that fails.
type failures struct{ *Workers }

func (f failures) HandleError(ctx context.Context, job *rivertype.JobRow, err error) *river.ErrorHandlerResult {
	f.Log.WarnContext(ctx, "job failed", "job", job.Kind, "args", string(job.EncodedArgs), "attempt", job.Attempt, "error", err)
	f.alertIfLast(ctx, job)
	return nil
}

// HandlePanic leaves the logging to River.
func (f failures) HandlePanic(ctx context.Context, job *rivertype.JobRow, _ any, _ string) *river.ErrorHandlerResult {
	f.alertIfLast(ctx, job)
	return nil
}

// alertIfLast speaks for a job that River would give up in silence.
func (f failures) alertIfLast(ctx context.Context, job *rivertype.JobRow) {
	if job.Attempt < job.MaxAttempts || job.Queue == store.RunQueue || job.Kind == (store.WarmJob{}).Kind() {
		return
	}
	text := fmt.Sprintf("Draftproof gave up on a %s job after %d tries: %s. Its log has the cause.", job.Kind, job.Attempt, job.EncodedArgs)
	if job.Kind == (store.AlertJob{}).Kind() || f.enqueueNow(ctx, store.AlertJob{Text: text}) != nil {
		f.Log.ErrorContext(ctx, "alert", "text", text)
	}
}

// riverLog drops River's routine chatter, and thins out its complaints: it makes 20 a second while the database is down.
type riverLog struct {
	slog.Handler
	limit *rate.Limiter
}

func newRiverLog(log *slog.Logger) *slog.Logger {
	return slog.New(riverLog{log.Handler(), rate.NewLimiter(rate.Every(5*time.Second), 10)})
}

func (h riverLog) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level) && h.limit.Allow()
}
