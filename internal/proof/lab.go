package proof

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"go.opentelemetry.io/otel/attribute"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/telemetry"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// Lab runs one project's commands on views of one base commit.
// Call [Lab.SetUp] first and [Lab.Close] last.
type Lab struct {
	Runner   *runner.Runner
	Store    *workspace.Store
	Checkout *workspace.Checkout
	Linked   workspace.Linked
	Project  toolchain.Project
	// NeedsTest is false for files that the repository exempts from tests.
	NeedsTest func(path string) bool
	// IsGenerated is true for the declared outputs of any generator in the repository.
	IsGenerated func(path string) bool
	// Hidden files are absent from every view.
	Hidden   []string
	Limits   runner.Limits
	Egress   runner.Egress
	Record   record.Func
	Redactor *redact.Redactor

	cache    *workspace.Cache
	cacheDir string
	// toolchains are the downloads in use.
	toolchains []*workspace.Cache
	tools      *workspace.Temp
	own        *ownLayer

	// gitDir is made for the first command, so that the model need not wait for it.
	gitDirMu sync.Mutex
	gitDir   *workspace.Temp

	harnessOnce  sync.Once
	knownHarness *toolchain.Harness

	baseMu sync.Mutex
	base   *TestRun

	// watched are the tests that an earlier proof saw fail only at times, so that one lucky run does not clear them.
	watched []Finding

	// formatted marks the contents that a formatter has passed. tooSlow has the limit that a detected check broke, so that it runs no more.
	formatted map[string]bool
	tooSlow   map[string]string
}

func (l *Lab) harness() *toolchain.Harness {
	l.harnessOnce.Do(func() { l.knownHarness = l.Project.Harness() })
	return l.knownHarness
}

// Try runs a command that the model chose, on its edits so far.
func (l *Lab) Try(ctx context.Context, argv []string, dir string, changes, scratch []gittree.Change) (runner.Result, error) {
	result, err := l.run(ctx, argv, view{name: "model", changes: changes, scratch: scratch, dir: dir, services: withServices})
	return nameService(result), err
}

// run is the one place where repository code is started.
func (l *Lab) run(ctx context.Context, argv []string, v view) (runner.Result, error) {
	if l.Redactor.Holds(strings.Join(argv, " ")) {
		return runner.Result{}, &Obstacle{
			Reason: fmt.Sprintf("`%s` holds one of the service's secrets, and other users of its machine can read a command line.", l.Redactor.String(CommandLine(argv))),
			Remedy: "Take the secret out of the repository, and ask the operator to replace it.",
		}
	}
	command, release, err := l.command(argv, v)
	if err != nil {
		return runner.Result{}, err
	}
	defer release()

	err = l.Record(ctx, record.Action{
		Name: record.CommandRun, Outcome: record.Intent, Content: []byte(CommandLine(argv)),
		Detail: map[string]any{"for": v.name, "dir": command.Dir, "network": v.online},
	})
	if err != nil {
		return runner.Result{}, err
	}
	var result runner.Result
	err = l.Store.WatchDisk(func() (_ []byte, err error) {
		ctx, span := telemetry.Step(ctx, "sandbox "+v.name, trace.SpanKindInternal, attribute.Bool("draftproof.sandbox.network", v.online))
		result, err = l.Runner.Run(ctx, command)
		span.SetAttributes(semconv.ProcessExitCode(result.ExitCode), attribute.Bool("draftproof.sandbox.exceeded", result.Exceeded != ""))
		telemetry.End(span, err)
		return result.Output, err
	})
	if err != nil {
		return result, err
	}
	if v.harness != nil && v.harness.Readable != nil {
		result.Output = v.harness.Readable(result.Output)
	}
	result.Output = l.Redactor.Bytes(result.Output)
	if result.Service != nil {
		result.Service.Output = l.Redactor.Bytes(result.Service.Output)
	}
	return result, l.recordResult(ctx, v, result)
}

func (l *Lab) recordResult(ctx context.Context, v view, result runner.Result) error {
	if len(result.RefusedHosts) > 0 {
		refusal := record.Action{Name: record.EgressRefused, Outcome: record.Refused, Detail: map[string]any{"hosts": result.RefusedHosts}}
		if err := l.Record(ctx, refusal); err != nil {
			return err
		}
	}
	done := record.Action{
		Name: record.CommandRun, Outcome: record.Done, Content: result.Output,
		Detail: map[string]any{"for": v.name, "exit": result.ExitCode, "ms": result.Duration.Milliseconds()},
	}
	if !succeeded(result) {
		done.Outcome = record.Failed
	}
	if result.Exceeded != "" {
		done.Detail["exceeded"] = result.Exceeded
	}
	if result.Service != nil {
		done.Detail["failed_service"] = result.Service.Name
	}
	return l.Record(ctx, done)
}

func succeeded(result runner.Result) bool {
	return result.ExitCode == 0 && result.Exceeded == "" && !result.NotFound
}

const excerptBytes = 4 << 10

// outputOf keeps the two ends of a command's output, which is where the cause usually is.
func outputOf(result runner.Result) string {
	output := string(result.Output)
	if len(output) > 2*excerptBytes {
		output = output[:excerptBytes] + "\n[…]\n" + output[len(output)-excerptBytes:]
	}
	if result.Exceeded != "" {
		output += "\n[stopped: it " + result.Exceeded + "]"
	}
	return strings.ToValidUTF8(output, "\uFFFD")
}

func notInstalled(argv []string) *Obstacle {
	return &Obstacle{
		Reason: fmt.Sprintf("`%s` cannot run: the sandbox has no `%s`.", CommandLine(argv), argv[0]),
		Remedy: "Correct the command in `.github/draftproof.yml`, or ask the operator to install the program or to list its folder under `toolchains` in the policy.",
	}
}
