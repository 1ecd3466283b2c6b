package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	// service is the package whose tests build the binary that they run.
	service = "cmd/draftproof"
	timeout = "10m"
	// gaveUp is how those tests end a wait, which a slow machine can cause as well.
	gaveUp = "gave up waiting"

	shownBytes = 2000
)

// bench runs tests, with its scratch files in dir.
type bench struct{ dir string }

// serviceTests is built once, since a switch needs to reach only the binary that it builds.
func (b bench) serviceTests() string { return filepath.Join(b.dir, "service.test") }

// checkTestsPass makes sure that a failure will be the switch's doing.
func (b bench) checkTestsPass(ctx context.Context, guards []guard) error {
	tests := map[string][]string{}
	for _, g := range guards {
		tests[g.test.pkg] = append(tests[g.test.pkg], g.test.id())
	}
	if tests[service] != nil {
		if output, err := exec.CommandContext(ctx, "go", "test", "-vet=off", "-c", "-o", b.serviceTests(), "./"+service).CombinedOutput(); err != nil {
			return fmt.Errorf("build the tests, from the repository's root: %w\n%s", err, output)
		}
	}
	for _, pkg := range slices.Sorted(maps.Keys(tests)) {
		output := b.test(ctx, pkg, "", tests[pkg]...)
		for _, id := range tests[pkg] {
			if !strings.Contains(output, "--- PASS: "+id+" (") {
				return fmt.Errorf("%s does not pass with every guard on:\n%s", id, head(output))
			}
		}
	}
	return nil
}

// switchOff returns nil if the guard's test notices.
func (b bench) switchOff(ctx context.Context, g guard) error {
	source, err := g.switchedOff(".")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(b.dir, "")
	if err != nil {
		return err
	}
	original, pathErr := filepath.Abs(g.file)
	scratch, overlay := filepath.Join(dir, "switched.go"), filepath.Join(dir, "overlay.json")
	replace, jsonErr := json.Marshal(map[string]any{"Replace": map[string]string{original: scratch}})
	if err := errors.Join(pathErr, jsonErr, os.WriteFile(scratch, []byte(source), 0o600), os.WriteFile(overlay, replace, 0o600)); err != nil {
		return err
	}
	return checkFailed(g.test.id(), b.test(ctx, g.test.pkg, overlay, g.test.id()))
}

// checkFailed accepts only a failed assertion: no build error, panic or timeout.
func checkFailed(id, output string) error {
	switch {
	case strings.Contains(output, "--- PASS: "+id+" ("):
		return fmt.Errorf("%s still passes", id)
	case !strings.Contains(output, "--- FAIL: "+id+" ("), strings.Contains(output, "\npanic: "), strings.Contains(output, gaveUp):
		return fmt.Errorf("%s did not fail by an assertion:\n%s", id, head(output))
	}
	return nil
}

// test returns what the tests printed, which says more than their exit status.
func (b bench) test(ctx context.Context, pkg, overlay string, ids ...string) string {
	var patterns []string
	for _, id := range ids {
		patterns = append(patterns, "^"+strings.ReplaceAll(regexp.QuoteMeta(id), "/", "$/^")+"$")
	}
	flags := []string{"-test.v", "-test.count=1", "-test.timeout=" + timeout, "-test.run=" + strings.Join(patterns, "|")}
	command := exec.CommandContext(ctx, "go", append([]string{"test", "-vet=off", "."}, flags...)...)
	if pkg == service {
		command = exec.CommandContext(ctx, b.serviceTests(), flags...)
	}
	command.Dir = pkg
	if overlay != "" {
		command.Env = append(command.Environ(), "GOFLAGS="+os.Getenv("GOFLAGS")+" -overlay="+overlay)
	}
	output, err := command.CombinedOutput()
	return fmt.Sprintf("%s\n%v", output, err)
}

var progress = regexp.MustCompile(`(?m)^=== .*\n`)

func head(output string) string {
	output = progress.ReplaceAllString(output, "")
	return output[:min(len(output), shownBytes)]
}
