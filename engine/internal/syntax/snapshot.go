package syntax

import (
	"crypto/sha256"
	"sync"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/coder"
)

// Snapshot holds the trees of some files, which load many times faster than their texts parse.
// A tree is found by the hash of its text, so that of a file which has been edited since is never used.
type Snapshot struct {
	in     coder.Coder
	hashes string // end to end
	trees  []coder.Record
}

// Add writes the tree of a text.
func (s *Snapshot) Add(c *coder.Coder, text string, file *File) {
	var tree coder.Record
	c.Apart(&tree, func() { (&Coder{Coder: c}).file(file) })
	s.hashes, s.trees = s.hashes+hashOf(text), append(s.trees, tree)
}

// Code codes the index of the trees.
func (s *Snapshot) Code(c *coder.Coder) {
	s.in = *c
	coder.Text(c, &s.hashes)
	coder.List(c, &s.trees, func(tree *coder.Record) { coder.Number(c, tree) })
}

func hashOf(text string) string {
	hash := sha256.Sum256([]byte(text))
	return string(hash[:])
}

// Load returns the tree of a file, or nil if the snapshot has none for this text.
func (s *Snapshot) Load(name, text string) *File {
	hash := hashOf(text)
	for i, tree := range s.trees {
		if s.hashes[i*len(hash):][:len(hash)] == hash {
			c, file := &Coder{Coder: new(s.in), only: newSource(name, func() string { return text })}, &File{}
			c.Apart(&tree, func() { c.file(file) })
			return file
		}
	}
	return nil
}

// Coder codes terms and spans.
type Coder struct {
	*coder.Coder
	Sources *Sources
	// Last is the span from which the next is counted. Each record starts with none.
	Last Span

	only  *source // if set, all spans lie in it
	terms coder.Slab[Term]
}

// Span codes a span.
func (c *Coder) Span(s *Span) {
	const noPlace, otherFile, sameFile = 0, 1, 2
	form := sameFile + int(s.end-s.start)
	if s.file == nil {
		form = noPlace
	} else if s.file != c.Last.file {
		form = otherFile
	}
	switch form = c.Count(form); form {
	case noPlace:
	case otherFile:
		c.enter(s.file)
		c.Span(s)
	default:
		c.Last.start += int32(c.Step(int(s.start - c.Last.start)))
		*s = Span{c.Last.file, c.Last.start, c.Last.start + int32(form-sameFile)}
	}
}

// enter codes the file in which the next spans lie.
func (c *Coder) enter(file *source) {
	var name string
	if c.Writing() {
		name = file.name
	}
	switch coder.Text(c.Coder, &name); {
	case c.Writing():
		c.Last = Span{file: file}
	case c.only != nil:
		c.Last = Span{file: c.only}
	default:
		c.Last = Span{file: c.Sources.named(name)}
	}
}

// Sources are the files that the spans of some coders lie in.
type Sources struct {
	text  func(file string) string
	mutex sync.Mutex
	files map[string]*source
}

// NewSources takes a function that gives the text of a file, once a message needs it.
func NewSources(text func(file string) string) *Sources {
	return &Sources{text: text, files: map[string]*source{}}
}

func (s *Sources) named(name string) *source {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	file := s.files[name]
	if file == nil {
		file = newSource(name, func() string { return s.text(name) })
		s.files[name] = file
	}
	return file
}

// Constant codes a constant that has no parts.
func (c *Coder) Constant(constant *ast.Constant) {
	coder.Number(c.Coder, &constant.Type)
	coder.Text(c.Coder, &constant.Symbol)
	coder.Number(c.Coder, &constant.NumValue)
}

// Term codes a term.
func (c *Coder) Term(t *Term) {
	coder.Number(c.Coder, &t.Kind)
	if c.Span(&t.Span); t.Kind == Constant {
		c.Constant(&t.Value)
	} else {
		coder.Text(c.Coder, &t.Name)
		c.Terms(&t.Args)
	}
}

// Terms codes a list of terms.
func (c *Coder) Terms(terms *[]Term) {
	for i := range c.terms.Items(c.Coder, terms) {
		c.Term(&(*terms)[i])
	}
}

func (c *Coder) file(f *File) {
	c.Term(&f.Package)
	c.Terms(&f.Uses)
	coder.List(c.Coder, &f.Decls, func(d *Decl) {
		c.Span(&d.Span)
		c.Term(&d.Atom)
		c.Terms(&d.Descr)
		coder.List(c.Coder, &d.Bounds, c.Terms)
	})
	coder.List(c.Coder, &f.Clauses, c.clause)
}

func (c *Coder) clause(clause *Clause) {
	c.Span(&clause.Span)
	c.Term(&clause.Head)
	coder.List(c.Coder, &clause.Body, func(l *Literal) {
		c.Flags(&l.Negated)
		c.Span(&l.Span)
		c.Term(&l.Atom)
	})
	coder.List(c.Coder, &clause.Transforms, func(t *Transform) {
		coder.Optional(c.Coder, &t.Do, c.Term)
		coder.List(c.Coder, &t.Lets, func(l *Let) {
			c.Term(&l.Variable)
			c.Term(&l.Value)
		})
	})
}
