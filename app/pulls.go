package app

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

// Pull is a pull request.
type Pull struct {
	Number           int
	HTMLURL, HeadSHA string
	// Branch is merged into Base.
	Branch, Base        string
	Body                string
	Open, Draft, Merged bool
	// Ours reports whether the App opened it.
	Ours bool
}

// Draft asks for a draft pull request from Branch into Base.
type Draft struct{ Branch, Base, Title, Body string }

// Pull looks a pull request up.
func (r *Repo) Pull(ctx context.Context, number int) (pull Pull, err error) {
	err = r.reader.do(ctx, func(s session) (err error) {
		pull, err = r.getPull(ctx, s, number)
		return err
	})
	return pull, err
}

func (r *Repo) getPull(ctx context.Context, s session, number int) (Pull, error) {
	me, err := r.app.whoAmI(ctx)
	if err != nil {
		return Pull{}, err
	}
	pull, _, err := s.PullRequests.Get(ctx, s.owner, s.name, number)
	if err != nil {
		return Pull{}, err
	}
	return pullOf(pull, pull.GetUser().GetLogin() == me.BotLogin && pull.GetHead().GetRepo().GetID() == r.id), nil
}

// HasPullsInto reports whether branch is the base of an open pull request, which deleting it would close.
func (r *Repo) HasPullsInto(ctx context.Context, branch string) (has bool, err error) {
	err = r.reader.do(ctx, func(s session) error {
		options := &github.PullRequestListOptions{State: "open", Base: branch, ListOptions: github.ListOptions{PerPage: 1}}
		pulls, _, err := s.PullRequests.List(ctx, s.owner, s.name, options)
		has = len(pulls) > 0
		return err
	})
	return has, err
}

// OpenPull returns the open pull request from a branch, ours if there are several, or [ErrNotFound].
func (r *Repo) OpenPull(ctx context.Context, branch string) (pull Pull, err error) {
	err = r.reader.do(ctx, func(s session) error {
		pulls, err := r.pullsFrom(ctx, s, branch, "open")
		for _, candidate := range pulls {
			if pull.Number == 0 || candidate.Ours {
				pull = candidate
			}
		}
		return err
	})
	if err == nil && pull.Number == 0 {
		return Pull{}, fmt.Errorf("open pull request from %q: %w", branch, ErrNotFound)
	}
	return pull, err
}

// CreateDraft opens a draft pull request, or returns the one that an earlier call opened,
// even if it has been closed since. Where drafts are not supported it opens nothing: [ErrNoDrafts].
func (r *Repo) CreateDraft(ctx context.Context, d Draft) (pull Pull, err error) {
	text := d.Title + "\n\n" + d.Body
	if err := cmp.Or(checkOwnBranch(d.Branch), checkAddsNoCIMarker("pull request", "", text), checkLength("pull request", d.Body)); err != nil {
		return Pull{}, err
	}
	action := record.Action{Name: record.PullCreate, Detail: detail{"branch": d.Branch, "base": d.Base, "draft": true}, Content: []byte(text)}
	err = r.write(ctx, toOpenPull, func(s session) (err error) {
		if pull, err = r.findPull(ctx, s, d.Branch); err != nil {
			return err
		}
		if pull.Number == 0 {
			refused := r.send(ctx, action, func(result detail) error {
				created, _, err := s.PullRequests.Create(ctx, s.owner, s.name, &github.NewPullRequest{
					Head: &d.Branch, Base: &d.Base, Title: &d.Title, Body: &d.Body, Draft: new(true),
				})
				if err == nil {
					pull = pullOf(created, true)
					result["number"] = pull.Number
				}
				return err
			})
			if says(refused, http.StatusUnprocessableEntity, "draft pull requests are not supported") {
				return ErrNoDrafts
			}
			if says(refused, http.StatusUnprocessableEntity, "head invalid") {
				// GitHub says so of a branch that is gone, and of one that is too new.
				if head, err := s.head(ctx, d.Branch); err != nil || head != "" {
					return cmp.Or(err, asLag(refused))
				}
			}
			if !says(refused, http.StatusUnprocessableEntity, "already exists") {
				return refused
			}
			// An earlier request of ours may have landed after we looked.
			if pull, err = r.findPull(ctx, s, d.Branch); err != nil || pull.Number == 0 {
				return cmp.Or(err, refused)
			}
		}
		return r.noteFound(ctx, action, detail{"number": pull.Number})
	})
	if err != nil {
		return Pull{}, err
	}
	return pull, nil
}

// findPull returns our pull request for the branch, or none. A name is free again once
// its branch is deleted, so a closed pull request for other commits is an earlier run's.
func (r *Repo) findPull(ctx context.Context, s session, branch string) (Pull, error) {
	pulls, err := r.pullsFrom(ctx, s, branch, "all")
	if err != nil {
		return Pull{}, err
	}
	var closed Pull
	for _, pull := range pulls {
		if pull.Ours && pull.Open {
			return pull, nil
		}
		if pull.Ours && pull.Number > closed.Number {
			closed = pull
		}
	}
	if closed.Number == 0 {
		return Pull{}, nil
	}
	head, err := s.head(ctx, branch)
	if err != nil || (head != "" && head != closed.HeadSHA) {
		return Pull{}, err
	}
	return closed, nil
}

func (r *Repo) pullsFrom(ctx context.Context, s session, branch, state string) ([]Pull, error) {
	me, err := r.app.whoAmI(ctx)
	if err != nil {
		return nil, err
	}
	var pulls []Pull
	err = eachPage(func(page github.ListOptions) (*github.Response, error) {
		options := &github.PullRequestListOptions{State: state, Head: s.owner + ":" + branch, ListOptions: page}
		listed, reply, err := s.PullRequests.List(ctx, s.owner, s.name, options)
		for _, pull := range listed {
			// GitHub's filter also matches a fork under the same owner.
			if pull.GetHead().GetRef() == branch && pull.GetHead().GetRepo().GetID() == r.id {
				pulls = append(pulls, pullOf(pull, pull.GetUser().GetLogin() == me.BotLogin))
			}
		}
		return reply, err
	})
	if err != nil {
		return nil, err
	}
	return pulls, nil
}

func pullOf(pull *github.PullRequest, ours bool) Pull {
	return Pull{
		Number: pull.GetNumber(), HTMLURL: pull.GetHTMLURL(), HeadSHA: pull.GetHead().GetSHA(),
		Open: pull.GetState() == "open", Draft: pull.GetDraft(), Ours: ours,
		Branch: pull.GetHead().GetRef(), Base: pull.GetBase().GetRef(), Body: pull.GetBody(),
		Merged: pull.MergedAt != nil, // Lists leave "merged" out.
	}
}
