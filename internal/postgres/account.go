package postgres

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"

	"github.com/draftproof/draftproof/internal/linux"
)

// chooseAccount says who runs Postgres, which refuses to run as root. Nil means ourselves.
func chooseAccount(data string) (*linux.Account, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	// Existing data keeps its owner, even if a better account has appeared since.
	if info, err := os.Stat(data); err == nil {
		owner := linux.InodeOf(info).Owner
		if owner.UID == 0 {
			return nil, fmt.Errorf("%s belongs to root, and Postgres refuses to run as root: run `chown -R postgres: %[1]s`", data)
		}
		return &owner, nil
	}
	// initdb needs an account that has a name.
	for _, name := range []string{"postgres", "nobody"} {
		account, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.Atoi(account.Uid)
		gid, gidErr := strconv.Atoi(account.Gid)
		return &linux.Account{UID: uid, GID: gid}, errors.Join(uidErr, gidErr)
	}
	return nil, errors.New("there is no unprivileged account to run Postgres: run `useradd --system postgres`")
}

// makePrivateDir makes a new folder that only the server's account can enter.
func (s *Server) makePrivateDir(parent, prefix string) (string, error) {
	dir, err := os.MkdirTemp(parent, prefix)
	if err != nil || s.account == nil {
		return dir, err
	}
	return dir, os.Chown(dir, s.account.UID, s.account.GID)
}

// explainDenial names a folder on the way to dir or bin that the account cannot pass through.
func explainDenial(cause error, account *linux.Account, dir, bin string) error {
	const message = "as root, Postgres runs as uid %d, which cannot pass through %s to reach %s: run `chmod o+x %[2]s`, or %[4]s"
	if closed := closedFolder(account, dir); closed != "" {
		return fmt.Errorf(message, account.UID, closed, dir, "set DRAFTPROOF_DATA_DIR to a folder such as /var/lib/draftproof")
	}
	if closed := closedFolder(account, bin); closed != "" {
		return fmt.Errorf(message, account.UID, closed, bin, "install Postgres outside it")
	}
	return cause
}

// closedFolder returns the outermost folder of path that the account cannot enter, if any.
func closedFolder(account *linux.Account, path string) (closed string) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	for ; path != "/"; path = filepath.Dir(path) {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		search := fs.FileMode(0o001)
		if owner := linux.InodeOf(info).Owner; owner.UID == account.UID {
			search = 0o100
		} else if owner.GID == account.GID {
			search = 0o010
		}
		if info.Mode()&search == 0 {
			closed = path
		}
	}
	return closed
}
