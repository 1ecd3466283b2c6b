package ledger

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// sealedTen has rows 1 to 5 and 7 to 11: a transaction that rolled back took the 6.
func sealedTen(t *testing.T) (f *fixture, early, late Kept, restore func()) {
	f = newFixture(t)
	early = f.write(3).seal()
	f.write(2).tamper(`SELECT nextval('audit_log_id_seq')`)
	late = f.write(5).seal()
	f.tamper(`ALTER TABLE audit_log ALTER id DROP IDENTITY`)
	return f, early, late, f.backUp()
}

func copyOfRow(id int, at string) string {
	return fmt.Sprintf(`INSERT INTO audit_log (id, at, repository, actor, action, outcome, path, detail)
		VALUES (%d, %s, 'octo-org/billing', 'outsider', 'run.approved', 'done', '', '{}');`, id, at)
}

var alterations = map[string]string{
	"at": `at + interval '1 microsecond'`, "run_id": "NULL", "repository_id": "9", "repository": "upper(repository)", "issue": "10",
	"actor": "'outsider'", "action": "'file.read'", "outcome": "'refused'", "path": "''", "detail": `'{"lines": 3.0}'`, "content_hash": "NULL",
}

func TestEveryColumnIsSealed(t *testing.T) {
	f, _, _, restore := sealedTen(t)
	f.expect(`SELECT string_agg(attname, ' ' ORDER BY attname) FROM pg_attribute
		WHERE attrelid = 'audit_log'::regclass AND attnum > 0 AND attname <> 'id' AND attgenerated = ''`,
		strings.Join(slices.Sorted(maps.Keys(alterations)), " "))
	for column, value := range alterations {
		t.Log(column)
		f.tamper(fmt.Sprintf(`UPDATE audit_log SET %s = %s WHERE id = 4`, column, value))
		var also []string
		if column == "content_hash" {
			also = []string{"content altered: row 4"}
		}
		f.finds(nil, append([]string{"altered: row 4"}, also...)...)
		f.recompute("id")
		f.finds(nil, append([]string{"rewritten: rows 1 to 11"}, also...)...)
		restore()
	}
}

func TestTamperingIsNamed(t *testing.T) {
	f, _, _, restore := sealedTen(t)
	erasure := func(id int, outcome, rows string) string {
		return fmt.Sprintf(`INSERT INTO audit_log (id, repository, actor, action, outcome, path, detail)
			VALUES (%d, '', '', 'audit.erase', '%s', '', '{"rows": %s}'); INSERT INTO audit_unsealed VALUES (%[1]d);`, id, outcome, rows)
	}
	const remove = `DELETE FROM audit_content WHERE audit_id IN (7, 8, 9);`
	for _, test := range []struct{ name, sql, want string }{
		{"nothing", `SELECT`, ""},
		{"text moved between columns", `UPDATE audit_log SET outcome = 'donem', path = 'ain.go' WHERE id = 2`, "altered: row 2"},
		{"an endless time", `UPDATE audit_log SET at = 'infinity' WHERE id = 2`, "altered: row 2"},
		{"several rows", `UPDATE audit_log SET actor = '' WHERE id IN (2, 3, 4, 9)`, "altered: rows 2 to 4; altered: row 9"},
		{"an id", `UPDATE audit_log SET id = 6 WHERE id = 5; UPDATE audit_leaves SET audit_id = 6 WHERE audit_id = 5;
			UPDATE audit_content SET audit_id = 6 WHERE audit_id = 5`, "altered: row 6"},
		{"a deleted row", `DELETE FROM audit_log WHERE id = 4; DELETE FROM audit_content WHERE audit_id = 4`, "deleted: row 4"},
		{"a deleted row and leaf", `DELETE FROM audit_log WHERE id = 4; DELETE FROM audit_content WHERE audit_id = 4;
			DELETE FROM audit_leaves WHERE audit_id = 4`, "deleted: row 4"},
		{"an inserted row", copyOfRow(6, "now()"), "inserted: row 6"},
		{"a backdated row left for the sealer", copyOfRow(6, "now() - interval '1 day'") + `INSERT INTO audit_unsealed VALUES (6)`, "inserted: row 6"},
		{"a leaf before the first", copyOfRow(6, "now()") + `INSERT INTO audit_leaves VALUES (-1, 6)`, "inserted: row 6"},
		{"swapped leaves", `UPDATE audit_leaves SET leaf = leaf + 100 WHERE leaf IN (2, 4); UPDATE audit_leaves SET leaf = 106 - leaf WHERE leaf > 100`, "rewritten: rows 1 to 11"},
		{"a subtree's hash", `UPDATE audit_leaves SET hashes = substr(hashes, 1, 32) || sha256('') WHERE leaf = 1`, "altered: row 2"},
		{"no checkpoint", `DELETE FROM audit_head`, "unsigned: the whole log"},
		{"an edited checkpoint", `UPDATE audit_head SET note = replace(note, E'\n10\n', E'\n9\n')`, "unsigned: the whole log"},

		{"altered content", `UPDATE audit_content SET content = 'another' WHERE audit_id = 8`, "content altered: row 8"},
		{"content hidden in the salt", `UPDATE audit_content SET salt = salt || content, content = '' WHERE audit_id = 8`, "content altered: row 8"},
		{"content with its hash", `UPDATE audit_content SET content = 'x' WHERE audit_id = 8;
			UPDATE audit_log SET content_hash = (SELECT sha256(salt || content) FROM audit_content WHERE audit_id = id) WHERE id = 8`, "altered: row 8"},
		{"added content", `INSERT INTO audit_content VALUES (6, '', 'x')`, "content altered: row 6"},
		{"removed content", remove, "content removed: rows 7 to 9"},
		{"erased content", remove + erasure(12, "done", `[[9, 9], [2, 8], [3, 3]]`), ""},
		{"more removed than erased", remove + erasure(12, "done", `[[8, 8]]`), "content removed: row 7; content removed: row 9"},
		{"an erasure that failed", remove + erasure(12, "failed", `[[7, 9]]`), "content removed: rows 7 to 9"},
		{"an erasure ahead of time", remove + erasure(6, "done", `[[1, 1000]]`), "content removed: rows 7 to 9"},
		{"a malformed erasure", remove + erasure(12, "done", `[7, [7], ["7", "9"], [9, 7], [7, 1e30], [[7], [9]], null]`) + erasure(13, "done", `"all"`), "content removed: rows 7 to 9"},
	} {
		t.Log(test.name)
		f.tamper(test.sql)
		f.finds(nil, strings.FieldsFunc(strings.ReplaceAll(test.want, "; ", ";"), func(r rune) bool { return r == ';' })...)
		restore()
	}
}

// Each rewrite is made three times: with no key, with the forger's own, and with the service's.
func TestARewriteWithEveryHashRecomputedIsCaught(t *testing.T) {
	f, early, late, restore := sealedTen(t)
	for _, test := range []struct{ name, sql, order, unsigned, resigned string }{
		{"alter", `UPDATE audit_log SET actor = 'outsider' WHERE id = 8`, "id", "rewritten: rows 4 to 11", "forked: rows 4 to 11"},
		{"delete", `DELETE FROM audit_log WHERE id = 8`, "id", "cut: from row 4 on", "cut: from row 4 on"},
		{"insert", copyOfRow(6, "now()"), "id", "rewritten: rows 4 to 10", "forked: rows 4 to 10"},
		{"reorder", `SELECT`, "id > 3, id <> 9, id", "rewritten: rows 4 to 11", "forked: rows 4 to 11"},
		{"cut", `DELETE FROM audit_log WHERE id > 8`, "id", "cut: from row 4 on", "cut: from row 4 on"},
		{
			"fork", `DELETE FROM audit_log WHERE id > 9;` + copyOfRow(12, "now()") + copyOfRow(13, "now()") + copyOfRow(14, "now()"), "id",
			"rewritten: rows 4 to 13", "forked: rows 4 to 13",
		},
	} {
		t.Log(test.name)
		f.tamper(test.sql)
		forged := f.recompute(test.order)
		f.finds([]Kept{early}, test.unsigned)
		f.refusesToSeal()

		f.resign(f.newKeys(NewKey()), late.Origin, forged)
		f.finds(nil, "unsigned: the whole log")
		f.finds([]Kept{early, late}, "unsigned: the whole log", test.unsigned)
		f.refusesToSeal()

		f.resign(f.Keys, late.Origin, forged)
		f.finds(nil)
		f.finds([]Kept{late, early}, test.resigned)
		f.refusesToSeal()
		restore()
	}

	f.resign(f.Keys, originPrefix+"other", f.recompute("id"))
	f.finds([]Kept{late}, "forked: the whole log")
	f.refusesToSeal()
	restore()

	f.tamper(copyOfRow(12, "now()"))
	f.recompute("id")
	f.finds(nil, "unsigned: from row 12 on")
	f.refusesToSeal()
}

func TestStoredCheckpointsNarrowThePlaceDown(t *testing.T) {
	f := newFixture(t)
	var kept Kept
	for range 7 {
		kept = f.fill(checkpointEvery / 2).seal()
	}
	f.expect(`SELECT array_agg(size ORDER BY size) FROM audit_checkpoints`, "[1000 2000 3000]")
	f.tamper(`UPDATE audit_log SET actor = 'outsider' WHERE id = 1500`)
	f.recompute("id")
	f.finds([]Kept{kept}, "rewritten: rows 1001 to 2000")
}

func TestABackdatedRowIsCaughtOnceSealed(t *testing.T) {
	f, _, late, _ := sealedTen(t)
	f.tamper(copyOfRow(6, "now() - interval '1 day'") + copyOfRow(12, "now() - interval '1 day'") + `INSERT INTO audit_unsealed VALUES (6), (12)`)
	f.seal()
	report := f.finds([]Kept{late}, "inserted: row 6")
	if len(report.Notes) != 1 || !strings.HasPrefix(report.Notes[0], "row 12 ") {
		t.Errorf("the notes are %q", report.Notes)
	}
}

func TestErasureThroughTheDatabaseVerifies(t *testing.T) {
	f := newFixture(t)
	kept := f.write(6).seal()
	f.tamper(`SET session_replication_role = origin; SELECT erase_content('{2, 3, 5}', 0, '', 0, 'maintainer', '{}')`)
	if report := f.finds([]Kept{kept}); report.Erased != 3 || report.Sealed != 6 || report.Waiting != 1 {
		t.Errorf("the report is %+v", report)
	}
}

func TestAReportIsBounded(t *testing.T) {
	f := newFixture(t)
	f.fill(3 * MaxFindings).seal()
	f.tamper(`UPDATE audit_log SET actor = '' WHERE id % 2 = 0`)
	report, err := Verify(t.Context(), f.DB, f.Keys.Public())
	if err != nil || len(report.Findings) != MaxFindings || report.Omitted != MaxFindings/2 {
		t.Errorf("%d findings and %d more: %v", len(report.Findings), report.Omitted, err)
	}
}
