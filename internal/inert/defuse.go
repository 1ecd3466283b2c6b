package inert

import "regexp"

const (
	// gap is a zero-width space. GitHub looks for mentions and links in rendered text,
	// where a backslash or an entity no longer shows, so the text itself has to differ.
	gap = "\u200b"
	// dot spoils a CI marker visibly, so that nobody who reads it takes it for a live one.
	dot = "·"
)

// A trigger is text that something acts on. Its pattern has two groups, and
// filler between them makes it harmless.
type trigger struct {
	pattern *regexp.Regexp
	filler  string
}

func (t trigger) apply(s string) string {
	if !t.pattern.MatchString(s) {
		return s
	}
	return t.pattern.ReplaceAllString(s, "${1}"+t.filler+"${2}")
}

// split makes the trigger harmless without changing how it looks.
func (t trigger) split(s string) string {
	return t.pattern.ReplaceAllStringFunc(s, func(match string) string {
		at := t.pattern.FindStringSubmatchIndex(match)[3]
		return match[:at] + gap + match[at:]
	})
}

const (
	issuePrefix = `(?:#|gh-|/(?:issues|pull|discussions)/)`
	// ciNames are those that count when joined by - or _, as in [skip-ci] but not items[skip_count].
	ciNames = `(?:ci|cd|actions|azp|azure-?pipelines|cf-pages|netlify|travis|vercel)`
)

var (
	links = []trigger{
		{regexp.MustCompile(`(@)([^\s@` + gap + `])`), gap}, // Mentions and email addresses.
		{regexp.MustCompile(`(?i)(` + issuePrefix + `)(\d)`), gap},
		{regexp.MustCompile(`(:)(//)`), gap},
		{regexp.MustCompile(`(?i)(www)(\.)`), gap},
	}
	commands = []trigger{
		{regexp.MustCompile(`(?i)(\[\s*skip)\s+([a-z][\w -]*\s*\])`), dot},
		{regexp.MustCompile(`(?i)(\[\s*[a-z](?:[\w -]*\w)?)\s+(skip\s*\])`), dot},
		{regexp.MustCompile(`(?i)(\[\s*(?:skip|no))[\s_-]*(` + ciNames + `\s*\])`), dot},
		{regexp.MustCompile(`(?i)(\[\s*` + ciNames + `)[_-]*(skip\s*\])`), dot},
		{regexp.MustCompile(`(?i)(\*\*\*no)_(ci)`), dot},
		{regexp.MustCompile(`(?i)(skip)-(checks\s*:)`), dot},
		{regexp.MustCompile(`(?i)(co-authored|signed-off|on-behalf)(-(?:by|of)\s*:)`), gap},
	}
	closingPhrase = regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)\b[\s:]*\S*` + issuePrefix + `\d`)

	anyTrailer = trigger{regexp.MustCompile(`(?m)^([ \t]*\w+)((?:-\w+)+[ \t]*:)`), gap}
	// Some emoji codes are drawn as images.
	emojiCode = trigger{regexp.MustCompile(`(\B:)([a-z0-9_+-]+:)`), gap}
	// Slack links a host name that has no scheme.
	bareDomain = trigger{regexp.MustCompile(`(\.)(\pL\pL)`), gap}
)

// defuseLinks breaks what GitHub turns into a link outside code: mentions, references and addresses.
func defuseLinks(s string) string {
	for _, link := range links {
		s = link.apply(s)
	}
	return s
}

// defuseCommands breaks what acts in a commit message: CI markers, authorship and closing
// keywords. Code is no shelter from these, as a squash merge copies the raw Markdown there.
func defuseCommands(s string) string {
	return defuseCommandsBy(trigger.apply, s)
}

func defuseCommandsBy(defuse func(trigger, string) string, s string) string {
	for _, command := range commands {
		s = defuse(command, s)
	}
	return closingPhrase.ReplaceAllStringFunc(s, defuseLinks)
}
