package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/record"
)

// settleTime bounds the writes that account for a request after the run was cancelled. It outlasts a restart of the database.
const settleTime = 30 * time.Second

// ask gets the model's next reply into the history. It returns nil without one
// if the history must be sent again shorter, or failures used up the tokens.
func (l *loop) ask(ctx context.Context) error {
	l.window.age(l.History)
	l.window.fit(l.History)
	request := llm.Request{System: l.prompt(), Tools: definitions(l.tools), Messages: l.visible(l.window.view(l.History)), CacheKey: l.CacheKey}
	err := llm.Retry(ctx, func() error {
		if l.outOfTokens() {
			return nil
		}
		return l.attempt(ctx, request)
	})
	switch failure, ok := errors.AsType[*llm.Error](err); {
	case ok && failure.Kind == llm.TooLong && l.window.narrow(l.History):
		return nil
	case ok && failure.Kind != llm.Temporary && len(llm.Images(request.Messages)) > 0:
		return l.dropImages(ctx)
	}
	return err
}

// attempt makes one request, and accounts for it whatever becomes of it.
func (l *loop) attempt(ctx context.Context, request llm.Request) error {
	forImages := int64(len(llm.Images(request.Messages))) * l.Model.ImageTokens()
	settle, err := l.Reserve(ctx, llm.Usage{Input: request.MostInput() + forImages, Output: l.Model.MaxOutput()})
	if err != nil {
		return err
	}
	var reply llm.Message
	var failure error
	unrecorded := l.recordRequest(ctx, request)
	if unrecorded == nil {
		reply, failure = l.Model.Reply(ctx, request)
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTime)
	defer cancel()
	unsettled := settle(ctx, reply.Usage)
	if unrecorded != nil {
		return unrecorded
	}
	// A reply that was paid for is kept even if settling failed.
	return cmp.Or(unsettled, l.keep(ctx, reply, failure))
}

func (l *loop) recordRequest(ctx context.Context, request llm.Request) error {
	var sent strings.Builder
	if l.recorded == 0 {
		sent.WriteString(request.System + "\n")
		for _, tool := range request.Tools {
			fmt.Fprintf(&sent, "[tool %s]\n%s\n%s\n", tool.Name, tool.Description, tool.Schema)
		}
	}
	for _, message := range l.visible(l.History[l.recorded:]) {
		sent.WriteString(transcript(message))
	}
	detail := map[string]any{"step": l.Spent.Steps + 1, "messages": len(request.Messages)}
	if err := l.record(ctx, record.ModelRequest, record.Intent, detail, sent.String()); err != nil {
		return err
	}
	l.recorded = len(l.History)
	return nil
}

// keep records and saves what came of a request.
func (l *loop) keep(ctx context.Context, reply llm.Message, failure error) error {
	l.Spent.Usage = l.Spent.Usage.Plus(reply.Usage)
	step := l.Spent.Steps + 1
	detail := map[string]any{"step": step, "usage": reply.Usage}
	if failure != nil {
		if err := l.record(ctx, record.ModelReply, record.Failed, detail, failure.Error()); err != nil {
			return err
		}
		if reply.Usage.Total() > 0 {
			if err := l.Save(ctx, nil, l.Spent); err != nil {
				return err
			}
		}
		return failure
	}
	l.Spent.Steps = step
	if err := l.record(ctx, record.ModelReply, record.Done, detail, transcript(reply)); err != nil {
		return err
	}
	l.recorded++
	return l.add(ctx, reply)
}

func (l *loop) record(ctx context.Context, name record.Name, outcome record.Outcome, detail map[string]any, content string) error {
	return l.Record(ctx, record.Action{Name: name, Outcome: outcome, Detail: detail, Content: []byte(l.Redactor.String(content))})
}

// transcript is a message as a person reads it on the record.
func transcript(message llm.Message) string {
	var out strings.Builder
	section := func(heading, text string) {
		if text != "" {
			fmt.Fprintf(&out, "[%s]\n%s\n", heading, strings.TrimSuffix(text, "\n"))
		}
	}
	for _, result := range message.Results {
		section("result "+result.CallID, result.Marked())
	}
	for _, image := range message.Images {
		section("image", fmt.Sprintf("%s, %d bytes, sha256 %s", image.MediaType, len(image.Data), image.SHA256()))
	}
	section("reasoning", message.Reasoning)
	section("text", message.Text)
	for _, call := range message.Calls {
		section("call "+call.ID, call.Name+" "+call.Arguments)
	}
	return out.String()
}
