package rewrite

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// cloneFunctions adds copies of functions as the input has them. Only edits of the globals and nodes that they name carry over.
func (e *editor) cloneFunctions() {
	for _, r := range e.rows[clones] {
		function := e.target(r, 0, ir.KindGlobal)
		if function == 0 {
			continue
		}
		switch name := e.newGlobalName(r); {
		case e.global(function).Body.End == 0:
			e.fail(r, "%s is not a function with a body", e.values.Text(r.cells[0]))
		case e.lendsBlockAddress(r, function):
			e.fail(r, "another global holds the address of a block of %s, so a clone would jump into the original", e.values.Text(r.cells[0]))
		case name != "" && e.takeName(r, name):
			text := e.withOwnNodes(r, function, name, e.cloneText(r, function, name))
			e.add(r, e.placeDeclaration(name, text))
			e.offer(r, name, text)
		}
	}
}

// lendsBlockAddress reports whether a function jumps to addresses of its blocks that something else holds.
func (e *editor) lendsBlockAddress(r *row, function ir.Ref) bool {
	if !strings.Contains(e.module.Slice(e.span(function)), "indirectbr") {
		return false
	}
	mentions, err := e.module.Mentions(function)
	if err != nil {
		e.fail(r, "%v", err)
	}
	span := e.span(function)
	return slices.ContainsFunc(mentions, func(m ir.Mention) bool { return m.Span.Start < span.Start || m.Span.End > span.End })
}

func (e *editor) cloneText(r *row, function ir.Ref, name string) string {
	var edits []splice.Edit
	write := func(span ir.Span, text string) {
		edits = append(edits, splice.Edit{Start: int(span.Start), End: int(span.End), Text: text})
	}
	write(e.nameToken(function), name)
	for _, part := range e.parts(r, function) {
		switch linkage := e.global(function).Linkage; {
		case !isSetting(part):
		case part.Name == "comdat" && !isLocalLinkage(linkage): // the linker may take the original's from a module without the clone
			write(part.Span, "comdat")
			e.needComdat(r, name[1:], "any")
		case part.Name == "linkage" && linkage == "available_externally": // no other module has the clone
			write(part.Span, "internal")
		case part.Name == "comdat", linkage == "available_externally" && (part.Name == "visibility" || part.Name == "dll_storage"):
			write(ir.Span{Start: e.endBefore(part.Span.Start), End: part.Span.End}, "")
		}
	}
	body := e.global(function).Body
	for at := range sigils(e.module.Slice(body), '@') {
		if used := nextToken(e.module.Text, int(body.Start)+at); e.isBlockAddress(used) && e.module.LookupGlobal(used.text[1:]) == function {
			write(spanOf(used.start, used.end()), name)
		}
	}
	return e.copyOf(r, function, e.span(function), edits)
}

// isBlockAddress reports whether the name of a function is the first half of a blockaddress.
func (e *editor) isBlockAddress(name token) bool {
	before := strings.TrimSuffix(strings.TrimRight(e.module.Text[:name.start], space), "(")
	return strings.HasSuffix(strings.TrimRight(before, space), "blockaddress")
}

// copyOf returns a span of the input with some edits, and with the substitutions that do not belong to one function alone.
func (e *editor) copyOf(r *row, function ir.Ref, span ir.Span, edits []splice.Edit) string {
	edits, _ = splice.Arrange(edits)
	own := edits
	for _, u := range e.usesIn(span) {
		switch {
		case u.with.scope == function || len(splice.Within(own, int(u.span.Start)+1, int(u.span.End)-1)) > 0:
		case u.with.stale != "":
			e.faults = append(e.faults, fault{int(u.span.Start), "a clone would call this function in the old way; clone in an earlier stage", []*row{r, u.with.row}})
		default:
			edits = append(edits, splice.Edit{Start: int(u.span.Start), End: int(u.span.End), Text: e.textOf(u)})
		}
	}
	edits, _ = splice.Arrange(edits)
	for i := range edits {
		edits[i].Start, edits[i].End = edits[i].Start-int(span.Start), edits[i].End-int(span.Start)
	}
	return splice.Apply(e.module.Slice(span), edits)
}

// localKinds are those of the nodes that may belong to one function, its subprogram aside. Types never do.
var localKinds = []string{"", "DILocation", "DILexicalBlock", "DILexicalBlockFile", "DILocalVariable", "DILabel", "DIImportedEntity", "DIAssignID", "DICommonBlock"}

// withOwnNodes gives a clone copies of the original's subprogram and of all local nodes that lead to it.
func (e *editor) withOwnNodes(r *row, function ir.Ref, name, text string) string {
	if len(e.describers(function)) == 0 {
		return text
	}
	subprogram := e.describers(function)[0]
	_, declaration := e.field(subprogram, "declaration")
	_, retained := e.field(subprogram, "retainedNodes")
	copied := []ir.Ref{subprogram}
	if declaration != 0 {
		copied = append(copied, declaration)
	}
	texts, users := map[ir.Ref]string{0: text}, map[ir.Ref][]ir.Ref{}
	for pending := []ir.Ref{0}; len(pending) > 0; pending = pending[1:] {
		for _, number := range numbersIn(nil, texts[pending[0]], nodeSigil) {
			node := e.module.LookupNode(uint32(number))
			if node == 0 || node != subprogram && node != declaration && !slices.Contains(localKinds, e.nodeKind(node)) {
				continue
			}
			if users[node] = append(users[node], pending[0]); len(users[node]) == 1 {
				texts[node], pending = e.copyOf(r, function, e.body(node), nil), append(pending, node)
				if node == retained {
					texts[node] = e.withoutTypes(texts[node])
				}
				if e.nodeKind(node) == "DIAssignID" || node == retained && texts[node] != e.module.Slice(e.body(node)) {
					copied = append(copied, node)
				}
			}
		}
	}
	names := map[ir.Ref]string{0: ""}
	for i := 0; i < len(copied); i++ {
		if _, named := names[copied[i]]; !named {
			names[copied[i]], copied = "!", append(copied, users[copied[i]]...)
		}
	}
	slices.Sort(copied)
	copied = slices.DeleteFunc(slices.Compact(copied), func(node ir.Ref) bool { return texts[node] == "" || node == 0 })
	for _, node := range copied {
		names[node] = e.takeNode()
	}
	for _, node := range copied {
		body := e.withNodes(texts[node], names)
		if node == subprogram || node == declaration {
			body = withField(body, "linkageName", linkageName(name))
		}
		e.nodes.added = append(e.nodes.added, definition{r, names[node] + " = " + body})
	}
	return e.withNodes(text, names)
}

// withoutTypes returns a subprogram's list of retained nodes less its local types, which stay the original's.
func (e *editor) withoutTypes(tuple string) string {
	list, _ := elements(tuple, 0)
	var kept []string
	for _, el := range list {
		number, end := numberAfter(tuple, el.start)
		if node := e.module.LookupNode(uint32(number)); end == 0 || node == 0 || slices.Contains(localKinds, e.nodeKind(node)) {
			kept = append(kept, tuple[el.start:el.end])
		}
	}
	if len(kept) == len(list) {
		return tuple
	}
	return "!{" + strings.Join(kept, ", ") + "}"
}

// withNodes returns a text with other names for some nodes.
func (e *editor) withNodes(text string, names map[ir.Ref]string) string {
	var edits []splice.Edit
	for at := range sigils(text, nodeSigil) {
		if number, end := numberAfter(text, at); end > 0 && names[e.module.LookupNode(uint32(number))] != "" {
			edits = append(edits, splice.Edit{Start: at, End: end, Text: names[e.module.LookupNode(uint32(number))]})
		}
	}
	return splice.Apply(text, edits)
}
