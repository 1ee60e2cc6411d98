package ir

// pools holds what is interned by content. Indices there depend on scheduling; spellings do not.
type pools struct {
	types     pool[string, Type]
	constants pool[string, Constant]
	inlines   pool[string, Inline]
	traits    pool[Trait, Trait]
}

// parser decodes pieces of one module. Each goroutine has its own.
type parser struct {
	lexer
	m     *Module
	pools *pools
	depth int

	out      Code // what has been decoded, with indices that count from the start of the batch
	params   []Param
	slab     []Field // room for the fields of the next numbered nodes
	fields   []Field // a stack: those of the node being read are on top
	types    []*Type // likewise, for a struct or a signature
	operands []Ref   // likewise, for a constant
	locals   locals
	owner    Ref // of the traits and attachments being read

	trace *trace // set while finding spans

	patterns, idlePatterns *patterns // the first is set while they are in use
	// placed tells that something was noted by its place in the text.
	placed bool

	// Recently seen short texts, by hash, which spare most visits to the pools.
	typeCache     [64]*Type
	compoundCache [512]*Type
	traitCache    [512]*Trait
	constantCache [1024]cachedConstant
	inlineCache   [256]cachedInline
}

func shortHash(text string) uint32 {
	var hash uint32
	for ; len(text) >= 4; text = text[4:] {
		hash = hash*0x01000193 + (uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24)
	}
	for i := range len(text) {
		hash = hash*31 + uint32(text[i])
	}
	return spread(hash)
}

func spread(hash uint32) uint32 { return (hash ^ hash>>16) * 0x9E3779B1 >> 16 }

// withParser lends a parser to read, and returns the syntax error that it meets.
func (m *Module) withParser(read func(p *parser)) (err error) {
	defer m.catch(&err)
	p, ok := m.idle.Get().(*parser)
	if !ok {
		p = &parser{m: m, pools: &m.pools}
	}
	read(p)
	p.out, p.params, p.trace, p.patterns, p.locals.scope = Code{}, nil, nil, nil, oneInstruction
	m.idle.Put(p)
	return nil
}

// open starts to read a piece of the module's text.
func (p *parser) open(span Span) {
	p.text = p.m.Text[:span.End]
	p.seek(int(span.Start))
}

func (p *parser) descend() {
	if p.depth++; p.depth > MaxNesting {
		tooDeep(p.start)
	}
}

// push is append that doubles. Append grows a long slice by a quarter, and so touches five times its size.
func push[T any](items []T, item T) []T {
	if len(items) == cap(items) {
		items = append(make([]T, 0, max(8, 2*len(items))), items...)
	}
	return append(items, item)
}
