package dbg_test

import (
	"regexp"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

func TestDbgComparesBuilds(t *testing.T) {
	t.Parallel()
	const lost, lostLines = "lost(Before, Function, Name)", `dbg.lost_line("before", "after", _, Line)`
	build := func(level string) string {
		return llvmtest.Run(t, "clang", "", level, "-g", "-S", "-emit-llvm", "-o-", "testdata/builds.c")
	}
	plain, optimised := build("-O0"), build("-O2")

	// The load is dead, and twice is inlined. never_called has no code left in which to miss its parameter.
	s := packtest.LoadBuilds(t, plain, optimised, views)
	s.Expect(lost, packtest.Expected{"before | after:@run | unread": true})
	s.Expect(lostLines, packtest.Expected{"5": true, "9": true, "13": true, "14": true})

	s = packtest.LoadBuilds(t, optimised, optimised, views)
	s.Expect(lost, packtest.Expected{})
	s.Expect(lostLines, packtest.Expected{})

	s = packtest.LoadBuilds(t, optimised, regexp.MustCompile(`#dbg_value\(i32 %\w+`).ReplaceAllString(optimised, "#dbg_value(i32 poison"), views)
	s.Expect(lost, packtest.Expected{"before | after:@run | mode": true, "before | after:@run | first": true, "before | after:@run | kept": true})
}
