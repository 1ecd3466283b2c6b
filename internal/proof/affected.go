package proof

import (
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// share is what of a change bears on one project.
type share struct {
	// owned are its own files; used, those of others that it depends on, directly or through a third.
	owned, used map[string]bool
	// tested says that one of them calls for its tests, and not only for its checks.
	tested bool
	// touched says that such a file is its own and no other's.
	touched bool
}

func (s *share) isAffected() bool { return len(s.owned)+len(s.used) > 0 }

// Affected lists the projects that a change bears on. A repository's only project is always among them.
func (l *Labs) Affected(changes []gittree.Change) []*Member {
	if !l.Several() {
		return l.Members
	}
	shares := l.share(changes)
	return slices.DeleteFunc(slices.Clone(l.Members), func(m *Member) bool { return !shares[m].isAffected() })
}

// HasUnowned reports whether a changed file lies in none of several projects.
func (l *Labs) HasUnowned(changes []gittree.Change) bool {
	if !l.Several() {
		return false
	}
	shares := l.share(changes)
	return slices.ContainsFunc(changes, func(c gittree.Change) bool {
		return !slices.ContainsFunc(l.Members, func(m *Member) bool { return shares[m].owned[c.Path] })
	})
}

// AlsoRuns returns another project that a change to this one's code can affect, or nil.
func (l *Labs) AlsoRuns(m *Member) *Member {
	if !l.Several() {
		return nil
	}
	var code []gittree.Change
	for _, file := range m.code() {
		code = append(code, gittree.Change{Path: file})
	}
	shares := l.share(code)
	for _, other := range l.Members {
		for file := range shares[m].owned {
			if other != m && (shares[other].owned[file] || shares[other].used[file]) {
				return other
			}
		}
	}
	return nil
}

func (l *Labs) share(changes []gittree.Change) map[*Member]*share {
	shares, projects := map[*Member]*share{}, make([]toolchain.Project, len(l.Members))
	for i, m := range l.Members {
		shares[m], projects[i] = &share{owned: map[string]bool{}, used: map[string]bool{}}, m.Project
	}
	users := map[*Member][]*Member{}
	for _, change := range changes {
		file := change.Path
		var reached []*Member
		for _, i := range toolchain.Owners(projects, file) {
			shares[l.Members[i]].owned[file] = true
			reached = append(reached, l.Members[i])
		}
		if toolchain.IsProse(file) || !l.Bare.NeedsTest(file) {
			continue
		}
		if len(reached) == 1 {
			shares[reached[0]].touched = true
		}
		use := func(m *Member) {
			if !slices.Contains(reached, m) {
				shares[m].used[file] = true
				reached = append(reached, m)
			}
		}
		for _, m := range l.Members {
			if m.Uses(file) {
				use(m)
			}
		}
		for i := 0; i < len(reached); i++ {
			m := reached[i]
			shares[m].tested = shares[m].tested || m.NeedsTest(file)
			if !shares[m].used[file] {
				// Those who use the file's own project have been asked about this very file.
				continue
			}
			if _, known := users[m]; !known {
				users[m] = l.usersOf(m)
			}
			for _, user := range users[m] {
				use(user)
			}
		}
	}
	return shares
}

// usersOf lists the projects that depend on some code of this one.
func (l *Labs) usersOf(m *Member) []*Member {
	code := m.code()
	return slices.DeleteFunc(slices.Clone(l.Members), func(user *Member) bool { return user == m || !slices.ContainsFunc(code, user.Uses) })
}

// code lists the base's files of the project's language in its folder.
func (m *Member) code() (files []string) {
	for _, entry := range m.Checkout.Entries {
		if m.Project.Holds(entry.Path) && toolchain.IsCode(entry.Path) && (m.Project.Language == "" || m.Project.Speaks(entry.Path)) {
			files = append(files, entry.Path)
		}
	}
	return files
}
