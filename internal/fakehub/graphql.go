package fakehub

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

type graphQLRequest struct {
	Query     string
	Variables map[string]json.RawMessage
}

func (q graphQLRequest) mutates() bool {
	return strings.HasPrefix(strings.TrimSpace(q.Query), "mutation")
}

// graphQL serves one mutation and two queries, whatever fields they select. As
// on GitHub, a failure has status 200.
func graphQL(c *call) reply {
	var in graphQLRequest
	switch {
	case !c.decode(&in):
		return badJSON()
	case in.mutates():
		return updateRefs(c, in)
	case strings.Contains(in.Query, "lastEditedAt"):
		return nodeText(c, in)
	}
	return reviewThreads(c, in)
}

func badQuery(err error) reply { return found(object{"errors": []object{{"message": err.Error()}}}) }

func fieldError(field, kind, message string) reply {
	return found(object{"data": object{field: nil}, "errors": []object{{"type": kind, "path": []string{field}, "message": message}}})
}

// arguments reads a field's arguments by rewriting them as JSON: names get
// quotes and variables their values. They need commas between them.
func (q graphQLRequest) arguments(field string, into any) error {
	const quoted = `"(?:[^"\\]|\\.)*"`
	// Only what follows the first brace, as the operation may have a field's name.
	_, selection, _ := strings.Cut(q.Query, "{")
	match := regexp.MustCompile(`\b` + field + `\s*\(((?:` + quoted + `|[^")])*)\)`).FindStringSubmatch(selection)
	if match == nil {
		return errors.New("this server knows only the mutation updateRefs and the query repository.pullRequest.reviewThreads")
	}
	text := regexp.MustCompile(quoted+`|\$\w+|\w+\s*:`).ReplaceAllStringFunc(match[1], func(word string) string {
		switch word[0] {
		case '"':
			return word
		case '$':
			return cmp.Or(string(q.Variables[word[1:]]), "null")
		}
		return `"` + strings.TrimRight(word, ": \t\r\n") + `":`
	})
	decoder := json.NewDecoder(strings.NewReader("{" + text + "}"))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func reviewThreads(c *call, in graphQLRequest) reply {
	var repository struct{ Owner, Name string }
	var pullRequest struct{ Number int64 }
	var page struct {
		First int
		After string
	}
	if err := cmp.Or(in.arguments("repository", &repository), in.arguments("pullRequest", &pullRequest), in.arguments("reviewThreads", &page)); err != nil {
		return badQuery(err)
	}
	name := repository.Owner + "/" + repository.Name
	repo := c.hub.reposByName[strings.ToLower(name)]
	switch {
	case !c.token.sees(repo):
		return fieldError("repository", "NOT_FOUND", fmt.Sprintf("Could not resolve to a Repository with the name '%s'.", name))
	case !c.token.may("pull_requests", "read"):
		return fieldError("repository", "FORBIDDEN", inaccessibleMessage)
	case repo.pull(pullRequest.Number) == nil:
		return fieldError("repository", "NOT_FOUND", fmt.Sprintf("Could not resolve to a PullRequest with the number of %d.", pullRequest.Number))
	case page.First < 1 || page.First > maxPageSize:
		return fieldError("repository", "EXCESSIVE_PAGINATION", fmt.Sprintf("`first` on the `reviewThreads` connection must be between 1 and %d.", maxPageSize))
	}
	cursor := func(t *thread) string { return nodeID("PRRT", t.id) }
	threads := repo.pull(pullRequest.Number).threads()
	threads = threads[1+slices.IndexFunc(threads, func(t *thread) bool { return cursor(t) == page.After }):]
	pageInfo := object{"hasNextPage": len(threads) > page.First, "endCursor": nil}
	if threads = threads[:min(page.First, len(threads))]; len(threads) > 0 {
		pageInfo["endCursor"] = cursor(threads[len(threads)-1])
	}
	nodes := rendered(threads, func(t *thread) object {
		// A BigInt travels as a string.
		return object{"isResolved": t.resolved, "comments": object{"nodes": []object{{"fullDatabaseId": fmt.Sprint(t.id)}}}}
	})
	return found(object{"data": object{"repository": object{"pullRequest": object{"reviewThreads": object{"pageInfo": pageInfo, "nodes": nodes}}}}})
}
