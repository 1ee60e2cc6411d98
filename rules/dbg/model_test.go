package dbg_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

// flowPiece is a fragment of an instance. One of size 0 is the whole variable.
type flowPiece struct {
	variable, callSite string
	from, size         int
}

func (p flowPiece) overlaps(q flowPiece) bool {
	return p.variable == q.variable && p.callSite == q.callSite &&
		(p.size == 0 || q.size == 0 || p.from < q.from+q.size && q.from < p.from+p.size)
}

func (p flowPiece) cells() string {
	if p.size == 0 {
		return p.variable + " | " + p.callSite + " | /whole"
	}
	return fmt.Sprintf("%s | %s | [%d, %d]", p.variable, p.callSite, p.from, p.size)
}

// flowStep is an instruction or a record of a random function.
type flowStep struct {
	name, text string
	piece      flowPiece // of a record
	operand    string    // of a record
}

type flowBlock struct {
	steps      []flowStep
	successors []int
}

// flowModel is a random function, with the textbook dataflow that the dbg pack must equal.
type flowModel []flowBlock

const (
	slotDies    = "call void @llvm.lifetime.end.p0(ptr %slot)"
	slotRevives = "call void @llvm.lifetime.start.p0(ptr %slot)"
	yields      = "call void @yield()"
)

func randomFlow(random *rand.Rand) flowModel {
	m := make(flowModel, 2+random.IntN(12))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for b := range m {
		block, insts, records := &m[b], 0, 0
		add := func(text string) {
			block.steps = append(block.steps, flowStep{name: fmt.Sprintf("@f:%%b%d:%d", b, insts), text: text + ", !dbg !2"})
			insts, records = insts+1, 0
		}
		if b == 0 {
			add("%slot = alloca i8")
			block.steps[0].name = "@f:%slot"
		}
		for range random.IntN(6) {
			if random.IntN(3) == 0 {
				add(pick(yields, yields, yields, slotDies, slotRevives))
				continue
			}
			record := randomRecord(random, pick)
			record.name, records = fmt.Sprintf("@f:%%b%d:%d#%d", b, insts, records), records+1
			block.steps = append(block.steps, record)
		}
		cases := ""
		for i := range 1 + random.IntN(3) {
			block.successors = append(block.successors, []int{min(b+1, len(m)-1), 1 + random.IntN(len(m)-1)}[random.IntN(2)])
			cases += fmt.Sprintf("i8 %d, label %%b%d ", i, block.successors[i])
		}
		add(fmt.Sprintf("switch i8 %%n, label %%b%d [ %s]", block.successors[0], cases))
	}
	return m
}

func randomRecord(random *rand.Rand, pick func(...string) string) flowStep {
	s := flowStep{
		piece:   flowPiece{variable: pick("!0", "!0", "!1"), callSite: pick("/none", "/none", "!2")},
		operand: pick("i8 0", "i8 0", "i8 0", "i8 %n", "i8 poison", "ptr %slot"),
	}
	var expression []string
	if s.operand == "ptr %slot" {
		expression = append(expression, "DW_OP_deref")
	}
	if s.piece.variable == "!1" && random.IntN(4) > 0 {
		s.piece.from, s.piece.size = 8*random.IntN(3), 8+8*random.IntN(2)
		expression = append(expression, fmt.Sprintf("DW_OP_LLVM_fragment, %d, %d", s.piece.from, s.piece.size))
	}
	location := map[string]string{"/none": "!2", "!2": "!3"}[s.piece.callSite]
	s.text = fmt.Sprintf("#dbg_value(%s, %s, !DIExpression(%s), %s)", s.operand, s.piece.variable, strings.Join(expression, ", "), location)
	return s
}

func (m flowModel) text() string {
	text := "define void @f(i8 %n) {\n"
	for b, block := range m {
		text += fmt.Sprintf("b%d:\n", b)
		for _, s := range block.steps {
			text += "  " + s.text + "\n"
		}
	}
	return text + "}\ndeclare void @yield()\n!0 = !DILocalVariable(scope: !4)\n!1 = !DILocalVariable(scope: !4, line: 1)\n" +
		"!2 = !DILocation(scope: !4)\n!3 = !DILocation(scope: !4, inlinedAt: !2)\n!4 = distinct !DISubprogram()\n"
}

// flowState is what all paths to a place have in common.
type flowState struct {
	operands  map[flowPiece]string
	passed    map[string]bool
	slotLives bool
}

func (s flowState) clone() *flowState {
	return &flowState{maps.Clone(s.operands), maps.Clone(s.passed), s.slotLives}
}

func (s *flowState) run(next flowStep) {
	switch {
	case next.operand != "":
		maps.DeleteFunc(s.operands, func(p flowPiece, _ string) bool { return p.overlaps(next.piece) })
		s.operands[next.piece], s.passed[next.name] = next.operand, true
	case strings.Contains(next.text, "%slot"):
		s.slotLives = !strings.HasPrefix(next.text, slotDies)
	}
}

func (s *flowState) meet(other *flowState) (changed bool) {
	size, lived := len(s.operands)+len(s.passed), s.slotLives
	maps.DeleteFunc(s.operands, func(p flowPiece, operand string) bool { return other.operands[p] != operand })
	maps.DeleteFunc(s.passed, func(name string, _ bool) bool { return !other.passed[name] })
	s.slotLives = lived && other.slotLives
	return size != len(s.operands)+len(s.passed) || lived != s.slotLives
}

// states returns the state before each reachable step.
func (m flowModel) states() map[string]*flowState {
	entries := map[int]*flowState{0: {map[flowPiece]string{}, map[string]bool{}, false}}
	before := map[string]*flowState{}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		current := entries[queue[0]].clone()
		for _, s := range m[queue[0]].steps {
			before[s.name] = current.clone()
			current.run(s)
		}
		for _, next := range m[queue[0]].successors {
			if entries[next] == nil {
				entries[next], queue = current.clone(), append(queue, next)
			} else if entries[next].meet(current) {
				queue = append(queue, next)
			}
		}
	}
	return before
}

func (s *flowState) holding() map[flowPiece]string {
	held := maps.Clone(s.operands)
	maps.DeleteFunc(held, func(_ flowPiece, operand string) bool { return operand == "ptr %slot" && !s.slotLives })
	return held
}

func operandCell(operand string) string {
	if _, name, local := strings.Cut(operand, "%"); local {
		return "@f:%" + name
	}
	return operand
}

func (m flowModel) checkLocations(s packtest.Module) {
	states, holds, dominating := m.states(), packtest.Expected{}, packtest.Expected{}
	records := map[string]flowPiece{}
	for _, block := range m {
		for _, record := range block.steps {
			records[record.name] = record.piece
		}
	}
	for at, before := range states {
		for p, operand := range before.holding() {
			holds.Add(at, p.cells(), operandCell(operand))
		}
		nearest := map[flowPiece]string{}
		for name := range before.passed {
			if other := nearest[records[name]]; other == "" || states[name].passed[other] {
				nearest[records[name]] = name
			}
		}
		for p, name := range nearest {
			dominating.Add(at, p.cells(), name)
		}
	}
	s.Expect("held(At, Variable, CallSite, Fragment, Value)", holds)
	s.Expect("dbg.dominating(At, Variable, CallSite, Fragment, Record)", dominating)
}

// checkCoverage looks at the instances that are not inlined, whose scope is the whole function.
func (m flowModel) checkCoverage(s packtest.Module) {
	states, covered, insts := m.states(), map[string]int{}, 0
	for _, block := range m {
		for _, at := range block.steps {
			if at.piece.callSite == "/none" {
				covered[at.piece.variable] += 0
			}
			if at.operand != "" || states[at.name] == nil {
				continue
			}
			insts++
			located := map[string]bool{}
			for p, operand := range states[at.name].holding() {
				if p.callSite == "/none" && operand != "i8 poison" && !located[p.variable] {
					located[p.variable] = true
					covered[p.variable]++
				}
			}
		}
	}
	want := packtest.Expected{}
	for variable, count := range covered {
		want.Add(variable, fmt.Sprint(insts), fmt.Sprint(count))
	}
	s.Expect(`dbg.variable_coverage("@f", Variable, /none, InScope, Covered)`, want)
}

func (m flowModel) checkCopies(s packtest.Module) {
	states, want := m.states(), packtest.Expected{}
	for _, block := range m {
		for i, boundary := range block.steps {
			if !strings.HasPrefix(boundary.text, yields) || states[boundary.name] == nil {
				continue
			}
			rest := block.steps[i+1:]
			run := rest[:slices.IndexFunc(rest, func(s flowStep) bool { return s.operand == "" })]
			for p, operand := range states[rest[len(run)].name].holding() {
				if !slices.ContainsFunc(run, func(s flowStep) bool { return s.piece == p }) {
					want.Add(rest[len(run)].name, p.cells(), operandCell(operand))
				}
			}
		}
	}
	s.Expect("restated(At, Variable, CallSite, Fragment, Value)", want)
}

const views = `
coro.boundary(Call) :- call(Call, "@yield").
held(At, Variable, CallSite, Fragment, Value) :- dbg.holds(At, Variable, CallSite, Fragment, Record), dbg_operand(Record, 0, Value).
restated(At, Variable, CallSite, Fragment, Value) :-
  coro.restates(At, Record), dbg.describes(_, Record, Variable, CallSite, Fragment), dbg_operand(Record, 0, Value).
lost(Before, Function, Name) :- dbg.lost_variable(Before, _, Function, Variable), md_string(Variable, "name", Name).
`

func TestDbgAndCoroEqualTextbookDataflow(t *testing.T) {
	t.Parallel()
	for seed := range uint64(60) {
		m := randomFlow(rand.New(rand.NewPCG(seed, 0)))
		s := packtest.Load(t, m.text(), views)
		m.checkLocations(s)
		m.checkCoverage(s)
		m.checkCopies(s)
		if t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, m.text())
		}
	}
}
