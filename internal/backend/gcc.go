package backend

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/irdl/irdl/ir"
)

// GCCReport is the files that GCC writes for one source.
type GCCReport struct {
	Graph    string // -fcallgraph-info=su
	Symbols  string // -fdump-ipa-cgraph
	Assembly string // -S
}

var (
	graphNode = regexp.MustCompile(`(?m)^node: \{ title: "([^"]*)" label: ".*\\n(\d+) bytes \(([a-z,]+)\)`)
	graphEdge = regexp.MustCompile(`(?m)^edge: \{ sourcename: "([^"]*)" targetname: "([^"]*)"(?: label: ".*:(\d+):\d+")?`)
	// A symbol's entry has its name on the first line, and the others are indented.
	takenAddress = regexp.MustCompile(`(?m)^\*?(\S+)/\d+ .*\n(?:  .*\n)*?  Address is taken\.`)
	aliasLine    = regexp.MustCompile(`(?m)^\s*\.(?:thumb_)?set\s+([\w.$]+),\s*([\w.$]+)\s*$`)
	// On ARM, a frame leaves out the argument registers that a function stores beside its other arguments.
	pretendedArguments = regexp.MustCompile(`(?m)^([\w.$]+):\r?\n(?:[\t.].*\n)*?\t@ args = \d+, pretend = ([1-9]\d*)`)
)

// graphSymbol takes from a title the file that comes before a local symbol, and the star before one that asm() gives.
func graphSymbol(title string) string {
	return strings.TrimPrefix(title[strings.LastIndexByte(title, ':')+1:], "*")
}

func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64) // a pattern matched them, or nothing
	return n
}

// Machine reads the report.
func (r GCCReport) Machine() *ir.Machine {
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
	for _, match := range graphNode.FindAllStringSubmatch(r.Graph, -1) {
		add(listed(graphSymbol(match[1]), number(match[2]), match[3]))
	}
	each(graphEdge, r.Graph, func(caller *ir.MachineFunction, match []string) {
		if match[2] == "__indirect_call" {
			caller.IndirectCalls = append(caller.IndirectCalls, int(number(match[3])))
		} else {
			caller.Callees = append(caller.Callees, graphSymbol(match[2]))
		}
	})
	each(pretendedArguments, r.Assembly, func(function *ir.MachineFunction, match []string) {
		function.Details["lowest_slot"] = function.Frame + number(match[2])
	})
	for _, match := range aliasLine.FindAllStringSubmatch(r.Assembly, -1) {
		_, defined := index[match[1]]
		if _, known := index[match[2]]; known && !defined && !strings.HasPrefix(match[1], ".L") {
			add(ir.MachineFunction{Symbol: match[1], Details: map[string]int64{}, Callees: match[2:]})
		}
	}
	each(takenAddress, r.Symbols, func(function *ir.MachineFunction, _ []string) { function.Details["address_taken"] = 1 })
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
