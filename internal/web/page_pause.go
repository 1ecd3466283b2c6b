package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/pause"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/store"
)

// suggestFromRuns is how many of the latest runs the pause form takes its suggestions from.
const suggestFromRuns = 200

// visiblePauses tells everyone that all work is paused, but only operators why.
func (s *server) visiblePauses(ctx context.Context, viewer query.Viewer) ([]pause.Switch, error) {
	pauses, err := pause.List(ctx, s.DB)
	if err != nil || viewer.Operator {
		return pauses, err
	}
	var visible []pause.Switch
	for _, p := range pauses {
		if p.RepositoryID == 0 {
			p.Reason = ""
		} else if !slices.Contains(viewer.Repositories, p.RepositoryID) {
			continue
		}
		visible = append(visible, p)
	}
	return visible, nil
}

type pausesView struct {
	Repositories []string
	Operator     string
}

func (s *server) showPauses(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	runs, err := reader.Runs(r.Context(), query.Filter{}, "", "", suggestFromRuns)
	if err != nil {
		return err
	}
	var names []string
	for _, run := range runs.Items {
		names = append(names, run.Repository)
	}
	slices.Sort(names)
	return s.render(w, r, http.StatusOK, "pause", pausesView{slices.Compact(names), store.Operator})
}

func (s *server) switchPause(turn func(context.Context, *pgxpool.Pool, audit.Log, pause.Switch) error) handler {
	return func(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
		target, err := s.pauseTarget(r, reader)
		if err != nil {
			return err
		}
		target.By, target.Reason = reader.Viewer.Login, strings.TrimSpace(r.PostFormValue("reason"))
		switch err := turn(r.Context(), s.DB, s.Audit, target); {
		case errors.Is(err, pause.ErrOperatorsPause):
			return forbidden(err.Error())
		case errors.Is(err, pause.ErrLongReason):
			return badRequest(err)
		case err != nil && !errors.Is(err, pause.ErrNotPaused): // somebody else was quicker
			return err
		}
		http.Redirect(w, r, "/pause", http.StatusSeeOther)
		return nil
	}
}

// pauseTarget reads the form: "all", the "id" of a repository that is paused, or a "repo" by name.
// An empty form names nothing, so that no slip stops all work.
func (s *server) pauseTarget(r *http.Request, reader query.Reader) (pause.Switch, error) {
	if r.PostFormValue("all") != "" {
		if !reader.Viewer.Operator {
			return pause.Switch{}, forbidden("Only an operator can pause or resume all work.")
		}
		return pause.Switch{}, nil
	}
	if id, _ := strconv.ParseInt(r.PostFormValue("id"), 10, 64); id != 0 {
		pauses, err := s.visiblePauses(r.Context(), reader.Viewer)
		if err != nil {
			return pause.Switch{}, err
		}
		if i := slices.IndexFunc(pauses, func(p pause.Switch) bool { return p.RepositoryID == id }); i >= 0 {
			return pauses[i], nil
		}
		return pause.Switch{}, &problem{http.StatusNotFound, "That repository is not paused, or you have no write access to it."}
	}
	name := strings.TrimSpace(r.PostFormValue("repo"))
	if name == "" {
		return pause.Switch{}, &problem{http.StatusBadRequest, "Name the repository as OWNER/NAME."}
	}
	target, err := pause.Named(r.Context(), s.DB, s.Audit, name)
	if errors.Is(err, pause.ErrUnknownRepository) || err == nil && !reader.Viewer.Operator && !slices.Contains(reader.Viewer.Repositories, target.RepositoryID) {
		return pause.Switch{}, &problem{http.StatusNotFound, "That repository has no runs, or you have no write access to it. Name it as the list of runs does."}
	}
	return target, err
}
