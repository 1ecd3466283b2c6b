//go:build linux

package runner

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

const (
	blockSize = 512 // the unit of stat's block count
	// maxKeepDepth bounds the descriptors of a walk. A deeper tree counts as a full disk.
	maxKeepDepth = 256
)

// size returns the bytes that the folders take on disk. It stops counting at limit.
func (ks keeps) size(limit int64) (int64, error) {
	walk := sizeWalk{limit: limit}
	for _, k := range ks {
		if err := walk.folder(unix.AT_FDCWD, k.upper(), 0); err != nil {
			return walk.size, fmt.Errorf("measure %s: %w", k.origin, err)
		}
	}
	return walk.size, nil
}

// sizeWalk measures a tree while the sandbox changes it, so it goes by
// descriptors, follows no link and opens nothing but folders.
type sizeWalk struct{ size, limit int64 }

func (w *sizeWalk) folder(parent int, name string, depth int) error {
	if depth > maxKeepDepth {
		w.size = max(w.size, w.limit)
		return nil
	}
	dir, err := openOwnFolder(parent, name)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) {
		return nil
	} else if err != nil {
		return err
	}
	defer dir.Close()
	for w.size < w.limit {
		names, err := dir.Readdirnames(256)
		if errors.Is(err, io.EOF) || errors.Is(err, unix.ENOENT) {
			break
		} else if err != nil {
			return err
		}
		for _, name := range names {
			var stat unix.Stat_t
			if unix.Fstatat(int(dir.Fd()), name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
				continue
			}
			if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
				w.size += max(stat.Blocks*blockSize/max(int64(stat.Nlink), 1), fileOverhead)
				continue
			}
			w.size += max(stat.Blocks*blockSize, fileOverhead)
			if err := w.folder(int(dir.Fd()), name, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

// openOwnFolder first restores the owner's right to list the folder, without
// which its content would go uncounted.
func openOwnFolder(parent int, name string) (*os.File, error) {
	fd, err := unix.Openat(parent, name, unix.O_PATH|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return nil, err
	}
	if stat.Mode&0o500 != 0o500 {
		if err := unix.Chmod(descriptorPath(fd), stat.Mode&0o777|0o700); err != nil {
			return nil, err
		}
	}
	return os.Open(descriptorPath(fd))
}
