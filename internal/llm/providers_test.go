package llm_test

import (
	"fmt"
	"testing"

	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
)

func TestAnthropicCacheMarksMove(t *testing.T) {
	s := newSession(t, "anthropic", "claude-opus-5", look, look, done)
	for range 3 {
		s.step(t)
	}
	const mark = `{"type":"ephemeral"}`
	s.sent(t, map[string]string{
		"system.0.cache_control":             mark,
		"messages.#.content.#.cache_control": `[[],[],[` + mark + `],[],[` + mark + `]]`,
		"messages.4.content.1.cache_control": mark,
	})
}

func TestAnthropicThinksWhereItCan(t *testing.T) {
	for model, thinking := range map[string]string{
		"claude-opus-5": `"adaptive"`, "claude-fable-5-2": `"adaptive"`, "claude-sonnet-4-6": `"adaptive"`,
		"claude-haiku-4-5-20251001": `"enabled"`, "claude-sonnet-4-20250514": `"enabled"`,
		"claude-3-5-haiku-20241022": "", "company-alias": "",
	} {
		t.Run(model, func(t *testing.T) {
			s := newSession(t, "anthropic", model, done)
			s.step(t)
			s.sent(t, map[string]string{"thinking.type": thinking})
			if thinking == `"adaptive"` {
				s.sent(t, map[string]string{"thinking.display": `"summarized"`, "max_tokens": "32000"})
			}
		})
	}
}

func TestAnthropicDropsThinkingAfterShortenedHistory(t *testing.T) {
	s := newSession(t, "anthropic", "claude-opus-5", look, look, look, done)
	s.step(t)
	s.step(t)
	s.request.Messages[2].Results[1].Text = "(left out)"
	s.step(t)
	s.step(t)
	s.sent(t, map[string]string{`messages.#(role=="assistant")#.content.0.type`: `["thinking","text","thinking"]`})
}

func TestAnthropicKeepsThinkingAfterForeignHistory(t *testing.T) {
	s := newSession(t, "compatible", "scripted", look, look, done)
	s.server.Inject(fakemodel.Fault{CallID: "functions.read_file:0"})
	s.step(t)
	s.model = protocols["anthropic"](llm.Endpoint{Model: "claude-opus-5", URL: s.server.URL("anthropic")})
	s.step(t)
	s.step(t)
	s.sent(t, map[string]string{`messages.#(role=="assistant")#.content.0.type`: `["text","thinking"]`})
}

func TestAnthropicDropsUnsignedThinking(t *testing.T) {
	s := newSession(t, "anthropic", "scripted")
	s.serve(t, events(
		`{"type":"content_block_start","index":0,"content_block":{"type":"redacted_thinking","data":"x"}}`,
		`{"type":"content_block_start","index":1,"content_block":{"type":"text","text":"Hi"}}`,
		`{"type":"content_block_start","index":2,"content_block":{"type":"thinking","thinking":"And th"}}`,
		`{"type":"content_block_delta","index":9,"delta":{"type":"text_delta","text":"stray"}}`,
		`{"type":"message_delta","delta":{"stop_reason":"max_tokens"}}`,
	))
	equal(t, "raw", string(s.step(t).Raw), `[{"type":"redacted_thinking","data":"x"},{"type":"text","text":"Hi"}]`)
}

func TestOpenAIStoresNothingAndReasonsWhereItCan(t *testing.T) {
	const reasoning, include = `{"effort":"medium","summary":"auto"}`, `["reasoning.encrypted_content"]`
	for model, want := range map[string][2]string{
		"gpt-6.2-sol": {reasoning, include}, "o4-mini": {reasoning, include}, "gpt-5-pro": {`{"summary":"auto"}`, include},
		"gpt-4.1": {}, "gpt-4o": {}, "gpt-5.2-chat-latest": {}, "company-alias": {},
	} {
		t.Run(model, func(t *testing.T) {
			s := newSession(t, "openai", model, done)
			s.step(t)
			s.sent(t, map[string]string{"store": "false", "prompt_cache_key": `"run-1"`, "tools.0.strict": "false", "reasoning": want[0], "include": want[1]})
		})
	}
}

func TestOpenAIGoesOnWithoutSummaries(t *testing.T) {
	s := newSession(t, "openai", "gpt-5.5", done)
	s.server.Inject(fakemodel.Fault{Status: 400, Message: "Your organization must be verified to generate reasoning summaries."})
	_, _ = s.fail(t, llm.Temporary)
	s.step(t)
	s.sent(t, map[string]string{"reasoning": `{"effort":"medium"}`})
}

func TestOpenAIReplaysOnlyReasoningThatIsAccepted(t *testing.T) {
	const (
		text      = `{"type":"message","content":[{"text":"Hi"}]}`
		sealed    = `{"type":"reasoning","encrypted_content":"x"}`
		completed = `{"type":"response.completed","response":{"error":null}}`
	)
	item := func(raw string) string { return `{"type":"response.output_item.done","item":` + raw + `}` }
	s := newSession(t, "openai", "scripted")
	s.serve(t, events(item(sealed), item(text), item(sealed), completed))
	equal(t, "raw", string(s.step(t).Raw), "["+sealed+","+text+"]")
	s.serve(t, events(item(`{"type":"reasoning","id":"rs_1"}`), item(text), completed))
	equal(t, "raw", s.step(t).Raw, nil)

	s.serve(t, events(`{"type":"error","code":"server_error","message":"Sorry"}`))
	_, failure := s.fail(t, llm.Temporary)
	contains(t, failure.Message, "(Sorry)")
	s.serve(t, events(`{"type":"response.completed","response":{"output":[{"type":"message","content":[{"type":"refusal"}]}]}}`))
	_, _ = s.fail(t, llm.Declined)
}

func TestCompatibleSendsOnlyCommonFields(t *testing.T) {
	s := newSession(t, "compatible", "gpt-5.5", done)
	s.step(t)
	s.sent(t, map[string]string{"@keys": `["messages","model","stream","stream_options","tools"]`, "messages.0.role": `"system"`})
}

func TestCompatibleDialects(t *testing.T) {
	call := func(id, name string) string {
		return fmt.Sprintf(`{"id":%q,"type":"function","function":{"name":%q,"arguments":"{\"a\":1}"}}`, id, name)
	}
	calls := func(list string) string { return `{"role":"assistant","content":"","tool_calls":[` + list + `]}` }
	for name, c := range map[string]struct {
		deltas         []string
		raw, reasoning string
	}{
		"reasoning with details": {
			[]string{`{"reasoning":"a","reasoning_details":[{"n":1}],"channel":"analysis"}`, `{"reasoning":"b","reasoning_details":[]}`, `{"reasoning":null,"reasoning_details":[{"n":2}],"content":"Hi"}`},
			`{"role":"assistant","content":"Hi","reasoning":"ab","reasoning_details":[{"n":1},{"n":2}]}`, "ab",
		},
		"split character":  {deltas: []string{`{"content":"\ud83d"}`, `{"content":"\ude00"}`}, raw: `{"role":"assistant","content":"\ud83d\ude00"}`},
		"invalid UTF-8":    {deltas: []string{"{\"content\":\"a\xff\"}"}, raw: "{\"role\":\"assistant\",\"content\":\"a\uFFFD\"}"},
		"content in parts": {deltas: []string{`{"content":[{"type":"text","text":"H"}]}`, `{"content":"i"}`}, raw: `{"role":"assistant","content":"Hi"}`},
		"whole calls without an index": {
			deltas: []string{calls(call("x", "f") + "," + call("y", "f")), calls(call("", "f"))},
			raw:    calls(call("x", "f") + "," + call("y", "f") + "," + call("call00002", "f")),
		},
		"name in every piece": {
			deltas: []string{calls(`{"id":"x","function":{"name":"f","arguments":"{\"a\":"}}`), calls(`{"id":"x","function":{"name":"f","arguments":"1}"}}`)},
			raw:    calls(call("x", "f")),
		},
		"arguments as an object": {deltas: []string{calls(`{"id":"x","function":{"name":"f","arguments":{"a":1}}}`)}, raw: calls(call("x", "f"))},
	} {
		t.Run(name, func(t *testing.T) {
			var chunks []string
			for _, delta := range c.deltas {
				chunks = append(chunks, `{"error":null,"choices":[{"delta":`+delta+`}]}`)
			}
			s := newSession(t, "compatible", "scripted")
			s.serve(t, events(append(chunks, `{"choices":[{"finish_reason":"stop"}]}`)...))
			reply := s.step(t)
			equal(t, "raw", string(reply.Raw), c.raw)
			equal(t, "reasoning", reply.Reasoning, c.reasoning)
		})
	}
}

func TestMaxOutputIsTheLimitThatIsSent(t *testing.T) {
	for _, test := range [][3]string{
		{"anthropic", "claude-opus-5", "max_tokens"}, {"anthropic", "company-alias", "max_tokens"}, {"openai", "gpt-5", "max_output_tokens"},
	} {
		s := newSession(t, test[0], test[1], done)
		s.step(t)
		s.sent(t, map[string]string{test[2]: fmt.Sprint(s.model.MaxOutput())})
	}
}
