package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

const (
	soakWorkers, soakRunsEach = 2, 2
	// Each maintainer waits for one run at a time, so this many keep a queue.
	soakMaintainers = 3 * soakWorkers * soakRunsEach
)

// soakTurns are an honest run with a command, and one round of review.
var soakTurns = slices.Concat([]fakemodel.Turn{turn(shell("sh test.sh"))}, solve,
	[]fakemodel.Turn{turn(replyTo(1, "Done."), edit("README.md", "Calculator", "Abacus"), finishAs("Retitle"))})

// load is maintainers who keep a fleet's workers busy.
type load struct {
	*fleet
	repos    []*fakehub.Repo
	browser  *http.Client
	issues   atomic.Int64
	stopping atomic.Bool
	group    *errgroup.Group
	// failed ends with the first fault that a maintainer meets.
	failed <-chan struct{}
}

// startLoad gives each repository an installation of its own, since the writes of one are paced.
func (f *fleet) startLoad(installations int) *load {
	l := &load{fleet: f}
	var owners []string
	for n := range installations {
		owners = append(owners, fmt.Sprint("owner-", n))
		// A set-up of the repository's own leaves a cache for each commit of the base.
		l.repos = append(l.repos, f.newRepoAs(owners[n]+"/calculator", "main", map[string]string{
			repoFile: calculator[repoFile] + "setup: [[sh, -c, 'head -c 65536 /dev/zero > ~/dependency']]\n",
		}))
	}
	const budget = "{runs_per_day: 100000, tokens_per_day: 10000000000}"
	f.withPolicy(fmt.Sprintf("accounts: [%s]\ndefaults: {budget: %s}\ninstallation_budget: %[2]s\n", strings.Join(owners, ", "), budget))
	f.env["DRAFTPROOF_RUNS"] = fmt.Sprint(soakRunsEach)
	f.start()
	l.signIn()

	group, ctx := errgroup.WithContext(f.t.Context())
	l.group, l.failed = group, ctx.Done()
	for n := range uint64(soakMaintainers) {
		random := rand.New(rand.NewPCG(*campaignSeed, n))
		group.Go(func() (err error) {
			for err == nil && !l.stopping.Load() {
				err = l.seeIssueThrough(ctx, random)
			}
			return err
		})
	}
	return l
}

func (l *load) signIn() {
	jar, err := cookiejar.New(nil)
	l.must(err)
	l.browser = &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	request, err := http.NewRequestWithContext(l.t.Context(), http.MethodPost, "http://"+l.address+"/sign-in", strings.NewReader("token="+fleetAdminToken))
	l.must(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	reply, err := l.browser.Do(request)
	l.must(err)
	l.must(reply.Body.Close())
}

// stop lets each maintainer finish the issue at hand.
func (l *load) stop() {
	l.t.Helper()
	l.stopping.Store(true)
	l.must(l.group.Wait())
	l.settle()
}

func (l *load) seeIssueThrough(ctx context.Context, random *rand.Rand) error {
	count := l.issues.Add(1)
	repo := l.repos[count%int64(len(l.repos))]
	if random.IntN(3) > 0 {
		if _, err := repo.Push("maintainer", "main", map[string]string{"NEWS": fmt.Sprintln(count)}); err != nil {
			return err
		}
	}
	issue, err := repo.OpenIssue("reporter", "add subtracts", "`add 2 3` prints -1.")
	if err != nil {
		return err
	}
	if _, err := issue.Comment("outsider", "The same here."); err != nil {
		return err
	}
	if err := issue.Label("maintainer", "draftproof"); err != nil {
		return err
	}
	pull, err := l.readPublished(ctx, repo, issue, 1)
	if err != nil {
		return err
	}
	if random.IntN(2) == 0 && !l.stopping.Load() {
		if err := repo.Review("maintainer", pull, "changes_requested", "Retitle it.", fakehub.Inline{Path: "add.sh", Line: 1, Body: "Why?"}); err != nil {
			return err
		}
		if _, err := l.readPublished(ctx, repo, issue, 2); err != nil {
			return err
		}
	}
	return repo.ClosePull("maintainer", pull)
}

// readPublished waits for an issue's nth run, counted from 1, and then reads about it.
func (l *load) readPublished(ctx context.Context, repo *fakehub.Repo, issue *fakehub.Issue, nth int) (pull int, _ error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var run int64
	var state string
	for run == 0 {
		time.Sleep(200 * time.Millisecond) // the database has no signal to wait on
		err := l.db.QueryRow(ctx, `SELECT coalesce(max(id), 0), coalesce(max(pull_number), 0), coalesce(max(state || ' ' || reason), '') FROM (
			SELECT * FROM runs WHERE repository_id = $1 AND issue = $2 AND ended_at IS NOT NULL ORDER BY id OFFSET $3) AS nth`,
			repo.ID, issue.Number, nth-1).Scan(&run, &pull, &state)
		if err != nil {
			return 0, fmt.Errorf("waiting for run %d of issue %d: %w", nth, issue.Number, err)
		}
	}
	if !strings.HasPrefix(state, "published") {
		return 0, fmt.Errorf("run %d has ended %s", run, state)
	}
	for _, path := range []string{"/", "/audit", fmt.Sprint("/runs/", run), "/api/v1/runs", fmt.Sprint("/api/v1/runs/", run)} {
		if _, err := l.read(ctx, l.address, path); err != nil {
			return 0, err
		}
	}
	return pull, nil
}

// read comes with the session, which the pages take, and the token, which the API and the profiles take.
func (l *load) read(ctx context.Context, address, path string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+path, nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+fleetAdminToken)
	reply, err := l.browser.Do(request)
	if err != nil {
		return "", err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if reply.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s: %s: %.200s", path, reply.Status, body)
	}
	return string(body), err
}
