package agent

import (
	"context"
	"slices"

	"github.com/draftproof/draftproof/internal/llm"
)

// The tools whose calls are read back from the history.
const (
	readTool    = "read_file"
	moveTool    = "move_file"
	suggestTool = "suggest_change"
	replyTool   = "reply"
	planTool    = "propose_plan"
	askTool     = "ask"
	finishTool  = "finish"

	dependencyTool = "request_dependency"
)

// tool is one thing that the model may do. An error from do is shown to the
// model if it is a mistake, and stops the run otherwise.
type tool struct {
	name, description string
	parameters        []parameter
	do                func(context.Context, *loop, arguments) (string, error)
}

// arguments holds those of every tool; parseCall lets through only the called one's.
type arguments struct {
	Path      string   `json:"path"`
	StartLine int      `json:"start_line"`
	EndLine   int      `json:"end_line"`
	Glob      string   `json:"glob"`
	Pattern   string   `json:"pattern"`
	OldStr    string   `json:"old_str"`
	NewStr    string   `json:"new_str"`
	Content   string   `json:"content"`
	From      string   `json:"from"`
	To        string   `json:"to"`
	Argv      []string `json:"argv"`
	Dir       string   `json:"dir"`
	Diff      string   `json:"diff"`
	Question  string   `json:"question"`
	Title     string   `json:"title"`
	Summary   string   `json:"summary"`
	Thread    int      `json:"thread"`
	Text      string   `json:"text"`
	Plan      string   `json:"plan"`
	Name      string   `json:"name"`
	Version   string   `json:"version"`
	Why       string   `json:"why"`
}

// tools lists what the model may call. Recorded transcripts depend on these names and parameters.
func tools() []tool {
	return []tool{
		{
			readTool, "Read a file's lines, 200 by default, each after its number and a tab.",
			[]parameter{{"path", text, required}, {"start_line", integer, optional}, {"end_line", integer, optional}},
			func(ctx context.Context, l *loop, a arguments) (string, error) {
				return fromEditor(l.Editor.Read(ctx, a.Path, a.StartLine, a.EndLine))
			},
		},
		{
			"list_files", "List a folder or, with a glob such as *_test.go, matching files at any depth.",
			[]parameter{{"path", text, optional}, {"glob", text, optional}},
			func(ctx context.Context, l *loop, a arguments) (string, error) {
				return fromEditor(l.Editor.List(ctx, a.Path, a.Glob))
			},
		},
		{
			"search", "Find lines that match an RE2 pattern in a file or folder (default: the root), or its files that match glob.",
			[]parameter{{"pattern", text, mayBeBlank}, {"path", text, optional}, {"glob", text, optional}},
			func(ctx context.Context, l *loop, a arguments) (string, error) {
				return fromEditor(l.Editor.Search(ctx, a.Pattern, a.Path, a.Glob))
			},
		},
		{
			"edit_file", "Replace old_str, which must occur exactly once, whitespace included.",
			[]parameter{{"path", text, required}, {"old_str", text, mayBeBlank}, {"new_str", text, mayBeBlank}},
			func(ctx context.Context, l *loop, a arguments) (string, error) {
				return fromEditor(l.Editor.Edit(ctx, a.Path, a.OldStr, a.NewStr))
			},
		},
		{
			"write_file", "Create or overwrite a file.",
			[]parameter{{"path", text, required}, {"content", text, mayBeBlank}},
			func(ctx context.Context, l *loop, a arguments) (string, error) {
				return fromEditor(l.Editor.Write(ctx, a.Path, a.Content))
			},
		},
		{
			moveTool, "Move or rename one file.",
			[]parameter{{"from", text, required}, {"to", text, required}},
			func(ctx context.Context, l *loop, a arguments) (string, error) {
				return fromEditor(l.Editor.Move(ctx, a.From, a.To))
			},
		},
		{
			"delete_file", "Delete one file.",
			[]parameter{{"path", text, required}},
			func(ctx context.Context, l *loop, a arguments) (string, error) {
				return fromEditor(l.Editor.Delete(ctx, a.Path))
			},
		},
		{
			"run", `Run a program on your current edits, such as ["go","test","./pkg"], in the folder dir.`,
			[]parameter{{"argv", texts, required}, {"dir", text, optional}},
			runCommand,
		},
		{
			suggestTool, "Show reviewers a unified diff of a protected file. It is not applied.",
			[]parameter{{"path", text, required}, {"diff", text, required}},
			suggest,
		},
		{
			askTool, "End the run with a question for the maintainers.",
			[]parameter{{"question", text, required}},
			func(context.Context, *loop, arguments) (string, error) { return "Your question will be posted.", nil },
		},
		{
			finishTool, "Submit. All tests run, and failures come back to you. title: a commit subject under 70 characters. summary: cause and fix in a few plain sentences, or why nothing needs to change; then any other fault you saw.",
			[]parameter{{"title", text, required}, {"summary", text, required}},
			finish,
		},
		{
			replyTool, "Answer a review thread, by its number, in a sentence or two: what you changed, or why you did not.",
			[]parameter{{"thread", integer, required}, {"text", text, required}},
			replyInThread,
		},
		{
			planTool, "End the run with a plan for a maintainer to approve: the cause, what you will change in which files, and the test that will show it.",
			[]parameter{{"plan", text, required}},
			proposePlan,
		},
		{
			dependencyTool, "End the run by asking for a package that the task needs. Your edits are kept. name: for Go, the import path. version: one exact release. dir: its manifest's folder.",
			[]parameter{{"name", text, required}, {"version", text, required}, {"why", text, required}, {"dir", text, optional}},
			requestDependency,
		},
	}
}

// offered leaves out the tools that a run has no use for.
func offered(cfg Config) []tool {
	return slices.DeleteFunc(tools(), func(t tool) bool {
		return t.name == replyTool && len(cfg.Task.threads()) == 0 || t.name == planTool && !cfg.NeedsPlan ||
			t.name == dependencyTool && (cfg.NeedsPlan || cfg.CheckDependency == nil)
	})
}

func definitions(tools []tool) []llm.Tool {
	var defined []llm.Tool
	for _, t := range tools {
		defined = append(defined, llm.Tool{Name: t.name, Description: t.description, Schema: schema(t.parameters)})
	}
	return defined
}
