package agent_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/record"
)

func TestARunsOwnRowsHoldAllThatTheProviderGot(t *testing.T) {
	r := newRig(t, "compatible", turn(read), fakemodel.Turn{Text: "Hm."}, turn(fix, test), turn(finish))
	r.ends(agent.Finished)
	for _, from := range r.saves[:len(r.saves)-2] {
		earlier := len(r.server.Requests())
		r.actions = nil
		r.resume(from)
		r.ends(agent.Finished)

		var recorded strings.Builder
		for _, action := range r.actions {
			if action.Name == record.ModelRequest || action.Name == record.ModelReply {
				recorded.Write(action.Content)
			}
		}
		for _, request := range r.server.Requests()[earlier:] {
			type function struct {
				Function struct{ Name, Description, Arguments string }
			}
			var body struct {
				Tools    []function
				Messages []struct {
					Content string
					Calls   []function `json:"tool_calls"`
				}
			}
			must(t, json.Unmarshal(request.Body, &body))
			equal(t, len(body.Tools) > 0 && len(body.Messages) > 1, true)
			functions := body.Tools
			for _, message := range body.Messages {
				contains(t, recorded.String(), strings.TrimSpace(message.Content))
				functions = append(functions, message.Calls...)
			}
			for _, f := range functions {
				contains(t, recorded.String(), f.Function.Name, f.Function.Description, f.Function.Arguments)
			}
		}
	}
}
