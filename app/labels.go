package app

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

const (
	labelColour      = "1f56c4"
	labelDescription = "Ask Draftproof for a tested draft pull request"
)

// EnsureLabel creates the label unless the repository has it. One that is there keeps its colour and description.
func (r *Repo) EnsureLabel(ctx context.Context, name string) error {
	if exists, err := r.hasLabel(ctx, name); exists || err != nil {
		return err
	}
	return r.write(ctx, toComment, func(s session) error {
		return r.send(ctx, record.Action{Name: record.LabelCreate, Detail: detail{"label": name}}, func(result detail) error {
			_, _, err := s.Issues.CreateLabel(ctx, s.owner, s.name, &github.Label{Name: &name, Color: new(labelColour), Description: new(labelDescription)})
			if says(err, http.StatusUnprocessableEntity, "already_exists") {
				result["found"] = true
				return nil
			}
			return err
		})
	})
}

func (r *Repo) hasLabel(ctx context.Context, name string) (exists bool, err error) {
	err = r.reader.do(ctx, func(s session) error {
		_, _, err := s.Issues.GetLabel(ctx, s.owner, s.name, url.PathEscape(name))
		if exists = err == nil; hasStatus(err, http.StatusNotFound) {
			return nil
		}
		return err
	})
	return exists, err
}

// LabelPull adds labels in one write. It returns those that the repository lacks, which GitHub would otherwise create.
func (r *Repo) LabelPull(ctx context.Context, pull int, names []string) (missing []string, err error) {
	var known []string
	for _, name := range names {
		switch exists, err := r.hasLabel(ctx, name); {
		case err != nil:
			return nil, err
		case exists:
			known = append(known, name)
		default:
			missing = append(missing, name)
		}
	}
	if len(known) == 0 {
		return missing, nil
	}
	return missing, r.write(ctx, toTendPull, func(s session) error {
		return r.send(ctx, record.Action{Name: record.LabelAdd, Detail: detail{"pull": pull, "labels": known}}, func(detail) error {
			// go-github sends a bare list, which GitHub's description no longer has.
			request, err := s.NewRequest(http.MethodPost, fmt.Sprintf("repos/%s/%s/issues/%d/labels", s.owner, s.name, pull), map[string]any{"labels": known})
			if err == nil {
				_, err = s.Do(ctx, request, nil)
			}
			return err
		})
	})
}
