package attempt

import (
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// addServices must come before the repository's own variables are added, so that those win.
func addServices(project *toolchain.Project, services []policy.Service) {
	for _, service := range services {
		switch {
		case service.Run != nil:
			project.Services = append(project.Services, toolchain.Service{Name: service.Name, Argv: service.Run, Port: service.Port})
		case service.Name == policy.Postgres:
			project.AddPostgres(service.Port, service.User, service.Databases)
		case service.Name == policy.Redis:
			project.AddRedis(service.Port)
		}
	}
}
