package rewrite

import (
	"strings"

	"github.com/irdl/irdl/rewrite/splice"
)

// The sigils of what is defined by number and shared: metadata nodes and attribute groups.
const (
	nodeSigil  = '!'
	groupSigil = '#'
)

// numbersIn appends the numbers that a text mentions with a sigil.
func numbersIn(numbers []int, text string, sigil byte) []int {
	for at := range sigils(text, sigil) {
		if number, end := numberAfter(text, at); end > 0 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// usage is what a census knows of one number.
type usage struct {
	uses    uint32
	defined uint32 // the offset just after the sigil of its definition
	// rooted means surely alive: used before all definitions, or after the start of a rooted one and
	// before the next. LLVM prints a node after its first user, so this spares a walk through most of them.
	rooted bool
}

// census counts the uses of numbered definitions in a text.
type census struct {
	dense  []usage
	sparse map[int]*usage
	limit  int // of the dense numbers
}

func takeCensus(text string, removed []splice.Edit, sigil byte) *census {
	c := &census{sparse: map[int]*usage{}, limit: len(text) / 8}
	inRooted := true
	for at := range sigils(text, sigil) {
		for len(removed) > 0 && removed[0].End <= at {
			removed = removed[1:]
		}
		number, end := numberAfter(text, at)
		if end == 0 || len(removed) > 0 && removed[0].Start <= at {
			continue
		}
		u := c.of(number)
		if isDefinition(text, end) {
			u.defined, inRooted = uint32(at+1), u.rooted
		} else {
			u.uses++
			u.rooted = u.rooted || inRooted
		}
	}
	return c
}

// isDefinition reports whether "=" follows the name that ends at an offset.
func isDefinition(text string, end int) bool {
	for ; end < len(text); end++ {
		if c := text[end]; c > ' ' {
			return c == '=' || (c == ';' || c == '/') && nextToken(text, end).text == "="
		}
	}
	return false
}

// of returns the entry of a number, valid until the next call.
func (c *census) of(number int) *usage {
	if uint(number) >= uint(c.limit) {
		if c.sparse[number] == nil {
			c.sparse[number] = &usage{}
		}
		return c.sparse[number]
	}
	c.dense = reaching(c.dense, number)
	return &c.dense[number]
}

// suspect is a definition that a lost use led to, directly or through other definitions.
type suspect struct {
	start, end int
	mentions   []int
}

// orphans returns the removals of the definitions that nothing uses any more, given the numbers
// that lost a use. A definition that was unused before is kept, and keeps alive what it mentions.
// Uses inside the removed spans, which are sorted, do not count.
func orphans(lines splice.Lines, removed []splice.Edit, sigil byte, lostUses []int) []splice.Edit {
	if len(lostUses) == 0 {
		return nil
	}
	c := takeCensus(lines.Text, removed, sigil)
	suspects := c.suspects(lines.Text, sigil, lostUses)
	// Only uses from outside the suspects are left in the census, so cycles keep nothing alive.
	var alive []int
	for number := range suspects {
		if c.of(number).uses > 0 {
			alive = append(alive, number)
		}
	}
	for i := 0; i < len(alive); i++ {
		alive = append(alive, suspects[alive[i]].mentions...)
		delete(suspects, alive[i])
	}
	var removals []splice.Edit
	for _, s := range suspects {
		removals = append(removals, lines.Remove(s.start, s.end))
	}
	return removals
}

// suspects follows the numbers through their definitions, and takes the uses there off the census.
func (c *census) suspects(text string, sigil byte, numbers []int) map[int]suspect {
	found := map[int]suspect{}
	for i := 0; i < len(numbers); i++ {
		u := *c.of(numbers[i])
		if _, seen := found[numbers[i]]; seen || u.rooted || u.defined == 0 {
			continue
		}
		body := int(u.defined)
		s := suspect{start: body - 1, end: bracketEnd(text, body)}
		if sigil == groupSigil {
			s.start = strings.LastIndex(text[:body], "attributes")
		}
		s.mentions = numbersIn(nil, text[body:s.end], sigil)
		for _, number := range s.mentions {
			c.of(number).uses--
		}
		found[numbers[i]], numbers = s, append(numbers, s.mentions...)
	}
	return found
}
