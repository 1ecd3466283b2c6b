package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

// BenchmarkPeersJob gives each agent the same scripted job in turn, with a model that answers at once.
// A first round, which fills caches on every side, is reported apart.
func BenchmarkPeersJob(b *testing.B) {
	for _, size := range []struct{ steps, files int }{{20, 500}, {20, 20_000}, {100, 500}} {
		b.Run(fmt.Sprintf("%d-steps-%d-files", size.steps, size.files), func(b *testing.B) {
			w := newWorld(b).withPolicy("defaults: {limits: {steps: 200}}")
			files := sourceFiles(size.files)
			files["test.sh"] = jobTests
			c := &contest{world: w, b: b, figures: newFigures(b), job: scriptedJob(size.steps, size.files), clone: filepath.Join(w.dir, "clone")}
			timed(b, commandIn(b, w.dir, "git", "clone", w.newRepo(files).Dir, c.clone))
			// Git reads a file whole until its index is a second younger.
			time.Sleep(time.Second)
			timed(b, commandIn(b, c.clone, "git", "status"))
			c.round("first ")
			for b.Loop() {
				c.round("")
			}
		})
	}
}

type contest struct {
	*world
	b       *testing.B
	figures *figures
	job     []jobStep
	clone   string
}

func (c *contest) round(first string) {
	for _, side := range []struct {
		name string
		play func() (time.Duration, [][]byte)
	}{
		// Each peer has one of ours beside it, in its own wire protocol.
		{"draftproof, Responses", func() (time.Duration, [][]byte) { return c.draftproof("openai") }},
		{"codex", c.codex},
		{"draftproof, Chat", func() (time.Duration, [][]byte) { return c.draftproof("compatible") }},
		{"mini-swe-agent", c.mini},
	} {
		took, requests := side.play()
		// Every side must have done all of the work, and shown it to the model.
		equal(c.b, len(requests), len(c.job)+1)
		contains(c.b, string(requests[len(requests)-1]), "math.Round(scaled)", "ok 8 - amounts are scaled")
		equal(c.b, strings.Count(c.undoEdits(), "\n"), len(c.job)/4)
		if c.figures.time(first+side.name, took); first != "" {
			all, uncached, changes := sent(requests)
			c.figures.add(side.name+": first request, kB", float64(len(requests[0]))/1000)
			c.figures.add(side.name+": all requests, kB", float64(all)/1000)
			c.figures.add(side.name+": not in the prompt cache, kB", float64(uncached)/1000)
			c.figures.add(side.name+": changes of the prefix", float64(changes))
		}
	}
}

func (c *contest) undoEdits() (edited string) {
	names, err := commandIn(c.b, c.clone, "git", "diff", "--name-only").Output()
	c.must(err)
	timed(c.b, commandIn(c.b, c.clone, "git", "checkout", "."))
	return string(names)
}

func (c *contest) bodies() (bodies [][]byte) {
	for _, request := range c.model.Requests() {
		bodies = append(bodies, request.Body)
	}
	c.model.ForgetRequests()
	return bodies
}

// draftproof also proves the change and applies it, which the others do not.
func (c *contest) draftproof(protocol string) (time.Duration, [][]byte) {
	c.model.Script(turnsOf(c.job, func(step jobStep) fakemodel.Call { return step.ours }, turn(finish))...)
	c.env["PATH"] = c.path()
	c.env["DRAFTPROOF_MODEL"], c.env["DRAFTPROOF_MODEL_URL"] = protocol+"/scripted", c.model.URL(protocol)
	return timed(c.b, c.command("try", c.clone, "--issue", jobIssue, "--apply")), c.bodies()
}

// codex is the native program without its Node launcher, with its sandbox on, and all off that the job does not use.
func (c *contest) codex() (time.Duration, [][]byte) {
	spell := func(step jobStep) fakemodel.Call {
		// It has no need of line numbers, and its prompt asks for none.
		command := strings.Replace(strings.Replace(step.command, "nl -ba", "<", 1), " | sed", " sed", 1)
		return call("exec_command", "cmd", command, "login", false, "shell", "/bin/sh")
	}
	home := filepath.Join(c.dir, "codex")
	c.must(os.MkdirAll(home, 0o700))
	c.file("codex/config.toml", fmt.Sprintf(codexSettings, c.model.URL("openai")))
	command := commandIn(c.b, c.clone, peerFile(c.b, codexFolder+"bin/codex"), "exec", "--ephemeral", "--sandbox", "workspace-write", jobIssue)
	command.Env = c.peerEnv("CODEX_HOME=" + home)
	last := fakemodel.Turn{Text: "Done.", Before: func() {
		c.figures.add("codex: peak resident, MB", c.memoryOf(command.Process.Pid, "VmHWM"))
	}}
	c.model.Script(turnsOf(c.job, spell, last)...)
	return timed(c.b, command), c.bodies()
}

const (
	codexFolder   = "node_modules/@openai/codex-linux-*/vendor/*/"
	codexSettings = `model = "scripted"
model_provider = "local"
approval_policy = "never"
web_search = "disabled"
check_for_update_on_startup = false
analytics = {enabled = false}
skills = {bundled = {enabled = false}}
features = {apps = false, plugins = false, multi_agent = false, goals = false, shell_snapshot = false, image_generation = false, tool_suggest = false}
model_providers = {local = {name = "local", base_url = %q, wire_api = "responses"}}
`
	// Its plain HTTP client spares it seconds of loading LiteLLM, but has no setting for the address.
	miniAtItsBest = `import sys, yaml, minisweagent
from minisweagent.agents.default import DefaultAgent
from minisweagent.environments.local import LocalEnvironment
from minisweagent.models.openrouter_model import OpenRouterModel
config = yaml.load((minisweagent.package_dir / "config/mini.yaml").read_text(), yaml.CSafeLoader)
del config["agent"]["mode"]
model = OpenRouterModel(model_name="scripted", cost_tracking="ignore_errors", **config["model"])
model._api_url = sys.argv[1]
DefaultAgent(model, LocalEnvironment(**config["environment"]), **config["agent"]).run(sys.argv[2])
`
)

func (c *contest) peerEnv(more ...string) []string {
	return append(more, "HOME="+c.dir, "PATH="+c.path())
}

// path is the same for all, and has ripgrep.
func (c *contest) path() string { return peerFile(c.b, codexFolder+"codex-path") + ":/usr/bin:/bin" }

// mini has no sandbox, and keeps no transcript.
func (c *contest) mini() (took time.Duration, bodies [][]byte) {
	model := chatAtOnce(c.job, &bodies)
	command := commandIn(c.b, c.clone, peerFile(c.b, "venv/bin/python"), "-c", miniAtItsBest, model.URL, jobIssue)
	command.Env = c.peerEnv("MSWEA_SILENT_STARTUP=1")
	took = timed(c.b, command)
	model.Close()
	return took, bodies
}
