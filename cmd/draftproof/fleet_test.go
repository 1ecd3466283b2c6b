package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
)

var campaignSeed = flag.Uint64("seed", 1, "the seed of a campaign's choices")

const fleetAdminToken = "the-admin-token-of-the-whole-fleet"

// fleet is a world whose service is several processes on one Postgres. Its address is the balancer's.
type fleet struct {
	*world
	postgres      *pgtest.Own
	webs, workers []*member
	// front is what the balancer's address serves. A test may wrap it before start.
	front http.Handler
}

// newFleet prepares the processes without starting them. They take the world's env as it is at each start.
func newFleet(t testing.TB, webs, workers int, turns ...fakemodel.Turn) *fleet {
	t.Helper()
	f := &fleet{}
	f.world = newWorldOn(t, func(t testing.TB) (string, string) {
		f.postgres = pgtest.NewOwn(t)
		return f.postgres.OwnerURL, f.postgres.ServiceURL
	}, turns...)
	f.env["DRAFTPROOF_SIGNING_KEY"], f.env["DRAFTPROOF_ADMIN_TOKEN"] = ledger.NewKey(), fleetAdminToken
	for n := range webs {
		f.webs = append(f.webs, f.newMember("web", n+1))
	}
	for n := range workers {
		f.workers = append(f.workers, f.newMember("worker", n+1))
	}
	f.front = f.balancer()
	return f
}

func (f *fleet) members() []*member { return slices.Concat(f.webs, f.workers) }

// start runs all processes at once, and points GitHub's webhook at the balancer.
func (f *fleet) start() {
	f.t.Helper()
	front := httptest.NewServer(f.front)
	f.t.Cleanup(func() { _ = front.Config.Close() }) // front.Close would wait for a frozen process
	f.address = front.Listener.Addr().String()
	f.hub.SetWebhookURL(front.URL + webhookPath)
	for _, m := range f.members() {
		m.launch()
	}
	for _, m := range f.members() {
		m.awaitListening()
	}
}

// balancer takes the web processes in turn. It knows which have ended, but not which are frozen, and never retries.
func (f *fleet) balancer() http.Handler {
	var turn atomic.Int64
	transport := &http.Transport{DisableKeepAlives: true}
	badGateway := func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		first := int(turn.Add(1))
		for n := range f.webs {
			if address := f.webs[(first+n)%len(f.webs)].address(); address != "" {
				proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
				proxy.Transport, proxy.ErrorHandler = transport, badGateway
				proxy.ServeHTTP(w, r)
				return
			}
		}
		badGateway(w, r, nil)
	})
}

// member is one place in a fleet. Its data folder and its log outlast the processes that fill it.
type member struct {
	world               *world
	role, name, dataDir string
	logs                lockedBuffer

	mu        sync.Mutex
	process   *os.Process // nil once it has ended
	ended     chan struct{}
	listening string
}

func (f *fleet) newMember(role string, number int) *member {
	name := fmt.Sprint(role, "-", number)
	m := &member{world: f.world, role: role, name: name, dataDir: filepath.Join(f.dir, name), ended: make(chan struct{})}
	close(m.ended)
	f.t.Cleanup(func() {
		m.stop(syscall.SIGKILL)
		failOnRace(f.t, m.logs.String())
		if f.t.Failed() {
			f.t.Logf("the log of %s ends:\n%s", name, m.lastWords(3000))
		}
	})
	return m
}

// launch does not wait for the process to listen.
func (m *member) launch() {
	m.world.t.Helper()
	command := m.world.command("serve")
	command.Env = append(command.Env, "DRAFTPROOF_ROLE="+m.role, "DRAFTPROOF_DATA_DIR="+m.dataDir)
	command.Stderr = m
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	m.mu.Lock()
	defer m.mu.Unlock()
	started, ended := make(chan error), make(chan struct{})
	go func() {
		// Pdeathsig fires when the starting thread ends, and one that is left free may end with a Postgres.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		started <- command.Start()
		_ = command.Wait()
		m.mu.Lock()
		defer m.mu.Unlock()
		m.process, m.listening = nil, ""
		close(ended)
	}()
	m.world.must(<-started)
	m.process, m.ended = command.Process, ended
}

// Write takes the process's log, and learns its address from it.
func (m *member) Write(p []byte) (int, error) {
	for line := range bytes.Lines(p) {
		var entry struct{ Address string }
		if bytes.Contains(line, []byte(`"msg":"listening"`)) && json.Unmarshal(line, &entry) == nil {
			m.mu.Lock()
			m.listening = entry.Address
			m.mu.Unlock()
		}
	}
	return m.logs.Write(p)
}

func (m *member) lastWords(most int) string {
	logs := m.logs.String()
	return logs[max(0, len(logs)-most):]
}

func (m *member) awaitListening() {
	m.world.t.Helper()
	m.world.until(m.name+" listens", func() bool {
		if m.pid() == 0 {
			m.world.t.Fatalf("%s has ended", m.name)
		}
		return m.address() != ""
	})
}

// address is empty unless the process listens.
func (m *member) address() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.listening
}

// pid is 0 unless the process lives.
func (m *member) pid() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.process == nil {
		return 0
	}
	return m.process.Pid
}

// signal does not wait: SIGSTOP freezes the process, and SIGCONT wakes it.
func (m *member) signal(signal syscall.Signal) (ended <-chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.process != nil {
		_ = m.process.Signal(signal) // it may just have ended
	}
	return m.ended
}

// stop waits for the end that the signal brings.
func (m *member) stop(signal syscall.Signal) { <-m.signal(signal) }

func failOnRace(t testing.TB, logs string) {
	if _, report, found := strings.Cut(logs, "WARNING: DATA RACE"); found {
		t.Errorf("the race detector reports:%.6000s", report)
	}
}
