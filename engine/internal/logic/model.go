// Package logic turns parsed files into a checked program: names resolved, terms flattened,
// types inferred and relations stratified.
package logic

import (
	"iter"
	"slices"
	"sync/atomic"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/engine/value"
)

// Program is the checked form of some files and a goal. Nothing changes it after Compile.
type Program struct {
	Relations map[string]*Relation
	Goal      *Relation // nil without a goal
	Warnings  diag.List // a draft has its errors here too
	Malformed diag.List // the syntax errors of a draft
	Doubts    []Doubt
	TypeNames TypeNames
}

// Relation is a named set of rows and all that derives them.
type Relation struct {
	Name    string
	Label   string // what messages call it; a hidden relation has the label of the one it serves
	Columns []string
	// Types has an entry for each stored column. A relation without columns stores one constant.
	Types        []builtin.Type
	Doc, Example string
	Span         syntax.Span

	Supplied bool // by the host
	Global   bool // declared by the host
	Yields   bool // it is the host's, but a user's package may have its own of that name
	Declared bool
	Typed    bool // Types are declared, not inferred
	Open     bool
	Private  bool
	Escaped  bool // the strings of its facts file have backslash escapes
	Hidden   bool // made by the compiler
	// Inline is set if it is a hidden deferred relation that stands for a part of the one rule that calls it.
	Inline bool
	// Guards is set if it holds the values for which the rows of another are asked.
	Guards bool

	// Modes is set if the relation is deferred: each is a set of columns that suffices to call it.
	Modes   []columns.Set
	Lattice *Lattice
	Graph   *Graph
	Group   *Group
	// Converts is set if the relation is a view of another, with some of its strings as entities.
	Converts     *Relation
	Vocabularies []*Vocabulary

	Rules []*Rule
	Facts []*Rule // rules of constants alone

	Stratum *Stratum
	// Level is the place of the relation's stratum in the order of evaluation.
	Level int
	// identity is the stratum whose fingerprint is the relation's, or nil if it has none.
	identity *Stratum

	owner       string // its package
	bounds      [][]syntax.Term
	lexicon     *lexicon
	fieldFaults []func(text string) string // for each column, why its rules can match no such string
	defines     *shape                     // the type that it declares
	constant    *syntax.Term               // the value that it names
	shapes      []*shape                   // of the columns whose declared types have names
	inferred    []*shape                   // of the other columns, as far as the rules tell
	orders      []builtin.Order            // of the names in each column, for its merge or reducer
	application *application               // what its instance descriptor says
	parameter   parameterKind
	parameters  []*Relation // those on which it depends, and so a template if one is required
	instance    *instance   // for which it is a copy, or serves one
	extensional bool
	public      bool
	indexes     bool        // it holds another's rows with the parts of a pattern as columns
	undemanded  columns.Set // those by which a goal may not ask
	aggregates  int         // how many hidden relations serve it
	incomplete  bool        // one of its rules has an error
	partial     bool        // it holds only what a goal demands
	inhabited   bool        // some input could give it a row
	saved       bool        // it was checked ahead, though rules that are added to it were not
	// spellingColumns may hold strings that a further rule could compare with entities.
	spellingColumns columns.Set
	// decidesSpellings is set if what is added or passed to it may decide whether some literal is an entity.
	decidesSpellings bool
	number           int32 // in the list that was stratified last
}

// lexicon is what relations keep of a Request in order to read facts files.
type lexicon struct {
	TypeNames
	Spellings
}

// unchecked yields the facts and rules that were not checked ahead.
func (r *Relation) unchecked() iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		for _, rules := range [...][]*Rule{r.Facts, r.Rules} {
			for _, rule := range rules {
				if !rule.saved && !yield(rule) {
					return
				}
			}
		}
	}
}

// settled reports whether nothing about the relation is left to check.
func (r *Relation) settled() bool {
	for range r.unchecked() {
		return false
	}
	return r.saved || r.Global
}

// Saved reports whether the relation is of a package that was checked ahead.
func (r *Relation) Saved() bool { return r.saved }

// Width is the number of stored columns.
func (r *Relation) Width() int { return len(r.Types) }

// IsParameter reports whether the relation stands for another in templates.
func (r *Relation) IsParameter() bool { return r.parameter != 0 }

// Partial reports whether the relation holds only the rows that one goal demands.
func (r *Relation) Partial() bool { return r.partial }

// Deferred reports whether the relation is evaluated where it is called instead of stored.
func (r *Relation) Deferred() bool { return r.Modes != nil }

// Lattice keeps one row for each value of the Keys.
type Lattice struct {
	Keys   columns.Set
	Merges []Merge // one for each other column, in order
}

// Merge joins two values of a column, with a ready-made join or a deferred relation.
type Merge struct {
	Column   int
	Native   *builtin.Merge
	Relation *Relation
	// Widen, or else Native, widens a key's value from its WidenAfter-th change on.
	Widen      *Relation
	WidenAfter int
	// Narrow takes back some of that once the recursion has ended, in at most so many Rounds.
	Narrow *Relation
	Rounds int
	name   string // of Native
}

// Graph says that a graph operator computes a relation.
type Graph struct {
	Operator string
	Roots    *Relation // nil if the operator takes none
	Edges    *Relation
}

// Group marks the hidden relation of an aggregate. The head of its one rule has the Keys
// and then the argument of each reducer; the relation has the reducers' results there.
type Group struct {
	Keys     int
	Reducers []builtin.Reducer
}

// Stratum is a set of relations that depend on each other.
type Stratum struct {
	Relations []*Relation
	Recursive bool
	hash      atomic.Uint64 // see fingerprint
}

// Rule derives its head wherever all premises hold. Their order has no meaning.
type Rule struct {
	Relation  *Relation
	Head      []Term
	Body      []*Premise
	Variables []Variable
	Span      syntax.Span
	shapes    []knownShape // of the variables, if any has one
	pkg       string
	vetted    bool
	saved     bool
	matches   bool // one of its patterns takes a value apart, or may have to
}

// Variable is a variable of a rule. One that the compiler made, or "_", has no name.
type Variable struct {
	Name string
	Span syntax.Span // its first use
	uses int32
	wild bool
}

// Term is a constant, or else the variable of a number.
type Term struct {
	Constant *Constant
	Variable int
	Span     syntax.Span
}

// IsVariable reports whether the term is a variable.
func (t Term) IsVariable() bool { return t.Constant == nil }

// Constant is a literal. If Entity is set, it is a string that spells an entity.
type Constant struct {
	Value  ast.Constant
	Entity bool
	// OrString is set if strings with an entity's spelling match it too, so the input need not have the entity.
	OrString bool
	// Slip is set if it has been reported as one.
	Slip bool
	// Items are those of a list, which are all constants.
	Items []Term

	stored bool         // it is a string in a column that a further rule may compare with entities
	sorts  builtin.Type // of the entities that it could spell
}

// HoldsEntity reports whether a constant is an entity, or a list with one.
func (c *Constant) HoldsEntity() bool {
	return c.Entity || slices.ContainsFunc(c.Items, func(t Term) bool { return t.Constant.HoldsEntity() })
}

// At returns the terms in some columns, in the order given.
func At(terms []Term, columns []int) []Term {
	picked := make([]Term, len(columns), len(columns)+1)
	for i, column := range columns {
		picked[i] = terms[column]
	}
	return picked
}

// Unit fills the stored column of a relation that has none.
func Unit() Term { return Term{Constant: &Constant{Value: ast.Number(0)}} }

// Premise is an atom if Relation is set, a call if Op is, and else an equation of two terms.
// The arguments of a call are its inputs and then its outputs.
type Premise struct {
	Relation *Relation
	Op       *builtin.Op
	Args     []Term
	Negated  bool
	Implied  bool // not written as a premise: a nested function, or the check of a column's type
	// Denied is set if the premise holds where the condition at its Span does not.
	Denied bool
	// Redundant is set if the other premises say the same. It only gives plans another way in.
	Redundant bool
	// Pattern is List, Pair or Struct if the call relates such a value to its parts. It then runs in either direction.
	Pattern value.Kind
	enum    *shape // by whose order the call compares
	Span    syntax.Span
}

// Stored reports whether the premise reads a table.
func (p *Premise) Stored() bool { return p.Relation != nil && !p.Relation.Deferred() }

// Ground reports whether the premise looks a row of constants up in a table.
func (p *Premise) Ground() bool { return p.Stored() && !slices.ContainsFunc(p.Args, Term.IsVariable) }

// Scans reports whether the premise can supply rows with nothing known.
func (p *Premise) Scans() bool { return p.Stored() && !p.Negated }

// Inputs returns the arguments of a call that must be known.
func (p *Premise) Inputs() []Term { return p.Args[:len(p.Args)-len(p.Op.Outputs)] }

// Bindings says of each variable of a rule whether its value is known.
type Bindings []bool

// Knows reports whether a term's value is known.
func (b Bindings) Knows(t Term) bool { return !t.IsVariable() || b[t.Variable] }

func (b Bindings) knowsAll(terms []Term) bool {
	return !slices.ContainsFunc(terms, func(t Term) bool { return !b.Knows(t) })
}

// Known returns the positions of the known terms.
func (b Bindings) Known(terms []Term) columns.Set {
	var known columns.Set
	for i, term := range terms {
		if b.Knows(term) {
			known |= 1 << i
		}
	}
	return known
}

// Learn marks the variables among some terms as known.
func (b Bindings) Learn(terms []Term) {
	for _, term := range terms {
		if term.IsVariable() {
			b[term.Variable] = true
		}
	}
}

// Apply marks what a premise that holds makes known.
func (b Bindings) Apply(p *Premise) {
	if !p.Negated {
		b.Learn(p.Args)
	}
}

// Entry returns what is known in a rule when some columns of its head are.
func (r *Rule) Entry(known columns.Set) Bindings {
	bindings := make(Bindings, len(r.Variables))
	for _, column := range known.List() {
		bindings.Learn(r.Head[column : column+1])
	}
	return bindings
}

// wild reports whether a term is "_".
func (r *Rule) wild(term Term) bool { return term.IsVariable() && r.Variables[term.Variable].wild }

// Ready reports whether a premise of the rule can be evaluated with what is known.
func (r *Rule) Ready(p *Premise, known Bindings) bool {
	if p.IsPattern() {
		return known.Knows(p.Whole()) || known.knowsAll(p.Parts())
	}
	return r.readyForward(p, known)
}

// readyForward is Ready if patterns run only from their inputs to their outputs.
func (r *Rule) readyForward(p *Premise, known Bindings) bool {
	for i, arg := range p.Args {
		needed := p.Op != nil && i < len(p.Inputs()) || p.Negated && !r.wild(arg)
		if needed && !known.Knows(arg) {
			return false
		}
	}
	switch {
	case p.Op != nil || p.Stored():
		return true
	case p.Relation != nil:
		return p.Relation.callable(known.Known(p.Args))
	case p.Negated:
		return known.Known(p.Args) == columns.All(2)
	}
	return known.Known(p.Args) != 0
}

func (r *Relation) callable(known columns.Set) bool {
	for _, mode := range r.Modes {
		if mode.Within(known) {
			return true
		}
	}
	return false
}

// Evaluable returns those of some premises that can be evaluated, as near to their given order
// as their variables allow, and adds what they bind to known.
func (r *Rule) Evaluable(premises []*Premise, known Bindings) []*Premise {
	return inOrder(premises, known, r.Ready)
}

func inOrder(premises []*Premise, known Bindings, ready func(*Premise, Bindings) bool) []*Premise {
	var ordered []*Premise
	for left := slices.Clone(premises); ; {
		next := slices.IndexFunc(left, func(p *Premise) bool { return ready(p, known) })
		if next < 0 {
			return ordered
		}
		known.Apply(left[next])
		ordered = append(ordered, left[next])
		left = slices.Delete(left, next, next+1)
	}
}

// Dependency is one use of a relation in the definition of another.
type Dependency struct {
	On *Relation
	// Strict, if not empty, names the construct that needs the relation complete.
	Strict string
	Span   syntax.Span
}

// Dependencies yields every use of a relation in r's definition.
func (r *Relation) Dependencies() iter.Seq[Dependency] {
	return func(yield func(Dependency) bool) {
		for _, input := range r.Operands() {
			if !yield(Dependency{input, "a merge or graph operator", r.Span}) {
				return
			}
		}
		for _, rule := range r.Rules {
			for _, p := range rule.Body {
				if p.Relation != nil && !yield(Dependency{p.Relation, r.strictness(p), p.Span}) {
					return
				}
			}
		}
	}
}

// Operands returns the relations that r's declaration names: its merges and its graph.
func (r *Relation) Operands() []*Relation {
	var operands []*Relation
	if r.Lattice != nil {
		for _, merge := range r.Lattice.Merges {
			for _, operator := range merge.operators() {
				operands = append(operands, *operator)
			}
		}
	}
	if r.Graph != nil {
		if operands = append(operands, r.Graph.Edges); r.Graph.Roots != nil {
			operands = append(operands, r.Graph.Roots)
		}
	}
	return operands
}

func (r *Relation) strictness(p *Premise) string {
	switch {
	case p.Negated:
		return "negation"
	case r.Group != nil:
		return "aggregation"
	case p.Relation.Inline:
		return "a choice"
	case p.Relation.Deferred():
		return "a deferred relation"
	}
	return ""
}
