// Package linux holds the system calls that workers make outside the sandbox.
// Elsewhere each of them fails, so that the client commands build there too.
package linux

import (
	"errors"
	"runtime"
	"time"
)

// ErrNeeded is what the calls return on any other system.
var ErrNeeded = errors.New("this command needs Linux, for its sandbox. On a Mac or Windows, run Draftproof's image: " +
	"in a clone, `docker compose -f deploy/compose.yaml up`")

// Require lets a command refuse before it has changed anything.
func Require() error {
	if runtime.GOOS != "linux" {
		return ErrNeeded
	}
	return nil
}

// Lock is a way to hold a file, with flock's values.
type Lock int

// NoWait goes with Shared or Exclusive.
const (
	Shared Lock = 1 << iota
	Exclusive
	NoWait
	Unlocked
)

// Disk is a file system, as an ordinary user has it. One that counts no inodes has 0.
type Disk struct{ Bytes, FreeBytes, Inodes, FreeInodes uint64 }

// Account is a user with a group.
type Account struct{ UID, GID int }

// Inode is what [io/fs.FileInfo] leaves out.
type Inode struct {
	Owner     Account
	Number    uint64
	DiskBytes int64
	Changed   time.Time
}

// Links says which symbolic links a path may go through.
type Links bool

// The links that stay inside a folder are followed, or none is.
const (
	LinksInside Links = true
	NoLinks     Links = false
)
