package toolchain

import (
	"strings"
	"testing"
)

func TestOnlyAnEditToHowTestsRunChangesTheSettings(t *testing.T) {
	const (
		manifest = `{"version":"1","scripts":{"test":"run-s unit:*","unit:a":"node run.js && mocha test/a.js","preunit:a":"tsc","docs":"typedoc"},
			"mocha":{"spec":"x"},"devDependencies":{"mocha":"10"}}`
		pom = `<project><version>1</version><properties><surefire.version>2</surefire.version><skipTests>false</skipTests></properties><build><plugins>
			<plugin><artifactId>maven-surefire-plugin</artifactId><version>3</version><configuration><excludes><exclude>Slow</exclude></excludes></configuration></plugin>
			<plugin><artifactId>maven-jar-plugin</artifactId><configuration><name>jar</name></configuration></plugin></plugins></build></project>`
	)
	for _, c := range []struct{ command, file, content, counts, doesNot string }{
		{"npm test", "package.json", manifest, `run-s run.js tsc "x"`, `"1" typedoc "10"`},
		{"npm test", "run.js", "// why\nstart()", "start", "why"},
		{"npm test", "test/a.js", "start()", "", "start"},
		{"npm test", "jest.config.js", "// why\nexports.bail = 1", "bail", "why"},
		{"npm test", "fixtures/app/jest.config.js", "exports.bail = 1", "", "bail"},
		{"npm test", "vite.config.ts", "plugins: [react()],\ntest: {\nexclude: [],\n},\nbase: 'x'", "exclude", "react base"},
		{"pytest", "pyproject.toml", "[project]\nversion = '1'\n[tool.pytest.ini_options]\naddopts = '-x'", "-x", "1"},
		{"pytest", "setup.cfg", "[tool:pytest]\naddopts = -x\n[metadata]\nname = shop", "-x", "shop"},
		{"pytest -c ci.ini tests/a.py", "ci.ini", "addopts = -x", "-x", ""},
		{"pytest -c ci.ini tests/a.py", "tests/a.py", "value = 1", "", "value"},
		{"cargo test", "Cargo.toml", "[package]\nversion = '1'\n[[test]]\nname = 'it'\n[profile.test]\nopt-level = 2\n[profile.release]\nopt-level = 3", "'it' 2", "1 3"},
		{"mvn test", "pom.xml", pom, "false Slow", ">1< >2< >3< >jar<"},
		{"gradle test", "build.gradle", "dependencies {\ntestImplementation 'a:b:1'\n}\ntasks.withType(Test) {\nexclude 'Slow'\n}\nversion = '2'", "Slow", "a:b 2"},
		{"make check", "Makefile", "VERSION := 1\ncheck:\n\tgo test", "go", "1"},
		{"go test ./...", "Makefile", "check:\n\tgo test", "", "go"},
		{"sh scripts/ci.sh", "scripts/ci.sh", "pytest", "pytest", ""},
	} {
		p := Detect(treeOf(map[string]string{"package.json": manifest}), ".", Machine{})
		p.Test = strings.Fields(c.command)
		for want, parts := range map[bool]string{true: c.counts, false: c.doesNot} {
			for part := range strings.FieldsSeq(parts) {
				// Put a digit after the part's first character, or in a lone one's place, so that the file stays well-formed.
				now := strings.Replace(c.content, part, map[bool]string{true: "7", false: part[:1] + "7" + part[1:]}[len(part) == 1], 1)
				if got := p.Sorter().SettingsChanged(c.file, []byte(c.content), []byte(now)); got != want || now == c.content {
					t.Errorf("%s: an edit to %s in %s counts: %t", c.command, part, c.file, got)
				}
			}
		}
	}
}
