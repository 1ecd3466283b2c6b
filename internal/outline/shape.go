package outline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const anyLocal = "$"

var (
	// noise is what comes and goes when code is put into a function of its own.
	noise = setOf(`( ) [ ] { } , ; : . :: ?. return self this Self cls let const var final mut await`)
	// glue is what a call needs, to pass values in and results and errors out.
	glue = setOf(`$ = := & * ? if else != nil None null Ok Some _ ... ** .. new`)
)

// exactShape is a function's body with renames applied and its variables numbered. Bodies of one shape do the same.
func (c *change) exactShape(fn *function) (shape []string) {
	numbers := map[string]string{fn.receiver: "self"}
	for i, name := range fn.parameters {
		numbers[name] = "$p" + strconv.Itoa(i)
	}
	locals := 0
	for _, t := range c.unqualified(fn.tokens()) {
		switch {
		case t.kind == annotation:
		case t.kind == variable && fn.locals[t.text]:
			if numbers[t.text] == "" {
				locals++
				numbers[t.text] = anyLocal + strconv.Itoa(locals)
			}
			shape = append(shape, numbers[t.text])
		default:
			shape = append(shape, c.renamed(t))
		}
	}
	return shape
}

func (c *change) renamed(t token) string {
	if t.isName() {
		return cmp.Or(c.renames[t.text], t.text)
	}
	return t.text
}

// unqualified drops what says where a relocated function is: util.parse becomes parse.
func (c *change) unqualified(tokens []token) []token {
	kept := make([]token, 0, len(tokens))
	for _, t := range tokens {
		for last := len(kept) - 1; t.isName() && c.relocated[c.renamed(t)] && last > 0 && (kept[last].text == "." || kept[last].text == "::") && kept[last-1].text != ")"; last -= 2 {
			kept = kept[:last-1]
		}
		kept = append(kept, t)
	}
	return kept
}

// words is code without noise, in which all local variables are alike.
// If isLoose, so is every name that is not called, since a.b may have become a parameter.
func (c *change) words(tokens []token, locals map[string]bool, isLoose bool) (words []string) {
	tokens = c.unqualified(tokens)
	for at, t := range tokens {
		isCalled := at+1 < len(tokens) && (tokens[at+1].text == "(" || tokens[at+1].text == "!")
		switch {
		case t.kind == annotation, t.kind != literal && noise[t.text]:
		case isLoose && !isCalled && (t.isName() || t.kind == literal):
			if len(words) == 0 || words[len(words)-1] != anyLocal {
				words = append(words, anyLocal)
			}
		case t.isVariable() && locals[t.text]:
			// A receiver is noise, whatever it is called.
			if at+1 == len(tokens) || tokens[at+1].text != "." {
				words = append(words, anyLocal)
			}
		default:
			words = append(words, c.renamed(t))
		}
	}
	return words
}

func (c *change) wordsOf(fn *function, isLoose bool) []string {
	if fn == nil {
		return nil
	}
	return c.words(fn.tokens(), fn.locals, isLoose)
}

const phraseLength = 3

// phrases counts the runs of a given number of words.
func phrases(words []string, length int) bag {
	found := bag{}
	for at := 0; at+length <= len(words) && length > 0; at++ {
		found[strings.Join(words[at:at+length], " ")]++
	}
	return found
}

// essence counts the words that are not glue.
func essence(words []string) bag {
	return phrases(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return glue[word] }), 1)
}

// share is the part of a bag that another has too.
func share(part, other bag) float64 {
	if len(part) == 0 {
		return 0
	}
	return 1 - float64(part.minus(other).size())/float64(part.size())
}

// mentions counts the names in a function's body, other than its own variables.
func mentions(fn *function) bag {
	names := bag{}
	if fn != nil {
		for _, t := range fn.tokens() {
			if t.isName() && (t.kind == member || !fn.locals[t.text]) {
				names[t.text]++
			}
		}
	}
	return names
}

// forwardsTo returns the name that a function calls, if it does nothing but pass on variables and constants.
func forwardsTo(fn *function) (callee string) {
	tokens := fn.tokens()
	for at, t := range tokens {
		isCalled := at+1 < len(tokens) && tokens[at+1].text == "(" && (t.isName() || t.text == "this")
		switch {
		case isCalled && callee != "":
			return ""
		case isCalled && t.text == "this":
			callee = fn.name
		case isCalled:
			callee = t.text
		case t.kind == symbol && !noise[t.text] && (!glue[t.text] || t.text == "if" || t.text == "?"):
			return ""
		}
	}
	return callee
}
