package setup

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestAnAppWithAWebhookIsStoredForTheServiceAlone(t *testing.T) {
	v := atForm(t, Answers{})
	back := v.create("public", v.config.Address)
	equal(t, v.want(v.get(back), http.StatusSeeOther).location, v.hub.URL+"/github-apps/draftproof/installations/new")
	<-v.server.Load().Done()

	equal(t, v.stored(), Stored{
		GitHubURL: v.hub.URL, PublicURL: v.config.Address, Model: Model{"compatible/scripted", v.model.URL("compatible"), modelKey},
		App: app.Registration{
			ID: v.hub.AppID, Page: v.hub.URL + "/github-apps/draftproof", PrivateKey: string(v.hub.PrivateKey),
			WebhookSecret: v.hub.WebhookSecret, ClientID: fakehub.ClientID, ClientSecret: fakehub.ClientSecret,
		},
	})
	files, err := os.ReadDir(v.config.DataDir)
	v.must(err)
	info, err := files[0].Info()
	v.must(err)
	equal(t, fmt.Sprint(len(files), info.Mode()), "1 -rw-------")

	manifest := v.hub.Manifests()[0]
	equal(t, manifest.Organisation, "octo-org")
	equal(t, manifest.Public, false)
	equal(t, manifest.Hook.URL, v.config.Address+"/webhooks/github")
	equal(t, fmt.Sprint(manifest.Permissions, manifest.Events), fmt.Sprint(app.Permissions(), app.Events()))

	for _, got := range []page{v.get(v.link()), v.submit(), v.get(back)} {
		v.want(got, http.StatusNotFound)
	}
}

func TestAPersonalAppWithNoPublicURLHasNoWebhook(t *testing.T) {
	v := atForm(t, Answers{})
	v.want(v.get(v.create("organisation", "")), http.StatusSeeOther)
	manifest := v.hub.Manifests()[0]
	equal(t, manifest.Hook, nil)
	equal(t, manifest.Organisation+v.stored().App.WebhookSecret, "")
	equal(t, manifest.SetupURL, v.config.Address+InstalledPath)
}

func TestTheLongestOrganisationGetsANameThatFits(t *testing.T) {
	v := atForm(t, Answers{})
	v.create("organisation", strings.Repeat("o", 39))
	equal(t, len(v.hub.Manifests()[0].Name), maxNameLength)
}

func TestOnlyTheBrowserThatLeftComesBack(t *testing.T) {
	v := atForm(t, Answers{})
	v.want(v.get(v.config.Address+createdPath+"?code=x&state="), http.StatusForbidden)
	back := v.create()
	v.want(v.get(back+"x"), http.StatusForbidden, "Nothing was stored")
	v.want(v.inAnotherBrowser().get(back), http.StatusForbidden)
	equal(t, v.stored(), Stored{})
	v.want(v.get(back), http.StatusSeeOther)
}

func TestTheWayBackOutlastsARestart(t *testing.T) {
	v := atForm(t, Answers{})
	back, oldLink := v.create(), v.link()
	v.restart()
	v.want(v.get(oldLink), http.StatusForbidden)
	v.want(v.get(back), http.StatusSeeOther)
	equal(t, v.stored().Model.Key, modelKey)
}

func TestTheWayBackOutlastsARestartAndTheNewLink(t *testing.T) {
	v := atForm(t, Answers{})
	back := v.create()
	v.restart()
	v.want(v.get(v.link()), http.StatusSeeOther)
	v.want(v.get(back), http.StatusSeeOther)
}

func TestAnAbandonedVisitEndsAndLeavesNoKey(t *testing.T) {
	v := atForm(t, Answers{})
	back, server := v.create(), v.server.Load()
	old := server.pending()
	old.Expires = time.Now()
	v.must(write(server.pendingFile(), old))
	v.want(v.get(back), http.StatusForbidden)
	v.restart()
	content, err := os.ReadFile(server.pendingFile())
	v.must(err)
	equal(t, strings.Contains(string(content), modelKey), false)
}

func TestAReloadGetsPastGitHubsRefusal(t *testing.T) {
	v := atForm(t, Answers{})
	back := v.create()
	v.hub.Inject(fakehub.Fault{Operation: "apps/create-from-manifest", Status: http.StatusUnprocessableEntity})
	v.want(v.get(back), http.StatusBadGateway, "Reload")
	v.want(v.get(back), http.StatusSeeOther)
}

func TestSecretsLostOnTheWayAreExplained(t *testing.T) {
	v := atForm(t, Answers{})
	back := v.create()
	v.hub.Inject(fakehub.Fault{Operation: "apps/create-from-manifest", AfterEffect: true})
	v.want(v.get(back), http.StatusGone, "Delete the App")
	v.want(v.get(v.create()), http.StatusSeeOther)
}

func TestSecretsWaitInMemoryForTheDisk(t *testing.T) {
	v := atForm(t, Answers{})
	back := v.create()
	v.must(os.Mkdir(File(v.config.DataDir), 0o700))
	v.want(v.get(back), http.StatusInternalServerError, "keep the service running")
	v.must(os.Remove(File(v.config.DataDir)))
	v.want(v.get(back), http.StatusSeeOther)
	equal(t, v.stored().App.PrivateKey, string(v.hub.PrivateKey))
}

func TestAWebhookWithNoSecretIsGivenOne(t *testing.T) {
	v := atForm(t, Answers{})
	v.hub.OmitWebhookSecret()
	back := v.create("public", v.config.Address)
	v.hub.Inject(fakehub.Fault{Operation: "apps/update-webhook-config-for-app", Status: http.StatusForbidden})
	v.want(v.get(back), http.StatusBadGateway, "no secret yet")
	equal(t, v.stored().App.ID, v.hub.AppID)
	v.want(v.get(back), http.StatusSeeOther)
	equal(t, v.stored().App.WebhookSecret, v.hub.WebhookSecret)
}

func TestAnInstallationThatWasOnlyRequestedIsNotCalledDone(t *testing.T) {
	reply := httptest.NewRecorder()
	Installed("<fix>")(reply, httptest.NewRequestWithContext(t.Context(), http.MethodGet, InstalledPath+"?setup_action=request", nil))
	equal(t, strings.Contains(reply.Body.String(), "awaits approval") && strings.Contains(reply.Body.String(), "&lt;fix&gt;"), true)
}
