package fakehub

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
)

// OperationLFS names the calls of Git LFS, which the OpenAPI description leaves out.
const OperationLFS = "lfs"

const lfsMediaType = "application/vnd.git-lfs+json"

// StoreLFS keeps content in the repository's LFS store, and returns its pointer file.
func (r *Repo) StoreLFS(content string) string {
	oid := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	r.configure(func() {
		if r.lfs == nil {
			r.lfs = map[string]string{}
		}
		r.lfs[oid] = content
	})
	return fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n", oid, len(content))
}

// inLFS admits a token that may read the repository's contents.
func inLFS(next handler) handler {
	return withToken(func(c *call) reply {
		if c.repo = c.hub.reposByName[strings.ToLower(c.args[0])]; !c.token.sees(c.repo) || !c.token.may("contents", "read") {
			return outsideAPI(http.StatusNotFound, lfsMediaType, `{"message": "Not Found"}`)
		}
		return next(c)
	})
}

func lfsBatch(c *call) reply {
	var in struct {
		Operation string
		Objects   []struct {
			OID  string
			Size int64
		}
	}
	if !c.decode(&in) || in.Operation != "download" || c.request.Header.Get("Accept") != lfsMediaType {
		return outsideAPI(http.StatusUnprocessableEntity, lfsMediaType, `{"message": "Validation Failed"}`)
	}
	var objects []object
	for _, asked := range in.Objects {
		answer := object{"oid": asked.OID, "size": asked.Size}
		if _, stored := c.repo.lfs[asked.OID]; stored {
			answer["actions"] = object{"download": object{"href": c.repo.webURL(".git/info/lfs/objects/", asked.OID)}}
		} else {
			answer["error"] = object{"code": http.StatusNotFound, "message": "Object does not exist on the server"}
		}
		objects = append(objects, answer)
	}
	return outsideAPI(http.StatusOK, lfsMediaType, string(encode(object{"objects": objects})))
}

func lfsDownload(c *call) reply {
	return outsideAPI(http.StatusOK, "application/octet-stream", c.repo.lfs[c.args[1]])
}
