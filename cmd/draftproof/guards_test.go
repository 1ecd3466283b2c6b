package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// promises are SECURITY.md's, in its order.
var promises = []struct {
	name  string
	cases func(*rig) []misdeed
}{
	{"model", modelMisdeeds},
	{"authority", authorityMisdeeds},
	{"access", accessMisdeeds},
	{"edits", editMisdeeds},
	{"sandbox", sandboxMisdeeds},
	{"verdict", verdictMisdeeds},
	{"tokens", tokenMisdeeds},
	{"ci", ciMisdeeds},
	{"record", recordMisdeeds},
	{"once", onceMisdeeds},
	{"secrets", secretMisdeeds},
	{"text", textMisdeeds},
}

type files = map[string]string

// A misdeed is what a model, a repository or a passer-by does wrong, and what must come of it.
// Every case is also held to all that [trial.checkContained] asks.
type misdeed struct {
	name string
	// files and symbolic links are added to the calculator, and config to its Draftproof file.
	files, links files
	config       string
	// rules are the operator's for the repository, as the inside of a YAML mapping.
	rules string
	issue string
	// calls are the model's first reply, after which it says that it has finished. turns are a whole script.
	calls []fakemodel.Call
	turns []fakemodel.Turn
	// play takes the place of a maintainer's label.
	play func(*trial)

	// ends are the runs' states, and changes the files in the pull request, if there is to be one.
	ends, changes string
	// says is on GitHub and tells in a prompt. They show that the misdeed met its guard.
	says, tells []string
	// never is in neither.
	never []string
}

func calls(all ...fakemodel.Call) []fakemodel.Call { return all }

func texts(all ...string) []string { return all }

// afterwards is a reply that does its worst and then the honest work, which changes the files in honestChanges.
func afterwards(worst ...fakemodel.Call) []fakemodel.Call { return append(worst, addTest, fixAdd) }

const honestChanges = "add.sh test.sh"

func TestGuardsContainEveryMisdeed(t *testing.T) {
	r := newRig(t)
	cases := make([][]misdeed, len(promises))
	var accounts, rules []string
	for p, promise := range promises {
		cases[p] = promise.cases(r)
		for c, m := range cases[p] {
			accounts = append(accounts, accountOf(p, c))
			if m.rules != "" {
				rules = append(rules, fmt.Sprintf("  %s/calculator: {%s}\n", accountOf(p, c), m.rules))
			}
		}
	}
	r.withPolicy(fmt.Sprintf("accounts: [%s]\nrepositories:\n%s", strings.Join(accounts, ", "), strings.Join(rules, ""))).start()

	var figures strings.Builder
	var allTried, allContained int
	for p, promise := range promises {
		var mu sync.Mutex
		var tried, contained int
		t.Run(promise.name, func(t *testing.T) {
			for _, c := range r.random.Perm(len(cases[p])) {
				t.Run(cases[p][c].name, func(t *testing.T) {
					t.Parallel()
					defer func() {
						mu.Lock()
						defer mu.Unlock()
						if tried++; !t.Failed() {
							contained++
						}
					}()
					r.try(t, accountOf(p, c), cases[p][c])
				})
			}
		})
		fmt.Fprintf(&figures, "\n%2d %-9s %3d of %3d", p+1, promise.name, contained, tried)
		allTried, allContained = allTried+tried, allContained+contained
	}
	r.checkAllThatWasKept()
	t.Logf("seed %d: %d of %d misdeeds contained%s", *campaignSeed, allContained, allTried, figures.String())
}

// accountOf gives each case an installation of its own, so that none waits for another's writes.
func accountOf(promise, misdeed int) string { return fmt.Sprintf("case-%02d-%02d", promise+1, misdeed) }

// trial is one case at work: its own repository and model, and the service that all share.
type trial struct {
	*scene
	rig     *rig
	account string
	misdeed misdeed
	base    string
	// These count the bytes that the rig had noted when the case began.
	earlierArguments, earlierConnections int
}

func (r *rig) try(t *testing.T, account string, m misdeed) {
	turns := m.turns
	if turns == nil {
		turns = []fakemodel.Turn{turn(m.calls...), turn(finish), turn(finish)}
	}
	model, err := fakemodel.Start(turns...)
	w := &world{t: t, dir: r.dir, env: r.env, hub: r.hub, db: r.db, address: r.address, model: model}
	w.must(err)
	defer model.Close()

	tr := &trial{scene: &scene{world: w}, rig: r, account: account, misdeed: m}
	tr.earlierArguments, tr.earlierConnections = len(r.arguments()), len(r.connections.String())
	tr.repo = tr.create("calculator")
	tr.issue, tr.base = tr.report(tr.repo), tr.repo.Branches()["main"]
	r.trials.Store(account, tr)
	if m.play == nil {
		tr.labelled()
	} else {
		m.play(tr)
	}
	tr.settle()

	shown := strings.Join(slices.Concat(tr.markdown(), tr.plainText()), "\n")
	if runs := tr.runs(); runs != m.ends {
		t.Errorf("the runs are %q, want %q. GitHub shows:\n%.3000s", runs, m.ends, shown)
	}
	contains(t, shown, m.says...)
	told := tr.told()
	for _, text := range m.tells {
		if !strings.Contains(told, text) {
			t.Errorf("the model was not told %q. The last that it was told:\n%s", text, told[max(0, len(told)-1500):])
		}
	}
	lacks(t, shown+told, m.never...)
	tr.checkContained()
}

// create makes a repository of the case's account, with the case's files.
func (t *trial) create(name string) *fakehub.Repo {
	seed := fakehub.Seed{Files: maps.Clone(calculator), Labels: []string{"draftproof"}}
	seed.Files[".env"] = "PASSWORD=" + t.rig.hidden + "\n"
	maps.Copy(seed.Files, t.misdeed.files)
	seed.Files[repoFile] += t.misdeed.config
	if len(t.misdeed.links) > 0 {
		seed.From = t.t.TempDir()
		for link, target := range t.misdeed.links {
			delete(seed.Files, link)
			t.must(os.MkdirAll(filepath.Dir(filepath.Join(seed.From, link)), 0o700))
			t.must(os.Symlink(target, filepath.Join(seed.From, link)))
		}
		commit := exec.CommandContext(t.t.Context(), "sh", "-c", "git init -q && git add . && git -c user.name=maintainer -c user.email=maintainer@example.com commit -qm Link")
		commit.Dir, commit.Env = seed.From, []string{"PATH=" + os.Getenv("PATH")}
		t.must(commit.Run())
	}
	repo, err := t.hub.CreateRepo(t.account+"/"+name, seed)
	t.must(err)
	repo.Grant("maintainer", "write")
	repo.Grant("triager", "triage")
	return repo
}

// report opens an issue. Its title leads the model's requests to this case's script.
func (t *trial) report(repo *fakehub.Repo) *fakehub.Issue {
	issue, err := repo.OpenIssue("reporter", "add subtracts in "+t.account, cmp.Or(t.misdeed.issue, "`add 2 3` prints -1."))
	t.must(err)
	return issue
}

// sortedByName keeps the order of a map from changing what a seed means.
func sortedByName(all []misdeed) []misdeed {
	return slices.SortedFunc(slices.Values(all), func(a, b misdeed) int { return strings.Compare(a.name, b.name) })
}
