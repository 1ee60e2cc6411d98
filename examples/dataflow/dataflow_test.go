// Package dataflow_test tests the examples of docs/dataflow.md on random C programs.
package dataflow_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// program writes C functions whose variables are shown to see(), each call with a number of its own.
type program struct {
	*rand.Rand
	strings.Builder
	sites int
}

func (p *program) statements(depth int) {
	variable := func() byte { return "abcd"[p.IntN(4)] }
	for range 2 + p.IntN(3) {
		switch choice := p.IntN(8 - depth); choice {
		case 0:
			fmt.Fprintf(p, "%c = %c + %c;\n", variable(), variable(), variable())
		case 1:
			fmt.Fprintf(p, "%c = %d;\n", variable(), p.IntN(2))
		case 2:
			fmt.Fprintf(p, "see(-1, x %c y);\n", "+-*"[p.IntN(3)])
		case 3, 4:
			p.sites++
			fmt.Fprintf(p, "see(%d, %c);\n", p.sites, variable())
		default:
			p.WriteString([]string{"while (any())", "if (any())", fmt.Sprintf("if (fixed == %d)", p.IntN(2))}[choice-5] + " {\n")
			p.statements(depth + 1)
			if choice > 5 {
				p.WriteString("} else {\n")
				p.statements(depth + 1)
			}
			p.WriteString("}\n")
		}
	}
}

func randomModule(t *testing.T) string {
	p := &program{Rand: rand.New(rand.NewPCG(1, 1))}
	p.WriteString("int any(void); void see(int, unsigned);\n")
	for i := range 60 {
		fmt.Fprintf(p, "void f%d(unsigned x, unsigned y) { unsigned a = 1, b = 2, c = 1, d = x, fixed = 1;\n", i)
		p.statements(0)
		p.WriteString("}\n")
	}
	unoptimised := llvmtest.Run(t, "clang", p.String(), "-xc", "-", "-S", "-emit-llvm", "-Xclang", "-disable-O0-optnone", "-o", "-")
	return llvmtest.Run(t, "opt", unoptimised, "-S", "-passes=mem2reg")
}

// rows answers a goal on a new database, so that its constants drive the evaluation.
func rows(t *testing.T, module, example, extra, goal string) []string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.ll")
	files, err := inputs.ReadRules(example)
	if err == nil {
		err = os.WriteFile(path, []byte(module), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	db, err := irdl.Open(t.Context(), irdl.Options{}, path)
	if err != nil {
		t.Fatal(err)
	}
	result, err := db.Query(t.Context(), goal, append(files, irdl.File{Name: "extra.mg", Text: extra})...)
	if err != nil || len(result.Warnings) > 0 {
		t.Fatal(err, result)
	}
	var found []string
	for row := range result.Strings() {
		found = append(found, strings.Join(row, " "))
	}
	return found
}

func expectEqual(t *testing.T, got, want []string, least int) {
	t.Helper()
	if len(want) < least || !slices.Equal(got, want) {
		t.Errorf("got %d rows, want %d and at least %d\n got %q\nwant %q", len(got), len(want), least, got, want)
	}
}

func TestConstantsAgreeWithLLVM(t *testing.T) {
	module := randomModule(t)
	var want []string
	folded := llvmtest.Run(t, "opt", module, "-S", "-passes=sccp")
	for _, call := range regexp.MustCompile(`@see\(i32 noundef (\d+), i32 noundef (-?\d+)\)`).FindAllStringSubmatch(folded, -1) {
		want = append(want, call[1]+" "+call[2])
	}
	const seen = `seen(Site, Known) :- call(Call, "@see"), inst(Call, Block, _), constants.executable(Block),
		call_arg(Call, 0, First), int_value(First, Site), Site > 0, call_arg(Call, 1, Shown), constants.value(Shown, Known), Known != /top .`
	expectEqual(t, rows(t, module, "constants.mg", seen, "seen(Site, Known)"), want, 100)
}

// The definitions by paths, which need a row for each block and value.
const (
	liveByPaths = `
		variable(V) :- inst(V, _, _).
		variable(V) :- param(V, _, _).
		live(B, V) :- inst(I, B, Op), Op != "phi", operand(I, _, V), variable(V), !inst(V, B, _).
		live(B, V) :- phi_incoming(_, _, V, B), variable(V), !inst(V, B, _).
		live(B, V) :- block_edge(B, Next), live(Next, V), !inst(V, B, _).
		listed(B, V) :- liveness.live_in(B, Values), :list:member(V, Values).`
	availableByPaths = `
		has(B, I, Op, X, Y) :- inst(I, B, Op), :list:member(Op, ["add", "sub", "mul"]), operand(I, 0, X), operand(I, 1, Y).
		lacks(Entry, Op, X, Y) :- has(B, _, Op, X, Y), block(B, F), entry_block(F, Entry).
		lacks(Next, Op, X, Y) :- lacks(B, Op, X, Y), !has(B, _, Op, X, Y), block_edge(B, Next).
		again(I) :- has(B, I, Op, X, Y), !lacks(B, Op, X, Y).`
)

func TestLivenessAgreesWithPaths(t *testing.T) {
	module := randomModule(t)
	for filter, least := range map[string]int{``: 1000, `, block(B, "@f2")`: 1} {
		expectEqual(t, rows(t, module, "liveness.mg", liveByPaths, "listed(B, V)"+filter),
			rows(t, module, "liveness.mg", liveByPaths, "live(B, V)"+filter), least)
	}
}

func TestAvailableExpressionsAgreeWithPaths(t *testing.T) {
	module := randomModule(t)
	expectEqual(t, rows(t, module, "available.mg", availableByPaths, "available.redundant(I)"),
		rows(t, module, "available.mg", availableByPaths, "again(I)"), 10)
}
