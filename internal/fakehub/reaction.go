package fakehub

import (
	"fmt"
	"slices"
	"strings"
)

const reactionKinds = "+1 -1 laugh confused heart hooray eyes rocket"

func reactToComment(c *call, comment *comment) reply { return react(c, &comment.Comment) }

func reactToReviewComment(c *call) reply {
	comment := c.repo.reviewComment(number(c.args[0]))
	if comment == nil {
		return notFound()
	}
	return react(c, &comment.Comment)
}

// react sends no webhook, as GitHub has none for reactions.
func react(c *call, comment *Comment) reply {
	var in struct{ Content string }
	if !c.decode(&in) {
		return badJSON()
	}
	if !slices.Contains(strings.Fields(reactionKinds), in.Content) {
		return invalidField("Reaction", "content", "invalid")
	}
	id := c.hub.idOf("reaction", fmt.Sprint(comment.ID, in.Content))
	reaction := object{"id": id, "node_id": nodeID("REA", id), "user": c.hub.userJSON(BotLogin), "content": in.Content, "created_at": c.hub.clock}
	if slices.Contains(comment.Reactions, in.Content) {
		return found(reaction)
	}
	comment.Reactions = append(comment.Reactions, in.Content)
	return created(reaction)
}

func reactionsJSON(subjectURL string, reactions []string) object {
	return merge(each(0, reactionKinds), each(1, strings.Join(reactions, " ")),
		object{"total_count": len(reactions), "url": subjectURL + "/reactions"})
}
