package main

import "testing"

func TestGeneratedCodeIsPushedWithItsSource(t *testing.T) {
	w := newWorld(t, turn(addTest, write("operator.txt", "+\n")), turn(finish)).start()
	repo := w.newRepo(map[string]string{
		repoFile:       "test: [sh, test.sh]\ngenerate: [{run: [sh, make-add.sh], outputs: [add.sh]}]\n",
		"operator.txt": "-\n",
		"make-add.sh":  `echo "add() { echo \$((\$1 $(cat operator.txt) \$2)); }" | tee add.sh >>README.md`,
	})
	w.label(repo)
	pull := w.draft(repo)
	contains(t, pull.Body, "**Generated:** `add.sh` by `sh make-add.sh`.")
	contains(t, w.git(repo, "show", pull.Head+":add.sh"), "$1 + $2")
	equal(t, w.git(repo, "diff", "--name-only", "main", pull.Head), "add.sh\noperator.txt\ntest.sh")
}
