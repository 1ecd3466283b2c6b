package editor

import (
	"path"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// declarationBytes is how far into a file browsers look for its encoding.
const declarationBytes = 1024

var (
	// declaration matches the ways in which Python, Ruby, XML, HTML and CSS files name their own encoding.
	declaration = regexp.MustCompile(`(?i)(?:\A(?:.*\n)?[ \t]*#.*?coding[:=]|\A<\?xml[^>]*encoding\s*=|\A\s*(?:[<{](?s:.*?))?<meta\s[^>]*charset\s*=|\A@charset)[ \t]*["']?([\w-]+)`)
	// legacyCharset matches the names of encodings that are not Unicode, and not the next word of a comment on "URL encoding:".
	legacyCharset = regexp.MustCompile(`(?i)^(?:(?:iso|latin|cp|windows|ibm|ms|koi|gb|big|tis)[-_]?\d.*|(?:us-)?ascii|(?:shift[-_]?|s)jis|euc[-_]?(?:jp|kr|cn|tw)|gbk|mac[-_]?roman)$`)
)

// declaredCharset returns the encoding that a file is meant to have, and what says so.
// Both are empty if nothing does. It is for ASCII files, whose bytes do not tell.
func declaredCharset(file target, text string) (charset, source string) {
	if named := declaration.FindStringSubmatch(text[:min(len(text), declarationBytes)]); named != nil && isCharset(named[1]) {
		return named[1], "it"
	}
	if charset = nearestSetting(file, ".gitattributes", attributesCharset); charset != "" {
		return charset, ".gitattributes"
	}
	if charset = nearestSetting(file, ".editorconfig", editorConfigCharset); charset != "" {
		return charset, ".editorconfig"
	}
	// Properties.load reads Latin-1, and every other reader of the format understands its escapes too.
	if file.Mode != "" && path.Ext(file.Path) == ".properties" {
		return "ISO-8859-1", "the .properties format"
	}
	return "", ""
}

func isCharset(name string) bool {
	return legacyCharset.MatchString(name) || strings.HasPrefix(strings.ToLower(name), "utf")
}

// nearestSetting asks each settings file above file about it, innermost first, until one's answer is final.
func nearestSetting(file target, settings string, ask func(text, name string) (value string, final bool)) string {
	for dir := path.Dir(file.Path); ; dir = path.Dir(dir) {
		var text []byte
		if entry := file.tree.stat(path.Join(dir, settings)); isFile(entry) {
			text, _ = file.tree.read(entry, nil) // One that can't be read says nothing.
		}
		if value, final := ask(string(text), strings.TrimPrefix(file.Path, dir+"/")); final || dir == "." {
			return value
		}
	}
}

// attributesCharset reads the attribute encoding. Git stores a file that has a working-tree-encoding as UTF-8.
func attributesCharset(text, name string) (charset string, final bool) {
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		if len(fields) == 0 || !settingApplies(fields[0], name) {
			continue
		}
		for _, field := range fields[1:] {
			if value, ok := strings.CutPrefix(field, "encoding="); ok {
				charset = value
			} else if strings.HasPrefix(field, "working-tree-encoding=") {
				charset = "utf-8"
			}
		}
	}
	return charset, charset != ""
}

func editorConfigCharset(text, name string) (charset string, final bool) {
	var section string
	for line := range strings.Lines(text) {
		line = trim(line)
		key, value, _ := strings.Cut(strings.ToLower(line), "=")
		switch key, value = strings.TrimSpace(key), strings.TrimSpace(value); {
		case strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]"):
			// EditorConfig's ** also crosses folders in the middle of a name.
			section = strings.ReplaceAll(line[1:len(line)-1], "**.", "**/*.")
		case section == "" && key == "root":
			final = value == "true"
		case key == "charset" && settingApplies(section, name):
			charset = value
		}
	}
	return charset, final || charset != ""
}

// settingApplies follows both formats: a pattern without a slash matches at any depth.
func settingApplies(pattern, name string) bool {
	if !strings.Contains(pattern, "/") {
		name = path.Base(name)
	}
	matches, _ := doublestar.Match(strings.TrimPrefix(pattern, "/"), name) // A malformed pattern matches nothing.
	return matches
}
