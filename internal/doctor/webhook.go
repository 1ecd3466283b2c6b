package doctor

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/draftproof/draftproof/internal/poll"
)

// webhook reports whether the service depends on deliveries.
func (f *findings) webhook(ctx context.Context, c Config) (needed bool) {
	if c.Poll == poll.On {
		f.pass("webhook", "not needed: the service polls")
		return false
	}
	hook, err := c.App.Hook(ctx)
	switch {
	case err != nil:
		f.fail("webhook", "its settings cannot be read", err, githubRemedy)
		return false
	case hook.URL == "" && c.Poll == poll.Off:
		f.fail("webhook", "the App has none and polling is off, so no label is ever seen", nil, "Give the App a webhook in its settings, or unset DRAFTPROOF_POLL.")
		return false
	case hook.URL == "":
		f.pass("webhook", "the App has none, so the service polls")
		return false
	}
	if !hook.Signed || !c.HasWebhookSecret {
		f.fail("webhook", "the App or the service has no webhook secret", nil, "Set the same secret in the App's settings and in DRAFTPROOF_WEBHOOK_SECRET, or set DRAFTPROOF_POLL=on.")
	}
	if hook.SkipsTLSCheck {
		f.warn("webhook", "GitHub does not check the service's certificate", "Enable SSL verification in the App's settings.")
	}
	// A relay can make another address right, so the deliveries have the last word.
	if c.WebhookURL != "" && !strings.EqualFold(bare(hook.URL), bare(c.WebhookURL)) {
		f.warn("webhook", "its address is not that of DRAFTPROOF_PUBLIC_URL", "Unless a relay forwards it, set the App's webhook URL to "+bare(c.WebhookURL)).Detail = "GitHub delivers to " + bare(hook.URL)
	}
	f.deliveries(ctx, c)
	return true
}

// bare leaves out the parts of an address that may hold a credential.
func bare(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "an address that is not valid"
	}
	return parsed.Scheme + "://" + parsed.Host + parsed.EscapedPath()
}

func (f *findings) deliveries(ctx context.Context, c Config) {
	statuses, err := c.App.LatestDeliveries(ctx)
	if err != nil {
		f.fail("webhook", "its deliveries cannot be listed", err, githubRemedy)
		return
	}
	if len(statuses) == 0 {
		f.warn("webhook", "GitHub lists no recent delivery, so it is untested", "Check that the webhook is active in the App's settings, label an issue, and run this again.")
		return
	}
	answered := 0
	for _, status := range statuses {
		if status/100 == 2 {
			answered++
		}
	}
	got := phrase("the latest delivery got status %d").with(statuses[0])
	switch latest := statuses[0]; {
	case latest/100 == 2:
		f.pass("webhook", phrase("the latest delivery arrived, as did %d of the last %d").with(answered, len(statuses)))
	case latest == http.StatusUnauthorized, latest == http.StatusForbidden:
		f.fail("webhook", got, nil, "Set the same secret in the App's settings and in DRAFTPROOF_WEBHOOK_SECRET, and let the webhook past any proxy's sign-in. "+redeliver)
	case latest == 0, latest >= http.StatusInternalServerError:
		if latest == 0 {
			got = "the latest delivery got no answer"
		}
		f.fail("webhook", got, nil, "Start the service and let GitHub reach its address, or set DRAFTPROOF_POLL=on. "+redeliver)
	default:
		f.fail("webhook", got, nil, "The App's webhook URL must lead to /webhooks/github on the service, with no redirect. "+redeliver)
	}
}

const redeliver = "Then redeliver it under Advanced in the App's settings."
