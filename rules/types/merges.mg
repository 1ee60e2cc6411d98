# Values that are one of several: a phi, a select, a function's result, a parameter.
#
# Such a value has the meet of its inputs: what all of them are, not counting constants that may
# be anything. What it is used as holds for each input, as far as that input is sure to be chosen.

Package types!

# At is the instruction at which the input is chosen.
Decl choice(Merge, Input, At) descr [private()] bound [/value, /value, /value].
choice(Phi, Input, Branch) :- op(Phi, "phi"), phi_incoming(Phi, _, Input, Block), terminator(Block, Branch), Input != Phi.
choice(Select, Input, Select) :- op(Select, "select"), operand(Select, Index, Input), Index > 0, size(Input, _).
choice(Call, Input, Call) :- matching("^llvm\\.[su]m(in|ax)$", Name), named_call(Call, Name), argument(Call, _, Input).
choice(Result, Input, Ret) :- result(Function, Result), returned(Ret, Function, Input).

Decl conditional(At) descr [private()] bound [/value].
conditional(Branch) :- successor(Branch, 1, _).
conditional(Select) :- choice(Select, _, Select), !inst(Select, _, "ret").

Decl round_trip(Phi, Branch) descr [private()] bound [/value, /value].
round_trip(Phi, Branch) :- cfg.back_edge(Latch, Header), terminator(Latch, Branch), inst(Phi, Header, "phi").

Decl returns_to(Merge, Input, Grade) descr [private()] bound [/value, /value, /number].
returns_to(Merge, Input, Grade) :- choice(Merge, Input, At), !round_trip(Merge, At), !conditional(At), guard(At, Input, Grade).
returns_to(Merge, Input, 1) :- choice(Merge, Input, At), !round_trip(Merge, At), conditional(At), admitted(1).

move(Merge, 0, Size, Input, 0, Grade, Grade) :- returns_to(Merge, Input, Grade), size(Merge, Size), !one_of_several(Merge, Input).
move(Merge, 0, Size, Input, 0, Grade, Grade) :- one_of_several(Merge, Input), size(Merge, Size), yielding_grade(Input, Grade).

# What the merge is used as may be meant for another input.
Decl one_of_several(Merge, Input) descr [private()] bound [/value, /value].
one_of_several(Merge, Input) :-
  returns_to(Merge, Input, Grade), grade(/conditional, Grade), group(Merge, Group), input_count(Group, Count), Count > 1.

Decl input_count(Group, Count) descr [private()] bound [/value, /number].
input_count(Group, Count) :- input(Group, _) |> do fn:group_by(Group), let Count = fn:count().

# The grade of a fact that must yield to all that a value says of itself, if only by its IR type.
Decl yielding_grade(Value, Grade) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
yielding_grade(Value, Grade) :- shows_type(Value), grade(/hint, Grade).
yielding_grade(Value, Grade) :- !shows_type(Value), grade(/guess, Grade).

Decl shows_type(Value) descr [private(), deferred(), mode("+")] bound [/value].
shows_type(Value) :- with_floats(Value).
shows_type(Pointer) :- place(Pointer, _, _, Root), laid_out(Root, _).

# Merges that feed each other, directly or by adding a constant, are one group with one meet.

Decl feeds(Merge, Other) descr [private()] bound [/value, /value].
feeds(Merge, Other) :- source_of(Merge, _, Other, _), choice(Other, _, _).

Decl source_of(Merge, Input, Root, Delta) descr [private()] bound [/value, /value, /value, /number].
source_of(Merge, Input, Root, Delta) :- choice(Merge, Input, _), based(Root, Input, Delta).
source_of(Merge, Input, Input, 0) :- choice(Merge, Input, _), !based(_, Input, _).

Decl cycle(Merge, First) descr [private(), graph("components", "feeds")] bound [/value, /value].

Decl group(Merge, Group) descr [private()] bound [/value, /value].
group(Merge, Group) :- cycle(Merge, Group).
group(Merge, Merge) :- choice(Merge, _, _), !cycle(Merge, _).
group(Param, Param) :- supplied(Param, _).

Decl input(Group, Input) descr [private()] bound [/value, /value].
input(Group, Input) :- group(Merge, Group), source_of(Merge, Input, Root, _), !cycle(Root, Group), !neutral(Input).
input(Param, Input) :- supplied(Param, Input), !neutral(Input).

# A group that advances a pointer walks over an array.
Decl pace(Group, Stride) descr [private()] bound [/value, /number].
pace(Group, Least) :-
  cycle(Merge, Group), source_of(Merge, _, Root, Delta), Delta != 0, cycle(Root, Group), Step = fn:abs(Delta)
  |> do fn:group_by(Group), let Least = fn:min(Step).

# A meet is taken of bytes or of targets. Both are a chain: step K meets input K with step K - 1.

Decl operand_of(Chain, Region) descr [private()] bound [/any, /any].
operand_of(Group, Input) :- input(Group, Input), open_group(Group).
operand_of([Group], Region) :- input(Group, Input), aimed(Input, Region), wide_enough(Group, _), !pointless(Group).

Decl open_group(Group) descr [private()] bound [/value].
open_group(Group) :- group(Merge, Group), !sealed(Merge).

Decl pointless(Group) descr [private()] bound [/value].
pointless(Group) :- input(Group, Input), !place(Input, _, _, _).

# A region that starts where an input points.
Decl aimed(Input, Region) descr [private(), deferred(), mode("+", "-")] bound [/value, /any].
aimed(Input, Region) :- place(Input, Region, 0, _).
aimed(Input, [Input]) :- place(Input, _, Delta, _), Delta != 0.

move(Region, Delta, Endless, [Input], fn:minus(0, Delta), 0, 0) :-
  input(Group, Input), !pointless(Group), place(Input, Region, Delta, _), Delta != 0, endless(Endless).

Decl chain(Chain, Regions) descr [private()] bound [/any, /list].
chain(Chain, Regions) :- operand_of(Chain, Region) |> do fn:group_by(Chain), let Regions = fn:collect(Region).

Decl link(Chain, Index, Region) descr [private()] bound [/any, /number, /any].
link(Chain, 0, fn:list:get(Regions, 0)) :- chain(Chain, Regions).
link(Chain, Index, [/meet, Chain, Index]) :- chain(Chain, Regions), :list:at(Regions, Index, _), Index > 0.

Decl meet(Left, Right, To) descr [private()] bound [/any, /any, /any].
meet(Left, Right, To) :-
  chain(Chain, Regions), :list:at(Regions, Index, Right), link(Chain, fn:minus(Index, 1), Left), link(Chain, Index, To).

Decl met(Chain, Region) descr [private()] bound [/any, /any].
met(Chain, Region) :- chain(Chain, Regions), link(Chain, fn:minus(fn:list:len(Regions), 1), Region).

Decl receives(Merge, Region, Grade) descr [private()] bound [/value, /any, /number].
receives(Merge, Region, Grade) :- group(Merge, Group), met(Group, Region), meet_grade(Group, Grade).

Decl meet_grade(Group, Grade) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
meet_grade(Group, Grade) :- !has_other_inputs(Group), grade(/proven, Grade).
meet_grade(Group, Grade) :- has_other_inputs(Group), grade(/guess, Grade).

# A large constant may be of any type, so it is no proof of the type that the other inputs have.
Decl has_other_inputs(Group) descr [private()] bound [/value].
has_other_inputs(Param) :- has_other_callers(Param).
has_other_inputs(Param) :- supplied(Param, Constant), neutral(Constant), !zeros(Constant).
has_other_inputs(Group) :- group(Merge, Group), choice(Merge, Constant, _), neutral(Constant), !zeros(Constant).

# The bytes only: the targets have a chain of their own.
window(Region, 0, Size, Merge, 0, Grade, Grade) :- receives(Merge, Region, Grade), !sealed(Merge), size(Merge, Size).
move(Region, 0, Endless, [Merge], 0, Grade, Grade) :-
  group(Merge, Group), !pace(Group, _), Chain = [Group], met(Chain, Region), meet_grade(Group, Grade), endless(Endless),
  !param(Merge, _, _).
crossing(Region, 0, Endless, [Param], 0, Grade, Grade) :-
  supplied(Param, _), Chain = [Param], met(Chain, Region), meet_grade(Param, Grade), endless(Endless).
strides([Merge], Region, 0, Stride) :- pace(Group, Stride), cycle(Merge, Group), Chain = [Group], met(Chain, Region).
