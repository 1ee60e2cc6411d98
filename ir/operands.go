package ir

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
		p.useLocal(t, label)
	case label:
		p.expected("a block")
	default:
		value = p.constant(t)
		p.addOperand(value.ref, t)
	}
	p.trace.operand(label, p.since(start), p.since(valueStart))
	return value
}

func (p *parser) addOperand(value Ref, t *Type) {
	var written Ref
	if t != nil {
		written = t.Ref
	}
	p.out.Operands, p.out.OperandTypes = append(p.out.Operands, value), append(p.out.OperandTypes, written)
}

// metadataOperand reads what follows "metadata" in a call: a node, a string or a wrapped value.
func (p *parser) metadataOperand(start int) typedValue {
	valueStart := p.start
	switch p.kind {
	case tokenMetaString:
		p.addOperand(p.inline().Ref, p.wordType("metadata"))
	case tokenNode, tokenMetaName, '!':
		p.addOperand(p.nodeRef(), p.wordType("metadata"))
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
	p.useLocal(nil, true)
	p.trace.operand(true, p.since(start), p.since(name))
}

func (p *parser) labels() {
	p.expect('[')
	for first := true; p.more(']', first); first = false {
		p.label()
	}
}
