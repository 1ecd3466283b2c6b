// Package receipt signs and checks what a pull request says of itself: an in-toto
// statement about one git tree, in a DSSE envelope. It uses no database and no network.
package receipt

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/draftproof/draftproof/internal/ledger"
)

const (
	payloadType   = "application/vnd.in-toto+json"
	statementType = "https://in-toto.io/Statement/v1"
	predicateType = "https://github.com/draftproof/draftproof/receipt/v1"
	treeDigest    = "gitTree"
)

// Receipt is what is signed. Repository and Tree are the statement's subject, and the rest its predicate.
type Receipt struct {
	Repository string `json:"-"`
	Tree       string `json:"-"`

	Verdict      string `json:"verdict"`
	BaseCommit   string `json:"baseCommit"`
	RepositoryID int64  `json:"repositoryId"`
	Issue        int    `json:"issue"`
	// IssueSHA256 is the [IssueDigest] of the text that was worked from.
	IssueSHA256 string `json:"issueSha256,omitempty"`
	// RequestedBy asked for the pull request, and RunBy for this run of it.
	RequestedBy  string    `json:"requestedBy"`
	Run          int64     `json:"run"`
	RunKind      string    `json:"runKind"`
	RunBy        string    `json:"runBy"`
	Models       []string  `json:"models"`
	PolicySHA256 string    `json:"policySha256"`
	IssuedAt     time.Time `json:"issuedAt"`
	Evidence     *Evidence `json:"evidence,omitempty"`
	// Checkpoint is a signed note that covers the audit row ProofRow.
	ProofRow   int64  `json:"proofRow"`
	Checkpoint string `json:"checkpoint"`
}

type statement struct {
	Type          string    `json:"_type"`
	Subject       []subject `json:"subject"`
	PredicateType string    `json:"predicateType"`
	Predicate     Receipt   `json:"predicate"`
}

type subject struct {
	Name   string            `json:"name"`
	Digest map[string]string `json:"digest"`
}

// Sign returns the envelope, as one line of JSON.
func (r Receipt) Sign(keys *ledger.Keys) ([]byte, error) {
	payload, err := json.Marshal(statement{
		Type: statementType, Subject: []subject{{r.Repository, map[string]string{treeDigest: r.Tree}}},
		PredicateType: predicateType, Predicate: r,
	})
	if err != nil {
		return nil, err
	}
	keyID, signature := keys.Sign(dsse.PAE(payloadType, payload))
	return json.Marshal(dsse.Envelope{
		PayloadType: payloadType, Payload: base64.StdEncoding.EncodeToString(payload),
		Signatures: []dsse.Signature{{KeyID: keyID, Sig: base64.StdEncoding.EncodeToString(signature)}},
	})
}

// Verified is a receipt whose signature and checkpoint are good.
type Verified struct {
	Receipt
	KeyID string
	Log   ledger.Checkpoint
}

// Open checks an envelope against the keys.
func Open(encoded []byte, keys ledger.PublicKeys) (v Verified, err error) {
	envelope, payload, err := unwrap(encoded)
	if err != nil {
		return Verified{}, err
	}
	// An envelope may carry other people's signatures too.
	for _, signed := range envelope.Signatures {
		signature, err := base64.StdEncoding.DecodeString(signed.Sig)
		if err == nil && keys.Verify(signed.KeyID, dsse.PAE(envelope.PayloadType, payload), signature) {
			v.KeyID = signed.KeyID
			break
		}
	}
	if v.KeyID == "" {
		return Verified{}, errors.New("none of these keys signed the receipt: it is forged or altered, or its key is not in the file. `draftproof keys` prints all of a service's keys")
	}
	if v.Receipt, err = parse(envelope.PayloadType, payload); err != nil {
		return Verified{}, err
	}
	if v.Log, err = keys.OpenCheckpoint([]byte(v.Checkpoint)); err != nil {
		return Verified{}, fmt.Errorf("the receipt's checkpoint: %w", err)
	}
	return v, nil
}

// ReadOwn reads an envelope that the service stored itself, and checks no signature.
func ReadOwn(encoded []byte) (Receipt, error) {
	envelope, payload, err := unwrap(encoded)
	if err != nil {
		return Receipt{}, err
	}
	return parse(envelope.PayloadType, payload)
}

func unwrap(encoded []byte) (envelope dsse.Envelope, payload []byte, err error) {
	if err = json.Unmarshal(encoded, &envelope); err == nil {
		payload, err = envelope.DecodeB64Payload()
	}
	if err != nil {
		err = fmt.Errorf("the receipt is damaged, so save it again: %w", err)
	}
	return envelope, payload, err
}

func parse(kind string, payload []byte) (Receipt, error) {
	var s statement
	if json.Unmarshal(payload, &s) != nil || kind != payloadType || s.Type != statementType || s.PredicateType != predicateType || len(s.Subject) != 1 {
		return Receipt{}, errors.New("that is signed, but is no receipt that this version knows: use a newer Draftproof")
	}
	s.Predicate.Repository, s.Predicate.Tree = s.Subject[0].Name, s.Subject[0].Digest[treeDigest]
	return s.Predicate, nil
}

// IssueDigest is the SHA-256 of the title, a blank line and the body. It ignores what saving
// a file changes: the kind of line ending, and white space around either part.
func IssueDigest(title, body string) string {
	text := strings.TrimSpace(title) + "\n\n" + strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n"))
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
}
