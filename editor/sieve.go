package editor

import (
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
)

const (
	// Below minSieved files, reading them all is as quick.
	minSieved = 2000
	maxSieved = 100_000

	blobIDBytes = 40
	sketchBits  = 11
	sketchBytes = 1 << sketchBits / 8
	recordBytes = blobIDBytes + sketchBytes
)

// Memory keeps bytes between the editors of one repository. It may forget them at any time.
type Memory struct {
	Recall   func() []byte
	Remember func([]byte)
}

// sketch has a bit for each run of three bytes in a text, whatever their case. A text that lacks one of a word's bits lacks the word.
type sketch [sketchBytes]byte

func sketchOf(text []byte) *sketch {
	s := new(sketch)
	for bit := range trigrams(text) {
		s[bit/8] |= 1 << (bit % 8)
	}
	return s
}

func trigrams(text []byte) func(yield func(uint32) bool) {
	return func(yield func(uint32) bool) {
		var last uint32
		for i, c := range foldCase(text) {
			if last = last<<8 | uint32(c); i >= 2 && !yield(last<<8*0x9e3779b1>>(32-sketchBits)) {
				return
			}
		}
	}
}

func (s *sketch) hasAll(bits []uint32) bool {
	return !slices.ContainsFunc(bits, func(bit uint32) bool { return s[bit/8]&(1<<(bit%8)) == 0 })
}

// sieve spares a search the files that cannot match. It goes by blob id, so nothing in it can be out of date.
type sieve struct {
	memory   Memory
	sketches map[string]*sketch
	unsaved  int
	// linked files, such as those from LFS, are not the content of their blobs.
	linked map[string]bool
}

// sieveFor is nil where it would not pay.
func (e *Editor) sieveFor(top place) *sieve {
	if top.volume != e.repo || e.memory.Recall == nil || len(beneath(e.repo.live, top.Path)) < minSieved {
		return nil
	}
	if e.sieve == nil {
		kept := e.memory.Recall()
		e.sieve = &sieve{memory: e.memory, linked: e.repo.linked, sketches: make(map[string]*sketch, len(kept)/recordBytes)}
		for ; len(kept) >= recordBytes; kept = kept[recordBytes:] {
			e.sieve.sketches[string(kept[:blobIDBytes])] = (*sketch)(kept[blobIDBytes:recordBytes])
		}
	}
	return e.sieve
}

// rulesOut takes, for each word of which a match must hold one, its bits.
func (s *sieve) rulesOut(entry gittree.Entry, words [][]uint32) bool {
	if s == nil || len(words) == 0 || s.linked[entry.Path] {
		return false
	}
	known := s.sketches[entry.Blob]
	return known != nil && !slices.ContainsFunc(words, known.hasAll)
}

// lacks is false for an edited file, which has no blob id.
func (s *sieve) lacks(entry gittree.Entry) bool {
	return s != nil && len(entry.Blob) == blobIDBytes && !s.linked[entry.Path] && s.sketches[entry.Blob] == nil && len(s.sketches) < maxSieved
}

// save drops what the commit no longer has. A few new files are cheaper to read again than the whole is to write.
func (s *sieve) save(base []gittree.Entry) {
	if s == nil || s.unsaved < minSieved/10 {
		return
	}
	kept := make([]byte, 0, min(len(base), maxSieved)*recordBytes)
	for _, entry := range base {
		if known := s.sketches[entry.Blob]; known != nil && len(kept) < cap(kept) {
			kept = append(append(kept, entry.Blob...), known[:]...)
		}
	}
	s.memory.Remember(kept)
	s.unsaved = 0
}
