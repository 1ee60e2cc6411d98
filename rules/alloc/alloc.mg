# Which allocation each access may touch: an inclusion-based, field-sensitive points-to analysis.
#
#     alloc.mg         the objects, and who outside the modules can name them
#     library.mg       what functions without a body do
#     operations.mg    the instructions that read or write memory
#     constraints.mg   how each instruction moves addresses; calls.mg for calls, offsets.mg by how far
#     fold.mg          merges the nodes that must hold the same addresses
#     solve.mg         the fixed point; indirect.mg for the targets of calls, overlap.mg for what a load sees
#     limits.mg        bounds on the size of sets
#     accesses.mg      the results; fields.mg adds names from the source
#
# One object, /unknown, stands for all memory that the modules do not allocate and for every
# allocation that has escaped. docs/allocations.md lists the assumptions.

Package alloc [private_by_default()]!

Decl allocation(Object, Kind)
  descr [doc(`An allocation, named by the value that makes it. Kind is "global", "stack" (an alloca or a byval parameter), "heap" (a call of an allocator) or "varargs" (the arguments that a va_start finds).`),
         example(`alloc.allocation(Object, "heap")`)]
  bound [/value, /string].
allocation(Object, Kind) :- evident(Object, Kind).
allocation(Call, "heap") :- bound_call(Call, Function), allocates(Function).

# The allocations that are known before any call is resolved.
evident(Global, "global") :- global(Global, "variable", _).
evident(Object, "stack") :- pointer.object(Object, /stack).
evident(Call, "heap") :- direct(Call, Function), allocates(Function).
evident(Call, "varargs") :- starts_list(Call, _).

Decl size(Object, Bytes)
  descr [doc("The size of an allocation, if it is constant. A global that is only declared, or that the linker may replace, has no row."),
         example(`alloc.allocation(Object, "stack"), alloc.size(Object, Bytes)`)]
  bound [/value, /number].
size(Global, Bytes) :-
  global(Global, "variable", _), initializer(Global, _), !pointer.replaceable(Global), global_type(Global, Type),
  layout.size(Type, Bytes).
size(Object, Bytes) :- pointer.object(Object, /stack), pointer.written_size(Object, Bytes).
size(Call, Bytes) :- allocates(Function), size_factors(Function, Factors), direct(Call, Function), pointer.written_product(Call, Factors, Bytes).

size_factors(Function, Factors) :- size_argument(Function, Index) |> do fn:group_by(Function), let Factors = fn:collect(Index).

Decl read_only(Object)
  descr [doc("A constant global or a function: a store to it is undefined."),
         example(`alloc.touches(Inst, "write", Object), alloc.read_only(Object)`)]
  bound [/value].
read_only(Global) :- global(Global, "variable", _), flag(Global, "constant").
read_only(Function) :- global(Function, "function", _).

# The world outside.

Decl whole_program()
  descr [doc("State this if no code outside the loaded modules names their functions and globals, main and alloc.exported aside."),
         example("alloc.whole_program()"),
         open()].
# Modules without a main are a library, whose users may name all that it exports.
whole_program() :- irdl.flag("whole-program"), function(_, "main").

Decl exported(Global)
  descr [doc("A function or global that code outside the loaded modules may name."),
         example("alloc.exported(Global)"),
         open()]
  bound [/global].
exported(Global) :-
  !whole_program(), global(Global, _, _), property(Global, "linkage", Linkage), Linkage != "internal", Linkage != "private".
exported(Function) :- function(Function, "main").
exported(Global) :- foreign(Global).
exported(Global) :- property(Global, "linkage", "appending"), global(Global, _, _).
exported(Global) :- property(Global, "section", _), global(Global, _, _).

# The text does not say what it holds or does.
foreign(Global) :- global(Global, "variable", _), !initializer(Global, _).
foreign(Global) :- flag(Global, "externally_initialized"), global(Global, _, _).
foreign(Global) :- pointer.replaceable(Global), !whole_program().
