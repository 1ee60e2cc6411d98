package facts_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/irdl/irdl/engine/value"
)

const (
	caller = `%S = type { i32 }
@state = internal global %S zeroinitializer
declare i32 @work(i32 noundef)
declare void @nowhere()
define linkonce_odr void @twice() { ret void }
define i32 @main() {
  %r = call i32 @work(i32 1)
  call void @nowhere()
  call void @twice()
  ret i32 %r
}`
	worker = `%S = type { i64 }
@state = internal global %S zeroinitializer
declare void @nowhere()
define void @twice() { ret void }
define i32 @work(i32 %n) {
  call void @nowhere()
  ret i32 1
}`
)

func TestSeveralModules(t *testing.T) {
	d := load(t, "a.ll", caller, "b.ll", worker)
	checkRows(d)
	var got []string
	for _, relation := range []string{"call", "declaration", "overridden", "param", "attribute", "initializer", "int_value"} {
		got = append(got, d.facts(relation)...)
	}
	compare(t, got, []string{
		`call("a.ll:@main:%r", "b.ll:@work")`,
		`call("a.ll:@main:%0:1", "a.ll:@nowhere")`,
		`call("a.ll:@main:%0:2", "b.ll:@twice")`,
		`call("b.ll:@work:%0:0", "a.ll:@nowhere")`,
		`declaration("a.ll:@nowhere", "nowhere")`,
		`overridden("a.ll:@twice", "b.ll:@twice")`,
		`param("b.ll:@work:%n", "b.ll:@work", 0)`,
		`initializer("a.ll:@state", "a.ll:%S zeroinitializer")`,
		`initializer("b.ll:@state", "b.ll:%S zeroinitializer")`,
		`int_value("i32 1", 1)`,
	})
	for short, want := range map[string]string{
		"@work": "b.ll:@work", "a.ll:@work": "b.ll:@work", "@main:%r": "a.ll:@main:%r", "@twice": "b.ll:@twice", "b.ll:i32": "i32",
	} {
		if got := d.values.Text(d.entity(short)); got != want {
			t.Errorf("%s is %s, want %s", short, got, want)
		}
	}
	_, err := d.Entity("@state")
	if want := "@state is in several modules: write a.ll:@state or b.ll:@state"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestModulesWithDifferentLayoutsShareNoTypes(t *testing.T) {
	d := load(t, "a.ll", "@a = global ptr null", "b.ll", `target datalayout = "p:16:8" @b = global ptr null`)
	compare(t, d.facts("global_type"), []string{`global_type("a.ll:@a", "ptr")`, `global_type("b.ll:@b", "b.ll:ptr")`})
}

func TestSpellings(t *testing.T) {
	d := load(t, "records.ll", fixture(t, "records.ll"))
	for written, want := range map[string]string{
		`@"count":%"sum"`: "@count:%sum", "@count:%entry:2": "@count:%sum", "records.ll:!4": "!4",
		"{i8,ptr}": "{ i8, ptr }", "i8 255": "i8 -1", "double 1.0": "double 1.000000e+00",
	} {
		if got := d.values.Text(d.entity(written)); got != want {
			t.Errorf("%s is %s, want %s", written, got, want)
		}
	}
	for _, absent := range []string{
		"", "@", "@none", "@count:%none", "@count:%entry:4", "@count:%entry:2#3", "@count:%sum:0", "@counter:%0", "!19",
		"%none", "i32 x", "count", `"`, "!{!19}", "!DIExpression(", "ptr @counter",
	} {
		if id, err := d.Entity(absent); id != value.None || err != nil {
			t.Errorf("Entity(%s) = %v, %v", absent, id, err)
		}
	}
}

func TestPlaces(t *testing.T) {
	d := load(t, "a.ll", caller)
	for spelling, want := range map[string]string{
		"%S": "a.ll:1:1 %S = type { i32 }", "@work:%0": "a.ll:3:19 i32 noundef", "@twice:%0:0": "a.ll:5:37 ret void",
	} {
		place, ok := d.Place(d.entity(spelling))
		if got := place.String() + " " + d.Modules()[0].Slice(place.Span); !ok || got != want {
			t.Errorf("%s is at %s, want %s", spelling, got, want)
		}
	}
	if place, ok := d.Place(d.entity("i32")); ok {
		t.Errorf("i32 is at %v", place)
	}
}

func TestSourcePositions(t *testing.T) {
	d := load(t, "records.ll", fixture(t, "records.ll"))
	inlined := []string{"add.h:21:9 in /src add", "count.c:4:13 in /src count"}
	for spelling, want := range map[string][]string{
		"@count:%sum": inlined, "@count:%entry": inlined, "@count:%slot": nil, "i32": nil,
		"@count:%n": {"count.c:3:0 in /src count"}, "!9": {"count.c:5:0 in /src count"}, "@counter": {"count.c:1:0 in /src "},
	} {
		positions, err := d.SourcePositions(d.entity(spelling))
		var got []string
		for _, p := range positions {
			got = append(got, p.String()+" in "+p.Directory+" "+p.Function)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v, want %q", spelling, got, err, want)
		}
	}
}

func TestCyclicDebugInfoHasAnEnd(t *testing.T) {
	d := load(t, "a.ll", `define void @f() { ret void, !dbg !0 }
!0 = distinct !DILocation(line: 1, scope: !1, inlinedAt: !0)
!1 = distinct !DILexicalBlock(scope: !1, file: !DIFile(filename: "a.c", directory: ""))`)
	if positions, err := d.SourcePositions(d.entity("@f:%0:0")); err != nil || len(positions) != 1 {
		t.Errorf("got %v, %v", positions, err)
	}
}

func TestNames(t *testing.T) {
	d := load(t, "a.ll", caller)
	for prefix, want := range map[string][]string{
		"": {"%S", "@main", "@nowhere", "@state", "@twice", "@work"}, "@m": {"@main"}, "@main:": {"@main:%0", "@main:%r"},
	} {
		if got, err := d.Names(prefix); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", prefix, got, err)
		}
	}
}

// syntheticModule has the proportions of optimised code with debug info.
func syntheticModule(functions, blocks int) string {
	var code, metadata strings.Builder
	metadata.WriteString("!0 = !DIFile(filename: \"a.c\", directory: \"/src\")\n")
	node := 0
	for f := range functions {
		scope := node + 1
		node += 2
		fmt.Fprintf(&code, "define i32 @f%d(ptr noundef %%p) !dbg !%d {\n  br label %%b0\n", f, scope)
		fmt.Fprintf(&metadata, "!%d = distinct !DISubprogram(name: \"f%d\", file: !0, line: %[2]d, spFlags: DISPFlagDefinition)\n"+
			"!%d = !DILocalVariable(name: \"v\", scope: !%[1]d, file: !0)\n", scope, f, scope+1)
		for b := range blocks {
			node++
			fmt.Fprintf(&code, `b%[1]d:
  %%a%[1]d = getelementptr inbounds [%[2]d x i32], ptr %%p, i64 0, i64 %[1]d, !dbg !%[3]d
  %%v%[1]d = load i32, ptr %%a%[1]d, align 4, !dbg !%[3]d
    #dbg_value(i32 %%v%[1]d, !%[4]d, !DIExpression(), !%[3]d)
  br label %%b%[5]d, !dbg !%[3]d
`, b, f%100, node, scope+1, b+1)
			fmt.Fprintf(&metadata, "!%d = !DILocation(line: %d, column: 3, scope: !%d)\n", node, b, scope)
		}
		fmt.Fprintf(&code, "b%d:\n  ret i32 %d\n}\n", blocks, f)
	}
	return code.String() + metadata.String()
}

func TestOrderDoesNotDependOnScheduling(t *testing.T) {
	text := syntheticModule(300, 12)
	relations := []string{"inst", "operand", "value_type", "property", "dbg_operand", "md_ref", "source_position"}
	ordered := func(cores int) [][]string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		d, lines := load(t, "a.ll", text), make([][]string, len(relations))
		var all sync.WaitGroup
		for i, relation := range relations {
			all.Go(func() {
				for _, row := range slices.SortedFunc(slices.Values(d.rows(relation)), d.values.CompareRows) {
					lines[i] = append(lines[i], d.values.Literals(row))
				}
			})
		}
		all.Wait()
		return lines
	}
	alone, together := ordered(1), ordered(4)
	for i, relation := range relations {
		if len(alone[i]) == 0 || !slices.Equal(alone[i], together[i]) {
			t.Errorf("%s differs between one core and four", relation)
		}
	}
}

// BenchmarkExtract shows that the cost of a byte stays level as modules and functions grow.
func BenchmarkExtract(b *testing.B) {
	for _, shape := range [][2]int{{1, 20}, {1000, 20}, {40000, 20}, {1, 100000}} {
		for _, relations := range [][]string{{"inst"}, {"md_node", "md_ref", "md_number", "md_string", "md_keyword"}} {
			b.Run(fmt.Sprintf("%s/%d functions of %d blocks", relations[0], shape[0], shape[1]), func(b *testing.B) {
				text := syntheticModule(shape[0], shape[1])
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					d := load(b, "a.ll", text)
					for _, relation := range relations {
						if _, err := d.Rows(b.Context(), relation); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}
