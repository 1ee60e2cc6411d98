package logic

import (
	"slices"
	"sync"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
)

// word is a string or a name that a rule writes out.
type word struct {
	kind builtin.Type
	text string
}

const anyWord = builtin.String | builtin.Name

func wordOf(c *Constant) word { return word{constantType(c.Value), c.Value.Symbol} }

// supply is all that can stand in some place, as far as the rules tell.
type supply struct {
	words        map[word]bool
	vocabularies []*Vocabulary
	types        builtin.Type // of the other values
	open         builtin.Type // the kinds of word of which other rules, settings or files may bring more
	untold       bool         // the search gave up, so anything may stand there
}

func (s *supply) add(w word) {
	if s.words == nil {
		s.words = map[word]bool{}
	}
	s.words[w] = true
}

// hasStrings reports whether there are strings that no rule writes out.
func (s *supply) hasStrings() bool { return s.types&builtin.String != 0 || len(s.vocabularies) > 0 }

// place is a part of a relation's column.
type place struct {
	relation *Relation
	column   int
	at       path
}

// source is a supply, and the part of an atom's column that brings it into a rule.
// Without an atom, the rule makes it itself.
type source struct {
	occurrence
	at path
	*supply
	// input is the column of a deferred relation, if its callers give the value.
	input place
}

// offer is all that can stand in one place of a rule.
type offer []source

func (o offer) has(test func(*supply) bool) bool {
	return slices.ContainsFunc(o, func(s source) bool { return test(s.supply) })
}

// tracer follows values through rules: back to where they come from, and on to where they are used.
type tracer struct {
	*compiler
	supplies      map[place]*supply
	trails        map[place]*trail
	comparisons   map[place][]meeting
	followed      map[outset]*trail
	binders       map[*Rule][]occurrence
	readers       map[*Relation][]reading
	hasAllReaders bool
	tangled       map[origin]bool // the columns in whose parts a search has given up; later ones do so at once

	fresh       map[*Relation]bool // those being checked; the others' rules are shared, and never change
	conversions map[occurrence]*conversion
	ofGoal      bool       // nothing will be checked later, and the other relations are shared
	deciding    bool       // supplies decide which literals are entities
	news        bool       // conversions are for strings that saved rules have not met
	running     sync.Mutex // held while a facts file asks
}

func (c *compiler) newTracer(relations []*Relation) *tracer {
	t := &tracer{compiler: c, supplies: map[place]*supply{}, trails: map[place]*trail{}, followed: map[outset]*trail{},
		comparisons: map[place][]meeting{}, binders: map[*Rule][]occurrence{}, readers: map[*Relation][]reading{},
		tangled: map[origin]bool{}, fresh: map[*Relation]bool{}, conversions: map[occurrence]*conversion{}}
	for _, r := range relations {
		t.fresh[r], t.ofGoal = true, t.ofGoal || r.Name == GoalName
	}
	return t
}

func (t *tracer) isFresh(rule *Rule) bool { return t.fresh[rule.Relation] && !rule.saved }

// consult notes that a supply rests on the rules that add to a place or pass values to it.
func (t *tracer) consult(p place, declared builtin.Type) {
	if t.deciding && declared&builtin.String != 0 && declared&builtin.Entity != 0 && t.saving() {
		p.relation.decidesSpellings = true
	}
}

// occurrence is an argument of a premise or, without one, of the head.
type occurrence struct {
	premise *Premise
	arg     int
}

// binder returns the occurrence from which a variable gets its value, or none if a caller gives it.
// Any of them bounds its values, so this is the first, unless an atom says more.
func (t *tracer) binder(rule *Rule, variable int) occurrence {
	if t.binders[rule] == nil {
		binders, known := make([]occurrence, len(rule.Variables)), make(Bindings, len(rule.Variables))
		if rule.Relation.Deferred() {
			known = rule.Entry(rule.Relation.Modes[0])
		}
		for _, p := range inOrder(rule.Body, slices.Clone(known), rule.readyForward) {
			for i, arg := range p.Args {
				if arg.IsVariable() && !p.Negated && (!known[arg.Variable] || p.Stored() && t.saysMore(occurrence{p, i}, binders[arg.Variable])) {
					binders[arg.Variable] = occurrence{p, i}
				}
			}
			known.Apply(p)
		}
		t.binders[rule] = binders
	}
	return t.binders[rule][variable]
}

func (t *tracer) saysMore(atom, than occurrence) bool {
	wordless := func(o occurrence) bool {
		r := o.premise.Relation
		return r != nil && r.Typed && r.Types[o.arg]&builtin.String == 0
	}
	return than.premise == nil || wordless(atom) && !wordless(than)
}

// sourcesOf returns where a part of a term comes from within its rule. Those that are atoms have no supply yet.
func (t *tracer) sourcesOf(rule *Rule, term Term, at path) offer {
	if !term.IsVariable() {
		written := &supply{}
		written.addConstant(term.Constant, at)
		return offer{{supply: written}}
	}
	if binder := t.binder(rule, term.Variable); binder.premise != nil {
		return t.sourcesAt(rule, binder, at)
	}
	given := source{supply: &supply{open: anyWord}}
	if column := slices.IndexFunc(rule.Head, func(h Term) bool { return sameTerm(h, term) }); column >= 0 {
		given.input = place{rule.Relation, column, at}
	}
	return offer{given}
}

func (s *supply) addConstant(c *Constant, at path) {
	switch kind := constantType(c.Value); {
	case at != "":
		for i, listed := range c.Items {
			if rest, ok := at.cut(itemOf(i, len(c.Items))); ok {
				s.addConstant(listed.Constant, rest)
			}
		}
	case c.Entity:
		s.types |= c.sorts
	case c.Value.Type == ast.StringType || c.Value.Type == ast.NameType:
		s.add(wordOf(c))
	default:
		s.types |= kind
	}
}

// sourcesAt is sourcesOf for what one premise can put in one of its arguments.
func (t *tracer) sourcesAt(rule *Rule, o occurrence, at path) (found offer) {
	p := o.premise
	switch {
	case p.Relation != nil:
		return offer{{occurrence: o, at: at}}
	case p.Op == nil:
		return t.sourcesOf(rule, p.Args[1-o.arg], at)
	}
	links, made := linksOf(p), &supply{}
	result := p.Op.Outputs[o.arg-len(p.Inputs())]
	for _, l := range links {
		if rest, ok := at.cut(l.to.at); ok && l.to.arg == o.arg && !l.compares {
			found = append(found, t.sourcesOf(rule, p.Args[l.from.arg], l.from.at+rest)...)
		} else if at == "" && l.to.arg == o.arg {
			made.types |= result & l.to.at.container()
		}
	}
	switch {
	case p.converts():
		made.types = builtin.Entity
	case at == "" && (links == nil || result != builtin.Any):
		made.types = result &^ builtin.Entity
	case at != "" && links == nil && p.Op.Name != "fn:list" && result&at.container() != 0:
		made.types = builtin.Any &^ builtin.Entity
	}
	return append(found, source{supply: made})
}

// filled gives the sources that are atoms their supplies.
func (t *tracer) filled(sources offer) offer {
	for i, s := range sources {
		if s.input.relation != nil {
			sources[i].supply = t.passedTo(s.input)
		}
		if s.supply != nil {
			continue
		}
		if vocabulary := s.premise.Relation.vocabularyOf(s.arg, s.premise.Args); vocabulary != nil && s.at == "" {
			sources[i].supply = &supply{vocabularies: []*Vocabulary{vocabulary}, types: s.premise.Relation.besideWords(s.arg)}
		} else {
			sources[i].supply = t.supplyOf(place{s.premise.Relation, s.arg, s.at})
		}
	}
	return sources
}

// passedTo returns what the callers of a deferred relation give one of its columns.
func (t *tracer) passedTo(input place) *supply {
	declared := t.TypeNames.declaredAt(input.relation, input.column, input.at)
	if onlyEntitiesSpell(declared) {
		return &supply{types: declared}
	}
	passed := &supply{}
	t.consult(input, declared)
	if !input.relation.Inline { // a goal may call it too
		passed.open = anyWord
	}
	t.gatherInput(passed, input, visits[origin]{})
	passed.types &= declared
	return passed
}

// supplyOf returns what the rules can put in a place.
func (t *tracer) supplyOf(start place) *supply {
	if t.supplies[start] == nil {
		found := &supply{}
		t.gather(found, start, nil, visits[origin]{})
		declared := t.TypeNames.declaredAt(start.relation, start.column, start.at)
		found.types, found.open = found.types&declared, found.open&declared
		t.supplies[start] = found
	}
	return t.supplies[start]
}

// origin is a column, or what callers give it.
type origin struct {
	relation *Relation
	column   int
	given    bool
}

// enters reports whether a search is to go on to a place.
func (t *tracer) enters(s *supply, seen visits[origin], p place, given bool) bool {
	if s.untold {
		return false
	}
	column := origin{p.relation, p.column, given}
	entered, givenUp := seen.enter(column, p.at)
	if givenUp || p.at != "" && t.tangled[column] {
		s.untold, s.open, s.types, t.tangled[column] = true, anyWord, builtin.Any, true
	}
	return entered && !s.untold
}

// gather adds to a supply what a place holds. The row is that of the atom which reads it, if any.
func (t *tracer) gather(found *supply, p place, row []Term, seen visits[origin]) {
	r := p.relation
	if vocabulary := r.vocabularyOf(p.column, row); vocabulary != nil && p.at == "" {
		found.vocabularies, found.types = append(found.vocabularies, vocabulary), found.types|r.besideWords(p.column)
		return
	}
	declared := t.TypeNames.declaredAt(r, p.column, p.at)
	switch {
	case !t.enters(found, seen, p, false):
		return
	case r.Supplied || r.takesText() || declared&anyWord == 0:
		found.types |= declared
		return
	case declared != builtin.Any:
		found.types |= declared &^ anyWord
	}
	if r.Open {
		t.consult(p, declared)
	}
	// Facts that anyone can read are data, which the next run may have more of.
	isData := len(r.Facts) > 0 && len(r.Rules) == 0 && !r.Private
	merge := r.mergeOf(p.column)
	if r.Open || r.incomplete || isData || len(merge.operators()) > 0 {
		found.open |= declared & anyWord
	}
	switch {
	case merge.Native == nil || p.at != "":
	case merge.Native.Adds != 0:
		found.add(word{builtin.Name, "/top"})
	case merge.Native.Type != builtin.Any:
		found.types |= merge.Native.Type
	}
	for _, input := range r.graphInputs(p.column) {
		input.at = p.at
		t.gather(found, input, nil, seen)
	}
	links := r.linksInto(p.column)
	if reducer := r.reducerOf(p.column); reducer != nil && p.at == "" {
		found.types |= reducer.Result
	} else if r.Graph != nil && r.graphInputs(p.column) == nil {
		found.types |= builtin.Number
	}
	for _, rule := range slices.Concat(r.Facts, r.Rules) {
		for _, l := range links {
			if rest, ok := p.at.cut(l.to.at); ok {
				t.gatherTerm(found, rule, rule.Head[p.column], l.from.at+rest, seen)
			}
		}
	}
}

func (t *tracer) gatherTerm(found *supply, rule *Rule, term Term, at path, seen visits[origin]) {
	if !term.IsVariable() {
		found.addConstant(term.Constant, at)
		return
	}
	for _, s := range t.sourcesOf(rule, term, at) {
		if s.input.relation != nil {
			t.gatherInput(found, s.input, seen)
			continue
		}
		if s.supply == nil {
			t.gather(found, place{s.premise.Relation, s.arg, s.at}, s.premise.Args, seen)
			continue
		}
		found.types, found.open = found.types|s.types, found.open|s.open
		for w := range s.words {
			found.add(w)
		}
	}
}

// gatherInput adds what the callers of a deferred relation give one of its columns.
func (t *tracer) gatherInput(found *supply, input place, seen visits[origin]) {
	if !t.enters(found, seen, input, true) {
		return
	}
	for _, caller := range t.readersOf(input.relation) {
		if caller.atom != nil {
			t.gatherTerm(found, caller.rule, caller.atom.Args[input.column], input.at, seen)
		}
	}
}

// takesText reports whether a relation's rows can only come from a facts file, or from the host's SetFacts.
func (r *Relation) takesText() bool {
	return r.Declared && !r.Global && !r.Open && r.Graph == nil && len(r.Rules)+len(r.Facts) == 0
}

// graphInputs returns the columns whose values a graph operator puts in one of its own.
func (r *Relation) graphInputs(column int) (inputs []place) {
	if r.Graph == nil || column >= graphShapes[r.Graph.Operator].nodes {
		return nil
	}
	for _, operand := range r.Operands() {
		for i := range operand.Columns {
			inputs = append(inputs, place{operand, i, ""})
		}
	}
	return inputs
}
