package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"strings"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/runner"
	"github.com/draftproof/draftproof/schemas"
)

type policyCommand struct {
	Paths  []string   `arg:"" optional:"" name:"path" help:"Files to explain: may the model edit them, and if not, why."`
	Policy policyFlag `embed:""`
	Repo   string     `placeholder:"OWNER/NAME" help:"Apply the policy's entries for this repository."`
	Dir    string     `default:"." placeholder:"FOLDER" help:"A folder of the checkout, if not the current one. Paths start there."`
	File   string     `placeholder:"FILE" help:"The repository's file, if not the checkout's .github/draftproof.yml."`
	JSON   bool       `name:"json" help:"Print one JSON object."`
	Schema string     `enum:",repository,policy" default:"" placeholder:"repository|policy" help:"Only print that file's JSON Schema."`
}

// policyReport is all that the command found. With a mistake it has no settings and no paths.
type policyReport struct {
	PolicyFile     string            `json:"policy_file,omitempty"`
	RepositoryFile string            `json:"repository_file,omitempty"`
	Mistakes       []*policy.Mistake `json:"mistakes,omitempty"`
	Notes          []string          `json:"notes,omitempty"`
	// Rules are the operator's for the repository, and Repository is what its own file sets.
	Rules      map[string]any `json:"rules,omitempty"`
	Repository map[string]any `json:"repository,omitempty"`
	Paths      []pathDecision `json:"paths,omitempty"`
}

type pathDecision struct {
	Path     string `json:"path"`
	RealPath string `json:"real_path,omitempty"`
	Access   string `json:"access"`
	Reason   string `json:"reason,omitempty"`
}

func (c policyCommand) Run(ctx context.Context, term terminal) error {
	if c.Schema != "" {
		_, err := term.out.Write(map[string][]byte{"repository": schemas.Repository, "policy": schemas.Policy}[c.Schema])
		return err
	}
	report, err := c.examine(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(term.out).Encode(report)
	} else {
		err = report.print(term)
	}
	if err == nil && len(report.Mistakes) > 0 {
		return errors.New("correct that, and check again")
	}
	return err
}

var fullName = regexp.MustCompile(`^[\w-]+/[\w.-]+$`)

func (c policyCommand) examine(ctx context.Context) (policyReport, error) {
	report := policyReport{PolicyFile: c.Policy.Policy}
	if c.Repo != "" && !fullName.MatchString(c.Repo) {
		return report, errors.New("--repo takes OWNER/NAME, such as octo-org/api; name a folder with --dir")
	}
	tree, err := findWorkTree(c.Dir)
	if err != nil {
		return report, err
	}
	operators, policyErr := c.Policy.resolve()
	name, file, fileErr := c.readRepoFile(ctx, tree)
	report.RepositoryFile = name
	for _, err := range []error{policyErr, fileErr} {
		if mistake, ok := errors.AsType[*policy.Mistake](err); ok {
			report.Mistakes = append(report.Mistakes, mistake)
		} else if err != nil {
			return report, err
		}
	}
	if len(report.Mistakes) > 0 {
		return report, nil
	}

	rules := operators.For(c.Repo)
	report.Rules, report.Repository = ruleSettings(rules), fileSettings(file)
	maps.Copy(report.Rules, budgetSettings("installation_budget", operators.Installation()))
	report.Notes = c.notes(operators, file, tree)
	if len(c.Paths) > 0 {
		report.Paths, err = c.decide(ctx, tree, rules.Paths(file))
	}
	return report, err
}

func (c policyCommand) readRepoFile(ctx context.Context, tree workTree) (name string, file policy.Repo, err error) {
	if c.File != "" {
		content, err := os.ReadFile(c.File)
		if err != nil {
			return "", file, fmt.Errorf("--file must name a file that can be read: %w", err)
		}
		file, err = policy.ParseRepo(c.File, content)
		return c.File, file, err
	}
	root, err := os.OpenRoot(tree.root)
	if err != nil {
		return "", file, err
	}
	defer root.Close()
	if name, file, err = policy.FindRepo(root.ReadFile); err != nil {
		return name, file, err
	}
	dirs := []string{cmp.Or(file.Dir, ".")}
	for _, project := range file.Projects {
		dirs = append(dirs, project.Dir)
	}
	for _, dir := range dirs {
		if info, missing := root.Lstat(dir); missing != nil || !info.IsDir() {
			return name, file, &policy.Mistake{File: name, Message: fmt.Sprintf("the repository has no folder %q; correct dir", dir)}
		}
	}
	return name, file, checkDependsOn(ctx, tree, name, file.Projects)
}

func checkDependsOn(ctx context.Context, tree workTree, name string, projects []policy.ListedProject) error {
	if !tree.isCheckout || len(projects) == 0 {
		return nil
	}
	entries, err := tree.entries(ctx)
	if err != nil {
		return err
	}
	for _, project := range projects {
		if entry := project.UnmatchedDependency(entries); entry != "" {
			return &policy.Mistake{File: name, Message: fmt.Sprintf(
				"%q under depends_on of project %q matches no file that git tracks; correct or remove it (entries start at the repository's root)", entry, project.Dir)}
		}
	}
	return nil
}

// notes are about what is valid but may not be what was meant.
func (c policyCommand) notes(operators *policy.Policy, file policy.Repo, tree workTree) (notes []string) {
	if owner, _, _ := strings.Cut(c.Repo, "/"); c.Repo != "" && !operators.Serves(owner, owner) {
		notes = append(notes, fmt.Sprintf("%s is not among the policy's accounts, so its repositories are not served.", owner))
	}
	if c.Repo == "" && c.Policy.Policy != "" {
		notes = append(notes, "These are the policy's defaults. Add --repo OWNER/NAME to apply a repository's entries.")
	}
	if required := operators.For(c.Repo).Required(file); file.Require != "" && file.Require != required {
		notes = append(notes, fmt.Sprintf("The repository's require has no effect, since the operator's (%s) is stricter.", required))
	}
	if !tree.isCheckout && len(c.Paths) > 0 {
		notes = append(notes, "The folder is not in a git checkout, so paths are judged by their names alone.")
	}
	return notes
}

// decide asks a real editor, so that the answers cannot differ from a run's.
func (c policyCommand) decide(ctx context.Context, tree workTree, paths *policy.Paths) ([]pathDecision, error) {
	entries, err := tree.entries(ctx)
	if err != nil {
		return nil, err
	}
	files, err := editor.New(editor.Config{Dir: tree.root, Entries: entries, Paths: paths, Root: runner.Workspace, Scratch: runner.Scratch})
	if err != nil {
		return nil, err
	}
	defer files.Close()
	decisions := make([]pathDecision, len(c.Paths))
	for i, typed := range c.Paths {
		if realPath, d, err := files.Explain(tree.fromRoot(typed)); err != nil {
			decisions[i] = pathDecision{Path: typed, Access: "out of reach", Reason: err.Error()}
		} else {
			decisions[i] = pathDecision{Path: typed, RealPath: realPath, Access: d.Access.String(), Reason: d.Reason}
		}
	}
	return decisions, nil
}
