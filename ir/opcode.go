package ir

import "github.com/irdl/irdl/diag"

// Opcode is the operation of an instruction or constant expression, or the kind of a debug record.
type Opcode uint8

// The opcodes that code needs to name. The others follow them in the table.
const (
	OpNone Opcode = iota
	OpDbgValue
	OpDbgDeclare
	OpDbgAssign
	OpDbgLabel
	OpDbgDeclareValue
	OpDbgAddr
	OpRet
	OpBr
	OpSwitch
	OpIndirectBr
	OpResume
	OpUnreachable
	OpCleanupRet
	OpCatchRet
	OpCatchSwitch
	OpInvoke
	OpCallBr
	OpCall
	OpPhi
	OpAlloca
	OpLoad
	OpStore
	OpFence
	OpCmpXchg
	OpAtomicRMW
	OpGetElementPtr
	OpICmp
	OpFCmp
	OpSelect
	OpExtractElement
	OpInsertElement
	OpShuffleVector
	OpExtractValue
	OpInsertValue
	OpVAArg
	OpBitInsert
	OpBitExtract
	OpLandingPad
	OpCatchPad
	OpCleanupPad
	OpFNeg
	OpFreeze
	OpBitCast
	OpAddrSpaceCast
	firstBinary = OpAddrSpaceCast + 13
)

var opcodeNames = [...]string{
	"", "value", "declare", "assign", "label", "declare_value", "addr",
	"ret", "br", "switch", "indirectbr", "resume", "unreachable", "cleanupret", "catchret", "catchswitch",
	"invoke", "callbr", "call", "phi", "alloca", "load", "store", "fence", "cmpxchg", "atomicrmw",
	"getelementptr", "icmp", "fcmp", "select", "extractelement", "insertelement", "shufflevector",
	"extractvalue", "insertvalue", "va_arg", "bitinsert", "bitextract", "landingpad", "catchpad", "cleanuppad",
	"fneg", "freeze", "bitcast", "addrspacecast", "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp",
	"sitofp", "ptrtoint", "ptrtoaddr", "inttoptr",
	firstBinary: "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
	"fadd", "fsub", "fmul", "fdiv", "frem",
}

// OpcodeCount is one more than the greatest Opcode.
const OpcodeCount = len(opcodeNames)

// String returns the opcode's keyword, or a record's kind without "#dbg_".
func (op Opcode) String() string { return opcodeNames[op] }

// IsRecord reports whether op is the kind of a debug record.
func (op Opcode) IsRecord() bool { return op >= OpDbgValue && op <= OpDbgAddr }

// IsTerminator reports whether op ends a block.
func (op Opcode) IsTerminator() bool { return op >= OpRet && op <= OpCallBr }

// IsCall reports whether op is call, invoke or callbr.
func (op Opcode) IsCall() bool { return op >= OpInvoke && op <= OpCall }

// IsCast reports whether op converts a value to another type.
func (op Opcode) IsCast() bool { return op >= OpBitCast && op < firstBinary }

// opcodeTable has each instruction's opcode at the hash of its name, or in the next free place.
var opcodeTable = func() (table [512]Opcode) {
	for op := OpRet; int(op) < OpcodeCount; op++ {
		at := shortHash(op.String())
		for table[at%uint32(len(table))] != OpNone {
			at++
		}
		table[at%uint32(len(table))] = op
	}
	return table
}()

// opcodeNamed returns OpNone for any other word.
func opcodeNamed(word string) Opcode {
	for at := shortHash(word); ; at++ {
		if op := opcodeTable[at%uint32(len(opcodeTable))]; op == OpNone || op.String() == word {
			return op
		}
	}
}

func suggestOpcode(word string) string { return diag.Suggest(abbreviate(word), opcodeNames[OpRet:]) }
