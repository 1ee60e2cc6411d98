package ir

import (
	"math"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/parallel"
)

// item is a top-level definition other than a numbered metadata node.
type item struct {
	span      Span
	name      Span // the first global that it names
	lastGroup Span // its last brackets: the body, if it defines a function
}

// The classes of item, which are read in different steps.
const (
	symbolItem = iota
	typeItem
	targetItem
	comdatItem
	otherItem
	itemClasses
)

func classOf(definition string) int {
	switch definition[0] {
	case '@':
		return symbolItem
	case '%':
		return typeItem
	case 't':
		return targetItem
	case '$':
		return comdatItem
	}
	if strings.HasPrefix(definition, "define") || strings.HasPrefix(definition, "declare") {
		return symbolItem
	}
	return otherItem
}

func sortItems(outlines []outline) (items [itemClasses][]item) {
	for class := range items {
		lists := make([][]item, len(outlines))
		for i := range outlines {
			lists[i] = outlines[i].items[class]
		}
		items[class] = slices.Concat(lists...)
	}
	return items
}

// outline is what a scan finds in a stretch of text without decoding it.
type outline struct {
	first, stop int // where its first definition starts, and the one after its last
	items       [itemClasses][]item
	nodes       []Node
	uses        uses
	expressions bool // one of the nodes is a DIExpression
	err         error
}

// uses is what a scan notes of the text that it skips.
type uses struct {
	nodes      []uint64 // a set of node numbers
	farNodes   []int64  // those too large for it
	globals    []uint32 // the offset of each "@"
	intrinsics []Span
	star       bool
	// namedInline tells of a node in place whose fields have names.
	namedInline bool
}

const (
	maxNodeNumber = math.MaxUint32
	outlineGrain  = 256 << 10
)

func (u *uses) addNode(l *lexer, start, end int) {
	number := l.decimal(start+1, end, maxNodeNumber)
	if word := int(number / 64); word < len(u.nodes) {
		u.nodes[word] |= 1 << (number % 64)
	} else {
		u.farNodes = append(u.farNodes, number)
	}
}

func (u *uses) addGlobal(text string, start int) {
	u.globals = push(u.globals, uint32(start))
	if strings.HasPrefix(text[start:], "@llvm.") {
		u.intrinsics = append(u.intrinsics, makeSpan(start, skipName(text, start+1)))
	} else if strings.HasPrefix(text[start:], `@"llvm.`) {
		u.intrinsics = append(u.intrinsics, makeSpan(start, skipString(text, start+1)))
	}
}

// scanOutline cuts the text at lines that look like the start of a definition and scans the
// stretches in parallel. A cut that proves to be inside a definition is scanned again.
func (m *Module) scanOutline(head outline) ([]outline, error) {
	start := len(m.Text) - len(strings.TrimPrefix(m.Text, "\uFEFF"))
	if head.stop == 0 || head.err != nil {
		return m.scanFrom(start)
	}
	rest, err := m.scanFrom(head.stop)
	return append([]outline{head}, rest...), err
}

func (m *Module) scanFrom(start int) ([]outline, error) {
	count, cuts := parallel.Batches(len(m.Text)-start, outlineGrain), []int{start}
	for i := 1; i < count; i++ {
		cuts = append(cuts, likelyDefinition(m.Text, max(cuts[i-1], start+(len(m.Text)-start)/count*i)))
	}
	cuts = append(cuts, len(m.Text))
	outlines := make([]outline, count)
	_ = parallel.Each(count, func(i int) error { // an error counts only once its cut is known to be right
		outlines[i] = m.scanStretch(cuts[i], cuts[i+1])
		return nil
	})
	for i := range outlines {
		if i > 0 && outlines[i].first != outlines[i-1].stop {
			outlines[i] = m.scanStretch(outlines[i-1].stop, cuts[i+1])
		}
		if outlines[i].err != nil {
			return nil, outlines[i].err
		}
	}
	return outlines, nil
}

func likelyDefinition(text string, from int) int {
	for {
		length := strings.IndexByte(text[from:], '\n')
		if length < 0 {
			return len(text)
		}
		from += length + 1
		if c := byteAt(text, from); c == '!' || c == '@' || strings.HasPrefix(text[from:], "define ") {
			return from
		}
	}
}

type scanner struct {
	lexer
	*outline
}

func (m *Module) scanStretch(from, until int) outline {
	o := outline{first: from, stop: from}
	m.extendOutline(&o, until)
	return o
}

// extendOutline adds the definitions that start before an offset.
func (m *Module) extendOutline(o *outline, until int) {
	defer m.catch(&o.err)
	o.uses.nodes = append(o.uses.nodes, make([]uint64, len(m.Text)/(8*64)+16-len(o.uses.nodes))...)
	s := scanner{lexer{text: m.Text}, o}
	s.seek(o.stop)
	for s.kind != tokenEnd && s.start < until {
		switch {
		case !s.atDefinition():
			s.notDefinition()
		case s.kind == tokenNode:
			if o.nodes == nil {
				const typicalNodeBytes = 48
				o.nodes = make([]Node, 0, (until-s.start)/typicalNodeBytes+1)
			}
			s.node()
		default:
			s.item()
		}
	}
	o.stop = s.start
}

func (s *scanner) atDefinition() bool {
	switch s.kind {
	case tokenNode, tokenGlobal, tokenLocal, tokenComdat, tokenMetaName, tokenSummary:
		return s.peek() == '='
	case tokenWord:
		switch s.token() {
		case "define", "declare", "attributes", "source_filename", "module", "deplibs", "uselistorder",
			"uselistorder_bb":
			return true
		case "target":
			return s.peek() != '('
		}
		return false
	default:
		return false
	}
}

func (s *scanner) notDefinition() {
	switch s.kind {
	case tokenNode, tokenGlobal, tokenLocal, tokenComdat, tokenMetaName, tokenSummary:
		s.next()
		s.expected("'='")
	default:
		s.expected("a definition, such as 'define', 'declare', '@name =' or '!0 ='")
	}
}

func (s *scanner) node() {
	start := s.start
	node := Node{Number: uint32(s.decimal(start+1, s.end, maxNodeNumber))}
	s.next()
	s.next()
	node.Distinct = s.acceptWord("distinct")
	node.Kind = makeSpan(s.start+1, s.end)
	opening := tokenKind('(')
	switch {
	case s.kind == '!':
		opening = '{'
	case s.atWord("metadata"):
		fail(s.start, "this is the metadata syntax of LLVM 3.5 and earlier; irdl reads 3.7 and later")
	case s.kind != tokenMetaName:
		s.expected("a metadata node")
	case s.token() == "!DIExpression":
		s.expressions = true
	}
	if s.next(); s.kind != opening {
		s.expect(opening)
	}
	s.skipGroup(&s.uses)
	node.Span = s.since(start)
	s.nodes = push(s.nodes, node)
}

func (s *scanner) item() {
	start := s.start
	var it item
	for first := true; first || s.kind != tokenEnd && !s.atDefinition(); first = false {
		switch s.kind {
		case '(', '[', '{':
			opening := s.start
			s.skipGroup(&s.uses)
			it.lastGroup = s.since(opening)
			continue
		case ')', ']', '}':
			fail(s.start, "this '%s' closes nothing", s.token())
		case tokenGlobal:
			if it.name.End == 0 {
				it.name = makeSpan(s.start, s.end)
			}
		case tokenNode:
			s.uses.addNode(&s.lexer, s.start, s.end)
		case '*':
			s.uses.star = true
		default:
		}
		s.next()
	}
	it.span = s.since(start)
	class := classOf(s.text[start:])
	s.items[class] = push(s.items[class], it)
}
