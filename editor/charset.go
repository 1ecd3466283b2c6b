package editor

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// decode returns a file's text and the way back to its bytes. UTF-16 with a byte order mark becomes
// UTF-8 with one. Any other file is its own text, since nothing in it says for certain how to decode it.
func decode(content []byte) ([]byte, encoding.Encoding) {
	var order unicode.Endianness
	switch {
	case bytes.HasPrefix(content, []byte("\xff\xfe")):
		order = unicode.LittleEndian
	case bytes.HasPrefix(content, []byte("\xfe\xff")):
		order = unicode.BigEndian
	default:
		return content, encoding.Nop
	}
	charset := unicode.UTF16(order, unicode.IgnoreBOM)
	// Both directions replace what they cannot convert, which the comparison finds.
	text, _ := charset.NewDecoder().Bytes(content)
	if again, _ := charset.NewEncoder().Bytes(text); !bytes.Equal(again, content) {
		return content, encoding.Nop
	}
	return text, charset
}

func textOf(content []byte) []byte {
	text, _ := decode(content)
	return text
}

// checkCharset refuses to put UTF-8 into a file of another encoding. ASCII is the same in nearly all of them.
func checkCharset(file target, before, after string) error {
	const remedy = "Write ASCII only, with an escape such as \\u00e4 or &#228; for any other character"
	if !utf8.ValidString(before) {
		known := map[rune]bool{utf8.RuneError: true}
		for _, r := range before {
			known[r] = true
		}
		for _, r := range after {
			if r >= utf8.RuneSelf && !known[r] {
				return fmt.Errorf("it is not UTF-8, and %q would be written as UTF-8. %s", r, remedy)
			}
		}
		return nil
	}
	if !isASCII(before) || isASCII(after) {
		return nil
	}
	if charset, source := declaredCharset(file, after); legacyCharset.MatchString(charset) {
		return fmt.Errorf("%s declares the encoding %s, and the text would be written as UTF-8. %s", source, charset, remedy)
	}
	return nil
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

var errInsideCharacter = errors.New("it is not UTF-8, and old_str may start in the middle of a character. Start it elsewhere")

// maySplitCharacter reports whether the byte at offset may end a character of Shift-JIS, GBK or Big5, where that byte can look like ASCII.
func maySplitCharacter(text string, offset int) bool {
	return offset > 0 && text[offset-1] >= utf8.RuneSelf && text[offset] >= '@' && !utf8.ValidString(text)
}

// recodes reports whether a formatter has taken a file of another encoding for UTF-8.
func recodes(before, after []byte) bool { return !utf8.Valid(before) && utf8.Valid(after) }
