package typelayout_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/command/typelayout"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

var seeds = flag.Int("seeds", 20, "compare `N` files of random types with Clang's record layouts")

var targets = []string{"x86_64-linux-gnu", "i386-linux-gnu", "armv7-linux-gnueabihf", "aarch64-linux-gnu", "x86_64-windows-msvc",
	"i686-windows-msvc", "x86_64-windows-gnu", "arm64-apple-macosx", "thumbv7m-none-eabi", "riscv32-none-elf", "wasm32", "powerpc64-linux-gnu"}

// TestAgreesWithClang has a variable of each type in half of its files. The others have only pointers, and so tell less.
func TestAgreesWithClang(t *testing.T) {
	tally := map[string]int{}
	for seed := range *seeds {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), cxx: seed%2 == 1}
		c := comparison{variables: seed/2%2 == 0, tally: tally, flags: []string{"-xc", "--target=" + targets[seed/4%len(targets)]}}
		if g.cxx {
			c.flags = []string{"-xc++", "-std=c++20", c.flags[1]}
		}
		c.flags = append(c.flags, []string{"-O0", "-O2"}[g.IntN(2)])
		for range 40 {
			g.add()
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { c.run(t, g.records) })
	}
	if t.Log(tally); tally["orders"] == 0 || tally["virtual bases placed"] < tally["virtual bases"]*2/3 {
		t.Error("too little is said")
	}
}

type comparison struct {
	flags     []string
	variables bool
	tally     map[string]int
}

func (c comparison) run(t *testing.T, records []record) {
	source := prelude
	for _, r := range records {
		source += r.String() + c.use(r)
	}
	types, advised, promised := read(t, compile(t, source, c.flags...)), source, map[string]*typelayout.Order{}
	if len(types.Warnings) > 0 {
		t.Errorf("a compiler's debug info is called malformed:\n%v", types.Warnings)
	}
	dumped := dumpLayouts(t, source, c.flags)
	for _, r := range records {
		found, err := types.Find(r.name)
		if err != nil {
			t.Fatal(err)
		}
		layout := found[0]
		for _, fault := range c.faults(layout, dumped[r.name], r.obscure && (!c.variables || slices.Contains(c.flags, "-O2"))) {
			t.Errorf("%v: %s\n%s%s", c.flags, fault, r, dumped[r.name].text)
		}
		if c.tally["types"]++; layout.Smaller != nil {
			r = reorder(r, layout.Smaller)
			advised, promised[r.name] = advised+r.String()+c.use(r), layout.Smaller
		}
	}
	dumped = dumpLayouts(t, advised, c.flags)
	for name, order := range promised {
		if c.tally["orders"]++; dumped[name].size != order.Size {
			old := strings.TrimPrefix(name, "New")
			index, _ := strconv.Atoi(old[1:])
			t.Errorf("%v: the order takes %d bytes, not %d\n%s%s%s", c.flags, dumped[name].size, order.Size, records[index], dumped[old].text, dumped[name].text)
		}
	}
}

func (c comparison) use(r record) string {
	sign := "*"
	if c.variables {
		sign = ""
	}
	return fmt.Sprintf("%s %s %s a_%[2]s; _Static_assert(sizeof(%[1]s %[2]s) >= 0, \"\");\n", r.keyword, r.name, sign)
}

func reorder(r record, order *typelayout.Order) record {
	members := r.members
	r.methods, r.name, r.members = strings.ReplaceAll(r.methods, r.name, "New"+r.name), "New"+r.name, nil
	for _, part := range order.Members {
		r.members = append(r.members, members[slices.IndexFunc(members, func(m member) bool { return m.name == part.Name })])
	}
	return r
}

// faults does not hold it against a guess that it has the wrong alignment, or misplaces a virtual base.
func (c comparison) faults(layout typelayout.Layout, want dump, guessed bool) (faults []string) {
	fault := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	if layout.Size != want.size {
		fault("the size is %d", layout.Size)
	}
	if layout.Align == want.align {
		c.tally["alignments right"]++
	} else if !guessed {
		fault("the alignment is %d", layout.Align)
	}
	offsets, end := maps.Clone(want.offsets), int64(0)
	for _, part := range layout.Parts {
		name := part.Name
		if part.Virtual {
			name = "virtual " + part.Type
			c.tally["virtual bases placed"]++
		} else if part.Role == typelayout.Base {
			name = part.Type
		}
		if offset, ok := offsets[name]; ok && offset != part.Offset && (!guessed || !part.Virtual) {
			fault("%s is at bit %d", name, part.Offset)
		}
		delete(offsets, name)
		// A primary virtual base lies within the class that shares its pointer.
		if layout.Kind != "union" && part.Bits > 0 && (part.Offset > end || part.Offset < end && !part.Virtual) && len(layout.VirtualBases) == placedVirtual(layout) {
			fault("%s %s starts at bit %d, and what is before it ends at %d", part.Role, name, part.Offset, end)
		}
		end = max(end, part.Offset+part.Bits)
	}
	c.tally["virtual bases"] += len(layout.VirtualBases)
	for name := range offsets {
		if base, virtual := strings.CutPrefix(name, "virtual "); !virtual || !slices.Contains(layout.VirtualBases, base) {
			fault("%s is missing", name)
		}
	}
	return faults
}

func placedVirtual(layout typelayout.Layout) int {
	return len(slices.DeleteFunc(slices.Clone(layout.Parts), func(p typelayout.Part) bool { return !p.Virtual }))
}

// dump is one of Clang's record layouts. Offsets are in bits, by the name of a member or a base.
type dump struct {
	text        string
	size, align int64
	offsets     map[string]int64
}

var (
	dumpedRecord = regexp.MustCompile(`(?s) +0 \| (?:struct|union) (\w+)(?: \(empty\))?\n.*?\[sizeof=(\d+),.*?\balign=(\d+).*?\]\n`)
	dumpedMember = regexp.MustCompile(`(?m)^ *(\d+)(?::(\d+)-\d+)? \|   \S.* (m\d+|rest)(?: \(empty\))?$`)
	dumpedBase   = regexp.MustCompile(`(?m)^ *(\d+) \|   struct (\w+) \((?:primary )?(virtual )?base\)`)
)

func dumpLayouts(t *testing.T, source string, flags []string) map[string]dump {
	output := llvmtest.Run(t, "clang", source, slices.Concat(flags, []string{"-w", "-fsyntax-only", "-Xclang", "-fdump-record-layouts", "-"})...)
	dumps := map[string]dump{}
	for _, record := range dumpedRecord.FindAllStringSubmatch(output, -1) {
		d := dump{text: record[0], size: number(record[2]), align: number(record[3]), offsets: map[string]int64{}}
		for _, m := range dumpedMember.FindAllStringSubmatch(d.text, -1) {
			d.offsets[m[3]] = 8*number(m[1]) + number(m[2])
		}
		for _, m := range dumpedBase.FindAllStringSubmatch(d.text, -1) {
			d.offsets[m[3]+m[2]] = 8 * number(m[1])
		}
		dumps[record[1]] = d
	}
	return dumps
}

// number reads digits that a pattern has matched. What is absent is 0.
func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}
