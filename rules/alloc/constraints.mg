# What each instruction does with addresses, as five kinds of constraint between nodes. A node
# is a value, /unknown, or a list for something that the IR has no name for.
#
# Types are not trusted: an integer or a float carries whatever addresses went into it, and an
# aggregate or a vector those of all its parts. Only comparisons and branches pass nothing on.

Package alloc!

Decl address(Node, Object) descr [private()] bound [/any, /any].
Decl flow(From, To, Shift) descr [private()] bound [/any, /any, /list].
Decl load(Node, Pointer, Shift, Bytes) descr [private()] bound [/any, /any, /list, /number].
Decl store(Node, Pointer, Shift, Bytes) descr [private()] bound [/any, /any, /list, /number].
Decl leak(Node) descr [private()] bound [/any].

# Flows that keep the offset, and flows that lose it.
Decl copy(From, To) descr [private()] bound [/any, /any].
Decl blur(From, To) descr [private()] bound [/any, /any].
flow(From, To, [0, 0, 0]) :- copy(From, To), !inert(From).
flow(From, To, Shift) :- blur(From, To), !inert(From), anywhere(Shift).

# Constants that mention no global hold no address.
Decl inert(Node) descr [private()] bound [/any].
inert(Constant) :- constant(Constant, _), !symbolic(Constant).

Decl symbolic(Value) descr [private()] bound [/value].
symbolic(Global) :- global(Global, _, _).
symbolic(Constant) :- fixed_address(Constant), constant(Constant, _).
symbolic(Constant) :- symbolic(Part), operand(Constant, _, Part), constant(Constant, _).

# Addresses.

address(/unknown, /unknown).
address(Object, Object) :- evident(Object, Kind), Kind != "heap", Kind != "varargs".
address(Function, Function) :- global(Function, "function", _).
address([/new, Call], Call) :- evident(Call, Kind), :list:member(Kind, ["heap", "varargs"]).
copy(Original, Alias) :- global(Alias, "alias", _), initializer(Alias, Original).
copy(/unknown, Global) :- global(Global, "ifunc", _).
copy(/unknown, Alias) :- global(Alias, "alias", _), foreign(Alias).
leak(Resolver) :- global(Global, "ifunc", _), initializer(Global, Resolver).
leak(Global) :- exported(Global).
leak(Value) :- function_data(_, _, Value).

# A number that becomes a pointer names a device or the like, unless it is small: those are tags,
# and the dangling pointers of Rust's empty collections.
Decl fixed_address(Cast) descr [private()] bound [/value].
fixed_address(Cast) :- opcode(Cast, "inttoptr"), operand(Cast, 0, Constant), beyond(Constant, 4096).
fixed_address(Cast) :- opcode(Cast, "inttoptr"), operand(Cast, 0, Value), absolute(Value).
fixed_address(Cast) :- constant(Cast, "expression"), opcode(Cast, "inttoptr"), operand(Access, _, Cast), flag(Access, "volatile").
copy(/unknown, Cast) :- fixed_address(Cast).

Decl beyond(Constant, Limit) descr [private(), deferred(), mode("+", "+")] bound [/value, /number].
beyond(Constant, Limit) :- int_value(Constant, Number), Number >= Limit.
beyond(Constant, Limit) :- int_value(Constant, Number), Number <= fn:minus(0, Limit).

# A sum with a term too large for an offset.
Decl absolute(Value) descr [private()] bound [/value].
absolute(Constant) :- constant(Constant, "integer"), beyond(Constant, 65536).
absolute(User) :-
  absolute(Term), operand(User, _, Term), opcode(User, Opcode),
  :list:member(Opcode, ["add", "or", "phi", "select", "zext", "sext"]).
absolute(Slot) :- absolute(Value), puts(_, Value, Slot, _), register(Slot).
absolute(Load) :- absolute(Slot), register(Slot), fetches(Load, Slot, _).

# Instructions and constant expressions.

Decl effect(Opcode, Effect) descr [private()] bound [/string, /name].
effect(Opcode, Effect) :- :list:member(Effect, [/copy, /compute, /unwind]), :match_entry([
  /copy: ["phi", "freeze", "bitcast", "addrspacecast", "ptrtoint", "ptrtoaddr", "inttoptr", "zext", "sext", "trunc",
          "extractvalue", "insertvalue", "shufflevector"],
  /compute: ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
             "bitinsert", "bitextract",
             "fneg", "fadd", "fsub", "fmul", "fdiv", "frem", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp"],
  /unwind: ["landingpad", "resume", "catchpad", "cleanuppad"]], Effect, Opcodes), :list:member(Opcode, Opcodes).

copy(Operand, User) :- effect(Opcode, /copy), opcode(User, Opcode), operand(User, _, Operand).
copy(Operand, User) :-
  :list:member(Place, [["select", 1], ["select", 2], ["extractelement", 0], ["insertelement", 0], ["insertelement", 1]]),
  opcode(User, fn:list:get(Place, 0)), operand(User, fn:list:get(Place, 1), Operand).
copy(Part, Constant) :- symbolic(Constant), constant(Constant, Kind), Kind != "expression", operand(Constant, _, Part).
flow(Operand, User, Shift) :- integer_shift(User, Shift), operand(User, 0, Operand).
blur(Operand, User) :- effect(Opcode, /compute), opcode(User, Opcode), !integer_shift(User, _), operand(User, _, Operand).
flow(Base, Gep, Shift) :- gep_shift(Gep, Shift), operand(Gep, 0, Base).
# An index lends its address only to a base that has none.
blur(Index, Gep) :- opcode(Gep, "getelementptr"), operand(Gep, 0, Base), inert(Base), operand(Gep, _, Index).

# Exceptions pass through the unwinder, which is unknown code.
leak(Operand) :- effect(Opcode, /unwind), opcode(User, Opcode), operand(User, _, Operand).
copy(/unknown, Pad) :- inst(Pad, _, "landingpad").

# Memory. A local that is only ever loaded and stored is a node, as if it were a register.

Decl register(Slot) descr [private()] bound [/value].
register(Slot) :- inst(Slot, _, "alloca"), !address_taken(Slot).

Decl address_taken(Slot) descr [private()] bound [/value].
address_taken(Slot) :- inst(Slot, _, "alloca"), operand(User, Index, Slot), !address_operand(User, Index), !marks_lifetime(User).
address_taken(Slot) :- inst(Slot, _, "alloca"), updates(Update, _), operand(Update, 0, Slot).

Decl marks_lifetime(Call) descr [private()] bound [/inst].
marks_lifetime(Call) :- intrinsic(Function, "lifetime"), direct(Call, Function).

copy([/content, Slot], Load) :- fetches(Load, Slot, _), register(Slot).
copy(Value, [/content, Slot]) :- puts(_, Value, Slot, _), register(Slot).
load([/fetched, Inst], Pointer, [0, 0, 0], Bytes) :- fetches(Inst, Pointer, Bytes), !inst(Inst, _, "load").
load(Load, Pointer, [0, 0, 0], Bytes) :- fetches(Load, Pointer, Bytes), inst(Load, _, "load"), !register(Pointer).
copy([/fetched, Inst], Inst) :- fetches(Inst, _, _), !inst(Inst, _, "load").
store(Value, Pointer, [0, 0, 0], Bytes) :- puts(_, Value, Pointer, Bytes), !register(Pointer), !inert(Value).

# The lanes that a masked load skips come from another operand.
copy(Operand, Call) :- :list:member(Model, [/load, /gather]), models(Call, Model), call_arg(Call, Index, Operand), Index > 0.

Decl computes_update(Update) descr [private()] bound [/inst].
computes_update(Update) :- inst(Update, _, "atomicrmw"), !property(Update, "operation", "xchg").
blur(Update, [/updated, Update]) :- computes_update(Update).
blur(Value, [/updated, Update]) :- computes_update(Update), updates(Update, Value).
store([/updated, Update], Pointer, [0, 0, 0], Bytes) :- computes_update(Update), fetches(Update, Pointer, Bytes).

store(Byte, Target, [0, 0, 0], Bytes) :- models(Call, /fill), operand(Call, 1, Byte), !inert(Byte), spans(Call, _, Target, Bytes).

# A block copy is a load and a store for each of its first 64 words, and one of each for the
# rest. A copy of unknown length is all rest.

Decl block_copy(Key, Target, Source, Bytes) descr [private()] bound [/any, /any, /any, /number].
block_copy(Call, Target, Source, Bytes) :- transfers(Call, Target, Source, Bytes).
block_copy(Param, Param, [/incoming, Param], Bytes) :- by_value(Param, Bytes).
block_copy(Call, Target, Source, Bytes) :-
  models(Call, /va_copy), operand(Call, 0, Target), operand(Call, 1, Source), va_list_size(Bytes).

Decl piece(Bytes, Offset, Length) descr [private()] bound [/number, /number, /number].
piece(Bytes, 0, Bytes) :- block_copy(_, _, _, Bytes), endless(Endless), Bytes >= Endless.
piece(Bytes, 0, fn:least(Bytes, Word)) :- block_copy(_, _, _, Bytes), endless(Endless), Bytes < Endless, Bytes > 0, word(Word).
piece(Bytes, Next, fn:least(fn:minus(Bytes, Next), Word)) :-
  piece(Bytes, Offset, Length), Next = fn:plus(Offset, Length), Next < Bytes, word(Word), Next < fn:mult(64, Word).
piece(Bytes, Next, fn:minus(Bytes, Next)) :-
  piece(Bytes, Offset, Length), Next = fn:plus(Offset, Length), Next < Bytes, word(Word), Next = fn:mult(64, Word).

load([/piece, Key, Offset], Source, [Offset, Offset, 0], Length) :-
  block_copy(Key, _, Source, Bytes), piece(Bytes, Offset, Length).
store([/piece, Key, Offset], Target, [Offset, Offset, 0], Length) :-
  block_copy(Key, Target, _, Bytes), piece(Bytes, Offset, Length).

# An initialiser is a store of each part that mentions a global.

Decl initial(Global, Offset, Constant) descr [private()] bound [/global, /number, /value].
initial(Global, 0, Constant) :- global(Global, "variable", _), initializer(Global, Constant), symbolic(Constant).
initial(Global, fn:plus(Offset, Inner), Part) :- initial(Global, Offset, Constant), placed(Constant, Inner, Part).

Decl placed(Aggregate, Offset, Part) descr [private()] bound [/value, /number, /value].
placed(Struct, Offset, Part) :- symbolic_part(Struct, Type, Index, Part), layout.field_offset(Type, Index, Offset).
placed(Array, fn:mult(Index, Each), Part) :-
  symbolic_part(Array, Type, Index, Part), type_kind(Type, "array"), type_element(Type, Element), layout.size(Element, Each).

Decl symbolic_part(Aggregate, Type, Index, Part) descr [private()] bound [/value, /type, /number, /value].
symbolic_part(Aggregate, Type, Index, Part) :-
  constant(Aggregate, "aggregate"), operand(Aggregate, Index, Part), symbolic(Part), value_type(Aggregate, Type).

Decl initially(Global, Offset, Constant, Bytes) descr [private()] bound [/global, /number, /value, /number].
initially(Global, Offset, Constant, Bytes) :- initial(Global, Offset, Constant), !placed(Constant, _, _), width(Constant, Bytes).
