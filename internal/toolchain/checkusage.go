package toolchain

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
)

// usage is what a repository's workflows, task runners and commit hooks run in one project.
type usage struct {
	// commands are those whose failure counts. Each has the variables of its workflow.
	commands []nodeStep
	// actions are the names of the workflows' actions.
	actions []string
	hooks   []commitHook
}

// commitHook is an entry of pre-commit's settings.
type commitHook struct {
	ID, Entry string
	Args      []string
	Needs     []string `yaml:"additional_dependencies"`
	Stages    []string
	// Files and Exclude are regular expressions that narrow what it is given.
	Files, Exclude string
	version        string
}

// workflowPart is a workflow, a job or a step, which share the keys that matter here.
type workflowPart struct {
	Jobs      map[string]workflowPart
	Steps     []workflowPart
	Run, Uses string
	With, Env map[string]string
	Dir       string `yaml:"working-directory"`
	Optional  string `yaml:"continue-on-error"`
	Defaults  struct {
		Run struct {
			Dir string `yaml:"working-directory"`
		}
	}
}

// readUsage leaves what is wrong with a file for its own tool to explain.
func readUsage(p Project) (u usage) {
	top := Project{Dir: ".", tree: p.tree}
	for _, file := range filesBelow(p.tree, ".github/workflows") {
		var workflow workflowPart
		if matchesName(file, "*.yml", "*.yaml") {
			_ = yaml.Unmarshal(top.read(file), &workflow)
		}
		u.addWorkflow(workflow, nodeStep{dir: "."})
	}
	for _, name := range []string{"Makefile", "justfile", "tox.ini"} {
		for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(string(p.read(name)))) {
			if command := recipeLine.FindStringSubmatch(line); command != nil {
				u.add(command[2], nodeStep{dir: p.Dir})
			}
		}
	}
	u.addToxCommands(p)
	u.addHooks(top.read(".pre-commit-config.yaml"))
	u.commands = slices.DeleteFunc(u.commands, func(step nodeStep) bool { return step.dir != p.Dir })
	return u
}

var (
	recipeLine = regexp.MustCompile(`^(\s+@?|commands\s*=\s*)([^-\s].*)`)
	// placeholder is an expression of a workflow, of make or of tox.
	usagePlaceholder = regexp.MustCompile(`\$\{\{.*?\}\}|\$\(\w+\)`)
	toxArguments     = regexp.MustCompile(`\{posargs:?([^}]*)\}`)
	frozenRevision   = regexp.MustCompile(`rev: *\S+ +# frozen: *`)
	releaseTag       = regexp.MustCompile(`^v?(\d+(\.\d+)+)$`)
)

func (u *usage) addWorkflow(part workflowPart, from nodeStep) {
	if part.Optional == "true" {
		return
	}
	from.dir = path.Clean(cmp.Or(part.Dir, part.Defaults.Run.Dir, from.dir))
	for _, name := range slices.Sorted(maps.Keys(part.Env)) {
		from.env = append(slices.Clip(from.env), nodeWord{source: name + "=" + part.Env[name]})
	}
	action, _, _ := strings.Cut(part.Uses, "@")
	if action != "" {
		u.actions = append(u.actions, action)
	}
	if action == "actions-rs/cargo" {
		part.Run = "cargo " + part.With["command"] + " " + part.With["args"]
	}
	u.add(part.Run, from)
	for _, name := range slices.Sorted(maps.Keys(part.Jobs)) {
		u.addWorkflow(part.Jobs[name], from)
	}
	for _, step := range part.Steps {
		u.addWorkflow(step, from)
	}
}

func (u *usage) add(script string, from nodeStep) {
	script = toxArguments.ReplaceAllString(usagePlaceholder.ReplaceAllString(strings.ReplaceAll(script, "\r", ""), "$$X"), "$1")
	for _, step := range nodeCommands(script, from) {
		if !strings.Contains(step.whole, "||") && !step.has("--exit-zero") {
			u.commands = append(u.commands, step)
		}
	}
}

func (u *usage) addToxCommands(p Project) {
	var manifest struct {
		Tool struct {
			Tox struct {
				Env map[string]struct{ Commands [][]any }
			}
		}
	}
	_ = toml.Unmarshal(bytes.TrimPrefix(p.read("pyproject.toml"), []byte("\uFEFF")), &manifest)
	for _, name := range slices.Sorted(maps.Keys(manifest.Tool.Tox.Env)) {
		for _, command := range manifest.Tool.Tox.Env[name].Commands {
			u.commands = append(u.commands, nodeStep{dir: p.Dir, words: nodeWords(textsIn(command)...)})
		}
	}
}

// textsIn returns the strings of a decoded list.
func textsIn(list any) (texts []string) {
	items, _ := list.([]any)
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

func (u *usage) addHooks(content []byte) {
	var settings struct {
		Exclude string
		Repos   []struct {
			Rev   string
			Hooks []commitHook
		}
	}
	_ = yaml.Unmarshal(frozenRevision.ReplaceAll(content, []byte("rev: ")), &settings)
	for _, repo := range settings.Repos {
		for _, hook := range repo.Hooks {
			if tag := releaseTag.FindStringSubmatch(repo.Rev); tag != nil {
				hook.version = tag[1]
			}
			hook.Exclude = strings.Trim(hook.Exclude+"|"+settings.Exclude, "|")
			if !slices.Equal(hook.Stages, []string{"manual"}) {
				u.hooks = append(u.hooks, hook)
			}
		}
	}
}

func (u usage) hook(ids ...string) (commitHook, bool) {
	at := slices.IndexFunc(u.hooks, func(hook commitHook) bool { return slices.Contains(ids, hook.ID) })
	if at < 0 {
		return commitHook{}, false
	}
	return u.hooks[at], true
}

// launchers are the words that may come before a tool's name.
var launchers = strings.Fields("python python3 uv uvx poetry pipenv pdm hatch pipx run go tool npx")

// call finds the first command that starts a tool with these words. Its words are the arguments that follow them.
func (u usage) call(tool ...string) (nodeStep, bool) {
	for _, step := range u.commands {
		words := slices.DeleteFunc(slices.Clone(step.words), func(word nodeWord) bool { return strings.HasPrefix(word.text, "+") })
		for len(words) > 0 && (slices.Contains(launchers, words[0].text) || strings.HasPrefix(words[0].text, "-")) {
			words = words[1:]
		}
		isTool := func(word nodeWord, name string) bool { return path.Base(word.text) == name }
		// A tool's name alone may be a line in a list of dependencies, so a later command with arguments is preferred.
		if len(words) > len(tool) && slices.EqualFunc(words[:len(tool)], tool, isTool) {
			step.words = words[len(tool):]
			return step, true
		}
	}
	at := slices.IndexFunc(u.commands, func(step nodeStep) bool {
		return !step.has("install") && strings.HasSuffix(" "+strings.Join(step.texts(), " "), " "+strings.Join(tool, " "))
	})
	if at < 0 {
		return nodeStep{}, false
	}
	return nodeStep{env: u.commands[at].env}, true
}

// uses reports whether a command, an action or a hook names a tool.
func (u usage) uses(tool string) bool {
	_, isCalled := u.call(tool)
	return isCalled || slices.ContainsFunc(u.actions, func(action string) bool { return strings.Contains(action, tool) }) ||
		slices.ContainsFunc(u.hooks, func(hook commitHook) bool { return strings.Contains(hook.ID, tool) })
}

func (s nodeStep) texts() (texts []string) {
	for _, word := range s.words {
		texts = append(texts, word.text)
	}
	return texts
}

// plainArguments are a command's words, less the options named, and less those that only a shell or a task runner could fill in.
func (s nodeStep) plainArguments(without ...string) (kept []string) {
	for _, word := range nodeWithout(s.words, without...) {
		if !strings.ContainsAny(word.text, "${`*") {
			kept = append(kept, word.text)
		} else if last := len(kept) - 1; last >= 0 && !strings.HasPrefix(word.text, "-") && takesValue.MatchString(kept[last]) {
			kept = kept[:last]
		}
	}
	return kept
}

var takesValue = regexp.MustCompile(`^(-[pF]|--(features|target|package|python-version|pythonversion|platform|config|config-file|exclude|cache-dir))$`)
