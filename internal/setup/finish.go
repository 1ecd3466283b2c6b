package setup

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"github.com/draftproof/draftproof/app"
)

const githubPatience = time.Minute

var (
	strangeReturn = notice{
		Title: "This is not the App that was asked for",
		Text:  "Nothing was stored. The address does not belong to the form that this browser sent last. If GitHub has created an App, delete it under Settings, Developer settings, GitHub Apps.",
		Again: true,
	}
	spentCode = notice{
		Title: "GitHub no longer has the App’s secrets",
		Text:  "It hands them over once, within an hour. Delete the App under Settings, Developer settings, GitHub Apps, and start again. To keep it instead, generate a private key there and follow “By hand” in docs/setup.md.",
		Again: true,
	}
)

// finish stores the App that GitHub has created, and sends the browser on to install it. Reloading the page tries again.
func (s *Server) finish(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	visit, code := s.pending(), r.URL.Query().Get("code")
	if code == "" || !same(r.URL.Query().Get("state"), visit.State) || !same(digest(cookieOf(r)), visit.Browser) {
		strangeReturn.show(w, http.StatusForbidden)
		return
	}
	// The code works once, so go on even if the browser leaves.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), githubPatience)
	defer cancel()
	stored := visit.Settings
	if stored.App = s.unsaved[code]; stored.App.ID == 0 {
		var err error
		if stored.App, err = app.Register(ctx, stored.GitHubURL, code); errors.Is(err, app.ErrNotFound) {
			spentCode.show(w, http.StatusGone)
			return
		} else if err != nil {
			notice{Title: "GitHub did not hand over the App", Cause: sentence(err), Text: "Reload this page within the hour to try again."}.show(w, http.StatusBadGateway)
			return
		}
		s.unsaved[code] = stored.App
	}

	lacksSecret := visit.Webhook && stored.App.WebhookSecret == ""
	if lacksSecret {
		stored.App.WebhookSecret = rand.Text() + rand.Text()
	}
	if err := write(File(s.config.DataDir), stored); err != nil {
		notice{
			Title: "The App cannot be stored", Cause: sentence(err),
			Text: "Its secrets are only in memory, so keep the service running. Make room in the data folder, or let this user write to it, and reload this page.",
		}.show(w, http.StatusInternalServerError)
		return
	}
	if lacksSecret {
		if err := shareSecret(ctx, stored); err != nil {
			notice{
				Title: "The webhook has no secret yet", Cause: sentence(err),
				Text: "Reload this page to try again. Or copy webhook_secret from " + File(s.config.DataDir) + " to the App’s settings on GitHub, restart the service and install the App.",
			}.show(w, http.StatusBadGateway)
			return
		}
	}
	s.config.Log.Info("stored the GitHub App", "id", stored.App.ID, "install", stored.App.InstallURL(), "file", File(s.config.DataDir))
	s.close()
	http.SetCookie(w, &http.Cookie{Name: cookieName, Path: formPath, MaxAge: -1})
	http.Redirect(w, r, stored.App.InstallURL(), http.StatusSeeOther)
}

// shareSecret gives GitHub our webhook secret, where it made none: unsigned deliveries would all be refused.
func shareSecret(ctx context.Context, stored Stored) error {
	github, err := app.New(app.Config{WebURL: stored.GitHubURL, AppID: stored.App.ID, PrivateKey: []byte(stored.App.PrivateKey)})
	if err != nil {
		return err
	}
	return github.SetWebhookSecret(ctx, stored.App.WebhookSecret)
}
