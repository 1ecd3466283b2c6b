// Package openai speaks OpenAI's Responses API. It asks the provider to store nothing and
// carries the encrypted reasoning itself. It takes nothing from the environment.
package openai

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"github.com/draftproof/draftproof/internal/llm"
)

// New makes no request.
func New(endpoint llm.Endpoint) llm.Model {
	return llm.Connect(endpoint, llm.Protocol{Name: "openai", DefaultURL: "https://api.openai.com/v1", ImageTokens: imageTokens, Stream: new(client).stream})
}

type client struct {
	// noSummaries is set once the provider refuses them, as it does for an organisation that it has not verified.
	noSummaries atomic.Bool
}

func (c *client) stream(ctx context.Context, exchange *llm.Exchange, request llm.Request) (llm.Message, error) {
	// Unlike the SDK's client, a bare service reads no environment variable.
	service := responses.NewResponseService(
		option.WithBaseURL(exchange.Endpoint.URL),
		option.WithAPIKey(exchange.Endpoint.Key),
		option.WithHTTPClient(exchange),
		option.WithMaxRetries(0),
	)
	summaries := !c.noSummaries.Load()
	// In events mode the SDK passes error events on, and does not mistake "error": null for one.
	events := service.NewStreaming(ctx, params(exchange.Endpoint.Model, request, summaries)).WithEventsMode()
	defer events.Close()
	r := reply{failure: llm.ErrCut}
	for events.Next() {
		r.add(events.Current())
	}
	err := events.Err()
	if err == nil {
		err = r.failure
	} else if summaries && strings.Contains(err.Error(), "reasoning summar") {
		c.noSummaries.Store(true)
		err = &llm.Error{Kind: llm.Temporary, Message: "the provider gives this account no summaries of reasoning: try again without them"}
	}
	return r.message(exchange), err
}
