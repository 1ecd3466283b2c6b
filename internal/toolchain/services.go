package toolchain

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// ServiceData is the folder in the sandbox that holds what Service.Prepare wrote. Later writes to it are thrown away.
const ServiceData = "/services"

// Service is a server that runs beside each test command, check and command of the model's.
type Service struct {
	Name string
	Argv []string
	Port int
	// Preset is set for a server that needs nothing of the repository.
	Preset bool
	// Says is what it prints once it is ready, if it listens sooner than that.
	Says string
	// Prepare runs once for a set-up, offline, to fill ServiceData.
	Prepare [][]string
	// Build changes when the server is replaced, which may leave it unable to read what Prepare wrote.
	Build string
}

func (s Service) String() string { return fmt.Sprintf("%q on localhost:%d", s.Name, s.Port) }

// AddPostgres adds a server in which user is a superuser and owns the databases. Any password will do.
// The names must hold no quotes, nor anything that a URL would have to escape.
func (p *Project) AddPostgres(port int, user string, databases []string) {
	bin, build := p.findPostgres()
	server, data := path.Join(bin, "postgres"), fmt.Sprintf("%s/postgres-%d", ServiceData, port)
	var statements []string
	if user != "postgres" {
		statements = append(statements, `CREATE ROLE "`+user+`" LOGIN SUPERUSER`)
	}
	for _, database := range slices.Compact(slices.Sorted(slices.Values(databases))) {
		if !slices.Contains([]string{"postgres", "template0", "template1"}, database) {
			statements = append(statements, `CREATE DATABASE "`+database+`" OWNER "`+user+`"`)
		}
	}
	argv := []string{server, "-D", data, "-p", strconv.Itoa(port)}
	for _, setting := range []string{
		"listen_addresses=localhost", "unix_socket_directories=", "timezone=UTC", "lc_messages=C", "shared_buffers=32MB",
		// The data lives in memory and ends with the command.
		"fsync=off", "synchronous_commit=off", "full_page_writes=off", "max_wal_size=64MB",
	} {
		argv = append(argv, "-c", setting)
	}
	p.addPreset(Service{
		Name: "postgres", Argv: argv, Port: port, Says: "ready to accept connections", Build: build,
		Prepare: [][]string{
			// Each start copies the log's current segment, so that is kept small.
			{path.Join(bin, "initdb"), "-D", data, "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--wal-segsize=1", "--no-sync"},
			{"/bin/sh", "-c", `printf '%s\n' "$2" | "$0" --single -D "$1" -F -c exit_on_error=on postgres`, server, data, strings.Join(statements, "\n")},
		},
	},
		fmt.Sprintf("DATABASE_URL=postgresql://%s:postgres@127.0.0.1:%d/%s", user, port, databases[0]),
		"PGHOST=127.0.0.1", "PGPORT="+strconv.Itoa(port), "PGUSER="+user, "PGPASSWORD=postgres", "PGDATABASE="+databases[0], "PGSSLMODE=disable",
	)
}

// AddRedis adds a server that saves nothing.
func (p *Project) AddRedis(port int) {
	number := strconv.Itoa(port)
	p.addPreset(
		Service{Name: "redis", Port: port, Argv: []string{"redis-server", "--port", number, "--save", "", "--dir", ServiceData}},
		"REDIS_URL=redis://127.0.0.1:"+number+"/0", "REDIS_HOST=127.0.0.1", "REDIS_PORT="+number,
	)
}

// addPreset lets the first service of a kind set the variables.
func (p *Project) addPreset(service Service, env ...string) {
	if !slices.ContainsFunc(p.Services, func(other Service) bool { return other.Name == service.Name }) {
		p.Env = append(p.Env, env...)
	}
	service.Preset = true
	p.Services = append(p.Services, service)
}

// findPostgres returns the folder of the server's programs, or nothing. The operator's toolchains come first.
func (p *Project) findPostgres() (bin, build string) {
	var folders []string
	for _, install := range p.Machine.InUse() {
		if install.Dir != "" {
			folders = append(folders, path.Join(install.Dir, "bin"))
		}
	}
	image := p.Machine.Image
	if image != nil {
		folders = append(folders, image.Path...)
	}
	folders = append(folders, "/usr/local/bin", "/usr/bin")
	onPath := len(folders)
	// Debian and Red Hat keep one folder for each version, off PATH.
	for _, pattern := range []string{"/usr/lib/postgresql/[1-9][0-9]/bin", "/usr/pgsql-[1-9][0-9]/bin"} {
		matches := image.glob(pattern)
		slices.Reverse(matches)
		folders = append(folders, matches...)
	}
	for i, folder := range folders {
		if info, err := os.Stat(image.OnHost(path.Join(folder, "postgres"))); err == nil {
			if i >= onPath {
				p.Path = append(p.Path, folder)
			}
			return folder, fmt.Sprint(info.Size(), info.ModTime().Unix())
		}
	}
	return "", ""
}
