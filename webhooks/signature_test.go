package webhooks

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/iotest"
)

func TestGitHubsTestVectorIsAccepted(t *testing.T) {
	r := delivery("ping", "vector", "Hello, World!")
	r.Header.Set("X-Hub-Signature-256", "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17")
	newEdge(t).expect(r, http.StatusOK, "ignored")
}

func TestBadSignaturesAreRejected(t *testing.T) {
	e, good := newEdge(t), sign(secret, labeled)
	for name, c := range map[string]struct{ signature, answer string }{
		"unsigned":       {"", "not signed"},
		"no prefix":      {strings.TrimPrefix(good, "sha256="), "not signed"},
		"junk after it":  {good + "zz", "not signed"},
		"no digest":      {"sha256=", "is wrong"},
		"half a digest":  {good[:len(good)-32], "is wrong"},
		"another secret": {sign("another", labeled), "is wrong"},
		"empty secret":   {sign("", labeled), "is wrong"},
		"another body":   {sign(secret, labeled+"\n"), "is wrong"},
	} {
		for _, event := range []string{"issues", "check_run"} {
			r := delivery(event, name, labeled)
			r.Header.Set("X-Hub-Signature-256", c.signature)
			e.expect(r, http.StatusUnauthorized, c.answer)
		}
	}
	e.expectNoQuery()
}

func TestAnEmptySecretIsRefused(t *testing.T) {
	if _, err := New(Config{}); err == nil || !strings.Contains(err.Error(), "secret is empty") {
		t.Errorf("got %v", err)
	}
}

func TestSizeCaps(t *testing.T) {
	e := newEdge(t)
	for event, limit := range map[string]int{"issues": 25 << 20, "check_run": 25 << 20} {
		atLimit := "{}" + strings.Repeat(" ", limit-2)
		for _, declared := range []bool{true, false} {
			fits, over := delivery(event, "fits", atLimit), delivery(event, "over", "")
			body := strings.NewReader(atLimit + "too much")
			over.Body, over.ContentLength = io.NopCloser(body), body.Size()
			mayRead := 0
			if !declared {
				fits.ContentLength, over.ContentLength, mayRead = -1, -1, limit+1
			}
			e.expect(fits, http.StatusOK, "ignored")
			e.expect(over, http.StatusRequestEntityTooLarge, "larger than")
			if read := int(body.Size()) - body.Len(); read > mayRead {
				t.Errorf("%s, length declared %t: read %d bytes, want at most %d", event, declared, read, mayRead)
			}
		}
	}
	e.expectNoQuery()
}

func TestABodyCutShortIsRejected(t *testing.T) {
	r := delivery("issues", "cut", labeled)
	r.Body = io.NopCloser(iotest.ErrReader(io.ErrUnexpectedEOF))
	newEdge(t).expect(r, http.StatusBadRequest, "cut short")
}
