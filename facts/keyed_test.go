package facts_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
)

var _ engine.KeyedSource = (*facts.Source)(nil)

// found returns the rows for a key as facts does, and checks that those before them stay.
func (d database) found(relation engine.Declaration, column int, key value.ID) (lines []string) {
	d.tb.Helper()
	const earlier = 7
	rows, err := d.Finder(relation.Name, column)(key, []value.ID{earlier})
	if err != nil || rows[0] != earlier {
		d.tb.Fatalf("%s by %s: %v, %v", relation.Name, d.values.Text(key), rows, err)
	}
	for row := range slices.Chunk(rows[1:], len(relation.Columns)) {
		lines = append(lines, relation.Name+"("+d.values.Literals(row)+")")
	}
	return lines
}

// spellings returns those of all entities.
func (d database) spellings() []string {
	seen := map[string]bool{}
	for _, row := range d.rows("module_of") {
		seen[d.values.Text(row[0])], seen[d.values.Text(row[1])] = true, true
	}
	return slices.Sorted(maps.Keys(seen))
}

// eachKeyedColumn visits each column that has a finder, with the rows of the whole relation by the spelling there.
func (d database) eachKeyedColumn(visit func(relation engine.Declaration, column int, want map[string][]string)) {
	for _, relation := range schema.Relations {
		for column := range relation.Columns {
			if d.Finder(relation.Name, column) == nil {
				continue
			}
			want := map[string][]string{}
			for _, row := range d.rows(relation.Name) {
				key := d.values.Text(row[column])
				want[key] = append(want[key], relation.Name+"("+d.values.Literals(row)+")")
			}
			visit(relation, column, want)
		}
	}
}

// spelledModule names globals and blocks in more than one way, and from every kind of place.
const spelledModule = `
@0 = global i8 0
@"a b" = global ptr getelementptr (i8, ptr @0, i64 1)
@data = constant [2 x float] [float 0.1, float 7.0]
declare void @callee(ptr)
declare void @callee2(ptr)
define void @first() {
  call void @"\63allee"(ptr @00), !dbg !DILocation(line: 3, scope: !1)
  call void @callee2(ptr getelementptr (i8, ptr @"a\20b", i64 2)) ; not @callee
  store ptr blockaddress(@last, %end), ptr @"a b"
  ret void
}
define void @last() {
  call void @callee(ptr null)
  br label %end
end:
  ret void
}
!0 = !{ptr getelementptr (i8, ptr @0, i64 9), i16 300}
!1 = !DIFile(filename: "a.c", directory: "")
`

func keyedInputs(tb testing.TB) map[string][]string {
	inputs := map[string][]string{"spelled": {"a.ll", spelledModule}}
	for _, name := range slices.DeleteFunc(slices.Clone(allFixtures), func(name string) bool { return strings.HasSuffix(name, ".sil") }) {
		inputs[name] = []string{name, fixture(tb, name)}
	}
	inputs["linked"] = []string{
		"a.ll", spelledModule, "b:c.ll", fixture(tb, "exceptions.ll"), "again.ll", fixture(tb, "exceptions.ll"),
		"d.ll", "declare void @last()\ndefine void @callee(ptr %p) {\n  call void @last()\n  call void @callee(ptr null)\n  ret void\n}",
	}
	return inputs
}

func TestEveryKeyFindsTheRowsOfTheWholeRelation(t *testing.T) {
	for name, files := range keyedInputs(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			whole := load(t, files...)
			spellings := whole.spellings()
			whole.eachKeyedColumn(func(relation engine.Declaration, column int, want map[string][]string) {
				keyed := load(t, files...)
				for _, spelling := range spellings {
					compare(t, keyed.found(relation, column, keyed.entity(spelling)), want[spelling])
				}
				for _, stranger := range []value.ID{keyed.values.Number(1), keyed.values.String("@first"), keyed.values.Spelled("i32 987654")} {
					compare(t, keyed.found(relation, column, stranger), nil)
				}
			})
		})
	}
}

// The first key meets a module of which nothing has been decoded.
func TestAFirstKeyFindsThemToo(t *testing.T) {
	for _, name := range []string{"spelled", "linked"} {
		files := keyedInputs(t)[name]
		whole := load(t, files...)
		whole.eachKeyedColumn(func(relation engine.Declaration, column int, want map[string][]string) {
			for spelling, rows := range want {
				if !strings.HasPrefix(spelling, "b:c.ll") && !strings.HasPrefix(spelling, "again.ll") {
					keyed := load(t, files...)
					compare(t, keyed.found(relation, column, keyed.entity(spelling)), rows)
				}
			}
		})
	}
}

func manyFunctions(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "define i32 @f%d(i32 %%n) {\n  %%x = add nsw i32 %%n, %[1]d\n  br label %%end\nend:\n  %%y = call i32 @f%d(i32 %%x)\n  ret i32 %%y ; %s\n}\n",
			i, (i+1)%count, strings.Repeat("-", 400))
	}
	return text.String()
}

func TestFunctionsDecodedEarlyKeepTheirIDsAndOrder(t *testing.T) {
	text := manyFunctions(400)
	for _, early := range [][]int{{0}, {399}, {250, 7, 8, 6}, {133, 134, 135, 199, 200, 201, 265, 266, 267}} {
		whole, d := load(t, "a.ll", text), load(t, "a.ll", text)
		ids := map[string]value.ID{}
		for _, i := range early {
			spelling := fmt.Sprintf("@f%d:%%y", i)
			ids[spelling] = d.entity(spelling)
		}
		inOrder := func(d database) (spellings []string) {
			rows := d.rows("ir_line")
			slices.SortFunc(rows, d.values.CompareRows)
			for _, row := range rows {
				entity, _ := d.Resolve(row[0])
				back, err := d.ID(entity)
				spellings = append(spellings, fmt.Sprint(d.values.Literals(row), entity.Ref, back == row[0], err))
			}
			return spellings
		}
		if !slices.Equal(inOrder(d), inOrder(whole)) {
			t.Errorf("after decoding %v, entities differ or are in another order", early)
		}
		for spelling, id := range ids {
			if d.entity(spelling) != id {
				t.Errorf("%s has two ids", spelling)
			}
		}
		compare(t, d.facts("operand"), whole.facts("operand"))
	}
}

func TestAKeyDecodesNothingElse(t *testing.T) {
	d := load(t, "a.ll", manyFunctions(40)+`
@broken = global [1 x i8] [nonsense]
@sound = global [1 x i8] [i8 3]
define void @unread() { nonsense }
!0 = !DIFile(filename: "a.c", directory: "")
!1 = !DIFile(filename: , , )`)
	for _, key := range []string{"@f3", "@f3:%n", "@f3:%x", "@f3:%end", "@sound", "!0", "i32"} {
		for _, relation := range schema.Relations {
			for column := range relation.Columns {
				if asked := d.entity(key); d.Finder(relation.Name, column) != nil && (column == 0 || key[0] == '@') {
					d.found(relation, column, asked)
				}
			}
		}
	}
	if place, _ := d.Place(d.entity("@f3:%x")); place.Line != 23 {
		t.Errorf("@f3:%%x is on line %d", place.Line)
	}
	if _, err := d.Finder("block", 1)(d.entity("@unread"), nil); !strings.Contains(fmt.Sprint(err), "unknown instruction 'nonsense'") {
		t.Errorf("got %v for a broken function", err)
	}
}
