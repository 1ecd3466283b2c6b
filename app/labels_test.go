package app

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/record"
)

func TestALabelIsCreatedOnce(t *testing.T) {
	f := start(t)
	f.hub.Inject(fakehub.Fault{Operation: "issues/create-label", Status: http.StatusBadGateway, AfterEffect: true})
	f.must(f.repo.EnsureLabel(f.ctx, "bot/fix me?"))
	minted := len(f.hub.Tokens())
	f.must(f.repo.EnsureLabel(f.ctx, "Bot/Fix me?"))
	if got := fmt.Sprint(f.remote.Labels()); got != "[bot/fix me?]" || len(f.hub.Tokens()) != minted {
		t.Errorf("got the labels %s, and %d more tokens", got, len(f.hub.Tokens())-minted)
	}
}

func TestALabelThatCannotBeRecordedIsNotCreated(t *testing.T) {
	f := start(t)
	f.refuse = func(action record.Action) bool { return action.Name == record.LabelCreate }
	if err := f.repo.EnsureLabel(f.ctx, "draftproof"); err == nil || len(f.remote.Labels()) > 0 {
		t.Errorf("got %v and the labels %s", err, f.remote.Labels())
	}
}
