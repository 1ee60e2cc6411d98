package irdl

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/emit"
	"github.com/irdl/irdl/internal/link"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/internal/passes"
	"github.com/irdl/irdl/internal/safefile"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
)

// Rewriter is checked rules that edit modules. It may work on many modules at once.
type Rewriter struct {
	passes passes.Sequence
	// unchecked leaves Rewritten.Check to the caller.
	unchecked bool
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
	sequence, err := s.sequence()
	if err != nil {
		return nil, err
	}
	sequence.Prepare()
	return &Rewriter{passes: sequence}, nil
}

func (s *RuleSet) sequence() (sequence passes.Sequence, err error) {
	add := func(name string, input Input) error {
		program, err := s.compile(input)
		if err != nil {
			return err
		}
		sequence = append(sequence, passes.Pass{Name: name, Rules: program.variant})
		return program.Warnings().Slips() // they would keep the rules from acting
	}
	for _, pack := range s.Packs {
		input := Input{Packs: []string{rules.PackageOf(pack.Name)}, Files: s.flags, Support: append(s.loadUsersPacks(), s.Files...)}
		if err := add(pack.Name, input); err != nil {
			return nil, err
		}
	}
	if len(s.Files) > 0 || len(s.Packs) == 0 {
		if err := add("", Input{Files: slices.Concat(s.Files, s.flags), Support: s.loadUsersPacks()}); err != nil {
			return nil, err
		}
	}
	return sequence, nil
}

// Warnings returns those about the rules.
func (r *Rewriter) Warnings() diag.List {
	var warnings diag.List
	for _, p := range r.passes {
		warnings = append(warnings, p.Rules.Program.Warnings()...)
	}
	return warnings.Sorted()
}

// Rewrite makes all the edits that the rules derive, stage by stage. It writes no file.
// Bitcode is edited in the dialect of the LLVM that wrote it, and with any other modules of its file.
func (r *Rewriter) Rewrite(ctx context.Context, options Options, module *ir.Module) (*Rewritten, error) {
	return r.RewriteFor(ctx, options, module, "")
}

// RewriteFor is Rewrite for a caller that will give a path to [Rewritten.WriteFile]. If that takes bitcode,
// the assembler starts at once, and works while the result is checked.
func (r *Rewriter) RewriteFor(ctx context.Context, options Options, module *ir.Module, path string) (*Rewritten, error) {
	const leastForStandby = 256 << 10 // a smaller text is edited in less time than the assembler takes to start
	modules, err := module.AsWritten(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	assemble, standby := path != "" && takesBitcode(path, modules[0]), &llvm.Standby{}
	if assemble && len(modules[0].Text) >= leastForStandby {
		standby = emit.StartAssembler(ctx, modules[0])
		defer standby.Dismiss()
	}
	var result Rewritten
	outputs := make([]*emit.Module, len(modules))
	for i, module := range modules {
		edited, err := r.passes.Edit(ctx, options, module)
		if err != nil {
			return nil, err
		}
		outputs[i] = emitted(edited)
		outputs[i].Standby = standby
		result.Warnings, result.checks = append(result.Warnings, edited.Warnings...), append(result.checks, edited.Check)
	}
	var emitting sync.WaitGroup
	emitting.Go(func() {
		if result.file = emit.NewFile(ctx, outputs); assemble {
			result.file.Assemble(ctx)
		}
	})
	if !r.unchecked {
		if err := result.Check(ctx); err != nil {
			cancel()
			emitting.Wait()
			return nil, err
		}
	}
	emitting.Wait()
	result.Input, result.Text, result.Unverifiable = modules[0], outputs[0].Text, outputs[0].Unverifiable
	result.Warnings = result.Warnings.Sorted()
	return &result, ctx.Err()
}

func emitted(edited *passes.Result) *emit.Module {
	return &emit.Module{Input: edited.Input, Text: edited.Text, Unverifiable: edited.Unverifiable, Output: edited.Output, Harmless: edited.Harmless}
}

// RewriteProgram is Rewrite for the files of one program, whose modules the rules see together and linked.
// It gives the outcome for each file, and all the warnings with the first.
func (r *Rewriter) RewriteProgram(ctx context.Context, options Options, files []*ir.Module) ([]*Rewritten, error) {
	byFile := make([][]*ir.Module, len(files))
	err := parallel.Each(len(files), func(i int) (err error) {
		byFile[i], err = files[i].AsWritten(ctx)
		return err
	})
	modules := slices.Concat(byFile...)
	if err != nil || len(modules) == 0 {
		return nil, err
	}
	if err := link.RequireOneProgram(modules); err != nil {
		return nil, err
	}
	edited, err := r.passes.EditProgram(ctx, options, modules)
	if err != nil {
		return nil, err
	}
	if err := parallel.Each(len(edited), func(i int) error { return edited[i].Check(ctx) }); err != nil {
		return nil, err
	}
	results, outputs := make([]*Rewritten, len(files)), make([][]*emit.Module, len(files))
	for i := range files {
		results[i] = &Rewritten{Input: edited[0].Input, Unverifiable: edited[0].Unverifiable, Warnings: edited[0].Warnings}
		for range byFile[i] {
			outputs[i], edited = append(outputs[i], emitted(edited[0])), edited[1:]
		}
	}
	return results, parallel.Each(len(files), func(i int) error {
		results[i].file = emit.NewFile(ctx, outputs[i])
		results[i].Text = outputs[i][0].Text
		return ctx.Err()
	})
}

// OpenToRewrite is [OpenModules] for [Rewriter.Rewrite], and gives the file's first module.
// It reads bitcode in the dialect that will be edited, so that this need not be read again.
func OpenToRewrite(ctx context.Context, path string) (*ir.Module, error) {
	name, file := "<stdin>", os.Stdin
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = opened.Close() }()
		name, file = path, opened
	}
	modules, err := ir.ReadAsWritten(ctx, name, file)
	if err != nil {
		return nil, err
	}
	return modules[0], nil
}

// Rewritten is the outcome of a rewrite. Input and Text are those of the file's first module.
type Rewritten struct {
	Input *ir.Module
	Text  string
	// Unverifiable holds the rules' reasons why current LLVM cannot read Text.
	Unverifiable []string
	Warnings     diag.List

	file   *emit.File
	checks []func(context.Context) error // those that are still to be made
}

// output returns the modules of the file, with any change that the caller has made to Text.
func (r *Rewritten) output() *emit.File {
	r.file.Modules[0].Text = r.Text
	return r.file
}

// Changed reports whether the edits changed any module of the file.
func (r *Rewritten) Changed() bool { return r.output().Changed() }

// Diff returns the changes as a unified diff, which is empty if there are none.
func (r *Rewritten) Diff() (changes []byte) {
	for _, module := range r.output().Modules {
		name := module.Input.Name
		if diag.Printable(name) != name || strings.ContainsAny(name, "\t\n") {
			name = strconv.Quote(name)
		}
		changes = append(changes, diff.Diff(name, []byte(module.Input.Text), name, []byte(module.Text))...)
	}
	return changes
}

// Verify runs the verifier of the LLVM on PATH that is closest to the input's. Invalid debug info is an error.
func (r *Rewritten) Verify(ctx context.Context) error { return r.output().Verify(ctx) }

// Bitcode verifies the modules and assembles them, in a form that the input's toolchain reads.
func (r *Rewritten) Bitcode(ctx context.Context) ([]byte, error) {
	content, err := r.output().Bitcode(ctx)
	if err != nil {
		return nil, err
	}
	return []byte(content), nil
}

// WriteText writes Text, unless that is not the whole file or the input's toolchain could not use it.
func (r *Rewritten) WriteText(w io.Writer) error {
	text, err := r.output().Text()
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}

// WriteFile saves the modules. They are bitcode if the name ends in ".bc", or if the input is bitcode and the name is
// its own, ends as its own does, or is an object file's. If it fails or is killed, the file stays as it was.
func (r *Rewritten) WriteFile(ctx context.Context, path string) error {
	return r.write(ctx, path, takesBitcode(path, r.Input))
}

func takesBitcode(path string, input *ir.Module) bool {
	extension := strings.ToLower(filepath.Ext(path))
	alike := extension != "" && slices.Contains([]string{".o", ".obj", strings.ToLower(filepath.Ext(input.Name))}, extension)
	return extension == ".bc" || input.Bitcode && (alike || safefile.Same(path, input.Name))
}

// WriteAsRead is WriteFile with the input's form, text or bitcode, whatever the name is.
func (r *Rewritten) WriteAsRead(ctx context.Context, path string) error {
	return r.write(ctx, path, r.Input.Bitcode)
}

// ContentFor returns what WriteAsRead would write to a path, for a caller that saves several files together.
func (r *Rewritten) ContentFor(ctx context.Context, path string) (string, error) {
	return r.content(ctx, path, r.Input.Bitcode)
}

func (r *Rewritten) write(ctx context.Context, path string, bitcode bool) error {
	if safefile.Same(path, r.Input.Name) && !r.Changed() && bitcode == r.Input.Bitcode {
		return nil
	}
	content, err := r.content(ctx, path, bitcode)
	if err != nil {
		return err
	}
	return safefile.Write(path, content)
}

func (r *Rewritten) content(ctx context.Context, path string, bitcode bool) (content string, err error) {
	switch inPlace := safefile.Same(path, r.Input.Name); {
	case objfile.IsArchive(path):
		return "", fmt.Errorf("%s is an archive, and cannot give way to one module", path)
	case r.Input.Embedded && (inPlace || bitcode && !strings.EqualFold(filepath.Ext(path), ".bc")):
		return "", objfile.StaleCode(r.Input.Name)
	case bitcode:
		return r.output().Bitcode(ctx)
	default:
		if content, err = r.output().Text(); err == nil && inPlace {
			err = r.output().VerifyEdits(ctx)
		}
		return content, err
	}
}
