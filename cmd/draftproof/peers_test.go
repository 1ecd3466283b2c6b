package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var peersDir = flag.String("peers", "../../bin/peers", "where scripts/peers has installed the programs to compare with")

func peerFile(b *testing.B, pattern string) string {
	b.Helper()
	dir, _ := filepath.Abs(*peersDir)
	found, _ := filepath.Glob(filepath.Join(dir, pattern))
	if len(found) == 0 {
		b.Fatalf("there is no %s in %s: run scripts/peers", pattern, dir)
	}
	return found[0]
}

// figures are each side's samples, by what was measured.
type figures struct {
	b       *testing.B
	names   []string
	samples map[string][]float64
}

func newFigures(b *testing.B) *figures {
	f := &figures{b: b, samples: map[string][]float64{}}
	b.Cleanup(f.print)
	return f
}

func (f *figures) add(name string, sample float64) {
	if f.samples[name] == nil {
		f.names = append(f.names, name)
	}
	f.samples[name] = append(f.samples[name], sample)
}

func (f *figures) time(name string, took time.Duration) { f.add(name+", ms", took.Seconds()*1000) }

func (f *figures) print() {
	fmt.Printf("\n%s: median (least to most) of n\n", f.b.Name())
	for _, name := range f.names {
		all := slices.Sorted(slices.Values(f.samples[name]))
		fmt.Printf("  %-58s %9.1f (%.1f to %.1f) of %d\n", name, all[len(all)/2], all[0], all[len(all)-1], len(all))
	}
}

// timed runs a command to its end, which must be a success.
func timed(b *testing.B, command *exec.Cmd) time.Duration {
	b.Helper()
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	start := time.Now()
	if err := command.Run(); err != nil {
		b.Fatalf("%.300s: %v\n%s", command, err, output.Bytes()[max(0, output.Len()-3000):])
	}
	return time.Since(start)
}

func commandIn(b *testing.B, dir string, argv ...string) *exec.Cmd {
	command := exec.CommandContext(b.Context(), argv[0], argv[1:]...)
	command.Dir, command.Env = dir, os.Environ()
	return command
}

func sourcePath(i int) string { return fmt.Sprintf("src/part%03d/file%05d.txt", i/25, i) }

// sourceFiles fills the calculator up to that many files, of 120 lines and 4 kB each.
func sourceFiles(count int) map[string]string {
	files := map[string]string{}
	for i := range count - len(calculator) {
		var text strings.Builder
		for f := range 20 {
			fmt.Fprintf(&text, "// step%dx%d scales an amount and rounds it.\nfunc step%[1]dx%[2]d(amount int64, rate float64) int64 {\n"+
				"\tscaled := float64(amount) * rate * %[2]d.5\n\treturn int64(math.Round(scaled))\n}\n\n", i, f)
		}
		files[sourcePath(i)] = text.String()
	}
	return files
}

// onlyOnce keeps a benchmark that takes its own samples from being called again with a larger b.N.
func onlyOnce(b *testing.B) {
	for b.Loop() {
		continue
	}
}
