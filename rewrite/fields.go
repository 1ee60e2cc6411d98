package rewrite

import (
	"cmp"
	"slices"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

func (e *editor) editFields() {
	for _, rows := range e.listEdits {
		if e.values.Kind(rows[0].cells[0]) == value.List {
			e.editNamedMetadata(rows)
			continue
		}
		switch ref := e.editableTarget(rows, ir.KindNode, ir.KindInline, ir.KindInst); ref.Kind() {
		case ir.KindNode:
			e.writeList(e.listOf(ref), rows)
		case ir.KindInst:
			e.editRecord(ref, rows)
		}
	}
	for _, r := range e.rows[dropsDistinct] {
		ref := e.editableTarget([]*row{r}, ir.KindNode, ir.KindInline)
		if ref.Kind() == ir.KindNode && e.module.Nodes[ref.Index()].Distinct {
			word := nextToken(e.module.Text, int(e.body(ref).Start))
			e.write(r, spanOf(word.start, nextToken(e.module.Text, word.end()).start), "")
		}
	}
}

// collectInlineEdits turns the edits of a node that is written in place into a text for each such place.
func (e *editor) collectInlineEdits() {
	for _, rows := range e.listEdits {
		ref := e.Ref(rows[0].cells[0])
		if ref.Kind() != ir.KindInline {
			continue
		}
		e.substitute(rows[0], ref, func() string {
			l := e.listOf(ref)
			brackets := "()"
			if l.kind == "" {
				brackets = "{}"
			}
			return "!" + l.kind + brackets[:1] + joinItems(e.editList(l, rows)) + brackets[1:]
		})
	}
}

func (e *editor) editRecord(record ir.Ref, rows []*row) {
	parts := e.parts(rows[0], record)
	for _, r := range rows {
		name := e.values.Text(r.cells[1])
		field, operand := slices.IndexFunc(parts, isRecordField(name)), slices.IndexFunc(parts, isRecordField("value"))
		switch sets := r.relation == setsField; {
		case sets && field >= 0:
			e.write(r, parts[field].Value, e.fragment(r, r.cells[2], e.function(record)))
		case sets && name == "offset" && operand >= 0 && !isRecordText(e.module.Slice(e.span(record))):
			e.write(r, emptyAt(parts[operand].Span.End), ", "+e.fragment(r, r.cells[2], 0))
		default:
			e.fail(r, "%s has no field %s to set", e.values.Text(r.cells[0]), e.values.Literal(r.cells[1]))
		}
	}
}

func (e *editor) editNamedMetadata(rows []*row) {
	form := e.values.Items(rows[0].cells[0])
	if len(form) != 2 || form[0] != e.values.Name("/named") {
		e.fail(rows[0], "%s should be a node or [/named, Name]", e.values.Literal(rows[0].cells[0]))
		return
	}
	name := e.values.Text(form[1])
	if i := slices.IndexFunc(e.module.NamedMetadata, func(named ir.NamedMetadata) bool { return named.Name == name }); i >= 0 {
		start := int(e.module.NamedMetadata[i].Span.Start)
		for _, r := range rows {
			r.place = start
		}
		e.writeList(e.listAt(start), rows)
		return
	}
	items := e.editList(list{}, rows)
	text := metadataName(name) + " = !{" + joinItems(items) + "}"
	switch all := e.module.NamedMetadata; {
	case len(items) == 0:
	case len(all) > 0:
		e.add(rows[0], e.lines.After(int(all[len(all)-1].Span.End), text))
	case len(e.module.Nodes) > 0:
		e.add(rows[0], e.lines.Before(int(e.module.Nodes[0].Span.Start), text))
	default:
		e.add(rows[0], e.atEnd(text))
	}
}

// writeList splices each item by itself, so that a fault in one is traced to its own rule.
func (e *editor) writeList(l list, rows []*row) {
	items, content := e.editList(l, rows), l.content()
	if spell(items, e.module.Slice(content)) {
		return
	}
	if len(items) == 0 {
		e.write(rows[0], content, "")
	}
	for len(items) > 0 {
		r, count := cmp.Or(items[0].row, rows[0]), 1
		for count < len(items) && items[count].row == nil {
			count++
		}
		place := emptyAt(content.Start)
		if count == len(items) {
			place = content
		}
		e.write(r, place, joinItems(items[:count]))
		items = items[count:]
	}
}

// editList returns the items that a list has after some rows.
func (e *editor) editList(l list, rows []*row) []item {
	items := make([]item, len(l.elements), len(l.elements)+len(rows))
	for i, el := range l.elements {
		items[i] = item{name: el.name, separator: ", "}
		if i > 0 {
			items[i].separator = l.text[l.elements[i-1].end:el.start]
		}
	}
	claims := map[string]claim{}
	for _, r := range rows {
		if r.relation != appends {
			items = e.editItem(l, items, claims, r)
		}
	}
	for i, el := range l.elements {
		if items[i].row == nil {
			items[i].text = l.slice(el.start, el.end)
		}
	}
	items = slices.DeleteFunc(items, func(it item) bool { return it.text == "" })
	items = e.appendItems(l, items, rows)
	if order := e.fieldOrder(l.kind); order != nil {
		rank := func(it item) uint { return uint(slices.Index(order, it.name)) } // unlisted fields come last
		slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(rank(a), rank(b)) })
	}
	if len(items) > 0 {
		items[0].separator = ""
	}
	return items
}

// editItem sets or drops one field. A dropped one has no text.
func (e *editor) editItem(l list, items []item, claims map[string]claim, r *row) []item {
	index, indexed := e.values.Int(r.cells[1])
	name, text := e.values.Text(r.cells[1]), ""
	if r.relation == setsField {
		text = e.fragment(r, r.cells[2], 0)
	}
	if !claimIn(e, claims, name, claim{r, text}) {
		return items
	}
	switch i := l.find(name, index, indexed); {
	case i >= 0 && text != "":
		items[i].row, items[i].text = r, l.text[l.elements[i].start:l.elements[i].value]+text
	case i >= 0:
		items[i].row = r
	case text == "":
	case indexed || l.kind == "":
		e.fail(r, "%s has no element %s", e.values.Text(r.cells[0]), e.values.Literal(r.cells[1]))
	default:
		items = append(items, item{r, name, ", ", name + ": " + text})
	}
	return items
}

func (e *editor) appendItems(l list, items []item, rows []*row) []item {
	for _, r := range rows {
		if r.relation != appends {
			continue
		}
		if text := e.fragment(r, r.cells[2], 0); l.kind != "" {
			e.fail(r, "%s is a %s, not a tuple", e.values.Text(r.cells[0]), l.kind)
		} else {
			items = append(items, item{row: r, separator: ", ", text: text})
		}
	}
	return items
}

// fieldOrder returns what edit.field_order says of a kind of node, or nil.
func (e *editor) fieldOrder(kind string) []string {
	if e.fieldOrders == nil {
		e.fieldOrders = map[string][]string{}
		for _, r := range e.rows[ordersFields] {
			name := e.values.Text(r.cells[0])
			if e.claim(r, subject{aspect: "order", name: name}, e.values.Text(r.cells[1])) {
				for _, field := range e.values.Items(r.cells[1]) {
					e.fieldOrders[name] = append(e.fieldOrders[name], e.values.Text(field))
				}
			}
		}
	}
	return e.fieldOrders[kind]
}
