package anthropic

import (
	"cmp"
	"errors"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/llm"
)

// reply gathers a stream. The SDK's accumulator would throw away arguments that are not JSON.
type reply struct {
	blocks []*block
	// byIndex holds the latest block at each index, which a block that is streamed twice may reuse.
	byIndex map[int64]*block
	usage   llm.Usage
	stop    sdk.StopReason
}

type block struct {
	fields    *llm.Object
	arguments strings.Builder
}

func (r *reply) add(event sdk.MessageStreamEventUnion) {
	switch event.Type {
	case "message_start":
		u := event.Message.Usage
		r.count(u.InputTokens, u.CacheReadInputTokens, u.CacheCreationInputTokens, u.OutputTokens)
	case "message_delta":
		u := event.Usage
		r.count(u.InputTokens, u.CacheReadInputTokens, u.CacheCreationInputTokens, u.OutputTokens)
		r.stop = cmp.Or(event.Delta.StopReason, r.stop)
	case "content_block_start":
		if r.byIndex == nil {
			r.byIndex = map[int64]*block{}
		}
		b := &block{fields: llm.ParseObject(event.ContentBlock.RawJSON())}
		r.blocks, r.byIndex[event.Index] = append(r.blocks, b), b
	case "content_block_delta":
		b := r.byIndex[event.Index]
		if b == nil {
			return
		}
		switch event.Delta.Type {
		case "input_json_delta":
			b.arguments.WriteString(event.Delta.PartialJSON)
		case "text_delta", "thinking_delta", "signature_delta":
			field := strings.TrimSuffix(event.Delta.Type, "_delta")
			b.fields.Append(field, gjson.Get(event.RawJSON(), "delta."+field))
		}
	}
}

// count takes running totals, of which an event may leave out those that have not changed.
func (r *reply) count(input, cacheRead, cacheWrite, output int64) {
	u := &r.usage
	u.Input, u.Output = cmp.Or(input, u.Input), cmp.Or(output, u.Output)
	u.CacheRead, u.CacheWrite = cmp.Or(cacheRead, u.CacheRead), cmp.Or(cacheWrite, u.CacheWrite)
}

func (r *reply) message(exchange *llm.Exchange) llm.Message {
	m := llm.Message{Usage: r.usage, Truncated: r.stop == sdk.StopReasonMaxTokens}
	var text, reasoning llm.Paragraphs
	var kept []*llm.Object
	for _, b := range r.blocks {
		fields := b.fields
		switch fields.Get("type").Str {
		case "text":
			if !text.Add(fields.Get("text").Str) {
				continue // a blank block is refused in history
			}
		case "thinking":
			reasoning.Add(fields.Get("thinking").Str)
		case "tool_use":
			call, fresh := exchange.Call(fields.Get("id").Str, fields.Get("name").Str, cmp.Or(b.arguments.String(), fields.Get("input").Raw))
			if !fresh {
				continue
			}
			m.Calls = append(m.Calls, call)
			sent := call.Sendable()
			fields.SetText("id", sent.ID)
			fields.SetText("name", sent.Name)
			fields.Set("input", sent.Arguments)
		}
		kept = append(kept, fields)
	}
	// A reply that is cut off while thinking ends in a block without a signature.
	if last := len(kept) - 1; last >= 0 && kept[last].Get("type").Str == "thinking" && kept[last].Get("signature").Str == "" {
		kept = kept[:last]
	}
	m.Text, m.Reasoning, m.Raw = text.String(), reasoning.String(), llm.List(kept)
	return m
}

func (r *reply) failure(err error) error {
	if event, ok := errors.AsType[*sdk.Error](err); ok {
		return llm.StreamError(event.RawJSON())
	}
	switch {
	case err != nil:
		return err
	case r.stop == "":
		return llm.ErrCut
	case r.stop == sdk.StopReasonRefusal:
		return llm.ErrDeclined
	case r.stop == sdk.StopReasonModelContextWindowExceeded:
		return llm.ErrTooLong
	}
	return nil
}
