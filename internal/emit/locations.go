package emit

import (
	"fmt"
	"strings"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// locateNewCalls puts the calls that the edits added without a debug location at line 0 of their function.
// The module is valid without, but not once the linker has brought in a callee that has debug info too.
func (m *Module) locateNewCalls() error {
	if m.Harmless || m.isForeign() || m.signed == nil && len(m.Input.Summaries) == 0 {
		return nil
	}
	output, err := m.output()
	if err != nil {
		return err
	}
	calls, err := unlocatedCalls(output)
	if err != nil || len(calls) == 0 {
		return err
	}
	oldCalls, err := unlocatedCalls(m.Input)
	if err != nil {
		return err
	}
	old := map[edge]bool{}
	for _, call := range oldCalls {
		old[call.edge] = true
	}
	var edits []splice.Edit
	for _, call := range calls {
		if !old[call.edge] {
			edits = append(edits, splice.Edit{Start: call.end, End: call.end, Text: fmt.Sprintf(", !dbg !DILocation(line: 0, scope: !%d)", call.subprogram)})
		}
	}
	m.Text = splice.Apply(m.Text, edits)
	return nil
}

// edge names a caller and its callee, which is "" for a call through a pointer.
type edge struct{ caller, callee string }

type unlocatedCall struct {
	edge
	end        int
	subprogram uint32
}

// unlocatedCalls returns the calls that have no location though their function has debug info, except those of intrinsics.
func unlocatedCalls(m *ir.Module) (calls []unlocatedCall, err error) {
	code, err := m.Code()
	if err != nil {
		return nil, err
	}
	subprograms := map[ir.Ref]uint32{}
	for _, attached := range m.Attachments {
		if m.Trait(attached.Name).Name == "dbg" && attached.Node.Kind() == ir.KindNode {
			subprograms[attached.Owner] = m.Nodes[attached.Node.Index()].Number
		}
	}
	for i, inst := range code.Insts {
		if inst.Location != 0 || inst.Op != ir.OpCall && inst.Op != ir.OpInvoke {
			continue
		}
		function := code.Blocks[inst.Block.Index()].Function
		call := edge{caller: m.Globals[function.Index()].Name}
		if target := code.OperandsOf(i)[0]; target.Kind() == ir.KindGlobal {
			call.callee = m.Globals[target.Index()].Name
		}
		if subprogram, ok := subprograms[function]; ok && !strings.HasPrefix(call.callee, "llvm.") {
			calls = append(calls, unlocatedCall{call, int(inst.Span.End), subprogram})
		}
	}
	return calls, nil
}
