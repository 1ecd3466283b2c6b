package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxLabelLength is GitHub's limit, in characters.
const maxLabelLength = 50

// A layer is the defaults or one entry of a policy. Zero values are not set.
type layer struct {
	label, require                           string
	baseBranches, allow, protect, hide, show []string
	ci                                       *CIMode
	remoteModel, planApproval                *bool
	dependencyApproval                       *bool
	ciRepairs                                *int // apart from limits, since zero is a setting
	budget                                   Budget
	limits                                   Limits
	registries                               Registries
	submodules                               []string
}

func (l *layer) read(n *node) error { return l.keys().read(n) }

func (l *layer) keys() keys {
	return keys{
		"label":               into(&l.label, textAs(parseLabel)),
		"base_branches":       into(&l.baseBranches, atLeastOne(textAs(parseGlob), `list some branches, or write "**" for all`)),
		"allow":               into(&l.allow, allowlist),
		"protect":             into(&l.protect, pathGlobs),
		"hide":                into(&l.hide, pathGlobs),
		"show":                into(&l.show, pathGlobs),
		"ci":                  into(&l.ci, textAs(parseCIMode)),
		"remote_model":        into(&l.remoteModel, textAs(parseSwitch)),
		"require":             into(&l.require, textAs(parseVerdict)),
		"plan_approval":       into(&l.planApproval, textAs(parseSwitch)),
		"dependency_approval": into(&l.dependencyApproval, textAs(parseSwitch)),
		"limits":              l.readLimits,
		"budget":              l.budget.read,
		"registries":          l.registries.read,
		"submodules":          into(&l.submodules, listOf(textAs(parseRepositoryGlob))),
	}
}

// overlay replaces what top sets, except that protected and hidden paths add
// up: an entry that protects one more file must not uncover the others.
func (r Rules) overlay(top layer) Rules {
	return Rules{
		Label:              cmp.Or(top.label, r.Label),
		BaseBranches:       replace(r.BaseBranches, top.baseBranches),
		Allow:              replace(r.Allow, top.allow),
		Protect:            append(r.Protect, top.protect...),
		Hide:               append(r.Hide, top.hide...),
		Show:               replace(r.Show, top.show),
		CI:                 *cmp.Or(top.ci, &r.CI),
		RemoteModel:        *cmp.Or(top.remoteModel, &r.RemoteModel),
		Require:            cmp.Or(top.require, r.Require),
		PlanApproval:       *cmp.Or(top.planApproval, &r.PlanApproval),
		DependencyApproval: *cmp.Or(top.dependencyApproval, &r.DependencyApproval),
		Limits:             r.Limits.overlay(top.limits, top.ciRepairs),
		Budget:             r.Budget.overlay(top.budget),
		Registries:         r.Registries.overlay(top.registries),
		Submodules:         replace(r.Submodules, top.submodules),
	}
}

func replace[T any](below, top []T) []T {
	if top == nil {
		return below
	}
	return slices.Clone(top)
}

func (l *layer) readLimits(n *node) error {
	return keys{
		"steps":        into(&l.limits.Steps, textAs(parseCount[int])),
		"tokens":       into(&l.limits.Tokens, textAs(parseCount[int64])),
		"run_time":     into(&l.limits.RunTime, textAs(parseDuration)),
		"command_time": into(&l.limits.CommandTime, textAs(parseDuration)),
		"memory":       into(&l.limits.Memory, textAs(parseSize)),
		"disk":         into(&l.limits.Disk, textAs(parseSize)),
		"processes":    into(&l.limits.Processes, textAs(parseCount[int])),
		"cost":         into(&l.limits.Cost, textAs(parseCap)),
		"ci_repairs":   into(&l.ciRepairs, textAs(parseRepairs)),
	}.read(n)
}

func (l Limits) overlay(top Limits, ciRepairs *int) Limits {
	return Limits{
		Steps:       cmp.Or(top.Steps, l.Steps),
		Tokens:      cmp.Or(top.Tokens, l.Tokens),
		RunTime:     cmp.Or(top.RunTime, l.RunTime),
		CommandTime: cmp.Or(top.CommandTime, l.CommandTime),
		Memory:      cmp.Or(top.Memory, l.Memory),
		Disk:        cmp.Or(top.Disk, l.Disk),
		Processes:   cmp.Or(top.Processes, l.Processes),
		Cost:        cmp.Or(top.Cost, l.Cost),
		CIRepairs:   *cmp.Or(ciRepairs, &l.CIRepairs),
	}
}

func parseLabel(s string) (string, error) {
	if utf8.RuneCountInString(s) > maxLabelLength {
		return "", fmt.Errorf("GitHub allows a label %d characters; shorten it", maxLabelLength)
	}
	return s, nil
}

func parseCIMode(s string) (*CIMode, error) {
	for _, mode := range []CIMode{HoldCI, RunCI} {
		if strings.EqualFold(s, mode.String()) {
			return &mode, nil
		}
	}
	return nil, fmt.Errorf("%.60q is not a CI mode; write hold or run", s)
}

func parseVerdict(s string) (string, error) {
	if verdict := strings.ToLower(s); slices.Contains(loosestFirst, verdict) {
		return verdict, nil
	}
	return "", fmt.Errorf("%.60q is not a verdict that can be required; write proven, passing, tests-changed or untested", s)
}
