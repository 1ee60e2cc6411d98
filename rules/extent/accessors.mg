# Functions that only yield a number or the address of an element, as size() and operator[] of std::array do.
# Unoptimised code calls them, and the sum of such a call is that of the body.

Package extent!

same(Call, Number) :- only_yields(Function, Number), number(Number, _), call(Call, Function), !number(Call, _).

indexes(Call, Bytes, Base, Index, Stride) :-
  only_yields(Function, Address), element(Address, Bytes, Array, Position, Stride), call(Call, Function),
  argument_for(Call, Array, Base), argument_for(Call, Position, Index).

Decl argument_for(Call, Param, Argument) descr [deferred(), mode("+", "+", "-")].
argument_for(Call, Param, Argument) :- param(Param, _, Index), ssa.input(Call, Index, Argument).

# A branch or another call might test the index, as at() does.
only_yields(Function, Result) :-
  entry_block(Function, Block), inst(Return, Block, "ret"), ssa.input(Return, 0, Result), !linkage.replaceable(Function), !calls_another(Block, Result).

Decl calls_another(Block, Result) descr [deferred(), mode("+", "+")].
calls_another(Block, Result) :- inst(Call, Block, "call"), Call != Result, !library_call(Call).

# Address = Array + Bytes + Stride × Position, for two parameters

element(Param, 0, Param, /zero, 0) :- only_yields(Function, _), param(Param, Function, _), pointer.is_pointer(Param).
element(Gep, fn:plus(Before, Bytes), Array, Position, Stride) :-
  element(Base, Before, Array, Position, Stride), moved_in_accessor(Base, Gep, Bytes).
element(Address, fn:plus(Before, Bytes), Array, Position, Stride) :-
  element(Base, Before, Array, /zero, _), indexed_by_parameter(Base, Address, Bytes, Position, Stride).

indexed_by_parameter(Base, Address, Bytes, Position, Stride) :-
  indexes(Address, Bytes, Base, Index, Stride), small_constant(Bytes),
  Position = fn:if(fn:converted(Index, Narrow), Narrow, Index), param(Position, _, _).

moved_in_accessor(Base, Gep, Bytes) :-
  only_yields(Function, _), entry_block(Function, Block), inst(Gep, Block, "getelementptr"),
  layout.gep_offset(Gep, Bytes), small_constant(Bytes), ssa.input(Gep, 0, Base).
