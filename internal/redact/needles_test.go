package redact

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryLongNeedleIsFoundWhereverItStands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfN(rapid.StringMatching(`[ab]{16,30}`), 1, 4).Draw(t, "needles")
		pieces := rapid.OneOf(rapid.SampledFrom(all), rapid.StringMatching(`[abc]{0,12}`))
		text := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "text"), "")
		missed := map[span]bool{}
		for i := range text {
			for _, needle := range all {
				if strings.HasPrefix(text[i:], needle) {
					missed[span{i, i + len(needle)}] = true
				}
			}
		}
		for _, found := range newNeedles(all).in(text) {
			if !missed[found] {
				t.Fatalf("%v is no needle, or was found twice", found)
			}
			delete(missed, found)
		}
		if len(missed) > 0 {
			t.Fatalf("missed %v", missed)
		}
	})
}
