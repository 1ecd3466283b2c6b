package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

const (
	// renewMargin leaves a token that was just handed to git time for a long fetch.
	renewMargin = 10 * time.Minute
	// replicationTime is how long GitHub may answer 401 to a token that it has just minted.
	replicationTime = 6 * time.Second
)

// The permissions of each step. Every token may also read the repository's metadata.
var (
	toRead = github.InstallationPermissions{
		Contents: new("read"), Issues: new("read"), PullRequests: new("read"),
	}
	toComment = github.InstallationPermissions{Issues: new("write")}
	toPush    = github.InstallationPermissions{Contents: new("write")}
	toCheck   = github.InstallationPermissions{Checks: new("write")}
	toReadCI  = github.InstallationPermissions{Actions: new("read")}
	// Comments on a pull request need this one, although their addresses say "issues".
	toTendPull = github.InstallationPermissions{PullRequests: new("write")}
	// GitHub opens a pull request only for a caller who can read both branches.
	toOpenPull = github.InstallationPermissions{PullRequests: new("write"), Contents: new("read")}
)

// token is an installation token, with the repository as GitHub described it at minting.
type token struct {
	value      string
	minted     time.Time
	expires    time.Time
	repository *github.Repository
	worked     atomic.Bool
	rejected   atomic.Bool
}

// mayBeUnknown reports whether a 401 can mean "not yet" rather than "no longer".
func (t *token) mayBeUnknown() bool {
	return !t.worked.Load() && time.Since(t.minted) < replicationTime
}

// access is one set of permissions on one repository, and the tokens minted for it.
type access struct {
	repo        *Repo
	permissions github.InstallationPermissions
	// listsOnly trades every permission but metadata for a view of all the installation's repositories.
	listsOnly bool

	mu     sync.Mutex
	tokens []*token
}

// session is what one attempt works with.
type session struct {
	*github.Client
	owner, name string
	token       *token
}

// do runs an attempt with a live token, and again after a brief fault.
func (a *access) do(ctx context.Context, attempt func(session) error) error {
	return a.repo.app.retry(ctx, func() error {
		return a.repo.throttle.run(ctx, func() error {
			token, err := a.current(ctx)
			if err != nil {
				return err
			}
			err = attempt(a.session(token))
			switch {
			case err == nil:
				token.worked.Store(true)
			case hasStatus(err, http.StatusUnauthorized) && !token.mayBeUnknown():
				token.rejected.Store(true)
			case isLag(err):
				return asLag(err)
			}
			return err
		})
	})
}

func (a *access) session(token *token) session {
	app := a.repo.app
	home := fmt.Sprintf("%srepositories/%d", app.addresses.rest, a.repo.id)
	return session{
		Client: app.client(&transport{app: app, token: token.value, home: home, installationID: a.repo.installationID}),
		owner:  token.repository.GetOwner().GetLogin(),
		name:   token.repository.GetName(),
		token:  token,
	}
}

func (a *access) current(ctx context.Context) (*token, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.tokens) > 0 {
		newest := a.tokens[len(a.tokens)-1]
		if !newest.rejected.Load() && newest.expires.Sub(a.repo.app.clock.now()) > renewMargin {
			return newest, nil
		}
	}
	return a.mint(ctx)
}

func (a *access) mint(ctx context.Context) (*token, error) {
	r := a.repo
	permissions := a.permissions
	permissions.Metadata = new("read")
	options := &github.InstallationTokenOptions{RepositoryIDs: []int64{r.id}, Permissions: &permissions}
	if r.fullName != "" {
		options.RepositoryIDs, options.Repositories = nil, []string{path.Base(r.fullName)}
	}
	if a.listsOnly {
		options = &github.InstallationTokenOptions{Permissions: &github.InstallationPermissions{Metadata: new("read")}}
	}

	minted := &token{}
	err := r.onRecord(ctx, a.action(record.TokenMint), func(result detail) error {
		return r.app.withJWT(func(client *github.Client) error {
			reply, _, err := client.Apps.CreateInstallationToken(ctx, r.installationID, options)
			if err != nil {
				return err
			}
			if reply.GetToken() == "" {
				return errors.New("GitHub's reply holds no token")
			}
			// From here on the token exists, so it is kept for revoking whatever else fails.
			minted.value, minted.minted, minted.expires = reply.GetToken(), time.Now(), reply.GetExpiresAt().Time
			a.tokens = append(a.tokens, minted)
			result["expires_at"] = minted.expires
			if a.listsOnly {
				return nil
			}
			if len(reply.Repositories) != 1 || !r.is(reply.Repositories[0]) {
				return errors.New("GitHub minted a token that is not limited to the repository")
			}
			minted.repository = reply.Repositories[0]
			return nil
		})
	})
	if err != nil {
		minted.rejected.Store(true)
	}
	if hasStatus(err, http.StatusUnprocessableEntity) {
		return nil, &Refusal{
			Reason: "GitHub gave no token for the repository: " + githubsWords(err),
			Remedy: "Check that the App is installed on it. " + permissionRemedy,
		}
	}
	return minted, err
}

// revoke ends every token. It only takes power away, so nothing stops it: not a
// cancelled context, a rate limit or a record that cannot be written.
func (a *access) revoke(ctx context.Context) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, token := range a.tokens {
		action := a.action(record.TokenRevoke)
		noting, cancel := afterwards(ctx)
		_ = a.repo.note(noting, action, record.Intent, nil)
		cancel()
		call, cancel := afterwards(ctx)
		err := a.repo.app.retry(call, func() error {
			_, err := a.session(token).Apps.RevokeInstallationToken(call)
			if hasStatus(err, http.StatusUnauthorized) && !token.mayBeUnknown() {
				return nil // It has expired already.
			}
			return err
		})
		cancel()
		_ = a.repo.noteResult(ctx, action, nil, err)
	}
	a.tokens = nil
}

func (a *access) action(name record.Name) record.Action {
	permissions := map[string]string{"metadata": "read"}
	for name, level := range map[string]*string{
		"contents": a.permissions.Contents, "issues": a.permissions.Issues,
		"pull_requests": a.permissions.PullRequests, "checks": a.permissions.Checks, "actions": a.permissions.Actions,
	} {
		if level != nil {
			permissions[name] = *level
		}
	}
	return record.Action{Name: name, Detail: detail{"installation_id": a.repo.installationID, "permissions": permissions}}
}
