package fakehub

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const maxBlobBytes = 40 << 20

// treeEntry is one change to a tree: new content, an object that exists, or with a null SHA a deletion.
type treeEntry struct {
	Path, Mode, Type string
	Content          *string
	SHA              json.RawMessage
}

func createBlob(c *call) reply {
	var in struct {
		Content  *string
		Encoding string
	}
	if !c.decode(&in) {
		return badJSON()
	}
	if in.Content == nil {
		return invalidField("Blob", "content", "missing_field")
	}
	content := []byte(*in.Content)
	var err error
	if in.Encoding == "base64" {
		content, err = base64.StdEncoding.DecodeString(*in.Content)
	}
	if err != nil || !slices.Contains([]string{"", "utf-8", "base64"}, in.Encoding) {
		return invalidField("Blob", "encoding", "invalid")
	}
	if len(content) > maxBlobBytes {
		return unprocessable("Sorry, your input was too large to process.")
	}
	sha, err := c.repo.git.run(content, "hash-object", "-w", "--stdin")
	if err != nil {
		return broken(err)
	}
	return created(object{"sha": sha, "url": c.repo.apiURL("/git/blobs/", sha)})
}

func createTree(c *call) reply {
	var in struct {
		BaseTree string `json:"base_tree"`
		Tree     []treeEntry
	}
	if !c.decode(&in) {
		return badJSON()
	}
	if len(in.Tree) == 0 {
		return unprocessable("Invalid tree info")
	}
	for _, entry := range in.Tree {
		// The App never has the workflows permission.
		if strings.HasPrefix(entry.Path+"/", workflowsDir) {
			return failure(http.StatusForbidden, inaccessibleMessage)
		}
	}
	sha, err := c.repo.git.writeTree(in.BaseTree, in.Tree)
	if err != nil {
		return unprocessable("Invalid tree info: " + err.Error())
	}
	listing, err := c.repo.git.output(nil, "ls-tree", "-z", sha)
	if err != nil {
		return broken(err)
	}
	entries := []object{}
	for line := range strings.SplitSeq(listing, "\x00") {
		if about, path, ok := strings.Cut(line, "\t"); ok {
			fields := strings.Fields(about)
			entries = append(entries, object{"path": path, "mode": fields[0], "type": fields[1], "sha": fields[2]})
		}
	}
	return created(object{"sha": sha, "url": c.repo.apiURL("/git/trees/", sha), "tree": entries, "truncated": false})
}

func regularFiles(files map[string]string) []treeEntry {
	var entries []treeEntry
	for _, path := range slices.Sorted(maps.Keys(files)) {
		entries = append(entries, treeEntry{Path: path, Mode: "100644", Content: new(files[path])})
	}
	return entries
}

// writeTree applies entries to the tree base, if any, in one git process. As
// fast-import builds trees only inside commits, it makes one that no ref keeps.
func (g *bareRepo) writeTree(base string, entries []treeEntry) (string, error) {
	var script bytes.Buffer
	script.WriteString("commit refs/scratch\ncommitter scratch <> 0 +0000\ndata 0\n")
	if base != "" {
		if !isSHA(base) {
			return "", errors.New("base_tree is not a valid tree oid")
		}
		fmt.Fprintf(&script, "M 040000 %s \"\"\n", base)
	}
	for _, entry := range entries {
		if err := entry.writeTo(&script); err != nil {
			return "", fmt.Errorf("%q: %w", entry.Path, err)
		}
	}
	script.WriteString("ls \"\"\n\nreset refs/scratch\n")
	out, err := g.run(script.Bytes(), "fast-import", "--quiet")
	if err != nil {
		return "", err
	}
	var root string
	for line := range strings.Lines(out) {
		if path, missing := strings.CutPrefix(line, "missing "); missing {
			return "", fmt.Errorf("%s cannot be deleted, as it does not exist", strings.TrimSpace(path))
		}
		root = strings.Fields(line)[2]
	}
	return root, nil
}

func (e treeEntry) writeTo(script *bytes.Buffer) error {
	for part := range strings.SplitSeq(e.Path, "/") {
		if part == "" || part == "." || part == ".." || strings.EqualFold(part, ".git") || strings.Contains(part, "\x00") {
			return errors.New("tree.path contains a malformed path component")
		}
	}
	kind := map[string]string{"100644": "blob", "100755": "blob", "120000": "blob", "040000": "tree", "160000": "commit"}[e.Mode]
	if kind == "" || e.Type != "" && e.Type != kind {
		return errors.New("must supply a valid tree.mode and tree.type")
	}
	path := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(e.Path) + `"`
	switch sha := strings.Trim(string(e.SHA), `"`); {
	case (e.Content == nil) == (e.SHA == nil):
		return errors.New("must supply either tree.sha or tree.content")
	case e.Content != nil:
		fmt.Fprintf(script, "M %s inline %s\ndata %d\n%s\n", e.Mode, path, len(*e.Content), *e.Content)
	case string(e.SHA) == "null":
		fmt.Fprintf(script, "ls %s\nD %[1]s\n", path)
	case isSHA(sha):
		fmt.Fprintf(script, "M %s %s %s\n", e.Mode, sha, path)
	default:
		return errors.New("tree.sha is not a valid oid")
	}
	return nil
}
