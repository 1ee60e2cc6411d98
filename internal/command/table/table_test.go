package table_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/table"
)

func render(t *testing.T, format table.Format, values *value.Table, columns []string, rows ...[]value.ID) string {
	t.Helper()
	var out strings.Builder
	if err := (table.Table{Values: values, Columns: columns, Rows: slices.Values(rows)}).Write(t.Context(), &out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	values := value.NewTable()
	rows := [][]value.ID{
		{values.Spelled(`@"a\0Ab"`), values.Number(-5), values.String("tab\t\\ \"q\"\n\x1b\xff")},
		{values.Spelled("<4 x i8>"), values.Number(1000), values.List(values.Number(1), values.String("x"))},
		{values.String("日本"), values.Number(0), values.String("")},
	}
	for format, want := range map[table.Format]string{
		table.Aligned: `Name         N  Text
--------  ----  ---------------------
@"a\0Ab"    -5  tab\t\\ "q"\n\x1b\xff
<4 x i8>  1000  [1, "x"]
日本         0
`,
		table.TSV: `@"a\0Ab"` + "\t-5\t" + `tab\t\\ "q"\n\x1b\xff` + "\n<4 x i8>\t1000\t[1, \"x\"]\n日本\t0\t\n",
		table.CSV: `Name,N,Text
"'@""a\0Ab""",-5,"tab` + "\t" + `\ ""q""
\x1b\xff"
<4 x i8>,1000,"[1, ""x""]"
日本,0,
`,
		table.JSON: `[
{"Name": "@\"a\\0Ab\"", "N": -5, "Text": "tab\t\\ \"q\"\n\u001b\\xff"},
{"Name": "<4 x i8>", "N": 1000, "Text": [1, "x"]},
{"Name": "日本", "N": 0, "Text": ""}
]
`,
	} {
		if got := render(t, format, values, []string{"Name", "N", "Text"}, rows...); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", format, got, want)
		}
	}
}

func TestTruth(t *testing.T) {
	for format, want := range map[table.Format][2]string{
		table.Aligned: {"false\n", "true\n"},
		table.TSV:     {"", "true\n"},
		table.CSV:     {"", "true\n"},
		table.JSON:    {"[]\n", "[\n{}\n]\n"},
	} {
		if got := [2]string{render(t, format, nil, nil), render(t, format, nil, nil, nil)}; got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
}

func TestStandardReadersGetTheTextBack(t *testing.T) {
	values := value.NewTable()
	for _, text := range []string{"", " lead", `"`, "a,b", "two\nlines", "a\tb", `back\slash`, "é日本"} {
		row := []value.ID{values.String(text)}
		records, err := csv.NewReader(strings.NewReader(render(t, table.CSV, values, []string{"X"}, row))).ReadAll()
		if err != nil || len(records) != 2 || records[1][0] != text {
			t.Errorf("CSV of %q reads as %q, %v", text, records, err)
		}
		var objects []struct{ X string }
		err = json.Unmarshal([]byte(render(t, table.JSON, values, []string{"X"}, row)), &objects)
		if err != nil || len(objects) != 1 || objects[0].X != text {
			t.Errorf("JSON of %q reads as %q, %v", text, objects, err)
		}
	}
}

func TestJSONComposites(t *testing.T) {
	values := value.NewTable()
	entry := []value.ID{values.Name("/k"), values.Float(1.5)}
	got := render(t, table.JSON, values, []string{"X"}, []value.ID{values.List(values.Composite(value.Struct, entry),
		values.Composite(value.Map, entry), values.Pair(entry[0], entry[1]), values.Float(math.Inf(1)))})
	if want := "[\n" + `{"X": [{"/k": 1.5}, [["/k", 1.5]], ["/k", 1.5], "+Inf"]}` + "\n]\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWritingStopsAtAnError(t *testing.T) {
	values := value.NewTable()
	endless := func(yield func([]value.ID) bool) {
		for row := []value.ID{values.Number(1)}; yield(row); {
		}
	}
	reader, writer := io.Pipe()
	_ = reader.Close()
	for _, format := range []table.Format{table.TSV, table.CSV, table.JSON} {
		err := table.Table{Values: values, Columns: []string{"X"}, Rows: endless}.Write(t.Context(), writer, format)
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestInterruptionLeavesWholeRows(t *testing.T) {
	values := value.NewTable()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	counting := func(yield func([]value.ID) bool) {
		for n := int64(1); yield([]value.ID{values.Number(n)}); n++ {
			if n == 2 {
				cancel()
			}
		}
	}
	var out strings.Builder
	err := table.Table{Values: values, Columns: []string{"X"}, Rows: counting}.Write(ctx, &out, table.TSV)
	if !errors.Is(err, context.Canceled) || out.String() != "1\n2\n" {
		t.Errorf("wrote %q, returned %v", out.String(), err)
	}
}

func TestCSVCellsStayTextInASpreadsheet(t *testing.T) {
	values := value.NewTable()
	for want, id := range map[string]value.ID{
		`"'@f"`:      values.Spelled("@f"),
		`"'=1+1"`:    values.String("=1+1"),
		`"'+1"`:      values.String("+1"),
		`"'-5"`:      values.String("-5"),
		`"'  =A1"`:   values.String("  =A1"),
		"\"'\t=A1\"": values.String("\t=A1"),
		`"'\r=A1"`:   values.String("\r=A1"),
		`"'＝A1"`:     values.String("＝A1"),
		`"''=A1"`:    values.String("'=A1"),
		`"a;=A1"`:    values.String("a;=A1"),
		`"'-Inf"`:    values.Float(math.Inf(-1)),
		`'a`:         values.String("'a"),
		`a=b`:        values.String("a=b"),
		`-5`:         values.Number(-5),
		`-0.5`:       values.Float(-0.5),
	} {
		if got := render(t, table.CSV, values, []string{"X"}, []value.ID{id}); got != "X\n"+want+"\n" {
			t.Errorf("got %q, want the cell %q", got, want)
		}
	}
}
