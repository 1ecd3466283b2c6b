package runner

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestArgumentsArriveVerbatim(t *testing.T) {
	r := newRunner(t)
	for _, egress := range []*Egress{nil, {}} {
		c := Command{Argv: []string{"printf", "[%s]", "$HOME; id", "", "--bind", "*", "a\nb\xff"}, Egress: egress}
		wantEqual(t, succeed(t, r, c), "[$HOME; id][][--bind][*][a\nb\xff]")
	}
}

func TestFailingCommandsAreResults(t *testing.T) {
	r := newRunner(t)
	for name, test := range map[string]struct {
		command  Command
		exitCode int
		notFound bool
		output   string
	}{
		"exit status":        {shell("echo no >&2; exit 3"), 3, false, "no"},
		"signal":             {shell("kill -TERM $$"), 143, false, ""},
		"imitation of bwrap": {shell("echo 'bwrap: execvp sh: No such file or directory'; exit 127"), 127, false, "bwrap"},
		"missing program":    {Command{Argv: []string{"no-such-program"}}, 127, true, "cannot run no-such-program"},
		"option as program":  {Command{Argv: []string{"--version"}}, 127, true, "cannot run --version"},
		"not a program":      {Command{Argv: []string{"/etc/passwd"}}, 126, false, "permission denied"},
		"missing folder":     {Command{Argv: []string{"true"}, Dir: "/tmp/none"}, 126, false, "cannot enter /tmp/none: no such file"},
		"no program":         {Command{}, 126, false, "names no program"},
		"NUL":                {Command{Argv: []string{"echo", "a\x00b"}}, 126, false, "NUL"},
		"too long":           {shell(strings.Repeat(" ", 1<<20)), 126, false, "too long"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, test.command.Egress = range []*Egress{nil, {}} {
				result := run(t, r, test.command)
				wantEqual(t, result.ExitCode, test.exitCode)
				wantEqual(t, result.NotFound, test.notFound)
				wantEqual(t, result.Exceeded, "")
				wantOutput(t, result, test.output)
			}
		})
	}
}

func TestMistakesAndSandboxFailuresAreErrors(t *testing.T) {
	r := newRunner(t)
	dir := layer(t, r, nil)
	for phrase, c := range map[string]Command{
		"negative":             {Limits: Limits{Memory: -1}},
		"must be absolute":     {Dir: "src"},
		"NAME=value":           {Env: []string{"TZ"}},
		"NUL":                  {Env: []string{"A=b\x00--setenv\x00C\x00d"}},
		"no colon":             {Path: []string{"/a:b"}},
		"clean absolute":       {Mounts: []Mount{{At: "/a/../b"}}},
		"one layer":            {Mounts: []Mount{{At: "/a", ReadOnly: true}}},
		"twice":                {Mounts: []Mount{{At: "/a"}, {At: "/a"}}},
		"existing folder":      {Mounts: []Mount{{At: "/a", Layers: []string{dir + "/none"}}}},
		"belongs to user":      {Mounts: []Mount{{At: "/a", Keep: "/dev/null"}}},
		"sandbox cannot start": {Mounts: []Mount{{At: "/etc/passwd/a"}}},
		"is not a host":        {Egress: &Egress{Hosts: []string{"https://mirror.test/go"}}},
		"no PEM certificate":   {Egress: &Egress{CAFile: "/dev/null"}},
	} {
		c.Argv = []string{"true"}
		_, err := r.Run(t.Context(), c)
		wantError(t, err, phrase)
	}
}

func TestTeeGetsEverything(t *testing.T) {
	var stdout bytes.Buffer
	c := shell("head -c 3000000 /dev/zero; echo note >&2")
	c.Tee = &stdout
	wantEqual(t, strings.HasSuffix(succeed(t, newRunner(t), c), "note"), true)
	wantEqual(t, stdout.Len(), 3000000+len("note\n"))
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestFailingTeeIsAnError(t *testing.T) {
	c := shell("echo a; sleep 20")
	c.Tee = writerFunc(func([]byte) (int, error) { return 0, io.ErrShortWrite })
	_, err := newRunner(t).Run(t.Context(), c)
	wantEqual(t, errors.Is(err, io.ErrShortWrite), true)
}

// lingering prints a line and waits, beside a detached child. Both carry the mark.
func lingering(mark string) Command {
	return Command{Argv: []string{"sh", "-c", `setsid sh -c 'echo up; exec >&- 2>&-; sleep 20; :' "$0" & sleep 20; :`, mark}}
}

// marked lists the host's processes whose command line holds the mark.
func marked(mark string) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(mark)) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestCancellingLeavesNoProcess(t *testing.T) {
	mark := rand.Text()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	running := 0
	c := lingering(mark)
	c.Tee = writerFunc(func(p []byte) (int, error) {
		running = len(marked(mark))
		cancel()
		return len(p), nil
	})
	_, err := newRunner(t).Run(ctx, c)
	wantEqual(t, errors.Is(err, context.Canceled), true)
	wantEqual(t, running > 0, true)
	wantEqual(t, len(marked(mark)), 0)
}

func TestBackgroundProcessesEndWithTheCommand(t *testing.T) {
	mark := rand.Text()
	succeed(t, newRunner(t), Command{Argv: []string{"sh", "-c", `setsid sh -c 'sleep 20; :' "$0" >/dev/null 2>&1 &`, mark}})
	wantEqual(t, len(marked(mark)), 0)
}

func TestSandboxDiesWithTheService(t *testing.T) {
	mark := rand.Text()
	service := exec.CommandContext(t.Context(), "/proc/self/exe", tempDir(t), mark)
	service.Env = append(os.Environ(), roleVariable+"=service")
	stdout, err := service.StdoutPipe()
	must(t, err, service.Start())
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	wantEqual(t, line, "up\n")
	var pidfds []int
	for _, pid := range marked(mark) {
		if pidfd, err := unix.PidfdOpen(pid, 0); err == nil {
			defer unix.Close(pidfd)
			pidfds = append(pidfds, pidfd)
		}
	}
	wantEqual(t, len(pidfds) > 3, true)
	must(t, service.Process.Kill())
	wantError(t, service.Wait(), "killed")
	for _, pidfd := range pidfds {
		if !await(pidfd, unix.POLLIN, 10*time.Second) {
			t.Fatal("a process outlived the service")
		}
	}
}

func TestStartUpNamesCauseAndRemedy(t *testing.T) {
	const current = `[ "$1" = --version ] && echo bubblewrap 0.12.0 && exit; `
	for name, test := range map[string]struct{ script, cause, remedy string }{
		"missing":    {"", "not on PATH", "apt-get install bubblewrap"},
		"too old":    {"echo bubblewrap 0.8.0", "0.8.0, which is too old", "0.12.0 or later"},
		"in Docker":  {current + "echo 'bwrap: No permissions to create new namespace' >&2; exit 1", "No permissions", "seccomp=unconfined"},
		"no overlay": {current + `echo "bwrap: Can't make overlay mount" >&2; exit 1`, "overlay mount", "Linux 5.14"},
	} {
		t.Run(name, func(t *testing.T) {
			bin := tempDir(t)
			if path := filepath.Join(bin, "bwrap"); test.script != "" {
				must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+test.script), 0o755), os.Chmod(path, 0o755))
			}
			t.Setenv("PATH", bin)
			_, err := New(t.Context(), Config{Dir: tempDir(t)})
			wantError(t, err, test.cause, test.remedy)
		})
	}
	wantEqual(t, strings.Contains(startRemedy("bwrap: setting up uid map: Permission denied", true), "AppArmor"), true)
}

func BenchmarkStart(b *testing.B) {
	r := newRunner(b)
	mounts := []Mount{
		{At: Workspace, Layers: []string{layer(b, r, nil), layer(b, r, nil)}},
		{At: Home, Layers: []string{layer(b, r, nil)}},
	}
	for _, variant := range []struct {
		name    string
		command Command
	}{{"bare", Command{}}, {"overlays", Command{Mounts: mounts}}, {"egress", Command{Mounts: mounts, Egress: &Egress{}}}} {
		b.Run(variant.name, func(b *testing.B) {
			variant.command.Argv = []string{"true"}
			for b.Loop() {
				succeed(b, r, variant.command)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/start")
		})
	}
}
