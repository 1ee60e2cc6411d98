package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// In a whole program, a module gets the declarations that its new text needs, and no others.

// offer is something that any module of a program may have, if it names it.
type offer struct {
	name string
	by   *editor
	row  *row
	text string
	// exported tells that it is defined in one module and declared in the others, and not repeated in each.
	exported bool
}

// linkageOf returns that of the text of a global, or declaredOnly.
func linkageOf(text string) string {
	word := nextToken(text, skipName(text, 0))
	if word.text == "define" {
		word = nextToken(text, word.end())
	} else if isDeclaration(text) || declaredName(text).text[0] != '@' {
		return declaredOnly
	}
	if slices.Contains(linkages, word.text) {
		return word.text
	}
	return "external"
}

const declaredOnly = "declared"

var linkages = strings.Fields("private internal available_externally linkonce linkonce_odr weak weak_odr common appending extern_weak external")

func isExported(text string) bool {
	return slices.Contains([]string{"external", "weak", "weak_odr", "common"}, linkageOf(text))
}

// offer tells the other modules of a new global.
func (e *editor) offer(r *row, name, text string) {
	if e.program != nil && !isLocalLinkage(linkageOf(text)) {
		e.offers = append(e.offers, offer{name, e, r, text, true})
	}
}

// postpones reports whether a text of edit.declare waits for the modules that name it.
func (e *editor) postpones(r *row, name, text string) bool {
	if e.program == nil {
		return false
	}
	if isExported(text) {
		e.offer(r, name, text)
		return false
	}
	_, bound := e.program.homeOf(r.cells)
	if !bound {
		e.offers = append(e.offers, offer{name, e, r, text, false})
	}
	return !bound
}

// gatherOffers collects those of all modules, and refuses the names and linkages that would break the link.
func (p *program) gatherOffers() {
	for _, s := range p.shares {
		e := s.editor
		for _, r := range e.rows[renames] {
			if ref := e.Ref(r.cells[0]); e.renamed[ref].row == r && e.span(ref).End > 0 && p.Chosen(e.global(ref).Name) == e.module && e.global(ref).Linkable() {
				e.offer(r, e.globalName(ref), e.module.Slice(e.span(ref)))
			}
		}
		for _, o := range e.offers {
			p.admit(o)
		}
		for _, other := range p.shares {
			if other != s {
				e.checkAssembly(other.editor)
			}
		}
		for _, r := range e.rows[setsProperty] {
			if ref := e.Ref(r.cells[0]); e.settings[ref]["linkage"].row == r && isLocalLinkage(e.settings[ref]["linkage"].text) {
				p.requireNoImport(e, r, ref)
			}
		}
	}
}

func (p *program) admit(o offer) {
	earlier, taken := p.offers[o.name]
	switch owner, old := p.symbol(o.name); {
	case taken && earlier.conflictsWith(o):
		o.by.faults = append(o.by.faults, fault{o.row.place, "two edits clash", []*row{earlier.row, o.row}})
	case o.isStrong() && owner != nil && owner != o.by && owner.global(old).Defined():
		o.by.fail(o.row, "%s defines %s already", owner.module.Name, o.name)
	case !taken || linkageOf(earlier.text) == declaredOnly:
		p.offers[o.name] = o
	}
}

func (o offer) isStrong() bool { return linkageOf(o.text) == "external" }

// conflictsWith reports whether two offers of one name cannot both be taken. A declaration goes with any definition.
func (o offer) conflictsWith(other offer) bool {
	if (linkageOf(o.text) == declaredOnly) != (linkageOf(other.text) == declaredOnly) {
		return false
	}
	return canonical(o.text) != canonical(other.text) || o.isStrong() && o.by != other.by
}

// symbol returns the global that has a name before and after the edits, with the editor of its module, or nil.
func (p *program) symbol(name string) (*editor, ir.Ref) {
	module := p.Chosen(name[1:])
	if module == nil || name[0] != '@' {
		return nil, 0
	}
	e, ref := p.byModule[module].editor, module.LookupGlobal(name[1:])
	if e.deleter(ref) != nil || e.globalName(ref) != name || isLocalLinkage(e.settings[ref]["linkage"].text) {
		return nil, 0
	}
	return e, ref
}

// requireNoImport refuses to hide a global from a module that uses it.
func (p *program) requireNoImport(e *editor, r *row, hidden ir.Ref) {
	if hidden.Kind() != ir.KindGlobal || !e.global(hidden).Linkable() || p.Chosen(e.global(hidden).Name) != e.module {
		return
	}
	for _, s := range p.holders[e.global(hidden).Name] {
		ref := s.module.LookupGlobal(e.global(hidden).Name)
		g := s.editor.global(ref)
		hasEqualCopy := g.Kind == ir.Function && strings.HasSuffix(g.Linkage, "_odr")
		if s.editor != e && !hasEqualCopy && s.editor.uses.replaced[ref].isRename() && s.editor.stillUses(ref) {
			e.fail(r, "%s uses %s, so it cannot be %s", s.module.Name, e.globalName(hidden), e.settings[hidden]["linkage"].text)
			return
		}
	}
}

// stillUses reports whether a global is named in a part of the input that no edit takes away.
func (e *editor) stillUses(global ir.Ref) bool {
	if e.remainingUses == nil {
		e.remainingUses, e.edits = map[ir.Ref]int{}, e.arrange()
		edits := e.edits
		for at := range sigils(e.module.Text, '@') {
			for len(edits) > 0 && edits[0].End <= at {
				edits = edits[1:]
			}
			ref := e.module.LookupGlobal(nextToken(e.module.Text, at).text[1:])
			kept := len(edits) == 0 || at < edits[0].Start || strings.HasPrefix(edits[0].Text, e.globalName(ref)) && edits[0].Start == at
			if span := e.span(ref); kept && (at < int(span.Start) || at >= int(span.End)) {
				e.remainingUses[ref]++
			}
		}
	}
	return e.remainingUses[global] > 0
}

// acceptOffers adds what the new texts name and the module lacks.
func (e *editor) acceptOffers() {
	if e.program == nil {
		return
	}
	seen := map[string]bool{}
	accept := func(user *row, text string) {
		for t := range tokens(text, 0) {
			if name := symbol(t.text); strings.ContainsAny(name[:1], "@%$") && !seen[name] {
				seen[name] = true
				e.accept(user, name)
			}
		}
	}
	for edit, node := 0, 0; edit < len(e.edits) || node < len(e.nodes.added); {
		if edit < len(e.edits) {
			accept(e.origins[e.edits[edit].Origin], e.edits[edit].Text)
			edit++
		} else {
			accept(e.nodes.added[node].row, e.nodes.added[node].text)
			node++
		}
	}
}

func (e *editor) accept(user *row, name string) {
	if _, declared := e.claims[subject{aspect: "declaration", name: name}]; declared {
		return
	}
	o, offered := e.program.offers[name]
	owner, old := e.program.symbol(name)
	switch {
	case offered && !o.exported:
		r := e.adopt(o.row)
		for _, text := range e.definitionsOf(r) {
			if symbol(declaredName(text).text) == name {
				e.declare(r, name, text)
			}
		}
	case e.topLevelNames()[name].End > 0:
	case offered:
		e.declare(user, name, e.declarationOf(name, o.text))
	case owner != nil && (owner.signatures[old] != nil || owner.settings[old]["cc"].row != nil):
		e.fail(user, "the signature of %s changes, and this module lacks it; declare it with edit.declare", name)
	case owner != nil && owner.span(old).End > 0:
		e.declare(user, name, e.declarationOf(name, owner.module.Slice(headerOf(owner.global(old)))))
	}
}

// adopt makes a row of another module one of this.
func (e *editor) adopt(other *row) *row {
	r := &row{relation: other.relation, cells: other.cells, index: int32(len(e.origins)), place: -1}
	e.origins = append(e.origins, r)
	return r
}

// declarationOf returns the declaration of a global under a name, given its text in another module.
func (e *editor) declarationOf(name, definition string) string {
	own := declaredName(definition)
	if skipName(definition, 0) == 0 {
		result := nextToken(definition, nextToken(definition, 0).end())
		for slices.Contains(linkages, result.text) || result.text == "dso_local" || result.text == "dllexport" || result.text[0] == nodeSigil {
			result = nextToken(definition, result.end())
		}
		return "declare " + definition[result.start:own.start] + name + definition[own.end():bracketEnd(definition, own.end())]
	}
	text, word := name+" = external ", nextToken(definition, own.end())
	for ; !slices.Contains([]string{"", "global", "constant", "alias", "ifunc"}, word.text); word = nextToken(definition, word.end()) {
		switch word.text {
		case "addrspace":
			text += definition[word.start:bracketEnd(definition, word.start)] + " "
		case "thread_local": // the general model suits any definition
			text += word.text + " "
		}
	}
	content := strings.TrimLeft(leadingType(definition[word.end():]), space)
	if result, parameters, _ := strings.Cut(content, "("); strings.HasSuffix(content, ")") && !strings.HasSuffix(result, "addrspace") {
		return "declare " + result + name + "(" + parameters // an alias of a function
	}
	if strings.Contains(content, "%") && !e.module.TypedPointers { // named types belong to their module
		content = "i8"
	}
	return text + "global " + content
}

// foreign spells an entity that only other modules of the program have, with or without its type.
func (s speller) foreign(id value.ID, typed bool) (text string, isForeign bool) {
	if s.program == nil || s.Ref(id) != 0 {
		return "", false
	}
	module, ref := s.program.Resolve(id)
	switch {
	case module == nil:
		return "", false
	case !isShared(module, ref):
		s.fail(s.row, "the new text for %s uses %s, which only its own module can name", s.module.Name, s.values.Text(id))
		return "", true
	case ref.Kind() == ir.KindConstant && !typed:
		return strings.TrimPrefix(module.Constant(ref).Spelling, module.Constant(ref).Type.Spelling+" "), true
	case ref.Kind() != ir.KindGlobal:
		return spellingOf(module, ref), true
	}
	g := &module.Globals[ref.Index()]
	if text = "@" + g.Name; s.module.LookupGlobal(g.Name) != 0 {
		s.fail(s.row, "%s has a %s of its own, so it cannot name that of %s", s.module.Name, text, module.Name)
	}
	if name, renamed := s.program.newNames[g.Name]; renamed {
		text = "@" + ir.QuoteName(s.data(s.row, name))
	}
	if typed {
		return fmt.Sprint(module.Type(g.Pointer).Spelling, " ", text), true
	}
	return text, true
}
