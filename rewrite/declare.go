package rewrite

import (
	"strconv"
	"strings"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// declaredName returns the name that a top-level text defines.
func declaredName(text string) token {
	if skipName(text, 0) > 0 {
		return nextToken(text, 0)
	}
	for at := range sigils(text, '@') {
		return nextToken(text, at)
	}
	return token{}
}

func isDeclaration(text string) bool {
	first := nextToken(text, skipName(text, 0)).text
	return first == "declare" || first == "external" || first == "extern_weak"
}

// definition is a new top-level line.
type definition struct {
	row  *row
	text string
}

// declared is a row of edit.declare with its text.
type declared struct {
	definition
	name token
	old  ir.Span // what has that name in the module
}

// symbols is what the edits do to globals.
type symbols struct {
	renamed           map[ir.Ref]definition
	signatures        map[ir.Ref]*signature
	settings          settings
	impliedAttributes map[ir.Ref]*attributeEdit
	additions         map[string][]addition // by array
	neededComdats     []definition
	reused            []declared
	offers            []offer

	// These are filled when first needed.
	topLevel      map[string]ir.Span
	comdats       map[ir.Ref]string
	debugNodes    map[ir.Ref][]ir.Ref
	callers       map[ir.Ref][]ir.Ref
	inAssembly    map[string]bool
	remainingUses map[ir.Ref]int
}

func newSymbols() symbols {
	return symbols{
		renamed: map[ir.Ref]definition{}, signatures: map[ir.Ref]*signature{}, settings: settings{},
		impliedAttributes: map[ir.Ref]*attributeEdit{}, additions: map[string][]addition{},
	}
}

func (e *editor) declareGlobals() {
	for _, r := range e.rows[declares] {
		for _, text := range e.definitionsOf(r) {
			name := symbol(declaredName(text).text)
			if len(name) < 2 || !strings.ContainsAny(name[:1], "@%$") || isNumber(name[1:]) {
				e.fail(r, "the new text defines no named global, type or comdat: %s", shorten(text))
			} else if more, ok := appendingArray(text); ok {
				more.row = r
				e.additions[name] = append(e.additions[name], more)
			} else if !e.postpones(r, name, text) {
				e.declare(r, name, text)
			}
		}
	}
	e.collectEntries()
	e.writeArrays()
	e.declareComdats()
}

func (e *editor) definitionsOf(r *row) []string {
	delete(e.locals, 0) // the locals of each new function are its own
	return definitionsIn(e.statements(r, r.cells[0], 0))
}

func (e *editor) declare(r *row, name, text string) {
	d := declared{definition{r, text}, declaredName(text), e.topLevelNames()[name]}
	if d.old.End > 0 {
		r.place = int(d.old.Start)
	}
	key := subject{aspect: "declaration", name: name}
	if earlier, named := e.claims[key]; named && earlier.text == "" && isDeclaration(text) {
		return // of a clone or a new name
	}
	switch {
	case !e.claim(r, key, canonical(text)):
	case d.old.End == 0:
		e.add(r, e.placeDeclaration(name, text))
	case canonical(text) == canonical(e.module.Slice(d.old)):
	case isDeclaration(text):
		if e.signatures[e.module.LookupGlobal(name[1:])] == nil {
			e.reused = append(e.reused, d)
		}
	default:
		e.fail(r, "the module has %s already, with another text", name)
	}
}

// definitionsIn cuts a text before each further global, type or comdat, since the module may have only some of them.
func definitionsIn(text string) []string {
	var all []string
	start, depth := 0, 0
	for t := range tokens(text, nextToken(text, 0).end()) {
		named := strings.ContainsAny(t.text[:1], "@%$") && nextToken(text, t.end()).text == "="
		if depth == 0 && (named || t.text == "declare" || t.text == "define") {
			all, start = append(all, strings.Trim(text[start:t.start], space)), t.start
		}
		depth += t.depth()
	}
	return append(all, text[start:])
}

// topLevelNames returns the globals, types and comdats that stay in the module.
func (e *editor) topLevelNames() map[string]ir.Span {
	if e.topLevel != nil {
		return e.topLevel
	}
	names := map[string]ir.Span{}
	for i, global := range e.module.Globals {
		if ref := ir.MakeRef(ir.KindGlobal, i); global.Span.End > 0 && e.deleter(ref) == nil {
			names[symbol(e.globalName(ref))] = global.Span
		}
	}
	add := func(span ir.Span) { names[symbol(nextToken(e.module.Text, int(span.Start)).text)] = span }
	for _, named := range e.module.NamedTypes {
		add(named.Span)
	}
	for _, comdat := range e.module.Comdats {
		add(comdat.Span)
	}
	e.topLevel = names
	return names
}

// placeDeclaration puts a definition after the others of its sort, or else where LLVM would print it.
func (e *editor) placeDeclaration(name, text string) splice.Edit {
	if e.sections == nil {
		e.sections = e.findSections()
	}
	section := strings.IndexByte("%$@", name[0])
	if skipName(text, 0) == 0 {
		section = functionSection
	}
	if own := e.sections[section]; own.End > 0 {
		if section == functionSection {
			text = "\n" + text
		}
		return e.lines.After(int(own.End), text)
	}
	for _, later := range e.sections[section:] {
		if later.End > 0 {
			return e.lines.Before(e.lines.AboveComments(int(later.Start)), text+"\n")
		}
	}
	return e.atEnd(text)
}

const functionSection = 3

// findSections returns the extent of the types, comdats, variables, functions and all that follows those.
func (e *editor) findSections() []ir.Span {
	sections := make([]ir.Span, functionSection+2)
	extend := func(section int, span ir.Span) {
		if s := &sections[section]; s.End == 0 {
			*s = span
		} else if span.End > 0 {
			s.Start, s.End = min(s.Start, span.Start), max(s.End, span.End)
		}
	}
	for _, named := range e.module.NamedTypes {
		extend(0, named.Span)
	}
	for _, comdat := range e.module.Comdats {
		extend(1, comdat.Span)
	}
	for _, global := range e.module.Globals {
		if global.Kind == ir.Function {
			extend(functionSection, global.Span)
		} else {
			extend(2, global.Span)
		}
	}
	for _, group := range e.module.Groups {
		extend(functionSection+1, group.Span)
	}
	for _, named := range e.module.NamedMetadata {
		extend(functionSection+1, named.Span)
	}
	return sections
}

// checkReuse reads the declarations into the module under other names, to compare their types with what is there.
func (e *editor) checkReuse() {
	const probePrefix = "@irdl.probe."
	var probes []splice.Edit
	for i, d := range e.reused {
		probe := e.atEnd(d.text[:d.name.start] + probePrefix + strconv.Itoa(i) + d.text[d.name.end():])
		probe.Origin = d.row.index
		probes = append(probes, probe)
	}
	if len(probes) == 0 || len(e.faults) > 0 {
		return
	}
	for _, node := range e.nodes.added {
		probes = append(probes, e.atEnd(node.text))
		probes[len(probes)-1].Origin = node.row.index
	}
	probed := e.check(splice.Apply(e.module.Text, probes), probes)
	if probed == nil {
		return
	}
	globals := map[string]ir.Global{}
	for _, global := range probed.Globals {
		globals[symbol("@"+global.Name)] = global
	}
	for i, d := range e.reused {
		have, want := globals[symbol(d.name.text)], globals[probePrefix+strconv.Itoa(i)]
		if want.Type != 0 && (have.Type != want.Type || have.AddrSpace != want.AddrSpace) {
			e.fail(d.row, "the module has %s already, with the type %s instead of %s",
				d.name.text, probed.Type(have.Type).Spelling, probed.Type(want.Type).Spelling)
		}
	}
}
