package agent_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
)

var screenshot = llm.Image{MediaType: "image/png", Data: []byte(strings.Repeat("pixels", 50_000))}

func seeingRig(t *testing.T, protocol string, turns ...fakemodel.Turn) *rig {
	r := newRig(t, protocol, turns...)
	r.Model = protocols[protocol](llm.Endpoint{Model: "test-model", URL: r.server.URL(protocol), Sees: new(true)})
	r.Task.Body = "![wrong](shot?jwt=a) ![again](shot)"
	r.FetchImage = func(_ context.Context, ref agent.ImageRef) (llm.Image, error) {
		if strings.HasPrefix(ref.Address, "gone") {
			return llm.Image{}, agent.Unreadable("it is gone")
		}
		return screenshot, nil
	}
	return r
}

func (r *rig) lastBody() string {
	requests := r.server.Requests()
	return string(requests[len(requests)-1].Body)
}

func TestImagesReachEachProtocolAndAResumedRunSendsTheSame(t *testing.T) {
	for protocol, form := range map[string]string{
		"anthropic":  `"data":"` + screenshot.Base64() + `","media_type":"image/png"`,
		"openai":     `"image_url":"` + screenshot.DataURL(),
		"compatible": `"image_url":{"url":"` + screenshot.DataURL(),
	} {
		r := seeingRig(t, protocol, turn(finish))
		r.Task.Comments = []agent.Comment{{ID: 1, Body: "<img src=gone>"}}
		equal(t, fmt.Sprint(r.ends(agent.Finished).Unread), "[{gone it is gone}]")
		sent := r.lastBody()
		equal(t, strings.Count(sent, form), 1)
		contains(t, sent, "gone: it is gone")
		contains(t, string(r.actions[0].Content), screenshot.SHA256())

		r.FetchImage = nil
		r.resume(r.saves[1])
		equal(t, len(r.ends(agent.Finished).Unread), 1)
		equal(t, r.lastBody() == sent, true)
	}
}

func TestImagesAreReservedForAndNotBilledAsText(t *testing.T) {
	r := seeingRig(t, "compatible", turn(finish))
	r.server.Inject(fakemodel.Fault{NoUsage: true})
	var reserved int64
	r.Reserve = func(_ context.Context, most llm.Usage) (func(context.Context, llm.Usage) error, error) {
		reserved = most.Input
		return func(context.Context, llm.Usage) error { return nil }, nil
	}
	billed, withImage := r.ends(agent.Finished).Spent.Usage.Input, reserved
	equal(t, billed > llm.UsualImageTokens && billed < withImage, true)
	opened := r.saves[1]
	opened.History[0].Images = nil
	r.resume(opened)
	r.ends(agent.Finished)
	equal(t, withImage-reserved, llm.UsualImageTokens)
}

func TestARefusalOfImagesFallsBackToText(t *testing.T) {
	for _, fault := range []fakemodel.Fault{
		{Status: http.StatusBadRequest}, {Status: http.StatusRequestEntityTooLarge}, {Status: http.StatusInternalServerError, Message: "image input is not supported"},
	} {
		r := seeingRig(t, "compatible", turn(read), turn(finish))
		r.server.Inject(fault)
		contains(t, fmt.Sprint(r.ends(agent.Finished).Unread), "shot", "provider refused")
		lacks(t, r.lastBody(), "image_url")
		contains(t, r.lastBody(), "you have not seen them")
		contains(t, string(r.actions[2].Content), "you have not seen them")
		equal(t, len(r.server.Requests()), 3)
	}
}

func TestFewImagesAreFetchedAndNoneForAModelThatCannotSee(t *testing.T) {
	for name, want := range map[string]int{"shot": 5, "gone": 10} {
		r, fetched := seeingRig(t, "compatible", turn(finish)), 0
		fetch := r.FetchImage
		r.FetchImage = func(ctx context.Context, ref agent.ImageRef) (llm.Image, error) {
			fetched++
			return fetch(ctx, ref)
		}
		r.Task.Body = ""
		for n := range 12 {
			r.Task.Body += fmt.Sprintf("![](%s%d)", name, n)
		}
		equal(t, len(r.ends(agent.Finished).Unread)+len(llm.Images(r.saved().History)), 12)
		r.Model = protocols["compatible"](llm.Endpoint{URL: r.server.URL("compatible")})
		r.resume(checkpoint{})
		equal(t, len(r.ends(agent.Finished).Unread), 12)
		equal(t, fetched, want)
	}
}

func TestHostedModelsAreKnownToSee(t *testing.T) {
	for name, want := range map[string]bool{
		"anthropic/claude-opus-5": true, "anthropic/glm-5": false, "openai/gpt-5.2": true, "openai/gpt-4o-mini": true,
		"openai/o3-mini": false, "openai/gpt-oss-120b": false, "compatible/gpt-5": false,
	} {
		protocol, model, _ := strings.Cut(name, "/")
		equal(t, protocols[protocol](llm.Endpoint{Model: model}).ImageTokens() > 0, want)
		equal(t, protocols[protocol](llm.Endpoint{Model: model, Sees: new(!want)}).ImageTokens() > 0, !want)
	}
}
