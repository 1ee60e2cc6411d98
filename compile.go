package irdl

import (
	"cmp"
	"os"
	"slices"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/facts"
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

var finding = Declaration{
	Name:    "finding",
	Columns: []engine.Column{{Name: "Rule", Type: "/string"}, {Name: "Entity", Type: "/entity"}, {Name: "Message", Type: "/string"}},
	Doc:     "What a check reports: its name, the entity at fault and a message for the reader.",
	Example: "finding(Rule, Entity, Message)",
	Open:    true,
}

// Schema returns the relations that rules need not declare: the facts of a module,
// and the findings and edits that rules derive.
func Schema() engine.Schema {
	schema := facts.Schema()
	schema.Relations = slices.Concat(schema.Relations, []Declaration{finding}, rewrite.Declarations())
	return schema
}

// The compilers live as long as the process, so that a pack is parsed once.
var (
	compiler      = sync.OnceValue(func() *engine.Compiler { return engine.NewCompiler(Schema(), rules.BuiltIn) })
	plainCompiler = sync.OnceValue(func() *engine.Compiler {
		return engine.NewCompiler(engine.Schema{EntityTypes: Schema().EntityTypes}, nil)
	})
)

// Compile checks rules about IR, loading the built-in packs that they name.
// Its error is a [github.com/irdl/irdl/diag.List] of every fault.
func Compile(input Input) (*Program, error) {
	return compiler().Compile(input)
}

// CompilePlain checks rules that are not about IR, and so may give their relations any name.
func CompilePlain(input Input) (*Program, error) {
	return plainCompiler().Compile(input)
}

// ReadRules reads files of rules.
func ReadRules(paths ...string) ([]File, error) {
	files := make([]File, len(paths))
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files[i] = File{Name: path, Text: string(text)}
	}
	return files, nil
}

// Relations returns the public relations of the schema, of every built-in pack and of the given
// files, in the order in which they are declared.
func Relations(files ...File) ([]Declaration, error) {
	program, err := Compile(Input{Files: files, Packs: rules.BuiltIn.Packages()})
	if err != nil {
		return nil, err
	}
	declared := slices.DeleteFunc(slices.Clone(program.Declarations()), func(d Declaration) bool {
		return d.Private || d.Position.File == ""
	})
	slices.SortFunc(declared, func(a, b Declaration) int {
		return cmp.Or(cmp.Compare(a.Position.File, b.Position.File), cmp.Compare(a.Position.Line, b.Position.Line))
	})
	return slices.Concat(Schema().Relations, declared), nil
}
