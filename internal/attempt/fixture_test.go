package attempt_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/llm/compatible"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// shared is one workshop for all tests, so that they pay for a cold build cache once.
var shared attempt.Workshop

func TestMain(m *testing.M) {
	ctx := context.Background()
	dir := must(filepath.EvalSymlinks(must(os.MkdirTemp("", "draftproof-test-"))))
	must(0, os.Chmod(dir, 0o711))
	sandbox := must(runner.New(ctx, runner.Config{Dir: filepath.Join(dir, "sandbox")}))
	uid, gid := sandbox.Owner()
	store := must(workspace.Open(workspace.Config{Dir: filepath.Join(dir, "workspaces"), UID: uid, GID: gid}))
	installs := toolchain.Locate(ctx, nil, dir)
	shared = attempt.Workshop{Runner: sandbox, Store: store, Installs: func() []toolchain.Install { return installs }, Redactor: redact.New()}

	code := m.Run()
	_ = store.Remove(ctx, "1")
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// files maps paths to content. Empty content means that the file is absent.
type files map[string]string

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func commit(t *testing.T, tree files) (dir, id string) {
	t.Helper()
	dir = t.TempDir()
	for name, content := range tree {
		if content != "" {
			must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
			must(0, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		}
	}
	return dir, commitAll(t, dir)
}

func commitAll(t *testing.T, dir string) string {
	git := exec.CommandContext(t.Context(), "sh", "-c",
		"git init -q && git add -f . && git -c user.name=maintainer -c user.email=maintainer@example.com commit -qm base && git rev-parse HEAD")
	git.Dir, git.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	return strings.TrimSpace(string(must(git.Output())))
}

// try makes an attempt on base with a model that makes the calls, writes the edits and then insists that it has finished.
// It returns the outcome and all that the model was sent.
func try(t *testing.T, rules policy.Rules, base, edits files, calls ...fakemodel.Call) (attempt.Outcome, string) {
	t.Helper()
	return tryIn(t, shared, func(record.Action) {}, rules, base, edits, calls...)
}

func tryIn(t *testing.T, workshop attempt.Workshop, observe func(record.Action), rules policy.Rules, base, edits files, calls ...fakemodel.Call) (attempt.Outcome, string) {
	t.Helper()
	for name, content := range edits {
		if content == "" {
			calls = append(calls, fakemodel.Call{Name: "delete_file", Arguments: files{"path": name}})
		} else {
			calls = append(calls, fakemodel.Call{Name: "write_file", Arguments: files{"path": name, "content": content}})
		}
	}
	finish := fakemodel.Turn{Calls: []fakemodel.Call{{Name: "finish", Arguments: files{"title": "Fix it", "summary": "All tests pass."}}}}
	model := must(fakemodel.Start(fakemodel.Turn{Calls: calls}, finish, finish))
	defer model.Close()
	workshop.Model = compatible.New(llm.Endpoint{Model: "scripted", URL: model.URL("compatible")})

	dir, id := commit(t, base)
	checkout := must(workshop.Store.Checkout(t.Context(), workspace.Source{Key: "1", URL: dir}, id))
	defer checkout.Close()
	outcome, err := workshop.Run(t.Context(), attempt.Input{
		Checkout: checkout, Task: agent.Task{Title: "It is wrong"}, Rules: rules,
		Record: func(_ context.Context, action record.Action) error { observe(action); return nil },
		Save:   func(context.Context, attempt.Step) error { return nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	var sent string
	if requests := model.Requests(); len(requests) > 0 {
		sent = string(requests[len(requests)-1].Body)
	}
	return outcome, sent
}

func defaults() policy.Rules { return policy.Default().For("octo-org/calculator") }

// expect checks the verdict, and that the proof, spelled as by %+v, holds each text.
func expect(t *testing.T, outcome attempt.Outcome, verdict proof.Verdict, texts ...string) {
	t.Helper()
	if outcome.Proof == nil {
		t.Fatalf("no proof: %s: %s %s\n%s", outcome.Kind, outcome.Reason, outcome.Remedy, outcome.Output)
	}
	got := fmt.Sprintf("%+v before %+v after %+v", *outcome.Proof, outcome.Proof.Before, outcome.Proof.After)
	if outcome.Proof.Verdict != verdict || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(got, text) }) {
		t.Fatalf("want %s with %q, got %s", verdict, texts, got)
	}
	if ready := outcome.Kind == attempt.Ready; ready != (verdict != proof.Failing && outcome.Proof.Reason != proof.NoDifference) {
		t.Errorf("the outcome of a %s change is %s", verdict, outcome.Kind)
	}
}
