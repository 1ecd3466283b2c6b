package toolchain

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"
)

// SettingsChanged reports whether an edit changes the test scripts or the runner's settings.
// A new dependency or version in the same file does not count. Content is nil where the file does not exist.
func (s Sorter) SettingsChanged(file string, old, now []byte) bool {
	concerns := s.project.Holds(file) || (Project{Dir: path.Dir(file)}).Holds(s.project.Dir)
	if s.startsScript(file) && !s.DefinesTests(file, old) {
		return significantLines(old) != significantLines(now)
	}
	return concerns && !isFixture(file) && s.settingsIn(file, old) != s.settingsIn(file, now)
}

// settingsFiles hold nothing but a runner's settings.
var settingsFiles = strings.Fields(`jest.config.* jest.*.config.* jest-*.json vitest.config.* vitest.*.config.* vitest.workspace.* vitest.projects.*
	.mocharc* mocha.opts ava.config.* .taprc karma.conf.* jasmine.json pytest.ini .pytest.ini pytest.toml .pytest.toml nextest.toml
	junit-platform.properties testng*.xml maven.config phpunit.xml phpunit.xml.dist .rspec`)

// settingsIn returns the part of a file that says how tests run, in a form that layout does not change.
func (s Sorter) settingsIn(file string, content []byte) string {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	switch name := path.Base(file); {
	case matchesName(file, settingsFiles...):
		return significantLines(content)
	case name == "package.json":
		manifest := gjson.ParseBytes(content)
		settings := map[string]any{}
		for script, line := range testScripts(manifest, s.project.Test) {
			settings["scripts."+script] = line
		}
		for _, key := range []string{"jest", "jest-junit", "mocha", "ava", "tap"} {
			if value := manifest.Get(key); value.Exists() {
				settings[key] = value.Value()
			}
		}
		return canonical(settings)
	case matchesName(file, "vite.config.*"):
		return blocks(content, viteTestBlock)
	case name == "pyproject.toml":
		keys := []string{"tool.pytest"}
		for program, key := range map[string]string{"tox": "tool.tox", "poe": "tool.poe", "pdm": "tool.pdm.scripts", "task": "tool.taskipy", "hatch": "tool.hatch.envs.*.scripts"} {
			if slices.Contains(s.project.Test, program) {
				keys = append(keys, key)
			}
		}
		return tomlSettings(content, keys...)
	case name == "setup.cfg", name == "tox.ini":
		return iniSections(content, "[pytest]", "[tool:pytest]")
	case name == "Cargo.toml":
		return tomlSettings(content, "test", "package.autotests", "profile.test", "profile.dev", "workspace.default-members",
			"lib.test", "lib.doctest", "lib.harness", "bin.*.test", "bin.*.harness", "example.*.test", "bench.*.test")
	case isIn(file, ".cargo") && matchesName(file, "config", "config.toml"):
		return tomlSettings(content, "env", "build.rustflags", "build.rustdocflags", "target.*.runner", "target.*.rustflags", "profile.test", "profile.dev")
	case name == "pom.xml":
		return mavenTestSettings(content)
	case matchesName(file, "*.gradle", "*.gradle.kts"):
		return blocks(content, gradleTestBlock)
	}
	return ""
}

var (
	// programFiles are the files that a program reads its commands from without being told to.
	programFiles = map[string][]string{
		"make": {"Makefile", "makefile", "GNUmakefile"}, "just": {"justfile", "Justfile"}, "task": {"Taskfile.yml", "Taskfile.yaml"},
		"tox": {"tox.ini", "tox.toml"}, "nox": {"noxfile.py"}, "rake": {"Rakefile"},
	}
	// beforeScript matches an interpreter, or an option whose value is a file of settings.
	beforeScript = regexp.MustCompile(`^((ba|z|da)?sh|source|python[\d.]*|node|tsx|ts-node|ruby|perl|-c|-f|--config|--config-file|--opts|--settings)$`)
	commandEnd   = regexp.MustCompile(`[;&|()\n]+`)
)

// startsScript reports whether the test command starts a file as a script, or reads its settings from it.
// A file that it hands to a runner is a test instead.
func (s Sorter) startsScript(file string) bool {
	lines := slices.Collect(maps.Values(testScripts(gjson.ParseBytes(s.project.read("package.json")), s.project.Test)))
	if LanguageOf(s.project.Test) != "Node" {
		lines = nil
	}
	for _, command := range commandEnd.Split(strings.Join(append(lines, strings.Join(s.project.Test, " ")), "\n"), -1) {
		words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t'\"=", r) })
		for at, word := range words {
			named := programFiles[word]
			if at == 0 || beforeScript.MatchString(words[at-1]) || path.Ext(word) == ".sh" {
				named = append(slices.Clip(named), word)
			}
			if slices.ContainsFunc(named, func(name string) bool { return path.Join(s.project.Dir, name) == file }) {
				return true
			}
		}
	}
	return false
}

// testScripts returns a package's test script, those that the command names, and all that they call.
func testScripts(manifest gjson.Result, command []string) map[string]string {
	all, found := manifest.Get("scripts").Map(), map[string]string{}
	for lines := []string{"test", strings.Join(command, " ")}; len(lines) > 0; lines = lines[1:] {
		for _, word := range strings.FieldsFunc(lines[0], func(r rune) bool { return strings.ContainsRune(" \t'\";&|()", r) }) {
			word = strings.TrimPrefix(word, "npm:")
			for name, line := range all {
				matched, _ := path.Match(word, name)
				if _, known := found[name]; !known && matched {
					found[name], lines = line.String(), append(lines, line.String(), "pre"+name, "post"+name)
				}
			}
		}
	}
	return found
}

var insignificantLine = regexp.MustCompile(`^($|#($|[^!])|//|(?i:version)\s*[:?]?=)`)

// significantLines leaves out comments, blank lines and the project's own version.
func significantLines(content []byte) string {
	var kept strings.Builder
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); !insignificantLine.MatchString(line) {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}

func canonical(settings map[string]any) string {
	if len(settings) == 0 {
		return ""
	}
	encoded, err := json.Marshal(settings)
	if err != nil {
		return fmt.Sprint(settings)
	}
	return string(encoded)
}

// tomlSettings returns the values of dotted keys, in which * stands for every entry of a table or list.
func tomlSettings(content []byte, keys ...string) string {
	var document any
	if toml.Unmarshal(content, &document) != nil {
		return string(content)
	}
	settings := map[string]any{}
	var collect func(value any, at string, rest []string)
	collect = func(value any, at string, rest []string) {
		table, _ := value.(map[string]any)
		list, _ := value.([]any)
		if len(rest) == 0 {
			settings[at] = value
			return
		}
		for name, inner := range table {
			if rest[0] == "*" || rest[0] == name {
				collect(inner, at+"."+name, rest[1:])
			}
		}
		for _, inner := range list {
			if entry, ok := inner.(map[string]any); ok && rest[0] == "*" {
				collect(inner, fmt.Sprint(at, ".", entry["name"]), rest[1:])
			}
		}
	}
	for _, key := range keys {
		collect(document, "", strings.Split(key, "."))
	}
	return canonical(settings)
}

func iniSections(content []byte, headings ...string) string {
	var kept []byte
	inside := false
	for line := range bytes.Lines(content) {
		if line[0] == '[' {
			inside = slices.ContainsFunc(headings, func(heading string) bool { return bytes.HasPrefix(line, []byte(heading)) })
		}
		if inside {
			kept = append(kept, line...)
		}
	}
	return significantLines(kept)
}

var (
	viteTestBlock   = regexp.MustCompile(`\btest["']?\s*:`)
	gradleTestBlock = regexp.MustCompile(`^(tasks\.)?(test|testing|\w+Test)\s*[{.]|[(<]\s*(type:\s*)?Test(::class(\.java)?)?\s*[)>]|,\s*Test\)|(named|getByName)\(["']test["']\)|excludedTaskNames`)
)

// blocks returns each line that matches start, with the lines up to the end of the braces that it opens.
func blocks(content []byte, start *regexp.Regexp) string {
	var kept strings.Builder
	depth := 0
	for line := range strings.Lines(significantLines(content)) {
		if depth > 0 || start.MatchString(line) {
			kept.WriteString(line)
			depth = max(0, depth+strings.Count(line, "{")-strings.Count(line, "}"))
		}
	}
	return kept.String()
}

// xmlElement is any element, with all that is inside it.
type xmlElement struct {
	XMLName  xml.Name
	Text     string       `xml:",chardata"`
	Children []xmlElement `xml:",any"`
}

var (
	mavenTestPlugin  = regexp.MustCompile(`^maven-(surefire|failsafe)-plugin$`)
	mavenTestSetting = regexp.MustCompile(`^(skipTests|skipITs|argLine|test|groups|excludedGroups|testFailureIgnore|testSourceDirectory|(maven\.test|surefire|failsafe)\..*)$`)
)

// mavenTestSettings lists the values that configure Surefire and Failsafe, each with its place in the file.
func mavenTestSettings(content []byte) string {
	var root xmlElement
	if newXMLDecoder(bytes.NewReader(content), xml.HTMLEntity).Decode(&root) != nil {
		return string(content)
	}
	var settings strings.Builder
	var walk func(element xmlElement, at string, inPlugin bool)
	walk = func(element xmlElement, at string, inPlugin bool) {
		name := element.XMLName.Local
		if name == "dependencies" || name == "groupId" || name == "artifactId" || strings.HasSuffix(strings.ToLower(name), "version") {
			return
		}
		if text := strings.TrimSpace(element.Text); text != "" && (inPlugin || mavenTestSetting.MatchString(name)) {
			settings.WriteString(at + "/" + name + "=" + text + "\n")
		}
		inPlugin = inPlugin || slices.ContainsFunc(element.Children, func(child xmlElement) bool {
			return mavenTestPlugin.MatchString(strings.TrimSpace(child.Text))
		})
		for _, child := range element.Children {
			walk(child, at+"/"+name, inPlugin)
		}
	}
	walk(root, "", false)
	return settings.String()
}
