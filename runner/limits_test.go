package runner

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func wantExceeded(t *testing.T, result Result, phrase string) {
	t.Helper()
	if result.Exceeded != phrase || result.ExitCode == 0 {
		t.Errorf("exceeded %q with exit status %d, want %q; output:\n%s", result.Exceeded, result.ExitCode, phrase, result.Output)
	}
}

func TestTimeIsBounded(t *testing.T) {
	c := shell("trap '' TERM; sleep 5")
	c.Limits.Time = 100 * time.Millisecond
	wantExceeded(t, run(t, newRunner(t), c), "ran longer than 100ms")
}

func TestMemoryIsBounded(t *testing.T) {
	r := newRunner(t)
	for name, test := range map[string]struct{ role, script string }{
		"one process":         {"allocate", "role 128"},
		"sum of processes":    {"allocate", "role 40 & role 40 & role 40"},
		"process and files":   {"allocate", "head -c 30M /dev/zero | tee /tmp/a > /dev/shm/a; role 50"},
		"file without a name": {"memory-file", "role"},
	} {
		t.Run(name, func(t *testing.T) {
			c := play(t, test.role)
			c.Argv, c.Limits.Memory = shell(test.script).Argv, 96<<20
			wantExceeded(t, run(t, r, c), "used more than 96 MiB of memory")
		})
	}
}

func TestReservedAndSharedMemoryIsNotCharged(t *testing.T) {
	r := newRunner(t)
	reserving := play(t, "reserve")
	forking := shell("big=$(head -c 8M /dev/zero | tr '\\0' a); for i in $(seq 20); do (sleep 0.5; :) & done; wait")
	for _, c := range []Command{reserving, forking} {
		c.Limits.Memory = 96 << 20
		succeed(t, r, c)
	}
}

func TestProcessesAreBounded(t *testing.T) {
	c := shell("for i in $(seq 30); do sleep 5 & done; wait")
	c.Limits.Processes = 20
	wantExceeded(t, run(t, newRunner(t), c), "ran more than 20 processes and threads")
}

func TestKernelBacksTheLimitsUp(t *testing.T) {
	c := shell("prlimit --nproc --fsize --core --raw --noheadings -o HARD; cat /proc/self/oom_score_adj; df -k --output=size /tmp | tail -1")
	c.Limits = Limits{Processes: 20, Disk: 8 << 20}
	wantEqual(t, strings.Join(strings.Fields(succeed(t, newRunner(t), c)), " "), "40 8388608 0 1000 16384")
}

func TestProcessLimitCountsOneSandbox(t *testing.T) {
	r := newRunner(t)
	small := shell("true | true")
	small.Limits.Processes = 5
	crowd := shell("for i in $(seq 30); do sleep 20 & done; echo up; wait")
	crowd.Tee = writerFunc(func([]byte) (int, error) {
		result, err := r.Run(t.Context(), small)
		return 0, fmt.Errorf("beside the crowd: %d %v", result.ExitCode, err) //nolint:errorlint // compared as text
	})
	_, err := r.Run(t.Context(), crowd)
	wantError(t, err, "beside the crowd: 0 <nil>")
}

func TestDiskIsBounded(t *testing.T) {
	r := newRunner(t)
	const fill = "for i in 1 2 3; do head -c 3M /dev/zero > $i; done; "
	overlay := func() []Mount { return []Mount{{At: Home, Layers: []string{layer(t, r, nil)}}} }
	keeping := func() []Mount { return []Mount{{At: Home, Keep: layer(t, r, nil)}} }
	for name, c := range map[string]Command{
		"temporary folder":      shell("cd /tmp; " + fill + "sleep 5"),
		"sum of folders":        shell("head -c 3M /dev/zero | tee a /tmp/a > /dev/shm/a; sleep 5"),
		"thrown-away overlay":   shell(fill+"sleep 5", overlay()...),
		"empty files":           shell("seq 9000 | xargs touch; sleep 5"),
		"one large file":        shell("truncate -s 1G a"),
		"kept, while running":   shell(fill+"sleep 5; rm 1 2 3", keeping()...),
		"kept, at the end":      shell(fill, keeping()...),
		"kept, unreadable":      shell("mkdir d; cd d; "+fill+"chmod 0 .", keeping()...),
		"kept, open but absent": shell("exec 3>a 4>b; rm a b; head -c 5M /dev/zero >&3; head -c 5M /dev/zero >&4; sleep 5", keeping()...),
	} {
		t.Run(name, func(t *testing.T) {
			c.Limits.Disk = 8 << 20
			wantExceeded(t, run(t, r, c), "wrote more than 8.0 MiB to disk")
		})
	}
}

func TestHugeOutputKeepsHeadAndTailInFlatMemory(t *testing.T) {
	r := newRunner(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	out := run(t, r, shell("echo first; head -c 500M /dev/zero; echo last")).Output
	runtime.ReadMemStats(&after)
	wantEqual(t, len(out) <= MaxOutput, true)
	wantEqual(t, bytes.HasPrefix(out, []byte("first\n")) && bytes.HasSuffix(out, []byte("last\n")), true)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 100<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestACutInOutputSplitsNoWord(t *testing.T) {
	var buffer headAndTail
	_, _ = buffer.Write(bytes.Repeat([]byte("secret123 \n"), MaxOutput/4))
	head, rest, _ := bytes.Cut(buffer.bytes(), []byte("[..."))
	_, tail, _ := bytes.Cut(rest, []byte("...]"))
	for word := range bytes.FieldsSeq(append(head, tail...)) {
		wantEqual(t, string(word), "secret123")
	}
}

func TestOutputIsWholeOrItsEndsWithTheGapCounted(t *testing.T) {
	var stream []byte
	for i := 0; len(stream) < 4*MaxOutput; i++ {
		stream = fmt.Appendf(stream, "%d.", i) // One long word, so the cut stays where it falls.
	}
	sizes := rapid.OneOf(rapid.IntRange(0, MaxOutput), rapid.SampledFrom([]int{1, headSize - 1, headSize, MaxOutput}))
	rapid.Check(t, func(t *rapid.T) {
		var buffer headAndTail
		written := 0
		for _, size := range rapid.SliceOfN(sizes, 0, 12).Draw(t, "writes") {
			n, _ := buffer.Write(stream[written:min(written+size, len(stream))])
			written += n
		}
		got, want := buffer.bytes(), stream[:written]
		if written > MaxOutput {
			gap := written - MaxOutput + markerRoom
			want = fmt.Appendf(nil, "%s\n[... %d bytes left out ...]\n%s", want[:headSize], gap, want[headSize+gap:])
		}
		if len(got) > MaxOutput || !bytes.Equal(got, want) {
			t.Fatalf("wrong %d bytes kept of %d", len(got), written)
		}
	})
}
