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

type cachedConstant struct {
	written  string
	constant *Constant
}

var opcodes = func() map[string]Opcode {
	byName := make(map[string]Opcode, OpcodeCount)
	for op := OpRet; int(op) < OpcodeCount; op++ {
		byName[op.String()] = op
	}
	return byName
}()

// atValueWord reports whether the current word starts a constant, and so is no attribute.
func (p *parser) atValueWord() bool {
	switch word := p.token(); word {
	case "noundef", "nonnull", "align", "dereferenceable": // the commonest attributes, to spare the map
		return false
	case "true", "false", "null", "none", "undef", "poison", "zeroinitializer", "c", "splat", "asm",
		"blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return true
	default:
		return strings.HasPrefix(word[1:], "0x") || opcodes[word] != OpNone
	}
}

func (p *parser) typedConstant() typedValue { return p.constant(p.parseType()) }

// constant reads a constant or a global. The type is nil for a callee or an aliasee, which lack one.
func (p *parser) constant(t *Type) typedValue {
	if p.kind == tokenGlobal {
		return typedValue{ref: p.global(), typ: t}
	}
	if t == nil && (p.kind != tokenWord || opcodes[p.token()] == OpNone) {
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
		*cached = cachedConstant{written, p.internConstant(c, text)}
	}
	p.next()
	return cached.constant
}

// internConstant takes a constant's spelling without the type.
func (p *parser) internConstant(c Constant, text string) *Constant {
	spelling := c.Type.Spelling + " " + text
	return p.pools.constants.intern(spelling, func(index int) *Constant {
		stored := c
		stored.Ref, stored.Spelling, stored.Local = MakeRef(KindConstant, index), spelling, c.Local || c.Type.Local
		return &stored
	})
}

func (p *parser) spell(v typedValue) string {
	if v.constant != nil {
		return v.constant.Spelling
	}
	return v.typ.Spelling + " @" + p.m.Globals[v.ref.Index()].Name
}

func (v typedValue) local() bool { return v.constant == nil || v.constant.Local }

// use makes a value the next operand of a constant and returns its spelling.
func (p *parser) use(c *Constant, v typedValue) string {
	c.Operands, c.Local = append(c.Operands, v.ref), c.Local || v.local()
	return p.spell(v)
}

func (p *parser) elements(c *Constant, closing tokenKind) []string {
	var texts []string
	for p.more(closing, texts == nil) {
		element := p.typedConstant()
		if texts == nil && element.constant != nil {
			c.Int = element.constant.Int // a vector that indexes a struct repeats one number
		}
		texts = append(texts, p.use(c, element))
	}
	return texts
}

func (p *parser) compoundConstant(t *Type) *Constant {
	c := Constant{Kind: "aggregate", Type: t}
	var text string
	switch {
	case p.atStruct():
		packed := p.accept('<')
		p.next()
		if text = inBraces(p.elements(&c, '}'), packed); packed {
			p.expect('>')
		}
	case p.accept('['):
		text = "[" + strings.Join(p.elements(&c, ']'), ", ") + "]"
	case p.accept('<'):
		text = "<" + strings.Join(p.elements(&c, '>'), ", ") + ">"
	case p.kind == tokenWord && p.atValueWord():
		owner, traits := p.owner, len(p.out.Traits)
		trace := p.trace.suspend()
		p.owner = 0
		text = p.keywordConstant(&c)
		c.Traits = append(c.Traits, p.out.Traits[traits:]...)
		p.owner, p.out.Traits = owner, p.out.Traits[:traits]
		p.trace.resume(trace)
	case p.kind == tokenLocal:
		p.expected("a constant")
	default:
		p.expected("a value")
	}
	return p.internConstant(c, text)
}

func (p *parser) keywordConstant(c *Constant) string {
	start := p.start
	c.Kind = p.take()
	switch c.Kind {
	case "c":
		c.Kind, c.Text = "string", p.expectString()
		return "c" + Quote(c.Text)
	case "splat", "ptrauth":
		p.expect('(')
		return c.Kind + " (" + strings.Join(p.elements(c, ')'), ", ") + ")"
	case "dso_local_equivalent", "no_cfi":
		c.Operands, c.Local = []Ref{p.global()}, true
		return c.Kind + " @" + p.m.Globals[c.Operands[0].Index()].Name
	case "blockaddress":
		p.expect('(')
		function, block := p.foreignBlock()
		p.expect(')')
		c.Operands, c.Local, c.Text = []Ref{function}, true, block
		return "blockaddress(@" + p.m.Globals[function.Index()].Name + ", %" + block + ")"
	case "asm":
		return p.inlineAsm()
	}
	c.Op, c.Kind = opcodes[c.Kind], "expression"
	if c.Op < OpGetElementPtr || c.Op >= OpVAArg && c.Op <= OpCleanupPad {
		fail(start, "expected a value, found '%s'", abbreviate(p.text[start:p.previous]))
	}
	return p.expression(c)
}

// foreignBlock reads "@f, %block". The block is looked up once the bodies are decoded.
func (p *parser) foreignBlock() (function Ref, block string) {
	function = p.global()
	if p.expect(','); p.kind != tokenLocal {
		p.expected("a block")
	}
	if p.pools == &p.m.pools {
		p.m.foreignBlocks.intern(p.start, func(int) *Mention {
			return &Mention{Span: makeSpan(p.start+1, p.end), Ref: function}
		})
	}
	return function, canonicalName(p.take()[1:])
}

func (p *parser) inlineAsm() string {
	text := "asm "
	for p.kind == tokenWord {
		text += p.token() + " "
		p.flag()
	}
	text += Quote(p.stringProperty("asm", p.start).Value)
	p.expect(',')
	return text + ", " + Quote(p.stringProperty("constraints", p.start).Value)
}

func (p *parser) expression(c *Constant) string {
	var text strings.Builder
	text.WriteString(c.Op.String())
	for p.kind == tokenWord {
		switch {
		case p.atWord("inrange"):
			text.WriteString(" " + p.setting(Property, 0).Text)
		case c.Op == OpICmp || c.Op == OpFCmp:
			text.WriteString(" " + p.wordProperty("predicate").Text)
		default:
			text.WriteString(" " + p.flag().Text)
		}
	}
	p.expect('(')
	text.WriteString(" (")
	var walk addressWalk
	if c.Op == OpGetElementPtr {
		walk.pointee = p.parseType()
		p.expect(',')
		c.TypeOperand, c.Local = walk.pointee.Ref, walk.pointee.Local
		text.WriteString(walk.pointee.Spelling + ", ")
	}
	p.expressionOperands(c, &text, &walk)
	switch {
	case c.Op.IsCast():
		p.expectWord("to")
		c.Type = p.parseType()
		text.WriteString(" to " + c.Type.Spelling)
	case c.Type == nil && c.Op == OpGetElementPtr:
		c.Type = walk.result(p)
	case c.Type == nil:
		c.Type = p.wordType("ptr")
	}
	p.expect(')')
	return text.String() + ")"
}

func (p *parser) expressionOperands(c *Constant, text *strings.Builder, walk *addressWalk) {
	for position := 0; ; text.WriteString(", ") {
		if p.atWord("inrange") { // up to LLVM 18 it marks an index
			text.WriteString(p.flag().Text + " ")
		}
		if start := p.start; p.kind == tokenInteger && len(c.Operands) > 0 {
			p.aggregateIndex(position)
			position++
			text.WriteString(p.text[start:p.previous])
		} else {
			operand := p.typedConstant()
			text.WriteString(p.use(c, operand))
			if c.Op == OpGetElementPtr {
				walk.add(operand, start)
			}
		}
		if !p.accept(',') {
			return
		}
	}
}
