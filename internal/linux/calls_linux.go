package linux

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Flock locks a file or folder for as long as any process has this handle.
func Flock(file *os.File, how Lock) error {
	return os.NewSyscallError("flock", unix.Flock(int(file.Fd()), int(how)))
}

// DiskOf describes the file system that holds dir.
func DiskOf(dir string) (Disk, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	return Disk{Bytes: disk.Blocks * uint64(disk.Bsize), FreeBytes: disk.Bavail * uint64(disk.Bsize), Inodes: disk.Files, FreeInodes: disk.Ffree}, err
}

// InodeOf takes what package os has returned.
func InodeOf(info fs.FileInfo) Inode {
	const blockBytes = 512
	stat := info.Sys().(*syscall.Stat_t)
	return Inode{Owner: Account{int(stat.Uid), int(stat.Gid)}, Number: stat.Ino, DiskBytes: stat.Blocks * blockBytes, Changed: time.Unix(stat.Ctim.Unix())}
}

// ModifiedAt follows no link at the path's end. It is quicker than [os.Lstat] for many files of one folder.
func ModifiedAt(dir *os.File, path string) (time.Time, error) {
	var stat unix.Stat_t
	if err := unix.Fstatat(int(dir.Fd()), path, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return time.Time{}, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return time.Unix(stat.Mtim.Unix()), nil
}

// OpenBeneath opens a file to read, and fails with EXDEV if its path leaves dir.
func OpenBeneath(dir *os.File, path string, links Links) (*os.File, error) {
	// Without O_NONBLOCK, opening a FIFO would wait for a writer.
	how := &unix.OpenHow{Flags: unix.O_RDONLY | unix.O_NONBLOCK | unix.O_CLOEXEC, Resolve: unix.RESOLVE_BENEATH}
	if links == NoLinks {
		how.Resolve |= unix.RESOLVE_NO_SYMLINKS
	}
	for {
		fd, err := unix.Openat2(int(dir.Fd()), path, how)
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		}
		// The kernel asks for another try when any rename on the machine overlaps a step through "..".
		if !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR) {
			return nil, err
		}
	}
}

// Whiteout makes the entry by which an overlay's layer hides a name in those below.
func Whiteout(dir *os.File, name string) error {
	return unix.Mknodat(int(dir.Fd()), name, unix.S_IFCHR, 0)
}

// IsOpaque reports whether a folder in an overlay's upper layer was removed and made anew.
func IsOpaque(dir string) bool {
	var value [1]byte
	n, err := unix.Lgetxattr(dir, "user.overlay.opaque", value[:])
	return err == nil && n == 1 && value[0] == 'y'
}

// InOwnGroup makes a command miss Ctrl-C, and has its context kill its helpers too.
func InOwnGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// AsServer makes a command miss Ctrl-C, and interrupts it when the thread that starts it ends. A nil account is our own.
func AsServer(cmd *exec.Cmd, account *Account) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGINT}
	if account != nil {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(account.UID), Gid: uint32(account.GID)}
	}
}

// LimitFileSize bounds each file that a process, or a later child of it, writes.
func LimitFileSize(process *os.Process, bytes uint64) error {
	return unix.Prlimit(process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: bytes}, nil)
}
