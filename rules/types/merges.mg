# Values that are one of several: a phi, a select, a function's result, a parameter.
#
# Such a value has the meet of its inputs: what all of them are, not counting constants that may
# be anything. What it is used as holds for each input, as far as that input is sure to be chosen.

Package types!

# At is the instruction at which the input is chosen.
choice(Phi, Input, Branch) :- op(Phi, "phi"), phi_incoming(Phi, _, Input, Block), terminator(Block, Branch), Input != Phi.
choice(Select, Input, Select) :- op(Select, "select"), operand(Select, Index, Input), Index > 0, size(Input, _).
choice(Call, Input, Call) :- call_like("^llvm\\.[su]m(in|ax)$", Call), argument(Call, _, Input).
choice(Result, Input, Ret) :- result(Function, Result), returned(Ret, Function, Input).

conditional(Branch) :- successor(Branch, 1, _).
conditional(Select) :- choice(Select, _, Select), !inst(Select, _, "ret").

round_trip(Phi, Branch) :- cfg.back_edge(Latch, Header), terminator(Latch, Branch), inst(Phi, Header, "phi").

# The grade with which what a merge is used as goes back to an input.
returns_to(Merge, Input, Grade) :- choice(Merge, Input, At), !round_trip(Merge, At), !conditional(At), guard(At, Input, Grade).
returns_to(Merge, Input, /conditional) :- choice(Merge, Input, At), !round_trip(Merge, At), conditional(At), branches_count().

move(Merge, Input, [0, Size, 0], Grade) :- returns_to(Merge, Input, Grade), size(Merge, Size), !one_of_several(Merge, Input), !literal(Input).
move(Merge, Input, [0, Size, 0], fn:yielding_grade(Input)) :- one_of_several(Merge, Input), size(Merge, Size), !literal(Input).

# What the merge is used as may be meant for another input.
one_of_several(Merge, Input) :- returns_to(Merge, Input, /conditional), group(Merge, Group), input_count(Group, Count), Count > 1.

input_count(Group, Count) :- input(Group, _) |> do fn:group_by(Group), let Count = fn:count().

# The grade of a fact that must yield to all that a value says of itself, if only by its IR type.
Decl yielding_grade(Value, Grade) descr [deferred(), mode("+", "-")].
yielding_grade(Value, fn:if(fn:shows_type(Value), /hint, /guess)).

Decl shows_type(Value) descr [deferred(), mode("+")].
shows_type(Value) :- with_floats(Value).
shows_type(Pointer) :- place(Pointer, _, _, Root), laid_out(Root, _).

# Merges that feed each other, directly or by adding a constant, are one group with one meet.

feeds(Merge, Other) :- source_of(Merge, _, Other, _), choice(Other, _, _).

source_of(Merge, Input, Root, Delta) :- choice(Merge, Input, _), based(Root, Input, Delta).
source_of(Merge, Input, Input, 0) :- choice(Merge, Input, _), !based(_, Input, _).

Decl cycle(Merge, First) descr [graph("components", "feeds")].

group(Merge, Group) :- cycle(Merge, Group).
group(Merge, Merge) :- choice(Merge, _, _), !cycle(Merge, _).
group(Param, Param) :- supplied(Param, _).

input(Group, Input) :- group(Merge, Group), source_of(Merge, Input, Root, _), !cycle(Root, Group), !neutral(Input).
input(Param, Input) :- supplied(Param, Input), !neutral(Input).

# A group that advances a pointer walks over an array.
pace(Group, Least) :-
  cycle(Merge, Group), source_of(Merge, _, Root, Delta), Delta != 0, cycle(Root, Group), Step = fn:abs(Delta)
  |> do fn:group_by(Group), let Least = fn:min(Step).

# A meet is taken of bytes or of targets. Both are a chain: step K meets input K with step K - 1.

operand_of(Group, Input) :- input(Group, Input), open_group(Group).
operand_of([Group], Region) :- input(Group, Input), aimed(Input, Region), wide_enough(Group, _), !pointless(Group).

open_group(Group) :- group(Merge, Group), !sealed(Merge).

pointless(Group) :- input(Group, Input), !place(Input, _, _, _).

# A region that starts where an input points.
Decl aimed(Input, Region) descr [deferred(), mode("+", "-")].
aimed(Input, Region) :- place(Input, Region, 0, _).
aimed(Input, [Input]) :- place(Input, _, Delta, _), Delta != 0.

move(Region, [Input], fn:onward(Delta), /proven) :- input(Group, Input), !pointless(Group), place(Input, Region, Delta, _), Delta != 0.

chain(Chain, Regions) :- operand_of(Chain, Region) |> do fn:group_by(Chain), let Regions = fn:collect(Region).

prefix(Chain, 0, fn:list:get(Regions, 0)) :- chain(Chain, Regions).
prefix(Chain, Index, [/meet, Chain, Index]) :- chain(Chain, Regions), :list:at(Regions, Index, _), Index > 0.

# To has the facts that both Left and Right have.
meet(Left, Right, To) :-
  chain(Chain, Regions), :list:at(Regions, Index, Right), prefix(Chain, fn:minus(Index, 1), Left), prefix(Chain, Index, To).

joint_link(Claim, [Right, Fact], [To, Fact], /proven) :- claim(Claim, Left, Fact), meet(Left, Right, To).

met(Chain, Region) :- chain(Chain, Regions), prefix(Chain, fn:minus(fn:list:len(Regions), 1), Region).

receives(Merge, Region, fn:meet_grade(Group)) :- group(Merge, Group), met(Group, Region).

Decl meet_grade(Group, Grade) descr [deferred(), mode("+", "-")].
meet_grade(Group, fn:if(fn:has_other_inputs(Group), /guess, /proven)).

# A large constant may be of any type, so it is no proof of the type that the other inputs have.
has_other_inputs(Param) :- has_other_callers(Param).
has_other_inputs(Param) :- supplied(Param, Constant), neutral(Constant), !zeros(Constant).
has_other_inputs(Group) :- group(Merge, Group), choice(Merge, Constant, _), neutral(Constant), !zeros(Constant).

# The bytes only: the targets have a chain of their own.
move(Region, Merge, [0, Size, 0], Grade) :- receives(Merge, Region, Grade), size(Merge, Size).
move(Region, [Merge], fn:onward(0), fn:meet_grade(Group)) :- group(Merge, Group), !pace(Group, _), met([Group], Region).
strides([Merge], Region, 0, Stride) :- pace(Group, Stride), cycle(Merge, Group), met([Group], Region).
