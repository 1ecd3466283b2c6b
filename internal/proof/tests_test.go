package proof

import (
	"fmt"
	"testing"

	"github.com/draftproof/draftproof/internal/outline"
	"github.com/draftproof/draftproof/internal/toolchain"
)

func TestAddingATestEditsNoOther(t *testing.T) {
	const old = "class TestCart:\n    def test_total(self):\n        if True:\n            assert total() == 0\n"
	edits := testEditsOf([]toolchain.Edit{{Path: "test_cart.py", Old: []byte(old), New: []byte(old + "\n    def test_smoke(self):\n        total()\n")}})
	if len(edits.removed) != 0 || len(edits.added) != 1 || edits.added[0].Name != "test_smoke" {
		t.Errorf("got %+v", edits)
	}
}

func TestACaseThatWasOnlyRenumberedIsNotLost(t *testing.T) {
	test := outline.Tests("test_list.py", []byte("def test_list(items, want):\n    assert join(items) == want\n"))[0]
	lost := []toolchain.ID{{Name: "test_list[items5-a, b]"}, {Name: "test_list[items6-dropped]"}, {Name: "test_list[utf8-c]"}}
	gained := []toolchain.ID{{Name: "test_list[items5-]"}, {Name: "test_list[items6-a, b]"}, {Name: "test_list[utf16-c]"}}
	if got := fmt.Sprint(renumbered(test, lost, gained)); got != "map[{ test_list[items5-a, b]}:{ test_list[items6-a, b]}]" {
		t.Errorf("got %s", got)
	}
}
