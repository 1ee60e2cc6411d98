package logic

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/coder"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/internal/parallel"
)

// modelCoder writes checked relations, or reads them for one program.
// It leaves out what Compile works out for each program: strata, levels and fingerprints.
type modelCoder struct {
	syntax.Coder
	relations coder.Shared[Relation]
	constants coder.Shared[Constant]
	shapes    coder.Shared[shape]
	ops       coder.Shared[namedOp]

	// These serve the writer.
	equalConstants map[string]*Constant
	namedOps       map[string]*namedOp
	recipes        map[*builtin.Op]recipe

	// These serve the reader. Each relation that it has read is given to define.
	define    func(*Relation)
	unread    []unreadRules
	rules     coder.Slab[Rule]
	ruleLists coder.Slab[*Rule]
	premises  coder.Slab[Premise]
	bodies    coder.Slab[*Premise]
	terms     coder.Slab[Term]
	variables coder.Slab[Variable]
	names     coder.Slab[string]
	types     coder.Slab[builtin.Type]
}

// unreadRules are those of a relation that has been read without them.
type unreadRules struct {
	relation *Relation
	record   coder.Record
}

// namedOp spares each call of a function the search for its name.
type namedOp struct{ *builtin.Op }

func newModelCoder(c *coder.Coder) *modelCoder {
	m := &modelCoder{Coder: syntax.Coder{Coder: c}}
	m.relations.Walk, m.constants.Walk, m.shapes.Walk, m.ops.Walk = m.relation, m.constant, m.shape, m.namedOp
	return m
}

func (m *modelCoder) text(text *string)       { coder.Text(m.Coder.Coder, text) }
func (m *modelCoder) number(n *int)           { coder.Number(m.Coder.Coder, n) }
func (m *modelCoder) kinds(t *builtin.Type)   { coder.Number(m.Coder.Coder, t) }
func (m *modelCoder) columns(s *columns.Set)  { coder.Number(m.Coder.Coder, s) }
func (m *modelCoder) toRelation(r **Relation) { m.relations.Code(m.Coder.Coder, r) }
func (m *modelCoder) toShape(s **shape)       { m.shapes.Code(m.Coder.Coder, s) }

func (m *modelCoder) texts(texts *[]string) {
	for i := range m.names.Items(m.Coder.Coder, texts) {
		m.text(&(*texts)[i])
	}
}

// afresh makes the spans of a record independent of those of the record that has led to it.
func (m *modelCoder) afresh() (back syntax.Span) {
	back, m.Last = m.Last, syntax.Span{}
	return back
}

func (m *modelCoder) relation(r *Relation) {
	if r.Global {
		return // the host declares it
	}
	c, back := m.Coder.Coder, m.afresh()
	name := r.Name
	if r.Hidden && strings.Contains(name, "#") {
		name += "'" // a user's rule for the same open relation may get the same number
	}
	m.text(&name)
	for _, text := range []*string{&r.Label, &r.Doc, &r.Example, &r.owner} {
		m.text(text)
	}
	m.Span(&r.Span)
	m.texts(&r.Columns)
	for i := range m.types.Items(c, &r.Types) {
		m.kinds(&r.Types[i])
	}
	m.Flags(&r.Declared, &r.Typed, &r.Private, &r.Hidden, &r.Inline, &r.inhabited, &r.Open, &r.Escaped, &r.extensional, &r.public, &r.indexes)
	m.traced(r)
	m.declaration(r)
	m.operators(r)
	var rules coder.Record
	var reads []*Relation
	if m.Writing() {
		m.Apart(&rules, func() { m.clauses(r, r.owns) })
		reads = r.readByOwnRules()
	}
	coder.Number(c, &rules)
	coder.List(c, &reads, m.toRelation)
	if m.Last = back; !m.Writing() {
		r.Name, r.saved = name, true
		m.unread = append(m.unread, unreadRules{r, rules})
		m.define(r)
	}
}

func (r *Relation) readByOwnRules() (reads []*Relation) {
	for _, rule := range r.Rules {
		for _, p := range rule.Body {
			if r.owns(rule) && p.Relation != nil && !p.Relation.Global && !slices.Contains(reads, p.Relation) {
				reads = append(reads, p.Relation)
			}
		}
	}
	return reads
}

// readRules gives the relations their rules, on several cores. All that the rules name has been read.
func (m *modelCoder) readRules() {
	const leastForCore = 128
	pool := parallel.Pool(min(runtime.GOMAXPROCS(0), 1+len(m.unread)/leastForCore))
	readers := []*modelCoder{m}
	for len(readers) < int(pool) {
		readers = append(readers, m.fork())
	}
	pool.Run(len(m.unread), func(worker, task int) {
		reader, rules := readers[worker], &m.unread[task]
		reader.Apart(&rules.record, func() { reader.clauses(rules.relation, nil) })
	})
	m.unread = nil
}

// fork returns a reader that has the objects which have been read, and its own of any others.
func (m *modelCoder) fork() *modelCoder {
	other := newModelCoder(new(*m.Coder.Coder))
	other.Sources = m.Sources
	other.relations.Follow(&m.relations)
	other.constants.Follow(&m.constants)
	other.shapes.Follow(&m.shapes)
	other.ops.Follow(&m.ops)
	return other
}

// clauses codes some of a relation's facts and rules.
func (m *modelCoder) clauses(r *Relation, wanted func(*Rule) bool) {
	m.afresh()
	m.ruleList(r, &r.Facts, wanted)
	m.ruleList(r, &r.Rules, wanted)
}

// owns reports whether a rule is in every program that has the relation.
func (r *Relation) owns(rule *Rule) bool { return r.Hidden || !r.Open || rule.pkg == r.owner }

// traced codes what the checks have found out about a relation, which may be the host's.
func (m *modelCoder) traced(r *Relation) {
	m.columns(&r.spellingColumns)
	m.Flags(&r.decidesSpellings)
	coder.List(m.Coder.Coder, &r.inferred, func(s **shape) {
		if m.If(*s == mixed) {
			*s = mixed
		} else {
			m.toShape(s)
		}
	})
}

func (m *modelCoder) declaration(r *Relation) {
	c := m.Coder.Coder
	coder.List(c, &r.Modes, m.columns)
	m.columns(&r.undemanded)
	coder.List(c, &r.shapes, m.toShape)
	m.toShape(&r.defines)
	coder.Optional(c, &r.constant, m.Term)
	// Bounds are large, and say more than Types only of the parts of values and to further rules.
	if m.If(r.Open || slices.ContainsFunc(r.Types, func(t builtin.Type) bool { return t&composite != 0 })) {
		coder.List(c, &r.bounds, m.Terms)
	}
	coder.List(c, &r.Vocabularies, func(v **Vocabulary) {
		coder.Optional(c, v, func(v *Vocabulary) {
			m.text(&v.Relation)
			m.text(&v.Column)
			m.text(&v.Noun)
			m.texts(&v.Words)
		})
	})
	coder.Number(c, &r.parameter)
	coder.List(c, &r.parameters, m.toRelation)
	remark := r.instance.remark()
	if m.text(&remark); remark != "" && !m.Writing() {
		r.instance = &instance{savedRemark: remark}
	}
}

func (m *modelCoder) operators(r *Relation) {
	c := m.Coder.Coder
	m.toRelation(&r.Converts)
	coder.Optional(c, &r.Lattice, func(l *Lattice) {
		m.columns(&l.Keys)
		coder.List(c, &l.Merges, m.merge)
	})
	coder.Optional(c, &r.Graph, func(g *Graph) {
		m.text(&g.Operator)
		m.toRelation(&g.Roots)
		m.toRelation(&g.Edges)
	})
	coder.Optional(c, &r.Group, func(g *Group) {
		m.number(&g.Keys)
		coder.List(c, &g.Reducers, func(reducer *builtin.Reducer) {
			if m.text(&reducer.Name); !m.Writing() {
				*reducer, _ = builtin.LookupReducer(reducer.Name)
			}
		})
	})
	coder.List(c, &r.orders, func(order *builtin.Order) { m.texts((*[]string)(order)) })
	if !m.Writing() {
		r.followOrders()
	}
}

func (m *modelCoder) merge(merge *Merge) {
	m.number(&merge.Column)
	m.number(&merge.WidenAfter)
	m.number(&merge.Rounds)
	m.toRelation(&merge.Relation)
	m.toRelation(&merge.Widen)
	m.toRelation(&merge.Narrow)
	if m.text(&merge.name); !m.Writing() {
		merge.Native = builtin.LookupMerge(merge.name)
	}
}

// ruleList writes those of a list's rules that are wanted, or adds to it those that it reads.
func (m *modelCoder) ruleList(r *Relation, list *[]*Rule, wanted func(*Rule) bool) {
	var rules []*Rule
	if m.Writing() {
		rules = slices.DeleteFunc(slices.Clone(*list), func(rule *Rule) bool { return !wanted(rule) })
	}
	for i := range m.ruleLists.Items(m.Coder.Coder, &rules) {
		if !m.Writing() {
			rules[i] = &m.rules.Take(1)[0]
			rules[i].Relation, rules[i].vetted, rules[i].saved = r, true, true
		}
		m.rule(rules[i])
	}
	if *list == nil {
		*list = rules
	} else if !m.Writing() {
		*list = append(*list, rules...)
	}
}

func (m *modelCoder) rule(rule *Rule) {
	m.Span(&rule.Span)
	m.text(&rule.pkg)
	m.Flags(&rule.matches)
	m.termList(&rule.Head)
	for i := range m.bodies.Items(m.Coder.Coder, &rule.Body) {
		if !m.Writing() {
			rule.Body[i] = &m.premises.Take(1)[0]
		}
		m.premise(rule.Body[i])
	}
	for i := range m.variables.Items(m.Coder.Coder, &rule.Variables) {
		variable := &rule.Variables[i]
		m.text(&variable.Name)
		m.Span(&variable.Span)
		m.Flags(&variable.wild)
	}
}

func (m *modelCoder) premise(p *Premise) {
	calls := p.Op != nil
	m.Flags(&calls, &p.Negated, &p.Implied, &p.Denied, &p.Redundant)
	m.Span(&p.Span)
	if m.termList(&p.Args); calls {
		m.call(p)
	} else {
		m.toRelation(&p.Relation)
	}
}

func (m *modelCoder) call(p *Premise) {
	coder.Number(m.Coder.Coder, &p.Pattern)
	m.toShape(&p.enum)
	made, isMade := m.recipes[p.Op]
	matches := m.Writing() && p.matches()
	switch m.Flags(&isMade, &matches); {
	case isMade:
		m.recipe(&made)
		p.Op = made.op()
	case matches:
		p.Op = builtin.Destructor(p.Pattern, len(p.Args)-1)
	case m.Writing():
		if m.namedOps[p.Op.Name] == nil {
			m.namedOps[p.Op.Name] = &namedOp{p.Op}
		}
		m.ops.Code(m.Coder.Coder, new(m.namedOps[p.Op.Name]))
	default:
		var named *namedOp
		m.ops.Code(m.Coder.Coder, &named)
		if p.Op = named.Op; p.enum != nil {
			p.Op = p.enum.order.Op(p.Op, p.enum.name)
		}
	}
}

func (m *modelCoder) namedOp(named *namedOp) {
	var name string
	if m.Writing() {
		name = named.Name
	}
	m.text(&name)
	named.Op = builtin.Lookup(name)
}

func (m *modelCoder) recipe(r *recipe) {
	m.text(&r.complaint)
	m.kinds(&r.kinds)
	m.toShape(&r.shape)
	coder.Optional(m.Coder.Coder, &r.conversion, func(c *conversion) {
		spellings := slices.Sorted(maps.Keys(c.spellings))
		m.texts(&spellings)
		m.kinds(&c.fields)
		for c.spellings = map[string]bool{}; len(spellings) > 0; spellings = spellings[1:] {
			c.add(spellings[0])
		}
	})
}

func (m *modelCoder) termList(terms *[]Term) {
	for i := range m.terms.Items(m.Coder.Coder, terms) {
		term := &(*terms)[i]
		m.Span(&term.Span)
		const constant = 0
		if form := m.Count(term.form()); form != constant {
			term.Variable = form - 1
			continue
		}
		if m.Writing() {
			m.shareEqual(&term.Constant)
		}
		m.constants.Code(m.Coder.Coder, &term.Constant)
	}
}

// form is 0 for a constant, and else one more than the number of the variable.
func (t Term) form() int {
	if t.IsVariable() {
		return t.Variable + 1
	}
	return 0
}

// shareEqual makes one constant of all equal ones. Nothing changes those of a saved rule.
func (m *modelCoder) shareEqual(c **Constant) {
	if constant := *c; constant.Value.Type != ast.ListShape {
		key := fmt.Sprintf("%#v", *constant)
		if m.equalConstants[key] == nil {
			m.equalConstants[key] = constant
		}
		*c = m.equalConstants[key]
	}
}

func (m *modelCoder) constant(c *Constant) {
	isList := c.Value.Type == ast.ListShape
	m.Flags(&isList, &c.Entity, &c.OrString, &c.stored)
	if m.kinds(&c.sorts); !isList {
		m.Constant(&c.Value)
		return
	}
	back := m.afresh()
	m.termList(&c.Items)
	items := make([]ast.Constant, len(c.Items))
	for i, item := range c.Items {
		items[i] = item.Constant.Value
	}
	c.Value, m.Last = ast.List(items), back
}

func (m *modelCoder) shape(s *shape) {
	if m.Writing() {
		s.signed = s.signature()
	}
	m.text(&s.name)
	m.text(&s.signed)
	m.kinds(&s.kinds)
	m.texts(&s.members)
	m.texts((*[]string)(&s.order))
	coder.List(m.Coder.Coder, &s.variants, m.toShape)
	coder.List(m.Coder.Coder, &s.parts, m.toShape)
	m.toShape(&s.tag)
	m.toShape(&s.item)
}
