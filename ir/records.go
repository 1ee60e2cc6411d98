package ir

import "strings"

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
