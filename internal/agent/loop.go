package agent

import (
	"context"
	"fmt"
	"maps"
	"slices"

	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/telemetry"
)

const (
	// maxIdleReplies is how many replies in a row may call no tool.
	maxIdleReplies = 3
	// fewSteps is when the model starts to hear how many are left.
	fewSteps = 5
)

type loop struct {
	Config
	tools  []tool
	window window
	// recorded counts the messages whose text this loop has put on the record. It starts at none even
	// with a history, so that a run's own rows hold all that the provider got.
	recorded int
	// suggested holds the paths that have a suggestion.
	suggested []string
	// answered holds the ids of the threads that have a reply.
	answered []int64
	// outputs counts the long outputs kept as files.
	outputs int
}

// Run works until the model finishes, asks, proposes a plan, stalls or runs out of budget. An error is an
// *editor.Halt, an *llm.Error, the context's or a callback's; Spent is set even then.
func Run(ctx context.Context, cfg Config) (Ending, error) {
	ctx, span := telemetry.Step(ctx, "invoke_agent draftproof", trace.SpanKindInternal, semconv.GenAIOperationNameInvokeAgent, semconv.GenAIAgentName("draftproof"))
	cfg.History = slices.Clone(cfg.History)
	l := &loop{Config: cfg, tools: offered(cfg), window: window{limit: maxVisibleOutput}}
	l.Editor.ShowTo(l.Redactor, l.sight)
	for _, suggestion := range suggestions(l.History) {
		l.suggested = append(l.suggested, suggestion.Path)
	}
	l.answered = slices.Collect(maps.Keys(l.replies()))
	ending, err := l.begin(ctx)
	for err == nil && ending.Kind == "" {
		ending, err = l.step(ctx)
	}
	if telemetry.End(span, err); err != nil {
		ending = Ending{}
	}
	ending.Suggestions, ending.Replies, ending.Spent = suggestions(l.History), l.replies(), l.Spent
	ending.Unread = l.unread()
	return ending, err
}

// begin states the task or the news, or recovers an ending that a resumed history already holds.
func (l *loop) begin(ctx context.Context) (Ending, error) {
	if len(l.History) == 0 {
		return Ending{}, l.open(ctx, l.briefing(), nil)
	}
	if len(l.History) == l.Inherited && l.Task.News != nil {
		return Ending{}, l.tellNews(ctx)
	}
	ending := savedEnding(l.History)
	if ending.Kind != Finished {
		return ending, nil
	}
	objection, err := l.review(ctx, ending)
	if err != nil || objection == "" {
		return ending, err
	}
	return Ending{}, l.tell(ctx, objection, nil)
}

// step adds one message to the history, or says why the run is over.
func (l *loop) step(ctx context.Context) (Ending, error) {
	last := l.History[len(l.History)-1]
	switch {
	case ctx.Err() != nil:
		return Ending{}, ctx.Err()
	case len(last.Calls) > 0:
		return l.act(ctx, last)
	case idleReplies(l.ownHistory()) >= maxIdleReplies && last.Role == llm.Assistant:
		return Ending{Kind: Stalled}, nil
	case last.Role == llm.Assistant:
		return Ending{}, l.tell(ctx, nudge(last)+l.countdown(), nil)
	case l.Spent.Steps >= l.MaxSteps:
		return Ending{Kind: OutOfSteps}, nil
	case l.outOfTokens():
		return Ending{Kind: OutOfTokens}, nil
	default:
		return Ending{}, l.ask(ctx)
	}
}

// ownHistory leaves out the messages of earlier runs.
func (l *loop) ownHistory() []llm.Message { return l.History[l.Inherited:] }

func (l *loop) outOfTokens() bool { return l.Spent.Usage.Total() >= l.MaxTokens }

// tell adds a message of ours. Only open does too, so nothing unredacted is sent or saved.
func (l *loop) tell(ctx context.Context, text string, results []llm.Result) error {
	for i := range results {
		results[i].Text = l.clean(results[i].Text)
	}
	return l.add(ctx, llm.Message{Role: llm.User, Text: l.clean(text), Results: results})
}

func (l *loop) add(ctx context.Context, message llm.Message) error {
	l.History = append(l.History, message)
	return l.Save(ctx, &message, l.Spent)
}

func nudge(reply llm.Message) string {
	if reply.Truncated {
		return "Your reply hit the output limit before it called a tool. Think more briefly and take a smaller step.\n"
	}
	return "You called no tool, and nobody reads your text. Go on with a tool, or call finish or ask.\n"
}

func (l *loop) countdown() string {
	if left := l.MaxSteps - l.Spent.Steps; left > 0 && left <= fewSteps {
		return fmt.Sprintf("Replies left: %d. The work is not published unless you call finish by then.\n", left)
	}
	return ""
}
