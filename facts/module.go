package facts

import (
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

func moduleRows(x *extractor) { x.add(x.self(), x.text(x.Name)) }

// eachWritten visits the entities that have a place in the text. An undeclared intrinsic's is empty.
func (x *extractor) eachWritten(visit func(id value.ID, span ir.Span)) {
	for id, g := range x.globals() {
		visit(id, g.Span)
	}
	for id, param := range x.params() {
		visit(id, param.Span)
	}
	for id, block := range x.blocks() {
		visit(id, block.Span)
	}
	for id, inst := range x.items() {
		visit(id, inst.Span)
	}
	for id, node := range x.nodes() {
		visit(id, node.Span)
	}
}

func moduleOfRows(x *extractor) {
	x.eachWritten(func(id value.ID, _ ir.Span) { x.add(id, x.self()) })
	x.described = nil // each module that has a shared entity says so
	for id := range x.inlines(inlinesPart) {
		x.add(id, x.self())
	}
	for id := range x.constants() {
		x.add(id, x.self())
	}
	for id := range x.types() {
		x.add(id, x.self())
	}
}

func irLineRows(x *extractor) {
	line := func(id value.ID, span ir.Span) {
		if span.End != 0 {
			x.add(id, x.number(x.Line(span.Start)))
		}
	}
	x.eachWritten(line)
	for _, named := range x.namedTypes() {
		line(x.id(named.Type), named.Span)
	}
}

func entityNameRows(x *extractor) {
	name := func(id value.ID, written string) { x.add(id, x.word(ir.Unquote(written))) }
	for id, g := range x.globals() {
		name(id, g.Name)
	}
	for id, param := range x.params() {
		name(id, param.Name)
	}
	for id, block := range x.blocks() {
		name(id, x.BlockName(block))
	}
	for id, inst := range x.insts() {
		if inst.Number != ir.NoResult {
			name(id, x.InstName(inst))
		}
	}
	for _, named := range x.namedTypes() {
		name(x.id(named.Type), named.Name)
	}
}

func targetTripleRows(x *extractor) { x.add(x.self(), x.text(x.Triple)) }

func dataLayoutAlignRows(x *extractor) {
	for _, a := range x.DataLayout.Alignments {
		x.add(x.self(), x.text(a.Kind), x.number(a.Bits), x.number(a.ABI), x.number(a.Preferred))
	}
}

func dataLayoutPointerRows(x *extractor) {
	for _, p := range x.DataLayout.Pointers {
		x.add(x.self(), x.number(p.AddrSpace), x.number(p.Bits), x.number(p.ABI), x.number(p.Preferred), x.number(p.IndexBits))
	}
}

func dataLayoutSettingRows(x *extractor) {
	for _, setting := range x.DataLayout.Settings {
		id := x.number(setting.Number)
		if setting.Text != "" {
			id = x.text(setting.Text)
		}
		x.add(x.self(), x.text(setting.Name), id)
	}
}

func moduleAsmRows(x *extractor) {
	for i, line := range x.Asm {
		x.add(x.self(), x.number(i), x.text(line))
	}
}

func comdatRows(x *extractor) {
	for _, comdat := range x.Comdats {
		x.addOnce(x.self(), x.text(comdat.Name), x.word(comdat.Selection))
	}
}

func summaryRows(x *extractor) {
	for _, summary := range x.Summaries {
		x.addOnce(x.self(), x.number(summary.Number), x.word(summary.Kind), x.text(x.Slice(summary.Value)))
	}
}

func typeKindRows(x *extractor) {
	for id, t := range x.types() {
		x.add(id, x.word(t.Kind))
	}
}

func typeBitsRows(x *extractor) {
	for id, t := range x.types() {
		if t.Bits != 0 {
			x.add(id, x.number(t.Bits))
		}
	}
}

func typeLengthRows(x *extractor) {
	for id, t := range x.types() {
		switch t.Kind {
		case "array", "vector":
			x.add(id, x.number64(t.Length))
		case "struct", "function":
			x.add(id, x.number(len(t.Fields)))
		}
	}
}

func typeElementRows(x *extractor) {
	for id, t := range x.types() {
		if t.Element != nil {
			x.add(id, x.id(t.Element.Ref))
		}
	}
}

func typeFieldRows(x *extractor) {
	for id, t := range x.types() {
		for i, field := range t.Fields {
			x.add(id, x.number(i), x.id(field.Ref))
		}
	}
}

func typeAddrspaceRows(x *extractor) {
	for id, t := range x.types() {
		if t.Kind == "pointer" {
			x.add(id, x.number(t.AddrSpace))
		}
	}
}

func functionRows(x *extractor) { x.functions(true) }

func declarationRows(x *extractor) { x.functions(false) }

func (x *extractor) functions(defined bool) {
	for id, g := range x.globals() {
		if g.Kind == ir.Function && g.Defined() == defined {
			x.add(id, x.text(ir.Unquote(g.Name)))
		}
	}
}

func globalRows(x *extractor) {
	for id, g := range x.globals() {
		x.add(id, x.word(g.Kind.String()), x.text(ir.Unquote(g.Name)))
	}
}

// addRef writes the row (subject, ref) unless the entity is absent.
func (x *extractor) addRef(subject value.ID, ref ir.Ref) {
	if ref != 0 {
		x.add(subject, x.id(ref))
	}
}

func globalTypeRows(x *extractor) {
	for id, g := range x.globals() {
		x.addRef(id, g.Type)
	}
}

func initializerRows(x *extractor) {
	x.reads |= initializersPart
	for id, g := range x.globals() {
		initial, err := x.Initializer(g)
		x.fail(err)
		x.addRef(id, initial)
	}
}

func functionDataRows(x *extractor) {
	roles := [...]string{"personality", "prefix", "prologue"}
	for id, g := range x.globals() {
		for i, data := range [...]ir.Ref{g.Personality, g.Prefix, g.Prologue} {
			if data != 0 {
				x.add(id, x.word(roles[i]), x.id(data))
			}
		}
	}
}

func overriddenRows(x *extractor) {
	for id := range x.globals() {
		if chosen := x.source.chosen(x.module, x.ref(ir.KindGlobal, id).Index()); chosen != id {
			x.add(id, chosen)
		}
	}
}

func paramRows(x *extractor) {
	for id, param := range x.params() {
		if g, index := &x.Globals[param.Function.Index()], x.ref(ir.KindParam, id).Index(); index < g.EndParam { // SIL's blocks have them too
			x.add(id, x.numbered(param.Function), x.number(index-g.FirstParam))
		}
	}
}
