// Guardswitch shows that the tests of the guards can fail. It switches each guard off in turn, in a
// scratch copy of its file, and requires that the guard's test then fails by an assertion.
// Run it from the repository's root. No file there is changed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// atOnce keeps the machine busy while one test waits for its database.
const atOnce = 2

func main() {
	only := flag.String("only", "", "switch only the guards whose names match this regular expression")
	flag.Parse()
	if err := run(*only); err != nil {
		fmt.Fprintln(os.Stderr, "guardswitch:", err)
		os.Exit(1)
	}
}

func run(only string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	chosen := slices.DeleteFunc(guards(), func(g guard) bool { return !wanted.MatchString(g.name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no guard's name matches %q: they are listed in internal/guardswitch/guards.go", only)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "guardswitch-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	b := bench{dir}
	if err := b.checkTestsPass(ctx, chosen); err != nil {
		return err
	}
	var caught atomic.Int32
	var switches errgroup.Group
	switches.SetLimit(atOnce)
	for _, g := range chosen {
		switches.Go(func() error {
			if err := b.switchOff(ctx, g); err == nil {
				caught.Add(1)
				fmt.Printf("caught  %2d %s\n", g.promise, g.name)
			} else if ctx.Err() == nil {
				fmt.Printf("MISSED  %2d %s: %v\n", g.promise, g.name, err)
			}
			return ctx.Err()
		})
	}
	if err := switches.Wait(); err != nil {
		return err
	}
	fmt.Printf("%d of %d guards failed their test when switched off\n", caught.Load(), len(chosen))
	if int(caught.Load()) < len(chosen) {
		return errors.New("a guard's test does not show that the guard is gone")
	}
	return nil
}
