//go:build linux

package runner

import (
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/redact"
)

// MaxOutput bounds Result.Output.
const MaxOutput = 1 << 20

const (
	headSize   = MaxOutput / 2
	tailSize   = MaxOutput - headSize
	markerRoom = 64
)

// headAndTail keeps the two ends of a stream in constant memory.
type headAndTail struct {
	head  []byte
	tail  []byte // up to twice what is kept, so that trimming is rare
	total int64
}

func (b *headAndTail) Write(p []byte) (int, error) {
	b.total += int64(len(p))
	n := min(len(p), headSize-len(b.head))
	b.head = append(b.head, p[:n]...)
	rest := lastBytes(p[n:], tailSize)
	if len(b.tail)+len(rest) > 2*tailSize {
		b.tail = append(b.tail[:0], lastBytes(b.tail, tailSize)...)
	}
	b.tail = append(b.tail, rest...)
	return len(p), nil
}

func (b *headAndTail) bytes() []byte {
	if b.total <= MaxOutput {
		return slices.Concat(b.head, b.tail)
	}
	head, tail := redact.TrimCut(b.head, lastBytes(b.tail, tailSize-markerRoom))
	marker := fmt.Appendf(nil, "\n[... %d bytes left out ...]\n", b.total-int64(len(head)+len(tail)))
	return slices.Concat(head, marker, tail)
}

func lastBytes(p []byte, n int) []byte { return p[max(0, len(p)-n):] }
