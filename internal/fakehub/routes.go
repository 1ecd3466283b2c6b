package fakehub

import (
	"net/http"
	"net/url"
	"regexp"
)

// The names of the operations that the OpenAPI description leaves out.
const (
	OperationGraphQL = "graphql"
	OperationFetch   = "git/fetch"
)

const (
	restPrefix = "/api/v3"
	// repoPath has two groups: the repository's name, or else its id.
	repoPath = restPrefix + `/(?:repos/([^/]+/[^/]+)|repositories/(\d+))`
)

type route struct {
	method    string
	path      *regexp.Regexp
	operation string
	handle    handler
}

type handler func(*call) reply

func routes() []route {
	const get, post = http.MethodGet, http.MethodPost
	at := func(method, path, operation string, handle handler) route {
		return route{method, regexp.MustCompile("^" + path + "$"), operation, handle}
	}
	repo := func(method, path, operation, permission string, handle handler) route {
		return at(method, repoPath+path, operation, withToken(inRepo(permission, handle)))
	}
	return []route{
		at(get, restPrefix+`/app`, "apps/get-authenticated", withJWT(getApp)),
		at(get, restPrefix+`/app/installations`, "apps/list-installations", withJWT(listInstallations)),
		at(get, restPrefix+`/installation/repositories`, "apps/list-repos-accessible-to-installation", withToken(listInstalledRepos)),
		at(post, restPrefix+`/app/installations/(\d+)/access_tokens`, "apps/create-installation-access-token", withJWT(createToken)),
		at(http.MethodDelete, restPrefix+`/installation/token`, "apps/revoke-installation-access-token", withToken(revokeToken)),
		at(get, restPrefix+`/repos/([^/]+/[^/]+)/installation`, "apps/get-repo-installation", withJWT(getRepoInstallation)),
		at(get, restPrefix+`/app/hook/config`, "apps/get-webhook-config-for-app", withJWT(getHookConfig)),
		at(get, restPrefix+`/app/hook/deliveries`, "apps/list-webhook-deliveries", withJWT(listDeliveries)),
		at(get, restPrefix+`/app/hook/deliveries/(\d+)`, "apps/get-webhook-delivery", withJWT(getDelivery)),
		at(post, `/api/graphql`, OperationGraphQL, withToken(graphQL)),
		at(get, `/([^/]+/[^/]+?)(?:\.git)?(/info/refs)`, OperationFetch, fetch),
		at(post, `/([^/]+/[^/]+?)(?:\.git)?(/git-upload-pack)`, OperationFetch, fetch),
		at(post, `/([^/]+/[^/]+)\.git/info/lfs/objects/batch`, OperationLFS, inLFS(lfsBatch)),
		at(get, `/([^/]+/[^/]+)\.git/info/lfs/objects/(\w+)`, OperationLFS, inLFS(lfsDownload)),

		at(post, `(?:/organizations/([^/]+))?/settings/apps/new`, OperationRegister, register),
		at(get, `/github-apps/`+AppSlug+`/installations/new`, OperationInstall, installInBrowser),
		at(post, `/github-apps/`+AppSlug+`/installations/new`, OperationInstall, installInBrowser),
		at(post, restPrefix+`/app-manifests/([^/]+)/conversions`, "apps/create-from-manifest", convertManifest),
		at(http.MethodPatch, restPrefix+`/app/hook/config`, "apps/update-webhook-config-for-app", withJWT(updateHookSecret)),

		at(get, `/login/oauth/authorize`, OperationAuthorize, authorize),
		at(post, `/login/oauth/authorize`, OperationAuthorize, authorize),
		at(post, `/login/oauth/access_token`, OperationExchange, exchangeCode),
		at(get, restPrefix+`/user`, "users/get-authenticated", asUser(getUser)),
		at(get, restPrefix+`/users/([^/]+)`, "users/get-by-username", withToken(func(c *call) reply { return getUser(c, c.args[0]) })),
		at(get, restPrefix+`/user/installations`, "apps/list-installations-for-authenticated-user", asUser(listUserInstallations)),
		at(get, restPrefix+`/user/installations/(\d+)/repositories`, "apps/list-installation-repos-for-authenticated-user", asUser(listUserRepositories)),

		repo(get, ``, "repos/get", "metadata", getRepo),
		repo(get, `/collaborators/([^/]+)/permission`, "repos/get-collaborator-permission-level", "metadata", getPermission),
		repo(get, `/rules/branches/(.+)`, "repos/get-branch-rules", "metadata", getBranchRules),
		repo(get, `/rulesets/(\d+)`, "repos/get-repo-ruleset", "metadata", getRuleset),

		repo(get, `/labels/([^/]+)`, "issues/get-label", "issues", getLabel),
		repo(post, `/labels`, "issues/create-label", "issues", createLabel),

		// These need "issues" or "pull_requests", by what the number turns out to be.
		repo(get, `/issues/(\d+)`, "issues/get", "metadata", onIssue(getIssue)),
		repo(get, `/issues/(\d+)/comments`, "issues/list-comments", "metadata", onIssue(listComments)),
		repo(post, `/issues/(\d+)/comments`, "issues/create-comment", "metadata", onIssue(createComment)),
		repo(post, `/issues/(\d+)/labels`, "issues/add-labels", "metadata", onIssue(addLabels)),
		repo(get, `/issues/comments/(\d+)`, "issues/get-comment", "metadata", onComment(getComment)),
		repo(http.MethodPatch, `/issues/comments/(\d+)`, "issues/update-comment", "metadata", onComment(updateComment)),
		repo(http.MethodDelete, `/issues/comments/(\d+)`, "issues/delete-comment", "metadata", onComment(deleteComment)),
		repo(post, `/issues/comments/(\d+)/reactions`, "reactions/create-for-issue-comment", "metadata", onComment(reactToComment)),

		repo(get, `/branches/(.+)`, "repos/get-branch", "contents", getBranch),
		repo(get, `/git/ref/(.+)`, "git/get-ref", "contents", unlessEmpty(getRef)),
		repo(get, `/git/matching-refs/(.*)`, "git/list-matching-refs", "contents", unlessEmpty(listMatchingRefs)),
		repo(post, `/git/refs`, "git/create-ref", "contents", unlessEmpty(createRef)),
		repo(get, `/git/commits/([^/]+)`, "git/get-commit", "contents", unlessEmpty(getCommit)),
		repo(post, `/git/commits`, "git/create-commit", "contents", unlessEmpty(createCommit)),
		repo(post, `/git/blobs`, "git/create-blob", "contents", unlessEmpty(createBlob)),
		repo(post, `/git/trees`, "git/create-tree", "contents", unlessEmpty(createTree)),
		repo(get, `/commits`, "repos/list-commits", "contents", unlessEmpty(listCommits)),
		repo(get, `/compare/(.+)`, "repos/compare-commits-with-basehead", "contents", compare),

		repo(get, `/pulls`, "pulls/list", "pull_requests", listPulls),
		repo(post, `/pulls`, "pulls/create", "pull_requests", createPull),
		repo(get, `/pulls/(\d+)`, "pulls/get", "pull_requests", onPull(getPull)),
		repo(http.MethodPatch, `/pulls/(\d+)`, "pulls/update", "pull_requests", onPull(updatePull)),
		repo(post, `/pulls/(\d+)/requested_reviewers`, "pulls/request-reviewers", "pull_requests", onPull(requestReviewers)),
		repo(get, `/pulls/(\d+)/comments`, "pulls/list-review-comments", "pull_requests", onPull(listReviewComments)),
		repo(post, `/pulls/(\d+)/comments/(\d+)/replies`, "pulls/create-reply-for-review-comment", "pull_requests", onPull(createReply)),
		repo(get, `/pulls/(\d+)/reviews/(\d+)`, "pulls/get-review", "pull_requests", onPull(getReview)),
		repo(get, `/pulls/comments/(\d+)`, "pulls/get-review-comment", "pull_requests", getReviewComment),
		repo(http.MethodDelete, `/pulls/comments/(\d+)`, "pulls/delete-review-comment", "pull_requests", deleteReviewComment),
		repo(post, `/pulls/comments/(\d+)/reactions`, "reactions/create-for-pull-request-review-comment", "pull_requests", reactToReviewComment),

		repo(get, `/actions/runs/(\d+)/jobs`, "actions/list-jobs-for-workflow-run", "actions", listJobs),
		repo(get, `/actions/jobs/(\d+)/logs`, "actions/download-job-logs-for-workflow-run", "actions", redirectToLog),

		repo(get, `/issues`, "issues/list-for-repo", "issues", listIssues),
		repo(get, `/issues/(\d+)/events`, "issues/list-events", "metadata", onIssue(listEvents)),
		repo(get, `/pulls/(\d+)/reviews`, "pulls/list-reviews", "pull_requests", onPull(listReviews)),
		repo(get, `/actions/runs`, "actions/list-workflow-runs-for-repo", "actions", listWorkflowRuns),
		repo(get, `/activity`, "repos/list-activities", "contents", listActivity),

		repo(post, `/check-runs`, "checks/create", "checks", createCheck),
		repo(get, `/commits/(.+)/check-runs`, "checks/list-for-ref", "checks", listChecks),
	}
}

// match finds a request's route and the values in its path.
func (h *Hub) match(r *http.Request) (route, []string) {
	for _, route := range h.routes {
		groups := route.path.FindStringSubmatch(r.URL.EscapedPath())
		if groups == nil || route.method != r.Method {
			continue
		}
		for n, group := range groups {
			groups[n], _ = url.PathUnescape(group) // EscapedPath is always well formed
		}
		return route, groups[1:]
	}
	return route{handle: func(*call) reply { return notFound() }}, nil
}
