package ir

import (
	"iter"
	"slices"
	"strings"
)

// NodeKind returns a name such as "DILocation", or "tuple".
func (m *Module) NodeKind(node *Node) string {
	if node.Kind.Start == node.Kind.End {
		return "tuple"
	}
	return m.Slice(node.Kind)
}

// mayHoldValues reports, at a glance, whether a node may hold a constant or an inline node.
func (m *Module) mayHoldValues(node *Node) bool {
	text := m.Text[node.Kind.End+1 : node.Span.End-1]
	if node.Kind.Start == node.Kind.End {
		return strings.Trim(text, "!0123456789, ") != "" || m.numberedExpressions
	}
	if first := skipName(text, 0); byteAt(text, first) != ':' || m.numberedExpressions {
		return text != ""
	}
	for found := true; found; {
		if _, text, found = strings.Cut(text, ":"); found && !startsPlainValue(text[skipBlank(text):]) {
			return true
		}
	}
	return false
}

func skipBlank(text string) int { return len(text) - len(strings.TrimPrefix(text, " ")) }

func startsPlainValue(text string) bool {
	c := byteAt(text, 0)
	return isDigit(c) || c == '"' || c == '-' || c-'A' < 26 || c == '!' && isDigit(byteAt(text, 1)) ||
		strings.HasPrefix(text, "true") || strings.HasPrefix(text, "false") || strings.HasPrefix(text, "null")
}

// numberedNode returns fields that are valid until the parser's next use.
func (p *parser) numberedNode(node *Node) []Field {
	p.open(Span{node.Kind.Start - 1, node.Span.End})
	p.fields = p.fields[:0]
	p.nodeBody()
	return p.fields
}

// nodeRef reads a numbered or an inline node.
func (p *parser) nodeRef() Ref {
	if p.kind != tokenNode {
		if p.kind != tokenMetaName && p.kind != '!' {
			p.expected("a metadata node")
		}
		return p.inline().Ref
	}
	ref := p.m.nodeNumbers.get(p.decimal(p.start+1, p.end, maxNodeNumber))
	if ref == 0 {
		fail(p.start, "undefined metadata %s", p.token())
	}
	p.next()
	if p.m.numberedExpressions {
		if node := &p.m.Nodes[ref.Index()]; p.m.NodeKind(node) == "DIExpression" {
			resume := p.lexer
			p.open(Span{node.Kind.Start - 1, node.Span.End})
			ref, p.lexer = p.inline().Ref, resume
		}
	}
	return ref
}

type cachedInline struct {
	written string
	inline  *Inline
}

// inline reads a node or a string that is written in place.
func (p *parser) inline() *Inline {
	const longestCached = 200
	start := p.start
	written := p.text[start:min(start+longestCached, len(p.text))]
	written = written[:strings.IndexByte(written, ')')+1]
	cached := &p.inlineCache[shortHash(written)%uint32(len(p.inlineCache))]
	if cached.written == written && written != "" {
		p.seek(start + len(written))
		return cached.inline
	}
	p.descend()
	first := len(p.fields)
	kind := "string"
	if p.kind == tokenMetaString {
		p.field(Span{uint32(start), uint32(start)})
	} else {
		kind = p.nodeBody()
	}
	inline := p.internInline(kind, p.fields[first:])
	if p.fields = p.fields[:first]; p.previous == start+len(written) {
		*cached = cachedInline{written, inline}
	}
	p.depth--
	return inline
}

func (p *parser) internInline(kind string, fields []Field) *Inline {
	texts, local := make([]string, len(fields)), false
	for i, field := range fields {
		text, isLocal := p.spellField(field)
		if field.Name.Start != field.Name.End {
			text = p.text[field.Name.Start:field.Name.End] + ": " + text
		}
		texts[i], local = text, local || isLocal
	}
	spelling := strings.Join(texts, ", ")
	switch kind {
	case "string":
	case "tuple":
		spelling = "!{" + spelling + "}"
	default:
		spelling = "!" + kind + "(" + spelling + ")"
	}
	return p.pools.inlines.intern(spelling, func(index int) Inline {
		return Inline{MakeRef(KindInline, index), spelling, kind, slices.Clone(fields), local}
	})
}

func (p *parser) spellField(field Field) (text string, local bool) {
	written := p.text[field.Value.Start:field.Value.End]
	switch index := field.Ref.Index(); field.Ref.Kind() {
	case KindConstant:
		constant := p.pools.constants.at(index)
		return constant.Spelling, constant.Local
	case KindInline:
		inline := p.pools.inlines.at(index)
		return inline.Spelling, inline.Local
	default:
		return written, field.Ref != 0
	}
}

// nodeBody reads "!Kind(...)", "!{...}" or "{...}" and pushes its fields.
func (p *parser) nodeBody() (kind string) {
	closing := tokenKind(')')
	if p.kind == tokenMetaName {
		kind = p.take()[1:]
		p.expect('(')
	} else {
		p.accept('!')
		p.expect('{')
		kind, closing = "tuple", '}'
	}
	positional := closing == '}' || kind == "DIExpression"
	for first := true; p.more(closing, first); first = false {
		name := makeSpan(p.start, p.start)
		if first && p.kind != tokenLabel {
			positional = true
		}
		switch {
		case kind == "DIExpression" && p.kind != tokenWord && p.kind != tokenInteger:
			p.expected("an operator or a number")
		case !positional && p.kind != tokenLabel:
			p.expected("a field's name and a colon")
		case !positional:
			name.End = uint32(p.end - 1)
			p.next()
		case closing == '}' && p.kind != tokenNode && p.atBareValue():
			p.expected("metadata or a typed value")
		}
		p.field(name)
	}
	return kind
}

func (p *parser) atBareValue() bool {
	return p.kind == tokenInteger || p.kind == tokenFloat || p.kind == tokenString ||
		p.kind == tokenWord && !p.atWord("null") && !p.atType()
}

func (p *parser) field(name Span) {
	start := p.start
	field := Field{Name: name, Kind: FieldRef}
	switch p.kind {
	case tokenNode, tokenMetaName, '!':
		field.Ref = p.nodeRef()
	case tokenString, tokenMetaString:
		field.Kind = FieldString
		p.next()
	case tokenInteger:
		field.Kind = FieldNumber
		if p.next(); p.accept('|') {
			field.Kind = p.keywords()
		}
	default:
		switch {
		case p.kind == '{' && p.text[name.Start:name.End] == "operands":
			field.Ref = p.inline().Ref
		case p.acceptWord("null"):
			field.Kind = FieldNull
		case strings.HasPrefix(p.token(), "u0x") && isHex(p.token()[3:]):
			field.Kind = FieldNumber
			p.next()
		case p.atType():
			field.Ref = p.typedConstant().ref
		default:
			field.Kind = p.keywords()
		}
	}
	field.Value = p.since(start)
	p.fields = append(p.fields, field)
}

func (p *parser) keywords() FieldKind {
	for more := true; more; more = p.accept('|') {
		p.keyword()
	}
	return FieldKeywords
}

func (l *lexer) keyword() string {
	start := l.start
	if l.kind != tokenWord && l.kind != tokenInteger && l.kind != tokenFloat {
		l.expected("a value")
	}
	if l.next(); l.kind == '(' {
		l.skipGroup(nil)
	}
	return l.text[start:l.previous]
}

// FieldText returns the bytes of a field of kind FieldString.
func (m *Module) FieldText(field Field) string {
	return Unquote(strings.TrimPrefix(m.Slice(field.Value), "!"))
}

// Keywords yields the words of a field of kind FieldKeywords.
func (m *Module) Keywords(field Field) iter.Seq[string] {
	return func(yield func(string) bool) {
		l := lexer{text: m.Text[:field.Value.End]}
		for l.seek(int(field.Value.Start)); l.kind != tokenEnd; l.accept('|') {
			if !yield(l.keyword()) {
				return
			}
		}
	}
}
