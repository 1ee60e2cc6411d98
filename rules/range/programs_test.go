package range_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
)

var programs = flag.Int("programs", 40, "how many random functions to run, and a quarter of the loops to count")

type dice struct{ *rand.Rand }

func seeded(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 0))} }

func (d dice) oneOf(words string) string {
	options := strings.Fields(words)
	return options[d.IntN(len(options))]
}

const (
	integerTypes = "int8_t uint8_t int16_t int32_t int32_t uint32_t int64_t uint64_t"
	boundaries   = "0 0 1 1 2 3 7 10 100 127 128 200 255 -1 -2 -128 32767 INT32_MAX INT32_MIN UINT32_MAX INT64_MAX INT64_MIN"
)

// randomProgram returns C functions f0, f1 and so on, which are defined for any input under -fwrapv.
// They pass values to observe, take them from input, and call enter in each lap of a loop.
func randomProgram() string {
	var text strings.Builder
	text.WriteString("#include <stdint.h>\nint observe(int64_t); int64_t input(void); void enter(void);\n")
	for seed := range *programs {
		w := programWriter{dice: seeded(seed)}
		fmt.Fprintf(&text, "static __attribute__((noinline)) %s g%d(%s a, %s b) { int c = 0, d = 1; %s return %s; }\n",
			w.oneOf(integerTypes), seed, w.oneOf(integerTypes), w.oneOf(integerTypes), w.statement(1), w.expression(2))
		w.helper = fmt.Sprint("g", seed)
		fmt.Fprintf(&text, "void f%d(void) {\n", seed)
		for _, name := range strings.Fields(variables) {
			fmt.Fprintf(&text, "%s %s = %s;\n", w.oneOf(integerTypes), name, w.oneOf("input() 0 1 "+w.oneOf(boundaries)))
		}
		fmt.Fprintf(&text, "%s}\n", w.statements(3))
	}
	return text.String()
}

const variables = "a b c d"

type programWriter struct {
	dice
	helper string
}

func (w programWriter) statements(depth int) string {
	var text strings.Builder
	for range 1 + w.IntN(3) {
		fmt.Fprintf(&text, "%s observe(%s);\n", w.statement(depth), w.oneOf(variables))
	}
	return text.String()
}

func (w programWriter) statement(depth int) string {
	variable, kinds := w.oneOf(variables), 10
	if depth == 0 {
		kinds = 3
	}
	step := variable + w.oneOf("++ ++ -- +=2 -=3 +=100")
	test := fmt.Sprint(variable, w.oneOf("< < <= > >= != !="), w.expression(0))
	switch w.IntN(kinds) {
	case 0:
		return step + ";"
	case 1, 2:
		return fmt.Sprintf("%s = %s;", variable, w.expression(2))
	case 3, 4:
		return fmt.Sprintf("if (%s) { %s } else { %s }", w.condition(1), w.statements(depth-1), w.statements(0))
	case 5, 6:
		return fmt.Sprintf("for (%s = %s; %s; %s) { enter(); observe(%[1]s); %[5]s }", variable, w.expression(0), test, step, w.statements(depth-1))
	case 7:
		return fmt.Sprintf("do { enter(); %s %s; } while (%s);", w.statements(depth-1), step, test)
	case 8:
		return fmt.Sprintf("while (%s) { enter(); %s; if (%s) %s; %s }", test, step, w.condition(0), w.oneOf("break continue"), w.statements(depth-1))
	}
	return fmt.Sprintf("switch (%s) { case 0: case 2: observe(%[1]s); break; case 1: %s default: observe(%[1]s); }", variable, w.statements(0))
}

func (w programWriter) condition(depth int) string {
	if depth > 0 && w.IntN(3) == 0 {
		return fmt.Sprintf("(%s %s %s)", w.condition(0), w.oneOf("&& ||"), w.condition(0))
	}
	return fmt.Sprintf("(%s%s %s %s)", w.oneOf(variables), w.oneOf("+0 +0 +1 -48"), w.oneOf("< <= > >= == !="), w.expression(0))
}

func (w programWriter) expression(depth int) string {
	if depth == 0 {
		return " " + w.oneOf(w.oneOf(variables)+" "+w.oneOf(boundaries))
	}
	left, right := w.expression(depth-1), w.expression(w.IntN(depth))
	switch w.IntN(9) {
	case 0:
		return fmt.Sprintf("(%s)input()", w.oneOf(integerTypes))
	case 1:
		return fmt.Sprintf("((%s)%s)", w.oneOf(integerTypes), left)
	case 2:
		return fmt.Sprintf("(%s %s (%s & 31))", left, w.oneOf("<< >>"), right)
	case 3:
		return fmt.Sprintf("(%s %s %s)", left, w.oneOf("/ %"), w.oneOf("3 10 -7 8u 100ul ((a&15)+1)"))
	case 4:
		return fmt.Sprintf("(%s ? %s : %s)", w.condition(0), left, right)
	case 5:
		if w.helper != "" {
			return fmt.Sprintf("%s(%s, %s)", w.helper, left, right)
		}
	}
	return fmt.Sprintf("(%s %s %s)", left, w.oneOf("+ + - * & & | ^"), right)
}

// countedLoops returns functions in IR that each have one loop, from a constant by a constant step to a constant.
func countedLoops() string {
	var text strings.Builder
	for seed := range 4 * *programs {
		d := seeded(seed)
		step := 1 + d.IntN(2)*d.IntN(7)
		start := d.IntN(40) - 10
		end := start + d.IntN(90)
		predicate := d.oneOf("slt sle ult ule ne")
		if d.IntN(3) == 0 {
			start, end, step, predicate = end, start, -step, strings.Replace(predicate, "l", "g", 1)
		}
		fmt.Fprintf(&text, `define void @f%d() {
entry:
  br label %%loop
loop:
  %%i = phi %[2]s [%[3]d, %%entry], [%%next, %%loop]
  %%next = add %[2]s %%i, %[4]d
  %%again = icmp %[5]s %[2]s %[6]s, %[7]d
  br i1 %%again, label %%loop, label %%done
done:
  ret void
}
`, seed, d.oneOf("i8 i32 i64"), start, step, predicate, d.oneOf("%i %next"), end)
	}
	return text.String()
}
