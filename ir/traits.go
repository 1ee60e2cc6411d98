package ir

import (
	"math"
	"strconv"
	"strings"
)

// addTrait gives p.owner the trait whose text runs from start to the last token read.
func (p *parser) addTrait(t Trait, slot, start int) *Trait {
	t.Text = p.text[start:max(start, p.previous)]
	trait := p.internTrait(&t)
	p.out.Traits = push(p.out.Traits, TraitUse{p.owner, int32(slot), trait.ID})
	if p.trace != nil && t.Text != "" {
		p.trace.add(Part{Kind: PartTrait, Slot: slot, Name: t.Name, Trait: trait, Span: p.since(start)})
	}
	return trait
}

func (p *parser) internTrait(t *Trait) *Trait {
	cached := &p.traitCache[(shortHash(t.Text)+uint32(t.Kind))%uint32(len(p.traitCache))]
	if c := *cached; c == nil || c.Text != t.Text || c.Kind != t.Kind || c.Name != t.Name || c.Value != t.Value {
		*cached = p.pools.traits.intern(*t, func(index int) Trait {
			stored := *t
			stored.ID = uint32(index)
			return stored
		})
	}
	return *cached
}

func (p *parser) flag() *Trait {
	start := p.start
	return p.addTrait(Trait{Kind: Flag, Name: p.take()}, 0, start)
}

// flags reads the words before a type.
func (p *parser) flags() {
	for p.kind == tokenWord && !p.atType() {
		p.requireMoreThanWord()
		p.flag()
	}
}

// requireMoreThanWord blames a word that would be kept as an unknown flag or attribute,
// but stands where only a type can.
func (p *parser) requireMoreThanWord() {
	switch c := p.peek(); {
	case c == ',' || c == ')' || c == '@' || c == '*' || c == '-' || isDigit(c) && !p.atWord("align") && !p.atWord("cc"):
		p.expected("a type")
	case c == '%':
		after := p.lexer
		if after.next(); lookupName(&p.m.typeNames, after.token()[1:]) == nil && after.peek() != '%' && after.peek() != '@' {
			p.expected("a type")
		}
	}
}

// wordProperty reads a word as the value of a property.
func (p *parser) wordProperty(name string) *Trait {
	if p.kind != tokenWord {
		p.expected("a keyword for the " + strings.ReplaceAll(name, "_", " "))
	}
	start := p.start
	return p.addTrait(Trait{Kind: Property, Name: name, Value: p.take()}, 0, start)
}

func (p *parser) stringProperty(name string, start int) *Trait {
	return p.addTrait(Trait{Kind: Property, Name: name, Value: p.expectString(), Quoted: true}, 0, start)
}

func (p *parser) addrSpaceProperty() int {
	start := p.start
	space := p.addrSpace()
	p.addTrait(Trait{Kind: Property, Name: "addrspace", Value: strconv.Itoa(space)}, 0, start)
	return space
}

func (p *parser) aggregateIndex(position int) int64 {
	start := p.start
	index := p.expectNumber(math.MaxUint32)
	p.addTrait(Trait{Kind: AggregateIndex, Value: strconv.FormatInt(index, 10)}, position, start)
	return index
}

// setting reads a word and its value, if it has one: "align 8", "align=8" or "name(...)".
// A property without a value is a flag.
func (p *parser) setting(kind TraitKind, slot int) *Trait {
	start := p.start
	t := Trait{Kind: kind, Name: p.take()}
	switch {
	case p.kind == '(':
		p.parenthesised(&t)
	case t.Name == "align" || p.kind == '=':
		p.accept('=')
		t.Value = strconv.FormatInt(p.expectNumber(math.MaxInt64), 10)
	case kind == Property:
		t.Kind = Flag
	}
	return p.addTrait(t, slot, start)
}

func (p *parser) parenthesised(t *Trait) {
	switch t.Name {
	case "byval", "byref", "sret", "inalloca", "preallocated", "elementtype":
		p.next()
		content := p.parseType()
		p.expect(')')
		t.Type, t.Value = content.Ref, content.Spelling
	default:
		inside := p.end
		p.skipGroup(nil)
		t.Value = strings.TrimSpace(p.text[inside : p.previous-1])
		if t.Quoted = strings.HasPrefix(t.Value, `"`) && skipString(t.Value, 0) == len(t.Value); t.Quoted {
			t.Value = Unquote(t.Value)
		}
	}
}

func (p *parser) attribute(slot int) *Trait {
	start := p.start
	switch p.kind {
	case tokenGroup:
		p.decimal(start+1, p.end, math.MaxInt32)
		return p.addTrait(Trait{Kind: Group, Value: canonicalName(p.take()[1:])}, slot, start)
	case tokenString:
		t := Trait{Kind: StringAttribute, Name: p.expectString(), Quoted: true}
		if p.accept('=') {
			t.Value = p.expectString()
		}
		return p.addTrait(t, slot, start)
	case tokenWord:
	default:
		p.expected("an attribute")
	}
	return p.setting(Attribute, slot)
}

// attributePlace notes that a new attribute of a slot may follow the last token read.
func (p *parser) attributePlace(slot int) {
	if p.trace != nil {
		p.trace.add(Part{Kind: PartAttributePlace, Slot: slot, Span: p.since(p.previous)})
	}
}

func (p *parser) paramAttributes(index int) {
	for p.kind == tokenString || p.kind == tokenWord && !p.atValueWord() {
		p.attribute(index)
	}
	p.attributePlace(index)
}

// resultPrefix reads one thing between "call" or the linkage and the result type, or returns false.
func (p *parser) resultPrefix() bool {
	switch {
	case p.kind == tokenString:
		p.attribute(ReturnSlot)
	case p.kind != tokenWord || p.atType():
		return false
	case isCallingConvention(p.token()):
		p.callingConvention()
	default:
		p.requireMoreThanWord()
		p.attribute(ReturnSlot)
	}
	return true
}

func isCallingConvention(word string) bool {
	prefix, _, _ := strings.Cut(word, "_")
	switch prefix {
	case "ptx", "spir", "amdgpu", "aarch64", "riscv", "hhvm":
		return true
	}
	return strings.HasSuffix(word, "cc") || strings.HasPrefix(word, "cc") && isNumber(word[2:])
}

func (p *parser) callingConvention() {
	start := p.start
	name := p.take()
	if name == "cc" {
		name += strconv.FormatInt(p.expectNumber(math.MaxInt32), 10)
	} else if p.kind == '(' {
		p.skipGroup(nil)
		name = p.text[start:p.previous]
	}
	p.addTrait(Trait{Kind: Property, Name: "cc", Value: name}, 0, start)
}

// functionAttributeWords tells an attribute that starts a line from an unknown instruction.
// Elsewhere, any word is an attribute.
const functionAttributeWords = ` align alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent
	coro_elide_safe coro_only_destroy_when_complete denormal_fpenv disable_sanitizer_instrumentation flatten
	fn_ret_thunk_extern hot hybrid_patchable inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory minsize
	mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree
	noimplicitfloat noinline noipa nomerge nonlazybind nooutline noprofile norecurse noredzone noreturn
	nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize preallocated
	presplitcoroutine readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token
	sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime
	sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable
	speculative_load_hardening ssp sspreq sspstrong strictfp uwtable vscale_range willreturn writeonly`

var knownFunctionAttributes = func() map[string]bool {
	known := map[string]bool{}
	for word := range strings.FieldsSeq(functionAttributeWords) {
		known[word] = true
	}
	return known
}()

func (p *parser) atFunctionAttribute() bool {
	if p.kind != tokenWord {
		return p.kind == tokenGroup || p.kind == tokenString
	}
	word := p.token()
	if strings.Contains(p.text[p.previous:p.start], "\n") {
		return knownFunctionAttributes[word]
	}
	switch word {
	case "to", "uselistorder", "tail", "musttail", "notail":
		return false
	}
	return opcodeNamed(word) == OpNone
}

// attachment reads "!name !0". It returns a !dbg of an instruction instead of storing it.
func (p *parser) attachment() (location Ref) {
	start := p.start
	name := p.take()
	value := p.start
	node := p.nodeRef()
	if p.trace != nil {
		p.trace.add(Part{Kind: PartAttachment, Name: Unquote(name[1:]), Span: p.since(start), Value: p.since(value)})
	}
	if name == "!dbg" && p.owner.Kind() == KindInst {
		return node
	}
	trait := p.internTrait(&Trait{Kind: AttachmentName, Name: Unquote(name[1:]), Text: name})
	p.out.Attachments = append(p.out.Attachments, Attachment{p.owner, trait.ID, node})
	return 0
}

// flagsThen reads the words before a type, of which the last is the value of a property.
func (p *parser) flagsThen(property string) {
	if p.atType() {
		p.expected("a keyword for the " + property)
	}
	for p.kind == tokenWord {
		at := p.lexer
		p.next()
		last := p.kind != tokenWord || p.atType()
		if p.lexer = at; last {
			break
		}
		p.flag()
	}
	p.wordProperty(property)
}
