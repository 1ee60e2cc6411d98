# Values that are the same on every run, and the branches that they decide.
#
# This is sparse conditional constant propagation, as in LLVM's sccp, on the values of pack ssa, so
# it sees through unoptimised locals. It computes with integers of up to 64 bits; other constants
# are only handed on. It reads the globals that never change, and the result of a function that returns
# one literal. It keeps no ranges, otherwise stays within a function, and takes undef for any value.
#
# An analysis with numbers of its own can fold with folds, converts, maps, compares and branches_to.

Package constant [private_by_default()]!

Decl integer(Value, Number)
  descr [doc("An integer value that is always this number, signed as in int_value. True is 1."),
         example("call_arg(Call, _, Argument), constant.integer(Argument, Number)")]
  bound [/value, /number].
integer(Value, Number) :- int_value(Value, Number).
integer(Value, Number) :- found(Value, Number), is_number(Number).

Decl natural(Value, Number)
  descr [doc("An integer value that is always this number when read without a sign, as a size is. It must be below 2^63."),
         example("call_arg(Call, 2, Length), constant.natural(Length, Bytes)"),
         deferred(), mode("+", "-")]
  bound [/value, /number].
natural(Value, Number) :- integer(Value, Signed), width(Value, Bits), unsigned(Signed, Bits, Number), Number >= 0.

Decl written(Constant, Number)
  descr [doc("The rows of constant.natural whose value is a literal. This runs no propagation."),
         example("call_arg(Call, 2, Length), constant.written(Length, Bytes)"),
         deferred(), mode("+", "-")]
  bound [/value, /number].
written(Constant, Number) :- int_value(Constant, Signed), width(Constant, Bits), unsigned(Signed, Bits, Number), Number >= 0.

Decl equals(Value, Constant)
  descr [doc("An instruction that always yields a constant that is no integer, such as null, a float or the address of a global."),
         example("constant.equals(Inst, Constant)")]
  bound [/value, /value].
equals(Value, Constant) :- found(Value, Constant), value_type(Constant, _).

Decl executable(Block)
  descr [doc("A block that can run, given the branches on constants."),
         example("block(Block, _), !constant.executable(Block)")]
  bound [/block].
executable(Block) :- entry_block(_, Block).
executable(Block) :- taken(_, Block).

Decl taken(From, To)
  descr [doc("An edge that can be taken, given the branches on constants."),
         example("constant.executable(From), block_edge(From, To), !constant.taken(From, To)")]
  bound [/block, /block].
taken(From, To) :- executable(From), !decided_by(From, _, _), block_edge(From, To).
taken(From, To) :- executable(From), decided_by(From, _, Condition), state(Condition, State), !is_number(State), block_edge(From, To).
taken(From, To) :- executable(From), decided_by(From, Branch, Condition), state(Condition, Number), is_number(Number), branches_to(Branch, Number, To).

decided_by(Block, Branch, Condition) :-
  :list:member(Opcode, ["br", "switch"]), inst(Branch, Block, Opcode), ssa.input(Branch, 0, Condition), hopeful(Condition).

found(Inst, State) :- state(Inst, State), State != /top, inst(Inst, _, _).
found(Copy, State) :- ssa.copy(Copy, Origin), state(Origin, State), State != /top .

# What each instruction computes from

literal(Constant, Number) :- int_value(Constant, Number), width(Constant, _).
literal(Constant, Constant) :- :list:member(Kind, ["null", "float"]), constant(Constant, Kind).
literal(Global, Global) :- global(Global, _, _).

hands_on(Freeze, Source) :- inst(Freeze, _, "freeze"), ssa.input(Freeze, 0, Source).
hands_on(Call, Source) :- library.returned(Call, Argument), ssa.value(Argument, Source), !retyped(Call, Source).
hands_on(Call, Literal) :- always_returns(Function, Literal), call(Call, Function), !retyped(Call, Literal).

always_returns(Function, Literal) :- results(Function, [Literal]), literal(Literal, _), !inst(Literal, _, _), !linkage.replaceable(Function).

results(Function, Values) :-
  inst(Return, Block, "ret"), block(Block, Function), ssa.input(Return, 0, Value) |> do fn:group_by(Function), let Values = fn:collect_distinct(Value).

Decl retyped(Value, Source) descr [deferred(), mode("+", "+")].
retyped(Value, Source) :- value_type(Value, Type), !value_type(Source, Type).

conversion(Inst, Opcode, Source, From, To) :-
  :list:member(Opcode, ["trunc", "zext", "sext"]), inst(Inst, _, Opcode), ssa.input(Inst, 0, Source), width(Source, From), width(Inst, To).

operation(Inst, Left, Right) :- operator(Inst, _), width(Inst, _), ssa.input(Inst, 0, Left), ssa.input(Inst, 1, Right).

# Most values depend on input whatever the branches do. Only the others, the hopeful, are followed.

hopeful(Value) :- literal(Value, _).
hopeful(Phi) :- hopeful(Source), ssa.incoming(Phi, _, Source).
hopeful(Select) :- hopeful(Source), option(Select, _, _, Source).
hopeful(Inst) :- hopeful(Source), hands_on(Inst, Source).
hopeful(Inst) :- hopeful(Source), conversion(Inst, _, Source, _, _).
hopeful(Inst) :- operation(Inst, Left, Right), hopeful(Left), hopeful(Right).
hopeful(Inst) :- hopeful(Source), may_absorb(Inst, Source).

may_absorb(Inst, Source) :-
  operation(Inst, _, _), inst(Inst, _, Opcode), width(Inst, Bits), absorbs(Opcode, Bits, Number),
  :list:member(Index, [0, 1]), ssa.input(Inst, Index, Source), !differs(Source, Number).

Decl differs(Value, Number) descr [deferred(), mode("+", "+")].
differs(Value, Number) :- int_value(Value, Other), Other != Number.

option(Select, Condition, 1, Source) :- inst(Select, _, "select"), ssa.input(Select, 0, Condition), ssa.input(Select, 1, Source).
option(Select, Condition, 0, Source) :- inst(Select, _, "select"), ssa.input(Select, 0, Condition), ssa.input(Select, 2, Source).

feeds_hopeful(Source) :- hopeful(Phi), ssa.incoming(Phi, _, Source).
feeds_hopeful(Source) :- hopeful(Select), option(Select, _, _, Source).
feeds_hopeful(Condition) :- hopeful(Select), option(Select, Condition, _, _).
feeds_hopeful(Left) :- hopeful(Inst), operation(Inst, Left, _).
feeds_hopeful(Right) :- hopeful(Inst), operation(Inst, _, Right).

# A value without a row has not been reached, and /top is any value.

Decl state(Value, State) descr [fundep([Value], [State]), merge([State], "flat")].
state(Value, State) :- literal(Value, State).
state(Value, /top) :- feeds_hopeful(Value), !hopeful(Value).
state(Phi, State) :- arrival(Phi, From, Block, Source), taken(From, Block), state(Source, State).
state(Inst, State) :- hands_on(Inst, Source), state(Source, State).
state(Select, State) :- option(Select, Condition, Truth, Source), state(Condition, Truth), state(Source, State).
state(Select, State) :- option(Select, Condition, _, Source), state(Condition, /top), state(Source, State).
state(Inst, /top) :- conversion(Inst, _, Source, _, _), state(Source, /top).
state(Inst, Result) :- conversion(Inst, Opcode, Source, From, To), state(Source, Number), is_number(Number), converted(Opcode, From, To, Number, Result).
state(Inst, Result) :- hopeful_operation(Inst, Left, Right), state(Left, A), state(Right, B), outcome(Inst, A, B, Result).

arrival(Phi, From, Block, Source) :- hopeful(Phi), ssa.phi(Phi, Block), ssa.incoming(Phi, From, Source).

hopeful_operation(Inst, Left, Right) :- hopeful(Inst), operation(Inst, Left, Right).

Decl outcome(Inst, A, B, Result) descr [deferred(), mode("+", "+", "+", "-")].
outcome(Inst, A, B, fn:if(fn:folded(Inst, A, B, Result), Result, /top)).

Decl folded(Inst, A, B, Result) descr [deferred(), mode("+", "+", "+", "-")].
folded(Inst, A, B, Result) :- is_number(A), is_number(B), folds(Inst, A, B, Result).
folded(Inst, A, /top, A) :- inst(Inst, _, Opcode), width(Inst, Bits), absorbs(Opcode, Bits, A).
folded(Inst, /top, B, B) :- inst(Inst, _, Opcode), width(Inst, Bits), absorbs(Opcode, Bits, B).
folded(Compare, A, B, Truth) :- address_order(A, B, Order), property(Compare, "predicate", Predicate), equality(Predicate, Order, Truth).

Decl address_order(A, B, Order) descr [deferred(), mode("+", "+", "-")].
address_order(A, A, /equal) :- value_type(A, _).
address_order(Global, Null, /unequal) :- never_null(Global), constant(Null, "null").
address_order(Null, Global, /unequal) :- never_null(Global), constant(Null, "null").

never_null(Global) :-
  :list:member(Kind, ["variable", "function"]), global(Global, Kind, _), !property(Global, "linkage", "extern_weak"),
  value_type(Global, Type), type_addrspace(Type, 0).

# What a predicate yields for addresses that are known to be equal or not.
equality("eq", /equal, 1).
equality("eq", /unequal, 0).
equality("ne", /equal, 0).
equality("ne", /unequal, 1).

# Numbers sort before all other values.
Decl is_number(State) descr [deferred(), mode("+")].
is_number(State) :- !:precedes(9223372036854775807, State).
