package web

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/draftproof/draftproof/internal/browsertest"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

func same[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestBrowserSignsInAndOut(t *testing.T) {
	f := start(t)
	own, other := f.addRun(shopName, 1, store.Published), f.addRun(blogName, 2, store.Published)
	tab := browsertest.Open(t)

	tab.Visit(f.url + runPath(own))
	tab.Look("sign-in")
	tab.Follow("#github")
	tab.Fill("[name=login]", "maintainer")
	tab.Follow("button")
	tab.Shows("maintainer", shopName+"#1", "Timeline")
	tab.Follow(".brand")
	same(t, "runs listed", tab.Count("[data-rows] > tr"), 1)
	same(t, "another repository's run", tab.Visit(f.url+runPath(other)), http.StatusNotFound)
	tab.Look("not-found")

	tab.Follow(".top button")
	tab.Visit(f.url)
	tab.Fill("[name=token]", "wrong")
	same(t, "a wrong token", tab.Follow("form button"), http.StatusUnauthorized)
	tab.Shows("That is not the admin token.")
	tab.Fill("[name=token]", adminToken)
	tab.Follow("form button")
	same(t, "runs listed for the operator", tab.Count("[data-rows] > tr"), 2)
}

func TestBrowserFollowsARunToItsEnd(t *testing.T) {
	f := start(t)
	run := f.addRun(shopName, 1, store.Attempting)
	add := f.liveRecorder(run)
	intent, result := commandRows("go test ./cart", "got 0, want 42")
	add(record.Action{Name: record.TokenMint, Outcome: record.Done}, modelSays("First, a test."), intent)
	tab := f.browseAsOperator()
	tab.Visit(f.url + runPath(run))
	browsertest.Eval[bool](tab, `window.neverReloaded = true`)

	add(result, record.Action{Name: record.FileEdit, Outcome: record.Done, Path: "cart.go", Content: []byte(diffAdding("\treturn 42"))},
		record.Action{Name: record.ModelRequest, Outcome: record.Intent})
	tab.Wait(".timeline .diff .good .keyword")
	tab.Shows("First, a test.", "go test ./cart", "exit status 1")
	tab.Click(".timeline .bad summary")
	tab.Shows("got 0, want 42")
	tab.Look("run-live")

	add(f.publish(run, ""))
	tab.Wait("#proof")
	browsertest.Run(tab, chromedp.WaitNotPresent(chromedp.CSS("#now")))
	tab.Shows("The total is wrong", "TestTotal", "Ended as published", "Pull request #9")
	same(t, "steps", tab.Count(".timeline > li"), 4)
	same(t, "the page was never reloaded", browsertest.Eval[bool](tab, `window.neverReloaded`), true)

	tab.Follow(`a[href^="?all"]`)
	tab.Shows("token.mint done", "model.request intent")
}

func TestBrowserSearchesAndExports(t *testing.T) {
	f := start(t)
	run := f.addRun(shopName, 1, store.Published)
	for i := range listLength + 2 {
		f.addRow(run, record.Action{Name: record.FileRead, Outcome: record.Done, Path: fmt.Sprintf("cart/%d.go", i)})
	}
	f.addRow(run, record.Action{Name: record.FileRead, Outcome: record.Done, Path: "README.md"})
	tab := f.browseAsOperator()

	tab.Visit(f.url + "/audit")
	tab.Press("/")
	tab.Fill("[name=repo]:focus", shopName)
	tab.Press("\t\t\tcart")
	tab.Load(chromedp.KeyEvent("\r"))
	same(t, "rows found", tab.Count("[data-rows] > tr"), listLength)
	tab.Follow("[rel=next]")
	same(t, "older rows", tab.Count("[data-rows] > tr"), 2)

	downloads := t.TempDir()
	browsertest.Send(tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads, EventsEnabled: new(true)})
	finished := func(e browser.EventDownloadProgress) bool { return e.State == "completed" }
	browsertest.Run(tab, chromedp.WaitEvent(browser.DownloadProgress, finished, chromedp.Click(chromedp.CSS("#csv"))))
	saved, err := os.ReadFile(filepath.Join(downloads, "audit.csv"))
	f.check(err)
	lines, err := csv.NewReader(strings.NewReader(string(saved))).ReadAll()
	f.check(err)
	same(t, "lines exported, with the heading", len(lines), 1+listLength+2)

	tab.Press("jjk")
	tab.Load(chromedp.KeyEvent("\r"))
	tab.Shows("file.read", "cart/1.go")

	tab.Visit(f.url + "/audit")
	tab.Fill("[name=since]", "1/2/2027")
	same(t, "an ambiguous date", tab.Follow("#find"), http.StatusBadRequest)
	same(t, "the mistake names its field", strings.HasPrefix(tab.Text("[role=alert]"), "since"), true)
	same(t, "the form is kept", tab.Count(`[name=since][value="1/2/2027"]`), 1)
}

func TestBrowserStopsRetriesAndPausesWithoutScripts(t *testing.T) {
	f := start(t)
	live, ended := f.addRun(shopName, 1, store.Attempting), f.addRun(shopName, 2, store.Errored)
	tab := f.browseAsOperator()
	browsertest.Send(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})

	tab.Visit(f.url + runPath(live))
	tab.Shows("Reload for newer steps")
	tab.Follow("#stop")
	tab.Shows("asked to stop")
	tab.Visit(f.url + runPath(ended))
	tab.Follow("#retry")
	want := []string{fmt.Sprint("stop ", live.RunID, " ", store.Operator), fmt.Sprint("retry ", ended.RunID, " ", store.Operator)}
	if got := f.controls.take(); !slices.Equal(got, want) {
		t.Errorf("pressed %q, want %q", got, want)
	}

	tab.Visit(f.url + "/pause")
	tab.Fill("#one [name=repo]", " OCTO-ORG/Shop ")
	tab.Fill("#one [name=reason]", "A release is under way")
	tab.Follow("#one button")
	tab.Follow("#all button")
	tab.Look("pause")
	tab.Follow(".brand")
	tab.Shows("All work is paused.")
	tab.Follow(".notice a")
	tab.Follow(`[action="/resume"] [name=all]`)
	tab.Shows(shopName, "A release is under way")
	tab.Follow(`[action="/resume"] [name=id]`)
	tab.Shows("Nothing is paused.")
}

func TestBrowserShowsHostileTextAsText(t *testing.T) {
	f := start(t)
	text := markup + strings.Repeat("W", 150)
	run := f.addRun(shopName, 1, store.Attempting)
	add := f.liveRecorder(run)
	tab := f.browseAsOperator()
	check := func(name string) {
		t.Helper()
		tab.Shows("<script>alert(2)</script>")
		same(t, name+": planted elements", tab.Count("#planted, body script"), 0)
		same(t, name+": reversing or escape characters", strings.ContainsAny(tab.Text("body"), "\u202e\x1b"), false)
		tab.Look("hostile-" + name)
	}

	tab.Visit(f.url + runPath(run))
	intent, result := commandRows(text, text)
	add(modelSays(text), intent, result,
		record.Action{Name: record.FileEdit, Outcome: record.Done, Path: text, Content: []byte(diffAdding(text))},
		record.Action{Name: record.GuardHalt, Outcome: record.Refused, Path: text, Detail: map[string]any{"reason": text}},
		record.Action{Name: record.AlertSend, Outcome: record.Done, Content: []byte(text)})
	add(f.publish(run, text))
	tab.Wait("#proof")
	check("live")

	row := f.addRow(run, record.Action{Name: record.FileEdit, Outcome: record.Done, Path: text, Detail: map[string]any{text: text}, Content: []byte(diffAdding(text))})
	f.operator().post("/pause", url.Values{"repo": {shopName}, "reason": {text}}).want(t, http.StatusSeeOther)
	for name, path := range map[string]string{
		"run": runPath(run) + "?all=1", "runs": "/", "audit": "/audit", "row": fmt.Sprint("/audit/", row), "alerts": "/alerts", "pause": "/pause",
		"form": "/audit?since=" + url.QueryEscape("<script>alert(2)</script>") + "&path=" + url.QueryEscape(`"><img id=planted>`),
	} {
		tab.Visit(f.url + path)
		check(name)
	}
}
