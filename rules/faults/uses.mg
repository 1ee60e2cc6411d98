# What is done with a pointer: memory is accessed through it, or it is returned.

Package faults!

# An access that touches at least so many bytes whenever it runs.
access(Load, "read", Pointer, Bytes) :- inst(Load, _, "load"), memory.loads(Load, Pointer, Bytes), Bytes != /unknown .
access(Inst, "write", Pointer, Bytes) :- memory.stores(Inst, _, Pointer, Bytes), Bytes != /unknown, !call(Inst, _).
access(Call, Mode, Pointer, Bytes) :- memory.bulk(Call, Mode, Pointer, Length), constant.written(Length, Bytes).
access(Call, "write", Pointer, Bytes) :-
  library.pads(Function, Index), library.length(Function, Index, Factors), call(Call, Function), call_arg(Call, Index, Pointer),
  pointer.written_product(Call, Factors, Bytes).
access(Call, "write", Pointer, fn:plus(fn:string:len(Text), 1)) :- copies_string(Call, Pointer, Source), text(Source, Text).
access(Call, "write", Pointer, fn:plus(fn:string:len(Text), 1)) :- prints(Call, Pointer, Format), text(Format, Text), !:string:contains(Text, "%").

# A string function writes at least the final zero.
Decl writes(Inst, Pointer) descr [deferred()].
writes(Inst, Pointer) :- access(Inst, "write", Pointer, Bytes), Bytes != 0.
writes(Call, Pointer) :- memory.bulk(Call, "write", Pointer, Length), !int_value(Length, _).
writes(Call, Pointer) :- library.pads(Function, Index), call(Call, Function), call_arg(Call, Index, Pointer), !access(Call, "write", Pointer, 0).
writes(Call, Pointer) :- copies_string(Call, Pointer, _).
writes(Call, Pointer) :- prints(Call, Pointer, _).

copies_string(Call, Target, Source) :-
  library.copies_string(Function, To, From), call(Call, Function), call_arg(Call, To, Target), call_arg(Call, From, Source).

prints(Call, Target, Format) :-
  library.provides(Function, "sprintf"), library.format(Function, Index, /print), call(Call, Function), call_arg(Call, 0, Target),
  call_arg(Call, Index, Format).

# The constant string that a pointer points to.
Decl text(Pointer, Text) descr [deferred(), mode("+", "-")].
text(Pointer, Text) :-
  base(Pointer, Global), constant.fixed_global(Global, Value), string_value(Value, Bytes), offset(Pointer, Start), End = fn:string:len(Bytes),
  Start >= 0, Start < End, :list:at(fn:string:split(fn:string:substring(Bytes, Start, End), "\x00"), 0, Text).

# A value that the function returns, at least in part, the instruction to blame, and the block that chooses the value.
returned(Value, Return, Block) :- result(Return, Block, Value).
returned(Value, Return, From) :- result(Return, Block, Phi), inst(Phi, Block, "phi"), phi_incoming(Phi, _, Value, From).
returned(Value, Inst, Block) :- returned(Select, Inst, Block), inst(Select, _, "select"), ssa.option(Select, Value).
returned(Value, Inst, Block) :- returned(Aggregate, Inst, Block), inst(Aggregate, _, "insertvalue"), operand(Aggregate, _, Value).
returned(Value, Store, Block) :- leaves(Block, Variable), last_store(Block, Variable, Store), ssa.assigns(Store, _, Value).

# A coroutine's slots move to its frame, which outlives the call.
result(Return, Block, Value) :-
  inst(Return, Block, "ret"), operand(Return, 0, Value), block(Block, Function), !attribute(Function, "function", "presplitcoroutine", _).

# With several return statements, each stores to a variable and jumps to the one ret. What it
# holds at the end of such a block is returned.
returns_variable(Exit, Variable) :-
  result(_, Exit, Load), pointer.is_pointer(Load), inst(Load, Exit, "load"), ssa.loads(Load, Variable), !ssa.sole_value(Load, _).

leaves(Block, Variable) :- returns_variable(Exit, Variable), !last_store(Exit, Variable, _), jumps(Block, Exit).
leaves(Block, Variable) :- leaves(Next, Variable), !last_store(Next, Variable, _), jumps(Block, Next).

Decl jumps(From, To) descr [deferred()].
jumps(From, To) :- block_edge(From, To), terminator(From, Branch), inst(Branch, _, "br"), !operand(Branch, 0, _).

last_store(Block, Variable, Last) :-
  returns_variable(_, Variable), ssa.assigns(Store, Variable, _), inst(Store, Block, _)
  |> do fn:group_by(Block, Variable), let Last = fn:max(Store).
