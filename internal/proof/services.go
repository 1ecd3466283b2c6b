package proof

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/runner"
)

// serviceUse is what a command has to do with the project's services.
type serviceUse int

const (
	withoutServices serviceUse = iota
	withServices
	// preparesServices keeps the writes to the services' data. Repository code never runs
	// that way, so not even the base's tests leave anything for the next command.
	preparesServices
)

func (l *Lab) serviceData() string { return filepath.Join(l.cacheDir, "services") }

func (l *Lab) addServices(command *runner.Command, use serviceUse) {
	switch {
	case len(l.Project.Services) == 0:
	case use == preparesServices:
		command.Mounts = append(command.Mounts, runner.Mount{At: toolchain.ServiceData, Keep: l.serviceData()})
	case use == withServices:
		command.Mounts = append(command.Mounts, runner.Mount{At: toolchain.ServiceData, Layers: []string{l.serviceData()}})
		for _, service := range l.Project.Services {
			command.Services = append(command.Services, runner.Service{
				Name: service.Name, Argv: service.Argv, Port: service.Port, Says: service.Says, Dir: path.Join(runner.Workspace, l.Project.Dir),
			})
		}
	}
}

// prepareServices makes the data that every start begins from, in the cache that is being filled.
func (l *Lab) prepareServices(ctx context.Context) error {
	if len(l.Project.Services) == 0 {
		return nil
	}
	uid, gid := l.Runner.Owner()
	if err := errors.Join(os.Mkdir(l.serviceData(), 0o700), os.Chown(l.serviceData(), uid, gid)); err != nil {
		return err
	}
	for _, service := range l.Project.Services {
		for _, argv := range service.Prepare {
			result, err := l.run(ctx, argv, view{name: "set-up", services: preparesServices})
			if err != nil {
				return err
			}
			if !succeeded(result) {
				return serviceObstacle(runner.ServiceFailure{Name: service.Name, What: "could not be prepared", NotFound: result.NotFound, Output: []byte(outputOf(result))})
			}
		}
	}
	return nil
}

// checkServices starts them once on the base, unless its tests have just done so.
func (l *Lab) checkServices(ctx context.Context) error {
	if len(l.Project.Services) == 0 || l.base != nil {
		return nil
	}
	_, err := l.runServed(ctx, []string{"true"}, view{name: "services"})
	return err
}

// runServed is run with the services up. If one fails, the command's results mean nothing, and there are none.
func (l *Lab) runServed(ctx context.Context, argv []string, v view) (runner.Result, error) {
	v.services = withServices
	result, err := l.run(ctx, argv, v)
	if err != nil || result.Service == nil {
		return result, err
	}
	obstacle := serviceObstacle(*result.Service)
	if len(v.changes) == 0 {
		return runner.Result{}, obstacle
	}
	return runner.Result{}, &serviceDown{Obstacle: obstacle, name: result.Service.Name}
}

func serviceObstacle(failure runner.ServiceFailure) *Obstacle {
	obstacle := &Obstacle{
		Reason: fmt.Sprintf("The service `%s` %s.", failure.Name, failure.What),
		Remedy: "Correct `services` in `.github/draftproof.yml`. A service must stay in the foreground and listen on its `port` on localhost.",
		Output: outputOf(runner.Result{Output: failure.Output}),
	}
	if failure.NotFound {
		obstacle.Reason = fmt.Sprintf("The service `%s` cannot start: the sandbox does not have its program.", failure.Name)
		obstacle.Remedy = "Correct `services` in `.github/draftproof.yml`, or ask the operator to install the server or to list its folder under `toolchains` in the policy."
	}
	return obstacle
}

// serviceDown is a service that works on the base and fails with changes, which an edit may put right.
type serviceDown struct {
	*Obstacle
	name string
}

func (s *serviceDown) Unwrap() error { return s.Obstacle }

// blameService turns a serviceDown into the verdict. It returns any other error.
func (p *Proof) blameService(err error) error {
	down, ok := errors.AsType[*serviceDown](err)
	if !ok {
		return err
	}
	p.Verdict, p.Waived, p.Fixed, p.Changed = Failing, false, nil, nil
	p.Reason = down.Reason + " It starts on the base. No test result counts without it."
	p.Failures = []Finding{{ID: toolchain.ID{Name: "service " + down.name}, Output: down.Output}}
	return nil
}

// nameService puts a service's failure, as the model is to read it, after its command's output.
func nameService(result runner.Result) runner.Result {
	if result.Service != nil {
		obstacle := serviceObstacle(*result.Service)
		result.Output = fmt.Appendf(result.Output, "\n[%s The command's result means nothing. The service's last output:]\n%s", obstacle.Reason, obstacle.Output)
	}
	return result
}

// servicesKey is the services' part of the cache key.
func (l *Lab) servicesKey() string { return fmt.Sprintf("%#v", l.Project.Services) }
