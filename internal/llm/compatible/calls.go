package compatible

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/llm"
)

// toolCalls joins the pieces of a reply's calls.
type toolCalls struct {
	all     []*toolCall
	byIndex map[int64]*toolCall
}

type toolCall struct {
	id, name         string
	fields, function llm.Object
	// closed means that the arguments so far end as an object does.
	closed bool
}

func (t *toolCalls) add(delta gjson.Result) {
	index, id, name := delta.Get("index").Int(), delta.Get("id").Str, delta.Get("function.name").Str
	arguments := delta.Get("function.arguments")
	if arguments.IsObject() { // some servers send the object in place of its text
		arguments = gjson.ParseBytes(gjson.AppendJSONString(nil, arguments.Raw))
	}
	c := t.byIndex[index]
	if c != nil && c.isRestartedBy(id, name, arguments.Str) {
		if name == "" {
			id, name = cmp.Or(id, c.id), c.name
		}
		c = nil
	}
	if c == nil || c.isFollowedBy(id, name) {
		if t.byIndex == nil {
			t.byIndex = map[int64]*toolCall{}
		}
		c = &toolCall{}
		c.function.SetText("name", name)
		t.all, t.byIndex[index] = append(t.all, c), c
	}
	c.id, c.name = cmp.Or(c.id, id), cmp.Or(c.name, name)
	c.function.Append("arguments", arguments)
	if piece := strings.TrimSpace(arguments.Str); piece != "" {
		c.closed = strings.HasSuffix(piece, "}")
	}
	keepOthers(&c.fields, delta)
	keepOthers(&c.function, delta.Get("function"))
}

// isFollowedBy tells a new call from a further piece of c, since
// some servers give every call the same index or none, and others repeat the name in each piece.
func (c *toolCall) isFollowedBy(id, name string) bool {
	return name != "" && c.name != "" && (name != c.name || id != "" && id != c.id)
}

// isRestartedBy reports whether a piece begins the arguments of another call like c, whose heading may have come just before.
func (c *toolCall) isRestartedBy(id, name, arguments string) bool {
	return c.closed && strings.HasPrefix(arguments, "{") && !c.isFollowedBy(id, name) && gjson.Valid(c.function.Get("arguments").Str)
}

// keepOthers copies the fields that a server added of its own.
func keepOthers(into *llm.Object, from gjson.Result) {
	for key, value := range from.ForEach {
		switch key.Str {
		case "", "index", "id", "type", "function", "name", "arguments":
		default:
			if value.Type != gjson.Null {
				into.Set(key.Str, value.Raw)
			}
		}
	}
}

// object is the call as it goes back to the server.
func (c *toolCall) object(sent llm.Call) *llm.Object {
	c.function.SetText("name", sent.Name)
	c.function.SetText("arguments", sent.Arguments)
	c.fields.SetText("id", sent.ID)
	c.fields.SetText("type", "function")
	c.fields.Set("function", c.function.String())
	return &c.fields
}
