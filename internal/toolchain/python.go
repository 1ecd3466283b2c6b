package toolchain

import (
	"embed"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

func init() {
	register(language{
		name:       "Python",
		manifests:  []string{"pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"},
		extensions: []string{".py"},
		checks:     pythonChecks,
		locate:     locatePython,
		versioned:  pythonVersioned,
		prepare:    preparePython,
		detect:     detectPython,
		harness:    pythonHarness,
		role:       pythonRole,
		hooks:      outline.Hooks,
	})
}

//go:embed python/*.py
var pythonScripts embed.FS

const (
	pythonEnvironment = Home + "/.venv"
	pythonTools       = Tools + "/python"
)

func locatePython(find finder) []Install {
	// The base prefix looks through pyenv's shims and any virtual environment of the operator's.
	answer := find.ask(3, "python3", "-I", "-c",
		"import os, platform, sys; print(sys.base_prefix, platform.python_version(), os.path.dirname(os.__file__), sep='\\n')")
	if answer == nil {
		return nil
	}
	return []Install{{Program: "python3", Dir: answer[0], Version: answer[1], Sources: []string{answer[2]}}}
}

func pythonScript(name string) string {
	script, _ := pythonScripts.ReadFile("python/" + name)
	return string(script)
}

func preparePython(p *Project) {
	install, found := p.Machine.install("python3")
	if !found {
		return
	}
	usePython(p, install)
	for _, name := range []string{"draftproof_report.py", "draftproof_pytest.py", "draftproof_unittest.py", "draftproof_trace.py", "trace_lcov.py"} {
		p.Files["python/"+name] = pythonScript(name)
	}
	p.Files["python/trace/sitecustomize.py"] = pythonScript("trace_start.py")
	// A uv inside the environment would remove itself in its first sync.
	p.Path = append(p.Path, pythonTools+"/first", pythonEnvironment+"/bin", pythonTools+"/bin")
	// Bytecode is trusted by its source's time and size, which an edit may leave as they were.
	p.Env = append(p.Env, "PYTHONDONTWRITEBYTECODE=1")
	preparePythonManagers(p)
}

func detectPython(p *Project) {
	p.Test = pythonTestCommand(*p)
	p.Setup = pythonSetup(*p)
	p.Inputs = pythonInputs(*p)
	p.Seal = [][]string{{pythonTools + "/use-source"}}
	p.Env = append(p.Env, "VIRTUAL_ENV="+pythonEnvironment)
	p.Sources = []string{pythonEnvironment + "/lib"}
}

var pythonPlainTest = regexp.MustCompile(`(?m)^((async )?def test|class Test\w*(\(\))?:|(import|from) pytest)`)

// pythonTestCommand picks pytest, which runs both kinds of test, unless the project is plainly written for unittest.
func pythonTestCommand(p Project) []string {
	pytest := []string{"python", "-m", "pytest"}
	settings := append([]string{"pyproject.toml", "setup.py", "setup.cfg", "tox.ini"}, pythonRequirementFiles(p)...)
	if slices.ContainsFunc([]string{"pytest.ini", "pytest.toml", "conftest.py", "tests/conftest.py"}, p.has) ||
		slices.ContainsFunc(settings, func(name string) bool { return strings.Contains(string(p.read(name)), "pytest") }) {
		return pytest
	}
	if p.has("manage.py") {
		return []string{"python", "manage.py", "test"}
	}

	// Discovery starts in one folder, and goes down through packages only.
	starts := map[string]bool{}
	for _, file := range p.filesNamed("test*.py", "*_test.py") {
		if !p.Holds(file) || isAside(file) {
			continue
		}
		file = strings.TrimPrefix(file, p.Dir+"/")
		if !matchesName(file, "test*") || pythonPlainTest.Match(p.read(file)) {
			return pytest
		}
		start := path.Dir(file)
		for start != "." && p.has(start+"/__init__.py") {
			start = path.Dir(start)
		}
		starts[start] = true
	}
	for start := range starts {
		if len(starts) == 1 && start == "." {
			return []string{"python", "-m", "unittest"}
		} else if len(starts) == 1 {
			return []string{"python", "-m", "unittest", "discover", "-s", start}
		}
	}
	return pytest
}

func pythonRole(file string, content []byte) Role {
	switch {
	case matchesName(file, "sitecustomize.py", "usercustomize.py"):
		return Hook
	case isIn(file, "test", "tests"), strings.HasPrefix(file, "testing/"),
		matchesName(file, "test_*.py", "*_test.py", "*_tests.py", "tests.py", "conftest.py"),
		matchesName(file, "test*.py") && len(outline.Tests(file, content)) > 0:
		return TestFile
	}
	return Source
}
