package fakehub

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// The App's OAuth client.
const (
	ClientID     = "Iv23liLocalGitHub000"
	ClientSecret = "client-secret-of-the-local-github"
)

// The steps of signing in, which the OpenAPI description leaves out.
const (
	OperationAuthorize = "apps/authorize-user"
	OperationExchange  = "apps/exchange-code"
)

// oauth is who has authorised the App.
type oauth struct {
	callbackURLs []string
	codes        map[string]consent
	tokens       []UserToken
}

type consent struct{ login, callbackURL, challenge string }

// UserToken is a token that the hub has given the App for a person.
type UserToken struct {
	Value, Login string
	Revoked      bool
}

// SetCallbackURLs names the only places that a sign-in may return to. Until then, any will do.
func (h *Hub) SetCallbackURLs(addresses ...string) {
	h.change(func() { h.oauth.callbackURLs = addresses })
}

// UserTokens lists every person's token so far, oldest first.
func (h *Hub) UserTokens() []UserToken {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.oauth.tokens)
}

// RevokeAuthorization ends a person's tokens, as they can in their settings.
func (h *Hub) RevokeAuthorization(login string) {
	h.change(func() {
		for n, t := range h.oauth.tokens {
			h.oauth.tokens[n].Revoked = t.Revoked || strings.EqualFold(t.Login, login)
		}
	})
}

// authorizePage posts to its own address. There are no passwords: a person is whoever they type.
const authorizePage = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Authorize Draftproof</title>
<h1>Authorize Draftproof</h1>
<form method="post">
<label>Sign in to the local GitHub as <input id="login" name="login" value="maintainer" required autofocus></label>
<button id="authorize">Authorize</button> <button id="cancel" name="cancel" value="1">Cancel</button>
</form>`

func authorize(c *call) reply {
	state := &c.hub.oauth
	callback, err := url.Parse(c.query("redirect_uri"))
	switch {
	case c.query("client_id") != ClientID:
		return notFound()
	case err != nil || !callback.IsAbs() || len(state.callbackURLs) > 0 && !slices.Contains(state.callbackURLs, c.query("redirect_uri")):
		return outsideAPI(http.StatusBadRequest, "text/html", "The redirect_uri is not associated with this application: "+template.HTMLEscapeString(c.query("redirect_uri")))
	case c.query("code_challenge") != "" && c.query("code_challenge_method") != "S256":
		return outsideAPI(http.StatusBadRequest, "text/html", "The code_challenge_method must be S256.")
	case !c.writes():
		return outsideAPI(http.StatusOK, "text/html", authorizePage)
	}
	form, _ := url.ParseQuery(string(c.body)) // what cannot be read names nobody
	answer := url.Values{"state": {c.query("state")}}
	if form.Has("cancel") || form.Get("login") == "" {
		answer.Set("error", "access_denied")
	} else {
		answer.Set("code", rand.Text())
		state.codes[answer.Get("code")] = consent{form.Get("login"), c.query("redirect_uri"), c.query("code_challenge")}
	}
	callback.RawQuery = answer.Encode()
	return reply{status: http.StatusFound, stream: http.RedirectHandler(callback.String(), http.StatusFound)}
}

// exchangeCode reports its errors with status 200, and in JSON only when asked, as GitHub does.
func exchangeCode(c *call) reply {
	var in map[string]string
	if !c.decode(&in) {
		return badJSON()
	}
	state := &c.hub.oauth
	given, known := state.codes[in["code"]]
	delete(state.codes, in["code"])
	digest := sha256.Sum256([]byte(in["code_verifier"]))

	key, value := "error", ""
	switch {
	case in["client_id"] != ClientID || in["client_secret"] != ClientSecret:
		value = "incorrect_client_credentials"
	case !known, given.challenge != "" && given.challenge != base64.RawURLEncoding.EncodeToString(digest[:]):
		value = "bad_verification_code"
	case in["redirect_uri"] != "" && in["redirect_uri"] != given.callbackURL:
		value = "redirect_uri_mismatch"
	default:
		key, value = "access_token", "ghu_"+(rand.Text() + rand.Text())[:36]
		state.tokens = append(state.tokens, UserToken{Value: value, Login: given.login})
	}
	if c.request.Header.Get("Accept") != "application/json" {
		return outsideAPI(http.StatusOK, "application/x-www-form-urlencoded", url.Values{key: {value}}.Encode())
	}
	return outsideAPI(http.StatusOK, "application/json", string(encode(object{key: value})))
}

// outsideAPI is a reply of the web host, which Config.Observe does not see.
func outsideAPI(status int, mediaType, body string) reply {
	return reply{status: status, stream: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // a client may leave at any time
	})}
}
