package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

// jobStep is one step of the scripted job, as a tool call of ours and as a shell command.
type jobStep struct {
	ours    fakemodel.Call
	command string
}

const (
	jobIssue = "Some amounts are scaled by the wrong factor."
	jobTests = "for n in 1 2 3 4 5 6 7 8; do echo \"ok $n - amounts are scaled\"; done\n"
)

// scriptedJob searches the whole repository, reads 60 lines, edits one and runs the tests, over and over.
func scriptedJob(steps, files int) (job []jobStep) {
	for round := range steps / 4 {
		file := (round + 1) * (files - len(calculator) - 1) / (steps / 4)
		path, name := sourcePath(file), fmt.Sprintf("step%dx7", file)
		job = append(job,
			jobStep{call("search", "pattern", name), "rg -n " + name + " ."},
			jobStep{call("read_file", "path", path, "start_line", 21, "end_line", 80), fmt.Sprintf("nl -ba %s | sed -n '21,80p'", path)},
			jobStep{edit(path, "* 7.5", "* 7.25"), `sed -i 's/\* 7.5/* 7.25/' ` + path},
			jobStep{call("run", "argv", []string{"sh", "test.sh"}), "sh test.sh"},
		)
	}
	return job
}

const jobThought = "Next I check the place that the issue points to."

func turnsOf(job []jobStep, spell func(jobStep) fakemodel.Call, last fakemodel.Turn) (turns []fakemodel.Turn) {
	for _, step := range job {
		turns = append(turns, fakemodel.Turn{Text: jobThought, Calls: []fakemodel.Call{spell(step)}})
	}
	return append(turns, last)
}

// chatAtOnce plays the job in Chat Completions without a stream, as mini-swe-agent asks for it.
func chatAtOnce(job []jobStep, bodies *[][]byte) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		step, command := len(*bodies), "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"
		if *bodies = append(*bodies, body); step < len(job) {
			command = job[step].command
		}
		arguments, _ := json.Marshal(map[string]string{"command": command})
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"id":"c","object":"chat.completion","created":1,"model":"scripted","usage":{"prompt_tokens":1,"completion_tokens":1,"total_tokens":2},
			"choices":[{"index":0,"finish_reason":"tool_calls","message":{"role":"assistant","content":%q,
			"tool_calls":[{"id":"call_%d_0","type":"function","function":{"name":"bash","arguments":%q}}]}}]}`, jobThought, step, arguments)
	}))
}

// sent adds up the requests. A byte is new unless the request before began with all that leads up to it, in the order that providers cache.
func sent(bodies [][]byte) (all, uncached, prefixChanges int) {
	var before string
	for _, body := range bodies {
		var request struct {
			Tools, Instructions json.RawMessage
			Input, Messages     []json.RawMessage
		}
		_ = json.Unmarshal(body, &request) // The model has read it already.
		var now strings.Builder
		for _, part := range append(append([]json.RawMessage{request.Tools, request.Instructions}, request.Input...), request.Messages...) {
			now.Write(part)
		}
		prompt, same := now.String(), 0
		for same < min(len(before), len(prompt)) && before[same] == prompt[same] {
			same++
		}
		if same < len(before) {
			prefixChanges++
		}
		all, uncached, before = all+len(body), uncached+len(prompt)-same, prompt
	}
	return all, uncached, prefixChanges
}
