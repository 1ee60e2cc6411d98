package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
)

// edge is all the labels of one terminator of the input that name one block.
type edge struct{ from, to ir.Ref }

// route is what becomes of an edge.
type route struct {
	edge
	cause   *row
	target  ir.Ref // where it leads now, or 0 if it is dropped
	steered *row   // that redirects or drops it
	code    []insertion
	// label names the new block on the edge, if there is one, and text is that block.
	label, text string
}

func (r *route) redirected() bool { return r.target != 0 && r.target != r.to }

func (e *editor) routeOf(cause *row, way edge) *route {
	if e.flow.routes[way] == nil {
		e.flow.routes[way] = &route{edge: way, cause: cause, target: way.to}
		e.flow.change(way.from, cause)
	}
	return e.flow.routes[way]
}

// sortedRoutes returns the routes in the order of the text.
func (e *editor) sortedRoutes() []*route {
	return slices.SortedFunc(maps.Values(e.flow.routes), func(a, b *route) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
}

// edgeIn returns the edge in the first two columns of a row, and shows the row's faults at its terminator.
func (e *editor) edgeIn(r *row) (way edge, ok bool) {
	if way = (edge{e.target(r, 0, ir.KindBlock), e.target(r, 1, ir.KindBlock)}); way.from == 0 || way.to == 0 {
		return way, false
	}
	r.place = int(e.span(e.terminator(way.from)).Start)
	if _, ok = slices.BinarySearch(e.predecessorsOf(way.to), way.from); !ok {
		e.fail(r, "there is no edge from %s to %s", e.values.Text(r.cells[0]), e.values.Text(r.cells[1]))
	}
	return way, ok && e.editable(r, e.terminator(way.from))
}

// steerEdges finds out where each edge will lead.
func (e *editor) steerEdges() {
	for _, r := range e.rows[dropsEdge] {
		if way, ok := e.edgeIn(r); ok {
			e.steer(r, way, 0)
		}
	}
	for _, r := range e.rows[redirects] {
		way, ok := e.edgeIn(r)
		switch target := e.target(r, 2, ir.KindBlock); {
		case !ok || target == 0:
		case e.op(e.terminator(way.from)) == ir.OpIndirectBr:
			e.fail(r, "an indirectbr goes where its address says; use edit.replace_uses on the block")
		case (speller{e, r, e.parent(way.from)}).operand(r.cells[2]) != "":
			e.steer(r, way, target)
		}
	}
	for _, r := range e.rows[replacesUses] {
		if block := e.Ref(r.cells[0]); block.Kind() == ir.KindBlock {
			e.steerAll(r, block, e.Ref(r.cells[1]))
		}
	}
}

func (e *editor) steer(r *row, way edge, target ir.Ref) {
	route := e.routeOf(r, way)
	if route.steered != nil && route.target != target {
		e.clash(route.steered, r)
	}
	route.steered, route.target = r, target
}

// steerAll redirects the edges into a block whose uses are replaced, unless a row of their own says otherwise.
func (e *editor) steerAll(r *row, block, target ir.Ref) {
	e.flow.change(block, r)
	isBlock := target.Kind() == ir.KindBlock && e.parent(target) == e.parent(block) && e.textOf(use{with: e.uses.replaced[block]}) != ""
	for _, from := range e.predecessorsOf(block) {
		e.flow.change(from, r)
		if way := (edge{from, block}); isBlock && e.flow.routes[way] == nil && e.goneWith(e.terminator(from)) == nil {
			e.steer(r, way, target)
		}
	}
}

// placeEdgeCode gives the routes their code. It returns the insertions for the edges that cannot have a block.
func (e *editor) placeEdgeCode() (all []insertion) {
	for _, r := range e.rows[insertsOnEdge] {
		if way, ok := e.edgeIn(r); ok {
			route := e.routeOf(r, way)
			route.code = append(route.code, insertion{row: r, rank: onEdge, items: e.insertedItems(r, e.parent(way.from))})
		}
	}
	for _, route := range e.sortedRoutes() {
		slices.SortStableFunc(route.code, e.compareInsertions)
		switch {
		case len(route.code) == 0:
		case route.target == 0 && route.code[len(route.code)-1].rank > joinsGuard:
			e.clash(route.steered, route.code[len(route.code)-1].row)
		case route.target != 0 && !e.canSplit(route):
			all, route.code = append(all, e.onArrival(route)...), nil
		}
	}
	return all
}

func (e *editor) canSplit(route *route) bool {
	pad := e.padOf(route.target)
	return e.op(e.terminator(route.from)) != ir.OpIndirectBr && (pad == 0 || e.op(pad) == ir.OpLandingPad)
}

// onArrival puts the code of an edge at the start of its end, where it runs if a phi says that control came that way.
func (e *editor) onArrival(route *route) []insertion {
	r, function := route.code[0].row, e.parent(route.to)
	_, start := e.phisOf(route.to)
	switch {
	case route.steered != nil:
		e.clash(route.steered, r)
		return nil
	case e.op(start) == ir.OpCatchSwitch:
		e.fail(r, "no code can run on the way to a catchswitch; put it in the handlers")
		return nil
	case !e.editable(r, route.to):
		return nil
	case e.leadsBlock(start.Index()):
		start++
	}
	came, code, rest := e.unusedLocal(function), e.unusedLocal(function), e.unusedLocal(function)
	e.flow.arrivals[came] = true
	var entries []string
	for _, from := range e.predecessorsOf(route.to) {
		if from == route.from {
			entries = append(entries, phiEntry("true", e.newName(from)))
		} else if e.deleter(from) == nil {
			entries = append(entries, phiEntry("false", e.newName(from)))
		}
	}
	location := e.locationOf(r, e.terminator(route.from))
	items := []string{"br i1 " + came + ", label " + code + ", label " + rest + location, labelOf(code)}
	for _, in := range route.code {
		items = append(items, in.items...)
	}
	return []insertion{
		{gap{int(e.code.Blocks[route.to.Index()].First), false}, r, testsArrival, []string{came + " = phi i1 " + strings.Join(entries, ", ")}},
		{gap{start.Index(), false}, r, followsArrival, append(closed(items, "br label "+rest+location), labelOf(rest))},
	}
}

// closed ends some code with a terminator, unless it has one.
func closed(items []string, terminator string) []string {
	if _, open := walk(strings.Join(items, "\n"), "", nil); open {
		return append(items, terminator)
	}
	return items
}

// writeRoutes makes the terminators lead where their edges do, and adds the blocks on those.
func (e *editor) writeRoutes() {
	for _, routes := range runs(e.sortedRoutes(), func(r *route) ir.Ref { return r.from }) {
		e.labelRoutes(routes)
	}
	exceptions := e.splitLandingPads()
	for _, routes := range runs(e.sortedRoutes(), func(r *route) ir.Ref { return r.from }) {
		if replacer := e.goneWith(e.terminator(routes[0].from)); replacer != nil {
			e.rerouteReplacement(replacer, routes)
		} else {
			e.reroute(routes)
		}
		for _, route := range routes {
			if route.label != "" {
				e.writeEdgeBlock(route, exceptions[route])
			}
		}
	}
}

// labelRoutes gives a block to each edge of one terminator that has code,
// or that a phi could not tell from another which now has the same ends.
func (e *editor) labelRoutes(routes []*route) {
	from := routes[0].from
	edgesTo := map[ir.Ref]int{}
	for _, to := range slices.Compact(slices.Sorted(slices.Values(e.successorsOf(from)))) {
		if route := e.flow.routes[edge{from, to}]; route != nil {
			to = route.target
		}
		edgesTo[to]++
	}
	for _, route := range routes {
		if len(route.code) > 0 || route.redirected() && edgesTo[route.target] > 1 && e.hasPhis(route.target) && e.canSplit(route) {
			e.needBlock(route)
		}
	}
}

func (e *editor) needBlock(route *route) string {
	if route.label == "" {
		route.label = e.unusedLocal(e.parent(route.from))
	}
	return route.label
}

// splitLandingPads deals with the blocks on unwind edges, which must start with a landingpad and cannot branch to one.
// So each edge into such a pad gets a copy of it, and the original becomes a phi. It returns the copies.
func (e *editor) splitLandingPads() map[*route]string {
	into := map[ir.Ref][]*route{}
	for _, route := range e.sortedRoutes() {
		if route.target != 0 && e.padOf(route.target) != 0 {
			into[route.target] = append(into[route.target], route)
		}
	}
	copies := map[*route]string{}
	for _, block := range slices.Sorted(maps.Keys(into)) {
		routes, pad := into[block], e.padOf(block)
		first := slices.IndexFunc(routes, func(r *route) bool { return r.label != "" })
		if first < 0 || !e.editable(routes[first].cause, pad) {
			continue
		}
		cause := routes[first].cause
		for _, from := range e.predecessorsOf(block) {
			if way := (edge{from, block}); e.flow.routes[way] == nil && e.survives(way) {
				routes = append(routes, e.routeOf(cause, way))
			}
		}
		var entries []string
		for _, route := range routes {
			label, exception := e.needBlock(route), e.unusedLocal(e.parent(block))
			copies[route] = exception + " = " + e.source(e.body(pad))
			entries = append(entries, phiEntry(exception, label))
		}
		e.write(cause, e.body(pad), "phi "+e.module.Type(e.typeOf(pad)).Spelling+" "+strings.Join(entries, ", "))
	}
	return copies
}

func (e *editor) writeEdgeBlock(route *route, landingPad string) {
	head, terminator := []string{labelOf(route.label)}, e.terminator(route.from)
	if landingPad != "" {
		head = append(head, landingPad)
	}
	all := slices.Clone(head)
	e.appendCode(route.cause, route.from, head)
	for _, in := range route.code {
		all = append(all, in.items...)
		e.appendCode(in.row, route.from, in.items)
	}
	last := "unreachable"
	if route.target != 0 {
		target := e.newName(route.target)
		if with := e.uses.replaced[route.to]; with != nil && route.steered == nil {
			target = e.textOf(use{emptyAt(e.span(terminator).Start), with})
		}
		last = e.jump(route.cause, terminator, target)
	}
	whole := closed(all, last)
	e.appendCode(route.cause, route.from, whole[len(all):])
	route.text = strings.Join(whole, "\n")
}

// appendCode adds lines directly after a block's terminator and its new attachments.
func (e *editor) appendCode(r *row, block ir.Ref, items []string) {
	var text strings.Builder
	for _, item := range items {
		text.WriteString("\n" + e.indentFor(block, item) + item)
	}
	e.write(r, emptyAt(e.span(block).End), text.String())
}
