// Package irdl queries and rewrites LLVM IR with Datalog rules.
//
// [Open] reads modules into a [Database], and [Database.Query] answers a goal from their facts,
// the built-in packs and any rules of the caller's. To ask the same of many modules, [Compile]
// the rules once and [Database.Run] the program on each.
//
// A [RuleSet] is the command's choice of rules: files, packs and settings. It compiles to a [Program],
// from which [Database.Findings] gives what irdl check reports, or to a [Rewriter].
package irdl

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/backend"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// Options limits a database's threads and memory, and names a folder of further facts.
// The zero value suits the machine.
type Options = engine.Options

// Database holds modules and what has been derived from them. A relation is computed when a
// goal first needs it, and kept for later goals.
type Database struct {
	Modules []*ir.Module
	// Values holds the constants that rows are made of.
	Values *value.Table

	core *core.Database
}

// NewDatabase returns a database of modules that are already read.
func NewDatabase(options Options, modules ...*ir.Module) *Database {
	db := core.NewDatabase(options, modules...)
	return &Database{modules, db.Values, db}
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
// An object file counts as the bitcode that it embeds, and an archive as its members, of which each with code must have some.
func OpenModules(ctx context.Context, path string) ([]*ir.Module, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if path == "-" {
		return ir.ReadAll(ctx, "<stdin>", os.Stdin)
	}
	if objfile.IsArchive(path) {
		return openArchive(ctx, path)
	}
	return ir.OpenAll(ctx, path)
}

func openArchive(ctx context.Context, path string) ([]*ir.Module, error) {
	archive, err := objfile.ReadArchive(path)
	if err != nil {
		return nil, err
	}
	members, opaque, err := archive.Sort()
	if len(opaque) > 0 {
		err = objfile.LackOfBitcode(opaque)
	}
	if err != nil {
		return nil, err
	}
	modules := make([][]*ir.Module, len(members))
	err = parallel.Each(len(members), func(i int) error {
		content, err := members[i].Open()
		if err == nil {
			modules[i], err = ir.ReadAll(ctx, members[i].Label, content)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(modules...), nil
}

// Source returns what relates the database's entities to the modules' text: their spellings,
// their places in the IR and their positions in the source.
func (db *Database) Source() *facts.Source { return db.core.Source }

// SetFacts gives a declared relation these rows, in the place of those of an earlier call.
func (db *Database) SetFacts(relation string, rows [][]value.ID) {
	db.core.Engine.SetFacts(relation, rows)
}

// SetProfile makes later evaluations record each rule's work, or stops that if the profile is nil.
func (db *Database) SetProfile(profile *engine.Profile) { db.core.Engine.SetProfile(profile) }

// UseStackUsage makes modules take their frames from the .su files at some paths, which may be folders,
// and not from llc. Call it before [NewDatabase].
func UseStackUsage(modules []*ir.Module, paths ...string) error {
	listings, err := backend.ReadListings(paths)
	if err == nil {
		listings.Serve(modules)
	}
	return err
}
