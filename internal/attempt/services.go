package attempt

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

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

// checkPresets starts the presets of a repository's several projects, which are not set up until they are needed.
// So a server that the machine lacks is named before any model call.
func (a *attempt) checkPresets(ctx context.Context) error {
	if !a.labs.Several() {
		return nil
	}
	var checked [][]toolchain.Service
	for _, m := range a.labs.Members {
		presets := slices.DeleteFunc(slices.Clone(m.Project.Services), func(s toolchain.Service) bool { return !s.Preset })
		if len(presets) == 0 || slices.ContainsFunc(checked, func(other []toolchain.Service) bool { return reflect.DeepEqual(other, presets) }) {
			continue
		}
		checked = append(checked, presets)
		lab := a.labOf(a.labs.Bare.Project, policy.Project{})
		lab.Project.Machine, lab.Project.Services = m.Project.Machine, presets
		if err := errors.Join(lab.SetUp(ctx), lab.Close()); err != nil {
			return a.labs.Blame(m, err)
		}
	}
	return nil
}

// describeServices names each with its port, and with its project if there are several.
func (a *attempt) describeServices() (services []string) {
	for _, m := range a.labs.Members {
		for _, service := range m.Project.Services {
			if a.labs.Several() {
				services = append(services, fmt.Sprintf("%s for dir %q", service, m.Project.Dir))
			} else {
				services = append(services, service.String())
			}
		}
	}
	return services
}
