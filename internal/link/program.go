package link

import "slices"

// program is units that can be linked together. The first member started it.
type program struct {
	*build
	members []*Unit
	has     map[*Unit]bool
	defines map[string]bool // the contested symbols of the members
	// area has the members, and rivals those after the first that define a contested symbol.
	area, rivals area
	barred       []*Unit // those between which it could not choose
}

func (p *program) add(u *Unit) {
	p.count(u, 1)
	p.members, p.has[u] = append(p.members, u), true
	for _, symbol := range p.contested[u] {
		p.defines[symbol] = true
	}
}

func (p *program) count(u *Unit, by int) {
	if p.area.count(u, by); len(p.members) > 0 && p.isContested(u) {
		p.rivals.count(u, by)
	}
}

// truncate takes out the members from an index on.
func (p *program) truncate(length int) {
	for _, u := range p.members[length:] {
		p.count(u, -1)
		delete(p.has, u)
		for _, symbol := range p.contested[u] {
			delete(p.defines, symbol)
		}
	}
	p.members = p.members[:length]
}

// clashes returns the symbols that keep a unit out.
func (p *program) clashes(u *Unit) []string {
	return where(p.contested[u], func(symbol string) bool { return p.defines[symbol] })
}

func (p *program) takes(u *Unit) bool { return len(p.clashes(u)) == 0 && !slices.Contains(p.barred, u) }

func (p *program) hasAny(units []*Unit) bool {
	return slices.ContainsFunc(units, func(u *Unit) bool { return p.has[u] })
}

// uses reports whether a member has a part in the program: it has a main, or another member names one of its symbols.
func (p *program) uses(u *Unit) bool {
	return slices.Contains(p.mains, u) ||
		slices.ContainsFunc(u.strong, func(symbol string) bool { return p.hasAny(p.declared[symbol]) || p.hasAny(p.weak[symbol]) })
}

// need is a symbol that a member declares, or has a weak definition of.
type need struct {
	unit   *Unit
	symbol string
	weak   bool
}

// draw adds units and all that they need, and returns the contested symbols that it could not settle.
// What can only be met in one way goes first, as that may rule out the other ways of the rest.
func (p *program) draw(units ...*Unit) (unclear []string) {
	next := len(p.members)
	for _, u := range units {
		p.add(u)
	}
	var choices []need
	for next < len(p.members) || len(choices) > 0 {
		if next == len(p.members) {
			unclear, choices = append(unclear, p.choose(choices[0])...), choices[1:]
			continue
		}
		u := p.members[next]
		next++
		for i, symbol := range slices.Concat(u.declared, u.weak) {
			n := need{u, symbol, i >= len(u.declared)}
			if candidates := p.candidates(n); len(candidates) == 1 && len(p.strong[symbol]) == 1 {
				p.add(candidates[0])
			} else if len(p.strong[symbol]) > 0 || !n.weak && len(p.weak[symbol]) > 0 {
				choices = append(choices, n)
			}
		}
	}
	return unclear
}

// candidates returns the units that could meet a need with a strong definition, if it is still open.
func (p *program) candidates(n need) []*Unit {
	if p.hasAny(p.strong[n.symbol]) {
		return nil
	}
	return where(p.strong[n.symbol], func(u *Unit) bool { return p.takes(u) && (!n.weak || !p.belongsElsewhere(u)) })
}

// belongsElsewhere reports whether a unit has a main, or is nearer to another main than to this program's start.
func (p *program) belongsElsewhere(u *Unit) bool {
	return slices.Contains(p.mains, u) || p.mainsArea.nearness(u) > areaOf(p.members[0]).nearness(u)
}

// choose meets a need, or returns the symbols that stand in the way.
func (p *program) choose(n need) (unclear []string) {
	switch candidates := p.narrow(n.unit, p.candidates(n)); {
	case len(candidates) == 1 || len(candidates) > 1 && len(where(candidates, candidates[0].isTwin)) == len(candidates)-1:
		p.add(prefer(candidates, func(u *Unit) bool { return len(p.homes[u]) == 0 })[0])
	case len(candidates) > 1:
		return []string{n.symbol}
	case n.weak || p.hasAny(p.strong[n.symbol]) || p.hasAny(p.weak[n.symbol]):
	case slices.ContainsFunc(p.weak[n.symbol], p.takes):
		p.add(p.narrow(n.unit, where(p.weak[n.symbol], p.takes))[0])
	default:
		// If only another program's main file has it, it comes from a library that is not among the modules.
		for _, u := range p.strong[n.symbol] {
			if !slices.Contains(p.mains, u) {
				unclear = append(unclear, p.clashes(u)...)
			}
		}
	}
	return unclear
}

// narrow returns the candidates that a unit is most likely linked with.
func (p *program) narrow(u *Unit, candidates []*Unit) []*Unit {
	if len(candidates) < 2 {
		return candidates
	}
	candidates = prefer(candidates, func(other *Unit) bool { return other.Modules[0].Triple == u.Modules[0].Triple })
	candidates = prefer(candidates, func(other *Unit) bool { return !p.belongsElsewhere(other) })
	if candidates[0].isTwin(candidates[len(candidates)-1]) { // keep to one build of a library
		candidates = best(candidates, p.rivals.nearness)
	}
	return best(best(candidates, areaOf(u).nearness), p.area.nearness)
}

// join adds a unit that nothing needs, unless it would clash or get a definition that is not the nearest to it.
func (p *program) join(u *Unit) bool {
	if !p.takes(u) {
		return false
	}
	before := len(p.members)
	if len(p.draw(u)) > 0 || slices.ContainsFunc(p.members[before:], p.isMisled) {
		p.truncate(before)
		return false
	}
	return true
}

// isMisled reports whether a member declares a symbol whose nearest definitions are all outside the program.
func (p *program) isMisled(u *Unit) bool {
	return slices.ContainsFunc(u.declared, func(symbol string) bool {
		return len(p.strong[symbol]) > 0 && !p.hasAny(best(p.strong[symbol], areaOf(u).nearness))
	})
}
