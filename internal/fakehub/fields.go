package fakehub

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"strings"
	"time"
)

// merge adds to base the fields of the others; the last one wins.
func merge(base object, others ...object) object {
	for _, other := range others {
		maps.Copy(base, other)
	}
	return base
}

// each gives one value to several fields, named with spaces between.
func each(value any, names string) object {
	fields := object{}
	for name := range strings.FieldsSeq(names) {
		fields[name] = value
	}
	return fields
}

// addresses makes the NAME_url fields that GitHub's schemas require. They are
// well formed, but most lead nowhere.
func addresses(base, names string) object {
	fields := object{"url": base}
	for name := range strings.FieldsSeq(names) {
		fields[name+"_url"] = base + "/" + strings.ReplaceAll(name, "_", "/")
	}
	return fields
}

// orNull spells an empty text or time as GitHub does.
func orNull[T string | time.Time](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

func nodeID(kind string, id any) string {
	return kind + "_" + base64.RawURLEncoding.EncodeToString(fmt.Append(nil, id))
}

// idOf is the id of a user, label or check suite, which exists from its first mention.
func (h *Hub) idOf(kind, name string) int64 {
	key := kind + " " + strings.ToLower(name)
	if h.namedIDs[key] == 0 {
		h.namedIDs[key] = h.nextID()
	}
	return h.namedIDs[key]
}

func (h *Hub) userJSON(login string) object {
	id, kind := h.idOf("user", login), "User"
	if strings.HasSuffix(login, "[bot]") {
		kind = "Bot"
	}
	return merge(
		addresses(h.URL+restPrefix+"/users/"+url.QueryEscape(login), "avatar events followers following gists organizations received_events repos starred subscriptions"),
		object{
			"login": login, "id": id, "node_id": nodeID("U", id), "type": kind, "site_admin": false,
			"gravatar_id": "", "html_url": h.URL + "/" + url.QueryEscape(login),
		},
	)
}

// accountJSON describes the owner of a repository or of the App.
func (h *Hub) accountJSON(login string) object {
	return merge(h.userJSON(login), object{"type": "Organization"})
}
