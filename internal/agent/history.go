package agent

import (
	"iter"
	"slices"

	"github.com/draftproof/draftproof/internal/llm"
)

// idleReplies counts the model's messages since its last call.
func idleReplies(history []llm.Message) int {
	idle := 0
	for _, message := range slices.Backward(history) {
		if len(message.Calls) > 0 {
			break
		}
		if message.Role == llm.Assistant {
			idle++
		}
	}
	return idle
}

// succeeded yields the name and arguments of each call whose result is not an error.
func succeeded(history []llm.Message) iter.Seq2[string, arguments] {
	return func(yield func(string, arguments) bool) {
		all := tools()
		for i := 1; i < len(history); i++ {
			for _, call := range history[i-1].Calls {
				if !slices.ContainsFunc(history[i].Results, func(r llm.Result) bool { return r.CallID == call.ID && !r.IsError }) {
					continue
				}
				if _, args, err := parseCall(all, call); err == nil && !yield(call.Name, args) {
					return
				}
			}
		}
	}
}

// savedEnding finds an accepted finish, ask or plan whose result is the history's last word.
func savedEnding(history []llm.Message) Ending {
	for name, args := range succeeded(history[max(len(history)-2, 0):]) {
		if ending := endingOf(name, args); ending.Kind != "" {
			return ending
		}
	}
	return Ending{}
}

// endingOf is the ending that a call brings about if it succeeds.
func endingOf(name string, args arguments) Ending {
	switch name {
	case finishTool:
		return Ending{Kind: Finished, Title: args.Title, Summary: args.Summary}
	case askTool:
		return Ending{Kind: Asked, Question: args.Question}
	case dependencyTool:
		return Ending{Kind: NeedsDependency, Dependency: args.dependency()}
	case planTool:
		return Ending{Kind: Planned, Plan: args.Plan}
	default:
		return Ending{}
	}
}

// suggestions keeps the latest one for each path.
func suggestions(history []llm.Message) []Suggestion {
	var kept []Suggestion
	for name, args := range succeeded(history) {
		if name == suggestTool {
			kept = slices.DeleteFunc(kept, func(s Suggestion) bool { return s.Path == args.Path })
			kept = append(kept, Suggestion{Path: args.Path, Diff: args.Diff})
		}
	}
	return kept
}
