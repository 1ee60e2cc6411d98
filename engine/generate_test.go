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
	domain          int
	relations       []randomRelation
	strict, relaxed strings.Builder
}

type randomRelation struct {
	name         string
	arity, layer int
}

func generateProgram(seed uint64) *randomProgram {
	p := &randomProgram{Rand: rand.New(rand.NewPCG(seed, 0))}
	p.domain = 3 + p.IntN(6)
	for layer := range 4 {
		for range 1 + p.IntN(3) {
			p.relations = append(p.relations, randomRelation{fmt.Sprint("r", len(p.relations)), 1 + p.IntN(3), layer})
		}
	}
	for _, r := range p.relations {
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
			p.rule(r, i > 0)
		}
	}
	return p
}

func atom(name string, args []string) string { return name + "(" + strings.Join(args, ", ") + ")" }

func (p *randomProgram) several(n int, each func() string) []string {
	items := make([]string, n)
	for i := range items {
		items[i] = each()
	}
	return items
}

func (p *randomProgram) constant() string { return fmt.Sprint(p.IntN(p.domain)) }

func (p *randomProgram) oneOf(items ...string) string { return items[p.IntN(len(items))] }

func (p *randomProgram) relationUpTo(layer int) randomRelation {
	for {
		if r := p.relations[p.IntN(len(p.relations))]; r.layer <= layer {
			return r
		}
	}
}

func (p *randomProgram) rule(head randomRelation, mayRecurse bool) {
	aggregates := p.IntN(6) == 0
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
		return []string{"!" + atom(r.name, p.several(r.arity, operand))}
	case 3, 4:
		return []string{x + " " + p.oneOf("<", "<=", ">", ">=", "!=", "!=") + " " + y}
	}
	*bound = append(*bound, fresh)
	switch choice {
	case 5, 6:
		return []string{fmt.Sprintf("%s = fn:mod(%s(%s, %s), %d)", fresh, p.oneOf("fn:plus", "fn:mult", "fn:minus"), x, y, p.domain)}
	case 7:
		return []string{fmt.Sprintf("L%s = [%s, %s, %s]", fresh[1:], x, y, x), fmt.Sprintf(":list:member(%s, L%s)", fresh, fresh[1:])}
	}
	return []string{fmt.Sprintf("S%s = {/a: %s, /b: %s}", fresh[1:], x, y), fmt.Sprintf(":match_field(S%s, /b, %s)", fresh[1:], fresh)}
}
