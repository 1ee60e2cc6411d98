package facts

import "github.com/irdl/irdl/ir"

var silRelations = []relation{{
	signature: "sil_function(Function /function)",
	doc:       "A function that is defined in Swift's SIL, and not in LLVM IR.",
	example:   "sil_function(F), block(B, F)",
	extract:   silFunctionRows,
}, {
	signature: "sil_defines(Owner /block|/inst, Index /number, Value /param)",
	doc:       "An argument of a SIL block, or a result of an instruction that lists its results in brackets, from 0.",
	example:   `inst(I, _, "begin_apply"), sil_defines(I, 0, Yielded)`,
	extract:   silDefinesRows,
}}

func silFunctionRows(x *extractor) {
	if x.SIL == nil {
		return
	}
	for id, g := range x.globals() {
		if g.Defined() {
			x.add(id)
		}
	}
}

func silDefinesRows(x *extractor) {
	if x.SIL == nil {
		return
	}
	for id, param := range x.params() {
		definition := x.SIL.Definitions[x.ref(ir.KindParam, id).Index()]
		if s, err := x.sectionOf(param.Function); err == nil { // SIL is decoded when it is opened
			x.add(s.numbered(definition.Owner), x.number(definition.Index), id)
		}
	}
}

// silSource returns the loc of an instruction or record, or the first one with a line in a block or function.
func silSource(m *ir.Module, ref ir.Ref) []SourcePosition {
	code, _ := m.Code() // SIL is decoded when it is opened
	first, end := 0, 0
	switch index := ref.Index(); ref.Kind() {
	case ir.KindInst:
		first, end = index, index+1
	case ir.KindBlock:
		first, end = int(code.Blocks[index].First), int(code.Blocks[index].End)
	case ir.KindGlobal:
		if entry, past := code.BlocksOf(ref); entry < past {
			first, end = int(code.Blocks[entry].First), int(code.Blocks[past-1].End)
		}
	default:
	}
	for _, position := range m.SIL.Sources[first:end] {
		if position.Line != 0 {
			return []SourcePosition{{Position: position}}
		}
	}
	return nil
}

func silSourceRows(x *extractor) {
	for id := range x.items() {
		if at := x.SIL.Sources[x.itemIndex(id)]; at.File != "" {
			x.add(id, x.word(at.File), x.number(at.Line), x.number(at.Column))
		}
	}
}
