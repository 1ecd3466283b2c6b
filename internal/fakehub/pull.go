package fakehub

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

const maxTitleCharacters = 256

// Pull is a pull request as it stands.
type Pull struct {
	Number                           int
	Title, Body, Head, Base, HeadSHA string
	Draft, Open, Merged              bool
	HTMLURL                          string
	// Reviewers were asked for a review and have not given one since.
	Reviewers []string
}

type pull struct {
	*Issue
	head, base            string
	draft                 bool
	commits               int64
	lastHead              string // when it was opened, pushed to or closed
	mergedBy, mergeCommit string
	reviewers             []string
	reviews               []object
	reviewComments        []*reviewComment
}

// Pulls lists the pull requests, oldest first.
func (r *Repo) Pulls() []Pull {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	var pulls []Pull
	for _, p := range r.pulls() {
		pulls = append(pulls, Pull{p.Number, p.title, p.body, p.head, p.base, p.headSHA(), p.draft, p.open(), p.merged(), p.webURL(), slices.Clone(p.reviewers)})
	}
	return pulls
}

// OpenPull opens a person's pull request from head into the default branch, not as a draft.
func (r *Repo) OpenPull(author, head, title string) (number int, err error) {
	return r.OpenPullInto(author, head, r.defaultBranch, title)
}

// OpenPullInto is OpenPull for any base.
func (r *Repo) OpenPullInto(author, head, base, title string) (number int, err error) {
	err = r.act(func() error {
		if err := r.openPull(author, pullRequest{Title: title, Head: head, Base: base}).refusal(); err != nil {
			return fmt.Errorf("open a pull request from %s: %w", head, err)
		}
		number = len(r.issues)
		return nil
	})
	return number, err
}

// MarkReady takes an open pull request out of draft.
func (r *Repo) MarkReady(actor string, number int) error {
	return r.actOnOpenPull(number, func(p *pull) error {
		if !p.draft {
			return fmt.Errorf("pull request %d is not a draft", number)
		}
		p.draft = false
		p.emit("ready_for_review", actor, nil)
		return nil
	})
}

// ClosePull closes a pull request without merging it.
func (r *Repo) ClosePull(actor string, number int) error {
	return r.actOnOpenPull(number, func(p *pull) error {
		p.close(actor)
		return nil
	})
}

// ReopenPull reopens a pull request that was not merged, if both of its branches exist.
func (r *Repo) ReopenPull(actor string, pullNumber int) error {
	return r.actOnPull(pullNumber, func(p *pull) error { return p.reopen(actor) })
}

func (p *pull) reopen(actor string) error {
	branches := p.repo.git.branches()
	switch {
	case p.merged():
		return fmt.Errorf("pull request %d was merged", p.Number)
	case branches[p.head] == "" || branches[p.base] == "":
		return fmt.Errorf("the branch %s or %s has been deleted", p.head, p.base)
	case p.repo.hasOpenPull(p.head, p.base):
		return fmt.Errorf("there is already an open pull request from %s", p.head)
	}
	p.closedAt = time.Time{}
	p.emit("reopened", actor, nil)
	return nil
}

// EditPull replaces a pull request's body.
func (r *Repo) EditPull(actor string, pullNumber int, body string) error {
	return r.actOnPull(pullNumber, func(p *pull) error {
		p.edit(actor, p.title, body)
		return nil
	})
}

// Conversation is a pull request as an issue, or nil if there is no such pull request.
func (r *Repo) Conversation(pullNumber int) *Issue {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	if p := r.pull(int64(pullNumber)); p != nil {
		return p.Issue
	}
	return nil
}

func (r *Repo) actOnPull(number int, f func(*pull) error) error {
	return r.act(func() error {
		p := r.pull(int64(number))
		if p == nil {
			return fmt.Errorf("%s has no pull request %d", r.fullName(), number)
		}
		return f(p)
	})
}

func (r *Repo) actOnOpenPull(number int, f func(*pull) error) error {
	return r.actOnPull(number, func(p *pull) error {
		if !p.open() {
			return fmt.Errorf("pull request %d is closed", number)
		}
		return f(p)
	})
}

// follow brings an open pull request in line with a push.
func (p *pull) follow(actor string, push push) (err error) {
	switch {
	case !p.open():
	case push.after == zeroSHA && (push.branch == p.head || push.branch == p.base):
		p.close(actor)
	case push.branch == p.head:
		p.lastHead = push.after
		p.commits, err = p.repo.git.countCommits(headsRef+p.base, push.after)
		p.emit("synchronize", actor, object{"before": push.before, "after": push.after})
	}
	return err
}

func (p *pull) merged() bool { return p.mergeCommit != "" }

func (r *Repo) hasOpenPull(head, base string) bool {
	return slices.ContainsFunc(r.pulls(), func(p *pull) bool { return p.open() && p.head == head && p.base == base })
}

func (r *Repo) pull(number int64) *pull {
	if issue := r.issue(number); issue != nil {
		return issue.pull
	}
	return nil
}

func (r *Repo) pulls() []*pull {
	var pulls []*pull
	for _, issue := range r.issues {
		if issue.pull != nil {
			pulls = append(pulls, issue.pull)
		}
	}
	return pulls
}

// headSHA follows the branch for as long as the pull request is open.
func (p *pull) headSHA() string {
	if !p.open() {
		return p.lastHead
	}
	return cmp.Or(p.repo.git.branches()[p.head], p.lastHead)
}

func (r *Repo) headLabel(branch string) string { return r.installation.account + ":" + branch }
