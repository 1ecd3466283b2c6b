//go:build linux

package runner

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// fileOverhead is charged for each file, so that empty ones are bounded too.
const fileOverhead = 1 << 10

// usage is what a sandbox holds at one moment, apart from its Keep folders.
type usage struct{ memory, disk, tasks int64 }

// meter reads a sandbox's usage through its own /proc and file systems.
type meter struct {
	proc  *os.Root
	tmpfs []int
	keeps keeps
}

func openMeter(init int, tmpfs []string, keeps keeps) (*meter, error) {
	rootPath := fmt.Sprintf("/proc/%d/root", init)
	root, err := unix.Open(rootPath, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: rootPath, Err: err}
	}
	defer unix.Close(root)
	proc, err := os.OpenRoot(rootPath + "/proc")
	if err != nil {
		return nil, err
	}
	m := &meter{proc: proc, keeps: keeps}
	for _, path := range tmpfs {
		fd, err := unix.Openat2(root, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_IN_ROOT})
		if err != nil {
			m.close()
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
		m.tmpfs = append(m.tmpfs, fd)
	}
	return m, nil
}

func (m *meter) close() {
	m.proc.Close()
	for _, fd := range m.tmpfs {
		unix.Close(fd)
	}
}

// read errs on the high side for memory, unless that would pass memoryLimit.
func (m *meter) read(memoryLimit int64) (usage, error) {
	files, err := m.filesInMemory()
	if err != nil {
		return usage{}, err
	}
	pids, err := m.numbers(".")
	if err != nil {
		return usage{}, err
	}
	used := usage{memory: files, disk: files}
	resident := map[string]int64{}
	counted := map[fileID]bool{}
	for _, pid := range pids {
		if pid == "1" { // bwrap's own
			continue
		}
		task, status := m.liveTask(pid)
		used.tasks += sumFields(status, "Threads")
		resident[task] = sumFields(status, "RssAnon", "RssShmem", "VmSwap") << 10
		used.memory += resident[task] + sumFields(status, "VmPTE")<<10
		m.addNamelessFiles(task, counted, &used)
	}
	// Forked processes share pages. Dividing those fairly is slow, so it waits until it matters.
	for task, size := range resident {
		if used.memory <= memoryLimit {
			break
		}
		if rollup, err := m.proc.ReadFile(task + "/smaps_rollup"); !os.IsPermission(err) {
			used.memory += sumFields(string(rollup), "Pss_Anon", "Pss_Shmem", "SwapPss")<<10 - size
		}
	}
	return used, nil
}

func (m *meter) filesInMemory() (int64, error) {
	var size int64
	for _, fd := range m.tmpfs {
		var stat unix.Statfs_t
		if err := unix.Fstatfs(fd, &stat); err != nil {
			return 0, os.NewSyscallError("fstatfs", err)
		}
		size += int64(stat.Blocks-stat.Bfree)*stat.Bsize + int64(stat.Files-stat.Ffree)*fileOverhead
	}
	return size, nil
}

// liveTask returns the folder and status of a thread of the process: once the
// first thread has exited, only the others show its memory. A process that
// ends meanwhile has an empty status.
func (m *meter) liveTask(pid string) (task, status string) {
	content, _ := m.proc.ReadFile(pid + "/status")
	if status = string(content); strings.Contains(status, "\nRssAnon:") {
		return pid, status
	}
	threads, _ := m.numbers(pid + "/task")
	if len(threads) < 2 {
		return pid, status
	}
	task = pid + "/task/" + threads[1]
	content, _ = m.proc.ReadFile(task + "/status")
	return task, string(content)
}

type fileID struct{ device, inode uint64 }

// addNamelessFiles counts open files that no folder shows: memory files, and
// those deleted from a Keep folder.
func (m *meter) addNamelessFiles(task string, counted map[fileID]bool, used *usage) {
	dir, err := m.proc.Open(task + "/fd")
	if err != nil {
		return
	}
	defer dir.Close()
	descriptors, _ := dir.Readdirnames(-1)
	buffer := make([]byte, unix.PathMax)
	for _, descriptor := range descriptors {
		n, err := unix.Readlinkat(int(dir.Fd()), descriptor, buffer)
		if err != nil {
			continue
		}
		target, deleted := strings.CutSuffix(string(buffer[:n]), " (deleted)")
		var stat unix.Stat_t
		if !deleted || unix.Fstatat(int(dir.Fd()), descriptor, &stat, 0) != nil || counted[fileID{stat.Dev, stat.Ino}] {
			continue
		}
		counted[fileID{stat.Dev, stat.Ino}] = true
		if strings.HasPrefix(target, "/memfd:") {
			used.memory += stat.Blocks * blockSize
		} else if slices.ContainsFunc(m.keeps, func(k keep) bool { return strings.HasPrefix(target, k.at+"/") }) {
			used.disk += stat.Blocks * blockSize
		}
	}
}

// numbers lists the process or thread ids in a folder of /proc.
func (m *meter) numbers(folder string) ([]string, error) {
	dir, err := m.proc.OpenFile(folder, syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(-1)
	return slices.DeleteFunc(names, func(name string) bool { return name[0] < '0' || name[0] > '9' }), err
}

// sumFields adds up the named lines of a file such as /proc/PID/status.
func sumFields(text string, names ...string) (sum int64) {
	for line := range strings.Lines(text) {
		if name, value, _ := strings.Cut(line, ":"); slices.Contains(names, name) {
			n, _ := strconv.ParseInt(strings.Trim(value, " \tkB\n"), 10, 64)
			sum += n
		}
	}
	return sum
}
