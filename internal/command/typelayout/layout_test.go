package typelayout_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/command/typelayout"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// TestSmallerOrdersCompileToWhatIsPromised writes each struct anew in the proposed order, and asks Clang.
func TestSmallerOrdersCompileToWhatIsPromised(t *testing.T) {
	for _, sample := range samples[:2] {
		source, flags := readFile(t, sample.path), append(slices.Clone(sample.flags), "-DATOMIC")
		var proposed []string
		for _, layout := range read(t, compile(t, source, flags...)).All() {
			if layout.Smaller != nil {
				proposed = append(proposed, layout.Name)
				source += reordered(layout)
			}
		}
		llvmtest.Run(t, "clang", source, append(flags, "-fsyntax-only", "-")...)
		for _, name := range []string{"aligned", "conn", "halved", "message", "numbers", "old_message", "shared", "vectors"} {
			if !slices.Contains(proposed, name) {
				t.Errorf("%v: no smaller order for %s", flags, name)
			}
		}
		if slices.Contains(proposed, "reserved") {
			t.Errorf("%v: an order is proposed that ignores an unnamed bit-field", flags)
		}
	}
}

func reordered(layout typelayout.Layout) string {
	var members, checks strings.Builder
	for _, m := range layout.Smaller.Members {
		switch {
		case m.BitField:
			fmt.Fprintf(&members, "%s %s : %d; ", m.Type, m.Name, m.Bits)
		case m.Name == "":
			members.WriteString("union { float ratio; char *text; }; ")
		default:
			if layout.Name == "aligned" && m.Name == "b" {
				members.WriteString("_Alignas(32) ")
			}
			fmt.Fprintf(&members, "__typeof__(((struct %s *)0)->%s) %[2]s; ", layout.Name, m.Name)
			fmt.Fprintf(&checks, "_Static_assert(__builtin_offsetof(struct new_%s, %s) == %d, \"\");\n", layout.Name, m.Name, m.Offset/8)
		}
	}
	definition := fmt.Sprintf("struct new_%s { %s};\n", layout.Name, &members)
	if layout.Name == "halved" {
		definition = "#pragma pack(push, 2)\n" + definition + "#pragma pack(pop)\n"
	}
	return definition + checks.String() + fmt.Sprintf("_Static_assert(sizeof(struct new_%s) == %d, \"\");\n", layout.Name, layout.Smaller.Size)
}

func TestMembersMoveIntoTheTailPaddingOfABase(t *testing.T) {
	sample := samples[2]
	source := readFile(t, sample.path)
	layouts, err := read(t, compile(t, source, sample.flags...)).Find("Reuses")
	if err != nil || layouts[0].Smaller == nil {
		t.Fatalf("no smaller order: %v", err)
	}
	source += "struct New : Shape {"
	for _, member := range layouts[0].Smaller.Members {
		source += member.Type + " " + member.Name + ";"
	}
	source += fmt.Sprintf("}; static_assert(sizeof(New) == %d);", layouts[0].Smaller.Size)
	llvmtest.Run(t, "clang", source, append(slices.Clone(sample.flags), "-fsyntax-only", "-")...)
}

// TestWideAndDeepTypes has inputs on which a quadratic or exponential rule would not end.
func TestWideAndDeepTypes(t *testing.T) {
	var source strings.Builder
	source.WriteString("struct wide {")
	for i := range 5000 {
		fmt.Fprintf(&source, "char a%d; int b%[1]d;", i)
	}
	source.WriteString("} w; union u0 { int x; };")
	for i := range 200 {
		fmt.Fprintf(&source, "union u%d { union u%d a, b; };", i+1, i)
	}
	source.WriteString("extern union u200 *u; void *f(void) { union u200 *p = u; return p; }")
	types := read(t, compile(t, source.String(), "-xc", "--target=x86_64-linux-gnu"))
	wide, err := types.Find("struct wide")
	if err != nil || len(wide[0].Parts) != 15000 || wide[0].Smaller.Size != 25000 {
		t.Errorf("want 10,000 members, 5,000 holes and an order of 25,000 bytes; error %v", err)
	}
	if all := types.All(); len(all) != 202 {
		t.Errorf("got %d types, want 202", len(all))
	}
}

// TestAnyReferenceMayBeWrong points each reference between nodes at its own node.
func TestAnyReferenceMayBeWrong(t *testing.T) {
	module := readFile(t, "../../../rules/source/tests/rust.ll")
	reference := regexp.MustCompile(`(?m)^(!\d+) = .*?(?:baseType|elements|scope|discriminator): (!\d+)`)
	warned := 0
	for _, m := range reference.FindAllStringSubmatchIndex(module, -1) {
		types := read(t, module[:m[4]]+module[m[2]:m[3]]+module[m[5]:])
		if err := typelayout.WriteText(&strings.Builder{}, types.All(), 64); err != nil {
			t.Error(err)
		}
		if node := module[m[2]:m[3]]; strings.Contains(types.Warnings.Error(), "info: "+node+" ") {
			warned++
		} else if !strings.HasSuffix(module[:m[4]], "scope: ") {
			t.Errorf("no warning names %s, whose field refers to itself:\n%s", node, module[m[0]:m[1]])
		}
	}
	if warned == 0 {
		t.Error("nothing was broken")
	}
}
