package proof

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/findings"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/runner"
)

// CheckState is how a check ended.
type CheckState string

// Only CheckNew makes a verdict Failing.
const (
	CheckClean CheckState = "clean"
	// CheckOld has findings, all of which the base has too.
	CheckOld CheckState = "old"
	CheckNew CheckState = "new"
	// CheckUnformatted is a formatter that would rewrite files which were clean before.
	CheckUnformatted CheckState = "unformatted"
	// CheckUnclear fails in a way that says nothing of the change.
	CheckUnclear CheckState = "unclear"
	CheckNotRun  CheckState = "not run"
)

// CheckResult is what one build, type check, linter or formatter said.
type CheckResult struct {
	Name    string              `json:"name"`
	Kind    toolchain.CheckKind `json:"kind"`
	Command []string            `json:"command"`
	// Dir is where Command runs, from the repository's root.
	Dir string `json:"dir"`
	// Stated says that the repository's file names it. The others were detected.
	Stated bool       `json:"stated,omitempty"`
	State  CheckState `json:"state"`
	// OnlyChanged says that a linter was given only the changed files.
	OnlyChanged bool `json:"only_changed,omitempty"`
	// Old and New count findings, or a formatter's files. New is 0 where the output cannot be read.
	Old int `json:"old,omitempty"`
	New int `json:"new,omitempty"`
	// Files are those that a formatter would rewrite.
	Files []string `json:"files,omitempty"`
	// Why is a clause that explains CheckUnclear and CheckNotRun.
	Why string `json:"why,omitempty"`
}

// check is a detected check, or a command of the repository's file.
type check struct {
	toolchain.Check

	stated bool
}

func (c check) result(state CheckState, why string) CheckResult {
	return CheckResult{Name: c.Name, Kind: c.Kind, Command: c.Argv, Dir: c.Dir, Stated: c.stated, State: state, Why: why}
}

func (c check) bearsOn(changes []gittree.Change) bool {
	return c.stated || slices.ContainsFunc(changes, func(change gittree.Change) bool { return c.DependsOn(change.Path) })
}

// checks lists all that the project has, formatters too.
func (l *Lab) checks() (all []check) {
	for _, argv := range l.Project.Checks {
		all = append(all, check{toolchain.Check{Name: CommandLine(argv), Kind: toolchain.KindOf(argv), Argv: argv, Dir: l.Project.Dir}, true})
	}
	for _, detected := range l.Project.Detected {
		all = append(all, check{Check: detected})
	}
	for _, argv := range l.Project.Format {
		all = append(all, check{toolchain.Check{Name: CommandLine(argv), Kind: toolchain.FormatCheck, Argv: argv, Dir: l.Project.Dir}, true})
	}
	return all
}

// detectedCheckTime keeps a check that nobody asked for from using up the run's time.
const detectedCheckTime = 5 * time.Minute

// prepareChecks fetches the detected tools and warms their caches, during set-up. One that fails is named when it is to run.
func (l *Lab) prepareChecks(ctx context.Context) error {
	for _, c := range l.Project.Detected {
		argv, v := c.Fetch, view{name: "set-up", dir: c.Dir, fillsCache: true, online: c.Fetch != nil, limit: detectedCheckTime}
		if c.Warms {
			argv = c.Argv
		}
		if argv == nil || l.holdsSecret(argv) {
			continue
		}
		if _, err := l.run(ctx, argv, v); err != nil {
			return err
		}
	}
	return nil
}

// checksKey is the checks' part of the cache key.
func (l *Lab) checksKey() (fetches [][]string) {
	for _, c := range l.Project.Detected {
		if c.Fetch != nil {
			fetches = append(fetches, c.Fetch)
		}
	}
	return fetches
}

// runChecks runs those that the change can bear on. New findings make the verdict Failing.
func (l *Lab) runChecks(ctx context.Context, task assignment, p *Proof) error {
	for _, c := range l.checks() {
		switch {
		case !c.bearsOn(task.changes):
		case c.Kind == toolchain.FormatCheck:
			result, err := l.checkFormat(ctx, c, task)
			if err != nil {
				return err
			} else if result.State != "" {
				p.CheckResults = append(p.CheckResults, result)
			}
		default:
			result, failure, err := l.judgeCheck(ctx, c, task.changes)
			if err != nil {
				return err
			}
			if p.CheckResults = append(p.CheckResults, result); failure != nil {
				p.Verdict, p.Waived, p.Reason, p.Failures = Failing, false, CheckFails, append(p.Failures, *failure)
			}
		}
	}
	return nil
}

// readyForDetected sets up a project whose tests the change does not call for, if it bears on a detected check.
// That set-up fails is no reason to refuse the run.
func (o *outcome) readyForDetected(ctx context.Context, changes []gittree.Change) (bool, error) {
	own := slices.DeleteFunc(slices.Clone(changes), func(c gittree.Change) bool { return !o.owned[c.Path] || toolchain.IsProse(c.Path) })
	due := slices.DeleteFunc(o.checks(), func(c check) bool { return c.stated || !c.bearsOn(own) })
	if len(due) == 0 {
		return false, nil
	}
	if err := o.Ready(ctx); o.Obstacle == nil {
		return err == nil, err
	}
	for _, c := range due {
		o.unrun = append(o.unrun, c.result(CheckNotRun, "its project cannot be set up"))
	}
	return false, nil
}

// checkRun is one run of a check's command.
type checkRun struct {
	Failed bool   `json:"failed"`
	Output string `json:"output"`
	// Unable is a clause that says why the command gave no answer.
	Unable string `json:"unable,omitempty"`
	// excerpt is the output as it is shown.
	excerpt string
}

var (
	saysNotInstalled = regexp.MustCompile(`(?m)command not found|: not found$|Command "\S+" not found|ENOTCACHED|could not determine executable|no such (sub)?command|is not installed for`)
	saysOffline      = regexp.MustCompile(`offline mode|--offline|ENOTFOUND|EAI_AGAIN|GOPROXY=off|[Nn]etwork is unreachable|failure in name resolution`)
)

const notInstalledClause = "it is not installed"

// runCheck runs one of a check's commands. A stated one has the project's services, and must exist.
func (l *Lab) runCheck(ctx context.Context, c check, argv []string, v view) (checkRun, error) {
	run := l.run
	switch v.dir = c.Dir; {
	case c.stated && c.Kind != toolchain.FormatCheck:
		run = l.runServed
	case l.holdsSecret(argv):
		return checkRun{Failed: true, Unable: "its command holds a secret"}, nil
	case l.tooSlow[c.Dir+" "+c.Name] != "":
		return checkRun{Failed: true, Unable: l.tooSlow[c.Dir+" "+c.Name]}, nil
	case !c.stated:
		v.limit = detectedCheckTime
	}
	result, err := run(ctx, argv, v)
	ran := checkRun{Failed: !succeeded(result), Output: string(result.Output), excerpt: outputOf(result)}
	switch {
	case err != nil:
		return ran, err
	case result.NotFound && c.stated && c.Kind != toolchain.FormatCheck:
		return ran, notInstalled(argv)
	case result.NotFound:
		ran.Unable = notInstalledClause
	case result.Exceeded != "":
		if ran.Unable = "it " + result.Exceeded; l.tooSlow == nil {
			l.tooSlow = map[string]string{}
		}
		l.tooSlow[c.Dir+" "+c.Name] = ran.Unable
	}
	return ran, nil
}

// cause explains a failure in which no finding can be read.
func (r checkRun) cause(otherwise string) string {
	switch {
	case r.Unable != "":
		return r.Unable
	case saysNotInstalled.MatchString(r.Output):
		return notInstalledClause
	case saysOffline.MatchString(r.Output):
		return "it needs the network"
	}
	return otherwise
}

func (r checkRun) report() findings.Report {
	if r.Unable != "" {
		return findings.Report{Failed: true}
	}
	return findings.Read(r.Output, r.Failed)
}

// checkOnBase runs a check on the base, at most once for a tree if its answer can be read.
func (l *Lab) checkOnBase(ctx context.Context, c check) (run checkRun, err error) {
	key := digest("base check, 1", l.cacheKey(), l.Checkout.Tree, c.Dir, c.Argv)
	if kept, ok := l.Checkout.Recall(key); ok && json.Unmarshal(kept, &run) == nil {
		return run, nil
	}
	if run, err = l.runCheck(ctx, c, c.Argv, baseView); err != nil || run.Failed && len(run.report().Findings) == 0 {
		return run, err
	}
	// The output has been redacted. A result that cannot be kept only costs the next run some time.
	encoded, err := json.Marshal(run)
	if err == nil {
		_ = l.Checkout.Remember(key, encoded)
	}
	return run, err
}

// maxQuickFiles is where naming the files gains nothing over a whole run.
const maxQuickFiles = 200

// quickFiles lists the changed files, if a linter's word on those alone will do. It will not once a file is gone or a setting has changed.
func quickFiles(c check, changes []gittree.Change) (files []string) {
	for _, change := range changes {
		if c.DependsOn(change.Path) {
			if c.Quick == nil || change.Deleted || !c.Reads(change.Path) || len(files) == maxQuickFiles {
				return nil
			}
			files = append(files, change.Path)
		}
	}
	return files
}

// judgeCheck returns a failure if the check is to block the change.
func (l *Lab) judgeCheck(ctx context.Context, c check, changes []gittree.Change) (CheckResult, *Finding, error) {
	candidate := view{name: "check", changes: changes}
	if files := quickFiles(c, changes); files != nil {
		if quick, err := l.runCheck(ctx, c, c.On(c.Quick, files), candidate); err != nil || !quick.Failed {
			result := c.result(CheckClean, "")
			result.Command, result.OnlyChanged = c.On(c.Quick, files), true
			return result, nil, err
		}
	}
	now, err := l.runCheck(ctx, c, c.Argv, candidate)
	switch {
	case err != nil || !now.Failed:
		return c.result(CheckClean, ""), nil, err
	case now.Unable != "" && !c.stated:
		return c.result(CheckNotRun, now.Unable), nil, nil
	}
	base, err := l.checkOnBase(ctx, c)
	if err != nil {
		return CheckResult{}, nil, err
	}
	result, failure := c.rule(base, now, findings.Compare(base.report(), now.report(), l.changeFor(c, changes)))
	return result, failure, nil
}

// rule decides on a check that fails with the change.
func (c check) rule(base, now checkRun, compared findings.Comparison) (CheckResult, *Finding) {
	result := c.result(CheckOld, "")
	result.Old, result.New = compared.Old, len(compared.New)
	failure := &Finding{ID: toolchain.ID{Name: CommandLine(c.Argv)}, Output: now.excerpt}
	switch {
	case compared.Worse:
		if result.State = CheckNew; len(compared.New) > 0 {
			failure.Output = listFindings(compared)
		}
		return result, failure
	case !compared.Unclear:
	case c.stated:
		result.State, result.Why, failure.Note = CheckUnclear, "it "+FailsOnBase, FailsOnBase
		return result, failure
	case compared.Old > 0:
		result.State, result.Why = CheckUnclear, "it stops early, at findings that the base has too"
	case len(now.report().Findings) > 0:
		result.State, result.Why = CheckUnclear, "it does not get as far on the base"
	default:
		result.State, result.Why = CheckNotRun, now.cause(base.cause("it "+FailsOnBase))
	}
	return result, nil
}

// listFindings is what the model reads: the new findings, and none of the old.
func listFindings(compared findings.Comparison) string {
	var text strings.Builder
	for i, finding := range compared.New {
		if text.Len() > 2*excerptBytes {
			fmt.Fprintf(&text, "[and %d more]\n", len(compared.New)-i)
			break
		}
		text.WriteString(finding.Text + "\n")
	}
	if compared.Old > 0 {
		fmt.Fprintf(&text, "[Left out: %d that the base has too. They need no fix.]\n", compared.Old)
	}
	return text.String()
}

func (l *Lab) changeFor(c check, changes []gittree.Change) findings.Change {
	return findings.Change{Files: editsTo(l.Checkout, changes), Root: runner.Workspace, Dir: c.Dir, OnBase: func(file string) bool {
		_, found := slices.BinarySearchFunc(l.Checkout.Entries, file, func(entry gittree.Entry, file string) int { return strings.Compare(entry.Path, file) })
		return found
	}}
}

// CheckBase runs every check and formatter on the base commit.
func (l *Lab) CheckBase(ctx context.Context) (results []CheckResult, _ error) {
	for _, c := range l.checks() {
		ask := l.stateOnBase
		if c.Kind == toolchain.FormatCheck {
			ask = l.formatOnBase
		}
		result, err := ask(ctx, c)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

func (l *Lab) stateOnBase(ctx context.Context, c check) (CheckResult, error) {
	run, err := l.checkOnBase(ctx, c)
	report, result := run.report(), c.result(CheckOld, "")
	switch result.Old = len(report.Faults()); {
	case !run.Failed:
		result.State = CheckClean
	case result.Old == 0:
		result.State, result.Why = CheckNotRun, run.cause("it fails with no finding that can be read")
	case report.Partial:
		result.State, result.Why = CheckUnclear, "it stops early, at findings that the base has"
	}
	return result, err
}
