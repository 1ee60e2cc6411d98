package ir_test

import (
	"fmt"
	"strings"
	"testing"
)

// numbered repeats a format, whose argument counts from 0.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// BenchmarkGrowth shows that the cost of a byte stays level as a module grows in any one way.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct {
		name string
		text func(count int) string
	}{
		{"functions", func(n int) string {
			return numbered(n, "define i32 @f%d(i32 noundef %%0) {\n  %%2 = add nsw i32 %%0, 1\n  ret i32 %%2\n}\n")
		}},
		{"variables", func(n int) string {
			return numbered(n, "@g%d = global { ptr, i32 } { ptr @g%[1]d, i32 %[1]d }, align 8\n")
		}},
		{"types", func(n int) string { return numbered(n, `%%"ns::T.%d" = type { i32, [%[1]d x i8] }`+"\n") }},
		{"blocks", func(n int) string { return largeFunction("f", n) }},
		{"table", func(n int) string {
			return fmt.Sprintf("@t = constant [%d x i32] [%si32 0]", n+1, numbered(n, "i32 %d, "))
		}},
		{"fields", func(n int) string {
			return "%S = type { i8" + strings.Repeat(", i32", n) + " }\ndefine void @f(%S %s, %S* %p) {\n" +
				numbered(n, "  extractvalue %%S %%s, %d\n  getelementptr %%S, %%S* %%p, i32 0, i32 %[1]d\n") + "  ret void\n}"
		}},
	} {
		for _, count := range []int{10, 1000, 100_000} {
			b.Run(fmt.Sprint(shape.name, "/", count), func(b *testing.B) {
				text := shape.text(count)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if err := decodeAll("a.ll", text); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
