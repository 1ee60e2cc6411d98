package logic

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/internal/columns"
)

// checkSafety reports the variables of a rule that nothing gives a value.
func (c *compiler) checkSafety(rule *Rule) bool {
	modes := rule.Relation.Modes
	if modes == nil {
		modes = []columns.Set{0}
	}
	before := len(c.messages)
	for _, mode := range modes {
		known := rule.Entry(mode)
		evaluable := rule.Evaluable(rule.Body, known)
		// A variable that a stuck premise would have bound is not a further error.
		excused := slices.Clone(known)
		for _, p := range rule.Body {
			if p.Op != nil && !p.Negated {
				excused.Learn(p.Args[len(p.Inputs()):])
			}
		}
		if !c.reportUnbound(rule, evaluable, excused) {
			c.reportUnbound(rule, evaluable, known)
		}
	}
	return len(c.messages) == before
}

func (c *compiler) reportUnbound(rule *Rule, evaluable []*Premise, known Bindings) (found bool) {
	report := func(term Term, why string) {
		if !known.Knows(term) {
			c.errorf(term.Span, "%s has no value: %s", term.Span.Text(), why)
			known[term.Variable], found = true, true
		}
	}
	for _, p := range rule.Body {
		if slices.Contains(evaluable, p) {
			continue
		}
		for i, arg := range p.Args {
			switch {
			case p.Op != nil && i < len(p.Inputs()), p.Op == nil && p.Relation == nil, p.Relation != nil && p.Relation.Inline && !p.Negated && p.Relation.takes(i):
				report(arg, "no positive premise binds it")
			case p.Negated && arg.IsVariable() && !rule.wild(arg):
				report(arg, "a negation binds nothing; bind it in a positive premise, or write _ for any value")
			case p.Relation != nil && p.Relation.Deferred() && p.Relation.Modes[0].Has(i):
				report(arg, p.Relation.Name+" needs its column "+p.Relation.Columns[i]+" bound by another premise")
			}
		}
		known.Apply(p)
	}
	why := "it is in the head, but no positive premise binds it"
	if rule.Relation.Inline {
		why = "neither its condition nor the rest of the rule binds it"
	} else if len(rule.Body) > 0 && rule.Body[0].Relation != nil && rule.Body[0].Relation.Group != nil {
		why = "after an aggregate only its keys and results are known"
	}
	for _, term := range rule.Head {
		report(term, why)
	}
	return found
}

// checkCycles reports each stratum in which something needs a relation complete that depends on it.
func (c *compiler) checkCycles(strata []*Stratum) {
	for _, stratum := range strata {
		if !stratum.Recursive {
			continue
		}
	search:
		for _, r := range stratum.Relations {
			for use := range r.Dependencies() {
				if use.Strict != "" && use.On.Stratum == stratum {
					c.instance = r.instance
					c.errorf(use.Span, "%s through recursion: %s", use.Strict, describeCycle(r, use))
					c.instance = nil
					break search
				}
			}
		}
	}
}

// describeCycle returns the shortest cycle that starts with one use, such as "a -> !b -> a".
func describeCycle(start *Relation, first Dependency) string {
	type arrival struct {
		from *Relation
		by   Dependency
	}
	reached := map[*Relation]arrival{first.On: {start, first}}
	for queue := []*Relation{first.On}; len(queue) > 0; queue = queue[1:] {
		for use := range queue[0].Dependencies() {
			if _, seen := reached[use.On]; !seen && use.On.Stratum == start.Stratum {
				reached[use.On], queue = arrival{queue[0], use}, append(queue, use.On)
			}
		}
	}
	var names []string
	for at := start; ; at = reached[at].from {
		switch {
		case reached[at].by.Strict == "negation":
			names = append(names, "!"+at.Label)
		case reached[at].from.Inline && reached[at].from != start && reached[reached[at].from].by.Strict == "negation":
		case at.Group == nil && !at.Inline || at == start:
			names = append(names, at.Label)
		}
		if at == first.On {
			break
		}
	}
	names = append(names, start.Label)
	slices.Reverse(names)
	if start.Group != nil && len(names) > 2 {
		names = names[:len(names)-1] // the hidden relation has the label of the one before it
	}
	return strings.Join(names, " -> ")
}
