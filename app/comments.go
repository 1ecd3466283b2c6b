package app

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

// Place is the conversation of an issue or of a pull request.
type Place struct {
	Number int
	Pull   bool
}

func (p Place) permissions() github.InstallationPermissions {
	if p.Pull {
		return toTendPull
	}
	return toComment
}

// action names the place in the record.
func (p Place) action(name record.Name, facts detail) record.Action {
	if p.Pull {
		facts["pull"] = p.Number
	} else {
		facts["issue"] = p.Number
	}
	return record.Action{Name: name, Detail: facts}
}

var (
	plainMarker = regexp.MustCompile(`^[^<>\r\n]+$`)
	closingTag  = regexp.MustCompile(`(\n\n|\r\n\r\n)<!-- [^<>\r\n]+ -->\s*$`)
)

func tagOf(marker string) string { return "<!-- " + marker + " -->" }

// marked is body as it is sent: with a hidden tag by which it can be found again.
func marked(body, marker string) (string, error) {
	if !plainMarker.MatchString(marker) {
		return "", &Refusal{fmt.Sprintf("%q cannot mark a comment.", marker), bugRemedy}
	}
	body += "\n\n" + tagOf(marker)
	return body, checkLength("comment", body)
}

// isMarked asks for author and place both, since anyone can paste a tag and our other comments can quote one.
func (c Comment) isMarked(by Identity, marker string) bool {
	return c.Author == by.BotLogin && strings.HasSuffix(strings.TrimSpace(c.Body), tagOf(marker))
}

// Text is Body without the marker that [Repo.PutComment] or [Repo.Reply] added. A person's comment has none.
func (c Comment) Text() string {
	if !c.Bot {
		return c.Body
	}
	return closingTag.ReplaceAllString(c.Body, "")
}

// PutComment makes body the text of our one comment with this marker, and returns
// the comment's id. Passing that id next time saves looking for the comment.
func (r *Repo) PutComment(ctx context.Context, at Place, marker string, id int64, body string) (int64, error) {
	body, err := marked(body, marker)
	if err != nil {
		return 0, err
	}
	action := func(name record.Name) record.Action {
		action := at.action(name, detail{"marker": marker})
		action.Content = []byte(body)
		return action
	}
	edit := func(s session) error {
		action := action(record.CommentEdit)
		action.Detail["comment_id"] = id
		return r.send(ctx, action, func(result detail) error {
			_, _, err := s.Issues.EditComment(ctx, s.owner, s.name, id, &github.IssueComment{Body: &body})
			if hasStatus(err, http.StatusNotFound) {
				result[Unclear] = true // A comment that was made a moment ago may only seem to be gone.
			}
			return err
		})
	}
	err = r.write(ctx, at.permissions(), func(s session) error {
		if id != 0 {
			if err := edit(s); !hasStatus(err, http.StatusNotFound) {
				return err
			}
		}
		ours, err := r.findComment(ctx, s, at.Number, marker)
		if err != nil {
			return err
		}
		switch id = ours.ID; {
		case id == 0:
			return r.send(ctx, action(record.CommentCreate), func(result detail) error {
				created, _, err := s.Issues.CreateComment(ctx, s.owner, s.name, at.Number, &github.IssueComment{Body: &body})
				if err == nil {
					id, result["comment_id"] = created.GetID(), created.GetID()
				}
				return err
			})
		case ours.Body == body:
			return r.noteFound(ctx, action(record.CommentCreate), detail{"comment_id": id})
		default:
			return edit(s)
		}
	})
	if err != nil {
		return 0, err
	}
	return id, nil
}

// findComment returns our first comment with the marker, or none.
func (r *Repo) findComment(ctx context.Context, s session, number int, marker string) (ours Comment, err error) {
	me, err := r.app.whoAmI(ctx)
	if err != nil {
		return Comment{}, err
	}
	err = s.eachComment(ctx, number, func(c Comment) error {
		if ours.ID == 0 && c.isMarked(me, marker) {
			ours = c
		}
		return nil
	})
	return ours, err
}

// Acknowledge puts eyes on a comment: one in a review thread if inline. A comment that is gone needs none.
func (r *Repo) Acknowledge(ctx context.Context, at Place, comment int64, inline bool) error {
	action := at.action(record.Reaction, detail{"comment_id": comment, "inline": inline})
	// GitHub's table lists reactions under Issues alone. One is not worth a token with two write permissions.
	return r.write(ctx, at.permissions(), func(s session) error {
		react := s.Reactions.CreateIssueCommentReaction
		if inline {
			react = s.Reactions.CreatePullRequestCommentReaction
		}
		// GitHub keeps one reaction of a kind from each author, so repeating is harmless.
		err := r.send(ctx, action, func(detail) error {
			_, _, err := react(ctx, s.owner, s.name, comment, "eyes")
			return err
		})
		if hasStatus(err, http.StatusNotFound) {
			return nil
		}
		return err
	})
}
