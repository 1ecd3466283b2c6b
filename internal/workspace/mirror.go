package workspace

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/net/http/httpproxy"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/linux"
	"github.com/draftproof/draftproof/internal/telemetry"
)

const (
	fetchTimeout = 20 * time.Minute
	// Each fetch adds a pack. Starting over now and then is simpler than collecting garbage.
	maxMirrorCommits = 100
	mirrorPrefix     = "mirror-"
)

// Source says where a repository's commits come from.
type Source struct {
	// Key names the repository for good, through renames.
	Key string
	// URL is an HTTP(S) address or a local path.
	URL string
	// Token is asked only when a fetch is needed. It is nil for a local path.
	Token func(context.Context) (string, error)

	// Submodule finds a submodule's own source, whose Key may be any text. LFS hands
	// use each object that it has, once. Either may be nil, or return an [Absent].
	Submodule func(context.Context, Submodule) (Source, error)
	LFS       func(ctx context.Context, pointers []gittree.Pointer, use func(gittree.Pointer, io.Reader) error) error
	// Hides, if set, says which of a submodule's files its own repository's rules hide.
	Hides func(path string) bool
}

// Git writes this ref only once it has every object of the commit.
func commitRef(commit string) string { return "refs/heads/commit-" + commit }

// mirrorWith returns the repository's mirror, with commit in it. The caller has the repository's turn.
func (s *Store) mirrorWith(ctx context.Context, turn *slot, src Source, commit string) (*slot, error) {
	path := s.currentMirror(src.Key, commit)
	mirror, err := s.share(path)
	if errors.Is(err, fs.ErrNotExist) {
		mirror, err = s.newMirror(path)
	}
	if err != nil || hasCommit(path, commit) {
		return mirror, err
	}
	if err := errors.Join(s.fetch(ctx, turn, path, src, commit), mirror.measure()); err != nil {
		mirror.leave()
		return nil, fmt.Errorf("fetch %s: %w", commit, err)
	}
	return mirror, nil
}

// currentMirror names the mirror to use, and removes the earlier ones that nobody uses any more.
// A full one gets a successor beside it, since a busy repository's is never idle.
func (s *Store) currentMirror(key, commit string) string {
	mirrors := s.mirrors(key)
	generation := 0
	if len(mirrors) > 0 {
		newest := mirrors[len(mirrors)-1]
		generation, _ = strconv.Atoi(strings.TrimPrefix(filepath.Base(newest), mirrorPrefix))
		if !hasCommit(newest, commit) && commitsIn(newest) >= maxMirrorCommits {
			generation++
		}
	}
	current := filepath.Join(s.repoDir(key), fmt.Sprintf("%s%09d", mirrorPrefix, generation))
	for _, path := range mirrors {
		if path != current {
			s.evict(path)
		}
	}
	return current
}

// mirrors lists a repository's, oldest first.
func (s *Store) mirrors(key string) []string {
	return slices.DeleteFunc(children(s.repoDir(key)), func(path string) bool { return !strings.HasPrefix(filepath.Base(path), mirrorPrefix) })
}

// FetchesLittle reports whether a new commit would come into a mirror that has its neighbours, and not into an empty one.
func (s *Store) FetchesLittle(key string) bool {
	mirrors := s.mirrors(key)
	if len(mirrors) == 0 {
		return false
	}
	commits := commitsIn(mirrors[len(mirrors)-1])
	return commits > 0 && commits < maxMirrorCommits
}

func commitsIn(mirror string) int { return len(children(filepath.Join(mirror, "refs", "heads"))) }

func hasCommit(mirror, commit string) bool {
	_, err := os.Stat(filepath.Join(mirror, commitRef(commit)))
	return err == nil
}

func (s *Store) newMirror(path string) (*slot, error) {
	mirror, err := s.newSlot()
	if err != nil {
		return nil, err
	}
	if err = initBare(mirror.path); err == nil {
		err = mirror.keep(path)
	}
	if err != nil {
		return nil, errors.Join(err, mirror.discard())
	}
	return mirror, nil
}

func (s *Store) fetch(ctx context.Context, turn *slot, mirror string, src Source, commit string) (err error) {
	ctx, span := telemetry.Step(ctx, "git fetch", trace.SpanKindClient)
	defer func() { telemetry.End(span, err) }()
	ctx, cancel := context.WithTimeoutCause(ctx, fetchTimeout, fmt.Errorf("it took longer than %s", fetchTimeout))
	defer cancel()
	g := git(ctx, mirror, "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules",
		"--no-auto-maintenance", "--no-write-fetch-head", "--")
	g.set("fetch.unpackLimit", "1")
	// Should we be killed, git keeps the turn until it has ended too.
	g.ExtraFiles = []*os.File{turn.lock}
	secrets, err := connect(g, src)
	if err != nil {
		return err
	}
	g.Args = append(g.Args, commit+":"+commitRef(commit))

	clearUnfinishedFetch(mirror)
	if err := g.Start(); err != nil {
		return g.explain(err)
	}
	// Git's helpers inherit this. It fails only if git has already ended.
	maxBytes := uint64(s.limits.bytes)
	_ = linux.LimitFileSize(g.Process, maxBytes)
	if err = g.Wait(); err == nil {
		if !hasCommit(mirror, commit) {
			return fmt.Errorf("git did not store it: %s", scrub(g.stderr, secrets))
		}
		return nil
	}
	s.noteIfFull()
	g.stderr = scrub(g.stderr, secrets)
	err = g.explain(err)
	if clearUnfinishedFetch(mirror) >= s.limits.bytes {
		return refuse("the repository's download is larger than the limit of %s", humanize.IBytes(maxBytes))
	}
	return err
}

// connect points git at the source, and returns the spellings of the token that it was given.
func connect(g *gitCommand, src Source) (secrets []string, err error) {
	if !strings.HasPrefix(src.URL, "https://") && !strings.HasPrefix(src.URL, "http://") {
		path, err := filepath.Abs(src.URL)
		g.Args = append(g.Args, path)
		return nil, err
	}
	address, err := url.Parse(src.URL)
	if err != nil || address.User != nil {
		return nil, errors.New("the repository's address must be a valid URL with no user or password in it")
	}
	g.Args = append(g.Args, src.URL)
	// After a redirect git would send the token to the new host.
	g.set("http.followRedirects", "false")
	g.set("http.lowSpeedLimit", "1")
	g.set("http.lowSpeedTime", "120")

	// Go's rules choose the proxy and the authorities, so git goes the way that API calls go.
	proxy, err := httpproxy.FromEnvironment().ProxyFunc()(address)
	if err != nil {
		return nil, err
	}
	if proxy != nil {
		g.set("http.proxy", proxy.String())
	}
	if file := cmp.Or(os.Getenv("GIT_SSL_CAINFO"), os.Getenv("SSL_CERT_FILE")); file != "" {
		g.set("http.sslCAInfo", file)
	}
	if dir := cmp.Or(os.Getenv("GIT_SSL_CAPATH"), os.Getenv("SSL_CERT_DIR")); dir != "" {
		g.set("http.sslCAPath", dir)
	}

	if src.Token == nil {
		return nil, nil
	}
	token, err := src.Token(g.ctx)
	if err != nil {
		return nil, err
	}
	credentials := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))
	g.set("http.extraHeader", "Authorization: Basic "+credentials)
	return []string{credentials, token}, nil
}

// scrub removes secrets from git's complaints, in which a server may echo our request.
func scrub(stderr head, secrets []string) head {
	text := string(stderr)
	if len(text) == maxGitErrorBytes {
		text = text[:strings.LastIndexAny(text, " \n")+1] // The cut may have split a secret.
	}
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, secret, "[redacted]")
	}
	return head(text)
}

// clearUnfinishedFetch removes the locks and partial packs of a fetch that
// died, and returns the size of the largest.
func clearUnfinishedFetch(mirror string) (largest int64) {
	for _, pattern := range []string{"*.lock", "shallow_*", "refs/heads/*.lock", "objects/pack/tmp_*", "objects/pack/*.keep"} {
		names, _ := fs.Glob(os.DirFS(mirror), pattern)
		for _, name := range names {
			path := filepath.Join(mirror, name)
			if info, err := os.Lstat(path); err == nil {
				largest = max(largest, info.Size())
			}
			_ = os.Remove(path) // Git names any that is in its way.
		}
	}
	return largest
}
