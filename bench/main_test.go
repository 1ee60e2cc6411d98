package main

import (
	"testing"

	"github.com/irdl/irdl/bench/internal/measure"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// TestEveryBenchmarkRuns keeps the table of cases in step with irdl and with opt.
func TestEveryBenchmarkRuns(t *testing.T) {
	opt := llvmtest.Tool(t, "opt")
	irdl, err := measure.Build("cmd/irdl", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range []settings{{program: irdl, via: viaCommand, bitcode: true}, {program: irdl, via: viaREPL}, {program: irdl, via: viaREPL, points: true}, {via: viaAPI},
		{program: irdl, via: viaCommand, start: true}} {
		s.opt, s.runs = opt, 1
		if err := s.run([]string{"../testdata/example.ll"}); err != nil {
			t.Error(err)
		}
	}
}
