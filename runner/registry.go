//go:build linux

package runner

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/draftproof/draftproof/internal/redact"
)

const (
	// A shorter token turns up in packages by chance, so its echo could not be masked.
	minTokenBytes = 8
	maxTokenBytes = 16 << 10
)

// prefixed is a Registry with its URL taken apart.
type prefixed struct {
	Registry
	scheme string
	at     destination
	prefix string // an escaped path that ends in a slash
}

// parseRegistries puts the longest prefixes first.
func parseRegistries(given []Registry) ([]prefixed, error) {
	var all []prefixed
	for _, g := range given {
		address, err := url.Parse(g.URL)
		if err != nil {
			return nil, errors.New("a private registry's URL is not valid")
		}
		port := map[string]uint16{"http": 80, "https": 443}[address.Scheme]
		at, ok := parseDestination(address.Host)
		if !ok || port == 0 {
			return nil, errors.New("a private registry's URL must be http or https, with a host")
		}
		at.port = cmp.Or(at.port, port)
		all = append(all, prefixed{g, address.Scheme, at, strings.TrimSuffix(address.EscapedPath(), "/") + "/"})
	}
	slices.SortStableFunc(all, func(a, b prefixed) int { return len(b.prefix) - len(a.prefix) })
	return all, nil
}

func (r prefixed) holds(scheme string, at destination, address *url.URL) bool {
	return r.scheme == scheme && r.at == at && strings.HasPrefix(address.EscapedPath()+"/", r.prefix)
}

// mayClimb reports whether some server could read a path as leading upwards: by decoding
// it twice, by taking a backslash for a slash, or by dropping what follows a semicolon.
func mayClimb(decoded string) bool {
	decoded = strings.ToLower(decoded)
	return slices.ContainsFunc([]string{"%25", "%2e", "%2f", "%5c", `\`, "\x00"}, func(s string) bool { return strings.Contains(decoded, s) }) ||
		strings.Contains(decoded, "/..")
}

// credential reads the token file, and returns the Authorization header and what masks it.
// Its errors can follow "the token file".
func (r Registry) credential() (string, *redact.Redactor, error) {
	token, err := readToken(r.TokenFile)
	if err != nil {
		return "", nil, err
	}
	secret, scheme := token, "Bearer "
	if r.Basic {
		if scheme = "Basic "; r.Username != "" {
			token = r.Username + ":" + token
		}
		var paired bool
		if _, secret, paired = strings.Cut(token, ":"); !paired {
			return "", nil, errors.New("must hold USER:PASSWORD, since the policy names no `username`")
		}
		token = base64.StdEncoding.EncodeToString([]byte(token))
	}
	if len(secret) < minTokenBytes {
		return "", nil, fmt.Errorf("must hold a token of at least %d characters", minTokenBytes)
	}
	return scheme + token, redact.New(secret, token), nil
}

func readToken(path string) (string, error) {
	// Without O_NONBLOCK, opening a FIFO would wait for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0)
	var content []byte
	if err == nil {
		defer file.Close()
		// PowerShell's > writes UTF-16.
		content, err = io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxTokenBytes+1))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // The path is nothing for the sandbox or GitHub to know.
	}
	token := strings.TrimSpace(string(content))
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot be read: %w", err)
	case len(content) > maxTokenBytes || strings.ContainsFunc(token, func(r rune) bool { return r < ' ' || r == 0x7f }):
		return "", fmt.Errorf("must hold only the token, on one line of at most %d KiB", maxTokenBytes>>10)
	}
	if scheme, rest, _ := strings.Cut(token, " "); strings.EqualFold(scheme, "Bearer") {
		token = strings.TrimSpace(rest)
	}
	return token, nil
}

// IsExposed reports whether a command could simply read the token file: through the
// system's own paths, or through one of the host's folders that are to be mounted.
func (r Registry) IsExposed(mounted []string) bool {
	file, err := filepath.EvalSymlinks(r.TokenFile)
	if err != nil {
		// It may be written later.
		file = r.TokenFile
	}
	shown := slices.Clone(mounted)
	for _, pattern := range systemPaths {
		paths, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		shown = append(shown, paths...)
	}
	return slices.ContainsFunc(shown, func(folder string) bool {
		folder, err := filepath.EvalSymlinks(folder)
		if err != nil {
			return false
		}
		below, err := filepath.Rel(folder, file)
		return err == nil && filepath.IsLocal(below)
	})
}
