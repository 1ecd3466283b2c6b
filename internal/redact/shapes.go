package redact

import (
	"regexp"
	"strings"
)

const (
	armour = "-----"
	// minKeyLine is the shortest run of base64 that is taken for a line of a key.
	minKeyLine = 40
	// maxKeyGap is how much may stand between a key's lines: encryption headers,
	// quotes, line numbers, or a log's prefix.
	maxKeyGap = 200
	// maxLineGap allows only for a line end, quotes and indentation, where no header says that a key is there.
	maxLineGap = 16
)

var (
	// Each pattern starts with a literal, which lets the search skip ahead. None asks for a
	// word boundary, as a token may follow an escape such as \n or %3A.
	tokenShapes = []*regexp.Regexp{
		regexp.MustCompile(`gh(?:s_\d+_[\w.-]{36,}|s_[\w.-]{100,}|[pousr]_[A-Za-z0-9]{36,})`),
		regexp.MustCompile(`github_pat_[A-Za-z0-9]{22}\w{36,}`),
	}
	keyHeader    = regexp.MustCompile(`-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----`)
	keyFooter    = regexp.MustCompile(`^-+END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----`)
	anyKeyFooter = regexp.MustCompile(`-----END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----`)
)

// githubTokens finds tokens by their shape, including the long ghs_APPID_JWT form.
func githubTokens(s string) []span {
	var spans []span
	for _, shape := range tokenShapes {
		for _, at := range shape.FindAllStringIndex(s, -1) {
			spans = append(spans, span{at[0], at[1]})
		}
	}
	return spans
}

// privateKeys finds PEM private keys, also when quoted or cut short.
// A header with no key after it, as in code that parses keys, is not one.
func privateKeys(s string) []span {
	var spans []span
	for _, header := range keyHeader.FindAllStringIndex(s, -1) {
		rest := s[header[1]:]
		body, _, _ := strings.Cut(rest, armour)
		length := keyLength(body)
		if length == 0 {
			continue
		}
		if footer := keyFooter.FindString(rest[len(body):]); footer != "" && len(body)-length <= maxKeyGap {
			length = len(body) + len(footer)
		}
		spans = append(spans, span{header[0], header[1] + length})
	}
	return spans
}

// keyEnds finds the last lines of a private key whose header is cut off, as in a diff's context or the tail of a log.
func keyEnds(s string) []span {
	var spans []span
	for _, footer := range anyKeyFooter.FindAllStringIndex(s, -1) {
		start, run := footer[0], 0
		// The last line may be short.
		for i, gap := footer[0]-1, minKeyLine+maxLineGap; i >= 0 && start-i-run <= gap; i-- {
			if run++; !isBase64(s[i]) {
				run = 0
			}
			if run >= minKeyLine {
				start, gap = i, maxLineGap
			}
		}
		if start < footer[0] {
			spans = append(spans, span{start, footer[1]})
		}
	}
	return spans
}

// keyLength says how far the lines of a key reach into body.
func keyLength(body string) int {
	end, run := 0, 0
	for i := 0; i < len(body) && i-run-end <= maxKeyGap; i++ {
		if run++; !isBase64(body[i]) {
			run = 0
		}
		if run >= minKeyLine {
			end = i + 1
		}
	}
	return end
}

func isBase64(c byte) bool { return isLetterOrDigit(c) || c == '+' || c == '/' || c == '=' }

func isLetterOrDigit(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
