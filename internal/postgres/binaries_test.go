package postgres

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/draftproof/draftproof/internal/linux"
)

// fakeInstall makes a folder with a server that only tells its version.
func fakeInstall(t *testing.T, version string) string {
	bin := tempDir(t)
	check(t, os.WriteFile(filepath.Join(bin, "postgres"), []byte("#!/bin/sh\necho 'postgres (PostgreSQL) "+version+"'\n"), 0o755))
	return bin
}

func installOnly(t *testing.T, path string, patterns ...string) {
	t.Setenv("PATH", path)
	usual := versionedFolders
	versionedFolders = patterns
	t.Cleanup(func() { versionedFolders = usual })
}

func TestBinariesMatchTheData(t *testing.T) {
	old, versions := fakeInstall(t, "14.9"), tempDir(t)
	for name, version := range map[string]string{"16": "16.2 (Debian 16.2-1)", "18": "18beta1"} {
		check(t, os.Rename(fakeInstall(t, version), filepath.Join(versions, name)))
	}
	installOnly(t, old, filepath.Join(versions, "*"))
	for major, want := range map[int]string{0: "18", 16: "16"} {
		if bin, err := findBinaries(t.Context(), major); err != nil || filepath.Base(bin) != want {
			t.Errorf("for version %d: got %q, %v", major, bin, err)
		}
	}

	installOnly(t, old)
	_, err := Start(t.Context(), tempDir(t))
	wantError(t, err, "version 15 or later (found: 14)", "apt-get install postgresql`")
}

func TestDataThatCannotBeServedIsKept(t *testing.T) {
	installOnly(t, fakeInstall(t, "18.0"))
	dir := tempDir(t)
	check(t, os.Mkdir(filepath.Join(dir, dataFolder), 0o700))
	_, err := Start(t.Context(), dir)
	wantError(t, err, "no readable PG_VERSION")

	check(t, os.WriteFile(filepath.Join(dir, dataFolder, "PG_VERSION"), []byte("16\n"), 0o600))
	for range 2 {
		_, err = Start(t.Context(), dir)
		wantError(t, err, "made by Postgres 16", "found: 18", "apt-get install postgresql-16")
	}
}

func TestClosedFolderIsNamed(t *testing.T) {
	home := filepath.Join(tempDir(t), "home")
	dir := filepath.Join(home, "state")
	check(t, os.MkdirAll(dir, 0o700))
	err := explainDenial(os.ErrPermission, &linux.Account{UID: 61234, GID: 61234}, dir, "/usr/bin")
	if os.Geteuid() == 0 {
		_, err = Start(t.Context(), dir)
	}
	wantError(t, err, "cannot pass through "+home+" ", "chmod o+x "+home+"`", "DRAFTPROOF_DATA_DIR")
}
