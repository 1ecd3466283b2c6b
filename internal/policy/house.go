package policy

import (
	"fmt"
	"regexp"
	"unicode/utf8"
)

const (
	maxTitlePatternBytes = 500
	maxLabels            = 10
	maxLabelCharacters   = 50 // GitHub's limit
)

// HouseRules are what a repository asks of every pull request.
type HouseRules struct {
	// TitlePattern, if set, must match somewhere in the title and in each commit's subject.
	TitlePattern *regexp.Regexp
	Labels       []string
	SignOff      bool
}

func (h *HouseRules) keys() keys {
	return keys{
		"title_pattern": into(&h.TitlePattern, textAs(parseTitlePattern)),
		"labels":        h.readLabels,
		"sign_off":      h.readSignOff,
	}
}

func parseTitlePattern(s string) (*regexp.Regexp, error) {
	if len(s) > maxTitlePatternBytes {
		return nil, fmt.Errorf("the pattern is longer than %d bytes; shorten it", maxTitlePatternBytes)
	}
	if wrapped, _ := regexp.MatchString(`^/\^.*/[a-z]*$`, s); wrapped {
		return nil, fmt.Errorf("`%.60s` matches no title; leave out the slashes around it", s)
	}
	pattern, err := regexp.Compile(s)
	if err != nil {
		return nil, fmt.Errorf("%w; write it in RE2 syntax, which has no look-ahead, as in '^(feat|fix): '", err)
	}
	return pattern, nil
}

func (h *HouseRules) readLabels(n *node) (err error) {
	h.Labels, err = listOf(textAs(func(s string) (string, error) {
		if utf8.RuneCountInString(s) > maxLabelCharacters {
			return "", fmt.Errorf("%.60q is longer than a label's %d characters; write its name as GitHub shows it", s, maxLabelCharacters)
		}
		return s, nil
	}))(n)
	if len(h.Labels) > maxLabels {
		return n.errorf("there are more than %d labels; list fewer", maxLabels)
	}
	return err
}

func (h *HouseRules) readSignOff(n *node) error {
	on, err := textAs(parseSwitch)(n)
	h.SignOff = err == nil && *on
	return err
}
