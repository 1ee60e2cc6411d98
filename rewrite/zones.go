package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
)

// This file writes properties and flags where LLVM reads them.

// zone is a stretch of a statement in which LLVM reads some properties and flags, in the order of settingOrder.
type zone int

const (
	leading         zone = iota // after the opcode, "define", "declare" or "="
	beforeOpcode                // of a call
	beforeOrdering              // of an atomic instruction
	afterParameters             // of a function
	afterAttributes             // of a function
	afterCommas                 // at the end of all else
	required                    // it is always written where it applies
)

// In settingOrder, "" stands for any other flag.
var settingOrder = strings.Split("linkage dso_local dso_preemptable visibility dll_storage thread_local unnamed_addr local_unnamed_addr "+
	"addrspace atomic weak  cc section partition code_model comdat align gc", " ")

func settingRank(name string) int {
	if rank := slices.Index(settingOrder, name); rank >= 0 {
		return rank
	}
	return slices.Index(settingOrder, "")
}

func (e *editor) zoneOf(owner ir.Ref, name string) zone {
	isFunction := owner.Kind() == ir.KindGlobal && e.global(owner).Kind == ir.Function
	switch name {
	case "predicate", "operation", "ordering", "failure_ordering", "constant":
		return required
	case "syncscope":
		return beforeOrdering
	case "tail", "musttail", "notail":
		return beforeOpcode
	case "unnamed_addr", "local_unnamed_addr", "addrspace":
		if isFunction {
			return afterParameters
		} else if owner.Kind() == ir.KindInst {
			return afterCommas
		}
	case "section", "partition", "code_model", "comdat", "align", "gc",
		"no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit":
		if isFunction {
			return afterAttributes
		}
		return afterCommas
	}
	return leading
}

func isSetting(part ir.Part) bool {
	return part.Kind == ir.PartTrait && (part.Trait.Kind == ir.Flag || part.Trait.Kind == ir.Property)
}

// editSettings makes the wishes of some zones. New words at one offset keep the order in which they are written,
// so it runs both before and after attributes are added.
func (e *editor) editSettings(first, last zone) {
	for _, owner := range slices.Sorted(maps.Keys(e.settings)) {
		if e.goneWith(owner) != nil {
			continue
		}
		for _, wish := range slices.SortedFunc(maps.Values(e.settings[owner]), func(a, b setting) int {
			return cmp.Or(cmp.Compare(settingRank(a.name), settingRank(b.name)), cmp.Compare(a.name, b.name))
		}) {
			if in := e.zoneOf(owner, wish.name); in >= first && in <= last {
				e.editSetting(owner, wish, in)
			}
		}
	}
}

func (e *editor) editSetting(owner ir.Ref, wish setting, in zone) {
	r, parts := wish.row, e.parts(wish.row, owner)
	old := slices.IndexFunc(parts, func(part ir.Part) bool { return isSetting(part) && part.Name == wish.name })
	switch {
	case parts == nil:
	case wish.name == "constant" && owner.Kind() == ir.KindGlobal && e.global(owner).Kind == ir.Variable:
		content, _ := findPart(parts, ir.PartType, 0)
		word := tokenBefore(e.module.Text, int(e.span(owner).Start), int(content.Span.Start))
		e.write(r, spanOf(word.start, word.end()), cmp.Or(wish.text, "global"))
	case old >= 0 && wish.text != "":
		e.write(r, parts[old].Span, wish.text)
	case old >= 0 && in == beforeOpcode:
		e.write(r, spanOf(int(parts[old].Span.Start), nextToken(e.module.Text, int(parts[old].Span.End)).start), "")
	case old >= 0:
		e.cut(r, e.withComma(owner, parts[old].Span))
	case wish.text == "":
	case in == beforeOpcode:
		e.write(r, emptyAt(e.body(owner).Start), wish.text+" ")
	case in == afterCommas:
		e.write(r, emptyAt(e.endOfSettings(owner, parts)), ", "+wish.text)
	default:
		if place, ok := e.settingPlace(owner, parts, wish.name, in); ok {
			e.write(r, emptyAt(place), " "+wish.text)
		} else {
			e.fail(r, "%s has no %s", e.values.Text(r.cells[0]), wish.name)
		}
	}
}

// withComma extends the span of an entity's part back over the comma before it, if there is one.
func (e *editor) withComma(owner ir.Ref, span ir.Span) ir.Span {
	if before := tokenBefore(e.module.Text, int(e.span(owner).Start), int(span.Start)); before.text == "," {
		span.Start = uint32(before.start)
	}
	return span
}

// endOfSettings returns the end of a variable or an instruction without its attachments, and a variable's attributes.
func (e *editor) endOfSettings(owner ir.Ref, parts []ir.Part) uint32 {
	start, end := e.span(owner).Start, e.span(owner).End
	if i := slices.IndexFunc(parts, func(part ir.Part) bool { return part.Kind == ir.PartAttachment }); i >= 0 {
		end = uint32(tokenBefore(e.module.Text, int(start), int(parts[i].Span.Start)).start)
	} else if attributes := attributesAt(parts, ir.FunctionSlot); len(attributes) > 0 {
		end = attributes[0].Span.Start
	}
	return uint32(tokenBefore(e.module.Text, int(start), int(end)).end())
}

// settingPlace returns the end of the token after which a new word goes.
func (e *editor) settingPlace(owner ir.Ref, parts []ir.Part, name string, in zone) (place uint32, ok bool) {
	text, span := e.module.Text, e.span(owner)
	switch in {
	case leading:
		word := nextToken(text, int(span.Start))
		if owner.Kind() == ir.KindInst {
			if word = nextToken(text, int(e.body(owner).Start)); strings.HasSuffix(word.text, "tail") {
				word = nextToken(text, word.end())
			}
		} else if word.text[0] == '@' {
			word = nextToken(text, word.end())
		}
		place = uint32(word.end())
	case beforeOrdering:
		i := slices.IndexFunc(parts, func(part ir.Part) bool { return isSetting(part) && part.Name == "ordering" })
		if i < 0 {
			return 0, false
		}
		return uint32(tokenBefore(text, int(span.Start), int(parts[i].Span.Start)).end()), true
	case afterParameters:
		parameters, _ := findPart(parts, ir.PartArguments, 0)
		place = parameters.Span.End
	case afterAttributes:
		attributes, _ := findPart(parts, ir.PartAttributePlace, ir.FunctionSlot)
		place = attributes.Span.End
	default:
		return 0, false
	}
	for _, part := range parts {
		switch {
		case isSetting(part) && e.zoneOf(owner, part.Name) == in && settingRank(part.Name) <= settingRank(name),
			in == afterAttributes && isAttribute(part) && part.Slot == ir.FunctionSlot,
			in == leading && part.Kind == ir.PartAttachment && nextToken(text, int(place)).start == int(part.Span.Start):
			place = max(place, part.Span.End)
		}
	}
	return place, true
}
