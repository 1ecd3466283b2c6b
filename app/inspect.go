package app

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/google/go-github/v66/github"
)

// Profile is what the App asks of each account that installs it.
type Profile struct {
	Permissions map[string]string
	Events      []string
	Page        string `json:"html_url"`
}

// Profile asks GitHub how the App is registered now.
func (a *App) Profile(ctx context.Context) (profile Profile, err error) {
	err = a.asItself(ctx, func(client *github.Client) error {
		_, err := get(ctx, client, "app", "", &profile)
		return err
	})
	return profile, err
}

// Protection is what stands between the App's token and a branch.
type Protection int

// The kinds of protection, weakest first.
const (
	Unprotected Protection = iota
	// UnreviewedPulls asks for a pull request but for no approval, so the token could open and merge one.
	UnreviewedPulls
	// UnreadableProtection is a classic rule, or rulesets that GitHub does not show the App.
	UnreadableProtection
	// ReviewedPulls asks for a pull request that someone other than its author approves.
	ReviewedPulls
	NoUpdates
)

// Protection reads the rules of a branch. It never tries a write.
func (r *Repo) Protection(ctx context.Context, branch string) (protection Protection, err error) {
	err = r.reader.do(ctx, func(s session) (err error) {
		if protection, err = s.rulesetProtection(ctx, branch); err != nil || protection >= UnreadableProtection {
			return err
		}
		// Reading a classic rule takes the Administration permission, but any reader sees that there is one.
		var reply struct {
			Protected  bool
			Protection struct{ Enabled *bool }
		}
		_, err = get(ctx, s.Client, fmt.Sprintf("repos/%s/%s/branches/%s", s.owner, s.name, url.PathEscape(branch)), "", &reply)
		if hasStatus(err, http.StatusNotFound) { // an empty repository
			return nil
		}
		if enabled := reply.Protection.Enabled; reply.Protected && (enabled == nil || *enabled) {
			protection = UnreadableProtection
		}
		return err
	})
	return protection, err
}

func (s session) rulesetProtection(ctx context.Context, branch string) (Protection, error) {
	rules, readable, err := s.rules(ctx, branch)
	if !readable {
		return UnreadableProtection, err
	}
	strongest := Unprotected
	for _, rule := range rules {
		protection := rule.protection()
		if protection <= strongest {
			continue
		}
		set, err := s.ruleset(ctx, rule.RulesetID)
		switch {
		case err != nil:
			return UnreadableProtection, err
		case set.Bypass == "never":
			strongest = protection
		case set.Bypass == "":
			strongest = max(strongest, min(protection, UnreadableProtection))
		}
	}
	return strongest, nil
}

func (r rule) protection() Protection {
	var pulls struct {
		Approvals int `json:"required_approving_review_count"`
	}
	switch {
	case r.Type == "update":
		return NoUpdates
	case r.Type != "pull_request":
		return Unprotected
	case json.Unmarshal(r.Parameters, &pulls) != nil:
		return UnreadableProtection
	case pulls.Approvals > 0:
		return ReviewedPulls
	}
	return UnreviewedPulls
}

// Hook is where and how GitHub delivers webhooks. URL is empty if it doesn't.
type Hook struct {
	URL                   string
	Signed, SkipsTLSCheck bool
}

// Hook reads the App's webhook settings. GitHub does not say whether the webhook is switched on.
func (a *App) Hook(ctx context.Context) (hook Hook, err error) {
	err = a.asItself(ctx, func(client *github.Client) error {
		var config struct {
			URL, Secret string
			// InsecureSSL is a number or a string.
			InsecureSSL any `json:"insecure_ssl"`
		}
		_, err := get(ctx, client, "app/hook/config", "", &config)
		hook = Hook{config.URL, config.Secret != "", fmt.Sprint(config.InsecureSSL) == "1"}
		if hasStatus(err, http.StatusNotFound) {
			return nil
		}
		return err
	})
	return hook, err
}

// LatestDeliveries gives the HTTP status of up to a page of deliveries, newest first. Zero is no answer.
func (a *App) LatestDeliveries(ctx context.Context) (statuses []int, err error) {
	err = a.asItself(ctx, func(client *github.Client) error {
		listed, _, err := client.Apps.ListHookDeliveries(ctx, &github.ListCursorOptions{PerPage: pageSize})
		statuses = nil
		for _, delivery := range listed {
			statuses = append(statuses, delivery.GetStatusCode())
		}
		return err
	})
	return statuses, err
}
