package fakehub

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

const (
	assetPath   = "/user-attachments/assets/"
	storagePath = "/storage/user/1/files/"
)

type attachment struct {
	file      []byte
	signature string
}

// Attach uploads a file as to a private repository, and returns the address that goes into the text.
// That address answers 404 to an App. Only the signed one in a rendered text gives the file.
func (h *Hub) Attach(file []byte) (address string) {
	h.locked(func() {
		id := fmt.Sprintf("00000000-0000-4000-8000-%012x", h.nextID())
		h.attachments[id], address = attachment{file, rand.Text()}, h.URL+assetPath+id
	})
	return address
}

// serveAttachment reports whether the request was for one.
func (h *Hub) serveAttachment(w http.ResponseWriter, r *http.Request) bool {
	id, signed := strings.CutPrefix(r.URL.Path, storagePath)
	if !signed && !strings.HasPrefix(r.URL.Path, assetPath) {
		return false
	}
	var stored attachment
	h.locked(func() { stored = h.attachments[id] })
	switch {
	case r.Header.Get("Authorization") != "":
		http.Error(w, "An attachment takes no Authorization header.", http.StatusBadRequest)
	case stored.file == nil || r.URL.Query().Get("token") != stored.signature:
		http.NotFound(w, r)
	default:
		_, _ = w.Write(stored.file) // a client may leave at any time
	}
	return true
}

// withHTML adds body_html if it is asked for. Of the body, that has only the attachments.
func (c *call) withHTML(text object) reply {
	if c.request.Header.Get("Accept") != "application/vnd.github.full+json" {
		return found(text)
	}
	var page strings.Builder
	for _, match := range regexp.MustCompile(assetPath+`([\w-]+)`).FindAllStringSubmatch(fmt.Sprint(text["body"]), -1) {
		fmt.Fprintf(&page, `<img src="%s%s%s?v=1&amp;token=%s">`, c.hub.URL, storagePath, match[1], c.hub.attachments[match[1]].signature)
	}
	return found(merge(object{"body_html": page.String()}, text))
}

func getComment(c *call, comment *comment) reply { return c.withHTML(comment.json()) }

func getReviewComment(c *call) reply {
	comment := c.repo.reviewComment(number(c.args[0]))
	if comment == nil {
		return notFound()
	}
	return c.withHTML(comment.json())
}

func getReview(c *call, p *pull) reply {
	i := slices.IndexFunc(p.reviews, func(review object) bool { return review["id"] == number(c.args[1]) })
	if i < 0 {
		return notFound()
	}
	return c.withHTML(storedReviewJSON(p.reviews[i]))
}
