package emit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/ir"
)

// metadataFirst returns a module's text, without its summary, with most of its metadata before its first body, or else nil.
// LLVM makes a placeholder for each node that is used before it is defined, and these take a third of its time to read debug info.
func metadataFirst(m *ir.Module) llvm.Text {
	first := slices.IndexFunc(m.Globals, func(g ir.Global) bool { return g.Body.End != 0 })
	if first < 0 {
		return nil
	}
	start := m.Globals[first].Span.Start
	var moved []ir.Span
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if node.Span.Start < start || !mayComeFirst(m, node) {
			continue
		}
		if span, last := withRestOfLine(m, node.Span), len(moved)-1; last >= 0 && moved[last].End == span.Start {
			moved[last].End = span.End
		} else {
			moved = append(moved, span)
		}
	}
	if moved == nil {
		return nil
	}
	cuts := slices.Concat([]ir.Span{{Start: start, End: start}}, moved, summarySpans(m))
	slices.SortStableFunc(cuts, func(a, b ir.Span) int { return cmp.Compare(a.Start, b.Start) })
	rest := around(m, cuts)
	text := llvm.Text{rest[0]}
	for _, span := range moved {
		text = append(text, m.Slice(span))
	}
	return append(append(text, "\n"), rest[1:]...)
}

// mayComeFirst reports whether a node is known to mean the same wherever it is defined.
// A DIAssignID does not: LLVM drops the attachments that come after its definition.
func mayComeFirst(m *ir.Module, node *ir.Node) bool {
	switch m.NodeKind(node) {
	case "DILocation", "DILocalVariable", "DILabel", "DILexicalBlock", "DILexicalBlockFile", "DISubprogram", "DINamespace", "DIFile",
		"DICompileUnit", "DIImportedEntity", "DIGlobalVariable", "DIGlobalVariableExpression", "DIBasicType", "DIDerivedType",
		"DICompositeType", "DISubroutineType", "DISubrange", "DIEnumerator", "DITemplateTypeParameter", "DITemplateValueParameter", "tuple":
		return strings.IndexByte(m.Slice(node.Span), '@') < 0 // a global would then be used before it is defined
	}
	return false
}

// withRestOfLine extends a span over the blanks, the comment and the line end that follow it.
func withRestOfLine(m *ir.Module, span ir.Span) ir.Span {
	rest := strings.TrimLeft(m.Text[span.End:], " \t")
	if strings.HasPrefix(rest, ";") {
		line, _, _ := strings.Cut(rest, "\n")
		rest = rest[len(line):]
	}
	rest = strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")
	return ir.Span{Start: span.Start, End: uint32(len(m.Text) - len(rest))}
}

// around returns the text before, between and after some spans, which are in order.
func around(m *ir.Module, spans []ir.Span) (text llvm.Text) {
	var from uint32
	for _, span := range spans {
		text, from = append(text, m.Text[from:span.Start]), span.End
	}
	return append(text, m.Text[from:])
}
