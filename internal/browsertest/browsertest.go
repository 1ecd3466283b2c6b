// Package browsertest drives pages in headless Chromium, which must be on PATH. A test fails
// if a page breaks its content security policy, throws, or writes an error to the console.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// patience bounds one step. It is long, since it only matters when a test fails.
const patience = time.Minute

// Tab is the one tab of a browser with an empty profile. Its selectors are CSS.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// Open starts a browser that closes when the test ends.
func Open(t testing.TB) *Tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatalf("browser tests need Chromium; run scripts/require chromium: %v", err)
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(desktop, 900), chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium's own sandbox does not start as root
	)
	allocator, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	if err := chromedp.Do(ctx); err != nil {
		closeTab()
		closeBrowser()
		t.Fatalf("start Chromium: %v", err)
	}
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err == nil && isFault(message) {
				t.Errorf("the browser's console: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		<-heard
	})
	return &Tab{t, ctx}
}

// isFault passes over a page's own status, such as that of a refused form, which tests check themselves.
func isFault(message chromedp.ConsoleMessage) bool {
	if strings.HasPrefix(message.Text, "Failed to load resource") {
		return strings.Contains(message.URL, "/static/")
	}
	return message.Type == "error" || message.Type == chromedp.ConsoleException
}

// Run does one step that the methods do not cover, and fails the test if it fails.
func Run[T any](tab *Tab, step chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, step)
	if err != nil {
		tab.fail(err)
	}
	return result
}

func (b *Tab) fail(err error) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 5*time.Second)
	defer cancel()
	page, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText`))
	b.t.Fatalf("%v; the browser shows %.3000s", err, page)
}

// Send gives the browser a command of its protocol.
func Send[P, R any](tab *Tab, command cdp.Command[P, R], params P) {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.ctx, command, params); err != nil {
		tab.fail(err)
	}
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](expression))
}

// Visit loads url and returns the status that its redirects end in.
func (b *Tab) Visit(url string) int {
	b.t.Helper()
	return b.Load(chromedp.Navigate(url))
}

// Follow clicks a link or a form's button, and returns the status of the page that comes of it.
func (b *Tab) Follow(selector string) int {
	b.t.Helper()
	return b.Load(chromedp.Click(chromedp.CSS(selector)))
}

// Load does a step that leads to another page, and returns that page's status.
func (b *Tab) Load(step chromedp.Action[chromedp.Void]) int {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	response, err := chromedp.RunResponse(ctx, step)
	if err != nil {
		b.fail(err)
	}
	return int(response.Status)
}

// Click clicks something that stays on the page.
func (b *Tab) Click(selector string) {
	b.t.Helper()
	Run(b, chromedp.Click(chromedp.CSS(selector)))
}

// Fill sets a field's value.
func (b *Tab) Fill(selector, value string) {
	b.t.Helper()
	Run(b, chromedp.SetValue(chromedp.CSS(selector), value))
}

// Press sends keys to whatever has the focus.
func (b *Tab) Press(keys string) {
	b.t.Helper()
	Run(b, chromedp.KeyEvent(keys))
}

// Text is what an element shows.
func (b *Tab) Text(selector string) string {
	b.t.Helper()
	return Run(b, chromedp.Text(chromedp.CSS(selector)))
}

// Wait returns once an element matches.
func (b *Tab) Wait(selector string) {
	b.t.Helper()
	Run(b, chromedp.WaitReady(chromedp.CSS(selector)))
}

// Count is how many elements match now.
func (b *Tab) Count(selector string) int {
	b.t.Helper()
	return Eval[int](b, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Shows fails the test unless the page shows each of the texts now.
func (b *Tab) Shows(texts ...string) {
	b.t.Helper()
	page := b.Text("body")
	for _, text := range texts {
		if !strings.Contains(page, text) {
			b.t.Errorf("the page does not show %q:\n%.3000s", text, page)
		}
	}
}
