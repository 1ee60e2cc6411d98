package engine

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

const (
	// maxProofSteps is how many facts of one proof get their premises, nearest first.
	maxProofSteps = 2000
	// maxListed is how many rows of a group, or edges of a node, a proof shows.
	maxListed = 8
)

// explainer builds proofs breadth first, so that one of any depth needs no deep stack.
type explainer struct {
	*session
	proofs    map[string]*Proof
	queue     []openProof
	live      map[*logic.Stratum][]*logic.Rule
	histories map[era]*history
}

type openProof struct {
	*Proof
	relation *logic.Relation
	row      []value.ID
}

// fact returns the proof of a row that holds. expand fills it in.
func (e *explainer) fact(r *logic.Relation, row []value.ID) *Proof {
	if r.Converts != nil {
		return e.fact(r.Converts, e.unconverted(r, row))
	}
	key := fmt.Sprint(r.Name, row)
	if e.proofs[key] == nil {
		row = slices.Clone(row)
		e.proofs[key] = e.newProof(r, row, Derived)
		e.queue = append(e.queue, openProof{e.proofs[key], r, row})
	}
	return e.proofs[key]
}

// unconverted returns the row that a view shows as another, so that proofs pass over the view.
func (e *explainer) unconverted(view *logic.Relation, row []value.ID) []value.ID {
	e.ensure(view)
	var least []value.ID
	e.derivations(view, row, math.MaxInt, func(d derivation) {
		if source := e.valuesOf(d.rule.Body[0].Args, d.binding); e.precedes(source, least) {
			least = source
		}
	})
	return least
}

func (e *explainer) newProof(r *logic.Relation, row []value.ID, reason Reason) *Proof {
	return &Proof{Text: atomText(e.values, r, row), Reason: reason, Relation: r.Name, Row: row[:len(r.Columns)]}
}

func (e *explainer) expand() {
	for steps := 0; len(e.queue) > 0; e.queue = e.queue[1:] {
		open := e.queue[0]
		r := open.relation
		if open.Cut = steps >= maxProofSteps && len(r.Rules) > 0; open.Cut {
			continue
		}
		e.ensure(r)
		switch {
		case r.Graph != nil:
			e.explainGraph(open)
		case r.Group != nil:
			e.explainGroup(open)
		case r.Lattice != nil:
			e.explainLattice(open)
		default:
			e.explainRow(open)
		}
		steps += min(len(r.Rules), 1)
	}
}

// derivation is one way in which a row comes about. A given row has no rule.
type derivation struct {
	rule    *logic.Rule
	binding binding
	head    []value.ID
	round   int // the latest in which one of its recursive premises appeared
}

// derivations passes on each way in which rows that match a pattern follow from older ones.
func (e *explainer) derivations(r *logic.Relation, pattern []value.ID, before int, visit func(derivation)) {
	for _, fact := range r.Facts {
		if row := e.groundRow(fact.Head); store.Matches(row, pattern) {
			visit(derivation{rule: fact, head: row})
		}
	}
	past := e.historyOf(r, pattern)
	for _, rule := range r.Rules {
		if !e.canFire(rule) {
			continue
		}
		input, row := matchHead(rule, pattern)
		e.eachBinding(past, rule, withInverses(rule.Body), input, row, func(b binding) {
			if round := past.latest(rule, b); round < before {
				visit(derivation{rule, b, e.valuesOf(rule.Head, b), round})
			}
		})
	}
}

// withInverses adds to some premises what each sum and difference says of its terms, so that
// a plan can go back from a count to the one before it.
func withInverses(body []*logic.Premise) []*logic.Premise {
	plus, minus, extended := builtin.Lookup("fn:plus"), builtin.Lookup("fn:minus"), slices.Clip(body)
	add := func(op *builtin.Op, args ...logic.Term) {
		extended = append(extended, &logic.Premise{Op: op, Args: args, Implied: true})
	}
	for _, p := range body {
		switch args := p.Args; {
		case p.Op == plus && len(args) == 3:
			add(minus, args[2], args[1], args[0])
			add(minus, args[2], args[0], args[1])
		case p.Op == minus && len(args) == 3:
			add(plus, args[2], args[1], args[0])
			add(minus, args[0], args[2], args[1])
		}
	}
	return extended
}

// canFire derives what a rule reads, unless part of that shows it cannot fire.
func (e *explainer) canFire(rule *logic.Rule) bool {
	return e.prepare(rule, e.lowerPremises(rule, nil)) != nil
}

// better prefers the derivation from the oldest premises, then the first rule, then the least values.
func (e *explainer) better(d, best derivation) bool {
	if best.head == nil || d.round != best.round {
		return best.head == nil || d.round < best.round
	}
	return d.rule == best.rule && e.precedes(d.binding, best.binding)
}

func (e *explainer) explainRow(open openProof) {
	var best derivation
	e.derivations(open.relation, open.row, e.historyOf(open.relation, open.row).round(open.relation, open.row), func(d derivation) {
		if e.better(d, best) {
			best, best.binding = d, slices.Clone(d.binding)
		}
	})
	e.justify(open.Proof, best)
}

func (e *explainer) justify(proof *Proof, d derivation) {
	if d.rule == nil {
		proof.Reason = Given
		return
	}
	proof.Reason, proof.Rule = Derived, d.rule.Span.Position()
	if proof.Premises = e.premises(d.rule, d.rule.Body, d.binding); len(proof.Premises) == 0 {
		proof.Reason = Stated
	}
}

// premises explains premises that hold under a binding.
func (e *explainer) premises(rule *logic.Rule, body []*logic.Premise, b binding) []*Proof {
	var proofs []*Proof
	for _, p := range body {
		switch row := e.valuesOf(p.Args, b); {
		case p.Redundant:
		case p.Relation != nil && p.Relation.Inline && p.Negated:
			proofs = append(proofs, e.condition(rule, p, b, Absent))
		case p.Relation != nil && p.Relation.Inline && p.Implied:
			proofs = append(proofs, e.inlined(p, row)...)
		case p.Relation != nil && p.Relation.Inline:
			proofs = append(proofs, e.condition(rule, p, b, Computed))
			proofs[len(proofs)-1].Premises = e.inlined(p, row)
		case p.Relation != nil && !p.Negated:
			proofs = append(proofs, e.fact(p.Relation, row))
		case p.Relation != nil:
			absent := e.newProof(p.Relation, row, Absent)
			absent.Text = "!" + absent.Text
			proofs = append(proofs, absent)
		case !p.Implied:
			proofs = append(proofs, e.condition(rule, p, b, Computed))
		}
	}
	return proofs
}

// inlined explains a part of a rule that the compiler has made a relation of, by the premises of the case that holds.
func (e *explainer) inlined(p *logic.Premise, row []value.ID) []*Proof {
	var proof Proof
	e.ensure(p.Relation)
	e.explainRow(openProof{&proof, p.Relation, row})
	return proof.Premises
}

// condition shows a premise that is no atom as it is written, with the values of its variables.
func (e *explainer) condition(rule *logic.Rule, p *logic.Premise, b binding, reason Reason) *Proof {
	shown := make(binding, len(b))
	for _, part := range rule.Body {
		for _, arg := range part.Args {
			if arg.IsVariable() && p.Span.Covers(arg.Span) {
				shown[arg.Variable] = b[arg.Variable]
			}
		}
	}
	proof := &Proof{Text: p.Span.Text(), Reason: reason, Note: e.describeBinding(rule, shown)}
	if p.Denied {
		proof.Text = "!" + proof.Text
	}
	return proof
}

// explainLattice finds the fewest derived values, oldest first, whose join is the row's.
func (e *explainer) explainLattice(open openProof) {
	r, pattern := open.relation, slices.Clone(open.row)
	for _, merge := range r.Lattice.Merges {
		pattern[merge.Column] = value.None
	}
	narrows := r.Stratum.NarrowingRounds() > 0
	merger, offers := e.merger(r, e.workers), map[string]derivation{}
	e.derivations(r, pattern, e.historyOf(r, open.row).round(r, open.row), func(d derivation) {
		if merger.Admit(d.head); narrows && merger.Join(0, slices.Clone(d.head), open.row) {
			return // it follows from a value that has been narrowed since
		}
		if key := fmt.Sprint(d.head); e.better(d, offers[key]) {
			d.binding = slices.Clone(d.binding)
			offers[key] = d
		}
	})
	if exact, ok := offers[fmt.Sprint(open.row)]; ok || len(offers) == 0 {
		e.justify(open.Proof, exact)
		return
	}
	open.Reason, open.Rule = Merged, r.Span.Position()
	var joined []value.ID
	oldestFirst := func(a, b derivation) int { return cmp.Or(a.round-b.round, e.values.CompareRows(a.head, b.head)) }
	for _, d := range slices.SortedFunc(maps.Values(offers), oldestFirst) {
		next := slices.Clone(d.head)
		if joined == nil || merger.Join(0, next, joined) {
			offer := e.newProof(r, d.head, Derived)
			e.justify(offer, d)
			joined, open.Premises = next, append(open.Premises, offer)
		}
	}
	if !slices.Equal(joined, open.row) {
		open.Note = "widened, or joined with a given row"
	}
}

// explainGroup lists the first rows of a group, after those that a minimum or maximum picked.
func (e *explainer) explainGroup(open openProof) {
	r, rule := open.relation, open.relation.Rules[0]
	keys, size := r.Group.Keys, 0
	picked := func(b binding) bool {
		for i, reducer := range r.Group.Reducers {
			if reducer.Pick != nil && e.valuesOf(rule.Head, b)[keys+i] == open.row[keys+i] {
				return true
			}
		}
		return false
	}
	var listed []binding
	e.derivations(r, open.row[:keys], unknownRound, func(d derivation) {
		size++
		at := slices.IndexFunc(listed, func(other binding) bool {
			if first := picked(d.binding); first != picked(other) {
				return first
			}
			return e.precedes(d.binding, other)
		})
		if at < 0 {
			at = len(listed)
		}
		listed = slices.Insert(listed, at, slices.Clone(d.binding))[:min(size, maxListed)]
	})
	open.Text, open.Relation = e.describeGroup(r, open.row), ""
	open.Reason, open.Rule, open.Omitted = Aggregated, rule.Span.Position(), size-len(listed)
	open.Note = fmt.Sprint("over ", logic.Count(size, "row"))
	for _, b := range listed {
		premises := e.premises(rule, rule.Body, b)
		if len(premises) > 1 {
			premises = []*Proof{{Text: e.describeBinding(rule, b), Reason: GroupRow, Premises: premises}}
		}
		open.Premises = append(open.Premises, premises...)
	}
}

// describeGroup writes a row of an aggregate as "Total = 12 by fn:sum for Key = 1".
func (e *explainer) describeGroup(r *logic.Relation, row []value.ID) string {
	var keys, results []string
	for column, name := range r.Columns {
		if row[column] != value.None {
			name += " = " + e.values.Literal(row[column])
		}
		if column < r.Group.Keys {
			keys = append(keys, name)
		} else {
			results = append(results, name+" by "+r.Group.Reducers[column-r.Group.Keys].Name)
		}
	}
	text := cmp.Or(strings.Join(results, ", "), "a group")
	if len(keys) > 0 {
		text += " for " + strings.Join(keys, ", ")
	}
	return text
}

var graphNotes = map[string]string{
	logic.Dominators: "the last node on every path of %s from a root",
	logic.DepthFirst: "numbered by a depth-first search of %s",
	logic.Forest:     "numbered within its tree by a depth-first search of %s",
	logic.Components: "the least node that it reaches and is reached from by %s",
}

func (e *explainer) explainGraph(open openProof) {
	g := open.relation.Graph
	open.Reason, open.Rule, open.Note = Searched, open.relation.Span.Position(), fmt.Sprintf(graphNotes[g.Operator], g.Edges.Name)
	if g.Roots != nil && len(e.matching(g.Roots, open.row[:1])) > 0 {
		open.Premises = append(open.Premises, e.fact(g.Roots, open.row[:1]))
	}
	edges := e.matching(g.Edges, []value.ID{value.None, open.row[0]})
	if len(edges) == 0 && g.Roots == nil {
		edges = e.matching(g.Edges, []value.ID{open.row[0], value.None})
	}
	for _, edge := range edges[:min(len(edges), maxListed)] {
		open.Premises = append(open.Premises, e.fact(g.Edges, edge))
	}
	open.Omitted = max(0, len(edges)-maxListed)
}

// matching returns, in order, the rows of a relation that match a pattern.
func (e *explainer) matching(r *logic.Relation, pattern []value.ID) [][]value.ID {
	e.ensure(r)
	rule := &logic.Rule{Variables: make([]logic.Variable, r.Width())}
	for column := range r.Width() {
		rule.Head = append(rule.Head, logic.Term{Variable: column})
	}
	var rows [][]value.ID
	input, row := matchHead(rule, pattern)
	e.eachBinding(e, rule, []*logic.Premise{{Relation: r, Args: rule.Head}}, input, row, func(b binding) {
		if !slices.Contains(b, value.None) { // a deferred relation may need more columns than the pattern has
			rows = append(rows, slices.Clone(b))
		}
	})
	slices.SortFunc(rows, e.values.CompareRows)
	return rows
}
