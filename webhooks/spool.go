package webhooks

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
)

const (
	// maxInMemory is as much of a body as is held in memory before its signature is known. Most deliveries fit.
	maxInMemory = 64 << 10
	// maxSpooled bounds the disk that all longer bodies take together.
	maxSpooled = 1 << 30
)

var errCrowdedOut = errors.New("too many large requests are arriving at once, and this was the slowest")

// spool holds bodies whose signature is not yet known. When it is full the oldest gives way,
// so that a sender who stalls cannot keep out one who does not.
type spool struct {
	dir string

	mu     sync.Mutex
	room   int64
	onDisk []*heldBody
}

// heldBody takes every write, so that a bad signature is named whatever became of the body.
type heldBody struct {
	spool *spool
	head  bytes.Buffer
	file  *os.File
	err   error
	// size is what the file holds, and belongs to the spool's lock.
	size int64
}

func (b *heldBody) Write(p []byte) (int, error) {
	fits := min(maxInMemory-b.head.Len(), len(p))
	b.head.Write(p[:fits])
	if fits < len(p) && b.err == nil {
		b.err = b.spill(p[fits:])
	}
	return len(p), nil
}

func (b *heldBody) spill(p []byte) (err error) {
	if b.file == nil {
		if b.file, err = namelessFile(b.spool.dir); err != nil {
			return err
		}
		b.spool.add(b)
	}
	if !b.spool.grow(b, int64(len(p))) {
		return errCrowdedOut
	}
	_, err = b.file.Write(p)
	return err
}

// namelessFile is gone once it is closed, also by a crash.
func namelessFile(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(dir, "delivery-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// all reads back the size bytes that were written.
func (b *heldBody) all(size int64) ([]byte, error) {
	if b.file == nil || b.err != nil {
		return b.head.Bytes(), b.err
	}
	body := make([]byte, size)
	_, err := io.ReadFull(io.MultiReader(&b.head, io.NewSectionReader(b.file, 0, size)), body)
	if errors.Is(err, os.ErrClosed) {
		err = errCrowdedOut
	}
	return body, err
}

func (b *heldBody) release() {
	b.spool.mu.Lock()
	defer b.spool.mu.Unlock()
	b.spool.drop(b)
}

func (s *spool) add(b *heldBody) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onDisk = append(s.onDisk, b)
}

// grow makes room for more of b, and reports whether b is still held.
func (s *spool) grow(b *heldBody, by int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for slices.Contains(s.onDisk, b) {
		if s.room >= by {
			s.room, b.size = s.room-by, b.size+by
			return true
		}
		s.drop(s.onDisk[0])
	}
	return false
}

func (s *spool) drop(b *heldBody) {
	if at := slices.Index(s.onDisk, b); at >= 0 {
		s.onDisk, s.room = slices.Delete(s.onDisk, at, at+1), s.room+b.size
		_ = b.file.Close() // nothing in it is wanted any more
	}
}
