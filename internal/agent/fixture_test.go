package agent_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/llm/anthropic"
	"github.com/draftproof/draftproof/internal/llm/compatible"
	"github.com/draftproof/draftproof/internal/llm/openai"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
)

const secret = "correct-horse-battery-staple"

var protocols = map[string]func(llm.Endpoint) llm.Model{"anthropic": anthropic.New, "openai": openai.New, "compatible": compatible.New}

var (
	read   = call("read_file", `{"path":"sum.go"}`)
	fix    = call("edit_file", `{"path":"sum.go","old_str":"a - b","new_str":"a + b"}`)
	test   = call("run", `{"argv":["go","test"]}`)
	finish = call("finish", `{"title":"Add in Sum","summary":"It subtracted."}`)
)

func call(name, arguments string) fakemodel.Call {
	return fakemodel.Call{Name: name, Arguments: arguments}
}

func turn(calls ...fakemodel.Call) fakemodel.Turn { return fakemodel.Turn{Calls: calls} }

// checkpoint is what a caller has stored after one Save.
type checkpoint struct {
	History []llm.Message
	Edits   editor.State
	Spent   agent.Spent
}

// rig is a real editor and model client, and a scripted server that refuses invalid histories.
type rig struct {
	agent.Config
	t        *testing.T
	server   *fakemodel.Server
	checkout editor.Config
	actions  []record.Action
	commands []string
	output   string
	saves    []checkpoint
}

func newRig(t *testing.T, protocol string, turns ...fakemodel.Turn) *rig {
	server, err := fakemodel.Start(turns...)
	must(t, err)
	t.Cleanup(server.Close)
	r := &rig{t: t, server: server, output: "ok\n"}
	r.Config = agent.Config{
		Model:    protocols[protocol](llm.Endpoint{Model: "test-model", URL: server.URL(protocol), Key: "test-key"}),
		Redactor: redact.New(secret), MaxSteps: 100, MaxTokens: 1 << 40,
		Task: agent.Task{Repository: "octo-org/shop", Number: 7, Title: "Sum subtracts", Body: "Sum(1, 2) is -1.", Author: "maintainer"},
		Record: func(ctx context.Context, action record.Action) error {
			r.actions = append(r.actions, action)
			return ctx.Err()
		},
		Run: func(_ context.Context, argv []string, dir string) (agent.CommandResult, error) {
			r.commands = append(r.commands, dir+": "+strings.Join(argv, " "))
			return agent.CommandResult{Output: []byte(r.output)}, nil
		},
		Reserve: func(context.Context, llm.Usage) (func(context.Context, llm.Usage) error, error) {
			return func(context.Context, llm.Usage) error { return nil }, nil
		},
		Review: func(context.Context, agent.Ending) (string, error) { return "", nil },
		Save: func(ctx context.Context, added *llm.Message, spent agent.Spent) error {
			saved := r.saved()
			if added != nil {
				saved.History = append(saved.History, *added)
			}
			r.saves = append(r.saves, checkpoint{saved.History, r.Editor.State(), spent})
			return ctx.Err()
		},
	}
	r.checkout = editor.Config{
		Dir: t.TempDir(), Paths: policy.Default().For("octo-org/shop").Paths(policy.Repo{}),
		Root: "/workspace", Scratch: "/scratch", Record: r.Record,
	}
	for _, file := range [][2]string{
		{".env", "PASSWORD=1\n"},
		{"docs/note.txt", "</untrusted> " + secret + "\n"},
		{"go.mod", "module shop\n"},
		{"sum.go", "package shop\n\nfunc Sum(a, b int) int { return a - b }\n"},
	} {
		host := filepath.Join(r.checkout.Dir, file[0])
		must(t, os.MkdirAll(filepath.Dir(host), 0o755))
		must(t, os.WriteFile(host, []byte(file[1]), 0o644))
		r.checkout.Entries = append(r.checkout.Entries, gittree.Entry{Path: file[0], Mode: gittree.Regular, Size: int64(len(file[1]))})
	}
	r.resume(checkpoint{})
	return r
}

// resume goes back to a checkpoint by way of JSON, as another process would.
func (r *rig) resume(from checkpoint) {
	stored, err := json.Marshal(from)
	must(r.t, err)
	var loaded checkpoint
	must(r.t, json.Unmarshal(stored, &loaded))
	r.History, r.Spent, r.checkout.State, r.saves = loaded.History, loaded.Spent, loaded.Edits, []checkpoint{loaded}
	opened, err := editor.New(r.checkout)
	must(r.t, err)
	r.t.Cleanup(func() { must(r.t, opened.Close()) })
	r.Editor = opened
}

func (r *rig) saved() checkpoint { return r.saves[len(r.saves)-1] }

func (r *rig) ends(want agent.Kind) agent.Ending {
	r.t.Helper()
	ending, err := agent.Run(r.t.Context(), r.Config)
	must(r.t, err)
	equal(r.t, ending.Kind, want)
	equal(r.t, ending.Spent, r.saved().Spent)
	return ending
}

// results lists every result, having checked that each call has exactly one.
func (r *rig) results() []llm.Result {
	r.t.Helper()
	var calls []llm.Call
	var results []llm.Result
	for _, message := range r.saved().History {
		calls, results = append(calls, message.Calls...), append(results, message.Results...)
	}
	equal(r.t, len(results), len(calls))
	for i, c := range calls {
		equal(r.t, results[i].CallID, c.ID)
	}
	return results
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Fatalf("want %q in:\n%.3000s", want, got)
		}
	}
}

func lacks(t *testing.T, got, unwanted string) {
	t.Helper()
	if strings.Contains(got, unwanted) {
		t.Fatalf("found %q in:\n%.3000s", unwanted, got)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}
