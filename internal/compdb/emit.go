package compdb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/ir"
)

// Options change the commands of a database.
type Options struct {
	// Compiler is the clang to run. By default it is the command's own if that is one, else the newest on PATH.
	Compiler string
	Extra    []string
	// Remove holds arguments to leave out. A final * stands for any text.
	Remove []string
}

func (o Options) removes(arg string) bool {
	return slices.ContainsFunc(o.Remove, func(pattern string) bool {
		prefix, open := strings.CutSuffix(pattern, "*")
		return arg == pattern || open && strings.HasPrefix(arg, prefix)
	})
}

// Module compiles the command's file, with debug info, to a module that has the given name.
func (c Command) Module(ctx context.Context, name string, options Options) (*ir.Module, error) {
	words, err := c.words()
	if err != nil {
		return nil, err
	}
	compiler, args, err := options.compiler(ctx, words)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "irdl-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if scratch, err = filepath.Abs(scratch); err != nil {
		return nil, err
	}
	output := filepath.Join(scratch, "module.ll")
	args = addOptions(slices.DeleteFunc(withoutOutputs(args), options.removes), slices.Concat(
		[]string{"-g", "-fno-discard-value-names", "-Wno-everything", "-Qunused-arguments"}, options.Extra,
		[]string{"-fno-color-diagnostics", "-fno-crash-diagnostics", "-fmodules-cache-path=" + scratch, "-S", "-emit-llvm", "-o", output})...)
	command := exec.CommandContext(ctx, compiler, args...)
	command.Dir, command.WaitDelay = c.Directory, time.Second
	if messages, err := command.CombinedOutput(); err != nil {
		return nil, failure(filepath.Base(compiler), err, string(messages))
	}
	file, err := os.Open(output)
	if err != nil {
		return nil, fmt.Errorf("%s wrote no IR", filepath.Base(compiler))
	}
	defer func() { _ = file.Close() }()
	return ir.Read(ctx, name, file)
}

// failure quotes a compiler, and says how to drop the options of GCC's that it does not know.
func failure(compiler string, err error, messages string) error {
	text := strings.TrimSpace(fmt.Sprintf("%s failed (%v)\n%s", compiler, err, llvm.Excerpt(messages)))
	var flags []string
	for _, unknown := range regexp.MustCompile(`error: unknown argument:? '([^']+)'`).FindAllStringSubmatch(messages, -1) {
		flags = append(flags, "--remove-arg="+unknown[1])
	}
	if flags != nil {
		text += "\nnote: to go on without what it does not know, pass " + shellquote.Join(flags...)
	}
	return errors.New(text)
}

var launchers = []string{"ccache", "sccache", "distcc", "icecc", "buildcache"}

// compiler returns the clang that stands for a command's compiler, and its arguments.
func (o Options) compiler(ctx context.Context, words []string) (path string, args []string, err error) {
	program := func(word string) string { return strings.TrimSuffix(filepath.Base(word), ".exe") }
	for len(words) > 0 && slices.Contains(launchers, program(words[0])) {
		words = words[1:]
	}
	if len(words) == 0 {
		return "", nil, errors.New("its command names no compiler")
	}
	name := program(words[0])
	if name == "cl" || strings.Contains(name, "clang-cl") {
		return "", nil, fmt.Errorf("%s takes Microsoft's options, which irdl does not translate; configure the build with clang", name)
	}
	if o.Compiler == "" && strings.Contains(name, "clang") {
		return words[0], words[1:], nil
	}
	if path = o.Compiler; path == "" {
		tool, err := llvm.Find(ctx, "clang")
		if err != nil {
			return "", nil, fmt.Errorf("%s writes no IR, and there is %w", name, err)
		}
		path = tool.Path
	} else if filepath.Base(path) != path { // the command runs in another folder
		path, err = filepath.Abs(path)
	}
	return path, append(impliedOptions(name), words[1:]...), err
}

// impliedOptions returns what a compiler's name says, as arm-none-eabi-g++ does of its target and language.
func impliedOptions(name string) (options []string) {
	if match := regexp.MustCompile(`^(.+?)-(gcc|cc|clang|g\+\+|c\+\+|clang\+\+)(-[\d.]+)?$`).FindStringSubmatch(name); match != nil {
		options = append(options, "--target="+match[1])
	}
	if strings.Contains(name, "++") {
		options = append(options, "--driver-mode=g++")
	}
	return options
}
