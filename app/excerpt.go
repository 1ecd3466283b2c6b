package app

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/inert"
)

const (
	maxExcerptBytes = 16 << 10
	maxLogLineBytes = 4 << 10
	// rawExcerptBytes leaves room for the escape codes, which are taken out last.
	rawExcerptBytes = 4 * maxExcerptBytes
	stampLayout     = "2006-01-02T15:04:05"
)

// excerpt returns the end of a job's log up to its last error. It reads no further than the
// runner's clean-up or, given an error, than failedAt: steps that run later can fail in their turn.
func excerpt(log io.Reader, failedAt time.Time) (string, error) {
	// GitHub gives a step's end in whole seconds.
	over := []byte(failedAt.Add(time.Second).UTC().Format(stampLayout))
	var untilError, sinceError []byte
	lines := bufio.NewReaderSize(log, maxLogLineBytes)
	for {
		line, err := lines.ReadSlice('\n')
		stamp, text := cutStamp(line)
		if isCleanUp(text) || (untilError != nil && !failedAt.IsZero() && bytes.Compare(stamp, over) > 0) {
			break
		}
		sinceError = keepEnd(sinceError, text)
		isError := bytes.HasPrefix(text, []byte("##[error]"))
		if errors.Is(err, bufio.ErrBufferFull) {
			sinceError = append(sinceError, "…\n"...)
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		if isError {
			untilError, sinceError = keepEnd(untilError, sinceError), sinceError[:0]
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return "", err
		}
	}
	if untilError == nil {
		untilError = sinceError
	}
	return cmp.Or(lastLines(inert.Terminal(string(untilError))), "This job's log is empty."), nil
}

// cutStamp splits off a line's time, which it gives to the second.
func cutStamp(line []byte) (stamp, text []byte) {
	line = bytes.TrimPrefix(line, []byte("\ufeff"))
	stamp, text, _ = bytes.Cut(line, []byte("Z "))
	if n := len(stamp); n < len(stampLayout) || n == len(line) || n > len(stampLayout+".000000000") || stamp[4] != '-' || stamp[10] != 'T' || stamp[13] != ':' {
		return nil, line
	}
	return stamp[:len(stampLayout)], text
}

func isCleanUp(text []byte) bool {
	line := bytes.TrimRight(text, "\r\n")
	return string(line) == "Post job cleanup." || string(line) == "Cleaning up orphan processes"
}

// keepEnd appends, and drops the front only now and then, so that the copying stays linear.
func keepEnd(kept, more []byte) []byte {
	if kept = append(kept, more...); len(kept) > 2*rawExcerptBytes {
		kept = append(kept[:0], kept[len(kept)-rawExcerptBytes:]...)
	}
	return kept
}

// lastLines keeps the whole lines that fit.
func lastLines(text string) string {
	if text = strings.TrimRight(text, " \t\n"); len(text) > maxExcerptBytes {
		_, text, _ = strings.Cut(text[len(text)-maxExcerptBytes:], "\n")
	}
	return text
}
