package rewrite

import (
	"cmp"
	"context"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// Flaw is a reason why the result of a rewrite is invalid.
type Flaw struct {
	Entity ir.Ref
	// Other is what Entity is at odds with, or Entity itself.
	Other   ir.Ref
	Message string
}

// Charge is a flaw with the edits of one stage that are nearest to it.
type Charge struct {
	Flaw
	Stage int
	// Distance is 0 if the edits wrote the flawed entity, and grows as they lie further from it.
	Distance int

	edits []splice.Edit
}

// Blame finds the edits behind a flaw of the result. Of those that are equally near, it takes the latest stage's.
func (c Changes) Blame(result *ir.Module, flaw Flaw) Charge {
	const mostEdits = 3
	for distance, spans := range surroundings(result, flaw) {
		for stage, changes := range slices.Backward(c) {
			charge := Charge{Flaw: flaw, Stage: stage, Distance: distance}
			for _, span := range spans {
				for _, edit := range splice.Within(changes, int(span.Start), int(span.End)) {
					isNew := !slices.ContainsFunc(charge.edits, func(other splice.Edit) bool { return other.Origin == edit.Origin })
					if isNew && touches(edit, span) {
						charge.edits = append(charge.edits, edit)
					}
					if len(charge.edits) == mostEdits {
						return charge
					}
				}
			}
			if len(charge.edits) > 0 {
				return charge
			}
		}
	}
	stage := slices.IndexFunc(c, func(changes []splice.Edit) bool { return len(changes) > 0 })
	return Charge{flaw, stage, len(result.Text), c[stage][:1]}
}

// surroundings returns the places where an edit may have caused a flaw, the likeliest first.
func surroundings(result *ir.Module, flaw Flaw) [][]ir.Span {
	own, other := textOf(result, flaw.Entity), textOf(result, flaw.Other)
	rings := [][]ir.Span{own, other}
	var terminators, function []ir.Span
	if owner := Owner(result, flaw.Entity); owner.Kind() == ir.KindGlobal {
		code, _ := result.Code() // the flaw was found in it
		first, end := code.BlocksOf(owner)
		for _, block := range code.Blocks[first:end] {
			terminators = append(terminators, code.Insts[block.End-1].Span)
		}
		function = []ir.Span{result.Globals[owner.Index()].Span}
		own = append(textOf(result, owner), own...)
	}
	nodes := nodesBehind(result, slices.Concat(own, other))
	if flaw.Other.Kind() == ir.KindNode {
		return slices.Concat(rings, nodes, [][]ir.Span{function})
	}
	return slices.Concat(rings, [][]ir.Span{terminators, function}, nodes)
}

// textOf returns where an entity is written: the header of a function, and the named metadata and comdats of the module.
func textOf(module *ir.Module, ref ir.Ref) (spans []ir.Span) {
	switch ref.Kind() {
	case ir.KindGlobal:
		return []ir.Span{headerOf(&module.Globals[ref.Index()])}
	case ir.KindModule:
		for _, named := range module.NamedMetadata {
			spans = append(spans, named.Span)
		}
		for _, comdat := range module.Comdats {
			spans = append(spans, comdat.Span)
		}
		return spans
	}
	span, _ := module.Span(ref) // the code is decoded
	return []ir.Span{span}
}

// nodesBehind returns the nodes that some texts mention, then those that these mention, and so on.
func nodesBehind(module *ir.Module, spans []ir.Span) (rings [][]ir.Span) {
	const mostNodes = 1000 // before long, debug info leads everywhere
	seen := map[int]bool{}
	for len(spans) > 0 {
		var next []ir.Span
		for _, span := range spans {
			for _, number := range numbersIn(nil, module.Slice(span), nodeSigil) {
				if !seen[number] && len(seen) < mostNodes {
					seen[number], next = true, append(next, textOf(module, module.LookupNode(uint32(number)))...)
				}
			}
		}
		rings, spans = append(rings, next), next
	}
	return rings
}

// Owner returns the function of a parameter, block, instruction or record, and any other entity itself.
func Owner(module *ir.Module, ref ir.Ref) ir.Ref {
	code, _ := module.Code() // whoever holds such an entity has decoded it
	return cmp.Or((&editor{module: module, code: code}).function(ref), ref)
}

// Accuse words a charge against this stage's edits, with their rules.
func (o *Output) Accuse(ctx context.Context, result *ir.Module, charge Charge) (*diag.Message, error) {
	f := fault{text: "the edits make the module invalid: " + charge.Message}
	if spans := textOf(result, charge.Entity); charge.Entity.Kind() != ir.KindModule && spans[0].End > 0 {
		f.text += "\n  in: " + lineAt(result.Text, int(spans[0].Start))
	}
	for _, edit := range charge.edits {
		f.rows = append(f.rows, o.editor.origins[edit.Origin])
	}
	f.place = f.rows[0].place
	return o.editor.word(ctx, f)
}
