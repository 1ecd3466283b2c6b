package llm_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
)

func TestConversation(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		first := s.step(t)
		equal(t, "role", first.Role, llm.Assistant)
		equal(t, "text", first.Text, look.Text)
		equal(t, "reasoning", first.Reasoning, look.Reasoning)
		equal(t, "truncated", first.Truncated, false)
		equal(t, "calls", first.Calls, []llm.Call{
			{ID: "call_0_0", Name: "read_file", Arguments: `{"path":"a.go","id":12345678901234567890}`},
			{ID: "call_0_1", Name: "search", Arguments: `{"pattern":"x"}`},
		})

		second := s.step(t)
		equal(t, "text", second.Text, done.Text)
		body := string(s.last().Body)
		input := int64(len(body) / 4)
		equal(t, "usage", second.Usage, llm.Usage{Input: input - input/2, CacheRead: input / 2, Output: 11})
		equal(t, "key", s.last().Header.Get("Authorization"), "Bearer "+key)
		for _, want := range []string{`"stream":true`, "Fix bugs.", "It is broken.", string(s.request.Tools[0].Schema)} {
			contains(t, body, want)
		}
		if !strings.Contains(body, `"is_error":true`) {
			contains(t, body, "Error: result")
		}
	})
}

func TestRawGoesBackByteForByte(t *testing.T) {
	const extra = `{"z":98765432109876543210,"a":1.50}`
	eachProtocol(t, func(t *testing.T, s *session) {
		s.server.Inject(fakemodel.Fault{Extra: json.RawMessage(extra)})
		first := s.step(t)
		s.step(t)
		contains(t, string(s.last().Body), strings.Trim(string(first.Raw), "[]"))
		contains(t, string(first.Raw), "probably")
		want := len(look.Calls)
		if s.protocol == "compatible" {
			want++
		}
		equal(t, "extra fields", strings.Count(string(first.Raw), `"extra_content":`+extra), want)
	})
}

func TestHistoryOfAnotherProtocolIsRebuilt(t *testing.T) {
	eachProtocol(t, func(t *testing.T, from *session) {
		from.server.Inject(fakemodel.Fault{CallID: "functions.read_file:0"})
		from.step(t)
		before, _ := json.Marshal(from.request)
		for protocol := range protocols {
			if protocol == from.protocol {
				continue
			}
			to := newSession(t, protocol, "scripted", look, done)
			to.request = from.request
			equal(t, "text", to.step(t).Text, done.Text)
			contains(t, string(to.last().Body), "12345678901234567890")
			contains(t, string(to.last().Body), "Let me look")
			equal(t, "foreign reasoning sent", strings.Contains(string(to.last().Body), "probably"), false)
		}
		after, _ := json.Marshal(from.request)
		equal(t, "the caller's history", string(after), string(before))
	})
}

func TestCallsGetUniqueIDs(t *testing.T) {
	for name, fault := range map[string]fakemodel.Fault{"missing": {MissingIDs: true}, "repeated": {CallID: "call00002"}} {
		t.Run(name, func(t *testing.T) {
			eachProtocol(t, func(t *testing.T, s *session) {
				s.server.Script(look, look, done)
				fault.Times, fault.Extra = 2, json.RawMessage(`"kept"`)
				s.server.Inject(fault)
				ids := map[string]bool{"": true}
				for range 3 {
					for _, call := range s.step(t).Calls {
						ids[call.ID] = true
					}
				}
				equal(t, "distinct ids", len(ids)-1, 4)
				contains(t, string(s.last().Body), `"extra_content":"kept"`)
			})
		})
	}
}

func TestMalformedRepliesLeaveHistoryValid(t *testing.T) {
	call := func(name, arguments string) fakemodel.Turn {
		return fakemodel.Turn{Reasoning: "Hm.", Calls: []fakemodel.Call{{Name: name, Arguments: arguments}}}
	}
	for name, c := range map[string]struct {
		turn      fakemodel.Turn
		truncate  bool
		arguments string
	}{
		"broken JSON":    {turn: call("search", `{"pattern": "x`), arguments: `{"pattern": "x`},
		"not an object":  {turn: call("search", `["x"]`), arguments: `["x"]`},
		"no arguments":   {turn: call("search", ""), arguments: `{}`},
		"no name":        {turn: call("", `{}`), arguments: `{}`},
		"truncated":      {turn: call("search", `{"a":"12"}`), truncate: true, arguments: `{"a":`},
		"empty":          {},
		"blank":          {turn: fakemodel.Turn{Text: "\n\n"}},
		"only reasoning": {turn: fakemodel.Turn{Reasoning: "Hm."}},
	} {
		t.Run(name, func(t *testing.T) {
			eachProtocol(t, func(t *testing.T, s *session) {
				s.server.Script(c.turn, done)
				s.server.Inject(fakemodel.Fault{Truncate: c.truncate})
				reply := s.step(t)
				equal(t, "truncated", reply.Truncated, c.truncate)
				equal(t, "calls", len(reply.Calls), len(c.turn.Calls))
				for _, got := range reply.Calls {
					equal(t, "arguments", got.Arguments, c.arguments)
				}
				equal(t, "next reply", s.step(t).Text, done.Text)
			})
		})
	}
}

func TestAnyRepliesInAnyProtocolsLeaveHistoryValid(t *testing.T) {
	server := newSession(t, "openai", "scripted").server
	calls := rapid.Custom(func(t *rapid.T) fakemodel.Call {
		arguments := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{`{}`, ` {"a": "<\u00e9>"} `, `{"a":`, `null`}))
		return fakemodel.Call{Name: rapid.String().Draw(t, "name"), Arguments: arguments.Draw(t, "arguments")}
	})
	turns := rapid.Custom(func(t *rapid.T) fakemodel.Turn {
		return fakemodel.Turn{Text: rapid.String().Draw(t, "text"), Reasoning: rapid.String().Draw(t, "reasoning"), Calls: rapid.SliceOfNDistinct(calls, 0, 3, func(c fakemodel.Call) string { return c.Name }).Draw(t, "calls")}
	})
	faults := rapid.SampledFrom([]fakemodel.Fault{{}, {MissingIDs: true}, {CallID: "call00001"}, {Truncate: true}, {NoUsage: true}})
	rapid.Check(t, func(t *rapid.T) {
		script := append(rapid.SliceOfN(turns, 1, 3).Draw(t, "turns"), done)
		server.Script(script...)
		s := session{request: opening()}
		for _, turn := range script {
			protocol, fault := rapid.SampledFrom(slices.Sorted(maps.Keys(protocols))).Draw(t, "protocol"), faults.Draw(t, "fault")
			server.Inject(fault)
			s.model = protocols[protocol](llm.Endpoint{Model: "scripted", URL: server.URL(protocol)})
			reply := s.step(t)
			equal(t, "text", strings.TrimSpace(reply.Text), strings.TrimSpace(turn.Text))
			equal(t, "calls", len(reply.Calls), len(turn.Calls))
			equal(t, "billed", reply.Usage.Input > 0, true)
		}
	})
}
