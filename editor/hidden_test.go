package editor_test

import (
	"encoding/pem"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
)

const (
	stripeKey = "sk_" + "live_" + "9fQ2xLm7Rt4ZbW8cKd3VhY6n"
	otherKey  = "sk_" + "live_" + "Hj5Tq8Wz2Nc7Bv4Xm9Ls3Kd6"
)

var privateKey = string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte(strings.Repeat("made up ", 40))}))

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestNoPartOfASecretIsShownOrRecorded(t *testing.T) {
	body := strings.Split(privateKey, "\n")[3]
	s := open(t, files{
		"pem.txt": privateKey + "end\n", "wide": strings.Repeat(" ", 980) + stripeKey + strings.Repeat(" ", 99),
		"hit": "needle" + strings.Repeat(" ", 215) + stripeKey + strings.Repeat(" ", 99), "windows": utf16(unicode.LittleEndian, stripeKey+"\r\n"),
	})
	ranged, err := s.Read(t.Context(), "pem.txt", 3, 5)
	must(t, err)
	for _, shown := range []string{
		ranged, s.ok(t, "read", "wide"), s.ok(t, "read", "windows"), s.ok(t, "search", "needle"), s.ok(t, "search", "sk_live"), s.ok(t, "search", body[:8]),
		s.refused(t, "edit", "pem.txt", "ent", "x"), s.ok(t, "edit", "pem.txt", "end\n", "the end\n"), string(s.actions[len(s.actions)-1].Content),
	} {
		contains(t, shown, "[redacted]")
		if strings.Contains(shown, stripeKey[:12]) || strings.Contains(shown, body[:16]) {
			t.Errorf("a secret is in:\n%s", shown)
		}
	}
	contains(t, s.ok(t, "read", "pem.txt"), "10\tthe end\n")
}

func TestWhatWasNotShownIsKeptOrTheChangeRefused(t *testing.T) {
	config, long := "a = 1\nkey = "+stripeKey+"\nb = 2\n", strings.Repeat("x", 1500)
	two := "[live]\nkey = " + stripeKey + "\n[dev]\nkey = " + otherKey + "\n"
	le, be := unicode.LittleEndian, unicode.BigEndian
	for name, test := range map[string]struct {
		before string
		call
		after, refusal string
	}{
		"a key is written back":       {config, call{"write", "f", "a = 9\nkey = [redacted]\n"}, "a = 9\nkey = " + stripeKey + "\n", ""},
		"a key is left out":           {config, call{"write", "f", "a = 9\n"}, "", "line 2 holds bytes"},
		"a key's line is rewritten":   {config, call{"write", "f", "token = [redacted]\n"}, "", "line 2 holds bytes"},
		"a key is doubled":            {config, call{"write", "f", "key = [redacted]\nkey = [redacted]\n"}, "", "stands for"},
		"two keys look alike":         {two, call{"write", "f", "[dev]\nkey = [redacted]\n[live]\nkey = [redacted]\n"}, "", "would be lost"},
		"a private key is rewritten":  {privateKey, call{"write", "f", "[redacted]\n"}, "", "would be lost"},
		"an edit across a key":        {config, call{"edit", "f", "1\nkey = [redacted]\nb", "7\nkey = [redacted]\nc"}, "a = 7\nkey = " + stripeKey + "\nc = 2\n", ""},
		"an edit beside a key":        {config, call{"edit", "f", "key =", "token ="}, strings.Replace(config, "key", "token", 1), ""},
		"an edit removes a key":       {config, call{"edit", "f", "[redacted]", "env(KEY)"}, "a = 1\nkey = env(KEY)\nb = 2\n", ""},
		"an edit renames a key":       {config, call{"edit", "f", "key = [redacted]", "token = [redacted]"}, "", "stands for"},
		"an edit copies a key":        {config, call{"edit", "f", "b = 2", "b = [redacted]"}, "", "stands for"},
		"an edit inside a key":        {config, call{"edit", "f", "live", "dev"}, "", "part of a secret"},
		"the placeholder as text":     {"a\n", call{"edit", "f", "a", `mask = "[redacted]"`}, "mask = \"[redacted]\"\n", ""},
		"a cut line is written back":  {long + "\na\n", call{"write", "f", long[:1000] + "… [500 more bytes]\nb\n"}, long + "\nb\n", ""},
		"a cut line loses its end":    {long + "\na\n", call{"write", "f", long[:1000] + "\nb\n"}, "", "line 1 holds bytes"},
		"a cut output is copied":      {"a\n", call{"edit", "f", "a", "b\n[... 9 bytes left out ...]\nc"}, "", "not shown"},
		"a cut line is copied":        {"a\n", call{"edit", "f", "a", long[:1000] + "… [500 more bytes]"}, "", "not shown"},
		"Latin-1 is written back":     {"caf\xe9\n", call{"write", "f", "caf\uFFFD\nmore\n"}, "caf\xe9\nmore\n", ""},
		"Latin-1 is guessed":          {"caf\xe9\n", call{"write", "f", "café\n"}, "", "line 1 holds bytes"},
		"UTF-8 into Latin-1":          {"caf\xe9\nx\n", call{"edit", "f", "x", "ä"}, "", "not UTF-8"},
		"U+FFFD into Latin-1":         {"caf\xe9\nx\n", call{"edit", "f", "x", "\uFFFD"}, "", "stands for"},
		"UTF-8 under a Python cookie": {"# -*- coding: latin-1 -*-\nx\n", call{"edit", "f", "x", "ä"}, "", "declares the encoding latin-1"},
		"UTF-8 under an XML prolog":   {`<?xml version="1.0" encoding="Shift_JIS"?><b/>`, call{"edit", "f", "<b/>", "<表/>"}, "", "Shift_JIS"},
		"UTF-8 as declared":           {"# coding: utf-8\nx\n", call{"edit", "f", "x", "ä"}, "# coding: utf-8\nä\n", ""},
		"half a Shift-JIS character":  {"\x95\x5c\n", call{"edit", "f", `\`, "/"}, "", "middle of a character"},
		"an edit of UTF-16":           {utf16(be, "a\r\nb\r\n"), call{"edit", "f", "b", "ä\n😀"}, utf16(be, "a\r\nä\r\n😀\r\n"), ""},
		"a write of UTF-16":           {utf16(le, "a\r\n"), call{"write", "f", "ä\nb\n"}, utf16(le, "ä\r\nb\r\n"), ""},
		"UTF-16 without a mark":       {"a\x00\n\x00", call{"write", "f", "b\n"}, "", "delete_file first"},
		"UTF-32":                      {"\xff\xfe\x00\x00a\x00\x00\x00", call{"write", "f", "b\n"}, "", "delete_file first"},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, files{"f": test.before})
			if test.refusal != "" {
				contains(t, s.refused(t, test.call...), test.refusal)
				return
			}
			s.ok(t, test.call...)
			equal(t, string(s.change("f").Content), test.after)
		})
	}
}

func TestWritingBackWhatWasReadChangesNothing(t *testing.T) {
	cfg := configure(t, nil, policy.Repo{})
	pieces := rapid.SampledFrom([]string{"a", " ", "\n", "\r\n", "é", "\xe9", " " + stripeKey + " ", " " + otherKey + " ", privateKey, "[redacted]", strings.Repeat("x", 1100)})
	rapid.Check(t, func(t *rapid.T) {
		before := strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "pieces"), "") + "\n"
		cfg.State.Changes = []gittree.Change{{Path: "f", Mode: gittree.Regular, Content: []byte(before)}}
		s := start(t, cfg)
		var read strings.Builder
		for line := range strings.Lines(s.ok(t, "read", "f")) {
			if _, text, numbered := strings.Cut(line, "\t"); numbered {
				read.WriteString(text)
			}
		}
		_, _ = s.do(call{"write", "f", read.String()}) // It may be refused.
		equal(t, string(s.change("f").Content), before)
	})
}

func TestAFormatterCannotChangeAnEncoding(t *testing.T) {
	s := open(t, files{"f": "caf\xe9\nx\n"})
	s.ok(t, "edit", "f", "x", "y")
	must(t, s.Reformat(t.Context(), "f", []byte("caf\uFFFD\ny\n")))
	equal(t, string(s.change("f").Content), "caf\xe9\ny\n")
}

func TestAnInsertionIsMadeOnce(t *testing.T) {
	s := open(t, files{"f": "a\nb\n\n"})
	s.ok(t, "edit", "f", "a\n", "a\nnew\n")
	contains(t, s.ok(t, "edit", "f", "a\n", "a\nnew\n"), "already has this edit")
	s.ok(t, "edit", "f", "b\n", "b\n\n")
	s.ok(t, "edit", "f", "a\nnew\n", "a\nnew\nnew\n")
	equal(t, string(s.change("f").Content), "a\nnew\nnew\nb\n\n\n")
}

func TestAnInsertionBesideHiddenBytesIsMadeOnce(t *testing.T) {
	for raw, shown := range map[string]string{"key = " + stripeKey + "\n": "key = [redacted]\n", "caf\xe9\n": "caf\uFFFD\n"} {
		s := open(t, files{"f": raw})
		s.ok(t, "edit", "f", shown, shown+"new\n")
		contains(t, s.ok(t, "edit", "f", shown, shown+"new\n"), "already has this edit")
		equal(t, string(s.change("f").Content), raw+"new\n")
	}
}
