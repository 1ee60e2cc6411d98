# A module must stay readable for the release of LLVM that made it. The tables are what llvm-as of 14 to 22 takes.

Package verify!

Decl release(Major)
  descr [doc("The release of LLVM that must read the module. A rewrite states the one that llvm.ident names. Without it, typed pointers mean 14, and all else the newest."),
         example("verify.release(Major)"), open()]
  bound [/number].

reader(Major) :- release(Major).
reader(14) :- typed_pointers(), !release(_).

Decl read_before(Major) descr [deferred(), mode("+")] bound [/number].
read_before(Major) :- reader(Own), Own < Major.

Decl too_new(Entity, Word)
  descr [doc("A word that verify.release does not read. If the input of a rewrite has one, a later LLVM has written it since llvm.ident was, and the newest counts."),
         example("verify.too_new(Entity, Word)")]
  bound [/entity, /string].

unknown_word(Entity, fn:string:concat("the LLVM of a module with typed pointers does not read ", Word)) :- typed_pointers(), too_new(Entity, Word).
unknown_word(Entity, fn:string:concat("LLVM ", Major, ", which made this module, does not read ", Word)) :-
  release(Major), !typed_pointers(), too_new(Entity, Word).

# What came

too_new(Owner, Name) :- later("attribute", Name), has(Owner, _, Name, _).
too_new(Owner, Name) :- later("cc", Name), property(Owner, "cc", Name), examined_owner(Owner).
too_new(Owner, "uwtable with a value") :- read_before(15), has(Owner, _, "uwtable", Value), Value != "".
too_new(Owner, Place) :- later("memory", Place), has(Owner, _, "memory", Effects), :string:contains(fn:string:concat(Effects), Place).
too_new(User, Opcode) :- later("opcode", Opcode), examined(User, Opcode).
too_new(User, Word) :- later(Opcode, Word), flag(User, Word), examined(User, Opcode).
too_new(Cast, Word) :- read_before(20), among(Opcode, "fpext fptrunc"), examined(Cast, Opcode), flag(Cast, Word), fast_math(Word).
too_new(Update, Operation) :- later("operation", Operation), property(Update, "operation", Operation), examined(Update, "atomicrmw").
too_new(Constant, "splat") :- read_before(18), constant(Constant, "splat"), :string:contains(fn:string:concat(Constant), " splat (").
too_new(Call, "a call of an intrinsic that is not declared") :- read_before(18), intrinsic_call(Call, Callee, _), !global_type(Callee, _).
too_new(Record, "debug records") :- read_before(19), examined_item(Record), dbg_record(Record, _, _), !dbg_intrinsic(Record, _).
too_new(Node, Kind) :- metadata_changed(), later("node", Kind), debug_node(Node, Kind).
too_new(Node, Field) :- metadata_changed(), later(Kind, Field), debug_node(Node, Kind), md_field(Node, Field).

later(Place, Word) :- since(Major, Place, Words), read_before(Major), among(Word, Words).

# A release, a place and the words that it brought. A place is a sort of word, an opcode for its flags, or a kind of node for its fields.
since(15, "attribute", "allocalign allockind allocptr fn_ret_thunk_extern nosanitize_bounds presplitcoroutine").
since(15, "operation", "fmax fmin").
since(15, "DISubprogram", "targetFuncName").
since(16, "attribute", "memory skipprofile").
since(16, "operation", "uinc_wrap udec_wrap").
since(16, "node", "DIAssignID").
since(17, "attribute", "nofpclass").
since(18, "attribute", "coro_only_destroy_when_complete dead_on_unwind optdebug writable").
since(18, "cc", "graalcc").
since(18, "or", "disjoint").
since(18, "zext", "nneg").
since(19, "attribute", "hybrid_patchable initializes range sanitize_numerical_stability").
since(19, "cc", "preserve_nonecc").
since(19, "getelementptr", "nusw nuw").
since(19, "trunc", "nsw nuw").
since(19, "uitofp", "nneg").
since(19, "DIDerivedType", "ptrAuthKey ptrAuthIsAddressDiscriminated ptrAuthExtraDiscriminator ptrAuthIsaPointer ptrAuthAuthenticatesNullValues").
since(20, "attribute", "captures coro_elide_safe nodivergencesource noext sanitize_realtime sanitize_realtime_blocking sanitize_type").
since(20, "icmp", "samesign").
since(20, "operation", "usub_cond usub_sat").
since(20, "DIBasicType", "num_extra_inhabitants").
since(20, "DICompositeType", "num_extra_inhabitants specification").
since(21, "attribute", "dead_on_return").
since(21, "memory", "errnomem").
since(21, "operation", "fmaximum fminimum").
since(21, "node", "DIFixedPointType DISubrangeType").
since(21, "DICompositeType", "bitStride enumKind").
since(21, "DILabel", "column coroSuspendIdx isArtificial").
since(21, "DILocation", "atomGroup atomRank").
since(21, "DISubprogram", "keyInstructions").
since(22, "attribute", "nocreateundeforpoison sanitize_alloc_token").
since(22, "memory", "target_mem").
since(22, "opcode", "ptrtoaddr").
since(22, "DIBasicType", "dataSize").
since(22, "DICompileUnit", "sourceLanguageName sourceLanguageVersion").
since(23, "attribute", "denormal_fpenv flatten noipa nooutline").
since(23, "operation", "fmaximumnum fminimumnum").
since(23, "DIBasicType", "file line scope").
since(23, "DICompileUnit", "dialect").
since(23, "DIFixedPointType", "file line scope").

# What went

unknown_word(Constant, fn:string:concat(Opcode, " is no longer a constant expression")) :-
  constant(Constant, "expression"), opcode(Constant, Opcode), dropped(Major, Opcodes), among(Opcode, Opcodes), !keeps_what_went(Major).

Decl keeps_what_went(Major) descr [deferred(), mode("+")] bound [/number].
keeps_what_went(Major) :- read_before(Major), !rewritten_later().

# An attribute that no edit brought gives a later LLVM away.
rewritten_later() :- later("attribute", Name), attribute(Owner, _, Name, _), !changed(Owner).

dropped(15, "udiv sdiv urem srem fadd fsub fmul fdiv frem extractvalue insertvalue").
dropped(16, "fneg").
dropped(17, "select").
dropped(18, "lshr ashr and or zext sext fptrunc fpext fptoui fptosi uitofp sitofp").
dropped(19, "shl icmp fcmp").
dropped(21, "mul").
