package compdb

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/backend"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/ir"
)

// backEnd runs the command's own compiler once more, with its instrumentation, as that takes stack too.
// It returns nil where llc must stand in.
func (c compilation) backEnd(module *ir.Module) ir.BackEnd {
	// For BPF, clang refuses the very frames that are to be reported.
	if c.gcc == nil && (c.isFrontEnd() || strings.HasPrefix(module.Triple, "bpf")) {
		return nil
	}
	return func(ctx context.Context) (*ir.Machine, error) {
		return inScratch(func(scratch string) (*ir.Machine, error) {
			switch {
			case c.gcc == nil:
				return c.clangFrames(ctx, scratch)
			case c.gcc.number("__GNUC__") < firstWithCallGraph:
				return c.oldGCCFrames(ctx, scratch, module)
			}
			return c.gccFrames(ctx, scratch, module)
		})
	}
}

const firstWithCallGraph = 10

// needsLinker matches the options that clang takes only with -flto.
var needsLinker = family(`-fsanitize=.*cfi.*`)

func (c compilation) clangFrames(ctx context.Context, scratch string) (*ir.Machine, error) {
	written := filepath.Join(scratch, "frames.mir")
	args, err := c.clangArguments(scratch, without(without(c.options, linkTime), needsLinker))
	if err == nil {
		_, _, err = c.clang(c.driver).run(ctx, "", slices.Concat(args, flatten(c.extra), quiet,
			[]string{"-fmodules-cache-path=" + scratch, "-mllvm", llvm.StopAfterFrames, "-S", "-o", written}, c.input())...)
	}
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(written)
	return backend.ReadMIR(string(text)), err
}

// runGCC compiles to frames.s in the scratch folder. GCC puts its other files beside that.
func (c compilation) runGCC(ctx context.Context, scratch string, args ...string) error {
	// Only the first header may be a precompiled one, and with one GCC crashes as it writes the call graph.
	empty := filepath.Join(scratch, "empty.h")
	if err := os.WriteFile(empty, nil, 0o600); err != nil {
		return err
	}
	options := slices.Concat([]option{{"-include", empty}}, without(having(c.options, target, source, instrumentation), linkTime), having(c.extra, source))
	_, _, err := c.run(ctx, "", slices.Concat(flatten(options), args, []string{"-w", "-fno-lto", "-S", "-o", filepath.Join(scratch, "frames.s")}, c.input())...)
	return err
}

func (c compilation) gccFrames(ctx context.Context, scratch string, module *ir.Module) (*ir.Machine, error) {
	machine, err := c.gccReport(ctx, scratch, module)
	// What a leaf keeps below the stack pointer is in none of GCC's figures.
	if err != nil || c.gcc.number("__x86_64__") == 0 || c.gcc.number("_WIN64") != 0 || has(c.gcc.options, family(`-mno-red-zone`)) {
		return machine, err
	}
	whole, err := c.gccReport(ctx, scratch, module, "-mno-red-zone")
	if err != nil {
		return nil, err
	}
	backend.AddRedZones(machine, whole)
	return machine, nil
}

func (c compilation) gccReport(ctx context.Context, scratch string, module *ir.Module, args ...string) (*ir.Machine, error) {
	err := c.runGCC(ctx, scratch, append(args, "-fcallgraph-info=su", "-fdump-ipa-cgraph="+filepath.Join(scratch, "frames.cgraph"))...)
	if err != nil {
		return nil, err
	}
	read := func(name string) string {
		text, failure := os.ReadFile(filepath.Join(scratch, name))
		err = errors.Join(err, failure)
		return string(text)
	}
	report := backend.GCCReport{Graph: read("frames.ci"), Symbols: read("frames.cgraph"), Assembly: read("frames.s")}
	return report.Machine(module), err
}

func (c compilation) oldGCCFrames(ctx context.Context, scratch string, module *ir.Module) (*ir.Machine, error) {
	if err := c.runGCC(ctx, scratch, "-fstack-usage"); err != nil {
		return nil, err
	}
	listing, err := backend.ReadListing(filepath.Join(scratch, "frames.su"))
	if err != nil {
		return nil, err
	}
	return listing.Machine(module)
}
