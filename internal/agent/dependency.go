package agent

import (
	"context"
	"strings"
)

const (
	maxWhyBytes     = 2 << 10
	maxFailureBytes = 4 << 10
)

// Dependency is a package that the model asks for. Dir is empty for the default folder.
type Dependency struct{ Name, Version, Dir, Why string }

// Dependencies is what became of the model's earlier requests.
type Dependencies struct {
	// Added were approved, and are installed.
	Added []string
	// Failure is why the last one that was approved could not be added.
	Failure string
}

func (a arguments) dependency() *Dependency {
	return &Dependency{Name: a.Name, Version: a.Version, Dir: a.Dir, Why: a.Why}
}

func requestDependency(_ context.Context, l *loop, a arguments) (string, error) {
	if len(a.Why) > maxWhyBytes {
		return "", mistakef("why may be at most %d KiB. A sentence or two will do.", maxWhyBytes>>10)
	}
	// These go to a registry.
	if asked := a.Name + " " + a.Version; l.clean(asked) != asked {
		return "", mistake("The name or the version looks like a secret.")
	}
	if err := l.CheckDependency(*a.dependency()); err != nil {
		return "", mistake(untrusted("files", err.Error()))
	}
	return "Your request will be posted. If the work goes on, the dependency is there only if you are told so or the manifest lists it.", nil
}

func (m *composition) dependencies(d Dependencies) {
	if len(d.Added) > 0 {
		m.say("These dependencies are approved and installed, without their install scripts: %s. "+
			"Their manifests and lockfiles are updated for you and stay protected. Only commands see that, and their source; the file tools may not.", strings.Join(d.Added, ", "))
	}
	if d.Failure != "" {
		m.say("The last dependency that was approved could not be added. Ask for another release, or do without it.")
		m.quote("package-manager", d.Failure, maxFailureBytes)
	}
}
