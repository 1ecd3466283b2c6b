package app

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

// Reply answers review threads, given by id. It skips a thread that is gone or has our reply with this marker already.
func (r *Repo) Reply(ctx context.Context, pull int, marker string, replies map[int64]string) (err error) {
	owed := map[int64]string{}
	for id, text := range replies {
		if owed[id], err = marked(text, marker); err != nil {
			return err
		}
	}
	if len(owed) == 0 {
		return nil
	}
	return r.write(ctx, toTendPull, func(s session) error {
		threads, err := s.threads(ctx, pull)
		if err != nil {
			return err
		}
		for _, thread := range threads {
			if body, ok := owed[thread.ID]; ok {
				if err := r.replyOnce(ctx, s, pull, thread, marker, body); err != nil {
					return err
				}
				delete(owed, thread.ID)
			}
		}
		return nil
	})
}

func (r *Repo) replyOnce(ctx context.Context, s session, pull int, thread Thread, marker, body string) error {
	me, err := r.app.whoAmI(ctx)
	if err != nil {
		return err
	}
	action := record.Action{Name: record.ThreadReply, Detail: detail{"pull": pull, "thread": thread.ID, "marker": marker}, Content: []byte(body)}
	if i := slices.IndexFunc(thread.Comments, func(c Comment) bool { return c.isMarked(me, marker) }); i >= 0 {
		return r.noteFound(ctx, action, detail{"comment_id": thread.Comments[i].ID})
	}
	// go-github replies through another address, where a deleted thread looks like any bad request.
	path := fmt.Sprintf("repos/%s/%s/pulls/%d/comments/%d/replies", s.owner, s.name, pull, thread.ID)
	request, err := s.NewRequest(http.MethodPost, path, map[string]string{"body": body})
	if err != nil {
		return err
	}
	err = r.send(ctx, action, func(result detail) error {
		var created github.PullRequestComment
		_, err := s.Do(ctx, request, &created)
		if err == nil {
			result["comment_id"] = created.GetID()
		}
		return err
	})
	if hasStatus(err, http.StatusNotFound) {
		return nil
	}
	return err
}
