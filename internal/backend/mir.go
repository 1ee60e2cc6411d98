package backend

import (
	"strconv"
	"strings"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/ir"
)

var (
	slotOffset = lazy.Regexp(`[ ,]offset: -(\d+)`)
	// A call has a mask of the registers that it keeps, after its target.
	calledGlobal = lazy.Regexp(` @("[^"]*"|[-\w.$]+).*, (?:csr|CustomRegMask)`)
	// A symbol that is not in the IR is a routine of the compiler's.
	externalSymbol = lazy.Regexp(`[ ,]&("[^"]*"|[-\w.$]+)`)
)

// ReadMIR reads LLVM's machine IR, as it is once the frames are laid out. That is a YAML document with the IR, and then one for each function.
func ReadMIR(text string) *ir.Machine {
	machine := &ir.Machine{Reporter: ir.LLVM}
	var function *ir.MachineFunction
	section := ""
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if line != "" && line[0] != ' ' {
			var name string
			if section, name, _ = strings.Cut(line, ":"); section == "name" {
				machine.Functions = append(machine.Functions, ir.MachineFunction{Symbol: mirName(name), Details: map[string]int64{}})
				function = &machine.Functions[len(machine.Functions)-1]
			}
			continue
		}
		switch {
		case function == nil:
		case section == "frameInfo":
			readFrameInfo(function, line)
		case section == "stack" || section == "fixedStack":
			readSlot(function, line)
		case section == "body":
			readInstruction(function, line)
		}
	}
	return machine
}

func mirName(scalar string) string {
	name := strings.TrimSpace(scalar)
	if inner, ok := strings.CutPrefix(name, "'"); ok {
		name = strings.ReplaceAll(strings.TrimSuffix(inner, "'"), "''", "'")
	} else if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	return strings.TrimPrefix(name, "\x01")
}

func readFrameInfo(function *ir.MachineFunction, line string) {
	const notComputed = 1<<32 - 1
	key, text, _ := strings.Cut(strings.TrimSpace(line), ":")
	number, _ := strconv.ParseInt(strings.TrimSpace(text), 10, 64) // the three that count are numbers
	switch {
	case key == "stackSize":
		function.Frame = number
	case key == "maxAlignment":
		function.Details["alignment"] = number
	case key == "maxCallFrameSize" && number != notComputed:
		function.Details["call_frame"] = number
	}
}

func readSlot(function *ir.MachineFunction, line string) {
	if strings.Contains(line, "type: variable-sized") || strings.Contains(line, "stack-id: scalable") {
		function.Details["dynamic"] = 1
	} else if match := slotOffset().FindStringSubmatch(line); match != nil {
		below, _ := strconv.ParseInt(match[1], 10, 64) // the pattern has digits
		function.Details["lowest_slot"] = max(function.Details["lowest_slot"], below)
	}
}

func readInstruction(function *ir.MachineFunction, line string) {
	line, _, _ = strings.Cut(strings.TrimSpace(line), " :: ")
	if strings.HasPrefix(line, "INLINEASM") || strings.HasPrefix(line, "DBG_") {
		return
	}
	if strings.HasPrefix(line, "PUSH") { // the prologue's have the flag frame-setup before them
		function.Details["pushes"] = 1
	}
	var match []string
	if strings.Contains(line, "&") {
		match = externalSymbol().FindStringSubmatch(line)
	} else if strings.Contains(line, "@") {
		match = calledGlobal().FindStringSubmatch(line)
	}
	if match != nil && match[1] != "_GLOBAL_OFFSET_TABLE_" {
		function.Callees = append(function.Callees, strings.TrimPrefix(ir.Unquote(match[1]), "\x01"))
	}
}
