package audit_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type storedRow struct {
	Repository, Actor, Action, Outcome, Path string
	Detail                                   json.RawMessage
	Content                                  []byte
}

func newestRow(t *testing.T, db audit.DB) storedRow {
	t.Helper()
	rows, err := db.Query(t.Context(), `
		SELECT repository, actor, action, outcome, path, detail, content
		FROM audit_log LEFT JOIN audit_content ON audit_id = id ORDER BY id DESC LIMIT 1`)
	check(t, err)
	row, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[storedRow])
	check(t, err)
	return row
}

// expectEverywhere records text in every field, and compares what is read back.
func expectEverywhere(t *testing.T, db audit.DB, log audit.Log, text, wantText, wantContent string) {
	t.Helper()
	detail := func(s string) map[string]any { return map[string]any{s: s, "nested": []any{map[string]any{"text": s}}} }
	check(t, log.Append(t.Context(), db, audit.Scope{Repository: text, Actor: text}, record.Action{
		Name: record.Name(text), Outcome: record.Outcome(text), Path: text, Detail: detail(text), Content: []byte(text),
	}))
	row := newestRow(t, db)
	if got := []string{row.Repository, row.Actor, row.Action, row.Outcome, row.Path}; !slices.Equal(got, slices.Repeat([]string{wantText}, 5)) {
		t.Errorf("the columns are %q, want %q", got, wantText)
	}
	var got map[string]any
	check(t, json.Unmarshal(row.Detail, &got))
	if !reflect.DeepEqual(got, detail(wantText)) {
		t.Errorf("the detail is %s, want %q throughout", row.Detail, wantText)
	}
	if string(row.Content) != wantContent {
		t.Errorf("the content is %q, want %q", row.Content, wantContent)
	}
}

func TestNULAndBadUTF8InEveryField(t *testing.T) {
	db, log := schematest.New(t), audit.Log{Redactor: redact.New()}
	for text, want := range map[string]string{
		"a\x00b":       "a\uFFFDb",
		"a\xffb":       "a\uFFFDb",
		"\\\x00 \xe2":  "\\\uFFFD \uFFFD",
		`\u0000 '"日本<`: `\u0000 '"日本<`,
	} {
		expectEverywhere(t, db, log, text, want, text)
	}
}

func TestSecretsReachNoRowOrContent(t *testing.T) {
	const secret = `a "quoted" <secret>`
	db, log := schematest.New(t), audit.Log{Redactor: redact.New(secret)}
	for _, spelling := range []string{
		secret, `a \"quoted\" \u003csecret\u003e`, base64.StdEncoding.EncodeToString([]byte(secret)), "ghs_" + strings.Repeat("a1B", 12),
	} {
		expectEverywhere(t, db, log, "key:\n"+spelling+" sent", "key:\n[redacted] sent", "key:\n[redacted] sent")
	}
}

func TestDetailStaysJSON(t *testing.T) {
	db, log := schematest.New(t), audit.Log{Redactor: redact.New("12345678", "never-tell")}
	for want, value := range map[string]any{
		`9007199254740993`: int64(9007199254740993),
		`1234567890`:       1234567890,
		`"\never-tell"`:    "\never-tell",
		"\"\uFFFD\"":       json.RawMessage(`"\ud800"`),
	} {
		check(t, log.Append(t.Context(), db, audit.Scope{}, record.Action{Detail: map[string]any{"v": value}}))
		if got := newestRow(t, db).Detail; string(got) != `{"v": `+want+`}` {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheHashIsOfTheSaltAndTheStoredContent(t *testing.T) {
	db := schematest.New(t)
	rec := audit.Log{Redactor: redact.New("a long secret")}.To(db, audit.Scope{})
	for _, content := range []string{"with a long secret", "with a long secret", ""} {
		check(t, rec(t.Context(), record.Action{Name: record.ModelReply, Content: []byte(content)}))
	}
	stored := func(id int) (hash, salt, content []byte) {
		const sql = `SELECT content_hash, salt, content FROM audit_log LEFT JOIN audit_content ON audit_id = id WHERE id = $1`
		check(t, db.QueryRow(t.Context(), sql, id).Scan(&hash, &salt, &content))
		return hash, salt, content
	}
	hash, salt, content := stored(1)
	if want := sha256.Sum256(slices.Concat(salt, content)); !bytes.Equal(hash, want[:]) || len(salt) < 16 {
		t.Errorf("hash %x with salt %q, want %x", hash, salt, want)
	}
	if again, _, _ := stored(2); bytes.Equal(hash, again) {
		t.Error("equal content has equal hashes, so erased content can be guessed")
	}
	if hash, salt, _ := stored(3); hash != nil || salt != nil {
		t.Errorf("a row without content has hash %x and salt %q", hash, salt)
	}
}

func TestAFailureToRecordNamesTheAction(t *testing.T) {
	db := schematest.New(t)
	rec := audit.Log{Redactor: redact.New()}.To(db, audit.Scope{})
	unencodable := rec(t.Context(), record.Action{Name: record.TokenMint, Detail: map[string]any{"v": func() {}}})
	db.Close()
	for _, err := range []error{unencodable, rec(t.Context(), record.Action{Name: record.TokenMint})} {
		if err == nil || !strings.Contains(err.Error(), "record token.mint") {
			t.Errorf("got %v", err)
		}
	}
}
