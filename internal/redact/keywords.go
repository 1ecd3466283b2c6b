package redact

import (
	"iter"
	"strings"
)

const keywordGramBytes = 3

// keywords finds any of many short words, in either case, in one pass.
type keywords struct {
	byGram map[uint32][]keyword
	// filter rules out most grams without a look at the map.
	filter [1 << filterBits / 64]uint64
}

type keyword struct {
	text string
	id   int
}

// nextGram shifts a byte into a gram. It folds the case of letters, and some other bytes with them.
func nextGram(gram uint32, c byte) uint32 {
	return (gram<<8 | uint32(c|0x20)) & (1<<(8*keywordGramBytes) - 1)
}

// add takes a word of at least two bytes. One of just two is found only where more of a token follows it.
func (k *keywords) add(word string, id int) {
	start := nextGram(nextGram(0, word[0]), word[1])
	if len(word) >= keywordGramBytes {
		k.addGram(nextGram(start, word[2]), keyword{word, id})
		return
	}
	for _, last := range []byte("abcdefghijklmnopqrstuvwxyz0123456789_~.-") {
		k.addGram(nextGram(start, last), keyword{word, id})
	}
}

func (k *keywords) addGram(gram uint32, word keyword) {
	k.byGram[gram] = append(k.byGram[gram], word)
	slot := slotOf(uint64(gram))
	k.filter[slot/64] |= 1 << (slot % 64)
}

// in yields each word in s with its offset, in order.
func (k *keywords) in(s string) iter.Seq2[int, keyword] {
	return func(yield func(int, keyword) bool) {
		var gram uint32
		for i := range len(s) {
			gram = nextGram(gram, s[i])
			if slot := slotOf(uint64(gram)); k.filter[slot/64]&(1<<(slot%64)) == 0 {
				continue
			}
			start := i + 1 - keywordGramBytes
			for _, word := range k.byGram[gram] {
				if strings.EqualFold(s[start:min(start+len(word.text), len(s))], word.text) && !yield(start, word) {
					return
				}
			}
		}
	}
}
