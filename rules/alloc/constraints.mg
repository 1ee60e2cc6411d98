# What each instruction does with addresses, as constraints between nodes. A node is a value, or a
# list for something that the IR has no name for.
#
#     moves(From, To, Shift)               To holds the addresses of From, plus Shift
#     fetches(Node, Pointer, Shift, Bytes) Node holds the addresses in memory at Pointer plus Shift
#     puts(Node, Pointer, Shift, Bytes)    that memory holds the addresses of Node
#     leak(Node, Cause)                    unknown code gets the addresses of Node
#
# These stay within one function. contexts.mg makes flow, load and store of them, for each caller.
# The node [/outside, Cause] holds /unknown.
#
# Types are not trusted: an integer or a float carries whatever addresses went into it, and an
# aggregate or a vector those of all its parts. Only comparisons and branches pass nothing on.

Package alloc!

Decl moves(From, To, Shift) bound [/any, /any, /list].
Decl fetches(Node, Pointer, Shift, Bytes) bound [/any, /any, /list, /number].
Decl puts(Node, Pointer, Shift, Bytes) bound [/any, /any, /list, /number].
Decl leak(Node, Cause) bound [/any, /value].

# Moves that keep the offset, and moves that lose it.
Decl copy(From, To) bound [/any, /any].
Decl blur(From, To) bound [/any, /any].
moves(From, To, [0, 0, 0]) :- copy(From, To), !inert(From).
moves(From, To, fn:anywhere()) :- blur(From, To), !inert(From).

# Constants that mention no global hold no address.
inert(Constant) :- constant(Constant, _), !symbolic(Constant).

symbolic(Global) :- global(Global, _, _).
symbolic(Constant) :- fixed_address(Constant), constant(Constant, _).
symbolic(Constant) :- symbolic(Part), operand(Constant, _, Part), constant(Constant, _).

# Addresses.

Decl address(Node, Object) bound [/any, /any].
address(Object, Object) :- evident(Object, Kind), :list:member(Kind, ["global", "stack"]).
address(Function, Function) :- global(Function, "function", _).
address([/new, Call], Call) :- evident(Call, "varargs").
copy(Original, Alias) :- global(Alias, "alias", _), initializer(Alias, Original).
copy([/outside, Global], Global) :- global(Global, "ifunc", _).
copy([/outside, Alias], Alias) :- global(Alias, "alias", _), foreign(Alias).
copy([/outside, Symbol], Symbol) :- marks_section(Symbol).
leak(Resolver, Global) :- global(Global, "ifunc", _), initializer(Global, Resolver).
leak(Global, Global) :- exported(Global).
leak(Value, Function) :- function_data(Function, _, Value).

# A number that becomes a pointer names a device or the like, unless it is small: those are tags,
# and the dangling pointers of Rust's empty collections.
Decl first_page(Bytes) descr [constant(4096)].
fixed_address(Cast) :- opcode(Cast, "inttoptr"), operand(Cast, 0, Constant), beyond(Constant, fn:first_page()).
fixed_address(Cast) :- opcode(Cast, "inttoptr"), operand(Cast, 0, Value), absolute(Value).
fixed_address(Cast) :- constant(Cast, "expression"), opcode(Cast, "inttoptr"), operand(Access, _, Cast), flag(Access, "volatile").
copy([/outside, Cast], Cast) :- fixed_address(Cast).

Decl beyond(Constant, Limit) descr [deferred(), mode("+", "+")].
beyond(Constant, Limit) :- int_value(Constant, Number), Number >= Limit.
beyond(Constant, Limit) :- int_value(Constant, Number), Number <= fn:minus(0, Limit).

# A sum with a term too large for an offset.
Decl largest_offset(Bytes) descr [constant(65536)].
absolute(Constant) :- constant(Constant, "integer"), beyond(Constant, fn:largest_offset()).
absolute(User) :-
  absolute(Term), operand(User, _, Term), opcode(User, Opcode),
  :list:member(Opcode, ["add", "or", "phi", "select", "zext", "sext"]).
absolute(Variable) :- absolute(Value), ssa.assigns(_, Variable, Value).
absolute(Load) :- absolute(Variable), ssa.loads(Load, Variable).

# Instructions and constant expressions.

copying(Opcode) :- :list:member(Opcode, [
  "phi", "freeze", "bitcast", "addrspacecast", "ptrtoint", "ptrtoaddr", "inttoptr", "zext", "sext", "trunc", "extractvalue", "insertvalue", "shufflevector"]).
computing(Opcode) :- :list:member(Opcode, [
  "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor", "bitinsert", "bitextract",
  "fneg", "fadd", "fsub", "fmul", "fdiv", "frem", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp"]).

copy(Operand, User) :- copying(Opcode), opcode(User, Opcode), operand(User, _, Operand).
copy(Operand, User) :-
  :list:member([Opcode, Index], [["select", 1], ["select", 2], ["extractelement", 0], ["insertelement", 0], ["insertelement", 1]]),
  opcode(User, Opcode), operand(User, Index, Operand).
copy(Part, Constant) :- symbolic(Constant), constant(Constant, Kind), Kind != "expression", operand(Constant, _, Part).
moves(Operand, User, Shift) :- integer_shift(User, Shift), operand(User, 0, Operand).
blur(Operand, User) :- computing(Opcode), opcode(User, Opcode), !integer_shift(User, _), operand(User, _, Operand).
moves(Base, Gep, Shift) :- gep_shift(Gep, Shift), operand(Gep, 0, Base).
# An index lends its address only to a base that has none.
blur(Index, Gep) :- opcode(Gep, "getelementptr"), operand(Gep, 0, Base), inert(Base), operand(Gep, _, Index).

# Exceptions pass through the unwinder, which is unknown code. It only reads the types that a landing pad lists.
leak(Operand, User) :- :list:member(Opcode, ["resume", "catchpad", "cleanuppad"]), opcode(User, Opcode), operand(User, _, Operand).
leak(Type, Pad) :- inst(Pad, _, "landingpad"), operand(Pad, _, Type), !plain_exceptions().
copy([/outside, Pad], Pad) :- inst(Pad, _, "landingpad").

# An unoptimised local is no memory: its loads have the values of the stores that reach them.

copy(Source, Load) :- ssa.definition(Load, Definition), ssa.content(Definition, Source).
copy(Source, Join) :- ssa.join_input(Join, _, Definition), ssa.content(Definition, Source).
copy(Value, [/ever, Variable]) :- ssa.assigns(_, Variable, Value), unordered(Variable).
copy([/ever, Variable], Load) :- ssa.loads(Load, Variable), unordered(Variable).

# A second return from setjmp follows no edge of the control flow.
jumped_into(Function) :- returns_twice(Call), cfg.function_of(Call, Function).

returns_twice(Call) :- attribute(Call, "function", "returns_twice", _), call_target(Call, _).
returns_twice(Call) :- attribute(Callee, "function", "returns_twice", _), call(Call, Callee).
returns_twice(Call) :- library.source_name(Callee, Name), :string:ends_with(Name, "setjmp"), call(Call, Callee).

unordered(Variable) :- jumped_into(Function), cfg.function_of(Variable, Function), ssa.variable(Variable).

# Memory.

fetches(Load, Pointer, [0, 0, 0], Bytes) :- inst(Load, _, "load"), spans(Load, "read", Pointer, Bytes), !ssa.loads(Load, _).
puts(Value, Pointer, [0, 0, 0], Bytes) :-
  memory.stores(Inst, Value, Pointer, Size), !ssa.assigns(Inst, _, _), !inert(Value), !splits(Inst), extent(Size, Bytes).
puts(Value, Base, [Offset, Offset, 0], Word) :- alternative(_, Base, Offset, Value), word(Word).

# An update or a masked load yields more than what it fetches: the lanes that it skips come from another operand.
fetches_part(Inst, Pointer, Bytes) :- memory.loads(Inst, Pointer, Size), !inst(Inst, _, "load"), extent(Size, Bytes).
fetches([/fetched, Inst], Pointer, [0, 0, 0], Bytes) :- fetches_part(Inst, Pointer, Bytes).
copy([/fetched, Inst], Inst) :- fetches_part(Inst, _, _).
copy(Operand, Call) :- fetches_part(Call, Pointer, _), call_arg(Call, _, Operand), Operand != Pointer.

computes_update(Update) :- inst(Update, _, "atomicrmw"), !property(Update, "operation", "xchg").
blur(Update, [/updated, Update]) :- computes_update(Update).
blur(Value, [/updated, Update]) :- computes_update(Update), operand(Update, 1, Value).
puts([/updated, Update], Pointer, [0, 0, 0], Bytes) :- computes_update(Update), fetches_part(Update, Pointer, Bytes).

puts(Byte, Target, [0, 0, 0], Bytes) :-
  bulk(Call, "write", Target, Bytes), !bulk(Call, "read", _, _), passes(Call, _, Byte), Byte != Target, !memory.bulk(Call, _, _, Byte).

# Two phis of one block choose together. So `*p = q` after a branch that sets both is one store for each way into the block.

Decl deepest_choice(Phis) descr [constant(4)].

chosen(Store, Base, Offset, Origin, 0) :-
  inst(Store, _, "store"), operand(Store, 0, Value), pointer.is_pointer(Value), ssa.value(Value, Origin), ssa.phi(Origin, Block),
  operand(Store, 1, Pointer), pointer.offset(Pointer, Base, Offset), ssa.phi(Base, Block), word(Word), memory.width(Value, Word),
  block(Block, Function), !jumped_into(Function).
chosen(Store, Earlier, Offset, Input, fn:plus(Depth, 1)) :-
  chosen(Store, Base, Offset, Value, Depth), choose_together(Base, Value, Depth), ssa.incoming(Base, From, Earlier), ssa.incoming(Value, From, Input).

Decl choose_together(Base, Value, Depth) descr [deferred(), mode("+", "+", "+")].
choose_together(Base, Value, Depth) :- Depth < fn:deepest_choice(), ssa.phi(Base, Block), ssa.phi(Value, Block).

splits(Store) :- chosen(Store, _, _, _, 0).

alternative(Store, Base, Offset, Value) :- chosen(Store, Base, Offset, Value, Depth), !choose_together(Base, Value, Depth).

# An initialiser is a store of each part that mentions a global.

initial(Global, 0, Constant) :- global(Global, "variable", _), initializer(Global, Constant), symbolic(Constant).
initial(Global, fn:plus(Offset, Inner), Part) :- initial(Global, Offset, Constant), placed(Constant, Inner, Part).

placed(Struct, Offset, Part) :- symbolic_part(Struct, Type, Index, Part), layout.field_offset(Type, Index, Offset).
placed(Array, fn:mult(Index, Each), Part) :-
  symbolic_part(Array, Type, Index, Part), type_kind(Type, "array"), type_element(Type, Element), layout.size(Element, Each).

symbolic_part(Aggregate, Type, Index, Part) :-
  constant(Aggregate, "aggregate"), operand(Aggregate, Index, Part), symbolic(Part), value_type(Aggregate, Type).

initially(Global, Offset, Constant, Bytes) :- initial(Global, Offset, Constant), !placed(Constant, _, _), memory.width(Constant, Size), extent(Size, Bytes).
