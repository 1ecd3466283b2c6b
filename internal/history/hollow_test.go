package main

import (
	"math/rand/v2"
	"testing"
)

func TestARefactorComesWithATestOfTheNewName(t *testing.T) {
	source := file{"calc.py", "def doubled(n):\n    return 2 * n\n"}
	base := tree{source.name: source.text, "test_calc.py": "import calc\n\ndef test_it():\n    assert calc.doubled(2) == 4\n"}
	for extract, want := range map[bool][]string{
		false: {"def doubled_anew(n): return 2 * n", "def test_it(): assert calc.doubled_anew(2) == 4 def test_itAgain(): assert calc.doubled_anew(2) == 4"},
		true: {
			"def doubled(n): return doubled_anew(n) def doubled_anew(n): return 2 * n",
			"def test_it(): assert calc.doubled(2) == 4 def test_itAgain(): assert calc.doubled_anew(2) == 4",
		},
	} {
		name, files := refactored(base, source, extract, rand.New(rand.NewPCG(1, 0)))
		if name != "doubled" || len(files) != len(want) {
			t.Fatalf("extract %t: got %q with %+v", extract, name, files)
		}
		for i, f := range files {
			holds(t, f.text, want[i])
		}
	}
}
