package app

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTextIsTheBodyThatWasPut(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\n", "\r", "\r\n", " ", "<!-- run:1 -->", "\n\n<!-- run:2 -->", "<!--"}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 5).Draw(t, "pieces"), "")
		body, err := marked(text, "run:1")
		if got := (Comment{Bot: true, Body: body}).Text(); err != nil || got != text {
			t.Fatalf("got %q, %v", got, err)
		}
		if got := (Comment{Body: body}).Text(); got != body {
			t.Fatalf("a person's comment became %q", got)
		}
	})
}

func TestACommentOnAPullRequestIsEditedAndReadBack(t *testing.T) {
	f := start(t)
	pull, _ := f.opened()
	at := Place{Number: pull, Pull: true}
	id, err := f.repo.PutComment(f.ctx, at, "run:2", 0, "Working.")
	f.must(err)
	_, err = f.repo.PutComment(f.ctx, at, "run:2", id, "Done.\n")
	f.must(err)
	if got, err := f.repo.Comments(f.ctx, pull); err != nil || len(got) != 1 || got[0].Text() != "Done.\n" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestADeletedCommentNeedsNoAcknowledgement(t *testing.T) {
	f := start(t)
	id, err := f.issue.Comment("maintainer", "/draftproof retry")
	f.must(err)
	f.must(f.issue.DeleteComment(id))
	f.must(f.repo.Acknowledge(f.ctx, Place{Number: f.issue.Number}, id, false))
}
