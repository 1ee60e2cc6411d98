package rules_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/ir"
)

var extraModules = flag.String("modules", "", "also compare the packs with LLVM on the modules that match this `glob`")

// subject is a module that both a pack and LLVM are asked about.
type subject struct {
	*testing.T
	module *ir.Module
	db     *irdl.Database
}

func newSubject(t *testing.T, text string) subject {
	t.Helper()
	module, err := ir.Parse("generated.ll", text)
	if err != nil {
		t.Fatal(err)
	}
	return subject{t, module, irdl.NewDatabase(irdl.Options{}, module)}
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

// forRealModules runs a check on the compiler's output in testdata, and on the modules that -modules names.
func forRealModules(t *testing.T, check func(subject)) {
	paths, err := filepath.Glob(*extraModules)
	if err != nil || *extraModules != "" && len(paths) == 0 {
		t.Fatalf("-modules matches nothing: %v", err)
	}
	for _, path := range append(paths, "../testdata/example.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			db, err := irdl.Open(t.Context(), irdl.Options{}, path)
			if err != nil {
				t.Fatal(err)
			}
			check(subject{t, db.Modules[0], db})
		})
	}
}

// views are what the comparisons ask beyond the packs.
var views = irdl.File{Name: "views.mg", Text: `
field_on_line(Mode, Path, Line) :- source.field(Inst, Mode, Path), source_position(Inst, _, Line, _).
member_written(Name) :- source.touches(_, "write", Member), source.member_title(Member, Name).
variable_written(Name) :- source.variable(_, "write", Variable), source.name(Variable, Name).
block_size(Function, Block, Size) :-
  cfg.reachable(Block), block(Block, Function), inst(_, Block, _) |> do fn:group_by(Function, Block), let Size = fn:count().
function_size(Name, Blocks, Instructions) :-
  function(Function, Name), block_size(Function, _, Size) |> do fn:group_by(Name), let Blocks = fn:count(), let Instructions = fn:sum(Size).
scalar_gep(Gep, Source, Space) :-
  opcode(Gep, "getelementptr"), type_operand(Gep, Source), value_type(Gep, Pointer), type_addrspace(Pointer, Space).
`}

func (s subject) rows(goal string) [][]string {
	s.Helper()
	result, err := s.db.Query(s.Context(), goal, views, dbgViews)
	if err != nil {
		s.Fatal(err)
	}
	return slices.Collect(result.Strings())
}

// rowSet holds rows with their cells joined.
type rowSet map[string]bool

func (set rowSet) add(cells ...string) { set[strings.Join(cells, " | ")] = true }

func (set rowSet) without(other rowSet) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(set)), func(row string) bool { return other[row] })
}

// expect checks that a goal has exactly the wanted rows.
func (s subject) expect(goal string, want rowSet) {
	s.Helper()
	got := rowSet{}
	for _, row := range s.rows(goal) {
		got.add(row...)
	}
	s.Logf("%s: %d rows", goal, len(got))
	for fault, rows := range map[string][]string{"missing": want.without(got), "surplus": got.without(want)} {
		if len(rows) > 0 {
			s.Errorf("%s: %d %s rows, such as\n%s", goal, len(rows), fault, strings.Join(rows[:min(len(rows), 8)], "\n"))
		}
	}
}
