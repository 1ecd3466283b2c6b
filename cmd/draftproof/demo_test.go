package main

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/browsertest"
)

func TestDemo(t *testing.T) {
	w := newWorld(t)
	w.env = map[string]string{"PATH": os.Getenv("PATH"), "TMPDIR": w.dir, "HOME": w.dir}
	demo := w.command("demo", "--wait")
	demo.Stdout, demo.Stderr = &w.logs, &w.logs
	w.must(demo.Start())
	t.Cleanup(func() { _ = demo.Process.Kill() })
	var link []string
	w.until("the demo prints its link", func() bool {
		link = regexp.MustCompile(`(http://\S+)/auth/link\S+\n`).FindStringSubmatch(w.logs.String())
		return link != nil
	})
	contains(t, w.logs.String(), "local stand-in", "the model is a recording", "got 501, want 500", "Draft pull request #2",
		"**Proven**", "`TestRefundRoundsOnce` (new) | fails 3/3: `got 501, want 500`", "+\treturn share(total, percent)", "pull.create",
		"a guard stops the model at .github/workflows/debug.yml")

	tab := browsertest.Open(t)
	tab.Visit(link[0])
	tab.Shows("published", "proven", "halted")
	tab.Look("runs")
	for _, page := range []struct {
		name, path string
		shows      []string
	}{
		{"run", "/runs/1", []string{"Refunds are sometimes a cent too high", "got 501, want 500", "return share(total, percent)", "Each line is rounded by itself"}},
		{"run-halted", "/runs/2", []string{"The guard stopped the model at .github/workflows/debug.yml"}},
		{"audit", "/audit?run=2", []string{"guard.halt"}},
		{"alerts", "/alerts", []string{"halted"}},
		{"charts", "/charts", []string{"proven", "octo-org/billing"}},
	} {
		equal(t, tab.Visit(link[1]+page.path), http.StatusOK)
		tab.Shows(page.shows...)
		tab.Look(page.name)
	}
	tab.Visit(link[1] + "/audit?action=file.edit")
	tab.Follow("[data-rows] a")
	tab.Shows("total += line.Cents")
	tab.Look("row")

	w.must(demo.Process.Signal(os.Interrupt))
	w.must(demo.Wait())
	left, _ := filepath.Glob(filepath.Join(w.dir, "draftproof-demo-*"))
	equal(t, len(left), 0)
}

func TestDemoWaitsOnlyOnATerminal(t *testing.T) {
	for path, want := range map[string]bool{"/dev/ptmx": true, os.DevNull: false, filepath.Join(t.TempDir(), "log"): false} {
		out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|syscall.O_NOCTTY, 0o600)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, isTerminal(out), want)
		_ = out.Close()
	}
	var out strings.Builder
	offerPages(t.Context(), &out, nil, false)
	contains(t, out.String(), "demo --wait")
}
