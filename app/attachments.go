package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/inert"
)

const (
	// withHTML asks for a text as GitHub renders it too.
	withHTML          = "application/vnd.github.full+json"
	attachmentTimeout = 30 * time.Second
	maxRedirects      = 3
	// assetStore is where github.com sends a visitor for a public repository's attachment.
	assetStore = "https://github-production-user-asset-6210df.s3.amazonaws.com"
)

// Why an attachment is not to be had. They are clauses for people, and quote no address, as that may be signed.
var (
	ErrNotAttached  = errors.New("it is not an attachment on this GitHub, and no other address is fetched")
	ErrNotDelivered = errors.New("GitHub did not hand it over")
)

// Post is something that people write: an issue's body, unless one of the ids is set.
type Post struct {
	// Number is the or, for a review, the pull request's.
	Number                         int
	Comment, Review, ThreadComment int64
}

func (p Post) path() string {
	switch {
	case p.Comment != 0:
		return fmt.Sprint("issues/comments/", p.Comment)
	case p.ThreadComment != 0:
		return fmt.Sprint("pulls/comments/", p.ThreadComment)
	case p.Review != 0:
		return fmt.Sprintf("pulls/%d/reviews/%d", p.Number, p.Review)
	}
	return fmt.Sprint("issues/", p.Number)
}

const uuid = `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`

var (
	webAttachment    = regexp.MustCompile(`^/(?:user-attachments/assets|[\w-]+/[\w.-]*\w[\w.-]*/assets/\d+|storage/user/\d+/files)/(` + uuid + `)$`)
	mediaAttachment  = regexp.MustCompile(`^/user/\d+/files/(` + uuid + `)$`)
	hostedAttachment = regexp.MustCompile(`^/\d+/\d+-(` + uuid + `)(?:\.\w+)?$`)
)

// attachment returns the id of the upload at an address, or none for any other address. An upload never changes.
func (a addresses) attachment(address string) (id string, at *url.URL) {
	at, err := url.Parse(address)
	if err != nil || at.User != nil {
		return "", nil
	}
	shapes := map[string]*regexp.Regexp{a.web: webAttachment, strings.Replace(a.web, "://", "://media.", 1): mediaAttachment}
	if a.web == "https://github.com" {
		for _, origin := range []string{"https://user-images.githubusercontent.com", "https://private-user-images.githubusercontent.com", assetStore} {
			shapes[origin] = hostedAttachment
		}
	}
	if shape := shapes[at.Scheme+"://"+strings.ToLower(at.Host)]; shape != nil {
		if parts := shape.FindStringSubmatch(at.EscapedPath()); parts != nil {
			return parts[1], at
		}
	}
	return "", nil
}

// Attachment returns the first maxBytes of a file that was uploaded to GitHub and that the post shows.
// No installation token opens a private repository's attachment, but the rendered text has a signed address for it.
func (r *Repo) Attachment(ctx context.Context, in Post, address string, maxBytes int64) ([]byte, error) {
	id, at := r.app.addresses.attachment(address)
	if id == "" {
		return nil, ErrNotAttached
	}
	var rendered struct {
		HTML string `json:"body_html"`
	}
	err := r.reader.do(ctx, func(s session) error {
		request, err := s.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/%s", s.owner, s.name, in.path()), nil)
		if err != nil {
			return err
		}
		request.Header.Set("Accept", withHTML)
		if _, err = s.Do(ctx, request, &rendered); hasStatus(err, http.StatusNotFound) {
			return nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, shown := range inert.ImagesOfHTML([]byte(rendered.HTML)) {
		// The text may have been edited since, so only the same upload will do.
		if shownID, signed := r.app.addresses.attachment(shown); shownID == id {
			at = signed
			break
		}
	}
	file, err := r.app.download(ctx, at, maxBytes)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), ErrNotDelivered)
	}
	return file, nil
}

// download has no token, and is redirected to nothing but an attachment.
func (a *App) download(ctx context.Context, at *url.URL, maxBytes int64) ([]byte, error) {
	client := http.Client{Transport: a.network, Timeout: attachmentTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if id, _ := a.addresses.attachment(next.URL.String()); id == "" || len(via) > maxRedirects {
			return ErrNotAttached
		}
		next.Header.Del("Referer")
		return nil
	}}
	request := &http.Request{Method: http.MethodGet, URL: at, Header: http.Header{"User-Agent": {userAgent}}}
	reply, err := client.Do(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, ErrNotDelivered
	}
	return io.ReadAll(io.LimitReader(reply.Body, maxBytes))
}
