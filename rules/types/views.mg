# From facts to paths, in four stages: views, their pieces, cells, and the text of trees.
#
# Regions with the same facts, seen from the same offset, are one view, and all that follows is done
# once for each view, not once for each value. A pointer has two: of its own bytes and of its target.

Package types!

Decl shown(Function, Value)
  descr [doc("A function, and a parameter or an instruction of it that has a tree. If there are roots, only they count."),
         example("types.shown(Function, Value), types.tree(Value, Tree)")]
  bound [/function, /value].
shown(Function, Value) :- home(Value, Block), code(Block, Function), size(Value, _), !result(_, Value), !hidden(Function).

hidden(Function) :- under_root(Function), !root(Function).

viewed(Value) :- shown(_, Value).
viewed(Result) :- result(Function, Result), !hidden(Function).
viewed(Global) :- global(Global, "variable", _), !root(_).

# The facts of a region, each paired with its grade.
content(Region, Facts) :- visible(Region, Fact, Grade), Graded = fn:pair(Fact, Grade) |> do fn:group_by(Region), let Facts = fn:collect(Graded).

Decl visible(Region, Fact, Grade) descr [deferred()].
visible(Region, Fact, Grade) :- known(Region, Fact, Grade), !implied(Region, Fact).
visible(Value, [Start, fn:minus(End, Start), /scalar, "Anything"], /blank) :- blank(Value, Start, End).

# What a region's own object says already is left out, so that more regions are alike.
implied(Region, Fact) :-
  known_object(Region, Offset, Shape, Known), known(Region, Fact, Grade), Grade >= Known,
  Fact = [At, Size, Form, Type], leaf(Shape, [fn:minus(At, Offset), Size, Form, Type], Own), Grade >= Own.

known_object(Region, Offset, Shape, Grade) :- known(Region, [Offset, _, /object, Shape], Grade).

# Bytes that come from undef, poison or zero, and so are valid under every reading.
blank(Value, Offset, fn:plus(Offset, Size)) :-
  takes_bytes(Value, Offset, Constant, _, Size), neutral(Constant), Size > 0, Size <= 256, !reloads(Value, _).
blank(Value, fn:plus(First, Shift), fn:plus(Last, Shift)) :-
  blank(Operand, From, To), takes_bytes(Value, Offset, Operand, Start, Size), First = fn:greatest(From, Start),
  Last = fn:least(To, fn:plus(Start, Size)), First < Last, Shift = fn:minus(Offset, Start).

# A view is [Facts, Delta, Extent, Last]. From Delta on there are Extent bytes, or 0 if that is not
# known, and offsets up to Last are shown.
bytes_view(Value, [Facts, 0, Size, fn:least(fn:offset_limit(), fn:minus(Size, 1))]) :- viewed(Value), content(Value, Facts), size(Value, Size).

target_view(Value, [Facts, Delta, Extent, Last]) :-
  viewed(Value), place(Value, Region, Delta, Root), content(Region, Facts), offset_limit(Limit),
  Extent = fn:if(fn:extent(Root, Bytes), fn:greatest(0, fn:minus(Bytes, Delta)), 0),
  Last = fn:if(fn:field_size(Value, Size), fn:least(Limit, fn:minus(Size, 1)), Limit).

view(View) :- bytes_view(_, View).
view(View) :- target_view(_, View).

# As in Enzyme, the address of a field shows only that field.
field_size(Gep, Bytes) :-
  gep(Gep, _), operand(Gep, 1, First), int_value(First, 0), layout.gep_field(Gep, Last, _, _), !operand(Gep, fn:plus(Last, 1), _),
  layout.gep_result_type(Gep, Type), type_size(Type, Bytes), !type_kind(Type, "array"), place(Gep, _, _, Root), !small_object(Root).

small_object(Root) :- extent(Root, Bytes), Bytes <= 64.

# The facts that a view shows, at its own offsets. As in Enzyme, the first stays even if it lies beyond the limit.
Decl outermost(Level, Fact, Grade) descr [deferred()].
outermost(Level, [At, Size, Form, Type], Grade) :-
  view_block(Level, Facts, Block, Delta, Last), among(Facts, Block, [Offset, Size, Form, Type], Grade),
  At = fn:minus(Offset, Delta), At <= Last, fn:minus(At) < Size.
outermost([View, [], At], [At, Size, /scalar, Type], Grade) :-
  view(View), View = [Facts, Delta, _, Last], offset_limit(Last), :list:at(Facts, 0, fn:pair([Offset, Size, /scalar, Type], Grade)),
  At = fn:minus(Offset, Delta), At > Last.

view_block([View, [], Last], Facts, Block, Delta, Last) :- view(View), View = [Facts, Delta, _, Last], block_near(Delta, Last, Block).

fact_list(Facts) :- view([Facts, _, _, _]).

among(Facts, Block, Fact, Grade) :-
  fact_list(Facts), :list:member(fn:pair(Fact, Grade), Facts), Fact = [Offset, Size, _, _], block_of(Offset, Size, Block).
