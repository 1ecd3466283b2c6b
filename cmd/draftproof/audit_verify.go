package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/savedfile"
	"github.com/draftproof/draftproof/internal/store"
)

type ledgerFlags struct {
	Storage storageFlags `embed:""`
	Signing signingFlag  `embed:""`
}

func (f ledgerFlags) keys() (*ledger.Keys, error) { return f.Signing.keys(f.Storage.Data.DataDir) }

func (f ledgerFlags) open(ctx context.Context) (*ledger.Keys, database, error) {
	keys, err := f.keys()
	if err != nil {
		return nil, database{}, err
	}
	db, err := f.Storage.openToRead(ctx)
	return keys, db, err
}

type auditVerifyCommand struct {
	Checkpoints []string    `name:"checkpoint" sep:"none" placeholder:"FILE" help:"A checkpoint kept elsewhere, which the log must continue. May be repeated."`
	Key         string      `placeholder:"FILE" help:"The public keys to trust. Without it, the service's own keys and its latest checkpoint are used."`
	Ledger      ledgerFlags `embed:""`
}

func (c auditVerifyCommand) Run(ctx context.Context, term terminal) error {
	keys, files, err := c.trusted()
	if err != nil {
		return err
	}
	kept := make([]ledger.Kept, len(files))
	for i, file := range files {
		signed, err := readShort(file)
		if err == nil {
			kept[i].Name = file
			kept[i].Checkpoint, err = keys.OpenCheckpoint(signed)
		}
		if err != nil {
			return fmt.Errorf("the checkpoint %s cannot be used: %w", file, err)
		}
	}
	db, err := c.Ledger.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	report, err := ledger.Verify(ctx, db.Pool, keys, kept...)
	if err != nil {
		return fmt.Errorf("cannot read the log: %w", err)
	}
	fmt.Fprint(term.out, inert.Terminal(describeReport(report, kept)))
	if len(report.Findings) > 0 {
		return exitFallsShort
	}
	return nil
}

// trusted is the keys, and the files of the checkpoints.
func (c auditVerifyCommand) trusted() (ledger.PublicKeys, []string, error) {
	if c.Key != "" {
		keys, err := readPublicKeys(c.Key)
		return keys, c.Checkpoints, err
	}
	keys, err := c.Ledger.keys()
	if err != nil {
		return ledger.PublicKeys{}, nil, fmt.Errorf("%w; or name the public keys with --key", err)
	}
	own := ledger.KeptPath(c.Ledger.Storage.Data.DataDir)
	if _, err := os.Stat(own); errors.Is(err, fs.ErrNotExist) {
		return keys.Public(), c.Checkpoints, nil
	}
	return keys.Public(), append(c.Checkpoints, own), nil
}

const maxShortFile = 64 << 10

func readShort(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return savedfile.Read(file, maxShortFile, fmt.Errorf("it is over %d KiB, far more than keys or a checkpoint take", maxShortFile>>10))
}

func describeReport(report ledger.Report, kept []ledger.Kept) string {
	var text strings.Builder
	for _, finding := range report.Findings {
		fmt.Fprintln(&text, finding)
	}
	if report.Omitted > 0 {
		fmt.Fprintf(&text, "and %d more\n", report.Omitted)
	}
	for _, note := range report.Notes {
		fmt.Fprintln(&text, "note:", note)
	}
	counts := fmt.Sprintf("Rows sealed: %d. Not yet sealed: %d. Content erased on the record: %d.", report.Sealed, report.Waiting, report.Erased)
	if len(report.Findings) > 0 {
		fmt.Fprintln(&text, "The audit log FAILS verification.", counts)
		return text.String()
	}
	fmt.Fprintln(&text, "The audit log is intact.", counts)
	for _, k := range kept {
		fmt.Fprintf(&text, "It continues %s, at size %d.\n", k.Name, k.Size)
	}
	if len(kept) == 0 {
		fmt.Fprintln(&text, "A log that was set back to an earlier state would pass too: add --checkpoint with one kept elsewhere.")
	}
	return text.String()
}

type auditCheckpointCommand struct {
	Ledger ledgerFlags `embed:""`
}

func (c auditCheckpointCommand) Run(ctx context.Context, term terminal) error {
	keys, db, err := c.Ledger.open(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	checkpoint, err := ledger.Latest(ctx, db.Pool, keys.Public(), c.Ledger.Storage.Data.DataDir)
	if err != nil {
		return err
	}
	_, err = term.out.Write(checkpoint.Note)
	return err
}

type auditAcceptCommand struct {
	Reason string      `required:"" placeholder:"TEXT" help:"What happened, for the record."`
	Ledger ledgerFlags `embed:""`
}

func (c auditAcceptCommand) Run(ctx context.Context, term terminal) error {
	if strings.TrimSpace(c.Reason) == "" {
		return errors.New("--reason is empty: say what happened, such as which backup was restored")
	}
	keys, db, err := c.Ledger.open(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	sealer := ledger.Sealer{DB: db.Pool, Keys: keys, Audit: audit.Log{Redactor: redact.New(keys.Secrets()...)}, DataDir: c.Ledger.Storage.Data.DataDir}
	checkpoint, err := sealer.Accept(ctx, store.Operator, c.Reason)
	if err != nil {
		return err
	}
	fmt.Fprintln(term.err, "Sealing goes on from this checkpoint. Keep it elsewhere, in place of those that the database no longer continues.")
	_, err = term.out.Write(checkpoint.Note)
	return err
}
