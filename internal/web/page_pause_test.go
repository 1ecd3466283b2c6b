package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/store"
)

func TestAWriterSeesAndLiftsOnlyTheirOwnPauses(t *testing.T) {
	f := start(t)
	f.addRun(shopName, 1, store.Published)
	f.addRun(blogName, 1, store.Published)
	operator, writer, neighbour := f.operator(), f.person("maintainer"), f.person("neighbour")
	shop, blog := url.Values{"id": {fmt.Sprint(f.shop.ID)}}, url.Values{"id": {fmt.Sprint(f.blog.ID)}}

	operator.post("/pause", nil).want(t, http.StatusBadRequest, "OWNER/NAME")
	operator.post("/pause", url.Values{"all": {"1"}, "reason": {strings.Repeat("x", 501)}}).want(t, http.StatusBadRequest, "500 bytes")
	operator.get("/pause").want(t, http.StatusOK, "Nothing is paused")

	writer.post("/pause", url.Values{"repo": {blogName}}).want(t, http.StatusNotFound)
	neighbour.post("/pause", url.Values{"repo": {blogName}}).want(t, http.StatusSeeOther)
	operator.post("/pause", url.Values{"repo": {shopName}}).want(t, http.StatusSeeOther)
	operator.post("/pause", url.Values{"all": {"1"}, "reason": {"a key has leaked"}}).want(t, http.StatusSeeOther)
	writer.get("/pause").want(t, http.StatusOK, "All work", shopName).wantNone(t, "a writer", blogName, "a key has leaked", `action="/resume"`)
	writer.post("/resume", blog).want(t, http.StatusNotFound)
	writer.post("/resume", shop).want(t, http.StatusForbidden)
	writer.post("/resume", url.Values{"all": {"1"}}).want(t, http.StatusForbidden)
	neighbour.post("/resume", blog).want(t, http.StatusSeeOther)
	same(t, "pauses left", f.text(`SELECT count(*)::text FROM pauses`), "2")
}
