package redact

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

const (
	// minEntropy, in bits per byte, tells a token from a placeholder such as a row of x.
	minEntropy = 3
	// A rule is tried only this near to one of its keywords, so a long line costs no more than a short one.
	reachBefore, reachAfter = 256, 1024
)

// Parts of gitleaks' patterns.
const (
	// byNearbyName starts the rules that take any value for a secret when a vendor
	// or a word such as "key" is named before it, as it is in most tests of an API client.
	byNearbyName = `[\w.-]{0,50}?`
	// asInSource ends a token as source code does. In a program's output, any punctuation may follow one.
	asInSource = `(?:[\x60'"\s;]|\\[nr]|$)`
)

var leftOut = []string{
	// Honest tests and examples hold these.
	"curl-auth-header", "curl-auth-user", "jwt", "jwt-base64", "kubernetes-secret-yaml", "nuget-config-password",
	// The shapes in shapes.go cover these.
	"github-app-token", "github-fine-grained-pat", "github-oauth", "github-pat", "github-refresh-token", "private-key",
}

var (
	// harmless matches what some rules report but is no live credential: samples, test-mode
	// keys, commit ids, a field of a variable named s, and a stretch of encoded zeros.
	harmless = regexp.MustCompile(`(?i:example|abcdefghijkl|_test[_-])|^[0-9a-fA-F]{40}$|^s\.|^EAAA.*AAA`)
	// endsInEscape matches text whose last letter or digit is no part of the word that follows.
	endsInEscape = regexp.MustCompile(`(?:\\[nrt]|(?:%|\\x|\\u00)[[:xdigit:]]{2})$`)
)

// A rule is one of gitleaks' descriptions of a credential. We run these ourselves, since
// its engine compiles every rule up front and links archive readers and a template library.
// Paths and comments that would switch a rule off are not read: the author of a patch picks both.
type rule struct {
	ID          string
	Regex       string
	Keywords    []string
	Entropy     float64
	SecretGroup int
	Allowlists  []struct{ Regexes []string }

	// The rest is set when a keyword is first seen.
	compiled   sync.Once
	pattern    *regexp.Regexp
	allowed    []*regexp.Regexp
	startsWord bool
}

var rules = sync.OnceValue(func() []*rule {
	var config struct{ Rules []*rule }
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &config); err != nil {
		panic("the built-in gitleaks rules are not TOML: " + err.Error())
	}
	return slices.DeleteFunc(config.Rules, func(r *rule) bool {
		return r.Regex == "" || strings.Contains(r.Regex, byNearbyName) || slices.Contains(leftOut, r.ID)
	})
})

var ruleKeywords = sync.OnceValue(func() *keywords {
	index := &keywords{byGram: map[uint32][]keyword{}}
	for i, r := range rules() {
		for _, word := range r.Keywords {
			if word != "s." { // It is in most lines of code, and all that it leads to is harmless.
				index.add(word, i)
			}
		}
	}
	return index
})

// vendorTokens finds the credentials whose shape names their issuer.
func vendorTokens(s string) (found []secret) {
	searched := map[int]int{}
	for at, word := range ruleKeywords().in(s) {
		r := rules()[word.id]
		r.compiled.Do(r.compile)
		// A prefix such as ext_ is common inside names, where no token starts.
		if at < searched[word.id] || r.startsWord && strings.HasSuffix(word.text, "_") && continuesWord(s[:at]) {
			continue
		}
		// The second half of a stretch is there for the tokens that begin in the first.
		near := span{max(at-reachBefore, 0), min(at+2*reachAfter, len(s))}
		near.start += strings.LastIndexByte(s[near.start:at], '\n') + 1
		if length := strings.IndexByte(s[at:near.end], '\n'); length >= 0 {
			near.end = at + length
		}
		searched[word.id] = min(near.end, at+reachAfter)
		found = append(found, r.find(s, near)...)
	}
	return found
}

func (r *rule) compile() {
	source := r.Regex
	// Base64 is full of what looks like Square's tokens, between a slash and a plus.
	if r.ID != "square-access-token" {
		source = strings.ReplaceAll(source, asInSource, `(?:\W|$)`)
	}
	// A word boundary would miss a token after an escape such as \n or %3D, so find checks this itself.
	if r.startsWord = strings.HasPrefix(strings.TrimPrefix(source, "(?i)"), `\b`); r.startsWord {
		source = strings.Replace(source, `\b`, "", 1)
	}
	r.pattern = regexp.MustCompile(source)
	for _, list := range r.Allowlists {
		for _, expression := range list.Regexes {
			r.allowed = append(r.allowed, regexp.MustCompile(expression))
		}
	}
}

// find returns the rule's tokens in one stretch of s.
func (r *rule) find(s string, near span) (found []secret) {
	for _, groups := range r.pattern.FindAllStringSubmatchIndex(s[near.start:near.end], -1) {
		token := span{near.start + groups[0], near.start + groups[1]}
		if r.startsWord && continuesWord(s[:token.start]) {
			continue
		}
		// A small group is a part that repeats, and not the token.
		if g := 2 * max(r.SecretGroup, 1); g < len(groups) && 4*(groups[g+1]-groups[g]) > token.end-token.start {
			token = span{near.start + groups[g], near.start + groups[g+1]}
		}
		if !r.isLive(s[token.start:token.end]) {
			continue
		}
		// A token may be longer than its pattern, or than the stretch.
		for token.end < len(s) && (isLetterOrDigit(s[token.end]) || s[token.end] == '_') {
			token.end++
		}
		found = append(found, secret{token, r.ID})
	}
	return found
}

func continuesWord(before string) bool {
	const longestEscape = len(`\u0000`)
	end := before[max(len(before)-longestEscape, 0):]
	return end != "" && isLetterOrDigit(end[len(end)-1]) && (!strings.ContainsAny(end, `\%`) || !endsInEscape.MatchString(end))
}

func (r *rule) isLive(token string) bool {
	return looksLive(token, r.Entropy) && !slices.ContainsFunc(r.allowed, func(allow *regexp.Regexp) bool { return allow.MatchString(token) })
}

func looksLive(secret string, ruleEntropy float64) bool {
	return entropy(secret) > max(ruleEntropy, minEntropy) && !harmless.MatchString(secret)
}

// entropy is Shannon's, in bits per byte.
func entropy(s string) float64 {
	var counts [256]int
	for i := range len(s) {
		counts[s[i]]++
	}
	var bits float64
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(s))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
