package editor_test

import "testing"

func TestAnASCIIFileKeepsTheEncodingThatIsSetForIt(t *testing.T) {
	const latin, text = "[*]\ncharset = latin1\n", "x\n"
	for name, test := range map[string]struct {
		file, before string
		settings     files
		// refusal is empty if the file takes UTF-8.
		refusal string
	}{
		"nothing is set":        {"a/b.txt", text, files{}, ""},
		"properties":            {"a/b.properties", text, files{}, ".properties format"},
		"properties in UTF-8":   {"a/b.properties", "ö\nx\n", files{}, ""},
		"properties set so":     {"a/b.properties", text, files{".editorconfig": "[*.properties]\ncharset = utf-8\n"}, ""},
		"a section for all":     {"a/b.txt", text, files{".editorconfig": latin}, ".editorconfig declares the encoding latin1"},
		"the last section":      {"a/b.txt", text, files{".editorconfig": "[*]\r\ncharset=utf-8\r\n[*.{ini,txt}]\r\nCharset = Latin1\r\n"}, "latin1"},
		"another section":       {"a/b.txt", text, files{".editorconfig": "[*.ini]\ncharset = latin1\n[/b.txt]\ncharset = latin1\n"}, ""},
		"a section with stars":  {"a/b/c.txt", text, files{".editorconfig": "[a/**.txt]\ncharset = latin1\n"}, "latin1"},
		"a nearer file":         {"a/b.txt", text, files{".editorconfig": latin, "a/.editorconfig": "[/b.txt]\ncharset = unset\n"}, ""},
		"a nearer root":         {"a/b.txt", text, files{".editorconfig": latin, "a/.editorconfig": "root = true\n"}, ""},
		"the file's own word":   {"a.py", "# coding: utf-8\nx\n", files{".editorconfig": latin}, ""},
		"an attribute":          {"a/b.txt", text, files{".gitattributes": "*.txt text encoding=cp1252\n"}, ".gitattributes declares the encoding cp1252"},
		"git converts it":       {"a/b.txt", text, files{".gitattributes": "*.txt working-tree-encoding=ISO-8859-1\n", ".editorconfig": latin}, ""},
		"a page":                {"a.html", "<!doctype html>\n<meta charset=\"windows-1252\">\nx\n", files{}, "windows-1252"},
		"a page in source code": {"a.js", "const page = '<meta charset=\"iso-8859-1\">'\nx\n", files{}, ""},
		"a comment on encoding": {"a.py", "# URL encoding: helpers\nx\n", files{}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			test.settings[test.file] = test.before
			s := open(t, test.settings)
			if test.refusal == "" {
				s.ok(t, "edit", test.file, "x\n", "ä\n")
				return
			}
			contains(t, s.refused(t, "edit", test.file, "x\n", "ä\n"), test.refusal)
			contains(t, s.refused(t, "write", test.file, test.before+"ä\n"), test.refusal)
			s.ok(t, "edit", test.file, "x\n", `\u00e4`)
		})
	}
}
