package irdl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/emit"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
)

// edit runs the passes on the text of one module, and refuses a result that they have made invalid.
func (r *Rewriter) edit(ctx context.Context, options Options, module *ir.Module) (*Rewritten, error) {
	if err := module.DecodeValues(); err != nil { // rules that read no constants would pass broken ones on
		return nil, err
	}
	result, err := r.runPasses(ctx, options, module, nil)
	if err != nil {
		return nil, err
	}
	flaws, err := result.newFlaws(ctx, options)
	if err != nil {
		return nil, err
	}
	if len(flaws) > 0 {
		return nil, r.accuse(ctx, options, result, flaws)
	}
	result.Warnings, result.module, result.database, result.history = result.Warnings.Sorted(), nil, nil, nil
	return result, nil
}

func (r *Rewriter) runPasses(ctx context.Context, options Options, module *ir.Module, made stageHook) (*Rewritten, error) {
	result := &Rewritten{Input: module, Text: module.Text, module: module, made: made}
	for _, p := range r.passes {
		if err := result.requireWords(ctx, options, p); err != nil {
			return nil, err
		}
	}
	for _, p := range r.passes {
		if err := result.run(ctx, options, p); err != nil {
			return nil, err
		}
	}
	if err := result.Warnings.Sorted().Slips(); err != nil { // those of facts files
		return nil, err
	}
	return result, nil
}

// requireWords fails on a word of the rules that neither irdl nor the input knows.
func (r *Rewritten) requireWords(ctx context.Context, options Options, p pass) error {
	input, err := r.derivation(options, p)
	if err != nil {
		return err
	}
	slips, err := input.db.Slips(ctx, p.programs.Program)
	return cmp.Or(err, slips.Slips())
}

// stageHook sees a stage's output before that takes the place of the text, while its rows can be explained.
type stageHook func(before *Rewritten, output *rewrite.Output) error

// Rewritten is the outcome of a rewrite.
type Rewritten struct {
	Input *ir.Module
	Text  string
	// Unverifiable holds the rules' reasons why current LLVM cannot read Text.
	Unverifiable []string
	Warnings     diag.List

	file *emit.File // all the modules of the input's file; Rewrite sets it

	module   *ir.Module // Text as read, or nil
	database *Database  // of module, or nil
	after    string     // the last step that changed Text
	history  rewrite.History
	made     stageHook // or nil
}

func (r *Rewritten) run(ctx context.Context, options Options, p pass) error {
	current, err := r.derivation(options, p)
	if err != nil {
		return err
	}
	if p.program == nil {
		if p.program, err = p.programs.For(ctx, current.db); err != nil {
			return err
		}
		current.program = p.program
	}
	stages, err := current.Rows(ctx, rewrite.StagesRelation)
	if err != nil {
		return err
	}
	names := make([]string, max(len(stages), 1))
	for i, stage := range stages {
		names[i] = current.db.Values.Text(stage[1])
	}
	for i, name := range names {
		if stop, err := r.runStage(ctx, options, p, name, i == len(names)-1); stop || err != nil {
			return err
		}
	}
	return nil
}

// runStage runs one stage; rules that declare none have one without a name.
func (r *Rewritten) runStage(ctx context.Context, options Options, p pass, name string, last bool) (stop bool, err error) {
	current, err := r.derivation(options, p)
	if err != nil {
		return true, err
	}
	step := "rules"
	if name != "" {
		step = "stage " + name
		current.db.SetFacts(rewrite.StageRelation, [][]value.ID{{current.db.Values.String(name)}})
		defer current.db.SetFacts(rewrite.StageRelation, nil)
	}
	if p.inspect != nil {
		if stop, err := p.inspect(current.db, name, last); stop || err != nil {
			return true, err
		}
	}
	return false, r.apply(ctx, current, strings.TrimSpace(p.name+" "+step))
}

// derivation evaluates a pass on the present text. Facts are extracted again only if that has changed.
func (r *Rewritten) derivation(options Options, p pass) (d derivation, err error) {
	if err := r.read(); err != nil {
		return d, err
	}
	if r.database == nil {
		r.database = NewDatabase(options, r.module)
	}
	return derivation{r.database, p.program, &r.Warnings}, nil
}

// read makes sure that r.module is there.
func (r *Rewritten) read() (err error) {
	if r.module == nil {
		r.module, err = ir.Parse(r.Input.Name, r.Text)
	}
	return err
}

func (r *Rewritten) apply(ctx context.Context, current derivation, step string) error {
	output, err := rewrite.Apply(ctx, r.module, current)
	if err == nil && r.made != nil {
		err = r.made(r, output)
	}
	if err != nil {
		return r.noteLines(err)
	}
	r.history = append(r.history, output.Trail)
	warnings, err := current.db.Warnings(ctx, current.program, rewrite.WarningsRelation)
	if err != nil {
		return err
	}
	r.Warnings = append(r.Warnings, warnings...)
	r.Unverifiable = append(r.Unverifiable, output.Unverifiable...)
	if output.Text != r.Text {
		r.Text, r.module, r.database, r.after = output.Text, output.Module, nil, step
	}
	return nil
}

// noteLines says so if an error's place is in a text that earlier edits have changed.
func (r *Rewritten) noteLines(err error) error {
	if message := (*diag.Message)(nil); errors.As(err, &message) && r.after != "" {
		return fmt.Errorf("%w\nnote: the lines of %s are counted after the edits of %s", err, r.Input.Name, r.after)
	}
	return err
}
