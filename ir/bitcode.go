package ir

import (
	"context"
	"fmt"
	"regexp"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/parallel"
)

type disassembler func(context.Context, llvm.Bitcode) (string, error)

func readBitcode(ctx context.Context, name, content string, disassemble disassembler) ([]*Module, error) {
	parts, err := llvm.SplitBitcode(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	modules := make([]*Module, len(parts))
	return modules, parallel.Each(len(parts), func(i int) error {
		name := name
		if i > 0 {
			name = fmt.Sprintf("%s (module %d)", name, i+1)
		}
		text, err := disassemble(ctx, parts[i])
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if modules[i], err = Parse(name, text); err == nil {
			modules[i].Bitcode, modules[i].Content = true, content
		}
		return err
	})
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
	if newest, err := llvm.Find(ctx, "llvm-dis"); err == nil && len(parts) == 1 {
		if own, err := llvm.ProducerOf(parts[0]).Find(ctx, "llvm-dis"); err != nil || own == newest {
			return []*Module{m}, ctx.Err()
		}
	}
	return readBitcode(ctx, m.File(), m.Content, func(ctx context.Context, part llvm.Bitcode) (string, error) {
		if own, err := llvm.ProducerOf(part).Find(ctx, "llvm-dis"); err == nil {
			return own.Disassemble(ctx, part)
		}
		return llvm.Disassemble(ctx, part)
	})
}
