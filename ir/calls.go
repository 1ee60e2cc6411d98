package ir

import "strings"

func isFastMathFlag(word string) bool {
	switch word {
	case "fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc":
		return true
	}
	return false
}

// call reads what follows "call", "invoke" or "callbr".
func (p *parser) call(inst *Inst) *Type {
	for p.kind == tokenWord && isFastMathFlag(p.token()) {
		p.flag()
	}
	if p.kind == tokenWord && isCallingConvention(p.token()) {
		p.callingConvention()
	}
	for more := true; more; {
		if p.kind == tokenWord && isCallingConvention(p.token()) {
			fail(p.start, "a call has one calling convention, before the attributes of its result")
		}
		more = !p.atWord("addrspace") && p.resultPrefix()
	}
	if p.attributePlace(ReturnSlot); p.atWord("addrspace") {
		p.addrSpaceProperty()
	}
	result := p.tracedType()
	if result.Kind == "function" {
		inst.TypeOperand, result = result.Ref, result.Element
	}
	if name, ok := strings.CutPrefix(p.token(), "@llvm.dbg."); ok && inst.Op == OpCall && recordKind(name) != OpNone {
		inst.Op, inst.TypeOperand = recordKind(name), 0
		p.recordArguments(inst, p.global())
		p.functionAttributes()
		return nil
	}
	p.trace.startAtTarget()
	p.operand(nil, p.start)
	p.arguments()
	p.functionAttributes()
	if p.accept('[') {
		p.bundles(inst)
	}
	if inst.Op != OpCall {
		p.expectWord("to")
		p.label()
	}
	switch inst.Op {
	case OpInvoke:
		p.expectWord("unwind")
		p.label()
	case OpCallBr:
		p.labels()
	default:
	}
	return result
}

func (p *parser) arguments() {
	opening := p.start
	p.expect('(')
	for index := 0; p.more(')', index == 0); index++ {
		if p.acceptWord("...") { // a musttail call passes on its own variable arguments
			p.expect(')')
			break
		}
		start := p.start
		t := p.parseType()
		if t.Kind == "label" {
			fail(start, "a label cannot be an argument")
		}
		if t.Kind != "metadata" {
			p.paramAttributes(index)
		}
		p.operand(t, start)
	}
	if p.trace != nil {
		p.trace.add(Part{Kind: PartArguments, Span: p.since(opening)})
	}
}

func (p *parser) bundles(inst *Inst) {
	count := func() uint32 { return uint32(len(p.out.Operands)) - inst.FirstOperand }
	for first := true; p.more(']', first); first = false {
		bundle := Bundle{Inst: p.owner, Tag: makeSpan(p.start, p.end), First: count()}
		p.expectString()
		p.expect('(')
		for p.more(')', count() == bundle.First) {
			if p.atWord("label") {
				p.expected("the type of a value")
			}
			p.typedOperand()
		}
		bundle.End = count()
		p.out.Bundles = append(p.out.Bundles, bundle)
	}
}
