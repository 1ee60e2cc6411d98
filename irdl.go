// Package irdl queries and rewrites LLVM IR with Datalog rules.
//
// [Open] reads modules into a [Database], and [Database.Query] answers a goal from their facts,
// the built-in packs and any rules of the caller's. To ask the same of many modules, [Compile]
// the rules once and [Database.Run] the program on each.
//
// A [RuleSet] is the command's choice of rules: files, packs and settings. It compiles to [Programs],
// from which [Database.Findings] gives what irdl check reports, or to a [Rewriter].
package irdl

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// Options limits a database's threads and memory, and names a folder of further facts.
// The zero value suits the machine.
type Options = engine.Options

// Database holds modules and what has been derived from them. A relation is computed when a
// goal first needs it, and kept for later goals.
type Database struct {
	*engine.Database
	Modules []*ir.Module
	// Values holds the constants that rows are made of.
	Values *value.Table

	options Options
	source  *facts.Source
	old     map[*ir.Module]bool // the modules of an older build
}

// NewDatabase returns a database of modules that are already read.
func NewDatabase(options Options, modules ...*ir.Module) *Database {
	values := value.NewTable()
	source := facts.NewSource(values, modules...)
	return &Database{Database: engine.NewDatabase(values, source, options), Modules: modules, Values: values, options: options, source: source}
}

// Open reads files of LLVM IR or bitcode into one database. The path "-" is standard input.
func Open(ctx context.Context, options Options, paths ...string) (*Database, error) {
	seen := map[string]bool{}
	for _, path := range paths {
		if seen[filepath.Clean(path)] {
			return nil, fmt.Errorf("%s is given twice", path)
		}
		seen[filepath.Clean(path)] = true
	}
	modules, errs := make([][]*ir.Module, len(paths)), make([]error, len(paths))
	parallel.Pool(cmp.Or(options.Workers, runtime.GOMAXPROCS(0))).Run(len(paths), func(_, i int) {
		modules[i], errs[i] = OpenModules(ctx, paths[i])
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return NewDatabase(options, slices.Concat(modules...)...), nil
}

// OpenModule is [OpenModules] for a file of one module. One of several is an error.
func OpenModule(ctx context.Context, path string) (*ir.Module, error) {
	return ir.Only(OpenModules(ctx, path))
}

// OpenModules reads a file of LLVM IR or bitcode, which may hold several modules. The path "-" is standard input.
func OpenModules(ctx context.Context, path string) ([]*ir.Module, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if path == "-" {
		return ir.ReadAll(ctx, "<stdin>", os.Stdin)
	}
	return ir.OpenAll(ctx, path)
}

// Source returns what relates the database's entities to the modules' text: their spellings,
// their places in the IR and their positions in the source.
func (db *Database) Source() *facts.Source { return db.source }

// Query answers a goal, which may use the built-in packs and the given rules.
// The result's warnings include those about the rules.
func (db *Database) Query(ctx context.Context, goal string, rules ...File) (*Result, error) {
	set, err := NewRuleSet(Config{Files: rules})
	if err != nil {
		return nil, err
	}
	programs, err := set.Compile(goal)
	if err != nil {
		return nil, err
	}
	program, err := programs.For(ctx, db)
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
	result, err := db.Database.Query(ctx, program)
	if err != nil {
		return nil, err
	}
	return &Result{result, db.Values}, nil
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
