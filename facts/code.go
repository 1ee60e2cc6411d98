package facts

import (
	"cmp"
	"slices"
	"sort"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

func blockRows(x *extractor) {
	for id, block := range x.blocks() {
		x.add(id, x.numbered(block.Function))
	}
}

func entryBlockRows(x *extractor) {
	x.reads |= blocksPart
	for i := x.scope.blocks.first; i < x.scope.blocks.end; {
		function := x.code.Blocks[i].Function
		first, end := x.code.BlocksOf(function)
		if i == first {
			x.add(x.numbered(function), x.numbered(ir.MakeRef(ir.KindBlock, i)))
		}
		i = end
	}
}

func blockEdgeRows(x *extractor) {
	for id, block := range x.blocks() {
		for _, operand := range x.code.OperandsOf(int(block.End - 1)) {
			if operand.Kind() == ir.KindBlock {
				x.addOnce(id, x.numbered(operand))
			}
		}
	}
}

func (s *Source) internOpcodes() *[ir.OpcodeCount]value.ID {
	var names [ir.OpcodeCount]value.ID
	for op := range names {
		names[op] = s.values.String(ir.Opcode(op).String())
	}
	return &names
}

func (x *extractor) opcodeOf(id, llvmName value.ID) value.ID {
	if x.SIL == nil {
		return llvmName
	}
	return x.word(x.SIL.Opcodes[x.itemIndex(id)])
}

func instRows(x *extractor) {
	names := x.source.opcodes()
	for id, inst := range x.insts() {
		x.add(id, x.numbered(inst.Block), x.opcodeOf(id, names[inst.Op]))
	}
}

func instIndexRows(x *extractor) {
	for id, inst := range x.insts() {
		x.add(id, x.number(int(inst.Position)))
	}
}

func nextInstRows(x *extractor) {
	for id, inst := range x.insts() {
		if !inst.Op.IsTerminator() {
			x.add(id, x.itemID(x.instAfter(x.itemIndex(id))))
		}
	}
}

// instAfter returns the index of the first instruction after an item of its block.
func (x *extractor) instAfter(index int) int {
	item := &x.code.Insts[index]
	if !x.code.Insts[index+1].Op.IsRecord() {
		return index + 1
	}
	return firstAt(x.code, &x.code.Blocks[item.Block.Index()], int(x.code.Insts[index+1].Position)+1) - 1
}

func blockItemRows(x *extractor) {
	for id, item := range x.items() {
		x.add(id, x.numbered(item.Block), x.number(x.itemIndex(id)-int(x.code.Blocks[item.Block.Index()].First)))
	}
}

func terminatorRows(x *extractor) {
	for id, block := range x.blocks() {
		x.add(id, x.itemID(int(block.End-1)))
	}
}

func successorRows(x *extractor) {
	for id, operands := range x.operandsOf(ir.Opcode.IsTerminator) {
		index := 0
		for _, operand := range operands {
			if operand.Kind() == ir.KindBlock {
				x.add(id, x.number(index), x.numbered(operand))
				index++
			}
		}
	}
}

func phiIncomingRows(x *extractor) {
	for id, operands := range x.operandsOf(func(op ir.Opcode) bool { return op == ir.OpPhi }) {
		for i := 0; i < len(operands); i += 2 {
			x.add(id, x.number(i/2), x.id(operands[i]), x.id(operands[i+1]))
		}
	}
}

func switchCaseRows(x *extractor) {
	for id, operands := range x.operandsOf(func(op ir.Opcode) bool { return op == ir.OpSwitch }) {
		for i := 2; i < len(operands); i += 2 {
			x.addOnce(id, x.id(operands[i]), x.id(operands[i+1]))
		}
	}
}

func callRows(x *extractor) {
	for id, operands := range x.operandsOf(ir.Opcode.IsCall) {
		target := operands[0]
		if x.SIL != nil && target.Kind() == ir.KindInst && x.SIL.Opcodes[target.Index()] == "function_ref" {
			target = x.code.OperandsOf(target.Index())[0]
		}
		for target.Kind() == ir.KindConstant {
			cast := x.Constant(target)
			if cast.Op != ir.OpBitCast && cast.Op != ir.OpAddrSpaceCast {
				break
			}
			target = cast.Operands[0]
		}
		if target.Kind() == ir.KindGlobal {
			x.add(id, x.id(target))
		}
	}
}

func callTargetRows(x *extractor) {
	for id, operands := range x.operandsOf(ir.Opcode.IsCall) {
		x.add(id, x.id(operands[0]))
	}
}

func callArgRows(x *extractor) {
	bundles := x.bundles()
	for id, operands := range x.operandsOf(ir.Opcode.IsCall) {
		for ; len(bundles) > 0 && x.numbered(bundles[0].Inst) == id; bundles = bundles[1:] {
			operands = operands[:min(len(operands), int(bundles[0].First))]
		}
		x.addOperands(id, 0, operands[1:])
	}
}

func (x *extractor) bundles() []ir.Bundle {
	return ofItems(x, x.code.Bundles, func(b *ir.Bundle) ir.Ref { return b.Inst })
}

// addOperands writes a row for each operand that is no label, with indices from first.
func (x *extractor) addOperands(user value.ID, first int, operands []ir.Ref) {
	for _, operand := range operands {
		if operand.Kind() != ir.KindBlock {
			x.add(user, x.number(first), x.id(operand))
			first++
		}
	}
}

func (x *extractor) eachBundle(visit func(call, index value.ID, bundle *ir.Bundle)) {
	bundles, index := x.bundles(), 0
	for i := range bundles {
		if index++; i == 0 || bundles[i].Inst != bundles[i-1].Inst {
			index = 0
		}
		visit(x.numbered(bundles[i].Inst), x.number(index), &bundles[i])
	}
}

func bundleRows(x *extractor) {
	x.eachBundle(func(call, index value.ID, bundle *ir.Bundle) {
		x.add(call, index, x.word(ir.Unquote(x.Slice(bundle.Tag))))
	})
}

func bundleOperandRows(x *extractor) {
	x.eachBundle(func(call, index value.ID, bundle *ir.Bundle) {
		for i, operand := range x.code.OperandsOf(bundle.Inst.Index())[bundle.First:bundle.End] {
			x.add(call, index, x.number(i), x.id(operand))
		}
	})
}

func opcodeRows(x *extractor) {
	names := x.source.opcodes()
	for id, inst := range x.insts() {
		x.add(id, x.opcodeOf(id, names[inst.Op]))
	}
	for id, c := range x.constants() {
		if c.Op != ir.OpNone {
			x.add(id, names[c.Op])
		}
	}
}

func operandRows(x *extractor) {
	for id, inst := range x.insts() {
		first := 0
		if inst.Op.IsCall() {
			first = -1
		}
		x.addOperands(id, first, x.code.OperandsOf(x.itemIndex(id)))
	}
	for id, c := range x.constants() {
		x.addOperands(id, 0, c.Operands)
	}
}

func operandTypeRows(x *extractor) {
	if x.SIL != nil {
		return
	}
	for id, item := range x.items() {
		index, types := 0, x.code.OperandTypes[item.FirstOperand:]
		for at, operand := range x.code.OperandsOf(x.itemIndex(id)) {
			if types[at] != 0 && operand.Kind() != ir.KindBlock {
				x.add(id, x.number(index), x.id(types[at]))
				index++
			}
		}
	}
	for id, c := range x.constants() {
		for index, written := range c.OperandTypes {
			x.add(id, x.number(index), x.id(written))
		}
	}
}

func valueTypeRows(x *extractor) {
	for id, g := range x.globals() {
		x.addRef(id, g.Pointer)
	}
	for id, param := range x.params() {
		x.addRef(id, param.Type)
	}
	for id, inst := range x.insts() {
		x.addRef(id, inst.Type)
	}
	for id, c := range x.constants() {
		x.addRef(id, c.Type.Ref)
	}
}

func typeOperandRows(x *extractor) {
	for id, inst := range x.insts() {
		x.addRef(id, inst.TypeOperand)
	}
	for id, c := range x.constants() {
		x.addRef(id, c.TypeOperand)
	}
}

func constantRows(x *extractor) {
	for id, c := range x.constants() {
		x.add(id, x.word(c.Kind))
	}
}

func intValueRows(x *extractor) {
	for id, c := range x.constants() {
		if c.Kind == "integer" && c.Exact {
			x.add(id, x.number64(c.Int))
		}
	}
}

func floatValueRows(x *extractor) {
	for id, c := range x.constants() {
		if c.Kind == "float" && c.Exact {
			x.add(id, x.source.values.Float(c.Float))
		}
	}
}

func roundedFloatRows(x *extractor) {
	x.reads |= initializersPart
	for _, g := range x.globals() {
		_, err := x.Initializer(g)
		x.fail(err)
	}
	if found := x.RoundedFloats(); len(found) > len(x.rounded) {
		x.rounded = slices.SortedFunc(slices.Values(found), func(a, b *ir.Span) int { return cmp.Compare(a.Start, b.Start) })
	}
	places := x.rounded
	inside := func(id value.ID, span ir.Span) {
		for i := sort.Search(len(places), func(i int) bool { return places[i].Start >= span.Start }); i < len(places) && places[i].End <= span.End; i++ {
			x.addOnce(id, x.text(x.Slice(*places[i])))
		}
	}
	for id, inst := range x.items() {
		inside(id, inst.Span)
	}
	for id, g := range x.globals() {
		if g.Kind != ir.Function {
			inside(id, g.Span)
		}
	}
}

func stringValueRows(x *extractor) {
	for id, c := range x.constants() {
		if c.Kind == "string" {
			x.add(id, x.text(ir.Unquote(c.Text)))
		}
	}
}

func blockAddressRows(x *extractor) {
	for id, c := range x.constants() {
		if c.Kind == "blockaddress" {
			block, err := x.local(c.Operands[0], c.Text)
			if x.fail(err); block.ref.Kind() == ir.KindBlock {
				x.add(id, block.id())
			}
		}
	}
}
