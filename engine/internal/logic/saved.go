package logic

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/coder"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// Saved holds vetted packages, checked all together. A program reads from it the relations that it needs,
// and only its other files are checked. Where that could give another result, all is checked from source.
type Saved struct {
	// Digest returns a hash of a package's files as they are now, and Text the text of one.
	Digest func(pkg string) string
	Text   func(file string) string

	in       coder.Coder
	schema   string
	packages []savedPackage
	// hosts has what the checks found out about the host's relations, which have the first numbers.
	hosts coder.Record
	// reads has for each relation that is not hidden the number of its package, and the relations that its source names.
	reads                             coder.Table
	relations, constants, shapes, ops coder.Table
}

type savedPackage struct {
	// outline stands for its files: it has the package's name, and what they Use.
	outline syntax.File
	digest  string
	// Its relations have the numbers from first to before end.
	first, end int
	types      []int
	additions  []addition
}

// addition is the rules of one package for an open relation of another, or of the host.
type addition struct {
	head         int
	reads, rules coder.Record
}

// Code codes the index of what is saved.
func (s *Saved) Code(c *coder.Coder) {
	s.in = *c
	number := func(n *int) { coder.Number(c, n) }
	name := func(t *syntax.Term) { coder.Text(c, &t.Name) }
	coder.Text(c, &s.schema)
	coder.Number(c, &s.hosts)
	for _, table := range []*coder.Table{&s.reads, &s.relations, &s.constants, &s.shapes, &s.ops} {
		coder.Text(c, table)
	}
	coder.List(c, &s.packages, func(p *savedPackage) {
		name(&p.outline.Package)
		coder.List(c, &p.outline.Uses, name)
		coder.Text(c, &p.digest)
		number(&p.first)
		number(&p.end)
		coder.List(c, &p.types, number)
		coder.List(c, &p.additions, func(a *addition) {
			number(&a.head)
			coder.Number(c, &a.reads)
			coder.Number(c, &a.rules)
		})
	})
}

// schemaDigest hashes what checked rules assume of the host.
func (r *Request) schemaDigest() string {
	var text []byte
	for _, names := range [][]string{r.TypeNames.sorts, r.Spellings.Tags, r.Conventions} {
		text = appendTexts(text, names...)
	}
	for i := range r.Host {
		host := &r.Host[i]
		text = appendNumbers(appendTexts(text, host.Name), host.Types...)
		text = appendFlags(appendNumbers(text, len(host.Vocabularies)), host.Open)
	}
	digest := sha256.Sum256(text)
	return string(digest[:])
}

// Suits reports whether the packages were checked against the schema of a request.
func (s *Saved) Suits(request Request) bool { return s.schema == request.schemaDigest() }

func (c *compiler) saving() bool { return c.recipes != nil }

// Save checks all packages of a request's library, which must be vetted, and writes them.
func (s *Saved) Save(out *coder.Coder, request Request) error {
	request.Packs = request.Library
	c := newCompiler(request)
	c.recipes = map[*builtin.Op]recipe{}
	if err := c.loadPackages(); err != nil {
		return err
	}
	if c.checkFiles(); len(c.messages) > 0 {
		return withoutEchoes(c.messages).Sorted()
	}
	w := &saver{compiler: c, modelCoder: newModelCoder(out)}
	w.equalConstants, w.namedOps, w.modelCoder.recipes = map[string]*Constant{}, map[string]*namedOp{}, c.recipes
	return w.write(s)
}

// saver writes the packages of a compiler.
type saver struct {
	*compiler
	*modelCoder
	reads []coder.Record
}

func (w *saver) write(s *Saved) error {
	out := w.Coder.Coder
	for _, host := range w.hosts {
		w.relations.Number(host)
	}
	w.reads = make([]coder.Record, len(w.hosts))
	own := map[string][]*Relation{}
	for _, name := range w.Library {
		for _, r := range w.ordered {
			if r.owner == name && !r.Hidden {
				w.relations.Number(r)
				own[name] = append(own[name], r)
			}
		}
	}
	for number, name := range w.Library {
		saved, err := w.writePackage(number, name, own[name])
		if err != nil {
			return err
		}
		saved.digest = s.Digest(name)
		s.packages = append(s.packages, saved)
	}
	out.Apart(&s.hosts, func() {
		for _, host := range w.hosts {
			w.traced(host)
		}
	})
	s.schema, s.reads = w.schemaDigest(), coder.NewTable(w.reads)
	// Each of these leads only to the later ones.
	s.relations = w.relations.Finish(out)
	s.constants, s.shapes, s.ops = w.constants.Finish(out), w.shapes.Finish(out), w.ops.Finish(out)
	return nil
}

func (w *saver) writePackage(number int, name string, own []*Relation) (savedPackage, error) {
	p := savedPackage{outline: syntax.File{Package: syntax.Term{Name: name}}, first: len(w.reads), end: len(w.reads) + len(own)}
	numberOf := w.relations.Number
	reads, heads := map[*Relation][]int{}, map[int]*Relation{}
	for _, file := range w.files {
		if file.Package.Name != name {
			continue
		}
		p.outline.Uses = append(p.outline.Uses, file.Uses...)
		w.references(file, true, func(from, to string) {
			reader, read := w.find(name, from), w.find(name, to)
			if reader.owner != name {
				heads[numberOf(reader)] = reader
			}
			if read != nil && !read.Global && !read.Hidden {
				reads[reader] = append(reads[reader], numberOf(read))
			}
		})
	}
	for _, r := range own {
		if w.reads = append(w.reads, w.writeReads(number, reads[r])); r.defines != nil {
			p.types = append(p.types, numberOf(r))
		}
	}
	for _, head := range slices.Sorted(maps.Keys(heads)) {
		r := heads[head]
		if r.parameters != nil {
			return p, fmt.Errorf("%s cannot be saved: it adds to %s, whose instances would have its rules in every program", name, r.Name)
		}
		a := addition{head: head, reads: w.writeReads(number, reads[r])}
		w.Apart(&a.rules, func() { w.clauses(r, func(rule *Rule) bool { return rule.pkg == name }) })
		p.additions = append(p.additions, a)
	}
	return p, nil
}

func (w *saver) writeReads(pkg int, reads []int) (record coder.Record) {
	reads = slices.Compact(slices.Sorted(slices.Values(reads)))
	w.Apart(&record, func() {
		w.Count(pkg)
		coder.List(w.Coder.Coder, &reads, w.number)
	})
	return record
}
