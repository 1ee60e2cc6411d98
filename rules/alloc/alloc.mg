# Which allocation each access may touch: an inclusion-based, field-sensitive points-to analysis.
#
# The program becomes constraints between nodes:
#
#     alloc.mg         the objects, and who outside the modules can name them
#     operations.mg    the instructions that read or write memory
#     constraints.mg   how each instruction moves addresses; offsets.mg says by how far, copies.mg adds block copies
#     library.mg       which functions allocate; models.mg, lent.mg, callbacks.mg and streams.mg say what the others do
#     strings.mg       std::string; iostreams.mg, nodes.mg, exceptions.mg and helpers.mg cover more of the C++ library
#     symbols.mg       what dlsym finds
#     calls.mg         arguments and results; wrappers.mg finds the functions that hand on new memory
#     contexts.mg      small functions get their constraints anew for each caller
#     order.mg         a load that follows a store to its place sees no older value
#     fold.mg          merges the nodes that must hold the same addresses; numbers.mg finds those that hold none
#
# One fixed point solves them:
#
#     solve.mg         flows, loads and stores; cells.mg finds the stores that a load sees
#     indirect.mg      the targets of calls; heap.mg for the objects that calls make
#     pools.mg         bounds the work where sets are large
#     escape.mg        what unknown code can reach
#
# The results are in targets.mg, accesses.mg, fields.mg, causes.mg and aliases.mg, for which tags.mg and structs.mg read type-based metadata.
#
# /unknown stands for the memory of unknown code, and for every allocation that has escaped to it.
# docs/allocations.md lists the assumptions.

Package alloc [private_by_default()]!

Decl allocation(Object, Kind)
  descr [doc(`An allocation, named by the value that makes it. Kind is "global", "stack" (an alloca or a byval parameter), "heap" (a call of an allocator or of a wrapper of one), "varargs" (the arguments that a va_start finds) or "library" (in a whole program, what the C library lends, such as argv or the result of getenv).`),
         example(`alloc.allocation(Object, "heap")`)]
  bound [/value, /string].
allocation(Object, Kind) :- evident(Object, Kind).
allocation(Call, "heap") :- named(_, Object), site(Object, Call).

# The allocations that are known before any call is resolved.
evident(Global, "global") :- global(Global, "variable", _).
evident(Object, "stack") :- pointer.object(Object, /stack).
evident(Call, "varargs") :- starts_list(Call, _).
evident(Value, "library") :- lent(Value), !global(Value, "variable", _).

Decl size(Object, Bytes)
  descr [doc("The size of an allocation, if it is constant. A global that is only declared, or that the linker may replace, has no row."),
         example(`alloc.allocation(Object, "stack"), alloc.size(Object, Bytes)`)]
  bound [/value, /number].
size(Global, Bytes) :-
  global(Global, "variable", _), initializer(Global, _), !linkage.replaceable(Global), global_type(Global, Type),
  layout.size(Type, Bytes).
size(Object, Bytes) :- pointer.object(Object, /stack), pointer.written_size(Object, Bytes).
size(Call, Bytes) :- size_factors(Function, Factors), direct(Call, Function), pointer.written_product(Call, Factors, Bytes).
size(Call, Bytes) :- direct(Call, Wrapper), only_hands_on(Wrapper, Inner), size(Inner, Bytes).

size_factors(Function, Factors) :- allocates(Function), size_argument(Function, Index) |> do fn:group_by(Function), let Factors = fn:collect(Index).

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
exported(Global) :- !whole_program(), global(Global, _, _), !linkage.internal(Global), !library.intrinsic(Global).
exported(Function) :- function(Function, "main").
exported(Global) :- foreign(Global).
exported(Global) :- property(Global, "linkage", "appending"), global(Global, _, _).
exported(Global) :- global(Global, _, _), linkage.section(Global, _).

# The text does not say what it holds or does.
foreign(Global) :- global(Global, "variable", _), !initializer(Global, _), !lent(Global).
foreign(Global) :- flag(Global, "externally_initialized"), global(Global, _, _).
foreign(Global) :- linkage.replaceable(Global), !whole_program().

# The linker defines symbols at the ends of a section, which lead to the globals in it.
marks_section(Global) :- foreign(Global), global(Global, "variable", Name), :string:matches(Name, "^(__start_|__stop_|\x01?section[$])").
marks_section(Global) :-
  has_sections(), global(Global, "variable", _), !initializer(Global, _), !lent(Global), global_type(Global, Type), !type_kind(Type, "pointer").

has_sections() :- linkage.defined(Global), linkage.section(Global, Name), Name != "llvm.metadata", global(Global, "variable", _).
