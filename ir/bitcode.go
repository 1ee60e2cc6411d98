package ir

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/parallel"
)

// chooser returns the llvm-dis for a module.
type chooser func(context.Context, llvm.Bitcode) (llvm.Tool, error)

func newestDisassembler(ctx context.Context, _ llvm.Bitcode) (llvm.Tool, error) {
	return llvm.Disassembler(ctx)
}

func ownDisassembler(ctx context.Context, part llvm.Bitcode) (llvm.Tool, error) {
	return llvm.ProducerOf(part).Disassembler(ctx)
}

func readBitcode(ctx context.Context, name, content string, embedded bool, choose chooser) ([]*Module, error) {
	parts, err := llvm.SplitBitcode(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	modules := make([]*Module, len(parts))
	err = parallel.Each(len(parts), func(i int) error {
		name := name
		if i > 0 {
			name = fmt.Sprintf("%s (module %d)", name, i+1)
		}
		const textPerByte = 9 // a little more than is usual
		text := incoming{name: name, expected: textPerByte * parts[i].Size()}
		tool, err := choose(ctx, parts[i])
		if err == nil {
			_, err = tool.Disassemble(ctx, parts[i], text.read)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		m, err := text.module()
		if err == nil {
			modules[i], m.Bitcode, m.Embedded, m.Content, m.disassembler, m.siblings = m, true, embedded, content, tool.Path, modules
		}
		return err
	})
	return slices.Clone(modules), err
}

// File returns the name of the file that holds the module.
func (m *Module) File() string {
	if !m.Bitcode {
		return m.Name
	}
	return regexp.MustCompile(` \(module \d+\)$`).ReplaceAllString(m.Name, "")
}

// AsWritten returns all the modules of m's file, each in the dialect of the LLVM that wrote it
// if that one's llvm-dis is on PATH. Reading gives the dialect of the newest, which older ones cannot take back.
func (m *Module) AsWritten(ctx context.Context) ([]*Module, error) {
	if !m.Bitcode {
		return []*Module{m}, nil
	}
	parts, _ := llvm.SplitBitcode(m.Content) // it was split when it was read
	for i, part := range parts {
		if own, err := ownDisassembler(ctx, part); err != nil || m.siblings == nil || m.siblings[i].disassembler != own.Path {
			return readBitcode(ctx, m.File(), m.Content, m.Embedded, ownDisassembler)
		}
	}
	return slices.Clone(m.siblings), ctx.Err()
}
