package fakehub

import (
	"net/http"
	"slices"
)

func deleteComment(_ *call, gone *comment) reply {
	gone.issue.comments = slices.DeleteFunc(gone.issue.comments, func(c *comment) bool { return c == gone })
	gone.emit("deleted", BotLogin, nil)
	return reply{status: http.StatusNoContent}
}

func deleteReviewComment(c *call) reply {
	gone := c.repo.reviewComment(number(c.args[0]))
	if gone == nil {
		return notFound()
	}
	p := gone.thread.pull
	p.reviewComments = slices.DeleteFunc(p.reviewComments, func(other *reviewComment) bool { return other == gone })
	return reply{status: http.StatusNoContent}
}
