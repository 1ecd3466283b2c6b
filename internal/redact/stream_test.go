package redact_test

import (
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/redact"
)

func TestMaskHoldsHoweverTheStreamIsCut(t *testing.T) {
	const secret = "token-0123456789"
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{secret, "token-", "\x00", "package "})).Draw(t, "parts"), "")
		var pieces []io.Reader
		for rest := text; rest != ""; {
			n := rapid.IntRange(1, len(rest)).Draw(t, "piece")
			pieces, rest = append(pieces, strings.NewReader(rest[:n])), rest[n:]
		}
		var got strings.Builder
		err := redact.New(secret).Mask(&got, io.MultiReader(pieces...))
		if want := strings.ReplaceAll(text, secret, strings.Repeat("*", len(secret))); err != nil || got.String() != want {
			t.Fatalf("got %q, %v; want %q", got.String(), err, want)
		}
	})
}
