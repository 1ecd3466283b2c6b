package doctor

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/poll"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestFaultsOfTheAppAreNamed(t *testing.T) {
	with := func(name, level string) object {
		permissions := app.Permissions()
		if permissions[name] = level; level == "" {
			delete(permissions, name)
		}
		return object{"permissions": permissions}
	}
	for name, c := range map[string]struct {
		spoil func(*site)
		want  []string
	}{
		"none": {func(s *site) { s.deliver(202) }, []string{"!FAIL", "!warn", "ok webhook the latest delivery arrived", "ok events", "ok permissions", "ok installation octo-org", "agrees with GitHub's"}},
		"a permission is too low": {
			func(s *site) {
				s.change("/app", with("checks", "read"))
				s.change("/app/installations", with("checks", "read"))
			},
			[]string{"FAIL permissions the App lacks checks: write", "!has not accepted"},
		},
		"a permission is spare":     {func(s *site) { s.change("/app", with("workflows", "write")) }, []string{"warn permissions the App has more than it needs workflows: write", "!FAIL"}},
		"an event is missing":       {func(s *site) { s.change("/app", object{"events": app.Events()[1:]}) }, []string{"FAIL events the App does not subscribe to issues →"}},
		"a permission not accepted": {func(s *site) { s.change("/app/installations", with("actions", "")) }, []string{"FAIL installation octo-org: has not accepted actions: read", "/settings/installations/"}},
		"an event not accepted":     {func(s *site) { s.change("/app/installations", object{"events": app.Events()[1:]}) }, []string{"has not accepted the events issues →"}},
		"suspended":                 {func(s *site) { s.repo("octo-org/other").Suspend() }, []string{"FAIL installation octo-org: suspended"}},
		"only a stranger installed": {func(s *site) { must(s.t, s.repo("octo-org/other").Uninstall()); s.repo("outsider/tool") }, []string{"installed on no account", "skip installation 1 on accounts"}},
		"a wrong key":               {func(s *site) { s.Inject(fakehub.Fault{Status: 401, Times: -1}) }, []string{"FAIL app cannot sign in", "belong to the same App"}},
		"the clock is ahead":        {func(s *site) { s.behind = 3 * time.Minute }, []string{"warn clock 18"}},
		"no delivery yet":           {func(*site) {}, []string{"warn webhook GitHub lists no recent delivery"}},
		"a wrong secret":            {func(s *site) { s.deliver(401) }, []string{"FAIL webhook the latest delivery got status 401 → Set the same secret"}},
		"a wrong path":              {func(s *site) { s.deliver(404) }, []string{"must lead to /webhooks/github"}},
		"the service is down":       {func(s *site) { s.deliver(502) }, []string{"status 502 → Start the service"}},
		"no secret here":            {func(s *site) { s.config.HasWebhookSecret = false }, []string{"FAIL webhook the App or the service has no webhook secret"}},
		"a careless webhook": {
			func(s *site) {
				s.config.WebhookURL = "https://new.example/webhooks/github"
				s.change("/hook/config", object{"url": "https://user:hidden@old.example/hook?key=hidden", "insecure_ssl": 1})
			},
			[]string{"does not check the service's certificate", "delivers to https://old.example/hook", "!hidden"},
		},
		"polling needs no events": {func(s *site) { s.RemoveWebhook(); s.change("/app", object{"events": []string{}}) }, []string{"so the service polls", "!FAIL"}},
		"polling by choice":       {func(s *site) { s.deliver(502); s.config.Poll = poll.On }, []string{"ok webhook not needed", "!FAIL"}},
		"neither hook nor polls":  {func(s *site) { s.RemoveWebhook(); s.config.Poll = poll.Off }, []string{"FAIL webhook the App has none and polling is off"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.repo("octo-org/widgets")
			c.spoil(s)
			want(t, s.examine(nil), c.want...)
			if tokens := s.Tokens(); len(tokens) > 0 {
				t.Errorf("%d tokens were minted with no record to put them on", len(tokens))
			}
		})
	}
}

func TestWhetherTheAppCouldWriteToTheDefaultBranch(t *testing.T) {
	s, db := newSite(t), schematest.New(t)
	bypassed := onDefault("update")
	bypassed.AppCanBypass = true
	s.repo("octo-org/open")
	s.repo("octo-org/no-force", onDefault("non_fast_forward", "deletion"))
	s.repo("octo-org/locked", onDefault("deletion"), onDefault("update"))
	s.repo("octo-org/reviewed", onDefault("pull_request"))
	s.repo("octo-org/unreviewed", onDefault("pull_request"))
	s.change("/unreviewed/rules/branches/main", object{"parameters": object{"required_approving_review_count": 0}})
	s.repo("octo-org/bypassed", bypassed)
	s.repo("octo-org/classic").Protect("main")
	s.repo("octo-org/hidden-bypass", onDefault("update"))
	s.change("/hidden-bypass/rules/branches/main", object{"ruleset_id": 1})
	s.repo("octo-org/no-branches", fakehub.Ruleset{Include: []string{"~ALL"}, Rules: []string{"creation", "update"}})
	s.repo("octo-org/archived").Archive()
	s.repo("outsider/tool")
	_, err := s.CreateRepo("octo-org/empty", fakehub.Seed{})
	must(t, err)

	f := s.examine(db)
	got := map[string]phrase{}
	for _, finding := range f {
		if finding.Writable != "" {
			got[finding.Subject[len("octo-org/"):]] = finding.Writable
		}
	}
	if wanted := map[string]phrase{
		"open": yes, "no-force": yes, "locked": no, "reviewed": no, "unreviewed": yes, "bypassed": yes,
		"classic": unknown, "hidden-bypass": unknown, "no-branches": no, "empty": yes,
	}; fmt.Sprint(got) != fmt.Sprint(wanted) {
		t.Errorf("got  %v\nwant %v", got, wanted)
	}
	want(t, f, "FAIL repository octo-org/bypassed: runs cannot start", "off that ruleset's bypass list", "FAIL repository octo-org/no-branches: runs cannot start", "2 failed")

	var recorded int
	must(t, db.QueryRow(t.Context(), `SELECT count(*) FROM audit_log WHERE action = 'token.mint' AND outcome = 'done' AND actor = '(operator)'`).Scan(&recorded))
	if recorded != len(s.Tokens()) {
		t.Errorf("%d of %d tokens are on the record", recorded, len(s.Tokens()))
	}
	for _, token := range s.Tokens() {
		for name, level := range token.Permissions {
			if level != "read" || !token.Revoked {
				t.Errorf("a token has %s: %s, revoked: %t", name, level, token.Revoked)
			}
		}
	}
	for _, request := range s.Requests() {
		if request.Write {
			t.Errorf("wrote to GitHub: %s", request.Operation)
		}
	}
}

func TestRulesThatThePlanHidesAreUnknown(t *testing.T) {
	s := newSite(t)
	s.repo("octo-org/widgets")
	s.Inject(fakehub.Fault{Operation: "repos/get-branch-rules", Times: -1, Status: http.StatusForbidden, Message: "Upgrade to GitHub Pro"})
	want(t, s.examine(schematest.New(t)), "warn repository octo-org/widgets: unknown whether", "!FAIL")
}

func TestTheRulesetProtectsTheDefaultBranchAndLeavesOursAlone(t *testing.T) {
	var file struct {
		Conditions struct {
			RefName struct{ Include, Exclude []string } `json:"ref_name"`
		}
		Rules []struct{ Type string }
	}
	must(t, json.Unmarshal(Ruleset(), &file))
	set := fakehub.Ruleset{Include: file.Conditions.RefName.Include, Exclude: file.Conditions.RefName.Exclude}
	for _, rule := range file.Rules {
		set.Rules = append(set.Rules, rule.Type)
	}
	s := newSite(t)
	s.repo("octo-org/widgets", set)
	want(t, s.examine(schematest.New(t)), "ok repository octo-org/widgets: the App cannot write to the default branch", "!FAIL")
}

func TestRepositoriesAreBounded(t *testing.T) {
	s, db := newSite(t), schematest.New(t)
	for i := range 12 {
		_, err := s.CreateRepo(fmt.Sprintf("octo-org/r%02d", i), fakehub.Seed{})
		must(t, err)
	}
	s.config.MaxRepositories = 2
	want(t, s.examine(db), "octo-org/r00:", "octo-org/r01:", "!octo-org/r02:", "octo-org: 10 more are not checked")
	if minted := len(s.Tokens()); minted != 3 {
		t.Errorf("%d tokens, want one for the list and one for each repository", minted)
	}
	s.config.Repositories = "Octo-Org/R1*"
	want(t, s.examine(db), "octo-org/r10:", "octo-org/r11:", "!octo-org/r00:", "!more are not checked")
	s.config.Repositories = "octo-org/missing"
	want(t, s.examine(db), "warn repository none was found")

	s.config.Repositories, s.config.MaxRepositories = "", 12
	s.Inject(fakehub.Fault{Operation: "repos/get-branch-rules", Times: -1, Status: http.StatusTooManyRequests})
	want(t, s.examine(db), "rate limit", "Run this again", "more are not checked", "!octo-org/r11:")
}
