package app

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
)

// errLag is worth another try, although GitHub sends it as a failed validation.
var errLag = errors.New("GitHub has not caught up with its own write")

// lagWords are what GitHub says of a pull request or a tree that has not reached all its servers.
var lagWords = []string{"could not resolve to a node", "issue not found", "not a valid tree oid"}

func isLag(err error) bool {
	return slices.ContainsFunc(lagWords, func(words string) bool { return says(err, http.StatusUnprocessableEntity, words) })
}

// asLag drops the reply, whose status would make a refusal of it.
func asLag(err error) error { return fmt.Errorf("%w: %s", errLag, githubsWords(err)) }
