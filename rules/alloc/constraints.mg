# What each instruction does with addresses, as five kinds of constraint between nodes. A node
# is a value, /unknown, or a list for something that the IR has no name for.
#
# Types are not trusted: an integer or a float carries whatever addresses went into it, and an
# aggregate or a vector those of all its parts. Only comparisons and branches pass nothing on.

Package alloc!

Decl address(Node, Object) bound [/any, /any].
Decl flow(From, To, Shift) bound [/any, /any, /list].
Decl load(Node, Pointer, Shift, Bytes) bound [/any, /any, /list, /number].
Decl store(Node, Pointer, Shift, Bytes) bound [/any, /any, /list, /number].
Decl leak(Node) bound [/any].

# Flows that keep the offset, and flows that lose it.
Decl copy(From, To) bound [/any, /any].
Decl blur(From, To) bound [/any, /any].
flow(From, To, [0, 0, 0]) :- copy(From, To), !inert(From).
flow(From, To, fn:anywhere()) :- blur(From, To), !inert(From).

# Constants that mention no global hold no address.
inert(Constant) :- constant(Constant, _), !symbolic(Constant).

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
Decl first_page(Bytes) descr [constant(4096)].
fixed_address(Cast) :- opcode(Cast, "inttoptr"), operand(Cast, 0, Constant), beyond(Constant, fn:first_page()).
fixed_address(Cast) :- opcode(Cast, "inttoptr"), operand(Cast, 0, Value), absolute(Value).
fixed_address(Cast) :- constant(Cast, "expression"), opcode(Cast, "inttoptr"), operand(Access, _, Cast), flag(Access, "volatile").
copy(/unknown, Cast) :- fixed_address(Cast).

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
flow(Operand, User, Shift) :- integer_shift(User, Shift), operand(User, 0, Operand).
blur(Operand, User) :- computing(Opcode), opcode(User, Opcode), !integer_shift(User, _), operand(User, _, Operand).
flow(Base, Gep, Shift) :- gep_shift(Gep, Shift), operand(Gep, 0, Base).
# An index lends its address only to a base that has none.
blur(Index, Gep) :- opcode(Gep, "getelementptr"), operand(Gep, 0, Base), inert(Base), operand(Gep, _, Index).

# Exceptions pass through the unwinder, which is unknown code.
leak(Operand) :- :list:member(Opcode, ["landingpad", "resume", "catchpad", "cleanuppad"]), opcode(User, Opcode), operand(User, _, Operand).
copy(/unknown, Pad) :- inst(Pad, _, "landingpad").

# Memory. An unoptimised local is a node, as if it were a register.

copy([/content, Variable], Load) :- ssa.loads(Load, Variable).
copy(Value, [/content, Variable]) :- ssa.assigns(_, Variable, Value).
load(Load, Pointer, [0, 0, 0], Bytes) :- inst(Load, _, "load"), spans(Load, "read", Pointer, Bytes), !ssa.loads(Load, _).
store(Value, Pointer, [0, 0, 0], Bytes) :- memory.stores(Inst, Value, Pointer, Size), !ssa.assigns(Inst, _, _), !inert(Value), extent(Size, Bytes).

# An update or a masked load yields more than what it fetches: the lanes that it skips come from another operand.
fetches(Inst, Pointer, Bytes) :- memory.loads(Inst, Pointer, Size), !inst(Inst, _, "load"), extent(Size, Bytes).
load([/fetched, Inst], Pointer, [0, 0, 0], Bytes) :- fetches(Inst, Pointer, Bytes).
copy([/fetched, Inst], Inst) :- fetches(Inst, _, _).
copy(Operand, Call) :- fetches(Call, Pointer, _), call_arg(Call, _, Operand), Operand != Pointer.

computes_update(Update) :- inst(Update, _, "atomicrmw"), !property(Update, "operation", "xchg").
blur(Update, [/updated, Update]) :- computes_update(Update).
blur(Value, [/updated, Update]) :- computes_update(Update), operand(Update, 1, Value).
store([/updated, Update], Pointer, [0, 0, 0], Bytes) :- computes_update(Update), fetches(Update, Pointer, Bytes).

store(Byte, Target, [0, 0, 0], Bytes) :-
  bulk(Call, "write", Target, Bytes), !bulk(Call, "read", _, _), passes(Call, _, Byte), Byte != Target, !memory.bulk(Call, _, _, Byte).

# A block copy is a load and a store for each of its first 64 words, and one of each for the
# rest. A copy of unknown length is all rest.

block_copy(Call, Target, Source, Bytes) :- bulk(Call, "write", Target, Bytes), bulk(Call, "read", Source, _).
block_copy(Param, Param, [/incoming, Param], Bytes) :- pointer.by_value(Param, Bytes).
block_copy(Call, Target, Source, fn:va_list_size()) :-
  library.provides(Function, "va_copy"), spelled_out_call(Call, Function), call_arg(Call, 0, Target), call_arg(Call, 1, Source).

piece(Bytes, 0, fn:if(fn:ge(Bytes, fn:endless()), Bytes, fn:least(Bytes, Word))) :- block_copy(_, _, _, Bytes), Bytes > 0, word(Word).
piece(Bytes, Next, fn:if(fn:lt(Next, fn:mult(64, Word)), fn:least(Rest, Word), Rest)) :-
  piece(Bytes, Offset, Length), Next = fn:plus(Offset, Length), Rest = fn:minus(Bytes, Next), Rest > 0, word(Word).

load([/piece, Key, Offset], Source, [Offset, Offset, 0], Length) :-
  block_copy(Key, _, Source, Bytes), piece(Bytes, Offset, Length).
store([/piece, Key, Offset], Target, [Offset, Offset, 0], Length) :-
  block_copy(Key, Target, _, Bytes), piece(Bytes, Offset, Length).

# An initialiser is a store of each part that mentions a global.

initial(Global, 0, Constant) :- global(Global, "variable", _), initializer(Global, Constant), symbolic(Constant).
initial(Global, fn:plus(Offset, Inner), Part) :- initial(Global, Offset, Constant), placed(Constant, Inner, Part).

placed(Struct, Offset, Part) :- symbolic_part(Struct, Type, Index, Part), layout.field_offset(Type, Index, Offset).
placed(Array, fn:mult(Index, Each), Part) :-
  symbolic_part(Array, Type, Index, Part), type_kind(Type, "array"), type_element(Type, Element), layout.size(Element, Each).

symbolic_part(Aggregate, Type, Index, Part) :-
  constant(Aggregate, "aggregate"), operand(Aggregate, Index, Part), symbolic(Part), value_type(Aggregate, Type).

initially(Global, Offset, Constant, Bytes) :- initial(Global, Offset, Constant), !placed(Constant, _, _), memory.width(Constant, Size), extent(Size, Bytes).
