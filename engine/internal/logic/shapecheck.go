package logic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/engine/value"
)

// fit holds the terms of one rule against declared shapes.
type fit struct {
	*typing
	rule *Rule
	// stores is set for a head. What only its rows can tell is then checked as they are derived.
	stores bool
	open   []*Premise // the patterns that are being looked into
}

// checkShapes reports the names and patterns of a rule that cannot have the types of their places.
func (t *typing) checkShapes(rule *Rule) {
	f := &fit{typing: t, rule: rule}
	for variable, known := range rule.shapes {
		if known.firm {
			f.patterns(Term{Variable: variable}, known.shape)
		}
	}
	for _, p := range rule.Body {
		switch {
		case p.Relation != nil && !p.Relation.Inline && !p.Redundant:
			f.row(p.Relation, p.Args)
		case p.enum != nil:
			for _, term := range rule.compared(p) {
				f.term(term, p.enum, "it is compared with")
			}
		case p.Relation == nil && p.Op == nil:
			for side, term := range p.Args {
				if other := rule.shapeOf(p.Args[1-side]); other.firm && !other.plain() && t.of(term)&other.kinds != 0 {
					f.term(term, other.shape, "it is compared with")
				}
			}
		}
	}
	if f.stores = true; rule.Relation.Typed {
		f.row(rule.Relation, rule.Head)
	}
}

func (f *fit) row(r *Relation, terms []Term) {
	for column, s := range r.shapes {
		if s != nil && f.of(terms[column])&s.kinds != 0 { // a clash of kinds has been reported
			f.term(terms[column], s, fmt.Sprintf("column %s of %s is", r.Columns[column], r.Label))
		}
	}
}

// report gives a place one error, however many ways lead to it.
func (f *fit) report(at syntax.Span, format string, args ...any) {
	position := at.Position()
	if !slices.ContainsFunc(f.messages, func(m *diag.Message) bool { return !m.Warning && m.Position == position }) {
		f.errorf(at, format, args...)
	}
}

func (f *fit) term(term Term, wanted *shape, place string) {
	if f.spell(term, wanted.kinds) || f.asFloat(term, wanted.kinds) {
		return
	}
	if !term.IsVariable() && wanted.kinds&(builtin.String|builtin.Entity) == builtin.String {
		term.Constant.Entity = false // it was taken for one because another variant has entities there
	}
	known := f.rule.shapeOf(term)
	switch has := f.of(term); {
	case has == 0 || wanted.kinds == 0 || known.firm && known.within(wanted):
	case has&wanted.kinds == 0:
		f.report(term.Span, "%s is %s, but %s %s", term.Span.Text(), f.TypeNames.Format(has), place, wanted.name)
	case term.isName():
		f.name(term, wanted)
	case !term.IsVariable():
		if has == builtin.List {
			f.parts(builtin.List, term.Constant.Items, wanted, term.Span)
		}
	case known.firm && known.members != nil && !slices.ContainsFunc(known.members, wanted.hasName):
		f.report(term.Span, "%s is %s, but %s %s", term.Span.Text(), known.name, place, wanted.name)
	case !f.patterns(term, wanted):
		if f.choices(term, wanted, place); !f.stores || wanted.plain() && has&^ofAnySort(wanted.kinds) == 0 {
			return
		}
		op := f.opOf(recipe{shape: wanted, complaint: place + " " + wanted.name})
		f.rule.Body = append(f.rule.Body, &Premise{Op: op, Args: []Term{term}, Implied: true, Span: term.Span})
	}
}

func (f *fit) name(term Term, wanted *shape) {
	name := term.Constant.Value.Symbol
	if wanted.hasName(name) {
		return
	}
	var members []string
	for _, a := range wanted.alternatives() {
		members = append(members, a.members...)
	}
	f.report(term.Span, "%s is no member of %s%s", name, wanted.name, adviseName(name, members))
}

func adviseName(wrong string, right []string) string {
	var words []word
	for _, name := range right {
		words = append(words, word{builtin.Name, name})
	}
	return advise(word{builtin.Name, wrong}, words, 0)
}

// choices checks each value that a choice may give a variable.
func (f *fit) choices(term Term, wanted *shape, place string) {
	for _, p := range f.rule.Body {
		if r, last := p.Relation, len(p.Args)-1; r != nil && r.Inline && !p.Negated && !r.takes(last) && sameTerm(p.Args[last], term) {
			for _, rule := range r.Rules {
				inner := &fit{typing: f.typeBody(rule, false), rule: rule}
				inner.final = true
				inner.term(rule.Head[last], wanted, place)
			}
		}
	}
}

// patterns checks those of a variable, and reports whether one of them leaves nothing else to check.
func (f *fit) patterns(whole Term, wanted *shape) (settled bool) {
	for _, p := range f.rule.Body {
		switch {
		case p.Op == nil || slices.Contains(f.open, p):
		case p.IsPattern() && sameTerm(p.Whole(), whole), p.Op.Name == "fn:list" && sameTerm(p.Args[len(p.Args)-1], whole):
			f.open = append(f.open, p)
			settled = f.parts(builtin.TypeOf(cmp.Or(p.Pattern, value.List)), p.Parts(), wanted, p.Span) || settled
			f.open = f.open[:len(f.open)-1]
		case (p.Op.Name == ":match_field" || p.Op.Name == "fn:struct:get") && sameTerm(p.Args[0], whole) && p.Args[1].isName():
			f.field(p.Args[1], p.Args[2], wanted)
		}
	}
	return settled
}

func (f *fit) field(label, term Term, wanted *shape) {
	name := label.Constant.Value.Symbol
	if field := wanted.at(entry.labelled(label)); field.kinds != 0 {
		if !term.IsVariable() {
			f.term(term, field, "field "+name+" of "+wanted.name+" is")
		}
		return
	}
	var labels []string
	for _, a := range wanted.alternatives() {
		if a.kinds == builtin.Struct {
			labels = append(labels, a.labels()...)
		}
	}
	f.report(label.Span, "%s has no field %s%s", wanted.name, name, adviseName(name, labels))
}

// parts checks a list, pair or struct, and reports whether its parts say all about it.
func (f *fit) parts(kind builtin.Type, parts []Term, wanted *shape, at syntax.Span) (settled bool) {
	fitting := wanted.fitting(kind, parts)
	if len(fitting) == 0 {
		if wanted.kinds&kind != 0 {
			f.misfit(kind, parts, wanted, at)
		}
		return true
	}
	stores := f.stores
	f.stores = stores && len(fitting) == 1
	for i, part := range parts {
		place := fmt.Sprintf("item %d of %s is", i+1, fitting[0].name)
		if kind == builtin.Struct && parts[i&^1].isName() {
			place = fmt.Sprintf("field %s of %s is", parts[i&^1].Constant.Value.Symbol, fitting[0].name)
		}
		f.term(part, partOf(fitting, i), place)
	}
	f.stores = stores
	return len(fitting) == 1
}

// misfit says why a list, pair or struct has none of a shape's alternatives, and which is nearest.
func (f *fit) misfit(kind builtin.Type, parts []Term, wanted *shape, at syntax.Span) {
	candidates := slices.DeleteFunc(wanted.alternatives(), func(a *shape) bool { return a.kinds != kind })
	var tags, names []string
	var tag Term
	for _, a := range candidates {
		if names = append(names, a.name); a.tag == nil {
			continue
		}
		tags = append(tags, a.tag.name)
		if written, found := a.tagIn(parts); found && written.Constant.Value.Symbol == a.tag.name {
			candidates, tag = []*shape{a}, Term{}
			break
		} else if found {
			tag = written
		}
	}
	switch {
	case !tag.IsVariable():
		f.report(tag.Span, "%s is no tag of %s%s", tag.Span.Text(), wanted.name, adviseName(tag.Constant.Value.Symbol, tags))
	case len(candidates) > 1:
		f.report(at, "%s fits no variant of %s; want %s", at.Text(), wanted.name, strings.Join(names, " or "))
	case kind == builtin.Struct:
		f.wrongFields(parts, candidates[0], at)
	default:
		f.report(at, "%s has %s, but %s has %d", at.Text(), Count(len(parts), "item"), candidates[0].name, len(candidates[0].parts))
	}
}

// tagIn returns the constant that some parts have where a variant has its tag.
func (s *shape) tagIn(parts []Term) (Term, bool) {
	at := slices.Index(s.parts, s.tag)
	if s.kinds == builtin.Struct {
		at = 1 + slices.IndexFunc(parts, func(t Term) bool { return t.isName() && t.Constant.Value.Symbol == s.parts[at-1].name })
	}
	if at >= len(parts) || parts[at].IsVariable() || s.kinds == builtin.Struct && at%2 == 0 {
		return Term{}, false
	}
	return parts[at], true
}

func (f *fit) wrongFields(parts []Term, wanted *shape, at syntax.Span) {
	missing := wanted.labels()
	for field := range slices.Chunk(parts, 2) {
		label := field[0].Constant.Value.Symbol
		if !slices.Contains(missing, label) {
			f.report(field[0].Span, "%s has no field %s%s", wanted.name, label, adviseName(label, missing))
			return
		}
		missing = slices.DeleteFunc(missing, func(other string) bool { return other == label })
	}
	hint := "; end it in _: _ if any value will do"
	if f.stores {
		hint = ""
	}
	f.report(at, "%s lacks %s of %s%s", at.Text(), strings.Join(missing, " and "), wanted.name, hint)
}
