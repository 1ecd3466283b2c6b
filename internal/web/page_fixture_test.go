package web

import (
	"encoding/json"
	"fmt"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/browsertest"
	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// markup would add an element, run a script, add an event to a stream, and reverse what follows it.
const markup = `"'></pre></title><img id=planted src=x onerror=alert(1)><script>alert(2)</script>` + "\n\nevent: end\ndata: \"\"\n\n\u202e\x1b[31m"

// diffAdding is a diff of cart.go that adds one line.
func diffAdding(line string) string {
	return "diff --git a/cart.go b/cart.go\n--- a/cart.go\n+++ b/cart.go\n@@ -7,2 +7,2 @@\n func total() int {\n-\treturn 0\n+" + line + "\n"
}

func runPath(run audit.Scope) string { return fmt.Sprint("/runs/", run.RunID) }

// liveRecorder appends rows to a run and seals them, as the service does, so that they reach a live timeline.
func (f *fixture) liveRecorder(run audit.Scope) func(...record.Action) {
	dir := f.t.TempDir()
	keys, err := ledger.OpenKeys(dir, "")
	f.check(err)
	sealer := &ledger.Sealer{DB: f.db, Keys: keys, Audit: f.audit, DataDir: dir}
	return func(actions ...record.Action) {
		f.t.Helper()
		for _, action := range actions {
			f.addRow(run, action)
		}
		_, err := sealer.Seal(f.t.Context())
		f.check(err)
	}
}

func modelSays(text string) record.Action {
	return record.Action{Name: record.ModelReply, Outcome: record.Done, Content: []byte("[text]\n" + text + "\n")}
}

func commandRows(line, output string) (intent, result record.Action) {
	return record.Action{Name: record.CommandRun, Outcome: record.Intent, Content: []byte(line)},
		record.Action{Name: record.CommandRun, Outcome: record.Failed, Detail: map[string]any{"for": "model", "exit": 1, "ms": 1200}, Content: []byte(output)}
}

// publish ends a run with a proven change, with text in each place that a stranger or the model can fill.
// It returns the row that tells of the end.
func (f *fixture) publish(run audit.Scope, text string) record.Action {
	f.t.Helper()
	outcome := attempt.Outcome{Proof: &proof.Proof{
		Verdict: proof.Proven, Tree: "4b825dc642cb6eb9a060e54bf8d69288fbee4904", Test: []string{"go", "test", text},
		Before: &proof.Tally{Counted: true, Passed: 2}, After: &proof.Tally{Counted: true, Passed: 3}, Hidden: []string{text},
		Fixed: []proof.Finding{{ID: toolchain.ID{Suite: text, Name: "TestTotal" + text}, Output: "got 0" + text}},
		Projects: []proof.Part{
			{Name: "idle" + text},
			{Name: "rotten", Unusable: text},
			{Name: "api" + text, Proof: &proof.Proof{Verdict: proof.Proven, Test: []string{text}, After: &proof.Tally{Counted: true, Passed: 3}}},
		},
	}}
	outcome.Summary, outcome.Question, outcome.Plan, outcome.Remedy = text, text, text, text
	outcome.Patch.Diff = []byte(diffAdding("\treturn 42 // " + text))
	outcomeJSON, err := json.Marshal(outcome)
	f.check(err)
	taskJSON, err := json.Marshal(agent.Task{Title: "The total is wrong" + text})
	f.check(err)
	f.exec(`UPDATE runs SET state = 'published', verdict = 'proven', ended_at = now(), reason = $2, task = $3, outcome = $4,
		pull_number = 9, pull_url = 'https://github.example/pull/9' WHERE id = $1`, run.RunID, text, taskJSON, outcomeJSON)
	return record.Action{Name: record.RunEnded, Outcome: record.Done, Detail: map[string]any{"state": store.Published}}
}

// browseAsOperator opens a browser that has used a one-time link.
func (f *fixture) browseAsOperator() *browsertest.Tab {
	tab := browsertest.Open(f.t)
	tab.Visit(f.handler.OneTimeLink())
	return tab
}
