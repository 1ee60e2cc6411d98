package layout_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// randomType is a type and the types that a getelementptr can select in it.
type randomType struct {
	text     string
	fields   []*randomType
	element  *randomType
	elements int // how many scalars it holds, which keeps sizes within 16-bit address spaces
}

// typeGenerator writes modules full of types and getelementptr instructions.
type typeGenerator struct {
	*rand.Rand
	definitions strings.Builder
	named       int
}

func newTypeGenerator(seed int) *typeGenerator {
	return &typeGenerator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
}

func (g *typeGenerator) pick(words ...string) string { return words[g.IntN(len(words))] }

func (g *typeGenerator) pointer() string {
	return g.pick("ptr", "ptr", "ptr addrspace(1)", "ptr addrspace(3)", "ptr addrspace(7)", "ptr addrspace(270)")
}

func (g *typeGenerator) scalar() string {
	switch g.IntN(5) {
	case 0:
		return g.pointer()
	case 1:
		return g.pick("half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128")
	case 2:
		return fmt.Sprintf("i%d", 1+g.IntN(200))
	default:
		return g.pick("i1", "i8", "i16", "i32", "i64", "i128")
	}
}

func (g *typeGenerator) anyType(depth int) *randomType {
	switch choice := g.IntN(8); {
	case depth == 0 || choice < 2:
		return &randomType{text: g.scalar(), elements: 1}
	case choice == 2:
		length, element := 1+g.IntN(8), g.scalar()
		vector := &randomType{text: fmt.Sprintf("<%d x %s>", length, element), elements: 2 * length}
		if element == "i8" || element == "i32" || element == "double" { // LLVM cannot index odd widths
			vector.element = &randomType{text: element}
		}
		return vector
	case choice == 3:
		length, element := g.IntN(5), g.anyType(depth-1)
		return &randomType{text: fmt.Sprintf("[%d x %s]", length, element.text), element: element, elements: length * element.elements}
	default:
		return g.structType(depth)
	}
}

func (g *typeGenerator) structType(depth int) *randomType {
	t := &randomType{}
	var texts []string
	for range g.IntN(6) {
		if field := g.anyType(depth - 1); t.elements+field.elements <= 40 {
			t.fields, texts, t.elements = append(t.fields, field), append(texts, field.text), t.elements+field.elements
		}
	}
	t.text = fmt.Sprintf(g.pick("{ %s }", "{ %s }", "<{ %s }>"), strings.Join(texts, ", "))
	if g.IntN(2) == 0 {
		g.named++
		fmt.Fprintf(&g.definitions, "%%t%d = type %s\n", g.named, t.text)
		t.text = fmt.Sprintf("%%t%d", g.named)
	}
	return t
}

// indices walks into a type. Extreme constants wrap the sum, so they are kept apart from variables,
// whose strides the test finds by subtraction.
func (g *typeGenerator) indices(t *randomType, extreme bool) string {
	choices := []string{"i32 0", "i64 1", "i8 -1", "i16 2", "i1 true", "i64 %n"}
	if extreme {
		choices = []string{"i64 9223372036854775807", "i64 -9223372036854775808", "i32 -2147483647", "i64 4294967299", "i8 200"}
	}
	text := g.pick(choices...)
	for g.IntN(5) > 0 && (t.element != nil || t.fields != nil) {
		if t.element != nil {
			text, t = text+", "+g.pick(choices...), t.element
		} else {
			index := g.IntN(len(t.fields))
			text, t = fmt.Sprintf("%s, i32 %d", text, index), t.fields[index]
		}
	}
	return text
}

func (g *typeGenerator) module(dataLayout string) string {
	var body strings.Builder
	for i := range 80 {
		t := g.anyType(3)
		fmt.Fprintf(&body, "  %%g%d = getelementptr %s, %s null, %s\n", i, t.text, g.pointer(), g.indices(t, i%4 == 0))
		fmt.Fprintf(&body, "  store ptr getelementptr (%s, ptr @base, %s), ptr @base\n", t.text, g.indices(t, true))
	}
	for _, t := range []string{
		"<vscale x 4 x i32>", "<vscale x 3 x i8>", "<vscale x 16 x i1>", `target("spirv.Event")`,
		`target("spirv.Type", 1, 16, 8)`, `target("spirv.Type", 1, 12, 64)`, `target("spirv.Type", 1, 0, 0)`,
		`target("spirv.Padding", 5)`, `target("dx.Padding", 12)`, `target("dx.RawBuffer", i8, 1, 0)`,
		`target("amdgcn.named.barrier", 0)`,
	} {
		fmt.Fprintf(&body, "  alloca %s\n", t)
	}
	return fmt.Sprintf("target datalayout = %q\n%s@base = external global i8\ndefine void @f(i64 %%n) {\n%s  ret void\n}\n",
		dataLayout, &g.definitions, &body)
}

// dataLayout returns a layout of so many random specifications.
func (g *typeGenerator) dataLayout(specifications int) string {
	var parts []string
	for range specifications {
		abi := 8 << g.IntN(4)
		alignments := fmt.Sprintf(g.pick("%d:%d", "%[1]d"), abi, abi<<g.IntN(3))
		if what := g.pick("i16", "i24", "i64", "i128", "f32", "f80", "v32", "v96", "v128", "a", "a", "p", "p1", "p3"); what[0] != 'p' {
			parts = append(parts, what+":"+alignments)
		} else {
			parts = append(parts, fmt.Sprintf("%s:%s:%d:%d:%s", what, g.pick("32", "48", "64"), abi, 2*abi, g.pick("24", "32")))
		}
	}
	return strings.Join(parts, "-")
}
