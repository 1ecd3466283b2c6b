package toolchain

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strconv"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

var (
	xmlDeclaration = regexp.MustCompile(`^\s*<\?xml\s[^>]*\?>`)
	xmlEncoding    = regexp.MustCompile(`encoding\s*=\s*["']([^"']+)`)
	xmlReference   = regexp.MustCompile(`^&#(?:x([0-9a-fA-F]{1,8})|(\d{1,8}));`)
	// xmlColour matches a colour code as it comes out of legalXML, or as runners escape it.
	xmlColour = regexp.MustCompile(`(␛|\x{FFFD}|#x1B|&(amp)?#27;|\[NON-XML-CHAR-0x1B\])\[[\d;]*m`)
)

// legalXML turns a report into UTF-8 without the characters that XML forbids, which runners copy from tests' output.
func legalXML(report io.Reader) io.Reader {
	const headSize = 512
	raw := bufio.NewReader(report)
	fallback := unicode.UTF8
	switch head, _ := raw.Peek(2); string(head) {
	case "<\x00":
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case "\x00<":
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		head, _ = raw.Peek(headSize)
		if label := xmlEncoding.FindSubmatch(xmlDeclaration.Find(head)); label != nil {
			// A declaration that can be read byte by byte is not in UTF-16, whatever it says.
			if declared, name := charset.Lookup(string(label[1])); declared != nil && name != "utf-16le" && name != "utf-16be" {
				fallback = declared
			}
		}
	}
	text := bufio.NewReader(transform.NewReader(raw, transform.Chain(unicode.BOMOverride(fallback.NewDecoder()), runes.Map(legalRune), legalReferences{})))
	// The declaration would have the text decoded again, and Go refuses one of version 1.1.
	head, _ := text.Peek(headSize)
	_, _ = text.Discard(len(xmlDeclaration.Find(head)))
	return text
}

// legalRune gives each control character its picture, such as ␛, so that names which differ in one stay apart.
func legalRune(r rune) rune {
	switch {
	case r < ' ' && r != '\t' && r != '\n' && r != '\r':
		return '␀' + r
	case r == 0xFFFE, r == 0xFFFF, !utf8.ValidRune(r):
		return utf8.RuneError
	}
	return r
}

// legalReferences replaces references to forbidden characters, such as &#27;.
type legalReferences struct{ transform.NopResetter }

func (legalReferences) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	const longest = len("&#x00000000;")
	for read < len(src) {
		rest := src[read:]
		next, size := rest, len(rest)
		if at := bytes.IndexByte(rest[1:], '&'); at >= 0 {
			next, size = rest[:at+1], at+1
		}
		if rest[0] == '&' && len(rest) < longest && !atEOF {
			return written, read, transform.ErrShortSrc
		}
		if len(dst)-written < longest {
			return written, read, transform.ErrShortDst
		}
		if match := xmlReference.FindSubmatch(next[:min(size, longest)]); match != nil {
			code, err := strconv.ParseInt(string(match[1]), 16, 32)
			if match[1] == nil {
				code, err = strconv.ParseInt(string(match[2]), 10, 32)
			}
			if legal := legalRune(rune(code)); err == nil && legal != rune(code) {
				written, read = written+utf8.EncodeRune(dst[written:], legal), read+len(match[0])
				continue
			}
		}
		copied := copy(dst[written:], next)
		written, read = written+copied, read+copied
	}
	return written, read, nil
}
