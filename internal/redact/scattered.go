package redact

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/draftproof/draftproof/internal/inert"
)

const (
	// minLetters is how many letters and digits tell a secret from honest text, whatever stands between them.
	minLetters = 16
	// maxQuotedCode bounds an escape code that is written with \u001b, and maxLineNumber a line's number with its padding.
	maxQuotedCode = 64
	maxLineNumber = 8
)

// A filler is what does not count in a text.
type filler struct {
	// length says how many bytes at the start of s are filler.
	length func(s string) int
	// keeps is 1 for a byte that always counts, 0 for one that never does, and -1 where that depends on what follows.
	keeps [256]int8
}

var unseenText, nonLetters = newFiller(unseen), newFiller(betweenLetters)

func newFiller(length func(string) int) *filler {
	f := &filler{length: length}
	for c := range f.keeps {
		if f.keeps[c] = -1; ' ' <= c && c <= '~' && c != '\\' {
			f.keeps[c] = int8(1 - length(string(rune(c))))
		}
	}
	return f
}

// unseen is what is dropped before a text is shown, which joins the parts of a secret. It may be quoted, as in JSON.
func unseen(s string) int {
	if ' ' <= s[0] && s[0] <= '~' && s[0] != '\\' {
		return 0
	}
	r, size := quotedRune(s)
	if size == 0 {
		return inert.Unseen(s)
	}
	if r == '\n' {
		return 0
	}
	if n := inert.Unseen(string(r) + s[size:min(len(s), maxQuotedCode)]); n > 0 {
		return n - utf8.RuneLen(r) + size
	}
	return 0
}

// quotedRune reads an escape such as \n or \u200b.
func quotedRune(s string) (r rune, size int) {
	if len(s) < 2 || s[0] != '\\' || !strings.ContainsRune("nrtu", rune(s[1])) {
		return 0, 0
	}
	if s[1] == 'n' { // by far the most common
		return '\n', 2
	}
	r, _, rest, err := strconv.UnquoteChar(s, 0)
	if err != nil {
		return 0, 0
	}
	return r, len(s) - len(rest)
}

// betweenLetters is all but letters and digits: line ends with the next line's number, quotes, and the spaces of a hex dump.
func betweenLetters(s string) int {
	if isLetterOrDigit(s[0]) {
		return 0
	}
	if s[0] == '\n' {
		number, _, found := strings.Cut(s[1:min(len(s), maxLineNumber+2)], "\t")
		if found && strings.Trim(number, " 0123456789") == "" {
			return len(number) + 2
		}
	}
	_, quoted := quotedRune(s)
	return max(unseen(s), quoted, 1)
}

// kept calls visit with the offset of each byte of s that counts.
func (f *filler) kept(s string, visit func(int)) {
	for i := 0; i < len(s); {
		n := f.length(s[i:])
		if n == 0 {
			visit(i)
		}
		i += max(n, 1)
	}
}

// without is the bytes that [filler.kept] visits. Every text passes through here, so plain ASCII takes no call and no branch.
func (f *filler) without(s string) string {
	size := 0
	for size < len(s) && f.keeps[s[size]] == 1 {
		size++
	}
	if size == len(s) {
		return s
	}
	rest := []byte(s)
	for i := size; i < len(s); i++ {
		keeps := int(f.keeps[s[i]])
		rest[size] = s[i]
		if keeps < 0 {
			n := f.length(s[i:])
			keeps, i = 1-min(n, 1), i+max(n-1, 0)
		}
		size += keeps
	}
	return string(rest[:size])
}

// inWhole moves spans of s without its filler to their places in s.
func (f *filler) inWhole(s string, spans []span) []span {
	if len(spans) == 0 {
		return nil
	}
	offsets := map[int]int{}
	for _, found := range spans {
		offsets[found.start], offsets[found.end-1] = 0, 0
	}
	count := 0
	f.kept(s, func(i int) {
		if _, wanted := offsets[count]; wanted {
			offsets[count] = i
		}
		count++
	})
	for i, found := range spans {
		spans[i] = span{offsets[found.start], offsets[found.end-1] + 1}
	}
	return spans
}

// letterings lists the letters and digits of each long enough spelling of secret, and of its lines in hex.
func letterings(secret string) (all []string) {
	forms := spellings(secret)
	for _, line := range secretLines(secret) {
		inHex := hex.EncodeToString([]byte(line))
		forms = append(forms, inHex, strings.ToUpper(inHex))
	}
	for _, form := range forms {
		if letters := nonLetters.without(form); len(letters) >= minLetters {
			all = append(all, letters)
		}
	}
	return all
}

// scatteredSecrets finds known secrets that are wrapped, spaced out or broken up.
func (r *Redactor) scatteredSecrets(s string) []span {
	if r.letterings.longest == 0 {
		return nil
	}
	return nonLetters.inWhole(s, r.letterings.in(nonLetters.without(s)))
}

// secretsOnceShown finds what would be a secret after the text is made inert.
func (r *Redactor) secretsOnceShown(s string) []secret {
	shown := unseenText.without(s)
	if len(shown) == len(s) {
		return nil
	}
	found := r.wholeSecrets(shown)
	spans := make([]span, len(found))
	for i := range found {
		spans[i] = found[i].span
	}
	for i, at := range unseenText.inWhole(s, spans) {
		found[i].span = at
	}
	return found
}
