package inert

import (
	"regexp"
	"strings"
)

const maxSubjectBytes = 120

// defusedTicket is a key such as "SHOP-12:", which only looks like a trailer.
var defusedTicket = regexp.MustCompile(`^([A-Z][A-Z0-9]*)` + gap + `(-\d+ ?:)`)

// Subject makes s fit for a pull request's title and a commit's first line.
func Subject(s string) string {
	return defusedTicket.ReplaceAllString(Plain(strings.Join(strings.Fields(s), " "), maxSubjectBytes), "$1$2")
}
