package toolchain

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

var (
	// nodeCheckScript names the scripts in which checks are looked for.
	nodeCheckScript = regexp.MustCompile(`(?i)^((pre|post)?test|build|compile|tsc|types|validate|verify)$|lint|type-?check|^check|[:_-](check|types?|typescript)$|^(format|fmt|prettier)`)
	// nodeUnsafe marks a script or a command that does not end, has effects elsewhere, or writes in place of reporting.
	nodeUnsafe = regexp.MustCompile(`(?i)\b(watch|serve|dev|start|publish|release|deploy|fix|write|apply|staged|commit\w*)\b|\s-w\b`)
	nodeKinds  = map[string]CheckKind{
		"tsc": TypeCheck, "vue-tsc": TypeCheck, "tsgo": TypeCheck,
		"eslint": LintCheck, "biome": LintCheck, "oxlint": LintCheck, "standard": LintCheck, "semistandard": LintCheck, "ts-standard": LintCheck, "xo": LintCheck, "jshint": LintCheck,
		"prettier": FormatCheck,
	}
	nodeBundlers  = strings.Fields("tsup tsdown unbuild rollup rolldown esbuild vite webpack babel swc microbundle bunchee pkgroll tshy")
	nodeFileTools = strings.Fields("rm rimraf del del-cli premove shx cp cpy copyfiles mv mkdir mkdirp chmod echo")
	nodeSettings  = strings.Fields("package.json tsconfig*.json .eslint* eslint.config.* biome.json* .oxlintrc* .xo-config* xo.config.* .jshint*")
)

func nodeChecks(p Project, u usage) (checks []Check) {
	repo := readNodeRepo(p)
	dirs := []string{repo.dir}
	if repo.dir == repo.root {
		dirs = append(dirs, slices.DeleteFunc(slices.Clone(repo.members), isAside)...)
	}
	// A step that the test command holds has been judged by then.
	tested := repo.plan(p.Test)
	for _, dir := range dirs {
		repo.dir = dir
		steps := repo.checkSteps(u)
		for _, step := range steps {
			check, ok := repo.checkOf(step)
			isTested := slices.ContainsFunc(tested, func(other nodeStep) bool { return other.dir == step.dir && other.line() == step.line() })
			if ok && !isTested && !slices.ContainsFunc(checks, check.repeats) {
				checks = append(checks, check)
			}
		}
		checks = append(checks, repo.scriptChecks(steps, tested)...)
	}
	return checks
}

// repeats reports whether another check does the same, or is the same linter or formatter in a folder around this one's.
func (c Check) repeats(other Check) bool {
	if c.Kind == TypeCheck {
		return c.Dir == other.Dir && slices.Equal(c.Argv, other.Argv)
	}
	return c.Name == other.Name && (c.Dir == other.Dir || c.Kind == FormatCheck && Project{Dir: other.Dir}.Holds(c.Dir+"/"))
}

// checkSteps lists the calls of known tools in a package's scripts, and then those that its settings alone imply.
// Each runs by itself, so that one's old findings do not keep the next from running.
func (r nodeRepo) checkSteps(u usage) (steps []nodeStep) {
	scripts := r.manifest(r.dir).Get("scripts").Map()
	// The shortest names come first: `lint` says more of a package than `lint:docs`.
	for _, name := range slices.SortedFunc(maps.Keys(scripts), func(a, b string) int { return 2*(len(a)-len(b)) + strings.Compare(a, b) }) {
		if nodeCheckScript.MatchString(name) && !nodeUnsafe.MatchString(name) {
			steps = append(steps, r.programsOf(name)...)
		}
	}
	steps = slices.DeleteFunc(steps, func(step nodeStep) bool {
		kind := nodeKinds[step.word(0)]
		return kind == "" || strings.Contains(step.whole, "||") || kind != FormatCheck && step.has("--watch", "-w", "--clean", "--init")
	})
	in := Project{Dir: r.dir, tree: r.top.tree}
	imply := func(isSet bool, dependency string, argv ...string) {
		isCalled := func(step nodeStep) bool {
			return step.word(0) == argv[0] && (argv[0] != "biome" || (step.word(1) == "format") == (argv[1] == "format")) ||
				nodeKinds[argv[0]] == TypeCheck && nodeKinds[step.word(0)] == TypeCheck
		}
		if isSet && r.dependencies(r.dir)[dependency]+r.dependencies(r.root)[dependency] != "" && !slices.ContainsFunc(steps, isCalled) {
			steps = append(steps, nodeStep{dir: r.dir, words: nodeWords(argv...)})
		}
	}
	isSet := func(key string, patterns ...string) bool {
		return r.manifest(r.dir).Get(key).Exists() || slices.ContainsFunc(in.filesNamed(patterns...), func(file string) bool { return path.Dir(file) == r.dir })
	}
	if mode := r.typeCheckMode(); mode != nil {
		imply(true, "vue-tsc", append([]string{"vue-tsc"}, mode...)...)
		imply(true, "typescript", append([]string{"tsc"}, mode...)...)
	}
	imply(isSet("eslintConfig", "eslint.config.*", ".eslintrc*") && r.dir == r.root && u.uses("eslint"), "eslint", "eslint", ".")
	imply(in.has("biome.json") || in.has("biome.jsonc"), "@biomejs/biome", "biome", "lint")
	imply(in.has(".oxlintrc.json"), "oxlint", "oxlint")
	imply(isSet("prettier", ".prettierrc*", "prettier.config.*"), "prettier", "prettier")
	imply(in.has("biome.json") || in.has("biome.jsonc"), "@biomejs/biome", "biome", "format")
	return steps
}

// typeCheckMode returns the options with which tsc checks a package, or nil if tsconfig.json is not for that.
func (r nodeRepo) typeCheckMode() []string {
	settings := string(r.read(r.dir, "tsconfig.json"))
	hasSource := slices.ContainsFunc(filesBelow(r.top.tree, r.dir), func(file string) bool {
		return matchesName(file, "*.ts", "*.tsx", "*.mts", "*.cts") && !matchesName(file, "*.d.*") && nodeRole(file, nil) == Source
	})
	switch {
	case settings == "" || !hasSource:
		return nil
	case strings.Contains(settings, `"references"`):
		return []string{"--build", "--force"}
	case r.dir == r.root && len(r.members) > 0 && !strings.Contains(settings, `"include"`):
		// It only holds what the members' own settings share.
		return nil
	}
	return []string{"--noEmit"}
}

// programsOf follows a script through the package's other scripts, to the programs that it starts.
func (r nodeRepo) programsOf(script string) (programs []nodeStep) {
	seen := map[string]bool{}
	var follow func(step nodeStep)
	run := func(from nodeStep, name string, arguments []nodeWord) {
		line := r.script(from.dir, name)
		if key := from.dir + " " + name; line != "" && !seen[key] {
			seen[key] = true
			for _, step := range nodeCommands(line+" "+nodeStep{words: arguments}.line(), from) {
				follow(step)
			}
		}
	}
	follow = func(step nodeStep) {
		switch program := nodeProgram(step.word(0)); program {
		case "cross-env", "env":
			for step.words = step.words[1:]; nodeAssignment.MatchString(step.word(0)); step.words = step.words[1:] {
				step.env = append(slices.Clip(step.env), step.words[0])
			}
			follow(step)
		case "run-s", "run-p", "npm-run-all", "npm-run-all2":
			for _, word := range step.words[1:] {
				for _, name := range r.manifest(step.dir).Get("scripts.@keys").Array() {
					if doublestar.MatchUnvalidated(strings.ReplaceAll(word.text, ":", "/"), strings.ReplaceAll(name.String(), ":", "/")) {
						run(step, name.String(), nil)
					}
				}
			}
		case "npm", "npx", "pnpm", "yarn":
			call := readNodeCall(step)
			inner := nodeStep{dir: call.dir, env: step.env, words: call.words}
			switch {
			case call.inMembers || call.isLine || len(call.words) == 0:
				programs = append(programs, step)
			case !call.exec && r.script(call.dir, inner.word(0)) != "":
				run(inner, inner.word(0), call.words[1:])
			default:
				follow(inner)
			}
		default:
			if len(step.words) > 0 {
				step.words = slices.Concat(nodeWords(program), step.words[1:])
			}
			programs = append(programs, step)
		}
	}
	for _, name := range []string{"pre" + script, script, "post" + script} {
		run(nodeStep{dir: r.dir}, name, nil)
	}
	return programs
}

// checkOf makes the call of a known tool into a check that only reports, or into a formatter.
func (r nodeRepo) checkOf(step nodeStep) (_ Check, ok bool) {
	name := step.word(0)
	check := Check{Name: name, Kind: nodeKinds[name], Dir: step.dir, sources: nodeExtensions, settings: nodeSettings}
	r.dir, step.whole = step.dir, ""
	spell := func(words ...nodeWord) []string {
		return r.spell([]nodeStep{{dir: step.dir, env: step.env, words: words}})
	}
	words := nodeWithout(step.words, "--fix", "--fix-dry-run", "--write", "--apply", "--apply-unsafe", "--unsafe", "--cache", "--staged", "--changed")
	switch {
	case name == "prettier":
		// Its options stay, and the files take the place of its patterns.
		step.env, words = nil, nodeWithout(nodeOptions(words), "--check", "-c", "--list-different", "-l", "-w", "--ignore-unknown", "-u")
		check.Argv, check.TakesFiles = spell(slices.Concat(nodeWords(name, "--write", "--ignore-unknown"), words)...), true
		check.sources = slices.Concat(nodeExtensions, strings.Fields(".json .css .scss .less .html .md .yml .yaml"))
		return check, check.Argv[1] != "-c"
	case name == "biome" && step.word(1) == "format":
		step.env, check.Name, check.Kind, check.TakesFiles = nil, "biome format", FormatCheck, true
		check.Argv = spell(nodeWords(name, "format", "--write", "--no-errors-on-unmatched")...)
		check.sources = slices.Concat(nodeExtensions, []string{".json", ".css"})
	case name == "biome":
		// `check` and `ci` also fail for the format, which never blocks.
		words = slices.DeleteFunc(slices.Clone(words[min(2, len(words)):]), func(word nodeWord) bool {
			return strings.HasPrefix(word.text, "-") && word.text != "--error-on-warnings"
		})
		check.Argv = spell(slices.Concat(nodeWords(name, "lint", "--max-diagnostics=5000"), words)...)
	case check.Kind == TypeCheck:
		if step.has("-b", "--build") && !step.has("--force") {
			// Set-up may have built another commit, and tsc goes by files' times.
			words = append(words, nodeWords("--force")...)
		}
		check.Argv, check.sources, check.uses = spell(words...), append(slices.Clone(nodeExtensions), ".json"), r.usedMembers()
	default:
		check.Argv = spell(words...)
		if quick := spell(slices.Concat(words[:1], nodeOptions(words))...); name != "oxlint" && quick[1] != "-c" {
			check.Quick = quick
		}
	}
	return check, true
}

var nodeOptionWithValue = regexp.MustCompile(`^(-f|--(config|ext|format|ignore-path|ignore-pattern|max-warnings|rule|rulesdir|parser|plugin|env|global|log-?level|cache-\w+|\w+-width|trailing-comma|end-of-line|arrow-parens|prose-wrap))$`)

// nodeOptions leaves out a command's program, and the files and patterns that it is given.
func nodeOptions(words []nodeWord) (options []nodeWord) {
	for at := 1; at < len(words); at++ {
		before := words[at-1].text
		if strings.HasPrefix(words[at].text, "-") || nodeOptionWithValue.MatchString(before) || before == "-c" && words[0].text != "prettier" {
			options = append(options, words[at])
		}
	}
	return options
}

// usedMembers lists the workspace's packages that this one depends on.
func (r nodeRepo) usedMembers() []string {
	needs := r.dependencies(r.dir)
	return slices.DeleteFunc(slices.Clone(r.members), func(member string) bool { return needs[r.manifest(member).Get("name").String()] == "" })
}

// scriptChecks are scripts that run whole: a build by known bundlers, and a check by a tool that is not known.
func (r nodeRepo) scriptChecks(known, tested []nodeStep) (checks []Check) {
	for _, script := range []struct {
		name string
		kind CheckKind
	}{{"build", BuildCheck}, {"typecheck", TypeCheck}, {"type-check", TypeCheck}, {"lint", LintCheck}} {
		programs := r.programsOf(script.name)
		argv := []string{r.manager(), "run", script.name}
		isUnfit := func(step nodeStep) bool {
			runner, _ := (&nodeExpander{nodeRepo: r}).runnerOf(step)
			// A workspace's members are checked one by one.
			return runner != nil || nodeUnsafe.MatchString(step.line()) || slices.Contains(strings.Fields("npm pnpm yarn turbo nx lerna"), step.word(0))
		}
		bundles := func(step nodeStep) bool {
			return slices.Contains(nodeBundlers, step.word(0)) && (step.word(0) != "vite" || step.word(1) == "build")
		}
		fits := len(programs) > 0 && !slices.ContainsFunc(programs, func(step nodeStep) bool { return len(step.words) == 0 || isUnfit(step) })
		if script.kind == BuildCheck {
			isOther := func(step nodeStep) bool {
				return !bundles(step) && nodeKinds[step.word(0)] != TypeCheck && !slices.Contains(nodeFileTools, step.word(0))
			}
			isTested := func(step nodeStep) bool { return step.dir == r.dir && (bundles(step) || step.has("build")) }
			fits = fits && slices.ContainsFunc(programs, bundles) && !slices.ContainsFunc(programs, isOther) && !slices.ContainsFunc(tested, isTested)
		} else {
			fits = fits && !slices.ContainsFunc(known, func(step nodeStep) bool { return nodeKinds[step.word(0)] == script.kind }) &&
				!slices.ContainsFunc(programs, func(step nodeStep) bool { return nodeKinds[step.word(0)] != "" || step.word(0) == "echo" })
		}
		if fits {
			checks = append(checks, Check{
				Name: strings.Join(argv, " "), Kind: script.kind, Argv: argv, Dir: r.dir,
				sources: slices.Concat(nodeExtensions, strings.Fields(".json .css .scss")), settings: nodeSettings, uses: r.usedMembers(),
			})
		}
	}
	return checks
}
