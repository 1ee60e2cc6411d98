package core

import "github.com/irdl/irdl/engine"

var programDeclarations = []engine.Declaration{{
	Name:    "irdl.flag",
	Columns: []engine.Column{{Name: "Name", Type: "/string"}},
	Doc:     `A flag of the command that bears on analyses. "whole-program" says that the modules are all of a program, but for its libraries.`,
	Example: `irdl.flag("whole-program")`,
	Open:    true,
}}

// WholeProgram tells the rules that the modules are all of a program.
var WholeProgram = engine.File{Name: "<--whole-program>", Text: `Package irdl_whole! irdl.flag("whole-program").`}
