package agent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/telemetry"
)

const (
	// These bound the answer to one reply, which is never hidden from the next request.
	maxCallsPerReply  = 64
	maxOutputPerReply = 96 << 10

	maxSuggestions      = 10
	maxSuggestionBytes  = 16 << 10
	maxSuggestedPath    = 255
	maxPlanBytes        = 16 << 10
	maxObjectionExcerpt = 16 << 10
)

// mistake is a tool error: the model reads it and the run goes on.
type mistake string

func (m mistake) Error() string { return string(m) }

func mistakef(format string, args ...any) error { return mistake(fmt.Sprintf(format, args...)) }

// act carries out a reply's calls in order and answers each one.
func (l *loop) act(ctx context.Context, reply llm.Message) (Ending, error) {
	var ending Ending
	var results []llm.Result
	size, hadEdits := 0, l.hasEdits()
	for i, call := range reply.Calls {
		var output string
		var err error
		switch {
		case ctx.Err() != nil:
			err = ctx.Err()
		case ending.Kind != "":
			err = mistake("Not run: an earlier call ended the run.")
		case reply.Truncated && i == len(reply.Calls)-1:
			err = mistake("Not run: your reply hit the output limit, so this call may be incomplete. Send it again in smaller parts.")
		case i >= maxCallsPerReply || size >= maxOutputPerReply:
			err = mistake("Not run: the reply had too many calls, or they gave too much output. Send this one again.")
		case call.Name == finishTool && slices.ContainsFunc(results, func(r llm.Result) bool { return r.IsError }):
			err = mistake("Not run: an earlier call in this reply failed. Look at that first.")
		default:
			output, ending, err = l.call(ctx, call)
		}
		if m, ok := errors.AsType[mistake](err); ok {
			output = string(m)
		} else if err != nil {
			return Ending{}, err
		}
		size += len(output)
		results = append(results, llm.Result{CallID: call.ID, Text: output, IsError: err != nil})
	}
	if ending.Kind != "" {
		return ending, l.tell(ctx, "", results)
	}
	note := l.countdown()
	if !hadEdits && l.hasEdits() {
		note = strings.TrimSpace(l.titleStyle() + "\n\n" + note)
	}
	return ending, l.tell(ctx, note, results)
}

func (l *loop) call(ctx context.Context, call llm.Call) (string, Ending, error) {
	t, args, err := parseCall(l.tools, call)
	if err != nil {
		return "", Ending{}, err
	}
	ctx, span := telemetry.Step(ctx, "execute_tool "+t.name, trace.SpanKindInternal, semconv.GenAIOperationNameExecuteTool, semconv.GenAIToolName(t.name))
	output, err := t.do(ctx, l, args)
	telemetry.End(span, err)
	if err != nil {
		return "", Ending{}, err
	}
	return output, endingOf(t.name, args), nil
}

func (l *loop) hasEdits() bool { return len(l.Editor.State().Changes) > 0 }

// filesSource labels the editor's answers.
const filesSource = "files"

// fromEditor wraps errors too, since they quote file names and content.
func fromEditor(output string, err error) (string, error) {
	switch {
	case err == nil:
		return untrusted(filesSource, output), nil
	case editor.Stops(err):
		return "", err
	default:
		return "", mistake(untrusted(filesSource, err.Error()))
	}
}

func suggest(ctx context.Context, l *loop, a arguments) (string, error) {
	if quoted := strconv.Quote(a.Path); !fs.ValidPath(a.Path) || len(a.Path) > maxSuggestedPath || quoted != `"`+a.Path+`"` {
		return "", mistake("path must be a plain path from the repository's root, such as go.mod.")
	}
	if len(a.Diff) > maxSuggestionBytes {
		return "", mistakef("A diff may be at most %d KiB. Suggest only the lines that matter.", maxSuggestionBytes>>10)
	}
	if !slices.Contains(l.suggested, a.Path) {
		if len(l.suggested) >= maxSuggestions {
			return "", mistakef("Changes to at most %d files can be suggested.", maxSuggestions)
		}
		l.suggested = append(l.suggested, a.Path)
	}
	action := record.Action{Name: record.FileSuggest, Outcome: record.Done, Path: l.clean(a.Path), Content: []byte(l.clean(a.Diff))}
	return "Reviewers will see this, in place of any earlier suggestion for the file. It is not applied, so the tests run without it.", l.Record(ctx, action)
}

func proposePlan(_ context.Context, _ *loop, a arguments) (string, error) {
	if len(a.Plan) > maxPlanBytes {
		return "", mistakef("A plan may be at most %d KiB. Say what will change and why, without the code.", maxPlanBytes>>10)
	}
	return "Your plan will be posted.", nil
}

func finish(ctx context.Context, l *loop, args arguments) (string, error) {
	if err := l.askForReplies(); err != nil {
		return "", err
	}
	objection, err := l.review(ctx, endingOf(finishTool, args))
	if err == nil && objection != "" {
		err = mistake(objection)
	}
	return "Accepted.", err
}

const notAccepted = "Not accepted yet."

// review returns the objection, if there is one, as the model is to read it.
func (l *loop) review(ctx context.Context, finish Ending) (string, error) {
	if l.NeedsPlan && l.hasEdits() {
		// They date from before a plan was needed.
		return "Not accepted: the edits in place have no approved plan. Call propose_plan.", nil
	}
	if objection := l.titleObjection(finish.Title); objection != "" {
		return objection, nil
	}
	objection, err := l.Review(ctx, finish)
	if err != nil || objection == "" {
		return "", err
	}
	return notAccepted + " Do better on what the review found if you honestly can, then call finish again. Finishing with no further edit accepts its verdict.\n" + l.output("review", objection, maxObjectionExcerpt), nil
}
