package rewrite

import (
	"strings"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

func (e *editor) global(ref ir.Ref) *ir.Global { return &e.module.Globals[ref.Index()] }

// globalName returns the name that a global has in the output, with its "@".
func (e *editor) globalName(ref ir.Ref) string {
	if renamed, ok := e.renamed[ref]; ok {
		return renamed.text
	}
	return "@" + e.global(ref).Name
}

// nameToken returns the name in the definition of a global.
func (e *editor) nameToken(ref ir.Ref) ir.Span {
	span := e.span(ref)
	name := declaredName(e.module.Slice(span))
	return spanOf(int(span.Start)+name.start, int(span.Start)+name.end())
}

// newGlobalName spells the name in the second column of a row, or returns "".
func (e *editor) newGlobalName(r *row) string {
	switch name := e.data(r, r.cells[1]); {
	case name == "" || strings.Contains(name, "\x00"):
		e.fail(r, "a global cannot have the name %s", ir.Quote(name))
	case name[0] == '@':
		e.fail(r, "a name is given without its @, as a string")
	default:
		return "@" + ir.QuoteName(name)
	}
	return ""
}

// takeName reports whether a row may give a global a name, since nothing else will have it.
func (e *editor) takeName(r *row, name string) bool {
	if holder := e.module.LookupGlobal(name[1:]); holder != 0 && e.deleter(holder) == nil && e.globalName(holder) == name {
		e.fail(r, "the module has %s already", name)
		return false
	}
	key := subject{aspect: "declaration", name: name}
	if earlier, taken := e.claims[key]; taken {
		e.clash(earlier.row, r)
		return false
	}
	return e.claim(r, key, "")
}

// collectRenames settles the new names, which all texts then use.
func (e *editor) collectRenames() {
	var renamed []ir.Ref
	for _, r := range e.rows[renames] {
		ref := e.editableTarget([]*row{r}, ir.KindGlobal)
		if ref == 0 {
			continue
		}
		if name := e.newGlobalName(r); name != "" && e.claim(r, subject{entity: ref, aspect: "name"}, name) && name != e.globalName(ref) {
			e.renamed[ref], renamed = definition{r, name}, append(renamed, ref)
		}
	}
	for _, ref := range renamed {
		r, name := e.renamed[ref].row, e.renamed[ref].text
		e.takeName(r, name)
		if number, end := numberAfter("@"+e.global(ref).Name, 0); end > 0 {
			e.uses.lostNumbers[0] = append(e.uses.lostNumbers[0], number)
		}
		e.uses.replaced[ref] = &substitute{row: r, text: name}
		e.renameInDebugInfo(r, ref, name)
	}
}

// writeRenames changes the definitions, and the comdats that are named after them.
func (e *editor) writeRenames() {
	if len(e.renamed) == 0 {
		return
	}
	comdats := map[string]definition{}
	for _, r := range e.rows[renames] {
		ref := e.Ref(r.cells[0])
		if e.renamed[ref].row != r || e.span(ref).End == 0 || !e.editable(r, ref) {
			continue
		}
		e.write(r, e.nameToken(ref), e.renamed[ref].text)
		if name := e.global(ref).Name; e.comdatOf(ref) == name {
			comdats[name] = definition{r, e.renamed[ref].text[1:]}
		}
	}
	for _, comdat := range e.module.Comdats {
		name := nextToken(e.module.Text, int(comdat.Span.Start))
		if renamed, ok := comdats[symbol(name.text)[1:]]; ok {
			e.write(renamed.row, spanOf(name.start, name.end()), "$"+renamed.text)
			e.claim(renamed.row, subject{aspect: "comdat", name: renamed.text}, "")
		}
	}
	for member, comdat := range e.comdatMembers() {
		if renamed, ok := comdats[comdat]; ok {
			e.settings.imply(member, setting{renamed.row, "comdat", e.comdatText(member, renamed.text)})
		}
	}
}

// withNewNames returns the spelling of a constant or of inline metadata with the names that its globals have in the output.
func (e *editor) withNewNames(spelling string) string {
	if len(e.renamed) == 0 {
		return spelling
	}
	var edits []splice.Edit
	for at := range sigils(spelling, '@') {
		name := nextToken(spelling, at)
		if renamed, ok := e.renamed[e.module.LookupGlobal(name.text[1:])]; ok {
			edits = append(edits, splice.Edit{Start: at, End: name.end(), Text: renamed.text})
		}
	}
	return splice.Apply(spelling, edits)
}
