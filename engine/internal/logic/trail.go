package logic

import (
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
)

// meeting is where a rule compares a value with others.
type meeting struct {
	// offers holds what each of the other sides can be. The value must be in all.
	offers []offer
	// arrival is the atom from which the rule has the value, if it does not write it out.
	arrival occurrence
	negated bool
	asText  bool // a built-in takes it as a string, too
	// declared is set if the other side is what a head's column allows.
	declared bool
}

// trail is all that becomes of a value.
type trail struct {
	meetings []meeting
	// places holds the columns in which rules store it.
	places []place
	asText bool // something takes it that must have a string
	// searched is set if a test looks for it in other strings, and parsed if a built-in takes it apart.
	searched, parsed bool
	leaves           bool // it is put to some use other than being compared
}

// reading is an atom of a rule, or without one, the graph operator of the rule's relation.
type reading struct {
	rule *Rule
	atom *Premise
}

// stop is a part of a variable, as one atom brings it.
type stop struct {
	rule     *Rule
	variable int
	at       path
	arrival  occurrence
}

// walk follows one value.
type walk struct {
	*tracer
	trail
	// brief keeps it out of deferred relations, and ends it once the value leaves.
	brief  bool
	seen   visits[stop]
	stored visits[origin]
	// wrapped is set once a column holds the value in too many ways. Further columns would only repeat those.
	wrapped bool
}

func (t *tracer) newWalk(brief bool) *walk {
	return &walk{tracer: t, brief: brief, seen: visits[stop]{}, stored: visits[origin]{}}
}

// follow returns what one rule does with a part of a constant that it writes out.
func (t *tracer) follow(rule *Rule, o occurrence, at path, brief bool) *trail {
	alike := outset{rule, o, at, brief}
	if p := o.premise; p != nil && p.Op != nil && len(p.Inputs()) > manyItems && o.isInput() && (p.Op.Name == "fn:list" || p.Op.Name == "fn:map") {
		alike.arg %= 2 // the keys of a table fare alike, and so do its values
	}
	if t.followed[alike] == nil {
		w := t.newWalk(brief)
		w.visit(stop{rule: rule, at: at}, []occurrence{o}, false)
		t.followed[alike] = &w.trail
	}
	return t.followed[alike]
}

// outset is what follow is asked.
type outset struct {
	rule *Rule
	occurrence
	at    path
	brief bool
}

// trailOf returns what the rules that read a place do with its values, and so on.
func (t *tracer) trailOf(start place) *trail {
	if t.trails[start] != nil {
		return t.trails[start]
	}
	t.trails[start] = t.walkFrom(start, false)
	return t.trails[start]
}

// comparisonsOf returns the meetings of a place's values, if the rules that read it do nothing else with them.
func (t *tracer) comparisonsOf(start place) []meeting {
	if _, known := t.comparisons[start]; !known {
		if found := t.walkFrom(start, true); found.leaves {
			t.comparisons[start] = nil
		} else {
			t.comparisons[start] = found.meetings
		}
	}
	return t.comparisons[start]
}

func (t *tracer) walkFrom(start place, brief bool) *trail {
	const briefPlaces = 4
	w := t.newWalk(brief)
	w.store(start)
	for next := 0; next < len(w.places) && !w.wrapped; next++ { // the walk adds places
		p := w.places[next]
		readers := t.readersOf(p.relation)
		w.leaves = w.leaves || len(readers) == 0
		for _, r := range readers {
			if w.leaves = w.leaves || brief && len(w.places) > briefPlaces; brief && w.leaves {
				return &w.trail
			}
			if r.atom == nil {
				w.store(place{r.rule.Relation, 0, p.at})
				continue
			}
			arrival := occurrence{r.atom, p.column}
			w.arrive(stop{rule: r.rule, at: p.at, arrival: arrival}, arrival)
		}
	}
	return &w.trail
}

// readersOf searches the rules for each of the first few relations, as a setting or a short file needs no more, and then for all at once.
func (t *tracer) readersOf(r *Relation) []reading {
	const fewSearches = 12
	if found, known := t.readers[r]; known || t.hasAllReaders {
		return found
	}
	if t.hasAllReaders = len(t.readers) == fewSearches; t.hasAllReaders {
		clear(t.readers)
	}
	t.readers[r] = nil
	note := func(read *Relation, by reading) {
		if read == r || t.hasAllReaders && read != nil {
			t.readers[read] = append(t.readers[read], by)
		}
	}
	for _, reader := range t.ordered {
		for _, input := range reader.graphInputs(0) {
			note(input.relation, reading{rule: &Rule{Relation: reader}})
		}
		for _, rule := range reader.Rules {
			for _, p := range rule.Body {
				note(p.Relation, reading{rule, p})
			}
		}
	}
	return t.readers[r]
}

func (o occurrence) in(rule *Rule) Term {
	if o.premise == nil {
		return rule.Head[o.arg]
	}
	return o.premise.Args[o.arg]
}

// arrive goes on from the argument in which a premise, or a caller, puts the value.
func (w *walk) arrive(s stop, via occurrence) {
	term, tested := via.in(s.rule), via.premise != nil && via.premise.Negated
	if !term.IsVariable() {
		w.meet(s, meeting{offers: []offer{w.sourcesOf(s.rule, term, s.at)}, negated: true})
		return
	}
	s.variable = term.Variable
	if entered, givenUp := w.seen.enter(stop{s.rule, s.variable, "", s.arrival}, s.at); !entered {
		w.leaves = w.leaves || givenUp
		return
	}
	w.visit(s, s.rule.occurrences(term.Variable, via), tested)
}

// occurrences lists where a variable stands, and those that equations make one with it, but for one place.
func (r *Rule) occurrences(variable int, except occurrence) (found []occurrence) {
	same := []int{variable}
	for next := 0; next < len(same); next++ {
		list := func(p *Premise, args []Term) {
			for i, arg := range args {
				switch o := (occurrence{p, i}); {
				case !arg.IsVariable() || arg.Variable != same[next] || o == except:
				case p == nil || !p.equates() || !args[1-i].IsVariable():
					found = append(found, o)
				case !slices.Contains(same, args[1-i].Variable):
					same = append(same, args[1-i].Variable)
				}
			}
		}
		for _, p := range r.Body {
			list(p, p.Args)
		}
		list(nil, r.Head)
	}
	return found
}

func (p *Premise) equates() bool { return p.Relation == nil && p.Op == nil && !p.Negated }

func (o occurrence) isInput() bool {
	return o.premise != nil && o.premise.Op != nil && o.arg < len(o.premise.Inputs())
}

var parsers = []string{"fn:string:split", "fn:string:replace", "fn:string:substring", ":string:captures", ":string:matches"}

// visit looks at the places where a value stands in a rule. One that a negation brings is only tested there.
func (w *walk) visit(s stop, occurrences []occurrence, tested bool) {
	joined := meeting{negated: tested}
	var onward []occurrence
	for _, o := range occurrences {
		switch p := o.premise; {
		case p != nil && p.equates() && o.in(s.rule).Constant != nil && p.Args[1-o.arg].IsVariable():
			w.arrive(s, occurrence{p, 1 - o.arg})
		case o.isInput():
			takes := p.Op.InputType(o.arg)
			joined.asText = joined.asText || s.at == "" && takes&builtin.String != 0 && takes&builtin.Entity == 0
			w.parsed = w.parsed || o.arg == 0 && slices.Contains(parsers, p.Op.Name)
			w.searched = w.searched || o.arg == 1 && strings.HasPrefix(p.Op.Name, ":string:")
			onward = append(onward, o)
		case p == nil || p.Negated:
			onward = append(onward, o)
		default:
			joined.offers = append(joined.offers, w.filled(w.sourcesAt(s.rule, o, s.at)))
			w.enter(s, o)
		}
	}
	if len(joined.offers) > 0 {
		w.meet(s, joined)
	}
	// After a join with values of one sort, it is those that go on.
	if tested || slices.ContainsFunc(joined.offers, offer.decides) {
		return
	}
	w.asText = w.asText || joined.asText
	for _, o := range onward {
		switch {
		case o.premise == nil:
			w.head(s, o.arg)
		case o.isInput():
			w.call(s, o)
		default:
			w.meet(s, meeting{offers: []offer{w.filled(w.sourcesAt(s.rule, o, s.at))}, negated: true})
			w.enter(s, o)
		}
	}
}

// decides reports whether an offer leaves no doubt if a value is a string or an entity.
func (o offer) decides() bool {
	return !o.has(func(s *supply) bool {
		return s.open&builtin.String != 0 || len(s.words) > 0 || s.hasStrings() && s.types&builtin.Entity != 0
	})
}

func (w *walk) meet(s stop, m meeting) {
	m.arrival = s.arrival
	w.meetings = append(w.meetings, m)
}

// enter follows a value into the rules of a deferred relation that takes it as an input.
func (w *walk) enter(s stop, o occurrence) {
	callee := o.premise.Relation
	if callee == nil || !callee.takes(o.arg) {
		return
	}
	if w.leaves = true; w.brief {
		return
	}
	before := len(w.meetings)
	for _, rule := range callee.Rules {
		if input := (occurrence{nil, o.arg}); input.in(rule).IsVariable() {
			w.arrive(stop{rule: rule, at: s.at}, input)
		}
	}
	for i := before; i < len(w.meetings); i++ {
		w.meetings[i].arrival = s.arrival
	}
}

// takes reports whether some callers give a column its value.
func (r *Relation) takes(column int) bool {
	return slices.ContainsFunc(r.Modes, func(mode columns.Set) bool { return mode.Has(column) })
}

func (w *walk) call(s stop, o occurrence) {
	p, linked := o.premise, false
	if p.Op.Name == "fn:list" && s.at == "" && w.afterEntityTag(p.Inputs(), o.arg) {
		w.meet(s, anyEntity)
		return
	}
	for _, l := range linksOf(p) {
		rest, ok := s.at.cut(l.from.at)
		if linked = true; !ok || l.from.arg != o.arg {
			continue
		}
		next := s
		if next.at = l.to.at + rest; l.compares {
			w.meet(s, meeting{offers: []offer{w.filled(w.sourcesOf(s.rule, p.Args[l.to.arg], next.at))}, negated: true})
		} else {
			w.arrive(next, occurrence{p, l.to.arg})
		}
	}
	w.leaves = w.leaves || !linked
}

var anyEntity = meeting{offers: []offer{{{supply: &supply{types: builtin.Entity, open: anyWord}}}}}

// afterEntityTag reports whether an item of a list is one that the host reads as an entity.
func (t *tracer) afterEntityTag(items []Term, index int) bool {
	tag := items[0].Constant
	return index == 1 && len(items) <= manyItems && tag != nil && tag.Value.Type == ast.NameType && slices.Contains(t.Spellings.Tags, tag.Value.Symbol)
}

func (w *walk) head(s stop, column int) {
	r := s.rule.Relation
	for _, l := range r.linksInto(column) {
		rest, ok := s.at.cut(l.from.at)
		if !ok {
			continue
		}
		p := place{r, column, l.to.at + rest}
		allowed := &supply{types: w.TypeNames.declaredAt(r, column, p.at)}
		if vocabulary := r.vocabularyOf(column, s.rule.Head); vocabulary != nil && p.at == "" {
			allowed = &supply{vocabularies: []*Vocabulary{vocabulary}, types: r.besideWords(column)}
		}
		spellsEntity := onlyEntitiesSpell(allowed.types) && allowed.vocabularies == nil
		if spellsEntity || allowed.vocabularies != nil {
			w.meet(s, meeting{offers: []offer{{{supply: allowed}}}, declared: true})
		}
		if !spellsEntity {
			w.asText = w.asText || r.Global || allowed.types&builtin.Entity == 0
			w.leaves = w.leaves || r.Global
			w.store(p)
		}
	}
}

func (w *walk) store(p place) {
	entered, givenUp := w.stored.enter(origin{p.relation, p.column, false}, p.at)
	if w.leaves, w.wrapped = w.leaves || givenUp, w.wrapped || givenUp; entered {
		w.places = append(w.places, p)
	}
}
