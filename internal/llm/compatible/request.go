package compatible

import (
	"bytes"
	"encoding/json"

	"github.com/draftproof/draftproof/internal/llm"
)

type object = map[string]any

func encode(model string, request llm.Request) (*bytes.Buffer, error) {
	params := object{"model": model, "messages": messages(request), "stream": true, "stream_options": object{"include_usage": true}}
	var tools []object
	for _, tool := range request.Tools {
		tools = append(tools, object{"type": "function", "function": object{"name": tool.Name, "description": tool.Description, "parameters": tool.Schema}})
	}
	if tools != nil {
		params["tools"] = tools
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	return &body, encoder.Encode(params)
}

func messages(request llm.Request) (all []any) {
	if request.System != "" {
		all = append(all, object{"role": "system", "content": request.System})
	}
	for _, m := range request.Messages {
		if m.Role == llm.Assistant {
			all = append(all, assistant(m))
			continue
		}
		for _, result := range m.Results {
			all = append(all, object{"role": "tool", "content": result.Marked(), "tool_call_id": result.CallID})
		}
		if len(m.Images) > 0 {
			all = append(all, illustrated(m))
		} else if m.Text != "" {
			all = append(all, object{"role": "user", "content": m.Text})
		}
	}
	return all
}

func illustrated(m llm.Message) object {
	var parts []object
	for _, image := range m.Images {
		parts = append(parts, object{"type": "image_url", "image_url": object{"url": image.DataURL()}})
	}
	return object{"role": "user", "content": append(parts, object{"type": "text", "text": m.Text})}
}

func assistant(m llm.Message) any {
	if m.Raw != nil {
		return json.RawMessage(m.Raw)
	}
	message := object{"role": "assistant", "content": m.Text}
	var calls []object
	for _, call := range m.Calls {
		calls = append(calls, object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}})
	}
	if calls != nil {
		message["tool_calls"] = calls
	}
	return message
}
