package main

import "os"

// A benchmark times one job of irdl beside the LLVM command that does the nearest.
// Both get the module's path as their last argument.
type benchmark struct {
	name string
	// The job is to count the rows of a goal, or else to rewrite by the pack of the benchmark's name.
	goal, rules string
	// command, if set, is a command that irdl has for the job.
	command []string
	opt     []string
	// textOnly marks a rewrite whose output is in a dialect that current LLVM cannot assemble.
	textOnly bool
}

var (
	optRead  = []string{"-disable-output", "-disable-verify"}
	optClean = []string{"-disable-verify", "-passes=redundant-dbg-inst-elim", "-S"}
)

func optAnalyse(analysis string) []string {
	return append([]string{"-passes=require<" + analysis + ">"}, optRead...)
}

var benchmarks = []benchmark{
	{name: "instructions", goal: "inst(I, B, Op)", opt: optRead},
	{name: "metadata", goal: "md_ref(Node, Field, Target)", opt: optRead},
	{name: "dominators", goal: "cfg.idom(B, D)", opt: optAnalyse("domtree")},
	{name: "loops", goal: "cfg.loop_depth(B, Depth)", opt: optAnalyse("loops")},
	{name: "offsets", goal: "layout.gep_offset(G, Bytes)", opt: optRead},
	{name: "fields", goal: "source.field(I, Mode, Path)", opt: optRead},
	{name: "stack", goal: "stack.depth(F, Bytes)", rules: "stack.estimate().\n", opt: optRead, // without the time of llc
		command: []string{"query", "--count", "-D", "stack.estimate", "stack.depth(F, Bytes)"}},
	{name: "coverage", goal: "dbg.coverage(F, Variables, Located, InScope, Covered)", opt: optClean},
	{name: "allocations", goal: "alloc.access(I, Mode, Object, Offset, Size)", opt: optRead},
	{name: "types", goal: "types.marked_tree(V, Tree)", command: []string{"types"}, opt: optRead},
	{name: "check", goal: "finding(Rule, Entity, Message)", rules: "Use faults!\n", command: []string{"check", "--fail-on=never"}, opt: optRead},
	{name: "calls", goal: "calls.may_call(Call, Function)", opt: optRead},
	{name: "ranges", goal: "range.of(Value, Low, High)", opt: optRead},
	{name: "safety", goal: "finding(Rule, Entity, Message)", rules: "Use safety!\n", command: []string{"check", "--fail-on=never", "-p", "safety"}, opt: optRead},
	{name: "taint", goal: "finding(Rule, Entity, Message)", rules: "Use taint!\n", command: []string{"check", "--fail-on=never", "-p", "taint"}, opt: optRead},
	{name: "dbg-clean", opt: optClean},
	{name: "coro", opt: optClean},
	{name: "dxil", opt: optClean},
	{name: "dxil37", opt: optClean, textOnly: true},
	{name: "enzyme", opt: optClean},
	{name: "renderscript", opt: optClean},
}

// The interfaces through which a job can be done.
const (
	viaCommand = "command"
	viaREPL    = "repl"
	viaAPI     = "api"
)

// call returns the arguments and the standard input that do the job through an interface.
func (b benchmark) call(via string) (args []string, input string) {
	switch {
	case via == viaREPL && b.goal != "":
		return []string{"repl"}, b.rules + b.goal + " |> do fn:group_by(), let Rows = fn:count()\n"
	case via == viaREPL:
		return []string{"repl"}, ":write " + os.DevNull + " " + b.name + "\n"
	case via == viaAPI && b.goal != "":
		return []string{"query", b.goal, b.rules}, ""
	case via == viaAPI:
		return []string{"rewrite", b.name}, ""
	case b.command != nil:
		return b.command, ""
	case b.goal != "":
		return []string{"query", "--count", b.goal}, ""
	}
	return []string{"rewrite", "-p", b.name}, ""
}
