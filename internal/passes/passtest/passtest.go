// Package passtest lets tests compile a program, rewrite it and run what comes of that.
package passtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

// Parse reads the text of a module.
func Parse(tb testing.TB, name, text string) *ir.Module {
	tb.Helper()
	module, err := ir.Parse(name, text)
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

// Compile returns the module of each source file.
func Compile(tb testing.TB, sources []string, flags ...string) (modules []*ir.Module) {
	tb.Helper()
	for _, source := range sources {
		modules = append(modules, Parse(tb, source+".ll", llvmtest.Run(tb, "clang", "", slices.Concat(flags, []string{"-S", "-emit-llvm", "-o-", source})...)))
	}
	return modules
}

// Rewrite edits some modules as a whole program.
func Rewrite(tb testing.TB, modules []*ir.Module, config irdl.Config) (edited []*ir.Module) {
	tb.Helper()
	config.WholeProgram = true
	set, err := irdl.NewRuleSet(config)
	if err != nil {
		tb.Fatal(err)
	}
	rewriter, err := set.Rewriter()
	if err != nil {
		tb.Fatal(err)
	}
	results, err := rewriter.RewriteProgram(tb.Context(), irdl.Options{}, modules)
	if err != nil {
		tb.Fatal(err)
	}
	for _, result := range results {
		edited = append(edited, Parse(tb, result.Input.Name, result.Text))
	}
	return edited
}

// Save writes some modules to files, and returns their paths.
func Save(tb testing.TB, modules []*ir.Module) (paths []string) {
	tb.Helper()
	folder := tb.TempDir()
	for i, module := range modules {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(i, ".ll")))
		if err := os.WriteFile(paths[i], []byte(module.Text), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return paths
}

// Link returns the path of a program that is made of some modules and the C++ library.
func Link(tb testing.TB, modules []*ir.Module, flags ...string) string {
	tb.Helper()
	program := filepath.Join(tb.TempDir(), "program")
	llvmtest.Run(tb, "clang", "", slices.Concat([]string{"--driver-mode=g++", "-o", program}, Save(tb, modules), flags)...)
	return program
}

// Output runs a program, which must succeed, and returns what it prints.
func Output(tb testing.TB, program string) string {
	tb.Helper()
	output, err := exec.CommandContext(tb.Context(), program).CombinedOutput()
	if err != nil {
		tb.Fatalf("%v, after:\n%s", err, output)
	}
	return string(output)
}
