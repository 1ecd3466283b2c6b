package fakehub

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

const maxJWTLifetime = 10 * time.Minute

func appPermissions() map[string]string {
	return map[string]string{"metadata": "read", "contents": "write", "issues": "write", "pull_requests": "write", "checks": "write", "actions": "read"}
}

func appEvents() []string {
	return strings.Fields("issues issue_comment pull_request pull_request_review pull_request_review_comment push repository workflow_run")
}

func getApp(c *call) reply { return found(c.hub.appJSON()) }

func (h *Hub) appJSON() object {
	page := h.URL + "/github-apps/" + AppSlug
	since := time.Unix(0, 0).UTC()
	return object{
		"id": appID, "node_id": nodeID("A", appID), "slug": AppSlug, "name": "Draftproof", "description": nil,
		"owner": h.accountJSON(h.config.Owner), "external_url": page, "html_url": page,
		"created_at": since, "updated_at": since, "permissions": appPermissions(), "events": appEvents(),
	}
}

// withJWT admits the App itself.
func withJWT(next handler) handler {
	return func(c *call) reply {
		if problem := c.hub.jwtProblem(c.request.Header.Get("Authorization")); problem != "" {
			return failure(http.StatusUnauthorized, problem)
		}
		return next(c)
	}
}

func (h *Hub) jwtProblem(authorization string) string {
	signed, bearer := strings.CutPrefix(authorization, "Bearer ")
	claims := jwt.MapClaims{}
	parser := jwt.NewParser(jwt.WithValidMethods([]string{"RS256"}), jwt.WithoutClaimsValidation())
	_, err := parser.ParseWithClaims(signed, claims, func(*jwt.Token) (any, error) { return h.publicKey, nil })
	now := time.Now()
	switch {
	case !bearer || err != nil:
		return "A JSON web token could not be decoded"
	case fmt.Sprint(claims["iss"]) != strconv.Itoa(appID):
		return "'Issuer' claim ('iss') does not name this App"
	case !claims.VerifyIssuedAt(now.Unix(), true):
		return "'Issued at' claim ('iat') must be an Integer representing the time that the assertion was issued"
	case !claims.VerifyExpiresAt(now.Unix(), true):
		return "'Expiration time' claim ('exp') must be a numeric value representing the future time at which the assertion expires"
	case claims.VerifyExpiresAt(now.Add(maxJWTLifetime).Unix(), true):
		return "'Expiration time' claim ('exp') is too far in the future"
	}
	return ""
}
