package app

import (
	"errors"
	"net/http"
	"testing"
	"time"
)

func TestGraphQLsPassingErrorsAreNoRefusals(t *testing.T) {
	for list, limited := range map[string]bool{
		`{"type":"RATE_LIMIT","code":"graphql_rate_limit"}`:              true,
		`{"message":"You have exceeded a secondary rate limit."}`:        true,
		`{"type":"UNPROCESSABLE","message":"was submitted too quickly"}`: true,
		`{"message":"No field."},{"type":"RATE_LIMITED"}`:                true,
		`{"type":"SERVICE_UNAVAILABLE"}`:                                 false,
		`{"type":"INTERNAL"}`:                                            false,
		`{"message":"We couldn't respond to your request in time"}`:      false,
	} {
		t.Run(list, func(t *testing.T) {
			f := start(t)
			commits := f.pushed()
			f.answer("/graphql", http.StatusOK, always(`{"errors":[`+list+`]}`))
			if err := f.repo.MoveBranch(f.ctx, ourBranch, commits.Head, commits.Code); limited {
				f.wantWait(err, time.Minute, time.Minute)
			} else if !errors.Is(err, errNoAnswer) {
				t.Errorf("got %v, want an error that is worth another try", err)
			}
		})
	}
}
