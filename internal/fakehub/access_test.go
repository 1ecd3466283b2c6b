package fakehub

import (
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

func TestJWTIsVerified(t *testing.T) {
	w := newWorld(t)
	now := time.Now().Unix()
	good := jwt.MapClaims{"iss": w.hub.AppID, "iat": now - 60, "exp": now + 540}
	w.signed(good).get("/api/v3/app").want(200).has("slug", "draftproof").has("owner.login", "octo-org")

	for phrase, change := range map[string]object{
		"('iss')":     {"iss": "7"},
		"('iat')":     {"iat": now + 120},
		"future time": {"exp": now - 1},
		"too far":     {"exp": now + 720},
	} {
		w.signed(merge(object{}, good, change)).get("/api/v3/app").want(401, phrase)
	}
	otherKey := must(jwt.NewWithClaims(jwt.SigningMethodRS256, good).SignedString(must(rsa.GenerateKey(rand.Reader, 1024))))
	otherMethod := must(jwt.NewWithClaims(jwt.SigningMethodRS512, good).SignedString(must(appKey())))
	for _, credential := range []string{otherKey, otherMethod, w.token, ""} {
		w.holding(credential).post(tokensPath(w.repo), object{}).want(401, "could not be decoded")
	}
	w.asApp().get(repoAPI).want(401)
}

func TestTokensNarrowButNeverWiden(t *testing.T) {
	w := newWorld(t)
	sibling := must(w.hub.CreateRepo("octo-org/gadgets", Seed{}))
	foreign := must(w.hub.CreateRepo("other-org/widgets", Seed{}))
	equal(t, sibling.InstallationID, w.repo.InstallationID)

	minted := w.asApp().post(tokensPath(w.repo), object{"repository_ids": []int64{w.repo.ID}, "permissions": object{"issues": "read"}}).
		want(201).has("repositories.*.name", "widgets").has("permissions", "map[issues:read metadata:read]")
	narrow := w.holding(minted.text("token"))
	if !regexp.MustCompile(`^ghs_\d+_[\w-]+\.[\w-]+\.[\w-]{300,}$`).MatchString(narrow.token) {
		t.Errorf("%s is not of the long form", narrow.token)
	}
	equal(t, w.hub.Tokens()[1], Token{narrow.token, []int64{w.repo.ID}, map[string]string{"issues": "read"}, false})
	narrow.get(repoAPI).want(200)
	narrow.get("/api/v3/repos/octo-org/gadgets").want(404)
	narrow.get(fmt.Sprint("/api/v3/repositories/", sibling.ID)).want(404)
	w.get("/api/v3/repos/octo-org/gadgets").want(200)
	w.get("/api/v3/repos/other-org/widgets").want(404)

	for _, scope := range []object{
		{"repository_ids": []int64{foreign.ID}},
		{"permissions": object{"workflows": "write"}},
		{"permissions": object{"metadata": "write"}},
		{"permissions": object{"contents": "admin"}},
	} {
		w.asApp().post(tokensPath(w.repo), scope).want(422)
	}
}

func TestEachEndpointNeedsItsPermission(t *testing.T) {
	w := newWorld(t)
	issue := must(w.repo.OpenIssue("outsider", "Bug", ""))
	comment := must(issue.Comment("outsider", "Me too"))
	must(w.repo.Push("maintainer", "topic", map[string]string{"b": "b"}))
	must(w.repo.OpenPull("maintainer", "topic", "Topic"))

	for _, c := range []struct{ method, path, permission string }{
		{"GET", "/issues/1", "issues"},
		{"GET", "/issues/1/comments", "issues"},
		{"POST", "/issues/1/comments", "issues"},
		{"PATCH", fmt.Sprint("/issues/comments/", comment), "issues"},
		{"POST", "/issues/2/comments", "pull_requests"},
		{"GET", "/git/ref/heads/main", "contents"},
		{"GET", "/git/matching-refs/heads/", "contents"},
		{"GET", "/git/commits/" + w.base, "contents"},
		{"POST", "/git/blobs", "contents"},
		{"POST", "/git/trees", "contents"},
		{"POST", "/git/commits", "contents"},
		{"POST", "/git/refs", "contents"},
		{"GET", "/pulls", "pull_requests"},
		{"GET", "/pulls/2", "pull_requests"},
		{"POST", "/pulls", "pull_requests"},
		{"GET", "/commits/main/check-runs", "checks"},
		{"POST", "/check-runs", "checks"},
	} {
		// An empty write that is let in fails validation.
		level, admitted := "write", 422
		allBut := appPermissions()
		allBut[c.permission] = "read"
		if c.method == http.MethodGet {
			level, admitted = "read", 200
			delete(allBut, c.permission)
		}
		refused := w.mint(w.repo, object{"permissions": allBut}).do(c.method, repoAPI+c.path, object{}).want(403, "not accessible by integration")
		equal(t, refused.header.Get("X-Accepted-GitHub-Permissions"), c.permission+"="+level)
		w.permitted(c.permission, level).do(c.method, repoAPI+c.path, object{}).want(admitted)
	}
}

func TestTokensEnd(t *testing.T) {
	w := newWorld(t)
	revoked := w.mint(w.repo, object{})
	revoked.do("DELETE", "/api/v3/installation/token", nil).want(204)
	revoked.get(repoAPI).want(401, "Bad credentials")
	equal(t, w.hub.Tokens()[1].Revoked, true)

	w.get(repoAPI).want(200)
	w.hub.ExpireTokens()
	w.get(repoAPI).want(401)
	w.mint(w.repo, object{}).get(repoAPI).want(200)
}

func TestSuspendedAndUninstalled(t *testing.T) {
	w := newWorld(t)
	w.repo.Suspend()
	w.get(repoAPI).want(403, "suspended")
	w.asApp().post(tokensPath(w.repo), object{}).want(403, "suspended")
	must(w.repo.OpenIssue("outsider", "Unheard", ""))

	succeed(w.repo.Uninstall())
	w.get(repoAPI).want(401)
	w.asApp().post(tokensPath(w.repo), object{}).want(404)
	equal(t, w.events(), []string{"installation.created", "installation.suspend", "installation.deleted"})
}

func TestRequiredHeaders(t *testing.T) {
	w := newWorld(t)
	w.header = map[string]string{"User-Agent": ""}
	w.get(repoAPI).want(403, "User-Agent")
	w.header = map[string]string{"X-GitHub-Api-Version": "2020-01-01"}
	w.get(repoAPI).want(400)
	w.header = map[string]string{"X-GitHub-Api-Version": "2022-11-28"}
	w.get(repoAPI).want(200)
}

func TestFormerNameRedirectsUntilItIsTaken(t *testing.T) {
	w := newWorld(t)
	must(w.repo.OpenIssue("outsider", "Bug", ""))
	must(w.repo.Push("maintainer", "a/#b", map[string]string{"b": "b"}))
	w.get("/api/v3/repos/Octo-Org/WIDGETS").want(200)
	succeed(w.repo.Rename("sprockets"))

	location := w.get(repoAPI).want(301).header.Get("Location")
	equal(t, location, fmt.Sprint(w.hub.URL, "/api/v3/repositories/", w.repo.ID))
	w.get(location).want(200).has("full_name", "octo-org/sprockets")
	w.get(w.get(repoAPI+"/git/ref/heads/a/%23b").want(301).header.Get("Location")).want(200).has("ref", "refs/heads/a/#b")
	body := object{"body": "Hello"}
	w.post(w.post(repoAPI+"/issues/1/comments", body).want(307).header.Get("Location"), body).want(201)

	successor := must(w.hub.CreateRepo("octo-org/widgets", Seed{}))
	w.get(repoAPI).want(200).has("id", fmt.Sprint(successor.ID))
	if w.repo.Rename("Widgets") == nil {
		t.Error("a name in use was taken")
	}
}

func TestArchivedRepositoryIsReadOnly(t *testing.T) {
	w := newWorld(t)
	issue := must(w.repo.OpenIssue("outsider", "Bug", ""))
	next := w.commit(w.base, "Next", nil)
	w.repo.Archive()
	w.get(repoAPI).want(200).has("archived", "true")
	w.post(repoAPI+"/issues/1/comments", object{"body": "Hello"}).want(403, "archived")
	w.branch("topic", next).want(403, "archived")
	w.swap(w.repo, "main", w.base, next, false).want(200, "archived")
	if issue.Label("maintainer", "bug") == nil {
		t.Error("an archived issue was labelled")
	}
}

func TestEmptyRepositoryHasNoGitData(t *testing.T) {
	w := newWorld(t)
	empty := must(w.hub.CreateRepo("octo-org/empty", Seed{}))
	const api = "/api/v3/repos/octo-org/empty"
	w.get(api+"/git/ref/heads/main").want(409, "empty")
	w.post(api+"/git/blobs", object{"content": "x"}).want(409)
	sha := must(empty.Push("maintainer", "main", map[string]string{"a": "a"}))
	w.get(api+"/git/ref/heads/main").want(200).has("object.sha", sha)
}

func TestRolesReadAsPermissions(t *testing.T) {
	w := newWorld(t)
	for role, permission := range map[string]string{"": "none", "read": "read", "triage": "read", "write": "write", "maintain": "write", "admin": "admin"} {
		w.repo.Grant("Octocat", role)
		w.get(repoAPI+"/collaborators/octocat/permission").want(200).has("permission", permission).has("role_name", role)
	}
	w.get(repoAPI+"/collaborators/octocat%2Fx/permission").want(200).has("permission", "none")
	w.get(repoAPI+"/collaborators/helper%5Bbot%5D/permission").want(200).has("user.type", "Bot").has("permission", "none")
}
