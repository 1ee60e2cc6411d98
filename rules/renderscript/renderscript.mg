# RenderScript's global allocations, for a back end that binds them by number. Each call that
# reads or writes an element of one, or asks for a dimension, goes to a function named __rsov_...
# that takes the number in the place of the handle. Pack handles does the tracing and the edits.
#
# An allocation is a defined global of the type %struct.rs_allocation, with or without a numeric suffix.
#
# - rsGetElementAt_TYPE and rsSetElementAt_TYPE become __rsov_ and the mangled name. rsAllocationGetDimX, Y,
#   Z, LOD and Faces become __rsov_ and the plain name.
# - The new function has the old one's result, other parameters and attributes, and an i32 without
#   attributes for the handle.
# - Other calls, such as rsClearObject and rsGetElementAtYuv_*, stay and give no number.
# - If the module has #rs_export_ metadata, the functions that it does not name have no callers outside.

Package renderscript [private_by_default()]!

Use handles!

Decl allocation(Global)
  descr [doc("A defined global of the type rs_allocation."), example("renderscript.allocation(Global)")]
  bound [/global].
allocation(Global) :-
  global(Global, "variable", _), initializer(Global, _), global_type(Global, Type),
  entity_name(Type, Name), :string:matches(Name, "^struct[.]rs_allocation([.][0-9]+)*$").

handles.source(/rs_allocation, Global) :- allocation(Global).

# The runtime's functions, by their demangled names.

runtime(Function, Name, Parameters) :-
  global(Function, "function", Symbol), :string:captures(fn:demangle(Symbol), "^(rs[A-Z][A-Za-z0-9_]*)[(](.*)[)]$", [Name, Parameters]).

accessor(Function, Kind, Detail) :-
  runtime(Function, Name, Parameters), :string:matches(Parameters, "^rs_allocation(,|$)"),
  pattern(Kind, Pattern), :string:captures(Name, Pattern, [Detail]).

pattern("read", "^rsGetElementAt_(.+)$").
pattern("write", "^rsSetElementAt_(.+)$").
pattern("dimension", "^rsAllocationGetDim(X|Y|Z|LOD|Faces)$").
pattern("untyped", "^rs(Get|Set)ElementAt$").

# The handle comes after the place for a large result.
handle_parameter(Function, fn:if(fn:attribute(Function, 0, "sret", _), 1, 0)) :- accessor(Function, _, _).

# A handle that is larger than a pointer is passed as the address of a copy. A pointer may
# also be the whole of a small one.
by_address(Function, Index) :-
  handle_parameter(Function, Index), param(Param, Function, Index), value_type(Param, Pointer), type_kind(Pointer, "pointer"),
  layout.size(Pointer, Bytes), !handle_size(Bytes).
by_address(Function, Index) :-
  handle_parameter(Function, Index), call(Call, Function), call_arg(Call, Index, Copy), inst(Copy, _, "alloca").
by_address(Function, Index) :-
  handle_parameter(Function, Index), call(Call, Function), call_arg(Call, Index, Global), allocation(Global).

handle_size(Bytes) :- allocation(Global), global_type(Global, Type), layout.size(Type, Bytes).

handles.takes(/rs_allocation, Function, Index) :- handle_parameter(Function, Index), !by_address(Function, Index).
handles.takes_address(/rs_allocation, Function, Index) :- by_address(Function, Index).
handles.assigns(Function) :- runtime(Function, "rsSetObject", _).
handles.keeps(Function) :- runtime(Function, "rsClearObject", _).
handles.keeps(Function) :- runtime(Function, _, Parameters), !:string:contains(Parameters, "*").

handles.redirect(Function, fn:string:concat("__rsov_", Name)) :- accessor(Function, "dimension", _), runtime(Function, Name, _).
handles.redirect(Function, fn:string:concat("__rsov_", Symbol)) :- element_accessor(Function, _), global(Function, _, Symbol).

element_accessor(Function, Type) :- :list:member(Kind, ["read", "write"]), accessor(Function, Kind, Type).

# A script that lists its entry points has no others.
listed(Module, Name) :-
  named_metadata(Module, List, _, Entry), :string:starts_with(List, "#rs_export_"), md_operand_string(Entry, _, Name).

handles.internal(Function) :- function(Function, Name), module_of(Function, Module), listed(Module, _), !listed(Module, Name).

# The mapping.

Decl access(Call, Global, Kind, Detail)
  descr [doc(`A call on a global allocation. Kind is "read" or "write" with the element type, "dimension" with "X", "Y", "Z", "LOD" or "Faces", or "untyped" with "Get" or "Set".`),
         example("renderscript.access(Call, Global, Kind, Detail)")]
  bound [/inst, /global, /string, /string].
access(Call, Global, Kind, Detail) :-
  handles.handle(/rs_allocation, Call, _, Global), calls.target(Call, Function), accessor(Function, Kind, Detail).

Decl number(Global, Number)
  descr [doc("The number of an allocation that reaches an accessor: from 0, in the order of the definitions."),
         example("renderscript.number(Global, Number)")]
  bound [/global, /number].
number(Global, Number) :- handles.number(/rs_allocation, Global, Number).

Decl element_type(Global, Type)
  descr [doc(`The type that all reads and writes of an allocation name, such as "uchar4".`),
         example("renderscript.element_type(Global, Type)")]
  bound [/global, /string].
element_type(Global, Type) :- typed(_, Global, Type), !disagrees(_, Global, _, _).

Decl mapping(Global, Number, Type, Call)
  descr [doc(`Each call on a global allocation, with the allocation's number and element type, or "" if it has none.`),
         example("renderscript.mapping(Global, Number, Type, Call)")]
  bound [/global, /number, /string, /inst].
mapping(Global, Number, fn:if(fn:element_type(Global, Type), Type, ""), Call) :- access(Call, Global, _, _), number(Global, Number).

Decl manifest(Json)
  descr [doc(`The numbering as the SPIR-V back end records it: {"__RSoV_GA": {"g":0}}. There is no row if nothing has a number.`),
         example("renderscript.manifest(Json)")]
  bound [/string].
manifest(fn:string:concat(`{"__RSoV_GA": {`, Entries, "}}")) :- entries(List), Entries = fn:string:join(List, ", ").

entries(Texts) :-
  number(Global, Number), global(Global, _, Name), Entry = fn:string:concat(fn:string:to_json(Name), ":", Number)
  |> do fn:group_by(), let Texts = fn:collect(Entry).

# Errors, beside those of pack handles.

typed(Call, Global, Type) :- :list:member(Kind, ["read", "write"]), access(Call, Global, Kind, Type).

first_typed(Global, First) :- typed(Call, Global, _) |> do fn:group_by(Global), let First = fn:min(Call).

disagrees(Call, Global, Type, First) :- first_typed(Global, First), typed(Call, Global, Type), !typed(First, Global, Type).

handles.problem(Call, fn:string:concat(Global, " is accessed as ", Type, " here, but as ", Other, " at ", Place)) :-
  disagrees(Call, Global, Type, First), typed(First, Global, Other), handles.position(First, Place).
handles.problem(Call, fn:string:concat("untyped access to ", Global, "; use rs", Verb, "ElementAt_TYPE")) :-
  access(Call, Global, "untyped", Verb).

# The numbers of an earlier run may stand for any of the allocations.
lowered(First) :-
  declaration(Function, Name), :string:starts_with(Name, "__rsov_"), :string:matches(Name, "ElementAt_|GetDim"),
  call(Call, Function)
  |> do fn:group_by(), let First = fn:min(Call).

allocations(Count) :- allocation(_) |> do fn:group_by(), let Count = fn:count().

handles.problem(Call, fn:string:concat("the number of ", Global, " may clash with the one that is already used at ", Place)) :-
  lowered(Earlier), allocations(Count), Count > 1, access(Call, Global, _, _), handles.position(Earlier, Place).
