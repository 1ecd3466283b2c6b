package llm_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
)

func TestErrorsAreSorted(t *testing.T) {
	for name, c := range map[string]struct {
		fault fakemodel.Fault
		kind  llm.ErrorKind
		says  string
		wait  time.Duration
	}{
		"rate limit":      {fakemodel.Fault{Status: 429, Header: http.Header{"Retry-After": {"7"}}, Message: "long context limit per minute"}, llm.Temporary, "HTTP 429", 7 * time.Second},
		"absurd wait":     {fakemodel.Fault{Status: 503, Header: http.Header{"Retry-After": {"1e300"}}}, llm.Temporary, "try again", 24 * time.Hour},
		"wait until":      {fakemodel.Fault{Status: 503, Header: http.Header{"Retry-After": {"Fri, 01 Jan 2100 00:00:00 GMT"}}}, llm.Temporary, "try again", 24 * time.Hour},
		"overloaded":      {fakemodel.Fault{Status: 529, Message: "Overloaded"}, llm.Temporary, "Overloaded", 0},
		"no credit":       {fakemodel.Fault{Status: 429, Code: "insufficient_quota"}, llm.Rejected, "billing", 0},
		"wait in ms":      {fakemodel.Fault{Status: 429, Header: http.Header{"Retry-After-Ms": {"1500"}}}, llm.Temporary, "HTTP 429", 1500 * time.Millisecond},
		"credit spent":    {fakemodel.Fault{Status: 429, Code: "credit_balance_exhausted"}, llm.Rejected, "billing", 0},
		"project's cap":   {fakemodel.Fault{Status: 429, Code: "project_spend_limit_exceeded"}, llm.Rejected, "billing", 0},
		"tier's cap":      {fakemodel.Fault{Status: 429, Code: "organization_usage_limit_exceeded"}, llm.Rejected, "billing", 0},
		"no billing":      {fakemodel.Fault{Status: 429, Code: "billing_not_active"}, llm.Rejected, "check its billing", 0},
		"team's credit":   {fakemodel.Fault{Status: 429, Message: "Your team has used all available credits"}, llm.Rejected, "billing", 0},
		"own cap":         {fakemodel.Fault{Status: 400, Message: "You have reached your specified workspace API usage limits"}, llm.Rejected, "billing", 0},
		"over the quota":  {fakemodel.Fault{Status: 429, Message: "Request too large for gpt-5 on tokens per min"}, llm.TooLong, "in a minute", 0},
		"late, invalid":   {fakemodel.Fault{StreamError: true, Code: "invalid_request_error"}, llm.Rejected, "refused the request", 0},
		"late, image":     {fakemodel.Fault{StreamError: true, Code: "image_parse_error"}, llm.Rejected, "refused the request", 0},
		"late, key":       {fakemodel.Fault{StreamError: true, Code: "permission_error"}, llm.Rejected, "DRAFTPROOF_MODEL_KEY", 0},
		"late, by status": {fakemodel.Fault{StreamError: true, Code: "402"}, llm.Rejected, "billing", 0},
		"late rate limit": {fakemodel.Fault{StreamError: true, Code: "rate_limit_exceeded", Message: "long context limit"}, llm.Temporary, "try again", 0},
		"bad key":         {fakemodel.Fault{Status: 401}, llm.Rejected, "DRAFTPROOF_MODEL_KEY", 0},
		"unknown model":   {fakemodel.Fault{Status: 404}, llm.Rejected, "not found", 0},
		"bad request":     {fakemodel.Fault{Status: 400, Message: "no\n\x1b[31mtools"}, llm.Rejected, "tools)", 0},
		"long prompt":     {fakemodel.Fault{Status: 400, Message: "prompt is too long: 250000 tokens"}, llm.TooLong, "250000", 0},
		"large body":      {fakemodel.Fault{Status: 413}, llm.TooLong, "context window", 0},
		"long, streaming": {fakemodel.Fault{StreamError: true, Code: "context_length_exceeded"}, llm.TooLong, "context window", 0},
		"filtered":        {fakemodel.Fault{Status: 400, Code: "content_filter"}, llm.Declined, "declined", 0},
		"declined":        {fakemodel.Fault{Decline: true}, llm.Declined, "declined", 0},
		"cut":             {fakemodel.Fault{Cut: true}, llm.Temporary, "broke off", 0},
		"dropped":         {fakemodel.Fault{Drop: true}, llm.Temporary, "broke off", 0},
		"mid-stream":      {fakemodel.Fault{StreamError: true, Message: "Overloaded"}, llm.Temporary, "(Overloaded)", 0},
	} {
		t.Run(name, func(t *testing.T) {
			eachProtocol(t, func(t *testing.T, s *session) {
				s.server.Inject(c.fault)
				reply, failure := s.fail(t, c.kind)
				contains(t, failure.Message, c.says)
				equal(t, "control characters", strings.ContainsAny(failure.Message, "\n\x1b"), false)
				equal(t, "wait", failure.RetryAfter, c.wait)
				equal(t, "requests", len(s.server.Requests()), 1)
				equal(t, "reply", reply, llm.Message{Usage: reply.Usage})
				// Only Anthropic's stream has reported any usage by then.
				free := c.fault.Status != 0 || c.fault.StreamError && c.kind == llm.Temporary && s.protocol != "anthropic"
				equal(t, "input and output billed", reply.Usage.Input > 0 && reply.Usage.Output > 1, !free)
			})
		})
	}
}

func TestAReplyThatTheServerGaveUpIsNotComplete(t *testing.T) {
	for reason, kind := range map[string]llm.ErrorKind{
		"error": llm.Temporary, "abort": llm.Temporary, "aborted": llm.Temporary, "insufficient_system_resource": llm.Temporary, "model_length": llm.TooLong,
	} {
		s := newSession(t, "compatible", "scripted")
		s.serve(t, events(`{"choices":[{"delta":{"content":"Half"},"finish_reason":"`+reason+`"}]}`))
		reply, _ := s.fail(t, kind)
		equal(t, reason, reply.Text, "")
	}
}

func TestCutStreamKeepsReportedUsage(t *testing.T) {
	s := newSession(t, "anthropic", "scripted")
	s.serve(t, events(`{"type":"message_start","message":{"usage":{"input_tokens":3,"cache_read_input_tokens":500,"cache_creation_input_tokens":70,"output_tokens":1}}}`))
	reply, _ := s.fail(t, llm.Temporary)
	equal(t, "usage", reply.Usage, llm.Usage{Input: 3, CacheRead: 500, CacheWrite: 70, Output: 1})
}

func TestMissingUsageIsEstimated(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		s.server.Script(fakemodel.Turn{Text: strings.Repeat("word", 100)})
		s.server.Inject(fakemodel.Fault{NoUsage: true})
		equal(t, "usage", s.step(t).Usage, llm.Usage{Input: int64(len(s.last().Body) / 4), Output: 100, Estimated: true})
	})
}

func TestAnOverloadAfterTheOpeningCountIsFree(t *testing.T) {
	const opening = `{"type":"message_start","message":{"usage":{"input_tokens":9000,"cache_read_input_tokens":500,"output_tokens":2}}}`
	for name, test := range map[string]struct {
		then   string
		billed int64
	}{
		"at once":                {`{"type":"ping"}`, 0},
		"after an empty block":   {`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`, 0},
		"after some text":        {`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":"Half"}}`, 9502},
		"after unseen reasoning": {`{"type":"message_delta","delta":{},"usage":{"output_tokens":500}}`, 10000},
	} {
		s := newSession(t, "anthropic", "scripted")
		s.serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			for _, data := range []string{opening, test.then, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`} {
				fmt.Fprintf(w, "event: %s\ndata: %s\n\n", gjson.Get(data, "type").Str, data)
			}
		})
		reply, _ := s.fail(t, llm.Temporary)
		equal(t, name, reply.Usage.Total(), test.billed)
	}
}

func TestAFailureWithNoUsageAndNoAnswerIsFree(t *testing.T) {
	const overloaded = `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`
	eachProtocol(t, func(t *testing.T, s *session) {
		for name, handler := range map[string]http.HandlerFunc{
			"an error in the stream": events(overloaded),
			"an empty stream":        events(),
			"an error as the body": func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/json")
				fmt.Fprint(w, overloaded)
			},
			"a dropped stream": func(w http.ResponseWriter, r *http.Request) {
				events()(w, r)
				_ = http.NewResponseController(w).Flush()
				panic(http.ErrAbortHandler)
			},
		} {
			s.serve(t, handler)
			reply, _ := s.fail(t, llm.Temporary)
			equal(t, name, reply.Usage, llm.Usage{})
		}
	})
}

func TestUnreadableReplyIsBilled(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		s.serve(t, events(`{"type":`))
		reply, _ := s.fail(t, llm.Temporary)
		equal(t, "billed", reply.Usage.Input > 0, true)
	})
}

func TestKeyIsNeverInAnError(t *testing.T) {
	message := fmt.Sprintf("wrong key %s (%s) %s", key, url.QueryEscape(key), strings.Repeat(key+" ", 200))
	eachProtocol(t, func(t *testing.T, s *session) {
		for kind, fault := range map[llm.ErrorKind]fakemodel.Fault{llm.Rejected: {Status: 401}, llm.Temporary: {StreamError: true}} {
			fault.Message = message
			s.server.Inject(fault)
			_, failure := s.fail(t, kind)
			contains(t, failure.Message, "wrong key")
			if shown := fmt.Sprintf("%#v", failure); strings.Contains(shown, key[:8]) || len(shown) > 1000 {
				t.Fatalf("the error holds the key, or is too long: %s", shown)
			}
		}
	})
}

func TestRedirectIsNotFollowed(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		other := newSession(t, s.protocol, "scripted", done).server
		s.server.Inject(fakemodel.Fault{Status: 307, Header: http.Header{"Location": {other.URL("anthropic") + "/v1/messages"}}})
		_, failure := s.fail(t, llm.Rejected)
		contains(t, failure.Message, "redirected")
		equal(t, "requests to the other server", len(other.Requests()), 0)
	})
}

func TestEnvironmentIsIgnored(t *testing.T) {
	other := newSession(t, "openai", "scripted", done).server
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("ANTHROPIC_CONFIG_DIR", filepath.Join(home, "missing"))
	for _, provider := range []string{"ANTHROPIC", "OPENAI"} {
		t.Setenv(provider+"_BASE_URL", other.URL(strings.ToLower(provider)))
		t.Setenv(provider+"_CUSTOM_HEADERS", "X-Custom: ambient")
		for _, name := range []string{"API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID", "PROFILE"} {
			t.Setenv(provider+"_"+name, "ambient")
		}
	}
	eachProtocol(t, func(t *testing.T, s *session) {
		s.model = protocols[s.protocol](llm.Endpoint{Model: "scripted", URL: s.server.URL(s.protocol)})
		s.step(t)
		if header := s.last().Header; strings.Contains(fmt.Sprint(header), "ambient") || header["Authorization"] != nil {
			t.Fatalf("a request without a key has the headers %v", header)
		}
	})
	equal(t, "requests to the other server", len(other.Requests()), 0)
}

func TestBadSettingsAreNamed(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		address := s.server.URL(s.protocol)
		for endpoint, says := range map[llm.Endpoint]string{
			{URL: strings.TrimPrefix(address, "http://")}: "DRAFTPROOF_MODEL_URL",
			{URL: address, Key: "two\nlines"}:             "DRAFTPROOF_MODEL_KEY",
			{URL: address + "/wrong"}:                     "DRAFTPROOF_MODEL_URL",
		} {
			s.model = protocols[s.protocol](endpoint)
			_, failure := s.fail(t, llm.Rejected)
			contains(t, failure.Message, says)
		}
		s.model = protocols[s.protocol](llm.Endpoint{URL: address + "/\r\n", Key: key + "\r\n"})
		equal(t, "text", s.step(t).Text, look.Text)

		s.serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") })
		_, failure := s.fail(t, llm.Rejected)
		contains(t, failure.Message, "not answer with a stream")
	})
}

func TestUnreachableServer(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		s.serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		reply, failure := s.fail(t, llm.Temporary)
		contains(t, failure.Message, "cannot be reached")
		equal(t, "usage", reply.Usage, llm.Usage{})

		untrusted := httptest.NewUnstartedServer(nil)
		untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
		untrusted.StartTLS()
		defer untrusted.Close()
		s.model = protocols[s.protocol](llm.Endpoint{URL: untrusted.URL})
		_, failure = s.fail(t, llm.Rejected)
		contains(t, failure.Message, "certificate")
	})
}

func TestSilenceTimesOut(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		firstByte, silence := llm.Patience(s.model)
		equal(t, "30 minutes for the first byte", *firstByte == 30*time.Minute, s.protocol == "compatible")

		*silence = 20 * time.Millisecond
		s.server.Inject(fakemodel.Fault{Stall: true})
		reply, failure := s.fail(t, llm.Temporary)
		contains(t, failure.Message, "silent")
		equal(t, "billed", reply.Usage.Input > 0, true)

		*firstByte, *silence = *silence, time.Hour
		s.server.Script(fakemodel.Turn{Before: func() { <-t.Context().Done() }})
		_, failure = s.fail(t, llm.Temporary)
		contains(t, failure.Message, "silent")
	})
}

func TestCancellingIsNotAModelError(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		ctx, cancel := context.WithCancel(t.Context())
		s.server.Script(fakemodel.Turn{Before: cancel})
		s.server.Inject(fakemodel.Fault{Stall: true})
		if _, err := s.model.Reply(ctx, s.request); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v, want the context's error", err)
		}
	})
}

func TestStreamIsBounded(t *testing.T) {
	eachProtocol(t, func(t *testing.T, s *session) {
		s.serve(t, func(w http.ResponseWriter, _ *http.Request) {
			padding := []byte(":" + strings.Repeat(" ", 32<<10) + "\n")
			for range 2 << 10 {
				_, _ = w.Write(padding)
			}
		})
		_, failure := s.fail(t, llm.Rejected)
		contains(t, failure.Message, "larger than")
	})
}

func TestReplyIsBounded(t *testing.T) {
	protocol := llm.Protocol{Stream: func(context.Context, *llm.Exchange, llm.Request) (llm.Message, error) {
		return llm.Message{Text: strings.Repeat("a", 4<<20+1)}, nil
	}}
	s := newSession(t, "compatible", "scripted")
	s.model = llm.Connect(llm.Endpoint{URL: s.server.URL(s.protocol)}, protocol)
	_, failure := s.fail(t, llm.Rejected)
	contains(t, failure.Message, "larger than 4 MiB")
}
