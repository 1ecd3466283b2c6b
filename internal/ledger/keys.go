package ledger

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/mod/sumdb/note"
)

const (
	keyName       = "draftproof"
	privatePrefix = "PRIVATE+KEY+"
)

// Keys are the service's Ed25519 keys. The first signs, and all verify.
type Keys struct {
	// path is empty when the keys come from the setting.
	path string
	ring atomic.Pointer[keyring]
}

type keyring struct {
	text    string
	signer  note.Signer
	public  PublicKeys
	secrets []string
}

// OpenKeys takes the keys from setting or, if that is empty, from a file in the data folder, which it makes on first use.
func OpenKeys(dataDir, setting string) (*Keys, error) {
	keys, err := ReadKeys(dataDir, setting)
	if !errors.Is(err, fs.ErrNotExist) {
		return keys, err
	}
	err = changeFile(keysPath(dataDir), func(existing []byte) ([]byte, error) {
		if existing != nil {
			return existing, nil
		}
		return []byte(NewKey() + "\n"), nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot store a signing key: make DRAFTPROOF_DATA_DIR writable, or set DRAFTPROOF_SIGNING_KEY: %w", err)
	}
	return ReadKeys(dataDir, setting)
}

// ReadKeys is [OpenKeys] for those who must not make a key. Its error wraps [fs.ErrNotExist] if there is none.
func ReadKeys(dataDir, setting string) (*Keys, error) {
	keys := new(Keys)
	if setting == "" {
		keys.path = keysPath(dataDir)
		return keys, keys.reload()
	}
	ring, err := parseKeyring([]byte(setting))
	if err != nil {
		return nil, fmt.Errorf("DRAFTPROOF_SIGNING_KEY: %w", err)
	}
	keys.ring.Store(ring)
	return keys, nil
}

// reload picks up a rotation that another process made.
func (k *Keys) reload() error {
	if k.path == "" {
		return nil
	}
	text, err := os.ReadFile(k.path)
	if err != nil {
		return fmt.Errorf("cannot read the signing keys in DRAFTPROOF_DATA_DIR: %w", err)
	}
	if ring := k.ring.Load(); ring != nil && ring.text == string(text) {
		return nil
	}
	ring, err := parseKeyring(text)
	if err != nil {
		return fmt.Errorf("%s: %w", k.path, err)
	}
	k.ring.Store(ring)
	return nil
}

// NewKey makes a private key, as a line for DRAFTPROOF_SIGNING_KEY.
func NewKey() string {
	// Only the reader can fail, and crypto/rand's does not.
	private, _, _ := note.GenerateKey(rand.Reader, keyName)
	return private
}

// Rotate puts a new key in front of the data folder's, and keeps only the public half of the others.
func (k *Keys) Rotate() error {
	if k.path == "" {
		return errors.New("the keys come from DRAFTPROOF_SIGNING_KEY: put the line that `draftproof keys new` prints in front of its others, and restart")
	}
	err := changeFile(k.path, func(existing []byte) ([]byte, error) {
		ring, err := parseKeyring(existing)
		if err != nil {
			return nil, err
		}
		return []byte(NewKey() + "\n" + ring.public.String()), nil
	})
	if err != nil {
		return err
	}
	return k.reload()
}

// Public is every key, the one that signs first.
func (k *Keys) Public() PublicKeys { return k.ring.Load().public }

// Secrets are the private keys, for the redactor. Keys not yet opened, which are nil, have none.
func (k *Keys) Secrets() []string {
	if k == nil {
		return nil
	}
	return k.ring.Load().secrets
}

// Sign makes a plain Ed25519 signature. The message must be framed so that it cannot pass for a checkpoint.
func (k *Keys) Sign(message []byte) (keyID string, signature []byte) {
	ring := k.ring.Load()
	// An Ed25519 signer never fails.
	signature, _ = ring.signer.Sign(message)
	return ring.id(), signature
}

func (r *keyring) id() string { return idOf(r.signer.Name(), r.signer.KeyHash()) }

// parseKeyring never quotes a line, which may be a secret.
func parseKeyring(text []byte) (*keyring, error) {
	ring := &keyring{text: string(text)}
	for number, line := range keyLines(text) {
		if signer, err := note.NewSigner(line); err == nil {
			if ring.signer == nil {
				ring.signer = signer
			}
			secret := strings.SplitN(strings.TrimPrefix(line, privatePrefix), "+", 3)[2]
			ring.secrets = append(ring.secrets, line, secret)
			line = publicHalf(signer.Name(), secret)
		}
		if ring.public.add(line) != nil {
			return nil, fmt.Errorf("line %d is not a key as `draftproof keys new` prints one", number)
		}
		if ring.signer == nil {
			break
		}
	}
	if ring.signer == nil {
		return nil, errors.New("the first key must be a private one, as `draftproof keys new` prints")
	}
	return ring, nil
}

// publicHalf is empty unless secret is an Ed25519 key: one byte for the algorithm, then the seed.
func publicHalf(name, secret string) string {
	const algorithmEd25519 = 1
	key, _ := base64.StdEncoding.DecodeString(secret)
	if len(key) != 1+ed25519.SeedSize || key[0] != algorithmEd25519 {
		return ""
	}
	line, _ := note.NewEd25519VerifierKey(name, ed25519.NewKeyFromSeed(key[1:]).Public().(ed25519.PublicKey))
	return line
}
