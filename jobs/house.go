package jobs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// houseRules come from the base commit, as all of the repository's file does.
func (r *run) houseRules(ctx context.Context) (policy.HouseRules, error) {
	base, err := r.checkOut(ctx, r.row.BaseCommit)
	if err != nil {
		return policy.HouseRules{}, err
	}
	_, file, err := policy.FindRepo(base.ReadFile)
	return file.House, err
}

// checkTitle holds the words that are about to be published to the pattern. A merge's subject is not the model's to choose.
func (r *run) checkTitle(house policy.HouseRules, text report.Run) error {
	title := report.Title(text)
	if house.TitlePattern == nil || r.row.Kind == store.Update || house.TitlePattern.MatchString(title) {
		return nil
	}
	return &app.Refusal{
		Reason: fmt.Sprintf("The title `%s` does not match the repository's `title_pattern`.", title),
		Remedy: "Comment `/draftproof` and the title to use.",
	}
}

// addLabels never adds the label that starts a run.
func (r *run) addLabels(ctx context.Context) error {
	house, err := r.houseRules(ctx)
	if err != nil {
		return err
	}
	wanted := slices.DeleteFunc(slices.Clone(house.Labels), func(label string) bool { return strings.EqualFold(label, r.rules.Label) })
	r.outcome.MissingLabels, err = r.repo.LabelPull(ctx, r.row.PullNumber, wanted)
	if len(wanted) < len(house.Labels) {
		r.outcome.MissingLabels = append(r.outcome.MissingLabels, r.rules.Label)
	}
	return err
}
