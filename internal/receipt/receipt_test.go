package receipt_test

import (
	"bytes"
	"context"
	"crypto"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/localrepo"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/receipt"
	"github.com/draftproof/draftproof/internal/report"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expectError(t *testing.T, what string, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s: got %v, want an error with %q", what, err, words)
	}
}

// issuer is a service's key, and a receipt that it could have issued.
type issuer struct {
	*ledger.Keys
	facts receipt.Receipt
}

func newIssuer() issuer { return issuerWith(ledger.NewKey()) }

func issuerWith(secret string) issuer {
	signer := must(note.NewSigner(secret))
	checkpoint := must(note.Sign(&note.Note{Text: fmt.Sprintf("draftproof/test\n40\n%s\n", tlog.RecordHash(nil))}, signer))
	return issuer{must(ledger.OpenKeys("", secret)), receipt.Receipt{
		Repository: "octo-org/calculator", Tree: strings.Repeat("a", 40), Verdict: "passing", BaseCommit: strings.Repeat("b", 40),
		RepositoryID: 5, Issue: 7, IssueSHA256: receipt.IssueDigest("add subtracts", "It prints -1.\n\nAlways."), RequestedBy: "maintainer",
		Run: 3, RunKind: "label", RunBy: "maintainer", Models: []string{"compatible/scripted"}, PolicySHA256: strings.Repeat("c", 64),
		IssuedAt: time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC), ProofRow: 31, Checkpoint: string(checkpoint),
	}}
}

func (i issuer) envelope() []byte { return must(i.facts.Sign(i.Keys)) }

func (i issuer) run() report.Run {
	return report.Run{Issue: 7, Requester: "maintainer", Proof: &proof.Proof{Verdict: proof.Passing, Tree: i.facts.Tree}, Receipt: string(i.envelope())}
}

func (i issuer) KeyID() (string, error) { id, _ := i.Sign(nil); return id, nil }

type verifier struct{ issuer }

func (verifier) Public() crypto.PublicKey { return nil }

func (v verifier) Verify(_ context.Context, data, signature []byte) error {
	if !v.Keys.Public().Verify(must(v.KeyID()), data, signature) {
		return errors.New("bad signature")
	}
	return nil
}

func TestAReceiptIsAnInTotoStatementThatTheDSSELibraryAccepts(t *testing.T) {
	ours := newIssuer()
	opened := must(receipt.Open(ours.envelope(), ours.Public()))
	if !reflect.DeepEqual(opened.Receipt, ours.facts) || opened.Log.Size != 40 {
		t.Errorf("got %+v, want %+v", opened, ours.facts)
	}
	var envelope dsse.Envelope
	must(0, json.Unmarshal(ours.envelope(), &envelope))
	_, payload, err := must(dsse.NewEnvelopeVerifier(verifier{ours})).VerifyAndDecode(t.Context(), &envelope)
	want := `{"_type":"https://in-toto.io/Statement/v1","subject":[{"name":"octo-org/calculator","digest":{"gitTree":"` + ours.facts.Tree + `"}}],"predicateType":`
	if err != nil || !strings.HasPrefix(string(payload), want) || envelope.PayloadType != "application/vnd.in-toto+json" {
		t.Errorf("got %s, %v", payload, err)
	}
}

func TestForgedAndAlteredReceiptsAreCaught(t *testing.T) {
	ours, forger := newIssuer(), newIssuer()
	altered := func(from []byte, change func(*dsse.Envelope)) []byte {
		var envelope dsse.Envelope
		must(0, json.Unmarshal(from, &envelope))
		change(&envelope)
		return must(json.Marshal(envelope))
	}
	replacing := func(old, replacement string) func(*dsse.Envelope) {
		return func(e *dsse.Envelope) {
			e.Payload = base64.StdEncoding.EncodeToString(bytes.Replace(must(e.DecodeB64Payload()), []byte(old), []byte(replacement), 1))
		}
	}
	resigned := func(e *dsse.Envelope) {
		_, signature := ours.Sign(dsse.PAE(e.PayloadType, must(e.DecodeB64Payload())))
		e.Signatures[0].Sig = base64.StdEncoding.EncodeToString(signature)
	}
	const unsigned = "none of these keys"
	for name, c := range map[string]struct {
		envelope []byte
		words    string
	}{
		"another key":          {forger.envelope(), unsigned},
		"another key as ours":  {altered(forger.envelope(), func(e *dsse.Envelope) { e.Signatures[0].KeyID = must(ours.KeyID()) }), unsigned},
		"a better verdict":     {altered(ours.envelope(), replacing("passing", "proven")), unsigned},
		"no signature":         {altered(ours.envelope(), func(e *dsse.Envelope) { e.Signatures = nil }), unsigned},
		"another payload type": {altered(ours.envelope(), func(e *dsse.Envelope) { e.PayloadType = "text/plain" }), unsigned},
		"another predicate":    {altered(altered(ours.envelope(), replacing("receipt/v1", "receipt/v2")), resigned), "newer Draftproof"},
		"another's checkpoint": {must(forger.facts.Sign(ours.Keys)), "checkpoint"},
		"cut off":              {ours.envelope()[:200], "damaged"},
	} {
		_, err := receipt.Open(c.envelope, ours.Public())
		expectError(t, name, err, c.words)
	}
}

func TestNoChangedByteChangesWhatIsVerified(t *testing.T) {
	ours := newIssuer()
	rapid.Check(t, func(t *rapid.T) {
		envelope := ours.envelope()
		envelope[int(rapid.Uint32().Draw(t, "at")*2654435761>>8)%len(envelope)] ^= 1 << rapid.IntRange(0, 7).Draw(t, "bit")
		if opened, err := receipt.Open(envelope, ours.Public()); err == nil && !reflect.DeepEqual(opened.Receipt, ours.facts) {
			t.Fatalf("verified %+v", opened)
		}
	})
}

func TestAReceiptIsFoundAsPeopleSaveIt(t *testing.T) {
	ours := newIssuer()
	body := report.Pull(ours.run())
	var indented bytes.Buffer
	must(0, json.Indent(&indented, ours.envelope(), "", "  "))
	for name, file := range map[string]string{
		"alone":    "\ufeff" + indented.String() + "\r\n",
		"Markdown": body,
		"CRLF":     "\ufeff" + strings.ReplaceAll(body, "\n", "\r\n"),
		"UTF-16":   must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(body)),
		"JSON":     string(must(json.Marshal(map[string]any{"body": body, "number": 8}))),
	} {
		found, err := receipt.Find(strings.NewReader(file))
		if _, opening := receipt.Open(found, ours.Public()); err != nil || opening != nil {
			t.Errorf("%s: %v, %v", name, err, opening)
		}
	}
	for file, words := range map[string]string{"": "no receipt", `{"body":null}`: "no receipt", body + body: "more than one", strings.Repeat(" ", 3<<20): "over 2 MiB"} {
		_, err := receipt.Find(strings.NewReader(file))
		expectError(t, words, err, words)
	}
}

// The planted receipt is a genuine one, so only its place can give it away.
func TestNobodyPlantsAReceiptInPlaceOfOurs(t *testing.T) {
	ours := newIssuer()
	other := ours
	other.facts.Verdict = "proven"
	_, part, _ := strings.Cut(report.Pull(other.run()), "<!-- draftproof:receipt")
	part = "<!-- draftproof:receipt" + part
	found := func(body string) string {
		envelope, _ := receipt.Find(strings.NewReader(body))
		return string(envelope)
	}

	for _, planted := range []string{part, "````\n" + part + "\n````", string(other.envelope())} {
		r := ours.run()
		r.Summary, r.Template, r.Suggestions = planted, planted, []report.Suggestion{{Path: "a", Diff: planted}}
		if found(report.Pull(r)) != r.Receipt {
			t.Errorf("the model's or the repository's text displaces the receipt:\n%s", report.Pull(r))
		}
		if r.Receipt = ""; found(report.Pull(r)) != "" {
			t.Errorf("the model's or the repository's text passes for a receipt:\n%s", report.Pull(r))
		}
	}

	r := ours.run()
	body := report.Pull(r)
	for name, edited := range map[string]string{"above": part + body, "below": body + part, "inside": strings.Replace(body, r.Receipt, string(other.envelope())+"\n"+r.Receipt, 1)} {
		if got := found(edited); got != "" {
			t.Errorf("a receipt planted %s: took %s", name, got)
		}
		if revised := report.Revise(edited, body, r); found(revised) != r.Receipt {
			t.Errorf("a receipt planted %s outlasts a revision:\n%s", name, revised)
		}
	}
	for _, edited := range []string{strings.Replace(body, r.Receipt, string(other.envelope()), 1), "All mine.", strings.Repeat("a", 62_000) + "\n" + body} {
		r.Summary = strings.Repeat("word ", 800)
		if revised := report.Revise(edited, body, r); found(revised) != r.Receipt {
			t.Errorf("a revision does not restore the receipt:\n%.3000s", revised)
		}
	}
}

func TestASavedIssueIsCompared(t *testing.T) {
	facts := newIssuer().facts
	for _, file := range []string{
		"add subtracts\n\nIt prints -1.\n\nAlways.", "\ufeff\r\nadd subtracts\r\nIt prints -1.\r\n\r\nAlways.\r\n",
		`{"title":"add subtracts","body":"It prints -1.\r\n\r\nAlways.<!-- hidden -->"}`,
	} {
		if err := facts.CheckIssue(strings.NewReader(file)); err != nil {
			t.Errorf("%q: %v", file, err)
		}
	}
	for _, file := range []string{"", "add subtracts\n\nIt prints -2.\n\nAlways.", "add adds\n\nIt prints -1.\n\nAlways."} {
		expectError(t, file, facts.CheckIssue(strings.NewReader(file)), "not the text of issue 7")
	}
	// Older receipts are of text in which a vendor's token was left.
	key := "sk_" + "live_" + "9fQ2xLm7Rt4ZbW8cKd3VhY6n"
	for _, asRead := range []string{"[redacted]", key} {
		facts.IssueSHA256 = receipt.IssueDigest("It fails", asRead)
		if err := facts.CheckIssue(strings.NewReader("It fails\n" + key)); err != nil {
			t.Error(err)
		}
	}
}

func TestACloneMustHaveTheTreeAndTheBase(t *testing.T) {
	dir, shallow := t.TempDir(), t.TempDir()
	git := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir, "-c", "user.name=maintainer", "-c", "user.email=m@example.com", "-c", "commit.gpgsign=false"}, args...)...)
		return strings.TrimSpace(string(must(command.Output())))
	}
	git("init", "-b", "main")
	git("commit", "--allow-empty", "-m", "Begin")
	base := git("rev-parse", "HEAD")
	git("update-index", "--add", "--cacheinfo", "100644,"+git("hash-object", "-w", "--stdin")+",file")
	git("commit", "-m", "Fix")
	git("clone", "--depth=1", "file://"+dir, shallow)
	facts := receipt.Receipt{Tree: git("rev-parse", "HEAD^{tree}"), BaseCommit: base}
	check := func(dir, revision string) (bool, error) {
		_, baseChecked, err := facts.CheckClone(t.Context(), must(localrepo.Open(t.Context(), dir)), revision)
		return baseChecked, err
	}
	if !must(check(dir, "HEAD")) || must(check(shallow, "HEAD")) {
		t.Error("the base must be checked in a full clone, and only there")
	}
	_, err := check(dir, git("commit-tree", "-m", "Unrelated", facts.Tree))
	expectError(t, "another history", err, "does not descend")
	_, err = check(dir, "absent")
	expectError(t, "no such revision", err, "has no commit")
	_, err = check(dir, base)
	expectError(t, "another tree", err, "the tree differs")
	git("replace", base, git("commit-tree", "-m", "Stand-in", facts.Tree))
	_, err = check(dir, base)
	expectError(t, "a replaced commit", err, "the tree differs")
}
