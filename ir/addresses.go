package ir

// addressOf returns the type of a global or an alloca, which the text does not spell.
func (p *parser) addressOf(content *Type, space int) *Type {
	if !p.m.TypedPointers {
		content = nil
	}
	return p.pointerTo(content, space)
}

// member returns the type at an index of an aggregate, which starts at an offset of the text.
func member(aggregate *Type, index int64, offset int) *Type {
	switch {
	case aggregate.Kind == "array" || aggregate.Kind == "vector":
		return aggregate.Element
	case aggregate.Kind != "struct" || index < 0 || index >= int64(len(aggregate.Fields)):
		fail(offset, "%s has no element at this index", abbreviate(aggregate.Spelling))
	}
	return aggregate.Fields[index]
}

// addressWalk finds the type of a getelementptr from its operands.
type addressWalk struct {
	pointee *Type
	pointer *Type // the base's type, or that of its elements
	shape   *Type // a vector among the operands, if there is one
	count   int
}

func (w *addressWalk) add(operand typedValue, offset int) {
	if operand.typ.Kind == "vector" || w.count == 0 {
		w.shape = operand.typ
	}
	switch w.count++; {
	case w.count == 1 && operand.typ.Kind == "vector":
		w.pointer = operand.typ.Element
	case w.count == 1:
		w.pointer = operand.typ
	case w.count > 2 && w.pointer.Element != nil:
		w.pointee = member(w.pointee, operand.fieldIndex(), offset)
	}
}

func (w *addressWalk) result(p *parser) *Type {
	if w.pointer.Element == nil {
		return p.shapedLike(w.shape, w.pointer)
	}
	return p.shapedLike(w.shape, p.pointerTo(w.pointee, w.pointer.AddrSpace))
}

// fieldIndex returns the struct field that an index of getelementptr selects, or -1.
func (v typedValue) fieldIndex() int64 {
	switch {
	case v.constant == nil:
		return -1
	case v.typ.Kind == "vector" || v.constant.Exact:
		return v.constant.Int
	}
	return -1
}
