package packtest

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl/ir"
)

// ReadFile returns the text of a file.
func ReadFile(tb testing.TB, path string) string {
	tb.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

// Parse reads a module that must be well formed.
func Parse(tb testing.TB, name, text string) *ir.Module {
	tb.Helper()
	module, err := ir.Parse(name, text)
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

// Repeat joins the text for each number from 0 up to n.
func Repeat(n int, text func(i int) string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(text(i))
	}
	return out.String()
}

var (
	debugRecord    = regexp.MustCompile(`#dbg_(\w+)\((.*), (!\d+)\)`)
	recordArgument = regexp.MustCompile(`(!\w+\([^)]*\)|[^, ][^,]*)`)
)

// AsIntrinsics writes debug records as calls.
func AsIntrinsics(text string) string {
	return debugRecord.ReplaceAllStringFunc(text, func(line string) string {
		parts := debugRecord.FindStringSubmatch(line)
		return fmt.Sprintf("call void @llvm.dbg.%s(%s), !dbg %s", parts[1], recordArgument.ReplaceAllString(parts[2], "metadata $1"), parts[3])
	})
}
