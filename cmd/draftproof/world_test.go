package main

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
)

// These tests run the real binary, with real Postgres, git and bubblewrap. Only GitHub and the model are stand-ins.

var binary string

func init() {
	flag.StringVar(&binary, "binary", "", "test this `file`, such as a release's, instead of building one")
}

func TestMain(m *testing.M) {
	dir, err := passableTempDir()
	if err != nil {
		panic(err)
	}
	if flag.Parse(); binary == "" {
		binary = filepath.Join(dir, "draftproof")
		build := exec.CommandContext(context.Background(), "go", "build", fmt.Sprint("-race=", underRaceDetector()), "-ldflags=-s -w", "-o", binary, ".")
		if output, err := build.CombinedOutput(); err != nil {
			panic(string(output))
		}
	}
	code := pgtest.Main(m)
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func underRaceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// passableTempDir can be entered by the users that a root service drops to, which t.TempDir cannot.
func passableTempDir() (string, error) {
	dir, err := os.MkdirTemp("", "draftproof-test-")
	if err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o711)
}

// patience only turns a hang into a failure.
const patience = 5 * time.Minute

// world is one service, its GitHub and its model.
type world struct {
	t     testing.TB
	dir   string
	env   map[string]string
	hub   *fakehub.Hub
	model *fakemodel.Server
	// db connects as the tables' owner.
	db      *pgxpool.Pool
	process *exec.Cmd
	address string
	logs    lockedBuffer
	// toGitHub, if set, gets the address and body of each API request.
	toGitHub atomic.Pointer[func(address string, body []byte)]
}

func (w *world) overhear(config *fakehub.Config) {
	observe := config.Observe
	config.Observe = func(r *http.Request, body []byte, status int, header http.Header, reply []byte) {
		if hear := w.toGitHub.Load(); hear != nil {
			(*hear)(r.URL.RequestURI(), body)
		}
		if observe != nil {
			observe(r, body, status, header, reply)
		}
	}
}

// observeGitHub is replaced by the contract check.
var observeGitHub = func(testing.TB, *fakehub.Config) {}

// newWorld prepares a service without starting it.
func newWorld(t testing.TB, turns ...fakemodel.Turn) *world {
	t.Helper()
	return newWorldOn(t, pgtest.New, turns...)
}

func newWorldOn(t testing.TB, newDatabase func(testing.TB) (ownerURL, serviceURL string), turns ...fakemodel.Turn) *world {
	t.Helper()
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	w := &world{t: t}
	var err error
	w.dir, err = passableTempDir()
	w.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(w.dir) })
	config := fakehub.Config{Dir: filepath.Join(w.dir, "github")}
	observeGitHub(t, &config)
	w.overhear(&config)
	w.hub, err = fakehub.Start(config)
	w.must(err)
	t.Cleanup(w.hub.Close)
	w.model, err = fakemodel.Start(turns...)
	w.must(err)
	t.Cleanup(w.model.Close)
	ownerURL, serviceURL := newDatabase(t)
	w.db, err = pgxpool.New(t.Context(), ownerURL)
	w.must(err)
	t.Cleanup(w.db.Close)

	w.env = map[string]string{
		"PATH": os.Getenv("PATH"), "HOME": w.dir,
		"DRAFTPROOF_LISTEN": "127.0.0.1:0", "DRAFTPROOF_DATA_DIR": filepath.Join(w.dir, "data"),
		"DRAFTPROOF_DATABASE_URL": serviceURL, "DRAFTPROOF_DATABASE_OWNER_URL": ownerURL,
		"DRAFTPROOF_GITHUB_URL": w.hub.URL, "DRAFTPROOF_APP_ID": fmt.Sprint(w.hub.AppID),
		"DRAFTPROOF_PRIVATE_KEY_FILE": w.file("key.pem", string(w.hub.PrivateKey)), "DRAFTPROOF_WEBHOOK_SECRET": w.hub.WebhookSecret,
		"DRAFTPROOF_MODEL": "compatible/scripted", "DRAFTPROOF_MODEL_URL": w.model.URL("compatible"),
	}
	t.Cleanup(func() {
		w.signal(syscall.SIGKILL)
		failOnRace(t, w.logs.String())
		if t.Failed() {
			t.Log("the service's log:\n" + w.logs.String())
		}
	})
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) file(name, content string) string {
	w.must(os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o600))
	return filepath.Join(w.dir, name)
}

func (w *world) withPolicy(yaml string) *world {
	if yaml != "" {
		w.env["DRAFTPROOF_POLICY"] = w.file("policy.yml", yaml)
	}
	return w
}

func (w *world) withEmbeddedDatabase() *world {
	delete(w.env, "DRAFTPROOF_DATABASE_URL")
	delete(w.env, "DRAFTPROOF_DATABASE_OWNER_URL")
	return w
}

func (w *world) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), binary, args...)
	for name, value := range w.env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

// cli runs a command to its end and returns all that it printed.
func (w *world) cli(args ...string) (output string, exitCode int) {
	command := w.command(args...)
	printed, _ := command.CombinedOutput()
	return string(printed), command.ProcessState.ExitCode()
}

// start runs `serve` and points GitHub's webhook at it.
func (w *world) start() *world {
	w.t.Helper()
	from := len(w.logs.String())
	w.process = w.command("serve")
	w.process.Stderr = &w.logs
	w.must(w.process.Start())
	return w.awaitListening(from)
}

// awaitListening reads the log from the given byte on.
func (w *world) awaitListening(from int) *world {
	w.t.Helper()
	w.until("the service listens", func() bool {
		for line := range strings.Lines(w.logs.String()[from:]) {
			var entry struct{ Msg, Address, Webhook string }
			if err := json.Unmarshal([]byte(line), &entry); err != nil {
				w.t.Fatalf("a log line is not JSON: %s", line)
			}
			if entry.Msg == "listening" {
				w.address = entry.Address
				w.hub.SetWebhookURL(entry.Webhook)
				return true
			}
		}
		return false
	})
	return w
}

// signal stops the service and returns its exit status.
func (w *world) signal(signal syscall.Signal) int {
	if w.process == nil {
		return 0
	}
	process := w.process
	w.process = nil
	_ = process.Process.Signal(signal)
	_ = process.Wait()
	return process.ProcessState.ExitCode()
}

func (w *world) until(what string, happened func() bool) {
	w.t.Helper()
	deadline := time.After(w.timeLeft())
	for {
		changed := w.hub.Changed()
		if happened() {
			return
		}
		select {
		case <-changed:
		case <-time.After(25 * time.Millisecond): // the database and the log have no such signal
		case <-deadline:
			w.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// timeLeft ends before `go test -timeout` does, which would lose the service's log.
func (w *world) timeLeft() time.Duration {
	if test, ok := w.t.(*testing.T); ok {
		if deadline, ok := test.Deadline(); ok {
			return min(patience, time.Until(deadline)-5*time.Second)
		}
	}
	return patience
}

// settle waits until every run has ended and every job is done.
func (w *world) settle() {
	w.t.Helper()
	w.until("all work is done", func() bool {
		return w.value(`SELECT NOT EXISTS (SELECT FROM runs WHERE ended_at IS NULL)
			AND NOT EXISTS (SELECT FROM river_job WHERE finalized_at IS NULL AND kind <> 'run' AND (kind, state) <> ('reconcile', 'scheduled'))`) == "true"
	})
}

func (w *world) value(query string, args ...any) string {
	w.t.Helper()
	var value any
	w.must(w.db.QueryRow(w.t.Context(), query, args...).Scan(&value))
	return fmt.Sprint(value)
}

func (w *world) exec(statement string) {
	w.t.Helper()
	_, err := w.db.Exec(w.t.Context(), statement)
	w.must(err)
}

// states lists the runs' states, oldest first.
func (w *world) states() string {
	w.t.Helper()
	return w.value(`SELECT coalesce(string_agg(state, ' ' ORDER BY id), '') FROM runs`)
}

func (w *world) recorded(action, outcome string) bool {
	w.t.Helper()
	return w.value(`SELECT EXISTS (SELECT FROM audit_log WHERE action = $1 AND outcome = $2)`, action, outcome) == "true"
}

func (w *world) prompts() string {
	var all strings.Builder
	for _, request := range w.model.Requests() {
		all.Write(request.Body)
	}
	return all.String()
}

// newRepo makes the calculator, with files added, replaced or (if empty) left out.
func (w *world) newRepo(files map[string]string) *fakehub.Repo {
	return w.newRepoAs("octo-org/calculator", "main", files)
}

func (w *world) newRepoAs(name, branch string, files map[string]string) *fakehub.Repo {
	w.t.Helper()
	seed := maps.Clone(calculator)
	maps.Copy(seed, files)
	maps.DeleteFunc(seed, func(_, content string) bool { return content == "" })
	repo, err := w.hub.CreateRepo(name, fakehub.Seed{DefaultBranch: branch, Files: seed, Labels: []string{"draftproof"}})
	w.must(err)
	repo.Grant("maintainer", "write")
	return repo
}

func (w *world) open(repo *fakehub.Repo) *fakehub.Issue {
	w.t.Helper()
	issue, err := repo.OpenIssue("reporter", "add subtracts", "`add 2 3` prints -1.")
	w.must(err)
	return issue
}

// label opens an issue and has a maintainer label it.
func (w *world) label(repo *fakehub.Repo) *fakehub.Issue {
	w.t.Helper()
	issue := w.open(repo)
	w.must(issue.Label("maintainer", "draftproof"))
	return issue
}

func (w *world) relabel(issue *fakehub.Issue, actor string) {
	w.t.Helper()
	w.must(issue.Unlabel(actor, "draftproof"))
	w.must(issue.Label(actor, "draftproof"))
}

// deliver signs and sends a payload that the local GitHub would not make.
func (w *world) deliver(event string, payload any) {
	w.t.Helper()
	body, err := json.Marshal(payload)
	w.must(err)
	mac := hmac.New(sha256.New, []byte(w.hub.WebhookSecret))
	mac.Write(body)
	request, err := http.NewRequestWithContext(w.t.Context(), http.MethodPost, "http://"+w.address+webhookPath, bytes.NewReader(body))
	w.must(err)
	request.Header.Set("X-Hub-Signature-256", fmt.Sprintf("sha256=%x", mac.Sum(nil)))
	request.Header.Set("X-GitHub-Event", event)
	request.Header.Set("X-GitHub-Delivery", "made-by-the-test")
	reply, err := http.DefaultClient.Do(request)
	w.must(err)
	defer reply.Body.Close()
	equal(w.t, reply.StatusCode, http.StatusAccepted)
}

// comment returns the App's one comment on an issue, once the work is done.
func (w *world) comment(issue *fakehub.Issue) string {
	w.t.Helper()
	w.settle()
	ours := ourComments(issue)
	if len(ours) != 1 {
		w.t.Fatalf("want one comment of ours, got %q", ours)
	}
	lacks(w.t, ours[0], "Working on this")
	return ours[0]
}

func ourComments(issue *fakehub.Issue) []string {
	var bodies []string
	for _, comment := range issue.Comments() {
		if comment.Author == fakehub.BotLogin {
			bodies = append(bodies, comment.Body)
		}
	}
	return bodies
}

// draft returns the repository's one pull request, once the work is done.
func (w *world) draft(repo *fakehub.Repo) fakehub.Pull {
	w.t.Helper()
	w.settle()
	pulls := repo.Pulls()
	if len(pulls) != 1 || !pulls[0].Draft {
		w.t.Fatalf("want one draft, got %+v; the runs are %q", pulls, w.states())
	}
	return pulls[0]
}

func (w *world) git(repo *fakehub.Repo, args ...string) string {
	w.t.Helper()
	output, err := repo.Git(args...)
	w.must(err)
	return output
}

func (w *world) nothingPublished(repo *fakehub.Repo) {
	w.t.Helper()
	for branch := range repo.Branches() {
		if strings.HasPrefix(branch, "draftproof/") {
			w.t.Errorf("%s was pushed", branch)
		}
	}
	equal(w.t, len(repo.Pulls()), 0)
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

// String holds whole lines only.
func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	text := b.buffer.String()
	return text[:strings.LastIndex(text, "\n")+1]
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.4000s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q must not be in:\n%.4000s", part, text)
		}
	}
}
