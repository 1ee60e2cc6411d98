package syntax

import (
	"crypto/sha256"
	"encoding/binary"

	"codeberg.org/TauCeti/mangle-go/ast"
)

// Snapshot holds the trees of some files, which load many times faster than their texts parse.
// A tree is found by the hash of its text, so that of a file which has been edited since is never used.
type Snapshot map[[sha256.Size]byte]string

// AppendSnapshot adds a parsed file to the saved form of a snapshot.
func AppendSnapshot(saved []byte, text string, file *File) []byte {
	w := coder{writing: true, indices: map[string]int{}}
	w.file(file)
	header := coder{writing: true}
	header.number(&w.terms)
	list(&header, &w.words, header.bytes)
	tree, hash := string(header.out)+string(w.out), sha256.Sum256([]byte(text))
	entry := coder{writing: true, out: append(saved, hash[:]...)}
	entry.bytes(&tree)
	return entry.out
}

// ReadSnapshot indexes what AppendSnapshot wrote.
func ReadSnapshot(saved string) Snapshot {
	snapshot := Snapshot{}
	for r := (coder{in: saved}); r.in != ""; {
		var hash [sha256.Size]byte
		var tree string
		r.in = r.in[copy(hash[:], r.in):]
		r.bytes(&tree)
		snapshot[hash] = tree
	}
	return snapshot
}

// Load returns the tree of a file, or nil if the snapshot has none for this text.
func (s Snapshot) Load(name, text string) *File {
	tree, ok := s[sha256.Sum256([]byte(text))]
	if !ok {
		return nil
	}
	r, file := coder{in: tree, source: newSource(name, text)}, &File{}
	r.number(&r.terms)
	list(&r, &r.words, r.bytes)
	r.spare = make([]Term, r.terms)
	r.file(file)
	return file
}

// coder writes a tree or reads one. The same walk does both, so they cannot disagree.
type coder struct {
	writing bool
	out     []byte
	in      string

	words   []string
	indices map[string]int // of words
	terms   int            // how many stand in lists
	spare   []Term         // from which those lists are cut
	source  *source
	place   int // the start of the last span, from which the next is counted
}

func (c *coder) number(n *int) {
	wide := int64(*n)
	if c.wide(&wide); !c.writing {
		*n = int(wide)
	}
}

func (c *coder) wide(n *int64) {
	if c.writing {
		c.out = binary.AppendVarint(c.out, *n)
		return
	}
	var length int
	*n, length = binary.Varint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	c.in = c.in[length:]
}

func (c *coder) bytes(text *string) {
	length := len(*text)
	if c.number(&length); c.writing {
		c.out = append(c.out, *text...)
	} else {
		*text, c.in = c.in[:length], c.in[length:]
	}
}

func (c *coder) word(text *string) {
	index, known := c.indices[*text]
	if c.writing && !known {
		index, c.indices[*text], c.words = len(c.words), len(c.words), append(c.words, *text)
	}
	if c.number(&index); !c.writing {
		*text = c.words[index]
	}
}

func (c *coder) flag(set bool) bool {
	n := 0
	if set {
		n = 1
	}
	c.number(&n)
	return n == 1
}

func list[Item any](c *coder, items *[]Item, item func(*Item)) {
	length := len(*items)
	if c.number(&length); !c.writing && length > 0 {
		*items = make([]Item, length)
	}
	for i := range *items {
		item(&(*items)[i])
	}
}

func (c *coder) span(s *Span) {
	if !c.flag(s.file != nil) {
		return
	}
	step, length := int(s.start)-c.place, int(s.end-s.start)
	c.number(&step)
	c.number(&length)
	if c.place += step; !c.writing {
		*s = c.source.span(c.place, c.place+length)
	}
}

func (c *coder) term(t *Term) {
	kind := int(t.Kind)
	c.number(&kind)
	c.span(&t.Span)
	if t.Kind = TermKind(kind); t.Kind != Constant {
		c.word(&t.Name)
		c.termList(&t.Args)
		return
	}
	constantType := int(t.Value.Type)
	c.number(&constantType)
	t.Value.Type = ast.ConstantType(constantType)
	c.word(&t.Value.Symbol)
	c.wide(&t.Value.NumValue)
}

func (c *coder) termList(terms *[]Term) {
	length := len(*terms)
	if c.number(&length); c.writing {
		c.terms += length
	} else if length > 0 {
		*terms, c.spare = c.spare[:length:length], c.spare[length:]
	}
	for i := range *terms {
		c.term(&(*terms)[i])
	}
}

func (c *coder) file(f *File) {
	c.term(&f.Package)
	c.termList(&f.Uses)
	list(c, &f.Decls, func(d *Decl) {
		c.span(&d.Span)
		c.term(&d.Atom)
		c.termList(&d.Descr)
		list(c, &d.Bounds, c.termList)
	})
	list(c, &f.Clauses, c.clause)
}

func (c *coder) clause(clause *Clause) {
	c.span(&clause.Span)
	c.term(&clause.Head)
	list(c, &clause.Body, func(l *Literal) {
		l.Negated = c.flag(l.Negated)
		c.span(&l.Span)
		c.term(&l.Atom)
	})
	list(c, &clause.Transforms, func(t *Transform) {
		if c.flag(t.Do != nil) {
			if !c.writing {
				t.Do = &Term{}
			}
			c.term(t.Do)
		}
		list(c, &t.Lets, func(l *Let) {
			c.term(&l.Variable)
			c.term(&l.Value)
		})
	})
}
