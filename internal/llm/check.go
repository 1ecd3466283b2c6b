package llm

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
)

// CheckTool is the tool that [Check] asks the model to call.
const CheckTool = "ready"

// Check makes one short request, with nobody's code in it, to see that the model answers and can call a tool.
func Check(ctx context.Context, model Model) error {
	reply, err := model.Reply(ctx, Request{
		System: "This is a connection test. Answer with a tool call and nothing else.",
		Tools: []Tool{{
			Name: CheckTool, Description: "Say that you can call tools.",
			Schema: json.RawMessage(`{"type":"object","properties":{"ok":{"type":"boolean"}},"required":["ok"],"additionalProperties":false}`),
		}},
		Messages: []Message{{Role: User, Text: "Call " + CheckTool + " with ok set to true."}},
	})
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return errStalled
	case err != nil:
		return err
	case !slices.ContainsFunc(reply.Calls, func(call Call) bool { return call.Name == CheckTool }):
		return &Error{Kind: Rejected, Message: "the model answered without calling the tool that it was asked to: choose one that can call tools, and have its server allow them"}
	}
	return nil
}
