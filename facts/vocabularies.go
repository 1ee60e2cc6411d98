package facts

import (
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/ir"
)

// vocabulary gives the words of some columns, each written "relation.Column". If the words depend on
// another column, "relation.Column Other=word" says for which rows they hold.
type vocabulary struct {
	columns string
	noun    string
	extent  engine.Extent
	words   string
}

const (
	orderings = "unordered monotonic acquire release acq_rel seq_cst"
	fields    = "md_field.Field, md_ref.Field, md_number.Field, md_string.Field, md_keyword.Field"
)

// Only the words that the reader itself chooses are fixed. Where it keeps what the text has, the input has the last word.
var vocabularies = []vocabulary{
	{"constant.Kind", "kind of constant", engine.Fixed, `integer float string aggregate expression null none undef poison
		zeroinitializer splat blockaddress dso_local_equivalent no_cfi ptrauth asm`},
	{"type_kind.Kind", "kind of type", engine.Fixed, `integer float pointer array vector struct opaque function target byte
		void label metadata token x86_mmx x86_amx`},
	{"global.Kind", "kind of global", engine.Fixed, "function variable alias ifunc"},
	{"function_data.Role", "role of a function's data", engine.Fixed, "personality prefix prologue"},
	{"dbg_record.Kind", "kind of debug record", engine.Fixed, "value declare assign label declare_value addr"},
	{"attribute.Slot, attribute_arg.Slot, type_attribute.Slot, string_attribute.Slot", "slot", engine.Fixed, strings.Join(Slots, " ")},
	{"comdat.Selection", "selection kind", engine.Growing, "any exactmatch largest nodeduplicate noduplicates samesize"},
	{"data_layout_align.Kind", "kind of alignment", engine.Fixed, "integer float vector aggregate"},
	{"data_layout_setting.Name", "setting of a data layout", engine.Fixed, `endian program_addrspace global_addrspace
		alloca_addrspace stack_align mangling function_pointer_align function_pointer_align_kind vector_align native_integer
		non_integral null_all_ones other`},
	{"data_layout_setting.Value Name=endian", "byte order", engine.Fixed, "little big"},
	{"machine_detail.Name", "detail of a frame", engine.Fixed, "lowest_slot call_frame alignment pushes dynamic address_taken"},

	{"property.Name", "property", engine.Growing, `align prefalign predicate ordering failure_ordering syncscope operation cc
		addrspace inrange catch filter asm constraints linkage visibility dll_storage thread_local section partition comdat gc
		code_model source_filename datalayout asm_target_cpu asm_target_features name parameters`},
	{"property.Value Name=predicate", "predicate", engine.Growing, `eq ne ugt uge ult ule sgt sge slt sle
		false oeq ogt oge olt ole one ord ueq une uno true`},
	{"property.Value Name=ordering, property.Value Name=failure_ordering", "ordering", engine.Fixed, orderings},
	{"property.Value Name=operation", "operation of atomicrmw", engine.Growing, `xchg add sub and nand or xor max min umax umin
		fadd fsub fmax fmin fmaximum fminimum fmaximumnum fminimumnum uinc_wrap udec_wrap usub_cond usub_sat`},
	{"property.Value Name=linkage", "linkage", engine.Fixed, `private internal available_externally linkonce weak common appending
		extern_weak linkonce_odr weak_odr external`},
	{"property.Value Name=visibility", "visibility", engine.Fixed, "default hidden protected"},
	{"property.Value Name=dll_storage", "DLL storage class", engine.Fixed, "dllimport dllexport"},
	{"property.Value Name=thread_local", "model of thread-local storage", engine.Growing, "generaldynamic localdynamic initialexec localexec"},
	{"property.Value Name=code_model", "code model", engine.Growing, "tiny small kernel medium large"},
	{`property.Value Name=align, property.Value Name=prefalign, property.Value Name=addrspace, property.Value Name=catch,
		property.Value Name=filter`, "number", engine.Fixed, ""},
	{"property.Value Name=cc", "calling convention", engine.Open, `ccc fastcc coldcc tailcc swiftcc swifttailcc ghccc anyregcc
		preserve_mostcc preserve_allcc preserve_nonecc cxx_fast_tlscc x86_stdcallcc x86_fastcallcc x86_thiscallcc x86_vectorcallcc
		x86_regcallcc x86_intrcc x86_64_sysvcc win64cc arm_apcscc arm_aapcscc arm_aapcs_vfpcc avr_intrcc avr_signalcc
		ptx_kernel ptx_device spir_kernel spir_func amdgpu_kernel`},

	{"function.Name, declaration.Name, global.Name, entity_name.Name, comdat.Name", "bare name", engine.Open, ""},
	{"flag.Flag", "flag", engine.Open, `nsw nuw nusw exact disjoint nneg samesign inbounds volatile atomic weak tail musttail notail
		fast nnan ninf nsz arcp contract afn reassoc cleanup inalloca swifterror constant global externally_initialized dso_local
		dso_preemptable unnamed_addr local_unnamed_addr packed scalable vararg sideeffect alignstack inteldialect unwind
		no_sanitize_address no_sanitize_hwaddress sanitize_address_dyninit sanitize_memtag`},
	{"attribute.Name, attribute_arg.Name, type_attribute.Name", "attribute", engine.Open, `align alignstack allocalign allockind
		allocptr allocsize alwaysinline argmemonly builtin byref byval captures cold convergent dead_on_return dead_on_unwind
		dereferenceable dereferenceable_or_null disable_sanitizer_instrumentation elementtype hot immarg inaccessiblememonly
		inaccessiblemem_or_argmemonly inalloca initializes inlinehint inreg jumptable memory minsize mustprogress naked nest noalias
		nobuiltin nocallback nocapture nocf_check noduplicate noext nofpclass nofree noimplicitfloat noinline nomerge nonlazybind
		nonnull nooutline noprofile norecurse noredzone noreturn nosync noundef nounwind null_pointer_is_valid optdebug optforfuzzing
		optnone optsize preallocated presplitcoroutine range readnone readonly returned returns_twice safestack sanitize_address
		sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_thread sanitize_type shadowcallstack signext skipprofile
		speculatable speculative_load_hardening sret ssp sspreq sspstrong strictfp swiftasync swifterror swiftself uwtable
		vscale_range willreturn writable writeonly zeroext`},
	{"string_attribute.Key", "string attribute", engine.Open, `target-cpu target-features tune-cpu frame-pointer alloc-family
		no-trapping-math min-legal-vector-width stack-protector-buffer-size probe-stack`},
	{"attachment.Name", "kind of attachment", engine.Open, `dbg tbaa tbaa.struct prof range nonnull noundef align dereferenceable
		dereferenceable_or_null alias.scope noalias invariant.load invariant.group nontemporal llvm.loop llvm.access.group srcloc
		heapallocsite callees callback annotation nosanitize type DIAssignID`},
	{"named_metadata.Name", "named metadata", engine.Open, "llvm.dbg.cu llvm.module.flags llvm.ident llvm.linker.options"},
	{"bundle.Tag", "tag of a bundle", engine.Open, "deopt funclet gc-transition gc-live cfguardtarget preallocated ptrauth kcfi convergencectrl"},

	{"md_node.Kind", "kind of node", engine.Open, "tuple string GenericDINode SILVariable SILExpression" + prefixed("DI", `ArgList
		AssignID BasicType CommonBlock CompileUnit CompositeType DerivedType Enumerator Expression File FixedPointType
		GenericSubrange GlobalVariable GlobalVariableExpression ImportedEntity Label LexicalBlock LexicalBlockFile LocalVariable
		Location Macro MacroFile Module Namespace ObjCProperty StringType Subprogram Subrange SubrangeType SubroutineType
		TemplateTypeParameter TemplateValueParameter`)},
	{fields, "field", engine.Open, `align allocated annotations arg argno associated atomGroup atomRank attributes baseType cc
		checksum checksumkind column containingType count dataLocation debugInfoForProfiling declaration defaulted directory
		discriminator dwarfAddressSpace dwoId elements emissionKind encoding entity enums exportSymbols expr extraData file filename
		flags function getter globals identifier imports inlinedAt isDecl isDefinition isImplicitCode isLocal isOptimized isUnsigned
		language line lineNo linkageName lowerBound macros name nameTableKind nodes offset producer rank retainedNodes retainedTypes
		runtimeLang runtimeVersion scope scopeLine sdk setter size source spFlags specification splitDebugFilename
		splitDebugInlining stride stringLength subprograms sysroot tag templateParams thisAdjustment thrownTypes type types unit
		upperBound value var variable variables virtualIndex virtuality vtableHolder`},
	{"md_keyword.Word Field=tag", "tag", engine.Growing, tags},
	{"md_keyword.Word Field=encoding", "encoding", engine.Growing, encodings},
	{"md_keyword.Word", "keyword", engine.Open, "true false FullDebug LineTablesOnly NoDebug" + tags + encodings +
		prefixed("DIFlag", `Zero Private Protected Public FwdDecl AppleBlock Virtual Artificial Explicit Prototyped ObjcClassComplete
		ObjectPointer Vector StaticMember LValueReference RValueReference ExportSymbols SingleInheritance MultipleInheritance
		VirtualInheritance IntroducedVirtual BitField NoReturn TypePassByValue TypePassByReference EnumClass Thunk NonTrivial
		BigEndian LittleEndian AllCallsDescribed IndirectVirtualBase`) +
		prefixed("DISPFlag", "Zero Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram Deleted ObjCDirect")},
	{"expression_op.Operator", "operator of an expression", engine.Open, prefixed("DW_OP_", `abs addr addrx and bit_piece bra bregx
		const_type consts constu constx convert deref deref_size deref_type div drop dup entry_value eq fbreg ge gt implicit_pointer
		implicit_value le lt minus mod mul ne neg nop not or over pick piece plus plus_uconst push_object_address regx rot shl shr shra
		skip stack_value swap xderef xderef_size xderef_type xor LLVM_arg LLVM_convert LLVM_entry_value LLVM_extract_bits_sext
		LLVM_extract_bits_zext LLVM_fragment LLVM_implicit_pointer LLVM_tag_offset`)},
}

var (
	tags = prefixed("DW_TAG_", `access_declaration array_type atomic_type base_type call_site call_site_parameter catch_block
		class_type coarray_type common_block common_inclusion compile_unit condition const_type constant dwarf_procedure dynamic_type
		entry_point enumeration_type enumerator file_type formal_parameter friend generic_subrange immutable_type imported_declaration
		imported_module imported_unit inheritance inlined_subroutine interface_type label lexical_block member module namelist
		namelist_item namespace null packed_type partial_unit pointer_type ptr_to_member_type reference_type restrict_type
		rvalue_reference_type set_type shared_type skeleton_unit string_type structure_type subprogram subrange_type subroutine_type
		template_alias template_type_parameter template_value_parameter thrown_type try_block type_unit typedef union_type
		unspecified_parameters unspecified_type variable variant variant_part volatile_type with_stmt auto_variable arg_variable
		APPLE_property GNU_formal_parameter_pack GNU_template_parameter_pack GNU_template_template_param LLVM_annotation LLVM_ptrauth_type`)
	encodings = prefixed("DW_ATE_", `address boolean complex_float decimal_float edited float imaginary_float numeric_string
		packed_decimal signed signed_char signed_fixed unsigned unsigned_char unsigned_fixed ASCII UCS UTF`)
)

// sigils gives the columns of names, which lack what the IR writes before them.
var sigils = map[string]string{"function.Name": "@", "declaration.Name": "@", "global.Name": "@", "entity_name.Name": "@%",
	"comdat.Name": "$", "attachment.Name": "!", "named_metadata.Name": "!", "md_node.Kind": "!"}

// Slots are the places for an attribute other than a parameter.
var Slots = []string{"function", "return"}

func prefixed(prefix, words string) string {
	return " " + prefix + strings.Join(strings.Fields(words), " "+prefix)
}

// plainSILOpcodes are those of SIL's opcodes that LLVM lacks and that have no underscore.
var plainSILOpcodes = []string{"apply", "builtin", "enum", "metatype", "object", "return", "struct", "throw", "thunk",
	"tuple", "unwind", "upcast", "vector", "yield"}

// mayBeSIL tells the words that SIL, whose opcodes irdl does not list, may have.
func mayBeSIL(word string) bool {
	return strings.Contains(word, "_") && word == strings.ToLower(word) || slices.Contains(plainSILOpcodes, word)
}

var baseVocabularies = sync.OnceValue(func() (all []engine.Vocabulary) {
	var opcodes []string
	for op := ir.OpRet; int(op) < ir.OpcodeCount; op++ {
		if !op.IsRecord() {
			opcodes = append(opcodes, op.String())
		}
	}
	for _, relation := range []string{"inst", "opcode"} {
		all = append(all, engine.Vocabulary{Relation: relation, Column: "Opcode", Noun: "opcode", Words: opcodes, Foreign: mayBeSIL})
	}
	for _, v := range vocabularies {
		words := strings.Fields(v.words)
		for place := range strings.SplitSeq(v.columns, ",") {
			column, condition, _ := strings.Cut(strings.TrimSpace(place), " ")
			one := engine.Vocabulary{Noun: v.noun, Words: words, Extent: v.extent, Sigils: sigils[column]}
			one.Relation, one.Column, _ = strings.Cut(column, ".")
			one.KeyColumn, one.Key, _ = strings.Cut(condition, "=")
			all = append(all, one)
		}
	}
	return all
})
