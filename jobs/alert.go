package jobs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

var alertClient = &http.Client{
	Timeout:       15 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// sendAlert always reaches the log and the record, and the alert URL if there is one.
// The record says what an earlier try has done. Only a post with no reply is made again, under the same key.
func (w *Workers) sendAlert(ctx context.Context, job *river.Job[store.AlertJob]) error {
	id := store.FirstID(job.JobRow)
	earlier, err := store.New(w.DB).AlertOutcomes(ctx, fmt.Sprint(id))
	if err != nil || slices.Contains(earlier, string(record.Done)) {
		return err
	}
	repository, text := job.Args.Repository, w.Audit.Text(job.Args.Text)
	scope := audit.Scope{RepositoryID: repository.ID, Repository: repository.FullName}
	if job.Args.RunID != 0 {
		run, err := store.New(w.DB).GetRun(ctx, job.Args.RunID)
		if err != nil {
			return err
		}
		outcome, err := outcomeOf(run)
		if err != nil {
			return err
		}
		scope, text = scopeOf(run), fmt.Sprintf("Draftproof run %d on issue %d of %s, requested by %s, %s. %s See `draftproof audit --run %d`.",
			run.ID, run.Issue, run.Repository, run.Requester, run.State, strings.TrimSpace(run.Reason+" "+w.Audit.Text(outcome.Output)), run.ID)
	}
	if len(earlier) == 0 {
		w.Log.ErrorContext(ctx, "alert", "run", scope.RunID, "text", text)
	}
	if err := w.holdJob(ctx); err != nil {
		return err
	}

	recordHere := w.Audit.To(w.DB, scope)
	action := record.Action{Name: record.AlertSend, Outcome: record.Done, Detail: map[string]any{"to": "log", "alert": id}, Content: []byte(text)}
	if w.AlertURL == "" {
		return recordHere(ctx, action)
	}
	action.Outcome, action.Detail["to"] = record.Intent, "log and alert URL"
	if err := recordHere(ctx, action); err != nil {
		return err
	}
	action.Outcome, action.Content = record.Done, nil
	err = postAlert(ctx, w.AlertURL, fmt.Sprintf("draftproof-%d-%.8x", id, digestOf(text)), text)
	if err != nil {
		action.Outcome, action.Content = record.Failed, []byte(err.Error())
	}
	lasting := context.WithoutCancel(ctx)
	return errors.Join(err, insist(lasting, func() error { return recordHere(lasting, action) }))
}

func postAlert(ctx context.Context, address, key, text string) error {
	body, err := json.Marshal(map[string]string{"text": inert.Slack(text)})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return errors.New("the alert URL is not valid")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Idempotency-Key", key)
	reply, err := alertClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// The wrapper spells the URL out, and that is a secret.
		return fmt.Errorf("send the alert: %w", failure.Err)
	} else if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode/100 != 2 {
		return fmt.Errorf("the alert URL answered %s", reply.Status)
	}
	return nil
}
