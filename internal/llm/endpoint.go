package llm

import (
	"net/url"
	"strings"
	"unicode"
)

// Endpoint says where a model is. No key or address is read from the environment.
type Endpoint struct {
	// Model is the provider's id for it.
	Model string
	// URL is the SDK's base URL; empty means the provider's.
	URL string
	Key string
	// Sees, if set, overrules what is known of whether the model takes images.
	Sees *bool
}

// check quotes neither value, since a mistyped URL may hold a secret too.
func (e Endpoint) check() error {
	if u, err := url.Parse(e.URL); err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return &Error{Kind: Rejected, Message: "the model's address is missing or is not a URL: set DRAFTPROOF_MODEL_URL to one like http://127.0.0.1:11434/v1"}
	}
	if strings.ContainsFunc(e.Key, unicode.IsControl) {
		return &Error{Kind: Rejected, Message: "the model's key holds a line break or another control character: set DRAFTPROOF_MODEL_KEY to the key alone"}
	}
	return nil
}
