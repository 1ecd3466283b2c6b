package attempt

import (
	"context"
	"path"
	"slices"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/gittree"
)

// instructionFiles are in order of preference. A repository that has several usually repeats itself.
var instructionFiles = []string{"AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md", "GEMINI.md", ".cursorrules"}

// briefing adds what the repository says about itself to the task.
func (a *attempt) briefing(ctx context.Context) (agent.Task, error) {
	task, project := a.Task, a.lab.Project
	task.TestCommand, task.Dir = project.Test, project.Dir
	task.Generators = a.describeGenerators()
	task.Dependencies = agent.Dependencies{Added: a.installedNames(), Failure: a.Dependencies.Failure}
	task.Checks, task.Formatters = a.describeChecks()
	task.Services = a.describeServices()
	task.Missing = a.missing(a.committed)
	task.Allowlists = [][]string{a.Rules.Allow, a.file.Allow}
	task.ReadOnly = project.OwnSources()
	a.describeProjects(&task)
	for _, dir := range a.instructionFolders() {
		for _, name := range instructionFiles {
			if text, ok := a.base.Text(path.Join(dir, name)); ok {
				task.Instructions = append(task.Instructions, agent.Document{Path: path.Join(dir, name), Text: text})
				break
			}
		}
	}
	if task.News != nil {
		task.News = new(a.withoutHiddenHunks(*task.News))
	}
	if a.Head == nil || len(a.History) > a.Inherited {
		return task, nil
	}
	visible := slices.DeleteFunc(slices.Clone(a.committed), func(change gittree.Change) bool { return a.isHidden(change.Path) })
	patch, err := a.Checkout.Patch(ctx, visible)
	task.Diff = string(patch.Diff)
	return task, err
}

// maxInstructedProjects keeps each set of instructions long enough to be of use.
const maxInstructedProjects = 4

func (a *attempt) instructionFolders() []string {
	folders := []string{"."}
	for _, m := range a.labs.Members[:min(len(a.labs.Members), maxInstructedProjects)] {
		if !slices.Contains(folders, m.Project.Dir) {
			folders = append(folders, m.Project.Dir)
		}
	}
	return folders
}

func (a *attempt) isHidden(name string) bool {
	_, found := slices.BinarySearch(a.lab.Hidden, name)
	return found
}

// withoutHiddenHunks also goes by name, as a thread can be about a file that is gone.
func (a *attempt) withoutHiddenHunks(news agent.News) agent.News {
	paths := a.Rules.Paths(a.file)
	news.Threads = slices.Clone(news.Threads)
	for i, thread := range news.Threads {
		if a.isHidden(thread.Path) || paths.IsHidden(thread.Path) {
			news.Threads[i].Hunk = ""
		}
	}
	return news
}
