package irdl

import (
	"context"
	"iter"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/internal/passes"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
)

type (
	// File is a file of rules, with the name that messages give it.
	File = engine.File
	// Input is what a program is made of: files of rules, built-in packs and a goal.
	Input = engine.Input
	// Declaration describes a relation.
	Declaration = engine.Declaration
	// Condition is a Package that applies to some targets only. It tells whether that was Chosen, and whether it Applies.
	Condition = core.Condition
	// Explanation says why a goal holds, or where it fails: it has Proofs, one for each premise, and the Stage of a rewrite that they are about.
	Explanation = passes.Explanation
)

// Schema returns the relations that rules need not declare: the facts of a module,
// and the findings and edits that rules derive.
func Schema() engine.Schema { return core.Schema() }

// Program is checked rules. It never changes, and may run on many databases at once.
// On each, only the packs that apply to its modules report, edit or add to other packs.
type Program struct {
	variant *core.Variant
}

// Compile checks rules about IR, loading the built-in packs that they name. A [RuleSet] takes other packs too.
// The error is a [diag.List] of every fault.
func Compile(input Input) (*Program, error) {
	return programOf(core.Compile(context.Background(), core.Compiler(rules.BuiltIn), input, core.Settings{}))
}

// CompilePlain checks rules that are not about IR, and so may give their relations any name.
func CompilePlain(input Input) (*Program, error) {
	return programOf(core.Compile(context.Background(), core.PlainCompiler(nil), input, core.Settings{}))
}

func programOf(variant *core.Variant, err error) (*Program, error) {
	if err != nil {
		return nil, err
	}
	return &Program{variant}, nil
}

// For returns the same rules, whose Conditions and Declarations tell how they stand for the modules of a database.
// It fails if the modules do not agree on the packs that apply. There is no need to call it before a run.
func (p *Program) For(ctx context.Context, db *Database) (*Program, error) {
	return programOf(p.variant.For(ctx, db.core))
}

// Databases returns a [NewDatabase] for running the program on many small modules in turn.
// Its databases share what the built-in packs derive whatever the module, which is much of their work.
func (p *Program) Databases(ctx context.Context) (newDatabase func(Options, ...*ir.Module) *Database, err error) {
	common, err := engine.NewCommon(ctx, p.variant.Program)
	if err != nil {
		return nil, err
	}
	return func(options Options, modules ...*ir.Module) *Database {
		db := core.NewDatabaseOn(common, options, modules...)
		return &Database{modules, db.Values, db}
	}, nil
}

// Conditions lists the packages that apply to some targets only. Before For, all of them apply.
func (p *Program) Conditions() []Condition { return slices.Clone(p.variant.Conditions) }

// Warnings returns what is legal but probably a slip.
func (p *Program) Warnings() diag.List { return p.variant.Program.Warnings() }

// Declarations describes the relations of the schema, the files and the loaded packs, by name.
func (p *Program) Declarations() []Declaration { return p.variant.Program.Declarations() }

// DeclarationsNamed is Declarations for the relations whose names pass a test.
func (p *Program) DeclarationsNamed(wanted func(name string) bool) []Declaration {
	return p.variant.Program.DeclarationsNamed(wanted)
}

// Declaration describes one relation. Types that are not declared are inferred.
func (p *Program) Declaration(name string) (Declaration, bool) {
	return p.variant.Program.Declaration(name)
}

// Rules returns where the rules and facts of a relation are written.
func (p *Program) Rules(relation string) []diag.Position { return p.variant.Program.Rules(relation) }

// evaluate runs the engine on the variant of a program that suits a database.
func evaluate[Outcome any](ctx context.Context, db *Database, program *Program, run func(*core.Variant) (Outcome, error)) (none Outcome, err error) {
	variant, err := program.variant.For(ctx, db.core)
	if err != nil {
		return none, err
	}
	return run(variant)
}

// Query answers a goal, which may use the built-in packs and the given rules.
// The result's warnings include those about the rules.
func (db *Database) Query(ctx context.Context, goal string, rules ...File) (*Result, error) {
	program, err := Compile(Input{Files: rules, Goal: goal})
	if err != nil {
		return nil, err
	}
	result, err := db.Run(ctx, program)
	if err != nil {
		return nil, err
	}
	result.Warnings = slices.Concat(program.Warnings(), result.Warnings)
	return result, nil
}

// Run answers the goal of a compiled program.
func (db *Database) Run(ctx context.Context, program *Program) (*Result, error) {
	return evaluate(ctx, db, program, func(v *core.Variant) (*Result, error) { return db.result(db.core.Engine.Query(ctx, v.Program)) })
}

// Relation returns all the rows of one of a program's relations.
func (db *Database) Relation(ctx context.Context, program *Program, name string) (*Result, error) {
	return evaluate(ctx, db, program, func(v *core.Variant) (*Result, error) {
		return db.result(db.core.Engine.Relation(ctx, v.Program, name))
	})
}

// Derive computes several relations side by side, which is faster than asking for one after another. It returns their warnings.
func (db *Database) Derive(ctx context.Context, program *Program, names ...string) (diag.List, error) {
	return evaluate(ctx, db, program, func(v *core.Variant) (diag.List, error) { return db.core.Engine.Derive(ctx, v.Program, names...) })
}

// Slips returns a warning for each word of a program that neither irdl nor any of the modules knows.
func (db *Database) Slips(ctx context.Context, program *Program) (diag.List, error) {
	return evaluate(ctx, db, program, func(v *core.Variant) (diag.List, error) { return db.core.Engine.Slips(ctx, v.Program) })
}

// ExplainGoal explains the first row of a program's goal, or why it has none. If the rules edit in stages,
// it does so in the named stage or, if that is "", in the first where the goal holds, or else in the first of all.
func (db *Database) ExplainGoal(ctx context.Context, program *Program, stage string) (*Explanation, error) {
	return evaluate(ctx, db, program, func(v *core.Variant) (*Explanation, error) { return passes.Explain(ctx, db.core, v, stage) })
}

func (db *Database) result(rows *engine.Result, err error) (*Result, error) {
	if err != nil {
		return nil, err
	}
	return &Result{rows, db.Values}, nil
}

// Result is the rows that satisfy a goal. Its columns are the goal's named variables.
type Result struct {
	*engine.Result
	// Values holds the constants that the rows are made of.
	Values *value.Table
}

// Strings returns the rows in order, with each entity spelled as in the IR. The caller may keep them.
func (r *Result) Strings() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for row := range r.Sorted() {
			cells := make([]string, len(row))
			for i, id := range row {
				cells[i] = r.Values.Text(id)
			}
			if !yield(cells) {
				return
			}
		}
	}
}
