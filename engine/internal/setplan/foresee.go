package setplan

import "slices"

// In `reaches(Q, D, V) :- reaches(P, D, V), next(P, Q), !defines(Q, V)` the negation sees only a part of the member.
// It is a difference of sets all the same, if the members are known beforehand: it drops those that have such a V.

// foresee returns drafts that yield every member that a layout's sets can come to have. It returns nil if
// the recursion makes members of its own, or if they have no parts.
func (c *chooser) foresee(l layout) (origins []*draft) {
	for i, rule := range c.Rules {
		members := l[rule.Relation]
		if members == nil {
			continue
		}
		if len(members) == 1 {
			return nil
		}
		d := c.draft(i, members)
		switch sources := d.roles(c.grows, nil).sources; {
		case sources != nil && !c.grows(sources[0].Relation):
			origins = append(origins, d.with(sources[:1]))
		case !c.recurs(rule):
			origins = append(origins, d)
		case sources == nil || !slices.Equal(l[sources[0].Relation], columnsOf(d.members, sources[0].Args)):
			return nil
		}
	}
	for r := range l {
		if c.Given(r) {
			return nil
		}
	}
	return origins
}

// addCandidates adds the rules of some origins, if a view needs them.
func (w *rewriter) addCandidates(origins []*draft) {
	if !slices.ContainsFunc(w.Views, func(v *View) bool { return v.Part != nil }) {
		return
	}
	candidates := w.newRelation("all members", w.Width)
	for _, d := range origins {
		w.Candidates = append(w.Candidates, d.rule(candidates, d.members, nil))
	}
}
