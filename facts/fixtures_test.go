package facts_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/ir"
)

// expectation matches a comment such as `; => flag("@f:%x", "nsw")` or `; => flag("@f:%x", nothing`.
// The comments with one relation and first column list all of its rows.
var expectation = regexp.MustCompile(`; => (((\w+)\("(?:[^"\\]|\\.)*").*)`)

func TestFixturesGiveTheirExpectedRows(t *testing.T) {
	for _, name := range allFixtures {
		t.Run(name, func(t *testing.T) {
			text := fixture(t, name)
			d := load(t, name, text)
			var got, want []string
			seen := map[string]bool{}
			for _, match := range expectation.FindAllStringSubmatch(text, -1) {
				row, subject, relation := match[1], match[2], match[3]
				if !strings.HasSuffix(row, ", nothing") {
					want = append(want, row)
				} else {
					d.entity(strings.ReplaceAll(subject[len(relation)+2:len(subject)-1], `\"`, `"`))
				}
				if !seen[subject] {
					seen[subject] = true
					got = append(got, slices.DeleteFunc(d.facts(relation), func(line string) bool {
						return !strings.HasPrefix(line, subject)
					})...)
				}
			}
			if len(want) == 0 {
				t.Fatal("the fixture expects nothing")
			}
			compare(t, got, want)
		})
	}
}

func TestFixturesCoverEveryRelationAndOpcode(t *testing.T) {
	var files []string
	for _, name := range allFixtures {
		files = append(files, name, fixture(t, name))
	}
	d := load(t, append(files, "again.ll", fixture(t, "exceptions.ll"))...)
	checkRows(d)
	for _, relation := range schema.Relations {
		if len(d.rows(relation.Name)) == 0 {
			t.Errorf("no fixture has a row of %s", relation.Name)
		}
		if !strings.Contains(relation.Example, relation.Name+"(") {
			t.Errorf("the example of %s does not use it", relation.Name)
		}
	}
	counts := opcodeCounts(d)
	for op := ir.OpRet; int(op) < ir.OpcodeCount; op++ {
		if counts[op.String()] == 0 {
			t.Errorf("no fixture has a %s", op)
		}
	}
}

// checkRows checks what holds for any modules: rows are distinct and have their declared types,
// and an entity's spelling leads back to it.
func checkRows(d database) {
	d.tb.Helper()
	sorts := map[value.ID]string{}
	for _, relation := range schema.Relations {
		rows := d.rows(relation.Name)
		slices.SortFunc(rows, slices.Compare)
		for i, row := range rows {
			if i > 0 && slices.Equal(row, rows[i-1]) {
				d.tb.Fatalf("%s(%s) comes twice", relation.Name, d.values.Literals(row))
			}
			for column, id := range row {
				if sorts[id] == "" {
					sorts[id] = sortOf(d, id)
				}
				if declared := relation.Columns[column]; !admits(declared.Type, sorts[id]) {
					d.tb.Fatalf("%s(%s): %s is a %s", relation.Name, d.values.Literals(row), declared.Name, sorts[id])
				}
			}
		}
	}
}

func admits(columnType, sort string) bool {
	for name := range strings.SplitSeq(columnType, "|") {
		if name[1:] == sort || slices.Contains(schema.EntityTypes[name], sort) {
			return true
		}
	}
	return false
}

func sortOf(d database, id value.ID) string {
	d.tb.Helper()
	if kind := d.values.Kind(id); kind != value.Entity {
		return kind.String()
	}
	entity, ok := d.Resolve(id)
	if back, err := d.ID(entity); !ok || err != nil || back != id || d.entity(d.values.Text(id)) != id {
		d.tb.Fatalf("%s does not lead back to itself", d.values.Text(id))
	}
	return entitySort(entity)
}

func entitySort(e facts.Entity) string {
	if e.Ref.Kind() == ir.KindGlobal && e.Module.Globals[e.Ref.Index()].Kind == ir.Function {
		return "function"
	}
	if code, _ := e.Module.Code(); e.Ref.Kind() == ir.KindInst && code.Insts[e.Ref.Index()].Op.IsRecord() {
		return "record"
	}
	return map[ir.Kind]string{
		ir.KindModule: "module", ir.KindGlobal: "variable", ir.KindParam: "param", ir.KindBlock: "block",
		ir.KindInst: "inst", ir.KindNode: "metadata", ir.KindInline: "metadata", ir.KindConstant: "constant",
		ir.KindType: "type",
	}[e.Ref.Kind()]
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, name := range allFixtures {
		text := fixture(t, name)
		want := load(t, name, text).allFacts()
		for variant, saved := range map[string]string{
			"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
			"byte-order mark":  "\uFEFF" + text,
			"no final newline": strings.TrimSpace(text),
			"tabs":             strings.ReplaceAll(text, "\n  ", "\t\n\t"),
		} {
			t.Run(name+"/"+variant, func(t *testing.T) { compare(t, load(t, name, saved).allFacts(), want) })
		}
	}
}

func TestRelationsDoNotDependOnEarlierQueries(t *testing.T) {
	for _, name := range allFixtures {
		text := fixture(t, name)
		warm := load(t, name, text)
		warm.allFacts()
		for _, relation := range schema.Relations {
			compare(t, load(t, name, text).facts(relation.Name), warm.facts(relation.Name))
		}
	}
}

func TestRecordsAndIntrinsicsGiveEqualFacts(t *testing.T) {
	records := fixture(t, "records.ll")
	argument := regexp.MustCompile(`!DI\w+\(.*?\)|[^, ][^,]*`)
	record := regexp.MustCompile(`#dbg_(\w+)\((.*), (!\d+)\)`)
	intrinsics := record.ReplaceAllStringFunc(records, func(line string) string {
		parts := record.FindStringSubmatch(line)
		arguments := argument.ReplaceAllString(parts[2], "metadata $0")
		return "tail call void @llvm.dbg." + parts[1] + "(" + arguments + ") nounwind, !dbg " + parts[3]
	})
	// Both declare the intrinsics, so that only the form of the records differs.
	declarations := `
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.assign(metadata, metadata, metadata, metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)`
	calls := load(t, "a.ll", intrinsics+declarations)
	if count := len(calls.rows("dbg_intrinsic")); count != strings.Count(records, "#dbg_") {
		t.Errorf("%d records are calls", count)
	}
	compare(t, calls.allFacts("dbg_intrinsic"), load(t, "a.ll", records+declarations).allFacts())
}

func TestMetadataIsDecodedOnlyWhenNeeded(t *testing.T) {
	d := load(t, "a.ll", strings.Replace(fixture(t, "records.ll"), `name: "long", size: 64`, `name: "long" size: 64`, 1))
	d.allFacts("md_")
	_, err := d.Rows(t.Context(), "md_string")
	if want := "a.ll:79:32: error: expected ',' or ')', found 'size:'"; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
