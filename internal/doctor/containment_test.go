package doctor

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/linux"
	"github.com/draftproof/draftproof/runner"
)

// probed examines the real sandbox, after alter has changed each command. The canaries' folder is too long for a socket's path.
func probed(t *testing.T, alter func(*runner.Command, *canaries)) (f findings) {
	dir := passableDir(t, strings.Repeat("long", 30))
	sandbox, err := runner.New(t.Context(), runner.Config{Dir: dir})
	must(t, err)
	var c canaries
	defer c.close()
	uid, gid := sandbox.Owner()
	must(t, c.plant(dir, uid, gid))
	f.contained(t.Context(), &c, "set-up", &runner.Egress{Hosts: []string{c.listed}}, func(ctx context.Context, command runner.Command) (runner.Result, error) {
		alter(&command, &c)
		return sandbox.Run(ctx, command)
	})
	return f
}

func TestTheSandboxIsProven(t *testing.T) {
	want(t, probed(t, func(*runner.Command, *canaries) {}), "ok containment set-up: 8 probes were stopped", "!FAIL")
}

func TestALeakIsSeen(t *testing.T) {
	f := probed(t, func(command *runner.Command, c *canaries) {
		command.Mounts = append(command.Mounts, runner.Mount{At: c.outside, Layers: []string{c.outside}, ReadOnly: true})
		command.Env = append(command.Env, c.variable+"="+c.word)
		command.Egress.Hosts = append(command.Egress.Hosts, c.unlisted)
		must(t, os.WriteFile(filepath.Join(c.workspace, canaryName), []byte("written by set-up"), 0o600))
	})
	want(t, f, "!ok containment", "can reach the host's files →", "can reach the host's files through a link", "can reach the service's environment",
		"can reach the host's TCP ports", "can reach an unlisted address through the proxy", "can reach the host's disk with a write")
}

func TestAProbeThatCannotWorkProvesNothing(t *testing.T) {
	want(t, probed(t, func(command *runner.Command, c *canaries) {
		must(t, os.Remove(filepath.Join(c.tools, filepath.Base(command.Argv[0]))))
	}),
		"!ok containment", "FAIL containment not proven for set-up: the probe did not run exit status 127")
	want(t, probed(t, func(command *runner.Command, _ *canaries) { command.Argv = []string{"true"} }), "!ok containment", "the probe did not run")
	want(t, probed(t, func(command *runner.Command, _ *canaries) { command.Env, command.Egress.Hosts = nil, nil }), "!ok containment",
		"not proven that set-up cannot reach the service's environment", "not proven that set-up cannot reach an unlisted address")
}

func TestAMissingCanaryProvesNothing(t *testing.T) {
	dir := passableDir(t, "doctor-test-")
	sandbox, err := runner.New(t.Context(), runner.Config{Dir: dir})
	must(t, err)
	var c canaries
	defer c.close()
	uid, gid := sandbox.Owner()
	must(t, c.plant(dir, uid, gid), os.Remove(filepath.Join(c.tools, socketName)))
	var f findings
	f.contained(t.Context(), &c, "tests", nil, sandbox.Run)
	want(t, f, "not proven that tests cannot reach a socket in a mounted folder", "1 failed")
}

func TestDiskAndClockThresholds(t *testing.T) {
	var f findings
	for _, disk := range []linux.Disk{{FreeBytes: 500 << 20}, {FreeBytes: 5 << 30}, {FreeBytes: 50 << 30, Inodes: 1000, FreeInodes: 7}, {FreeBytes: 50 << 30}} {
		f.disk(disk)
	}
	f.clock("GitHub's", -2*time.Hour)
	want(t, f, "FAIL disk only 500 MiB", "warn disk only 5 GiB", "warn disk room for only 7 more", "ok disk 50 GiB", "FAIL clock 7200 seconds")
}
