package logic

import (
	"iter"
	"slices"
	"unicode"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
)

// Spellings is what the host knows of how its entities are written, whatever the input.
type Spellings struct {
	// Sorts returns the entities that a string could spell, or 0.
	Sorts func(text string) builtin.Type
	// Fault says why a string spells no entity of some sorts, or returns "".
	Fault func(text string, sorts builtin.Type) (why string, certain bool)
	// Tags are the names after which, at the start of a list, the host expects an entity.
	Tags []string
}

// written is a string or a name in a rule, perhaps within a list of constants.
type written struct {
	Term
	rule *Rule
	occurrence
	at     path
	tagged bool // it follows one of the host's tags
}

func (t *tracer) eachWritten(relations []*Relation, wanted func(*Rule) bool) iter.Seq[written] {
	return func(yield func(written) bool) {
		var visit func(w written) bool
		visit = func(w written) bool {
			if w.IsVariable() {
				return true
			}
			t.checkpoint()
			for i, listed := range w.Constant.Items {
				if !visit(written{listed, w.rule, w.occurrence, w.at + itemOf(i, len(w.Constant.Items)), t.afterEntityTag(w.Constant.Items, i)}) {
					return false
				}
			}
			kind := w.Constant.Value.Type
			return kind != ast.StringType && kind != ast.NameType || yield(w)
		}
		visitAll := func(rule *Rule, p *Premise, args []Term) bool {
			for i, arg := range args {
				if !visit(written{Term: arg, rule: rule, occurrence: occurrence{p, i}}) {
					return false
				}
			}
			return true
		}
		stopsAt := func(rule *Rule) bool {
			return wanted(rule) && (!visitAll(rule, nil, rule.Head) || slices.ContainsFunc(rule.Body, func(p *Premise) bool { return !visitAll(rule, p, p.Args) }))
		}
		for _, r := range relations {
			if slices.ContainsFunc(r.Facts, stopsAt) || slices.ContainsFunc(r.Rules, stopsAt) {
				return
			}
		}
	}
}

// trailsOf returns what its own rule does with a literal, and then what becomes of it in each column that it is put in.
func (t *tracer) trailsOf(w written) []*trail {
	if w.tagged {
		return []*trail{{meetings: []meeting{anyEntity}}}
	}
	trails := []*trail{t.follow(w.rule, w.occurrence, w.at, false)}
	for _, p := range trails[0].places {
		trails = append(trails, t.trailOf(p))
	}
	return trails
}

// sides reports whether a meeting has entities that a literal may spell, and whether it has strings that may equal it.
func (m meeting) sides(c *Constant) (entities, strings bool) {
	w := wordOf(c)
	undecided := func(s *supply) bool { return s.words[w] || s.open&builtin.String != 0 }
	mayBeEntity, mayBeString := !m.asText, true
	for _, o := range m.offers {
		hasEntities, hasStrings := o.has(func(s *supply) bool { return s.types&c.sorts != 0 }), o.has((*supply).hasStrings)
		entities, strings = entities || hasEntities, strings || hasStrings
		mayBeEntity, mayBeString = mayBeEntity && (hasEntities || o.has(undecided)), mayBeString && (hasStrings || o.has(undecided))
	}
	return entities && mayBeEntity, (strings || m.asText) && mayBeString
}

// spellsEntity reports whether a literal meets entities, or is stored among them, and is nowhere needed as a string.
func (t *tracer) spellsEntity(w written) (spells bool) {
	// Nothing tells what a goal will pass to a deferred relation, and no view can serve one. A sigil does.
	r := w.rule.Relation
	spells = r.Deferred() && t.readersOf(r) == nil && !unicode.IsLetter(rune(w.Constant.Value.Symbol[0]))
	for _, trail := range t.trailsOf(w) {
		if trail.asText {
			return false
		}
		for _, m := range trail.meetings {
			entities, strings := m.sides(w.Constant)
			if strings && !entities {
				return false
			}
			spells = spells || entities
		}
		spells = spells || slices.ContainsFunc(trail.places, func(p place) bool {
			held := t.supplyOf(p)
			return held.types&w.Constant.sorts != 0 && !held.hasStrings()
		})
	}
	return spells
}

// spell decides which strings of some relations' rules mean entities: those that are compared with one.
// Where a column has to serve as both, the atoms that need its strings as entities get a view of it.
func (t *tracer) spell(relations []*Relation) {
	if t.Spellings.Sorts == nil {
		return
	}
	var candidates []written
	for w := range t.eachWritten(relations, t.isFresh) {
		if c := w.Constant; c.Value.Type == ast.StringType {
			if c.sorts = t.Spellings.Sorts(c.Value.Symbol); c.sorts != 0 {
				candidates = append(candidates, w)
			}
		}
	}
	t.deciding = !t.ofGoal
	// A literal that becomes an entity may make one of the next that it meets.
	for changed := true; changed; {
		changed = false
		for _, w := range candidates {
			if t.checkpoint(); !w.Constant.Entity && t.spellsEntity(w) {
				w.Constant.Entity, changed = true, true
			}
		}
		if changed {
			clear(t.supplies)
			clear(t.followed)
			clear(t.trails)
		}
	}
	t.reconcileEarlier(relations)
	t.news = true
	for _, w := range candidates {
		t.reconcile(w)
		if trails := t.trailsOf(w); !w.Constant.Entity && len(trails) > 1 {
			w.Constant.stored = true
			t.markHolders(trails[1:]...)
		}
	}
	for _, r := range relations {
		if !r.saved {
			t.reconcileText(r)
		}
	}
	t.deciding = false
}

// reconcileEarlier is reconcile for the strings of rules that have been checked, if those of some relations read any.
func (t *tracer) reconcileEarlier(relations []*Relation) {
	reads := false
	for _, r := range relations {
		reads = reads || slices.ContainsFunc(r.Operands(), func(operand *Relation) bool { return operand.spellingColumns != 0 })
		for rule := range r.unchecked() {
			reads, t.news = reads || slices.ContainsFunc(rule.Body, rule.usesSpellings), t.news || r.saved && !rule.ground()
		}
	}
	if !reads {
		return
	}
	for w := range t.eachWritten(t.ordered, func(rule *Rule) bool { return !t.isFresh(rule) }) {
		if w.Constant.stored {
			t.reconcile(w)
			t.markHolders(t.trailsOf(w)[1:]...)
		}
	}
	for _, r := range t.ordered {
		if r.saved || !t.fresh[r] {
			t.reconcileText(r)
		}
	}
}

// usesSpellings reports whether the rule may compare with entities the strings that one of its premises holds.
// A goal that only shows them does not.
func (r *Rule) usesSpellings(p *Premise) bool {
	return p.Relation != nil && slices.ContainsFunc(p.Relation.spellingColumns.List(), func(column int) bool {
		term := p.Args[column]
		return r.Relation.Name != GoalName || !term.IsVariable() ||
			slices.ContainsFunc(r.occurrences(term.Variable, occurrence{p, column}), func(o occurrence) bool { return o.premise != nil })
	})
}

// markHolders notes where some strings are stored. Nothing is checked after a goal.
func (t *tracer) markHolders(trails ...*trail) {
	for _, trail := range trails {
		for _, p := range trail.places {
			if !t.ofGoal {
				p.relation.spellingColumns |= 1 << p.column
			}
		}
	}
}

// reconcile makes a literal match at the meetings where it and the other side may be of different kinds.
func (t *tracer) reconcile(w written) {
	t.checkpoint()
	c := w.Constant
	for _, trail := range t.trailsOf(w) {
		for _, m := range trail.meetings {
			entities, _ := m.sides(c)
			if !c.Entity && (!entities || m.arrival.premise == nil) {
				continue
			}
			if !c.Entity {
				t.convert(m.arrival).add(c.Value.Symbol)
			}
			for _, s := range slices.Concat(m.offers...) {
				if s.premise != nil && (s.hasStrings() || s.words[wordOf(c)]) {
					t.convert(s.occurrence).add(c.Value.Symbol)
					if t.isFresh(w.rule) {
						c.OrString = true
					}
				}
			}
		}
	}
}

// reconcileText is reconcile for the fields of a facts file that their column lets be strings or something else.
func (t *tracer) reconcileText(r *Relation) {
	if !r.Declared || r.Global || r.Graph != nil || r.IsParameter() || len(r.Rules) > 0 {
		return
	}
	for column := range r.Columns {
		for _, at := range []path{"", item, first, second, key, entry} {
			declared := t.TypeNames.declaredAt(r, column, at)
			// What an open relation takes as /any is a tag that rules choose, such as a state. It may go anywhere in an analysis,
			// which must not have its own values converted for that.
			if declared&builtin.String == 0 || declared&readable == 0 || r.Open && declared == builtin.Any {
				continue
			}
			trail := t.trailOf(place{r, column, at})
			t.markHolders(trail)
			for _, m := range trail.meetings {
				if wanted := m.kinds() & declared; wanted&readable != 0 && m.arrival.premise != nil {
					t.convert(m.arrival).fields |= wanted | at.container()
				}
			}
		}
	}
}

// kinds returns what the other sides of a meeting are known to be. Other facts files do not tell.
func (m meeting) kinds() (kinds builtin.Type) {
	if m.asText {
		return builtin.String
	}
	for _, o := range m.offers {
		var offered builtin.Type
		for _, s := range o {
			if s.types != builtin.Any {
				offered |= s.types
			}
			if len(s.vocabularies) > 0 {
				offered |= builtin.String
			}
			for w := range s.words {
				offered |= w.kind
			}
		}
		if kinds == 0 || kinds&offered != 0 && offered&^kinds == 0 {
			kinds = offered
		}
	}
	return kinds
}
