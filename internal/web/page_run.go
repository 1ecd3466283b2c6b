package web

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/draftproof/draftproof/internal/query"
)

// A timeline loads the latest timelineRows rows, and the first stepBytes of each one's content.
const (
	timelineRows = 300
	stepBytes    = 8 << 10
)

type runView struct {
	query.RunDetail
	Form  url.Values
	Steps []step
	// Earlier is the cursor of the rows before these.
	Earlier string
	// Events is where a live timeline goes on.
	Events, Now string
}

func (s *server) showRun(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	id, err := pageID(r)
	if err != nil {
		return err
	}
	reader = reader.Once()
	view := runView{Form: r.URL.Query()}
	if view.RunDetail, err = reader.Run(r.Context(), id); err != nil {
		return err
	}
	live := view.EndedAt == nil && !view.Form.Has("cursor")
	var sealed []int64
	if live {
		if sealed, err = reader.Sealed(r.Context(), id, timelineRows); err != nil {
			return err
		}
	}
	rows, err := reader.Rows(r.Context(), query.Filter{RunID: id}, view.Form.Get("cursor"), timelineRows, stepBytes)
	if err != nil {
		return err
	}
	teller, resume := narrator{everyRow: view.Form.Has("all")}, ""
	for _, row := range slices.Backward(rows.Items) {
		if step, shown := teller.tell(row); shown {
			view.Steps = append(view.Steps, step)
		}
		// The stream repeats the rows that are not sealed yet, and the browser drops those that it has.
		if teller.command == "" && slices.Contains(sealed, row.ID) {
			resume = row.Cursor()
		}
	}
	view.Earlier, view.Now = rows.Next, teller.Now
	if live {
		view.Events = link(r.URL.Path+"/events", nil, "all", view.Form.Get("all"), "after", resume)
	}
	return s.render(w, r, http.StatusOK, "run", view)
}

// visibleRun is the path's run, if the viewer may see it. It hands out no content.
func visibleRun(r *http.Request, reader query.Reader) (query.Run, error) {
	id, err := pageID(r)
	if err != nil {
		return query.Run{}, err
	}
	runs, err := reader.Runs(r.Context(), query.Filter{RunID: id}, "", "", 1)
	if err != nil {
		return query.Run{}, err
	} else if len(runs.Items) == 0 {
		return query.Run{}, query.ErrNotFound
	}
	return runs.Items[0], nil
}

// controlRun lets whoever may see a run act on it: both take write access.
func (s *server) controlRun(act func(Controls, context.Context, int64, string) error, asked string) handler {
	return func(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
		run, err := visibleRun(r, reader)
		if err != nil {
			return err
		}
		if err := act(s.Controls, r.Context(), run.ID, reader.Viewer.Login); err != nil {
			return err
		}
		http.Redirect(w, r, link(fmt.Sprint("/runs/", run.ID), nil, "asked", asked), http.StatusSeeOther)
		return nil
	}
}
