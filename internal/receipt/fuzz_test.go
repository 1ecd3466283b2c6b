package receipt_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	"golang.org/x/mod/sumdb/note"

	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/receipt"
	"github.com/draftproof/draftproof/internal/report"
)

// fixedIssuer has the same key in each of the fuzzer's processes, and when a finding is replayed.
func fixedIssuer() issuer {
	secret, _, err := note.GenerateKey(bytes.NewReader(make([]byte, 32)), "draftproof")
	return issuerWith(must(secret, err))
}

// Only one receipt was ever signed, so any file that verifies says exactly that, and no other payload verifies.
func FuzzReceipt(f *testing.F) {
	ours := fixedIssuer()
	var envelope dsse.Envelope
	must(0, json.Unmarshal(ours.envelope(), &envelope))
	signed, body := must(envelope.DecodeB64Payload()), report.Pull(ours.run())
	for _, file := range [][]byte{ours.envelope(), []byte(body), must(json.Marshal(map[string]string{"body": body})), bytes.Repeat([]byte("["), 10_001)} {
		f.Add(file, signed)
	}
	f.Fuzz(func(t *testing.T, file, payload []byte) {
		found, _ := receipt.Find(bytes.NewReader(file))
		for _, encoded := range [][]byte{file, found} {
			if opened, err := receipt.Open(encoded, ours.Public()); err == nil && !reflect.DeepEqual(opened.Receipt, ours.facts) {
				t.Fatalf("verified %+v", opened)
			}
		}
		altered := envelope
		altered.Payload = base64.StdEncoding.EncodeToString(payload)
		if _, err := receipt.Open(must(json.Marshal(altered)), ours.Public()); (err == nil) != bytes.Equal(payload, signed) {
			t.Fatalf("the payload %q gives %v", payload, err)
		}
	})
}

// The same holds for a checkpoint, and a file of keys verifies it only if it holds ours.
func FuzzCheckpoint(f *testing.F) {
	ours := fixedIssuer()
	want, public := must(ours.Public().OpenCheckpoint([]byte(ours.facts.Checkpoint))), ours.Public().String()
	f.Add(ours.facts.Checkpoint, public)
	f.Add("\ufeff  "+strings.ReplaceAll(ours.facts.Checkpoint, "\n", "\r\n"), "# ours\r\n"+public+public)
	f.Add(strings.Replace(ours.facts.Checkpoint, "40", "41", 1), "")
	f.Fuzz(func(t *testing.T, checkpoint, keys string) {
		if got, err := ours.Public().OpenCheckpoint([]byte(checkpoint)); err == nil && (got.Origin != want.Origin || got.Size != want.Size || got.Root != want.Root) {
			t.Fatalf("verified %+v", got)
		}
		if parsed, err := ledger.ParsePublicKeys([]byte(keys)); err == nil {
			if _, err := parsed.OpenCheckpoint(want.Note); err == nil && !strings.Contains(strings.ToLower(parsed.String()), strings.ToLower(public)) {
				t.Fatalf("%q verifies it", parsed)
			}
		}
	})
}
