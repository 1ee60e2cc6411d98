package ir

import (
	"strings"
)

// typedValue is a value and the type that it was written with.
type typedValue struct {
	ref      Ref
	typ      *Type
	constant *Constant // nil for a global or a local
}

type cachedConstant struct {
	written  string
	constant *Constant
}

// atValueWord reports whether the current word starts a constant, and so is no attribute.
func (p *parser) atValueWord() bool {
	switch word := p.token(); word {
	case "true", "false", "null", "none", "undef", "poison", "zeroinitializer", "c", "splat", "asm",
		"blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return true
	default:
		return strings.HasPrefix(word[1:], "0x") || opcodeNamed(word) != OpNone
	}
}

func (p *parser) typedConstant() typedValue { return p.constant(p.parseType()) }

// constant reads a constant or a global. The type is nil for a callee or an aliasee, which lack one.
func (p *parser) constant(t *Type) typedValue {
	if p.kind == tokenGlobal {
		return typedValue{ref: p.global(), typ: t}
	}
	if t == nil && (p.kind != tokenWord || opcodeNamed(p.token()) == OpNone) {
		t = p.wordType("ptr")
	}
	c := p.scalar(t)
	if c == nil {
		p.descend()
		c = p.compoundConstant(t)
		p.depth--
	}
	return typedValue{c.Ref, c.Type, c}
}

func (p *parser) global() Ref {
	if p.kind != tokenGlobal {
		p.expected("a global")
	}
	ref := p.m.LookupGlobal(p.token()[1:])
	if ref == 0 {
		fail(p.start, "undefined global %s", abbreviate(p.token()))
	}
	p.next()
	return ref
}

// scalar reads a constant of one token, or returns nil.
func (p *parser) scalar(t *Type) *Constant {
	if t == nil || p.kind != tokenInteger && p.kind != tokenWord && p.kind != tokenFloat {
		return nil
	}
	written := p.token()
	cached := &p.constantCache[(shortHash(written)+uint32(t.Ref)*97)%uint32(len(p.constantCache))]
	if cached.written != written || cached.constant.Type != t {
		c, text := p.literal(t)
		if text == "" {
			return nil
		}
		c.Details = noDetails
		*cached = cachedConstant{written, p.internConstant(&c, text, p.start)}
		if c.Kind == "float" && isRounded(&c, written) {
			cached.written = "" // each place is noted
			p.noteRounded()
		}
	}
	p.next()
	return cached.constant
}

func (p *parser) noteRounded() {
	if p.placed = true; p.pools == &p.m.pools {
		p.m.rounded.intern(p.start, func(int) Span { return makeSpan(p.start, p.end) })
	}
}

// RoundedFloats returns where a float is written that its type cannot hold exactly, in what has been decoded.
func (m *Module) RoundedFloats() []*Span { return m.rounded.all() }

// internConstant takes a constant's spelling without the type, and the offset at which that is written.
func (p *parser) internConstant(c *Constant, text string, offset int) *Constant {
	typed := p.spellerAt(offset - len(c.Type.Spelling) - 1)
	typed.write(c.Type.Spelling, " ", text)
	c.Spelling, c.Local = typed.String(), c.Local || c.Type.Local
	return p.pools.constants.intern(c.Spelling, func(index int) Constant {
		c.Ref = MakeRef(KindConstant, index)
		return *c
	})
}

// use makes a value the next operand of a constant, and spells it.
func (p *parser) use(c *Constant, v typedValue, text *speller) {
	p.operands, c.OperandTypes = push(p.operands, v.ref), push(c.OperandTypes, v.typ.Ref)
	if v.constant == nil {
		c.Local = true
		text.write(v.typ.Spelling, " @", p.m.Globals[v.ref.Index()].Name)
	} else {
		c.Local = c.Local || v.constant.Local
		text.write(v.constant.Spelling)
	}
}

// elements reads and spells a list up to its closing bracket. Unless it is empty, it is spelled with margin around it.
func (p *parser) elements(c *Constant, closing tokenKind, margin string, text *speller) {
	first := true
	for ; p.more(closing, first); first = false {
		element := p.typedConstant()
		if first && element.constant != nil {
			c.Int = element.constant.Int // a vector that indexes a struct repeats one number
		}
		if first {
			text.write(margin)
		} else {
			text.write(", ")
		}
		p.use(c, element, text)
	}
	text.write(onlyIf(!first, margin))
}

func (p *parser) compoundConstant(t *Type) *Constant {
	c := Constant{Kind: "aggregate", Type: t, Details: &Details{}}
	start, first, text := p.start, len(p.operands), p.spellerAt(p.start)
	switch {
	case p.atStruct():
		packed := p.accept('<')
		text.write(onlyIf(packed, "<"), p.take())
		p.elements(&c, '}', " ", &text)
		if text.write("}", onlyIf(packed, ">")); packed {
			p.expect('>')
		}
	case p.kind == '[':
		text.write(p.take())
		p.elements(&c, ']', "", &text)
		text.write("]")
	case p.kind == '<':
		text.write(p.take())
		p.elements(&c, '>', "", &text)
		text.write(">")
	case p.kind == tokenWord && p.atValueWord():
		owner, traits := p.owner, len(p.out.Traits)
		trace := p.trace.suspend()
		p.owner = 0
		p.keywordConstant(&c, &text)
		c.Traits = append(c.Traits, p.out.Traits[traits:]...)
		p.owner, p.out.Traits = owner, p.out.Traits[:traits]
		p.trace.resume(trace)
	case p.kind == tokenLocal:
		p.expected("a constant")
	default:
		p.expected("a value")
	}
	c.Operands, p.operands = append(c.Operands, p.operands[first:]...), p.operands[:first]
	return p.internConstant(&c, text.String(), start)
}

func (p *parser) keywordConstant(c *Constant, text *speller) {
	start := p.start
	c.Kind = p.take()
	switch text.write(c.Kind); c.Kind {
	case "c":
		c.Kind, c.Text = "string", requote(p.expectStringToken())
		text.write(c.Text)
	case "splat", "ptrauth":
		p.expect('(')
		text.write(" (")
		p.elements(c, ')', "", text)
		text.write(")")
	case "dso_local_equivalent", "no_cfi":
		c.Operands, c.Local = []Ref{p.global()}, true
		text.write(" @", p.m.Globals[c.Operands[0].Index()].Name)
	case "blockaddress":
		p.expect('(')
		function, block := p.foreignBlock()
		p.expect(')')
		c.Operands, c.Local, c.Text = []Ref{function}, true, block
		text.write("(@", p.m.Globals[function.Index()].Name, ", %", block, ")")
	case "asm":
		p.inlineAsm(text)
	default:
		c.Op, c.Kind = opcodeNamed(c.Kind), "expression"
		if c.Op < OpGetElementPtr || c.Op >= OpVAArg && c.Op <= OpCleanupPad {
			fail(start, "expected a value, found '%s'", abbreviate(p.text[start:p.previous]))
		}
		p.expression(c, text)
	}
}

// foreignBlock reads "@f, %block". The block is looked up once the bodies are decoded.
func (p *parser) foreignBlock() (function Ref, block string) {
	function = p.global()
	if p.expect(','); p.kind != tokenLocal {
		p.expected("a block")
	}
	if p.placed = true; p.pools == &p.m.pools {
		p.m.foreignBlocks.intern(p.start, func(int) Mention {
			return Mention{Span: makeSpan(p.start+1, p.end), Ref: function}
		})
	}
	return function, canonicalName(p.take()[1:])
}

func (p *parser) inlineAsm(text *speller) {
	for p.kind == tokenWord {
		text.write(" ", p.flag().Text)
	}
	text.write(" ", requote(p.stringProperty("asm", p.start).Text))
	p.expect(',')
	text.write(", ", requote(p.stringProperty("constraints", p.start).Text))
}

func (p *parser) expression(c *Constant, text *speller) {
	for p.kind == tokenWord {
		switch {
		case p.atWord("inrange"):
			text.write(" ", p.setting(Property, 0).Text)
		case c.Op == OpICmp || c.Op == OpFCmp:
			text.write(" ", p.wordProperty("predicate").Text)
		default:
			text.write(" ", p.flag().Text)
		}
	}
	p.expect('(')
	text.write(" (")
	var walk addressWalk
	if c.Op == OpGetElementPtr {
		walk.pointee = p.parseType()
		p.expect(',')
		c.TypeOperand, c.Local = walk.pointee.Ref, walk.pointee.Local
		text.write(walk.pointee.Spelling, ", ")
	}
	p.expressionOperands(c, text, &walk)
	switch {
	case c.Op.IsCast():
		p.expectWord("to")
		c.Type = p.parseType()
		text.write(" to ", c.Type.Spelling)
	case c.Type == nil && c.Op == OpGetElementPtr:
		c.Type = walk.result(p)
	case c.Type == nil:
		c.Type = p.wordType("ptr")
	}
	p.expect(')')
	text.write(")")
}

func (p *parser) expressionOperands(c *Constant, text *speller, walk *addressWalk) {
	for position, first := 0, len(p.operands); ; text.write(", ") {
		if p.atWord("inrange") { // up to LLVM 18 it marks an index
			text.write(p.flag().Text, " ")
		}
		if start := p.start; p.kind == tokenInteger && len(p.operands) > first {
			p.aggregateIndex(position)
			position++
			text.write(p.text[start:p.previous])
		} else {
			operand := p.typedConstant()
			p.use(c, operand, text)
			if c.Op == OpGetElementPtr {
				walk.add(operand, start)
			}
		}
		if !p.accept(',') {
			return
		}
	}
}
