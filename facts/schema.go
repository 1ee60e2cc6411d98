// Package facts turns LLVM modules into relations. It reports what the text says;
// whatever must be inferred is left to rules. docs/facts.md describes the model.
//
//   - A value that the text leaves unnamed has the number that LLVM would give it. An instruction's
//     position does not count debug records.
//   - Constants, types and metadata that is written in place are one entity for each content, and sort by
//     their spelling. All others sort in the order of the text. A float wider than a double keeps its
//     spelling, and zeroinitializer and c"..." stay whole.
//   - With typed pointers, the types are typed too: an alloca i32 is an i32*. type_kind covers both
//     dialects.
//   - Modules with the same data layout as the first share the types and constants that mention no name.
//   - A stated data layout stands as it is, so an i128 in the x86-64 text of LLVM 17 is aligned to 8 bytes.
//     In bitcode, llvm-dis updates the layout.
//   - A call of an intrinsic that is not declared declares it, without a type or parameters. An attribute
//     group that is used but not defined is empty, as in LLVM.
//   - A few forms that LLVM reads but no compiler writes are errors: a space after ! or #, a label in an
//     operand bundle, and a bundle on a debug intrinsic.
package facts

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/ir"
)

// relation is a base relation. Its signature reads "name(Column /type, ...)".
type relation struct {
	signature string
	doc       string
	example   string
	extract   func(*extractor)
	// keys tells how to find the rows for a value in a column. An entity in the first column has its own, unless this says otherwise.
	keys map[int]reach
	// report takes the place of extract for a relation that a back end reports.
	report func(*extractor, *ir.Machine)
}

func (r relation) run(ctx context.Context, x *extractor) {
	if r.report == nil {
		r.extract(x)
	} else if machine, err := x.machine(ctx); err != nil {
		x.fail(err)
	} else {
		r.report(x, machine)
	}
}

func (r relation) declaration() engine.Declaration {
	return engine.Declaration{Name: r.name(), Columns: r.columns(), Doc: r.doc, Example: r.example}
}

func (r relation) name() string { return r.signature[:strings.IndexByte(r.signature, '(')] }

func (r relation) columns() []engine.Column {
	var columns []engine.Column
	for column := range strings.SplitSeq(r.signature[len(r.name())+1:len(r.signature)-1], ", ") {
		name, columnType, _ := strings.Cut(column, " ")
		columns = append(columns, engine.Column{Name: name, Type: columnType})
	}
	return columns
}

var relations = sync.OnceValue(func() []relation {
	return slices.Concat(moduleRelations, typeRelations, globalRelations, codeRelations, valueRelations,
		traitRelations, debugRelations, metadataRelations, silRelations)
})

var relationsByName = sync.OnceValue(func() map[string]*relation {
	named := map[string]*relation{}
	for _, r := range slices.Concat(relations(), machineRelations) {
		named[r.name()] = &r
	}
	return named
})

// Schema returns the base relations and the entity types. The caller may add to it.
func Schema() engine.Schema {
	schema := engine.Schema{Lexicon: lexicon(), EntityTypes: map[string][]string{
		"/module":   {"module"},
		"/function": {"function"},
		"/global":   {"function", "variable"},
		"/param":    {"param"},
		"/block":    {"block"},
		"/inst":     {"inst"},
		"/record":   {"record"},
		"/constant": {"constant"},
		"/value":    {"function", "variable", "param", "inst", "constant"},
		"/type":     {"type"},
		"/metadata": {"metadata"},
		"/entity": {"module", "function", "variable", "param", "block", "inst", "record", "constant",
			"type", "metadata"},
	}}
	for _, r := range relations() {
		schema.Relations = append(schema.Relations, r.declaration())
	}
	return schema
}
