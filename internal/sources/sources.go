// Package sources decides, by the operator's policy, where on GitHub a repository's submodules and LFS files come from.
package sources

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/workspace"
)

// Finder finds the submodules and LFS files of one repository on GitHub. Close it when the work is done.
type Finder struct {
	App           *app.App
	Policy        *policy.Policy
	ModelIsRemote bool
	Record        record.Func

	opened map[string]app.Contents // by OWNER/NAME in lower case
}

// Of returns the source of the repository's commits, and of all that they point to.
func (s *Finder) Of(key string, repo *app.Repo, info app.Info) workspace.Source {
	return s.source(key, info.FullName, repo.Contents(info), s.Policy.For(info.FullName))
}

// source judges every submodule, however deep, by the rules of the repository that is worked on.
func (s *Finder) source(key, fullName string, contents app.Contents, rules policy.Rules) workspace.Source {
	return workspace.Source{
		Key: key, URL: contents.CloneURL, Token: contents.GitToken(),
		Submodule: func(ctx context.Context, declared workspace.Submodule) (workspace.Source, error) {
			return s.submodule(ctx, declared.URL, fullName, rules)
		},
		LFS: func(ctx context.Context, pointers []gittree.Pointer, use func(gittree.Pointer, io.Reader) error) error {
			err := contents.LFS(ctx, pointers, use)
			if errors.Is(err, app.ErrNoLFS) {
				return workspace.Absent("in LFS, which GitHub refuses: it may be switched off or over its quota")
			}
			return err
		},
	}
}

func (s *Finder) submodule(ctx context.Context, address, parent string, rules policy.Rules) (_ workspace.Source, err error) {
	name, onGitHub := s.App.RepositoryAt(address, parent)
	name = strings.ToLower(name)
	own := s.Policy.For(name)
	switch {
	case !onGitHub:
		return workspace.Source{}, workspace.Absent("a submodule that is not on this GitHub")
	case !rules.AllowsSubmodule(name):
		return workspace.Source{}, workspace.Absent("a submodule that the operator's policy does not list under `submodules`")
	case s.ModelIsRemote && !own.RemoteModel:
		return workspace.Source{}, workspace.Absent("a submodule whose code the operator's policy keeps from a remote model")
	}
	contents, ok := s.opened[name]
	if !ok {
		if contents, err = s.App.Submodule(ctx, name, s.Record); err != nil {
			return workspace.Source{}, err
		}
		if s.opened == nil {
			s.opened = map[string]app.Contents{}
		}
		s.opened[name] = contents
	}
	source := s.source(name, name, contents, rules)
	if source.Token == nil {
		source.Key += " (public)" // What a token once fetched is out of reach now.
	}
	source.Hides = own.Paths(policy.Repo{}).IsHidden
	return source, nil
}

// Close revokes the submodules' tokens.
func (s *Finder) Close(ctx context.Context) {
	for _, contents := range s.opened {
		contents.Close(ctx)
	}
}
