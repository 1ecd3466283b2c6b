package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/draftproof/draftproof/internal/ledger"
)

type signingFlag struct {
	SigningKeyFile string `env:"DRAFTPROOF_SIGNING_KEY_FILE" placeholder:"FILE" help:"Holds DRAFTPROOF_SIGNING_KEY, which signs checkpoints and receipts. Without it, a key in the data folder is used."`
}

func (f signingFlag) resolve() (string, error) {
	return secret("DRAFTPROOF_SIGNING_KEY", f.SigningKeyFile)
}

// keys are the service's. Only the service makes one, so that a mistyped folder gets none.
func (f signingFlag) keys(dataDir string) (*ledger.Keys, error) {
	setting, err := f.resolve()
	if err != nil {
		return nil, err
	}
	keys, err := ledger.ReadKeys(dataDir, setting)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("there is no signing key in %s that this user can read: run this as the service's user, "+
			"with its DRAFTPROOF_DATA_DIR or DRAFTPROOF_SIGNING_KEY, after its first start", dataDir)
	}
	return keys, err
}

func readPublicKeys(path string) (ledger.PublicKeys, error) {
	text, err := readShort(path)
	if err != nil {
		return ledger.PublicKeys{}, fmt.Errorf("--key must name a file that holds what `draftproof keys` prints: %w", err)
	}
	keys, err := ledger.ParsePublicKeys(text)
	if err != nil {
		return keys, fmt.Errorf("--key %s: %w", path, err)
	}
	return keys, nil
}

type keysCommand struct {
	List   keysListCommand   `cmd:"" default:"withargs" help:"Print the public keys, the one that signs first."`
	Rotate keysRotateCommand `cmd:"" help:"Sign with a new key from now on. Old checkpoints and receipts stay valid."`
	New    keysNewCommand    `cmd:"" help:"Print a new private key for DRAFTPROOF_SIGNING_KEY."`
}

type keysListCommand struct {
	Data    dataFlag    `embed:""`
	Signing signingFlag `embed:""`
}

func (c keysListCommand) Run(term terminal) error {
	keys, err := c.Signing.keys(c.Data.DataDir)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(term.out, keys.Public())
	return err
}

type keysRotateCommand keysListCommand

func (c keysRotateCommand) Run(term terminal) error {
	keys, err := c.Signing.keys(c.Data.DataDir)
	if err != nil {
		return err
	}
	if err := keys.Rotate(); err != nil {
		return err
	}
	fmt.Fprintln(term.err, "The first key signs from now on; a running service takes it up by itself. Give this list to everybody who verifies.")
	_, err = fmt.Fprint(term.out, keys.Public())
	return err
}

type keysNewCommand struct{}

func (keysNewCommand) Run(term terminal) error {
	_, err := fmt.Fprintln(term.out, ledger.NewKey())
	return err
}
