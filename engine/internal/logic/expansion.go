package logic

// maxExpansion bounds the plans that one call of a deferred relation needs. Each call has its
// own, so a chain of relations that each call the next twice would need exponentially many.
const maxExpansion = 10_000

func (c *compiler) checkExpansion(strata []*Stratum) {
	calls := map[*Relation]int{}
	for _, stratum := range strata {
		r := stratum.Relations[0]
		if !r.Deferred() || stratum.Recursive {
			continue
		}
		for _, rule := range r.Rules {
			for _, p := range rule.Body {
				if p.Relation != nil && p.Relation.Deferred() {
					calls[r] += 1 + calls[p.Relation]
				}
			}
		}
		if calls[r] > maxExpansion {
			c.errorf(r.Span, "%s leads to more than %d calls of deferred relations, which is irdl's limit; store one of them instead", r.Label, maxExpansion)
			return
		}
	}
}
