package main

// A benchmark times one irdl command beside the LLVM command that does the nearest job.
// Both get the module's path as their last argument.
type benchmark struct {
	name string
	irdl []string
	opt  []string
}

var (
	optRead  = []string{"-disable-output", "-disable-verify"}
	optClean = []string{"-disable-verify", "-passes=redundant-dbg-inst-elim", "-S"}
)

func optAnalyse(analysis string) []string {
	return append([]string{"-passes=require<" + analysis + ">"}, optRead...)
}

func count(goal string) []string {
	return []string{"query", "--count", goal}
}

var benchmarks = []benchmark{
	{"instructions", count("inst(I, B, Op)"), optRead},
	{"metadata", count("md_ref(Node, Field, Target)"), optRead},
	{"dominators", count("cfg.idom(B, D)"), optAnalyse("domtree")},
	{"loops", count("cfg.loop_depth(B, Depth)"), optAnalyse("loops")},
	{"offsets", count("layout.gep_offset(G, Bytes)"), optRead},
	{"fields", count("source.field(I, Mode, Path)"), optRead},
	{"coverage", count("dbg.coverage(F, Variables, Located, InScope, Covered)"), optClean},
	{"coro", []string{"rewrite", "-p", "coro"}, optClean},
	{"allocations", count("alloc.access(I, Mode, Object, Offset, Size)"), optRead},
	{"check", []string{"check", "--fail-on=never"}, optRead},
	{"types", []string{"types"}, optRead},
	{"enzyme", []string{"rewrite", "-p", "enzyme"}, optClean},
	{"dbg-clean", []string{"rewrite", "-p", "dbg-clean"}, optClean},
	{"dxil", []string{"rewrite", "-p", "dxil"}, optClean},
	{"dxil37", []string{"rewrite", "-p", "dxil37"}, optClean},
}
