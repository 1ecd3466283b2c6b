package app

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/redact"
)

const (
	lfsMediaType = "application/vnd.git-lfs+json"
	// lfsBatch is what Git LFS itself asks for at a time.
	lfsBatch        = 100
	maxLFSRedirects = 5
)

// ErrNoLFS means that GitHub will not serve a repository's LFS files.
var ErrNoLFS = errors.New("GitHub refuses the repository's LFS files")

// lfsObject is an answer of the batch API. One that is not there has no address.
type lfsObject struct {
	gittree.Pointer
	Links struct {
		Download struct {
			Href   string
			Header map[string]string
		}
	} `json:"actions"`
}

// LFS hands use the content of each object that GitHub has, once. Checking it is the caller's job.
func (c Contents) LFS(ctx context.Context, pointers []gittree.Pointer, use func(gittree.Pointer, io.Reader) error) error {
	for asked := range slices.Chunk(pointers, lfsBatch) {
		var token string
		if c.repo != nil {
			var err error
			if token, err = c.repo.GitToken(ctx); err != nil {
				return err
			}
		}
		objects, err := c.batch(ctx, token, asked)
		if err != nil {
			return err
		}
		for _, pointer := range asked {
			i := slices.IndexFunc(objects, func(o lfsObject) bool { return o.OID == pointer.OID && o.Links.Download.Href != "" })
			if i < 0 {
				continue
			}
			if err := c.download(ctx, token, objects[i], func(content io.Reader) error { return use(pointer, content) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c Contents) batch(ctx context.Context, token string, pointers []gittree.Pointer) ([]lfsObject, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := json.Marshal(map[string]any{"operation": "download", "transfers": []string{"basic"}, "objects": pointers})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.CloneURL+"/info/lfs/objects/batch", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Accept": {lfsMediaType}, "Content-Type": {lfsMediaType}}
	reply, err := c.sendLFS(request, token)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, ErrNoLFS
	}
	var answer struct{ Objects []lfsObject }
	if json.NewDecoder(io.LimitReader(reply.Body, maxReplyBytes)).Decode(&answer) != nil {
		return nil, errors.New("GitHub's answer about LFS files cannot be read")
	}
	return answer.Objects, nil
}

// download leaves out an object that is gone, or is only to be had unencrypted.
func (c Contents) download(ctx context.Context, token string, object lfsObject, use func(io.Reader) error) error {
	address, header := object.Links.Download.Href, object.Links.Download.Header
	for range maxLFSRedirects + 1 {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil || !c.app.mayDownloadFrom(request.URL) {
			return nil //nolint:nilerr // the caller names what it did not get
		}
		for name, value := range header {
			request.Header.Set(name, value)
		}
		reply, err := c.sendLFS(request, token)
		if err != nil {
			return err
		}
		if reply.StatusCode == http.StatusOK {
			return errors.Join(use(reply.Body), reply.Body.Close())
		}
		reply.Body.Close()
		next, err := reply.Location()
		if reply.StatusCode/100 != 3 || err != nil {
			return nil //nolint:nilerr // as above
		}
		// The headers were for the first address alone.
		address, header = next.String(), nil
	}
	return nil
}

func (a *App) mayDownloadFrom(address *url.URL) bool {
	return address.Scheme == "https" || address.Scheme == "http" && isLoopback(address.Hostname()) && strings.HasPrefix(a.addresses.web, "http://")
}

// sendLFS follows no redirect, and lets the token go to GitHub's own address alone.
// Its errors hold no address, since a signed one is a credential.
func (c Contents) sendLFS(request *http.Request, token string) (*http.Response, error) {
	if request.URL.Scheme+"://"+request.URL.Host != c.app.addresses.web {
		ours := redact.New(token)
		for name, values := range request.Header {
			if ours.Holds(values[0]) {
				request.Header.Del(name)
			}
		}
	} else if token != "" && request.Header.Get("Authorization") == "" {
		request.SetBasicAuth("x-access-token", token)
	}
	request.Header.Set("User-Agent", userAgent)
	reply, err := c.app.network.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("fetch LFS files: %s", redact.New(token).String(err.Error()))
	}
	const bandwidthExceeded = 509
	if status := reply.StatusCode; status == http.StatusTooManyRequests || status >= http.StatusInternalServerError && status != bandwidthExceeded && status != http.StatusNotImplemented {
		reply.Body.Close()
		return nil, fmt.Errorf("fetch LFS files: the server answered %d", status)
	}
	return reply, nil
}
