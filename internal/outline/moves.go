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
		for _, callee := range added[forwardsTo(p.now)] {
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
	if p.former.file.code(p.former.body) == p.now.file.code(p.now.body) || slices.Equal(c.exactShape(p.former), c.exactShape(p.now)) {
		return true
	}
	// With other parameters or another owner, values reach the code in other ways.
	isReshaped := p.isAdopted && (p.former.owner != p.now.owner || len(p.former.parameters) != len(p.now.parameters))
	return isReshaped && maps.Equal(essence(c.wordsOf(p.former, false)), essence(c.wordsOf(p.now, false)))
}

func (p *pair) hasOtherDefaults() bool {
	return p.former.defaults != p.now.defaults && !p.isAdopted && slices.Equal(p.former.parameters, p.now.parameters)
}

// source is a place from which code may have been taken: a function, or what a file has outside its functions.
type source struct {
	// before and after hold the words, and then the loose words.
	before, after [2][]string
	// removed remembers the answers of lost.
	removed map[[2]int]bag
}

// lost returns the phrases that the change took from the source.
func (s *source) lost(form, length int) bag {
	key := [2]int{form, length}
	if s.removed[key] == nil {
		s.removed[key] = phrases(s.before[form], length).minus(phrases(s.after[form], length))
	}
	return s.removed[key]
}

// sources returns the places that changed, by the phrases that they lost and by the names that they came to use.
func (c *change) sources() (byPhrase, byCall index[*source]) {
	byPhrase, byCall = index[*source]{}, index[*source]{}
	add := func(former, now *function) {
		s := &source{removed: map[[2]int]bag{}}
		s.before = [2][]string{c.wordsOf(former, false), c.wordsOf(former, true)}
		s.after = [2][]string{c.wordsOf(now, false), c.wordsOf(now, true)}
		byPhrase.add(s, s.lost(0, phraseLength))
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
	waiting := slices.DeleteFunc(slices.Clone(c.pairs), func(p *pair) bool { return p.former != nil })
	for len(waiting) > 0 {
		p := waiting[0]
		waiting = waiting[1:]
		words, callers := c.wordsOf(p.now, false), byCall[p.now.name]
		loose := c.wordsOf(p.now, true)
		sources := callers
		if len(words) >= fewWords {
			closest := byPhrase.closest(phrases(words, phraseLength))
			sources = slices.Concat(callers, closest[:min(2, len(closest))])
		}
		p.isMoved = shareLost(words, sources, 0) >= extracted || len(essence(loose)) > 0 && shareLost(loose, callers, 1) >= looselyExtracted
	}
}

// shareLost is the share of some code's phrases that the sources lost.
func shareLost(words []string, sources []*source, form int) float64 {
	length := phraseLength
	if len(words) < fewWords {
		length = min(len(words), phraseLength-1)
	}
	own, lost := phrases(words, length), bag{}
	for _, s := range sources {
		for phrase := range own {
			lost[phrase] = max(lost[phrase], s.lost(form, length)[phrase])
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
