package ir

import (
	"math/bits"
	"slices"
)

// numberNodes indexes the metadata nodes and checks that all that are mentioned are defined.
func (m *Module) numberNodes(outlines []outline) {
	count := 0
	for _, o := range outlines {
		count += len(o.nodes)
	}
	m.Nodes = makeLarge[Node](count)[:0]
	m.nodeNumbers = numbering{dense: make([]Ref, 0, count), denseLimit: int64(len(m.Text) / 4)}
	for _, o := range outlines {
		m.Nodes = append(m.Nodes, o.nodes...)
	}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if m.nodeNumbers.get(int64(node.Number)) != 0 {
			fail(int(node.Span.Start), "!%d is defined twice", node.Number)
		}
		m.nodeNumbers.set(int64(node.Number), MakeRef(KindNode, i))
	}
	for _, o := range outlines {
		m.numberedExpressions = m.numberedExpressions || o.expressions
		if !m.definesAll(&o.uses) {
			m.eachNodeNumber(makeSpan(o.first, o.stop), func(at Span, number int64) bool {
				if m.nodeNumbers.get(number) == 0 {
					fail(int(at.Start), "undefined metadata !%d", number)
				}
				return true
			})
		}
	}
}

func (m *Module) definesAll(u *uses) bool {
	for i, word := range u.nodes {
		for ; word != 0; word &= word - 1 {
			if m.nodeNumbers.get(int64(i*64+bits.TrailingZeros64(word))) == 0 {
				return false
			}
		}
	}
	return !slices.ContainsFunc(u.farNodes, func(number int64) bool { return m.nodeNumbers.get(number) == 0 })
}

// eachNodeNumber visits each "!12" in a span that starts and ends between tokens.
// It cannot fail, as the outline's scan has passed over the same text.
func (m *Module) eachNodeNumber(span Span, visit func(at Span, number int64) bool) {
	l := lexer{text: m.Text[:span.End]}
	for i := nextGroupStop(l.text, int(span.Start)); i < len(l.text); i = nextGroupStop(l.text, i) {
		switch start := i; l.text[i] {
		case '"':
			i = skipString(l.text, i)
		case ';', '/':
			i = skipComment(l.text, i)
		case '!':
			if i = skipDigits(l.text, i+1); i > start+1 && !visit(makeSpan(start, i), l.decimal(start+1, i, maxNodeNumber)) {
				return
			}
		default:
			i++
		}
	}
}
