package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/localrepo"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/redact"
)

// localFlags are what `try` and `eval` have in common.
type localFlags struct {
	JSON   bool       `name:"json" help:"Print the result as one JSON object."`
	Model  modelFlags `embed:""`
	Policy policyFlag `embed:""`
	Data   dataFlag   `embed:""`
}

// local is what a command needs to make attempts without GitHub or a database.
type local struct {
	*attempt.Workshop
	policy    *policy.Policy
	modelName string
}

// open refuses a model that the policy keeps from any of the repositories.
func (f localFlags) open(ctx context.Context, needsModel bool, repositories ...string) (local, error) {
	operator, err := f.Policy.resolve()
	if err != nil {
		return local{}, err
	}
	var chosen model
	if needsModel {
		if chosen, err = f.Model.resolve(); err != nil {
			return local{}, err
		}
	}
	for _, repository := range repositories {
		if chosen.remote && !operator.For(repository).RemoteModel {
			return local{}, fmt.Errorf("the policy does not let the code of %s go to a remote model, and %s is one: use a local model, or set `remote_model: true`", repository, chosen.name)
		}
	}
	workshop, err := newWorkshop(ctx, f.Data.DataDir, operator.Toolchains(), chosen.Model, redact.New(chosen.key))
	if err != nil {
		return local{}, err
	}
	workshop.Price = priceOf(operator, chosen.name)
	return local{Workshop: workshop, policy: operator, modelName: chosen.name}, nil
}

// input checks a commit out for an attempt that narrates its progress. Close its Checkout.
func (l local) input(ctx context.Context, progress io.Writer, repo localrepo.Repo, name, commit string) (attempt.Input, error) {
	checkout, err := l.Store.Checkout(ctx, repo.Source(), commit)
	return attempt.Input{
		PlanApproved: true, // whoever runs it reads the patch before anything is applied
		Checkout:     checkout, Rules: l.policy.For(name), Name: "draftproof-" + repo.Source().Key,
		Record: liveProgress(progress, l.Redactor), Save: func(context.Context, attempt.Step) error { return nil },
	}, err
}

func checkRepoFlag(repo string) error {
	if owner, name, _ := strings.Cut(repo, "/"); repo != "" && (owner == "" || name == "" || strings.Contains(name, "/")) {
		return fmt.Errorf("--repo is %q: write it as OWNER/NAME", repo)
	}
	return nil
}

func noteUncommitted(ctx context.Context, out io.Writer, repo localrepo.Repo) error {
	uncommitted, err := repo.HasUncommitted(ctx)
	if uncommitted {
		fmt.Fprintln(out, "The checkout has uncommitted changes. They are not included.")
	}
	return err
}

// shown is what a command prints: as JSON, or by its own method.
type shown interface{ print(out io.Writer) }

func (f localFlags) show(out io.Writer, result shown) error {
	if f.JSON {
		return inert.WriteJSON(out, result)
	}
	result.print(out)
	return nil
}
