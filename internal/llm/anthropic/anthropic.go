// Package anthropic speaks Anthropic's Messages API, with prompt caching, and sends
// signed thinking back unchanged. It takes nothing from the environment or the home folder.
package anthropic

import (
	"context"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/draftproof/draftproof/internal/llm"
)

// New makes no request.
func New(endpoint llm.Endpoint) llm.Model {
	return llm.Connect(endpoint, llm.Protocol{Name: "anthropic", DefaultURL: "https://api.anthropic.com", SignsHistory: true, MaxOutput: maxOutput, ImageTokens: imageTokens, Stream: stream})
}

func stream(ctx context.Context, exchange *llm.Exchange, request llm.Request) (llm.Message, error) {
	options := []option.RequestOption{
		option.WithBaseURL(exchange.Endpoint.URL),
		option.WithHTTPClient(exchange),
		option.WithMaxRetries(0),
		option.WithoutOpenTelemetry(), // a variable could put prompts into its spans
	}
	if key := exchange.Endpoint.Key; key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	// Unlike the SDK's client, a bare service reads no environment variable or profile.
	service := sdk.NewMessageService(options...)
	events := service.NewStreaming(ctx, params(exchange.Endpoint.Model, request))
	defer events.Close()
	var r reply
	for events.Next() {
		r.add(events.Current())
	}
	return r.message(exchange), r.failure(events.Err())
}
