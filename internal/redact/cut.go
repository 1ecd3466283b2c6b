package redact

import "bytes"

const (
	// wordEnds are the characters that stand around a token in a program's output, and never in one.
	wordEnds = " \t\r\n\"'`,;<>()[]{}"
	// longestToken bounds what TrimCut drops.
	longestToken = 512
)

// TrimCut takes the two ends of a text whose middle was dropped before it could be redacted.
// It also drops the words that the cut may have split, since no rule recognises half of a secret.
func TrimCut(head, tail []byte) (wholeHead, wholeTail []byte) {
	from := max(len(head)-longestToken, 0)
	if i := bytes.LastIndexAny(head[from:], wordEnds); i >= 0 {
		head = head[:from+i+1]
	}
	if i := bytes.IndexAny(tail[:min(len(tail), longestToken)], wordEnds); i >= 0 {
		tail = tail[i:]
	}
	return head, tail
}
