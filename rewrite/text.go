package rewrite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// speller writes the Text of a row as IR. A string is IR already, a number or an entity is spelled,
// a list is its items in turn, and a list that starts with a name is a form.
type speller struct {
	*editor
	row   *row
	scope ir.Ref // the function that the text goes into, or 0
}

// fragment spells a text that goes inside a statement.
func (e *editor) fragment(r *row, text value.ID, scope ir.Ref) string {
	return speller{e, r, scope}.checked(text, false)
}

// statements spells a text that takes whole lines.
func (e *editor) statements(r *row, text value.ID, scope ir.Ref) string {
	return speller{e, r, scope}.checked(text, true)
}

func (s speller) checked(id value.ID, commentsAllowed bool) string {
	faults := len(s.faults)
	text := strings.Trim(s.spell(id), space)
	switch problem := leak(text, commentsAllowed); {
	case len(s.faults) > faults:
	case problem != "":
		s.fail(s.row, "the new text %s: %s", problem, shorten(text))
	case nextToken(text, 0).text == "":
		s.fail(s.row, "the new text is empty")
	}
	return text
}

func (s speller) spell(id value.ID) string {
	items := s.values.Items(id)
	switch kind := s.values.Kind(id); {
	case kind == value.String || kind == value.Number:
		return s.values.Text(id)
	case kind == value.Float:
		return fmt.Sprintf("0x%016X", uint64(s.values.Bits(id)))
	case kind == value.Entity && s.Ref(id).Kind() == ir.KindModule: // it only says where the row goes
		return ""
	case kind == value.Entity:
		return s.operand(id)
	case kind == value.Pair:
		return s.spell(items[1])
	case kind != value.List:
		return s.reject("%s is not text: write a string, a number, an entity or a list", id)
	case len(items) > 0 && s.values.Kind(items[0]) == value.Name:
		return s.form(id, s.values.Text(items[0]), items[1:])
	}
	return s.join(items, "", s.spell)
}

func (s speller) join(items []value.ID, separator string, spell func(value.ID) string) string {
	texts := make([]string, 0, 16) // on the stack, for most lists
	for _, item := range items {
		texts = append(texts, spell(item))
	}
	return strings.Join(texts, separator)
}

// reject records a fault about a constant.
func (s speller) reject(format string, id value.ID) string {
	s.fail(s.row, format, shorten(s.values.Literal(id)))
	return ""
}

// formUsage shows how each form is written.
var formUsage = []string{
	"[/quote, Text]", "[/c_string, Text]", "[/global, Name]", "[/local, Key]", "[/label, Key]", "[/node, Key]",
	"[/typed, Value]", "[/text, Entity] or [/text, Entity, Part]", "[/location, Inst]",
	"[/attributes, Owner, Slot]", "[/join, Separator, List]", "[/unsigned, Number]",
}

func (s speller) form(id value.ID, name string, args []value.ID) string {
	type form struct {
		name  string
		arity int
	}
	switch (form{name, len(args)}) {
	case form{"/quote", 1}:
		return ir.Quote(s.plain(args[0]))
	case form{"/c_string", 1}:
		bytes := s.plain(args[0]) + "\x00"
		return fmt.Sprintf("[%d x i8] c%s", len(bytes), ir.Quote(bytes))
	case form{"/global", 1}:
		return "@" + ir.QuoteName(s.plain(args[0]))
	case form{"/local", 1}:
		return s.freshLocal(s.scope, args[0])
	case form{"/label", 1}:
		return s.freshLocal(s.scope, args[0])[1:] + ":"
	case form{"/node", 1}:
		return s.newNode(s.row, args[0])
	case form{"/typed", 1}:
		return s.typed(args[0])
	case form{"/text", 1}:
		return s.original(args[0])
	case form{"/text", 2}:
		return s.originalPart(id, args[0], args[1])
	case form{"/location", 1}:
		return s.location(args[0])
	case form{"/attributes", 2}:
		return s.attributes(args[0], args[1])
	case form{"/unsigned", 1}:
		if number, ok := s.values.Int(args[0]); ok {
			return strconv.FormatUint(uint64(number), 10)
		}
		return s.spell(args[0])
	case form{"/join", 2}:
		if s.values.Kind(args[1]) == value.List {
			return s.join(s.values.Items(args[1]), s.spell(args[0]), s.spell)
		}
	}
	var names []string
	for _, usage := range formUsage {
		known, _, _ := strings.Cut(usage[1:], ",")
		if known == name {
			return s.reject("%s should be "+usage, id)
		}
		names = append(names, known)
	}
	s.fail(s.row, "there is no form %s%s", name, diag.Suggest(name, names))
	return ""
}

// plain joins a text that is data, not IR. Entities are spelled as in a query.
func (s speller) plain(id value.ID) string {
	switch s.values.Kind(id) {
	case value.List:
		items := s.values.Items(id)
		if len(items) == 3 && items[0] == s.values.Name("/join") {
			return s.join(s.values.Items(items[2]), s.plain(items[1]), s.plain)
		}
		return s.join(items, "", s.plain)
	case value.Pair:
		return s.plain(s.values.Items(id)[1])
	case value.Bytes:
		return s.values.Content(id)
	}
	return s.values.Text(id)
}

// entity returns what a constant names, if the text may mention it.
func (s speller) entity(id value.ID) ir.Ref {
	ref := s.Ref(id)
	switch function := s.function(ref); {
	case ref.Kind() <= ir.KindModule:
		s.reject("%s is not an entity of the module", id)
	case function != 0 && function != s.scope && s.module.Globals[function.Index()].Defined():
		s.reject("the new text uses %s outside its function", id)
	default:
		return ref
	}
	return 0
}

// operand spells a use of an entity, without a type.
func (s speller) operand(id value.ID) string {
	if text, isForeign := s.foreign(id, false); isForeign {
		return text
	}
	ref := s.entity(id)
	if deleter := s.deleter(ref); deleter != nil {
		s.faults = append(s.faults, fault{s.row.place, "the new text uses " + s.values.Text(id) + ", which is deleted", []*row{s.row, deleter}})
	}
	switch ref.Kind() {
	case ir.KindGlobal:
		return s.globalName(ref)
	case ir.KindParam, ir.KindBlock, ir.KindInst:
		if s.number(ref) == ir.NoResult {
			return s.reject("%s has no result to use", id)
		}
		return s.newName(ref)
	case ir.KindNode:
		return s.nodeName(ref)
	case ir.KindInline:
		return s.withNewNames(s.module.Inline(ref).Spelling)
	case ir.KindType:
		return s.module.Type(ref).Spelling
	case ir.KindConstant:
		constant := s.module.Constant(ref)
		return s.withNewNames(strings.TrimPrefix(constant.Spelling, constant.Type.Spelling+" "))
	}
	return ""
}

// typed spells a use of an entity with its type.
func (s speller) typed(id value.ID) string {
	if text, isForeign := s.foreign(id, true); isForeign {
		return text
	}
	ref := s.Ref(id)
	switch ref.Kind() {
	case ir.KindBlock:
		return "label " + s.operand(id)
	case ir.KindNode, ir.KindInline:
		return "metadata " + s.operand(id)
	}
	valueType := s.typeOf(ref)
	if valueType == 0 {
		return s.reject("%s is not a value", id)
	}
	return s.module.Type(valueType).Spelling + " " + s.operand(id)
}

// original returns an entity as the input has it, less the name of a result or the number of a node.
func (s speller) original(id value.ID) string {
	switch ref := s.entity(id); {
	case ref == 0:
		return ""
	case ref.Kind() == ir.KindConstant:
		return s.withNewNames(s.module.Constant(ref).Spelling)
	case s.implied(ref) != "":
		return s.implied(ref)
	case s.span(ref).End == 0 || ref.Kind() == ir.KindType:
		return s.operand(id)
	default:
		return s.source(s.body(ref))
	}
}

// originalPart returns an operand with its type and attributes, or a field's value, as the input has it.
func (s speller) originalPart(form, entity, part value.ID) string {
	ref := s.entity(entity)
	index, indexed := s.values.Int(part)
	name := s.values.Text(part)
	switch ref.Kind() {
	case ir.KindNone:
		return ""
	case ir.KindNode, ir.KindInline:
		list := s.listOf(ref)
		if i := list.find(name, index, indexed); i >= 0 {
			return list.slice(list.elements[i].value, list.elements[i].end)
		}
	case ir.KindInst, ir.KindGlobal:
		parts := s.parts(s.row, ref)
		if operand, ok := findPart(parts, ir.PartOperand, int(index)); ok && indexed {
			return s.source(operand.Span)
		}
		if i := slices.IndexFunc(parts, isRecordField(name)); i >= 0 {
			return s.source(parts[i].Value)
		}
	}
	return s.reject("%s names a part that is not there", form)
}

// isRecordField matches an argument of a record. A call of an intrinsic has its location attached instead.
func isRecordField(name string) func(ir.Part) bool {
	return func(part ir.Part) bool {
		return part.Kind == ir.PartRecordField && part.Name == name ||
			part.Kind == ir.PartAttachment && part.Name == "dbg" && name == "location"
	}
}

// location returns the attachment that gives a new instruction the place of another in the source, if it has one.
func (s speller) location(id value.ID) string {
	ref := s.entity(id)
	if ref.Kind() != ir.KindInst {
		return s.reject("%s is not an instruction or record", id)
	}
	return s.locationOf(s.row, ref)
}

func (e *editor) locationOf(r *row, ref ir.Ref) string {
	switch node := e.code.Insts[ref.Index()].Location; {
	case node == 0:
		return ""
	case node.Kind() == ir.KindNode && e.uses.replaced[node] == nil:
		return ", !dbg " + e.nodeName(node) // without reading the instruction again
	}
	parts := e.parts(r, ref)
	if i := slices.IndexFunc(parts, isRecordField("location")); i >= 0 {
		return ", !dbg " + e.source(parts[i].Value)
	}
	return ""
}

// attributes returns those of one slot as the input has them, separated by spaces.
func (s speller) attributes(owner, slot value.ID) string {
	ref := s.entity(owner)
	if ref.Kind() != ir.KindInst && ref.Kind() != ir.KindGlobal {
		return s.reject("%s has no attributes", owner)
	}
	var texts []string
	for _, part := range attributesAt(s.parts(s.row, ref), s.slot(s.row, slot)) {
		texts = append(texts, s.module.Slice(part.Span))
	}
	return strings.Join(texts, " ")
}
