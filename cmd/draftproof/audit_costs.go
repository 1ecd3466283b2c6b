package main

import (
	"context"
	"fmt"

	"github.com/draftproof/draftproof/internal/query"
)

type auditCostsCommand struct {
	Since   string       `placeholder:"WHEN" help:"The first day, such as 7d, last month or 2027-01. With neither this nor --until, it is the first of this month."`
	Until   string       `placeholder:"WHEN" help:"The last day, week or month."`
	Format  formatFlags  `embed:""`
	Storage storageFlags `embed:""`

	period query.Filter
}

var costsLayout = layout[query.RepositoryCost]{
	headings: []string{"REPOSITORY", "RUNS", "TOKENS", "COST", "OPENED", "MERGED", "PER MERGED", "NOTE"},
	cells: func(c query.RepositoryCost) []string {
		perMerged := "-"
		if c.Merged > 0 {
			perMerged = c.PerMerged.String()
		}
		return asTexts(c.Repository, c.Runs, c.Tokens, c.Cost, c.Opened, c.Merged, perMerged, c.Note())
	},
	columns: []string{"repository", "runs", "tokens", "cost_usd", "opened", "merged", "cost_per_merged_usd", "estimated_usd", "reserved_usd"},
	fields: func(c query.RepositoryCost) []string {
		perMerged := ""
		if c.Merged > 0 {
			perMerged = exactDollars(c.PerMerged)
		}
		return asTexts(c.Repository, c.Runs, c.Tokens, exactDollars(c.Cost), c.Opened, c.Merged, perMerged, exactDollars(c.EstimatedCost), exactDollars(c.ReservedCost))
	},
}

func (c *auditCostsCommand) AfterApply() (err error) {
	if c.Since == "" && c.Until == "" {
		c.Since = "this month"
	}
	c.period, err = filterOfFlags(map[string]string{"since": c.Since, "until": c.Until})
	return err
}

func (c *auditCostsCommand) Run(ctx context.Context, term terminal) error {
	db, err := c.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	costs, err := operatorReader(db).Costs(ctx, c.period.Since, c.period.Until)
	if err != nil {
		return err
	}
	if len(costs) == 0 && !c.Format.forMachines() {
		fmt.Fprintln(term.err, "Nothing was spent in this period. It is this month, unless --since or --until names another.")
	}
	return costsLayout.print(term.out, c.Format, costs)
}
