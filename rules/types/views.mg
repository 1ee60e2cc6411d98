# From claims to paths, in four stages: views, their pieces, cells, and the text of trees.
#
# Regions with the same facts, seen from the same offset, are one view, and all that follows is done
# once for each view, not once for each value. A pointer has two: of its own bytes and of its target.

Package types!

Decl shown(Function, Value)
  descr [doc("A function, and a parameter or an instruction of it that has a tree. If there are roots, only they count."),
         example("types.shown(Function, Value), types.tree(Value, Tree)")]
  bound [/function, /value].
shown(Function, Value) :- on_show(Block, Function), home(Value, Block), value_type(Value, Type), type_size(Type, _).

on_show(Block, Function) :- code(Block, Function), root(Function).
on_show(Block, Function) :- code(Block, Function), !root(_).

Decl viewed(Value) descr [deferred()].
viewed(Value) :- shown(_, Value).
viewed(Result) :- result(Function, Result), on_show(_, Function).
viewed(Global) :- global(Global, "variable", _), !root(_).

# The facts of a region, each paired with its grade.
content(Region, Facts) :-
  settled(Claim, Grade), !implied(Claim), Claim = [Region, Fact], Graded = fn:pair(Fact, fn:rounded(Grade))
  |> do fn:group_by(Region), let Facts = fn:collect(Graded).

# What a region's own object says already is left out, so that more regions are alike.
implied(Claim) :-
  opens(Object, Leaf, Own), Object = [Region, _], Claim = [Region, Leaf], fn:settled(Claim) >= fn:greatest(fn:settled(Object), Own).

# Bytes that come from undef, poison or zero, and so are valid under every reading.
settled([Value, [Start, fn:minus(End, Start), /scalar, "Anything"]], /blank) :- blank(Value, Start, End).

blank(Value, Offset, fn:plus(Offset, Size)) :- takes_bytes(Value, Offset, Constant, _, Size), neutral(Constant), Size > 0, Size <= 256, !reloads(Value, _).
blank(Value, fn:plus(First, Shift), fn:plus(Last, Shift)) :-
  blank(Operand, From, To), takes_bytes(Value, Offset, Operand, Start, Size), First = fn:greatest(From, Start),
  Last = fn:least(To, fn:plus(Start, Size)), First < Last, Shift = fn:minus(Offset, Start).

# A level [Prefix, Extent, Last] is the memory that the path Prefix leads to. It has Extent bytes, or 0
# if that is not known, and offsets up to Last are shown. A view [Facts, Delta, Level] puts offset Delta at its start.
Decl level(Level) descr [record([/list, /number, /number])].

own_level(Size, [[], Size, fn:least(fn:offset_limit(), fn:minus(Size, 1))]) :- type_size(_, Size).

bytes_view(Value, [Facts, 0, Level]) :- viewed(Value), content(Value, Facts), size(Value, Size), own_level(Size, Level).

target_view(Value, [Facts, Delta, [[ -1], Extent, Last]]) :-
  place(Value, Region, Delta, Root), content(Region, Facts), viewed(Value), offset_limit(Limit), fn:depth_limit() > 1,
  Extent = fn:if(fn:extent(Root, Bytes), fn:greatest(0, fn:minus(Bytes, Delta)), 0),
  Last = fn:if(fn:field_size(Value, Size), fn:least(Limit, fn:minus(Size, 1)), Limit).

view(View) :- bytes_view(_, View).
view(View) :- target_view(_, View).

# As in Enzyme, the address of a field shows only that field.
field_size(Gep, Bytes) :-
  layout.gep_field(Gep, Last, _, _), operand(Gep, 1, First), int_value(First, 0), !operand(Gep, fn:plus(Last, 1), _),
  layout.gep_result_type(Gep, Type), type_size(Type, Bytes), !type_kind(Type, "array"), place(Gep, _, _, Root), !small_object(Root).

small_object(Root) :- extent(Root, Bytes), Bytes <= 64.

# A sight [Fact, Grade, Level] is one fact at a view's own offsets. Many views share it, and it is unfolded once.
sees(View, [[At, Size, Form, Type], Grade, Level]) :-
  view_block(View, Block), View = [Facts, Delta, Level], Level = [_, _, Last], among(Facts, Block, [Offset, Size, Form, Type], Grade),
  At = fn:minus(Offset, Delta), At <= Last, fn:minus(At) < Size.

# As in Enzyme, the first stays even if it lies beyond the limit.
sees(View, [[At, Size, /scalar, Type], Grade, [Prefix, 0, At]]) :-
  view(View), View = [Facts, Delta, [Prefix, _, Last]], offset_limit(Last), :list:at(Facts, 0, fn:pair([Offset, Size, /scalar, Type], Grade)),
  At = fn:minus(Offset, Delta), At > Last.

# An address that is a few bytes short of an endless array is taken to be on its way to being aligned.
sees(View, [Array, fn:greatest(Grade, /guess), Level]) :-
  view(View), View = [Facts, Delta, Level], Delta < 0, among(Facts, /large, Array, Grade),
  Array = [0, fn:endless(), [/array, Stride, _, _, _], _], fn:minus(Delta) < Stride.

view_block(View, Block) :- view(View), View = [_, Delta, [_, _, Last]], block_near(Delta, Last, Block).

fact_list(Facts) :- view([Facts, _, _]).

among(Facts, Block, Fact, Grade) :-
  fact_list(Facts), :list:member(fn:pair(Fact, Grade), Facts), Fact = [Offset, Size, _, _], block_of(Offset, Size, Block).
