package report

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/draftproof/draftproof/internal/inert"
)

// Title is the pull request's title and the commit's subject.
func Title(r Run) string {
	title := strings.Join(strings.Fields(unsigned(r.Title)), " ")
	if strings.TrimSpace(inert.Subject(title)) == "" {
		title = fmt.Sprintf("Address issue %d", r.Issue)
	}
	if !r.KeepTitle {
		title = inStyleOf(r.Subjects, title)
	}
	return inert.Subject(title)
}

// CommitMessage has no closing keyword: it is the pull request that closes the issue.
func CommitMessage(r Run) string {
	if r.Kind == "update" && !r.Rebases {
		return inert.Plain(fmt.Sprintf("Merge branch '%s' into %s", r.Base, r.Branch), maxSentence) + "\n"
	}
	var message document
	message.add(Title(r))
	// A follow-up's summary describes the whole pull request, not its own commit.
	if !r.FollowUp || r.Rebases {
		message.add(inert.Plain(unsigned(r.Summary), maxProse))
	}
	message.add(fmt.Sprintf("Refs #%d", r.Issue))
	return message.String()
}

var (
	// conventional knows the types by name, since "parser: accept tabs" is another convention.
	conventional = regexp.MustCompile(`^(?i:(build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test))((?:\([^()]+\))?!?: )(.+)`)
	scoped       = regexp.MustCompile(`^([a-z][\w./-]*): (.+)`)
	capitalised  = regexp.MustCompile(`^[A-Z][a-z]+(?: |$)`)

	typeOfVerb = map[string]string{
		"add": "feat", "allow": "feat", "implement": "feat", "introduce": "feat", "support": "feat",
		"document": "docs", "test": "test", "revert": "revert", "speed": "perf",
		"extract": "refactor", "refactor": "refactor", "rename": "refactor", "simplify": "refactor",
	}
)

// inStyleOf makes title a Conventional Commit if most subjects are.
func inStyleOf(subjects []string, title string) string {
	var following, upperCase int
	for _, subject := range subjects {
		if parts := conventional.FindStringSubmatch(subject); parts != nil {
			following++
			if unicode.IsUpper([]rune(parts[3])[0]) {
				upperCase++
			}
		}
	}
	if following*2 <= len(subjects) {
		return title
	}
	if parts := conventional.FindStringSubmatch(title); parts != nil {
		return strings.ToLower(parts[1]) + parts[2] + parts[3]
	}

	var scope string
	if parts := scoped.FindStringSubmatch(title); parts != nil {
		scope, title = "("+parts[1]+")", parts[2]
	}
	// Only a plain word is lowered: HTTP and ParseURL are names.
	if upperCase*2 <= following && capitalised.MatchString(title) {
		title = strings.ToLower(title[:1]) + title[1:]
	}
	verb, rest, _ := strings.Cut(title, " ")
	if strings.EqualFold(verb, "fix") && rest != "" {
		title = rest
	}
	return cmp.Or(typeOfVerb[strings.ToLower(verb)], "fix") + scope + ": " + strings.TrimSuffix(title, ".")
}
