package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	maxNoteBytes = 32 << 20
	maxNotes     = 32
)

// Notes live in the mirror's slot, which is private, counted and held for as long as the checkout.
func (c *Checkout) notesDir() string { return filepath.Join(c.mirror.path, "notes") }

// Recall returns what was remembered for this repository under key, if it is still kept.
func (c *Checkout) Recall(key string) ([]byte, bool) {
	path := filepath.Join(c.notesDir(), digest(key))
	value, err := os.ReadFile(path)
	if err != nil {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // At worst it is forgotten sooner.
	return value, true
}

// Remember keeps a small result for this repository, in place of the least recently used if need be.
func (c *Checkout) Remember(key string, value []byte) error {
	if len(value) > maxNoteBytes {
		return fmt.Errorf("a result of %d bytes is too large to remember: the limit is %s", len(value), humanize.IBytes(maxNoteBytes))
	}
	return c.store.inTurn(context.Background(), "notes-"+c.key, func(turn *slot) error {
		draft := filepath.Join(turn.path, "draft")
		if err := errors.Join(os.MkdirAll(c.notesDir(), 0o700), os.WriteFile(draft, value, 0o600)); err != nil {
			return err
		}
		if err := os.Rename(draft, filepath.Join(c.notesDir(), digest(key))); err != nil {
			return err
		}
		notes := newestFirst(children(c.notesDir()))
		for _, stale := range notes[min(len(notes), maxNotes):] {
			if err := os.Remove(stale); err != nil {
				return err
			}
		}
		return c.mirror.measure()
	})
}
