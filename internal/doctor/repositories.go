package doctor

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/store"
)

const (
	// MostRepositories keeps one examination well inside the hourly limit that it shares with the service.
	MostRepositories = 200
	atOnce           = 4
	narrowRemedy     = "Choose others with --repo 'OWNER/PATTERN*', or raise --max-repos."
)

func (f *findings) repositories(ctx context.Context, c Config, db *pgxpool.Pool, installations []app.Installation) {
	if db == nil {
		f.skip("repository", "needs a current database: no token is minted off the record")
		return
	}
	log, left := audit.Log{Redactor: c.Redactor}, c.MaxRepositories
	owner, _, _ := strings.Cut(c.Repositories, "/")
	for _, installation := range installations {
		if !matches(owner, installation.Account) {
			continue
		}
		if left == 0 {
			f.warn("repository", "further installations are not checked", narrowRemedy)
			return
		}
		listing, cancel := context.WithTimeout(ctx, 4*stepTimeout)
		all, err := c.App.Repositories(listing, installation.ID, log.To(db, audit.Scope{Actor: store.Operator}))
		cancel()
		if err != nil {
			f.fail("repository", "they cannot be listed", err, githubRemedy).Subject = installation.Account
			continue
		}
		all = slices.DeleteFunc(all, func(r app.Repository) bool { return r.Archived || !matches(c.Repositories, r.FullName) })
		slices.SortFunc(all, func(a, b app.Repository) int {
			return strings.Compare(strings.ToLower(a.FullName), strings.ToLower(b.FullName))
		})
		chosen := all[:min(len(all), left)]
		left -= len(chosen)

		found := make([]findings, len(chosen))
		group, going := errgroup.WithContext(ctx)
		group.SetLimit(atOnce)
		for i, r := range chosen {
			group.Go(func() error {
				if going.Err() != nil {
					return nil //nolint:nilerr // The repository that stopped the rest has the finding.
				}
				scope := audit.Scope{RepositoryID: r.ID, Repository: r.FullName, Actor: store.Operator}
				return found[i].repository(ctx, c.App.Repo(installation.ID, r.ID, log.To(db, scope)), r)
			})
		}
		_ = group.Wait()
		*f = append(*f, slices.Concat(found...)...)
		if checked := len(slices.DeleteFunc(found, func(f findings) bool { return f == nil })); checked < len(all) {
			f.warn("repository", phrase("%d more are not checked").with(len(all)-checked), narrowRemedy).Subject = installation.Account
		}
	}
	if left == c.MaxRepositories {
		f.warn("repository", "none was found", "Check --repo, and choose repositories in the installation's settings. Archived ones are left out.")
	}
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(name))
	return matched || pattern == ""
}

// repository returns an error only if the next one would meet it too.
func (f *findings) repository(ctx context.Context, repo *app.Repo, r app.Repository) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	defer repo.Close(ctx)
	const importIt = "Import the ruleset that `draftproof doctor --ruleset` prints."
	var found *Finding
	writable := yes
	protection, err := repo.Protection(ctx, r.DefaultBranch)
	switch {
	case err != nil:
		found, writable = f.fail("repository", "its rules cannot be read", err, githubRemedy), unknown
	case protection == app.NoUpdates:
		found, writable = f.pass("repository", "the App cannot write to the default branch"), no
	case protection == app.ReviewedPulls:
		found, writable = f.pass("repository", "the App cannot write to the default branch without an approved pull request"), no
	case protection == app.UnreadableProtection:
		found, writable = f.warn("repository", "unknown whether the App could write to the default branch: its protection is unreadable",
			importIt+" The App cannot read classic rules, and private repositories need a paid plan for rulesets."), unknown
	case protection == app.UnreviewedPulls:
		found = f.warn("repository", "the App could write to the default branch, by merging a pull request: none needs approval", importIt)
	default:
		found = f.warn("repository", "the App could write to the default branch", importIt)
	}
	found.Subject, found.Writable = r.FullName, writable
	if err == nil {
		if err = repo.CheckRules(ctx, r.DefaultBranch, app.BranchName(1)); err != nil {
			f.fail("repository", "runs cannot start under its rules", err, githubRemedy).Subject = r.FullName
		}
	}
	if _, ownFault := errors.AsType[*app.Refusal](err); ownFault {
		return nil
	}
	return err
}
