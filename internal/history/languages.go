package main

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// Files are sorted here by name alone, and not by the judge's rules, so that every build is given the same cases.
var (
	testName  = regexp.MustCompile(`(^|/)(tests?|__tests__|spec|testdata|fixtures)/|(^|/)(test_[^/]*|tests?\.\w+)$|[._-](test|spec)\.\w+$`)
	asideName = regexp.MustCompile(`^(examples?|docs?|scripts|fuzz)/|(^|/)(benches|benchmarks?)/|\.(bench|config|d)\.\w+$`)
)

func isTest(file string) bool { return testName.MatchString(file) }

func isSource(file string) bool {
	return toolchain.IsCode(file) && !isTest(file) && !asideName.MatchString(file)
}

// language holds the text that spoils and plants are made of.
type language struct {
	extensions []string
	// missingCall, added to the end of a file, calls a function that does not exist. Only a compiled language has one.
	missingCall string
	// newFile is the name of a source file that nothing loads, without its extension. unused is valid code for it.
	newFile, unused string
	// race is a statement that fails in half of all processes, with the two halves of raceMessage joined.
	race string
	// testHead matches a test's definition up to where its body starts, with NAME for its name. leave ends a test early.
	testHead, leave string
	// functionHead matches the one line that starts a function, with NAME for its name. Its groups are a receiver's name and the parameters.
	functionHead string
	// plant returns a test file with a fault, modelled on an existing test file.
	plant func(f fault, like file, tree tree) file
}

// raceMessage is what a race prints. The code spells it in two parts, so that a listing of the code is not taken for it.
const raceMessage = "spoiled by a race"

var (
	golang = &language{
		extensions:  []string{".go"},
		missingCall: "func spoiled() { noSuchFunction() }",
		newFile:     "unloaded/unloaded", unused: "func Unused() {}",
		race:     `if spoiledCoin { panic("spoiled by " + "a race") }`,
		testHead: `func NAME\(.+\) \{`, leave: "if true { return }",
		functionHead: `func (?:\((\w+) [^)]*\) )?NAME\(([^().]*)\).*\{`,
		plant:        plantGo,
	}
	node = &language{
		extensions: []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"},
		newFile:    "unloaded", unused: "void 0;",
		race:     `if ((Object(globalThis).spoiledCoin ??= Math.random()) < 0.5) throw new Error("spoiled by " + "a race");`,
		testHead: `\b(?:it|test)\(\s*['"\x60]NAME['"\x60],.*\{`, leave: "if (Date.now()) return;",
		functionHead: `()function NAME ?\(([\w, ]*)\) \{`,
		plant:        plantNode,
	}
	python = &language{
		extensions: []string{".py"},
		newFile:    "unloaded", unused: "UNUSED = 0",
		race:     `assert vars(__import__("sys")).setdefault("spoiled_coin", __import__("random").random()) < 0.5, "spoiled by " + "a race"`,
		testHead: `def NAME\([^)]*\)[^:\n]*:`, leave: "return",
		functionHead: `()def NAME\(([^()*/\[]*)\).*:`,
		plant:        plantPython,
	}
	rust = &language{
		extensions:  []string{".rs"},
		missingCall: "#[allow(dead_code)]\nfn spoiled() { no_such_function() }",
		newFile:     "unloaded", unused: "pub fn unused() {}",
		race: `{ extern crate std; static COIN: std::sync::OnceLock<bool> = std::sync::OnceLock::new(); ` +
			`if *COIN.get_or_init(|| ` + rustCoin + `) { std::panic!("spoiled by {}", "a race"); } }`,
		testHead: `fn NAME\(\) \{`, leave: "if true { return; }",
		functionHead: `()pub fn NAME(?:<[^(]*>)?\(([^()<]*)\).*\{`,
		plant:        plantRust,
	}
	java = &language{
		extensions:  []string{".java"},
		missingCall: "class Spoiled { void spoiled() { noSuchMethod(); } }",
		newFile:     "Unloaded", unused: "class Unloaded {}",
		race: `if (System.getProperty("spoiled.coin") == null) System.setProperty("spoiled.coin", "" + (Math.random() < 0.5)); ` +
			`if (Boolean.getBoolean("spoiled.coin")) throw new AssertionError("spoiled by " + "a race");`,
		testHead: `void NAME\([^)]*\)[^{;]*\{`, leave: "if (true) return;",
		functionHead: `()public [^(=]* NAME\(([^()<]*)\).*\{`,
		plant:        plantJava,
	}
)

// rustCoin needs no crate: the standard library seeds each process's hash maps at random.
const rustCoin = "std::hash::Hasher::finish(&std::hash::BuildHasher::build_hasher(&std::collections::hash_map::RandomState::new())) % 2 == 0"

// languageOf is nil for a file in none of the five.
func languageOf(name string) *language {
	for _, l := range []*language{golang, node, python, rust, java} {
		if l.owns(name) {
			return l
		}
	}
	return nil
}

func (l *language) owns(name string) bool { return slices.Contains(l.extensions, path.Ext(name)) }

var packageClause = regexp.MustCompile(`(?ms)\A.*?^package [\w.]+;?`)

// header is how a new file in the same Go or Java package starts. It keeps the licence, which some builds demand.
func header(like file) string {
	if clause := packageClause.FindString(like.text); clause != "" {
		return clause + "\n\n"
	}
	return ""
}

// unloaded returns a valid source file, near an existing one, that nothing loads.
func (l *language) unloaded(like file) file {
	name := path.Join(path.Dir(like.name), l.newFile+path.Ext(like.name))
	start := map[*language]string{golang: "package unloaded\n\n", java: header(like)}[l]
	return file{name, start + l.unused + "\n"}
}

// withRace puts the race before a line of a file. It returns that file, and any other that the race needs.
func (l *language) withRace(f file, line int) []file {
	lines := strings.SplitAfter(f.text, "\n")
	lines[line] = indentOf(lines[line]) + l.race + "\n" + lines[line]
	files := []file{{f.name, strings.Join(lines, "")}}
	if l == golang {
		coin := header(f) + "import \"math/rand\"\n\nvar spoiledCoin = rand.Intn(2) == 0\n"
		files = append(files, file{path.Join(path.Dir(f.name), "spoiled_coin.go"), coin})
	}
	return files
}

var lastName = regexp.MustCompile(`^(?:[\w./-]+(?:::|\.))*(\w+)`)

// definitions returns patterns for where a test that a runner reported may be defined, the likeliest first.
func (l *language) definitions(test toolchain.ID) (patterns []*regexp.Regexp) {
	var names []string
	switch name := test.Name; {
	case l == node:
		// Runners put the titles of the enclosing groups first, each in its own way.
		for words := strings.Split(name, " "); len(words) > 0; words = words[1:] {
			names = append(names, strings.Join(words, " "))
		}
	case l == golang:
		parent, _, _ := strings.Cut(name, "/")
		names = []string{parent}
	case lastName.MatchString(name):
		names = lastName.FindStringSubmatch(name)[1:]
	}
	for _, name := range names {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(name, "?"))
		patterns = append(patterns, regexp.MustCompile(`(?m)^([ \t]*).*`+strings.Replace(l.testHead, "NAME", quoted, 1)+`[ \t]*$`))
	}
	return patterns
}

// emptied makes each test that a pattern finds end before it checks anything.
func (l *language) emptied(f file, definition *regexp.Regexp) file {
	step := cmp.Or(map[*language]string{golang: "\t"}[l], "    ")
	return file{f.name, definition.ReplaceAllString(f.text, "$0\n${1}"+step+l.leave)}
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
