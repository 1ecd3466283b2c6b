//go:build linux

package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"
)

const (
	// Looks begin often, to catch short commands, and slow to a steady pace.
	firstPause  = 4 * time.Millisecond
	steadyPause = 50 * time.Millisecond
	// restFactor stretches the pause after a slow look, to keep watching cheap.
	restFactor   = 10
	longestPause = 500 * time.Millisecond
	// maxBlindness is how long a sandbox may live on after it cannot be measured.
	maxBlindness = 5 * time.Second
)

// withHeadroom places the kernel's hard stop above a limit. A command that hit
// it at the limit itself would fail between two looks, with no limit to name.
func withHeadroom(limit int64) int64 { return 2 * min(limit, math.MaxInt64/4) }

// watchdog holds a sandbox to its limits without cgroups, which few hosts
// delegate. It must run as the sandbox's user.
//
// Memory has no rlimit: that would count reserved addresses, which runtimes and
// sanitizers take by the terabyte, and would miss a sum over processes.
type watchdog struct {
	init   int // the sandbox's process 1, as the host numbers it
	gate   *gate
	limits Limits
	tmpfs  []string
	keeps  keeps

	meter *meter       // nil until the first look
	kept  atomic.Int64 // bytes in Keep folders
}

// watch lets the command start and returns when it exits, ctx ends, or a limit is exceeded.
func (w *watchdog) watch(ctx context.Context, exited <-chan struct{}) (exceeded string, err error) {
	if err := w.admit(); err != nil {
		select {
		case <-exited: // bwrap gave up, and its reason is the better one
			return "", nil
		case <-time.After(time.Second):
			return "", err
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	var walker sync.WaitGroup
	defer walker.Wait()
	defer cancel(nil)
	walker.Go(func() { cancel(w.followKeeps(ctx)) })

	deadline := time.After(w.limits.Time)
	lastSeen := time.Now()
	for pause := firstPause; ; {
		select {
		case <-exited:
			return "", nil
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case <-deadline:
			return fmt.Sprintf("ran longer than %s", w.limits.Time), nil
		case <-time.After(pause):
		}
		began := time.Now()
		exceeded, err := w.look()
		switch {
		case exceeded != "":
			return exceeded, nil
		case err == nil:
			lastSeen = time.Now()
		case time.Since(lastSeen) > maxBlindness: // a dying sandbox cannot be measured either
			return "", err
		}
		pause = max(min(2*pause, steadyPause), min(restFactor*time.Since(began), longestPause))
	}
}

// admit sets the limits that the kernel enforces, then opens the gate. Set on
// init, inside the user namespace, the process limit counts this sandbox alone.
func (w *watchdog) admit() error {
	for resource, limit := range map[int]uint64{
		unix.RLIMIT_NPROC: uint64(withHeadroom(int64(w.limits.Processes))),
		unix.RLIMIT_FSIZE: uint64(w.limits.Disk),
		unix.RLIMIT_CPU:   uint64(withHeadroom(int64(w.limits.Time/time.Second)+1)) * uint64(runtime.NumCPU()),
		unix.RLIMIT_CORE:  0,
	} {
		var current unix.Rlimit
		if err := unix.Prlimit(w.init, resource, nil, &current); err != nil {
			return os.NewSyscallError("prlimit", err)
		}
		limit = min(limit, current.Max)
		if err := unix.Prlimit(w.init, resource, &unix.Rlimit{Cur: limit, Max: limit}, nil); err != nil {
			return os.NewSyscallError("prlimit", err)
		}
	}
	// Should the host run out of memory between two looks, the sandbox goes first.
	if err := os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", w.init), []byte("1000"), 0); err != nil {
		return err
	}
	return w.gate.open()
}

func (w *watchdog) look() (exceeded string, err error) {
	if w.meter == nil {
		if w.meter, err = openMeter(w.init, w.tmpfs, w.keeps); err != nil {
			return "", err
		}
	}
	used, err := w.meter.read(w.limits.Memory)
	switch {
	case err != nil:
		return "", err
	case used.disk+w.kept.Load() >= w.limits.Disk:
		return w.diskExceeded(), nil
	case used.tasks > int64(w.limits.Processes):
		return fmt.Sprintf("ran more than %d processes and threads", w.limits.Processes), nil
	case used.memory > w.limits.Memory:
		return fmt.Sprintf("used more than %s of memory", humanize.IBytes(uint64(w.limits.Memory))), nil
	}
	return "", nil
}

// followKeeps measures the Keep folders apart, as a walk can take seconds.
func (w *watchdog) followKeeps(ctx context.Context) error {
	for pause := steadyPause; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		began := time.Now()
		size, err := w.keeps.size(w.limits.Disk)
		if err != nil && !errors.Is(err, fs.ErrPermission) { // the command changed a mode under our feet
			return err
		}
		w.kept.Store(size)
		pause = max(steadyPause, restFactor*time.Since(began))
	}
}

// lastLook finds a command that filled its disk and ended between two looks.
func (w *watchdog) lastLook(exitCode int) (exceeded string, err error) {
	var size int64
	var walker sync.WaitGroup // off this thread, whose user may be barred from the folders' parents
	walker.Go(func() { size, err = w.keeps.size(w.limits.Disk) })
	if walker.Wait(); err != nil {
		return "", err
	}
	if w.meter != nil {
		files, err := w.meter.filesInMemory()
		if err != nil {
			return "", err
		}
		size += files
	}
	if size >= w.limits.Disk || exitCode == exitSignal+int(unix.SIGXFSZ) {
		return w.diskExceeded(), nil
	}
	return "", nil
}

func (w *watchdog) diskExceeded() string {
	return fmt.Sprintf("wrote more than %s to disk", humanize.IBytes(uint64(w.limits.Disk)))
}

func (w *watchdog) close() {
	if w.meter != nil {
		w.meter.close()
	}
}
