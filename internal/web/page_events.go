package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
)

const (
	// lastWords is how long a timeline stays live after its run's end, for the final comment and an alert.
	lastWords = 2 * time.Second
	// streamWriteLimit frees the stream of a browser that has stopped reading.
	streamWriteLimit = 5 * time.Second
)

// streamRun sends a run's steps as server-sent events. The guard ends the request's context when access
// ends or the service shuts down; the browser then comes back with the last event's id, and is judged anew.
func (s *server) streamRun(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	run, err := visibleRun(r, reader)
	if err != nil {
		return err
	}
	following, stop := context.WithCancel(r.Context())
	defer stop()
	after := cmp.Or(r.Header.Get("Last-Event-ID"), r.URL.Query().Get("after"))
	var reached atomic.Pointer[string]
	reached.Store(&after)
	// Once the run has ended, the stream ends when no row has come for a while, and none waits to be sealed.
	var complete atomic.Bool
	finish := func() {
		if reader.AwaitFollower(following, run.ID, func() string { return *reached.Load() }) == nil {
			complete.Store(true)
		}
		stop()
	}
	var lull *time.Timer
	reader, stream := reader.Once(), eventStream{w}
	teller, now := narrator{everyRow: r.URL.Query().Has("all")}, "unsent"
	overview := func() error {
		detail, err := reader.Run(r.Context(), run.ID)
		if err != nil {
			return err
		}
		if detail.EndedAt != nil && lull == nil {
			lull = time.AfterFunc(lastWords, finish)
		}
		return stream.draw("overview", "", detail)
	}
	if run.EndedAt != nil {
		err = overview()
	} else {
		err = stream.send("now", "", "Working")
	}
	if err != nil {
		return err
	}

	for row, err := range reader.Follow(following, query.Filter{RunID: run.ID}, after, stepBytes) {
		if following.Err() != nil {
			break
		} else if err != nil {
			return err
		}
		if lull != nil && record.Name(row.Action) != record.AuditRead {
			lull.Reset(lastWords)
		}
		reached.Store(new(row.Cursor()))
		step, shown := teller.tell(row)
		if shown {
			// While a command runs, a browser that comes back needs its intent again.
			resume := ""
			if teller.command == "" {
				resume = row.Cursor()
			}
			err = stream.draw("step", resume, step)
		}
		if name := record.Name(row.Action); err == nil && (name == record.RunAdmitted || name == record.RunEnded) {
			err = overview()
		}
		if err == nil && teller.Now != now {
			now = teller.Now
			err = stream.send("now", "", cmp.Or(inert.Terminal(now), "Working"))
		}
		if err != nil {
			return err
		}
	}
	if !complete.Load() {
		return nil // With no "end", the browser comes back.
	}
	return stream.send("end", "", "")
}

type eventStream struct{ w http.ResponseWriter }

// draw sends the run page's template of that name.
func (e eventStream) draw(name, id string, view any) error {
	var html strings.Builder
	if err := pageTemplates()["run"].ExecuteTemplate(&html, name, view); err != nil {
		return err
	}
	return e.send(name, id, html.String())
}

// send writes data as a JSON string, so that no line of it can pass for a field of the stream.
func (e eventStream) send(name, id, data string) error {
	e.w.Header().Set("Content-Type", "text/event-stream")
	e.w.Header().Set("X-Accel-Buffering", "no") // nginx would hold the events back
	control := http.NewResponseController(e.w)
	if err := control.SetWriteDeadline(time.Now().Add(streamWriteLimit)); err != nil {
		return err
	}
	defer control.SetWriteDeadline(time.Time{}) //nolint:errcheck // It has just worked.
	if id != "" {
		fmt.Fprintf(e.w, "id: %s\n", id)
	}
	fmt.Fprintf(e.w, "event: %s\ndata: ", name)
	encoder := json.NewEncoder(e.w)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(data); err != nil {
		return err
	}
	fmt.Fprintln(e.w)
	return control.Flush()
}
