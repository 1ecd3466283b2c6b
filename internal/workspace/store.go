// Package workspace keeps repositories on disk: mirrors, checkouts, overlay
// layers and caches, and it turns changes into a tree id and a diff.
//
// A checkout holds exactly the bytes of its commit. Whatever is kept was put in
// place whole, and is neither changed nor removed while in use, even by another
// process. Git never reads a folder that the sandbox could write.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"time"
)

const (
	defaultMaxBytes = 20 << 30
	// minSlotBytes is the least that a kept folder counts for, which bounds their number too.
	minSlotBytes = 4 << 20
	// passOnly lets the sandbox's user reach its own folders and nobody list the rest.
	passOnly = 0o711
)

var validKey = regexp.MustCompile(`^\w[\w.-]{0,99}$`)

// Config says where the store lives and whom it serves.
type Config struct {
	Dir string
	// UID and GID own everything that becomes a layer. They apply when we are root.
	UID, GID int
	// MaxBytes bounds mirrors, checkouts and caches together; zero means 20 GiB.
	// The least recently used go first, and those in use stay.
	MaxBytes int64
}

// Store is a folder of repositories. Goroutines and processes may share one.
type Store struct {
	dir      string
	owner    owner
	maxBytes int64
	limits   limits
	// ranOut says that the disk has been full since the last tidying.
	ranOut atomic.Bool
}

// Refusal says why a repository or a change cannot be worked on. Trying again won't help.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

func refuse(format string, args ...any) error {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}

// Open prepares the store and clears what dead processes left in it.
func Open(config Config) (*Store, error) {
	if config.Dir == "" || config.MaxBytes < 0 {
		return nil, errors.New("the workspace needs a folder and a disk bound that is not negative")
	}
	dir, err := filepath.Abs(config.Dir)
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dir, owner: owner{-1, -1}, maxBytes: cmp.Or(config.MaxBytes, defaultMaxBytes), limits: defaultLimits}
	if os.Geteuid() == 0 {
		s.owner = owner{config.UID, config.GID}
	}
	for _, folder := range []string{dir, s.tempDir(), s.reposDir()} {
		if err := makePassage(folder); err != nil {
			return nil, err
		}
	}
	if err := s.guarded(s.dropUntrusted); err != nil {
		return nil, err
	}
	s.tidy()
	return s, nil
}

func (s *Store) tempDir() string           { return filepath.Join(s.dir, "temp") }
func (s *Store) reposDir() string          { return filepath.Join(s.dir, "repos") }
func (s *Store) repoDir(key string) string { return filepath.Join(s.reposDir(), key) }

// dropUntrusted forgets all that was kept before the last boot, or for another
// owner. Nothing here is synced to disk, so a power cut may have torn any of it.
func (s *Store) dropUntrusted() error {
	boot, err := os.ReadFile("/proc/sys/kernel/random/boot_id")
	if err != nil {
		return err
	}
	path, stamp := filepath.Join(s.dir, "stamp"), fmt.Sprintf("%d:%d %s", s.owner.uid, s.owner.gid, boot)
	if last, _ := os.ReadFile(path); string(last) == stamp {
		return nil
	}
	// Removed at once, as a full disk has no room for the stamp until then.
	if err := removeTree(s.reposDir()); err != nil {
		return err
	}
	if err := makePassage(s.reposDir()); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(stamp), 0o600)
}

// Remove deletes all that is kept for a repository, waiting until none of it is in use.
func (s *Store) Remove(ctx context.Context, repoKey string) error {
	if err := checkKey(repoKey); err != nil {
		return err
	}
	var doomed *slot
	err := s.await(ctx, func() (err error) {
		for _, path := range children(s.repoDir(repoKey)) {
			idle, err := s.hold(path, exclusive)
			if err != nil {
				return err
			}
			idle.release()
		}
		doomed, err = s.withdraw(s.repoDir(repoKey))
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("remove repository %s: %w", repoKey, err)
	}
	return doomed.discard()
}

// tidy clears abandoned temporary folders and old versions, and enforces the disk bound. What it
// cannot remove now is in use, or is tried again the next time.
//
// Nobody knows how much a run needs that has filled the disk, so after that all that is idle goes.
func (s *Store) tidy() {
	ranOut := s.ranOut.Swap(false) || isFull(s.dir)
	for _, path := range children(s.tempDir()) {
		s.evict(path)
	}

	type kept struct {
		path  string
		bytes int64
		used  time.Time
	}
	var all []kept
	var total int64
	for _, repo := range children(s.reposDir()) {
		s.dropSuperseded(repo)
		for _, path := range children(repo) {
			bytes := max(recordedSize(path), minSlotBytes)
			all = append(all, kept{path, bytes, lastUsed(path)})
			total += bytes
		}
	}
	slices.SortFunc(all, func(a, b kept) int { return a.used.Compare(b.used) })
	for _, oldest := range all {
		if (total > s.maxBytes || ranOut || s.lacksSpareRoom()) && s.evict(oldest.path) {
			total -= oldest.bytes
		}
	}
}

func (s *Store) evict(path string) bool {
	idle, err := s.take(path)
	return err == nil && idle.remove() == nil
}

func checkKey(key string) error {
	if !validKey.MatchString(key) {
		return fmt.Errorf("repository key %q must be up to 100 letters, digits, dots, dashes or underscores", key)
	}
	return nil
}
