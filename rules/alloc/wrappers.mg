# Allocator wrappers: functions, such as xmalloc, that return what an allocating call gave them.
#
# The memory of such an inner call is named after the call of the wrapper, as heap.mg works out.
# Inside the wrapper it has all those names at once. So a wrapper may do anything else besides,
# such as link the block into a list or return an old one: to count a function as one is always sound.

Package alloc!

# Within its function, a node goes into the result, this many bytes further on.
returned(Function, Value, 0) :- gives(Function, Value), pointer.is_pointer(Value).
returned(Function, From, Bytes) :- returned(Function, To, Bytes), moves(From, To, [0, 0, 0]).
returned(Function, From, Bytes) :- returned(Function, To, 0), moves(From, To, [Bytes, _, 0]).

# A function that fills in an object of a fixed size is a constructor, which contexts.mg copies if it is small.
# One that is told nothing and fills in nothing makes a single object.
wrapper(Function) :- returns_allocation(Function, Call), has_variable_size(Call).
wrapper(Function) :- returns_allocation(Function, _), param(_, Function, _), !fills_result(Function).

returns_allocation(Function, Call) :-
  returned(Function, Call, _), likely_callee(Call, Callee), supplier(Callee), !allocator(Function), !foreign(Function).

supplier(Function) :- allocator(Function).
supplier(Function) :- wrapper(Function).

Decl likely_callee(Call, Function) descr [deferred(), mode("+", "-")].
likely_callee(Call, Function) :- direct(Call, Function).
likely_callee(Call, Function) :- calls.signature(Call, Signature), calls.fits(Signature, Function).

Decl has_variable_size(Call) descr [deferred(), mode("+")].
has_variable_size(Call) :- call_arg(Call, _, Size), value_type(Size, Type), type_kind(Type, "integer"), !constant(Size, _).

fills_result(Function) :- returned(Function, Base, _), inst(Base, _, _), pointer.base(Pointer, Base), spans(_, "write", Pointer, _).

# The calls that may make an object.

makes_memory(Function) :- allocates(Function).
makes_memory(Function) :- wrapper(Function).

may_call_allocator(Call, Function) :- calls.signature(Call, Signature), admits_allocator(Signature, Function).

admits_allocator(Signature, Function) :-
  calls.signature(_, Signature), makes_memory(Function), calls.address_taken(Function), calls.admits(Signature, Function).

may_allocate(Call) :- direct(Call, Function), makes_memory(Function).
may_allocate(Call) :- calls.indirect(Call).

# A wrapper's result is new memory, an argument, or something else, which all its callers share.

hands_on(Function, Call, Bytes) :- wrapper(Function), returned(Function, Call, Bytes), may_allocate(Call), !stores_new_only(Call).

hands_back(Function, Index, Bytes) :- wrapper(Function), returned(Function, Param, Bytes), receives(Function, Index, Param).

flow([/other, Call], [/result, Function], [Bytes, Bytes, 0]) :- hands_on(Function, Call, Bytes).
flow(Node, [/result, Function], [Bytes, Bytes, 0]) :-
  wrapper(Function), returned(Function, Node, Bytes), has_own_source(Node), !hands_on(Function, Node, _), !receives(Function, _, Node).
flow(From, [/result, Function], fn:strided:plus(Shift, [Bytes, Bytes, 0])) :-
  wrapper(Function), returned(Function, To, Bytes), moves(From, To, Shift), Shift != [0, 0, 0], !is_followed(Shift, Bytes).

Decl has_own_source(Node) descr [deferred(), mode("+")].
has_own_source(Node) :- !moves(_, Node, _).
has_own_source(Node) :- global(Node, _, _).

Decl is_followed(Shift, Bytes) descr [deferred(), mode("+", "+")].
is_followed([_, _, 0], 0).

# A wrapper that hands a parameter to realloc is a reallocator too.

resizes_argument(Call, Index) :- direct(Call, Function), resizes(Function, Index).
resizes_argument(Call, Index) :- may_call_allocator(Call, Function), resizes(Function, Index).

resizes(Function, Index) :- reallocator(Function, Index).
resizes(Function, Index) :- hands_on(Function, Call, _), resizes_argument(Call, Inner), forwards(Call, Inner, Index).

# It may keep a header in front of the block.
forwards(Call, Inner, Index) :-
  hands_on(Function, Call, Header), call_arg(Call, Inner, Argument), pointer.offset(Argument, Param, fn:minus(0, Header)),
  receives(Function, Index, Param), !jumped_into(Function), !has_other_header(Call, Header).

Decl has_other_header(Call, Header) descr [deferred(), mode("+", "+")].
has_other_header(Call, Header) :- hands_on(_, Call, Other), Other != Header.

# The size of a wrapper's memory is known if it has one inner call, and returns the start of its block.

only_hands_on(Function, Call) :- hands_on(Function, Call, 0), inner_calls(Function, 1).

inner_calls(Function, Count) :- hands_on(Function, _, _) |> do fn:group_by(Function), let Count = fn:count().

size_factors(Function, [Index]) :- only_hands_on(Function, Call), direct(Call, Callee), size_factors(Callee, [Inner]), is_parameter(Call, Inner, Index).
size_factors(Function, [One, Other]) :-
  only_hands_on(Function, Call), direct(Call, Callee), size_factors(Callee, [First, Second]), is_parameter(Call, First, One), is_parameter(Call, Second, Other).

Decl is_parameter(Call, Inner, Index) descr [deferred(), mode("+", "+", "-")].
is_parameter(Call, Inner, Index) :- ssa.input(Call, Inner, Param), param(Param, _, Index).
