package rewrite

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
)

// Effects lists the functions of a result that may do more than they did.
type Effects struct {
	// Added may touch other memory or call other functions: they have a new call or access,
	// or an instruction on pointers with a new operand.
	Added []ir.Ref
	// SharingLocals newly pass or store the address of an alloca.
	SharingLocals []ir.Ref
	// Returning have a new ret, or one with a new operand.
	Returning []ir.Ref
}

// Effects returns those of the changes on their result.
func (c Changes) Effects(result *ir.Module, code *ir.Code) Effects {
	var added, sharing, returning, touched []ir.Ref
	for _, edit := range slices.Concat(c...) {
		if edit.Class == clonedCode || edit.Class == attributeDrops || edit.Text == "" {
			continue
		}
		touched = appendTouched(touched[:0], edit, ir.KindInst, code.Insts, func(inst *ir.Inst) ir.Span { return inst.Span })
		for _, ref := range touched {
			inst := &code.Insts[ref.Index()]
			isNew := edit.Start <= skipName(result.Text, int(inst.Span.Start)) && edit.End >= int(inst.Span.End)
			function := code.Blocks[inst.Block.Index()].Function
			if inst.Op == ir.OpRet && (isNew || edit.Class == newOperand) {
				returning = append(returning, function)
			}
			if isNew && hasEffect(code, ref) || edit.Class == newOperand && strings.ContainsAny(edit.Text, "%@") && usesPointer(result, code, ref) {
				added = append(added, function)
				if sharesLocal(code, ref) {
					sharing = append(sharing, function)
				}
			}
		}
	}
	return Effects{distinct(added), distinct(sharing), distinct(returning)}
}

// distinct sorts some entities in place, and drops the repeated ones.
func distinct(refs []ir.Ref) []ir.Ref {
	slices.Sort(refs)
	return slices.Compact(refs)
}

// sharesLocal reports whether an instruction passes or stores a value that may be computed from the address of an alloca.
func sharesLocal(code *ir.Code, inst ir.Ref) bool {
	pending := slices.Clone(code.OperandsOf(inst.Index()))
	switch op := code.Insts[inst.Index()].Op; {
	case op == ir.OpStore:
		pending = pending[:1]
	case op == ir.OpAtomicRMW || op == ir.OpCmpXchg:
		pending = pending[1:]
	case !op.IsCall():
		return false
	}
	for seen := map[ir.Ref]bool{}; len(pending) > 0; pending = pending[1:] {
		value := pending[0]
		if value.Kind() != ir.KindInst || seen[value] {
			continue
		}
		seen[value] = true
		if op := code.Insts[value.Index()].Op; op == ir.OpAlloca {
			return true
		} else if op.IsCast() || op == ir.OpGetElementPtr || op == ir.OpPhi || op == ir.OpSelect {
			pending = append(pending, code.OperandsOf(value.Index())...)
		}
	}
	return false
}

// hasEffect reports whether an instruction may do more than to read and write its function's own variables.
func hasEffect(code *ir.Code, inst ir.Ref) bool {
	operands := code.OperandsOf(inst.Index())
	isLocal := func(value ir.Ref) bool {
		return value.Kind() == ir.KindInst && code.Insts[value.Index()].Op == ir.OpAlloca
	}
	switch op := code.Insts[inst.Index()].Op; op {
	case ir.OpLoad:
		return !isLocal(operands[0])
	case ir.OpStore:
		return !isLocal(operands[1])
	default:
		return op.IsCall() || op == ir.OpFence || op == ir.OpCmpXchg || op == ir.OpAtomicRMW || op == ir.OpVAArg
	}
}

func usesPointer(module *ir.Module, code *ir.Code, ref ir.Ref) bool {
	inst := &code.Insts[ref.Index()]
	types := code.OperandTypes[inst.FirstOperand:][:len(code.OperandsOf(ref.Index()))]
	return inst.Op.IsCall() || !inst.Op.IsRecord() && slices.ContainsFunc(types, func(t ir.Ref) bool { return t != 0 && module.Type(t).Kind == "pointer" })
}
