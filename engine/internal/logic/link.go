package logic

import (
	"errors"
	"slices"

	"github.com/irdl/irdl/engine/internal/coder"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// errNeedsSource ends an attempt to use saved packages.
var errNeedsSource = errors.New("the saved packages do not serve this program")

// linkage is the part of the saved packages that a program needs. It follows the same rules as reach.
type linkage struct {
	*Saved
	in     coder.Coder
	loaded []*savedPackage
	needed []bool // by the number of a relation
	named  []bool // by the number of a package
	// added holds the additions that count.
	added []*addition
}

func (s *Saved) newLinkage() *linkage {
	return &linkage{Saved: s, in: s.in, needed: make([]bool, s.reads.Len()), named: make([]bool, len(s.packages))}
}

// load returns the outline of a package whose files are as they were saved.
func (l *linkage) load(name string) (*syntax.File, error) {
	for i := range l.packages {
		if p := &l.packages[i]; p.outline.Package.Name == name && p.digest == l.Digest(name) {
			l.loaded = append(l.loaded, p)
			return &p.outline, nil
		}
	}
	return nil, errNeedsSource
}

// meansBuiltIns reports whether no package of the user's has the name of one that the saved packages need.
func (l *linkage) meansBuiltIns(vetted []string) bool {
	for number, named := range l.named {
		if named && !slices.Contains(vetted, l.packages[number].outline.Package.Name) {
			return false
		}
	}
	return !slices.ContainsFunc(l.loaded, func(p *savedPackage) bool {
		return slices.ContainsFunc(p.outline.Uses, func(use syntax.Term) bool { return !slices.Contains(vetted, use.Name) })
	})
}

// extendLinkage takes in the packages that are new, and returns the names of all that have a needed relation.
func (c *compiler) extendLinkage() (named []string) {
	l := c.linkage
	for _, p := range l.loaded {
		if !c.inBackground(p.outline.Package.Name) {
			for number := p.first; number < p.end; number++ {
				l.need(number)
			}
		}
		for _, number := range p.types {
			l.need(number)
		}
	}
	for before := -1; before != len(l.added); {
		before = len(l.added)
		for _, p := range l.loaded {
			for i := range p.additions {
				if a := &p.additions[i]; c.counts(p.outline.Package.Name, a) && !slices.Contains(l.added, a) {
					l.added = append(l.added, a)
					l.needAll(a.reads)
				}
			}
		}
	}
	for number, isNamed := range l.named {
		if isNamed {
			named = append(named, l.packages[number].outline.Package.Name)
		}
	}
	return named
}

// counts reports whether an addition of a package is part of the program.
func (c *compiler) counts(pkg string, a *addition) bool {
	switch {
	case slices.Contains(c.Dormant, pkg):
		return false
	case a.head < len(c.hosts):
		return c.selected[pkg]
	}
	return c.linkage.needed[a.head] || !c.inBackground(pkg)
}

func (l *linkage) need(number int) {
	if !l.needed[number] {
		l.needed[number] = true
		l.needAll(l.reads.At(number))
	}
}

func (l *linkage) needAll(reads coder.Record) {
	l.in.Apart(&reads, func() {
		l.named[l.in.Count(0)] = true
		for range l.in.Count(0) {
			l.need(l.in.Count(0))
		}
	})
}

// link reads the saved relations that the program needs. They are its own, so it may add rules to them.
func (c *compiler) link() {
	l := c.linkage
	m := newModelCoder(&l.in)
	m.Sources = syntax.NewSources(l.Text)
	m.relations.Open(l.relations, c.hosts...)
	m.constants.Open(l.constants)
	m.shapes.Open(l.shapes)
	m.ops.Open(l.ops)
	m.define = func(r *Relation) {
		if c.ordered = append(c.ordered, r); !r.Hidden {
			c.relations[r.Name], r.lexicon = r, c.lexicon
		}
		if r.defines != nil {
			c.types[r.Name] = r.defines
		}
	}
	m.Apart(&l.hosts, func() {
		for _, host := range c.hosts {
			m.traced(host)
		}
	})
	for number, needed := range l.needed {
		if needed {
			m.relations.At(&l.in, number)
		}
	}
	for _, a := range l.added {
		m.relations.At(&l.in, a.head)
	}
	m.readRules()
	for _, a := range l.added {
		m.Apart(&a.rules, func() { m.clauses(m.relations.At(&l.in, a.head), nil) })
	}
	m.readRules() // of the hidden relations that serve those
}

// Checking a user's rules can change other rules, or what is known of them. Saved ones cannot be checked again,
// so each of the following notes that the program needs the source.

// noteUse hears that a rule which is being checked reads a relation, or adds to it.
func (c *compiler) noteUse(r *Relation, adds bool) {
	if c.linkage == nil {
		return
	}
	changesTypes := adds && r.saved && (!r.Typed && len(r.Columns) > 0 || r.Lattice != nil)
	changesSpellings := r.decidesSpellings && (adds || r.Deferred())
	c.needsSource = c.needsSource || changesTypes || changesSpellings || r.saved && r.parameters != nil
}

// noteNewShapes hears that a relation holds values of a further declared type.
func (c *compiler) noteNewShapes(r *Relation) {
	if c.linkage == nil || !r.Open {
		return
	}
	for _, reader := range c.ordered {
		for _, rule := range reader.Rules {
			c.needsSource = c.needsSource || rule.saved && slices.ContainsFunc(rule.Body, func(p *Premise) bool { return p.Relation == r })
		}
	}
}
