// Package passes runs rules that edit a module, stage by stage, and checks the result.
package passes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
)

// Sequence is passes that run one after another.
type Sequence []Pass

// Pass is the rules of a pack, or the caller's own.
type Pass struct {
	Name  string
	Rules *core.Variant

	program *engine.Program // that of the variant which suits the module
	// compiling tells that the result goes straight back to a compiler.
	compiling bool
	// inspect, if set, sees each stage before its edits are made, and may end the pass there.
	inspect func(db *core.Database, stage string, last bool) (stop bool, err error)
}

// Edit runs the passes on the text of one module. The result may only be used once its Check has passed,
// which the caller can overlap with other work.
func (s Sequence) Edit(ctx context.Context, options engine.Options, module *ir.Module) (*Result, error) {
	if _, err := module.Code(); err != nil { // edits need it in one piece, and facts then share that
		return nil, err
	}
	if err := module.DecodeValues(); err != nil { // rules that read no constants would pass broken ones on
		return nil, err
	}
	result, err := s.runPasses(ctx, options, module, nil)
	if err != nil {
		return nil, err
	}
	if !result.history.Harmless() && result.unpruned == nil { // once, for the check and for the work beside it
		if err := result.read(); err != nil {
			return nil, err
		}
	}
	edited := *result
	result.Check = func(ctx context.Context) error { return s.check(ctx, options, &edited) }
	if err := result.dropStaleAttributes(ctx, options, s[0].compiling); err != nil {
		return nil, cmp.Or(result.Check(ctx), err)
	}
	result.Output, result.Harmless, edited.database = result.module, result.history.Harmless(), nil
	result.Warnings, result.module, result.database, result.history, result.unpruned = result.Warnings.Sorted(), nil, nil, nil, nil
	return result, nil
}

func (s Sequence) check(ctx context.Context, options engine.Options, result *Result) error {
	if result.unpruned != nil { // what was valid still is, so the last text need not be read
		if flaws, err := result.unpruned.newFlaws(ctx, options); err == nil && len(flaws) == 0 {
			return nil
		}
	}
	flaws, err := result.newFlaws(ctx, options)
	if err == nil && len(flaws) > 0 {
		return s.accuse(ctx, options, result, flaws)
	}
	return err
}

func (s Sequence) runPasses(ctx context.Context, options engine.Options, module *ir.Module, made stageHook) (*Result, error) {
	result := &Result{Input: module, Text: module.Text, module: module, made: made}
	for _, p := range s {
		if err := result.requireWords(ctx, options, p); err != nil {
			return nil, err
		}
	}
	for _, p := range s {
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
func (r *Result) requireWords(ctx context.Context, options engine.Options, p Pass) error {
	input, err := r.derivation(options, p)
	if err != nil {
		return err
	}
	slips, err := input.DB.Engine.Slips(ctx, p.Rules.Program)
	return cmp.Or(err, slips.Slips())
}

// stageHook sees a stage's output before that takes the place of the text, while its rows can be explained.
type stageHook func(before *Result, output *rewrite.Output) error

// Result is a module's text after some passes.
type Result struct {
	Input *ir.Module
	Text  string
	// Unverifiable holds the rules' reasons why current LLVM cannot read Text.
	Unverifiable []string
	Warnings     diag.List
	// Output is Text as read, or nil.
	Output *ir.Module
	// Harmless tells that the passes only took out debug records.
	Harmless bool
	// Check refuses a text that the passes have made invalid.
	Check func(context.Context) error

	module   *ir.Module     // Text as read, or nil
	database *core.Database // of module, or nil
	after    string         // the last step that changed Text
	history  rewrite.History
	unpruned *Result   // the state before the last stages, if those only took out debug records, or nil
	made     stageHook // or nil
}

func (r *Result) run(ctx context.Context, options engine.Options, p Pass) error {
	current, err := r.derivation(options, p)
	if err != nil {
		return err
	}
	variant, err := p.Rules.For(ctx, current.DB)
	if err != nil {
		return err
	}
	p.program, current.Program = variant.Program, variant.Program
	stages, err := current.Rows(ctx, rewrite.StagesRelation)
	if err != nil {
		return err
	}
	names := make([]string, max(len(stages), 1))
	for i, stage := range stages {
		names[i] = current.DB.Values.Text(stage[1])
	}
	for i, name := range names {
		if stop, err := r.runStage(ctx, options, p, name, i == len(names)-1); stop || err != nil {
			return err
		}
	}
	return nil
}

// runStage runs one stage; rules that declare none have one without a name.
func (r *Result) runStage(ctx context.Context, options engine.Options, p Pass, name string, last bool) (stop bool, err error) {
	current, err := r.derivation(options, p)
	if err != nil {
		return true, err
	}
	step := "rules"
	if name != "" {
		step = "stage " + name
		current.DB.Engine.SetFacts(rewrite.StageRelation, [][]value.ID{{current.DB.Values.String(name)}})
		defer current.DB.Engine.SetFacts(rewrite.StageRelation, nil)
	}
	if p.inspect != nil {
		if stop, err := p.inspect(current.DB, name, last); stop || err != nil {
			return true, err
		}
	}
	return false, r.apply(ctx, current, strings.TrimSpace(p.Name+" "+step))
}

// derivation evaluates a pass on the present text. Facts are extracted again only if that has changed.
func (r *Result) derivation(options engine.Options, p Pass) (d core.Derivation, err error) {
	if err := r.read(); err != nil {
		return d, err
	}
	if r.database == nil {
		r.database = core.NewDatabase(options, r.module)
	}
	return core.Derivation{DB: r.database, Program: p.program, Warnings: &r.Warnings}, nil
}

// read makes sure that r.module is there.
func (r *Result) read() (err error) {
	if r.module == nil {
		r.module, err = ir.Parse(r.Input.Name, r.Text)
	}
	return err
}

func (r *Result) apply(ctx context.Context, current core.Derivation, step string) error {
	output, err := rewrite.Apply(ctx, r.module, current)
	if err == nil && r.made != nil {
		err = r.made(r, output)
	}
	if err != nil {
		return r.noteLines(err)
	}
	if !(rewrite.History{output.Trail}).Harmless() {
		r.unpruned = nil
	} else if output.Text != r.Text && r.unpruned == nil && !r.history.Harmless() {
		unpruned := *r
		unpruned.database, r.unpruned = nil, &unpruned
	}
	r.history = append(r.history, output.Trail)
	warnings, err := current.DB.Engine.Relation(ctx, current.Program, rewrite.WarningsRelation)
	if err != nil {
		return err
	}
	r.Warnings = append(r.Warnings, core.Warnings(warnings, current.DB.Values, current.DB.Source)...)
	r.Unverifiable = append(r.Unverifiable, output.Unverifiable...)
	if output.Text != r.Text {
		r.Text, r.module, r.database, r.after = output.Text, output.Module, nil, step
	}
	return nil
}

// noteLines says so if an error's place is in a text that earlier edits have changed.
func (r *Result) noteLines(err error) error {
	if message := (*diag.Message)(nil); errors.As(err, &message) && r.after != "" {
		return fmt.Errorf("%w\nnote: the lines of %s are counted after the edits of %s", err, r.Input.Name, r.after)
	}
	return err
}
