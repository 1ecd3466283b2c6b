package app

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

var (
	scpAddress = regexp.MustCompile(`^(?:[^/@]+@)?([^/:@]+):(.*)$`)
	ownerName  = regexp.MustCompile(`^[\w-]+/[\w.-]+$`)
)

// RepositoryAt returns the OWNER/NAME that a submodule's address means, if that is on this GitHub.
// A relative address starts from the repository parent. The address itself is never fetched.
func (a *App) RepositoryAt(address, parent string) (string, bool) {
	web, _ := url.Parse(a.addresses.web) // It was built from a parsed one.
	var host, name string
	if strings.HasPrefix(address, "../") || strings.HasPrefix(address, "./") {
		host, name = web.Hostname(), path.Join(parent, address)
	} else if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
		host, name = parsed.Hostname(), parsed.Path
	} else if parts := scpAddress.FindStringSubmatch(address); parts != nil {
		host, name = parts[1], parts[2]
	}
	name = strings.TrimSuffix(strings.Trim(name, "/"), ".git")
	host = strings.ToLower(host)
	ours := host == web.Hostname() || host == "ssh."+web.Hostname() || host == "www."+web.Hostname()
	return name, ours && ownerName.MatchString(name) && path.Clean(name) == name
}

// Contents reads the commits and LFS files of one repository.
type Contents struct {
	CloneURL string

	app *App
	// repo is nil where the App is not installed, and only what is public can be read.
	repo *Repo
}

// Contents is the repository's own, at the address that [Repo.Info] gave.
func (r *Repo) Contents(info Info) Contents {
	return Contents{CloneURL: info.CloneURL, app: r.app, repo: r}
}

// Submodule looks another repository up by name. Its token is minted when first
// needed, and can read that repository's contents and nothing else. Close it.
func (a *App) Submodule(ctx context.Context, fullName string, rec record.Func) (Contents, error) {
	contents := Contents{CloneURL: a.addresses.web + "/" + fullName + ".git", app: a}
	owner, name, _ := strings.Cut(fullName, "/")
	err := a.asItself(ctx, func(client *github.Client) error {
		installation, _, err := client.Apps.FindRepositoryInstallation(ctx, owner, name)
		// The policy allowed this name, not the one that the repository has now.
		if _, renamed := errors.AsType[*redirect](err); renamed || hasStatus(err, http.StatusNotFound) {
			return nil
		}
		if err == nil && installation.SuspendedAt == nil {
			contents.repo = a.Repo(installation.GetID(), 0, rec)
			contents.repo.fullName, contents.repo.reader.permissions = fullName, github.InstallationPermissions{Contents: new("read")}
		}
		return err
	})
	return contents, err
}

// GitToken gives [Repo.GitToken], or nil where the App is not installed.
func (c Contents) GitToken() func(context.Context) (string, error) {
	if c.repo == nil {
		return nil
	}
	return c.repo.GitToken
}

// Close revokes the token.
func (c Contents) Close(ctx context.Context) {
	if c.repo != nil {
		c.repo.Close(ctx)
	}
}

// is reports whether GitHub describes the repository that r stands for.
func (r *Repo) is(described *github.Repository) bool {
	if r.fullName != "" {
		return strings.EqualFold(described.GetFullName(), r.fullName)
	}
	return described.GetID() == r.id
}
