package app

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

// Repo is one job's handle on one repository. It is keyed on ids, so it survives
// a rename, and it is safe for concurrent use.
type Repo struct {
	app            *App
	installationID int64
	id             int64
	record         record.Func
	throttle       *throttle
	reader         *access
	// fullName stands in for id in the handle on a submodule.
	fullName string
}

// Info describes a repository as it is now.
type Info struct {
	FullName, Owner, DefaultBranch, HTMLURL string
	// CloneURL comes from the configured address, never from a reply, since git sends a token there.
	CloneURL string
	Archived bool
}

// Repo returns a handle that puts its tokens and writes on the record through rec. Close it when the job ends.
func (a *App) Repo(installationID, repoID int64, rec record.Func) *Repo {
	shared, _ := a.throttles.LoadOrStore(installationID, &throttle{app: a, installationID: installationID})
	r := &Repo{app: a, installationID: installationID, id: repoID, record: rec, throttle: shared.(*throttle)}
	r.reader = &access{repo: r, permissions: toRead}
	return r
}

// Close revokes the read token, even if ctx is cancelled.
func (r *Repo) Close(ctx context.Context) { r.reader.revoke(ctx) }

// Info looks the repository up.
func (r *Repo) Info(ctx context.Context) (info Info, err error) {
	err = r.reader.do(ctx, func(s session) error {
		repository, _, err := s.Repositories.GetByID(ctx, r.id)
		if err != nil {
			return err
		}
		owner := repository.GetOwner().GetLogin()
		page := r.app.addresses.web + "/" + url.PathEscape(owner) + "/" + url.PathEscape(repository.GetName())
		info = Info{
			FullName: repository.GetFullName(), Owner: owner, DefaultBranch: repository.GetDefaultBranch(),
			HTMLURL: page, CloneURL: page + ".git", Archived: repository.GetArchived(),
		}
		return nil
	})
	return info, err
}

// GitToken returns a read-only token for git, valid until Close and for ten minutes at least.
func (r *Repo) GitToken(ctx context.Context) (token string, err error) {
	err = r.reader.do(ctx, func(s session) error {
		// git gives up at the first 401, so see the token work before handing it over.
		if _, _, err := s.Repositories.GetByID(ctx, s.token.repository.GetID()); err != nil {
			return err
		}
		token = s.token.value
		return nil
	})
	return token, err
}

// CanWrite asks GitHub whether login is a person with write access right now. A bot never is.
func (r *Repo) CanWrite(ctx context.Context, login string) (can bool, err error) {
	if login == "" || strings.HasSuffix(login, "[bot]") {
		return false, nil
	}
	err = r.reader.do(ctx, func(s session) error {
		level, _, err := s.Repositories.GetPermissionLevel(ctx, s.owner, s.name, url.PathEscape(login))
		if hasStatus(err, http.StatusNotFound) {
			return nil
		}
		can = level.GetPermission() == "write" || level.GetPermission() == "admin"
		return err
	})
	return can, err
}

// write runs one step with a token of its own, which is revoked whatever happens.
func (r *Repo) write(ctx context.Context, permissions github.InstallationPermissions, attempt func(session) error) error {
	writer := &access{repo: r, permissions: permissions}
	defer writer.revoke(ctx)
	return writer.do(ctx, attempt)
}

// send makes one write request: paced, then on the record.
func (r *Repo) send(ctx context.Context, action record.Action, request func(result detail) error) error {
	if err := r.throttle.pace(ctx); err != nil {
		return err
	}
	return r.onRecord(ctx, action, request)
}

// MaxTextBytes is the longest comment, pull request body, check summary or check text that GitHub is sure to take.
const MaxTextBytes = 65535

// checkLength refuses early, because GitHub has been seen to drop an oversized edit and report success.
func checkLength(what, text string) error {
	if len(text) <= MaxTextBytes {
		return nil
	}
	return &Refusal{
		Reason: fmt.Sprintf("The %s is %d bytes long, and GitHub takes %d.", what, len(text), MaxTextBytes),
		Remedy: bugRemedy,
	}
}
