package ir

import (
	"strconv"
)

// instruction reads an instruction or a debug record.
func (p *parser) instruction(block Ref, position uint32) Opcode {
	start := p.start
	p.owner = MakeRef(KindInst, len(p.out.Insts))
	p.out.Insts = append(p.out.Insts,
		Inst{Block: block, Number: NoResult, Position: position, FirstOperand: uint32(len(p.out.Operands))})
	inst := &p.out.Insts[len(p.out.Insts)-1]
	name := makeSpan(start, start)
	if p.kind == tokenLocal {
		name = makeSpan(start+1, p.end)
		p.next()
		p.expect('=')
	}
	traits, attachments := len(p.out.Traits), len(p.out.Attachments)
	var result *Type
	if p.kind == tokenRecord {
		p.record(inst)
	} else {
		result = p.operation(inst)
		p.trailer(inst)
	}
	inst.Span = p.since(start)
	if inst.Op.IsRecord() { // a call of an intrinsic gives the same facts as a record
		p.out.Traits, p.out.Attachments = p.out.Traits[:traits], p.out.Attachments[:attachments]
	} else {
		inst.Type = result.Ref
	}
	if inst.Type != 0 && result.Kind != "void" {
		inst.Number = p.define(name, p.owner)
	} else if name.size() > 0 {
		fail(start, "this instruction has no result to name")
	}
	return inst.Op
}

// trailer reads the settings and attachments after an instruction's operands.
func (p *parser) trailer(inst *Inst) {
	for p.accept(',') {
		switch {
		case p.kind == tokenMetaName:
			if location := p.attachment(); location != 0 {
				inst.Location = location
			}
		case p.kind == tokenWord && !p.atType():
			p.setting(Property, 0)
		default:
			p.expected("a setting or an attachment")
		}
	}
}

// acceptOperandComma reads a comma unless an attachment follows it.
func (p *parser) acceptOperandComma() bool { return p.kind == ',' && p.peek() != '!' && p.accept(',') }

// operand reads a value of a type. Its part starts at an offset.
func (p *parser) operand(t *Type, start int) typedValue {
	valueStart, value := p.start, typedValue{typ: t}
	label := t != nil && t.Kind == "label"
	switch {
	case t != nil && t.Kind == "metadata":
		return p.metadataOperand(start)
	case p.kind == tokenLocal:
		p.useLocal(label)
	case label:
		p.expected("a block")
	default:
		value = p.constant(t)
		p.out.Operands = append(p.out.Operands, value.ref)
	}
	p.trace.operand(label, p.since(start), p.since(valueStart))
	return value
}

// metadataOperand reads what follows "metadata" in a call: a node, a string or a wrapped value.
func (p *parser) metadataOperand(start int) typedValue {
	valueStart := p.start
	switch p.kind {
	case tokenMetaString:
		p.out.Operands = append(p.out.Operands, p.inline().Ref)
	case tokenNode, tokenMetaName, '!':
		p.out.Operands = append(p.out.Operands, p.nodeRef())
	default:
		return p.operand(p.valueType(), start)
	}
	p.trace.operand(false, p.since(start), p.since(valueStart))
	return typedValue{typ: p.wordType("metadata")}
}

// valueType reads the type of a value that metadata wraps.
func (p *parser) valueType() *Type {
	if p.atWord("metadata") || p.atWord("label") {
		p.expected("the type of a value")
	}
	start := p.start
	t := p.parseType()
	if t.Kind == "metadata" || t.Kind == "label" {
		fail(start, "expected the type of a value")
	}
	return t
}

func (p *parser) typedOperand() typedValue {
	start := p.start
	return p.operand(p.parseType(), start)
}

func (p *parser) nextOperand() typedValue {
	p.expect(',')
	return p.typedOperand()
}

// firstOperand reads an instruction's flags and its first operand, and returns that operand's type.
func (p *parser) firstOperand() *Type {
	p.flags()
	return p.typedOperand().typ
}

func (p *parser) label() {
	start := p.start
	p.expectWord("label")
	p.bareLabel(start)
}

func (p *parser) bareLabel(start int) {
	if p.kind != tokenLocal {
		p.expected("a block")
	}
	name := p.start
	p.useLocal(true)
	p.trace.operand(true, p.since(start), p.since(name))
}

func (p *parser) labels() {
	p.expect('[')
	for first := true; p.more(']', first); first = false {
		p.label()
	}
}

func (p *parser) opcode() Opcode {
	if p.kind != tokenWord {
		p.expected("an instruction")
	}
	op := opcodes[p.token()]
	if op == OpNone && (p.atWord("tail") || p.atWord("musttail") || p.atWord("notail")) {
		if p.flag(); !p.atWord("call") {
			p.expected("'call'")
		}
		op = OpCall
	}
	if op == OpNone {
		fail(p.start, "unknown instruction '%s'%s", abbreviate(p.token()), suggestOpcode(p.token()))
	}
	p.next()
	return op
}

// operation reads an opcode and its operands, and returns the type of the result.
func (p *parser) operation(inst *Inst) *Type {
	inst.Op = p.opcode()
	switch op := inst.Op; {
	case op.IsCall():
		return p.call(inst)
	case op.IsTerminator():
		return p.terminator(op)
	case op >= OpAlloca && op <= OpGetElementPtr:
		return p.memoryOperation(inst)
	case op >= firstBinary:
		t := p.firstOperand()
		p.expect(',')
		return p.operand(t, p.start).typ
	case op.IsCast():
		p.firstOperand()
		p.expectWord("to")
		return p.parseType()
	case op >= OpExtractElement && op <= OpInsertValue:
		return p.elementOperation(op)
	default:
		return p.otherOperation(op)
	}
}

func (p *parser) terminator(op Opcode) *Type {
	switch op {
	case OpRet:
		start := p.start
		if t := p.parseType(); t.Kind != "void" {
			p.operand(t, start)
		}
	case OpBr:
		if !p.atWord("label") {
			p.typedOperand()
			p.expect(',')
			p.label()
			p.expect(',')
		}
		p.label()
	case OpSwitch:
		p.switchOperands()
	case OpIndirectBr:
		p.typedOperand()
		p.expect(',')
		p.labels()
	case OpResume:
		p.typedOperand()
	case OpCleanupRet:
		p.pad("from")
		p.unwindTarget()
	case OpCatchRet:
		p.pad("from")
		p.expectWord("to")
		p.label()
	case OpCatchSwitch:
		p.pad("within")
		p.labels()
		p.unwindTarget()
		return p.wordType("token")
	default:
	}
	return p.wordType("void")
}

func (p *parser) switchOperands() {
	p.typedOperand()
	p.expect(',')
	p.label()
	for p.expect('['); !p.accept(']'); {
		if start := p.start; p.typedOperand().constant == nil {
			fail(start, "a case must be an integer constant")
		}
		p.expect(',')
		p.label()
	}
}

func (p *parser) pad(keyword string) {
	p.expectWord(keyword)
	p.operand(p.wordType("token"), p.start)
}

func (p *parser) unwindTarget() {
	if p.expectWord("unwind"); p.acceptWord("to") {
		p.expectWord("caller")
	} else {
		p.label()
	}
}

func (p *parser) memoryOperation(inst *Inst) *Type {
	switch inst.Op {
	case OpLoad:
		p.flags()
		t := p.parseType()
		if p.kind != ',' && t.Kind == "pointer" && t.Element != nil {
			fail(p.start, "expected ',': a load without the loaded type is LLVM 3.6 or earlier, and irdl reads 3.7 and later")
		}
		p.nextOperand()
		p.ordering("ordering")
		return t
	case OpStore:
		p.firstOperand()
		p.nextOperand()
		p.ordering("ordering")
	case OpFence:
		p.requiredOrdering("ordering")
	case OpCmpXchg:
		p.firstOperand()
		p.nextOperand()
		t := p.nextOperand().typ
		p.requiredOrdering("ordering")
		p.requiredOrdering("failure_ordering")
		return p.internType(structOf([]*Type{t, p.wordType("i1")}, false))
	case OpAtomicRMW:
		p.flagsThen("operation")
		p.typedOperand()
		t := p.nextOperand().typ
		p.requiredOrdering("ordering")
		return t
	case OpAlloca:
		return p.alloca(inst)
	default:
		return p.getElementPtr(inst)
	}
	return p.wordType("void")
}

// flagsThen reads the words before a type, of which the last is the value of a property.
func (p *parser) flagsThen(property string) {
	if p.atType() {
		p.expected("a keyword for the " + property)
	}
	for p.kind == tokenWord {
		at := p.lexer
		p.next()
		last := p.kind != tokenWord || p.atType()
		if p.lexer = at; last {
			break
		}
		p.flag()
	}
	p.wordProperty(property)
}

func (p *parser) ordering(name string) bool {
	if p.kind != tokenWord {
		return false
	}
	if start := p.start; p.atWord("syncscope") {
		p.setting(Property, 0)
	} else if p.atWord("singlethread") { // how LLVM 4 and earlier wrote that scope
		p.addTrait(Trait{Kind: Property, Name: "syncscope", Value: p.take()}, 0, start)
	}
	switch p.token() {
	case "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst":
		p.wordProperty(name)
		return true
	}
	return false
}

func (p *parser) requiredOrdering(name string) {
	if !p.ordering(name) {
		p.expected("an ordering, such as 'seq_cst'")
	}
}

func (p *parser) alloca(inst *Inst) *Type {
	p.flags()
	content, space := p.parseType(), 0
	inst.TypeOperand = content.Ref
	for first := true; p.acceptOperandComma(); first = false {
		switch {
		case p.atWord("addrspace"):
			space = p.addrSpaceProperty()
		case p.kind == tokenWord && !p.atType():
			p.setting(Property, 0)
		case first:
			p.typedOperand()
		default:
			p.expected("a setting or an attachment")
		}
	}
	return p.addressOf(content, space)
}

func (p *parser) getElementPtr(inst *Inst) *Type {
	p.flags()
	walk := addressWalk{pointee: p.parseType()}
	inst.TypeOperand = walk.pointee.Ref
	p.expect(',')
	for more := true; more; more = p.acceptOperandComma() {
		start := p.start
		walk.add(p.typedOperand(), start)
	}
	return walk.result(p)
}

func (p *parser) elementOperation(op Opcode) *Type {
	start := p.start
	t := p.firstOperand()
	if op != OpExtractValue {
		p.nextOperand()
	}
	if op <= OpShuffleVector && t.Kind != "vector" {
		fail(start, "%s needs a vector", op)
	}
	switch op {
	case OpExtractElement:
		return t.Element
	case OpInsertElement:
		p.nextOperand()
		return t
	case OpShuffleVector:
		return p.shapedLike(p.nextOperand().typ, t.Element)
	default:
	}
	selected := t
	p.expect(',')
	for position := 0; position == 0 || p.acceptOperandComma(); position++ {
		at := p.start
		selected = member(selected, p.aggregateIndex(position), at)
	}
	if op == OpExtractValue {
		return selected
	}
	return t
}

func (p *parser) otherOperation(op Opcode) *Type {
	switch op {
	case OpPhi:
		return p.phi()
	case OpICmp, OpFCmp:
		p.flagsThen("predicate")
		t := p.typedOperand().typ
		p.expect(',')
		p.operand(t, p.start)
		return p.shapedLike(t, p.wordType("i1"))
	case OpSelect:
		p.firstOperand()
		p.nextOperand()
		return p.nextOperand().typ
	case OpVAArg:
		p.firstOperand()
		p.expect(',')
		return p.parseType()
	case OpBitInsert:
		t := p.firstOperand()
		p.nextOperand()
		p.nextOperand()
		return t
	case OpBitExtract:
		p.flags()
		t := p.parseType()
		p.nextOperand()
		p.nextOperand()
		return t
	case OpLandingPad:
		return p.landingPad()
	case OpCatchPad, OpCleanupPad:
		p.pad("within")
		p.expect('[')
		for first := true; p.more(']', first); first = false {
			p.typedOperand()
		}
		return p.wordType("token")
	default: // fneg and freeze
		return p.firstOperand()
	}
}

func (p *parser) phi() *Type {
	p.flags()
	t := p.valueType()
	for more := p.kind == '['; more; more = p.acceptOperandComma() {
		p.expect('[')
		p.operand(t, p.start)
		p.expect(',')
		p.bareLabel(p.start)
		p.expect(']')
	}
	return t
}

func (p *parser) landingPad() *Type {
	t := p.parseType()
	if p.atWord("cleanup") {
		p.flag()
	}
	for index := 0; p.atWord("catch") || p.atWord("filter"); index++ {
		start := p.start
		p.addTrait(Trait{Kind: Property, Name: p.take(), Value: strconv.Itoa(index)}, 0, start)
		p.typedOperand()
	}
	return t
}
