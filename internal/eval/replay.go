package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/llm"
)

// Replay says which of upstream's files are played as the model's edits. It is empty for a real model.
type Replay string

// What can be replayed.
const (
	ReplayBoth  Replay = "both"
	ReplayFix   Replay = "fix"
	ReplayTests Replay = "tests"
)

// editsPerReply is well below the number of calls that the agent takes from one reply.
const editsPerReply = 32

// writingAnew marks a reply that makes refused writes again.
const writingAnew = "I will delete these files and write them anew."

// replayer stands in for a model. It makes its edits, then calls finish until that is accepted.
type replayer struct {
	title string
	edits [][]gittree.Change
}

func (r Replay) model(task Task, u upstream) llm.Model {
	changes := map[Replay][]gittree.Change{ReplayBoth: overlaid(u.fix, u.tests), ReplayFix: u.fix, ReplayTests: u.tests}[r]
	return Replayer(task.Title, changes)
}

// Replayer returns a scripted model that makes the changes through the file tools, and finishes with the title.
func Replayer(title string, changes []gittree.Change) llm.Model {
	return replayer{title: title, edits: slices.Collect(slices.Chunk(changes, editsPerReply))}
}

func (replayer) MaxOutput() int64 { return 0 }

func (replayer) ImageTokens() int64 { return 0 }

func (r replayer) Reply(_ context.Context, request llm.Request) (llm.Message, error) {
	turn, step := 0, 0
	for _, message := range request.Messages {
		if message.Role == llm.Assistant {
			if turn++; message.Text != writingAnew {
				step++
			}
		}
	}
	reply := llm.Message{Role: llm.Assistant}
	call := func(tool string, arguments map[string]string) {
		encoded, _ := json.Marshal(arguments) // strings always encode
		reply.Calls = append(reply.Calls, llm.Call{ID: fmt.Sprintf("replay-%d-%d", turn, len(reply.Calls)), Name: tool, Arguments: string(encoded)})
	}
	for i, result := range request.Messages[len(request.Messages)-1].Results {
		if !result.IsError || step > len(r.edits) {
			continue
		}
		// The editor will not write over lines that were never read, so such a file is deleted first.
		if request.Messages[len(request.Messages)-2].Text == writingAnew || !strings.Contains(result.Text, "delete_file first") {
			return llm.Message{}, unplayable(result.Text)
		}
		change := r.edits[step-1][i]
		reply.Text = writingAnew
		call("delete_file", map[string]string{"path": change.Path})
		call("write_file", map[string]string{"path": change.Path, "content": string(change.Content)})
	}
	if reply.Text == writingAnew {
		return reply, nil
	}
	if step >= len(r.edits) {
		call("finish", map[string]string{"title": r.title, "summary": "These are upstream's own files, replayed."})
		return reply, nil
	}
	for _, change := range r.edits[step] {
		switch {
		case change.Deleted:
			call("delete_file", map[string]string{"path": change.Path})
		case utf8.Valid(change.Content):
			call("write_file", map[string]string{"path": change.Path, "content": string(change.Content)})
		default:
			return llm.Message{}, unplayable(change.Path + " is not UTF-8 text.")
		}
	}
	return reply, nil
}

func unplayable(why string) error {
	return &llm.Error{Kind: llm.Rejected, Message: "The file tools cannot make upstream's change: " + why}
}
