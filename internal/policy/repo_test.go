package policy

import (
	_ "embed"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

//go:embed testdata/draftproof.yml
var sampleRepoFile string

func wantRepo(t *testing.T, source string, want Repo) {
	t.Helper()
	if got, err := ParseRepo("draftproof.yml", []byte(source)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%.80q:\n got %#v, %v\nwant %#v", source, got, err, want)
	}
}

func wantRepoErrors(t *testing.T, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		_, err := ParseRepo("draftproof.yml", []byte(source))
		wantError(t, source, err, "draftproof.yml:", want)
	}
}

func TestRepoFileAsEditorsSaveIt(t *testing.T) {
	want := Repo{Project: Project{
		Dir: "services/api", Setup: [][]string{{"go", "mod", "download"}}, SetupSet: true,
		Test:   []string{"go", "test", "-run", "A|B", "./..."},
		Checks: [][]string{{"go", "vet", "./..."}, {"lint", "--go", "1.20", "010", "no", "null", ""}},
		JUnit:  []string{"reports/*.xml"},
		Format: [][]string{{"gofmt", "-w", "."}},
		Env:    map[string]string{"TZ": "UTC", "VERSION": "1.10", "DEBUG": "true", "EMPTY": ""},
	}, Require: "passing", Allow: []string{"services/api/**"}, Protect: []string{"db/schema.sql"}, NoTest: []string{"**/*.md"}}
	crlf := strings.ReplaceAll(sampleRepoFile, "\n", "\r\n")
	sources := []string{sampleRepoFile, crlf, "\ufeff" + crlf, "---\n" + sampleRepoFile + "---\n", strings.TrimSpace(sampleRepoFile)}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		source, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, source)
	}
	for _, source := range sources {
		wantRepo(t, source, want)
	}
	for _, source := range []string{"", "\ufeff", "\n\n", "# nothing yet\n", "---\n", "{}", "setup:\nallow:\n"} {
		wantRepo(t, source, Repo{})
	}
}

func TestCommands(t *testing.T) {
	for source, want := range map[string]Project{
		"test: none":                          {NoTests: true},
		"test: npm\u00a0test":                 {Test: []string{"npm", "test"}},
		"test: [true]":                        {Test: []string{"true"}},
		"test: ['./my tests.sh']":             {Test: []string{"./my tests.sh"}},
		"test: [sh, -c, 'a && b']":            {Test: []string{"sh", "-c", "a && b"}},
		`test: a "b c" d\ e '$F' \* {} .[g]`:  {Test: []string{"a", "b c", "d e", "$F", "*", "{}", ".[g]"}},
		"test: |\n  a \\\n  b\n":              {Test: []string{"a", "b"}},
		"setup: []":                           {Setup: [][]string{}, SetupSet: true},
		"setup: none":                         {Setup: [][]string{}, SetupSet: true},
		"setup: npm ci":                       {Setup: [][]string{{"npm", "ci"}}, SetupSet: true},
		"checks: [mypy]":                      {Checks: [][]string{{"mypy"}}},
		"checks: [ruff check, mypy]":          {Checks: [][]string{{"ruff", "check"}, {"mypy"}}},
		"checks:\n  - mypy\n  - ruff check\n": {Checks: [][]string{{"mypy"}, {"ruff", "check"}}},
	} {
		wantRepo(t, source, Repo{Project: want})
	}
	wantRepoErrors(t, map[string]string{
		"checks: [go, vet]":                  `write [["go", "vet"]] for one, or [["go"], ["vet"]] for several`,
		"checks:\n- go\n- vet":               "one command or several",
		"setup:\n- sh\n- -c\n- a b":          "one command or several",
		"test: [npm test]":                   "put commas between the words",
		"test: [[go, test]]":                 "test is one command",
		"test: []":                           "names no program",
		"test: '# later'":                    "names no program",
		"test: true":                         "write none",
		"test: [a, '&&', b]":                 "needs a shell",
		"test: a 'b":                         "cannot be split",
		`test: [a, "\0"]`:                    "NUL",
		"test: " + strings.Repeat("a", 5000): "move it into a script",
	})
}

func TestCommandThatNeedsAShellIsShownAsAList(t *testing.T) {
	for _, line := range []string{
		"a && b", "a | b", "a; b", "a\nb", "a &", "! a", "a > out", "X=1 a", "a $X", `a "$X"`, "a $(b)", "a `b`",
		"a *.py", "a ~/b", "a {b,c}", "(a)", "a <(b)",
	} {
		_, err := ParseRepo("draftproof.yml", fmt.Appendf(nil, "test: %q", line))
		form := fmt.Sprintf("[sh, -c, %q]", line)
		wantError(t, line, err, "needs a shell", form)
		wantRepo(t, "test: "+form, Repo{Project: Project{Test: []string{"sh", "-c", line}}})
	}
}

func TestRootAsDirIsNotTheSameAsNoDir(t *testing.T) {
	for _, dir := range []string{".", "./", "a/.."} {
		wantRepo(t, "dir: "+dir, Repo{Project: Project{Dir: "."}})
	}
}

func TestRepoCanOnlyRaiseTheRequiredVerdict(t *testing.T) {
	for _, c := range []struct{ operator, repository, want string }{
		{"tests-changed", "", "tests-changed"},
		{"tests-changed", "passing", "passing"},
		{"passing", "proven", "proven"},
		{"passing", "tests-changed", "passing"},
		{"proven", "passing", "proven"},
		{"proven", "", "proven"},
	} {
		if got := (Rules{Require: c.operator}).Required(Repo{Require: c.repository}); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestDirStaysInsideTheRepository(t *testing.T) {
	for _, dir := range []string{"..", "../a", "a/../..", "/etc", ".git", "a/.GIT/hooks"} {
		wantRepoErrors(t, map[string]string{"dir: " + dir: "not a folder inside the repository"})
	}
}

func TestRepoCannotSetWhatTheSandboxOrOperatorOwns(t *testing.T) {
	for _, name := range []string{"PATH", "HOME", "LD_PRELOAD", "https_proxy", "NO_PROXY", "SSL_CERT_FILE", "GOPROXY", "GONOSUMDB"} {
		wantRepoErrors(t, map[string]string{"env: {" + name + ": x}": "is set by the sandbox"})
	}
	for _, key := range []string{"ci", "show", "limits", "registries"} {
		wantRepoErrors(t, map[string]string{key + ": x": "only in the operator's policy"})
	}
	wantRepo(t, "env: {PYTHONPATH: src, TRUST_PROXY: $X}", Repo{Project: Project{Env: map[string]string{"PYTHONPATH": "src", "TRUST_PROXY": "$X"}}})
}

func TestRepoFileErrors(t *testing.T) {
	wantRepoErrors(t, map[string]string{
		"\ntests: a":                 `:2: unknown key "tests"; did you mean "test"?`,
		"test: a\ntest: b":           `:2: "test" is already set on line 1`,
		"test: a\n---\ndir: b":       ":3: a second YAML document",
		"env:\n\tTZ: UTC":            "indent with spaces",
		"env:\n  A: b\n\tTZ: UTC":    "indent with spaces",
		"dir:\u00a0a\ntest: b":       "no-break spaces",
		"```yaml\ntest: a\n```":      "remove the ``` lines",
		"test:a":                     "a space after the colon",
		"test: [a":                   "not valid YAML",
		"test: caf\xe9 a":            "save the file as UTF-8",
		"test: “a”":                  "curly quote",
		"no_test: [**/*.md]":         "starts with *",
		"no_test:\n- *.md":           "starts with *",
		"allow:\n- !docs":            "starts with !",
		"allow: ['!docs']":           "cannot be negated",
		"allow: []":                  "would allow nothing",
		"protect: a, b":              "several patterns",
		`protect: db\schema.sql`:     "separate folders with /",
		`dir: a\b`:                   "separate folders with /",
		"protect: ../a":              "patterns start at the repository's root",
		"protect: a[":                "not a valid pattern",
		"dir: a\njunit: a.xml":       ":2: junit needs the command",
		"test: none\njunit: a.xml":   ":2: junit needs the command",
		"test: a\njunit: /tmp/a.xml": "not below the folder",
		"test: a\njunit: ../a.xml":   "not below the folder",
		"require: failing":           "write proven, passing, tests-changed or untested",
		"env: [TZ=UTC]":              "TZ: UTC",
		"env: {TZ=UTC}":              "write NAME: value",
		"env: {A: [b]}":              "not a list",
	})
}

func TestLimitsOnFiles(t *testing.T) {
	wantRepoErrors(t, map[string]string{
		strings.Repeat("#", maxRepoFileBytes+1):                   "larger than 64 KiB",
		"test: " + strings.Repeat("[", 10_000):                    "nest it less deeply",
		"test: &a [*a]":                                           "refers to itself",
		billionLaughs():                                           "too many values",
		"protect: [" + strings.Repeat("a,", maxListItems+1) + "]": "keep it to 200",
		"protect: " + strings.Repeat("a", maxGlobBytes+1):         "longer than 256 bytes",
		"protect: x" + strings.Repeat("{a,b}", 7):                 "64 combinations",
	})
}

func TestDamagedFilesGiveErrorsThatNameThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := rapid.SampledFrom([]string{samplePolicy, sampleRepoFile}).Draw(t, "sample")
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			at := rapid.IntRange(0, len(source)-1).Draw(t, "at")
			source = source[:at] + rapid.StringOfN(rapid.RuneFrom([]rune("\n\t :-[]{}&*!|>'\"#?\\$é")), 1, 3, -1).Draw(t, "text") + source[at+1:]
		}
		_, policyErr := Parse("name.yml", []byte(source))
		_, repoErr := ParseRepo("name.yml", []byte(source))
		for _, err := range []error{policyErr, repoErr} {
			if err != nil && !strings.HasPrefix(err.Error(), "name.yml:") {
				t.Fatal(err)
			}
		}
	})
}
