package doctor

import (
	"context"
	"errors"
	"io/fs"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/ledger"
)

// sealing makes the sealer's own checks, and signs nothing.
func (f *findings) sealing(ctx context.Context, c Config, db *pgxpool.Pool) {
	const asTheService = "Run this as the service's user, with its DRAFTPROOF_DATA_DIR and DRAFTPROOF_SIGNING_KEY."
	// Having no key is a fault only once something has been signed.
	var public ledger.PublicKeys
	if keys, err := ledger.ReadKeys(c.DataDir, c.SigningKey); err == nil {
		public = keys.Public()
	} else if !errors.Is(err, fs.ErrNotExist) {
		f.fail("sealing", "the signing keys cannot be read", err, asTheService)
		return
	}
	checkpoint, err := ledger.Latest(ctx, db, public, c.DataDir)
	switch _, stopped := errors.AsType[*ledger.Contradiction](err); {
	case stopped:
		f.fail("sealing", "it has stopped, so every new run is refused", err,
			asTheService+" If you did, and a backup was restored or the key is lost, run `draftproof audit accept --reason TEXT`.")
	case errors.Is(err, ledger.ErrNothingSealed):
		f.pass("sealing", "begins when the service starts")
	case err != nil:
		f.fail("sealing", "the latest checkpoint cannot be read", err, asTheService)
	default:
		f.pass("sealing", phrase("the checkpoint of %d rows holds").with(int(checkpoint.Size)))
	}
}
