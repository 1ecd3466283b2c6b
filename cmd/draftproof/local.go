package main

import (
	"context"
	"fmt"
	"io"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/inert"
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

// shown is what a command prints: as JSON, or by its own method.
type shown interface{ print(out io.Writer) }

func (f localFlags) show(out io.Writer, result shown) error {
	if f.JSON {
		return inert.WriteJSON(out, result)
	}
	result.print(out)
	return nil
}
