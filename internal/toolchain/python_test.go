package toolchain

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/draftproof/draftproof/internal/outline"
)

type pythonFiles = map[string]string

func pythonProject(files pythonFiles, dir, mirror string) Project {
	return Detect(treeOf(files), dir, Machine{
		Installs: []Install{{Program: "python3", Sources: []string{"/usr/lib/python3.11"}}},
		Mirrors:  Mirrors{PyPI: mirror},
	})
}

func pythonSpelled(commands ...[]string) string {
	var lines []string
	for _, argv := range commands {
		lines = append(lines, strings.Join(argv, " "))
	}
	return strings.Join(lines, "; ")
}

func TestPythonCommands(t *testing.T) {
	const (
		named     = "[project]\nname = 'calc'\n"
		locked    = `name = "pytest"`
		testCase  = "class CalcTest(unittest.TestCase):\n    def test_it(self): pass\n"
		workspace = "[tool.uv.workspace]\nmembers = ['libs/*']\nexclude = ['libs/old']\n"
		pytest    = "; python -m pytest"
	)
	for name, c := range map[string]struct {
		files             pythonFiles
		dir, mirror, want string
	}{
		"group and extra, BOM and CRLF": {
			files: pythonFiles{"pyproject.toml": "\uFEFF[project]\r\nname = 'calc'\r\noptional-dependencies = {test = ['a'], docs = ['b']}\r\n[dependency-groups]\r\ntests = ['pytest']\r\ndev = ['pytest']\r\n"},
			want:  "pip install pip>=25.1; pip install pytest; pip install -e .[test] --group tests" + pytest,
		},
		"requirements of an application": {
			files: pythonFiles{"requirements.txt": "", "requirements-dev.txt": "pytest", "requirements-docs.txt": "", "pyproject.toml": "[tool.ruff]"},
			want:  "pip install -r requirements.txt; pip install -r requirements-dev.txt; pip install pytest" + pytest,
		},
		"setup.cfg": {
			files: pythonFiles{"setup.py": "", "setup.cfg": "[options.extras_require]\ndev =\n    mypy\n    pytest\n"},
			want:  "pip install pytest; pip install -e .[dev]" + pytest,
		},
		"setup.py": {
			files: pythonFiles{"setup.py": "setup(extras_require={'testing': ['pytest']})", "requirements-mypy.txt": "pytest"},
			want:  "pip install pytest; pip install -e .[testing]" + pytest,
		},
		"tox": {
			files: pythonFiles{"setup.py": "", "ci.txt": "", "tox.ini": "[testenv]\nextras = cli\ndeps =\n    pytest\n    # why\n    py38: mock\n    -r{toxinidir}/ci.txt\n"},
			want:  "pip install pytest -r ci.txt; pip install -e .[cli]" + pytest,
		},
		"unittest": {
			files: pythonFiles{"pyproject.toml": named, "tests/__init__.py": "", "tests/test_a.py": testCase, "requirements/testing.txt": ""},
			want:  "pip install -r requirements/testing.txt; pip install -e .; python -m unittest",
		},
		"unittest outside a package, in a subfolder": {
			files: pythonFiles{"api/pyproject.toml": named, "api/tests/test_a.py": testCase},
			want:  "pip install -e .; python -m unittest discover -s tests",
		},
		"a test that unittest would miss": {
			files: pythonFiles{"pyproject.toml": named, "test_a.py": testCase, "test_b.py": "def test_it(): pass"},
			want:  "pip install pytest; pip install -e ." + pytest,
		},
		"uv workspace": {
			files: pythonFiles{
				"pyproject.toml": workspace, "uv.lock": locked,
				"libs/a/pyproject.toml": "[dependency-groups]\ntest = []", "libs/old/pyproject.toml": "[dependency-groups]\ntests = []",
			},
			want: "uv sync --inexact --frozen --all-packages --group=test" + pytest,
		},
		"uv member through a mirror": {
			files: pythonFiles{"pyproject.toml": workspace, "uv.lock": "", "libs/a/pyproject.toml": named},
			dir:   "libs/a", mirror: "https://mirror.example/simple",
			want: "uv sync --inexact; pip install pytest" + pytest,
		},
		"Poetry": {
			files: pythonFiles{"pyproject.toml": "[tool.poetry.group.ci.dependencies]\npytest = '*'", "poetry.lock": locked},
			want:  "poetry install --with=ci" + pytest,
		},
	} {
		p := pythonProject(c.files, c.dir, c.mirror)
		if got := pythonSpelled(append(p.Setup, p.Test)...); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestPythonSetupEnvironment(t *testing.T) {
	p := pythonProject(pythonFiles{
		"pyproject.toml": "[build-system]\nrequires = ['hatch-vcs']\n[tool.uv]\nrequired-version = '0.8.0'\n[tool.poetry]\nrequires-poetry = '>=2'",
	}, "", "https://mirror.example/simple")
	for _, want := range []string{
		"DRAFTPROOF_UV=uv==0.8.0", "DRAFTPROOF_POETRY=poetry>=2\npoetry-plugin-pypi-mirror",
		"PIP_INDEX_URL=https://mirror.example/simple", "SETUPTOOLS_SCM_PRETEND_VERSION=999.0.0",
	} {
		if !slices.Contains(p.SetupEnv, want) {
			t.Errorf("no %q in %q", want, p.SetupEnv)
		}
	}
	if !slices.Contains(p.Hosts, "mirror.example") || slices.Contains(p.Hosts, "pypi.org") {
		t.Errorf("hosts are %q", p.Hosts)
	}
}

func TestPythonCompiledCodeIsBuiltForEachCommit(t *testing.T) {
	files := pythonFiles{"setup.py": "", "calc.py": "", "requirements/base.txt": ""}
	if got := pythonProject(files, "", "").Inputs; !slices.Equal(got, []string{"setup.py", "requirements/base.txt"}) {
		t.Errorf("inputs are %q", got)
	}
	files["speedups.c"] = ""
	if p := pythonProject(files, "", ""); p.Inputs != nil || p.Sorter().Reaches("speedups.c") {
		t.Errorf("a stale build could stand in for speedups.c: inputs are %q", p.Inputs)
	}
}

func TestPythonRoles(t *testing.T) {
	for file, want := range map[string]Role{
		"src/calc/core.py": Source, "src/calc/testing.py": Source, "calc/testing/tools.py": Source, "sitecustomize.py": Hook,
		"tests/data.json": TestFile, "calc/core_test.py": TestFile, "app/tests.py": TestFile, "conftest.py": TestFile,
	} {
		if got := pythonRole(file, nil); got != want {
			t.Errorf("%s has role %d, want %d", file, got, want)
		}
	}
}

func TestPythonHooks(t *testing.T) {
	const old = "import pytest\n\ndef pytest_configure(config):\n    pass\n"
	for added, want := range map[string]bool{
		"# why\nimport os\n": false,
		"@pytest.fixture(\n    name='a',\n)\ndef f():\n    pass\n": false,
		"@pytest.fixture(autouse=True)\ndef f():\n    pass\n":      true,
		"@hookimpl\ndef pytest_runtest_call():\n    pass\n":        true,
		"\n    config.option.keyword = 'a'\n":                      true,
		"collect_ignore = ['test_a.py']\n":                         true,
	} {
		if got := outline.Hooks("conftest.py", []byte(old)) != outline.Hooks("conftest.py", []byte(old+added)); got != want {
			t.Errorf("adding %q changes hooks: %t", added, got)
		}
	}
}

func TestPythonHarness(t *testing.T) {
	p := pythonProject(pythonFiles{"setup.py": "", "tests/test_base.py": "", "tests/test_b.py": "from .test_base import Case"}, "", "")
	for command, want := range map[string]string{
		"pytest -x":                                   "pytest -p draftproof_pytest -x: tests/test_b.py",
		"uv run --with pytest pytest":                 "uv run --with pytest pytest -p draftproof_pytest: tests/test_b.py",
		"coverage run -m unittest":                    "coverage run -m draftproof_unittest: tests.test_b",
		"python3 -m unittest discover -v tests":       "python3 -m draftproof_unittest discover -v tests: test_b",
		"python3 -m unittest discover -s tests -t ./": "python3 -m draftproof_unittest discover -s tests -t ./: tests.test_b",
		"python run.py pytest":                        "",
		"tox -e pytest":                               "",
	} {
		p.Test = strings.Fields(command)
		got := ""
		if harness := pythonHarness(p); harness != nil {
			got = pythonSpelled(harness.Argv) + ": " + harness.Suite("tests/test_b.py") + harness.Suite("tests/test_base.py")
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestPythonReport(t *testing.T) {
	read := func(events string) Results {
		var report strings.Builder
		for event := range strings.FieldsSeq(events) {
			kind, name, _ := strings.Cut(event, ":")
			fmt.Fprintf(&report, `{"event": %q, "suite": "s", "name": %q}`+"\n", kind, name)
		}
		return readPythonReport(Run{Output: strings.NewReader(""), Reports: fstest.MapFS{"python.jsonl": {Data: []byte(report.String())}}})
	}
	for events, want := range map[string]string{
		"begin start:a passed:a failed:a stop start:b skipped:b stop end": "a failed, b skipped, 0 broken, 0 crashed",
		"begin broken start:a passed:a stop end":                          "a passed, 1 broken, 0 crashed",
		"begin start:a passed:a stop start:b":                             "a passed, b failed, 0 broken, 1 crashed",
		"begin start:a passed:a stop":                                     "a passed, 1 broken, 0 crashed",
	} {
		results, got := read(events), ""
		for _, test := range results.Tests {
			got += fmt.Sprintf("%s %s, ", test.Name, test.Status)
		}
		if got += fmt.Sprintf("%d broken, %d crashed", len(results.Broken), len(results.crashed)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", events, got, want)
		}
	}
	if results := readPythonReport(Run{Output: strings.NewReader(""), Reports: fstest.MapFS{"python.jsonl": {Data: []byte("{")}}}); results.Unreadable == "" {
		t.Error("a torn report was accepted")
	}
}
