package app

import (
	"context"
	"net/url"
	"time"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

// Installation is the App on one account.
type Installation struct {
	ID               int64
	Account, HTMLURL string
	CreatedAt        time.Time
	Suspended        bool
	// Permissions and Events are those that the account has accepted, which can be fewer than the App asks for.
	Permissions map[string]string
	Events      []string
}

// Repository is one that an installation covers.
type Repository struct {
	ID            int64  `json:"id"`
	FullName      string `json:"full_name"`
	DefaultBranch string `json:"default_branch"`
	Archived      bool   `json:"archived"`
}

// Installations lists every account that has installed the App, served or not.
func (a *App) Installations(ctx context.Context) (installations []Installation, err error) {
	err = a.asItself(ctx, func(client *github.Client) error {
		installations = nil
		return eachPage(func(page github.ListOptions) (*github.Response, error) {
			// go-github's own type has a field for each permission.
			var listed []struct {
				ID          int64
				Account     struct{ Login string }
				HTMLURL     string     `json:"html_url"`
				CreatedAt   time.Time  `json:"created_at"`
				SuspendedAt *time.Time `json:"suspended_at"`
				Permissions map[string]string
				Events      []string
			}
			reply, err := get(ctx, client, pageAddress("app/installations", url.Values{}, page.Page), "", &listed)
			for _, i := range listed {
				installations = append(installations, Installation{i.ID, i.Account.Login, i.HTMLURL, i.CreatedAt, i.SuspendedAt != nil, i.Permissions, i.Events})
			}
			return reply, err
		})
	})
	if err != nil {
		return nil, err
	}
	return installations, nil
}

// Repositories lists an installation's repositories. It takes the only kind of token
// that covers more than one, which can read nothing but their metadata.
func (a *App) Repositories(ctx context.Context, installationID int64, rec record.Func) ([]Repository, error) {
	lister := a.lister(installationID, rec, &Usage{})
	defer lister.access.revoke(ctx)
	return lister.repositories(ctx)
}

func (a *App) lister(installationID int64, rec record.Func, usage *Usage) *Feed {
	return newFeed(&access{repo: a.Repo(installationID, 0, rec), listsOnly: true}, usage)
}

func (f *Feed) repositories(ctx context.Context) ([]Repository, error) {
	type page struct{ Repositories []Repository }
	return everyPage(ctx, f, "/installation/repositories", url.Values{}, func(p page) []Repository { return p.Repositories })
}

// asItself makes calls with the App's JWT, again after a brief fault.
func (a *App) asItself(ctx context.Context, calls func(*github.Client) error) error {
	return a.retry(ctx, func() error { return a.throttle.run(ctx, func() error { return a.withJWT(calls) }) })
}
