package outline

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

const (
	// Two functions are one if they have this share of their phrases in common. A name in common lowers the bar.
	sameFunction, sameNamedFunction = 0.6, 0.3
	// A new function was extracted if this share of its phrases was removed elsewhere. It takes more if only the loose forms match.
	extracted, looselyExtracted = 0.55, 0.75
	// Code of fewer words may match by chance, so it takes a call or a name to link it.
	fewWords = 8
	// maxCandidates bounds the functions that one is compared with.
	maxCandidates = 50
)

// findMoves gives renamed and moved functions their former selves, and marks those whose code only changed place.
func (c *change) findMoves() {
	c.findRenamedNames()
	// A function that calls a renamed one is only recognised once that is.
	c.adoptDeleted()
	c.adoptDeleted()
	c.adoptFromForwarders()
	for _, p := range c.pairs {
		p.isMoved = p.former != nil && p.now != nil && c.doesTheSame(p)
	}
	c.markExtracted()
	byName := map[string][]*pair{}
	for _, p := range c.pairs {
		if name := cmp.Or(p.now, p.former).name; len(byName[name]) < maxCandidates {
			byName[name] = append(byName[name], p)
		}
	}
	for _, p := range c.pairs {
		if p.former != nil && p.now != nil && !p.isMoved {
			p.isMoved = c.onlyExchangedCode(p, byName)
		}
	}
	c.markShifted()
	for _, p := range c.pairs {
		if p.former == nil && !p.isMoved {
			p.isMoved = slices.ContainsFunc(byName[forwardsTo(p.now)], func(callee *pair) bool {
				return callee != p && callee.now != nil && (callee.former != nil || callee.isMoved)
			})
		}
	}
}

// findRenamedNames finds names that are gone, and whose place between the same neighbours a fresh name has taken.
func (c *change) findRenamedNames() {
	places := func(files []*file, names map[string]bool) map[string]bag {
		found := map[string]bag{}
		for _, f := range files {
			for at, t := range f.tokens {
				if !t.isName() || !names[t.text] {
					continue
				}
				var place strings.Builder
				for _, near := range f.tokens[max(0, at-3):min(len(f.tokens), at+4)] {
					if !c.gone[near.text] && !c.fresh[near.text] {
						place.WriteString(near.text)
					}
					place.WriteByte(' ')
				}
				if found[t.text] == nil {
					found[t.text] = bag{}
				}
				found[t.text][place.String()]++
			}
		}
		return found
	}
	before, after := places(c.before, c.gone), places(c.after, c.fresh)
	fresh := index[string]{}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		fresh.add(name, after[name])
	}
	// A function that is replaced by quite another is not renamed, so adoptDeleted decides for functions.
	isFunction := map[string]bool{}
	for _, p := range c.pairs {
		if p.now == nil {
			isFunction[p.former.name] = true
		}
	}
	for name, places := range before {
		if best := fresh.closest(places); !isFunction[name] && len(best) > 0 && share(places, after[best[0]]) >= 0.5 {
			c.renames[name] = best[0]
		}
	}
}

// index finds the things that have most keys in common with another.
type index[T comparable] map[string][]T

func (x index[T]) add(thing T, keys bag) {
	for key := range keys {
		if len(x[key]) < maxCandidates {
			x[key] = append(x[key], thing)
		}
	}
}

func (x index[T]) closest(keys bag) (things []T) {
	counts := map[T]int{}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		for _, thing := range x[key] {
			if counts[thing]++; counts[thing] == 1 {
				things = append(things, thing)
			}
		}
	}
	slices.SortStableFunc(things, func(a, b T) int { return cmp.Compare(counts[b], counts[a]) })
	return things[:min(len(things), maxCandidates)]
}

// fingerprint holds a function's phrases, with marks for its two ends so that a short one has some.
func (c *change) fingerprint(fn *function) bag {
	return phrases(slices.Concat([]string{"^", "^"}, c.wordsOf(fn, false), []string{"^"}), phraseLength)
}

func likeness(a, b bag) float64 {
	return 2 * share(a, b) * float64(a.size()) / float64(a.size()+b.size())
}

// adoptDeleted pairs new functions with the deleted ones that they are most like.
func (c *change) adoptDeleted() {
	type match struct {
		added, deleted *pair
		score          float64
	}
	deleted, prints := index[*pair]{}, map[*pair]bag{}
	keysOf := func(fn *function) bag {
		return bag{"name " + fn.name: 1, "code " + strings.Join(c.exactShape(fn), " "): 1}
	}
	for _, p := range c.pairs {
		if p.now == nil {
			prints[p] = c.fingerprint(p.former)
			deleted.add(p, prints[p])
			deleted.add(p, keysOf(p.former))
		}
	}
	var matches []match
	for _, p := range c.pairs {
		if p.former != nil || len(prints) == 0 {
			continue
		}
		own := c.fingerprint(p.now)
		for _, old := range slices.Concat(deleted.closest(keysOf(p.now)), deleted.closest(own)) {
			score, needed := likeness(own, prints[old]), sameFunction
			hasSameName := cmp.Or(c.renames[old.former.name], old.former.name) == p.now.name
			hasSameOwner := cmp.Or(c.renames[old.former.owner], old.former.owner) == p.now.owner
			switch {
			case hasSameName && hasSameOwner && (p.now.owner != "" || p.now.file.folder() == old.former.file.folder()):
				score++
			case hasSameName:
				score += sameFunction - sameNamedFunction
			case hasSameOwner:
				score += 0.01
			}
			if score >= needed && old.former.file.language == p.now.file.language {
				matches = append(matches, match{p, old, score})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	for _, m := range matches {
		if m.added.former != nil || m.deleted.former == nil {
			continue
		}
		former, now := m.deleted.former, m.added.now
		m.added.former, m.added.isAdopted, m.deleted.former = former, true, nil
		if former.name != now.name && c.gone[former.name] {
			c.renames[former.name] = now.name
		}
		if former.owner != now.owner || former.file.path != now.file.path {
			c.relocated[now.name] = true
		}
	}
	c.pairs = slices.DeleteFunc(c.pairs, func(p *pair) bool { return p.former == nil && p.now == nil })
}

// adoptFromForwarders finds the new function that took over the body of an old one, which now only calls it.
func (c *change) adoptFromForwarders() {
	added := index[*pair]{}
	for _, p := range c.pairs {
		if p.former == nil {
			added.add(p, bag{p.now.name: 1})
		}
	}
	for _, p := range c.pairs {
		if p.former == nil || p.now == nil {
			continue
		}
		name := forwardsTo(p.now)
		// One that calls its new overload may also make the argument to pass.
		if mentions(p.now)[p.now.name] > mentions(p.former)[p.now.name] {
			name = p.now.name
		}
		for _, callee := range added[name] {
			if callee.former == nil && callee.now.file.language == p.now.file.language && likeness(c.fingerprint(callee.now), c.fingerprint(p.former)) >= sameFunction {
				callee.former, callee.isAdopted = p.former, true
			}
		}
	}
}

// doesTheSame reports whether a function differs from its former self only in names, types and place.
func (c *change) doesTheSame(p *pair) bool {
	if p.hasOtherDefaults() {
		return false
	}
	if c.hasSameBody(p) {
		return true
	}
	// With other parameters or another owner, values reach the code in other ways.
	isReshaped := p.isAdopted && (p.former.owner != p.now.owner || len(p.former.parameters) != len(p.now.parameters))
	return isReshaped && maps.Equal(essence(c.wordsOf(p.former, false)), essence(c.wordsOf(p.now, false)))
}

func (c *change) hasSameBody(p *pair) bool {
	return p.former.file.code(p.former.body) == p.now.file.code(p.now.body) || slices.Equal(c.exactShape(p.former), c.exactShape(p.now))
}

func (p *pair) hasOtherDefaults() bool {
	return p.former.defaults != p.now.defaults && !p.isAdopted && slices.Equal(p.former.parameters, p.now.parameters)
}

// source is a place from which code may have been taken: a function, or what a file has outside its functions.
type source struct {
	// before and after hold its words, by whether they are loose.
	before, after map[bool][]string
	// answers remembers what lost has returned.
	answers map[question]bag
}

type question struct {
	isLoose bool
	length  int
}

// lost returns the phrases that the change took from the source.
func (s *source) lost(isLoose bool, length int) bag {
	q := question{isLoose, length}
	if s.answers[q] == nil {
		s.answers[q] = phrases(s.before[isLoose], length).minus(phrases(s.after[isLoose], length))
	}
	return s.answers[q]
}

// sources returns the places that changed, by the phrases that they lost and by the names that they came to use.
func (c *change) sources() (byPhrase, byCall index[*source]) {
	byPhrase, byCall = index[*source]{}, index[*source]{}
	add := func(former, now *function) {
		s := &source{
			before:  map[bool][]string{false: c.wordsOf(former, false), true: c.wordsOf(former, true)},
			after:   map[bool][]string{false: c.wordsOf(now, false), true: c.wordsOf(now, true)},
			answers: map[question]bag{},
		}
		byPhrase.add(s, s.lost(false, phraseLength))
		byCall.add(s, mentions(now).minus(mentions(former)))
	}
	for _, p := range c.pairs {
		if p.former != nil {
			add(p.former, p.now)
		}
	}
	for i, old := range c.before {
		add(old.outsideFunctions(), c.after[i].outsideFunctions())
	}
	return byPhrase, byCall
}

// outsideFunctions returns the rest of a file's code as if it were one function.
func (f *file) outsideFunctions() *function {
	skipped := slices.Concat(f.testCode, f.inert, f.importSpans())
	for _, fn := range f.functions {
		skipped = append(skipped, fn.whole)
	}
	isSkipped := within(skipped)
	rest := &file{tokens: slices.DeleteFunc(slices.Clone(f.tokens), func(t token) bool { return isSkipped(t.span) })}
	return &function{file: rest, body: f.all()}
}

// markExtracted marks the new functions whose code mostly comes from what the change removed elsewhere.
func (c *change) markExtracted() {
	byPhrase, byCall := c.sources()
	added, deleted := index[*pair]{}, bag{}
	for _, p := range c.pairs {
		if p.former == nil {
			added.add(p, bag{p.now.name: 1})
		} else if p.now == nil {
			maps.Copy(deleted, essence(c.wordsOf(p.former, false)))
		}
	}
	// What is extracted may be split further, so a new function hands its callers on to those that it calls.
	for _, p := range slices.Concat(c.pairs, c.pairs) {
		if p.former != nil {
			continue
		}
		for name := range mentions(p.now) {
			for _, caller := range byCall[p.now.name] {
				if added[name] != nil && !slices.Contains(byCall[name], caller) {
					byCall.add(caller, bag{name: 1})
				}
			}
		}
	}
	for _, p := range c.pairs {
		if p.former != nil {
			continue
		}
		words, loose, callers := c.wordsOf(p.now, false), c.wordsOf(p.now, true), byCall[p.now.name]
		sources := callers
		if len(words) >= fewWords {
			closest := byPhrase.closest(phrases(words, phraseLength))
			sources = slices.Concat(callers, closest[:min(2, len(closest))])
		}
		p.isMoved = shareLost(words, sources, false) >= extracted ||
			share(wordyLines([]byte(p.now.file.text(p.now.body))), c.lostUnparsed) >= extracted ||
			len(essence(loose)) > 0 && shareLost(loose, callers, true) >= looselyExtracted ||
			len(callers) > 0 && isMadeOfLostWords(words, callers, deleted, added)
	}
}

// isMadeOfLostWords recognises code that was rearranged as it was extracted: it has few words that its callers did not lose.
func isMadeOfLostWords(words []string, callers []*source, deleted bag, added index[*pair]) bool {
	own, lost := bag{}, bag{}
	for word := range essence(words) {
		if added[word] != nil || word == "true" || word == "false" {
			continue
		}
		own[word] = 1
		if deleted[word] > 0 || slices.ContainsFunc(callers, func(s *source) bool { return s.lost(false, 1)[word] > 0 }) {
			lost[word] = 1
		}
	}
	return share(own, lost) >= looselyExtracted
}

// shareLost is the share of some code's phrases that the sources lost.
func shareLost(words []string, sources []*source, isLoose bool) float64 {
	length := phraseLength
	if len(words) < fewWords {
		length = min(len(words), phraseLength-1)
	}
	own, lost := phrases(words, length), bag{}
	for _, s := range sources {
		for phrase := range own {
			lost[phrase] = max(lost[phrase], s.lost(isLoose, length)[phrase])
		}
	}
	return share(own, lost)
}

// onlyExchangedCode reports whether all that a function lost went to those that it now calls, and all that it gained came from those that it called.
func (c *change) onlyExchangedCode(p *pair, byName map[string][]*pair) bool {
	before, after := mentions(p.former), mentions(p.now)
	gained, lost := c.gainedAndLost(p)
	had, isLinked := essence(c.wordsOf(p.former, false)), false
	for name := range after.minus(before) {
		for _, callee := range byName[name] {
			if callee == p || callee.now == nil {
				continue
			}
			taken, _ := c.gainedAndLost(callee)
			if callee.former == p.former {
				taken = essence(c.wordsOf(callee.now, false))
			}
			// What the callee does beyond the code that it took is this function's change too.
			for word := range taken {
				if had[word] == 0 && byName[word] == nil {
					gained[word]++
				}
				isLinked = isLinked || lost[word] > 0
				delete(lost, word)
			}
			delete(gained, name)
		}
	}
	for name := range before.minus(after) {
		for _, callee := range byName[name] {
			if callee == p || callee.former == nil {
				continue
			}
			_, given := c.gainedAndLost(callee)
			for word := range given {
				isLinked = isLinked || gained[word] > 0
				delete(gained, word)
			}
			delete(lost, name)
		}
	}
	return isLinked && len(gained) == 0 && len(lost) == 0
}

func (c *change) gainedAndLost(p *pair) (gained, lost bag) {
	before, after := essence(c.wordsOf(p.former, false)), essence(c.wordsOf(p.now, false))
	return after.minus(before), before.minus(after)
}

// markShifted marks two existing functions if one calls the other, and one gained just what the other lost.
func (c *change) markShifted() {
	key := func(gained, lost bag) string {
		return strings.Join(slices.Sorted(maps.Keys(gained)), " ") + "\n" + strings.Join(slices.Sorted(maps.Keys(lost)), " ")
	}
	seen := index[*pair]{}
	for _, p := range c.pairs {
		if p.former == nil || p.now == nil {
			continue
		}
		gained, lost := c.gainedAndLost(p)
		if len(gained)+len(lost) < 2 {
			continue
		}
		for _, other := range seen[key(lost, gained)] {
			if mentions(p.now)[other.now.name] > 0 || mentions(other.now)[p.now.name] > 0 {
				p.isMoved, other.isMoved = true, true
			}
		}
		seen.add(p, bag{key(gained, lost): 1})
	}
}
