package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// setting is the wish for one property or flag: its text, or "" for none.
type setting struct {
	row        *row
	name, text string
}

// settings holds the wishes for each global or instruction, by name.
type settings map[ir.Ref]map[string]setting

// imply adds a wish that follows from another edit. One that is there already wins.
func (s settings) imply(owner ir.Ref, wish setting) {
	if s[owner] == nil {
		s[owner] = map[string]setting{}
	}
	if _, stated := s[owner][wish.name]; !stated {
		s[owner][wish.name] = wish
	}
}

// propertyForms shows how each property is written: _ is its value, and "_" that in quotes.
var propertyForms = map[string]string{
	"linkage": "_", "visibility": "_", "dll_storage": "_", "cc": "_", "thread_local": "thread_local(_)", "addrspace": "addrspace(_)",
	"section": `section "_"`, "partition": `partition "_"`, "code_model": `code_model "_"`, "gc": `gc "_"`, "comdat": "", "align": "align _",
	"predicate": "_", "operation": "_", "ordering": "_", "failure_ordering": "_", "syncscope": `syncscope("_")`,
}

// rivals lists the flags that exclude each other.
var rivals = [][]string{{"dso_local", "dso_preemptable"}, {"unnamed_addr", "local_unnamed_addr"}, {"tail", "musttail", "notail"}}

// collectSettings reads the wishes of the rows, and adds those that follow from them.
func (e *editor) collectSettings() {
	var owners []ir.Ref
	for _, rows := range e.byFirstCell(setsProperty, dropsProperty, setsFlag, dropsFlag) {
		owner := e.editableTarget(rows, ir.KindInst, ir.KindGlobal)
		if owner == 0 {
			continue
		}
		for _, r := range rows {
			if wish, ok := e.settingOf(r, owner); ok && e.claim(r, subject{owner, "setting", wish.name}, wish.text) {
				e.settings.imply(owner, wish)
			}
		}
		owners = append(owners, owner)
	}
	for _, owner := range owners {
		for _, name := range slices.Sorted(maps.Keys(e.settings[owner])) {
			e.implySettings(owner, e.settings[owner][name])
		}
	}
}

func (e *editor) settingOf(r *row, owner ir.Ref) (wish setting, ok bool) {
	wish = setting{row: r, name: e.values.Text(r.cells[1])}
	form, known := propertyForms[wish.name]
	switch isFlag := r.relation == setsFlag || r.relation == dropsFlag; {
	case isFlag && known:
		e.fail(r, "%s is a property; use edit.set_property or edit.drop_property", wish.name)
		return wish, false
	case isFlag && !isWord(wish.name):
		e.fail(r, "a flag is one word, such as \"nsw\" or \"dso_local\"")
		return wish, false
	case !isFlag && !known:
		e.fail(r, "there is no property %q to edit%s", wish.name, diag.Suggest(wish.name, slices.Sorted(maps.Keys(propertyForms))))
		return wish, false
	case r.relation == setsFlag:
		wish.text = wish.name
	case r.relation == setsProperty:
		wish.text = e.propertyText(r, owner, wish.name, form)
	}
	if wish.name == "linkage" && owner.Kind() == ir.KindGlobal && cmp.Or(wish.text, "external") == "external" {
		// A variable is a declaration if it has the word, and all else goes without.
		if g := e.global(owner); g.Kind == ir.Variable && !g.Defined() {
			wish.text = "external"
		} else {
			wish.text = ""
		}
	}
	return wish, true
}

func isWord(text string) bool {
	return text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

func (e *editor) propertyText(r *row, owner ir.Ref, name, form string) string {
	content := e.data(r, r.cells[2])
	switch before, after, _ := strings.Cut(strings.TrimPrefix(form, name), "_"); {
	case name == "comdat" && owner.Kind() == ir.KindGlobal:
		e.needComdat(r, ir.QuoteName(content), "any")
		return e.comdatText(owner, ir.QuoteName(content))
	case strings.HasSuffix(before, `"`):
		return name + before[:len(before)-1] + ir.Quote(content) + after[1:]
	case !isWord(content):
		e.fail(r, "the %s must be one word or number, not %s", name, shorten(e.values.Literal(r.cells[2])))
		return ""
	case name == "thread_local" && content == "generaldynamic":
		return name
	case form == "_":
		return content
	default:
		return name + before + content + after
	}
}

// data spells a text that is a name or a string, and no IR.
func (e *editor) data(r *row, id value.ID) string {
	if items := e.values.Items(id); e.values.Kind(id) == value.List && len(items) == 2 &&
		(items[0] == e.values.Name("/quote") || items[0] == e.values.Name("/global")) {
		id = items[1]
	}
	return speller{e, r, 0}.plain(id)
}

func (e *editor) comdatText(member ir.Ref, comdat string) string {
	if "@"+comdat == e.globalName(member) {
		return "comdat"
	}
	return "comdat($" + comdat + ")"
}

func isLocalLinkage(word string) bool { return word == "internal" || word == "private" }

func (e *editor) implySettings(owner ir.Ref, wish setting) {
	drop := func(names ...string) {
		for _, name := range names {
			e.settings.imply(owner, setting{wish.row, name, ""})
		}
	}
	switch {
	case wish.name == "linkage" && isLocalLinkage(wish.text):
		drop("visibility", "dll_storage", "comdat")
	case wish.name == "linkage" && wish.text == "available_externally":
		drop("comdat")
	case wish.name == "cc" && owner.Kind() == ir.KindGlobal:
		for _, call := range e.directCalls(owner) {
			e.settings.imply(call, wish)
		}
	case wish.text != "":
		for _, flags := range rivals {
			if slices.Contains(flags, wish.name) {
				drop(flags...)
			}
		}
	}
}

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
