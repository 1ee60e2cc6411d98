package facts_test

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

func opcodeCounts(d database) map[string]int {
	counts := map[string]int{}
	for _, row := range d.rows("inst") {
		counts[d.values.Text(row[2])]++
	}
	for _, row := range d.rows("dbg_record") {
		counts["#dbg_"+d.values.Text(row[2])]++
	}
	return counts
}

// In LLVM's own printing, an instruction starts a line with two spaces, and a record with four.
var printedOpcode = regexp.MustCompile(
	`(?m)^(?:    (#dbg_\w+)|  (?:%(?:"[^"]*"|\S+) = )?(?:\w*tail )?(?:call .*?@llvm\.(dbg\.\w+)|([a-z_]+)))`)

// checkPrinted compares the facts of a text that LLVM printed with that text.
func checkPrinted(t *testing.T, text string) {
	t.Helper()
	d := load(t, "printed.ll", text)
	want := map[string]int{}
	for _, match := range printedOpcode.FindAllStringSubmatch(text, -1) {
		want[match[1]+strings.Replace(match[2], "dbg.", "#dbg_", 1)+match[3]]++
	}
	delete(want, "uselistorder")
	if got := opcodeCounts(d); !maps.Equal(got, want) || len(got) == 0 {
		t.Errorf("opcodes: got %v, want %v", got, want)
	}
	checkRows(d)
	checkUses(d)
}

// checkUses compares what the reader works out with what LLVM wrote at each use:
// the type of a value, and the spelling of a constant.
func checkUses(d database) {
	m := d.Modules()[0]
	code, _ := m.Code()
	types := map[ir.Ref]string{}
	for _, row := range d.rows("value_type") {
		entity, _ := d.Resolve(row[0])
		types[entity.Ref] = d.values.Text(row[1])
	}
	for i := range code.Insts {
		parts, err := m.Parts(ir.MakeRef(ir.KindInst, i))
		if err != nil {
			d.tb.Fatal(err)
		}
		parts = slices.DeleteFunc(parts, func(p ir.Part) bool { return p.Kind != ir.PartOperand && p.Kind != ir.PartLabel })
		for j, operand := range code.OperandsOf(i) {
			use, written, want := m.Slice(parts[j].Span), m.Slice(parts[j].Value), types[operand]
			if want != "" && use != written && !strings.HasPrefix(strings.TrimPrefix(use, "metadata "), want+" ") {
				d.tb.Fatalf("the type of %s is not %s", use, want)
			}
			if operand.Kind() == ir.KindConstant && m.Constant(operand).Spelling != want+" "+written {
				d.tb.Fatalf("%s is spelled %s", use, m.Constant(operand).Spelling)
			}
		}
	}
}

func TestFixturesAgreeWithLLVM(t *testing.T) {
	for _, name := range validFixtures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := fixture(t, name)
			printed := llvmtest.Run(t, "opt", text, "-S")
			llvmtest.Verify(t, text)
			checkPrinted(t, printed)
			if got, want := opcodeCounts(load(t, name, text)), opcodeCounts(load(t, name, printed)); !maps.Equal(got, want) {
				t.Errorf("opcodes: got %v, LLVM has %v", got, want)
			}
		})
	}
}

func TestSpellingsAreThoseThatLLVMPrints(t *testing.T) {
	for _, name := range []string{"instructions.ll", "exceptions.ll", "globals.ll"} {
		text := fixture(t, name)
		printed := llvmtest.Run(t, "opt", text, "-S")
		d, reference := load(t, name, text), load(t, name, printed)
		for _, relation := range []string{"operand", "initializer", "value_type", "global_type", "block_edge", "int_value"} {
			compare(t, d.facts(relation), reference.facts(relation))
		}
		for _, row := range d.rows("initializer") {
			spelling := d.values.Text(row[1])
			if !strings.Contains(printed, strings.TrimPrefix(spelling, "ptr ")) {
				t.Errorf("LLVM does not print %s", spelling)
			}
		}
	}
}

func TestRealProducers(t *testing.T) {
	for _, command := range []string{
		"mixed.c -O0 -g --target=x86_64-linux-gnu -fopenmp",
		"mixed.c -O2 -g --target=aarch64-linux-gnu -march=armv8-a+sve -ffast-math",
		"mixed.c -O1 -g --target=x86_64-linux-gnu -fsanitize=address,undefined -ffp-model=strict",
		"mixed.c -Os -g --target=avr -mmcu=atmega328p",
		"mixed.c -O2 -g --target=msp430",
		"mixed.c -O2 -g --target=wasm32",
		"mixed.c -O0 -g --target=amdgcn-amd-amdhsa -nogpulib",
		"mixed.cpp -std=c++20 -O2 -g --target=x86_64-linux-gnu -Xclang -disable-llvm-passes",
		"mixed.cpp -std=c++20 -O2 -g --target=x86_64-linux-gnu -flto=thin -fwhole-program-vtables",
		"mixed.cpp -std=c++20 -O1 -g --target=i686-windows-msvc",
		"mixed.cpp -std=c++20 -O1 -g --target=arm64e-apple-macos",
		"object.m -O1 -g --target=arm64-apple-macos -fobjc-arc",
		"kernel.cl -O0 -g --target=spirv64",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			args := strings.Fields(command)
			args[0] = filepath.Join("testdata", "sources", args[0])
			checkPrinted(t, llvmtest.Run(t, "clang", "", append(args, "-S", "-emit-llvm", "-o", "-")...))
		})
	}
}

func TestRandomModules(t *testing.T) {
	for seed := range 10 {
		checkPrinted(t, llvmtest.Run(t, "llvm-stress", "", "-size", "300", "-seed", strconv.Itoa(seed)))
	}
}
