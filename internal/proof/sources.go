package proof

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/runner"
)

// checkSources parses or builds each changed source file that the task owns, whether or not a test loads it.
func (l *Lab) checkSources(ctx context.Context, task assignment, proof *Proof) error {
	var edits []toolchain.Edit
	var toParse []string
	sorter, amongTests := l.Project.Sorter(), map[string]bool{}
	if task.needsTest && len(task.changes) > 0 {
		base, err := l.baseRun(ctx, false)
		if err != nil {
			return err
		}
		sorter = sorter.Given(base.Results)
	}
	for _, change := range task.changes {
		isFile := change.Mode != gittree.Symlink && change.Mode != gittree.Submodule && !slices.Contains(l.Hidden, change.Path)
		// A folder of fixtures may hold a module that ships.
		isCode := toolchain.IsCode(change.Path) || toolchain.IsCode(path.Base(change.Path)) && sorter.Role(change.Path, change.Content) == toolchain.Source
		if !isFile || !isCode || !task.owns(change.Path) {
			continue
		}
		// A new file has no old content.
		old, _ := l.Checkout.ReadFile(change.Path)
		edits = append(edits, toolchain.Edit{Path: change.Path, Old: old, New: change.Content})
		if !change.Deleted && (!task.needsTest || !l.Project.TestsCompile(change.Path, change.Content)) {
			toParse = append(toParse, change.Path)
			amongTests[change.Path] = old == nil && sorter.Role(change.Path, change.Content) != toolchain.Source && !sorter.DefinesTests(change.Path, change.Content)
		}
	}

	parsed, err := l.parseBothSides(ctx, toParse, task.changes)
	if err != nil {
		return err
	}
	for i := range parsed {
		parsed[i].MayBeInput = amongTests[parsed[i].File]
	}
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
func (l *Lab) parseBothSides(ctx context.Context, files []string, changes []gittree.Change) (parsed []judge.Parsed, _ error) {
	errors, err := l.parse(ctx, files, changes)
	if err != nil {
		return nil, err
	}
	likes, onBase := map[string]string{}, []string(nil)
	for _, file := range files {
		if errors[file] == "" {
			continue
		}
		if likes[file] = l.likeOnBase(file); likes[file] != "" {
			onBase = append(onBase, likes[file])
		}
	}
	errorsOnBase, err := l.parse(ctx, onBase, nil)
	for _, file := range files {
		said, answered := errors[file]
		parsed = append(parsed, judge.Parsed{File: file, NoParser: !answered, Error: said, ErrorOnBase: errorsOnBase[likes[file]]})
	}
	return parsed, err
}

// likeOnBase returns a file's own name if the base has it, or else that of one of its kind in its folder, such as another template.
func (l *Lab) likeOnBase(file string) (like string) {
	for _, entry := range l.Checkout.Entries {
		if entry.Path == file {
			return file
		} else if like == "" && path.Ext(entry.Path) == path.Ext(file) && path.Dir(entry.Path) == path.Dir(file) {
			like = entry.Path
		}
	}
	return like
}

// parse maps each file that a parser has read to its error, if any.
func (l *Lab) parse(ctx context.Context, files []string, changes []gittree.Change) (map[string]string, error) {
	errors := map[string]string{}
	for _, parser := range toolchain.Parsers(files, runner.Scratch) {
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
			if said, err := reports.ReadFile(strconv.Itoa(i+1), maxOutputBytes); err == nil {
				errors[file] = outputOf(runner.Result{Output: l.Redactor.Bytes(said)})
			}
		}
		if _ = reports.Close(); err != nil {
			return nil, err
		}
	}
	return errors, nil
}

// buildBothSides makes each build on the candidate, and on the base if it fails.
func (l *Lab) buildBothSides(ctx context.Context, builds []toolchain.ExtraBuild, changes []gittree.Change) (built []judge.Built, err error) {
	for _, build := range builds {
		result := judge.Built{Command: CommandLine(build.Argv), Files: build.Files}
		if build.Argv != nil {
			result.Errors, err = l.build(ctx, build, changes)
		}
		if err == nil && result.Errors != "" {
			result.ErrorsOnBase, err = l.build(ctx, build, nil)
		}
		if err != nil {
			return nil, err
		}
		built = append(built, result)
	}
	return built, nil
}

// build returns a build's errors.
func (l *Lab) build(ctx context.Context, build toolchain.ExtraBuild, changes []gittree.Change) (string, error) {
	result, err := l.run(ctx, build.Argv, view{name: "build", changes: changes})
	if err != nil || succeeded(result) {
		return "", err
	}
	if found := build.Errors.FindAllString(string(result.Output), -1); found != nil {
		result.Output = []byte(strings.Join(found, "\n"))
	}
	return outputOf(result) + "\n[exit status " + strconv.Itoa(result.ExitCode) + "]", nil
}
