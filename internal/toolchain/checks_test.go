package toolchain

import (
	"strings"
	"testing"
)

func TestOnlyTheChecksInUseAreDetected(t *testing.T) {
	const ci = ".github/workflows/ci.yml"
	job := func(steps string) string { return "jobs:\n  a:\n    steps:\n" + steps }
	scripts := func(all string) string {
		return `{"devDependencies": {"typescript": "5", "@biomejs/biome": "2"}, "scripts": {` + all + `}}`
	}
	const golangci = " run --fix=false --max-issues-per-linter=0 --max-same-issues=0"
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"Go":                {map[string]string{"go.mod": "module a\n"}, "go vet ./...; gofmt -w"},
		"Go, with settings": {map[string]string{"go.mod": "module a\n", ".golangci.yml": ""}, "go vet ./...; golangci-lint" + golangci + "; gofmt -w"},
		"Go, with a tool and an analyzer off": {
			map[string]string{"go.mod": "module a\ntool honnef.co/go/tools/cmd/staticcheck\n", "Makefile": "lint:\n\t@go vet -copylocks=false ./...\n"},
			"go vet -copylocks=false ./...; go tool staticcheck ./...; gofmt -w",
		},
		"a chain of scripts": {
			map[string]string{"package.json": scripts(`"check": "npm run a && prettier -c --tab-width 4 src", "a": "eslint --fix -c e.js src"`)},
			"npx eslint -c e.js src; npx prettier --write --ignore-unknown --tab-width 4",
		},
		"scripts that watch, fix, publish or test": {
			map[string]string{"package.json": scripts(`"build": "tsup && npm publish", "lint": "other --fix", "typecheck": "vitest run", "tsc": "tsc -w", "lint:fix": "eslint ."`)}, "",
		},
		"scripts that call each other": {map[string]string{"package.json": scripts(`"lint": "npm run check", "check": "npm run lint"`)}, ""},
		"a bundler and another linter": {map[string]string{"package.json": scripts(`"build": "rimraf dist && tsup", "lint": "next lint"`)}, "npm run build; npm run lint"},
		"settings alone": {
			map[string]string{"package.json": scripts(`"build": "next build"`), "tsconfig.json": "{}", "biome.json": "{}", "src/a.ts": ""},
			"npx tsc --noEmit; npx biome lint --max-diagnostics=5000; npx biome format --write --no-errors-on-unmatched",
		},
		"a workspace": {
			map[string]string{"package.json": `{"workspaces": ["a"], "scripts": {"typecheck": "npm run typecheck --workspaces"}}`, "a/package.json": scripts(`"typecheck": "tsc -b"`)},
			"npx tsc -b --force in a",
		},
		"plain Python": {map[string]string{"pyproject.toml": "[project]\nname = 'a'\n[tool.pyright]\n"}, ""},
		"Python's hooks": {
			map[string]string{"setup.py": "", ".pre-commit-config.yaml": "repos:\n- rev: abc  # frozen: v0.15.9\n  hooks: [{id: ruff, args: [--fix]}, {id: ruff-format}]\n"},
			"ruff check --no-fix --force-exclude . with ruff==0.15.9; ruff format --force-exclude with ruff==0.15.9",
		},
		"tox": {
			map[string]string{"setup.py": "", "tox.ini": "[testenv:types]\ndeps =\n    mypy>=1\n    types-six\n    pytest\ncommands =\n    mypy --strict {posargs:src}\n"},
			"mypy --no-pretty --strict src with mypy>=1 types-six",
		},
		"a linter that may fail": {
			map[string]string{"setup.py": "", ci: job("    - run: pip install flake8\n    - run: flake8 . --exit-zero\n    - {run: mypy ., continue-on-error: true}\n")}, "",
		},
		"plain Rust": {map[string]string{"Cargo.toml": ""}, "cargo fmt --all"},
		"warnings denied": {
			map[string]string{"Cargo.toml": "", ci: "env: {RUSTFLAGS: -D warnings}\n" + job("    - run: cargo +nightly clippy --tests --features ${{ matrix.f }}\n")},
			"cargo clippy --tests -- -Dwarnings; cargo fmt --all",
		},
		"another folder's CI": {map[string]string{"Cargo.toml": "", ci: job("    - {run: cargo clippy, working-directory: fuzz}\n")}, "cargo fmt --all"},
		"Maven": {
			map[string]string{"pom.xml": "<project><build><plugins><plugin><artifactId>maven-checkstyle-plugin</artifactId><executions><execution><id>style</id>" +
				"<goals><goal>check</goal></goals></execution></executions></plugin></plugins></build></project>"},
			"mvn -B --fail-at-end checkstyle:check@style",
		},
		"Gradle": {map[string]string{"build.gradle": "plugins {\n  id 'com.diffplug.spotless'\n}\n"}, "gradle --continue --rerun-tasks --console=plain spotlessApply"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			files := map[string]string{}
			for file, content := range c.files {
				files[file] = strings.ReplaceAll(content, "\n", lineEnd)
			}
			var got []string
			for _, check := range Detect(treeOf(files), ".", Machine{}).WithChecks().Detected {
				line := strings.Join(check.Argv, " ")
				if check.Dir != "." {
					line += " in " + check.Dir
				}
				if len(check.Fetch) > 0 && check.Fetch[0] == "sh" {
					line += " with " + strings.Join(check.Fetch[4:], " ")
				}
				got = append(got, line)
			}
			if strings.Join(got, "; ") != c.want {
				t.Errorf("%s, with %q: got %q, want %q", name, lineEnd, got, c.want)
			}
		}
	}
}

func TestACheckDependsOnItsSourcesAndSettings(t *testing.T) {
	check := Check{Dir: "web", sources: []string{".ts"}, settings: []string{"tsconfig.json"}, uses: []string{"lib"}}
	for file, want := range map[string]bool{
		"web/a.ts": true, "lib/a.ts": true, "tsconfig.json": true, "web/tsconfig.json": true, "web/a.md": false, "api/a.ts": false, "api/tsconfig.json": false,
	} {
		if check.DependsOn(file) != want {
			t.Errorf("%s: want %t", file, want)
		}
	}
}
