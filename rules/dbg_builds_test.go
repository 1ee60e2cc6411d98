package rules_test

import (
	"regexp"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

func twoBuilds(t *testing.T, before, after string) subject {
	t.Helper()
	var modules []*ir.Module
	for _, build := range [][2]string{{"before", before}, {"after", after}} {
		module, err := ir.Parse(build[0], build[1])
		if err != nil {
			t.Fatal(err)
		}
		modules = append(modules, module)
	}
	return subject{T: t, db: irdl.NewDatabase(irdl.Options{}, modules...)}
}

func TestDbgComparesBuilds(t *testing.T) {
	t.Parallel()
	const lost, lostLines = "lost(Before, Function, Name)", `dbg.lost_line("before", "after", _, Line)`
	build := func(level string) string {
		return llvmtest.Run(t, "clang", "", level, "-g", "-S", "-emit-llvm", "-o-", "dbg/testdata/builds.c")
	}
	plain, optimised := build("-O0"), build("-O2")

	// The load is dead, and twice is inlined. never_called has no code left in which to miss its parameter.
	s := twoBuilds(t, plain, optimised)
	s.expect(lost, rowSet{"before | after:@run | unread": true})
	s.expect(lostLines, rowSet{"5": true, "9": true, "13": true, "14": true})

	s = twoBuilds(t, optimised, optimised)
	s.expect(lost, rowSet{})
	s.expect(lostLines, rowSet{})

	s = twoBuilds(t, optimised, regexp.MustCompile(`#dbg_value\(i32 %\w+`).ReplaceAllString(optimised, "#dbg_value(i32 poison"))
	s.expect(lost, rowSet{"before | after:@run | mode": true, "before | after:@run | first": true, "before | after:@run | kept": true})
}
