# Attributes: which there are, where each may stand, what it applies to, and which exclude each other.

Package verify!

has(Owner, Slot, Name, Value) :- examined_owner(Owner), attribute(Owner, Slot, Name, Value).

# What LLVM's parser asks

stands_on(Name, "function") :- among(Name, `
  alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent coro_elide_safe coro_only_destroy_when_complete
  denormal_fpenv disable_sanitizer_instrumentation flatten fn_ret_thunk_extern hot hybrid_patchable inaccessiblemem_or_argmemonly
  inaccessiblememonly inlinehint jumptable memory minsize mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison
  nodivergencesource noduplicate nofree noimplicitfloat noinline noipa nomerge nonlazybind nooutline noprofile norecurse noredzone
  noreturn nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize
  preallocated presplitcoroutine readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress
  sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread
  sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable
  vscale_range willreturn writeonly`).
stands_on(Name, Place) :-
  among(Name, "align dereferenceable dereferenceable_or_null inreg noalias noext nofpclass nonnull noundef range signext zeroext"),
  among(Place, "parameter result").
stands_on(Name, "parameter") :- among(Name, `
  alignstack allocalign allocptr byref byval captures dead_on_return dead_on_unwind elementtype immarg inalloca initializes nest
  nocapture nofree preallocated readnone readonly returned sret swiftasync swifterror swiftself writable writeonly`).

Decl place(Slot, Place) descr [deferred(), mode("+", "-")] bound [fn:Union(/number, /string), /string].
place(Slot, fn:if(fn:eq(Slot, "function"), "function", fn:eq(Slot, "return"), "result", "parameter")).

unknown_word(Owner, fn:string:concat("there is no attribute ", Name)) :- has(Owner, _, Name, _), !stands_on(Name, _).
flaw(Owner, fn:string:concat(Name, " is no attribute of a ", Place)) :-
  has(Owner, Slot, Name, _), place(Slot, Place), stands_on(Name, _), !stands_on(Name, Place), !may_stand_anywhere(Owner, Name).
flaw(Function, "builtin is an attribute of a call") :- has(Function, "function", "builtin", _), global(Function, "function", _).

# An attribute group may give a function's alignment, and only the verifier looks at the place of nocapture.
Decl may_stand_anywhere(Owner, Name) descr [deferred(), mode("+", "+")] bound [fn:Union(/inst, /global), /string].
may_stand_anywhere(Function, "align") :- global(Function, "function", _).
may_stand_anywhere(Function, "nocapture") :- intrinsic(Function, _).

# The others have no value.
value_form(Name, "[1-9]\\d*") :- among(Name, "align alignstack dereferenceable dereferenceable_or_null").
value_form(Name, ".+") :- among(Name, "byref elementtype preallocated denormal_fpenv").
value_form(Name, ".*") :- among(Name, "byval sret inalloca dead_on_return").
value_form("allocsize", "\\d+( *, *\\d+)?").
value_form("vscale_range", "[1-9]\\d*( *, *\\d+)?").
value_form("uwtable", "(sync|async)?").
value_form("allockind", "((alloc|realloc|free|uninitialized|zeroed|aligned),?)+").
value_form("range", "i\\d+ +-?\\d+ *, *-?\\d+").
value_form("initializes", "(\\( *-?\\d+ *, *-?\\d+ *\\)[, ]*)+").
value_form("memory", "(none|read|write|readwrite)?([, ]*(argmem|inaccessiblemem|errnomem|target_mem\\d*) *: *(none|read|write|readwrite))*").
value_form("captures", "((ret *: *)?(none|address|address_is_null|provenance|read_provenance)[, ]*)+").
value_form("nofpclass", "\\d+|((all|[sq]?nan|[np]?(inf|norm|sub|zero)) *)+").

written_value(Name, Value) :- has(_, _, Name, Value), stands_on(Name, _).

bad_value(Name, Value) :- written_value(Name, Value), Value != "", !value_form(Name, _).
bad_value(Name, Value) :-
  written_value(Name, Value), value_form(Name, Pattern), !:string:matches(fn:string:concat(Value), fn:string:concat("^(", Pattern, ")$")).
bad_value(Name, Bytes) :- among(Name, "align alignstack"), written_value(Name, Bytes), !alignment(Bytes).
bad_value("memory", "") :- written_value("memory", "").
bad_value(Name, "") :- among(Name, "byval sret inalloca"), written_value(Name, ""), !typed_pointers().
bad_value("range", Value) :-
  written_value("range", Value), :string:captures(fn:string:concat(Value), " (-?\\d+) *, *(-?\\d+)$", [Bound, Bound]), Bound != "0".
bad_value("initializes", Value) :- initialized_bound(Value, Index, Bound), initialized_bound(Value, fn:plus(Index, 1), Next), Next <= Bound.

# The ends of the ranges must rise.
initialized_bound(Value, Index, Bound) :-
  written_value("initializes", Value), :list:at(fn:string:split(fn:string:concat(Value), ","), Index, Part),
  :string:captures(Part, "(-?\\d+)", [Digits]), :string:to_number(Digits, Bound).

unknown_word(Owner, fn:string:concat(Name, " cannot have the value '", Value, "'")) :- bad_value(Name, Value), has(Owner, _, Name, Value).

# What its verifier asks. It gives an intrinsic its own attributes, whatever the declaration says.

holds(Owner, Slot, Name) :- has(Owner, Slot, Name, _), !intrinsic(Owner, _), !global(Owner, "variable", _).

Decl slot_type(Owner, Slot, Type) descr [deferred(), mode("+", "-", "-")] bound [fn:Union(/inst, /global), fn:Union(/number, /string), /type].
slot_type(Function, Index, Type) :- global_type(Function, Signature), type_field(Signature, Index, Type).
slot_type(Function, "return", Type) :- result(Function, Type).
slot_type(Call, Index, Type) :- operand_type(Call, Index, Type).
slot_type(Call, "return", Type) :- call_target(Call, _), value_type(Call, Type).

applies_to(Name, /pointer) :- among(Name, `
  allocptr byref byval captures dead_on_return dead_on_unwind dereferenceable dereferenceable_or_null elementtype inalloca
  initializes nest noalias nocapture nonnull preallocated readnone readonly sret swifterror writable`).
applies_to(Name, /integer) :- among(Name, "allocalign signext zeroext").
applies_to("align", /pointers).
applies_to("range", /integers).
applies_to("nofpclass", /float_aggregate).
applies_to("noundef", /value).

flaw(Owner, fn:string:concat(Name, " needs ", Words, ", not ", Type)) :-
  holds(Owner, Slot, Name), applies_to(Name, Class), slot_type(Owner, Slot, Type), !is(Type, Class), class(Class, Words).
flaw(Owner, fn:string:concat("range(", Value, ") does not apply to ", Type)) :-
  holds(Owner, Slot, "range"), has(Owner, Slot, "range", Value), slot_type(Owner, Slot, Type), layout.lane(Type, Lane),
  !:string:starts_with(fn:string:concat(Value), fn:string:concat(Lane, " ")).
flaw(Owner, fn:string:concat(Name, " needs a type with a size, not ", Type)) :-
  type_attribute(Owner, Slot, Name, Type), Name != "elementtype", unsized(Type), holds(Owner, Slot, Name), Name != "sret".
flaw(Owner, fn:string:concat(Name, " names ", Type, ", to which ", Pointer, " does not point")) :-
  pointee(Pointer, Pointee), type_attribute(Owner, Slot, Name, Type), holds(Owner, Slot, Name), slot_type(Owner, Slot, Pointer), Pointee != Type.

excludes(Name, Other, Place) :- at_most_one(Place, Names), among(Name, Names), among(Other, Names), :precedes(Name, Other).

at_most_one("parameter", "byval inalloca preallocated sret nest byref").
at_most_one("parameter", "byval inalloca preallocated inreg nest byref").
at_most_one("parameter", "readnone readonly writeonly").
at_most_one("parameter", "readnone readonly writable").
at_most_one("parameter", "inalloca readonly").
at_most_one("parameter", "sret returned").
at_most_one("parameter", "zeroext signext noext").
at_most_one("result", "zeroext signext noext").
at_most_one("function", "noinline alwaysinline").
at_most_one("function", "optnone optsize optdebug").
at_most_one("function", "optnone minsize optdebug").
at_most_one("function", "sanitize_realtime sanitize_realtime_blocking").

flaw(Owner, fn:string:concat(Name, " and ", Other, " exclude each other")) :-
  excludes(Name, Other, Place), holds(Owner, Slot, Name), holds(Owner, Slot, Other), place(Slot, Place).
flaw(Owner, fn:string:concat("only one parameter can be ", Name)) :-
  among(Name, "nest returned sret swiftasync swifterror swiftself"), holds(Owner, Slot, Name), holds(Owner, Other, Name), Slot != Other.
flaw(Owner, "optnone needs noinline") :- holds(Owner, "function", "optnone"), !holds(Owner, "function", "noinline").
flaw(Owner, "jumptable needs unnamed_addr") :- holds(Owner, "function", "jumptable"), !flag(Owner, "unnamed_addr").
flaw(Call, "a call can be speculatable only if its callee is") :-
  holds(Call, "function", "speculatable"), call_target(Call, Callee), !attribute(Callee, "function", "speculatable", _), !may_be_speculatable(Callee).
flaw(Owner, "only the first or second parameter can be sret") :- holds(Owner, Slot, "sret"), Slot != 0, Slot != 1.
flaw(Function, "a function with an sret parameter must return void") :- holds(Function, _, "sret"), result(Function, Type), !type_kind(Type, "void").
flaw(Owner, "only the last parameter can be inalloca") :-
  holds(Owner, Slot, "inalloca"), slot_type(Owner, Later, _), Later != "return", :precedes(Slot, Later).
flaw(Owner, fn:string:concat("a parameter of the type ", Type, " cannot be returned as ", Result)) :-
  holds(Owner, Slot, "returned"), slot_type(Owner, Slot, Type), slot_type(Owner, "return", Result), Type != Result, !lossless(Type, Result).
flaw(Owner, "writable needs memory effects that allow writing to arguments") :-
  holds(Owner, _, "writable"), has(Owner, "function", "memory", Effects), !writes_arguments(Effects).
flaw(Owner, "writable needs memory effects that allow writing to arguments") :-
  holds(Owner, _, "writable"), among(Effects, "readnone readonly inaccessiblememonly"), has(Owner, "function", Effects, _).
flaw(Owner, fn:string:concat("allocsize names parameter ", Index, ", which is no integer")) :-
  holds(Owner, "function", "allocsize"), attribute_arg(Owner, "function", "allocsize", _, Index), !integer_slot(Owner, Index).
flaw(Owner, "allockind needs just one of alloc, realloc and free") :-
  holds(Owner, "function", "allockind"), has(Owner, "function", "allockind", Kinds),
  !:string:matches(fn:string:concat(",", Kinds, ","), "^(,(uninitialized|zeroed|aligned))*,(alloc|realloc|free)(,(uninitialized|zeroed|aligned))*,$").
conflict(User, Function, "a naked function cannot use its parameters") :-
  holds(Function, "function", "naked"), param(Param, Function, _), operand(User, _, Param).

Decl may_be_speculatable(Intrinsic) descr [deferred(), mode("+")] bound [/value].
may_be_speculatable(Intrinsic) :- intrinsic(Intrinsic, Name), !:string:starts_with(Name, "mem").

Decl lossless(Type, Result) descr [deferred(), mode("+", "+")] bound [/type, /type].
lossless(Type, Result) :- type_addrspace(Type, Space), type_addrspace(Result, Space).
lossless(Type, Result) :- type_kind(Type, "vector"), type_kind(Result, "vector"), same_bits(Type, Result).

Decl writes_arguments(Effects) descr [deferred(), mode("+")] bound [fn:Union(/number, /string)].
writes_arguments(Effects) :- :string:matches(fn:string:concat(Effects), "argmem: *(read)?write").
writes_arguments(Effects) :- Text = fn:string:concat(Effects), :string:matches(Text, "^(read)?write"), !:string:contains(Text, "argmem").

Decl integer_slot(Owner, Index) descr [deferred(), mode("+", "+")] bound [fn:Union(/inst, /global), fn:Union(/number, /string)].
integer_slot(Owner, Index) :- slot_type(Owner, Index, Type), is(Type, /integer).

# Attributes that tie a call to its callee or its argument

flaw(Function, fn:string:concat("only an intrinsic has a parameter that is ", Name)) :-
  among(Name, "immarg elementtype"), holds(Function, _, Name), global(Function, _, _).
flaw(Call, "immarg on a call needs immarg on the intrinsic") :- holds(Call, Index, "immarg"), examined_call(Call), !immediate(Call, Index).
flaw(Call, "elementtype is for intrinsics and inline assembly") :-
  holds(Call, _, "elementtype"), examined_call(Call), !intrinsic_call(Call, _, _), !assembly_call(Call, _).
flaw(Call, "a preallocated argument needs its operand bundle") :-
  holds(Call, Slot, "preallocated"), Slot != "function", examined_call(Call), !bundle(Call, _, "preallocated"), !flag(Call, "musttail").
conflict(Call, Alloca, "an inalloca argument needs an inalloca alloca") :-
  holds(Call, Index, "inalloca"), call_arg(Call, Index, Alloca), inst(Alloca, _, "alloca"), !flag(Alloca, "inalloca").
conflict(Call, Value, "a swifterror argument must be a swifterror parameter or alloca") :-
  passes_error(Call, Index), examined_call(Call), call_arg(Call, Index, Value), !swift_error(Value).
conflict(User, Value, "a swifterror value can only be loaded, stored to, or passed as swifterror") :-
  swift_error(Value), operand(User, Index, Value), !handles_error(User, Index).

swift_error(Param) :- attribute(Function, Index, "swifterror", _), param(Param, Function, Index).
swift_error(Alloca) :- flag(Alloca, "swifterror"), inst(Alloca, _, "alloca").

Decl handles_error(User, Index) descr [deferred(), mode("+", "+")] bound [/value, /number].
handles_error(Load, 0) :- inst(Load, _, "load").
handles_error(Store, 1) :- inst(Store, _, "store").
handles_error(Call, Index) :- passes_error(Call, Index).

passes_error(Call, Index) :- attribute(Call, Index, "swifterror", _), inst(Call, _, _).
passes_error(Call, Index) :-
  attribute(Callee, Index, "swifterror", _), call_target(Call, Callee), !intrinsic(Callee, _), global_type(Callee, Signature), !departs_from(Call, Signature).

# The string attributes that LLVM reads

string_form("frame-pointer", "^(all|non-leaf|non-leaf-no-reserve|none|reserved)$").
string_form(Key, "^\\d+$") :- among(Key, "patchable-function-prefix patchable-function-entry warn-stack-size").
string_form(Key, "^(true|false)?$") :- among(Key, `
  less-precise-fpmad no-infs-fp-math no-inline-line-tables no-jump-tables no-nans-fp-math no-signed-zeros-fp-math
  profile-sample-accurate use-sample-profile`).

unknown_word(Owner, fn:string:concat("\"", Key, "\" cannot have the value \"", Value, "\"")) :-
  string_form(Key, Pattern), string_attribute(Owner, "function", Key, Value), examined_owner(Owner),
  !:string:matches(Value, Pattern), !intrinsic(Owner, _), !global(Owner, "variable", _).
