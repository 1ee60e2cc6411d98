package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// randomProgram is one program in two spellings: as Mangle's evaluator needs it, and with
// its premises shuffled and its unused variables written as _.
type randomProgram struct {
	*rand.Rand
	domain, spacing int
	beyondMangle    bool
	relations       []randomRelation
	strict, relaxed strings.Builder
}

type randomRelation struct {
	name         string
	arity, layer int
}

// generateProgram returns a program that Mangle's evaluator can run.
func generateProgram(seed uint64) *randomProgram { return generateLayers(seed, 4, false) }

// generateLayers returns a program whose odd layers, if special is set, use what Mangle lacks.
func generateLayers(seed uint64, layers int, special bool) *randomProgram {
	p := &randomProgram{Rand: rand.New(rand.NewPCG(seed, 0)), beyondMangle: special}
	// Values lie in one page of a table, or in several shards, or partly beyond the small numbers.
	p.domain, p.spacing = 3+p.IntN(6), []int{1, 67, 700001}[seed%3]
	for layer := range layers {
		for range 1 + p.IntN(3) {
			p.relations = append(p.relations, randomRelation{fmt.Sprint("r", len(p.relations)), 1 + p.IntN(3), layer})
		}
	}
	for _, r := range p.relations {
		if special && r.layer%2 == 1 {
			p.special(r)
			continue
		}
		facts := p.IntN(2)
		if r.layer == 0 {
			facts = 2 + p.IntN(3*p.domain)
		}
		for range facts {
			fact := atom(r.name, p.several(r.arity, p.constant)) + ".\n"
			p.strict.WriteString(fact)
			p.relaxed.WriteString(fact)
		}
		for i := range min(r.layer, 1) * (1 + p.IntN(3)) {
			p.rule(r, i > 0, true)
		}
	}
	return p
}

// special makes a relation a lattice, a deferred relation or a graph operator.
func (p *randomProgram) special(r randomRelation) {
	write := func(format string, args ...any) { fmt.Fprintf(&p.relaxed, format+"\n", args...) }
	columns, edge := variables(r.arity), randomRelation{r.name + "_edge", 2, r.layer}
	head, keys, last := atom(r.name, columns), columns[:r.arity-1], columns[r.arity-1]
	p.rule(edge, false, true)
	kind := p.IntN(5)
	switch {
	case kind == 0 && r.arity == 2:
		p.rule(randomRelation{r.name + "_root", 1, r.layer}, false, true)
		write(`Decl %s descr [graph("dominators", "%s_root", %q)].`, head, r.name, edge.name)
		return
	case kind < 2:
		write("Decl %s descr [deferred()].", head)
	default:
		write("Decl %s descr [fundep([%s], [%s]), merge([%[3]s], %q)].", head, strings.Join(keys, ", "), last, p.oneOf("min", "max"))
		if len(keys) > 0 {
			write("%s :- %s, %s(From, C0).", head, strings.Replace(head, "C0", "From", 1), edge.name)
		}
	}
	for range 1 + p.IntN(2) {
		p.rule(r, false, kind >= 2)
	}
}

func atom(name string, args []string) string { return name + "(" + strings.Join(args, ", ") + ")" }

func (p *randomProgram) several(n int, each func() string) []string {
	items := make([]string, n)
	for i := range items {
		items[i] = each()
	}
	return items
}

func (p *randomProgram) constant() string { return fmt.Sprint(p.IntN(p.domain) * p.spacing) }

func (p *randomProgram) oneOf(items ...string) string { return items[p.IntN(len(items))] }

func (p *randomProgram) relationUpTo(layer int) randomRelation {
	for {
		if r := p.relations[p.IntN(len(p.relations))]; r.layer <= layer {
			return r
		}
	}
}

func (p *randomProgram) rule(head randomRelation, mayRecurse, mayAggregate bool) {
	aggregates := mayAggregate && p.IntN(6) == 0
	layer := head.layer - 1
	if mayRecurse && !aggregates {
		layer++
	}
	var body, bound []string
	known := func() string { return p.oneOf(bound...) }
	for range 1 + p.IntN(3) {
		r := p.relationUpTo(layer)
		if layer == head.layer && p.IntN(3) == 0 {
			r = head
		}
		body = append(body, atom(r.name, p.several(r.arity, func() string {
			if len(bound) > 0 && p.IntN(9) == 0 {
				return p.constant()
			}
			// Mangle's aggregates skip the test of a repeated variable in a body of one atom.
			if len(bound) == 0 || p.IntN(5) < 3 || aggregates && len(body) == 0 {
				bound = append(bound, fmt.Sprint("V", len(bound)))
				return bound[len(bound)-1]
			}
			return known()
		})))
	}
	for range p.IntN(3) {
		body = append(body, p.extra(head.layer, &bound)...)
	}
	args, transform := p.several(head.arity, known), ""
	if aggregates {
		keys := slices.Compact(slices.Sorted(slices.Values(args[1:])))
		reducer := p.oneOf("fn:count()", "fn:sum("+known()+")", "fn:min("+known()+")", "fn:max("+known()+")")
		args[0], transform = "R", " |> do "+atom("fn:group_by", keys)+", let R = "+reducer
	} else if p.IntN(8) == 0 {
		args[p.IntN(len(args))] = p.constant()
	}
	text := func() string { return atom(head.name, args) + " :- " + strings.Join(body, ", ") + transform + ".\n" }
	if own := fmt.Sprint("g", p.strict.Len()); aggregates {
		// Mangle aggregates only after the recursion of the head has ended, so it gets a relation of its own.
		fmt.Fprintf(&p.strict, "%s%s :- %s.\n", own+strings.TrimPrefix(text(), head.name),
			atom(head.name, variables(head.arity)), atom(own, variables(head.arity)))
	} else {
		p.strict.WriteString(text())
	}
	p.Shuffle(len(body), func(i, j int) { body[i], body[j] = body[j], body[i] })
	relaxed := text()
	for _, variable := range bound {
		if strings.Count(relaxed, variable) == 1 {
			relaxed = strings.Replace(relaxed, variable, "_", 1)
		}
	}
	p.relaxed.WriteString(relaxed)
}

// extra returns premises other than a positive atom.
func (p *randomProgram) extra(layer int, bound *[]string) []string {
	known := func() string { return p.oneOf(*bound...) }
	operand := func() string { return p.oneOf(known(), known(), p.constant()) }
	x, y, fresh := known(), operand(), fmt.Sprint("W", len(*bound))
	choice := p.IntN(9)
	switch choice {
	case 0, 1, 2:
		r := p.relationUpTo(layer - 1)
		args := p.several(r.arity, operand)
		if p.beyondMangle {
			args[p.IntN(r.arity)] = fmt.Sprintf("fn:least(%s, %s)", x, y)
			args[p.IntN(r.arity)] = p.oneOf("_", x)
		}
		return []string{"!" + atom(r.name, args)}
	case 3, 4:
		return []string{x + " " + p.oneOf("<", "<=", ">", ">=", "!=", "!=") + " " + y}
	}
	*bound = append(*bound, fresh)
	switch choice {
	case 5, 6:
		return []string{fmt.Sprintf("%s = fn:mod(%s(%s, %s), %d)", fresh, p.oneOf("fn:plus", "fn:minus"), x, y, p.domain*p.spacing)}
	case 7:
		return []string{fmt.Sprintf("L%s = [%s, %s, %s]", fresh[1:], x, y, x), fmt.Sprintf(":list:member(%s, L%s)", fresh, fresh[1:])}
	}
	return []string{fmt.Sprintf("S%s = {/a: %s, /b: %s}", fresh[1:], x, y), fmt.Sprintf(":match_field(S%s, /b, %s)", fresh[1:], fresh)}
}
