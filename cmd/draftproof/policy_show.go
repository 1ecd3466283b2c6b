package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/policy"
)

// ruleSettings spells the rules by their keys in the policy.
func ruleSettings(r policy.Rules) map[string]any {
	limits, registries := r.Limits, r.Registries
	settings := withoutUnset(map[string]any{
		"label": r.Label, "base_branches": r.BaseBranches, "ci": r.CI.String(), "remote_model": r.RemoteModel, "require": r.Require,
		"allow": r.Allow, "protect": r.Protect, "hide": r.Hide, "show": r.Show, "plan_approval": r.PlanApproval, "dependency_approval": r.DependencyApproval,
		"limits.steps": limits.Steps, "limits.tokens": limits.Tokens, "limits.processes": limits.Processes, "limits.cost": limits.Cost.String(),
		"limits.run_time": limits.RunTime.String(), "limits.command_time": limits.CommandTime.String(),
		"limits.memory": humanize.IBytes(uint64(limits.Memory)), "limits.disk": humanize.IBytes(uint64(limits.Disk)),
		"registries.hosts": registries.Hosts, "registries.ca_file": registries.CAFile,
		"registries.go_proxy": registries.GoProxy, "registries.go_sumdb": registries.GoSumDB,
		"registries.npm": registries.NPM, "registries.pypi": registries.PyPI,
		"registries.private": registries.Private, "submodules": r.Submodules,
		"registries.node": registries.Node, "registries.python": registries.Python, "registries.rustup": registries.Rustup,
		"environments":     slices.Sorted(maps.Keys(r.Environments)),
		"registries.cargo": registries.Cargo, "registries.maven": registries.Maven,
	})
	settings["limits.ci_repairs"] = limits.CIRepairs // Zero is a setting here.
	maps.Copy(settings, budgetSettings("budget", r.Budget))
	return settings
}

func budgetSettings(key string, b policy.Budget) map[string]any {
	return map[string]any{
		key + ".cost_per_day": b.CostPerDay.String(), key + ".tokens_per_day": b.TokensPerDay, key + ".runs_per_day": b.RunsPerDay,
		key + ".open_pulls": b.OpenPulls, key + ".concurrent_runs": b.ConcurrentRuns,
	}
}

// fileSettings spells a repository's file as it was understood, with each command split into its words.
func fileSettings(r policy.Repo) map[string]any {
	settings := withoutUnset(map[string]any{
		"dir": r.Dir, "setup": r.Setup, "test": r.Test, "junit": r.JUnit, "checks": r.Checks, "format": r.Format, "generate": r.Generate,
		"allow": r.Allow, "protect": r.Protect, "no_test": r.NoTest, "lfs": r.LFS, "require": r.Require, "services": r.Services, "env": r.Env,
		"environment": r.Environment,
	})
	if r.NoTests {
		settings["test"] = "none"
	}
	if r.House.TitlePattern != nil {
		settings["title_pattern"] = r.House.TitlePattern.String()
	}
	if r.House.Labels != nil {
		settings["labels"] = r.House.Labels
	}
	if r.House.SignOff {
		settings["sign_off"] = true
	}
	if r.PlanApproval {
		settings["plan_approval"] = true
	}
	for i, project := range r.Projects {
		own := fileSettings(policy.Repo{Project: project.Project})
		maps.Copy(own, withoutUnset(map[string]any{"language": project.Language, "depends_on": project.DependsOn}))
		for key, value := range own {
			settings[fmt.Sprintf("projects[%d].%s", i, key)] = value
		}
	}
	return settings
}

func withoutUnset(settings map[string]any) map[string]any {
	maps.DeleteFunc(settings, func(_ string, value any) bool { return value != false && reflect.ValueOf(value).IsZero() })
	return settings
}

func (r policyReport) print(term terminal) error {
	for _, mistake := range r.Mistakes {
		fmt.Fprintln(term.err, inert.Terminal(mistake.Error()))
	}
	if len(r.Mistakes) > 0 {
		return nil
	}
	var text strings.Builder
	fmt.Fprintln(&text, "The operator's policy:", cmp.Or(validFile(r.PolicyFile), "the built-in one (name a file with --policy)"))
	if r.PolicyFile != "" && len(r.Paths) == 0 {
		printSettings(&text, r.Rules)
	}
	fmt.Fprintln(&text, "The repository's file:", cmp.Or(validFile(r.RepositoryFile), "none (it would be "+policy.RepoFiles[0]+")"))
	if len(r.Paths) == 0 {
		printSettings(&text, r.Repository)
	} else {
		fmt.Fprintln(&text)
	}
	for _, decision := range r.Paths {
		fmt.Fprintln(&text, decision)
	}
	if len(r.Notes) > 0 {
		fmt.Fprintf(&text, "\n%s\n", strings.Join(r.Notes, "\n"))
	}
	_, err := io.WriteString(term.out, inert.Terminal(text.String()))
	return err
}

func validFile(name string) string {
	if name == "" {
		return ""
	}
	return name + " is valid"
}

func printSettings(out io.Writer, settings map[string]any) {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	values := json.NewEncoder(columns)
	values.SetEscapeHTML(false)
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		fmt.Fprintf(columns, "  %s\t", key)
		_ = values.Encode(settings[key]) // They are only text, numbers and lists.
	}
	_ = columns.Flush()
}

func (d pathDecision) String() string {
	line := d.Path
	if strings.HasSuffix(d.RealPath, "/") {
		line += " (a new file in " + d.RealPath + ")"
	} else if d.RealPath != "" && d.RealPath != d.Path {
		line += " (" + d.RealPath + ")"
	}
	if line += ": " + d.Access; d.Reason != "" {
		line += ", because " + d.Reason
	}
	return line
}
