# The functions that allocate, and those that run unknown code.

Package alloc!

Decl allocator(Function)
  descr [doc("A function that returns new memory which holds no addresses, and keeps neither it nor its arguments. Each call is a heap allocation. It may have a body."),
         example("alloc.allocator(Function)"),
         open()]
  bound [/function].
allocator(Function) :- library.allocates(Function, "return", Family), only_manages_memory(Function, Family).
allocator(Function) :- reallocator(Function, _).

Decl reallocator(Function, Index)
  descr [doc("An allocator whose result starts with the contents of the allocation that an argument points to."),
         example("alloc.reallocator(Function, Index)"),
         open()]
  bound [/function, /number].
reallocator(Function, Index) :- library.resizes(Function, Index), library.allocates(Function, _, Family), only_manages_memory(Function, Family).

Decl out_allocator(Function, Index)
  descr [doc("A function that stores the address of new memory through an argument, as posix_memalign does."),
         example("alloc.out_allocator(Function, Index)"),
         open()]
  bound [/function, /number].
out_allocator(Function, Index) :- library.allocates(Function, Index, Family), param(_, Function, Index), only_manages_memory(Function, Family).

Decl size_argument(Function, Index)
  descr [doc("An argument of an allocator that gives the size in bytes. Two are multiplied."),
         example("alloc.size_argument(Function, Index)"),
         open()]
  bound [/function, /number].
size_argument(Function, Index) :- library.allocation_size(Function, Factors), :list:member(Index, Factors).

Decl only_manages_memory(Function, Family) descr [deferred(), mode("+", "+")].
only_manages_memory(Function, _) :- attribute(Function, "function", "allockind", _).
only_manages_memory(Function, Family) :-
  library.described(Function), !library.handle(Family), !library.keeps(Function, _), !library.calls(Function, _).

# allocsize alone gives the size of the result. It does not say that the function forgets it,
# so one with a body is read like any other.
sizes_result(Function) :- library.allocation_size(Function, _), declaration(Function, _), !allocator(Function), !out_allocator(Function, _).

returns_new(Function) :- allocator(Function).
returns_new(Function) :- sizes_result(Function).

allocates(Function) :- returns_new(Function).
allocates(Function) :- out_allocator(Function, _).

Decl harmless(Function)
  descr [doc("A function without a body that does not keep, return, call or write through what it is given, such as strlen or free."),
         example("alloc.harmless(Function)"),
         open()]
  bound [/function].
harmless(Function) :- library.frees(Function, _, Family), declaration(Function, _), only_manages_memory(Function, Family).
harmless(Function) :- library.inspects(Function), described(Function), !library.returns_into(Function, _).
harmless(Function) :-
  library.intrinsic(Function), described(Function), !library.writes(Function, _), !library.loads(Function, _), !library.follows(Function, _),
  !library.returns(Function, _), !library.returns_into(Function, _).

described(Function) :- library.described(Function), declaration(Function, _).

# An intrinsic that computes a number from its arguments alone.
arithmetic(Function) :-
  library.intrinsic(Function), leaves_memory(Function), !described(Function),
  global_type(Function, Signature), type_element(Signature, Result), !has_pointer(Result).

leaves_memory(Function) :- attribute(Function, "function", "memory", "none").
leaves_memory(Function) :- attribute(Function, "function", "readnone", _).

has_pointer(Type) :- type_kind(Type, "pointer").
has_pointer(Type) :- type_element(Type, Element), has_pointer(Element).
has_pointer(Type) :- type_field(Type, _, Field), has_pointer(Field).

# A call of it may run unknown code.
opaque(Function) :-
  declaration(Function, _), !described(Function), !allocator(Function), !out_allocator(Function, _), !harmless(Function), !arithmetic(Function).
opaque(Function) :- foreign(Function), function(Function, _), !allocator(Function).

direct(Call, Function) :- call_target(Call, Target), calls.denotes(Target, Function).
