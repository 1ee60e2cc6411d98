package facts

import (
	"strconv"
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// traitRow holds the ids of a trait's name and value.
type traitRow struct {
	*ir.Trait
	name, value value.ID
}

// eachTrait visits the traits of one kind on globals and instructions, with groups resolved,
// and on constants too if they can have that kind.
func (x *extractor) eachTrait(kind ir.TraitKind, visit func(owner value.ID, slot int32, trait *traitRow)) {
	each := func(owner value.ID, use ir.TraitUse) {
		if int(use.Trait) >= len(x.memo.meanings[kind]) {
			x.memo.meanings[kind] = x.traitMeanings(kind)
		}
		for _, trait := range x.memo.meanings[kind][use.Trait] {
			visit(owner, use.Slot, trait)
		}
	}
	ownerOf := func(use *ir.TraitUse) ir.Ref { return use.Owner }
	for _, use := range ofGlobals(x, x.Traits, ownerOf) {
		if use.Owner.Kind() != ir.KindGlobal || !x.merged(use.Owner) {
			each(x.numbered(use.Owner), use)
		}
	}
	for _, use := range ofItems(x, x.code.Traits, ownerOf) {
		each(x.numbered(use.Owner), use)
	}
	if kind == ir.Attribute || kind == ir.StringAttribute {
		return
	}
	for id, c := range x.constants() {
		for _, use := range c.Traits {
			each(id, use)
		}
	}
}

// traitMeanings holds, by kind and then for each trait, those of that kind that it stands for: itself, or a group's members.
type traitMeanings [ir.AttachmentName + 1][][]*traitRow

// traitMeanings returns those of a kind for all the traits that the reader has met.
func (x *extractor) traitMeanings(kind ir.TraitKind) [][]*traitRow {
	x.interning.Lock()
	defer x.interning.Unlock()
	meanings, traits := x.module.meanings[kind], x.AllTraits()
	traits = traits[len(meanings):]
	meanings = append(meanings, make([][]*traitRow, len(traits))...)
	groups := map[string][]*ir.Trait{}
	for _, trait := range traits {
		switch trait.Kind {
		case kind:
			content := x.text(trait.Value)
			if !trait.Quoted {
				content = x.numberOrWord(trait.Value)
			}
			meanings[trait.ID] = []*traitRow{{trait, x.word(trait.Name), content}}
		case ir.Group:
			groups[trait.Value] = append(groups[trait.Value], trait)
		default:
		}
	}
	for i := 0; i < len(x.Groups) && len(groups) > 0; i++ {
		for _, use := range groups[strconv.Itoa(x.Groups[i].Number)] {
			for _, member := range x.Groups[i].Traits {
				meanings[use.ID] = append(meanings[use.ID], meanings[member.ID]...)
			}
		}
	}
	x.module.meanings[kind] = meanings
	return meanings
}

func flagRows(x *extractor) {
	x.eachTrait(ir.Flag, func(owner value.ID, _ int32, trait *traitRow) { x.addOnce(owner, trait.name) })
	names := [...]string{"packed", "scalable", "vararg"}
	for id, t := range x.types() {
		for i, set := range [...]bool{t.Packed, t.Scalable, t.Vararg} {
			if set {
				x.add(id, x.word(names[i]))
			}
		}
	}
}

func propertyRows(x *extractor) {
	x.eachTrait(ir.Property, func(owner value.ID, _ int32, trait *traitRow) { x.addOnce(owner, trait.name, trait.value) })
	stated := func(owner value.ID, name, text string) {
		if text != "" {
			x.add(owner, x.word(name), x.text(text))
		}
	}
	if x.scope.itself {
		stated(x.self(), "source_filename", x.SourceFilename)
	}
	if x.scope.itself && !x.DataLayout.Implied {
		stated(x.self(), "datalayout", x.DataLayout.Text)
	}
	for id, g := range x.globals() {
		if g.Span.End == 0 {
			stated(id, "linkage", g.Linkage)
		}
	}
	for id, t := range x.types() {
		stated(id, "name", t.Name)
		stated(id, "parameters", strings.Join(t.Integers, ", "))
	}
}

func headerPartRows(x *extractor) {
	for id := range x.globals() {
		position := 0
		parts, err := x.Parts(x.ref(ir.KindGlobal, id))
		x.fail(err)
		for _, part := range parts {
			if name := headerPartName(part); name != "" {
				x.add(id, x.number(position), x.word(name))
				position++
			}
		}
	}
}

func headerPartName(part ir.Part) string {
	switch {
	case part.Kind == ir.PartType:
		return "type"
	case part.Kind == ir.PartArguments:
		return "parameters"
	case part.Kind == ir.PartAttachment:
		return "attachment"
	case part.Kind != ir.PartTrait:
		return ""
	case part.Trait.Kind == ir.Flag || part.Trait.Kind == ir.Property:
		return part.Name
	case part.Slot == ir.ReturnSlot:
		return "result attribute"
	case part.Slot == ir.FunctionSlot:
		return "attribute"
	}
	return ""
}

func aggregateIndexRows(x *extractor) {
	x.eachTrait(ir.AggregateIndex, func(owner value.ID, position int32, trait *traitRow) {
		x.add(owner, x.number(int(position)), trait.value)
	})
}

func (x *extractor) slot(slot int32) value.ID {
	switch slot {
	case ir.FunctionSlot:
		return x.word("function")
	case ir.ReturnSlot:
		return x.word("return")
	}
	return x.number(int(slot))
}

func (x *extractor) addAttribute(owner value.ID, slot int32, trait *traitRow) {
	x.addOnce(owner, x.slot(slot), trait.name, trait.value)
}

func attributeRows(x *extractor) { x.eachTrait(ir.Attribute, x.addAttribute) }

func stringAttributeRows(x *extractor) { x.eachTrait(ir.StringAttribute, x.addAttribute) }

func attributeArgRows(x *extractor) {
	x.eachTrait(ir.Attribute, func(owner value.ID, slot int32, trait *traitRow) {
		switch {
		case trait.Type != 0:
			x.addOnce(owner, x.slot(slot), trait.name, x.number(0), trait.value)
		case trait.Value != "":
			for i, argument := range splitArguments(trait.Value) {
				x.addOnce(owner, x.slot(slot), trait.name, x.number(i), x.numberOrWord(argument))
			}
		}
	})
}

// splitArguments splits a text at the commas that are outside parentheses.
func splitArguments(text string) (arguments []string) {
	start, depth := 0, 0
	for i, c := range text {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			arguments, start = append(arguments, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(arguments, strings.TrimSpace(text[start:]))
}

func typeAttributeRows(x *extractor) {
	x.eachTrait(ir.Attribute, func(owner value.ID, slot int32, trait *traitRow) {
		if trait.Type != 0 {
			x.addOnce(owner, x.slot(slot), trait.name, x.id(trait.Type))
		}
	})
}

func attachmentOwner(a *ir.Attachment) ir.Ref { return a.Owner }

func (x *extractor) globalAttachments() []ir.Attachment {
	return ofGlobals(x, x.Attachments, attachmentOwner)
}

func attachmentRows(x *extractor) {
	for _, attachments := range [...][]ir.Attachment{x.globalAttachments(), ofItems(x, x.code.Attachments, attachmentOwner)} {
		for _, a := range attachments {
			if a.Owner.Kind() != ir.KindGlobal || !x.merged(a.Owner) {
				x.addOnce(x.numbered(a.Owner), x.word(x.Trait(a.Name).Name), x.id(a.Node))
			}
		}
	}
	dbg := x.word("dbg")
	for id, inst := range x.insts() {
		if inst.Location != 0 {
			x.add(id, dbg, x.id(inst.Location))
		}
	}
}
