package llvm

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/diag"
)

const (
	// Without this flag LLVM drops invalid debug info, warns and succeeds.
	keepDebugInfo = "-disable-auto-upgrade-debug-info"
	// Without this flag LLVM spends an eighth of its time to record the order in which the text happened to use each value.
	forgetUseOrder = "-preserve-bc-uselistorder=false"
	summaryOnly    = "-print-thinlto-index-only"
)

// optionalFlags are left out for a release that does not know them.
var optionalFlags = []string{keepDebugInfo, forgetUseOrder, summaryOnly}

// Disassembler returns the newest llvm-dis. Its Version is not set if there is no other to choose from.
func Disassembler(ctx context.Context) (Tool, error) {
	if tool, ok := onlyOne("llvm-dis"); ok {
		return tool, nil
	}
	tool, err := Find(ctx, "llvm-dis")
	if err != nil {
		return tool, fmt.Errorf("reading bitcode needs llvm-dis: %w", err)
	}
	return tool, nil
}

// Disassembler returns the producer's own llvm-dis, or else the newest.
func (p Producer) Disassembler(ctx context.Context) (Tool, error) {
	if _, ok := onlyOne("llvm-dis"); !ok {
		if own, err := p.Find(ctx, "llvm-dis"); err == nil {
			return own, nil
		}
	}
	return Disassembler(ctx)
}

// Disassemble turns one module into text, which read takes and returns. The tool is an llvm-dis.
func (t Tool) Disassemble(ctx context.Context, bitcode Bitcode, read Reader) (string, error) {
	text, err := t.convert(ctx, bitcode.pieces(), read)
	switch {
	case err != nil && ctx.Err() == nil:
		return "", fmt.Errorf("%w\nthe bitcode is damaged, or newer than LLVM %d: "+
			"put the llvm-dis of the compiler that wrote it on PATH, or have that compiler write text", err, t.version(ctx))
	case err == nil && len(text) == 0:
		return "", fmt.Errorf("%s wrote nothing", filepath.Base(t.Path))
	}
	return text, err
}

// DropCopies turns the available_externally definitions of a text into declarations. The tool is an opt.
func (t Tool) DropCopies(ctx context.Context, text Text) (string, error) {
	return t.convert(ctx, text, readAll, "-S", "-passes=elim-avail-extern")
}

// RunPasses runs a pipeline of passes on a text. The tool is an opt.
func (t Tool) RunPasses(ctx context.Context, text, pipeline string) (string, error) {
	return t.convert(ctx, Text{text}, readAll, "-S", "-passes="+pipeline)
}

// unknownFlags holds each tool's path with a flag that it has refused.
var unknownFlags sync.Map

// filterArguments returns all those of a conversion.
func (t Tool) filterArguments(args []string) []string {
	const lastWithoutKeeping = 14
	return slices.DeleteFunc(slices.Concat([]string{keepDebugInfo}, args, []string{"-o", "-"}), func(arg string) bool {
		_, unknown := unknownFlags.Load([2]string{t.Path, arg})
		return unknown || arg == keepDebugInfo && 0 < t.Version && t.Version <= lastWithoutKeeping
	})
}

// convert runs a tool as a filter. Invalid debug info is an error.
func (t Tool) convert(ctx context.Context, input Text, read Reader, args ...string) (string, error) {
	all := t.filterArguments(args)
	output, messages, err := t.run(ctx, input, read, all...)
	for _, flag := range optionalFlags {
		if err != nil && slices.Contains(all, flag) && strings.Contains(messages, "Unknown command line argument '"+flag+"'") {
			unknownFlags.Store([2]string{t.Path, flag}, true)
			return t.convert(ctx, input, read, args...)
		}
	}
	if err == nil && strings.Contains(messages, "ignoring") && strings.Contains(messages, "debug info") {
		err = errors.New("invalid debug info")
	}
	return output, t.rejection(ctx, err, messages)
}

// rejection explains the error of a run, if there is one.
func (t Tool) rejection(ctx context.Context, err error, messages string) error {
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("%s rejects the module (%w):\n%s", filepath.Base(t.Path), err, Excerpt(messages))
}

// Excerpt keeps the start of a tool's messages, as the verifier repeats itself for each use.
func Excerpt(messages string) string {
	const maxLines = 20
	lines := strings.SplitN(strings.TrimSpace(messages), "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "..."
	}
	return diag.Printable(strings.Join(lines, "\n"))
}

// Index gives an archive that has no symbol table one. The tool is an llvm-ar.
func (t Tool) Index(ctx context.Context, archive string) error {
	_, messages, err := t.run(ctx, nil, readAll, "sD", archive)
	if err == nil && messages != "" { // it warns of a member whose symbols it leaves out
		err = errors.New("it warns")
	}
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("%s fails (%w):\n%s", filepath.Base(t.Path), err, Excerpt(messages))
}
