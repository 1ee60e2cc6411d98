package engine

import (
	"context"
	"fmt"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// Reason says why a step of a proof holds, or fails.
type Reason string

// The reasons of a step that holds.
const (
	Given      Reason = "given"     // by the host, a facts file or SetFacts
	Stated     Reason = "fact"      // written in a rule file, at Rule
	Derived    Reason = "rule"      // by the rule at Rule, from Premises
	Absent     Reason = "absent"    // a negated atom that no row matches
	Computed   Reason = "computed"  // a comparison, an equation or a built-in
	Aggregated Reason = "aggregate" // of a group; Premises are some of its rows
	GroupRow   Reason = "row"       // one row of a group
	Merged     Reason = "merge"     // the join of the values in Premises
	Searched   Reason = "graph"     // by a graph operator; Premises are the edges into the node
)

// The reasons of a step that does not hold.
const (
	Underived Reason = "underived" // Premises has an Attempt for each rule, and any rows that come close
	Attempt   Reason = "attempt"   // the rule at Rule; its last premise is the first that fails
	False     Reason = "false"     // a comparison, an equation, a built-in, or a head that does not fit
	Refuted   Reason = "refuted"   // a negated atom; Premises proves the row that matches it
)

// Proof is one step of an explanation. A fact that is needed twice is one shared Proof.
type Proof struct {
	// Text is the step with its values: an atom, or a condition as the rule writes it.
	Text   string
	Reason Reason
	// Note adds what the reason alone does not say, such as the size of a group.
	Note string
	// Relation and Row are set for an atom. None in Row stands for any value.
	Relation string
	Row      []value.ID
	Rule     diag.Position
	Premises []*Proof
	// Omitted counts premises that are left out, and Cut says that all are, to keep the proof finite.
	Omitted int
	Cut     bool
}

// Holds reports whether the step is true.
func (p *Proof) Holds() bool {
	return p.Reason != Underived && p.Reason != Attempt && p.Reason != False && p.Reason != Refuted
}

// Explain returns the shortest proof of a row, or says for each rule why it does not derive it.
// None in the row stands for any value. Evaluation keeps nothing for this: Explain works backwards
// through the same plans, and runs a recursion again to learn the round of each row.
func (d *Database) Explain(ctx context.Context, program *Program, relation string, row []value.ID) (proof *Proof, err error) {
	r := program.checked.Relations[relation]
	if r == nil || r.Hidden || len(row) != len(r.Columns) {
		return nil, fmt.Errorf("there is no relation %s with %d columns", relation, len(row))
	}
	if len(row) == 0 {
		row = []value.ID{value.None}
	}
	_, err = d.explain(ctx, func(e *explainer) { proof = e.atom(r, row, 1) })
	return proof, err
}

// ExplainGoal explains each premise of a program's goal for its first row. If it has none,
// the last proof is of the first premise that fails.
func (d *Database) ExplainGoal(ctx context.Context, program *Program) (proofs []*Proof, warnings diag.List, err error) {
	goal := program.checked.Goal
	if goal == nil {
		return nil, nil, errNoGoal
	}
	warnings, err = d.explain(ctx, func(e *explainer) {
		e.warnOfUnknownEntities(goal)
		e.settleDoubts(program.checked)
		proofs = e.goal(goal)
	})
	return proofs, warnings, err
}

// explain fills in the proofs that begin opens.
func (d *Database) explain(ctx context.Context, begin func(*explainer)) (diag.List, error) {
	return d.run(ctx, func(s *session) {
		defer s.hire()()
		e := &explainer{session: s, proofs: map[string]*Proof{}, live: map[*logic.Stratum][]*logic.Rule{}, histories: map[era]*history{}}
		begin(e)
		e.expand()
	})
}
