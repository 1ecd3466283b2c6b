package workspace

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/gittree"
)

const maxDiffBytes = 32 << 20

// hunkHeading matches the line that git quotes after a hunk's range. That can be one line of
// a private key, or a token cut off at 80 bytes, and redaction would recognise neither.
var hunkHeading = regexp.MustCompile(`(?m)^(@@ -\S+ \+\S+ @@) .*`)

// Patch is what a set of changes does to a commit.
type Patch struct {
	// Tree is the id that git gives the changed tree.
	Tree string `json:"tree"`
	// Diff applies with `git apply`, binary files included.
	Diff  []byte     `json:"diff"`
	Files []FileStat `json:"files"`
}

// FileStat counts one file's changed lines, which a binary file has none of.
type FileStat struct {
	Path string `json:"path"`
	// From is the old path of a file that was moved.
	From    string `json:"from,omitempty"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Binary  bool   `json:"binary,omitempty"`
}

// Patch applies changes to the commit's tree, with no filter or ignore rule. It
// reads only the folders that change, and writes nothing to the mirror.
func (c *Checkout) Patch(ctx context.Context, changes []gittree.Change) (patch Patch, err error) {
	p, err := newPlan(c.Entries, changes)
	if err != nil {
		return Patch{}, err
	}
	err = c.inScratch(func(gitDir string) (err error) {
		patch, err = c.patchIn(ctx, gitDir, p)
		return err
	})
	return patch, err
}

func (c *Checkout) patchIn(ctx context.Context, gitDir string, p *plan) (patch Patch, err error) {
	if patch.Tree, err = c.importPlan(ctx, gitDir, p); err != nil || patch.Tree == c.Tree {
		return patch, err
	}
	g := git(ctx, gitDir, "diff-tree", "-r", "-z", "--numstat", "--patch", "--binary", p.renameOption(), c.Tree, patch.Tree)
	err = g.stream(func(diff *bufio.Reader) error {
		output, err := io.ReadAll(io.LimitReader(diff, maxDiffBytes+1))
		if len(output) > maxDiffBytes {
			return refuse("the diff is larger than the limit of %s", humanize.IBytes(maxDiffBytes))
		}
		patch.Files, patch.Diff = splitNumstat(output)
		patch.Diff = hunkHeading.ReplaceAll(patch.Diff, []byte("$1"))
		return err
	})
	return patch, err
}

// renameOption shows moves as such, unless a folder replaces a link: `git apply`
// would not see that the link has moved away, and refuse to write through it.
func (p *plan) renameOption() string {
	for _, name := range p.deletes {
		if old, _ := find(p.base, name); old.Mode == gittree.Symlink && p.writtenBelow[name] > 0 {
			return "--no-renames"
		}
	}
	return "--find-renames"
}

// splitNumstat reads "ADDED\tREMOVED\tPATH\0" records up to the empty one that
// precedes the diff. A move has no PATH, and two more records: from and to.
func splitNumstat(output []byte) (files []FileStat, diff []byte) {
	next := func() string {
		record, rest, _ := bytes.Cut(output, []byte{0})
		output = rest
		return string(record)
	}
	for record := next(); record != ""; record = next() {
		added, rest, _ := strings.Cut(record, "\t")
		removed, name, _ := strings.Cut(rest, "\t")
		file := FileStat{Path: name, Binary: added == "-"}
		file.Added, _ = strconv.Atoi(added)
		file.Removed, _ = strconv.Atoi(removed)
		if name == "" {
			file.From, file.Path = next(), next()
		}
		files = append(files, file)
	}
	return files, output
}
