# From facts to paths. Regions with the same facts, seen from the same offset, are one view, and
# all that follows is done once for each view, not once for each value.

Package types!

Decl shown(Function, Value)
  descr [doc("A function, and a parameter or an instruction of it that has a tree. If there are roots, only they count."),
         example("types.shown(Function, Value), types.tree(Value, Tree)")]
  bound [/function, /value].
shown(Function, Value) :- home(Value, Block), code(Block, Function), size(Value, _), !result(_, Value), !hidden(Function).

Decl hidden(Function) descr [private()] bound [/function].
hidden(Function) :- under_root(Function), !root(Function).

Decl viewed(Value) descr [private(), demand([])] bound [/value].
viewed(Value) :- shown(_, Value).
viewed(Result) :- result(Function, Result), !hidden(Function).
viewed(Global) :- global(Global, "variable", _), !root(_).

# What a region's own object says already is left out, so that more regions are alike.
Decl implied(Region, Offset, Size, Form, Type) descr [private()] bound [/any, /number, /number, /list, /any].
implied(Region, At, Size, Form, Type) :-
  settled_object(Region, Offset, Shape, Known), fact(Region, At, Size, Form, Type, Grade), Grade >= Known,
  leaf(Shape, fn:minus(At, Offset), Size, Form, Type, Own), Grade >= Own.

Decl settled_object(Region, Offset, Shape, Grade) descr [private(), demand([])] bound [/any, /number, /any, /number].
settled_object(Region, Offset, Shape, Grade) :- fact(Region, Offset, _, [/object], Shape, Grade).

Decl visible(Region, Offset, Size, Form, Type, Grade)
  descr [private(), deferred()] bound [/any, /number, /number, /list, /any, /number].
visible(Region, Offset, Size, Form, Type, Grade) :-
  fact(Region, Offset, Size, Form, Type, Grade), !implied(Region, Offset, Size, Form, Type).
visible(Value, Start, fn:minus(End, Start), [/scalar], "Anything", Grade) :- blank(Value, Start, End), grade(/blank, Grade).

# Bytes that come from undef, poison or zero, and so are valid under every reading.
Decl blank(Value, Start, End) descr [private()] bound [/value, /number, /number].
blank(Value, Offset, fn:plus(Offset, Size)) :-
  takes_bytes(Value, Offset, Constant, _, Size), neutral(Constant), Size > 0, Size <= 256, !reloads(Value, _).
blank(Value, fn:plus(First, Shift), fn:plus(Last, Shift)) :-
  blank(Operand, From, To), takes_bytes(Value, Offset, Operand, Start, Size), First = fn:greatest(From, Start),
  Last = fn:least(To, fn:plus(Start, Size)), First < Last, Shift = fn:minus(Offset, Start).

Decl content(Region, Facts) descr [private(), demand([])] bound [/any, /list].
content(Region, Facts) :-
  visible(Region, Offset, Size, Form, Type, Grade), Fact = [Offset, Size, Form, Type, Grade]
  |> do fn:group_by(Region), let Facts = fn:collect(Fact).

# A view is [Facts, Delta, Extent, Cut]. From Delta on there are Extent bytes, or 0 if that is not
# known, and the first Cut of them are shown.
Decl bytes_view(Value, View) descr [private(), demand([])] bound [/value, /list].
bytes_view(Value, [Facts, 0, Size, Size]) :- viewed(Value), content(Value, Facts), size(Value, Size).

Decl target_view(Value, View) descr [private(), demand([])] bound [/value, /list].
target_view(Value, [Facts, Delta, Extent, Cut]) :-
  viewed(Value), place(Value, Region, Delta, Root), content(Region, Facts), left(Root, Delta, Extent), cut_at(Value, Cut).

Decl left(Root, Delta, Bytes) descr [private(), deferred(), mode("+", "+", "-")] bound [/value, /number, /number].
left(Root, Delta, fn:greatest(0, fn:minus(Bytes, Delta))) :- extent(Root, Bytes).
left(Root, _, 0) :- !extent(Root, _).

# As in Enzyme, the address of a field shows only that field.
Decl field_size(Gep, Bytes) descr [private()] bound [/value, /number].
field_size(Gep, Bytes) :-
  gep(Gep, _), operand(Gep, 1, First), int_value(First, 0), layout.gep_field(Gep, Last, _, _), !operand(Gep, fn:plus(Last, 1), _),
  layout.gep_result_type(Gep, Type), type_size(Type, Bytes), !type_kind(Type, "array"), !extent(Gep, _), place(Gep, _, _, Root),
  !small_slot(Root).

Decl small_slot(Root) descr [private(), deferred(), mode("+")] bound [/value].
small_slot(Root) :- extent(Root, Bytes), Bytes <= 64.

Decl cut_at(Value, Bytes) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
cut_at(Value, Bytes) :- field_size(Value, Bytes).
cut_at(Value, Bytes) :- !field_size(Value, _), huge(Bytes).

Decl view(View, Facts, Delta, Extent, Last) descr [private(), demand([])] bound [/list, /list, /number, /number, /number].
view(View, fn:list:get(View, 0), fn:list:get(View, 1), fn:list:get(View, 2), fn:least(Limit, fn:minus(fn:list:get(View, 3), 1))) :-
  any_view(View), offset_limit(Limit).

Decl any_view(View) descr [private()] bound [/list].
any_view(View) :- bytes_view(_, View).
any_view(View) :- target_view(_, View).

Decl among(Facts, Block, Offset, Size, Form, Type, Grade)
  descr [private(), demand([])] bound [/list, /any, /number, /number, /list, /any, /number].
among(Facts, Block, Offset, Size, fn:list:get(Fact, 2), fn:list:get(Fact, 3), fn:list:get(Fact, 4)) :-
  fact_list(Facts), :list:member(Fact, Facts), Offset = fn:list:get(Fact, 0), Size = fn:list:get(Fact, 1),
  block_of(Offset, Size, Block).

Decl view_block(View, Facts, Block, Delta, Last) descr [private(), demand([])] bound [/list, /list, /any, /number, /number].
view_block(View, Facts, Block, Delta, Last) :- view(View, Facts, Delta, _, Last), block_near(Delta, Last, Block).

Decl first_scalar(Facts, Offset, Size, Type, Grade) descr [private(), demand([])] bound [/list, /number, /number, /any, /number].
first_scalar(Facts, fn:list:get(Fact, 0), fn:list:get(Fact, 1), fn:list:get(Fact, 3), fn:list:get(Fact, 4)) :-
  fact_list(Facts), :list:at(Facts, 0, Fact), :list:at(Fact, 2, [/scalar]).

Decl fact_list(Facts) descr [private()] bound [/list].
fact_list(Facts) :- view(_, Facts, _, _, _).
