package setplan

import (
	"cmp"
	"math"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// Evidence is a stratum, and what deriving it row by row has shown so far.
type Evidence struct {
	Relations []*logic.Relation
	Rules     []*logic.Rule
	// Table returns a complete table, or the rows so far of one of the Relations.
	Table    func(*logic.Relation) *store.Table
	Constant func(*logic.Constant) value.ID
	// Given reports whether one of the Relations has rows that no rule derives.
	Given func(*logic.Relation) bool
	// Work is how many rows each rule's joins are expected to make in all.
	Work []float64
	// Growth is how many times as large the tables are expected to become.
	Growth float64
	// Sampled is set if the rows so far are all those of some values that the recursion carries.
	Sampled bool
	// Eager takes every chance to use sets, whatever it costs.
	Eager bool
}

// Possible reports whether sets can derive a stratum. They know no order of rounds, so its rules must be monotonic.
func Possible(stratum *logic.Stratum, rules []*logic.Rule) bool {
	for _, r := range stratum.Relations {
		if r.Lattice != nil || r.Group != nil || r.Graph != nil || r.Deferred() || r.Width() > maxWidth {
			return false
		}
	}
	for _, rule := range rules {
		for _, p := range rule.Body {
			if p.Negated && p.Relation != nil && slices.Contains(stratum.Relations, p.Relation) {
				return false
			}
		}
	}
	return len(rules) > 0
}

// Costs are in rows that a join makes.
const (
	edgeCost  = 14 // of a link between growing sets, with its share of nodes, turns and stored sets
	unionCost = 4  // of a link from a complete set
	// memberCost is what a member of a complete set may cost, if each has a word to itself.
	memberCost = 0.2
	foldCost   = 3 // of putting a row in a set
	// advantage is how much cheaper sets must look, since they use only one core.
	advantage = 1.5
	// maxStarts is how many relations' columns are tried as members, and maxWidth keeps links narrower than tables may be.
	maxStarts = 3
	maxWidth  = 16
)

// layout has the member columns of the relations that are held as sets.
type layout map[*logic.Relation][]int

type chooser struct {
	Evidence
	own map[*logic.Relation]float64 // the work for each
}

// Choose returns the cheapest plan, or nil if rows look no worse.
func Choose(e Evidence) *Plan {
	c, total := &chooser{e, map[*logic.Relation]float64{}}, 0.0
	for _, r := range e.Relations {
		c.own[r] = 0
	}
	for i, rule := range e.Rules {
		c.own[rule.Relation] += e.Work[i]
		total += e.Work[i]
	}
	starts := slices.SortedStableFunc(slices.Values(e.Relations), func(a, b *logic.Relation) int { return cmp.Compare(c.own[b], c.own[a]) })
	least := total / advantage
	if e.Eager {
		least = math.Inf(1)
	}
	var best layout
	var width int
	for _, r := range starts[:min(len(starts), maxStarts)] {
		for _, members := range c.candidates(r) {
			l := c.spread(layout{r: members})
			if cost := c.cost(l, least); cost < least {
				best, least, width = l, cost, len(members)
			}
		}
	}
	if best == nil {
		return nil
	}
	return rewrite(c, best, width)
}

func (c *chooser) grows(r *logic.Relation) bool {
	_, own := c.own[r]
	return own
}

func (c *chooser) draft(origin int, members []int) *draft {
	rule := c.Rules[origin]
	return &draft{rule, origin, logic.At(rule.Head, others(len(rule.Head), members)), logic.At(rule.Head, members)}
}

// candidates returns the columns that some atom hands to a relation together and no other premise sees, and then each column.
func (c *chooser) candidates(r *logic.Relation) (all [][]int) {
	for i, rule := range c.Rules {
		if rule.Relation != r {
			continue
		}
		d := c.draft(i, nil)
		for _, p := range rule.Body {
			together := slices.DeleteFunc(others(r.Width(), nil), func(column int) bool {
				return columnsOf(rule.Head[column:column+1], p.Args) == nil || d.uses(rule.Head[column].Variable) > 2
			})
			if p.Scans() && len(together) > 1 && !slices.ContainsFunc(all, func(known []int) bool { return slices.Equal(known, together) }) {
				all = append(all, together)
			}
		}
	}
	for column := r.Width() - 1; column >= 0; column-- {
		all = append(all, []int{column})
	}
	return all
}

// spread adds to a layout the relations that hand its members on, and those to which they are handed.
func (c *chooser) spread(l layout) layout {
	for size := 0; size < len(l); {
		size = len(l)
		for _, rule := range c.Rules {
			for _, p := range rule.Body {
				from, to := l[p.Relation], l[rule.Relation]
				if !c.grows(p.Relation) || (from == nil) == (to == nil) {
					continue
				}
				if found := columnsOf(logic.At(rule.Head, to), p.Args); found != nil {
					l[p.Relation] = found
				} else if found := columnsOf(logic.At(p.Args, from), rule.Head); found != nil {
					l[rule.Relation] = found
				}
			}
		}
	}
	return l
}

// cost returns that of a layout, or at least the limit.
func (c *chooser) cost(l layout, limit float64) (cost float64) {
	viewed := map[*store.Table]bool{}
	for i := 0; i < len(c.Rules) && cost < limit; i++ {
		work := c.Work[i]
		if members := l[c.Rules[i].Relation]; members == nil {
			cost += work
		} else {
			cost += c.ruleCost(c.draft(i, members), work/c.sharing(c.Rules[i], l), l, viewed)
		}
	}
	return cost
}

// sharing estimates by how much a rule's work shrinks if it goes through each distinct set once.
func (c *chooser) sharing(rule *logic.Rule, l layout) float64 {
	sharing := 1.0
	for _, p := range rule.Body {
		if !p.Scans() {
			continue
		}
		listed, repeats := l[p.Relation], 2.0
		if f := c.Table(p.Relation).Factors(); f != nil {
			listed, repeats = f.Members, f.Heads.Fanout(1<<len(f.Keys))
		}
		if listed != nil && columnsOf(logic.At(p.Args, listed), rule.Head) == nil {
			sharing = max(sharing, min(repeats, 64))
		}
	}
	return sharing
}

func (c *chooser) ruleCost(d *draft, work float64, l layout, viewed map[*store.Table]bool) (cost float64) {
	r := d.roles(c.grows, nil)
	if r.sources == nil {
		return c.rowCost(work)
	}
	if r.late != nil {
		if early, _ := d.early(r); early == nil {
			return c.rowCost(work)
		}
		cost += work / 4
	}
	for _, p := range slices.Concat(r.sources, r.drops) {
		table, members := c.Table(p.Relation), columnsOf(d.members, p.Args)
		if f := table.Factors(); f != nil && slices.Equal(f.Members, members) {
			table = f.Heads
		}
		switch rows := float64(table.Len()); {
		case viewed[table] || slices.Equal(l[p.Relation], members):
		case c.grows(p.Relation):
			cost += foldCost * rows * c.Growth
		default:
			cost, viewed[table] = cost+foldCost*rows, true
		}
	}
	if c.Eager {
		return 0
	}
	main := r.sources[0]
	members := columnsOf(d.members, main.Args)
	keys := others(len(main.Args), members)
	size := c.Table(main.Relation).Fanout(setOf(keys))
	if !c.grows(main.Relation) {
		if f := c.Table(main.Relation).Factors(); f != nil && len(d.Body) > 1 {
			return cost + work*unionCost/size // most links only pass a name on
		}
		return cost + work*(unionCost/size+memberCost)
	}
	complete := slices.DeleteFunc(slices.Clone(r.keys), func(p *logic.Premise) bool { return c.grows(p.Relation) })
	if cover := d.covering(logic.At(main.Args, keys), complete); cover != nil && len(complete) == len(r.keys) {
		return cost + edgeCost*c.selected(cover)
	}
	if c.Sampled {
		size = 1 + (size-1)*c.Growth
	} else {
		size *= c.Growth
	}
	return cost + work*edgeCost/size
}

func (c *chooser) rowCost(work float64) float64 {
	if c.Eager {
		return 1
	}
	return 2 * work
}

// selected estimates how many rows of an atom's table have its constants.
func (c *chooser) selected(atom *logic.Premise) float64 {
	table, pattern := c.Table(atom.Relation), make([]value.ID, len(atom.Args))
	for column, arg := range atom.Args {
		if !arg.IsVariable() {
			pattern[column] = c.Constant(arg.Constant)
		}
	}
	if slices.Max(pattern) == value.None {
		return float64(table.Len())
	}
	return table.Matching(pattern)
}

func setOf(list []int) (set columns.Set) {
	for _, column := range list {
		set |= 1 << column
	}
	return set
}
