package workspace

import (
	"bytes"
	"fmt"
	"math"
	"sync"
	"syscall"
	"time"

	"github.com/draftproof/draftproof/internal/linux"
)

const (
	// With less than this left, a disk counts as full: a write may just have failed.
	fullBytes, fullInodes = 1 << 20, 16
	// A command may fill the disk and clean up between two looks. With less than lowBytes left, its word is taken for that.
	lowBytes      = 256 << 20
	diskLookEvery = 20 * time.Millisecond
	// What is kept gives way to leave a twentieth of the disk free, or at most maxSpareBytes, for the database and for new work.
	maxSpareBytes, spareFraction = 1 << 30, 20
)

var errDiskFull = fmt.Errorf("the disk that holds DRAFTPROOF_DATA_DIR is full: %w", syscall.ENOSPC)

// room is what an ordinary user may still write on dir's disk, and what should stay free.
// A file system that gives no figures is never full.
func room(dir string) (free, spare uint64) {
	disk, err := linux.DiskOf(dir)
	if err != nil || disk.Bytes == 0 {
		return math.MaxUint64, 0
	}
	spare = min(maxSpareBytes, disk.Bytes/spareFraction)
	if disk.Inodes > 0 && disk.FreeInodes < fullInodes {
		return 0, spare
	}
	return disk.FreeBytes, spare
}

func isFull(dir string) bool {
	free, _ := room(dir)
	return free < fullBytes
}

func (s *Store) lacksSpareRoom() bool {
	free, spare := room(s.dir)
	return free < spare
}

// noteIfFull comes before removing what failed work has left, after which nothing shows that the disk was full.
func (s *Store) noteIfFull() {
	if isFull(s.dir) {
		s.ranOut.Store(true)
	}
}

// showsFullDisk judges by the least room that was seen, and by what a program said.
func showsFullDisk(leastFree uint64, said []byte) bool {
	if leastFree >= lowBytes {
		return false
	}
	said = bytes.ToLower(said)
	return leastFree < fullBytes || bytes.Contains(said, []byte("no space left on device")) || bytes.Contains(said, []byte("enospc"))
}

// WatchDisk runs a program that reports a full disk in its own words, or not at all. If the disk was
// full meanwhile, nothing that it did can be trusted, and the error wraps [syscall.ENOSPC].
func (s *Store) WatchDisk(run func() (output []byte, err error)) error {
	least := uint64(math.MaxUint64)
	look := func() {
		free, _ := room(s.dir)
		least = min(least, free)
	}
	done := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		for tick := time.Tick(diskLookEvery); ; {
			look()
			select {
			case <-done:
				return
			case <-tick:
			}
		}
	})
	output, err := run()
	close(done)
	watching.Wait()
	look()
	if err != nil {
		output = []byte(err.Error())
	}
	if !showsFullDisk(least, output) {
		return err
	}
	s.ranOut.Store(true)
	return errDiskFull
}
