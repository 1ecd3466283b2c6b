package app

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
)

var errNoAnswer = errors.New("GitHub's reply to a GraphQL request holds no answer")

// graphQLError comes with status 200.
type graphQLError struct{ Type, Message string }

// isLimit reads the message too: the type is RATE_LIMIT or RATE_LIMITED, and GitHub promises none for a secondary limit.
func (e graphQLError) isLimit() bool {
	message := strings.ToLower(e.Message)
	return strings.HasPrefix(e.Type, "RATE_LIMIT") || strings.Contains(message, "rate limit") || strings.Contains(message, "too quickly")
}

// isFault recognises what REST would answer with a 5xx.
func (e graphQLError) isFault() bool {
	return e.Type == "INTERNAL" || e.Type == "SERVICE_UNAVAILABLE" ||
		strings.HasPrefix(e.Message, "Something went wrong") || strings.Contains(e.Message, "respond to your request in time")
}

// graphQL decodes an answer into data. If GitHub declines, refuse turns its words into a refusal.
func (r *Repo) graphQL(ctx context.Context, s session, query string, variables map[string]any, data any, refuse func(words string) *Refusal) error {
	request, err := s.NewRequest(http.MethodPost, r.app.addresses.graphQL, map[string]any{"query": query, "variables": variables})
	if err != nil {
		return err
	}
	answer := struct {
		Data   any
		Errors []graphQLError
	}{Data: data}
	reply, err := s.Do(ctx, request, &answer)
	if err != nil || len(answer.Errors) == 0 {
		return err
	}
	switch first := answer.Errors[0]; {
	case slices.ContainsFunc(answer.Errors, graphQLError.isLimit):
		return r.throttle.hold(r.throttle.namedWait(reply.Header))
	case slices.ContainsFunc(answer.Errors, graphQLError.isFault):
		return errNoAnswer
	case strings.Contains(first.Message, "not accessible by integration"):
		return lacksPermission()
	default:
		return refuse(quote(first.Message))
	}
}
