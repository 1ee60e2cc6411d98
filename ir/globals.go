package ir

import (
	"strconv"
)

// symbolPrefix reads a word that any global may have before its type, or returns false.
func (p *parser) symbolPrefix(g *Global) bool {
	if p.kind != tokenWord {
		return false
	}
	switch p.token() {
	case "private", "internal", "available_externally", "linkonce", "weak", "common", "appending", "extern_weak",
		"linkonce_odr", "weak_odr", "external":
		g.Linkage = p.wordProperty("linkage").Value
	case "default", "hidden", "protected":
		p.wordProperty("visibility")
	case "dllimport", "dllexport":
		p.wordProperty("dll_storage")
	case "dso_local", "dso_preemptable", "unnamed_addr", "local_unnamed_addr":
		p.flag()
	case "addrspace":
		g.AddrSpace = p.addrSpaceProperty()
	case "thread_local":
		if start := p.start; p.peek() != '(' {
			p.addTrait(Trait{Kind: Property, Name: p.take(), Value: "generaldynamic"}, 0, start)
		} else {
			p.setting(Property, 0)
		}
	default:
		return false
	}
	return true
}

// symbolSuffix reads a setting that any global may have after its type, or returns false.
func (p *parser) symbolSuffix(g *Global) bool {
	start := p.start
	switch {
	case p.kind == tokenMetaName:
		p.attachment()
	case p.atWord("section"), p.atWord("partition"), p.atWord("code_model"), p.atWord("gc"):
		p.stringProperty(p.take(), start)
	case p.atWord("align"), p.atWord("prefalign"):
		p.setting(Property, 0)
	case p.acceptWord("comdat"):
		name := g.Name
		if p.accept('(') {
			if p.kind != tokenComdat {
				p.expected("a comdat")
			}
			name = p.take()[1:]
			p.expect(')')
		}
		if !p.m.comdatNames.get(Unquote(name)) {
			fail(start, "undefined comdat $%s", abbreviate(name))
		}
		p.addTrait(Trait{Kind: Property, Name: "comdat", Value: Unquote(name), Quoted: true}, 0, start)
	default:
		return false
	}
	return true
}

// symbol decodes a global but for its body. The global has its name and span; lastGroup is the item's.
func (p *parser) symbol(g *Global, lastGroup Span) {
	p.open(g.Span)
	p.owner = g.ref
	if p.kind == tokenGlobal {
		p.variable(g, lastGroup)
	} else {
		p.functionHeader(g, lastGroup)
	}
	if g.Linkage == "" {
		g.Linkage = "external"
		p.addTrait(Trait{Kind: Property, Name: "linkage", Value: g.Linkage}, 0, p.previous)
	}
}

// variable reads a variable, an alias or an ifunc.
func (p *parser) variable(g *Global, lastGroup Span) {
	p.next()
	p.expect('=')
	for g.Kind = Function; g.Kind == Function; {
		switch {
		case p.symbolPrefix(g):
		case p.atWord("constant"):
			p.flag()
			g.Kind = Variable
		case p.acceptWord("global"):
			g.Kind = Variable
		case p.acceptWord("alias"):
			g.Kind = Alias
		case p.acceptWord("ifunc"):
			g.Kind = IFunc
		case p.kind == tokenWord && !p.atType():
			p.setting(Property, 0)
		default:
			p.expected("'global', 'constant', 'alias' or 'ifunc'")
		}
	}
	if g.Kind == Variable {
		content := p.tracedType()
		if g.Type = content.Ref; g.Linkage != "external" && g.Linkage != "extern_weak" {
			if g.data = p.skipData(lastGroup); g.data.End == 0 {
				g.initial = p.initializer(content).ref
			}
		}
	} else {
		p.aliasee(g)
	}
	for p.accept(',') {
		if p.symbolSuffix(g) {
			continue
		}
		if p.kind != tokenWord {
			p.expected("a setting or an attachment")
		}
		p.setting(Property, 0)
	}
	p.functionAttributes()
	p.expectEnd()
}

func (p *parser) initializer(t *Type) typedValue {
	start := p.start
	value := p.constant(t)
	p.trace.add(Part{Kind: PartOperand, Span: p.since(start), Value: p.since(start)})
	return value
}

// aliasee reads "T, ptr @g". The pointer's type may be left out before an expression,
// and LLVM 3.7 leaves out T.
func (p *parser) aliasee(g *Global) {
	var content, pointer *Type
	if p.atType() {
		if pointer = p.parseType(); p.accept(',') {
			if content, pointer = pointer, nil; p.atType() {
				pointer = p.parseType()
			}
		}
	}
	start := p.start
	target := p.initializer(pointer)
	if content == nil && target.typ != nil {
		content = target.typ.Element
	}
	if content == nil || target.typ == nil {
		fail(start, "expected a type before the target")
	}
	g.Type, g.initial, g.AddrSpace = content.Ref, target.ref, target.typ.AddrSpace
}

func (p *parser) tracedType() *Type {
	start := p.start
	t := p.parseType()
	if p.trace != nil {
		p.trace.add(Part{Kind: PartType, Span: p.since(start)})
	}
	return t
}

func (p *parser) functionAttributes() {
	for p.atFunctionAttribute() {
		p.attribute(FunctionSlot)
	}
	p.attributePlace(FunctionSlot)
}

func (p *parser) functionHeader(g *Global, lastGroup Span) {
	defined := p.take() == "define"
	g.AddrSpace = p.m.DataLayout.Setting("program_addrspace")
	for p.kind == tokenMetaName {
		p.attachment()
	}
	for more := true; more; {
		more = p.symbolPrefix(g) || p.resultPrefix()
	}
	p.attributePlace(ReturnSlot)
	result := p.tracedType()
	if !p.accept(tokenGlobal) {
		p.expected("the function's name")
	}
	g.Type = p.parameters(g, result).Ref
	for p.atWord("unnamed_addr") || p.atWord("local_unnamed_addr") || p.atWord("addrspace") {
		p.symbolPrefix(g)
	}
	p.attributePlace(FunctionSlot)
	for more := true; more; {
		more = p.functionSuffix(g)
	}
	if defined {
		if p.kind != '{' {
			p.expected("'{'")
		}
		g.Body = lastGroup
		p.skipKnownGroup(lastGroup)
	}
	p.expectEnd()
}

func (p *parser) functionSuffix(g *Global) bool {
	switch {
	case p.symbolSuffix(g):
	case p.acceptWord("personality"):
		g.Personality = p.typedConstant().ref
	case p.acceptWord("prefix"):
		g.Prefix = p.typedConstant().ref
	case p.acceptWord("prologue"):
		g.Prologue = p.typedConstant().ref
	case p.atFunctionAttribute():
		p.attribute(FunctionSlot)
	default:
		return false
	}
	return true
}

// parameters reads the parenthesised parameters and returns the function's type.
func (p *parser) parameters(g *Global, result *Type) *Type {
	opening := p.start
	p.expect('(')
	g.FirstParam = len(p.params)
	first, vararg, number := len(p.types), false, int64(0)
	for index := 0; p.more(')', index == 0); index++ {
		if vararg = p.acceptWord("..."); vararg {
			p.expect(')')
			break
		}
		start := p.start
		t := p.parseType()
		p.paramAttributes(index)
		name, written := strconv.FormatInt(number, 10), p.since(p.previous)
		if p.kind == tokenLocal {
			written = makeSpan(p.start+1, p.end)
			if given := canonicalName(p.take()[1:]); given != noName {
				if name = given; isNumber(name) {
					number = p.definedNumber(written, number)
				}
			}
		}
		if isNumber(name) {
			number++
		}
		p.trace.mention(Mention{written, MakeRef(KindParam, index), true})
		p.params = push(p.params, Param{p.since(start), name, p.owner, t.Ref})
		p.pushType(t)
	}
	g.EndParam = len(p.params)
	p.trace.add(Part{Kind: PartArguments, Span: p.since(opening)})
	return p.signature(result, p.popTypes(first), vararg)
}
