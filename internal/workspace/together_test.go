package workspace

import (
	"context"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/internal/gittree"
)

// Runs take their checkouts in opposite orders, from two stores on one folder as two processes
// would, while the disk bound and a removal want everything gone. Nobody lets go until all have theirs.
func TestRunsHoldSeveralCheckoutsOfOneRepositoryAtOnce(t *testing.T) {
	o, dir := newOrigin(t), tempDir(t)
	trees := []tree{{"a": file("0")}, {"a": file("1")}, {"a": file("0"), "b": file("2")}}
	base := o.commit(trees[0])
	commits := []string{base, o.child(base, trees[1]), o.child(base, trees[2])}
	stores := []*Store{openStore(t, dir), openStore(t, dir)}
	stores[0].maxBytes, stores[1].maxBytes = 1, 1
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()

	var removal, runs errgroup.Group
	first := checkOut(t, stores[0], o.source(), commits[1])
	removal.Go(func() error { return stores[1].Remove(ctx, "1") })
	orders := [][]int{{0, 1, 2}, {2, 1, 0}, {1, 1, 1}, {2, 0, 2}}
	held := make([][]*Checkout, len(orders))
	for run, order := range orders {
		runs.Go(func() error {
			for _, i := range order {
				c, err := stores[run%2].Checkout(ctx, o.source(), commits[i])
				if err != nil {
					return err
				}
				held[run] = append(held[run], c)
			}
			return nil
		})
	}
	check(t, runs.Wait())
	check(t, first.Close())

	carried, _, err := held[0][0].Carry(ctx, []gittree.Change{write("a", "1")}, held[1][0])
	check(t, err)
	wantChanges(t, carried, []gittree.Change{write("a", "1")})
	for run, order := range orders {
		for n, i := range order {
			wantTree(t, onDisk(t, held[run][n].Dir), trees[i])
			check(t, held[run][n].Close())
		}
	}
	check(t, removal.Wait())
	if left := children(stores[0].repoDir("1")); len(left) != 0 {
		t.Errorf("%q is still held", left)
	}
}
