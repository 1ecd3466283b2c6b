package ledger

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// PublicKeys are the keys whose signatures count. The zero value accepts none.
type PublicKeys struct{ keys []publicKey }

type publicKey struct {
	note.Verifier
	line string
}

// ParsePublicKeys reads what `draftproof keys` prints: one key a line.
func ParsePublicKeys(text []byte) (PublicKeys, error) {
	var p PublicKeys
	for number, line := range keyLines(text) {
		if strings.HasPrefix(line, privatePrefix) {
			return PublicKeys{}, fmt.Errorf("line %d is a private key: keep it secret, and use what `draftproof keys` prints", number)
		}
		if p.add(line) != nil {
			return PublicKeys{}, fmt.Errorf("line %d is not a public key: use what `draftproof keys` prints", number)
		}
	}
	if len(p.keys) == 0 {
		return p, errors.New("it holds no key: use what `draftproof keys` prints")
	}
	return p, nil
}

func (p *PublicKeys) add(line string) error {
	verifier, err := note.NewVerifier(line)
	if err == nil && !slices.ContainsFunc(p.keys, func(key publicKey) bool { return key.line == line }) {
		p.keys = append(p.keys, publicKey{verifier, line})
	}
	return err
}

// String is the form that [ParsePublicKeys] reads.
func (p PublicKeys) String() string {
	var text strings.Builder
	for _, key := range p.keys {
		text.WriteString(key.line + "\n")
	}
	return text.String()
}

// Verify says whether the key of that id is among these and signed message.
func (p PublicKeys) Verify(keyID string, message, signature []byte) bool {
	return slices.ContainsFunc(p.keys, func(key publicKey) bool {
		return idOf(key.Name(), key.KeyHash()) == keyID && key.Verify(message, signature)
	})
}

// idOf is how a public key's line begins.
func idOf(name string, hash uint32) string { return fmt.Sprintf("%s+%08x", name, hash) }

// keyLines numbers the lines that are neither blank nor comments.
func keyLines(text []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, line := range savedLines(text) {
			if line != "" && line[0] != '#' && !yield(i+1, line) {
				return
			}
		}
	}
}

// savedLines undoes what editors and shells do to a file: a byte order mark, UTF-16, CRLF and indentation.
func savedLines(text []byte) []string {
	// The decoders replace what they cannot read, and never fail.
	text, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text)
	lines := strings.Split(string(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}
