package logic

import (
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// GoalName is the name of the relation that holds a goal's rows.
const GoalName = "goal#"

const goalLabel = "the goal"

// maxPremises bounds planning, which is cubic in the size of a rule.
const maxPremises = 250

// lowering builds one rule, in which every nested function has become a premise of its own.
type lowering struct {
	*compiler
	pkg    string
	rule   *Rule
	byName map[string]int
	// clause is what is being lowered or, within an inline relation, scope is, which has the given variables from its caller.
	clause       *syntax.Clause
	scope, given []syntax.Term
	cases        *int // the inline rules of the clause so far
	broken       bool // a premise is missing, so further checks would only echo that
}

func (c *compiler) newLowering(pkg string, relation *Relation, at syntax.Span) *lowering {
	c.checkpoint()
	return &lowering{compiler: c, pkg: pkg, rule: &Rule{Relation: relation, Span: at, pkg: pkg, vetted: c.instance != nil || slices.Contains(c.Vetted, pkg)}, byName: map[string]int{}, cases: new(int)}
}

func (l *lowering) fail(at syntax.Span, format string, args ...any) {
	l.errorf(at, format, args...)
	l.broken = true
}

func (c *compiler) lowerClause(pkg string, clause *syntax.Clause) {
	head := clause.Head
	relation := c.resolve(pkg, head.Name, head.Span)
	if clause.Broken {
		if relation != nil {
			relation.incomplete = true
		}
		return
	}
	usable := relation != nil && c.checkHead(pkg, relation, head) && c.checkArity(relation, head)
	if usable && relation.extensional && len(clause.Body) > 0 {
		c.errorf(head.Span, "%s is declared extensional, so it takes no rules", relation.Name)
	}
	if usable {
		c.noteUse(relation, true)
		c.checkBounds(relation, head)
	} else {
		// The body may hold further errors, so it is lowered into a relation that nothing reads.
		relation = &Relation{Name: head.Name, Label: head.Name}
	}
	c.concrete = relation.Global || relation.Open && relation.owner != pkg
	c.lowerInto(relation, pkg, clause, !usable)
	c.concrete = false
}

func (c *compiler) lowerInto(relation *Relation, pkg string, clause *syntax.Clause, broken bool) {
	l := c.newLowering(pkg, relation, clause.Span)
	l.broken = broken
	l.body(clause, nil).finish(clause.Head.Args)
}

func (c *compiler) checkHead(pkg string, r *Relation, head syntax.Term) bool {
	switch {
	case r.Global && !r.Open:
		c.errorf(head.Span, "%s is a built-in relation, which rules cannot add to; choose another name", r.Name)
	case r.owner != pkg && !r.Open:
		c.errorf(head.Span, "%s is not open, so only package %s can add to it", r.Name, r.owner)
	case r.defines != nil || r.constant != nil || r.application != nil:
		c.errorf(head.Span, "%s is defined by its declaration and takes no rules", r.Name)
	case r.parameter == required:
		c.errorf(head.Span, "%s is a parameter and takes no rules; those of a parameter(/optional) are its default", r.Name)
	case r.Graph != nil:
		c.errorf(head.Span, "%s is computed by a graph operator and takes no rules", r.Name)
	default:
		return true
	}
	return false
}

func (c *compiler) checkArity(r *Relation, atom syntax.Term) bool {
	if len(atom.Args) != len(r.Columns) {
		c.errorf(atom.Span, "%s(%s) has %s, not %d", r.Name, strings.Join(r.Columns, ", "), Count(len(r.Columns), "column"), len(atom.Args))
	}
	return len(atom.Args) == len(r.Columns) && len(r.Columns) <= columns.Max
}

// lowerGoal makes the relation whose columns are the goal's named variables.
func (c *compiler) lowerGoal(clause *syntax.Clause) *Relation {
	goal := &Relation{Name: GoalName, Label: goalLabel, Hidden: true, Span: clause.Span}
	var head []syntax.Term
	c.concrete = true
	l := c.newLowering(c.GoalPackage, goal, clause.Span).body(clause, func(visible *lowering) {
		for _, variable := range visible.rule.Variables {
			if variable.Name != "" {
				goal.Columns = append(goal.Columns, variable.Name)
				head = append(head, syntax.Term{Kind: syntax.Variable, Name: variable.Name, Span: variable.Span})
			}
		}
	})
	c.setWidth(goal)
	c.define(goal)
	l.broken = l.broken || len(head) > columns.Max
	l.finish(head)
	return goal
}

// body lowers premises and transforms. It returns the lowering that the head belongs to,
// which after an aggregate is a new one, and first shows it to done.
func (l *lowering) body(clause *syntax.Clause, done func(*lowering)) *lowering {
	l.clause = clause
	for _, literal := range clause.Body {
		l.literal(literal)
	}
	for _, transform := range clause.Transforms {
		if transform.Do != nil {
			l = l.aggregate(transform)
			continue
		}
		for _, let := range transform.Lets {
			l.let(let)
		}
	}
	if done != nil {
		done(l)
	}
	return l
}

func (l *lowering) let(let syntax.Let) {
	l.equate(let.Variable, let.Value, false, let.Variable.Span.Through(let.Value.Span))
}

// finish adds the head, checks the rule and gives it to its relation.
func (l *lowering) finish(head []syntax.Term) {
	rule, relation := l.rule, l.rule.Relation
	rule.Head = l.row(head)
	if len(rule.Body) > maxPremises {
		l.fail(rule.Span, "this rule has more than %d premises and function calls; split it", maxPremises)
	}
	if rule.matches {
		rule.orientPatterns()
	}
	if l.broken || !l.checkSafety(rule) {
		relation.incomplete = true
		return
	}
	if len(rule.Variables) == 0 && len(rule.Body) == 0 && !relation.Deferred() && relation.Group == nil {
		relation.Facts = append(relation.Facts, rule)
	} else {
		relation.Rules = append(relation.Rules, rule)
	}
}

func (l *lowering) row(args []syntax.Term) []Term {
	if len(args) == 0 {
		return []Term{Unit()}
	}
	return l.terms(args)
}

func (l *lowering) terms(args []syntax.Term) []Term {
	terms := make([]Term, len(args))
	for i, arg := range args {
		terms[i] = l.term(arg)
	}
	return terms
}

func (l *lowering) term(term syntax.Term) Term {
	switch {
	case term.Kind == syntax.Constant:
		return Term{Constant: &Constant{Value: term.Value, Items: l.terms(term.Args)}, Span: term.Span}
	case term.Kind == syntax.Apply:
		return l.call(term, nil)
	case term.Name == "_":
		return l.fresh(Variable{Span: term.Span, wild: true})
	}
	number, known := l.byName[term.Name]
	if !known {
		number = l.fresh(Variable{Name: term.Name, Span: term.Span}).Variable
		l.byName[term.Name] = number
	}
	l.rule.Variables[number].uses++
	return Term{Variable: number, Span: term.Span}
}

func (l *lowering) fresh(variable Variable) Term {
	l.rule.Variables = append(l.rule.Variables, variable)
	return Term{Variable: len(l.rule.Variables) - 1, Span: variable.Span}
}

func (l *lowering) add(p *Premise) { l.rule.Body = append(l.rule.Body, p) }

// call lowers a function into a premise that yields result, or a new variable if that is nil.
func (l *lowering) call(call syntax.Term, result *Term) Term {
	if call.Name == "fn:if" {
		return l.choice(call, result)
	}
	if r := l.called(call); r != nil {
		return l.callRelation(r, call, result)
	}
	call = asPairs(call)
	inputs := l.terms(foldLists(call.Args))
	nested := result == nil
	if nested {
		fresh := l.fresh(Variable{Span: call.Span})
		result = &fresh
	}
	if isOpenStruct(call) {
		l.matchFields(*result, inputs[:len(inputs)-2], nested, call.Span)
	} else if op := l.operator(call, 0); op != nil {
		p := &Premise{Op: op, Args: append(inputs, *result), Implied: nested, Span: call.Span}
		l.markPattern(p)
		l.add(p)
	}
	return *result
}

// foldLists makes a constant of each list of constants, so that a table written as
// a list of lists is one premise, however long it is.
func foldLists(terms []syntax.Term) []syntax.Term {
	folded := slices.Clone(terms)
	for i, term := range terms {
		if term.Name != "fn:list" {
			continue
		}
		var items []ast.Constant
		args := foldLists(term.Args)
		for _, item := range args {
			if item.Kind == syntax.Constant {
				items = append(items, item.Value)
			}
		}
		if len(items) == len(term.Args) {
			folded[i] = syntax.Term{Kind: syntax.Constant, Value: ast.List(items), Args: args, Span: term.Span}
		}
	}
	return folded
}

// operator finds a function or predicate. Of the call's arguments, outputs are not inputs.
func (l *lowering) operator(call syntax.Term, outputs int) *builtin.Op {
	op := builtin.Lookup(call.Name)
	_, reduces := builtin.LookupReducer(call.Name)
	switch inputs := len(call.Args) - outputs; {
	case op == nil && reduces:
		l.fail(call.Span, "%s reduces a group; write: |> do fn:group_by(...), let X = %s", call.Name, call.Span.Text())
	case op == nil && call.IsFunction() && (slices.Contains(connectives, call.Name) || builtin.Lookup(call.Name[len("fn"):]) != nil):
		l.fail(call.Span, "%s is a condition, which stands only in fn:if", call.Name)
	case op == nil:
		l.fail(call.Span, "unknown built-in %s%s", call.Name, diag.Suggest(call.Name, l.functionNames()))
	case op.Takes(inputs):
		return op
	case op.Variadic:
		l.fail(call.Span, "%s takes at least %s", call.Name, Count(op.Least, "argument"))
	default:
		l.fail(call.Span, "%s takes %s, not %d", call.Name, Count(len(op.Inputs)+outputs, "argument"), len(call.Args))
	}
	return nil
}

var comparisons = map[string]string{"<": ":lt", "<=": ":le", ">": ":gt", ">=": ":ge"}

func (l *lowering) literal(literal syntax.Literal) {
	atom := literal.Atom
	if name, ok := comparisons[atom.Name]; ok {
		atom.Name = name
	}
	premise := &Premise{Negated: literal.Negated, Span: literal.Span}
	switch {
	case (literal.Negated || atom.Name == "!=") && slices.ContainsFunc(atom.Args, hasGap):
		l.negatePattern(literal)
		return
	case atom.Name == "=" || atom.Name == "!=":
		l.equate(atom.Args[0], atom.Args[1], atom.Name == "!=", literal.Span)
		return
	case strings.HasPrefix(atom.Name, ":"):
		premise.Args = l.terms(atom.Args)
		outputs := 0
		if op := builtin.Lookup(atom.Name); op != nil {
			outputs = len(op.Outputs)
		}
		if premise.Op = l.operator(atom, outputs); premise.Op == nil {
			return
		}
		if premise.Op.OutputFirst {
			premise.Args = slices.Concat(premise.Args[outputs:], premise.Args[:outputs])
		}
	default:
		premise.Args = l.row(atom.Args)
		premise.Relation = l.resolve(l.pkg, atom.Name, atom.Span)
		if premise.Relation == nil || !l.checkArity(premise.Relation, atom) {
			l.broken = true
			return
		}
		premise.Relation = l.read(premise.Relation, atom.Span)
	}
	l.add(premise)
}

func (l *lowering) equate(left, right syntax.Term, negated bool, at syntax.Span) {
	if !negated && left.Kind == syntax.Variable && right.Kind == syntax.Apply {
		result, calls := l.term(left), len(l.rule.Body)
		if l.call(right, &result); len(l.rule.Body) > calls {
			l.rule.Body[len(l.rule.Body)-1].Span = at
		}
		return
	}
	l.add(&Premise{Args: []Term{l.term(left), l.term(right)}, Negated: negated, Span: at})
}

// aggregate ends the rule so far in a hidden relation of groups, and starts a rule that reads it.
func (l *lowering) aggregate(transform syntax.Transform) *lowering {
	target, do := l.rule.Relation, *transform.Do
	if do.Name != "fn:group_by" {
		l.fail(do.Span, "expected fn:group_by after do")
	}
	if target.Deferred() {
		l.fail(do.Span, "a deferred relation cannot aggregate; put the aggregate in a relation of its own")
	}
	group := &Group{Keys: len(do.Args)}
	inputs, results := slices.Clone(do.Args), slices.Clone(do.Args)
	for _, key := range do.Args {
		if key.Kind != syntax.Variable || key.Name == "_" {
			l.fail(key.Span, "fn:group_by takes named variables")
		}
	}
	var later []syntax.Let
	for _, let := range transform.Lets {
		reducer, ok := builtin.LookupReducer(let.Value.Name)
		if !ok {
			later = append(later, let)
			continue
		}
		group.Reducers = append(group.Reducers, reducer)
		inputs, results = append(inputs, l.reducerInput(reducer, let.Value)), append(results, let.Variable)
	}
	groups := &Relation{Name: target.hiddenName(), Label: target.Label, Hidden: true, Span: l.rule.Span, Group: group}
	for _, result := range results {
		groups.Columns = append(groups.Columns, result.Name)
	}
	l.setWidth(groups)
	l.rule.Relation = l.define(groups)
	l.broken = l.broken || len(results) > columns.Max
	l.finish(inputs)

	after := l.newLowering(l.pkg, target, l.rule.Span)
	after.broken, after.clause = l.broken, l.clause
	after.add(&Premise{Relation: groups, Args: after.row(results), Span: do.Span})
	for i := range results[:min(group.Keys, len(after.rule.Variables))] {
		after.rule.Variables[i].uses++
	}
	for _, let := range later {
		after.let(let)
	}
	return after
}

// reducerInput returns the one term that a reducer folds.
func (l *lowering) reducerInput(reducer builtin.Reducer, call syntax.Term) syntax.Term {
	if len(call.Args) < reducer.Least || len(call.Args) > reducer.Most {
		l.fail(call.Span, "%s takes %s, not %d", call.Name, Count(reducer.Least, "argument"), len(call.Args))
	}
	switch len(call.Args) {
	case 0:
		return syntax.Term{Kind: syntax.Constant, Value: Unit().Constant.Value, Span: call.Span}
	case 1:
		return call.Args[0]
	}
	return syntax.Term{Kind: syntax.Apply, Name: "fn:tuple", Args: call.Args, Span: call.Span}
}
