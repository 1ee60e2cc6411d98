package core

import (
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/rewrite"
	"github.com/irdl/irdl/rules"
)

// Schema returns the relations that rules need not declare: the facts of a module,
// and the findings and edits that rules derive.
func Schema() engine.Schema {
	schema := facts.Schema()
	schema.Relations = slices.Concat(schema.Relations, facts.MachineRelations(), findingDeclarations, rewrite.Declarations())
	schema.Lexicon = withOwnWords(schema.Lexicon)
	return schema
}

// builtInCompiler lives as long as the process, so that a pack is loaded once.
var builtInCompiler = sync.OnceValue(func() *engine.Compiler { return engine.NewCompiler(Schema(), rules.BuiltIn) })

// Compiler returns one for rules about IR. The library ends with the built-in packs.
func Compiler(library rules.Library) *engine.Compiler {
	if len(library) == len(rules.BuiltIn) {
		return builtInCompiler()
	}
	return engine.NewCompiler(Schema(), library)
}

// PlainCompiler returns one for rules that are not about IR, and so may give their relations any name.
func PlainCompiler(library rules.Library) *engine.Compiler {
	return engine.NewCompiler(engine.Schema{EntityTypes: Schema().EntityTypes}, library)
}

// Loading returns a file that, as Input.Support, loads packs and selects none.
func Loading(packs rules.Library) []engine.File {
	if len(packs) == 0 {
		return nil
	}
	return []engine.File{{Name: "<packs>", Text: "Package irdl_packs! Use " + strings.Join(packs.Packages(), "! Use ") + "!"}}
}
