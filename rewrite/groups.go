package rewrite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/ir"
)

// newGroups holds the attribute groups by their content. A group is never changed,
// since others may use it: its user moves to a group with fewer attributes.
type newGroups struct {
	contents map[int][]string
	numbers  map[string]int
	next     int
	added    []definition
}

func (e *editor) indexGroups() {
	g := &e.groups
	g.contents, g.numbers = map[int][]string{}, map[string]int{}
	for _, group := range e.module.Groups {
		for _, trait := range group.Traits {
			g.contents[group.Number] = append(g.contents[group.Number], trait.Text)
		}
		g.next = max(g.next, group.Number+1)
	}
	for _, group := range slices.Backward(e.module.Groups) {
		g.numbers[strings.Join(g.contents[group.Number], " ")] = group.Number
	}
	// LLVM reads a group that is used but not defined as empty; a new one must not take its number.
	for _, number := range numbersIn(nil, e.module.Text, groupSigil) {
		g.next = max(g.next, number+1)
	}
}

// groupAt returns the attributes of the group that a part names.
func (e *editor) groupAt(part ir.Part) []string {
	if e.groups.contents == nil {
		e.indexGroups()
	}
	number, _ := numberAfter(e.module.Text, int(part.Span.Start))
	return e.groups.contents[number]
}

func (e *editor) editGroupUse(part ir.Part, wishes map[string]*attributeEdit) {
	g := &e.groups
	var (
		kept  []string
		cause *row
	)
	for _, attribute := range e.groupAt(part) {
		if wish := wishes[attributeName(attribute)]; wish == nil || wish.keeps(attribute) {
			kept = append(kept, attribute)
		} else {
			cause = wish.row
		}
	}
	switch content := strings.Join(kept, " "); {
	case cause == nil:
	case content == "":
		e.cut(cause, part.Span)
	default:
		if _, ok := g.numbers[content]; !ok {
			g.added = append(g.added, definition{cause, fmt.Sprintf("attributes #%d = { %s }", g.next, content)})
			g.numbers[content] = g.next
			g.next++
		}
		e.write(cause, part.Span, "#"+strconv.Itoa(g.numbers[content]))
	}
}

func (e *editor) writeGroups() {
	for _, group := range e.groups.added {
		e.add(group.row, e.lines.After(int(e.module.Groups[len(e.module.Groups)-1].Span.End), group.text))
	}
}
