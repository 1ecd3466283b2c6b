package policy

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A Service is a server that runs beside the tests. Without Run, Name is that of a preset.
type Service struct {
	Name string   `json:"name"`
	Run  []string `json:"run,omitempty"`
	Port int      `json:"port"`
	// For the preset postgres only.
	Databases []string `json:"database,omitempty"`
	User      string   `json:"user,omitempty"`
}

// The presets.
const (
	Postgres = "postgres"
	Redis    = "redis"
)

const (
	maxServices  = 8
	maxDatabases = 16
	// firstPort is the lowest that a process without privileges can listen on.
	firstPort = 1024
)

func services(n *node) ([]Service, error) {
	if saysNone(n) {
		return []Service{}, nil
	}
	all, err := listOf(readService)(n)
	if len(all) > maxServices {
		return nil, n.errorf("there are %d services; keep it to %d", len(all), maxServices)
	}
	for i, service := range all {
		if slices.ContainsFunc(all[:i], func(other Service) bool { return other.Port == service.Port }) {
			return nil, n.list()[i].errorf("two services have port %d; give one of them another", service.Port)
		}
	}
	return all, err
}

func readService(n *node) (s Service, err error) {
	switch {
	case isList(n):
		err = n.errorf("a service needs a port besides its command; write it as {run: [memcached], port: 11211}")
	case n.kind != yaml.MappingNode:
		s.Name, err = text(n)
	case !n.get(Postgres).null || !n.get(Redis).null:
		err = n.errorf("a preset goes under name; write a list item such as {name: postgres, database: app_test}")
	default:
		err = keys{
			"name":     into(&s.Name, textAs(parseServiceWord)),
			"run":      into(&s.Run, command),
			"port":     into(&s.Port, textAs(parsePort)),
			"database": into(&s.Databases, listOf(textAs(parseServiceWord))),
			"user":     into(&s.User, textAs(parseServiceWord)),
		}.read(n)
	}
	if err != nil {
		return s, err
	}
	if err := s.finish(); err != nil {
		return s, n.errorf("%v", err)
	}
	return s, nil
}

// finish checks the keys against each other and fills in the defaults.
func (s *Service) finish() error {
	switch preset := strings.ToLower(s.Name); {
	case s.Run == nil && (preset == Postgres || preset == "postgresql"):
		s.Name, s.Port, s.User = Postgres, cmp.Or(s.Port, 5432), cmp.Or(s.User, Postgres)
		if len(s.Databases) == 0 {
			s.Databases = []string{"test"}
		}
		if len(s.Databases) > maxDatabases {
			return fmt.Errorf("there are %d databases; keep it to %d", len(s.Databases), maxDatabases)
		}
		return nil
	case s.Run == nil && preset == Redis:
		s.Name, s.Port = Redis, cmp.Or(s.Port, 6379)
	case s.Run == nil:
		return fmt.Errorf("%.60q is not a preset; write postgres or redis, with no version, or a command and its port, as in {run: [memcached], port: 11211}", s.Name)
	case s.Port == 0:
		return fmt.Errorf("the service %.60q has no port; add the one that it listens on, as in port: 8080", s.Run[0])
	default:
		s.Name = cmp.Or(s.Name, path.Base(s.Run[0]))
	}
	if s.Databases != nil || s.User != "" {
		return fmt.Errorf("database and user are for the preset postgres; remove them from %.60q", s.Name)
	}
	return nil
}

// serviceWord is safe inside a quoted SQL name and in a URL, and as long as Postgres allows.
var serviceWord = regexp.MustCompile(`^\w[\w.-]*$`)

const maxServiceWord = 63

func parseServiceWord(s string) (string, error) {
	if len(s) > maxServiceWord || !serviceWord.MatchString(s) {
		return "", fmt.Errorf("%.70q cannot be a name here; use up to %d letters, digits, _, . and -", s, maxServiceWord)
	}
	return s, nil
}

func parsePort(s string) (int, error) {
	port, err := strconv.Atoi(s)
	if err != nil || port < firstPort || port > math.MaxUint16 {
		return 0, fmt.Errorf("%.60q is not a port that a service can have; write one number from %d to %d", s, firstPort, math.MaxUint16)
	}
	return port, nil
}
