package rewrite

import (
	"cmp"
	"slices"

	"github.com/irdl/irdl/ir"
)

// This file has what debug info must say once a global has another name or signature. The changes are
// substitutions, so they go along with a rule's own edits of the same nodes.

// describers returns the nodes that are attached to a global as its !dbg.
func (e *editor) describers(global ir.Ref) []ir.Ref {
	if e.debugNodes == nil {
		e.debugNodes = map[ir.Ref][]ir.Ref{}
		for _, attached := range e.module.Attachments {
			if e.module.Trait(attached.Name).Name == "dbg" && attached.Node.Kind() == ir.KindNode {
				e.debugNodes[attached.Owner] = append(e.debugNodes[attached.Owner], attached.Node)
			}
		}
	}
	return e.debugNodes[global]
}

func (e *editor) nodeKind(node ir.Ref) string {
	return e.module.Slice(e.module.Nodes[node.Index()].Kind)
}

// field returns the span of a field's value in a numbered node, and the numbered node that this is, if any.
func (e *editor) field(node ir.Ref, name string) (value ir.Span, target ir.Ref) {
	fields, _ := elements(e.module.Text, int(e.span(node).Start))
	i := slices.IndexFunc(fields, func(el element) bool { return el.name == name })
	if i < 0 {
		return value, 0
	}
	if number, end := numberAfter(e.module.Text, fields[i].value); end > 0 && e.module.Text[fields[i].value] == nodeSigil {
		target = e.module.LookupNode(uint32(number))
	}
	return spanOf(fields[i].value, fields[i].end), target
}

// withField returns the text of a node with a field set.
func withField(node, name, value string) string {
	fields, closing := elements(node, 0)
	if i := slices.IndexFunc(fields, func(el element) bool { return el.name == name }); i >= 0 {
		return node[:fields[i].value] + value + node[fields[i].end:]
	}
	if len(fields) > 0 {
		name = ", " + name
	}
	return node[:closing] + name + ": " + value + node[closing:]
}

func linkageName(global string) string { return ir.Quote(ir.Unquote(global[1:])) }

// renameInDebugInfo keeps the name in the source, and gives the new symbol as the linkage name.
func (e *editor) renameInDebugInfo(r *row, global ir.Ref, name string) {
	var nodes []ir.Ref
	for _, node := range e.describers(global) {
		_, variable := e.field(node, "var")
		if _, declaration := e.field(node, "declaration"); declaration != 0 && e.hasLinkageName(declaration, global) {
			nodes = append(nodes, declaration)
		}
		nodes = append(nodes, cmp.Or(variable, node))
	}
	for _, node := range nodes {
		span, _ := e.field(node, "linkageName")
		text := linkageName(name)
		if span.End == 0 {
			span, _ = e.field(node, "name")
			text = e.module.Slice(span) + ", linkageName: " + text
		}
		if span.End > 0 && e.claim(r, subject{entity: node, aspect: "linkage name"}, "") {
			e.uses.places = append(e.uses.places, use{span, &substitute{row: r, text: text, scope: global}})
		}
	}
}

func (e *editor) hasLinkageName(node, global ir.Ref) bool {
	span, _ := e.field(node, "linkageName")
	return span.End > 0 && ir.Unquote(e.module.Slice(span)) == ir.Unquote(e.global(global).Name)
}

// forbidDebuggerCalls marks a function that no longer takes what its source says, as LLVM does.
func (e *editor) forbidDebuggerCalls(r *row, function ir.Ref) {
	for _, subprogram := range e.describers(function) {
		if span, signature := e.field(subprogram, "type"); signature != 0 && e.nodeKind(signature) == "DISubroutineType" {
			e.uses.places = append(e.uses.places, use{span, &substitute{row: r, scope: function, spell: func() string {
				return e.nodeWithText(r, withField(e.source(e.body(signature)), "cc", "DW_CC_nocall"))
			}}})
		}
	}
}
