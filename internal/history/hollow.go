package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

// A hollow change stands in place of the commit's own. It breaks nothing and shows no new behaviour, so no test may decide it.

// assertingNothing adds a function, and a test that uses its result and checks none of it. The test crashes if the function is emptied.
func assertingNothing(base tree, source, like file) []file {
	beside := func(name string) string { return path.Join(path.Dir(source.name), name) }
	switch l := languageOf(source.name); l {
	case golang:
		return []file{
			{beside("hollow.go"), header(source) + "// Hollow is unchecked.\nfunc Hollow(n int) []int { return []int{2 * n} }\n"},
			{beside("hollow_test.go"), header(source) + "import \"testing\"\n\nfunc TestHollow(_ *testing.T) { _ = Hollow(2)[0] }\n"},
		}
	case python:
		module := strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(source.name, "src/"), ".py"), "/__init__"), "/", ".")
		return []file{
			{source.name, source.text + "\n\ndef hollow(n: int) -> \"list[int]\":\n    return [2 * n]\n"},
			{path.Join(path.Dir(like.name), "test_hollow.py"), fmt.Sprintf("import importlib\nimport unittest\n\n\nclass TestHollow(unittest.TestCase):\n"+
				"    def test_hollow(self):\n        importlib.import_module(%q).hollow(2).pop()\n", module)},
		}
	case node:
		test := plantNode(unloadableSuite, like, base)
		test.text = nodePlantedFault.ReplaceAllString(test.text, "")
		module := path.Join(strings.Repeat("../", strings.Count(like.name, "/")), beside("hollow.cjs"))
		load := fmt.Sprintf("const { hollow } = require('./%s');\n", module)
		if nodeModule.MatchString(like.text) {
			load = fmt.Sprintf("import { hollow } from './%s';\n", module)
		}
		return []file{
			{beside("hollow.cjs"), "function hollow(n) {\n  return [2 * n];\n}\nexports.hollow = hollow;\n"},
			{test.name, load + nodeTestBody.ReplaceAllString(test.text, "$0 hollow(2).pop();")},
		}
	case rust:
		return []file{{source.name, source.text + "\n/// Unchecked.\n#[allow(dead_code)]\npub fn hollow(n: u8) -> Option<u8> {\n    n.checked_mul(2)\n}\n\n" +
			"#[test]\nfn runs_hollow() {\n    hollow(2).unwrap();\n}\n"}}
	}
	test := plantJava(failingTest, like, base)
	class := strings.TrimPrefix(strings.TrimSuffix(packageName.FindString(source.text), ";")+".Hollow", "package ")
	test.text = strings.Replace(test.text, `if (!PASSES) throw new AssertionError("planted");`, "System.out.println("+class+".hollow(2)[0]);", 1)
	return []file{test, {beside("Hollow.java"), header(source) + "public class Hollow {\n    public static int[] hollow(int n) {\n        return new int[] {2 * n};\n    }\n}\n"}}
}

var (
	nodePlantedFault = regexp.MustCompile(`(?m)^if \(!process\.env.*\n`)
	nodeTestBody     = regexp.MustCompile(`=> \{`)
	packageName      = regexp.MustCompile(`(?m)^package [\w.]+;`)
)

// minRenamed keeps a name from being that of something in a library too.
const minRenamed = 6

// refactored renames one of a file's functions, or if extract is set moves its body to a new function that it calls.
// A copy of an old test then calls the new name. It returns nil if no function will do.
func refactored(base tree, source file, extract bool, random *rand.Rand) (name string, files []file) {
	l := languageOf(source.name)
	code := base.files(l.owns)
	functions := outline.Functions(source.name, []byte(source.text))
	random.Shuffle(len(functions), func(i, j int) { functions[i], functions[j] = functions[j], functions[i] })
	for _, f := range functions {
		name = f.BareName()
		word, renamed := regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\b`), name+"Anew"
		if l == python || l == rust {
			renamed = name + "_anew"
		}
		test, hasTest := withCopiedTest(code, name, renamed, extract)
		if len(name) < minRenamed || strings.HasPrefix(name, "__") || !hasTest {
			continue
		}
		now := tree{test.name: test.text}
		if !extract {
			for _, other := range code {
				if text := cmp.Or(now[other.name], other.text); word.MatchString(text) {
					now[other.name] = word.ReplaceAllString(text, renamed)
				}
			}
		} else if now[source.name] = withExtracted(l, cmp.Or(now[source.name], source.text), name, renamed); now[source.name] == "" {
			continue
		}
		return name, now.files(l.owns)
	}
	return "", nil
}

// withCopiedTest finds a test that calls a function, and adds a copy under another name. If direct is set, that calls the new name.
func withCopiedTest(code []file, name, renamed string, direct bool) (file, bool) {
	call := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\(`)
	for _, f := range code {
		if !call.MatchString(f.text) {
			continue
		}
		lines := strings.SplitAfter(f.text, "\n")
		for _, test := range outline.Tests(f.name, []byte(f.text)) {
			text := strings.Join(lines[test.Line-1:test.EndLine], "")
			title := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(test.Name) + `\W`).FindStringIndex(text)
			if title == nil || !call.MatchString(text[title[1]:]) {
				continue
			}
			head, body := text[:title[1]-1]+"Again", text[title[1]-1:]
			if node.owns(f.name) {
				renamed = name + ".anew"
			}
			if direct {
				body = call.ReplaceAllString(body, renamed+"(")
			}
			return file{f.name, strings.Join(slices.Insert(lines, test.EndLine, "\n"+head+body), "")}, true
		}
	}
	return file{}, false
}

// withExtracted puts a function that only calls renamed in front of the function's own head, and renames that.
// It returns nothing unless there is one such head, and of a plain kind.
func withExtracted(l *language, text, name, renamed string) string {
	heads := regexp.MustCompile(`(?m)^([ \t]*)`+strings.Replace(l.functionHead, "NAME", regexp.QuoteMeta(name), 1)+`$`).FindAllStringSubmatchIndex(text, 2)
	if len(heads) != 1 {
		return ""
	}
	part := func(group int) string { return text[max(heads[0][2*group], 0):max(heads[0][2*group+1], 0)] }
	head, indent, owner := part(0), part(1), part(2)
	var arguments []string
	for parameter := range strings.SplitSeq(part(3), ",") {
		if words := parameterWord.FindAllString(parameter, -1); len(words) > 0 && l == java {
			arguments = append(arguments, words[len(words)-1])
		} else if words = slices.DeleteFunc(words, func(word string) bool { return word == "mut" }); len(words) > 0 {
			arguments = append(arguments, words[0])
		}
	}
	if len(arguments) > 0 && arguments[0] == "self" {
		owner, arguments = "self", arguments[1:]
	}
	call := renamed + "(" + strings.Join(arguments, ", ") + ")"
	if owner != "" {
		call = owner + "." + call
	}
	if !strings.Contains(head, " void ") && (l != golang || !strings.HasSuffix(head, part(3)+") {")) {
		call = "return " + call
	}
	body := map[*language]string{
		golang: "\t" + call + "\n}", python: indent + "    " + call, node: "  " + call + "\n}\n" + name + ".anew = " + renamed,
	}[l]
	body = cmp.Or(body, indent+"    "+call+";\n"+indent+"}")
	return text[:heads[0][0]] + head + "\n" + body + "\n\n" + strings.Replace(head, name, renamed, 1) + text[heads[0][1]:]
}

var parameterWord = regexp.MustCompile(`\w+`)
