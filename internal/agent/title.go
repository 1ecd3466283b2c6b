package agent

import (
	"regexp"

	"github.com/draftproof/draftproof/internal/inert"
)

const maxTitleExcerpt = 1 << 10

func (m *composition) titleRule(pattern *regexp.Regexp) {
	if pattern != nil {
		m.say("The title that you give to finish must match this regular expression.")
		m.quote("title-pattern", pattern.String(), maxTitleExcerpt)
	}
}

// titleObjection judges the title as it would be published.
func (l *loop) titleObjection(title string) string {
	published := inert.Subject(title)
	if l.TitlePattern == nil || !l.hasEdits() || l.TitlePattern.MatchString(published) {
		return ""
	}
	m := l.compose()
	m.say("Not accepted: the title does not fit the repository's rule. Call finish again with one that does, or ask if it needs something that you were not given.")
	m.titleRule(l.TitlePattern)
	if published != title {
		m.say("A title is cut to one short line, and its mentions, links and #numbers are broken up. Yours is judged as:")
		m.quote("title", published, maxTitleExcerpt)
	}
	return m.String()
}
