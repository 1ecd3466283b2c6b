package app

import (
	"fmt"

	"github.com/google/go-github/v66/github"
)

const (
	pageSize = 100
	// maxPages is above the 2,500 comments at which GitHub closes an issue to more.
	maxPages = 30
)

// eachPage calls fetch for every page of a list. It takes only the next page's
// number from GitHub's Link header, so a reply cannot choose where a token goes.
func eachPage(fetch func(github.ListOptions) (*github.Response, error)) error {
	page := github.ListOptions{PerPage: pageSize}
	for range maxPages {
		reply, err := fetch(page)
		if err != nil || reply.NextPage == 0 {
			return err
		}
		page.Page = reply.NextPage
	}
	return listTooLong()
}

func listTooLong() *Refusal {
	return &Refusal{
		Reason: fmt.Sprintf("A list on GitHub has more than %d entries.", maxPages*pageSize),
		Remedy: "Open a fresh issue and label that one.",
	}
}
