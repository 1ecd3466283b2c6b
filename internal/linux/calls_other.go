//go:build !linux

package linux

import (
	"io/fs"
	"os"
	"os/exec"
	"time"
)

func Flock(*os.File, Lock) error                            { return ErrNeeded }
func DiskOf(string) (Disk, error)                           { return Disk{}, ErrNeeded }
func InodeOf(fs.FileInfo) Inode                             { return Inode{} }
func ModifiedAt(*os.File, string) (time.Time, error)        { return time.Time{}, ErrNeeded }
func OpenBeneath(*os.File, string, Links) (*os.File, error) { return nil, ErrNeeded }
func Whiteout(*os.File, string) error                       { return ErrNeeded }
func IsOpaque(string) bool                                  { return false }
func InOwnGroup(cmd *exec.Cmd)                              { cmd.Err = ErrNeeded }
func AsServer(cmd *exec.Cmd, _ *Account)                    { cmd.Err = ErrNeeded }
func LimitFileSize(*os.Process, uint64) error               { return ErrNeeded }
