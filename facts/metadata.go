package facts

import (
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

func anyKind(string) bool { return true }

func isLocation(kind string) bool { return kind == "DILocation" }

func isExpression(kind string) bool { return kind == "DIExpression" || kind == "SILExpression" }

// mayBePositional spares queries about tuples, such as TBAA's, the bulk of the debug info.
func mayBePositional(kind string) bool {
	switch kind {
	case "DILocation", "DILocalVariable", "DISubprogram", "DILexicalBlock", "DIDerivedType", "DICompositeType", "DISubroutineType":
		return false
	}
	return true
}

// eachNumberedNode decodes and visits the nodes of some kinds.
func (x *extractor) eachNumberedNode(want func(kind string) bool, visit func(id value.ID, kind string, fields []ir.Field)) {
	const stride = 256 // nodes, which stay in the cache between the two steps
	x.reads |= nodesPart
	for first := x.scope.nodes.first; first < x.scope.nodes.end && x.err == nil; first += stride {
		end := min(first+stride, x.scope.nodes.end)
		fields, err := x.MetadataBetween(first, end, func(n *ir.Node) bool { return want(x.NodeKind(n)) })
		x.fail(err)
		for i := first; i < end && err == nil; i++ {
			if kind := x.NodeKind(&x.Nodes[i]); want(kind) {
				visit(x.numbered(ir.MakeRef(ir.KindNode, i)), kind, fields[i])
			}
		}
	}
}

// eachNode is eachNumberedNode, and visits inline nodes too.
func (x *extractor) eachNode(inlines parts, want func(kind string) bool, visit func(id value.ID, kind string, fields []ir.Field)) {
	x.eachNumberedNode(want, visit)
	for id, inline := range x.inlines(inlines) {
		if want(inline.Kind) {
			visit(id, inline.Kind, inline.Fields)
		}
	}
}

// eachField visits the fields that have a name.
func (x *extractor) eachField(visit func(id value.ID, field *ir.Field)) {
	x.eachNode(namedInlinesPart, anyKind, func(id value.ID, _ string, fields []ir.Field) {
		if !positional(fields) {
			for i := range fields {
				visit(id, &fields[i])
			}
		}
	})
}

// eachElement visits the fields of one kind that have no name.
func (x *extractor) eachElement(kind ir.FieldKind, target func(*ir.Field) value.ID) {
	x.eachNode(inlinesPart, mayBePositional, func(id value.ID, _ string, fields []ir.Field) {
		for i := 0; i < len(fields) && positional(fields); i++ {
			if fields[i].Kind == kind {
				x.add(id, x.number(i), target(&fields[i]))
			}
		}
	})
}

func positional(fields []ir.Field) bool {
	return len(fields) > 0 && fields[0].Name.Start == fields[0].Name.End
}

func (x *extractor) addField(id value.ID, field *ir.Field, content value.ID) {
	x.addOnce(id, x.word(x.Slice(field.Name)), content)
}

func mdNodeRows(x *extractor) {
	for id, n := range x.nodes() {
		x.add(id, x.word(x.NodeKind(n)))
	}
	for id, inline := range x.inlines(inlinesPart) {
		x.add(id, x.word(inline.Kind))
	}
}

func mdDistinctRows(x *extractor) {
	for id, n := range x.nodes() {
		if n.Distinct {
			x.add(id)
		}
	}
}

func mdFieldRows(x *extractor) {
	x.eachField(func(id value.ID, field *ir.Field) { x.addOnce(id, x.word(x.Slice(field.Name))) })
}

func mdRefRows(x *extractor) {
	x.eachField(func(id value.ID, field *ir.Field) {
		if field.Kind == ir.FieldRef {
			x.addField(id, field, x.id(field.Ref))
		}
	})
}

func mdNumberRows(x *extractor) {
	x.eachField(func(id value.ID, field *ir.Field) {
		if n, ok := fieldNumber(x.Module, field); ok {
			x.addField(id, field, x.number64(n))
		}
	})
}

func fieldNumber(m *ir.Module, field *ir.Field) (int64, bool) {
	switch {
	case field.Kind == ir.FieldNumber:
		return parseNumber(m.Slice(field.Value))
	case field.Ref.Kind() == ir.KindConstant:
		c := m.Constant(field.Ref)
		return c.Int, c.Kind == "integer" && c.Exact
	}
	return 0, false
}

func mdStringRows(x *extractor) {
	x.eachField(func(id value.ID, field *ir.Field) {
		if field.Kind == ir.FieldString {
			x.addField(id, field, x.text(x.FieldText(*field)))
		}
	})
}

func mdKeywordRows(x *extractor) {
	const alwaysFits = 18 // digits
	x.eachField(func(id value.ID, field *ir.Field) {
		switch text := x.Slice(field.Value); {
		case field.Kind == ir.FieldKeywords:
			for word := range x.Keywords(*field) {
				x.addField(id, field, x.word(word))
			}
		case field.Kind == ir.FieldNumber && len(text) > alwaysFits:
			if _, fits := parseNumber(text); !fits {
				x.addField(id, field, x.text(text))
			}
		}
	})
}

func mdOperandRows(x *extractor) {
	x.eachElement(ir.FieldRef, func(field *ir.Field) value.ID { return x.id(field.Ref) })
}

func mdOperandStringRows(x *extractor) {
	x.eachElement(ir.FieldString, func(field *ir.Field) value.ID { return x.text(x.FieldText(*field)) })
}

func mdLengthRows(x *extractor) {
	x.eachNode(inlinesPart, mayBePositional, func(id value.ID, kind string, fields []ir.Field) {
		switch {
		case isExpression(kind):
			x.add(id, x.number(x.expressionElements(fields, func(int, int, string) {})))
		case kind == "tuple" || positional(fields) && kind != "string":
			x.add(id, x.number(len(fields)))
		}
	})
}

func namedMetadataRows(x *extractor) {
	lengths := map[string]int{} // a second definition adds to the first
	for _, named := range x.NamedMetadata {
		for _, element := range named.Nodes {
			x.add(x.self(), x.word(named.Name), x.number(lengths[named.Name]), x.id(element))
			lengths[named.Name]++
		}
	}
}
