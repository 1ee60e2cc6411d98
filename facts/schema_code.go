package facts

var codeRelations = []relation{{
	signature: "block(Block /block, Function /function)",
	doc:       "A basic block and its function.",
	example:   `block(B, "@main")`,
	extract:   blockRows,
	keys:      map[int]reach{1: contents},
}, {
	signature: "entry_block(Function /function, Block /block)",
	doc:       "The first block of a function.",
	example:   "entry_block(F, B)",
	extract:   entryBlockRows,
	keys:      map[int]reach{0: contents, 1: itself},
}, {
	signature: "block_edge(From /block, To /block)",
	doc:       "An edge of the control-flow graph, unwind edges included.",
	example:   `block_edge(From, To), block(From, "@main")`,
	extract:   blockEdgeRows,
	keys:      map[int]reach{1: users},
}, {
	signature: "inst(Inst /inst, Block /block, Opcode /string)",
	doc: "An instruction, with its opcode as the IR spells it. Debug records and calls of debug intrinsics are not " +
		"instructions.",
	example: `inst(I, B, "load")`,
	extract: instRows,
	keys:    map[int]reach{1: contents},
}, {
	signature: "inst_index(Inst /inst, Index /number)",
	doc:       "The position of an instruction in its block, from 0. Debug records do not count.",
	example:   "inst(I, B, _), inst_index(I, 0)",
	extract:   instIndexRows,
}, {
	signature: "next_inst(Inst /inst, Next /inst)",
	doc:       "Two instructions that follow each other in a block.",
	example:   `inst(I, _, "store"), next_inst(I, Next)`,
	extract:   nextInstRows,
	keys:      map[int]reach{1: preceding},
}, {
	signature: "block_item(Item /inst|/record, Block /block, Position /number)",
	doc:       "The one order of a block's instructions and debug records, from 0 and without gaps.",
	example:   "block_item(First, B, 0)",
	extract:   blockItemRows,
	keys:      map[int]reach{1: contents},
}, {
	signature: "terminator(Block /block, Inst /inst)",
	doc:       "The last instruction of a block.",
	example:   `terminator(B, I), inst(I, B, "ret")`,
	extract:   terminatorRows,
	keys:      map[int]reach{1: preceding},
}, {
	signature: "successor(Inst /inst, Index /number, Block /block)",
	doc: "The labels of a terminator in the order of the text, from 0: true then false for br, the default first " +
		"for switch, normal then unwind for invoke.",
	example: `inst(I, _, "br"), successor(I, 1, IfFalse)`,
	extract: successorRows,
	keys:    map[int]reach{2: users},
}, {
	signature: "phi_incoming(Phi /inst, Index /number, Value /value, Block /block)",
	doc:       "The value that a phi takes when control comes from a block. Index is that of the operand.",
	example:   "phi_incoming(Phi, _, Value, From)",
	extract:   phiIncomingRows,
	keys:      map[int]reach{2: users, 3: users},
}, {
	signature: "switch_case(Switch /inst, Value /constant, Block /block)",
	doc:       "A case of a switch. The default is successor 0.",
	example:   "switch_case(I, Case, Target), int_value(Case, N)",
	extract:   switchCaseRows,
	keys:      map[int]reach{2: users},
}, {
	signature: "call(Inst /inst, Callee /global)",
	doc:       "A direct call, invoke or callbr: its target is a global, or a constant cast of one.",
	example:   "call(I, Callee), declaration(Callee, _)",
	extract:   callRows,
	keys:      map[int]reach{1: users},
}, {
	signature: "call_target(Inst /inst, Target /value)",
	doc:       "What any call, invoke or callbr calls: a global, inline assembly or a computed pointer.",
	example:   "call_target(I, Pointer), !call(I, _)",
	extract:   callTargetRows,
	keys:      map[int]reach{1: users},
}, {
	signature: "call_arg(Inst /inst, Index /number, Value /value|/metadata)",
	doc:       "An argument of a call, invoke or callbr, from 0.",
	example:   "call(I, Callee), call_arg(I, 0, First)",
	extract:   callArgRows,
	keys:      map[int]reach{2: users},
}, {
	signature: "bundle(Inst /inst, Index /number, Tag /string)",
	doc:       "An operand bundle of a call, from 0.",
	example:   `bundle(I, _, "funclet")`,
	extract:   bundleRows,
}, {
	signature: "bundle_operand(Inst /inst, Bundle /number, Index /number, Value /value|/metadata)",
	doc:       "An operand of a call's bundle, from 0.",
	example:   "bundle(I, B, Tag), bundle_operand(I, B, 0, Value)",
	extract:   bundleOperandRows,
	keys:      map[int]reach{3: users},
}}

var valueRelations = []relation{{
	signature: "opcode(User /inst|/constant, Opcode /string)",
	doc:       "The opcode of an instruction or a constant expression, so that one rule serves both.",
	example:   `opcode(U, "getelementptr"), operand(U, 0, Base)`,
	extract:   opcodeRows,
}, {
	signature: "operand(User /inst|/constant, Index /number, Value /value|/metadata)",
	doc: "The values that an instruction, constant expression or aggregate uses, in the order of the text, from 0. " +
		"Labels do not count. A call has its target at -1, then its arguments, then the operands of its bundles.",
	example: `inst(I, _, "store"), operand(I, 0, Value), operand(I, 1, Address)`,
	extract: operandRows,
	keys:    map[int]reach{2: users},
}, {
	signature: "operand_type(User /inst|/record|/constant, Index /number, Type /type)",
	doc: "The type that the text gives an operand. In a valid module it is the value's own. Index is as in operand, " +
		"or in dbg_operand, after which comes the address of an assign record. A call's target has no row.",
	example: `inst(I, _, "store"), operand_type(I, 0, Stored)`,
	extract: operandTypeRows,
}, {
	signature: "value_type(Value /value, Type /type)",
	doc:       "The type of a value. An instruction without a result has the type void.",
	example:   `inst(I, _, "load"), value_type(I, T)`,
	extract:   valueTypeRows,
}, {
	signature: "type_operand(User /inst|/constant, Type /type)",
	doc: "The type that an alloca allocates or a getelementptr indexes, or the function type of a call that spells " +
		"it out.",
	example: `inst(I, _, "alloca"), type_operand(I, T)`,
	extract: typeOperandRows,
}, {
	signature: "aggregate_index(User /inst|/constant, Position /number, Index /number)",
	doc:       "The indices of an extractvalue or insertvalue, outermost first, from position 0.",
	example:   `inst(I, _, "extractvalue"), aggregate_index(I, 0, Field)`,
	extract:   aggregateIndexRows,
}, {
	signature: "constant(Constant /constant, Kind /string)",
	doc: `Every constant other than a global. Kind is "integer", "float", "string", "aggregate", "expression", or ` +
		`the keyword of any other: "null", "none", "undef", "poison", "zeroinitializer", "splat", "blockaddress", ` +
		`"dso_local_equivalent", "no_cfi", "ptrauth", "asm".`,
	example: `constant(C, "expression"), opcode(C, Op)`,
	extract: constantRows,
}, {
	signature: "int_value(Constant /constant, Value /number)",
	doc:       "The signed value of an integer constant, if it fits 64 bits. True is 1.",
	example:   `inst(I, _, "add"), operand(I, 1, C), int_value(C, N)`,
	extract:   intValueRows,
}, {
	signature: "float_value(Constant /constant, Value /float64)",
	doc:       "The value of a half, bfloat, float or double constant.",
	example:   "float_value(C, X)",
	extract:   floatValueRows,
}, {
	signature: "rounded_float(User /inst|/record|/global, Text /string)",
	doc: "A floating-point literal in an instruction, record or global that its type cannot hold exactly, such as " +
		"float 0.1. The constant is the nearest value.",
	example: "rounded_float(I, Text)",
	extract: roundedFloatRows,
}, {
	signature: "string_value(Constant /constant, Text /string)",
	doc:       `The bytes of a c"..." constant, with the final zero if it has one.`,
	example:   "initializer(G, C), string_value(C, Text)",
	extract:   stringValueRows,
}, {
	signature: "block_address(Constant /constant, Block /block)",
	doc:       "The block that a blockaddress constant names.",
	example:   "block_address(C, B)",
	extract:   blockAddressRows,
}}

var traitRelations = []relation{{
	signature: "flag(Entity /entity, Flag /string)",
	doc: `A keyword that an instruction, constant, global or type carries, such as "nsw", "inbounds", "volatile", ` +
		`"atomic", "tail", "fast", "constant", "dso_local" or "packed". Unknown ones are kept.`,
	example: `inst(I, _, "load"), flag(I, "volatile")`,
	extract: flagRows,
}, {
	signature: "property(Entity /entity, Name /string, Value /number|/string)",
	doc: `A setting with a value. Instructions and constants: "align", "predicate", "ordering", ` +
		`"failure_ordering", "syncscope", "operation" (atomicrmw), "cc", "addrspace", "inrange", "catch" and ` +
		`"filter" (an operand's index), "asm", "constraints". Globals: "linkage" (always there), "visibility", ` +
		`"dll_storage", "thread_local", "section", "partition", "comdat", "gc", "code_model", "align", "cc", ` +
		`"addrspace". Modules: "source_filename", "datalayout", and of their assembly "asm_target_cpu" and ` +
		`"asm_target_features". Target types: "name", "parameters".`,
	example: `inst(I, _, "icmp"), property(I, "predicate", P)`,
	extract: propertyRows,
}, {
	signature: "header_part(Global /global, Position /number, Part /string)",
	doc: `The order of a global's text, from 0. Part is a flag, the name of a property, "result attribute", "type", ` +
		`"parameters", "attribute" or "attachment".`,
	example: `header_part(F, Position, "linkage")`,
	extract: headerPartRows,
}, {
	signature: "attribute(Owner /global|/inst, Slot /number|/string, Name /string, Value /number|/string)",
	doc: `A keyword attribute of a global or a call, with groups resolved. Slot is "function", "return" or a ` +
		`parameter's index. Value is the number or text that follows the name, without its parentheses, or "".`,
	example: `attribute(F, "function", "noreturn", _)`,
	extract: attributeRows,
}, {
	signature: "attribute_arg(Owner /global|/inst, Slot /number|/string, Name /string, Index /number, Value /number|/string)",
	doc: "The comma-separated parts of an attribute's value, from 0, as in allocsize(0,1) or memory(read, argmem: " +
		"write).",
	example: `attribute_arg(F, "function", "allocsize", _, SizeParam)`,
	extract: attributeArgRows,
}, {
	signature: "type_attribute(Owner /global|/inst, Slot /number|/string, Name /string, Type /type)",
	doc:       "The type in an attribute such as byval, sret or elementtype.",
	example:   `type_attribute(F, Index, "sret", T)`,
	extract:   typeAttributeRows,
}, {
	signature: "string_attribute(Owner /global|/inst, Slot /number|/string, Key /string, Value /string)",
	doc:       `A quoted attribute, "key"="value". Value is "" if there is none. Slot is as in attribute.`,
	example:   `string_attribute(F, "function", "target-cpu", Cpu)`,
	extract:   stringAttributeRows,
}, {
	signature: "attachment(Owner /global|/inst, Name /string, Node /metadata)",
	doc:       `Metadata attached to a global or an instruction. Name has no "!".`,
	example:   `attachment(I, "tbaa", Tag)`,
	extract:   attachmentRows,
}}
