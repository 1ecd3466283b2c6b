package jobs

import (
	"context"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

var errNotApprovable = &app.Refusal{
	Reason: "Draftproof may not add this dependency.",
	Remedy: "Add it on the base branch as the earlier comment shows, or ask the operator about `dependency_approval` in the policy.",
}

// inheritDependencies passes approvals on from the run whose work goes on. committed says that the pull request has them all.
func (a *admission) inheritDependencies(from store.Run, committed bool) error {
	if err := decode(from.Dependencies, &a.dependencies); err != nil {
		return err
	}
	if committed {
		a.dependencies.Committed, a.dependencies.Failure = len(a.dependencies.Approved), ""
	}
	return nil
}

// inheritProvedDependencies gives a run with no model those of the pull request's latest proof.
func (r *run) inheritProvedDependencies(ctx context.Context, a *admission) error {
	proved, _, err := r.proofOf(ctx, a.branch)
	if err != nil {
		return err
	}
	return a.inheritDependencies(proved, true)
}

func (a *admission) approveDependency(request *attempt.Request, detail map[string]any) {
	a.dependencies.Approved, a.dependencies.Failure = append(a.dependencies.Approved, request.Dependency), ""
	detail["name"], detail["version"], detail["dir"] = request.Name, request.Version, request.Dir
}

func (w *Workers) dependencyOf(request *attempt.Request) *report.Dependency {
	if request == nil {
		return nil
	}
	return &report.Dependency{
		Name: request.Name, Version: request.Version, Dir: request.Dir, Why: w.Audit.Redactor.String(request.Why),
		Commands: request.Commands, Entry: request.Entry, Unfit: request.Unfit,
	}
}
