package workspace

import (
	"bytes"
	"iter"
	"regexp"

	"github.com/draftproof/draftproof/internal/gittree"
)

// Shorter lines and plain words are the same in unrelated texts too often.
const (
	minLine           = 12
	minWordWithDigits = 8
	minWord           = 20
)

var wordPattern = regexp.MustCompile(`[\pL\pN_+/@.-]*[\pL\pN]`)

// RepeatsRemoved reports whether any of the texts has a line or a distinctive word that is in c and nowhere in newer.
func (c *Checkout) RepeatsRemoved(newer *Checkout, texts [][]byte) (bool, error) {
	written, repeated, keptBlobs := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, text := range texts {
		for fragment := range fragments(text) {
			written[string(fragment)] = true
		}
	}
	for _, entry := range newer.Entries {
		keptBlobs[entry.Blob] = true
	}
	err := c.eachFragment(func(entry gittree.Entry) bool { return !keptBlobs[entry.Blob] }, func(fragment []byte) {
		if written[string(fragment)] {
			repeated[string(fragment)] = true
		}
	})
	if err == nil {
		err = newer.eachFragment(func(gittree.Entry) bool { return len(repeated) > 0 }, func(fragment []byte) { delete(repeated, string(fragment)) })
	}
	return len(repeated) > 0, err
}

func (c *Checkout) eachFragment(wanted func(gittree.Entry) bool, visit func(fragment []byte)) error {
	for _, entry := range c.Entries {
		if !wanted(entry) {
			continue
		}
		content, err := c.content(entry)
		if err != nil {
			return err
		}
		for fragment := range fragments(content) {
			visit(fragment)
		}
	}
	return nil
}

// fragments are the lines of a text, and those words that look like a key, an address or a number.
func fragments(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for line := range bytes.Lines(text) {
			if line = bytes.TrimSpace(line); len(line) >= minLine && !yield(line) {
				return
			}
			for _, word := range wordPattern.FindAll(line, -1) {
				distinctive := len(word) >= minWord || len(word) >= minWordWithDigits && bytes.ContainsAny(word, "0123456789@")
				if distinctive && !yield(word) {
					return
				}
			}
		}
	}
}
