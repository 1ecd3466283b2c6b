// Package llm is the one small interface between the agent and a model.
// Each wire protocol lives in a leaf package, because the SDKs are slow to build.
package llm

import (
	"context"
	"encoding/json"
)

// Model answers a conversation. It makes one billed attempt; the caller retries.
type Model interface {
	// Reply may return usage beside an error: a reply can be billed and still be unusable.
	Reply(context.Context, Request) (Message, error)
	// MaxOutput is the most tokens that one reply may take, reasoning included.
	MaxOutput() int64
	// ImageTokens is the most that one image is billed as, or 0 if the model cannot see.
	ImageTokens() int64
}

// Request is a whole conversation so far.
type Request struct {
	System   string
	Tools    []Tool
	Messages []Message
	// CacheKey is the same for every request of one run, to help the provider's prompt cache.
	CacheKey string
}

// Tool is something the model may call. Schema is a JSON Schema of type object.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage
}

// Role says who a message is from.
type Role string

// The two sides of a conversation. Tool results travel in user messages.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is one turn. It survives a round trip through encoding/json unchanged.
type Message struct {
	Role    Role     `json:"role"`
	Text    string   `json:"text,omitempty"`
	Results []Result `json:"results,omitempty"`
	Images  []Image  `json:"images,omitempty"`
	// Unread is not sent: Text tells the model of them.
	Unread []Unread `json:"unread,omitempty"`

	Reasoning string `json:"reasoning,omitempty"`
	Calls     []Call `json:"calls,omitempty"`
	Usage     Usage  `json:"usage,omitzero"`
	// Truncated means that the reply hit the output limit, so its last call may be incomplete.
	Truncated bool `json:"truncated,omitempty"`
	// Raw is the reply as Protocol sent it. It goes back byte for byte, because
	// providers refuse history whose reasoning or fields of their own have changed.
	Raw      []byte `json:"raw,omitempty"`
	Protocol string `json:"protocol,omitempty"`
	// Basis is a digest of all that the model had read, where its provider ties Raw to that.
	// If any of it has changed since, the message is rebuilt without its reasoning.
	Basis string `json:"basis,omitempty"`
}

// Call is the model's request to use a tool. ID is never empty and is unique in
// its conversation; Arguments is what the model wrote, which may not be JSON.
type Call struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Result answers one call.
type Result struct {
	CallID  string `json:"call_id"`
	Text    string `json:"text"`
	IsError bool   `json:"is_error,omitempty"`
}

// Usage counts billed tokens. Input leaves out those read from or written to the cache.
type Usage struct {
	Input      int64 `json:"input,omitempty"`
	CacheRead  int64 `json:"cache_read,omitempty"`
	CacheWrite int64 `json:"cache_write,omitempty"`
	Output     int64 `json:"output,omitempty"`
	// Estimated says that the provider did not report all of it.
	Estimated bool `json:"estimated,omitempty"`
}

// Total is every token billed, at whatever price.
func (u Usage) Total() int64 { return u.Input + u.CacheRead + u.CacheWrite + u.Output }

// Plus is the sum of two usages.
func (u Usage) Plus(v Usage) Usage {
	return Usage{u.Input + v.Input, u.CacheRead + v.CacheRead, u.CacheWrite + v.CacheWrite, u.Output + v.Output, u.Estimated || v.Estimated}
}
