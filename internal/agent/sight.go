package agent

import (
	"slices"
	"strings"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/llm"
)

// sight is what the request behind the latest reply showed. It comes from the history, so it outlasts a restart.
func (l *loop) sight() *editor.Sight {
	// A resumed loop has made no request yet, and so has hidden nothing.
	asked, w := l.History[:len(l.History)-1], l.window
	w.age(asked)
	w.fit(asked)

	sight := &editor.Sight{}
	for _, message := range w.view(asked) {
		if message.Role == llm.User {
			sight.AddText(message.Text)
		}
		for _, result := range message.Results {
			if strings.HasPrefix(result.Text, "<untrusted "+filesSource+">") {
				sight.AddAnswer(result.Text)
			} else {
				sight.AddOutput(result.Text)
			}
		}
	}
	for name, args := range succeeded(l.History) {
		switch {
		case name == readTool:
			sight.Opened = append(sight.Opened, args.Path)
		case name == moveTool && slices.Contains(sight.Opened, args.From):
			sight.Opened = append(sight.Opened, args.To)
		}
	}
	for _, message := range l.History {
		for _, call := range message.Calls {
			if _, args, err := parseCall(l.tools, call); err == nil {
				sight.AddOwn(args.Content + "\n" + args.NewStr)
			}
		}
	}
	return sight
}
