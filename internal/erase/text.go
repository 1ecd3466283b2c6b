package erase

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/savedfile"
)

const (
	// minTextBytes keeps a stray word or brace from matching everything.
	minTextBytes = 6
	maxTexts     = 100
	maxFileBytes = 64 << 10
	// maxLayers is how deep encodings are followed. A tool call in a stored reply has three.
	maxLayers = 6
)

// Texts are looked for one by one, as a diff or a listing puts something before each line.
type Texts [][]byte

// ReadTexts takes each line that is not blank.
func ReadTexts(file io.Reader) (texts Texts, err error) {
	content, err := savedfile.Read(file, maxFileBytes, fmt.Errorf("it is over %d KiB: give only the telling parts", maxFileBytes>>10))
	if err != nil {
		return nil, err
	}
	for i, line := range bytes.Split(content, []byte("\n")) {
		if line = bytes.TrimSpace(line); len(line) >= minTextBytes {
			texts = append(texts, line)
		} else if len(line) > 0 {
			return nil, fmt.Errorf("line %d has fewer than %d bytes, so it would match too much: lengthen or drop it", i+1, minTextBytes)
		}
	}
	switch {
	case len(texts) == 0:
		return nil, errors.New("it is empty: give the text to look for, one a line")
	case len(texts) > maxTexts:
		return nil, fmt.Errorf("it has more than %d lines: erase in several goes", maxTexts)
	}
	return texts, nil
}

func (t Texts) foundIn(data []byte) bool { return len(t) > 0 && t.foundWithin(data, maxLayers) }

// foundWithin decodes whatever looks encoded, wherever it stands: content is often JSON inside prose inside JSON.
func (t Texts) foundWithin(data []byte, layers int) bool {
	for ; layers > 0; layers-- {
		if slices.ContainsFunc(t, func(text []byte) bool { return bytes.Contains(data, text) }) {
			return true
		}
		plainer := unescaped(data)
		if bytes.Equal(plainer, data) {
			// Entities come last, so that a text that has one is tried as it stands.
			plainer = []byte(html.UnescapeString(string(data)))
		}
		if bytes.Equal(plainer, data) {
			break
		}
		data = plainer
	}
	if layers <= 1 {
		return false
	}
	shortest := len(slices.MinFunc(t, func(a, b []byte) int { return len(a) - len(b) }))
	for word := range bytes.FieldsFuncSeq(data, isNotBase64) {
		if len(word)*3/4 < shortest {
			continue
		}
		if decoded, err := base64.RawStdEncoding.AppendDecode(nil, word); err == nil && t.foundWithin(decoded, layers-1) {
			return true
		}
	}
	return false
}

func isNotBase64(r rune) bool {
	return (r < 'A' || r > 'Z') && (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '+' && r != '/'
}

var escape = regexp.MustCompile(`(?:\\u[[:xdigit:]]{4})+|\\[[:punct:]bfnrt]`)

// unescaped takes off one layer of JSON's or Markdown's escapes, and the zero-width spaces that defuse a mention or a link.
func unescaped(data []byte) []byte {
	return bytes.ReplaceAll(escape.ReplaceAllFunc(data, func(escaped []byte) []byte {
		var plain string
		if !strings.ContainsRune("ubfnrt", rune(escaped[1])) || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escaped), &plain) != nil {
			return escaped[1:]
		}
		return []byte(plain)
	}), []byte("\u200b"), nil)
}

// texts reads all content once, a row at a time. A run that holds the text anywhere is erased whole.
func (f *finder) texts() {
	search(f, &f.Rows, `SELECT audit_id, content FROM audit_content`)
	search(f, &f.Runs, `SELECT id, unnest(ARRAY[task, edits, outcome, convert_to(reason, 'UTF8')]) FROM runs WHERE erased_at IS NULL`)
	search(f, &f.Runs, `SELECT run_id, message FROM run_messages`)
	search(f, &f.Runs, `SELECT run_id, content FROM run_files`)
	search(f, &f.Deliveries, `SELECT guid, event FROM deliveries WHERE erased_at IS NULL`)
	search(f, &f.Pulls, `SELECT proof_run, body FROM branches WHERE body IS NOT NULL`)
	search(f, &f.Jobs, `SELECT id, convert_to(concat(args ->> 'text', ' ', to_json(errors)), 'UTF8') FROM river_job WHERE args ? 'text' OR errors <> '{}'`)
	search(f, &f.Lasting, `SELECT id, convert_to(concat_ws(' ', repository, actor, path, detail), 'UTF8') FROM audit_log`)
}

func search[T int64 | string](f *finder, list *[]T, query string) {
	var key T
	var data []byte
	f.each(query, nil, []any{&key, &data}, func() {
		if f.selector.Texts.foundIn(data) {
			*list = append(*list, key)
		}
	})
	slices.Sort(*list)
	*list = slices.Compact(*list)
}
