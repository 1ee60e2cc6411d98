package logic

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
)

// maxReadings is how many atoms may each get their own part of a relation. More share the whole.
const maxReadings = 8

// Inventory tells what a database has without deriving it.
type Inventory interface {
	// Available reports whether a relation's table is at hand.
	Available(*Relation) bool
	// HasGivenRows reports whether a relation has rows that no rule derives.
	HasGivenRows(*Relation) bool
}

// Limitable is the relations that need not be derived whole, because every rule that reads one filters it:
// recursions that may have far more rows than their inputs, and the relations that hand their columns on.
type Limitable struct {
	Inventory
	columns  map[*Relation]columns.Set
	readings map[*Stratum]int
}

// Columns returns those by which a relation may be limited.
func (l *Limitable) Columns(r *Relation) columns.Set { return l.columns[r] }

// Readings returns how many parts of a relation may be asked for.
func (l *Limitable) Readings(r *Relation) int { return l.readings[r.Stratum] }

// FindLimitable looks at all that some wanted relations need.
func FindLimitable(wanted []*Relation, inventory Inventory) *Limitable {
	l := &Limitable{Inventory: inventory, columns: map[*Relation]columns.Set{}, readings: map[*Stratum]int{}}
	strata := strataUnder(wanted, inventory)
	for _, stratum := range strata {
		l.findColumns(stratum)
	}
	if len(l.columns) == 0 {
		return l
	}
	for _, r := range wanted {
		l.needWhole(r)
	}
	for _, stratum := range slices.Backward(strata) {
		l.countReadings(stratum)
	}
	for _, stratum := range strata { // a relation that only leads to whole ones gains nothing
		if !stratum.Recursive && l.columns[stratum.Relations[0]] != 0 {
			l.findColumns(stratum)
		}
	}
	return l
}

// strataUnder returns the strata that some relations need, each after those it depends on.
func strataUnder(wanted []*Relation, inventory Inventory) (strata []*Stratum) {
	seen := map[*Stratum]bool{}
	var visit func(*Relation)
	visit = func(r *Relation) {
		if len(r.Rules) == 0 && r.Graph == nil || seen[r.Stratum] {
			return
		}
		if seen[r.Stratum] = true; inventory.Available(r) {
			return
		}
		for _, member := range r.Stratum.Relations {
			for use := range member.Dependencies() {
				visit(use.On)
			}
		}
		strata = append(strata, r.Stratum)
	}
	for _, r := range wanted {
		visit(r)
	}
	return strata
}

func (l *Limitable) findColumns(stratum *Stratum) {
	for _, r := range stratum.Relations {
		var found columns.Set
		switch {
		case r.partial:
		case !stratum.Recursive:
			found = l.handedOn(r)
		case r.Identity().Len() > 1 && !stratum.OrderDependent():
			found = r.Identity()
		}
		if found &= r.Identity() &^ r.undemanded; found != 0 {
			l.columns[r] = found
		} else {
			delete(l.columns, r)
		}
	}
}

// handedOn returns the columns that a rule takes from a limitable column of another relation.
func (l *Limitable) handedOn(r *Relation) (found columns.Set) {
	for _, rule := range r.Rules {
		for _, p := range rule.Body {
			for _, term := range Pick(p.Args, l.columns[p.Relation]) {
				for column, head := range rule.Head {
					if head.IsVariable() && sameTerm(head, term) {
						found |= 1 << column
					}
				}
			}
		}
	}
	return found
}

func (l *Limitable) needWhole(r *Relation) {
	if l.readings[r.Stratum] > maxReadings && l.columns[r] == 0 {
		return
	}
	l.readings[r.Stratum] = maxReadings + 1
	for _, member := range r.Stratum.Relations {
		delete(l.columns, member)
	}
}

// countReadings notes what a stratum reads, once all that read it have been noted.
func (l *Limitable) countReadings(stratum *Stratum) {
	copies := l.readings[stratum]
	if copies == 0 || copies > maxReadings {
		copies = 1
	}
	for _, r := range stratum.Relations {
		for _, operand := range r.Operands() {
			l.needWhole(operand)
		}
		for _, rule := range r.Rules {
			for _, p := range rule.Body {
				if p.Relation == nil || p.Relation.Stratum == stratum || l.columns[p.Relation] == 0 && !p.Relation.Stratum.Recursive {
					continue
				}
				if l.readings[p.Relation.Stratum] += copies; l.Readings(p.Relation) > maxReadings || !l.filtered(rule, p) {
					l.needWhole(p.Relation)
				}
			}
		}
	}
}

// filtered reports whether a rule, or one that reads it, may need only some values of an atom's limitable columns.
func (l *Limitable) filtered(rule *Rule, atom *Premise) bool {
	r := rule.Relation
	return slices.ContainsFunc(Pick(atom.Args, l.columns[atom.Relation]), func(term Term) bool {
		return !term.IsVariable() || !r.Stratum.Recursive && mentions(Pick(rule.Head, l.columns[r]), term.Variable) ||
			slices.ContainsFunc(rule.Body, func(p *Premise) bool {
				return p != atom && mentions(p.Args, term.Variable) && (p.Relation == nil || p.Relation.Stratum != r.Stratum) && !onlyComputes(p, rule.Body)
			})
	})
}

// onlyComputes reports whether a premise is a function whose result no other of some premises looks at.
func onlyComputes(p *Premise, premises []*Premise) bool {
	if p.Op == nil || p.Op.Apply == nil {
		return false
	}
	result := p.Args[len(p.Args)-1]
	return result.IsVariable() && !slices.ContainsFunc(premises, func(other *Premise) bool { return other != p && mentions(other.Args, result.Variable) })
}
