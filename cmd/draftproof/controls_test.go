package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// visitor is somebody on the pages.
type visitor struct {
	*world
	client *http.Client
}

func (w *world) visitor() visitor {
	jar, err := cookiejar.New(nil)
	w.must(err)
	return visitor{w, &http.Client{Jar: jar}}
}

// startWithOperator starts the service, and signs in with its admin token.
func (w *world) startWithOperator() visitor {
	const token = "an-admin-token-that-is-long-enough"
	w.env["DRAFTPROOF_ADMIN_TOKEN"] = token
	v := w.start().visitor()
	v.visit(http.MethodPost, "http://"+w.address+"/sign-in", url.Values{"token": {token}})
	return v
}

// visit returns the page that the redirects end at.
func (v visitor) visit(method, address string, form url.Values) string {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, address, strings.NewReader(form.Encode()))
	v.must(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	reply, err := v.client.Do(request)
	v.must(err)
	defer reply.Body.Close()
	page, err := io.ReadAll(reply.Body)
	v.must(err)
	return string(page)
}

func (v visitor) press(button string, run int) string {
	v.t.Helper()
	return v.visit(http.MethodPost, fmt.Sprintf("http://%s/runs/%d/%s", v.address, run, button), nil)
}

func TestARunIsStoppedAndRetriedFromItsPage(t *testing.T) {
	w := newWorld(t)
	lastAnswer := w.pauseBeforeFinish()
	operator := w.startWithOperator()
	s := w.scene("calculator").labelled()
	w.await(lastAnswer)
	contains(t, operator.press("retry", 1), "still at work")
	operator.press("stop", 1)
	lastAnswer.open()
	contains(t, w.comment(s.issue), "`(operator)` stopped the run")
	w.nothingPublished(s.repo)
	contains(t, operator.press("stop", 1), "ended already")

	// The edits are kept, so finishing is all that is left.
	w.model.Script(solve[0], solve[1], solve[2], solve[2])
	asked := len(w.model.Requests())
	operator.press("retry", 1)
	contains(t, operator.press("retry", 1), "latest run")
	w.draft(s.repo)
	equal(t, w.states(), "stopped published")
	equal(t, len(w.model.Requests()), asked+1)
	contains(t, s.latestPrompt(), "$1 + $2")

	w.must(w.open(s.repo).Label("triager", "draftproof"))
	w.settle()
	contains(t, operator.press("retry", 3), "only if it was let in")
	equal(t, w.states(), "stopped published refused")
}

func TestARetryLeavesWordsToTheirAuthorAndNamesWhoPressed(t *testing.T) {
	w := newWorld(t, askAboutRounding, solve[1], solve[2])
	operator := w.startWithOperator()
	s := w.scene("calculator").labelled()
	s.settle()
	s.repo.Grant("reviewer", "write")
	w.hub.Inject(fakehub.Fault{Operation: "git/create-commit", Status: http.StatusUnprocessableEntity})
	contains(t, s.exchange(s.issue, "reviewer", "Never round."), "**Refused.**")

	asked := len(w.model.Requests())
	operator.press("retry", 2)
	s.settle()
	equal(t, len(w.model.Requests()), asked)
	cause, _ := w.cli("audit", "cause", w.draft(s.repo).HeadSHA, "--csv")
	contains(t, cause, "maintainer,labelled,1", "reviewer,steered,2", "(operator),retried,3")
	lacks(t, cause, "steered,3")

	// A round that ends without a push has its reason beside the pull request's address.
	w.exec(`UPDATE runs SET state = 'no-change', reason = 'Nothing was left to do.' WHERE id = 3`)
	listed, _ := w.cli("runs")
	contains(t, listed, "/pull/2 Nothing was left to do.")
}

func TestWithoutATokenATerminalGetsTheOperatorsLink(t *testing.T) {
	w := newWorld(t).start()
	w.signal(syscall.SIGTERM)
	lacks(t, w.logs.String(), "?key=")

	screen, device := w.openTerminal()
	w.process = w.command("serve")
	w.process.Stderr = device
	w.must(w.process.Start())
	w.must(screen.SetReadDeadline(time.Now().Add(w.timeLeft())))
	var link string
	for lines := bufio.NewScanner(screen); lines.Scan() && !strings.Contains(lines.Text(), `"listening"`); {
		if strings.Contains(lines.Text(), "?key=") {
			link = strings.TrimSpace(lines.Text())
		}
	}
	if link == "" {
		t.Fatal("no link was printed")
	}
	contains(t, w.visitor().visit(http.MethodGet, link, nil), ">Operator<", "Sign out")
}

// openTerminal makes a pseudo-terminal: what is written to device can be read from screen.
func (w *world) openTerminal() (screen, device *os.File) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	w.must(err)
	screen = os.NewFile(uintptr(fd), "screen")
	w.t.Cleanup(func() { _ = screen.Close() })
	w.must(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	w.must(err)
	device, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	w.must(err)
	w.t.Cleanup(func() { _ = device.Close() })
	return screen, device
}
