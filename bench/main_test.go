package main

import (
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// TestEveryBenchmarkRuns keeps the table of cases in step with the command and with opt.
func TestEveryBenchmarkRuns(t *testing.T) {
	s := settings{opt: llvmtest.Tool(t, "opt"), runs: 1}
	if err := s.run([]string{"../testdata/example.ll"}); err != nil {
		t.Fatal(err)
	}
}
