# Where a root may go through a pointer: by calling it, or by handing it to code without a body.
#
# Points-to analysis says which functions a pointer holds. Where it cannot, any function will do that
# has escaped and fits the call. Such sets are nodes of their own, so that many calls can share them.

Package forbidden!

# The analysis is dear. It runs only if a root reaches such a call, and some function whose address is taken leads to a forbidden one.
in_doubt() :- rooted(), calls.address_taken(Function), tainted(Function), meets_pointer().

Decl tainted(Node) descr [demand([])].
tainted(Node) :- role(Node, /callee), target(_, Node).
tainted(Function) :- role(Function, /callee), calls.address_taken(Function).
tainted(Caller) :- guess(_, Caller, Callee), role(Callee, /callee).
tainted(Caller) :- tainted(Callee), step(_, Caller, Callee).

meets_pointer() :- calls.unresolved(Call, _), caller(Call, Caller), reached(Caller).
meets_pointer() :- hands_over(Call, _), caller(Call, Caller), reached(Caller).

guess(Call, Caller, [/named, Name]) :- disguised_call(Call, Name), caller(Call, Caller), !closed(Caller).
# Of several weak definitions, the linker may keep any.
guess(Copy, Chosen, Copy) :- overridden(Copy, Chosen), function(Copy, _), property(Chosen, "linkage", "weak"), !closed(Chosen).

Decl follow(Place, From, To) descr [demand([])].
follow(Call, Caller, To) :- in_doubt(), leads_to(Call, To), caller(Call, Caller), !closed(Caller), !restarts(To).
follow(Function, Set, Function) :- in_doubt(), member(Set, Function), !restarts(Function).
follow(Object, [/memory, Holder], [/memory, Object]) :- in_doubt(), holds(Holder, Object).

# A table of interrupt vectors takes the address of the code that calls main, but nothing calls that back.
restarts(Main) :- function(Main, "main").
restarts(Function) :- function(Main, "main"), calls.edge(Function, Main).

Decl leads_to(Call, To) descr [demand([])].
leads_to(Call, Function) :- calls.unresolved(Call, _), alloc.callee(Call, Function), !lacks_result(Function, Call).
leads_to(Call, [/signature, Signature]) :- alloc.unknown_call(Call), calls.signature(Call, Signature), !names_method(Call, _, _).
leads_to(Call, [/method, Signature, Name]) :- alloc.unknown_call(Call), names_method(Call, Signature, Name).
leads_to(Call, [/memory, Object]) :- hands_over(Call, Pointer), alloc.points_to(Pointer, Object, _), Object != /unknown .
leads_to(Call, [/arity, Arity]) :- passes_callback(Call, Pointer, Arity), alloc.points_to(Pointer, /unknown, _).

# Programs do call a function through a pointer of another type, but cannot use a result that there is not.
Decl lacks_result(Function, Call) descr [deferred(), mode("+", "+")].
lacks_result(Function, Call) :- global_type(Function, Type), type_element(Type, Result), type_kind(Result, "void"), operand(_, _, Call).

mismatched(Call, Function) :- calls.indirect_target(Call, Function), lacks_result(Function, Call).

Decl member(Set, Function) descr [demand([])].
member([/signature, Signature], Function) :- calls.fits(Signature, Function), alloc.escaped(Function).
member([/method, Signature, Name], Function) :- method(Signature, Name, Function), alloc.escaped(Function).
member([/memory, Function], Function) :- calls.address_taken(Function).
member([/arity, Arity], Function) :- calls.address_taken(Function), alloc.escaped(Function), global_type(Function, Type), type_length(Type, Arity).

# The source may tell which method a virtual call is of. A destructor goes by the word delete.

names_method(Call, Signature, Name) :- calls.signature(Call, Signature), word_at(Call, Name, _), method(Signature, Name, _), !has_nameless_target(Signature).

Decl method(Signature, Name, Function) descr [demand([])].
method(Signature, Name, Function) :-
  calls.fits(Signature, Function), :string:contains(Signature, " slot "), symbol_text(Function, Text), names.stem(Text, Stem),
  :string:captures(Stem, "::(\\w+)(?:\\[abi:\\w+\\])*$", [Name]).
method(Signature, "delete", Function) :-
  calls.fits(Signature, Function), :string:contains(Signature, " slot "), symbol_text(Function, Text), :string:contains(Text, "::~").

has_nameless_target(Signature) :- calls.fits(Signature, Function), function(Function, Symbol), !mangled(Symbol).

# Callbacks

hands_over(Call, Pointer) :- passes_callback(Call, Pointer, _).
hands_over(Call, Pointer) :-
  declaration(Callee, _), !library.calls_nothing(Callee), !library.callback(Callee, _, _), !closed(Callee),
  calls.target(Call, Callee), call_arg(Call, _, Pointer), value_type(Pointer, Type), !type_kind(Type, "float"), !int_value(Pointer, _).

passes_callback(Call, Pointer, Arity) :- library.callback(Callee, Index, Arity), !closed(Callee), calls.target(Call, Callee), call_arg(Call, Index, Pointer).

# An object that may hold a pointer to another, or a copy of another's bytes.
Decl holds(Holder, Object) descr [demand([])].
holds(Holder, Part) :- global(Holder, "variable", _), initializer(Holder, Part).
holds(Constant, Part) :- constant(Constant, _), operand(Constant, _, Part), !int_value(Part, _).
holds(Holder, Write) :- passes_on(Write, _), alloc.touches(Write, "write", Holder).
holds(Write, Object) :- passes_on(Write, Object).

Decl passes_on(Write, Object) descr [demand([])].
passes_on(Store, Object) :- memory.stores(Store, Value, _, _), alloc.points_to(Value, Object, _), Object != /unknown .
passes_on(Copy, Object) :- call(Copy, _), alloc.touches(Copy, "read", Object).
