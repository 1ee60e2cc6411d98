# What calls do with the pointers that they are given: what a model says, or else all that the
# attributes of the call and its callee leave possible.

Package memory!

mode("read").
mode("write").

call_access(Call, Mode, Pointer, Size) :- argument_access(Call, Mode, Index, Pointer), length(Call, Index, Size).
call_access(Call, "read", Pointer, Size) :- by_value(Call, Index, Pointer), pointer.passed_type(Call, Index, Pointer, Type), type_width(Type, Size).

argument_access(Call, Mode, Index, Pointer) :-
  modelled_access(Function, Mode, Index), call(Call, Function), pointer_argument(Call, Index, Pointer), !constant(Pointer, "null").

# Accesses that have no length.
open_ended(Inst, Mode, List) :- inst(Inst, _, "va_arg"), operand(Inst, 0, List), mode(Mode).
open_ended(Call, Mode, Pointer) :- further_argument(Call, Function, Pointer), further_access(Call, Function, Mode).
open_ended(Call, Mode, Pointer) :- library.intrinsic(Function), call(Call, Function), allowed_access(Call, Mode, Pointer).

modelled_access(Function, "read", Index) :- library.reads(Function, Index), !library.loads(Function, Index).
modelled_access(Function, "write", Index) :- library.writes(Function, Index), !library.stores(Function, _, Index).

Decl pointer_argument(Call, Index, Pointer) descr [deferred()].
pointer_argument(Call, Index, Pointer) :- call_arg(Call, Index, Pointer), pointer.is_pointer(Pointer).

by_value(Call, Index, Pointer) :- attribute(Call, Index, "byval", _), call_arg(Call, Index, Pointer).

Decl length(Call, Index, Size) descr [deferred(), mode("+", "+", "-")].
length(Call, Index, fn:if(fn:known_length(Call, Index, Bytes), Bytes, /unknown)).

known_length(Call, Index, Bytes) :- library.length(Function, Index, Factors), call(Call, Function), pointer.argument_product(Call, Factors, Bytes).

# The arguments behind "..."

further_argument(Call, Function, Pointer) :-
  library.described(Function), global_type(Function, Signature), flag(Signature, "vararg"), call(Call, Function),
  pointer_argument(Call, Index, Pointer), !constant(Pointer, "null"), !param(_, Function, Index), !modelled_access(Function, _, Index),
  takes_further(Function).

Decl takes_further(Function) descr [deferred(), mode("+")].
takes_further(Function) :- library.format(Function, _, _).
takes_further(Function) :- param(_, Function, 0).

Decl further_access(Call, Function, Mode) descr [deferred(), mode("+", "+", "-")].
further_access(_, Function, "read") :- !library.format(Function, _, _).
further_access(Call, Function, "read") :- library.format(Function, _, /print), !prints_no(Call, "[sS]").
further_access(Call, Function, "write") :- library.format(Function, _, /print), !prints_no(Call, "n").
further_access(_, Function, "write") :- library.format(Function, _, /scan).
further_access(_, Function, "write") :- library.writes_further(Function).

Decl prints_no(Call, Conversion)
  descr [doc("A call of printf or its kin that is given a pointer, and whose format is a constant without a conversion that matches this regular expression."),
         example(`call(Call, _), memory.prints_no(Call, "n")`), deferred(), mode("+", "+")].
prints_no(Call, Conversion) :- format_text(Call, Text), !:string:matches(Text, fn:string:concat("%[-+ #'*$.0-9hlLqjzt]*", Conversion)).

format_text(Call, Text) :- format(Call, Format), names_global(Format, Global), constant.fixed_global(Global, Content), string_value(Content, Text).

format(Call, Format) :- format_argument(Call, Format).
format(Call, Format) :- format_argument(Call, Load), ssa.sole_value(Load, Format).

format_argument(Call, Argument) :- further_argument(Call, Function, _), library.format(Function, Index, /print), call_arg(Call, Index, Argument).

Decl names_global(Format, Global) descr [deferred(), mode("+", "-")].
names_global(Global, Global).
names_global(Gep, Global) :- constant(Gep, "expression"), layout.gep_offset(Gep, 0), operand(Gep, 0, Global).

# Calls without a model

Decl may_access(Inst, Mode, Pointer)
  descr [doc("A row of memory.access, or a pointer given to a call that has no complete model and whose attributes allow the access."),
         example(`memory.may_access(Inst, "write", Pointer)`)]
  bound [/inst, /string, /value].
may_access(Inst, Mode, Pointer) :- touches(Inst, Mode, Pointer).
may_access(Call, Mode, Pointer) :- call_target(Call, _), allowed_access(Call, Mode, Pointer).

Decl allowed_access(Call, Mode, Pointer) descr [deferred(), mode("+", "-", "-")].
allowed_access(Call, Mode, Pointer) :-
  !described_call(Call), pointer_argument(Call, Index, Pointer), !constant(Pointer, "null"), !by_value(Call, Index, _),
  mode(Mode), !spares_argument(Call, Index, Mode).

Decl may_access_others(Call, Mode)
  descr [doc("A call that may also touch memory that its arguments do not point into, such as globals and objects that have escaped. Of what a complete model does, only callbacks and pointers that it follows count."),
         example(`memory.may_access_others(Call, "write")`)]
  bound [/inst, /string].
may_access_others(Call, Mode) :- call_target(Call, _), !described_call(Call), mode(Mode), !spares_others(Call, Mode).
may_access_others(Call, Mode) :- reaches_further(Function), call(Call, Function), mode(Mode).

reaches_further(Function) :- library.calls(Function, _).
reaches_further(Function) :- library.follows(Function, _).
reaches_further(Function) :- library.keeps(Function, _).

described_call(Call) :- library.described(Function), call(Call, Function).

Decl attributed(Call, Owner) descr [deferred(), mode("+", "-")].
attributed(Call, Call).
attributed(Call, Function) :- call(Call, Function).

Decl spares_argument(Call, Index, Mode) descr [deferred(), mode("+", "+", "+")].
spares_argument(Call, Index, Mode) :- attributed(Call, Owner), forbids(Name, Mode), attribute(Owner, Index, Name, _).
spares_argument(Call, _, Mode) :- attributed(Call, Owner), spares(Owner, /arguments, Mode).

Decl spares_others(Call, Mode) descr [deferred(), mode("+", "+")].
spares_others(Call, Mode) :- attributed(Call, Owner), spares(Owner, /others, Mode).

forbids("readnone", Mode) :- mode(Mode).
forbids("readonly", "write").
forbids("writeonly", "read").

# Before LLVM 16 there is a keyword for each case. Since then, memory(...) has a default and exceptions.
spares(Owner, Place, Mode) :- forbids(Name, Mode), attribute(Owner, "function", Name, _), :list:member(Place, [/arguments, /others]).
spares(Owner, /others, Mode) :-
  :list:member(Name, ["argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"]), attribute(Owner, "function", Name, _), mode(Mode).
spares(Owner, /arguments, Mode) :- attribute(Owner, "function", "inaccessiblememonly", _), mode(Mode).
spares(Owner, Place, Mode) :- attribute(Owner, "function", "memory", Effects), effects_spare(Effects, Place, Mode).

effects(Text) :- attribute(_, "function", "memory", Text), !:precedes(Text, "").

effects_spare(Effects, /others, Mode) :- effects(Effects), mode(Mode), !grants(Effects, "^", Mode).
effects_spare(Effects, /arguments, Mode) :-
  effects(Effects), mode(Mode), :string:contains(Effects, "argmem"), !grants(Effects, "argmem: *", Mode).
effects_spare(Effects, /arguments, Mode) :- effects_spare(Effects, /others, Mode), !:string:contains(Effects, "argmem").

Decl grants(Effects, Before, Mode) descr [deferred(), mode("+", "+", "+")].
grants(Effects, Before, Mode) :- :string:matches(Effects, fn:string:concat(Before, "(read)?", Mode)).
