package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func gitmodules(pathsAndURLs ...string) (text string) {
	for pair := range slices.Chunk(pathsAndURLs, 2) {
		text += fmt.Sprintf("[submodule %q]\n\tpath = %[1]s\n\turl = %s\n", pair[0], pair[1])
	}
	return text
}

func TestSubmodulesAndLFSFilesArePresentOrNamed(t *testing.T) {
	w := newWorld(t,
		turn(
			call("read_file", "path", "lib/rates.txt"), call("read_file", "path", "data/sums.txt"), call("read_file", "path", "lib/.env"),
			call("search", "pattern", "."), write("lib/Makefile", "all:\n"), edit("data/sums.txt", "large", "small"),
			shell("cat lib/.env lib/internal.txt closed/rates.txt; git diff && git status --short && echo git-$((1+1))"),
		),
		solve[1], solve[2],
	).withPolicy(`
repositories:
  octo-org/calculator: {submodules: [octo-org/lib, octo-org/inner, "outside/*"]}
  octo-org/lib: {hide: [internal.txt]}
`)
	create := func(name string, files map[string]string) (*fakehub.Repo, string) {
		repo, err := w.hub.CreateRepo("octo-org/"+name, fakehub.Seed{Files: files})
		w.must(err)
		return repo, repo.Branches()["main"]
	}
	inner, innerHead := create("inner", map[string]string{"deep.txt": "deep\n"})
	closed, closedHead := create("closed", map[string]string{"rates.txt": "closed-content\n"})
	lib, libFirst := create("lib", map[string]string{
		"rates.txt": "pinned-rates\n", ".env": "MODE=hidden-by-default\n", "internal.txt": "hidden-by-its-rules\n", ".gitmodules": gitmodules("inner", "../inner.git"),
	})
	w.must(lib.Pin("maintainer", "main", "inner", innerHead))
	repo := w.newRepo(map[string]string{
		repoFile:         "test: [sh, -c, 'grep -q rates lib/rates.txt && grep -q deep lib/inner/deep.txt && grep -q large data/sums.txt && sh test.sh']\nlfs: [data]\n",
		".gitattributes": "data/* filter=lfs\n*.psd filter=lfs\n",
		".gitmodules":    gitmodules("lib", "git@127.0.0.1:octo-org/lib.git", "closed", "../closed", "foreign", "../../outside/foreign"),
	})
	pointer := repo.StoreLFS("large-content\n")
	_, err := repo.Push("maintainer", "main", map[string]string{"data/sums.txt": pointer, "art.psd": repo.StoreLFS("art")})
	w.must(err)
	for path, commit := range map[string]string{"lib": lib.Branches()["main"], "closed": closedHead, "foreign": closedHead} {
		w.must(repo.Pin("maintainer", "main", path, commit))
	}
	w.start().label(repo)

	pull := w.draft(repo)
	contains(t, pull.Body, "`closed` (a submodule that the operator's policy does not list", "`foreign` (", "without the App installed", "`art.psd` (in LFS, and not named")
	contains(t, w.prompts(), "pinned-rates", "large-content", "lib/.env is hidden", "part of the submodule lib", "is a Git LFS file", "git-2", "does not list under")
	lacks(t, w.prompts(), "hidden-by-default", "hidden-by-its-rules", "closed-content", " M data/sums.txt")
	equal(t, w.git(repo, "diff", "--name-only", "main", pull.Head), "add.sh\ntest.sh")
	equal(t, w.recorded("source.fetch", "done"), true)
	others := 0
	for _, token := range w.hub.Tokens() {
		if slices.Contains(token.RepositoryIDs, closed.ID) {
			t.Error("a token was minted for a repository that the policy does not list")
		}
		if slices.Contains(token.RepositoryIDs, lib.ID) || slices.Contains(token.RepositoryIDs, inner.ID) {
			others++
			equal(t, fmt.Sprint(len(token.RepositoryIDs), token.Permissions, token.Revoked), "1 map[contents:read metadata:read] true")
		}
	}
	equal(t, others, 2)

	w.must(repo.Pin("maintainer", pull.Head, "lib", libFirst))
	w.until("the moved pointer is named", func() bool {
		return strings.Contains(repo.Pulls()[0].Body, "`lib` (a submodule that this pull request adds, moves or removes")
	})
}

func TestTryUsesTheClonesSubmodulesAndLFSFiles(t *testing.T) {
	d := newDesk(t, proveAdd...)
	pointer := func(content string) (oid, text string) {
		oid = fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
		return oid, fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n", oid, len(content))
	}
	oid, pulled := pointer("large\n")
	_, unpulled := pointer("elsewhere\n")
	d.git("clone", ".", "../lib")
	d.git("-c", "protocol.file.allow=always", "submodule", "add", "../lib", "lib")
	d.git("-c", "protocol.file.allow=always", "submodule", "add", "../lib", "absent")
	d.commit(map[string]string{
		repoFile: reportingCalculator[repoFile] + "lfs: ['*.bin']\n", "a.bin": pulled, "b.bin": unpulled,
		".git/lfs/objects/" + oid[:2] + "/" + oid[2:4] + "/" + oid: "large\n",
		"tests/linked.sh": "test -f lib/add.sh && test ! -e lib/.env && grep -q large a.bin\n",
	})
	d.git("submodule", "deinit", "--force", "absent")
	d.must(os.RemoveAll(filepath.Join(d.repo, ".git/modules/absent")))

	out, _ := d.exits(0, "try", "--issue", "add subtracts")
	contains(t, out, "**Proven**", "`absent` (a submodule that this clone lacks", "`b.bin` (in LFS, and not in this clone")
	lacks(t, out, "Failing on the base")
}
