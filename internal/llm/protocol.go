package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	// maxSilence is how long a stream may send nothing. Reasoning can be silent for minutes.
	maxSilence = 10 * time.Minute
	// maxStreamBytes bounds a reply as sent, where each token may cost a few hundred bytes of framing.
	maxStreamBytes = 32 << 20
	// maxReplyBytes bounds a reply as kept: eight times the longest that current models write.
	maxReplyBytes = 4 << 20
	// bytesPerToken estimates usage that a server does not report.
	bytesPerToken = 4
	// maxOpeningOutput is the most output that a stream counts before it has any. More is reasoning that was not shown.
	maxOpeningOutput = 32
)

// Protocol is what differs between providers. Each leaf package supplies one to Connect.
type Protocol struct {
	Name       string
	DefaultURL string
	// FirstByte, if set, allows a longer silence before a reply begins.
	FirstByte time.Duration
	// SignsHistory means that the provider refuses a Raw once anything before it has changed.
	SignsHistory bool
	// MaxOutput, if set, gives the limit on a reply that this protocol asks of a model, in place of [UsualMaxOutput].
	MaxOutput func(model string) int64
	// ImageTokens, if set, answers [Model.ImageTokens] for the models that are known to see.
	ImageTokens func(model string) int64
	// Stream makes one request through the exchange. Every assistant message of the request has either
	// this protocol's Raw or neutral fields that any provider accepts. Beside an error it returns what it saw.
	Stream func(context.Context, *Exchange, Request) (Message, error)
}

// Connect makes a Model that adds what all protocols share: valid history, limits on time
// and size, sorted errors that never hold the key, and usage for every billed reply.
func Connect(endpoint Endpoint, protocol Protocol) Model {
	endpoint.URL = cmp.Or(strings.TrimSpace(endpoint.URL), protocol.DefaultURL)
	endpoint.Key = strings.TrimSpace(endpoint.Key)
	return &model{endpoint, protocol, max(protocol.FirstByte, maxSilence), maxSilence}
}

type model struct {
	endpoint           Endpoint
	protocol           Protocol
	firstByte, silence time.Duration
}

func (m *model) MaxOutput() int64 {
	if m.protocol.MaxOutput == nil {
		return UsualMaxOutput
	}
	return m.protocol.MaxOutput(m.endpoint.Model)
}

func (m *model) reply(ctx context.Context, request Request) (Message, error) {
	var basis string
	request.Messages, basis = m.sendable(request)

	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	exchange := &Exchange{Endpoint: m.endpoint, ids: usedIDs(request.Messages), latest: map[string]Call{}, silence: m.silence}
	exchange.watchdog = time.AfterFunc(m.firstByte, func() { cancel(errStalled) })
	defer exchange.watchdog.Stop()

	reply, err := m.protocol.Stream(watched, exchange, request)
	if isFree(reply, err) {
		reply.Usage = Usage{}
	} else if exchange.accepted {
		reply.Usage = billed(reply, m.asText(request, exchange.sentBytes), err == nil)
	}
	if err == nil && max(len(reply.Raw), reply.written()) > maxReplyBytes {
		err = errTooBig
	}
	switch {
	case err == nil:
		reply.Basis = basis
		return m.keepable(reply), nil
	case ctx.Err() != nil:
		err = ctx.Err()
	case errors.Is(context.Cause(watched), errStalled):
		err = showable(errStalled, m.endpoint.Key)
	default:
		err = showable(err, m.endpoint.Key)
	}
	return Message{Usage: reply.Usage}, err
}

// keepable makes a reply survive storage as JSON and replay through an SDK, both unchanged.
func (m *model) keepable(reply Message) Message {
	reply.Role, reply.Protocol = Assistant, m.protocol.Name
	reply.Text, reply.Reasoning = validText(reply.Text), validText(reply.Reasoning)
	reply.Raw = settled(reply.Raw)
	// Providers refuse a message that is empty or only reasoning, so it is rebuilt instead.
	if isBlank(reply.Text) && len(reply.Calls) == 0 {
		reply.Raw = nil
	}
	return reply
}

// isFree reports whether a failed request is taken to have cost nothing, so that waiting out an overload uses up no budget.
// With no usage reported, that holds if the provider says that the fault is its own, or if no answer began. With the usage
// that opens a stream, both must hold: Anthropic counts the input there, and does not charge for a request that fails.
func isFree(reply Message, err error) bool {
	said, isSaid := errors.AsType[*quoted](err)
	theirFault, unanswered := isSaid && said.failure.Kind == Temporary, reply.written() == 0
	if reply.Usage.Total() > 0 {
		return theirFault && unanswered && reply.Usage.Output <= maxOpeningOutput
	}
	return theirFault || unanswered && (isSaid || errors.Is(err, ErrCut) || errors.Is(err, io.ErrUnexpectedEOF))
}

// billed fills in what the server did not report, so that a cap on tokens always binds.
func billed(reply Message, sentBytes int64, complete bool) Usage {
	reported := Usage{Input: max(reply.Usage.Input, 0), CacheRead: max(reply.Usage.CacheRead, 0), CacheWrite: max(reply.Usage.CacheWrite, 0), Output: max(reply.Usage.Output, 0)}
	usage := reported
	if usage.Total() == usage.Output {
		usage.Input = sentBytes / bytesPerToken
	}
	if usage.Output == 0 || !complete {
		usage.Output = max(usage.Output, int64(reply.written()+bytesPerToken-1)/bytesPerToken)
	}
	usage.Estimated = usage != reported
	return usage
}

func (m Message) written() int {
	size := len(m.Text) + len(m.Reasoning)
	for _, call := range m.Calls {
		size += len(call.Name) + len(call.Arguments)
	}
	return size
}

// UsageIncludingCache converts counts whose input includes the cached tokens, as OpenAI's do.
func UsageIncludingCache(input, cacheRead, cacheWrite, output int64) Usage {
	return Usage{Input: input - cacheRead - cacheWrite, CacheRead: cacheRead, CacheWrite: cacheWrite, Output: output}
}

var errTooBig = &Error{Kind: Rejected, Message: fmt.Sprintf(
	"the model's reply is larger than %d MiB (%d MiB as streamed): limit the length of replies on the model's server",
	maxReplyBytes>>20, maxStreamBytes>>20)}
