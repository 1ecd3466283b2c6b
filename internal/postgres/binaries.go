package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const oldestMajor = 15

// Debian and Red Hat keep server binaries off PATH, one folder per major version.
var versionedFolders = []string{"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin"}

// dataVersion returns the major version that made data, or 0 if there is no data yet.
func dataVersion(data string) (int, error) {
	if _, err := os.Lstat(data); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	content, err := os.ReadFile(filepath.Join(data, "PG_VERSION"))
	if errors.Is(err, fs.ErrPermission) {
		return 0, fmt.Errorf("%s belongs to another user: run as the user who made it, or set another DRAFTPROOF_DATA_DIR", data)
	}
	major, _ := strconv.Atoi(strings.TrimSpace(string(content)))
	if major <= 0 {
		return 0, fmt.Errorf("%s has no readable PG_VERSION: restore it from a backup, or move it away to start empty", data)
	}
	return major, nil
}

// findBinaries returns the folder of a server of the given major version. For
// 0 it takes any supported one: the first on PATH, else the newest installed.
func findBinaries(ctx context.Context, want int) (string, error) {
	var others []string
	for _, folder := range candidateFolders() {
		bin, major := probe(ctx, folder, "postgres")
		if major >= oldestMajor && (want == 0 || want == major) {
			return bin, nil
		}
		if version := strconv.Itoa(major); major != 0 && !slices.Contains(others, version) {
			others = append(others, version)
		}
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	found := "none"
	if len(others) > 0 {
		found = strings.Join(others, ", ")
	}
	if want != 0 {
		return "", fmt.Errorf("the data was made by Postgres %d, which is not installed (found: %s): "+
			"run `sudo apt-get install postgresql-%[1]d` (Red Hat: `sudo dnf install postgresql%[1]d-server`), and then move it with `draftproof backup` and `draftproof restore`", want, found)
	}
	return "", fmt.Errorf("it needs a Postgres server, version %d or later (found: %s): "+
		"run `sudo apt-get install postgresql` (Red Hat: `sudo dnf install postgresql-server`), or set DRAFTPROOF_DATABASE_URL", oldestMajor, found)
}

// InstalledMajor is the version of the server that a new database gets.
func InstalledMajor(ctx context.Context) (int, error) {
	bin, err := findBinaries(ctx, 0)
	if err != nil {
		return 0, err
	}
	_, major := probe(ctx, bin, "postgres")
	return major, nil
}

func candidateFolders() []string {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool { return !filepath.IsAbs(folder) })
	for _, pattern := range versionedFolders {
		matches, _ := filepath.Glob(pattern)
		slices.Reverse(matches) // Supported versions have two digits, so the newest comes first.
		folders = append(folders, matches...)
	}
	return folders
}

// probe returns the real folder and major version of the program in folder, or 0 if it has none.
func probe(ctx context.Context, folder, program string) (bin string, major int) {
	path, err := filepath.EvalSymlinks(filepath.Join(folder, program))
	if err != nil {
		return "", 0
	}
	cmd := exec.CommandContext(ctx, path, "--version")
	cmd.Env = []string{}
	output, _ := cmd.Output()
	if _, err := fmt.Sscanf(string(output), program+" (PostgreSQL) %d", &major); err != nil {
		return "", 0
	}
	return filepath.Dir(path), major
}

// CheckMade returns nil if dir holds a database, [fs.ErrNotExist] if Start would make one, and otherwise why it could not.
func CheckMade(ctx context.Context, dir string) error {
	if major, err := dataVersion(filepath.Join(dir, dataFolder)); err != nil || major != 0 {
		return err
	}
	if _, err := findBinaries(ctx, 0); err != nil {
		return fmt.Errorf("embedded database: %w", err)
	}
	return fs.ErrNotExist
}
