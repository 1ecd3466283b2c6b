// Package compatible speaks Chat Completions to any server that offers it, local ones included.
// It sends only widely supported fields, gives back those that the server added, needs no key,
// and takes nothing from the environment. It uses only the stream reader of OpenAI's SDK, whose main
// package would link the types of every other API into the service.
package compatible

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/llm"
)

// firstByte is long because a local model may have to load, and then read the whole prompt on a CPU.
const firstByte = 30 * time.Minute

// New makes no request. There is no default URL.
func New(endpoint llm.Endpoint) llm.Model {
	return llm.Connect(endpoint, llm.Protocol{Name: "compatible", FirstByte: firstByte, Stream: stream})
}

func stream(ctx context.Context, exchange *llm.Exchange, request llm.Request) (llm.Message, error) {
	response, err := post(ctx, exchange, request) //nolint:bodyclose // Closing the stream does.
	// In events mode the reader passes error chunks on, and does not mistake "error": null for one.
	chunks := ssestream.NewStream[json.RawMessage](ssestream.NewDecoder(response), err).WithEventsMode()
	defer chunks.Close()
	r := newReply()
	for chunks.Next() {
		r.add(gjson.ParseBytes(chunks.Current()))
	}
	return r.message(exchange), r.failure(chunks.Err())
}

func post(ctx context.Context, exchange *llm.Exchange, request llm.Request) (*http.Response, error) {
	endpoint := exchange.Endpoint
	body, encodeErr := encode(endpoint.Model, request)
	address, addressErr := url.JoinPath(endpoint.URL, "chat/completions")
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, address, body)
	if err := errors.Join(encodeErr, addressErr, err); err != nil {
		return nil, err
	}
	call.Header.Set("Content-Type", "application/json")
	call.Header.Set("Accept", "application/json")
	if endpoint.Key != "" {
		call.Header.Set("Authorization", "Bearer "+endpoint.Key)
	}
	return exchange.Do(call)
}
