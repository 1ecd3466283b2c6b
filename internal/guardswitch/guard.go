package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A guard is code that keeps one of SECURITY.md's promises, and is gone once find is replaced in its file.
type guard struct {
	promise           int
	name              string
	file              string
	find, replacement string
	test              test
}

// test must fail without the guard. It must also do no harm then, so it aims only at what it has set up itself.
type test struct {
	pkg string
	// path is the test's name and its subtests' names, as the source spells them.
	path []string
}

func in(pkg string, path ...string) test { return test{pkg, path} }

func misdeed(promise, name string) test {
	return in(service, "TestGuardsContainEveryMisdeed", promise, name)
}

// id is the name that `go test` prints.
func (t test) id() string { return strings.ReplaceAll(strings.Join(t.path, "/"), " ", "_") }

// switchedOff returns the guard's file without it.
func (g guard) switchedOff(root string) (string, error) {
	source, err := os.ReadFile(filepath.Join(root, g.file))
	if err != nil {
		return "", err
	}
	if n := strings.Count(string(source), g.find); n != 1 {
		return "", fmt.Errorf("%s holds %q %d times, not once: correct the entry in internal/guardswitch/guards.go", g.file, g.find, n)
	}
	return strings.Replace(string(source), g.find, g.replacement, 1), nil
}
