package postgres

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	port       = "5432"
	socketName = ".s.PGSQL." + port
	pidFile    = "postmaster.pid"
	// TMPDIR may itself be too long for a socket.
	spareSocketParent = "/tmp"
	spareSocketPrefix = "draftproof-socket-"
)

// A socket's path has at most 107 bytes, and both Postgres and its clients
// read a comma or a space in it as a separator.
var fitsSocket = regexp.MustCompile(`^[\w./-]{1,90}$`)

// Running returns the service role's URL if a server is up on dir.
func Running(dir string) (url string, ok bool) { return running(dir, serviceRole) }

// RunningAsOwner is [Running] for the role that owns the database.
func RunningAsOwner(dir string) (url string, ok bool) { return running(dir, ownerRole) }

func running(dir, role string) (url string, ok bool) {
	socketDir, ready := readPidFile(filepath.Join(dir, dataFolder))
	if !ready || !answers(socketDir) {
		return "", false
	}
	return connectionURL(socketDir, role, database), true
}

// chooseSocketDir prefers the data folder, which no cleaner sweeps and which a
// service with a private /tmp shares with its operator.
func (s *Server) chooseSocketDir() error {
	if fitsSocket.MatchString(s.data()) {
		s.socketDir = s.data()
		return nil
	}
	var err error
	s.socketDir, err = s.makePrivateDir(spareSocketParent, spareSocketPrefix)
	return err
}

// removeSocketDir removes dir if it is one that chooseSocketDir made.
func removeSocketDir(dir string) {
	if filepath.Dir(dir) != spareSocketParent || !strings.HasPrefix(filepath.Base(dir), spareSocketPrefix) {
		return
	}
	for _, name := range []string{socketName, socketName + ".lock", ""} {
		_ = os.Remove(filepath.Join(dir, name)) // A leftover harms nothing: each start makes a new folder.
	}
}

// readPidFile returns zero values when the file is missing or half written.
func readPidFile(data string) (socketDir string, ready bool) {
	const socketLine, statusLine = 4, 7
	content, _ := os.ReadFile(filepath.Join(data, pidFile))
	lines := strings.Split(string(content), "\n")
	if len(lines) <= statusLine {
		return "", false
	}
	return lines[socketLine], strings.TrimSpace(lines[statusLine]) == "ready"
}

func answers(socketDir string) bool {
	if socketDir == "" {
		return false
	}
	conn, err := new(net.Dialer).DialContext(context.Background(), "unix", filepath.Join(socketDir, socketName))
	return err == nil && conn.Close() == nil
}

func connectionURL(socketDir, role, name string) string {
	return "postgres://" + role + "@/" + name + "?host=" + socketDir + "&port=" + port + "&sslmode=disable"
}
