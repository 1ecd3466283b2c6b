package toolchain

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// pythonCheckers holds a folder for each tool that the tests' environment lacks, so that this stays as it is.
const pythonCheckers = Home + "/.checks"

func pythonChecks(p Project, u usage) (checks []Check) {
	add := func(name string, kind CheckKind, argv ...string) *Check {
		checks = append(checks, Check{
			Name: name, Kind: kind, Argv: argv, TakesFiles: kind == FormatCheck, Fetch: pythonFetch(p, u, argv[0]),
			sources: []string{".py", ".pyi"}, settings: strings.Fields("pyproject.toml setup.cfg tox.ini *ruff.toml .flake8 *mypy.ini pyrightconfig.json"),
		})
		return &checks[len(checks)-1]
	}
	settings := slices.Concat(p.read("pyproject.toml"), []byte("\n"), p.read("setup.cfg"), []byte("\n"), p.read("tox.ini"))
	isSet := func(tool string, files ...string) bool {
		return regexp.MustCompile(`(?m)^\[(tool[.:])?`+tool+`[].]`).Match(settings) || p.hasAbove(files...)
	}
	// arguments are those of the repository's own call, or else of its hook, or else the fallback.
	arguments := func(call []string, hooks []string, fallback ...string) (_ []string, isUsed bool) {
		unwanted := strings.Fields("--fix --unsafe-fixes --fix-only --show-fixes --exit-non-zero-on-fix --diff --watch --output-format= --format= --statistics --count --install-types --non-interactive --check --check-only")
		if step, found := u.call(call...); found {
			if own := step.plainArguments(unwanted...); len(own) > 0 {
				return own, true
			}
			return fallback, true
		}
		hook, found := u.hook(hooks...)
		if hook.Files+hook.Exclude != "" && len(fallback) > 0 {
			fallback = pythonHookTargets(p, hook)
		}
		return append(nodeStep{words: nodeWords(hook.Args...)}.plainArguments(unwanted...), fallback...), found
	}

	if args, isUsed := arguments([]string{"mypy"}, []string{"mypy"}, pythonTypedFolders(p, settings)...); isUsed || isSet("mypy", "mypy.ini", ".mypy.ini") {
		if _, isCalled := u.call("mypy"); isUsed && !isCalled {
			// As the hook does, which sees none of the project's dependencies.
			args = append([]string{"--ignore-missing-imports"}, args...)
		}
		add("mypy", TypeCheck, append([]string{"mypy", "--no-pretty"}, args...)...)
	}
	// Its settings are often there only for editors.
	if args, isUsed := arguments([]string{"pyright"}, []string{"pyright"}); isUsed && !slices.Contains(args, "--verifytypes") || isSet("pyright", "pyrightconfig.json") && u.uses("pyright") {
		if slices.Contains(args, "--verifytypes") {
			args = nil
		}
		add("pyright", TypeCheck, append([]string{"pyright"}, args...)...)
	}
	_, formatsWithRuff := arguments([]string{"ruff", "format"}, []string{"ruff-format"})
	hasRuff := isSet("ruff", "ruff.toml", ".ruff.toml")
	if args, isUsed := arguments([]string{"ruff", "check"}, []string{"ruff", "ruff-check"}, "."); isUsed || hasRuff && (!formatsWithRuff || bytes.Contains(settings, []byte("ruff.lint"))) {
		add("ruff", LintCheck, append([]string{"ruff", "check", "--no-fix", "--force-exclude"}, args...)...)
	}
	if args, isUsed := arguments([]string{"flake8"}, []string{"flake8"}, "."); isUsed || !hasRuff && isSet("flake8", ".flake8") {
		add("flake8", LintCheck, append([]string{"flake8"}, args...)...)
	}

	formatter := func(name string, isSet bool, argv ...string) bool {
		args, isUsed := arguments([]string{name}, []string{name})
		if isUsed || isSet && !formatsWithRuff {
			isTarget := func(word string) bool {
				return word == "." || p.has(word) || len(filesBelow(p.tree, path.Join(p.Dir, word))) > 0
			}
			add(name, FormatCheck, append(argv, slices.DeleteFunc(args, isTarget)...)...)
		}
		return isUsed || isSet
	}
	formatter("isort", isSet("isort", ".isort.cfg") && !hasRuff, "isort", "--filter-files")
	if hasBlack := formatter("black", isSet("black"), "black"); formatsWithRuff || !hasBlack && bytes.Contains(settings, []byte("[tool.ruff.format]")) {
		add("ruff format", FormatCheck, "ruff", "format", "--force-exclude")
	}
	return checks
}

var mypyTargets = regexp.MustCompile(`(?m)^(files|packages|modules) *=`)

// pythonTypedFolders are what mypy is given where the repository does not say: the packages, without the tests.
func pythonTypedFolders(p Project, settings []byte) (folders []string) {
	_, own, _ := bytes.Cut(slices.Concat(p.read("mypy.ini"), p.read(".mypy.ini"), settings), []byte("mypy]"))
	if own, _, _ = bytes.Cut(own, []byte("\n[")); mypyTargets.Match(own) {
		return nil
	}
	if len(filesBelow(p.tree, path.Join(p.Dir, "src"))) > 0 {
		return []string{"src"}
	}
	for _, file := range p.filesNamed("__init__.py") {
		if dir := path.Dir(file); path.Dir(dir) == p.Dir && dir != p.Dir && pythonRole(file, nil) == Source && !isAside(file) {
			folders = append(folders, path.Base(dir))
		}
	}
	if folders == nil {
		return []string{"."}
	}
	return folders
}

// pythonHookTargets are the project's top folders and modules of which a hook is given every file.
func pythonHookTargets(p Project, hook commitHook) (targets []string) {
	compile := func(pattern string) (*regexp.Regexp, error) {
		if strings.Contains(pattern, "(?x)") {
			pattern = strings.Join(strings.Fields(strings.ReplaceAll(pattern, "(?x)", "")), "")
		}
		return regexp.Compile(pattern)
	}
	included, err := compile(hook.Files)
	excluded, err2 := compile(cmp.Or(hook.Exclude, "^$"))
	whole := map[string]bool{}
	for _, file := range p.filesNamed("*.py") {
		top, _, _ := strings.Cut(strings.TrimPrefix(file, p.Dir+"/"), "/")
		if soFar, seen := whole[top]; p.Holds(file) && err == nil && err2 == nil {
			whole[top] = (soFar || !seen) && included.MatchString(file) && !excluded.MatchString(file)
		}
	}
	maps.DeleteFunc(whole, func(_ string, isWhole bool) bool { return !isWhole })
	if len(whole) == 0 {
		return pythonTypedFolders(p, nil)
	}
	return slices.Sorted(maps.Keys(whole))
}

var pythonRequirement = regexp.MustCompile(`^([A-Za-z][\w.-]*)(\[[\w,-]+\])? *([<>=~!][<>=~!\w.*, ]*)?`)

// pythonFetch installs a tool that the repository lists, with the plugins and stubs that it lists beside it.
func pythonFetch(p Project, u usage, tool string) []string {
	var lists [][]string
	if hook, found := u.hook(tool, tool+"-check", tool+"-format"); found && hook.version != "" {
		lists = append(lists, append([]string{tool + "==" + hook.version}, hook.Needs...))
	}
	manifest := readPythonManifest(p, "pyproject.toml")
	for _, groups := range []map[string]any{manifest.Groups, manifest.Project.Extras} {
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			lists = append(lists, textsIn(groups[name]))
		}
	}
	for _, file := range pythonRequirementFiles(p) {
		lists = append(lists, strings.Split(string(p.read(file)), "\n"))
	}
	for _, section := range toxSection.FindAllSubmatch(p.read("tox.ini"), -1) {
		lists = append(lists, pythonSection(p.read("tox.ini"), string(section[1]))["deps"])
	}
	lock := slices.Concat(pythonUVRoot(p).read("uv.lock"), p.read("poetry.lock"))
	for _, list := range lists {
		var wanted []string
		var isListed bool
		for _, line := range list {
			need := pythonRequirement.FindStringSubmatch(strings.TrimSpace(line))
			if need == nil {
				continue
			}
			name := strings.ToLower(need[1])
			isStub := tool == "mypy" && (strings.HasPrefix(name, "types-") || strings.HasSuffix(name, "-stubs"))
			if locked := regexp.MustCompile(`(?m)^name = "` + regexp.QuoteMeta(name) + `"\r?\nversion = "([\w.]+)"`); name == tool || isStub || strings.HasPrefix(name, tool+"-") {
				if version := locked.FindSubmatch(lock); version != nil && !strings.HasPrefix(need[3], "==") {
					need[0] = name + "==" + string(version[1])
				}
				wanted, isListed = append(wanted, strings.TrimSpace(need[0])), isListed || name == tool
			}
		}
		// pyright's package fetches the program itself when it first runs.
		if isListed && tool != "pyright" {
			script := fmt.Sprintf(`test -e %[1]s/bin/%[3]s || test -e %[2]s/%[3]s || pip install --quiet --target %[2]s/%[3]s "$@"`, pythonEnvironment, pythonCheckers, tool)
			return append([]string{"sh", "-c", script, "sh"}, wanted...)
		}
	}
	return nil
}

var toxSection = regexp.MustCompile(`(?m)^\[(testenv:[^]]+)\]`)

// withPythonWrappers puts the tools that set-up fetches on the path, after those of the tests' environment.
func withPythonWrappers(p Project) Project {
	for _, check := range p.Detected {
		if p.Language != "Python" || check.Fetch == nil {
			continue
		}
		tool := check.Argv[0]
		p.Files = maps.Clone(p.Files)
		p.Files["python/bin/"+tool] = fmt.Sprintf("#!/bin/sh\nPYTHONPATH=%[1]s${PYTHONPATH:+:$PYTHONPATH} exec %[1]s/bin/%[2]s \"$@\"\n", pythonCheckers+"/"+tool, tool)
	}
	return p
}
