package llm

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"reflect"
	"strings"
)

// The strictest providers' limits on a call's id and a tool's name.
const (
	maxIDBytes   = 40
	maxNameBytes = 64
)

// sendable copies a history into a form that the provider accepts, and returns the Basis of
// the next reply. A message keeps its Raw only where this provider will take it back.
func (m *model) sendable(request Request) (history []Message, basis string) {
	digest := sha256.New()
	read := func(parts ...any) {
		if m.protocol.SignsHistory {
			_ = json.NewEncoder(digest).Encode(parts) // only a schema that is not JSON fails, and the SDK reports that
			basis = hex.EncodeToString(digest.Sum(nil))
		}
	}
	read(m.endpoint.Model, request.System, request.Tools)
	ids, renamed := usedIDs(request.Messages), map[string]string{}
	for _, message := range request.Messages {
		if message.Protocol == m.protocol.Name && message.Basis == basis && json.Valid(message.Raw) {
			read(message.Raw)
		} else {
			message = rebuilt(message, ids, renamed)
			read(message)
		}
		history = append(history, message)
	}
	return history, basis
}

// rebuilt is the neutral fields of a message, made fit for any provider.
// It notes in renamed the calls whose ids it replaces, for the sake of their results.
func rebuilt(m Message, ids callIDs, renamed map[string]string) Message {
	out := Message{Role: m.Role, Images: m.Images}
	for _, call := range m.Calls {
		if !isPlain(call.ID, maxIDBytes) {
			// The same in every request, or the provider's cache would miss.
			renamed[call.ID] = ids.claim(fmt.Sprintf("c%08x", crc32.ChecksumIEEE([]byte(call.ID))))
			call.ID = renamed[call.ID]
		}
		out.Calls = append(out.Calls, call.Sendable())
	}
	for _, result := range m.Results {
		result.CallID = cmp.Or(renamed[result.CallID], result.CallID)
		if isBlank(result.Text) {
			result.Text = "(no output)"
		}
		out.Results = append(out.Results, result)
	}
	if !isBlank(m.Text) {
		out.Text = m.Text
	} else if len(m.Calls)+len(m.Results) == 0 {
		out.Text = "(empty)"
	}
	return out
}

// Sendable is the call as it may appear in a request. Providers refuse their own
// model's malformed name or arguments; the call's result tells the model what was wrong.
func (c Call) Sendable() Call {
	if !isPlain(c.Name, maxNameBytes) {
		c.Name = "invalid_name"
	}
	if !strings.HasPrefix(strings.TrimSpace(c.Arguments), "{") || !json.Valid([]byte(c.Arguments)) {
		c.Arguments = "{}"
	}
	return c
}

// Marked is the result's text for protocols that have no field for IsError.
func (r Result) Marked() string {
	if r.IsError {
		return "Error: " + r.Text
	}
	return r.Text
}

// Call makes a call of what the model wrote, with a new id if its own is missing or taken. A call is not fresh,
// and must be left out of the reply, if it only repeats the reply's latest one with that id: the server streamed it twice.
func (x *Exchange) Call(id, name, arguments string) (call Call, fresh bool) {
	if isBlank(arguments) {
		arguments = "{}"
	}
	call = Call{validText(id), validText(name), validText(arguments)}
	if latest, ok := x.latest[id]; ok && id != "" && latest.Name == call.Name && sameJSON(latest.Arguments, call.Arguments) {
		return Call{}, false
	}
	x.latest[id] = call
	call.ID = x.ids.claim(call.ID)
	return call, true
}

// sameJSON ignores spacing, escapes and the order of keys, which a proxy may change.
func sameJSON(a, b string) bool {
	var first, second any
	return a == b || json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil && reflect.DeepEqual(first, second)
}

// callIDs is the set of ids that a conversation has used.
type callIDs map[string]bool

func usedIDs(history []Message) callIDs {
	ids := callIDs{}
	for _, m := range history {
		for _, call := range m.Calls {
			ids[call.ID] = true
		}
	}
	return ids
}

func (ids callIDs) claim(id string) string {
	for n := len(ids); id == "" || ids[id]; n++ {
		id = fmt.Sprintf("call%05d", n) // Mistral accepts only nine letters and digits
	}
	ids[id] = true
	return id
}

func isPlain(s string, maxBytes int) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return s != "" && len(s) <= maxBytes && strings.Trim(s, allowed) == ""
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

func validText(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
