package llm

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const maxRetryAfter = 24 * time.Hour

func forStatus(status int) Error {
	failure := Error{Kind: Rejected}
	switch {
	case status < 400:
		failure.Message = "the model's server redirected the request, and the key goes to one address only: set DRAFTPROOF_MODEL_URL to the final address"
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		failure.Message = "the model's server refused the key: check DRAFTPROOF_MODEL_KEY, and that it may use this model"
	case status == http.StatusNotFound:
		failure.Message = "the model was not found: check DRAFTPROOF_MODEL and DRAFTPROOF_MODEL_URL"
	case status == http.StatusRequestEntityTooLarge:
		failure = *ErrTooLong
	case status == http.StatusRequestTimeout, status == http.StatusConflict, status == http.StatusTooManyRequests, status >= 500:
		failure = Error{Kind: Temporary, Message: "the model's server is busy or failing: try again later"}
	default:
		failure.Message = "the model's server refused the request: check that DRAFTPROOF_MODEL names a model that can call tools"
	}
	return failure
}

// impliedStatus is the one that an error would have had before the stream began. What is not known may pass.
func impliedStatus(event string) int {
	for _, found := range gjson.GetMany(event, "error.code", "code", "error.type", "type") {
		switch name := found.Str; {
		case found.Int() >= 400 && found.Int() < 600:
			return int(found.Int())
		case name == "server_error", name == "server_is_overloaded":
			return http.StatusInternalServerError
		case strings.HasPrefix(name, "rate_limit"):
			return http.StatusTooManyRequests
		case name == "authentication_error", name == "permission_error":
			return http.StatusForbidden
		case name == "not_found_error":
			return http.StatusNotFound
		case name == "invalid_request_error", name == "data_residency_mismatch", strings.Contains(name, "image"):
			return http.StatusBadRequest
		}
	}
	return http.StatusInternalServerError
}

func retryAfter(header http.Header) time.Duration {
	within := func(count float64, unit time.Duration) time.Duration {
		return time.Duration(min(count*float64(unit), float64(maxRetryAfter)))
	}
	if milliseconds, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil && milliseconds > 0 {
		return within(milliseconds, time.Millisecond)
	}
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return within(seconds, time.Second)
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(time.Until(date), 0), maxRetryAfter)
	}
	return 0
}
