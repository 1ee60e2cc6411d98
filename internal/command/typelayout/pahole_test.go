package typelayout_test

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/typelayout"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

var extraModules = flag.String("modules", "", "also compare with pahole on the modules that match this `glob`")

func compile(t *testing.T, source string, flags ...string) string {
	t.Helper()
	return llvmtest.Run(t, "clang", source, append(flags, "-g", "-fstandalone-debug", "-w", "-S", "-emit-llvm", "-o", "-", "-")...)
}

func read(t *testing.T, module string) *typelayout.Types {
	t.Helper()
	parsed, err := ir.Parse("a.ll", module)
	if err != nil {
		t.Fatal(err)
	}
	types, err := typelayout.Read(t.Context(), irdl.NewDatabase(irdl.Options{}, parsed))
	if err != nil {
		t.Fatal(err)
	}
	return types
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// samples are the sources in testdata, for a 64-bit and a 32-bit target.
var samples = []struct {
	path  string
	flags []string
}{
	{"testdata/types.c", []string{"-xc", "--target=x86_64-linux-gnu"}},
	{"testdata/types.c", []string{"-xc", "--target=i386-linux-gnu", "-D__int128_t=long long"}},
	{"testdata/types.cpp", []string{"-xc++", "--target=x86_64-linux-gnu", "-std=c++20"}},
}

func TestAgreesWithPahole(t *testing.T) {
	for _, sample := range samples {
		t.Run(filepath.Base(sample.path), func(t *testing.T) {
			compareWithPahole(t, compile(t, readFile(t, sample.path), sample.flags...))
		})
	}
	paths, err := filepath.Glob(*extraModules)
	if err != nil || *extraModules != "" && paths == nil {
		t.Fatalf("-modules matches nothing: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { compareWithPahole(t, readFile(t, path)) })
	}
}

// shape is what both tools say of a type, in bits but for the size.
type shape struct {
	size, holes, padding int64
	members              []extent
	inherits             bool
}

type extent struct{ offset, bits int64 }

func byOffset(a, b extent) int { return cmp.Compare(a.offset, b.offset) }

func shapeOf(layout typelayout.Layout) shape {
	s := shape{size: layout.Size}
	for _, part := range layout.Parts {
		switch part.Role {
		case typelayout.Hole:
			s.holes += part.Bits
		case typelayout.Padding:
			s.padding = part.Bits
		case typelayout.Member:
			s.members = append(s.members, extent{part.Offset, part.Bits})
		}
	}
	return s
}

// agrees compares all that pahole 1.24 can be trusted with. It prints no size for a union, a width
// of 0 for an empty or opaque class, and a random one for a pointer to a member. Its holes are
// wrong after such a member, beside bases, and in Rust, whose discriminants it takes for holes.
func (s shape) agrees(pahole shape, rust bool) bool {
	if len(s.members) != len(pahole.members) || s.size != pahole.size && pahole.size != 0 {
		return false
	}
	trusted := !pahole.inherits && pahole.size != 0 && !rust
	for i, theirs := range slices.SortedStableFunc(slices.Values(pahole.members), byOffset) {
		switch ours := s.members[i]; {
		case ours == theirs:
		case ours.offset == theirs.offset && (theirs.bits == 0 || theirs.bits > 8*s.size):
			trusted = false
		default:
			return false
		}
	}
	return !trusted || s.holes == pahole.holes && s.padding == pahole.padding
}

func compareWithPahole(t *testing.T, module string) {
	types, rust, compared := read(t, module), strings.Contains(module, "DW_LANG_Rust"), 0
	if len(types.Warnings) > 0 {
		t.Errorf("a compiler's debug info is called malformed:\n%v", types.Warnings)
	}
	for _, block := range paholeType.FindAllStringSubmatch(runPahole(t, module), -1) {
		name, want := block[1], parsePahole(block[2])
		if want.members == nil {
			continue
		}
		layouts, err := types.Find(name)
		if err != nil {
			t.Error(err)
			continue
		}
		var got []shape
		for _, layout := range layouts {
			got = append(got, shapeOf(layout))
		}
		if compared++; !slices.ContainsFunc(got, func(s shape) bool { return s.agrees(want, rust) }) {
			t.Errorf("%s:\npahole %+v\nirdl   %+v", name, want, got)
		}
	}
	if t.Logf("compared %d types", compared); compared == 0 {
		t.Error("pahole printed no type")
	}
}

func runPahole(t *testing.T, module string) string {
	pahole := llvmtest.Program(t, "pahole")
	object := filepath.Join(t.TempDir(), "a.o")
	llvmtest.Run(t, "llc", module, "-O0", "-filetype=obj", "-o", object)
	output, err := exec.CommandContext(t.Context(), pahole, "--show_private_classes", "--suppress_aligned_attribute", "--suppress_force_paddings", object).Output()
	if err != nil {
		t.Fatal("pahole:", err)
	}
	return string(output)
}

var (
	paholeType    = regexp.MustCompile(`(?ms)^(?:struct|class|union) ([^\n]+?)(?: : [^\n]*)? \{\n(.*?)^\}`)
	paholeMember  = regexp.MustCompile(`^\t[^\t].*?(?::(\d+))?; +/\* +(\d+)(?:: *(\d+))? +(\d+) \*/$`)
	paholeSummary = regexp.MustCompile(`(size|sum holes|sum bit holes|padding|bit_padding): (\d+)`)
)

func parsePahole(body string) (s shape) {
	for line := range strings.SplitSeq(body, "\n") {
		if m := paholeMember.FindStringSubmatch(line); m != nil && !strings.HasPrefix(line, "\tstatic ") {
			bits := 8 * number(m[4])
			if m[1] != "" {
				bits = number(m[1])
			}
			s.members = append(s.members, extent{8*number(m[2]) + number(m[3]), bits})
		}
		if !strings.HasPrefix(line, "\t/* ") || strings.Contains(line, "XXX") {
			continue
		}
		s.inherits = s.inherits || strings.Contains(line, "<ancestor>")
		for _, m := range paholeSummary.FindAllStringSubmatch(line, -1) {
			switch n := number(m[2]); m[1] {
			case "size":
				s.size = n
			case "sum holes":
				s.holes += 8 * n
			case "sum bit holes":
				s.holes += n
			case "padding":
				s.padding += 8 * n
			case "bit_padding":
				s.padding += n
			}
		}
	}
	return s
}
