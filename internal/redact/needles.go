package redact

import (
	"encoding/binary"
	"slices"
	"strings"
)

const (
	gramBytes = 8
	// sampleEvery is such that every needle of minSampled bytes holds one whole sampled gram in its first minSampled.
	minSampled  = 16
	sampleEvery = minSampled - gramBytes + 1
	filterBits  = 16
)

// needles finds any of many strings in one pass. A private key has hundreds of spellings, and every text is searched for them.
type needles struct {
	short []string
	long  map[uint64][]needleAt
	// filter rules out most grams without a look at the map.
	filter  [1 << filterBits / 64]uint64
	longest int
}

// needleAt is a needle that has a gram at that offset.
type needleAt struct {
	text   string
	offset int
}

func newNeedles(all []string) *needles {
	n := &needles{long: map[uint64][]needleAt{}}
	for _, text := range slices.Compact(slices.Sorted(slices.Values(all))) {
		if n.longest = max(n.longest, len(text)); len(text) < minSampled {
			n.short = append(n.short, text)
			continue
		}
		for offset := range sampleEvery {
			gram := gramAt(text, offset)
			n.long[gram] = append(n.long[gram], needleAt{text, offset})
			n.filter[slotOf(gram)/64] |= 1 << (slotOf(gram) % 64)
		}
	}
	return n
}

func gramAt(s string, i int) uint64 { return binary.LittleEndian.Uint64([]byte(s[i : i+gramBytes])) }

func slotOf(gram uint64) uint64 { return gram * 0x9e3779b97f4a7c15 >> (64 - filterBits) }

// in returns every place where a needle stands.
func (n *needles) in(s string) (spans []span) {
	for _, text := range n.short {
		for end := 0; ; {
			i := strings.Index(s[end:], text)
			if i < 0 {
				break
			}
			end += i + len(text)
			spans = append(spans, span{end - len(text), end})
		}
	}
	for i := 0; i+gramBytes <= len(s) && len(n.long) > 0; i += sampleEvery {
		gram := gramAt(s, i)
		if n.filter[slotOf(gram)/64]&(1<<(slotOf(gram)%64)) == 0 {
			continue
		}
		for _, needle := range n.long[gram] {
			if start := i - needle.offset; start >= 0 && strings.HasPrefix(s[start:], needle.text) {
				spans = append(spans, span{start, start + len(needle.text)})
			}
		}
	}
	return spans
}
