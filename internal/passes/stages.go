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
	"github.com/irdl/irdl/internal/parallel"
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
	// inspect, if set, sees each stage before its edits are made, and may end the pass there.
	inspect func(db *core.Database, stage string, last bool) (stop bool, err error)
}

// Edit runs the passes on the text of one module. The result may only be used once its Check has passed,
// which the caller can overlap with other work.
func (s Sequence) Edit(ctx context.Context, options engine.Options, module *ir.Module) (*Result, error) {
	results, err := s.edit(ctx, options, inputs{modules: []*ir.Module{module}})
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// EditProgram is Edit for all the modules of a program, which the rules see together.
func (s Sequence) EditProgram(ctx context.Context, options engine.Options, modules []*ir.Module) ([]*Result, error) {
	return s.edit(ctx, options, inputs{modules, true})
}

// inputs is one module, or a whole program.
type inputs struct {
	modules []*ir.Module
	whole   bool
}

func (s Sequence) edit(ctx context.Context, options engine.Options, in inputs) ([]*Result, error) {
	err := parallel.Each(len(in.modules), func(i int) error {
		if _, err := in.modules[i].Code(); err != nil { // edits need it in one piece, and facts then share that
			return err
		}
		return in.modules[i].DecodeValues() // rules that read no constants would pass broken ones on
	})
	if err != nil {
		return nil, err
	}
	g, err := s.runPasses(ctx, options, in, nil)
	if err != nil {
		return nil, err
	}
	for _, result := range g.members {
		if !result.history.Harmless() && result.unpruned == nil { // once, for the check and for the work beside it
			if err := result.read(); err != nil {
				return nil, err
			}
		}
		edited := *result
		result.Check = func(ctx context.Context) error { return s.check(ctx, options, in, &edited) }
	}
	if err := g.followEffects(ctx, options); err != nil {
		for _, result := range g.members {
			err = cmp.Or(result.Check(ctx), err)
		}
		return nil, err
	}
	for _, result := range g.members {
		result.Output, result.Harmless = result.module, result.history.Harmless()
		result.module, result.history, result.unpruned = nil, nil, nil
	}
	g.members[0].Warnings = g.warnings.Sorted()
	return g.members, nil
}

func (s Sequence) check(ctx context.Context, options engine.Options, in inputs, result *Result) error {
	if result.unpruned != nil { // what was valid still is, so the last text need not be read
		if flaws, err := result.unpruned.newFlaws(ctx, options); err == nil && len(flaws) == 0 {
			return nil
		}
	}
	flaws, err := result.newFlaws(ctx, options)
	if err == nil && len(flaws) > 0 {
		return s.accuse(ctx, options, in, result, flaws)
	}
	return err
}

// group is the modules that the rules see together, as the edits so far have left them.
type group struct {
	members  []*Result
	whole    bool           // they are a program
	database *core.Database // of their present texts, or nil
	warnings diag.List
	made     stageHook // or nil
}

func newGroup(in inputs) *group {
	g := &group{whole: in.whole}
	for _, module := range in.modules {
		g.members = append(g.members, &Result{Input: module, Text: module.Text, module: module})
	}
	return g
}

func (s Sequence) runPasses(ctx context.Context, options engine.Options, in inputs, made stageHook) (*group, error) {
	g := newGroup(in)
	g.made = made
	for _, p := range s {
		if err := g.requireWords(ctx, options, p); err != nil {
			return nil, err
		}
	}
	for _, p := range s {
		if err := g.run(ctx, options, p); err != nil {
			return nil, err
		}
	}
	if err := g.warnings.Sorted().Slips(); err != nil { // those of facts files
		return nil, err
	}
	return g, nil
}

// requireWords fails on a word of the rules that neither irdl nor the input knows.
func (g *group) requireWords(ctx context.Context, options engine.Options, p Pass) error {
	input, err := g.derivation(options, p)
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
	// Warnings holds those of a whole program, if this is its first module.
	Warnings diag.List
	// Output is Text as read, or nil.
	Output *ir.Module
	// Harmless tells that the passes only took out debug records.
	Harmless bool
	// Check refuses a text that the passes have made invalid.
	Check func(context.Context) error

	module   *ir.Module // Text as read, or nil
	after    string     // the last step that changed Text
	history  rewrite.History
	unpruned *Result // the state before the last stages, if those only took out debug records, or nil
}

func (g *group) run(ctx context.Context, options engine.Options, p Pass) error {
	current, err := g.derivation(options, p)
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
		if stop, err := g.runStage(ctx, options, p, name, i == len(names)-1); stop || err != nil {
			return err
		}
	}
	return nil
}

// runStage runs one stage; rules that declare none have one without a name.
func (g *group) runStage(ctx context.Context, options engine.Options, p Pass, name string, last bool) (stop bool, err error) {
	current, err := g.derivation(options, p)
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
	return false, g.apply(ctx, current, strings.TrimSpace(p.Name+" "+step))
}

// derivation evaluates a pass on the present text. Facts are extracted again only if that has changed.
func (g *group) derivation(options engine.Options, p Pass) (d core.Derivation, err error) {
	if g.database == nil {
		modules := make([]*ir.Module, len(g.members))
		err := parallel.Each(len(modules), func(i int) error {
			err := g.members[i].read()
			modules[i] = g.members[i].module
			return err
		})
		if err != nil {
			return d, err
		}
		g.database = core.NewDatabase(options, modules...)
	}
	return core.Derivation{DB: g.database, Program: p.program, Warnings: &g.warnings}, nil
}

// read makes sure that r.module is there.
func (r *Result) read() (err error) {
	if r.module == nil {
		r.module, err = ir.Parse(r.Input.Name, r.Text)
	}
	return err
}

func (g *group) apply(ctx context.Context, current core.Derivation, step string) (err error) {
	outputs := make([]*rewrite.Output, 1)
	if g.whole {
		outputs, err = rewrite.ApplyAll(ctx, current.DB.Modules, current)
	} else {
		outputs[0], err = rewrite.Apply(ctx, current.DB.Modules[0], current)
	}
	if err != nil {
		return noteLines(err, g.members...)
	}
	warnings, err := current.DB.Engine.Relation(ctx, current.Program, rewrite.WarningsRelation)
	if err != nil {
		return err
	}
	g.warnings = append(g.warnings, core.Warnings(warnings, current.DB.Values, current.DB.Source)...)
	for i, r := range g.members {
		if g.made != nil {
			if err := g.made(r, outputs[i]); err != nil {
				return noteLines(err, r)
			}
		}
		if outputs[i].Text != r.Text {
			g.database = nil
		}
		r.advance(outputs[i], step)
	}
	return nil
}

// advance takes the output of a step as the text.
func (r *Result) advance(output *rewrite.Output, step string) {
	if !(rewrite.History{output.Trail}).Harmless() {
		r.unpruned = nil
	} else if output.Text != r.Text && r.unpruned == nil && !r.history.Harmless() {
		r.unpruned = new(*r)
	}
	r.history, r.Unverifiable = append(r.history, output.Trail), append(r.Unverifiable, output.Unverifiable...)
	if output.Text != r.Text {
		r.Text, r.module, r.after = output.Text, output.Module, step
	}
}

// noteLines says so if an error's place is in a text that earlier edits have changed.
func noteLines(err error, among ...*Result) error {
	message, placed := errors.AsType[*diag.Message](err)
	for _, r := range among {
		if placed && r.after != "" && (len(among) == 1 || message.File == r.Input.Name) {
			return fmt.Errorf("%w\nnote: the lines of %s are counted after the edits of %s", err, r.Input.Name, r.after)
		}
	}
	return err
}
