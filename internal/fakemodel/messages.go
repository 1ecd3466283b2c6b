package fakemodel

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// readMessages reads a request to Anthropic's Messages API.
func readMessages(body []byte) ([]entry, error) {
	var request struct {
		Messages []struct {
			Role    string
			Content []struct {
				Type, Text, Thinking, Signature, ID, Name string
				Input                                     json.RawMessage
				ToolUseID                                 string `json:"tool_use_id"`
			}
		}
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	var history []entry
	for _, message := range request.Messages {
		e := entry{assistant: message.Role == "assistant"}
		for _, block := range message.Content {
			switch block.Type {
			case "text":
				if strings.TrimSpace(block.Text) == "" {
					return nil, errors.New("a text block is blank")
				}
				e.hasText = true
			case "image":
				if e.assistant {
					return nil, errors.New("only a user's message may hold an image")
				}
			case "thinking":
				if block.Signature != seal(block.Thinking) {
					return nil, errors.New("a thinking block does not match its signature")
				}
			case "tool_use":
				if strings.ContainsAny(block.ID, ".: ") {
					return nil, fmt.Errorf("the id %q holds a character that is not allowed", block.ID)
				}
				e.calls = append(e.calls, sentCall{block.ID, block.Name, string(block.Input)})
			case "tool_result":
				if e.hasText {
					return nil, errors.New("results must come before text")
				}
				e.results = append(e.results, block.ToolUseID)
			default:
				return nil, fmt.Errorf("unknown block type %q", block.Type)
			}
		}
		history = append(history, e)
	}
	return history, nil
}

func writeMessages(a *answer) {
	message := object{"id": fmt.Sprint("msg_", a.number), "type": "message", "role": "assistant", "content": []any{}}
	end := object{"type": "message_delta", "delta": object{"stop_reason": a.stopReason("end_turn", "tool_use", "max_tokens", "refusal")}}
	if !a.NoUsage {
		message["usage"] = object{"input_tokens": a.input - a.cached, "cache_read_input_tokens": a.cached, "output_tokens": 1}
		end["usage"] = object{"output_tokens": a.output}
	}
	a.event(object{"type": "message_start", "message": message})
	a.event(object{"type": "ping"})

	index := 0
	block := func(start object, deltaType, field, content string, more ...object) {
		a.event(object{"type": "content_block_start", "index": index, "content_block": start})
		parts := halves(content)
		for _, delta := range append([]object{{"type": deltaType, field: parts[0]}, {"type": deltaType, field: parts[1]}}, more...) {
			a.event(object{"type": "content_block_delta", "index": index, "delta": delta})
		}
		a.event(object{"type": "content_block_stop", "index": index})
		index++
	}
	if a.reasoning != "" {
		block(object{"type": "thinking", "thinking": "", "signature": ""}, "thinking_delta", "thinking", a.reasoning,
			object{"type": "signature_delta", "signature": seal(a.reasoning)})
	}
	if a.text != "" {
		block(object{"type": "text", "text": ""}, "text_delta", "text", a.text)
	}
	for _, call := range a.calls {
		start := a.identified(object{"type": "tool_use", "name": call.name, "input": object{}}, "id", call.id)
		block(start, "input_json_delta", "partial_json", call.arguments)
	}
	if a.interrupted(object{"type": "error", "error": a.problem()}) {
		return
	}
	a.event(end)
	a.event(object{"type": "message_stop"})
}
