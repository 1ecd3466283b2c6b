package agent

import (
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/llm"
)

const (
	// maxVisibleOutput is how many bytes of tool output a request may carry: about 60,000 tokens.
	maxVisibleOutput = 200 << 10
	// keptShare is the part of the limit, as a divisor, that is left after a hiding.
	keptShare = 3
	// The output of the last recentSteps replies stays unless it passes the limit.
	recentSteps = 10
	// worthHiding is the least old output that repays the prompt cache's loss.
	worthHiding = 12 << 10
	// Results this short stay: hiding them would save little.
	shortResult  = 200
	hiddenResult = "[Old output hidden. Edits stand; read or run again.]"
	hiddenError  = "[Old output hidden. The call failed.]"
)

// window decides how much of the history a request shows. It hides old tool
// output rarely and in big steps, since each step costs the prompt cache.
type window struct {
	limit int
	// hiddenBefore is the first message whose results are shown.
	hiddenBefore int
}

// mayHide spares a review's objection, as calling finish again would not repeat it but accept it.
func mayHide(result llm.Result) bool {
	return len(result.Text) > shortResult && !strings.HasPrefix(result.Text, notAccepted)
}

func outputBytes(messages []llm.Message) int {
	total := 0
	for _, message := range messages {
		for _, result := range message.Results {
			if mayHide(result) {
				total += len(result.Text)
			}
		}
	}
	return total
}

// age hides all old output once there is as much of it as of recent output, which must then be cached anew.
func (w *window) age(history []llm.Message) {
	recent := max(len(history)-2*recentSteps, w.hiddenBefore)
	if outputBytes(history[w.hiddenBefore:recent]) >= max(worthHiding, outputBytes(history[recent:])) {
		w.hiddenBefore = recent
	}
}

// fit hides the oldest output if there is too much, but never the newest
// message's. It reports whether it hid any.
func (w *window) fit(history []llm.Message) bool {
	before := outputBytes(history[w.hiddenBefore:])
	if before <= w.limit {
		return false
	}
	visible := before
	for ; visible > w.limit/keptShare && w.hiddenBefore < len(history)-1; w.hiddenBefore++ {
		visible -= outputBytes(history[w.hiddenBefore : w.hiddenBefore+1])
	}
	return visible < before
}

// narrow lowers the limit for good, for a model whose context turned out smaller.
func (w *window) narrow(history []llm.Message) bool {
	w.limit = outputBytes(history[w.hiddenBefore:]) * 2 / 3
	return w.fit(history)
}

func (w *window) view(history []llm.Message) []llm.Message {
	view := slices.Clone(history)
	for i := range view[:w.hiddenBefore] {
		view[i].Results = slices.Clone(view[i].Results)
		for j, result := range view[i].Results {
			switch {
			case !mayHide(result):
			case result.IsError:
				view[i].Results[j].Text = hiddenError
			default:
				view[i].Results[j].Text = hiddenResult
			}
		}
	}
	return view
}
