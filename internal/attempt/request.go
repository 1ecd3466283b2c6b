package attempt

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// maxDependencies bounds the approvals of one change, each of which every later run installs again.
const maxDependencies = 10

// Request is a dependency that the model has asked for. Only Why is in its own words.
type Request struct {
	toolchain.Dependency
	Why string `json:"why"`
	// Commands are for a person to run in Dir. Where there are none, Entry is what to put in the manifest.
	Commands string `json:"commands,omitempty"`
	Entry    string `json:"entry,omitempty"`
	// Approvable says that an approval lets plain code add it. Unfit says why not, where the operator allows that.
	Approvable bool   `json:"approvable,omitempty"`
	Unfit      string `json:"unfit,omitempty"`
}

// addition finds the project that a dependency is for, and how it is added there.
func (a *attempt) addition(d toolchain.Dependency) (lab *proof.Member, addition toolchain.Addition, err error) {
	err = errors.New("dir must be the folder of the manifest that is to name the dependency")
	holders := slices.DeleteFunc(slices.Clone(a.labs.Members), func(m *proof.Member) bool { return !m.Project.Holds(d.Dir + "/") })
	slices.SortStableFunc(holders, func(x, y *proof.Member) int { return len(y.Project.Dir) - len(x.Project.Dir) })
	// Of projects that share a folder, the first whose manager accepts the name and the version is meant.
	for _, lab = range holders {
		if addition, err = lab.Project.Addition(d); err == nil {
			break
		}
	}
	if err == nil && addition.Unfit == "" {
		if other := a.labs.AlsoRuns(lab); other != nil {
			addition.Unfit = fmt.Sprintf("project `%s` runs this project's code too, and would not get the dependency", other.Name)
		}
	}
	paths := a.Rules.Paths(a.file)
	for _, file := range addition.Files {
		if decision := paths.DecideManifest(file); decision.Access != policy.Editable {
			addition.Unfit = fmt.Sprintf("`%s` may not change, because %s", file, decision.Reason)
		}
	}
	return lab, addition, err
}

// request turns the model's words into what plain code has checked. The error is for the model to read.
func (a *attempt) request(asked agent.Dependency) (*Request, error) {
	if asked.Dir == "" && a.labs.Several() {
		return nil, errors.New("this repository has several projects, so give the folder of the manifest as dir")
	}
	d := toolchain.Dependency{Name: asked.Name, Version: asked.Version, Dir: path.Clean(cmp.Or(asked.Dir, a.lab.Project.Dir))}
	if slices.Contains(a.installed, d) {
		return nil, errors.New("it is installed already")
	}
	_, addition, err := a.addition(d)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, argv := range addition.Typed {
		lines = append(lines, proof.CommandLine(argv))
	}
	request := &Request{Dependency: d, Why: asked.Why, Commands: strings.Join(lines, "\n"), Entry: addition.Entry}
	switch {
	case !a.Rules.DependencyApproval:
	case len(a.approved()) >= maxDependencies:
		request.Unfit = fmt.Sprintf("one change may add only %d dependencies", maxDependencies)
	default:
		request.Approvable, request.Unfit = addition.Unfit == "", addition.Unfit
	}
	return request, nil
}

func (a *attempt) checkRequest(asked agent.Dependency) error {
	_, err := a.request(asked)
	return err
}
