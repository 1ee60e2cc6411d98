package ir

import (
	"math"
	"slices"
	"strconv"
	"strings"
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

func (p *parser) atType() bool {
	switch p.kind {
	case tokenLocal, '[', '{', '<':
		return true
	case tokenWord:
		word := p.token()
		if word[0] < 'a' {
			return false
		}
		kind, _ := keywordType(word)
		return kind != "" || word == "target"
	default:
		return false
	}
}

func (p *parser) internType(t Type) *Type {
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
	if len(t.Spelling) > 4*len(p.m.Text)+1024 {
		fail(p.previous, "this type is too large to write out; make its parts named structs")
	}
	return p.pools.types.intern(t.Spelling, func(index int) *Type {
		stored := t
		stored.Ref = MakeRef(KindType, index)
		return &stored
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
	*cached = p.internType(Type{Spelling: word, Kind: kind, Bits: bits})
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
		t := p.m.typeNames[canonicalName(p.token()[1:])]
		if t == nil {
			fail(p.start, "undefined type %s", abbreviate(p.token()))
		}
		p.next()
		return t
	}
	if p.kind != tokenWord || p.token() == "target" {
		p.descend()
		t := p.internType(p.compoundType())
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

func (p *parser) compoundType() Type {
	switch {
	case p.atStruct():
		return p.structType()
	case p.accept('['):
		length, element := p.sequence(']')
		spelling := "[" + strconv.FormatInt(length, 10) + " x " + element.Spelling + "]"
		return Type{Spelling: spelling, Kind: "array", Length: length, Element: element}
	case p.accept('<'):
		scalable := p.acceptWord("vscale")
		if scalable {
			p.expectWord("x")
		}
		length, element := p.sequence('>')
		return vectorType(element, length, scalable)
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

func vectorType(element *Type, length int64, scalable bool) Type {
	opening := "<"
	if scalable {
		opening = "<vscale x "
	}
	spelling := opening + strconv.FormatInt(length, 10) + " x " + element.Spelling + ">"
	return Type{Spelling: spelling, Kind: "vector", Length: length, Element: element, Scalable: scalable}
}

// shapedLike returns a vector of element as long as shape, or element if shape is no vector.
func (p *parser) shapedLike(shape, element *Type) *Type {
	if shape.Kind != "vector" {
		return element
	}
	return p.internType(vectorType(element, shape.Length, shape.Scalable))
}

func (p *parser) atStruct() bool { return p.kind == '{' || p.kind == '<' && p.peek() == '{' }

func (p *parser) structType() Type {
	packed := p.accept('<')
	p.expect('{')
	var fields []*Type
	for p.more('}', fields == nil) {
		fields = append(fields, p.parseType())
	}
	if packed {
		p.expect('>')
	}
	return structOf(fields, packed)
}

func structOf(fields []*Type, packed bool) Type {
	return Type{Spelling: inBraces(spellings(fields), packed), Kind: "struct", Fields: fields, Packed: packed}
}

func inBraces(elements []string, packed bool) string {
	text := "{}"
	if len(elements) > 0 {
		text = "{ " + strings.Join(elements, ", ") + " }"
	}
	if packed {
		return "<" + text + ">"
	}
	return text
}

func spellings(types []*Type) []string {
	texts := make([]string, len(types), len(types)+1)
	for i, t := range types {
		texts[i] = t.Spelling
	}
	return texts
}

func (p *parser) targetType() Type {
	p.expect('(')
	t := Type{Kind: "target", Name: p.expectString()}
	for p.more(')', false) {
		if p.kind == tokenInteger {
			t.Integers = append(t.Integers, p.take())
		} else {
			t.Fields = append(t.Fields, p.parseType())
		}
	}
	t.Spelling = "target(" + strings.Join(slices.Concat([]string{Quote(t.Name)}, spellings(t.Fields), t.Integers), ", ") + ")"
	return t
}

func (p *parser) functionType(result *Type) *Type {
	p.descend()
	p.expect('(')
	var params []*Type
	vararg := false
	for !vararg && p.more(')', params == nil) {
		if vararg = p.acceptWord("..."); vararg {
			p.expect(')')
		} else {
			params = append(params, p.parseType())
		}
	}
	p.depth--
	return p.signature(result, params, vararg)
}

func (p *parser) signature(result *Type, params []*Type, vararg bool) *Type {
	texts := spellings(params)
	if vararg {
		texts = append(texts, "...")
	}
	spelling := result.Spelling + " (" + strings.Join(texts, ", ") + ")"
	return p.internType(Type{Spelling: spelling, Kind: "function", Element: result, Fields: params, Vararg: vararg})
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
	var suffix string
	if space != 0 {
		suffix = " addrspace(" + strconv.Itoa(space) + ")"
	}
	if pointee == nil {
		return p.internType(Type{Spelling: "ptr" + suffix, Kind: "pointer", AddrSpace: space})
	}
	cached := &p.typeCache[pointee.Ref.Index()%len(p.typeCache)]
	if t := *cached; t == nil || t.Element != pointee || t.Kind != "pointer" || t.AddrSpace != space {
		*cached = p.internType(Type{Spelling: pointee.Spelling + suffix + "*", Kind: "pointer", AddrSpace: space, Element: pointee})
	}
	return *cached
}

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
