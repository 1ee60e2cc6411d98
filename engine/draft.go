package engine

import (
	"context"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// Draft is what is known of rules that are still being written. It cannot be run.
type Draft struct {
	// Malformed has the syntax errors. A statement with one is left out, and all others are checked.
	Malformed diag.List
	// Messages has the other errors, and the warnings.
	Messages diag.List

	program Program
}

// review says how much of its files a program needs. The zero value wants them whole.
type review struct {
	draft bool
	focus string
}

func (r review) tree(name string, file parsedFile) (*syntax.File, diag.List) {
	switch {
	case !r.draft:
		return file.parse()
	case r.focus != "" && r.focus != name:
		return file.outline(), nil
	}
	return file.recovered(), nil
}

// Review checks the files and packs of an input as far as their errors allow.
// It fails only if a package cannot be read, or the context ends.
func (c *Compiler) Review(ctx context.Context, input Input) (*Draft, error) {
	return c.Glance(ctx, input, "")
}

// Glance is a quick Review of one file, by its name. Of the others it reads only the declarations and the heads,
// so it misses the faults that take their rules to see.
func (c *Compiler) Glance(ctx context.Context, input Input, file string) (*Draft, error) {
	input.Goal, input.review = "", review{draft: true, focus: file}
	program, err := c.CompileContext(ctx, input)
	if err != nil {
		return nil, err
	}
	return &Draft{program.checked.Malformed, program.checked.Warnings, *program}, nil
}

// Declaration is [Program.Declaration].
func (d *Draft) Declaration(name string) (Declaration, bool) { return d.program.Declaration(name) }

// DeclarationsNamed is [Program.DeclarationsNamed].
func (d *Draft) DeclarationsNamed(wanted func(name string) bool) []Declaration {
	return d.program.DeclarationsNamed(wanted)
}

// Doubts is [Program.Doubts].
func (d *Draft) Doubts() diag.List { return d.program.Doubts() }

// HasRows reports whether a relation is stored: it is neither deferred, nor a template or its parameter.
func (d *Draft) HasRows(relation string) bool {
	r, err := d.program.storedRelation(relation)
	return err == nil && !r.IsTemplate() && !r.IsParameter()
}

// Words returns, as literals, the strings and names that a column is known to hold. They may depend on
// the other columns: the row has the strings that stand there, and "" for all else.
func (d *Draft) Words(relation string, column int, row []string) []string {
	r := d.program.checked.Relations[relation]
	if r == nil || column >= len(r.Columns) {
		return nil
	}
	return d.program.checked.Words(r, column, row)
}

// Types lists those that the bounds of a package can name.
func (d *Draft) Types(pkg string) []string { return d.program.checked.TypeNamesIn(pkg) }

// Keywords are the names that the language itself gives a meaning.
type Keywords = logic.Keywords

// AllKeywords returns the built-in functions, predicates, descriptors, merges and graph operators.
func AllKeywords() Keywords { return logic.AllKeywords() }
