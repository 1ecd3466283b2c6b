package ledger

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
)

func TestOneKeyIsMadeAndKeptPrivate(t *testing.T) {
	f, dir := fixture{t: t}, t.TempDir()
	if _, err := ReadKeys(dir, ""); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading an empty folder: %v", err)
	}
	opened := make([]*Keys, 8)
	var group errgroup.Group
	for i := range opened {
		group.Go(func() (err error) {
			opened[i], err = OpenKeys(dir, "")
			return err
		})
	}
	f.must(group.Wait())
	for _, keys := range opened {
		if keys.Public().String() != opened[0].Public().String() {
			t.Error("processes that started at once have different keys")
		}
	}
	if info, err := os.Stat(keysPath(dir)); err != nil || info.Mode() != 0o600 {
		t.Errorf("the file is %v: %v", info, err)
	}

	f.must(os.WriteFile(keysPath(dir), nil, 0o600))
	_, err := OpenKeys(dir, "")
	failsWith(t, err, "the first key must be a private one")
}

func TestFilesWorkAsPeopleSaveThem(t *testing.T) {
	f := fixture{t: t}
	keys := f.newKeys(NewKey(), NewKey())
	checkpoint, err := keys.ring.Load().sign(originPrefix+"test", new(tree))
	f.must(err)
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, save := range map[string]func(string) string{
		"as printed":    func(s string) string { return s },
		"BOM and CRLF":  func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"no last break": strings.TrimSpace,
		"indented":      func(s string) string { return "\n\n  " + strings.ReplaceAll(s, "\n", " \n  ") + "\n" },
		"UTF-16": func(s string) string {
			encoded, _ := utf16.NewEncoder().String(s)
			return encoded
		},
	} {
		public, err := ParsePublicKeys([]byte(save("# production\n" + keys.Public().String() + keys.Public().String())))
		if err != nil || public.String() != keys.Public().String() {
			t.Errorf("%s: the keys are %q: %v", name, public, err)
		}
		if opened, err := public.OpenCheckpoint([]byte(save(string(checkpoint.Note)))); err != nil || !bytes.Equal(opened.Note, checkpoint.Note) {
			t.Errorf("%s: the checkpoint is %q: %v", name, opened.Note, err)
		}
	}
}

func TestBadKeysAreRefusedWithoutQuotingThem(t *testing.T) {
	private := NewKey()
	keys := (&fixture{t: t}).newKeys(private)
	for text, want := range map[string]string{"": "no key", "# none\n": "no key", "\nssh-ed25519 AAAA": "line 2 is not", private: "line 1 is a private key"} {
		_, err := ParsePublicKeys([]byte(text))
		failsWith(t, err, want)
	}
	for setting, want := range map[string]string{
		private[:len(private)-1]:         "DRAFTPROOF_SIGNING_KEY: line 1 is not a key as `draftproof keys new` prints one",
		keys.Public().String() + private: "DRAFTPROOF_SIGNING_KEY: the first key must be a private one, as `draftproof keys new` prints",
	} {
		if _, err := OpenKeys("", setting); err == nil || err.Error() != want {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
	failsWith(t, keys.Rotate(), "keys new")
}

func TestASignatureIsPlainEd25519(t *testing.T) {
	f := fixture{t: t}
	keys, message := f.newKeys(NewKey()), []byte("DSSEv1 a receipt")
	id, signature := keys.Sign(message)
	raw, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(keys.Public().String(), id+"+"))
	f.must(err)
	if !ed25519.Verify(raw[1:], message, signature) || !keys.Public().Verify(id, message, signature) {
		t.Error("the signature does not verify")
	}
	if keys.Public().Verify(id, []byte("another"), signature) || keys.Public().Verify("another", message, signature) ||
		f.newKeys(NewKey()).Public().Verify(id, message, signature) || (PublicKeys{}).Verify(id, message, signature) {
		t.Error("another message, id or key verifies")
	}
}
