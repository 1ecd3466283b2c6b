package workspace

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
)

// readBlobs hands use each entry's content as it is stored, which `git checkout`
// would filter and convert. A submodule's is its commit id.
func readBlobs(ctx context.Context, gitDir string, entries []gittree.Entry, use func(gittree.Entry, io.Reader) error) error {
	var wanted strings.Builder
	for _, entry := range entries {
		if entry.Mode != gittree.Submodule {
			wanted.WriteString(entry.Blob + "\n")
		}
	}
	g := git(ctx, gitDir, "cat-file", "--batch=%(objecttype) %(objectsize)", "--buffer")
	g.Stdin = strings.NewReader(wanted.String())
	return g.stream(func(blobs *bufio.Reader) error {
		for _, entry := range entries {
			if err := readBlob(blobs, entry, use); err != nil {
				return fmt.Errorf("check out %q: %w", entry.Path, err)
			}
		}
		return nil
	})
}

func readBlob(blobs *bufio.Reader, entry gittree.Entry, use func(gittree.Entry, io.Reader) error) error {
	if entry.Mode == gittree.Submodule {
		return use(entry, strings.NewReader(entry.Blob))
	}
	header, err := blobs.ReadString('\n')
	if err != nil {
		return err
	}
	if header != fmt.Sprintf("blob %d\n", entry.Size) {
		return fmt.Errorf("git cat-file printed %q", header)
	}
	if err := use(entry, io.LimitReader(blobs, entry.Size)); err != nil {
		return err
	}
	// A newline follows each blob, so content that was cut short fails here.
	_, err = blobs.Discard(1)
	return err
}
