package engine

import (
	"math"
	"slices"

	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/setplan"
	"github.com/irdl/irdl/engine/internal/store"
)

// rival watches a stratum that is being derived row by row. Each time that the work has doubled it asks whether
// sets would be cheaper, and if so starts again with them. Only rows can show how large the sets would be, and most strata end first.
type rival struct {
	*problem
	stratum       *logic.Stratum
	written       []*logic.Rule
	spent, budget float64
	expected      float64       // of rows, in all
	plan          *setplan.Plan // once it has won
}

const (
	// recursionGrowth is how much more a recursion is taken to have before it than behind it.
	recursionGrowth = 3
	// reviewBudgets is how many first budgets sets may spend before their plan is looked at again.
	reviewBudgets = 8
	// overrun is how many times the work that rows were expected to do sets may spend, where there is no recursion.
	overrun = 3
)

// contest derives a stratum by rows, unless a rival takes over. The rows so far are then dropped, which frees their memory.
func (p *problem) contest(stratum *logic.Stratum, rules []*logic.Rule, byRows func(*rival) map[*logic.Relation]*store.Table) map[*logic.Relation]*store.Table {
	if !setplan.Possible(stratum, rules) {
		return byRows(nil)
	}
	r := &rival{problem: p, stratum: stratum, written: rules, budget: p.firstBudget()}
	if tables := byRows(r); !r.won() {
		return tables
	}
	if tables := r.derive(); tables != nil {
		return tables
	}
	p.forgetRows()
	return byRows(nil)
}

// forgetRows is for a new start.
func (p *problem) forgetRows() {
	for _, rule := range p.rules {
		rule.setRows(0)
	}
}

// watch lets the rival, if there is one, end a fixpoint.
func (r *rival) watch(f *fixpoint) *fixpoint {
	if r != nil {
		f.yields = func(work float64) bool { return r.takesOver(f, work) }
	}
	return f
}

func (p *problem) firstBudget() float64 { return p.thresholds.setWork * float64(5+len(p.rules)) }

func (r *rival) won() bool { return r != nil && r.plan != nil }

// allowance returns the work up to which rows may go on unwatched.
func (r *rival) allowance() float64 {
	if r == nil {
		return math.Inf(1)
	}
	return r.budget
}

func (p *problem) work() []float64 {
	work := make([]float64, len(p.rules))
	for i, rule := range p.rules {
		work[i] = rule.work()
	}
	return work
}

// takesOver hears of more work, and reports whether the rows should stop.
func (r *rival) takesOver(f *fixpoint, work float64) bool {
	if r.spent += work; r.spent < r.budget {
		return false
	}
	evidence := setplan.Evidence{Work: r.work(), Growth: 1}
	for _, job := range f.jobs {
		evidence.Work[slices.Index(r.rules, job.rule)] += job.ahead(r.spent)
	}
	if r.stratum.Recursive {
		evidence.Growth = recursionGrowth
		for i, rule := range r.rules {
			if slices.ContainsFunc(rule.Body, func(p *logic.Premise) bool { return f.tables[p.Relation] != nil }) {
				evidence.Work[i] = recursionGrowth * max(evidence.Work[i], r.spent/float64(8*len(r.rules)))
			}
		}
	}
	return r.tries(f.tables, evidence)
}

// takesOverParts is takesOver for a recursion that has derived the rows of some values of its carried column.
func (r *rival) takesOverParts(tables map[*logic.Relation]*store.Table, workBefore []float64, growth, spent float64) bool {
	work := r.work()
	for i, before := range workBefore {
		work[i] = before + (work[i]-before)*growth
	}
	r.spent = spent
	return r.tries(tables, setplan.Evidence{Work: work, Growth: growth, Sampled: true})
}

func (r *rival) tries(soFar map[*logic.Relation]*store.Table, evidence setplan.Evidence) bool {
	r.plan, r.expected = r.choose(soFar, evidence), 0
	for _, work := range evidence.Work {
		r.expected += work
	}
	return r.plan != nil
}

// derive follows the plan, or a better one that turns up. It returns nil if sets have proved far dearer than rows would be.
func (r *rival) derive() (tables map[*logic.Relation]*store.Table) {
	for r.plan != nil {
		current, run := r.plan, r.newSetRun(r.plan)
		run.rowWork = r.expected
		r.plan, r.spent, r.budget = nil, 0, max(r.budget, reviewBudgets*r.firstBudget())
		if r.thresholds.setWork > 0 {
			run.yields = func(work float64) bool {
				if r.spent += work; r.stratum.Recursive {
					r.plan = r.review(run, current)
				}
				run.abandoned = r.plan != nil || !r.stratum.Recursive && r.spent > overrun*r.expected
				return run.abandoned
			}
		}
		tables = run.derive()
	}
	return tables
}

// review returns a far better plan than the current one, or nil. The rule that is dearest in the end may have been idle at first.
func (r *rival) review(run *setRun, current *setplan.Plan) *setplan.Plan {
	if r.spent < r.budget || !run.begun {
		return nil
	}
	return r.chooseAnew(run.tablesSoFar(), setplan.Evidence{Growth: recursionGrowth, Current: current})
}

// chooseAnew is choose where no rows have been joined, so that the work must be estimated.
func (r *rival) chooseAnew(soFar map[*logic.Relation]*store.Table, evidence setplan.Evidence) *setplan.Plan {
	for _, rule := range r.written {
		evidence.Work = append(evidence.Work, evidence.Growth*join.Work(overlay{r.evaluation, soFar}, rule))
	}
	return r.choose(soFar, evidence)
}

func (r *rival) choose(soFar map[*logic.Relation]*store.Table, evidence setplan.Evidence) *setplan.Plan {
	r.budget = 2*r.spent + 1
	evidence.Relations, evidence.Rules, evidence.Eager = r.relations, r.written, r.thresholds.setWork == 0
	evidence.Table, evidence.Constant = overlay{r.evaluation, soFar}.Table, r.Constant
	evidence.Given = func(relation *logic.Relation) bool { return relation.Supplied || r.hasGivenRows(relation) }
	return setplan.Choose(evidence)
}
