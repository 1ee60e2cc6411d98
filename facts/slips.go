package facts

import (
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// plainSILOpcodes are those of SIL's opcodes that LLVM lacks and that have no underscore.
var plainSILOpcodes = []string{"apply", "builtin", "enum", "metatype", "object", "return", "struct", "throw", "thunk",
	"tuple", "unwind", "upcast", "vector", "yield"}

var quotedOpcodes = sync.OnceValue(func() (opcodes []string) {
	for op := ir.OpRet; int(op) < ir.OpcodeCount; op++ {
		opcodes = append(opcodes, value.Quote(op.String()))
	}
	return opcodes
})

// doubtOpcode says why no module has a string as an opcode, or returns "". It is Schema.Doubt.
func doubtOpcode(column engine.Column, text string) string {
	if column.Name != "Opcode" || strings.Contains(text, "_") || slices.Contains(plainSILOpcodes, text) {
		return ""
	}
	if text = value.Quote(text); slices.Contains(quotedOpcodes(), text) {
		return ""
	}
	return text + " is no opcode" + diag.Suggest(text, quotedOpcodes())
}

// Alternatives returns the names of a function's parts if a spelling looks like one,
// and else those of the globals and the types. It implements engine.Source.
func (s *Source) Alternatives(spelling string) ([]string, error) {
	return s.Names(spelling[:strings.Index(spelling, ":%")+1])
}
