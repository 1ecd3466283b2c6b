package llm

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/redact"
)

const maxQuoteBytes = 500

// What a protocol reports when a stream ends in one of these ways.
var (
	ErrCut      = &Error{Kind: Temporary, Message: "the model's reply broke off before its end: try again"}
	ErrTooLong  = &Error{Kind: TooLong, Message: "the conversation does not fit the model's context window: use a model with a larger one, or split the issue"}
	ErrDeclined = &Error{Kind: Declined, Message: "the model declined to answer: reword the issue, or use another model"}
)

var errStalled = &Error{Kind: Temporary, Message: "the model's server went silent for too long: check that it is running, or use a faster model"}

// Providers have no common code for these, so they are known by their words, in lower case.
var (
	tooLongWords = []string{
		"context_length_exceeded", "exceed_context_size", "prompt is too long", "input is too long", "context window",
		"context length", "context limit", "maximum prompt length", "exceeds the maximum number of tokens", "maximum model length",
	}
	declinedWords = []string{"content_filter", "invalid_prompt", "policy_violation", "bio_policy", "cyber_policy"}
	imageWords    = []string{"image input", "image_url", "support image", "multimodal"}
	unpaidWords   = []string{
		"insufficient_quota", "billing_error", "billing_not_active", "credit balance", "credit_balance_exhausted", "all available credits",
		"spend_limit_reached", "spend_limit_exceeded", "usage_limit_exceeded", "api usage limits",
	}
	// overQuotaWords come with a rate limit that no wait lifts: one request needs more than a whole minute allows.
	overQuotaWords = []string{"request too large for"}
)

// quoted is an Error with somebody else's words, which may hold the key until showable has seen them.
type quoted struct {
	failure Error
	words   string
}

func (q *quoted) Error() string { return q.failure.Message + " (" + q.words + ")" }

// StreamError sorts an error that came in mid-stream, given as the provider's JSON.
func StreamError(event string) error {
	status := impliedStatus(event)
	failure := forStatus(status)
	if failure.Kind == Temporary {
		failure.Message = "the model's server failed in the middle of a reply: try again"
	}
	return &quoted{overruled(failure, status, event), wordsIn(event)}
}

// refusal sorts a response that is not a stream.
func refusal(response *http.Response, body string) error {
	status := response.StatusCode
	if status < 300 {
		if gjson.Get(body, "error").IsObject() {
			return StreamError(body)
		}
		return &Error{Kind: Rejected, Message: "the model's server did not answer with a stream: check DRAFTPROOF_MODEL_URL, and that the server can stream"}
	}
	failure := forStatus(status)
	if failure.Kind == Temporary {
		failure.RetryAfter = retryAfter(response.Header)
	}
	return &quoted{overruled(failure, status, body), fmt.Sprintf("HTTP %d: %s", status, cmp.Or(wordsIn(body), http.StatusText(status)))}
}

// overruled lets the provider's own words overrule what the status suggests.
func overruled(failure Error, status int, body string) Error {
	lower := strings.ToLower(body)
	says := func(words []string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(lower, w) })
	}
	switch {
	case status == http.StatusPaymentRequired, says(unpaidWords):
		failure = Error{Kind: Rejected, Message: "the model's account is out of credit or over its spending limit: check its billing"}
	case says(overQuotaWords):
		failure = Error{Kind: TooLong, Message: "one request needs more tokens than the model's account may use in a minute: raise its rate limit, or split the issue"}
	case status == http.StatusTooManyRequests: // rate limits speak of tokens and lengths too
	case says(tooLongWords):
		failure = *ErrTooLong
	case says(declinedWords):
		failure = *ErrDeclined
	case says(imageWords): // local servers say so with status 500
		failure = Error{Kind: Rejected, Message: "the model's server takes no images: set DRAFTPROOF_MODEL_IMAGES to no"}
	}
	return failure
}

// wordsIn is the message in an error's body, or else the whole body.
func wordsIn(body string) string {
	for _, found := range gjson.GetMany(body, "error.message", "0.error.message", "message", "error", "detail") {
		if found.Str != "" {
			return found.Str
		}
	}
	return body
}

func unreachable(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // the URL may hold a secret
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &quoted{Error{Kind: Rejected, Message: "the certificate of the model's server is not trusted: add its authority to the system's, or to SSL_CERT_FILE"}, err.Error()}
	}
	return &quoted{Error{Kind: Temporary, Message: "the model's server cannot be reached: check DRAFTPROOF_MODEL_URL and the network"}, err.Error()}
}

// showable turns any failure into an Error of one short line without the key.
func showable(err error, key string) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		return new(*own)
	}
	q, ok := errors.AsType[*quoted](err)
	if !ok {
		q = &quoted{*ErrCut, err.Error()}
	}
	// Redact first: cutting could leave half a key.
	words := strings.Join(strings.Fields(redact.New(key).String(inert.Terminal(q.words))), " ")
	if len(words) > maxQuoteBytes {
		words = strings.ToValidUTF8(words[:maxQuoteBytes], "") + "…"
	}
	return &Error{q.failure.Kind, q.failure.RetryAfter, (&quoted{q.failure, words}).Error()}
}
