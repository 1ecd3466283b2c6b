package proof

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/runner"
)

// source is a changed file of program code.
type source struct {
	toolchain.Edit
	kind string
	// mayBeInput marks a new file that may be malformed on purpose.
	mayBeInput bool
}

var (
	templatePath = regexp.MustCompile(`(?i)(^|/)_?templates?/|\{\{`)
	placeholder  = regexp.MustCompile(`\{\{|\{%|<%|\$\{?\w`)
)

// sourcesIn picks the program code out of the changed files that a task owns.
func (l *Lab) sourcesIn(task assignment, sorter toolchain.Sorter) (sources []source) {
	for _, change := range task.changes {
		if change.Mode == gittree.Symlink || change.Mode == gittree.Submodule || slices.Contains(l.Hidden, change.Path) || !task.owns(change.Path) {
			continue
		}
		// A new file has no old content.
		old, _ := l.Checkout.ReadFile(change.Path)
		file := source{Edit: editOf(change, old), kind: toolchain.SourceKind(change.Path, change.Content)}
		if file.kind == "" {
			continue
		}
		// A folder of fixtures may hold a module that ships.
		isSource := sorter.Role(change.Path, change.Content) == toolchain.Source
		file.mayBeInput = old == nil && (templatePath.MatchString(change.Path) && placeholder.Match(change.Content) || !isSource && !sorter.DefinesTests(change.Path, change.Content))
		if isSource || toolchain.IsCode(change.Path) {
			sources = append(sources, file)
		}
	}
	return sources
}

// checkSources parses or builds each changed source file that the task owns, whether or not a test loads it.
func (l *Lab) checkSources(ctx context.Context, task assignment, proof *Proof) error {
	sorter := l.Project.Sorter()
	if task.needsTest && len(task.changes) > 0 {
		base, err := l.baseRun(ctx, false)
		if err != nil {
			return err
		}
		sorter = sorter.Given(base.Results)
	}
	var edits []toolchain.Edit
	var toParse []source
	for _, file := range l.sourcesIn(task, sorter) {
		if edits = append(edits, file.Edit); file.New != nil && (!task.needsTest || !l.Project.TestsCompile(file.Path, file.New)) {
			toParse = append(toParse, file)
		}
	}

	parsed, err := l.parseBothSides(ctx, toParse, task.changes)
	if err != nil {
		return err
	}
	parsed = append(parsed, l.parseJSON(task, sorter)...)
	proof.Failures, proof.Unchecked = judge.Sources(parsed, nil)
	if len(proof.Failures) == 0 && task.needsTest {
		built, err := l.buildBothSides(ctx, l.Project.ExtraBuilds(edits), task.changes)
		if err != nil {
			return err
		}
		proof.Failures, proof.Unchecked = judge.Sources(parsed, built)
	}
	if len(proof.Failures) > 0 {
		proof.Verdict, proof.Reason = Failing, judge.SourcesFail
	}
	return nil
}

// parseBothSides parses files on the candidate. Where one fails, the base says whether its kind ever parsed.
func (l *Lab) parseBothSides(ctx context.Context, files []source, changes []gittree.Change) (parsed []judge.Parsed, _ error) {
	kinds, likes, kindsOnBase := map[string]string{}, map[string]string{}, map[string]string{}
	for _, file := range files {
		kinds[file.Path] = file.kind
	}
	said, err := l.parse(ctx, kinds, changes)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if said[file.Path] == "" {
			continue
		}
		if like := l.likeOnBase(file, changes); like != "" {
			likes[file.Path], kindsOnBase[like] = like, file.kind
		}
	}
	saidOnBase, err := l.parse(ctx, kindsOnBase, nil)
	for _, file := range files {
		fault, answered := said[file.Path]
		parsed = append(parsed, judge.Parsed{
			File: file.Path, NoParser: !answered, Error: fault, ErrorOnBase: saidOnBase[likes[file.Path]], MayBeInput: file.mayBeInput,
		})
	}
	return parsed, err
}

// parseJSON covers the data files that code loads as it does modules.
func (l *Lab) parseJSON(task assignment, sorter toolchain.Sorter) (parsed []judge.Parsed) {
	for _, change := range task.changes {
		if change.Deleted || change.Mode == gittree.Symlink || !task.owns(change.Path) || slices.Contains(l.Hidden, change.Path) {
			continue
		}
		if fault := toolchain.JSONError(change.Path, change.Content); fault != "" && sorter.Role(change.Path, change.Content) == toolchain.Source {
			file := judge.Parsed{File: change.Path, Error: fault}
			if old, err := l.Checkout.ReadFile(change.Path); err == nil {
				file.ErrorOnBase = toolchain.JSONError(change.Path, old)
			} else {
				file.MayBeInput = placeholder.Match(change.Content) && templatePath.MatchString(change.Path)
			}
			parsed = append(parsed, file)
		}
	}
	return parsed
}

// likeOnBase names a file's old form, also if it has moved, or else one of its kind in its folder, such as another template.
func (l *Lab) likeOnBase(file source, changes []gittree.Change) string {
	if file.Old != nil {
		return file.Path
	}
	for _, change := range changes {
		if change.Deleted && path.Base(change.Path) == path.Base(file.Path) {
			return change.Path
		}
	}
	for _, entry := range l.Checkout.Entries {
		if path.Ext(entry.Path) == file.kind && path.Dir(entry.Path) == path.Dir(file.Path) {
			return entry.Path
		}
	}
	return ""
}

// parse takes files with their kinds, and maps each that a parser has read to its error, if any.
func (l *Lab) parse(ctx context.Context, kinds map[string]string, changes []gittree.Change) (map[string]string, error) {
	said := map[string]string{}
	for _, parser := range toolchain.Parsers(kinds, runner.Scratch) {
		if parser.Argv == nil {
			continue
		}
		reports, err := l.Store.Temp()
		if err != nil {
			return nil, err
		}
		script := gittree.Change{Path: parser.ScriptName, Mode: gittree.Regular, Content: parser.Script}
		_, err = l.run(ctx, parser.Argv, view{name: "parse", dir: ".", changes: changes, scratch: []gittree.Change{script}, reportsIn: reports.Dir})
		for i, file := range parser.Files {
			if report, err := reports.ReadFile(strconv.Itoa(i+1), maxOutputBytes); err == nil {
				said[file] = outputOf(runner.Result{Output: l.Redactor.Bytes(report)})
			}
		}
		if _ = reports.Close(); err != nil {
			return nil, err
		}
	}
	return said, nil
}

// buildBothSides makes each build on the candidate, and on the base if it fails.
func (l *Lab) buildBothSides(ctx context.Context, builds []toolchain.ExtraBuild, changes []gittree.Change) (built []judge.Built, err error) {
	for _, build := range builds {
		result := judge.Built{Command: CommandLine(build.Argv), Files: build.Files}
		if build.Argv != nil {
			result.Errors, result.Exceeded, err = l.build(ctx, build, changes)
		}
		if err == nil && result.Errors != "" {
			result.ErrorsOnBase, _, err = l.build(ctx, build, nil)
		}
		if err != nil {
			return nil, err
		}
		built = append(built, result)
	}
	return built, nil
}

// build returns a build's errors, or the limit at which it was stopped.
func (l *Lab) build(ctx context.Context, build toolchain.ExtraBuild, changes []gittree.Change) (faults, exceeded string, _ error) {
	result, err := l.run(ctx, build.Argv, view{name: "build", changes: changes})
	if err != nil || succeeded(result) || result.Exceeded != "" {
		return "", result.Exceeded, err
	}
	if found := build.Errors.FindAllString(string(result.Output), -1); found != nil {
		result.Output = []byte(strings.Join(found, "\n"))
	}
	return outputOf(result) + "\n[exit status " + strconv.Itoa(result.ExitCode) + "]", "", nil
}
