// Command draftproof turns a labelled GitHub issue into a tested draft pull request.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/alecthomas/kong"
	kongcompletion "github.com/jotaen/kong-completion"
	xterm "golang.org/x/term"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/release"
)

type cli struct {
	Serve   serveCommand   `cmd:"" help:"Run the service."`
	Demo    demoCommand    `cmd:"" help:"Watch one issue become a pull request, with no account or key."`
	Doctor  doctorCommand  `cmd:"" help:"Check the set-up, prove the sandbox, and give a remedy for each fault."`
	Try     tryCommand     `cmd:"" help:"Work on an issue in a local repository, without GitHub."`
	Prove   proveCommand   `cmd:"" help:"Give the proof for your own commits in a local repository, with no model."`
	Eval    evalCommand    `cmd:"" help:"Measure a model on a file of real bugs."`
	Runs    runsCommand    `cmd:"" help:"List runs, or resolve one."`
	Audit   auditCommand   `cmd:"" help:"List what is on the record."`
	Verify  verifyCommand  `cmd:"" help:"Check a pull request's receipt against a clone, offline."`
	Pause   pauseCommand   `cmd:"" help:"Stop all work, or one repository's, before its next outside effect."`
	Resume  resumeCommand  `cmd:"" help:"Lift a pause."`
	Keys    keysCommand    `cmd:"" help:"Print or rotate the keys that sign checkpoints and receipts."`
	Policy  policyCommand  `cmd:"" help:"Check the policy and a repository's file, and explain the decision for a path."`
	Migrate migrateCommand `cmd:"" help:"Bring the database up to date. serve does this too."`
	Backup  backupCommand  `cmd:"" help:"Write the database, keys and stored settings to one file, while the service runs."`
	Restore restoreCommand `cmd:"" help:"Fill an empty database and data folder from a backup."`
	Version versionCommand `cmd:"" help:"Print the version."`

	Completion completionCommand `cmd:"" help:"Print the lines that give a shell tab completion, for its start-up file."`
}

// terminal is where a command writes.
type terminal struct{ out, err io.Writer }

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && xterm.IsTerminal(int(file.Fd()))
}

// exitStatus ends a command that has already said why.
type exitStatus int

const (
	exitFault      exitStatus = 1
	exitFallsShort exitStatus = 3
	exitCannotTest exitStatus = 4
	exitHalted     exitStatus = 5
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal has begun a graceful stop, a second one kills.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], terminal{os.Stdout, os.Stderr}))
}

func newParser(ctx context.Context, term terminal) *kong.Kong {
	return kong.Must(&cli{},
		kong.Name("draftproof"), kong.Description("Label a GitHub issue, get a tested draft pull request."),
		kong.Writers(term.out, term.err), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"data_dir": defaultDataDir(), "states": stateNames()},
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(term),
	)
}

func run(ctx context.Context, args []string, term terminal) (exitCode int) {
	parser := newParser(ctx, term)
	// A shell that wants completions sets COMP_LINE, and this answers and exits.
	kongcompletion.Register(parser)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err == nil {
		err = refuseRepeats(command)
	}
	if err != nil {
		fmt.Fprintf(term.err, "draftproof: %s\nFor the usage, add --help.\n", inert.Terminal(err.Error()))
		return 2
	}
	err = command.Run()
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	} else if err != nil && ctx.Err() != nil {
		fmt.Fprintln(term.err, "draftproof: interrupted")
		return 130
	} else if err != nil {
		fmt.Fprintf(term.err, "draftproof: %s\n", inert.Terminal(err.Error()))
		return 1
	}
	return 0
}

// refuseRepeats keeps a second value from silently replacing the first.
func refuseRepeats(command *kong.Context) error {
	seen := map[*kong.Flag]bool{}
	for _, step := range command.Path {
		if step.Flag == nil || step.Flag.IsCumulative() || step.Flag.IsBool() {
			continue
		}
		if seen[step.Flag] {
			return fmt.Errorf("--%s is given twice, and takes one value", step.Flag.Name)
		}
		seen[step.Flag] = true
	}
	return nil
}

type versionCommand struct{}

func (versionCommand) Run(term terminal) error {
	_, err := fmt.Fprintf(term.out, "draftproof %s, built with %s for %s/%s\n", release.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
