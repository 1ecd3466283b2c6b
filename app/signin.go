package app

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/google/go-github/v66/github"
)

// ErrSignedOut means that a person's token has expired or was revoked.
var ErrSignedOut = errors.New("GitHub no longer accepts the person's token")

// SignIn is the App's OAuth client. A person's token is used only to ask who they are and where they may write.
type SignIn struct {
	App                    *App
	ClientID, ClientSecret string
	// CallbackURL must be one of the App's callback URLs on GitHub.
	CallbackURL string
}

// AuthorizeURL is where a browser goes to sign in. The verifier is PKCE's, and stays out of the address.
func (s SignIn) AuthorizeURL(state, verifier string) string {
	challenge := sha256.Sum256([]byte(verifier))
	return s.App.addresses.web + "/login/oauth/authorize?" + url.Values{
		"client_id": {s.ClientID}, "redirect_uri": {s.CallbackURL}, "state": {state}, "allow_signup": {"false"},
		"code_challenge": {base64.RawURLEncoding.EncodeToString(challenge[:])}, "code_challenge_method": {"S256"},
	}.Encode()
}

// Exchange trades the code that the browser brought back for the person's token. A code works once, so it is not retried.
func (s SignIn) Exchange(ctx context.Context, code, verifier string) (string, error) {
	client := s.App.client(askingForJSON{s.App.network})
	request, err := client.NewRequest(http.MethodPost, s.App.addresses.web+"/login/oauth/access_token", map[string]string{
		"client_id": s.ClientID, "client_secret": s.ClientSecret, "redirect_uri": s.CallbackURL, "code": code, "code_verifier": verifier,
	})
	if err != nil {
		return "", err
	}
	var reply struct {
		Token string `json:"access_token"`
		Error string `json:"error"` // comes with status 200
	}
	if _, err := client.Do(ctx, request, &reply); err != nil {
		return "", fmt.Errorf("finish the sign-in: %w", err)
	}
	switch {
	case reply.Token != "":
		return reply.Token, nil
	case reply.Error == "incorrect_client_credentials":
		return "", &Refusal{"GitHub does not accept the App's client id and secret.", "Check DRAFTPROOF_CLIENT_ID and DRAFTPROOF_CLIENT_SECRET."}
	case reply.Error == "redirect_uri_mismatch":
		return "", &Refusal{"GitHub does not know the callback URL.", "Add " + s.CallbackURL + " on the App's settings page."}
	case reply.Error == "unverified_user_email":
		return "", &Refusal{"Your email address is not verified on GitHub.", "Verify it, then sign in again."}
	default:
		return "", &Refusal{"GitHub refused the sign-in code, which works once and for ten minutes.", "Sign in again."}
	}
}

// askingForJSON carries the exchange, whose body holds the client secret: it follows no redirect and passes on no error's body.
type askingForJSON struct{ network http.RoundTripper }

func (t askingForJSON) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Accept", "application/json")
	reply, err := t.network.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if reply.StatusCode != http.StatusOK {
		reply.Body.Close()
		return nil, fmt.Errorf("GitHub answered %d", reply.StatusCode)
	}
	reply.Body = http.MaxBytesReader(nil, reply.Body, maxReplyBytes)
	return reply, nil
}

// Login says whose token it is.
func (s SignIn) Login(ctx context.Context, token string) (login string, err error) {
	err = s.asPerson(ctx, token, func(client *github.Client) error {
		user, _, err := client.Users.Get(ctx, "")
		if login = user.GetLogin(); err == nil && login == "" {
			return errors.New("GitHub's reply names nobody")
		}
		return err
	})
	return login, err
}

// Writable lists, in order, the ids of the repositories that have the App and that the token's owner may push to.
func (s SignIn) Writable(ctx context.Context, token string) (ids []int64, err error) {
	err = s.asPerson(ctx, token, func(client *github.Client) error {
		ids = []int64{}
		return eachPage(func(page github.ListOptions) (*github.Response, error) {
			installations, reply, err := client.Apps.ListUserInstallations(ctx, &page)
			for _, installation := range installations {
				if err == nil && installation.SuspendedAt == nil {
					ids, err = appendWritable(ctx, client, ids, installation.GetID())
				}
			}
			return reply, err
		})
	})
	if err != nil {
		return nil, err
	}
	slices.Sort(ids)
	return ids, nil
}

func appendWritable(ctx context.Context, client *github.Client, ids []int64, installationID int64) ([]int64, error) {
	err := eachPage(func(page github.ListOptions) (*github.Response, error) {
		list, reply, err := client.Apps.ListUserRepos(ctx, installationID, &page)
		if err != nil {
			return nil, err
		}
		for _, repository := range list.Repositories {
			if repository.GetPermissions()["push"] {
				ids = append(ids, repository.GetID())
			}
		}
		return reply, nil
	})
	// An account that shuts the person out, by single sign-on or an allow list, takes only its own repositories away.
	if reply, ok := errors.AsType[*github.ErrorResponse](err); ok && !isLimit(reply) && hasStatus(err, http.StatusForbidden, http.StatusNotFound) {
		return ids, nil
	}
	return ids, err
}

// asPerson is not throttled with the App's calls: a person's token has a rate limit of its own.
func (s SignIn) asPerson(ctx context.Context, token string, attempt func(*github.Client) error) error {
	return s.App.retry(ctx, func() error {
		err := attempt(s.App.client(&transport{app: s.App, token: token}))
		if hasStatus(err, http.StatusUnauthorized) {
			return ErrSignedOut
		}
		return err
	})
}
