package editor

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
)

// maxAliases bounds the work of judging every file under every name that links give it.
const maxAliases = 1_000_000

// indexBase notes where the base's links point and which files are hidden. The
// tools never make or move a link, so neither goes out of date.
func (e *Editor) indexBase() error {
	e.linksTo = map[string][]string{}
	for _, link := range e.repo.base {
		if target, ok := e.linkTarget(link); ok {
			e.linksTo[policy.Fold(target)] = append(e.linksTo[policy.Fold(target)], link.Path)
		}
	}
	e.hidden = map[string]bool{}
	total := 0
	for _, entry := range e.repo.base {
		aliases := e.aliases(entry.Path)
		if total += len(aliases); total > maxAliases {
			return fmt.Errorf("symbolic links give the repository's files more than %d further names, too many to judge; remove some links to large folders", maxAliases)
		}
		if e.paths.IsHidden(entry.Path) || slices.ContainsFunc(aliases, e.paths.IsHidden) {
			e.hidden[entry.Path] = true
		}
	}
	return nil
}

// linkTarget follows a link by one hop. A link to a folder above itself is left
// out, or one such link in a protected folder would protect everything.
func (e *Editor) linkTarget(link gittree.Entry) (string, bool) {
	if link.Mode != gittree.Symlink {
		return "", false
	}
	content, err := e.repo.read(link, nil)
	if err != nil {
		return "", false
	}
	target := string(content)
	if !path.IsAbs(target) {
		target = path.Dir(link.Path) + "/" + target
	}
	at, err := e.resolve(target, keepLink)
	return at.Path, err == nil && at.volume == e.repo && at.Path != "" && !strings.HasPrefix(link.Path, at.Path+"/")
}

// aliases lists the other paths by which links make a file reachable.
func (e *Editor) aliases(name string) []string {
	if len(e.linksTo) == 0 {
		return nil
	}
	names, used := []string{name}, map[string]bool{}
	for i := 0; i < len(names); i++ {
		for target := names[i]; target != "."; target = path.Dir(target) {
			for _, link := range e.linksTo[policy.Fold(target)] {
				if !used[link] {
					used[link] = true
					names = append(names, link+names[i][len(target):])
				}
			}
		}
	}
	return names[1:]
}

func isGuarded(d policy.Decision) bool {
	return d.Access == policy.Protected || d.Access == policy.Hidden
}

// decide judges a real path of the repository. A file is as protected as any
// link to it, since changing it changes what that link's name holds.
func (e *Editor) decide(name string, spellings ...string) policy.Decision {
	decision := e.paths.Decide(name)
	for _, alias := range append(e.aliases(name), spellings...) {
		if d := e.paths.Decide(alias); isGuarded(d) && d.Access > decision.Access {
			decision = policy.Decision{Access: d.Access, Reason: fmt.Sprintf("through a symbolic link it is also %s, and %s", printable(alias), d.Reason)}
		}
	}
	return decision
}

// objection says why the tools could not make a saved change, or nothing if they could.
func (e *Editor) objection(change gittree.Change) string {
	switch d := e.decide(change.Path); {
	case d.Access != policy.Editable:
		return d.Reason
	case change.Mode == gittree.Submodule || lookUp(e.repo.base, change.Path).Mode == gittree.Submodule:
		return "it is a submodule"
	case e.repo.readOnly(change.Path) != "":
		return "it is " + e.repo.readOnly(change.Path)
	case change.Mode == gittree.Symlink:
		return "it is a symbolic link"
	}
	return ""
}

func (e *Editor) isHidden(at place) bool { return at.volume == e.repo && e.hidden[at.Path] }

// mark tells the model that a file can't be edited, before it tries.
func (e *Editor) mark(at place) string {
	if at.volume != e.repo {
		return ""
	}
	if e.repo.readOnly(at.Path) != "" && !e.isHidden(at) {
		return " [read-only]"
	}
	if at.Mode == folder {
		// Only a rule that covers whatever is inside says anything about a folder.
		if isGuarded(e.decide(path.Join(at.Path, "any"))) {
			return " [protected]"
		}
		return ""
	}
	switch e.decide(at.Path, at.spellings...).Access {
	case policy.Hidden:
		return " [hidden]"
	case policy.Protected:
		return " [protected]"
	case policy.OffAllowlist:
		return " [protected: off the allowlist]"
	default:
		return ""
	}
}

// readable resolves a path that must exist and not be hidden.
func (e *Editor) readable(ctx context.Context, name string) (place, error) {
	at, err := e.reach(ctx, name, followLink)
	switch {
	case err != nil:
		return place{}, err
	case e.isHidden(at):
		return place{}, fmt.Errorf("%s is hidden because it may hold secrets; it can't be read or changed", e.name(at))
	case at.Mode == gittree.Submodule:
		return place{}, e.submoduleError(at)
	case at.Mode == "":
		return place{}, e.missingError(at)
	}
	return at, nil
}

// target is a place that may be changed.
type target struct {
	place
	tree *tree
}

// presence says whether a tool needs its file to be there already.
type presence bool

const (
	mustExist presence = true
	mayBeNew  presence = false
)

// changeable resolves a path that a tool wants to change, and halts if it must not.
func (e *Editor) changeable(ctx context.Context, name string, last lastLink, need presence) (target, error) {
	at, err := e.reach(ctx, name, last)
	if err != nil {
		return target{}, err
	}
	if at.volume != e.repo && at.volume != e.scratch {
		return target{}, fmt.Errorf("%s is read-only; make changes in the repository or in %s", e.name(at), e.scratchRoot)
	}
	if at.Mode == gittree.Submodule {
		return target{}, e.submoduleError(at)
	}
	if err := e.checkOwn(at); err != nil {
		return target{}, err
	}
	if at.Path == "" {
		return target{}, errors.New("the path must name a file")
	}
	missing := need == mustExist && at.Mode == ""
	if at.volume == e.repo {
		// Nearly every mistyped path is off a narrow allowlist, and a slip should not end the run.
		slip := missing || at.Mode == folder
		if d := e.decide(at.Path, at.spellings...); isGuarded(d) || (d.Access != policy.Editable && !slip) {
			return target{}, e.halt(ctx, at.Path, d.Reason)
		}
		if e.locked != nil {
			return target{}, e.locked
		}
	}
	if missing {
		return target{}, e.missingError(at)
	}
	if at.Mode == folder {
		return target{}, fmt.Errorf("%s is a folder; name one file at a time", e.name(at))
	}
	return target{at, at.volume.(*tree)}, checkEncoding(at.Path)
}
