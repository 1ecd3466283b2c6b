package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// BenchmarkLargeRepository takes a real repository of over 50,000 files through the webhook and `try`, with a search of all of it.
func BenchmarkLargeRepository(b *testing.B) {
	f := newFigures(b)
	w := newWorld(b, turn(call("search", "pattern", `func\w+ isWellKnown`), call("list_files", "glob", "**/isArray*")), solve[1], solve[2])
	repo, err := w.hub.CreateRepo("octo-org/large", fakehub.Seed{From: realRepo("tc39/test262"), Files: withOwnSetup(calculator), Labels: []string{"draftproof"}})
	w.must(err)
	repo.Grant("maintainer", "write")
	w.withPolicy("defaults: {ci: run}").withEmbeddedDatabase().start()
	f.add("files", float64(strings.Count(w.git(repo, "ls-tree", "-r", "main"), "\n")+1))
	f.time("label to draft, first", w.timeDraft(repo))
	f.time("try, first", timed(b, w.command("try", repo.Dir, "--issue", "add subtracts")))
	for n := 0; b.Loop(); n++ {
		_, err := repo.Push("maintainer", "main", map[string]string{"news.txt": fmt.Sprint(n)})
		w.must(err)
		f.time("label to draft, new commit", w.timeDraft(repo))
		f.time("try, new commit", timed(b, w.command("try", repo.Dir, "--issue", "add subtracts")))
	}
}

func withOwnSetup(files map[string]string) map[string]string {
	return map[string]string{"add.sh": files["add.sh"], "test.sh": files["test.sh"], repoFile: files[repoFile] + "setup: []\n"}
}

// BenchmarkReading times each way to read about a run: a usual one, and one that wrote 300 files.
func BenchmarkReading(b *testing.B) {
	f, w := newFigures(b), newWorld(b, solve...)
	w.env["DRAFTPROOF_ADMIN_TOKEN"] = fleetAdminToken
	repo := w.withEmbeddedDatabase().start().newRepo(nil)
	w.timeDraft(repo)
	turns := []fakemodel.Turn{solve[1]}
	for part := range 6 {
		var writes []fakemodel.Call
		for n := range 50 {
			writes = append(writes, write(sourcePath(part*50+n), strings.Repeat("a line of a usual length, or so\n", 120)))
		}
		turns = append(turns, turn(writes...))
	}
	w.model.Script(append(turns, turn(finish))...)
	f.time("label to draft, 300 files", w.timeDraft(repo))
	for b.Loop() {
		for run, size := range []string{"usual", "300 files"} {
			f.time("API, the run: "+size, w.timeRequest(http.MethodGet, fmt.Sprint("/api/v1/runs/", run+1), ""))
			f.time("API, export with content: "+size, w.timeRequest(http.MethodGet, fmt.Sprint("/api/v1/audit/export?content_bytes=100000&run=", run+1), ""))
			f.time("MCP, the run: "+size, w.timeRequest(http.MethodPost, "/mcp",
				fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_run","arguments":{"id":%d}}}`, run+1)))
			f.time("audit --content: "+size, timed(b, w.command("audit", "--content", "--run", fmt.Sprint(run+1))))
		}
		f.time("audit verify", timed(b, w.command("audit", "verify")))
		f.time("version", timed(b, w.command("version")))
	}
}

func (w *world) timeRequest(method, path, body string) time.Duration {
	request, err := http.NewRequestWithContext(w.t.Context(), method, "http://"+w.address+path, strings.NewReader(body))
	w.must(err)
	request.Header = http.Header{"Authorization": {"Bearer " + fleetAdminToken}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	start := time.Now()
	reply, err := http.DefaultClient.Do(request)
	w.must(err)
	defer reply.Body.Close()
	answer, err := io.ReadAll(reply.Body)
	took := time.Since(start)
	if w.must(err); reply.StatusCode != http.StatusOK || strings.Contains(string(answer), `"isError":true`) || strings.Contains(string(answer), `"error":{`) {
		w.t.Fatalf("%s: %s %.300s", path, reply.Status, answer)
	}
	return took
}
