package ledger

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

// Checkpoint is a signed statement that the log's first Size rows hash to Root.
type Checkpoint struct {
	// Origin tells one log from another.
	Origin string
	Size   int64
	Root   tlog.Hash
	// Note is the signed text, which is what to store or hand on.
	Note []byte

	keyID string
}

// ErrUnknownKey marks a checkpoint that none of the given keys signed.
var ErrUnknownKey = errors.New("not one of the trusted keys")

var errNoCheckpoint = errors.New("it is not a checkpoint as `draftproof audit checkpoint` prints one")

// OpenCheckpoint checks a checkpoint's signature and reads it.
func (p PublicKeys) OpenCheckpoint(signed []byte) (Checkpoint, error) {
	checkpoint, err := p.open(signed)
	if err != nil {
		return Checkpoint{}, err
	}
	return checkpoint, nil
}

// open returns, with [ErrUnknownKey], what the checkpoint claims.
func (p PublicKeys) open(signed []byte) (Checkpoint, error) {
	signed = []byte(strings.TrimSpace(strings.Join(savedLines(signed), "\n")) + "\n")
	verifiers := make([]note.Verifier, len(p.keys))
	for i, key := range p.keys {
		verifiers[i] = key
	}
	opened, err := note.Open(signed, note.VerifierList(verifiers...))
	if unverified, ok := errors.AsType[*note.UnverifiedNoteError](err); ok {
		claimed, err := parseCheckpoint(signed, unverified.Note.Text, unverified.Note.UnverifiedSigs[0])
		if err != nil {
			return Checkpoint{}, err
		}
		return claimed, fmt.Errorf("it is signed by %s, which is %w", claimed.keyID, ErrUnknownKey)
	} else if _, ok := errors.AsType[*note.InvalidSignatureError](err); ok {
		return Checkpoint{}, errors.New("it was changed after it was signed")
	} else if err != nil {
		return Checkpoint{}, errNoCheckpoint
	}
	return parseCheckpoint(signed, opened.Text, opened.Sigs[0])
}

func parseCheckpoint(signed []byte, text string, by note.Signature) (Checkpoint, error) {
	lines := strings.Split(text, "\n")
	if len(lines) != 4 || !strings.HasPrefix(lines[0], originPrefix) {
		return Checkpoint{}, errNoCheckpoint
	}
	size, sizeErr := strconv.ParseUint(lines[1], 10, 60)
	root, rootErr := tlog.ParseHash(lines[2])
	if sizeErr != nil || rootErr != nil {
		return Checkpoint{}, errNoCheckpoint
	}
	return Checkpoint{Origin: lines[0], Size: int64(size), Root: root, Note: signed, keyID: idOf(by.Name, by.Hash)}, nil
}

const originPrefix = "draftproof/"

func (r *keyring) sign(origin string, t *tree) (Checkpoint, error) {
	checkpoint := Checkpoint{Origin: origin, Size: t.size, Root: t.root(), keyID: r.id()}
	var err error
	checkpoint.Note, err = note.Sign(&note.Note{Text: fmt.Sprintf("%s\n%d\n%s\n", origin, t.size, checkpoint.Root)}, r.signer)
	return checkpoint, err
}
