package setplan

import (
	"slices"
	"strconv"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
)

// rewriter makes the plan for one layout.
type rewriter struct {
	*chooser
	*Plan
	sets map[*logic.Relation]*Sets
	// halves are the heads and the membership of complete tables in the form of sets.
	halves map[*store.Table][2]*logic.Relation
	// fanouts stand in for the samples of relations that have no rows yet.
	fanouts   map[*logic.Relation]func(known columns.Set) float64
	made      int
	oversized bool
}

func rewrite(c *chooser, l layout, width int) *Plan {
	w := &rewriter{chooser: c, Plan: &Plan{Width: width, layout: l, Plain: map[*logic.Relation]*logic.Relation{}, Complete: map[*logic.Relation]*store.Table{}},
		sets: map[*logic.Relation]*Sets{}, halves: map[*store.Table][2]*logic.Relation{}, fanouts: map[*logic.Relation]func(columns.Set) float64{}}
	for _, r := range c.Relations {
		if members := l[r]; members == nil {
			w.Plain[r] = w.copyOf(r)
		} else {
			w.addSets(r, &Sets{Origin: r, Members: members, Keys: r.Width() - width})
		}
	}
	for _, r := range c.Relations {
		if sets := w.sets[r]; sets != nil && c.Given(r) {
			w.refold(sets, &logic.Premise{Relation: w.copyOf(r)}, sets.Members, &draft{Rule: &logic.Rule{}, origin: -1})
		}
	}
	origins := c.foresee(l)
	for i, rule := range c.Rules {
		d := c.draft(i, l[rule.Relation]).with(rule.Body)
		d.foreseen = origins != nil && c.recurs(rule)
		if sets := w.sets[rule.Relation]; sets != nil {
			w.derive(sets, d)
		} else {
			w.add(d.with(w.factored(d, d.Body)), w.Plain[rule.Relation], rule.Head, nil)
		}
	}
	if w.addCandidates(origins); w.oversized {
		return nil
	}
	return w.Plan
}

func (w *rewriter) copyOf(r *logic.Relation) *logic.Relation {
	plain := *r
	plain.Level = 0
	w.Growing, w.fanouts[&plain] = append(w.Growing, &plain), w.Table(r).Fanout
	return &plain
}

// newRelation returns one for which no table grows. The label is what profiles call it.
func (w *rewriter) newRelation(label string, width int) *logic.Relation {
	w.made++
	w.oversized = w.oversized || width > columns.Max
	return &logic.Relation{Name: strconv.Itoa(w.made), Label: label, Hidden: true, Types: slices.Repeat([]builtin.Type{builtin.Any}, max(width, 1))}
}

func (w *rewriter) newGrowing(label string, width int) *logic.Relation {
	r := w.newRelation(label, width)
	w.Growing = append(w.Growing, r)
	return r
}

func (w *rewriter) addSets(r *logic.Relation, sets *Sets) {
	w.Sets, w.sets[r] = append(w.Sets, sets), sets
}

// newPart returns sets for a part of a rule, and an atom that reads them.
func (w *rewriter) newPart(keys, members []logic.Term) (*Sets, *logic.Premise) {
	width := len(keys) + len(members)
	r, sets := w.newRelation("a part of the rule", width), &Sets{Members: others(width, nil)[len(keys):], Keys: len(keys)}
	w.addSets(r, sets)
	return sets, &logic.Premise{Relation: r, Args: slices.Concat(keys, members)}
}

func (w *rewriter) isGrowing(r *logic.Relation) bool {
	return w.grows(r) || w.sets[r] != nil || slices.Contains(w.Growing, r)
}

func (w *rewriter) roles(d *draft) roles { return d.roles(w.isGrowing, w.Membership) }

// with returns the draft with another body. Its variables are its own, and keep their numbers.
func (d *draft) with(body []*logic.Premise) *draft {
	rule, other := *d.Rule, *d
	rule.Body, rule.Variables, other.Rule = body, slices.Clip(rule.Variables), &rule
	return &other
}

func (d *draft) keyedBy(keys []logic.Term) *draft {
	d.keys = keys
	return d
}

func (d *draft) newVariable() logic.Term {
	d.Variables = append(d.Variables, logic.Variable{})
	return logic.Term{Variable: len(d.Variables) - 1}
}

func orUnit(terms []logic.Term) []logic.Term {
	if len(terms) == 0 {
		return []logic.Term{logic.Unit()}
	}
	return terms
}

func (d *draft) rule(r *logic.Relation, head []logic.Term, link *Link) Rule {
	rule := *d.Rule
	rule.Relation, rule.Head = r, orUnit(head)
	return Rule{&rule, d.origin, link}
}

func (w *rewriter) add(d *draft, r *logic.Relation, head []logic.Term, link *Link) {
	w.Parts = append(w.Parts, d.rule(r, head, link))
}

// derive adds the rules by which a draft adds to some sets.
func (w *rewriter) derive(target *Sets, d *draft) {
	r := w.roles(d)
	if r.late != nil {
		if early, needed := d.early(r); early != nil {
			part, atom := w.newPart(needed, d.members)
			w.derive(part, d.with(early).keyedBy(needed))
			d = d.with(append(without(d.Body, early), atom))
		}
		r = roles{}
	}
	var body []*logic.Premise
	for _, p := range d.Body {
		if r.sources != nil && columnsOf(d.members, p.Args) != nil || slices.Contains(r.sources, p) || slices.Contains(r.drops, p) {
			body = append(body, p)
		} else {
			body = append(body, w.factored(d, []*logic.Premise{p})...)
		}
	}
	d = d.with(body)
	for split := true; split; {
		d, split = w.splitOff(d)
	}
	w.link(target, d)
}

// deriveMask gives keyless sets at least those members of any other set that pass some tests.
func (w *rewriter) deriveMask(mask *Sets, d *draft) {
	if r := w.roles(d); r.sources != nil && r.late == nil {
		w.derive(mask, d)
		return
	}
	if w.Universe == nil {
		w.Universe = w.newGrowing("all members", w.Width)
	}
	w.single(mask, d.with(append(slices.Clip(d.Body), &logic.Premise{Relation: w.Universe, Args: d.members})))
}

// single adds a rule that derives its members one by one.
func (w *rewriter) single(target *Sets, d *draft) {
	d = d.with(d.Body)
	d.Body = w.factored(d, d.Body)
	head := slices.Concat(d.keys, d.members)
	w.add(d, w.newGrowing("", len(head)), head, &Link{Target: target, Single: true})
}

// refold fills sets with the rows of an atom's relation.
func (w *rewriter) refold(target *Sets, atom *logic.Premise, members []int, origin *draft) {
	d, all := origin.with(nil), *atom
	all.Args = nil
	for range atom.Relation.Width() {
		all.Args = append(all.Args, d.newVariable())
	}
	d.keys, d.members = logic.At(all.Args, others(len(all.Args), members)), logic.At(all.Args, members)
	w.single(target, d.with([]*logic.Premise{&all}))
}

// link adds the one rule that is left of a draft.
func (w *rewriter) link(target *Sets, d *draft) {
	r := w.roles(d)
	if r.sources == nil || r.late != nil {
		w.single(target, d)
		return
	}
	for _, group := range r.masks {
		mask, atom := w.newPart(nil, d.members)
		w.deriveMask(mask, d.with(group).keyedBy(nil))
		r.sources = append(r.sources, atom)
	}
	d = d.with(d.Body)
	link, body := &Link{Target: target, Excluded: len(r.excluded)}, slices.Clone(r.keys)
	var sources, keep, drop []logic.Term
	for _, p := range r.sources {
		if !w.isGrowing(p.Relation) {
			view, keys := w.view(d, p)
			if view.Heads == nil {
				view.Heads = w.newRelation("the sets of "+p.Relation.Label, len(keys)+1)
			}
			keep = append(keep, d.newVariable())
			body = append(body, &logic.Premise{Relation: view.Heads, Args: append(keys, keep[link.Keep])})
			link.Keep++
		}
	}
	for _, p := range r.sources {
		if !w.isGrowing(p.Relation) {
			continue
		}
		sets, members := w.sets[p.Relation], columnsOf(d.members, p.Args)
		keys := logic.At(p.Args, others(len(p.Args), members))
		if sets == nil || !slices.Equal(sets.Members, members) {
			sets, _ = w.newPart(keys, d.members)
			w.refold(sets, p, members, d)
		}
		// Links that need not wait for their source make the whole graph known from the start.
		if slices.ContainsFunc(keys, logic.Term.IsVariable) && (sets.Origin == nil || d.covering(keys, body) == nil) {
			if sets.Linked == nil {
				sets.Linked = w.newGrowing("the keys of "+p.Relation.Label, sets.Keys)
			}
			body = append(body, &logic.Premise{Relation: sets.Linked, Args: keys})
		}
		link.Sources, sources = append(link.Sources, sets), append(sources, keys...)
	}
	for _, p := range r.drops {
		view, keys := w.view(d, p)
		link.Drop, drop = append(link.Drop, view), append(drop, keys...)
	}
	head := slices.Concat(d.keys, sources, keep, drop, r.excluded)
	w.add(d.with(body), w.newGrowing("", len(head)), head, link)
}

// view returns that of an atom, and its keys.
func (w *rewriter) view(d *draft, atom *logic.Premise) (*View, []logic.Term) {
	wanted := &View{Table: w.tableOf(atom.Relation)}
	if wanted.Members, wanted.Part = d.partOf(atom); len(wanted.Part) == w.Width {
		wanted.Part = nil
	}
	wanted.Keys = d.liveColumns(atom, wanted.Members)
	at := slices.IndexFunc(w.Views, func(v *View) bool {
		return v.Table == wanted.Table && slices.Equal(v.Keys, wanted.Keys) && slices.Equal(v.Members, wanted.Members) && slices.Equal(v.Part, wanted.Part)
	})
	if at < 0 {
		at, w.Views = len(w.Views), append(w.Views, wanted)
	}
	return w.Views[at], logic.At(atom.Args, wanted.Keys)
}

func (w *rewriter) tableOf(r *logic.Relation) *store.Table {
	if table := w.Complete[r]; table != nil {
		return table
	}
	return w.Table(r)
}

// factored returns premises that read rows. An atom of sets becomes two: one for a key and its set, and one for a member of that.
// Rules can then do their work once for each distinct set.
func (w *rewriter) factored(d *draft, premises []*logic.Premise) (body []*logic.Premise) {
	for _, p := range premises {
		heads, membership, members := w.halvesOf(p)
		switch {
		case heads != nil:
			set, member := d.newVariable(), logic.At(p.Args, members)
			body = append(body, &logic.Premise{Relation: heads, Args: append(logic.At(p.Args, others(len(p.Args), members)), set)})
			if slices.ContainsFunc(member, func(t logic.Term) bool { return !t.IsVariable() || d.uses(t.Variable) > 1 }) {
				body = append(body, &logic.Premise{Relation: membership, Args: append([]logic.Term{set}, member...)})
			}
		case w.Plain[p.Relation] != nil:
			plain := *p
			plain.Relation = w.Plain[p.Relation]
			body = append(body, &plain)
		default:
			body = append(body, p)
		}
	}
	return body
}

func (w *rewriter) halvesOf(atom *logic.Premise) (heads, membership *logic.Relation, members []int) {
	r := atom.Relation
	if sets := w.sets[r]; sets != nil {
		if w.Membership == nil {
			w.Membership = w.newRelation("the members of a set", 1+w.Width)
			w.fanouts[w.Membership] = func(columns.Set) float64 { return typicalSize }
		}
		if sets.Heads == nil {
			sets.Heads = w.newGrowing("the sets of "+r.Label, sets.Keys+1)
			w.fanouts[sets.Heads] = w.headsFanout(sets)
		}
		return sets.Heads, w.Membership, sets.Members
	}
	if !atom.Scans() || w.isGrowing(r) || r == w.Membership || w.Complete[r] != nil {
		return nil, nil, nil
	}
	table := w.Table(r)
	f := table.Factors()
	if f == nil {
		return nil, nil, nil
	}
	halves, known := w.halves[table]
	if !known {
		halves = [2]*logic.Relation{w.newRelation("the sets of "+r.Label, f.Heads.Width()), w.newRelation("the members of a set", 1+len(f.Members))}
		w.halves[table], w.Complete[halves[0]], w.Complete[halves[1]] = halves, f.Heads, table.Membership()
	}
	return halves[0], halves[1], f.Members
}
