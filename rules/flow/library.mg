# What functions without a body do with data: what their models say, or else all that they could.

Package flow!

# Copies of memory keep each byte in its place.

leads(_, [/operand, Call, From, Path], [/write, Base, Placed, [/back], Call]) :-
  block_copy(Call, From, To), :match_cons(Path, Span, Rest), length(Call, From, Size), clipped(Span, 0, Size, Part),
  placed(To, fn:list:cons(Part, Rest), Base, Placed).
leads(_, [/operand, Call, Old, Path], [/value, Call, Path]) :-
  Path != [], library_call(Call, Function), library.resizes(Function, Index), ssa.input(Call, Index, Old).

library_call(Call, Function) :- runs_function(Call, Function), !function(Function, _).
library_call(Call, Function) :- library.provides(Function, _), function(Function, _), call(Call, Function).

block_copy(Call, From, To) :-
  library.copies(Function, ToIndex, FromIndex), library.whole(Function), library_call(Call, Function), ssa.input(Call, FromIndex, From),
  call_arg(Call, ToIndex, To).
block_copy(Call, From, To) :- library.provides(Function, "va_copy"), call(Call, Function), ssa.input(Call, 1, From), call_arg(Call, 0, To).

Decl length(Call, Pointer, Size) descr [deferred(), mode("+", "+", "-")].
length(Call, Pointer, fn:if(fn:known_length(Call, Pointer, Bytes), Bytes, fn:extent(Pointer))).

known_length(Call, Pointer, fn:least(Bytes, fn:far())) :-
  library.length(Function, Index, Factors), library_call(Call, Function), pointer.argument_product(Call, Factors, Bytes), ssa.input(Call, Index, Pointer).

# Other functions take data from some arguments, and put it in the result or behind others.

leads(_, [/operand, Call, From, Path], Next) :- conveys(Call, From, To), offers(Call, From, Path), receives(Call, To, Next).
leads(Flow, [/operand, Inst, From, Path], Next) :- extra_step(Flow, Inst, From, To), offers(Inst, From, Path), receives(Inst, To, Next).
leads(Flow, [/operand, Inst, From, []], Next) :- extra_step(Flow, Inst, From, To), receives(Inst, To, Next).

extra_step(Flow, Inst, From, To) :- step(Flow, Inst, Source, Target), ssa.value(Source, From), ssa.value(Target, To).

Decl offers(Call, Value, Path) descr [deferred(), mode("+", "+", "+")].
offers(_, Value, []) :- !pointer.is_pointer(Value).
offers(Call, Value, Path) :- is_behind(Call, Value, Path).

# The memory that an instruction reads through a pointer.
Decl is_behind(Inst, Pointer, Path) descr [deferred(), mode("+", "+", "+")].
is_behind(Call, Pointer, Path) :- as_string(Call, Pointer), :match_cons(Path, Span, Rest), itself(Rest), runs_into(Span).
is_behind(Inst, Pointer, Path) :-
  !as_string(Inst, Pointer), :match_cons(Path, Span, Rest), length(Inst, Pointer, Size), overlaps(Span, 0, Size), looks_as_far(Inst, Pointer, Rest).

Decl looks_as_far(Inst, Pointer, Rest) descr [deferred(), mode("+", "+", "+")].
looks_as_far(_, _, Rest) :- itself(Rest).
looks_as_far(Call, _, _) :- call_target(Call, _), !modelled(Call).
looks_as_far(Call, Pointer, _) :- followed(Call, Pointer).

modelled(Call) :- library.described(Function), library_call(Call, Function).

followed(Call, Pointer) :- library.follows(Function, Index), library_call(Call, Function), ssa.input(Call, Index, Pointer).

as_string(Call, Pointer) :-
  modelled(Call), library_call(Call, Function), call_arg(Call, Index, Argument), pointer.is_pointer(Argument), !counts_bytes(Function, Index),
  !library.follows(Function, Index), ssa.value(Argument, Pointer).

# The length that strncpy or snprintf is given only cuts a string short.
counts_bytes(Function, Index) :- library.length(Function, Index, _), !cuts_string(Function).

cuts_string(Function) :- library.format(Function, _, _).
cuts_string(Function) :- library.copies(Function, _, _), !library.whole(Function).
cuts_string(Function) :- library.provides(Function, "fgets").

# Where an instruction puts data that it is said to put in a value.
Decl receives(Inst, To, Next) descr [deferred(), mode("+", "+", "-")].
receives(Inst, Inst, [/value, Inst, []]) :- !has_parts(Inst).
receives(Inst, Inst, [/value, Inst, [fn:onward(), /deep]]) :- composite(Inst).
receives(Inst, Inst, [/value, Inst, [fn:if(fn:modelled(Inst), fn:string(), fn:onward())]]) :- has_parts(Inst), !composite(Inst).
receives(Call, Call, [/value, Call, [Slot, fn:onward()]]) :-
  call(Call, Method), string_argument(Method, 0), pointer.is_pointer(Call), pointer_slot([0, 0, 0], Call, Slot).
receives(Inst, Pointer, [/write, Base, Placed, Trail, Inst]) :-
  Pointer != Inst, fills(Inst, Pointer, Path, Trail), placed(Pointer, Path, Base, Placed), !is_literal(Base).

Decl fills(Inst, Pointer, Path, Trail) descr [deferred(), mode("+", "+", "-", "-")].
fills(Inst, Pointer, [Span], [/back]) :- !fills_further(Inst, Pointer, _), written_span(Inst, Pointer, Span).
fills(Call, Result, [fn:onward(), /deep], [/back]) :- returns_in(Call, Result).
fills(Call, Pointer, [Slot, fn:onward()], [/back, /back]) :- fills_further(Call, Pointer, Slot).
fills(Call, Pointer, [Slot, fn:onward(), fn:onward()], [/back, /back, /back]) :- fills_further(Call, Pointer, Slot), calls(Call, "recvmsg").

# A large result is returned through a pointer.
returns_in(Call, Result) :- unknown(Call), attribute(Call, Index, "sret", _), ssa.input(Call, Index, Result).

Decl written_span(Inst, Pointer, Span) descr [deferred(), mode("+", "+", "-")].
written_span(Inst, Pointer, [[0, 0, 0], Size, fn:far(), /bytes]) :- !as_string(Inst, Pointer), length(Inst, Pointer, Size), Size > 0.
written_span(Call, Pointer, fn:string()) :- as_string(Call, Pointer).

# These fill the memory behind a pointer that their argument holds, as getline, readv, asprintf and the methods of std::string do.
fills_further(Call, Pointer, Slot) :- followed(Call, Pointer), extent(Pointer, Size), slot([0, 0, 0], Size, Slot).
fills_further(Call, Pointer, Slot) :- memory.allocates_through(Call, Argument, _), ssa.value(Argument, Pointer), pointer_slot([0, 0, 0], Pointer, Slot).
fills_further(Call, Pointer, Slot) :-
  string_argument(Function, Index), call(Call, Function), ssa.input(Call, Index, Pointer), pointer_slot([0, 0, 0], Pointer, Slot).

conveys(Call, From, To) :- library_call(Call, Function), hands_on(Function, FromIndex, Slot), ssa.input(Call, FromIndex, From), slot_value(Call, Slot, To).
conveys(Call, From, To) :-
  prints_into(Function, Slot), library.format(Function, First, _), library_call(Call, Function), later_argument(Call, First, From), slot_value(Call, Slot, To).
conveys(Call, From, To) :- scans_string(Function), library_call(Call, Function), ssa.input(Call, 0, From), later_argument(Call, 2, To).
conveys(Call, From, Call) :- computes_only(Function), library_call(Call, Function), later_argument(Call, 0, From).

hands_on(Function, From, To) :- library.copies(Function, To, From), !library.whole(Function), !library.resizes(Function, From), To != From.
hands_on(Function, From, To) :- library.derives(Function, To, From).
hands_on(Function, 1, To) :- library.fills(Function, To), param(_, Function, 2).

prints_into(Function, Index) :- library.format(Function, _, /print), library.writes(Function, Index), !library.reads(Function, Index).

scans_string(Function) :- library.format(Function, 1, /scan), !library.writes(Function, 0).

# A function of numbers alone, such as abs, ntohl or llvm.smax.
computes_only(Function) :- library.described(Function), !takes_pointer(Function), !returns_pointer(Function).
computes_only(Function) :- library.intrinsic(Function), !takes_pointer(Function).

takes_pointer(Function) :- declaration(Function, _), param(Param, Function, _), pointer.is_pointer(Param).
returns_pointer(Function) :- declaration(Function, _), global_type(Function, Signature), type_element(Signature, Type), type_kind(Type, "pointer").

Decl slot_value(Call, Slot, Value) descr [deferred(), mode("+", "+", "-")].
slot_value(Call, "return", Call).
slot_value(Call, Index, Value) :- ssa.input(Call, Index, Value).

Decl later_argument(Call, First, Value) descr [deferred(), mode("+", "+", "-")].
later_argument(Call, First, Value) :- call_arg(Call, Index, Argument), Index >= First, ssa.value(Argument, Value).

# Given null, strtok goes on with the string of an earlier call.
leads(_, [/operand, First, Text, Path], Next) :- continues(Later, First), ssa.input(First, 0, Text), offers(First, Text, Path), receives(Later, Later, Next).

continues(Later, First) :-
  library.derives(Function, "return", 0), library.keeps(Function, 0), call(Later, Function), ssa.input(Later, 0, Null), constant(Null, "null"),
  cfg.function_of(Later, Caller), calls.site(First, Caller, Function), precedes(First, Later).

# Unknown code may hand what it is given to its result, and to the memory behind each other argument that it may write.

leads(_, [/operand, Call, From, Path], Next) :- unknown(Call), offers(Call, From, Path), output(Call, To), To != From, receives(Call, To, Next).

unknown(Call) :- library_call(Call, Function), !library.described(Function), !library.intrinsic(Function), !function(Function, _), !only_links(Function).
unknown(Call) :- call_target(Call, _), !runs_function(Call, _), !callee(Call, _).

output(Call, Call) :- unknown(Call), value_type(Call, Type), !type_kind(Type, "void").
output(Call, Pointer) :- unknown(Call), memory.may_access(Call, "write", Argument), ssa.value(Argument, Pointer), !is_context(Call, Pointer).

# An object that its function was given, and whose pointers it follows, is state that the call needs rather than room for a result.
Decl is_context(Call, Pointer) descr [deferred(), mode("+", "+")].
is_context(Call, Pointer) :-
  located(Pointer, Base, _), !pointer.object(Base, _), direct_link(/load, _, Base, _, _, _), !field(Pointer, _, _), !fills_further(Call, Pointer, _).

# With optimisation, toupper and tolower are look-ups in a table of the library's.
leads(_, [/operand, Entry, _, []], [/value, Load, []]) :- case_entry(Entry, Load).

case_entry(Entry, Load) :-
  converts_case(Function), call(Call, Function), ssa.uses(Table, 0, Call), inst(Table, _, "load"), derived(Entry, Table, _), ssa.uses(Load, 0, Entry),
  inst(Load, _, "load").

converts_case(Function) :- :list:member(Name, ["toupper", "tolower"]), library.provides(Function, Name).
