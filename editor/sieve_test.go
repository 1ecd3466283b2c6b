package editor_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/policy"
)

func TestASearchFindsTheSameWithWhatEarlierOnesRemembered(t *testing.T) {
	tree := files{"odd.txt": "Straße 5 \u212aelvin ſtop\r\nÄÖÜ \xff broken\n", "edited.txt": "before\n"}
	for n := range 2100 {
		tree[fmt.Sprintf("part%d/%d.txt", n/100, n)] = fmt.Sprintf("Word%d and other%d\n", n, n*7)
	}
	config := configure(t, tree, policy.Repo{})
	for i, entry := range config.Entries {
		config.Entries[i].Blob = fmt.Sprintf("%.20x", sha256.Sum256([]byte(tree[entry.Path])))
	}
	open := func() *editor.Editor { return start(t, config).Editor }
	search := func(e *editor.Editor, pattern string) string {
		found, err := e.Search(t.Context(), pattern, "", "")
		must(t, err)
		return found
	}
	plain := open()
	var kept []byte
	config.Memory = editor.Memory{Recall: func() []byte { return kept }, Remember: func(value []byte) { kept = value }}
	search(open(), "nothing at all")
	sieved := open()
	for _, e := range []*editor.Editor{plain, sieved} {
		_, err := e.Write(t.Context(), "edited.txt", "afterwards\n")
		must(t, err)
	}

	patterns := rapid.OneOf(
		rapid.StringMatching(`(\(\?i\))?[wW]ord[0-9]{2,4}( and)?(\|other[0-9]{3}\|zz)?`),
		rapid.SampledFrom([]string{"(?i)kelvin", "(?i)STOP", "ſtop", "\u212aelvin", "Straße", "ÄÖÜ", "(?i)äöü", "broken", "afterwards", "before", `\d{5}`}))
	for seed := range 60 {
		if pattern := patterns.Example(seed); search(sieved, pattern) != search(plain, pattern) {
			t.Errorf("%q gives %q, and without sketches %q", pattern, search(sieved, pattern), search(plain, pattern))
		}
	}
	must(t, os.Remove(filepath.Join(config.Dir, "odd.txt")))
	if found := search(sieved, "Word2000 and"); strings.Contains(found, "unreadable") || !strings.Contains(search(plain, "Word2000 and"), "unreadable") {
		t.Errorf("a file that cannot match was read: %s", found)
	}
}
