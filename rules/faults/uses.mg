# What is done with a pointer: memory is accessed through it, or it is returned.

Package faults!

# Amount is the type that is accessed, the value that gives a length, or a call that writes a string.
Decl access(Inst, Mode, Pointer, Amount) descr [private()] bound [/inst, /string, /value, /entity].
access(Load, "read", Pointer, Type) :- inst(Load, _, "load"), operand(Load, 0, Pointer), value_type(Load, Type).
access(Store, "write", Pointer, Type) :- inst(Store, _, "store"), operand(Store, 1, Pointer), operand(Store, 0, Value), value_type(Value, Type).
access(Atomic, "write", Pointer, Type) :-
  :list:member(Opcode, ["atomicrmw", "cmpxchg"]), inst(Atomic, _, Opcode),
  operand(Atomic, 0, Pointer), operand(Atomic, 1, Value), value_type(Value, Type).
access(Call, "write", Pointer, Length) :- bulk(Call, _, Length), call_arg(Call, 0, Pointer).
access(Call, "read", Pointer, Length) :- bulk(Call, Kind, Length), Kind != "memset", call_arg(Call, 1, Pointer).

Decl bulk(Call, Kind, Length) descr [private()] bound [/inst, /string, /value].
bulk(Call, Kind, Length) :-
  :list:member(Kind, ["memcpy", "memmove", "memset"]), library.provides(Callee, Kind),
  call(Call, Callee), call_arg(Call, 2, Length), !int_value(Length, 0).

# Each writes at least the final zero.
access(Call, "write", Pointer, Call) :- writes_string(Call, _), call_arg(Call, 0, Pointer).

Decl writes_string(Call, Function) descr [private()] bound [/inst, /string].
writes_string(Call, Function) :-
  :list:member(Function, ["strcpy", "stpcpy", "strcat", "sprintf", "strncpy"]), library.provides(Callee, Function), call(Call, Callee).

# The fortified sprintf takes a flag and a size before its format.
Decl source_argument(Call, Source) descr [private()] bound [/inst, /value].
source_argument(Call, Source) :- writes_string(Call, _), call(Call, Callee), !library.provides(Callee, "__sprintf_chk"), call_arg(Call, 1, Source).
source_argument(Call, Source) :- library.provides(Callee, "__sprintf_chk"), call(Call, Callee), call_arg(Call, 3, Source).

# The constant string that such a call copies, or takes as its format.
Decl source_text(Call, Text) descr [private()] bound [/inst, /string].
source_text(Call, fn:list:get(fn:string:split(fn:string:substring(Bytes, Start, End), "\x00"), 0)) :-
  source_argument(Call, Source), base(Source, Global), flag(Global, "constant"), bounded(Global),
  initializer(Global, Value), string_value(Value, Bytes), offset(Source, Start), End = fn:string:len(Bytes), Start >= 0, Start < End.

Decl extent(Inst, Mode, Object, Offset, Bytes) descr [private(), deferred()] bound [/inst, /string, /value, /number, /number].
extent(Inst, Mode, Object, Offset, Bytes) :-
  access(Inst, Mode, Pointer, Amount), offset(Pointer, Offset), base(Pointer, Object), width(Amount, Bytes), Bytes > 0.

Decl width(Amount, Bytes) descr [private()] bound [/entity, /number].
width(Type, Bytes) :- layout.store_size(Type, Bytes).
width(Length, Bytes) :- bulk(_, _, Length), int_value(Length, Bytes).
width(Call, fn:plus(fn:string:len(Text), 1)) :- source_text(Call, Text), !writes_string(Call, "sprintf"), !writes_string(Call, "strncpy").
width(Call, fn:plus(fn:string:len(Text), 1)) :- source_text(Call, Text), writes_string(Call, "sprintf"), !:string:contains(Text, "%").
width(Call, Bytes) :- writes_string(Call, "strncpy"), call_arg(Call, 2, Length), int_value(Length, Bytes).

# A value that the function returns, at least in part, the instruction to blame, and the block that chooses the value.
Decl returned(Value, Inst, Block) descr [private()] bound [/value, /inst, /block].
returned(Value, Return, Block) :- result(Return, Block, Value).
returned(Value, Return, From) :- result(Return, Block, Phi), inst(Phi, Block, "phi"), phi_incoming(Phi, _, Value, From).
returned(Value, Inst, Block) :- returned(Select, Inst, Block), inst(Select, _, "select"), operand(Select, Index, Value), Index > 0.
returned(Value, Inst, Block) :- returned(Aggregate, Inst, Block), inst(Aggregate, _, "insertvalue"), operand(Aggregate, _, Value).
returned(Value, Store, Block) :- leaves(Block, Cell), last_store(Block, Cell, Store), assignment(Store, Cell, Value), !stores(Cell, 1).

# A coroutine's slots move to its frame, which outlives the call.
Decl result(Return, Block, Value) descr [private()] bound [/inst, /block, /value].
result(Return, Block, Value) :-
  inst(Return, Block, "ret"), operand(Return, 0, Value), block(Block, Function), !attribute(Function, "function", "presplitcoroutine", _).

# With several return statements, each stores to a cell and jumps to the one ret. What a cell
# holds at the end of such a block is returned.
Decl leaves(Block, Cell) descr [private()] bound [/block, /inst].
leaves(Block, Cell) :- result(_, Exit, Load), reload(Load, Cell), inst(Load, Exit, _), !last_store(Exit, Cell, _), jumps(Block, Exit).
leaves(Block, Cell) :- leaves(Next, Cell), !last_store(Next, Cell, _), jumps(Block, Next).

Decl jumps(From, To) descr [private(), deferred()] bound [/block, /block].
jumps(From, To) :- block_edge(From, To), terminator(From, Branch), inst(Branch, _, "br"), !operand(Branch, 0, _).

Decl last_store(Block, Cell, Last) descr [private()] bound [/block, /inst, /inst].
last_store(Block, Cell, Last) :-
  result(_, _, Load), reload(Load, Cell), assignment(Store, Cell, _), inst(Store, Block, _)
  |> do fn:group_by(Block, Cell), let Last = fn:max(Store).
