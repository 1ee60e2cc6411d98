// Package emit turns edited modules into a file that the toolchain which made them can use:
// with all its modules, in that toolchain's format, and with LTO summaries that describe the new code.
//
// The producer of bitcode is the release of LLVM that signed it, and a snapshot such as LLVM18.0.0git needs
// its own tools. That of text is the newest clang, flang or rustc that llvm.ident names: bitcode is written
// by that release or an earlier one, unless that release rejects the input. Text that names none goes to
// the newest LLVM that takes it. Text with a summary needs that release's opt too.
//
// A new call without !dbg gets line 0 of its function, since LLVM's verifier asks for a location once the
// linker has brought in the callee.
//
// The modules of one file, such as the halves of a split LTO unit, are edited apart and then made to fit:
//
//   - If the edits add one definition to several, the first keeps it and the others link to it. An internal
//     one stays in each.
//   - If they change a virtual function of which the second module has a copy, the copies go, so that the
//     linker cannot fold calls by the old code.
//   - It is an error to delete what another module links to, or to make both halves use an internal
//     variable of their own.
//
// Text holds only one module, so the output of such a file must be bitcode.
package emit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// Module is a module and its text after the edits.
type Module struct {
	Input *ir.Module
	Text  string
	// Unverifiable holds the rules' reasons why current LLVM cannot read Text.
	Unverifiable []string
	// Output, if set, is Text as read.
	Output *ir.Module
	// Harmless tells that the edits only took out debug records.
	Harmless bool
	// Standby, if set, is from StartAssembler.
	Standby *llvm.Standby

	signed    *llvm.Bitcode // the input, if it is bitcode
	assembled *assembly
}

// assembly is the bitcode of a text, or why there is none.
type assembly struct {
	text string
	llvm.Assembled
	err error
}

// File is the edited modules of one file.
type File struct {
	Modules []*Module
	// unfit is why the texts, though they show the edits, must not be written.
	unfit error
}

// StartAssembler starts the tool that will write the first module of a file, while that is being edited.
func StartAssembler(ctx context.Context, input *ir.Module) *llvm.Standby {
	m := &Module{Input: input}
	if parts := bitcodeOf(input); parts != nil {
		m.signed = &parts[0]
	}
	return m.target().StartAssembler(ctx)
}

func bitcodeOf(input *ir.Module) []llvm.Bitcode {
	if !input.Bitcode {
		return nil
	}
	parts, _ := llvm.SplitBitcode(input.Content) // it was split when it was read
	return parts
}

// NewFile makes the texts of a file's modules fit each other and their summaries. It needs LLVM for that,
// so a failure is kept until something is to be written: the changes can be shown without.
func NewFile(ctx context.Context, modules []*Module) *File {
	f := &File{Modules: modules}
	for i, part := range bitcodeOf(modules[0].Input) {
		modules[i].signed = &part
	}
	if f.Changed() {
		f.unfit = f.blame(f.settle(ctx))
	}
	return f
}

func (f *File) settle(ctx context.Context) error {
	if len(f.Modules) > 1 {
		if err := reconcile(ctx, f.Modules); err != nil {
			return err
		}
	}
	for _, m := range f.changed() {
		if m.signed != nil { // without it, the text is in a later dialect
			if _, err := m.producer().Find(ctx, "llvm-dis"); err != nil {
				return err
			}
		}
		if err := m.locateNewCalls(); err != nil {
			return err
		}
		if err := m.refreshSummary(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot rewrite %s: %w", f.Modules[0].Input.File(), err)
}

// Changed reports whether any text differs from its input's.
func (f *File) Changed() bool { return len(f.changed()) > 0 }

func (f *File) changed() []*Module {
	return slices.DeleteFunc(slices.Clone(f.Modules), func(m *Module) bool { return m.Text == m.Input.Text })
}

// Text returns the file as text, which can hold only one module.
func (f *File) Text() (string, error) {
	if len(f.Modules) > 1 {
		return "", f.blame(fmt.Errorf("it holds %d modules, and text can hold only one; write bitcode, with --in-place or -o NAME.bc", len(f.Modules)))
	}
	return f.Modules[0].Text, f.unfit
}

// Bitcode returns the file as bitcode. The modules that changed are verified, and the others keep their bytes.
func (f *File) Bitcode(ctx context.Context) (string, error) {
	if input := f.Modules[0].Input; f.unfit != nil || input.Bitcode && !f.Changed() {
		return input.Content, f.unfit
	}
	var parts []llvm.Bitcode
	for _, m := range f.Modules {
		if m.signed != nil && m.Text == m.Input.Text {
			parts = append(parts, *m.signed)
			continue
		}
		assembled, err := m.assemble(ctx)
		if err != nil || len(f.Modules) == 1 {
			return assembled.File, f.blame(err)
		}
		own, err := llvm.SplitBitcode(assembled.File)
		if err != nil {
			return "", f.blame(err)
		}
		parts = append(parts, own...)
	}
	return llvm.JoinBitcode(parts), nil
}

// Assemble does the work of Bitcode ahead of it, which then gives the outcome.
func (f *File) Assemble(ctx context.Context) {
	if f.unfit != nil {
		return
	}
	_ = parallel.Each(len(f.Modules), func(i int) (err error) { // each module keeps its error
		if m := f.Modules[i]; m.signed == nil || m.Text != m.Input.Text {
			_, err = m.assemble(ctx)
		}
		return err
	})
}

// Verify runs LLVM's verifier on each module.
func (f *File) Verify(ctx context.Context) error {
	for _, m := range f.Modules {
		if m.isAssembled() {
			continue
		}
		edited, err := m.edited()
		if err == nil {
			err = edited.Verify(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// VerifyEdits fails if an LLVM on PATH takes a module as it was, but not as it is.
func (f *File) VerifyEdits(ctx context.Context) error {
	for _, m := range f.changed() {
		if m.isAssembled() || m.isForeign() {
			continue
		}
		edited, err := m.edited()
		if err == nil {
			err = edited.VerifyEdits(ctx)
		}
		if err != nil {
			return f.blame(err)
		}
	}
	return nil
}

func (m *Module) isAssembled() bool {
	return m.assembled != nil && m.assembled.text == m.Text && m.assembled.err == nil
}

func (m *Module) assemble(ctx context.Context) (llvm.Assembled, error) {
	if m.assembled != nil && m.assembled.text == m.Text {
		return m.assembled.Assembled, m.assembled.err
	}
	edited, err := m.edited()
	if err != nil {
		return llvm.Assembled{}, err
	}
	assembled, err := edited.Assemble(ctx)
	if ctx.Err() == nil {
		m.assembled = &assembly{m.Text, assembled, err}
	}
	return assembled, err
}

func (m *Module) isForeign() bool { return m.foreign() != nil }

// foreign says why LLVM cannot read the text, if that is so.
func (m *Module) foreign() error {
	switch {
	case m.Input.SIL != nil:
		return fmt.Errorf("LLVM cannot verify or assemble %s, which is Swift SIL", m.Input.Name)
	case len(m.Unverifiable) > 0:
		return errors.New("LLVM cannot verify or assemble this output: " + strings.Join(m.Unverifiable, "; "))
	}
	return nil
}

// target describes what LLVM's tools must make of the module.
func (m *Module) target() llvm.Edited {
	return llvm.Edited{Producer: m.producer(), Summary: len(m.Input.Summaries) > 0, Hash: hashed(m.Input), Standby: m.Standby}
}

// edited is target with the texts.
func (m *Module) edited() (llvm.Edited, error) {
	edited := m.target()
	if err := m.foreign(); err != nil {
		return edited, err
	}
	edited.Before, edited.After = withSummary(m.Input, ""), llvm.Text{m.Text}
	output, err := m.output()
	switch {
	case edited.Summary && err != nil:
		return edited, err
	case edited.Summary:
		edited.After, edited.Reordered = withSummary(output, ""), metadataFirst(output)
	case err == nil && len(output.Summaries) == 0: // if the caller has broken the text, LLVM says how
		edited.Reordered = metadataFirst(output)
	}
	return edited, nil
}

func (m *Module) output() (_ *ir.Module, err error) {
	if m.Output == nil || m.Output.Text != m.Text {
		m.Output, err = ir.Parse(m.Input.Name, m.Text)
	}
	return m.Output, err
}

func (m *Module) producer() llvm.Producer {
	if m.signed != nil {
		return llvm.ProducerOf(*m.signed)
	}
	return llvm.NamedProducer(m.Input.Compilers())
}
