package rewrite

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// This file makes terminators lead where the routes of their edges do.

// survives reports whether an edge is still there once its terminator is deleted or replaced.
func (e *editor) survives(way edge) bool {
	if e.goneWith(e.terminator(way.from)) == nil {
		return true
	}
	found := false
	if replacement := e.replacementOfTerminator(way.from); replacement != nil {
		walk(replacement.Text, "", func(_ string, to token) { found = found || symbol(to.text) == e.newName(way.to) })
	}
	return found
}

// replacementOfTerminator returns the splice of an edit.replace that ends a block with some branch, or nil.
func (e *editor) replacementOfTerminator(block ir.Ref) *splice.Edit {
	for _, index := range e.flow.passages[block] {
		if edit := &e.edits[index]; e.origins[edit.Origin] == e.gone.get(e.terminator(block)) {
			return edit
		}
	}
	return nil
}

// rerouteReplacement sends the branches of a terminator's new text through the blocks on their edges.
func (e *editor) rerouteReplacement(replacer *row, routes []*route) {
	names := map[string]string{}
	for _, route := range routes {
		switch {
		case route.steered != nil && route.steered.relation == replacesUses && route.label == "":
		case route.steered != nil || !e.survives(route.edge):
			e.clash(replacer, route.cause)
		case route.label != "":
			names[e.newName(route.to)] = route.label
		}
	}
	if replacement := e.replacementOfTerminator(routes[0].from); replacement != nil {
		var edits []splice.Edit
		walk(replacement.Text, "", func(_ string, to token) {
			if name, ok := names[symbol(to.text)]; ok {
				edits = append(edits, splice.Edit{Start: to.start, End: to.end(), Text: name})
			}
		})
		replacement.Text = splice.Apply(replacement.Text, edits)
	}
}

// destination returns the name that a terminator has for an edge in the output, or "" if it has lost the edge.
func (e *editor) destination(way edge) string {
	switch route, with := e.flow.routes[way], e.uses.replaced[way.to]; {
	case route != nil && route.label != "":
		return route.label
	case route != nil && route.steered != nil && route.target == 0:
		return ""
	case route != nil && route.steered != nil:
		return e.newName(route.target)
	case with != nil && with.spell == nil: // the use is a fault
		return ""
	case with != nil:
		return e.textOf(use{with: with})
	}
	return e.newName(way.to)
}

// reroute edits a terminator of the input.
func (e *editor) reroute(routes []*route) {
	from := routes[0].from
	parts, successors := e.parts(routes[0].cause, e.terminator(from)), e.successorsOf(from)
	labels := slices.DeleteFunc(slices.Clone(parts), func(part ir.Part) bool { return part.Kind != ir.PartLabel })
	if i := slices.IndexFunc(routes, func(r *route) bool { return r.target == 0 }); i >= 0 {
		labels = e.dropLabels(routes[i].steered, from, parts, labels)
	}
	for _, label := range labels {
		if route := e.flow.routes[edge{from, successors[label.Slot]}]; route != nil && (route.label != "" || route.steered != nil) {
			if route.target == 0 {
				e.needBlock(route)
			}
			e.write(route.cause, label.Value, e.destination(route.edge))
		}
	}
}

// dropLabels takes the dropped edges out of a terminator, and returns the labels that are left in place.
// Of those, a dropped one leads to a block that is unreachable.
func (e *editor) dropLabels(r *row, block ir.Ref, parts, labels []ir.Part) []ir.Part {
	terminator, successors := e.terminator(block), e.successorsOf(block)
	dropped := func(label ir.Part) bool {
		route := e.flow.routes[edge{block, successors[label.Slot]}]
		return route != nil && route.target == 0
	}
	kept := slices.DeleteFunc(slices.Clone(labels), dropped)
	jump := func(label ir.Part) string {
		way := edge{block, successors[label.Slot]}
		if route := e.flow.routes[way]; route == nil || route.steered == nil && route.label == "" {
			return e.jump(r, terminator, e.source(label.Value))
		}
		return e.jump(r, terminator, e.destination(way))
	}
	switch op := e.op(terminator); {
	case op == ir.OpCatchSwitch:
		e.fail(r, "a catchswitch cannot lose an edge; use edit.replace")
		return nil
	case len(kept) == 0 && !op.IsCall():
		e.write(r, e.span(terminator), "unreachable"+e.locationOf(r, terminator))
		return nil
	case op == ir.OpBr:
		e.write(r, e.span(terminator), jump(kept[0]))
		return nil
	case op == ir.OpSwitch:
		e.attach(r, terminator, parts, "prof", "")
		values := slices.DeleteFunc(slices.Clone(parts), func(part ir.Part) bool { return part.Kind != ir.PartOperand })
		for _, label := range labels[1:] {
			if dropped(label) {
				e.add(r, e.lines.Remove(int(values[label.Slot].Span.Start), int(label.Value.End)))
			}
		}
		return append(labels[:1], slices.DeleteFunc(kept, func(label ir.Part) bool { return label.Slot == 0 })...)
	case op == ir.OpInvoke && dropped(labels[1]):
		if dropped(labels[0]) {
			e.needBlock(e.flow.routes[edge{block, successors[0]}])
		}
		e.invokeToCall(r, terminator, parts, labels, jump(labels[0]))
		return nil
	}
	return labels
}

func (e *editor) invokeToCall(r *row, invoke ir.Ref, parts, labels []ir.Part, jump string) {
	body := e.body(invoke)
	var callEnd, previous token
	for t := range tokens(e.module.Text[:labels[0].Value.Start], int(body.Start)) {
		if t.text == "to" {
			callEnd = previous
		}
		previous = t
	}
	e.write(r, ir.Span{Start: body.Start, End: body.Start + uint32(len("invoke"))}, "call")
	e.write(r, spanOf(callEnd.end(), int(labels[1].Value.End)), "")
	e.attach(r, invoke, parts, "prof", "")
	e.appendCode(r, e.parent(invoke), []string{jump})
}

// jump returns a branch that stands in for a terminator, with its place in the source and its hints for a loop.
func (e *editor) jump(r *row, terminator ir.Ref, to string) string {
	attachments, known := e.flow.jumpAttachments[terminator]
	if !known {
		attachments = e.locationOf(r, terminator)
		if strings.Contains(e.module.Slice(e.span(terminator)), "!llvm.loop") {
			for _, part := range e.parts(r, terminator) {
				if part.Kind == ir.PartAttachment && part.Name == "llvm.loop" {
					attachments += ", " + e.source(part.Span)
				}
			}
		}
		e.flow.jumpAttachments[terminator] = attachments
	}
	return "br label " + to + attachments
}
