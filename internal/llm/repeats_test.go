package llm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/llm"
)

// streamed gives the events of one call in a protocol, and the event that ends the reply.
func streamed(protocol string, index int, call llm.Call) (pieces []string, end string) {
	head, tail := call.Arguments[:len(call.Arguments)/2], call.Arguments[len(call.Arguments)/2:]
	switch protocol {
	case "anthropic":
		const delta = `{"type":"content_block_delta","index":%d,"delta":{"type":"input_json_delta","partial_json":%q}}`
		return []string{
			fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":{"type":"tool_use","id":%q,"name":%q,"input":{}}}`, index, call.ID, call.Name),
			fmt.Sprintf(delta, index, head), fmt.Sprintf(delta, index, tail),
		}, `{"type":"message_delta","delta":{"stop_reason":"tool_use"}}`
	case "openai":
		const item = `{"type":"response.output_item.done","output_index":%d,"item":{"type":"function_call","call_id":%q,"name":%q,"arguments":%q}}`
		return []string{fmt.Sprintf(item, index, call.ID, call.Name, call.Arguments)}, `{"type":"response.completed","response":{"error":null}}`
	}
	const delta = `{"choices":[{"delta":{"tool_calls":[{"index":%d,"function":{"arguments":%q}}]}}]}`
	return []string{
		fmt.Sprintf(`{"choices":[{"delta":{"tool_calls":[{"index":%d,"id":%q,"function":{"name":%q,"arguments":""}}]}}]}`, index, call.ID, call.Name),
		fmt.Sprintf(delta, index, head), fmt.Sprintf(delta, index, tail),
	}, `{"choices":[{"finish_reason":"tool_calls"}]}`
}

func TestACallThatIsStreamedTwiceIsOneCall(t *testing.T) {
	call := func(id, name, arguments string) llm.Call { return llm.Call{ID: id, Name: name, Arguments: arguments} }
	edit, other, run := call("x", "edit", `{"a":"}{","b":2}`), call("y", "edit", `{"a":3}`), call("x", "run", `{}`)
	for name, test := range map[string]struct {
		sent []llm.Call
		kept []int
	}{
		"twice":                          {[]llm.Call{edit, edit}, []int{0}},
		"the whole reply twice":          {[]llm.Call{edit, other, edit, other}, []int{0, 1}},
		"spelled anew":                   {[]llm.Call{edit, call("x", "edit", `{"b": 2, "a": "}{"}`)}, []int{0}},
		"two calls with one id":          {[]llm.Call{edit, call("x", "edit", other.Arguments)}, []int{0, 1}},
		"a command again after an edit":  {[]llm.Call{run, edit, run}, []int{0, 1, 2}},
		"the same command under two ids": {[]llm.Call{run, call("y", "run", `{}`)}, []int{0, 1}},
	} {
		for protocol := range protocols {
			for _, stride := range []int{0, 1} {
				t.Run(fmt.Sprintf("%s/%s/index rises by %d", name, protocol, stride), func(t *testing.T) {
					var all []string
					var end string
					for i, sent := range test.sent {
						var pieces []string
						pieces, end = streamed(protocol, i*stride, sent)
						all = append(all, pieces...)
					}
					s := newSession(t, protocol, "scripted")
					s.serve(t, events(append(all, end)...))
					reply := s.step(t)
					equal(t, "calls", len(reply.Calls), len(test.kept))
					equal(t, "calls that go back", strings.Count(string(reply.Raw), `"name"`), len(test.kept))
					for i, got := range reply.Calls {
						want := test.sent[test.kept[i]]
						equal(t, "call", got.Name+got.Arguments, want.Name+want.Arguments)
						equal(t, "uses of its id", strings.Count(string(reply.Raw), `"`+got.ID+`"`), 1)
					}
				})
			}
		}
	}
}
