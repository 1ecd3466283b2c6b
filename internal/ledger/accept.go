package ledger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/record"
)

// Accept lets sealing go on from the history that the database holds now, after a restore from a
// backup or the loss of a key. It puts that on the record, and sets the kept checkpoint aside.
// It refuses a database that contradicts its own checkpoint.
func (s *Sealer) Accept(ctx context.Context, actor, reason string) (Checkpoint, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ring, path := s.Keys.ring.Load(), KeptPath(s.DataDir)
	var checkpoint Checkpoint
	err := locked(ctx, s.DB, func(tx pgx.Tx) error {
		h, err := readHead(ctx, tx, ring.public, true)
		if found, ok := errors.AsType[*Contradiction](err); ok {
			return fmt.Errorf("%s, which no restore explains: restore a backup that `draftproof audit verify` passes", found.reason)
		} else if err != nil {
			return err
		}
		_, keyErr := ring.public.open(h.Note)
		err = h.extends(ctx, tx, ring.public, path)
		if err == nil && !errors.Is(keyErr, ErrUnknownKey) {
			return errors.New("there is nothing to accept: the database continues the last checkpoint")
		} else if _, ok := errors.AsType[*Contradiction](err); err != nil && !ok {
			return err
		}

		abandoned, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		err = s.sealAction(ctx, tx, h.tree, record.Action{
			Name: record.AuditAccept, Outcome: record.Done, Actor: actor, Content: []byte(reason),
			Detail: map[string]any{"continues": string(h.Note), "abandons": string(abandoned)},
		})
		if err != nil {
			return err
		}
		if checkpoint, err = s.advance(ctx, tx, ring, h); err != nil || abandoned == nil {
			return err
		}
		aside := path + ".abandoned-" + time.Now().UTC().Format("20060102T150405.000Z")
		return changeFile(aside, func([]byte) ([]byte, error) { return abandoned, nil })
	})
	if err != nil {
		return Checkpoint{}, err
	}
	// Only after the commit, so that a failure leaves sealing stopped rather than resumed off the record.
	return checkpoint, changeFile(path, func([]byte) ([]byte, error) { return checkpoint.Note, nil })
}
