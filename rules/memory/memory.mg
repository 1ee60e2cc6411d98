# What each instruction reads and writes, and where objects begin and end.
#
# An access names the pointer as the instruction has it; pointer.base leads on from there. The loads
# and stores of unoptimised locals are accesses like any other, which ssa.variable tells apart.

Package memory [private_by_default()]!

Decl access(Inst, Mode, Pointer, Size)
  descr [doc(`An instruction may "read" or "write" at most Size bytes from a pointer on, or an /unknown number. These are loads, stores, atomics, va_arg, byval arguments, intrinsics and the functions of pack library. For other calls, see memory.may_access.`),
         example("memory.access(Inst, Mode, Pointer, Size)")]
  bound [/inst, /string, /value, fn:Union(/number, /name)].
access(Inst, "read", Pointer, Size) :- reads(Inst, Pointer, Size).
access(Inst, "write", Pointer, Size) :- writes(Inst, Pointer, Size).

Decl touches(Inst, Mode, Pointer)
  descr [doc("The rows of memory.access without their sizes, which spares the propagation of constants."),
         example(`memory.touches(Inst, "write", Pointer)`)]
  bound [/inst, /string, /value].
touches(Inst, "read", Pointer) :- loads(Inst, Pointer, _).
touches(Inst, "write", Pointer) :- stores(Inst, _, Pointer, _).
touches(Inst, Mode, Pointer) :- open_ended(Inst, Mode, Pointer).
touches(Call, Mode, Pointer) :- argument_access(Call, Mode, _, Pointer).
touches(Call, "read", Pointer) :- by_value(Call, _, Pointer).

Decl reads(Inst, Pointer, Size)
  descr [doc("The reads of memory.access."),
         example("memory.reads(Inst, Pointer, Size)")]
  bound [/inst, /value, fn:Union(/number, /name)].
reads(Inst, Pointer, Size) :- loads(Inst, Pointer, Size).
reads(Inst, Pointer, /unknown) :- open_ended(Inst, "read", Pointer).
reads(Call, Pointer, Size) :- call_access(Call, "read", Pointer, Size).

Decl writes(Inst, Pointer, Size)
  descr [doc("The writes of memory.access."),
         example("memory.writes(Inst, Pointer, Size)")]
  bound [/inst, /value, fn:Union(/number, /name)].
writes(Inst, Pointer, Size) :- stores(Inst, _, Pointer, Size).
writes(Inst, Pointer, /unknown) :- open_ended(Inst, "write", Pointer).
writes(Call, Pointer, Size) :- call_access(Call, "write", Pointer, Size).

Decl loads(Inst, Pointer, Size)
  descr [doc("An instruction whose result comes from memory: a load, an atomic update or a masked load. With a vector of pointers, Size is that of one lane."),
         example("memory.loads(Inst, Pointer, Size)")]
  bound [/inst, /value, fn:Union(/number, /name)].
loads(Load, Pointer, Size) :- inst(Load, _, "load"), operand(Load, 0, Pointer), width(Load, Size).
loads(Update, Pointer, Size) :- updates(Update, Value, Pointer), width(Value, Size).
loads(Call, Pointer, Size) :- library.loads(Function, Index), call(Call, Function), call_arg(Call, Index, Pointer), width_through(Call, Pointer, Size).

Decl stores(Inst, Value, Pointer, Size)
  descr [doc("An instruction that puts a value in memory: a store, an atomic update, which may combine it with the old one, or a masked store."),
         example("memory.stores(Inst, Value, Pointer, Size)")]
  bound [/inst, /value, /value, fn:Union(/number, /name)].
stores(Store, Value, Pointer, Size) :- inst(Store, _, "store"), operand(Store, 0, Value), operand(Store, 1, Pointer), width(Value, Size).
stores(Update, Value, Pointer, Size) :- updates(Update, Value, Pointer), width(Value, Size).
stores(Call, Value, Pointer, Size) :-
  library.stores(Function, ValueIndex, Index), call(Call, Function), call_arg(Call, ValueIndex, Value), call_arg(Call, Index, Pointer),
  width_through(Value, Pointer, Size).

updates(Update, Value, Pointer) :- inst(Update, _, "atomicrmw"), operand(Update, 0, Pointer), operand(Update, 1, Value).
updates(Update, Value, Pointer) :- inst(Update, _, "cmpxchg"), operand(Update, 0, Pointer), operand(Update, 2, Value).

Decl bulk(Call, Mode, Pointer, Length)
  descr [doc("A call of memcpy, memset or their kin, which reads or writes exactly as many bytes as its argument Length says."),
         example("memory.bulk(Call, Mode, Pointer, Length), constant.written(Length, Bytes)")]
  bound [/inst, /string, /value, /value].
bulk(Call, Mode, Pointer, Length) :-
  library.whole(Function), modelled_access(Function, Mode, Index), library.length(Function, Index, [Factor]),
  call(Call, Function), call_arg(Call, Index, Pointer), call_arg(Call, Factor, Length).

Decl copies(Call, To, From, Size)
  descr [doc("A call of memcpy, memmove or their kin, which copies exactly Size bytes."),
         example("memory.copies(Call, To, From, Size)")]
  bound [/inst, /value, /value, fn:Union(/number, /name)].
copies(Call, To, From, Size) :-
  library.copies(Function, ToIndex, FromIndex), library.whole(Function), call(Call, Function),
  call_arg(Call, ToIndex, To), call_arg(Call, FromIndex, From), length(Call, FromIndex, Size).

Decl fills(Call, Pointer, Size)
  descr [doc("A call of memset or its kin, which sets exactly Size bytes to one value."),
         example("memory.fills(Call, Pointer, Size)")]
  bound [/inst, /value, fn:Union(/number, /name)].
fills(Call, Pointer, Size) :- library.fills(Function, Index), call(Call, Function), call_arg(Call, Index, Pointer), length(Call, Index, Size).

Decl certain(Inst, Mode, Pointer, Bytes)
  descr [doc("An access that touches all of its bytes whenever it runs, and at least one. A masked store, a cmpxchg's write or a call of read does not."),
         example("memory.certain(Inst, Mode, Pointer, Bytes), pointer.offset(Pointer, Object, Offset), pointer.size(Object, Size), fn:plus(Offset, Bytes) > Size")]
  bound [/inst, /string, /value, /number].
certain(Inst, Mode, Pointer, Bytes) :- access(Inst, Mode, Pointer, Bytes), Bytes != /unknown, Bytes != 0, complete(Inst, Mode, Pointer).

Decl complete(Inst, Mode, Pointer) descr [deferred(), mode("+", "+", "+")].
complete(Inst, _, _) :- inst(Inst, _, Opcode), :list:member(Opcode, ["load", "store", "atomicrmw"]).
complete(Inst, "read", _) :- inst(Inst, _, "cmpxchg").
complete(Call, _, _) :- call(Call, Function), library.whole(Function).
complete(Call, "read", Pointer) :- by_value(Call, _, Pointer).

Decl width(Value, Size)
  descr [doc("The bytes that a load or store of a value touches, or /unknown for a scalable vector."),
         example("param(Param, _, _), memory.width(Param, Size)"),
         deferred(), mode("+", "-")]
  bound [/value, fn:Union(/number, /name)].
width(Value, Size) :- value_type(Value, Type), type_width(Type, Size).

type_width(Type, fn:if(fn:layout.store_size(Type, Bytes), Bytes, /unknown)) :- type_kind(Type, _).

Decl width_through(Value, Pointer, Size) descr [deferred(), mode("+", "+", "-")].
width_through(Value, Pointer, Size) :- value_type(Pointer, Type), type_kind(Type, "pointer"), width(Value, Size).
width_through(Vector, Pointers, Size) :-
  value_type(Pointers, Addresses), type_kind(Addresses, "vector"), value_type(Vector, Type), type_element(Type, Lane), type_width(Lane, Size).

# Beginnings and ends

Decl lifetime(Call, Event, Pointer)
  descr [doc("A marker of the /start or /end of a local's lifetime."),
         example("memory.lifetime(Call, /end, Pointer), pointer.base(Pointer, Alloca)")]
  bound [/inst, /name, /value].
lifetime(Call, Event, Pointer) :- library.marks_lifetime(Function, Event, Index), call(Call, Function), call_arg(Call, Index, Pointer).

Decl allocates(Call, Family)
  descr [doc("A call that returns a new object, or null. pointer.size gives its size."),
         example("memory.allocates(Call, Family)")]
  bound [/inst, /string].
allocates(Call, Family) :- library.allocates(Function, "return", Family), call(Call, Function).

Decl allocates_through(Call, Pointer, Family)
  descr [doc("A call that stores the address of a new object through a pointer, as posix_memalign does."),
         example("memory.allocates_through(Call, Pointer, Family)")]
  bound [/inst, /value, /string].
allocates_through(Call, Pointer, Family) :- library.allocates(Function, Index, Family), call(Call, Function), call_arg(Call, Index, Pointer).

Decl frees(Call, Pointer, Family)
  descr [doc("A call that frees what a pointer points to, unless it is null."),
         example("memory.frees(Call, Pointer, Family)")]
  bound [/inst, /value, /string].
frees(Call, Pointer, Family) :- library.frees(Function, Index, Family), call(Call, Function), call_arg(Call, Index, Pointer).

Decl resizes(Call, Pointer)
  descr [doc("A call such as realloc, which frees what a pointer points to only if it succeeds."),
         example("memory.resizes(Call, Pointer)")]
  bound [/inst, /value].
resizes(Call, Pointer) :- library.resizes(Function, Index), call(Call, Function), call_arg(Call, Index, Pointer).
