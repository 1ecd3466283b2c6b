//go:build linux

package runner

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"
)

// onDisposableThread runs f on a thread that ends with it. On Linux the user,
// the mount namespace and the signal for a parent's death all belong to a thread.
func onDisposableThread(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if unix.Gettid() == unix.Getpid() {
			// The main thread cannot end. While we hold it, the next try gets another.
			defer runtime.UnlockOSThread()
			onDisposableThread(f)
			return
		}
		f()
	}()
	<-done
}

// becomeUser gives up root on this thread alone; the usual wrappers would change
// every thread. A bwrap started by root reads root's files and has no process
// limit, and only the sandbox's own user may watch it without capabilities.
func becomeUser(uid, gid int) error {
	if os.Geteuid() == uid {
		return nil
	}
	for _, call := range []struct{ number, id uintptr }{
		{unix.SYS_SETGROUPS, 0}, {unix.SYS_SETRESGID, uintptr(gid)}, {unix.SYS_SETRESUID, uintptr(uid)},
	} {
		if _, _, errno := unix.RawSyscall(call.number, call.id, call.id, call.id); errno != 0 {
			return fmt.Errorf("cannot switch to user %d for the sandbox (%w): run the service as an ordinary user", uid, errno)
		}
	}
	return nil
}

// view maps host folders to the paths at which bwrap finds them.
type view map[string]string

// stage is covered, for one thread, with the folders that its sandbox mounts.
const stage = "/dev/shm"

// expose lets the sandbox's user reach folders that lie below a private one,
// such as root's home, by binding them in a mount namespace of this thread's own.
// Without the right to make one, the folders stay where they are.
func expose(folders []string) (view, error) {
	exposed := view{}
	if err := unix.Unshare(unix.CLONE_NEWNS); errors.Is(err, unix.EPERM) {
		for _, folder := range folders {
			exposed[folder] = folder
		}
		return exposed, nil
	} else if err != nil {
		return nil, fmt.Errorf("make a mount namespace for the sandbox: %w", err)
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return nil, fmt.Errorf("detach the sandbox's mounts from the host: %w", err)
	}
	// Opened first, since the stage may cover them.
	sources := make([]string, len(folders))
	for i, folder := range folders {
		fd, err := unix.Open(folder, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		if err != nil {
			return nil, fmt.Errorf("cannot mount %s in the sandbox: %w", folder, err)
		}
		defer unix.Close(fd)
		sources[i] = descriptorPath(fd)
	}
	if err := unix.Mount("tmpfs", stage, "tmpfs", 0, "mode=0711"); err != nil {
		return nil, fmt.Errorf("mount %s for the sandbox: %w", stage, err)
	}
	for i, folder := range folders {
		target := filepath.Join(stage, strconv.Itoa(i))
		if err := errors.Join(os.Mkdir(target, 0o700), unix.Mount(sources[i], target, "", unix.MS_BIND, "")); err != nil {
			return nil, fmt.Errorf("cannot mount %s in the sandbox: %w", folder, err)
		}
		exposed[folder] = target
	}
	return exposed, nil
}

func descriptorPath(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }

// checkAccess names the folder, if any, that bars this thread's user from a mount.
func (v view) checkAccess() error {
	for folder, path := range v {
		if unix.Access(path, unix.R_OK|unix.X_OK) == nil {
			continue
		}
		barrier, mode := folder, "o+rx"
		for parent := filepath.Dir(path); parent != "/"; parent = filepath.Dir(parent) {
			if unix.Access(parent, unix.X_OK) != nil {
				barrier, mode = parent, "o+x"
			}
		}
		return fmt.Errorf("the sandbox runs as user %d, who cannot open %s: run `chmod %s %q`, or use a folder elsewhere",
			os.Geteuid(), folder, mode, barrier)
	}
	return nil
}
