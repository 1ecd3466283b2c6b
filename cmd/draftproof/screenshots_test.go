package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/picture"
)

// screenshot uploads an image with metadata, and returns its Markdown and what the model should get of it.
func (w *world) screenshot(width int) (markdown string, sent llm.Image) {
	var file bytes.Buffer
	w.must(png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 20))))
	file.WriteString("taken at home")
	var err error
	sent.MediaType, sent.Data, err = picture.Clean(file.Bytes())
	w.must(err)
	return fmt.Sprintf("![shot](%s)", w.hub.Attach(file.Bytes())), sent
}

func TestScreenshotsThatTheRequesterSawReachTheModel(t *testing.T) {
	w := newWorld(t)
	w.env["DRAFTPROOF_MODEL_IMAGES"] = "yes"
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another host was asked") }))
	defer elsewhere.Close()
	var shown [6]string
	var sent [6]llm.Image
	for i := range shown {
		shown[i], sent[i] = w.screenshot(30 + i)
	}
	s := w.start().scene("calculator")
	foreign := strings.Replace(shown[0], w.hub.URL, elsewhere.URL, 1)
	s.must(s.issue.Edit("reporter", "add subtracts", fmt.Sprintf("%s %s <img src=%q> <!-- %s -->", shown[0], foreign, w.hub.Attach([]byte("<svg/>")), shown[4])))
	s.post(s.issue, "reporter", shown[1])
	s.post(s.issue, "outsider", shown[5])
	s.drafted(turn(write("one.txt", "1\n"), call("reply", "thread", 1, "text", "Done."), finish))
	contains(t, s.latestPrompt(), sent[0].DataURL(), sent[1].DataURL(), "You cannot see")
	equal(t, strings.Count(s.latestPrompt(), "data:image"), 2)
	for _, text := range []string{s.comment(s.issue), s.pull().Body} {
		contains(t, text, "**Not read:** 2 images", "not an attachment on this GitHub", "not a sound PNG")
	}
	output, _ := s.cli("audit", "--run", "1", "--sent")
	contains(t, output, sent[0].SHA256(), sent[1].SHA256())

	s.review("maintainer", "Like this: "+shown[2], fakehub.Inline{Path: "add.sh", Line: 1, Body: shown[3]})
	contains(t, s.comment(s.onPull()), "**Pushed**")
	contains(t, s.latestPrompt(), sent[2].DataURL(), sent[3].DataURL())
	equal(t, strings.Count(s.latestPrompt(), "data:image"), 4)

	const copies = `SELECT count(*) FROM run_messages WHERE position($1 IN convert_from(message, 'UTF8')) > 0`
	equal(t, s.value(copies, sent[0].Base64()), "2")
	s.erased(sent[0].Base64(), "--run", "1")
	equal(t, s.value(copies, sent[0].Base64()), "0")
	equal(t, s.value(`SELECT count(*) FROM audit_log WHERE action = 'image.read' AND detail ->> 'sha256' = $1`, sent[0].SHA256()), "1")
}

func TestAModelThatCannotSeeIsToldAndSoIsTheRequester(t *testing.T) {
	s := newWorld(t, askAboutRounding).start().scene("calculator")
	shown, _ := s.screenshot(30)
	s.must(s.issue.Edit("reporter", "add subtracts", shown))
	contains(t, s.labelled().comment(s.issue), "**Not read:** 1 image", "not set up to see", "IMAGES")
	contains(t, s.latestPrompt(), "You cannot see")
	lacks(t, s.latestPrompt(), "data:image")
}
