package localrepo

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// history has main at A-B-C, and feature, which is checked out, at B-D-E. Each commit adds a file and a tag of its name.
const history = `git init -q -b main origin && cd origin
c() { touch $1 && git add $1 && git commit -qm $1 && git tag $1; }
c A; c B; c C; git checkout -qb feature B; c D; c E
`

func scripted(t *testing.T, script string) Repo {
	t.Helper()
	shell := exec.CommandContext(t.Context(), "sh", "-ec", history+script+"\npwd")
	shell.Dir = t.TempDir()
	shell.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com",
	}
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	repo, err := Open(t.Context(), filepath.Clean(lines[len(lines)-1]))
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func TestRanges(t *testing.T) {
	const (
		cloned  = "git checkout -q main; git clone -q . ../clone; cd ../clone; "
		shallow = "git clone -q --depth 1 --no-single-branch file://$PWD ../clone; cd ../clone"
		orphan  = "git checkout -q --orphan pages; c P"
	)
	for name, c := range map[string]struct{ script, spelled, ends, says string }{
		"two dots start at the merge base": {"", "main..HEAD", "B E", "HEAD since it left main"},
		"three dots":                       {"", "main...feature", "B E", "feature since it left main"},
		"no head":                          {"", "main...", "B E", ""},
		"no base":                          {"", "..main", "B C", ""},
		"a lone base":                      {"", "HEAD~1", "D E", "HEAD since it left HEAD~1"},
		"a lone branch that is ahead":      {"git checkout -q B", "feature", "B E", "feature since it left main, the default branch"},
		"one commit":                       {"", "D^!", "B D", "the last commit of D"},
		"one merge":                        {"git merge -q main -m M; git tag M", "HEAD^!", "E M", ""},
		"after a merge of main":            {"git merge -q main -m M; git tag M", "", "C M", ""},
		"nothing: the default branch":      {"", "", "B E", "main, the default branch"},
		"nothing: detached":                {"git checkout -q D", "", "B D", "main, the default branch"},
		"nothing: another upstream":        {"git checkout -qb more --track feature; c F", "", "E F", "feature, its upstream"},
		"nothing: pushed already":          {cloned + "git checkout -q feature; c F", "", "B F", "origin/main, the default branch"},
		"nothing: unpushed on main":        {cloned + "c F; c G", "", "C G", "origin/main, its upstream"},
		"nothing: local main is nearer":    {cloned + "c F; git checkout -qb more; c G", "", "F G", "left main"},
		"nothing: origin names its own":    {"git branch -m main stable; git checkout -q stable; git clone -q -b feature . ../clone; cd ../clone", "", "B E", "origin/stable"},
		"nothing: up to date":              {cloned, "", "B C", "the last commit of HEAD"},
		"nothing: an unrelated branch":     {orphan + "; c Q", "", "P Q", "the last commit"},

		"an empty range":          {"", "HEAD..HEAD", "", "is empty"},
		"a reversed range":        {"", "E..D", "", "write the older end first"},
		"an unknown end":          {"", "mian..HEAD", "", `no commit "mian"`},
		"an option":               {"", "--all", "", `no commit "--all"`},
		"a file":                  {"", "HEAD:A", "", "no commit"},
		"only dots":               {"", "..", "", "is not a range"},
		"three ends":              {"", "A..B..C", "", "is not a range"},
		"four dots":               {"", "A....B", "", "is not a range"},
		"unrelated":               {orphan, "main..", "", "no commit in common"},
		"the first commit":        {"", "A^!", "", "first commit"},
		"no commit yet":           {"git init -q ../new; cd ../new", "", "", "commit your work first"},
		"shallow: no merge base":  {shallow, "origin/main..", "", "git fetch --unshallow"},
		"shallow: no parent":      {shallow, "", "", "git fetch --unshallow"},
		"shallow: no such commit": {shallow, "HEAD~1..", "", "git fetch --unshallow"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := scripted(t, c.script)
			got, err := repo.Range(t.Context(), c.spelled)
			if c.ends == "" {
				if err == nil || !strings.Contains(err.Error(), c.says) {
					t.Fatalf("got %+v, %v; want an error with %q", got, err, c.says)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			ends, _ := repo.git(t.Context(), nil, "describe", "--tags", got.Base, got.Head)
			if !slices.Equal(strings.Fields(ends), strings.Fields(c.ends)) || !strings.Contains(got.Chosen, c.says) {
				t.Errorf("got %q as %q, want %q as %q", ends, got.Chosen, c.ends, c.says)
			}
		})
	}
}

func TestFirstParentsGiveWhatEachMergeBrought(t *testing.T) {
	repo := scripted(t, `git checkout -q main; git merge -q feature -m "A merge"; git commit -q --allow-empty --allow-empty-message -m ""; git mv A "a ä"; git commit -qm Move`)
	log, err := repo.FirstParents(t.Context(), "HEAD", 10)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for i, commit := range log {
		got = append(got, commit.Subject+":"+strings.Join(commit.Files, ","))
		if i > 0 && log[i-1].Parent != commit.ID {
			t.Errorf("%s is not the parent of the commit before", commit.Subject)
		}
	}
	if want := []string{"Move:A,a ä", ":", "A merge:D,E", "C:C", "B:B"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
