package fakemodel

import (
	"encoding/json"
	"errors"
	"fmt"
)

// readResponses reads a request to OpenAI's Responses API, where one reply is a run of items.
func readResponses(body []byte) ([]entry, error) {
	var request struct {
		Input []struct {
			Type, Role, Name, Arguments string
			Content                     json.RawMessage
			Summary                     []struct{ Text string }
			CallID                      string `json:"call_id"`
			Encrypted                   string `json:"encrypted_content"`
		}
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	var history []entry
	for _, item := range request.Input {
		assistant := item.Role == "assistant" || item.Type == "reasoning" || item.Type == "function_call"
		if !assistant || len(history) == 0 || !history[len(history)-1].assistant {
			history = append(history, entry{assistant: assistant})
		}
		e := &history[len(history)-1]
		switch item.Type {
		case "", "message":
			e.hasText = hasContent(item.Content)
		case "reasoning":
			if len(item.Summary) != 1 || item.Encrypted != seal(item.Summary[0].Text) {
				return nil, errors.New("a reasoning item is not stored, and its encrypted content is missing or changed")
			}
		case "function_call":
			e.calls = append(e.calls, sentCall{item.CallID, item.Name, item.Arguments})
		case "function_call_output":
			e.results = append(e.results, item.CallID)
		default:
			return nil, fmt.Errorf("unknown item type %q", item.Type)
		}
	}
	return history, nil
}

func writeResponses(a *answer) {
	response := object{"id": fmt.Sprint("resp_", a.number), "object": "response", "status": "in_progress"}
	a.event(object{"type": "response.created", "response": response})

	output := []object{}
	item := func(done object, deltaType, content string) {
		index := len(output)
		done["id"] = fmt.Sprintf("item_%d_%d", a.number, index)
		a.event(object{"type": "response.output_item.added", "output_index": index, "item": object{"id": done["id"], "type": done["type"]}})
		for _, part := range halves(content) {
			a.event(object{"type": deltaType, "output_index": index, "item_id": done["id"], "delta": part})
		}
		a.event(object{"type": "response.output_item.done", "output_index": index, "item": done})
		output = append(output, done)
	}
	if a.reasoning != "" {
		summary := []object{{"type": "summary_text", "text": a.reasoning}}
		item(object{"type": "reasoning", "summary": summary, "encrypted_content": seal(a.reasoning)}, "response.reasoning_summary_text.delta", a.reasoning)
	}
	if a.text != "" {
		content := []object{{"type": "output_text", "text": a.text, "annotations": []any{}}}
		item(object{"type": "message", "role": "assistant", "status": "completed", "content": content}, "response.output_text.delta", a.text)
	}
	for _, call := range a.calls {
		done := a.identified(object{"type": "function_call", "name": call.name, "arguments": call.arguments}, "call_id", call.id)
		item(done, "response.function_call_arguments.delta", call.arguments)
	}
	if a.interrupted(object{"type": "response.failed", "response": object{"status": "failed", "error": a.problem()}}) {
		return
	}

	status := "completed"
	if reason := a.stopReason("", "", "max_output_tokens", "content_filter"); reason != "" {
		status, response["incomplete_details"] = "incomplete", object{"reason": reason}
	}
	response["status"], response["output"] = status, output
	if !a.NoUsage {
		response["usage"] = object{"input_tokens": a.input, "input_tokens_details": object{"cached_tokens": a.cached}, "output_tokens": a.output, "total_tokens": a.input + a.output}
	}
	a.event(object{"type": "response." + status, "response": response})
}
