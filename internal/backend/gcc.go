package backend

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/ir"
)

// GCCReport is the files that GCC writes for one source.
type GCCReport struct {
	Graph    string // -fcallgraph-info=su
	Symbols  string // -fdump-ipa-cgraph
	Assembly string // -S
}

var (
	graphNode = lazy.Regexp(`(?m)^node: \{ title: "([^"]*)" label: ".*\\n(\d+) bytes \(([a-z,]+)\)`)
	graphEdge = lazy.Regexp(`(?m)^edge: \{ sourcename: "([^"]*)" targetname: "([^"]*)"(?: label: ".*:(\d+):\d+")?`)
	// A symbol's entry has its name on the first line, and the others are indented.
	takenAddress = lazy.Regexp(`(?m)^\*?(\S+)/\d+ .*\n(?:  .*\n)*?  Address is taken\.`)
	aliasLine    = lazy.Regexp(`(?m)^\s*\.(?:thumb_)?set\s+([\w.$]+),\s*([\w.$]+)\s*$`)
	// On ARM, a frame leaves out the argument registers that a function stores beside its other arguments.
	pretendedArguments = lazy.Regexp(`(?m)^([\w$][\w.$]*):\r?\n(?:[\t.].*\n)*?\t@ args = \d+, pretend = ([1-9]\d*)`)
	// On x86, it leaves out what realigning skips, if the function first makes room for its variadic arguments.
	lateRealignment = lazy.Regexp(`(?m)^([\w$][\w.$]*):\r?\n(?:[\t.].*\n)*?\tsub[lq]\t\$\d+, %[er]sp\r?\n(?:\t\..*\n)*\tand[lq]\t\$-(\d+), %[er]sp`)
)

// graphSymbol takes from a title the file that comes before a local symbol, and the star before one that asm() gives.
func graphSymbol(title string) string {
	return strings.TrimPrefix(title[strings.LastIndexByte(title, ':')+1:], "*")
}

func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64) // a pattern matched them, or nothing
	return n
}

// Machine reads the report. The module is what clang made of the same source.
func (r GCCReport) Machine(m *ir.Module) *ir.Machine {
	machine, index := &ir.Machine{Reporter: ir.GCC}, map[string]int{}
	add := func(function ir.MachineFunction) {
		index[function.Symbol], machine.Functions = len(machine.Functions), append(machine.Functions, function)
	}
	each := func(pattern *regexp.Regexp, text string, visit func(*ir.MachineFunction, []string)) {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			if at, ok := index[graphSymbol(match[1])]; ok {
				visit(&machine.Functions[at], match)
			}
		}
	}
	for _, match := range graphNode().FindAllStringSubmatch(r.Graph, -1) {
		add(listed(graphSymbol(match[1]), number(match[2]), match[3]))
	}
	aliases := map[string]string{}
	for _, match := range aliasLine().FindAllStringSubmatch(r.Assembly, -1) {
		aliases[match[1]] = match[2]
	}
	each(graphEdge(), r.Graph, func(caller *ir.MachineFunction, match []string) {
		switch callee := graphSymbol(match[2]); {
		case callee == "__indirect_call":
			caller.IndirectCalls = append(caller.IndirectCalls, int(number(match[3])))
		case aliases[callee] != "" && GlobalOf(m, callee) == 0: // one that the IR has may be overridden
			caller.Callees = append(caller.Callees, aliases[callee])
		default:
			caller.Callees = append(caller.Callees, callee)
		}
	})
	each(pretendedArguments(), r.Assembly, func(function *ir.MachineFunction, match []string) {
		function.Details["lowest_slot"] = function.Frame + number(match[2])
	})
	each(lateRealignment(), r.Assembly, func(function *ir.MachineFunction, match []string) { function.Details["alignment"] = number(match[2]) })
	for _, alias := range slices.Sorted(maps.Keys(aliases)) {
		// GCC folds functions with equal code into one.
		if at, ok := index[aliases[alias]]; ok && FunctionOf(m, alias) != 0 {
			folded := machine.Functions[at]
			folded.Symbol, folded.Details = alias, maps.Clone(folded.Details)
			add(folded)
		}
	}
	each(takenAddress(), r.Symbols, func(function *ir.MachineFunction, _ []string) { function.Details["address_taken"] = 1 })
	return machine
}

// AddRedZones notes how far down each function reaches, given the same functions compiled with -mno-red-zone.
func AddRedZones(machine, without *ir.Machine) {
	frames := map[string]int64{}
	for _, function := range without.Functions {
		frames[function.Symbol] = function.Frame
	}
	for _, function := range machine.Functions {
		if frames[function.Symbol] > function.Frame {
			function.Details["lowest_slot"] = frames[function.Symbol]
		}
	}
}
