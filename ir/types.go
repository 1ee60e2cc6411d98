package ir

import (
	"math"
	"slices"
	"strconv"
)

const (
	maxIntegerBits = 1 << 23
	maxAddrSpace   = 1<<24 - 1
)

// keywordType describes the type that a single word names.
func keywordType(word string) (kind string, bits int) {
	switch word {
	case "ptr":
		return "pointer", 0
	case "void", "label", "metadata", "token":
		return word, 0
	case "half", "bfloat":
		return "float", 16
	case "float":
		return "float", 32
	case "double":
		return "float", 64
	case "x86_fp80":
		return "float", 80
	case "fp128", "ppc_fp128":
		return "float", 128
	case "x86_mmx":
		return word, 64
	case "x86_amx":
		return word, 8192
	}
	if !isNumber(word[1:]) {
		return "", 0
	}
	bits, _ = strconv.Atoi(word[1:]) // too large a width comes back as the greatest int
	switch word[0] {
	case 'i':
		return "integer", bits
	case 'b':
		return "byte", bits
	}
	return "", 0
}

// IsTypeWord reports whether a type may start with a word.
func IsTypeWord(word string) bool {
	if word == "" {
		return false
	}
	kind, _ := keywordType(word)
	return kind != "" || word == "target"
}

func (p *parser) atType() bool {
	switch p.kind {
	case tokenLocal, '[', '{', '<':
		return true
	case tokenWord:
		word := p.token()
		return word[0] >= 'a' && IsTypeWord(word)
	default:
		return false
	}
}

// internType returns the one type that has the parts of t. It keeps no hold on t or its Fields.
func (p *parser) internType(t *Type) *Type {
	hash := uint32(t.Length) + uint32(t.AddrSpace)
	if t.Element != nil {
		hash = hash*31 + uint32(t.Element.Ref)
	}
	for _, field := range t.Fields {
		hash = hash*31 + uint32(field.Ref)
	}
	cached := &p.compoundCache[spread(hash)%uint32(len(p.compoundCache))]
	if *cached != nil && (*cached).hasPartsOf(t) {
		return *cached
	}
	for _, part := range t.Fields {
		t.contain(part)
	}
	if t.Element != nil {
		t.contain(t.Element)
	}
	if t.depth > MaxNesting {
		tooDeep(p.previous)
	}
	// Only other names for types, which are written out, can make a spelling much longer than the text.
	if t.Spelling = t.spell(); len(t.Spelling) > 4*len(p.m.Text)+1024 {
		fail(p.previous, "this type is too large to write out; make its parts named structs")
	}
	*cached = p.storeType(t)
	return *cached
}

func (t *Type) hasPartsOf(other *Type) bool {
	return t.Element == other.Element && t.Length == other.Length && t.AddrSpace == other.AddrSpace && t.Kind == other.Kind &&
		t.Packed == other.Packed && t.Scalable == other.Scalable && t.Vararg == other.Vararg &&
		slices.Equal(t.Fields, other.Fields) && t.Name == other.Name && slices.Equal(t.Integers, other.Integers)
}

// storeType interns a type by its spelling.
func (p *parser) storeType(t *Type) *Type {
	return p.pools.types.intern(t.Spelling, func(index int) Type {
		stored := *t
		stored.Ref, stored.Fields = MakeRef(KindType, index), slices.Clone(t.Fields)
		return stored
	})
}

func (t *Type) contain(part *Type) {
	t.Local, t.depth = t.Local || part.Local, max(t.depth, part.depth+1)
}

// wordType returns the type that a word names, or nil.
func (p *parser) wordType(word string) *Type {
	cached := &p.typeCache[shortHash(word)%uint32(len(p.typeCache))]
	if *cached != nil && (*cached).Spelling == word {
		return *cached
	}
	kind, bits := keywordType(word)
	if kind == "" {
		return nil
	}
	if (kind == "integer" || kind == "byte") && (bits < 1 || bits > maxIntegerBits) {
		fail(p.start, "the width of a type must be from 1 to %d bits", maxIntegerBits)
	}
	*cached = p.storeType(&Type{Spelling: word, Kind: kind, Bits: bits})
	return *cached
}

func (p *parser) parseType() *Type {
	t := p.baseType()
	for {
		switch {
		case p.kind == '*':
			p.next()
			t = p.pointerTo(t, 0)
		case p.kind == '(':
			t = p.functionType(t)
		case p.kind == tokenWord && p.text[p.start] == 'a' && p.token() == "addrspace":
			space := p.addrSpace()
			p.expect('*')
			t = p.pointerTo(t, space)
		default:
			return t
		}
	}
}

func (p *parser) baseType() *Type {
	if p.kind == tokenLocal {
		t := lookupName(&p.m.typeNames, p.token()[1:])
		if t == nil {
			fail(p.start, "undefined type %s", abbreviate(p.token()))
		}
		p.next()
		return t
	}
	if p.kind != tokenWord || p.token() == "target" {
		p.descend()
		t := p.compoundType()
		p.depth--
		return t
	}
	t := p.wordType(p.token())
	if t == nil {
		p.expected("a type")
	}
	if p.next(); t.Kind == "pointer" && p.atWord("addrspace") {
		return p.pointerTo(nil, p.addrSpace())
	}
	return t
}

func (p *parser) compoundType() *Type {
	switch {
	case p.atStruct():
		fields, packed := p.structFields()
		return p.structOf(fields, packed)
	case p.accept('['):
		length, element := p.sequence(']')
		return p.internType(&Type{Kind: "array", Length: length, Element: element})
	case p.accept('<'):
		scalable := p.acceptWord("vscale")
		if scalable {
			p.expectWord("x")
		}
		length, element := p.sequence('>')
		return p.internType(&Type{Kind: "vector", Length: length, Element: element, Scalable: scalable})
	case !p.acceptWord("target"):
		p.expected("a type")
	}
	return p.targetType()
}

func (p *parser) sequence(closing tokenKind) (length int64, element *Type) {
	length = p.expectNumber(math.MaxInt64)
	p.expectWord("x")
	element = p.parseType()
	p.expect(closing)
	return length, element
}

// shapedLike returns a vector of element as long as shape, or element if shape is no vector.
func (p *parser) shapedLike(shape, element *Type) *Type {
	if shape.Kind != "vector" {
		return element
	}
	return p.internType(&Type{Kind: "vector", Length: shape.Length, Element: element, Scalable: shape.Scalable})
}

func (p *parser) atStruct() bool { return p.kind == '{' || p.kind == '<' && p.peek() == '{' }

// structFields returns fields that are valid until the next type is read.
func (p *parser) structFields() (fields []*Type, packed bool) {
	packed, first := p.accept('<'), len(p.types)
	p.expect('{')
	for p.more('}', len(p.types) == first) {
		p.pushType(p.parseType())
	}
	if packed {
		p.expect('>')
	}
	return p.popTypes(first), packed
}

func (p *parser) pushType(t *Type) { p.types = append(p.types, t) }

func (p *parser) popTypes(first int) []*Type {
	top := p.types[first:]
	p.types = p.types[:first]
	return top
}

func (p *parser) structOf(fields []*Type, packed bool) *Type {
	return p.internType(&Type{Kind: "struct", Fields: fields, Packed: packed})
}

func (p *parser) targetType() *Type {
	p.expect('(')
	t := Type{Kind: "target", Name: p.expectString()}
	for p.more(')', false) {
		if p.kind == tokenInteger {
			t.Integers = append(t.Integers, p.take())
		} else {
			t.Fields = append(t.Fields, p.parseType())
		}
	}
	return p.internType(&t)
}

func (p *parser) functionType(result *Type) *Type {
	p.descend()
	p.expect('(')
	first, vararg := len(p.types), false
	for !vararg && p.more(')', len(p.types) == first) {
		if vararg = p.acceptWord("..."); vararg {
			p.expect(')')
		} else {
			p.pushType(p.parseType())
		}
	}
	p.depth--
	return p.signature(result, p.popTypes(first), vararg)
}

func (p *parser) signature(result *Type, params []*Type, vararg bool) *Type {
	return p.internType(&Type{Kind: "function", Element: result, Fields: params, Vararg: vararg})
}

// addrSpace reads "addrspace(1)", or "addrspace("A")" for a space that the data layout names.
func (p *parser) addrSpace() int {
	p.next()
	p.expect('(')
	var space int
	if p.kind != tokenString {
		space = int(p.expectNumber(maxAddrSpace))
	} else if named, ok := p.m.DataLayout.namedSpace(Unquote(p.token())); ok {
		space = named
		p.next()
	} else {
		p.expected(`a number, "A", "G", "P" or a name from the data layout`)
	}
	p.expect(')')
	return space
}

// pointerTo returns a typed pointer, or an opaque one if pointee is nil.
func (p *parser) pointerTo(pointee *Type, space int) *Type {
	if pointee == nil && space == 0 {
		return p.wordType("ptr")
	}
	return p.internType(&Type{Kind: "pointer", AddrSpace: space, Element: pointee})
}
