package redact

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// minSecretBytes is the length below which a secret turns up in honest text by chance.
const minSecretBytes = 8

// stockSecrets are the passwords of development databases and the keys given to local
// models that want none. Hiding them everywhere would garble logs and stop honest runs.
var stockSecrets = []string{"changeme", "draftproof", "lm-studio", "not-needed", "password", "postgres"}

func isWeak(secret string) bool {
	return len(secret) < minSecretBytes || slices.Contains(stockSecrets, strings.ToLower(secret))
}

// asPassword spells secret as it stands in a URL.
func asPassword(secret string) []string {
	return []string{":" + secret + "@", url.UserPassword("", secret).String() + "@"}
}

// spellings lists the strings that would give secret away.
func spellings(secret string) []string {
	all := append(escaped(secret), inBase64(secret)...)
	for _, line := range secretLines(secret) {
		all = append(all, escaped(line)...)
	}
	return all
}

// secretLines leaves out the armour lines of a PEM file, which are the same in every key.
func secretLines(secret string) (lines []string) {
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= minSecretBytes && !strings.HasPrefix(line, armour) {
			lines = append(lines, line)
		}
	}
	return lines
}

// escaped spells s as it is, and as it appears in URLs, JSON and quoted Go strings.
func escaped(s string) []string {
	inJSON, _ := json.Marshal(s) // Any string can be marshalled.
	quoted := strconv.Quote(s)
	return []string{
		s,
		url.QueryEscape(s),
		url.PathEscape(s),
		strings.TrimPrefix(url.UserPassword("", s).String(), ":"),
		string(inJSON[1 : len(inJSON)-1]),
		quoted[1 : len(quoted)-1],
	}
}

// inBase64 spells s encoded alone, and at each of the three alignments that it can
// have inside longer data, such as the "user:password" of an Authorization header.
func inBase64(s string) []string {
	var all []string
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		all = append(all, encoding.EncodeToString([]byte(s)))
		for before := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, before), s...))
			// The characters at either end also hold bits of the neighbouring bytes.
			all = append(all, encoded[(before*8+5)/6:(before+len(s))*8/6])
		}
	}
	return all
}

func (r *Redactor) knownSecrets(s string) []span {
	return append(r.spellings.in(s), r.weakPasswords.in(s)...)
}
