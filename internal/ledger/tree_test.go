package ledger

import (
	"math/bits"
	"testing"

	"golang.org/x/mod/sumdb/tlog"
	"pgregory.net/rapid"
)

// wholeRoot is the definition in RFC 6962.
func wholeRoot(leaves []tlog.Hash) tlog.Hash {
	if len(leaves) == 1 {
		return leaves[0]
	}
	split := 1 << (bits.Len(uint(len(leaves)-1)) - 1)
	return tlog.NodeHash(wholeRoot(leaves[:split]), wholeRoot(leaves[split:]))
}

func TestTheEdgeGivesTheWholeTreesRoot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var edge tree
		var leaves []tlog.Hash
		for i := range rapid.IntRange(1, 600).Draw(t, "size") {
			leaves = append(leaves, tlog.RecordHash([]byte{byte(i), byte(i >> 8)}))
			edge.add(leaves[i])
		}
		if edge.root() != wholeRoot(leaves) {
			t.Fatal("the roots differ")
		}
	})
}

// A change here would fail every log that is already sealed.
func TestALeafIsEncodedAsDocumented(t *testing.T) {
	f := newFixture(t)
	f.tamper(`INSERT INTO audit_log (at, repository_id, repository, issue, actor, action, outcome, path, detail, content_hash)
		VALUES ('2027-01-02 03:04:05.000006+02', 8, 'o/r', 9, 'é', 'file.edit', 'done', '', '{"bb":1.50,"c":["\n"]}', '\x00ff');
		INSERT INTO audit_unsealed VALUES (1)`)
	const want = "1\n1798851845000006\n\n8\n9\n3:o/r\n2:é\n9:file.edit\n4:done\n0:\n25:{\"c\": [\"\\n\"], \"bb\": 1.50}\n4:00ff\n"
	if f.seal().Root != tlog.RecordHash([]byte(want)) {
		t.Error("the leaf is encoded in another way")
	}
}
