package fakehub

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

const tokenLifetime = time.Hour

// Token is an installation token that the hub has minted.
type Token struct {
	Value string
	// RepositoryIDs is empty if the token covers the whole installation.
	RepositoryIDs []int64
	// Permissions are those asked for, or all of the App's if none were.
	// Every token can also read metadata.
	Permissions map[string]string
	Revoked     bool
}

type token struct {
	Token
	installation *installation
	expiresAt    time.Time
}

// Tokens lists every token minted so far, oldest first.
func (h *Hub) Tokens() []Token {
	h.mu.Lock()
	defer h.mu.Unlock()
	var tokens []Token
	for _, t := range h.tokens {
		tokens = append(tokens, Token{t.Value, slices.Clone(t.RepositoryIDs), maps.Clone(t.Permissions), t.Revoked})
	}
	return tokens
}

// ExpireTokens ends the hour of every token minted so far.
func (h *Hub) ExpireTokens() {
	h.change(func() {
		for _, t := range h.tokens {
			t.expiresAt = time.Time{}
		}
	})
}

func createToken(c *call) reply {
	h := c.hub
	index := slices.IndexFunc(h.installations, func(i *installation) bool { return i.id == number(c.args[0]) && !i.deleted })
	if index < 0 {
		return notFound()
	}
	installation := h.installations[index]
	if installation.suspended() {
		return suspended()
	}
	var in struct {
		RepositoryIDs []int64 `json:"repository_ids"`
		Repositories  []string
		Permissions   map[string]string
	}
	if len(c.body) > 0 && !c.decode(&in) {
		return badJSON()
	}
	for _, name := range in.Repositories {
		var id int64
		if r := h.reposByName[strings.ToLower(installation.account+"/"+name)]; r != nil {
			id = r.ID
		}
		in.RepositoryIDs = append(in.RepositoryIDs, id)
	}
	var repositories []object
	for _, id := range in.RepositoryIDs {
		r := h.reposByID[id]
		if r == nil || !r.installed() || r.installation != installation {
			return unprocessable("There is at least one repository that does not exist or is not accessible to the parent installation.")
		}
		repositories = append(repositories, r.json())
	}
	for permission, level := range in.Permissions {
		if !covers(appPermissions()[permission], level) {
			return unprocessable("The permissions requested are not granted to this installation.")
		}
	}
	if len(in.Permissions) == 0 {
		in.Permissions = appPermissions()
	}
	t := &token{
		Token:        Token{Value: newTokenValue(), RepositoryIDs: in.RepositoryIDs, Permissions: in.Permissions},
		installation: installation,
		expiresAt:    time.Now().Add(tokenLifetime).UTC().Truncate(time.Second),
	}
	h.tokens, h.tokensByValue[t.Value] = append(h.tokens, t), t
	minted := object{"token": t.Value, "expires_at": t.expiresAt, "permissions": t.granted(), "repository_selection": "all"}
	if len(repositories) > 0 {
		minted["repository_selection"], minted["repositories"] = "selected", repositories
	}
	return created(minted)
}

// newTokenValue has GitHub's long form, ghs_APPID_JWT, of about 520 characters.
func newTokenValue() string {
	text := base64.RawURLEncoding.EncodeToString
	signature := make([]byte, 256)
	rand.Read(signature)
	claims := object{"iss": "github", "jti": rand.Text(), "sub": rand.Text(), "iat": time.Now().Unix()}
	return fmt.Sprintf("ghs_%d_%s.%s.%s", appID, text(encode(object{"alg": "RS256", "typ": "JWT"})), text(encode(claims)), text(signature))
}

func revokeToken(c *call) reply {
	c.token.Revoked = true
	return reply{status: http.StatusNoContent}
}

func (t *token) live() bool {
	return t != nil && !t.Revoked && !time.Now().After(t.expiresAt) && !t.installation.deleted
}

func (t *token) granted() map[string]string {
	granted := maps.Clone(t.Permissions)
	granted["metadata"] = "read"
	return granted
}

func (t *token) may(permission, level string) bool { return covers(t.granted()[permission], level) }

func (t *token) sees(r *Repo) bool {
	return r != nil && r.installed() && r.installation == t.installation && (len(t.RepositoryIDs) == 0 || slices.Contains(t.RepositoryIDs, r.ID))
}

func covers(held, wanted string) bool {
	return wanted == "read" && held != "" || wanted == "write" && held == "write"
}
