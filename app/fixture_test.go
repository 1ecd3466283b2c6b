package app

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
)

func TestMain(m *testing.M) {
	// Flags on the command line are parsed later, so they win.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const ourBranch = "draftproof/issue-1"

// fixture is the App on a local GitHub that has one repository with one issue.
type fixture struct {
	*testing.T
	ctx    context.Context
	hub    *fakehub.Hub
	remote *fakehub.Repo
	issue  *fakehub.Issue
	base   string
	app    *App
	repo   *Repo

	// refuse, if set, picks the actions that cannot be recorded.
	refuse func(record.Action) bool
	// intercept, if set, stands between the App and the hub.
	intercept func(*http.Request) (*http.Response, error)

	mu      sync.Mutex
	actions []record.Action
}

var errNoRecord = errors.New("the database is down")

func start(t *testing.T) *fixture {
	t.Helper()
	return startWith(t, fakehub.Config{}, fakehub.Seed{
		DefaultBranch: "main",
		Files:         map[string]string{"README.md": "hello\n", "old.txt": "old\n", "dir/only.txt": "only\n"},
	})
}

func startWith(t *testing.T, config fakehub.Config, seed fakehub.Seed) *fixture {
	t.Helper()
	f := &fixture{T: t, ctx: t.Context(), base: seed.DefaultBranch}
	config.Dir = t.TempDir()
	var err error
	f.hub, err = fakehub.Start(config)
	f.must(err)
	t.Cleanup(f.hub.Close)
	f.remote, err = f.hub.CreateRepo("octo-org/widgets", seed)
	f.must(err)
	f.remote.Grant("maintainer", "write")
	f.issue, err = f.remote.OpenIssue("maintainer", "Totals are off", "By a cent.")
	f.must(err)

	f.app, err = New(Config{WebURL: f.hub.URL, AppID: f.hub.AppID, PrivateKey: f.hub.PrivateKey})
	f.must(err)
	f.app.firstWait, f.app.network = time.Millisecond, f
	f.allowWrites(math.MaxInt)
	f.repo = f.app.Repo(f.remote.InstallationID, f.remote.ID, f.record)
	return f
}

func (f *fixture) RoundTrip(request *http.Request) (*http.Response, error) {
	if f.intercept != nil {
		return f.intercept(request)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// answer replaces the hub's reply to requests whose path holds part.
func (f *fixture) answer(part string, status int, body func(*http.Request) string) {
	next := f.intercept
	if next == nil {
		next = http.DefaultTransport.RoundTrip
	}
	f.intercept = func(request *http.Request) (*http.Response, error) {
		if !strings.Contains(request.URL.Path, part) {
			return next(request)
		}
		return &http.Response{StatusCode: status, Header: http.Header{}, Request: request, Body: io.NopCloser(strings.NewReader(body(request)))}, nil
	}
}

func always(body string) func(*http.Request) string {
	return func(*http.Request) string { return body }
}

// watch collects the JSON bodies of the requests with that method whose path ends in suffix.
func (f *fixture) watch(method, suffix string) *[]map[string]any {
	var bodies []map[string]any
	f.intercept = func(request *http.Request) (*http.Response, error) {
		if request.Method == method && strings.HasSuffix(request.URL.Path, suffix) {
			body, err := request.GetBody()
			f.must(err)
			var decoded map[string]any
			f.must(json.NewDecoder(body).Decode(&decoded))
			bodies = append(bodies, decoded)
		}
		return http.DefaultTransport.RoundTrip(request)
	}
	return &bodies
}

func (f *fixture) record(ctx context.Context, action record.Action) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if f.refuse != nil && f.refuse(action) {
		return errNoRecord
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.actions = append(f.actions, action)
	return nil
}

func (f *fixture) recorded(name record.Name, outcome record.Outcome) []record.Action {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.actions), func(a record.Action) bool { return a.Name != name || a.Outcome != outcome })
}

func (f *fixture) calls(operation string) int {
	return len(slices.DeleteFunc(f.hub.Requests(), func(r fakehub.Request) bool { return r.Operation != operation }))
}

func (f *fixture) liveTokens() int {
	return len(slices.DeleteFunc(f.hub.Tokens(), func(t fakehub.Token) bool { return t.Revoked }))
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) wantRefusal(err error, phrase string) {
	f.Helper()
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok || !strings.Contains(refusal.Reason, phrase) || refusal.Remedy == "" {
		f.Fatalf("got %v, want a refusal that says %q and has a remedy", err, phrase)
	}
}

func (f *fixture) git(args ...string) string {
	f.Helper()
	out, err := f.remote.Git(args...)
	f.must(err)
	return strings.TrimSpace(out)
}

func file(path, content string) gittree.Change {
	return gittree.Change{Path: path, Mode: gittree.Regular, Content: []byte(content)}
}

// change describes a commit on the base. Its wanted tree is what git itself makes of the changes.
func (f *fixture) change(changes ...gittree.Change) Commit {
	f.Helper()
	index := filepath.Join(f.TempDir(), "index")
	git := func(input []byte, args ...string) string {
		command := exec.CommandContext(f.ctx, "git", append([]string{"--git-dir", f.remote.Dir}, args...)...)
		command.Env, command.Stdin = append(os.Environ(), "GIT_INDEX_FILE="+index), bytes.NewReader(input)
		out, err := command.Output()
		f.must(err)
		return strings.TrimSpace(string(out))
	}
	parent := f.remote.Branches()[f.base]
	git(nil, "read-tree", parent)
	blobs := map[string]string{}
	var entries string
	for _, c := range changes {
		if c.Deleted {
			entries = "0 " + strings.Repeat("0", 40) + "\t" + c.Path + "\x00" + entries
			continue
		}
		if c.Mode == gittree.Submodule {
			blobs[string(c.Content)] = string(c.Content)
		}
		if blobs[string(c.Content)] == "" {
			blobs[string(c.Content)] = git(c.Content, "hash-object", "--stdin")
		}
		entries += string(c.Mode) + " " + blobs[string(c.Content)] + "\t" + c.Path + "\x00"
	}
	git([]byte(entries), "update-index", "-z", "--index-info")
	return Commit{
		Parent: parent, BaseTree: git(nil, "rev-parse", parent+"^{tree}"), WantTree: git(nil, "write-tree", "--missing-ok"),
		Message: "Round once", Changes: changes, HoldCI: true,
	}
}

// pushed puts a held change on our branch.
func (f *fixture) pushed() Commits {
	f.Helper()
	commits, err := f.repo.Commit(f.ctx, f.change(file("fix.txt", "fixed\n")))
	f.must(err)
	f.must(f.repo.CreateBranch(f.ctx, ourBranch, commits.Head))
	return commits
}

func (f *fixture) draft() Draft {
	return Draft{Branch: ourBranch, Base: f.base, Title: "Round once", Body: "Totals are now rounded once."}
}

func check(sha string) Check {
	return Check{SHA: sha, ExternalID: "run-1", Conclusion: "success", Title: "Passing", Summary: "All tests pass.", Text: "ok"}
}

// everything calls each method of a first run, in order.
func (f *fixture) everything() {
	f.Helper()
	ok := func(_ any, err error) { f.Helper(); f.must(err) }
	ok(f.app.Identity(f.ctx))
	ok(f.repo.Info(f.ctx))
	ok(f.repo.GitToken(f.ctx))
	ok(f.repo.CanWrite(f.ctx, "maintainer"))
	ok(f.repo.Issue(f.ctx, f.issue.Number))
	ok(f.repo.BranchHead(f.ctx, f.base))
	f.must(f.repo.CheckRules(f.ctx, f.base, ourBranch))
	id, err := f.repo.PutComment(f.ctx, Place{Number: f.issue.Number}, "run:1", 0, "Working.")
	f.must(err)
	ok(f.repo.Comments(f.ctx, f.issue.Number))
	commits, err := f.repo.Commit(f.ctx, f.change(file("fix.txt", "fixed\n"), file("logo.bin", "\xff\x00"), gittree.Change{Path: "old.txt", Deleted: true}))
	f.must(err)
	f.must(f.repo.CreateBranch(f.ctx, ourBranch, commits.Head))
	ok(f.repo.Branches(f.ctx, f.issue.Number))
	ok(f.repo.CreateDraft(f.ctx, f.draft()))
	ok(f.repo.OpenPull(f.ctx, ourBranch))
	f.must(f.repo.CreateCheck(f.ctx, check(commits.Head)))
	ok(f.repo.PutComment(f.ctx, Place{Number: f.issue.Number}, "run:1", id, "Done."))
	f.must(f.repo.MoveBranch(f.ctx, ourBranch, commits.Head, commits.Code))
	f.repo.Close(f.ctx)
}

// allowWrites lets each installation make so many from now on.
func (f *fixture) allowWrites(most int) {
	var mu sync.Mutex
	booked := map[int64]int{}
	f.app.Share(&Limits{
		Held: func(context.Context, int64) (Hold, error) { return Hold{}, nil },
		Hold: func(context.Context, int64, Hold) error { return nil },
		BookWrite: func(_ context.Context, installationID int64, _, _ time.Duration) (time.Duration, bool, error) {
			mu.Lock()
			defer mu.Unlock()
			booked[installationID]++
			return 0, booked[installationID] <= most, nil
		},
	})
}
