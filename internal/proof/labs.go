package proof

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// Labs are all the projects of a repository. Of several, each is set up only once something asks for it.
// They are for one goroutine.
type Labs struct {
	// Members is never empty.
	Members []*Member
	// Bare runs commands that belong to no project. It is nil if the only project stands for the whole repository.
	Bare *Member
}

// Member is one project among a repository's.
type Member struct {
	*Lab

	Name string
	// Detected is set unless the repository's file lists the project.
	Detected bool
	// Uses is true for the files outside the project that it depends on. Only one of several needs it.
	Uses func(path string) bool
	// Obstacle is what keeps the project from running, once that is known.
	Obstacle *Obstacle

	isSetUp bool
}

// Several reports whether the repository is divided into projects.
func (l *Labs) Several() bool { return l.Bare != nil }

// Ready sets the project up on the base commit, the first time that it is called.
func (m *Member) Ready(ctx context.Context) error {
	if m.Obstacle != nil {
		return m.Obstacle
	}
	if m.isSetUp {
		return nil
	}
	err := m.SetUp(ctx)
	m.isSetUp = err == nil
	m.Obstacle, _ = errors.AsType[*Obstacle](err)
	return err
}

// Begin sets up a repository's only project, which every change affects. Of several, it fetches only the toolchains.
func (l *Labs) Begin(ctx context.Context) error {
	if l.Several() {
		return l.meetAllPins(ctx)
	}
	return l.Members[0].Ready(ctx)
}

// ReadyAny sets up detected projects, the largest first, until one works. If none does, it gives the largest's obstacle.
// Listed projects stay as they are, since a person has said that they work.
func (l *Labs) ReadyAny(ctx context.Context) error {
	largest := l.Members[0]
	if !largest.Detected {
		return nil
	}
	for _, m := range l.Members {
		if err := m.Ready(ctx); m.Obstacle == nil {
			return err
		}
	}
	return l.Blame(largest, largest.Obstacle)
}

// Close lets go of what was set up.
func (l *Labs) Close() (err error) {
	for _, m := range l.Members {
		err = errors.Join(err, m.Close())
	}
	if l.Bare != nil {
		err = errors.Join(err, l.Bare.Close())
	}
	return err
}

// Blame names the project in an obstacle, if there are several. Other errors pass as they are.
func (l *Labs) Blame(m *Member, err error) error {
	if !l.Several() || m == l.Bare {
		return err
	}
	return m.Blame(err)
}

// Blame names the project in an obstacle. Other errors pass as they are.
func (m *Member) Blame(err error) error {
	obstacle, ok := errors.AsType[*Obstacle](err)
	if !ok {
		return err
	}
	return &Obstacle{Reason: judge.About(m.Name, obstacle.Reason), Remedy: obstacle.Remedy, Output: obstacle.Output}
}

// For picks the project whose dependencies a command that runs in dir most likely needs.
func (l *Labs) For(argv []string, dir string) *Member {
	if !l.Several() {
		return l.Members[0]
	}
	language, words := toolchain.LanguageOf(argv), strings.Fields(strings.Join(argv, " "))
	best, most := l.Bare, 0
	for _, m := range l.Members {
		project, score := m.Project, 0
		speaks := language != "" && project.Language == language
		holds := project.Holds(dir + "/")
		// As in `npm --prefix web test`, or a shell's `cd web`.
		named := slices.ContainsFunc(words, func(word string) bool {
			return strings.HasPrefix(strings.TrimPrefix(strings.TrimRight(word, ";"), "./")+"/", project.Dir+"/") && project.Dir != "."
		})
		// Each fact outweighs all those after it.
		for _, fact := range []bool{speaks, named && dir == ".", holds} {
			if score <<= 1; fact {
				score++
			}
		}
		if score > most || score == most && holds && project.Dir != best.Project.Dir && best.Project.Holds(project.Dir+"/") {
			best, most = m, score
		}
	}
	return best
}

// Format is [Lab.Format] for each project that some of own belong to, on those files.
func (l *Labs) Format(ctx context.Context, changes, own []gittree.Change) (formatted []gittree.Change, _ error) {
	if !l.Several() {
		return l.Members[0].Format(ctx, changes, own)
	}
	shares := l.share(own)
	for _, m := range l.Members {
		files := slices.DeleteFunc(slices.Clone(own), func(c gittree.Change) bool { return !shares[m].owned[c.Path] })
		if len(files) == 0 || !slices.ContainsFunc(m.checks(), func(c check) bool { return c.Kind == toolchain.FormatCheck && c.bearsOn(files) }) {
			continue
		}
		err := m.Ready(ctx)
		if m.Obstacle != nil && len(m.Project.Format) == 0 {
			// A formatter that was only detected refuses no run.
			continue
		}
		if err == nil {
			files, err = m.Format(ctx, changes, files)
		}
		if err != nil {
			return nil, l.Blame(m, err)
		}
		formatted = append(formatted, files...)
	}
	return formatted, nil
}
