package llm

import "slices"

// UsualMaxOutput is the limit on a reply's tokens. It is only assumed of
// a compatible server, which may refuse a request that names too high a limit.
const UsualMaxOutput = 32_768

const (
	// requestOverhead covers what a provider adds to a request, and tools offered since the last one.
	requestOverhead = 2000
	// partOverhead covers the framing of one message, call or result.
	partOverhead = 64
)

// MostInput is an upper estimate of the request's input tokens: what the latest
// reply was billed for, and a token for each byte since, as no token is shorter. It leaves out new images.
func (r Request) MostInput() int64 {
	size := requestOverhead
	for _, message := range slices.Backward(r.Messages) {
		size += partOverhead * (1 + len(message.Calls) + len(message.Results))
		if billed := message.Usage.Total(); billed > 0 {
			return billed + int64(size)
		}
		size += message.written()
		for _, result := range message.Results {
			size += len(result.Text)
		}
	}
	size += len(r.System)
	for _, tool := range r.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.Schema)
	}
	return int64(size)
}
