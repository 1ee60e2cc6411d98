package facts

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/backend"
	"github.com/irdl/irdl/ir"
)

var machineRelations = []relation{{
	signature: "machine_frame(Module /module, Routine /function|/string, Bytes /number)",
	doc: "The frame that the back end gives a function, as -fstack-usage has it. A routine is a function, or a string for " +
		"one that the IR lacks, such as a clone of GCC's. Reading any machine_ relation runs the compiler or llc.",
	example: "machine_frame(_, Routine, Bytes)",
	report:  machineFrameRows,
}, {
	signature: "machine_detail(Module /module, Routine /function|/string, Name /string, Value /number)",
	doc: `What else the back end says of a routine. In bytes: "lowest_slot", how far below the caller's stack pointer its ` +
		`slots reach; "call_frame", the most that one of its calls passes on the stack; "alignment", the strictest of a slot. ` +
		`With the value 1: "pushes", if it pushes arguments; "dynamic", if its frame has no bound; "address_taken", from GCC only.`,
	example: `machine_detail(_, Routine, "lowest_slot", Bytes)`,
	report:  machineDetailRows,
}, {
	signature: "machine_call(Module /module, Caller /function|/string, Callee /function|/string)",
	doc:       "A direct call in the machine code, such as one of memcpy or of a helper for division.",
	example:   "machine_call(_, Caller, Callee)",
	report:    machineCallRows,
}, {
	signature: "machine_indirect_call(Module /module, Caller /function|/string, Line /number)",
	doc:       "A call through a pointer in GCC's machine code, with its source line or 0.",
	example:   "machine_indirect_call(_, Caller, Line)",
	report:    machineIndirectCallRows,
}, {
	signature: "machine_symbol(Module /module, Routine /function|/string, Symbol /string)",
	doc:       "The symbol of a routine that a module's machine code defines or calls.",
	example:   "machine_symbol(_, Routine, Symbol)",
	report:    machineSymbolRows,
}, {
	signature: "machine_reporter(Module /module, Reporter /string)",
	doc:       `Where a module's machine_ rows come from: "llvm", "gcc", or for a .su file "clang listing" or "gcc listing".`,
	example:   "machine_reporter(Module, Reporter)",
	report:    func(x *extractor, machine *ir.Machine) { x.add(x.self(), x.text(string(machine.Reporter))) },
}}

// MachineRelations returns the relations that a [Source] has beyond the [Schema]. They hold what a back end says, not the text.
func MachineRelations() (declarations []engine.Declaration) {
	for _, r := range machineRelations {
		declarations = append(declarations, r.declaration())
	}
	return declarations
}

// machine keeps no error, so that a later goal tries again.
func (m *module) machine(ctx context.Context) (machine *ir.Machine, err error) {
	m.measuring.Lock()
	defer m.measuring.Unlock()
	if m.measured == nil {
		m.measured, err = backend.Measure(ctx, m.Module)
	}
	return m.measured, err
}

// routines gives ids to the symbols of one module's machine code.
type routines struct {
	*extractor
	defined map[string]bool
}

func (x *extractor) routines(machine *ir.Machine) routines {
	defined := map[string]bool{}
	for _, function := range machine.Functions {
		defined[function.Symbol] = true
	}
	return routines{x, defined}
}

// called returns the routine that a call of a symbol reaches.
func (r routines) called(symbol string) value.ID {
	name := ir.QuoteName(symbol)
	if ref := backend.GlobalOf(r.Module, symbol); ref != 0 {
		if id := r.id(ref); r.source.isFunction(id) {
			return id
		}
	}
	if r.defined[symbol] {
		return r.text(r.prefix + symbol)
	}
	if chosen, ok := r.source.symbols[name]; ok && chosen.Module.Globals[chosen.Ref.Index()].Kind == ir.Function {
		return r.source.byParsed[chosen.Module].numbered(chosen.Ref)
	}
	return r.text(symbol)
}

func (s *Source) isFunction(id value.ID) bool {
	entity, _ := s.Resolve(id)
	return entity.Module.Globals[entity.Ref.Index()].Kind == ir.Function
}

// defines returns the routines that the code of a symbol may be. The linker keeps any one copy of an inline function,
// so each also counts for the chosen one. A weak definition does not count for a strong one.
func (r routines) defines(symbol string) []value.ID {
	called, ref := r.called(symbol), backend.FunctionOf(r.Module, symbol)
	if ref == 0 || r.merged(ref) || r.numbered(ref) == called {
		return []value.ID{called}
	}
	if strings.HasSuffix(r.Globals[ref.Index()].Linkage, "_odr") {
		return []value.ID{r.numbered(ref), called}
	}
	return []value.ID{r.numbered(ref)}
}

func (x *extractor) eachRoutine(machine *ir.Machine, visit func(value.ID, ir.MachineFunction, routines)) {
	r := x.routines(machine)
	for _, function := range machine.Functions {
		for _, id := range r.defines(function.Symbol) {
			visit(id, function, r)
		}
	}
}

func machineFrameRows(x *extractor, machine *ir.Machine) {
	x.eachRoutine(machine, func(id value.ID, function ir.MachineFunction, _ routines) {
		x.addOnce(x.self(), id, x.number64(function.Frame))
	})
}

func machineDetailRows(x *extractor, machine *ir.Machine) {
	x.eachRoutine(machine, func(id value.ID, function ir.MachineFunction, _ routines) {
		for _, name := range slices.Sorted(maps.Keys(function.Details)) {
			x.addOnce(x.self(), id, x.word(name), x.number64(function.Details[name]))
		}
	})
}

func machineCallRows(x *extractor, machine *ir.Machine) {
	x.eachRoutine(machine, func(id value.ID, function ir.MachineFunction, r routines) {
		for _, callee := range function.Callees {
			x.addOnce(x.self(), id, r.called(callee))
		}
	})
}

func machineIndirectCallRows(x *extractor, machine *ir.Machine) {
	x.eachRoutine(machine, func(id value.ID, function ir.MachineFunction, _ routines) {
		for _, line := range function.IndirectCalls {
			x.addOnce(x.self(), id, x.number(line))
		}
	})
}

func machineSymbolRows(x *extractor, machine *ir.Machine) {
	x.eachRoutine(machine, func(id value.ID, function ir.MachineFunction, r routines) {
		x.addOnce(x.self(), id, x.text(function.Symbol))
		for _, callee := range function.Callees {
			x.addOnce(x.self(), r.called(callee), x.text(callee))
		}
	})
}
