package openai

import (
	"strings"

	"github.com/openai/openai-go/v3/responses"
	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/llm"
)

// reply gathers a stream.
type reply struct {
	items []*llm.Object
	// deltas stands in for the items of a reply that broke off, to estimate what it cost.
	deltas    strings.Builder
	usage     llm.Usage
	truncated bool
	// failure is nil once the stream has ended well.
	failure error
}

func (r *reply) add(event responses.ResponseStreamEventUnion) {
	switch event.Type {
	case "response.output_item.done":
		r.items = append(r.items, llm.ParseObject(event.Item.RawJSON()))
	case "response.completed", "response.incomplete", "response.failed":
		r.end(event.Type, event.Response)
	case "error", "":
		r.failure = llm.StreamError(event.RawJSON())
	default:
		r.deltas.WriteString(gjson.Get(event.RawJSON(), "delta").Str)
	}
}

func (r *reply) end(eventType string, response responses.Response) {
	u := response.Usage
	r.usage = llm.UsageIncludingCache(u.InputTokens, u.InputTokensDetails.CachedTokens, u.InputTokensDetails.CacheWriteTokens, u.OutputTokens)
	switch {
	case eventType == "response.failed":
		r.failure = llm.StreamError(response.Error.RawJSON())
	case response.IncompleteDetails.Reason == "content_filter", gjson.Get(response.RawJSON(), `output.#(content.0.type=="refusal")`).Exists():
		r.failure = llm.ErrDeclined
	default:
		r.failure, r.truncated = nil, eventType == "response.incomplete"
	}
}

func (r *reply) message(exchange *llm.Exchange) llm.Message {
	m := llm.Message{Usage: r.usage, Truncated: r.truncated}
	if r.failure != nil {
		m.Text = r.deltas.String()
		return m
	}
	var text, reasoning llm.Paragraphs
	collect := func(into *llm.Paragraphs, parts gjson.Result) {
		for _, part := range parts.Array() {
			into.Add(part.Get("text").Str)
		}
	}
	var kept []*llm.Object
	end, replayable := 0, true
	for _, item := range r.items {
		switch item.Get("type").Str {
		case "reasoning":
			collect(&reasoning, item.Get("summary"))
			collect(&reasoning, item.Get("content"))
			// With nothing stored, an item that holds only its id can't be found again.
			replayable = replayable && (item.Get("encrypted_content").Str != "" || len(item.Get("content").Array()) > 0)
			kept = append(kept, item)
			continue
		case "message":
			collect(&text, item.Get("content"))
		case "function_call":
			call, fresh := exchange.Call(item.Get("call_id").Str, item.Get("name").Str, item.Get("arguments").Str)
			if !fresh {
				continue
			}
			m.Calls = append(m.Calls, call)
			sent := call.Sendable()
			item.SetText("call_id", sent.ID)
			item.SetText("name", sent.Name)
			item.SetText("arguments", sent.Arguments)
		}
		kept = append(kept, item)
		end = len(kept) // reasoning that nothing follows is refused in history
	}
	m.Text, m.Reasoning = text.String(), reasoning.String()
	if replayable {
		m.Raw = llm.List(kept[:end])
	}
	return m
}
