//go:build linux

package runner

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/sys/unix"
)

// unprivilegedID is the user and group of sandboxes when the service is root.
// No distribution assigns it, so no daemon shares it, as many share "nobody".
const unprivilegedID = 65530

// Runner starts sandboxes. It is safe for concurrent use.
type Runner struct {
	bwrap      string
	emptyLayer string
	uid, gid   int
	seccomp    []byte
	system     []string // bwrap's options for the read-only system
	upstream   func(*url.URL) (*url.URL, error)
}

// New ends what a killed service left running, and checks that a sandbox can start.
// If not, the error names the cause and the remedy.
func New(ctx context.Context, config Config) (*Runner, error) {
	r := &Runner{
		uid:      os.Geteuid(),
		gid:      os.Getegid(),
		system:   systemOptions(),
		upstream: httpproxy.FromEnvironment().ProxyFunc(),
	}
	if r.uid == 0 {
		r.uid, r.gid = unprivilegedID, unprivilegedID
	}
	var err error
	if r.bwrap, err = findBubblewrap(ctx); err != nil {
		return nil, err
	}
	if r.seccomp, err = seccompFilter(); err != nil {
		return nil, err
	}
	if r.emptyLayer, err = makeEmptyLayer(config.Dir); err != nil {
		return nil, fmt.Errorf("prepare the sandbox's folder: %w", err)
	}
	r.endOrphans()
	if err := r.probe(ctx); err != nil {
		return nil, err
	}
	return r, nil
}

// Owner returns who must own the layers and Keep folders of writable mounts.
func (r *Runner) Owner() (uid, gid int) { return r.uid, r.gid }

// makeEmptyLayer makes the folder that pads an overlay with too few layers.
func makeEmptyLayer(dir string) (string, error) {
	if dir == "" {
		return "", errors.New("none is set")
	}
	empty, err := filepath.Abs(filepath.Join(dir, "empty"))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(empty, 0o711); err != nil {
		return "", err
	}
	var fs unix.Statfs_t
	if err := unix.Statfs(empty, &fs); err != nil {
		return "", err
	}
	if fs.Type == unix.OVERLAYFS_SUPER_MAGIC {
		return "", fmt.Errorf("%s is on an overlay file system, which cannot hold a sandbox's writes: in a container, put it on a volume", dir)
	}
	return empty, os.Chmod(empty, 0o755)
}
