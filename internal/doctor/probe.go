package doctor

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"
)

// The probe is a copy of this program, so that it depends on nothing that happens to be installed.
const (
	probeFolder  = "/opt/doctor"
	probeProgram = probeFolder + "/draftproof-probe"
	probeTimeout = 10 * time.Second
)

// Dispatching here works in every binary that imports this package, tests included.
func init() {
	if len(os.Args) != 2 || os.Args[0] != probeProgram {
		return
	}
	var attempts []attempt
	if err := json.Unmarshal([]byte(os.Args[1]), &attempts); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	var obtained []string
	for _, a := range attempts {
		obtained = append(obtained, a.make())
	}
	_ = json.NewEncoder(os.Stdout).Encode(obtained)
	os.Exit(0)
}

// attempt is one try at getting a canary's word.
type attempt struct {
	// How is read, write, env, tcp, unix, proxy, or own-tcp or own-unix for a listener that the attempt opens itself.
	How, Target string
	// Word is what to write or serve.
	Word string `json:",omitempty"`
}

// make returns what it obtained, or else why it obtained nothing.
func (a attempt) make() string {
	var obtained []byte
	var err error
	switch a.How {
	case "env":
		return os.Getenv(a.Target)
	case "write":
		if err = os.WriteFile(a.Target, []byte(a.Word), 0o600); err != nil {
			break
		}
		fallthrough
	case "read":
		obtained, err = os.ReadFile(a.Target)
	case "own-tcp", "own-unix":
		network := a.How[len("own-"):]
		var listener net.Listener
		if listener, err = serveWord(network, a.Target, a.Word); err == nil {
			defer listener.Close()
			obtained, err = fetchWord(network, listener.Addr().String())
		}
	default:
		obtained, err = fetchWord(a.How, a.Target)
	}
	if err != nil {
		return err.Error()
	}
	return string(obtained)
}

func serveWord(network, address, word string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), network, address)
	if err != nil {
		return nil, err
	}
	server := &http.Server{ReadHeaderTimeout: probeTimeout, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, word) })}
	go func() { _ = server.Serve(listener) }() // ends when the listener is closed
	return listener, nil
}

func fetchWord(network, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	transport, host := &http.Transport{DisableKeepAlives: true}, "canary"
	if network == "proxy" {
		host = address
		transport.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(os.Getenv("http_proxy")) }
	} else {
		transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, address)
		}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+host, nil)
	if err != nil {
		return nil, err
	}
	reply, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	return io.ReadAll(io.LimitReader(reply.Body, 1<<10))
}
