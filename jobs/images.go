package jobs

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/picture"
	"github.com/draftproof/draftproof/internal/record"
)

// fetchImage gets an attachment ready for the model. The history then holds it, so it is fetched once.
func (r *run) fetchImage(ctx context.Context, ref agent.ImageRef) (image llm.Image, err error) {
	address, _, _ := strings.Cut(ref.Address, "?")
	read := record.Action{Name: record.ImageRead, Outcome: record.Done, Content: []byte(address)}
	file, err := r.repo.Attachment(ctx, r.postOf(ref), ref.Address, picture.MaxFileBytes+1)
	switch {
	case err == nil:
		image.MediaType, image.Data, err = picture.Clean(file)
	case !errors.Is(err, app.ErrNotAttached) && !errors.Is(err, app.ErrNotDelivered):
		return image, err
	}
	if err != nil {
		read.Outcome, read.Detail, err = record.Refused, map[string]any{"reason": err.Error()}, agent.Unreadable(err.Error())
	} else {
		read.Detail = map[string]any{"sha256": image.SHA256(), "bytes": len(image.Data), "original_sha256": fmt.Sprintf("%x", sha256.Sum256(file))}
	}
	if unrecorded := r.record(ctx, read); unrecorded != nil {
		return llm.Image{}, unrecorded
	}
	return image, err
}

func (r *run) postOf(ref agent.ImageRef) app.Post {
	switch {
	case ref.InThread:
		return app.Post{ThreadComment: ref.Comment}
	case ref.Comment < 0:
		// The task holds a review's id negated.
		return app.Post{Number: r.row.PullNumber, Review: -ref.Comment}
	}
	return app.Post{Number: r.row.Issue, Comment: ref.Comment}
}
