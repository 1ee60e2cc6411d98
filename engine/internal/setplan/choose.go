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
	// Current, if set, is the plan that has derived the rows so far. Another must then be far better.
	Current *Plan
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
	foldCost   = 4 // of putting a row in a set
	// listCost is that of a row of a growing set that a rule must go through. If that is what makes the set grow, it may be listRisk times as high.
	listCost, listRisk = 4, 4
	// singleCost is that of a rule that adds its members one by one, and lateShare what is left of it if sets can do the joins.
	singleCost, lateShare = 2, 0.25
	// advantage is how much cheaper sets must look, since they use only one core.
	advantage = 1.5
	// switchAdvantage is how much cheaper another layout must look to repay a new start.
	switchAdvantage = 3
	// maxStarts is how many relations' columns are tried as members, and maxWidth keeps links narrower than tables may be.
	maxStarts = 3
	maxWidth  = 16
)

// layout has the member columns of the relations that are held as sets.
type layout map[*logic.Relation][]int

type chooser struct {
	Evidence
	own     map[*logic.Relation]float64 // the work for each
	careful bool
}

// Choose returns the cheapest plan, or nil if rows look no worse.
func Choose(e Evidence) *Plan {
	c, total := &chooser{Evidence: e, own: map[*logic.Relation]float64{}}, 0.0
	for _, r := range e.Relations {
		c.own[r] = 0
	}
	for i, rule := range e.Rules {
		c.own[rule.Relation] += e.Work[i]
		total += e.Work[i]
	}
	starts := slices.SortedStableFunc(slices.Values(e.Relations), func(a, b *logic.Relation) int { return cmp.Compare(c.own[b], c.own[a]) })
	var best layout
	var width int
	lowest := math.Inf(1)
	for _, r := range starts[:min(len(starts), maxStarts)] {
		for _, members := range c.memberChoices(r) {
			l := c.spread(layout{r: members})
			if risk := c.risk(l); risk < lowest {
				best, lowest, width = l, risk, len(members)
			}
		}
	}
	switch {
	case e.Current != nil && switchAdvantage*lowest >= c.risk(e.Current.layout):
		return nil
	case e.Current == nil && !e.Eager && !c.beats(best, total):
		return nil
	}
	return rewrite(c, best, width)
}

// cost is that of a layout: what the inputs decide, what grows with the links, what grows with the rows that rules
// go through, and the joins that are left to rows. Those grow fastest, with the product of their tables.
type cost struct{ once, growing, listing, joining float64 }

func (c cost) total() float64 { return c.once + c.growing + c.listing + c.joining }

// risk ranks layouts. Of two, the one that stays cheap if there is much more to come is safer.
func (c *chooser) risk(l layout) float64 {
	cost := c.cost(l)
	if c.Sampled {
		return cost.total()
	}
	return cost.once + (cost.growing+listRisk*cost.listing+c.Growth*cost.joining)*c.Growth
}

// beats reports whether a layout is cheaper than rows, also by the more careful estimate, which takes longer.
func (c *chooser) beats(l layout, rows float64) bool {
	for _, c.careful = range []bool{false, true} {
		if advantage*c.cost(l).total() >= rows {
			return false
		}
	}
	return true
}

func (c *chooser) grows(r *logic.Relation) bool {
	_, own := c.own[r]
	return own
}

func (c *chooser) recurs(rule *logic.Rule) bool {
	return slices.ContainsFunc(rule.Body, func(p *logic.Premise) bool { return c.grows(p.Relation) })
}

func (c *chooser) draft(origin int, members []int) *draft {
	rule := c.Rules[origin]
	return &draft{Rule: rule, origin: origin, keys: logic.At(rule.Head, others(len(rule.Head), members)), members: logic.At(rule.Head, members)}
}

// memberChoices returns the columns that some atom hands to a relation together, without and with those that another
// premise sees, and then each column.
func (c *chooser) memberChoices(r *logic.Relation) (all [][]int) {
	for i, rule := range c.Rules {
		if rule.Relation != r {
			continue
		}
		d := c.draft(i, nil)
		for _, p := range rule.Body {
			handed := slices.DeleteFunc(others(r.Width(), nil), func(column int) bool { return columnsOf(rule.Head[column:column+1], p.Args) == nil })
			unseen := slices.DeleteFunc(slices.Clone(handed), func(column int) bool { return d.uses(rule.Head[column].Variable) > 2 })
			for _, together := range [][]int{unseen, handed} {
				if p.Scans() && len(together) > 1 && len(together) < r.Width() && !slices.ContainsFunc(all, func(known []int) bool { return slices.Equal(known, together) }) {
					all = append(all, together)
				}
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

func (c *chooser) cost(l layout) cost {
	var once, growing, listing, joining float64
	viewed, foreseen := map[*store.Table]bool{}, c.foresee(l) != nil
	for i, rule := range c.Rules {
		members := l[rule.Relation]
		for _, p := range rule.Body {
			if listed := l[p.Relation]; listed != nil && !slices.Equal(listed, columnsOf(logic.At(rule.Head, members), p.Args)) && !c.Eager {
				listing += listCost * float64(c.Table(p.Relation).Len()) * c.Growth
			}
		}
		if members == nil {
			joining += c.Work[i]
			continue
		}
		d := c.draft(i, members)
		d.foreseen = foreseen && c.recurs(rule)
		fixed, more := c.ruleCost(d, c.Work[i]/c.sharing(rule, l), l, viewed)
		if once += fixed; c.recurs(rule) {
			growing += more
		} else {
			once += more
		}
	}
	return cost{once, growing, listing, joining}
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

func (c *chooser) ruleCost(d *draft, work float64, l layout, viewed map[*store.Table]bool) (once, growing float64) {
	r := d.roles(c.grows, nil)
	if r.late != nil {
		if early, _ := d.early(r); early == nil {
			r.sources = nil
		}
		growing += work * lateShare
	}
	switch {
	case c.Eager:
		return float64(store.OneIf(r.sources == nil)), 0
	case r.sources == nil:
		return 0, work * singleCost
	}
	for _, p := range slices.Concat(r.sources, r.drops) {
		table, members := c.Table(p.Relation), columnsOf(d.members, p.Args)
		if f := table.Factors(); f != nil && slices.Equal(f.Members, members) {
			table = f.Heads
		}
		switch rows := float64(table.Len()); {
		case viewed[table] || slices.Equal(l[p.Relation], members):
		case c.grows(p.Relation):
			growing += foldCost * rows * c.Growth
		default:
			once, viewed[table] = once+foldCost*rows, true
		}
	}
	main := r.sources[0]
	table, members := c.Table(main.Relation), columnsOf(d.members, main.Args)
	keys := others(len(main.Args), members)
	if !c.grows(main.Relation) {
		keys = d.liveColumns(main, members) // as its view has them
	}
	// The work is that of the rows which pass the other sources, but links are made for all.
	size := table.Fanout(columns.Of(keys)) / float64(len(r.sources)+len(r.masks))
	complete := slices.DeleteFunc(slices.Clone(r.keys), func(p *logic.Premise) bool { return c.grows(p.Relation) })
	switch cover := d.covering(logic.At(main.Args, keys), complete); {
	case table.Factors() != nil && !c.grows(main.Relation): // its sets are large, and often equal
		growing += work * unionCost / size
	case !c.grows(main.Relation):
		growing += work * (unionCost/size + memberCost)
	case cover != nil && len(complete) == len(r.keys):
		once += edgeCost * c.selected(cover)
	default:
		growing += work * edgeCost / c.finalSize(table, columns.Of(keys)) * float64(len(r.sources)+len(r.masks))
	}
	return once, growing
}

// finalSize estimates how many members the sets of a growing table will have.
func (c *chooser) finalSize(table *store.Table, keys columns.Set) float64 {
	typical := table.Fanout(keys)
	switch careful := c.careful && table.Factors() == nil; {
	case !careful && c.Sampled:
		return 1 + (typical-1)*c.Growth
	case !careful:
		return typical * c.Growth
	case !c.Sampled:
		// There is a link for each key, so the mean counts. But it lags while most keys are new.
		return math.Sqrt(typical*table.MeanFanout(keys)) * c.Growth
	}
	// Further members bring new keys about as often as the present keys have only one.
	mean := table.MeanFanout(keys)
	return mean * math.Pow(c.Growth, 1-math.Pow(mean, -1.5))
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
