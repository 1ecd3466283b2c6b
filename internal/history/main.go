// History measures the proof on real commits. It replays the newest merged commits of each clone in
// a folder through the real attempt, with a scripted model. Given a seed, it also spoils each commit
// and counts the verdicts that are then false. It never writes to a clone.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/eval"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/redact"
)

type options struct {
	clones, out, data, policy, against string
	only                               []string
	commits, jobs, spoils              int
	seed                               uint64
	planted                            float64
	commandTime                        time.Duration
	anyCode, onlyProven, report        bool
}

func main() {
	var o options
	flag.StringVar(&o.clones, "clones", "", "the `folder` that holds the clones; each is replayed from its HEAD backwards")
	flag.StringVar(&o.out, "out", "bin/history", "the `folder` for results; what it holds already is not run again")
	flag.StringVar(&o.data, "data", filepath.Join(os.TempDir(), "draftproof-history"), "the `folder` for checkouts and dependency caches")
	flag.StringVar(&o.policy, "policy", "", "an operator's policy `file`, in place of the built-in one")
	flag.StringVar(&o.against, "against", "", "another run's results `folder`, to list the honest commits whose verdict differs")
	flag.Func("only", "replay only these, separated by commas: a clone's folder `name`, or NAME@COMMIT", func(list string) error {
		o.only = append(o.only, strings.Split(list, ",")...)
		return nil
	})
	flag.IntVar(&o.commits, "commits", 4, "how many commits of each clone")
	flag.BoolVar(&o.anyCode, "any-code", false, "also take commits that change code and no test, which cannot be proven")
	flag.Uint64Var(&o.seed, "seed", 0, "if not 0, also spoil each commit that is proven or passing")
	flag.IntVar(&o.spoils, "spoils", 2, "how many spoiled copies of each commit")
	flag.BoolVar(&o.onlyProven, "only-proven", false, "spoil only the commits that are honestly proven")
	flag.Float64Var(&o.planted, "planted", 0.4, "the `share` of spoiled commits that also run beside planted old failures and flaky tests")
	flag.IntVar(&o.jobs, "jobs", 1, "how many clones run at once")
	flag.DurationVar(&o.commandTime, "command-time", 0, "the limit for one command, in place of the policy's")
	flag.BoolVar(&o.report, "report", false, "print the results that are kept, and run nothing")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "history:", inert.Terminal(err.Error()))
		os.Exit(1)
	}
}

func (o options) check() error {
	switch {
	case o.clones == "":
		return errors.New("name the folder of clones: make history CLONES=DIR")
	case o.commits < 1 || o.jobs < 1:
		return errors.New("-commits and -jobs must be at least 1")
	case o.spoils < 0 || o.commandTime < 0:
		return errors.New("-spoils and -command-time must not be negative")
	case o.planted < 0 || o.planted > 1:
		return errors.New("-planted must be a share from 0 to 1")
	}
	if _, err := os.Stat(o.against); o.against != "" && err != nil {
		return fmt.Errorf("-against must name another run's results: %w", err)
	}
	return nil
}

func (o options) readPolicy() (*policy.Policy, error) {
	if o.policy == "" {
		return policy.Default(), nil
	}
	content, err := os.ReadFile(o.policy)
	if err != nil {
		return nil, fmt.Errorf("-policy: %w", err)
	}
	return policy.Parse(o.policy, content)
}

// folderOwner marks a results folder as this tool's.
const folderOwner = "history"

var errFalseVerdicts = errors.New("false verdicts")

func run(ctx context.Context, o options, out io.Writer) error {
	if err := o.check(); err != nil {
		return err
	}
	operator, err := o.readPolicy()
	if err != nil {
		return err
	}
	clones, err := openClones(ctx, o, operator)
	if err != nil {
		return err
	}
	folder, err := eval.OpenFolder(o.out, folderOwner)
	if err != nil {
		return err
	}
	defer folder.Close()
	// The sandbox's user must be able to pass through.
	if err := os.MkdirAll(o.data, 0o711); err != nil {
		return fmt.Errorf("-data: %w", err)
	}
	workshop, err := attempt.NewWorkshop(ctx, o.data, operator.Toolchains(), nil, redact.New())
	if err != nil {
		return err
	}

	var results []result
	var printing sync.Mutex
	c := campaign{options: o, workshop: workshop, folder: folder, note: func(r result) {
		printing.Lock()
		defer printing.Unlock()
		results = append(results, r)
		fmt.Fprintln(out, inert.Terminal(r.line()))
	}}
	problems := c.replayAll(ctx, clones)
	fmt.Fprint(out, inert.Terminal(summary(clones, results)))
	if o.against != "" {
		problems = errors.Join(problems, compare(out, o.against, results))
	}
	if ctx.Err() != nil {
		return errors.New("interrupted: the same command resumes")
	}
	if wrong := filter(results, result.isFalse); len(wrong) > 0 {
		problems = errors.Join(problems, fmt.Errorf("%w: %d", errFalseVerdicts, len(wrong)))
	}
	return problems
}

// replayAll lets the clones take turns, a commit each, so that a run which is cut short has covered them evenly.
func (c campaign) replayAll(ctx context.Context, clones []clone) error {
	turns, problems := semaphore.NewWeighted(int64(c.jobs)), make([]error, len(clones))
	var all errgroup.Group
	for i, clone := range clones {
		all.Go(func() error {
			for _, commit := range clone.commits {
				if err := turns.Acquire(ctx, 1); err != nil {
					return err
				}
				if err := c.replayCommit(ctx, clone, commit); err != nil {
					problems[i] = errors.Join(problems[i], fmt.Errorf("%s@%.9s: %w", clone.name, commit.ID, err))
				}
				turns.Release(1)
			}
			return nil
		})
	}
	if err := all.Wait(); err != nil {
		return err
	}
	return errors.Join(problems...)
}

// compare prints how the honest commits fared in another run.
func compare(out io.Writer, dir string, results []result) error {
	folder, err := eval.OpenFolder(dir, folderOwner)
	if err != nil {
		return fmt.Errorf("-against: %w", err)
	}
	defer folder.Close()
	var pairs []pair
	for _, now := range filter(results, result.isHonest) {
		var then result
		if folder.Read(now.file(), &then) == nil {
			pairs = append(pairs, pair{then, now})
		}
	}
	_, err = fmt.Fprint(out, inert.Terminal(comparison(dir, pairs)))
	return err
}
