package irdl

import (
	"context"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/emit"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
)

// Rewriter is checked rules that edit modules. It may work on many modules at once.
type Rewriter struct {
	passes []pass
}

// pass is a pack, or the caller's own rules.
type pass struct {
	name     string
	programs *Programs
	program  *Program // the one of programs that suits the module
	// inspect, if set, sees each stage before its edits are made, and may end the pass there.
	inspect func(db *Database, stage string, last bool) (stop bool, err error)
}

// NewRewriter is [RuleSet.Rewriter] for built-in packs and some files.
func NewRewriter(packs []string, files ...File) (*Rewriter, error) {
	set, err := NewRuleSet(Config{Files: files, Packs: packs})
	if err != nil {
		return nil, err
	}
	return set.Rewriter()
}

// Rewriter compiles the packs, which will run from left to right, and the files, whose own edits
// are made last. Every pack sees what the others and the files add to its open relations.
func (s *RuleSet) Rewriter() (*Rewriter, error) {
	var r Rewriter
	add := func(name string, input Input) error {
		programs, err := s.compile(input)
		r.passes = append(r.passes, pass{name: name, programs: programs})
		return err
	}
	for _, pack := range s.Packs {
		input := Input{Packs: []string{rules.PackageOf(pack.Name)}, Support: append(s.loadUsersPacks(), s.Files...)}
		if err := add(pack.Name, input); err != nil {
			return nil, err
		}
	}
	if len(s.Files) > 0 || len(s.Packs) == 0 {
		if err := add("", Input{Files: s.Files, Support: s.loadUsersPacks()}); err != nil {
			return nil, err
		}
	}
	return &r, nil
}

// Warnings returns those about the rules.
func (r *Rewriter) Warnings() diag.List {
	var warnings diag.List
	for _, p := range r.passes {
		warnings = append(warnings, p.programs.Warnings()...)
	}
	return warnings.Sorted()
}

// Rewrite makes all the edits that the rules derive, stage by stage. It writes no file.
// Bitcode is edited in the dialect of the LLVM that wrote it, and with any other modules of its file.
func (r *Rewriter) Rewrite(ctx context.Context, options Options, module *ir.Module) (*Rewritten, error) {
	modules, err := module.AsWritten(ctx)
	if err != nil {
		return nil, err
	}
	var result Rewritten
	outputs := make([]*emit.Module, len(modules))
	for i, module := range modules {
		edited, err := r.edit(ctx, options, module)
		if err != nil {
			return nil, err
		}
		outputs[i] = &emit.Module{Input: module, Text: edited.Text, Unverifiable: edited.Unverifiable}
		result.Warnings = append(result.Warnings, edited.Warnings...)
	}
	result.file = emit.NewFile(ctx, outputs)
	result.Input, result.Text, result.Unverifiable = modules[0], outputs[0].Text, outputs[0].Unverifiable
	result.Warnings = result.Warnings.Sorted()
	return &result, ctx.Err()
}
