package ir

import (
	"strings"

	"github.com/irdl/irdl/diag"
)

func suggestOpcode(word string) string { return diag.Suggest(abbreviate(word), opcodeNames[OpRet:]) }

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
	for more := true; more; {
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

func recordKind(name string) Opcode {
	for op := OpDbgValue; op.IsRecord(); op++ {
		if op.String() == name {
			return op
		}
	}
	return OpNone
}

func (p *parser) record(inst *Inst) {
	name, ok := strings.CutPrefix(p.token(), "#dbg_")
	if inst.Op = recordKind(name); !ok || inst.Op == OpNone {
		fail(p.start, "unknown debug record '%s'", abbreviate(p.token()))
	}
	p.next()
	p.recordArguments(inst, 0)
}

// recordArguments reads those of a debug record, or of a call of the intrinsic callee.
func (p *parser) recordArguments(inst *Inst, callee Ref) {
	record := Record{Inst: p.owner, Callee: callee}
	opening := p.start
	p.expect('(')
	if inst.Op != OpDbgLabel {
		p.recordValues("value", &record)
		record.Values = uint32(len(p.out.Operands)) - inst.FirstOperand
		p.expect(',')
		if start := p.start; callee != 0 && p.atWord("i64") {
			record.Offset = p.typedConstant().ref
			p.trace.recordField("offset", p.since(start), p.since(start))
			p.expect(',')
		}
	}
	record.Variable = p.recordNode("variable", callee)
	next := func(name string) Ref {
		p.expect(',')
		return p.recordNode(name, callee)
	}
	if inst.Op != OpDbgLabel {
		record.Expression = next("expression")
	}
	if inst.Op == OpDbgAssign {
		record.AssignID = next("id")
		p.expect(',')
		p.recordValues("address", &record)
		record.AddressExpression = next("address_expression")
	}
	if callee == 0 {
		inst.Location = next("location")
	}
	p.expect(')')
	if p.trace != nil {
		p.trace.add(Part{Kind: PartArguments, Span: p.since(opening)})
	}
	p.out.Records = append(p.out.Records, record)
}

// recordArgument skips the "metadata" of a call, and returns where the argument and its value start.
func (p *parser) recordArgument(callee Ref) (start, value int) {
	if start = p.start; callee != 0 {
		p.expectWord("metadata")
	}
	return start, p.start
}

func (p *parser) recordNode(name string, callee Ref) Ref {
	start, value := p.recordArgument(callee)
	node := p.nodeRef()
	p.trace.recordField(name, p.since(start), p.since(value))
	return node
}

// recordValues reads a value, a DIArgList, or a node such as !{} that stands for no value.
func (p *parser) recordValues(name string, record *Record) {
	start, value := p.recordArgument(record.Callee)
	switch {
	case p.kind == tokenMetaName && p.token() == "!DIArgList" && name == "value":
		record.ArgList = true
		p.next()
		p.expect('(')
		for first := true; p.more(')', first); first = false {
			element := p.start
			p.operand(p.valueType(), element)
		}
	case p.kind == tokenNode || p.kind == '!':
		p.nodeRef()
	default:
		p.operand(p.valueType(), value)
	}
	p.trace.recordField(name, p.since(start), p.since(value))
}
