package llm

import (
	"io"
	"mime"
	"net/http"
	"time"
)

const maxErrorBytes = 64 << 10

// Exchange is one request and its reply. It is the SDK's HTTP client, so no
// SDK follows a redirect, waits for ever, reads without bound or words an HTTP error.
type Exchange struct {
	Endpoint Endpoint

	ids callIDs
	// latest holds the reply's latest call for each id that the server gave.
	latest   map[string]Call
	watchdog *time.Timer
	silence  time.Duration
	// accepted means that the server began to answer, so it may bill for sentBytes.
	accepted  bool
	sentBytes int64
}

// Do returns a response only if it is a stream.
func (x *Exchange) Do(request *http.Request) (*http.Response, error) {
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, unreachable(err)
	}
	x.accepted, x.sentBytes = response.StatusCode == http.StatusOK, request.ContentLength
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	if !x.accepted || mediaType == "application/json" || mediaType == "text/html" {
		defer response.Body.Close()
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // the status says enough without it
		return nil, refusal(response, string(body))
	}
	response.Body = &watchedBody{ReadCloser: response.Body, exchange: x}
	return response, nil
}

// watchedBody holds off the watchdog while bytes arrive, up to the limit on their number.
type watchedBody struct {
	io.ReadCloser
	exchange *Exchange
	received int
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.exchange.watchdog.Reset(b.exchange.silence)
	if b.received += n; b.received > maxStreamBytes {
		return 0, errTooBig
	}
	return n, err
}
