package rewrite

import "github.com/irdl/irdl/ir"

func (e *editor) editAttachments() {
	for _, rows := range e.byFirstCell(setsAttachment, dropsAttachment) {
		ref := e.editableTarget(rows, ir.KindInst, ir.KindGlobal)
		if ref == 0 {
			continue
		}
		parts := e.parts(rows[0], ref)
		for _, r := range rows {
			name, node := e.values.Text(r.cells[1]), ""
			if r.relation == setsAttachment {
				node = e.fragment(r, r.cells[2], e.function(ref))
			}
			if e.claim(r, subject{entity: ref, aspect: "attachment", name: name}, node) {
				e.attach(r, ref, parts, name, node)
			}
		}
	}
}

// attach leaves an owner with one attachment of a name, or with none if the node is "".
func (e *editor) attach(r *row, owner ir.Ref, parts []ir.Part, name, node string) {
	place, separator := e.attachmentPlace(owner, parts)
	for _, part := range parts {
		switch {
		case part.Kind != ir.PartAttachment || part.Name != name:
		case node == "":
			e.cut(r, e.withComma(owner, part.Span))
		default:
			e.write(r, part.Value, node)
			node = ""
		}
	}
	if node != "" {
		e.write(r, emptyAt(place), separator+metadataName(name)+" "+node)
	}
}

// attachmentPlace returns where a further attachment goes, and what precedes each attachment.
func (e *editor) attachmentPlace(owner ir.Ref, parts []ir.Part) (place uint32, separator string) {
	span := e.span(owner)
	if owner.Kind() == ir.KindInst {
		return span.End, ", "
	}
	switch global := e.module.Globals[owner.Index()]; {
	case global.Kind != ir.Function:
		if attributes := attributesAt(parts, ir.FunctionSlot); len(attributes) > 0 {
			return e.endBefore(attributes[0].Span.Start), ", "
		}
		return span.End, ", "
	case global.Defined():
		return e.endBefore(global.Body.Start), " "
	}
	return span.Start + uint32(len("declare")), " "
}
