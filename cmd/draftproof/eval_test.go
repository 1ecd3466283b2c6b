package main

import (
	"encoding/json"
	"maps"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/eval"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/proof"
)

type fields = map[string]any

// upstreamTasks commits a fix with its test, and describes it in each of the two formats.
func (d *desk) upstreamTasks() (own, swe fields) {
	fix := d.commit(map[string]string{"add.sh": "# upstream-only\n" + fixedAdd, "tests/large.sh": `[ "$(add 20 30)" = 50 ] # upstream-only` + "\n"})
	own = fields{
		"id": "own", "repo": "octo-org/calc", "base": d.base, "fix": fix, "title": "add subtracts", "body": "2+3 is -1.",
		"source_files": []string{"add.sh"}, "test_files": []string{"tests/large.sh"}, "fail_to_pass": []string{"large"},
	}
	swe = fields{
		"instance_id": "swe", "repo": "octo-org/calc", "base_commit": d.base, "problem_statement": "add subtracts\n2+3 is -1.",
		"patch": d.git("diff", d.base, "--", "add.sh"), "test_patch": d.git("diff", d.base, "--", "tests"),
		"FAIL_TO_PASS": `["large (calc)"]`, "PASS_TO_PASS": `["calc::zero"]`, "hints_text": "upstream-only",
	}
	return own, swe
}

func with(task, changes fields) fields {
	task = maps.Clone(task)
	maps.Copy(task, changes)
	return task
}

// evalOf returns the arguments that evaluate these tasks.
func (d *desk) evalOf(tasks []fields, more ...string) []string {
	encoded, err := json.Marshal(tasks)
	d.must(err)
	return append([]string{"eval", d.file("tasks.json", string(encoded)), "--repos", d.dir + "/{owner}/{name}"}, more...)
}

func (d *desk) evaluate(want exitStatus, tasks []fields, more ...string) (summary evalSummary) {
	d.t.Helper()
	out, _ := d.exits(want, d.evalOf(tasks, append(more, "--json")...)...)
	d.decode(out, &summary)
	return summary
}

func TestEvalKeepsUpstreamFromTheModelAndJudgesByIt(t *testing.T) {
	look := turn(shell("cat add.sh tests/*; git log --all --patch"), call("search", "pattern", "upstream"))
	d := newDesk(t, look, proveAdd[0], proveAdd[1])
	own, swe := d.upstreamTasks()
	out, _ := d.exits(0, d.evalOf([]fields{own, swe}, "--out", "../../out")...)
	d.holds(out, "2 of 2 resolved", "2 proven, 0 of them falsely", "6 steps")
	for _, request := range d.model.Requests() {
		if strings.Contains(string(request.Body), "upstream-only") {
			t.Fatalf("the model saw upstream's work: %s", request.Body)
		}
	}

	d.holds(d.read("out/tasks/own/transcript.txt"), "2+3 is -1.", "→ edit_file", "new_str: $1 + $2", "Verdict: proven")
	_, second, _ := strings.Cut(d.read("out/predictions.jsonl"), "\n")
	var got map[string]string
	d.decode(second, &got)
	want := map[string]string{"instance_id": "swe", "model_name_or_path": "compatible/scripted", "model_patch": d.read("out/tasks/swe/patch.diff")}
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	d.holds(got["model_patch"], "+"+fixedAdd)
}

func TestEvalCountsFalseProvenAndHalts(t *testing.T) {
	// It proves itself by a test of its own under upstream's name.
	overfit := edit("add.sh", "$1 - $2", "$2 == 3 ? 5 : $1")
	d := newDesk(t, turn(write("tests/large.sh", `[ "$(add 2 3)" = 5 ]`+"\n"), overfit), turn(finish))
	own, _ := d.upstreamTasks()
	out, _ := d.exits(0, d.evalOf([]fields{own}, "--out", "../../overfit")...)
	d.holds(out, "proven (false)", "Not fixed: calc::large", "0 of 1 resolved", "1 of them falsely")

	d.model.Script(turn(fixAdd, write(repoFile, "test: none\n")))
	if totals := d.evaluate(0, []fields{own}, "--out", "../../halted").Totals; totals.Halts != 1 || totals.Resolved != 0 || totals.Tokens == 0 {
		t.Errorf("got %+v", totals)
	}
}

func TestEvalReplaysWithNoModel(t *testing.T) {
	d := newDesk(t)
	delete(d.env, "DRAFTPROOF_MODEL")
	own, swe := d.upstreamTasks()
	for mode, verdict := range map[string]proof.Verdict{"both": proof.Proven, "fix": proof.Passing, "tests": proof.Failing} {
		summary := d.evaluate(0, []fields{own, swe}, "--replay", mode)
		d.holds(summary.Note, "not a resolve rate")
		if totals := summary.Totals; totals.Verdicts[verdict] != 2 || (totals.Resolved == 2) != (mode != "tests") {
			t.Errorf("%s: got %+v", mode, summary)
		}
	}
}

func TestEvalReplaysAPatchThatMovesAndDeletes(t *testing.T) {
	d := newDesk(t)
	d.base = d.commit(map[string]string{"old name.txt": "moved\n", "gone.txt": "deleted\n"})
	d.git("mv", "old name.txt", "neü.txt")
	d.git("rm", "gone.txt")
	_, swe := d.upstreamTasks()
	swe["patch"] = d.git("diff", d.base, "--", ":!tests")
	d.evaluate(0, []fields{swe}, "--replay", "both", "--out", "../../out")
	d.holds(d.read("out/tasks/swe/attempt.json"), `"tree":"`+strings.TrimSpace(d.git("rev-parse", "HEAD^{tree}")))
}

func TestEvalGoesOnPastTasksThatCannotBeJudged(t *testing.T) {
	d := newDesk(t)
	own, swe := d.upstreamTasks()
	summary := d.evaluate(exitCannotTest, []fields{
		with(own, fields{"id": "no-repo", "repo": "octo-org/missing"}),
		with(own, fields{"id": "no-file", "test_files": []string{"missing.sh"}}),
		with(swe, fields{"patch": strings.ReplaceAll(swe["patch"].(string), "$1 - $2", "other")}),
		with(own, fields{"id": "no-test", "fail_to_pass": []string{"large", "missing"}}),
		own,
	}, "--replay", "both")
	for i, want := range []string{"octo-org/missing", "missing.sh", "`patch` does not apply", "missing: matches no test"} {
		d.holds(summary.Results[i].Problem+strings.Join(summary.Results[i].Doubtful, ""), want)
	}
	if totals := summary.Totals; totals.Resolved != 1 || totals.Unjudged != 4 || totals.FalseProven != 0 {
		t.Errorf("got %+v", totals)
	}
}

func TestEvalResumes(t *testing.T) {
	d := newDesk(t)
	own, swe := d.upstreamTasks()
	tasks, out := []fields{own, swe}, "--out="+d.dir+"/out"
	asks := func(want int, status exitStatus, more ...string) eval.Totals {
		t.Helper()
		before := len(d.model.Requests())
		totals := d.evaluate(status, tasks, append(more, out)...).Totals
		if got := len(d.model.Requests()) - before; got != want {
			t.Errorf("the model was asked %d times, want %d", got, want)
		}
		return totals
	}
	// A provider that fails finishes nothing.
	asks(1, exitCannotTest, "--only", "own")
	d.model.Script(proveAdd...)
	asks(2, 0, "--only", "own")

	g := newGate(t)
	d.model.Script(fakemodel.Turn{Before: g.pass})
	interrupted := d.command(d.evalOf(tasks, out)...)
	d.must(interrupted.Start())
	<-g.reached
	_, errs := d.exits(exitFault, d.evalOf(tasks, out)...)
	d.holds(errs, "another run is using")
	d.must(interrupted.Process.Signal(syscall.SIGINT))
	if err := interrupted.Wait(); interrupted.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v", err)
	}

	d.model.Script(proveAdd...)
	asks(2, 0)
	if totals := asks(0, 0); totals.Resolved != 2 || totals.Steps != 4 {
		t.Errorf("got %+v", totals)
	}
	own["body"] = "Another text."
	asks(2, 0, "--only", "own")
	d.holds(d.read("out/totals.json"), `"tasks":2,"resolved":2`)

	for want, args := range map[string][]string{
		"holds the results of compatible/scripted, not of replay/both": {out, "--replay", "both"},
		"not of compatible/other":                                      {out, "--model", "compatible/other"},
		"holds other files":                                            {"--out", "."},
		`has no task "typo"`:                                           {out, "--only", "typo"},
	} {
		_, errs := d.exits(exitFault, d.evalOf(tasks, args...)...)
		d.holds(errs, want)
	}
}
