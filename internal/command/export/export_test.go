package export_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/export"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

var modules = []string{"testdata/names.ll", "../../../testdata/server.ll"}

var mine = irdl.File{Name: "mine.mg", Text: `
Decl mixed(Value) bound [fn:Union(/number, /string)].
mixed(5) :- module(_, _).
mixed("5") :- module(_, _).
shapes(List, Pair, Name) :- function(_, F), List = [ -1, F], Pair = fn:pair(F, 0.5), Name = /top .
holds() :- function(_, "main").
many(N) :- :range(0, 20000, N).`}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// exported is an export, and the rows that queries give for each of its tables.
type exported struct {
	path   string
	tables []export.Table
	rows   map[string][][]string
}

func run(t *testing.T, format export.Format) exported {
	t.Parallel()
	set, err := irdl.NewRuleSet(irdl.Config{Files: []irdl.File{mine}, Packs: []string{"calls"}})
	must(t, err)
	program, manifest, err := export.Plan(set, nil, "test")
	must(t, err)
	e := exported{filepath.Join(t.TempDir(), "out"), manifest.Tables, map[string][][]string{}}
	job := export.Job{Program: program, Manifest: manifest, Format: format, Output: e.path, Warn: func(diag.List) {}}
	must(t, job.Run(t.Context(), inputs.Find(modules, nil).Inputs))
	for _, module := range modules {
		db, err := irdl.Open(t.Context(), irdl.Options{}, module)
		must(t, err)
		for _, table := range e.tables {
			rows, err := db.Relation(t.Context(), program, table.Relation)
			must(t, err)
			for row := range rows.Strings() {
				e.rows[table.Name] = append(e.rows[table.Name], append([]string{module}, row...))
			}
		}
	}
	return e
}

// compare expects a table's rows, but for the replacements that its format documents.
func (e exported) compare(t *testing.T, table string, got [][]string, replacements ...string) {
	t.Helper()
	lines := func(rows [][]string, replacer *strings.Replacer) (out []string) {
		for _, row := range rows {
			out = append(out, replacer.Replace(strings.Join(row, " | ")))
		}
		slices.Sort(out)
		return out
	}
	if got, want := lines(got, strings.NewReplacer()), lines(e.rows[table], strings.NewReplacer(replacements...)); !slices.Equal(got, want) {
		t.Errorf("%s has %d rows, want %d:\ngot  %.600q\nwant %.600q", table, len(got), len(want), fmt.Sprint(got), fmt.Sprint(want))
	}
}

func TestFactsReadBackToTheSameRows(t *testing.T) {
	e := run(t, export.TSV)
	files, err := inputs.ReadRules(filepath.Join(e.path, "schema.mg"))
	must(t, err)
	program, err := irdl.CompilePlain(irdl.Input{Files: files})
	must(t, err)
	db := irdl.NewDatabase(irdl.Options{FactsDir: e.path})
	for _, table := range e.tables {
		rows, err := db.Relation(t.Context(), program, table.Name)
		must(t, err)
		e.compare(t, table.Name, slices.Collect(rows.Strings()))
	}
}

// selectAll runs a shell that prints the result of each statement as a JSON array, and compares every table.
func (e exported) selectAll(t *testing.T, shell *exec.Cmd, from func(table string) string, replacements ...string) {
	var script strings.Builder
	for _, table := range e.tables {
		fmt.Fprintf(&script, "SELECT * FROM %s;\nSELECT 1 AS the_end;\n", from(table.Name))
	}
	shell.Stdin = strings.NewReader(script.String())
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, output)
	}
	results := json.NewDecoder(strings.NewReader(strings.ReplaceAll(string(output), "[{]", "[]"))) // DuckDB's empty result
	results.UseNumber()
	for _, table := range e.tables {
		var rows [][]string
		for {
			var objects []map[string]any
			if must(t, results.Decode(&objects)); len(objects) == 1 && objects[0]["the_end"] != nil {
				break
			}
			for _, object := range objects {
				var row []string
				for _, column := range table.Columns {
					row = append(row, fmt.Sprint(object[column.Name]))
				}
				rows = append(rows, row)
			}
		}
		e.compare(t, table.Name, rows, replacements...)
	}
}

func TestSQLiteShellReadsTheSameRows(t *testing.T) {
	llvmtest.Program(t, "sqlite3")
	e := run(t, export.SQLite)
	e.selectAll(t, exec.CommandContext(t.Context(), "sqlite3", "-json", e.path), func(table string) string { return table }, "\xff", `\xff`, "\x00", `\x00`)
	output, err := exec.CommandContext(t.Context(), "sqlite3", e.path, "PRAGMA user_version; SELECT DISTINCT typeof(value) FROM mixed").Output()
	if err != nil || string(output) != "1\ninteger\ntext\n" {
		t.Errorf("got %q (%v), want the version and both types", output, err)
	}
}

func TestDuckDBReadsTheSameRows(t *testing.T) {
	duckdb := llvmtest.Program(t, "duckdb")
	e := run(t, export.Parquet)
	shell := exec.CommandContext(t.Context(), duckdb, "-json")
	shell.Dir = e.path
	e.selectAll(t, shell, func(table string) string { return "'" + table + ".parquet'" }, "\xff", `\xff`)
}

func TestParquetReaderReadsTheSameRows(t *testing.T) {
	e := run(t, export.Parquet)
	for _, table := range e.tables {
		content, err := os.ReadFile(filepath.Join(e.path, table.Name+".parquet"))
		must(t, err)
		file, err := parquet.OpenFile(strings.NewReader(string(content)), int64(len(content)))
		must(t, err)
		if version, _ := file.Lookup("irdl.format_version"); version != "1" || table.Name == "many" && len(file.RowGroups()) < 2 {
			t.Errorf("%s: format version %q, %d row groups", table.Name, version, len(file.RowGroups()))
		}
		var rows [][]string
		for _, group := range file.RowGroups() {
			rows = append(rows, readGroup(t, group)...)
		}
		e.compare(t, table.Name, rows, "\xff", `\xff`)
	}
}

func readGroup(t *testing.T, group parquet.RowGroup) (rows [][]string) {
	reader, buffer := group.Rows(), make([]parquet.Row, 1024)
	for {
		n, err := reader.ReadRows(buffer)
		for _, values := range buffer[:n] {
			var row []string
			for _, value := range values {
				row = append(row, value.String())
			}
			rows = append(rows, row)
		}
		if errors.Is(err, io.EOF) {
			must(t, reader.Close())
			return rows
		}
		must(t, err)
	}
}
