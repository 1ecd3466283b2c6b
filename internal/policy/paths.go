package policy

import (
	"fmt"
	"io/fs"
	"strings"
)

// Access says what the model may do with a file.
type Access int

// From the loosest to the strictest. Only Editable files may change.
const (
	Editable Access = iota
	OffAllowlist
	Protected
	Hidden // from the model and the sandbox
)

func (a Access) String() string {
	return [...]string{"editable", "off the allowlist", "protected", "hidden"}[a]
}

// A Decision is an access with its reason, which is empty for Editable. The
// reason is a clause that can follow "because": "it is an agent's instructions".
type Decision struct {
	Access Access
	Reason string
}

// Paths decides about the files of one repository. It is safe for concurrent use.
type Paths struct {
	hide, show           globs
	operator, repository restrictions
}

// restrictions are the rules that both the operator and a repository may set.
type restrictions struct {
	allow, protect       globs
	source, offAllowlist string
}

// maxAllowlistInReason bounds the characters of an allowlist that a reason quotes.
const maxAllowlistInReason = 200

func restrict(source string, allow, protect []string) restrictions {
	return restrictions{
		allow:        compileGlobs(allow),
		protect:      compileGlobs(protect),
		source:       source,
		offAllowlist: fmt.Sprintf("%s allows changes only to %.*s", source, maxAllowlistInReason, strings.Join(allow, ", ")),
	}
}

// Paths joins the operator's rules with the repository's, which can only tighten them.
func (r Rules) Paths(repo Repo) *Paths {
	return &Paths{
		hide:       compileGlobs(r.Hide),
		show:       compileGlobs(r.Show),
		operator:   restrict("the operator's policy", r.Allow, r.Protect),
		repository: restrict("the repository's Draftproof file", repo.Allow, repo.Protect),
	}
}

// Decide judges a file by its real path: clean, relative to the repository's
// root, with symlinks resolved. The strictest rule that applies wins.
func (p *Paths) Decide(path string) Decision {
	folded := Fold(path)
	if secret := p.decideSecret(folded); secret.Access != Editable {
		return secret
	}
	if namesGitFolder(folded) {
		return Decision{Protected, "it is git's own data"}
	}
	if reason, ok := protectedByDefault().find(folded); ok {
		return Decision{Protected, reason}
	}
	return p.decideRestricted(folded)
}

// DecideManifest judges a file that a package manager would write for an approved dependency.
// The approval lifts only the protection that such files have by default.
func (p *Paths) DecideManifest(path string) Decision {
	folded := Fold(path)
	if secret := p.decideSecret(folded); secret.Access != Editable {
		return secret
	}
	return p.decideRestricted(folded)
}

func (p *Paths) decideRestricted(folded string) Decision {
	both := [...]*restrictions{&p.operator, &p.repository}
	for _, r := range both {
		if pattern, ok := r.protect.find(folded); ok {
			return Decision{Protected, r.source + " protects " + pattern}
		}
	}
	if !fs.ValidPath(folded) {
		return Decision{OffAllowlist, "it is not a plain path inside the repository"}
	}
	for _, r := range both {
		if len(r.allow) > 0 && !r.allow.match(folded) {
			return Decision{OffAllowlist, r.offAllowlist}
		}
	}
	return Decision{Access: Editable}
}

// IsHidden reports whether Decide would answer Hidden, at less cost.
func (p *Paths) IsHidden(path string) bool {
	return p.decideSecret(Fold(path)).Access == Hidden
}

func (p *Paths) decideSecret(folded string) Decision {
	if pattern, ok := p.hide.find(folded); ok {
		return Decision{Hidden, p.operator.source + " hides " + pattern}
	}
	reason, ok := hiddenByDefault().find(folded)
	switch {
	case !ok:
		return Decision{Access: Editable}
	case p.show.match(folded):
		return Decision{Protected, reason}
	default:
		return Decision{Hidden, reason}
	}
}
