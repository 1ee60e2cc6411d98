package rewrite

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
)

// list is the fields or elements of a node or of named metadata.
type list struct {
	kind     string // such as "DISubprogram"; "" for a tuple
	text     string // that the offsets are in
	elements []element
	closing  int
	// slice returns a piece of the text as it goes to the output.
	slice func(start, end int) string
}

func (e *editor) listAt(body int) list {
	l := list{text: e.module.Text, slice: func(start, end int) string { return e.source(spanOf(start, end)) }}
	l.elements, l.closing = elements(l.text, body)
	return l
}

func (e *editor) listOf(node ir.Ref) list {
	if node.Kind() == ir.KindNode {
		l := e.listAt(int(e.span(node).Start))
		l.kind = e.module.Slice(e.module.Nodes[node.Index()].Kind)
		return l
	}
	l := list{text: e.module.Inline(node).Spelling}
	l.kind = kindOf(l.text)
	l.elements, l.closing = elements(l.text, 0)
	l.slice = func(start, end int) string { return l.text[start:end] }
	// Substitutions are known by their places in the module, so take the list from one of them.
	if with := e.uses.replaced[node]; with != nil && with.firstUse.End > 0 {
		inPlace := e.listAt(int(with.firstUse.Start))
		inPlace.kind = l.kind
		return inPlace
	}
	return l
}

// find returns the position of a field by name or of an element by index, or -1.
func (l list) find(name string, index int64, indexed bool) int {
	if !indexed {
		return slices.IndexFunc(l.elements, func(el element) bool { return el.name == name && name != "" })
	}
	if index < 0 || index >= int64(len(l.elements)) || l.elements[index].name != "" {
		return -1
	}
	return int(index)
}

// content returns the span of all the elements.
func (l list) content() ir.Span {
	if len(l.elements) == 0 {
		return spanOf(l.closing, l.closing)
	}
	return spanOf(l.elements[0].start, l.elements[len(l.elements)-1].end)
}

// item is an element of an edited list.
type item struct {
	row       *row // that wrote it
	name      string
	separator string // before it
	text      string
}

func joinItems(items []item) string {
	size := 0
	for _, it := range items {
		size += len(it.separator) + len(it.text)
	}
	var out strings.Builder
	out.Grow(size)
	for _, it := range items {
		out.WriteString(it.separator)
		out.WriteString(it.text)
	}
	return out.String()
}

// spell reports whether some items make up a text.
func spell(items []item, text string) bool {
	for _, it := range items {
		rest, separated := strings.CutPrefix(text, it.separator)
		rest, same := strings.CutPrefix(rest, it.text)
		if text = rest; !separated || !same {
			return false
		}
	}
	return text == ""
}
