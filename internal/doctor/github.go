package doctor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/app"
)

const githubRemedy = "Check DRAFTPROOF_GITHUB_URL, and that this machine can reach GitHub."

func (f *findings) github(ctx context.Context, c Config, db *pgxpool.Pool) {
	if c.App == nil {
		f.skip("app", "needs the App's settings, as do the webhook, installations and repositories")
		return
	}
	if served := f.app(ctx, c); len(served) > 0 {
		f.repositories(ctx, c, db, served)
	}
}

// app returns the installations that the service can work for.
func (f *findings) app(ctx context.Context, c Config) []app.Installation {
	ctx, cancel := context.WithTimeout(ctx, 2*stepTimeout)
	defer cancel()
	identity, err := c.App.Identity(ctx)
	var profile app.Profile
	if err == nil {
		profile, err = c.App.Profile(ctx)
	}
	if err != nil {
		f.fail("app", "cannot sign in to GitHub, so the webhook, installations and repositories are not checked", err, githubRemedy)
		return nil
	}
	f.pass("app", "GitHub accepts its key").Subject = identity.Slug
	f.clock("GitHub's", time.Until(c.App.Now()))
	f.permissions(profile.Permissions)
	var events []string
	if f.webhook(ctx, c) {
		events = app.Events()
		if missing := lackedEvents(profile.Events, events); missing != "" {
			f.fail("events", "the App does not subscribe to "+missing, nil, "Tick them under Permissions & events in the App's settings.")
		} else {
			f.pass("events", "the App subscribes to all that it needs")
		}
	}

	installations, err := c.App.Installations(ctx)
	if err != nil {
		f.fail("installation", "they cannot be listed", err, githubRemedy)
		return nil
	}
	all := len(installations)
	served := slices.DeleteFunc(installations, func(i app.Installation) bool { return !c.Policy.Serves(i.Account, identity.Owner) })
	if len(served) == 0 {
		f.fail("installation", "the App is installed on no account that the policy serves", nil,
			fmt.Sprintf("Install it at %s/installations/new, or list the account under `accounts` in the policy.", profile.Page))
	}
	if all > len(served) {
		f.skip("installation", phrase("%d on accounts that the policy does not serve").with(all-len(served)))
	}
	// What the App itself lacks is reported above, and no account can accept it yet.
	asked := app.Permissions()
	maps.DeleteFunc(asked, func(name, level string) bool { return !covers(profile.Permissions[name], level) })
	events = slices.DeleteFunc(events, func(event string) bool { return !slices.Contains(profile.Events, event) })
	return slices.DeleteFunc(served, func(i app.Installation) bool { return !f.installation(i, asked, events) })
}

func (f *findings) permissions(held map[string]string) {
	needed := app.Permissions()
	missing := lackedPermissions(held, needed)
	if missing != "" {
		f.fail("permissions", "the App lacks "+missing, nil, "Grant them under Permissions & events in the App's settings, then have an owner of each account accept the change.")
	}
	if spare := lackedPermissions(needed, held); spare != "" {
		// These names are GitHub's words, not ours.
		f.warn("permissions", "the App has more than it needs", "Take them away under Permissions & events in the App's settings: whoever steals the key gets them too.").Detail = string(spare)
	} else if missing == "" {
		f.pass("permissions", "the App has what it needs, and no more")
	}
}

func (f *findings) installation(i app.Installation, permissions map[string]string, events []string) (usable bool) {
	var found *Finding
	lacked := lackedPermissions(i.Permissions, permissions)
	accept := "An owner of the account accepts the App's request at " + i.HTMLURL
	switch unheard := lackedEvents(i.Events, events); {
	case i.Suspended:
		found = f.fail("installation", "suspended", nil, "Whoever suspended it lifts that, at "+i.HTMLURL+" or in the App's settings.")
	case lacked != "":
		found = f.fail("installation", "has not accepted "+lacked, nil, accept)
	case unheard != "":
		found = f.fail("installation", "has not accepted the events "+unheard, nil, accept)
	default:
		found = f.pass("installation", "has accepted the App's permissions and events")
	}
	found.Subject = i.Account
	return !i.Suspended
}

func covers(held, needed string) bool {
	levels := []string{"read", "write", "admin"}
	return slices.Index(levels, held) >= slices.Index(levels, needed)
}

// lackedPermissions quotes only from needed.
func lackedPermissions(held, needed map[string]string) phrase {
	var lacked []string
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		if !covers(held[name], needed[name]) {
			lacked = append(lacked, name+": "+needed[name])
		}
	}
	return phrase(strings.Join(lacked, ", "))
}

// lackedEvents quotes only from needed.
func lackedEvents(held, needed []string) phrase {
	return phrase(strings.Join(slices.DeleteFunc(slices.Clone(needed), func(event string) bool { return slices.Contains(held, event) }), ", "))
}
