package toolchain

import (
	"bufio"
	"errors"
	"io"

	"github.com/draftproof/draftproof/internal/redact"
)

// excerpt keeps the head and the tail of output that may be endless.
type excerpt struct {
	head, tail []byte
	cut        bool
}

func (e *excerpt) add(text string) {
	room := min(maxExcerpt-len(e.head), len(text))
	e.head = append(e.head, text[:room]...)
	// One byte more than is kept shows that there is a cut.
	e.tail = append(e.tail, text[max(room, len(text)-maxExcerpt-1):]...)
	if extra := len(e.tail) - maxExcerpt; extra > 0 {
		e.tail, e.cut = e.tail[extra:], true
	}
}

func (e *excerpt) size() int { return len(e.head) + len(e.tail) }

func (e *excerpt) String() string {
	if e.cut {
		head, tail := redact.TrimCut(e.head, e.tail)
		return string(head) + CutMark + string(tail)
	}
	return string(e.head) + string(e.tail)
}

// eachLine reads to the end. A line comes with its newline, cut to maxLine, and is valid only during the call.
func eachLine(reader io.Reader, take func(line []byte)) {
	lines := bufio.NewReaderSize(reader, maxLine)
	for inLongLine := false; ; {
		line, err := lines.ReadSlice('\n')
		if len(line) > 0 && !inLongLine {
			take(line)
		}
		if inLongLine = errors.Is(err, bufio.ErrBufferFull); err != nil && !inLongLine {
			return
		}
	}
}
