package redact_test

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/draftproof/draftproof/internal/redact"
)

// Whatever stands around a secret, and however a stream is cut, it does not come through.
func FuzzSecretInText(f *testing.F) {
	f.Add("Authorization: ", "a/b+c d", "\n")
	f.Add("-----BEGIN PRIVATE KEY-----\n", "é\"", "ghp_")
	f.Fuzz(func(t *testing.T, before, middle, after string) {
		secret := "Q7ZK" + middle[:min(len(middle), 40)] + "X9WJ"
		r := redact.New(secret)
		for _, spelled := range []string{secret, url.QueryEscape(secret), base64.StdEncoding.EncodeToString([]byte(secret))} {
			text := before + spelled + after
			var masked strings.Builder
			if err := r.Mask(&masked, iotest.OneByteReader(strings.NewReader(text))); err != nil || masked.Len() != len(text) {
				t.Fatalf("masked %q as %q: %v", text, masked.String(), err)
			}
			// A secret that holds the placeholder can be spelled by redacting another.
			if out := r.String(text) + "\x00" + masked.String(); strings.Contains(out, spelled) && !strings.ContainsAny(middle, "[]*\x00") {
				t.Fatalf("%q comes through in %q", spelled, out)
			}
		}
	})
}
