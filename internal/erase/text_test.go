package erase

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/inert"
)

func TestTextIsFoundThroughAnyNestingOfJSONAndBase64(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "Q" + rapid.StringMatching(`[an"\\/<&;ë😀\t u0]{5,12}`).Draw(t, "text") + "Z"
		data := []byte(rapid.StringMatching(`[a-z \n]{0,5}`).Draw(t, "before") + text + " after")
		for _, asBytes := range rapid.SliceOfN(rapid.Bool(), 0, 4).Draw(t, "layers") {
			if asBytes {
				data, _ = json.Marshal(map[string][]byte{"raw": data})
			} else {
				data, _ = json.Marshal(map[string]string{"text": string(data)})
			}
		}
		if !(Texts{[]byte(text)}).foundIn(data) || (Texts{[]byte(text + "!")}).foundIn(data) {
			t.Fatalf("%q in %s", text, data)
		}
	})
}

func TestTextIsFoundAsItIsWrittenToGitHub(t *testing.T) {
	for _, text := range []string{"first_last@example.com", "key_*[x]*<b> #12", "https://example.com/a?b=c&d"} {
		for _, written := range []string{inert.Prose("See "+text, 500), inert.Line(text, 500), inert.Plain(text, 500), inert.Slack(text)} {
			if !(Texts{[]byte(text)}).foundIn([]byte(written)) {
				t.Errorf("%q is not found in %q", text, written)
			}
		}
	}
}

func TestTextsAreReadAsPeopleSaveThem(t *testing.T) {
	texts, err := ReadTexts(strings.NewReader("\ufefffirst text \r\n\r\nsecond text"))
	if err != nil || !reflect.DeepEqual(texts, Texts{[]byte("first text"), []byte("second text")}) {
		t.Errorf("got %q, %v", texts, err)
	}
	for file, words := range map[string]string{
		"\n": "empty", "long enough\n}\n": "line 2", strings.Repeat("long enough\n", 101): "100 lines", strings.Repeat("a", 70_000): "64 KiB",
	} {
		if _, err := ReadTexts(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
