package main

import (
	"bufio"
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/postgres"
)

const (
	intakeConnections = 32
	intakeBytes       = 12_000
	intakeTime        = 3 * time.Second

	emptyProbot = `import {createServer} from "node:http"; import {Probot, createNodeMiddleware} from "probot";
const probot = new Probot({appId: 1, privateKey: process.env.KEY, secret: process.env.SECRET, logLevel: "fatal"});
const handle = await createNodeMiddleware(app => app.on("issues.labeled", () => {}), {probot, webhooksPath: "` + webhookPath + `"});
const server = createServer(handle).listen(0, "127.0.0.1", () => console.log("127.0.0.1:" + server.address().port));`
)

// BenchmarkPeersIntake sends signed deliveries, each of another issue, to a web process and to Probot in turn.
// The sender and a Postgres that syncs every commit share the machine's cores with them.
func BenchmarkPeersIntake(b *testing.B) {
	f, w := newFigures(b), newWorld(b)
	server, err := postgres.Start(b.Context(), filepath.Join(w.dir, "postgres"))
	w.must(err)
	defer server.Stop() //nolint:errcheck // Its data is not wanted.
	w.env["DRAFTPROOF_DATABASE_URL"], w.env["DRAFTPROOF_DATABASE_OWNER_URL"], w.env["DRAFTPROOF_ROLE"] = server.URL(), server.OwnerURL(), "web"
	w.env["DRAFTPROOF_ADMIN_TOKEN"] = fleetAdminToken // for profiles
	labelled := w.labelPayload()
	ignored := bytes.Replace(labelled, []byte(`"action":"labeled"`), []byte(`"action":"edited"`), 1)
	w.start()
	probot, pid := w.startProbot(b)
	time.Sleep(3 * time.Second)
	f.add("probot: idle, MB", w.memoryOf(pid, "VmRSS"))
	f.add("probot: idle, of its own, MB", w.memoryOf(pid, "RssAnon"))

	sender, stored := &sender{b: b, secret: w.hub.WebhookSecret}, 0
	sender.flood(probot, labelled, http.StatusOK) // for its compiler
	for b.Loop() {
		for _, side := range []struct {
			name, address string
			payload       []byte
			status        int
		}{
			{"draftproof, stored", w.address, labelled, http.StatusAccepted},
			{"probot", probot, labelled, http.StatusOK},
			{"draftproof, ignored", w.address, ignored, http.StatusOK},
			{"probot, ignored", probot, ignored, http.StatusOK},
		} {
			times := sender.flood(side.address, side.payload, side.status)
			f.add(side.name+": a second", float64(len(times))/intakeTime.Seconds())
			f.time(side.name+": p99", times[len(times)*99/100])
			if side.status == http.StatusAccepted {
				stored += len(times)
			}
		}
	}
	counts, err := commandIn(b, w.dir, "psql", server.OwnerURL(), "-Atc", `SELECT (SELECT count(*) FROM deliveries), (SELECT count(*) FROM audit_content), count(*) FROM river_job`).Output()
	w.must(err)
	equal(b, string(counts), fmt.Sprintf("%d|%[1]d|%[1]d\n", stored))
}

// labelPayload is the local GitHub's own, with the issue's text grown until it has the usual size.
func (w *world) labelPayload() []byte {
	w.label(w.newRepo(nil))
	deliveries := w.hub.Deliveries()
	payload := deliveries[slices.IndexFunc(deliveries, func(d fakehub.Delivery) bool { return bytes.Contains(d.Body, []byte(`"labeled"`)) })].Body
	var text strings.Builder
	for i := 0; len(payload)+text.Len() < intakeBytes; i++ {
		fmt.Fprintf(&text, `Case %d gives %d, and the total is off by a cent.\n`, i, i*7919%1000)
	}
	return bytes.Replace(payload, []byte("prints -1."), []byte(text.String()), 1)
}

func (w *world) startProbot(b *testing.B) (address string, pid int) {
	command := commandIn(b, filepath.Dir(peerFile(b, "node_modules")), "node", "--input-type=module", "-e", emptyProbot)
	command.Env = append(command.Env, "NODE_ENV=production", "KEY="+string(w.hub.PrivateKey), "SECRET="+w.hub.WebhookSecret)
	output, err := command.StdoutPipe()
	w.must(err)
	w.must(command.Start())
	b.Cleanup(func() { _ = command.Wait() })
	_, err = fmt.Fscan(output, &address)
	w.must(err)
	return address, command.Process.Pid
}

// sender writes its own requests, since net/http's client would take a large share of the cores.
type sender struct {
	b      *testing.B
	secret string
	issues atomic.Int64
}

// flood returns the time of each answer, sorted.
func (s *sender) flood(address string, payload []byte, status int) []time.Duration {
	head, tail, _ := bytes.Cut(payload, []byte(`"number":1,`))
	times, end := make([][]time.Duration, intakeConnections), time.Now().Add(intakeTime)
	var all sync.WaitGroup
	for n := range times {
		all.Go(func() {
			connection, err := new(net.Dialer).DialContext(s.b.Context(), "tcp", address)
			if err != nil {
				s.b.Error(err)
				return
			}
			defer connection.Close()
			replies, mac := bufio.NewReader(connection), hmac.New(sha256.New, []byte(s.secret))
			var body, request []byte
			for start := time.Now(); start.Before(end); start = time.Now() {
				issue := s.issues.Add(1)
				body = append(fmt.Appendf(append(body[:0], head...), `"number":%d,`, issue), tail...)
				mac.Reset()
				mac.Write(body)
				request = append(fmt.Appendf(request[:0], "POST %s HTTP/1.1\r\nHost: local\r\nContent-Type: application/json\r\nContent-Length: %d\r\n"+
					"X-GitHub-Event: issues\r\nX-GitHub-Delivery: %.16x\r\nX-Hub-Signature-256: sha256=%[3]x\r\n\r\n", webhookPath, len(body), mac.Sum(nil)), body...)
				if err := exchangeOn(connection, replies, request, status); err != nil {
					s.b.Error(err)
					return
				}
				times[n] = append(times[n], time.Since(start))
			}
		})
	}
	if all.Wait(); s.b.Failed() {
		s.b.FailNow()
	}
	return slices.Sorted(slices.Values(slices.Concat(times...)))
}

func exchangeOn(connection net.Conn, replies *bufio.Reader, request []byte, status int) error {
	if _, err := connection.Write(request); err != nil {
		return err
	}
	reply, err := http.ReadResponse(replies, nil)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	answer, err := io.ReadAll(reply.Body)
	if reply.StatusCode != status {
		return fmt.Errorf("got %s: %s", reply.Status, answer)
	}
	return err
}
