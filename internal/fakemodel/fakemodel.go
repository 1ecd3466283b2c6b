// Package fakemodel is a scripted model on loopback, for tests and the demo. It streams
// Anthropic's Messages, OpenAI's Responses and Chat Completions, refuses the histories that
// the real services refuse, and shares no code with the clients that it is there to check.
package fakemodel

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

const maxRequestBytes = 32 << 20

// Call is a use of a tool.
type Call struct {
	Name string `json:"name"`
	// Arguments is sent as JSON, but a string is sent as it is, so it may be broken.
	Arguments any `json:"arguments"`
}

// Turn is one scripted reply.
type Turn struct {
	Text      string `json:"text"`
	Reasoning string `json:"reasoning"`
	Calls     []Call `json:"calls"`
	// Before runs before each answer with this turn, and may block.
	Before func() `json:"-"`
}

// Request is what a client sent.
type Request struct {
	Body   []byte
	Header http.Header
}

// Server answers a request that holds N assistant messages with turn N,
// so retries and several runs at once all get the right turn.
type Server struct {
	http    http.Server
	address string

	mu       sync.Mutex
	turns    []Turn
	director Director
	faults   []Fault
	requests []Request
}

// protocol is one wire format.
type protocol struct {
	read  func(body []byte) ([]entry, error)
	write func(*answer)
}

// Start serves turns on a free port until Close.
func Start(turns ...Turn) (*Server, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fmt.Errorf("start the scripted model: %w", err)
	}
	s := &Server{address: "http://" + listener.Addr().String(), turns: turns}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/messages", s.handler(protocol{readMessages, writeMessages}))
	mux.Handle("POST /v1/responses", s.handler(protocol{readResponses, writeResponses}))
	mux.Handle("POST /v1/chat/completions", s.handler(protocol{readChat, writeChat}))
	s.http.Handler, s.http.ReadHeaderTimeout = mux, time.Minute
	go s.http.Serve(listener) //nolint:errcheck // it ends only on Close
	return s, nil
}

// URL is the SDK's base URL for "anthropic", "openai" or "compatible".
func (s *Server) URL(protocol string) string {
	if protocol == "anthropic" {
		return s.address
	}
	return s.address + "/v1"
}

// Script replaces the turns.
func (s *Server) Script(turns ...Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turns = turns
}

// Director gives the script and the fault for one request, which asks for the turn of that index.
type Director func(body []byte, turn int) ([]Turn, Fault)

// Direct puts a director in the place of the script, so that runs at the same time can go different ways.
func (s *Server) Direct(director Director) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.director = director
}

// Inject spoils the next answers, after those that earlier faults spoil.
func (s *Server) Inject(fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, fault)
}

// Requests lists every request so far, refused ones too.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Close drops every connection. It does not wait for a blocked Before.
func (s *Server) Close() { _ = s.http.Close() }

func (s *Server) handler(p protocol) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if err != nil {
			refuse(w, Fault{Status: http.StatusRequestEntityTooLarge, Message: err.Error()})
			return
		}
		number, err := turnNumber(p, body)
		turns, fault := s.receive(Request{body, r.Header.Clone()}, number)
		if fault.Status != 0 {
			refuse(w, fault)
			return
		}
		if err == nil && number >= len(turns) {
			err = fmt.Errorf("the script has %d turns, and this request asks for turn %d", len(turns), number+1)
		}
		if err != nil {
			refuse(w, Fault{Status: http.StatusBadRequest, Code: "invalid_request_error", Message: err.Error()})
			return
		}
		if before := turns[number].Before; before != nil {
			before()
		}
		w.Header().Set("Content-Type", "text/event-stream")
		p.write(newAnswer(w, r, turns[number], number, len(body), fault))
	}
}

func (s *Server) receive(request Request, turn int) (turns []Turn, fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	if s.director != nil {
		return s.director(request.Body, turn)
	}
	if len(s.faults) > 0 {
		fault = s.faults[0]
		if s.faults[0].Times--; s.faults[0].Times <= 0 {
			s.faults = s.faults[1:]
		}
	}
	return s.turns, fault
}
