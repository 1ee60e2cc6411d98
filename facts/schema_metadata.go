package facts

var debugRelations = []relation{{
	signature: "dbg_record(Record /record, Block /block, Kind /string)",
	doc: `A debug record, or a call of a debug intrinsic: both give the same facts. Kind is "value", "declare", ` +
		`"assign", "label", "declare_value" or "addr".`,
	example: `dbg_record(R, B, "value")`,
	extract: dbgRecordRows,
	keys:    map[int]reach{1: contents},
}, {
	signature: "dbg_before(Record /record, Inst /inst)",
	doc:       "The first instruction after a debug record. Records with the same one are adjacent.",
	example:   `dbg_before(R, I), inst(I, _, "call")`,
	extract:   dbgBeforeRows,
	keys:      map[int]reach{1: preceding},
}, {
	signature: "dbg_variable(Record /record, Variable /metadata)",
	doc:       "The DILocalVariable that a record describes, or the DILabel of a label record.",
	example:   `dbg_variable(R, V), md_string(V, "name", Name)`,
	extract:   dbgVariableRows,
}, {
	signature: "dbg_operand(Record /record, Index /number, Value /value)",
	doc: "The value or address that a record gives: one at index 0, one for each element of a DIArgList, or none " +
		"for !{}.",
	example: `dbg_operand(R, 0, Value), constant(Value, "poison")`,
	extract: dbgOperandRows,
	keys:    map[int]reach{2: users},
}, {
	signature: "dbg_arg_list(Record /record, Length /number)",
	doc:       "A record whose operands are written as a DIArgList.",
	example:   "dbg_arg_list(R, Length)",
	extract:   dbgArgListRows,
}, {
	signature: "dbg_expression(Record /record, Expression /metadata)",
	doc:       "The DIExpression of a record. Equal expressions are one entity.",
	example:   `dbg_expression(R, E), expression_op(E, _, "DW_OP_deref")`,
	extract:   dbgExpressionRows,
}, {
	signature: "dbg_location(Item /inst|/record, Location /metadata)",
	doc:       "The DILocation of a debug record or an instruction.",
	example:   "dbg_location(I, L), inlined_at(L, CallSite)",
	extract:   dbgLocationRows,
}, {
	signature: "dbg_assign(Record /record, Id /metadata, AddressExpression /metadata)",
	doc:       "The DIAssignID of an assign record, and the expression for its address.",
	example:   `dbg_assign(R, Id, _), attachment(Store, "DIAssignID", Id)`,
	extract:   dbgAssignRows,
}, {
	signature: "dbg_address(Record /record, Address /value)",
	doc:       "The address of an assign record, unless it is !{}.",
	example:   `dbg_address(R, Slot), inst(Slot, _, "alloca")`,
	extract:   dbgAddressRows,
	keys:      map[int]reach{1: users},
}, {
	signature: "dbg_intrinsic(Record /record, Callee /function)",
	doc:       "A record that is written as a call, and the intrinsic that it calls.",
	example:   "dbg_intrinsic(R, Callee)",
	extract:   dbgIntrinsicRows,
	keys:      map[int]reach{1: users},
}, {
	signature: "dbg_offset(Record /record, Offset /number)",
	doc:       "The offset operand of an llvm.dbg.value call with four operands, as LLVM wrote up to version 5.",
	example:   "dbg_offset(R, Offset)",
	extract:   dbgOffsetRows,
}, {
	signature: "expression_op(Expression /metadata, Index /number, Operator /string)",
	doc:       "An operator of a DIExpression, from 0. md_length counts them.",
	example:   `expression_op(E, _, "DW_OP_LLVM_fragment")`,
	extract:   expressionOpRows,
}, {
	signature: "expression_arg(Expression /metadata, Index /number, Position /number, Value /number|/string)",
	doc:       "An argument of the operator at Index, from position 0. An encoding such as DW_ATE_signed is a string.",
	example:   `expression_op(E, I, "DW_OP_LLVM_fragment"), expression_arg(E, I, 0, Offset), expression_arg(E, I, 1, Bits)`,
	extract:   expressionArgRows,
}, {
	signature: "di_location(Location /metadata, Line /number, Column /number, Scope /metadata)",
	doc: "A DILocation. A line or column that is left out is 0. Cheaper than the md_ relations, as it decodes no " +
		"other node.",
	example: "dbg_location(I, L), di_location(L, Line, Column, _)",
	extract: diLocationRows,
}, {
	signature: "inlined_at(Location /metadata, CallSite /metadata)",
	doc:       "The inlinedAt field of a DILocation.",
	example:   "inlined_at(L, CallSite)",
	extract:   inlinedAtRows,
}, {
	signature: "source_position(Entity /inst|/record|/global, File /string, Line /number, Column /number)",
	doc: "Where debug info puts an instruction, record, function or variable. For inlined code it is the place in " +
		"the inlined function. File is the DIFile's filename.",
	example: `inst(I, _, "call"), source_position(I, File, Line, _)`,
	extract: sourcePositionRows,
}, {
	signature: "source_word(Location /metadata, Word /string, Next /string)",
	doc: `The identifier that the source has at a DILocation, or "", and the next character on its line that is not blank. ` +
		"There are rows only for a source file that is at hand and has the checksum that debug info gives.",
	example: `dbg_location(I, L), source_word(L, Word, "(")`,
	extract: sourceWordRows,
}}

var metadataRelations = []relation{{
	signature: "md_node(Node /metadata, Kind /string)",
	doc: `A metadata node, numbered or written in place. Kind is its name, such as "DISubprogram", or "tuple" for ` +
		`!{...}, or "string" for a !"..." argument of a call.`,
	example: `md_node(N, "DICompositeType")`,
	extract: mdNodeRows,
}, {
	signature: "md_distinct(Node /metadata)",
	doc:       "A node that is marked distinct.",
	example:   "md_distinct(N), md_node(N, Kind)",
	extract:   mdDistinctRows,
}, {
	signature: "md_field(Node /metadata, Field /string)",
	doc:       "A field that the text of a node has, whatever it holds, null included.",
	example:   `md_field(N, "annotations"), md_node(N, Kind)`,
	extract:   mdFieldRows,
}, {
	signature: "md_ref(Node /metadata, Field /string, Target /metadata|/value)",
	doc:       "A field that holds a node or a constant. A field that is null has a row in md_field only.",
	example:   `md_node(V, "DILocalVariable"), md_ref(V, "type", T)`,
	extract:   mdRefRows,
}, {
	signature: "md_number(Node /metadata, Field /string, Value /number)",
	doc: "A field that holds a number, bare or as an integer constant. One from 2^63 up to 2^64 wraps to a " +
		"negative number; a wider one is in md_keyword.",
	example: `md_keyword(M, "tag", "DW_TAG_member"), md_number(M, "offset", Bits)`,
	extract: mdNumberRows,
}, {
	signature: "md_string(Node /metadata, Field /string, Text /string)",
	doc:       "A field that holds a quoted string.",
	example:   `md_node(N, "DISubprogram"), md_string(N, "name", Name)`,
	extract:   mdStringRows,
}, {
	signature: "md_keyword(Node /metadata, Field /string, Word /string)",
	doc:       "A field that holds a bare word, such as DW_TAG_member or true. Flags joined by | have a row each.",
	example:   `md_keyword(N, "flags", "DIFlagArtificial")`,
	extract:   mdKeywordRows,
}, {
	signature: "md_operand(Node /metadata, Index /number, Target /metadata|/value)",
	doc:       "An element of a tuple that is a node or a constant, from 0. A null element has no row.",
	example:   `attachment(I, "tbaa", Tag), md_operand(Tag, 1, AccessType)`,
	extract:   mdOperandRows,
}, {
	signature: "md_operand_string(Node /metadata, Index /number, Text /string)",
	doc:       `An element of a tuple that is a string. A node of kind "string" has its text at index 0.`,
	example:   `md_operand_string(Flag, 1, "Dwarf Version"), md_operand(Flag, 2, Version)`,
	extract:   mdOperandStringRows,
}, {
	signature: "md_length(Node /metadata, Length /number)",
	doc:       "The number of elements of a tuple, nulls included, or of operators of a DIExpression.",
	example:   `md_node(N, "tuple"), md_length(N, 0)`,
	extract:   mdLengthRows,
}, {
	signature: "named_metadata(Module /module, Name /string, Index /number, Node /metadata)",
	doc:       `An element of named metadata, from 0. Name has no "!".`,
	example:   `named_metadata(_, "llvm.dbg.cu", _, Unit)`,
	extract:   namedMetadataRows,
}}
