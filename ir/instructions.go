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
	}
	var result *Type
	if p.patterns != nil {
		result = p.decodeByPattern(inst)
	} else {
		result = p.decode(inst)
	}
	if inst.Span = p.since(start); !inst.Op.IsRecord() {
		inst.Type = result.Ref
	}
	if inst.Type != 0 && result.Kind != "void" {
		inst.Number = p.define(name, p.owner)
	} else if name.size() > 0 {
		fail(start, "this instruction has no result to name")
	}
	return inst.Op
}

// decode reads an instruction without defining its result, and returns the type of that.
func (p *parser) decode(inst *Inst) (result *Type) {
	if p.accept(tokenLocal) {
		p.expect('=')
	}
	if p.kind == tokenRecord {
		p.record(inst)
		return nil
	}
	traits, attachments := len(p.out.Traits), len(p.out.Attachments)
	result = p.operation(inst)
	if p.trailer(inst); inst.Op.IsRecord() { // a call of an intrinsic gives the same facts as a record
		p.out.Traits, p.out.Attachments = p.out.Traits[:traits], p.out.Attachments[:attachments]
	}
	return result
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

func (p *parser) opcode() Opcode {
	if p.kind != tokenWord {
		p.expected("an instruction")
	}
	op := opcodeNamed(p.token())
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
