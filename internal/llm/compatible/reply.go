package compatible

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/llm"
)

// reply gathers a stream, with the fields that a server adds.
type reply struct {
	fields *llm.Object
	calls  toolCalls
	usage  llm.Usage
	finish string
	// problem is an error that the server sent in place of a chunk.
	problem error
}

func newReply() *reply {
	return &reply{fields: llm.ParseObject(`{"role":"assistant","content":""}`)}
}

func (r *reply) add(chunk gjson.Result) {
	usage := chunk.Get("usage")
	count := func(path string) int64 { return usage.Get(path).Int() }
	if input, output := count("prompt_tokens"), count("completion_tokens"); input > 0 || output > 0 {
		// Some servers count reasoning in the total only.
		output = max(output, count("total_tokens")-input)
		r.usage = llm.UsageIncludingCache(input, count("prompt_tokens_details.cached_tokens"), count("prompt_tokens_details.cache_write_tokens"), output)
	}
	if chunk.Get("error").Type != gjson.Null {
		r.problem = llm.StreamError(chunk.Raw)
	}
	choice := chunk.Get("choices.0")
	r.finish = cmp.Or(choice.Get("finish_reason").Str, r.finish)
	for key, value := range choice.Get("delta").ForEach {
		if value.Type != gjson.Null {
			r.merge(key.Str, value)
		}
	}
}

func (r *reply) merge(key string, value gjson.Result) {
	switch {
	case key == "role", key == "index", key == "channel", key == "token_id":
		// These describe the chunk, and strict servers refuse them in a message.
	case key == "tool_calls":
		for _, delta := range value.Array() {
			r.calls.add(delta)
		}
	case key == "content" && value.IsArray():
		for _, part := range value.Array() {
			r.fields.Append(key, part.Get("text"))
		}
	case key == "content", key == "reasoning_content", key == "reasoning", key == "reasoning_text", key == "refusal", value.IsArray():
		r.fields.Append(key, value)
	default:
		r.fields.Set(key, value.Raw)
	}
}

func (r *reply) message(exchange *llm.Exchange) llm.Message {
	m := llm.Message{
		Text:      r.fields.Get("content").Str,
		Reasoning: cmp.Or(r.fields.Get("reasoning_content").Str, r.fields.Get("reasoning").Str, r.fields.Get("reasoning_text").Str),
		Usage:     r.usage,
		Truncated: r.finish == "length",
	}
	var sent []*llm.Object
	for _, c := range r.calls.all {
		if call, fresh := exchange.Call(c.id, c.name, c.function.Get("arguments").Str); fresh {
			m.Calls, sent = append(m.Calls, call), append(sent, c.object(call.Sendable()))
		}
	}
	if sent != nil {
		r.fields.Set("tool_calls", string(llm.List(sent)))
	}
	m.Raw = []byte(r.fields.String())
	return m
}

func (r *reply) failure(err error) error {
	switch {
	case r.problem != nil:
		return r.problem
	case err != nil:
		return err
	case r.finish == "", r.finish == "error", r.finish == "abort", r.finish == "aborted", r.finish == "insufficient_system_resource":
		return llm.ErrCut
	case r.finish == "model_length":
		return llm.ErrTooLong
	case r.finish == "content_filter", r.fields.Get("refusal").Str != "":
		return llm.ErrDeclined
	}
	return nil
}
