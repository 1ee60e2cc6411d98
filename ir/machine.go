package ir

import "context"

// BackEnd says what a code generator makes of a module. It is called at most once for a database, when a rule asks.
type BackEnd func(context.Context) (*Machine, error)

// Machine is the functions that a code generator made of a module.
type Machine struct {
	Reporter  Reporter
	Functions []MachineFunction
}

// Reporter is where the figures of a Machine come from, which decides what they cover.
type Reporter string

// The reporters. A listing is a .su file, and tells of no calls.
const (
	LLVM         Reporter = "llvm"
	GCC          Reporter = "gcc"
	ClangListing Reporter = "clang listing"
	GCCListing   Reporter = "gcc listing"
)

// MachineFunction is a function as it was compiled. The IR may lack it, as it does GCC's clones.
type MachineFunction struct {
	Symbol string
	// Frame is the figure of -fstack-usage, in bytes.
	Frame int64
	// Details holds what else the reporter says of the frame. The relation machine_detail lists the names.
	Details map[string]int64
	// Callees holds symbols, and IndirectCalls the source line of each call through a pointer.
	Callees       []string
	IndirectCalls []int
}

// Compilers returns the names that llvm.ident lists.
func (m *Module) Compilers() (names []string) {
	for _, named := range m.NamedMetadata {
		for _, node := range named.Nodes {
			if named.Name != "llvm.ident" || node.Kind() != KindNode {
				break
			}
			if fields, _ := m.Fields(node); len(fields) > 0 && fields[0].Kind == FieldString { // a broken node names none
				names = append(names, m.FieldText(fields[0]))
			}
		}
	}
	return names
}
