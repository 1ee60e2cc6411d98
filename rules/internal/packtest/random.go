package packtest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
)

var seeds = flag.Int("seeds", 150, "how many random functions to test on")

const variables = 4

// RandomModule returns unoptimised functions of type void(i32), whose control flow is any graph.
// Their locals are all initialised. They pass values to "i32 @observe(i32)", in calls with named results,
// and take input from "i32 @input()". Each block but the entry starts with a call of "void @enter()".
func RandomModule() string {
	var text strings.Builder
	for seed := range *seeds {
		writer := functionWriter{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), text: &text}
		writer.function(seed)
	}
	return text.String() + "declare i32 @observe(i32)\ndeclare i32 @input()\ndeclare void @enter()\n"
}

type functionWriter struct {
	*rand.Rand
	text          *strings.Builder
	names, blocks int
}

func (w *functionWriter) line(format string, args ...any) { fmt.Fprintf(w.text, format+"\n", args...) }

func (w *functionWriter) value(format string, args ...any) string {
	w.names++
	w.line("  %%n%d = %s", w.names, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%n%d", w.names)
}

func (w *functionWriter) oneOf(words string) string {
	options := strings.Fields(words)
	return options[w.IntN(len(options))]
}

func (w *functionWriter) function(seed int) {
	w.blocks = 2 + w.IntN(12)
	w.line("define void @f%d(i32 %%argument) {\nentry:", seed)
	for variable := range variables {
		w.line("  %%v%d = alloca i32\n  store i32 %s, ptr %%v%[1]d", variable, w.oneOf("0 1 2 -1 %argument"))
	}
	w.line("  %%holder = alloca ptr\n  store ptr %%v0, ptr %%holder")
	w.line("  br label %%b0")
	for block := range w.blocks {
		w.line("b%d:\n  call void @enter()", block)
		for range w.IntN(3) {
			w.line("  store i32 %s, ptr %s", w.expression(), w.address())
			w.value("call i32 @observe(i32 %s)", w.load())
		}
		w.value("call i32 @observe(i32 %s)", w.load())
		w.terminator(block)
	}
	w.line("b%d:\n  ret void\n}", w.blocks)
}

func (w *functionWriter) address() string {
	if w.IntN(10) == 0 {
		return w.value("load ptr, ptr %%holder")
	}
	return fmt.Sprintf("%%v%d", w.IntN(variables))
}

func (w *functionWriter) load() string { return w.value("load i32, ptr %s", w.address()) }

func (w *functionWriter) operand() string {
	if w.IntN(3) == 0 {
		return w.oneOf("0 1 2 -1")
	}
	return w.load()
}

func (w *functionWriter) expression() string {
	switch w.IntN(6) {
	case 0:
		return w.value("call i32 @input()")
	case 1:
		return w.value("%s i32 %s, %s", w.oneOf("add sub mul and or xor"), w.load(), w.operand())
	case 2:
		return w.value("select i1 %s, i32 %s, i32 %s", w.condition(), w.operand(), w.operand())
	case 3:
		return w.value("zext i1 %s to i32", w.condition())
	}
	return w.operand()
}

func (w *functionWriter) condition() string {
	switch w.IntN(10) {
	case 0:
		return w.value("%s i1 %s, %s", w.oneOf("and or"), w.condition(), w.condition())
	case 1:
		return w.value("xor i1 %s, true", w.condition())
	case 2:
		return w.value("select i1 %s, i1 %s, i1 %s", w.condition(), w.condition(), w.oneOf("true false"))
	}
	return w.value("icmp %s i32 %s, %s", w.oneOf("eq ne eq ne slt sle sgt sge ult ule ugt uge"), w.load(), w.operand())
}

func (w *functionWriter) terminator(block int) {
	target := func() int { return w.IntN(w.blocks + 1) }
	switch w.IntN(6) {
	case 0:
		w.line("  br label %%b%d", max(target(), block+1))
	case 1:
		w.line("  switch i32 %s, label %%b%d [i32 0, label %%b%d i32 1, label %%b%d]", w.load(), block+1, target(), target())
	default:
		w.line("  br i1 %s, label %%b%d, label %%b%d", w.condition(), block+1, target())
	}
}
