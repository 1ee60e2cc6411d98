package export_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/export"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// No registry has Soufflé, so these tests load an export as it does: schema.dl goes through
// the C preprocessor, and testdata/load.c converts each field with the C library.

var (
	declaration = regexp.MustCompile(`^\.decl (\w+)\(((?:\w+: (?:symbol|number|float)(?:, )?)+)\)$`)
	input       = regexp.MustCompile(`^\.input (\w+)(?:\(filename="([\w.]+)"\))?$`)
)

// loadLikeSouffle returns the rows of the tables as a build of some width holds them, with floats as the bits of a double.
func loadLikeSouffle(t *testing.T, dir string, width int) map[string][]string {
	t.Helper()
	loader, define := filepath.Join(t.TempDir(), "load"), fmt.Sprint("-DRAM_DOMAIN_SIZE=", width)
	llvmtest.Run(t, "clang", "", define, "-o", loader, "testdata/load.c")
	kinds, rows := map[string]string{}, map[string][]string{}
	for line := range strings.Lines(llvmtest.Run(t, "clang", "", define, "-E", "-P", "-xc", filepath.Join(dir, "schema.dl"))) {
		line = strings.TrimSpace(line)
		if parts := declaration.FindStringSubmatch(line); parts != nil {
			for attribute := range strings.SplitSeq(parts[2], ", ") {
				kinds[parts[1]] += attribute[strings.IndexByte(attribute, ' ')+1:][:1]
			}
		} else if parts := input.FindStringSubmatch(line); parts != nil {
			if parts[2] == "" {
				parts[2] = parts[1] + ".facts"
			}
			output, err := exec.CommandContext(t.Context(), loader, filepath.Join(dir, parts[2]), kinds[parts[1]]).CombinedOutput()
			if err != nil {
				t.Fatalf("%s: %v: %s", parts[2], err, output[max(0, len(output)-300):])
			}
			rows[parts[1]] = slices.Collect(strings.Lines(string(output)))
		} else if parts == nil && line != "" {
			t.Errorf("schema.dl has the line %q", line)
		}
	}
	return rows
}

func TestEveryTableLoadsAsInSouffle(t *testing.T) {
	e := run(t, export.TSV)
	loaded := loadLikeSouffle(t, e.path, 64)
	for _, table := range e.tables {
		if got, read := loaded[table.Name]; !read || len(got) != len(e.rows[table.Name]) {
			t.Errorf("%s has %d rows, want %d", table.Name, len(got), len(e.rows[table.Name]))
		}
	}
}

// hardFloats are the bits of doubles at the edges of both widths, and of some others.
func hardFloats() []uint64 {
	all := []uint64{0x7FF8 << 48, 0x7FF0<<48 | 1, 0x7FFC<<48 | 0x123}
	for _, f := range []float64{0, 1, 0.1, 1e-40, 1e-300, 1e300, math.Inf(1), math.MaxFloat64, math.MaxFloat32, math.MaxFloat32 + 0x1p103,
		math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat32, 0x1p-126, 0x1p-1022} {
		all = append(all, math.Float64bits(f), math.Float64bits(math.Nextafter(f, 0)))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		all = append(all, random.Uint64()>>1, random.Uint64()>>12)
	}
	for _, bits := range all {
		all = append(all, bits|1<<63)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestEveryFloatLoadsAsInSouffleAndReadsBackExactly(t *testing.T) {
	t.Parallel()
	dir, want := t.TempDir(), hardFloats()
	var module strings.Builder
	for _, bits := range want {
		fmt.Fprintf(&module, "@g%x = global double 0x%016[1]X\n", bits)
	}
	path, out := filepath.Join(dir, "a.ll"), filepath.Join(dir, "out")
	must(t, os.WriteFile(path, []byte(module.String()), 0o644))
	set, err := irdl.NewRuleSet(irdl.Config{Files: []irdl.File{{Name: "mine.mg", Text: `held(Name, X) :- global(G, _, Name), initializer(G, C), float_value(C, X).`}}})
	must(t, err)
	programs, manifest, err := export.Plan(set, []string{"held"}, "test")
	must(t, err)
	job := export.Job{Program: programs, Manifest: manifest, Format: export.TSV, Output: out, Warn: func(diag.List) {}}
	must(t, job.Run(t.Context(), inputs.Find([]string{path}, nil).Inputs))

	for _, width := range []int{32, 64} {
		rows := loadLikeSouffle(t, out, width)["held"]
		if len(rows) != len(want) {
			t.Fatalf("%d bits: %d rows, want %d", width, len(rows), len(want))
		}
		for _, row := range rows {
			cells := strings.Fields(row)
			written, got := floatOf(t, cells[len(cells)-2][1:]), floatOf(t, cells[len(cells)-1])
			near := width == 32 && (math.Abs(got-written) <= max(math.Abs(written)*0x1p-24, 0x1p-150) || math.IsInf(got, 0) && math.Abs(written) > math.MaxFloat32)
			if got != written && !near && (!math.IsNaN(got) || !math.IsNaN(written)) {
				t.Errorf("%d bits: %g loads as %g", width, written, got)
			}
		}
	}

	files, err := inputs.ReadRules(filepath.Join(out, "schema.mg"))
	must(t, err)
	program, err := irdl.CompilePlain(irdl.Input{Files: files})
	must(t, err)
	db := irdl.NewDatabase(irdl.Options{FactsDir: out})
	rows, err := db.Relation(t.Context(), program, "held")
	must(t, err)
	var got []uint64
	for row := range rows.Rows() {
		got = append(got, uint64(db.Values.Bits(row[2])))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("read back %x\nwant %x", got, want)
	}
}

func floatOf(t *testing.T, hex string) float64 {
	t.Helper()
	bits, err := strconv.ParseUint(hex, 16, 64)
	must(t, err)
	return math.Float64frombits(bits)
}
