package app

import (
	"context"
	"errors"
	"net/http"
	"strings"
)

var errNoAnswer = errors.New("GitHub's reply to a GraphQL request holds no answer")

// graphQL decodes an answer into data. If GitHub declines, refuse turns its words into a refusal.
func (r *Repo) graphQL(ctx context.Context, s session, query string, variables map[string]any, data any, refuse func(words string) *Refusal) error {
	request, err := s.NewRequest(http.MethodPost, r.app.addresses.graphQL, map[string]any{"query": query, "variables": variables})
	if err != nil {
		return err
	}
	answer := struct {
		Data   any
		Errors []struct{ Type, Message string }
	}{Data: data}
	reply, err := s.Do(ctx, request, &answer)
	if err != nil || len(answer.Errors) == 0 {
		return err
	}
	switch first := answer.Errors[0]; {
	case first.Type == "RATE_LIMITED":
		return r.throttle.hold(r.throttle.namedWait(reply.Header))
	case strings.HasPrefix(first.Message, "Something went wrong"): // GraphQL's 500.
		return errNoAnswer
	case strings.Contains(first.Message, "not accessible by integration"):
		return lacksPermission()
	default:
		return refuse(quote(first.Message))
	}
}
