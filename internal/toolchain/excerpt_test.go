package toolchain

import (
	"strings"
	"testing"
)

func TestAnExcerptSplitsNoWord(t *testing.T) {
	var short excerpt
	short.add(strings.Repeat("secret123 ", maxExcerpt))
	for word := range strings.FieldsSeq(short.String()) {
		if word != "secret123" && word != "[…]" {
			t.Errorf("got %q", word)
		}
	}
}
