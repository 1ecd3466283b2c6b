package webhooks

import (
	"bytes"
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/store"
)

// A body is handed on only with its own signature and byte for byte, and its event survives being stored.
func FuzzDelivery(f *testing.F) {
	f.Add("issues", labeled, "", false)
	f.Add("push", `{"ref":"refs/heads/main","commits":[{"id":"a","message":"HOLD"},{"id":"b"}]}`, "sha256=00", true)
	f.Add("issue_comment", `{"action":"created","comment":{"id":1,"body":"\ud800","created_at":"2026-01-02T03:04:05+23:59"}}`, sign(secret, ""), false)
	f.Add("issues", strings.Repeat("[", 10_001), "sha256=", false)
	h := handler{
		Intake: Intake{Config{Secret: secret, HoldsCI: func(message string) bool { return message == "HOLD" }}},
		spool:  &spool{dir: f.TempDir(), room: maxSpooled},
	}
	f.Fuzz(func(t *testing.T, name, body, signature string, long bool) {
		if form := "payload=" + url.QueryEscape(body); string(payloadOf("application/x-www-form-urlencoded", []byte(form))) != body {
			t.Fatal("a form changes its payload")
		}
		sent := body
		if long {
			sent = strings.Repeat(" ", maxInMemory-1) + body
		}
		forged := delivery(name, "guid", sent)
		forged.Header.Set("X-Hub-Signature-256", signature)
		if _, err := h.signedBody(forged, true); err == nil && !strings.EqualFold(signature, sign(secret, sent)) {
			t.Fatal("a wrong signature is accepted")
		}
		if got, err := h.signedBody(delivery(name, "guid", sent), true); err != nil || string(got) != sent {
			t.Fatalf("the body arrives changed: %v", err)
		}
		event, err := h.decode(name, []byte(body))
		if err != nil || !mayMatter(name) {
			return
		}
		var stored store.Event
		encoded, err := json.Marshal(event)
		if err != nil {
			return // a time that GitHub cannot send, which gets no 2xx
		}
		check(t, json.Unmarshal(encoded, &stored))
		if again, _ := json.Marshal(stored); !bytes.Equal(again, encoded) || stored.Scope() != event.Scope() {
			t.Fatalf("%s is read back as %s", encoded, again)
		}
		for _, commit := range event.Commits {
			if commit.Message != "HOLD" {
				t.Fatalf("kept %+v", commit)
			}
		}
	})
}
