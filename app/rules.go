package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/google/go-github/v66/github"
)

// rule is decoded here because go-github fails a whole list on one rule type that it doesn't know.
type rule struct {
	Type       string          `json:"type"`
	RulesetID  int64           `json:"ruleset_id"`
	Parameters json.RawMessage `json:"parameters"`
}

type ruleset struct {
	Name string `json:"name"`
	// Bypass is always, exempt, pull_requests_only or never; empty if GitHub doesn't say.
	Bypass string `json:"current_user_can_bypass"`
}

// CheckRules refuses if the App could bypass a ruleset on base, or if a rule forbids
// creating branch. Protection that is absent or unreadable passes: we never write to base.
func (r *Repo) CheckRules(ctx context.Context, base, branch string) error {
	return r.reader.do(ctx, func(s session) error {
		if err := s.checkNoBypass(ctx, base); err != nil {
			return err
		}
		return s.checkMayCreate(ctx, branch)
	})
}

func (s session) checkNoBypass(ctx context.Context, base string) error {
	rules, _, err := s.rules(ctx, base)
	if err != nil {
		return err
	}
	seen := map[int64]bool{}
	for _, rule := range rules {
		if seen[rule.RulesetID] {
			continue
		}
		seen[rule.RulesetID] = true
		set, err := s.ruleset(ctx, rule.RulesetID)
		if err != nil {
			return err
		}
		if set.Bypass != "" && set.Bypass != "never" {
			return &Refusal{
				Reason: fmt.Sprintf("The App can bypass the ruleset %q, which protects %s.", set.Name, base),
				Remedy: "Take the App off that ruleset's bypass list.",
			}
		}
	}
	return nil
}

func (s session) checkMayCreate(ctx context.Context, branch string) error {
	rules, _, err := s.rules(ctx, branch)
	if err != nil {
		return err
	}
	for _, rule := range rules {
		if !rule.forbids(branch) {
			continue
		}
		set, err := s.ruleset(ctx, rule.RulesetID)
		if err != nil {
			return err
		}
		if set.Bypass != "always" && set.Bypass != "exempt" {
			return &Refusal{
				Reason: fmt.Sprintf("The %s rule of the ruleset %q forbids creating the branch %s.", rule.Type, set.Name, branch),
				Remedy: "Exclude draftproof/**/* from that ruleset's target branches.",
			}
		}
	}
	return nil
}

// forbids leaves a pattern that it cannot read for GitHub to judge at the push.
func (r rule) forbids(branch string) bool {
	if r.Type != "branch_name_pattern" {
		return r.Type == "creation"
	}
	var p struct {
		Operator, Pattern string
		Negate            bool
	}
	if json.Unmarshal(r.Parameters, &p) != nil {
		return false
	}
	var matches bool
	switch p.Operator {
	case "starts_with":
		matches = strings.HasPrefix(branch, p.Pattern)
	case "ends_with":
		matches = strings.HasSuffix(branch, p.Pattern)
	case "contains":
		matches = strings.Contains(branch, p.Pattern)
	case "regex":
		var err error
		if matches, err = regexp.MatchString(p.Pattern, branch); err != nil {
			return false
		}
	default:
		return false
	}
	return matches == p.Negate
}

func (s session) rules(ctx context.Context, branch string) (rules []rule, readable bool, err error) {
	err = eachPage(func(page github.ListOptions) (*github.Response, error) {
		var listed []rule
		path := fmt.Sprintf("rules/branches/%s?per_page=%d&page=%d", url.PathEscape(branch), page.PerPage, max(page.Page, 1))
		reply, err := s.getProtection(ctx, path, &listed)
		rules, readable = append(rules, listed...), err == nil && reply.StatusCode == http.StatusOK
		return reply, err
	})
	return rules, readable, err
}

func (s session) ruleset(ctx context.Context, id int64) (ruleset, error) {
	set := ruleset{Name: fmt.Sprint(id)}
	_, err := s.getProtection(ctx, fmt.Sprintf("rulesets/%d?includes_parents=true", id), &set)
	return set, err
}

// getProtection leaves into as it is where the plan or the server has no rulesets, or we may not see them.
func (s session) getProtection(ctx context.Context, path string, into any) (*github.Response, error) {
	request, err := s.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/%s", s.owner, s.name, path), nil)
	if err != nil {
		return nil, err
	}
	reply, err := s.Do(ctx, request, into)
	if refused, ok := errors.AsType[*github.ErrorResponse](err); ok && !isLimit(refused) && hasStatus(err, http.StatusForbidden, http.StatusNotFound) {
		return reply, nil
	}
	return reply, err
}
