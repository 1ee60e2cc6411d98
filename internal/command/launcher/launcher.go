// Package launcher runs a compiler so that rules edit its IR, and so that it otherwise does what it does alone.
//
// clang runs as far as the IR, and again from there. Without edits, the debug info of an object may then list a variable's
// places differently. A source is compiled once more if the back end has something to report, so that the report names
// the source, and if there are no edits but the output would show the stop. Edits to optimised IR are refused with
// -ffat-lto-objects, -fembed-bitcode and -fthin-link-bitcode, whose second output would lack them.
//
// rustc builds each crate whole, without its incremental cache. The codegen units that get edits are then compiled by llc,
// and the rlib is remade or the program linked again. So a program must also link without the edits of its last crate.
// If rules edit a unit's unoptimised IR, all units of the crate are optimised again, each alone. With LTO the edits are made once,
// in the program's optimised IR, which includes what it uses of the standard library. Refused are -C rpath, --emit of code,
// -C linker-plugin-lto for a program, and LTO with rules for unoptimised IR.
package launcher

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/rustc"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/ir"
)

// Launcher runs one command.
type Launcher struct {
	// Rules waits for them. It is not called for a command that compiles nothing.
	Rules   func() (*Rules, error)
	Options irdl.Options
	// Variable, if set, names the one in the environment that chose the rules.
	Variable string
}

// Rules are those of a build.
type Rules struct {
	// Early edits unoptimised IR, and Late optimised IR. Either may be nil.
	Early, Late *irdl.Rewriter
	// Files holds the paths of their files, and of the folders in which a new file would add to them.
	Files []string
}

// Status is the error of a compiler that has failed, and has said why.
type Status int

func (s Status) Error() string { return fmt.Sprint("exit status ", int(s)) }

func isStatus(err error) bool {
	_, ok := errors.AsType[Status](err)
	return ok
}

// Run runs a compiler's command line.
func (l Launcher) Run(ctx context.Context, command []string) error {
	if rustc.CompilerWords(command) > 0 {
		return l.runRustc(ctx, command)
	}
	return l.runClang(ctx, command)
}

// rewrite edits a module, once LLVM has run the passes that the rules ask for. It returns nil if they edit nothing.
// The result is not checked yet.
func (l Launcher) rewrite(ctx context.Context, rules *irdl.Rewriter, module *ir.Module, warn func(diag.List)) (*irdl.Rewritten, error) {
	pipeline, err := rules.Preparation(ctx, l.Options, module)
	if err != nil {
		return nil, err
	}
	if pipeline != "" {
		if module, err = runPasses(ctx, module, pipeline); err != nil {
			return nil, fmt.Errorf("cannot run the passes of edit.prepare: %w", err)
		}
	}
	result, err := rules.Rewrite(ctx, l.Options, module)
	if err != nil {
		return nil, err
	}
	if warn(result.Warnings); !result.Changed() {
		return nil, nil
	}
	if len(result.Unverifiable) > 0 {
		return nil, errors.New("the compiler cannot read what the rules make: " + strings.Join(result.Unverifiable, "; "))
	}
	return result, nil
}

func runPasses(ctx context.Context, module *ir.Module, pipeline string) (*ir.Module, error) {
	if module.Bitcode {
		return nil, errors.New("an object for LTO can only be prepared before it is optimised")
	}
	opt, err := toolOf(ctx, module, "opt")
	if err != nil {
		return nil, err
	}
	text, err := opt.RunPasses(ctx, module.Text, pipeline)
	if err != nil {
		return nil, err
	}
	return ir.Parse(module.Name, text)
}

// toolOf returns a tool of the LLVM that wrote a module, or the newest if that is not known.
func toolOf(ctx context.Context, module *ir.Module, name string) (llvm.Tool, error) {
	producer := llvm.NamedProducer(module.Compilers())
	if producer.Version == 0 {
		return llvm.Find(ctx, name)
	}
	tool, err := producer.Find(ctx, name)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s needs %s of LLVM %d on PATH", producer, name, producer.Version)
	}
	return tool, err
}

// readModule reads a file in the dialect of its producer, and returns its first module.
func readModule(ctx context.Context, name, path string) (*ir.Module, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	modules, err := ir.ReadAsWritten(ctx, name, file)
	if err != nil {
		return nil, err
	}
	return modules[0], nil
}

func warningsText(warnings diag.List) string {
	if len(warnings) == 0 {
		return ""
	}
	return warnings.Error() + "\n"
}
