package irdl

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/textfile"
	"github.com/irdl/irdl/rewrite"
	"github.com/irdl/irdl/rules"
)

type (
	// File is a file of rules, with the name that messages give it.
	File = engine.File
	// Input is what a program is made of: files of rules, built-in packs and a goal.
	Input = engine.Input
	// Program is checked rules. It never changes, and may run on many databases at once.
	Program = engine.Program
	// Declaration describes a relation.
	Declaration = engine.Declaration
)

// Schema returns the relations that rules need not declare: the facts of a module,
// and the findings and edits that rules derive.
func Schema() engine.Schema {
	schema := facts.Schema()
	schema.Relations = slices.Concat(schema.Relations, facts.MachineRelations(), findingDeclarations, rewrite.Declarations())
	schema.Lexicon = withOwnWords(schema.Lexicon)
	return schema
}

// builtInCompiler lives as long as the process, so that a pack is parsed once.
var builtInCompiler = sync.OnceValue(func() *engine.Compiler { return engine.NewCompiler(Schema(), rules.BuiltIn) })

// Compile checks rules about IR, loading the built-in packs that they name. Every pack applies,
// whatever its target; a [RuleSet] heeds that, and takes other packs too.
// The error is a [github.com/irdl/irdl/diag.List] of every fault.
func Compile(input Input) (*Program, error) {
	return builtInCompiler().Compile(input)
}

// CompilePlain checks rules that are not about IR, and so may give their relations any name.
func CompilePlain(input Input) (*Program, error) {
	return plainCompiler(nil).Compile(input)
}

func plainCompiler(library rules.Library) *engine.Compiler {
	return engine.NewCompiler(engine.Schema{EntityTypes: Schema().EntityTypes}, library)
}

// ReadRules reads files of rules.
func ReadRules(paths ...string) ([]File, error) {
	files := make([]File, len(paths))
	for i, path := range paths {
		if slices.Contains([]string{".ll", ".bc", ".sil"}, filepath.Ext(path)) {
			return nil, fmt.Errorf("%s is a module, not a file of rules; name it without -r", path)
		}
		text, err := textfile.Read(path)
		if err != nil {
			return nil, err
		}
		files[i] = File{Name: path, Text: text}
	}
	return files, nil
}
