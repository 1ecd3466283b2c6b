package toolchain

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func nodeProject(dir string, files map[string]string) Project {
	return Detect(treeOf(files), dir, Machine{})
}

// nodeManifest takes the names and commands of scripts in turn.
func nodeManifest(scripts ...string) string {
	var pairs []string
	for pair := range slices.Chunk(scripts, 2) {
		command, _ := json.Marshal(pair[1])
		pairs = append(pairs, fmt.Sprintf("%q:%s", pair[0], command))
	}
	return `{"scripts":{` + strings.Join(pairs, ",") + "}}"
}

func TestNodeFindsTheRunnerInAScript(t *testing.T) {
	for _, c := range []struct {
		scripts []string
		want    string
		read    bool
	}{
		{[]string{"test", "mocha"}, "npm|test", true},
		{[]string{"test", "npm run lint && npm run unit -- --exit", "lint", "node lint.js", "unit", "mocha -R dot"}, "npx|mocha|-R|dot|--exit", true},
		{[]string{"pretest", "eslint .", "test", "nyc tape 'test/**/*.js'", "posttest", "npx npm@10 audit"}, "npx|tape|test/**/*.js", true},
		{[]string{"test", "xo && cross-env TZ=UTC c8 -r lcov jest"}, "npx|-c|TZ=UTC jest", true},
		{[]string{"pretest", "npm run build", "build", "tsc", "test", "tsc --noEmit; mocha dist/*.js"}, "npx|-c|npm run build && mocha dist/*.js", true},
		{[]string{"test", "run-s lint test:*", "lint", "xo", "test:a", "vitest", "test:e2e", "vitest e2e", "test:b", "node --test"}, "npx|-c|vitest && node --test", true},
		{[]string{"test", "standard && nyc --require esm mocha"}, "npx|nyc|--require|esm|--check-coverage=false|mocha", true},
		{[]string{"test", "xo && node --expose-gc node_modules/jest/bin/jest.js"}, "node|--expose-gc|node_modules/jest/bin/jest.js", true},
		{[]string{"prepare", "husky && tsc", "test", "tap"}, "npx|-c|tsc && npm test", true},
		{[]string{"test", "./check.sh"}, "npm|test", false},
		{[]string{"test", "./check.sh 'unclosed"}, "npm|test", false},
		{[]string{"test", "npm test"}, "npm|test", false},
		{[]string{"test", "env"}, "npm|test", false},
		{[]string{"test", "node check.js", "posttest", "npm audit"}, "node|check.js", false},
		{[]string{"test", `echo "Error: no test specified" && exit 1`}, "", false},
		{[]string{"test", "eslint ."}, "", false},
		{nil, "", false},
	} {
		p := nodeProject("", map[string]string{"package.json": "\uFEFF" + nodeManifest(c.scripts...)})
		if got := strings.Join(p.Test, "|"); got != c.want || (p.Harness() != nil) != c.read {
			t.Errorf("%q: got %q, read %t; want %q, read %t", c.scripts, got, p.Harness() != nil, c.want, c.read)
		}
	}
}

func TestNodeKnowsCommandsThatPeopleWrite(t *testing.T) {
	p := nodeProject("", map[string]string{"package.json": nodeManifest("unit", "jest --bail 1 --coverage -u src", "prepare", "tsc")})
	for _, command := range []string{"npm run unit", "yarn unit", "pnpm run unit", "npx jest --bail src", "pnpm exec jest src", "yarn jest src", "node_modules/.bin/jest src"} {
		p.Test = strings.Fields(command)
		if p.Harness() == nil {
			t.Fatalf("%s is not recognised", command)
		}
		if argv := p.Harness().Argv; len(argv) != 4 || !strings.Contains(argv[2], `"tsc"`) || !strings.Contains(argv[3], "jest src --ci --bail=0") {
			t.Errorf("%s runs %q", command, argv)
		}
	}
}

func TestNodeChoosesThePackageManager(t *testing.T) {
	for _, c := range []struct{ file, content, setup, fetches string }{
		{"index.js", "", "npm install", ""},
		{"package-lock.json", "{}", "npm ci", ""},
		{"pnpm-lock.yaml", "lockfileVersion: '6.0'\r\n", "pnpm install --frozen-lockfile", "DRAFTPROOF_PNPM=pnpm@8"},
		{"package.json", `{"packageManager":"pnpm@9.1.0+sha512.ab"}`, "pnpm install", "DRAFTPROOF_PNPM=pnpm@9.1.0"},
		{"yarn.lock", "# yarn lockfile v1", "yarn install --frozen-lockfile", "DRAFTPROOF_YARN=yarn@1"},
		{"yarn.lock", "#\n__metadata:\n", "yarn install --immutable", "DRAFTPROOF_YARN=@yarnpkg/cli-dist@4"},
	} {
		files := map[string]string{"package.json": "{}"}
		files[c.file] = c.content
		if p := nodeProject("", files); strings.Join(p.Setup[0], " ") != c.setup || c.fetches != "" && !slices.Contains(p.Env, c.fetches) {
			t.Errorf("%s %q: set-up is %q with %q", c.file, c.content, p.Setup, p.Env)
		}
	}
}

func TestNodeWorkspace(t *testing.T) {
	files := map[string]string{
		"package.json": `{"workspaces":["p/*"]}`, "package-lock.json": "{}",
		"p/app/package.json":  `{"scripts":{"test":"jest && eslint ."},"dependencies":{"core":"*"}}`,
		"p/core/package.json": `{"name":"core","main":"dist/index.js","scripts":{"build":"tsc"}}`,
		"p/odd/package.json":  nodeManifest("test", "./check.sh"),
	}
	p := nodeProject("", files)
	if got := strings.Join(p.Test, "|"); got != "npx|-c|(cd p/core && npm run build) && npm test --workspaces --if-present" {
		t.Errorf("the test command is %s", got)
	}
	for file, want := range map[string]bool{"p/app/a.js": true, "p/core/src/a.ts": true, "p/odd/a.js": false, "p/app/a.go": false} {
		if p.Sorter().Reaches(file) != want {
			t.Errorf("reaches %s: want %t", file, want)
		}
	}
	if got := strings.Join(nodeProject("p/app", files).Setup[0], " "); got != "npm ci --prefix ../.." {
		t.Errorf("a member's set-up is %s", got)
	}
}

func TestNodeRoles(t *testing.T) {
	for file, want := range map[string]Role{
		"src/a.ts": Source, "src/setup.ts": Source, "src/test-utils.ts": Source, "latest.js": Source,
		"src/a.spec.tsx": TestFile, "test.js": TestFile, "test/data.json": TestFile, "src/__tests__/a.js": TestFile, "test/setup.test.js": TestFile,
		"jest.setup.js": Hook, "vitest.config.ts": Hook, "test/setup.js": Hook, "src/__mocks__/fs.js": Hook,
		"tap-snapshots/test/a.js.test.cjs": Snapshot,
	} {
		if got := nodeRole(file, nil); got != want {
			t.Errorf("%s: got %d, want %d", file, got, want)
		}
	}
	if nodeRole("test/all.js", []byte("beforeEach(function () { this.skip() })")) != Hook {
		t.Error("a hook for all tests is taken for a test")
	}
}

func TestNodeResults(t *testing.T) {
	const failed = "\n[step 0 exited with status 1]\n"
	for name, c := range map[string]struct{ script, output, report, want string }{
		"jest": {
			"jest", failed, `{"success":false,"testResults":[
			{"name":"/workspace/a.js","status":"failed","assertionResults":[{"ancestorTitles":["s"],"title":"t","status":"passed"},
				{"ancestorTitles":["s"],"title":"t","status":"failed","failureMessages":["\u001b[31mno"]},
				{"title":"u","status":"todo"},{"title":"v","status":"passed","failing":true}]},
			{"name":"/workspace/b.js","status":"failed","message":"syntax"}]}`,
			"[{{a.js s t} passed } {{a.js s t #2} failed no} {{a.js u} skipped } {{a.js v} skipped }] [{b.js syntax load}] ",
		},
		"tap": {
			"tap", "# Subtest: a.js\n    # Subtest: t\n        not ok 1 - equal\n          ---\n          ok 9 - text\n          ...\n" +
				"    not ok 1 - t # time=1ms\n    ok 2 - u # SKIP\nnot ok 1 - a.js # time=2ms\n" + failed, "",
			"[{{a.js t} failed equal\nok 9 - text} {{a.js u} skipped }] [] ",
		},
		"crash after a test": {"mocha", "died" + failed, `{"file":"/workspace/a.js","name":"t","status":"passed"}`, "[{{a.js t} passed }] [{mocha died\n outside}] "},
		"failed build":       {"tsc && mocha", "TS2339" + failed, "", "[] [{tsc TS2339\n build}] "},
		"missing runner":     {"mocha", "not found" + failed, "", "[] [] "},
		"cut report":         {"mocha", "", `{"file":`, "[] [] unexpected EOF"},
	} {
		reports := fstest.MapFS{}
		if c.report != "" {
			reports["0"] = &fstest.MapFile{Data: []byte(c.report)}
		}
		harness := nodeProject("", map[string]string{"package.json": nodeManifest("test", c.script)}).Harness()
		results := harness.Read(Run{Output: strings.NewReader(c.output), Reports: reports})
		var tests []string
		for _, test := range results.Tests {
			tests = append(tests, fmt.Sprintf("{%v %s %s}", test.ID, test.Status, test.Output))
		}
		if got := fmt.Sprintf("%v %v %s", tests, results.Broken, results.Unreadable); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
