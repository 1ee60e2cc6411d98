package facts

var moduleRelations = []relation{{
	signature: "module(Module /module, Path /string)",
	doc:       "A loaded module and the name of its file.",
	example:   "module(M, Path)",
	extract:   moduleRows,
}, {
	signature: "module_of(Entity /entity, Module /module)",
	doc:       "The module that an entity belongs to. A type or constant that modules share has a row for each.",
	example:   `function(F, "main"), module_of(F, M)`,
	extract:   moduleOfRows,
	keys:      map[int]reach{0: everyCopy},
}, {
	signature: "ir_line(Entity /entity, Line /number)",
	doc: "The line of the IR text on which a global, parameter, block, instruction, debug record, named type or " +
		"numbered metadata node starts.",
	example: `inst(I, _, "ret"), ir_line(I, Line)`,
	extract: irLineRows,
}, {
	signature: "entity_name(Entity /entity, Name /string)",
	doc: "The name of a global, parameter, block, instruction or named type, without sigil, quotes or escapes. An " +
		"unnamed one has its number.",
	example: `inst(I, _, "alloca"), entity_name(I, Name)`,
	extract: entityNameRows,
}, {
	signature: "target_triple(Module /module, Triple /string)",
	doc:       "The module's target triple; empty if it names none.",
	example:   "target_triple(M, Triple)",
	extract:   targetTripleRows,
}, {
	signature: "data_layout_align(Module /module, Kind /string, Bits /number, Abi /number, Preferred /number)",
	doc: `An alignment of the data layout, in bits, LLVM's defaults included. Kind is "integer", "float", "vector" ` +
		`or "aggregate" (whose Bits is 0).`,
	example: `data_layout_align(_, "integer", 64, Abi, _)`,
	extract: dataLayoutAlignRows,
}, {
	signature: "data_layout_pointer(Module /module, AddressSpace /number, Bits /number, Abi /number, Preferred /number, IndexBits /number)",
	doc: "The size, alignments and index width of pointers, in bits. Address space 0 always has a row, which also " +
		"holds for spaces that have none.",
	example: "data_layout_pointer(_, 0, Bits, _, _, _)",
	extract: dataLayoutPointerRows,
}, {
	signature: "data_layout_setting(Module /module, Name /string, Value /number|/string)",
	doc: `The rest of the data layout. Always there: "endian" ("little" or "big"), "program_addrspace", ` +
		`"global_addrspace", "alloca_addrspace". If stated: "stack_align", "mangling", "function_pointer_align", ` +
		`"function_pointer_align_kind", "vector_align" ("element"), a row for each "native_integer", and one for each ` +
		`address space that is "non_integral" or "null_all_ones". A specification that irdl does not know has the name "other".`,
	example: `data_layout_setting(_, "endian", Order)`,
	extract: dataLayoutSettingRows,
}, {
	signature: "module_asm(Module /module, Index /number, Text /string)",
	doc:       "A line of module-level assembly.",
	example:   "module_asm(_, Index, Text)",
	extract:   moduleAsmRows,
}, {
	signature: "comdat(Module /module, Name /string, Selection /string)",
	doc:       `A comdat and its selection kind. Its members have the property "comdat".`,
	example:   `comdat(_, Name, "any")`,
	extract:   comdatRows,
}, {
	signature: "summary(Module /module, Id /number, Kind /string, Text /string)",
	doc:       `A ThinLTO summary entry ^Id, with its kind (such as "gv") and the text that follows.`,
	example:   `summary(_, Id, "gv", Text)`,
	extract:   summaryRows,
}}

var typeRelations = []relation{{
	signature: "type_kind(Type /type, Kind /string)",
	doc: `Every type that the module uses. Kind is "integer", "float", "pointer", "array", "vector", "struct", ` +
		`"opaque" (a struct without a body), "function", "target", "byte", or the keyword of any other: "void", ` +
		`"label", "metadata", "token", "x86_mmx", "x86_amx". Types may have the flags "packed", "scalable" and ` +
		`"vararg".`,
	example: `type_kind(T, "struct")`,
	extract: typeKindRows,
}, {
	signature: "type_bits(Type /type, Bits /number)",
	doc:       "The width of an integer, byte or floating-point type, x86_mmx or x86_amx.",
	example:   `type_kind(T, "integer"), type_bits(T, Bits)`,
	extract:   typeBitsRows,
}, {
	signature: "type_length(Type /type, Length /number)",
	doc: "The number of elements of an array or vector (the least, if scalable), fields of a struct or parameters " +
		"of a function type.",
	example: `type_kind(T, "array"), type_length(T, Length)`,
	extract: typeLengthRows,
}, {
	signature: "type_element(Type /type, Element /type)",
	doc:       "The element of an array or vector, the pointee of a typed pointer, or the result of a function type.",
	example:   `type_element(T, "i8")`,
	extract:   typeElementRows,
}, {
	signature: "type_field(Type /type, Index /number, Field /type)",
	doc:       "A field of a struct, a parameter of a function type or a type parameter of a target type, from 0.",
	example:   `type_kind(T, "struct"), type_field(T, 0, First)`,
	extract:   typeFieldRows,
}, {
	signature: "type_addrspace(Type /type, AddressSpace /number)",
	doc:       "The address space of a pointer type.",
	example:   "type_addrspace(T, Space)",
	extract:   typeAddrspaceRows,
}}

var globalRelations = []relation{{
	signature: "function(Function /function, Name /string)",
	doc:       "A function that has a body.",
	example:   "function(F, Name)",
	extract:   functionRows,
}, {
	signature: "declaration(Function /function, Name /string)",
	doc: "A function that has no body in any loaded module. An intrinsic that is called but not declared counts " +
		"too.",
	example: "declaration(F, Name)",
	extract: declarationRows,
}, {
	signature: "global(Global /global, Kind /string, Name /string)",
	doc: `Every global symbol, defined or not. Kind is "function", "variable", "alias" or "ifunc". Linkage, ` +
		`section and the like are properties; "constant" is a flag.`,
	example: `global(G, "variable", Name), flag(G, "constant")`,
	extract: globalRows,
}, {
	signature: "global_type(Global /global, Type /type)",
	doc:       "The type of what a global holds, or a function's signature. The global itself is a pointer.",
	example:   "function(F, _), global_type(F, Signature)",
	extract:   globalTypeRows,
}, {
	signature: "initializer(Global /global, Value /value)",
	doc: "The initial value of a variable, the target of an alias or the resolver of an ifunc. A variable that is " +
		"only declared has none.",
	example: `global(G, "variable", _), initializer(G, Value)`,
	extract: initializerRows,
}, {
	signature: "function_data(Function /function, Role /string, Value /value)",
	doc:       `A function's "personality", "prefix" or "prologue".`,
	example:   `function_data(F, "personality", Routine)`,
	extract:   functionDataRows,
}, {
	signature: "overridden(Global /global, Chosen /global)",
	doc: "With several modules: a definition that the linker would drop for another of the same name. All uses " +
		"refer to the chosen one, except that a module keeps its own if a linker would refuse the two together.",
	example: "overridden(Copy, Chosen)",
	extract: overriddenRows,
}, {
	signature: "param(Param /param, Function /function, Index /number)",
	doc:       "A parameter of a defined or declared function, from 0.",
	example:   "param(P, F, 0), function(F, _)",
	extract:   paramRows,
	keys:      map[int]reach{1: contents},
}}
