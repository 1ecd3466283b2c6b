package workspace

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/draftproof/draftproof/internal/linux"
)

const (
	shared       = linux.Shared
	exclusive    = linux.Exclusive
	pollInterval = 10 * time.Millisecond
	sizeFile     = "size"
)

// A slot is a private folder that we hold a lock on. It is built or changed
// only under temp/, held exclusively, and then renamed under repos/, where it is
// shared. So a folder in temp/ that nobody holds is the leftover of a dead
// process, and one in repos/ is whole.
type slot struct {
	store *Store
	path  string
	lock  *os.File
}

// files is the part of a slot that a sandbox may be given.
func (t *slot) files() string { return filesIn(t.path) }

func filesIn(slotPath string) string { return filepath.Join(slotPath, "files") }

// guarded runs a short step, such as lock-and-rename, with no other under way in any process.
func (s *Store) guarded(step func() error) error {
	guard, err := os.Open(s.dir)
	if err != nil {
		return err
	}
	defer unlock(guard)
	if err := linux.Flock(guard, exclusive); err != nil {
		return err
	}
	return step()
}

// await repeats a guarded step for as long as it meets a slot that is in use.
func (s *Store) await(ctx context.Context, step func() error) error {
	for {
		if err := s.guarded(step); !errors.Is(err, syscall.EWOULDBLOCK) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// hold locks a folder without waiting. The caller is guarded.
func (s *Store) hold(path string, how linux.Lock) (*slot, error) {
	lock, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := linux.Flock(lock, how|linux.NoWait); err != nil {
		lock.Close()
		return nil, err
	}
	return &slot{store: s, path: path, lock: lock}, nil
}

// withdraw moves a folder that nobody holds into temp/. The caller is guarded.
func (s *Store) withdraw(path string) (*slot, error) {
	t, err := s.hold(path, exclusive)
	if err != nil {
		return nil, err
	}
	t.path = s.newTempPath()
	if err := os.Rename(path, t.path); err != nil {
		t.release()
		return nil, err
	}
	return t, nil
}

func (s *Store) newTempPath() string { return filepath.Join(s.tempDir(), rand.Text()) }

// take gets a slot that nobody uses, to change or discard it.
func (s *Store) take(path string) (t *slot, err error) {
	err = s.guarded(func() error {
		t, err = s.withdraw(path)
		return err
	})
	return t, err
}

// share gets a kept slot for reading. The error is fs.ErrNotExist if there is none.
func (s *Store) share(path string) (t *slot, err error) {
	err = s.guarded(func() error {
		t, err = s.hold(path, shared)
		return err
	})
	return t, err
}

// claim waits for sole use of path, a folder in temp/ that it makes if need be.
func (s *Store) claim(ctx context.Context, path string) (t *slot, err error) {
	err = s.await(ctx, func() error {
		if err := os.MkdirAll(path, 0o700); err != nil {
			return err
		}
		t, err = s.hold(path, exclusive)
		return err
	})
	return t, err
}

// inTurn runs work while no other caller, in any process, does so under that name.
func (s *Store) inTurn(ctx context.Context, name string, work func(turn *slot) error) error {
	turn, err := s.claim(ctx, filepath.Join(s.tempDir(), "turn-"+name))
	if err != nil {
		return err
	}
	defer turn.release()
	return work(turn)
}

// newSlot makes a temporary slot that only we can enter.
func (s *Store) newSlot() (*slot, error) {
	return s.claim(context.Background(), s.newTempPath())
}

// newLayer makes a temporary slot for the sandbox's user. A sandbox may loosen
// the mode of files(), but never sees the private folder around it.
func (s *Store) newLayer() (*slot, error) {
	t, err := s.newSlot()
	if err != nil {
		return nil, err
	}
	if err := errors.Join(s.owner.makeDir(t.files()), os.Chown(t.path, s.owner.uid, s.owner.gid)); err != nil {
		return nil, errors.Join(err, t.discard())
	}
	return t, nil
}

// keep puts a finished slot in place and goes on holding it, now shared.
func (t *slot) keep(path string) error {
	return t.store.guarded(func() error {
		if err := makePassage(filepath.Dir(path)); err != nil {
			return err
		}
		if err := linux.Flock(t.lock, shared); err != nil {
			return err
		}
		if err := os.Rename(t.path, path); err != nil {
			return err
		}
		t.path = path
		return nil
	})
}

// leave lets go of a kept slot and notes that it was used just now.
func (t *slot) leave() {
	if t.lock != nil {
		_ = os.Chtimes(t.path, time.Time{}, time.Now()) // At worst it is evicted sooner.
		t.release()
	}
}

func (t *slot) release() {
	if t.lock != nil {
		unlock(t.lock)
		t.lock = nil
	}
}

// discard deletes a temporary slot.
func (t *slot) discard() error {
	t.store.noteIfFull()
	return t.remove()
}

func (t *slot) remove() error {
	defer t.release()
	return removeTree(t.path)
}

// Closing alone would leave the lock with any child that is between fork and exec.
func unlock(file *os.File) {
	_ = linux.Flock(file, linux.Unlocked)
	file.Close()
}

func (t *slot) recordSize(bytes int64) error {
	return os.WriteFile(filepath.Join(t.path, sizeFile), strconv.AppendInt(nil, bytes, 10), 0o600)
}

// measure records the disk space that the slot takes.
func (t *slot) measure() error {
	bytes, err := diskUsage(t.path)
	if err != nil {
		return err
	}
	return t.recordSize(bytes)
}

func recordedSize(slotPath string) int64 {
	text, _ := os.ReadFile(filepath.Join(slotPath, sizeFile))
	bytes, _ := strconv.ParseInt(string(text), 10, 64)
	return bytes
}
