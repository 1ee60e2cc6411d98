package link

import (
	"slices"

	"github.com/ianlancetaylor/demangle"

	"github.com/irdl/irdl/ir"
)

// mainSymbols holds the names of a program's main. The second is WebAssembly's.
var mainSymbols = []string{"main", "__main_argc_argv"}

func provides(g *ir.Global) bool {
	return g.Linkable() && g.Defined() && g.Linkage != "available_externally"
}

// Defines reports whether other modules can link to a symbol in this one.
func Defines(m *ir.Module, symbol string) bool {
	ref := m.LookupGlobal(symbol)
	return ref != 0 && provides(&m.Globals[ref.Index()])
}

// Overrides reports whether a module has a definition of a symbol that takes the place of weak ones.
func Overrides(m *ir.Module, symbol string) bool {
	return Defines(m, symbol) && m.Globals[m.LookupGlobal(symbol).Index()].Linkage == "external"
}

// HasMain reports whether a module starts a program.
func HasMain(m *ir.Module) bool {
	return slices.ContainsFunc(mainSymbols, func(symbol string) bool { return Defines(m, symbol) })
}

// SourceName spells a symbol for a message.
func SourceName(symbol string) string {
	return demangle.Filter(ir.Unquote(symbol), demangle.MaxLength(10))
}
