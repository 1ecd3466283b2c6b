package redact_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/redact"
)

var unseenFillers = []string{"\u200b", "\u00ad", "\u202e", "\x00", "\x1b[0m", "\x1b[01;31m\x1b[K"}

func brokenUp(t *rapid.T, text string, fillers []string) string {
	for _, at := range []int{rapid.IntRange(len(text)/2, len(text)-1).Draw(t, "late"), rapid.IntRange(1, len(text)/2-1).Draw(t, "early")} {
		text = text[:at] + rapid.SampledFrom(fillers).Draw(t, "filler") + text[at:]
	}
	if rapid.Bool().Draw(t, "in JSON") {
		quoted, _ := json.Marshal(text)
		return string(quoted[1 : len(quoted)-1])
	}
	return text
}

func TestABrokenUpSecretIsRedactedAndFound(t *testing.T) {
	secret := noise(alphanumeric, 24)
	r := redact.New(secret)
	forms := []string{secret, hex.EncodeToString([]byte(secret)), strings.ToUpper(hex.EncodeToString([]byte(secret))), base64.StdEncoding.EncodeToString([]byte(secret))}
	rapid.Check(t, func(t *rapid.T) {
		text := "«" + brokenUp(t, rapid.SampledFrom(forms).Draw(t, "form"), append([]string{" ", "\r\n", `" + "`, "**", "\\\n  "}, unseenFillers...)) + "»"
		if got := r.String(text); got != "«[redacted]»" || !r.Holds(text) || len(r.Scan(text)) == 0 {
			t.Fatalf("%q became %q", text, got)
		}
	})
	if got := r.String("1\t" + secret[:9] + "\n2\t" + secret[9:]); got != "1\t[redacted]" {
		t.Errorf("numbered lines became %q", got)
	}
}

func TestWhatWouldBeASecretOnceShownIsRedacted(t *testing.T) {
	short := noise(alphanumeric, 8)
	r := redact.New(short)
	rapid.Check(t, func(t *rapid.T) {
		text := "«" + brokenUp(t, rapid.SampledFrom([]string{short, "ghp_" + noise(alphanumeric, 36)}).Draw(t, "secret"), unseenFillers) + "»"
		if got := r.String(text); !strings.HasPrefix(got, "«[redacted]") || !strings.HasSuffix(got, "]»") {
			t.Fatalf("%q became %q", text, got)
		}
	})
}

func TestTextWithoutASecretKeepsItsEveryByte(t *testing.T) {
	r := redact.New(noise(alphanumeric, 24), "open sesame", "postgres")
	parts := append([]string{`\`, `\u`, `\u001b`, `\ud800`, "\x1b", "\xff", "\n", "7", "\t", "[", "open-sesame"}, unseenFillers...)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "parts"), "")
		if got := r.String(text); got != text || r.Holds(text+"postgres://a:postgres@localhost") {
			t.Fatalf("%q became %q", text, got)
		}
	})
}
