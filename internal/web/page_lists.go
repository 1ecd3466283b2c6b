package web

import (
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// listView is a page of a list, under the form that selects it.
type listView[T any] struct {
	query.Page[T]
	Form url.Values
	// Choices are for the form's menu.
	Choices []string
	// Mistake is what is wrong with the form, which then comes back as it was filled in.
	Mistake string
}

func showList[T any](s *server, w http.ResponseWriter, r *http.Request, page string, choices []string, load func(query.Filter, string) (query.Page[T], error)) error {
	view := listView[T]{Form: r.URL.Query(), Choices: choices}
	filter, err := query.ParseFilter(view.Form.Get, time.Now().UTC())
	if err == nil {
		view.Page, err = load(filter, view.Form.Get("cursor"))
	}
	if mistake, ok := errors.AsType[*query.InputError](err); ok {
		view.Mistake = mistake.Error()
		return s.render(w, r, http.StatusBadRequest, page, view)
	} else if err != nil {
		return err
	}
	return s.render(w, r, http.StatusOK, page, view)
}

func (s *server) showRuns(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	var states []string
	for _, state := range store.States {
		states = append(states, string(state))
	}
	return showList(s, w, r, "runs", states, func(filter query.Filter, cursor string) (query.Page[query.Run], error) {
		return reader.Runs(r.Context(), filter, r.URL.Query().Get("state"), cursor, listLength)
	})
}

func (s *server) showAlerts(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	return showList(s, w, r, "alerts", nil, func(_ query.Filter, cursor string) (query.Page[query.Alert], error) {
		return reader.Alerts(r.Context(), cursor, listLength)
	})
}

// showAudit loads no content, so that a search adds nothing to what it searches.
func (s *server) showAudit(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	outcomes := []string{string(record.Done), string(record.Failed), string(record.Refused), string(record.Intent)}
	return showList(s, w, r, "audit", outcomes, func(filter query.Filter, cursor string) (query.Page[query.Row], error) {
		return reader.Rows(r.Context(), filter, cursor, listLength, 0)
	})
}

func (s *server) showRow(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	id, err := pageID(r)
	if err != nil {
		return err
	}
	row, err := reader.Row(r.Context(), id)
	if err != nil {
		return err
	}
	return s.render(w, r, http.StatusOK, "row", describeRow(row))
}
