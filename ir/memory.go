package ir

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
		return p.structOf([]*Type{t, p.wordType("i1")}, false)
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
