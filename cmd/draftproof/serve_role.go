package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// role is the part of the service that one process plays. The zero value plays both.
type role string

const (
	webRole    role = "web"
	workerRole role = "worker"
)

func (r role) takesRequests() bool { return r != workerRole }
func (r role) works() bool         { return r != webRole }

type roleFlag struct {
	Role string `env:"DRAFTPROOF_ROLE" default:"all" help:"This process's part: web (webhook, pages and API), worker (runs), or all."`
}

func (f roleFlag) resolve() (role, error) {
	switch chosen := cmp.Or(role(strings.ToLower(strings.TrimSpace(f.Role))), "all"); chosen {
	case "all":
		return "", nil
	case webRole, workerRole:
		return chosen, nil
	default:
		return "", fmt.Errorf("DRAFTPROOF_ROLE is %q: it must be all, web or worker", f.Role)
	}
}

var errRoleNeedsDatabase = errors.New("DRAFTPROOF_DATABASE_URL is not set: web and worker processes share one Postgres, and the embedded one serves a single process")

var errWorkerNeedsKey = errors.New("DRAFTPROOF_SIGNING_KEY is not set: all workers sign with one key, which `draftproof keys new` makes")
