package compdb

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/kballard/go-shellquote"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/ir"
)

// Options change the commands of a database.
type Options struct {
	// Compiler is the clang to run. By default it is the command's own if that is one, else the newest on PATH.
	Compiler string   `json:"compiler,omitempty"`
	Extra    []string `json:"extra,omitempty"`
	// Remove holds arguments to leave out. A final * stands for any text.
	Remove []string `json:"remove,omitempty"`
	// StackUsage names .su files, and folders of them. With any, no compiler is asked for the frames of a module.
	StackUsage []string `json:"-"`
}

func (o Options) removes(arg string) bool {
	return slices.ContainsFunc(o.Remove, func(pattern string) bool {
		prefix, open := strings.CutSuffix(pattern, "*")
		return arg == pattern || open && strings.HasPrefix(arg, prefix)
	})
}

// compilation is a command that is ready to run again.
type compilation struct {
	invocation
	extra []option
	*toolchain
}

// Module compiles the command's file, with debug info, to a module that has the given name.
func (c Command) Module(ctx context.Context, name string, options Options) (*ir.Module, error) {
	job, err := c.prepare(ctx, options)
	if err != nil {
		return nil, err
	}
	text, err := inScratch(func(scratch string) (string, error) {
		text, _, err := job.emit(ctx, scratch)
		return text, err
	})
	if err != nil {
		return nil, err
	}
	module, err := ir.Parse(name, text)
	if err != nil {
		return nil, err
	}
	module.Content, module.BackEnd = text, job.backEnd(module)
	return module, nil
}

func (c Command) prepare(ctx context.Context, options Options) (job compilation, err error) {
	v, err := c.parse()
	if err != nil {
		return job, err
	}
	if name := program(v.words[0]); name == "cl" || strings.Contains(name, "clang-cl") {
		return job, fmt.Errorf("%s takes Microsoft's options, which irdl does not translate; configure the build with clang", name)
	}
	v.options = slices.DeleteFunc(v.options, func(o option) bool { return o.role() == output || slices.ContainsFunc(o, options.removes) })
	v.options = c.build.withHeadersAsText(v)
	job = compilation{invocation: v, extra: parseOptions(options.Extra)}
	if c.build == nil {
		job.extra = append(having(v.options, instrumentation), job.extra...)
	}
	job.toolchain, err = c.build.toolchain(ctx, v, options)
	return job, err
}

// emit returns the IR, and what clang has said.
func (c compilation) emit(ctx context.Context, scratch string, args ...string) (text, messages string, err error) {
	if err := c.requireSameMeaning(ctx, scratch); err != nil {
		return "", "", err
	}
	written := filepath.Join(scratch, "module.ll")
	if messages, err = c.runClang(ctx, scratch, append(args, "-emit-llvm", "-o", written)); err != nil {
		return "", "", err
	}
	content, err := os.ReadFile(written)
	if err != nil || len(content) == 0 {
		return "", "", fmt.Errorf("%s wrote no IR", c.clang(c.driver))
	}
	return unsafe.String(&content[0], len(content)), messages, nil // nothing else holds the bytes
}

func (c compilation) runClang(ctx context.Context, scratch string, last []string) (messages string, err error) {
	args, err := c.emitArguments(scratch)
	if err != nil {
		return "", err
	}
	if _, messages, err = c.clang(c.driver).run(ctx, "", slices.Concat(args, last, c.input())...); err != nil {
		return "", advise(err, messages)
	}
	return messages, nil
}

// quiet also lifts the errors that clang makes of old C by default, such as an implicit declaration.
var quiet = []string{"-Wno-everything", "-w", "-Qunused-arguments", "-fno-color-diagnostics", "-fno-crash-diagnostics"}

func (c compilation) emitArguments(scratch string) ([]string, error) {
	if c.isFrontEnd() {
		kept := without(having(c.options, target, source), family(`-discard-value-names -debug-info-kind=.*`))
		return slices.Concat(flatten(kept), flatten(c.extra), []string{"-debug-info-kind=standalone", "-dwarf-version=5", "-Wno-everything"}), nil
	}
	args, err := c.clangArguments(scratch, having(c.options, target, source, incidental))
	// zig cc, for one, has a sanitizer on by default.
	return slices.Concat(args, []string{"-g", "-fstandalone-debug", "-fno-discard-value-names", "-fno-sanitize=all"}, flatten(c.extra),
		quiet, []string{"-fmodules-cache-path=" + scratch, "-S"}), err
}

// clangArguments says to clang what some of the command's options say to its own compiler.
func (c compilation) clangArguments(scratch string, options []option) (args []string, err error) {
	var folders []string
	if c.gcc != nil {
		if folders, err = c.gcc.includeArguments(scratch); err != nil {
			return nil, err
		}
		options = c.gcc.withClangHeaders(c.directory, having(options, source))
	}
	for _, o := range options {
		if o.name() == "-include" { // the driver would take a NAME.gch that lies beside the header
			o = option{"-Xclang", o[0], "-Xclang", o[1]}
		}
		args = append(args, o...)
	}
	return slices.Concat(c.implied, args, folders), nil
}

var unknownArgument = lazy.Regexp(`error: unknown argument:? '([^']+)'`)

// advise says how to drop the options that a clang does not know.
func advise(err error, messages string) error {
	var flags []string
	for _, unknown := range unknownArgument().FindAllStringSubmatch(messages, -1) {
		flags = append(flags, "--remove-arg="+unknown[1])
	}
	if flags == nil {
		return err
	}
	return fmt.Errorf("%w\nnote: to go on without what it does not know, pass %s", err, shellquote.Join(flags...))
}

// findClang returns the path of the clang that stands in for another compiler.
func (o Options) findClang(ctx context.Context, other driver) (string, error) {
	switch {
	case o.Compiler == "":
		tool, err := llvm.Find(ctx, "clang")
		if err != nil {
			return "", fmt.Errorf("%s writes no IR, and there is %w", other, err)
		}
		return tool.Path, nil
	case filepath.Base(o.Compiler) != o.Compiler: // the command runs in another folder
		return filepath.Abs(o.Compiler)
	}
	return o.Compiler, nil
}
