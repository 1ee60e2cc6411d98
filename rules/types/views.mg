# From facts to paths. Regions with the same facts, seen from the same offset, are one view, and
# all that follows is done once for each view, not once for each value.

Package types!

# What a region's own object says already is left out, so that more regions are alike.
Decl implied(Region, Offset, Size, Form, Type, Grade) descr [private()] bound [/any, /number, /number, /any, /any, /number].
implied(Region, At, Size, Form, Type, Grade) :-
  fact(Region, Offset, _, /object, Shape, Known), Known < 2, fact(Region, At, Size, Form, Type, Grade), leaf(Shape, fn:minus(At, Offset), Size, Form, Type, Own), Grade >= fn:greatest(Known, Own).

Decl content(Region, Facts) descr [private()] bound [/any, /list].
content(Region, Facts) :-
  fact(Region, Offset, Size, Form, Type, Grade), !implied(Region, Offset, Size, Form, Type, Grade), Fact = [Offset, Size, Form, Type, Grade]
  |> do fn:group_by(Region), let Facts = fn:collect(Fact).

Decl shown(Value, Function)
  descr [doc("A parameter or an instruction that has a tree, and its function. If there are roots, only theirs count."),
         example("types.shown(Value, Function), types.tree(Value, Tree)")]
  bound [/value, /function].
shown(Value, Function) :- home(Value, Block), code(Block, Function), size(Value, _), !op(Value, "ret"), !hidden(Function).

Decl hidden(Function) descr [private()] bound [/function].
hidden(Function) :- under_root(Function), !root(Function).

# A view is [Facts, Delta, Extent]. Extent is how many bytes there are from Delta on, or 0 if that is not known.
Decl bytes_view(Value, View) descr [private()] bound [/value, /list].
bytes_view(Value, [Facts, 0, Size]) :- viewed(Value), content(Value, Facts), size(Value, Size), !blank(Value, _, _).
bytes_view(Value, [fn:list:concat(Facts, Blanks), 0, Size]) :- viewed(Value), blanks(Value, Blanks), facts_or_none(Value, Facts), size(Value, Size).

Decl viewed(Value) descr [private()] bound [/value].
viewed(Value) :- shown(Value, _).
viewed(Result) :- result(Function, Result), !hidden(Function).
viewed(Global) :- global(Global, "variable", _), !root(_).

Decl facts_or_none(Value, Facts) descr [private(), deferred(), mode("+", "-")] bound [/value, /list].
facts_or_none(Value, Facts) :- content(Value, Facts).
facts_or_none(Value, []) :- !content(Value, _).

Decl target_view(Value, View) descr [private()] bound [/value, /list].
target_view(Value, [Facts, Delta, fn:greatest(0, fn:minus(Bytes, Delta))]) :- viewed(Value), place(Value, Region, Delta, Root), content(Region, Facts), extent(Root, Bytes).
target_view(Value, [Facts, Delta, 0]) :- viewed(Value), place(Value, Region, Delta, Root), content(Region, Facts), !extent(Root, _).

# Bytes that come from undef, poison or zero, and so are valid under every reading.
Decl blank(Value, Start, End) descr [private()] bound [/value, /number, /number].
blank(Value, Offset, fn:plus(Offset, Size)) :- takes_bytes(Value, Offset, Constant, _, Size), neutral(Constant), Size > 0, Size <= 512, !reloads(Value, _).
blank(Value, fn:plus(First, Shift), fn:plus(Last, Shift)) :-
  blank(Operand, From, To), takes_bytes(Value, Offset, Operand, Start, Size), First = fn:greatest(From, Start), Last = fn:least(To, fn:plus(Start, Size)), First < Last,
  Shift = fn:minus(Offset, Start).

Decl blanks(Value, Facts) descr [private()] bound [/value, /list].
blanks(Value, Facts) :- blank(Value, Start, End), Fact = [Start, fn:minus(End, Start), /scalar, "Anything", 4] |> do fn:group_by(Value), let Facts = fn:collect(Fact).

Decl view(View) descr [private()] bound [/list].
view(View) :- bytes_view(_, View).
view(View) :- target_view(_, View).

# A fact of a view, at some depth: Prefix leads through pointers. Wild is 1 if it stands for every
# element of an array. An object behind a pointer is opened only if it has at most Room bytes, and
# passes on less room the larger it is; that ends a recursive type, and keeps a tree readable.
Decl piece(View, Prefix, Offset, Size, Form, Type, Grade, Wild, Room)
  descr [private()] bound [/list, /list, /number, /number, /any, /any, /number, /number, /number].
piece(View, [], At, Size, Form, Type, Grade, 0, Limit) :-
  view(View), Delta = fn:list:get(View, 1), :list:member(Fact, fn:list:get(View, 0)), At = fn:minus(fn:list:get(Fact, 0), Delta), offset_limit(Limit), At <= Limit,
  Size = fn:list:get(Fact, 1), fn:plus(At, Size) > 0, Form = fn:list:get(Fact, 2), Type = fn:list:get(Fact, 3), Grade = fn:list:get(Fact, 4).

# As in Enzyme, the first entry stays even if it lies beyond the limit.
piece(View, [], At, fn:list:get(Fact, 1), Form, fn:list:get(Fact, 3), fn:list:get(Fact, 4), 0, 0) :-
  view(View), :list:at(fn:list:get(View, 0), 0, Fact), At = fn:minus(fn:list:get(Fact, 0), fn:list:get(View, 1)), offset_limit(Limit), At > Limit, Form = fn:list:get(Fact, 2), Form = /scalar .

piece(View, Prefix, At, Bytes, Form, Type, fn:greatest(Grade, Own), Wild, fn:div(fn:mult(Room, Word), fn:greatest(Size, Word))) :-
  piece(View, Prefix, Offset, Size, /object, Shape, Grade, Wild, Room), word(Word), leaf(Shape, Within, Bytes, Form, Type, Own), Type != "Varies",
  At = fn:plus(Offset, Within), offset_limit(Limit), At <= Limit, fn:plus(At, Bytes) > 0.

piece(View, Path, At, Size, Inner, Type, Grade, 0, Room) :-
  piece(View, Prefix, Offset, _, Form, Type, Grade, Wild, Room), deep(Form), Offset >= 0, depth_limit(Depth), fn:list:len(Prefix) < fn:minus(Depth, 2),
  At = fn:list:get(Form, 1), Size = fn:list:get(Form, 2), Inner = fn:list:get(Form, 3), fits(Inner, Size, Room),
  Path = fn:list:append(Prefix, fn:minus(fn:mult(Offset, fn:minus(1, Wild)), Wild)).
piece(View, Prefix, Offset, Size, /scalar, "Pointer", Grade, Wild, 0) :- piece(View, Prefix, Offset, Size, Form, _, Grade, Wild, _), deep(Form).

Decl fits(Form, Size, Room) descr [private(), deferred(), mode("+", "+", "+")] bound [/any, /number, /number].
fits(Form, Size, Room) :- Form != /object, Size > 0, Room >= 0.
fits(/object, Size, Room) :- fn:least(Size, 256) <= Room.

# An array that fills all there is becomes a wildcard. Another is spelled out, up to the limit;
# but of an endless one that is not proven, only the first element.
Decl row(View, Prefix, Offset, Size, Stride, Each, Inner, Type, Grade, Room, Fills)
  descr [private()] bound [/list, /list, /number, /number, /number, /number, /any, /any, /number, /number, /number].
row(View, Prefix, Offset, Size, Stride, Each, Inner, Type, Grade, Room, Fills) :-
  piece(View, Prefix, Offset, Size, Form, Whole, Grade, 0, Room), sequence_of(Form, _, Own, Length, Element), plain(Own, Length, Element, Whole, Stride, Each, Inner, Type),
  filling(View, Prefix, Offset, Size, Stride, Each, Inner, Type, Fills).

# An array of structs that hold one type only is an array of that type.
Decl plain(Stride, Each, Inner, Type, NewStride, NewEach, NewInner, NewType)
  descr [private(), deferred(), mode("+", "+", "+", "+", "-", "-", "-", "-")] bound [/number, /number, /any, /any, /number, /number, /any, /any].
plain(Each, Each, /object, Shape, Size, Size, /scalar, Type) :- uniform(Shape, Each, Size, Type).
plain(Stride, Each, Inner, Type, Stride, Each, Inner, Type) :- !uniform_array(Stride, Inner, Type).

Decl uniform_array(Stride, Form, Shape) descr [private()] bound [/number, /any, /any].
uniform_array(Bytes, /object, Shape) :- uniform(Shape, Bytes, _, _).

Decl uniform(Shape, Bytes, Size, Type) descr [private()] bound [/any, /number, /number, /string].
uniform(Shape, Bytes, Size, Type) :- share(Shape, Type, Bytes), shape_size(Shape, Bytes), type_width(Type, Size), Type != "Pointer".

Decl share(Shape, Type, Bytes) descr [private()] bound [/any, /any, /number].
share(Shape, Type, Bytes) :- leaf(Shape, _, Size, Form, Type, Grade), Grade < 2, solid(Form) |> do fn:group_by(Shape, Type), let Bytes = fn:sum(Size).

Decl solid(Form) descr [private(), deferred(), mode("+")] bound [/any].
solid(/scalar).
solid(Form) :- sequence_of(Form, _, Stride, Stride, /scalar).

Decl filling(View, Prefix, Offset, Size, Stride, Each, Inner, Type, Fills)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "+", "+", "-")] bound [/list, /list, /number, /number, /number, /number, /any, /any, /number].
filling(View, Prefix, Offset, Size, Stride, Each, Inner, Type, 1) :- fills_view(View, Prefix, Offset, Size, Stride, Each, Inner, Type).
filling(View, Prefix, Offset, Size, Stride, Each, Inner, Type, 0) :- !fills_view(View, Prefix, Offset, Size, Stride, Each, Inner, Type).

Decl fills_view(View, Prefix, Offset, Size, Stride, Each, Inner, Type)
  descr [private(), deferred(), mode("+", "+", "+", "+", "+", "+", "+", "+")] bound [/list, /list, /number, /number, /number, /number, /any, /any].
fills_view(View, Prefix, Offset, Size, Stride, Each, Inner, Type) :-
  dense(Stride, Each, Inner, Type), Offset <= 0, fn:mod(Offset, Stride) = 0, fn:shift:right(Size, 40) = 1, fn:list:len(View) > fn:list:len(Prefix).
fills_view(View, [], Offset, Size, Stride, Each, Inner, Type) :-
  dense(Stride, Each, Inner, Type), Offset <= 0, fn:mod(Offset, Stride) = 0, Extent = fn:list:get(View, 2), Extent > 0, fn:plus(Offset, Size) >= Extent.
fills_view(View, [], Offset, Size, Stride, Each, Inner, Type) :-
  dense(Stride, Each, Inner, Type), Offset > 0, Offset = fn:minus(0, fn:list:get(View, 1)), Offset < Stride, fn:shift:right(Size, 40) = 1.

Decl dense(Stride, Each, Inner, Type) descr [private(), deferred(), mode("+", "+", "+", "+")] bound [/number, /number, /any, /any].
dense(Stride, Stride, /scalar, Type) :- Type != "".
dense(16, 10, /scalar, "Float@fp80").
dense(Word, Word, Inner, Type) :- word(Word), deep(Inner), Type != "".
dense(Word, Word, /object, Shape) :- word(Word), scalar(Shape, Word, "Pointer", _).

piece(View, Prefix, 0, Each, Inner, Type, Grade, 1, Room) :- row(View, Prefix, _, _, _, Each, Inner, Type, Grade, Room, 1).
piece(View, Prefix, At, Each, Inner, Type, Grade, 0, fn:div(Room, Count)) :-
  row(View, Prefix, Offset, Size, Stride, Each, Inner, Type, Grade, Room, Fills), offset_limit(Limit),
  First = fn:plus(Offset, fn:mult(Stride, fn:div(fn:greatest(0, fn:minus(0, Offset)), Stride))), Last = fn:least(Limit, fn:minus(fn:plus(Offset, Size), Each)), First <= Last,
  Guessed = fn:least(1, fn:plus(Fills, fn:mult(fn:shift:right(Size, 40), Grade))),
  Count = fn:plus(1, fn:mult(fn:minus(1, Guessed), fn:div(fn:minus(Last, First), Stride))), upto(Count, Index), At = fn:plus(First, fn:mult(Index, Stride)).

# The numbers below Count, 64 at a time.
Decl upto(Count, Number) descr [private(), deferred(), mode("+", "-")] bound [/number, /number].
upto(Count, Number) :-
  below(fn:div(fn:plus(Count, 4095), 4096), High), Rest = fn:minus(Count, fn:mult(High, 4096)), below(fn:div(fn:plus(Rest, 63), 64), Middle),
  below(fn:minus(Rest, fn:mult(Middle, 64)), Low), Number = fn:plus(fn:mult(High, 4096), fn:mult(Middle, 64), Low).

# One entry of a tree, before rivals are compared. Offset -1 is the wildcard. Integers go by the byte.
Decl atom(View, Prefix, Offset, Size, Type, Grade)
  descr [private(), fundep([View, Prefix, Offset, Size, Type], [Grade]), merge([Grade], "min")] bound [/list, /list, /number, /number, /any, /number].
atom(View, Prefix, -1, 1, Type, Grade) :- piece(View, Prefix, _, _, /scalar, Type, Grade, 1, _).
atom(View, Prefix, Offset, Size, Type, Grade) :- piece(View, Prefix, Offset, Size, /scalar, Type, Grade, 0, _), !by_byte(Type), Offset >= 0.
atom(View, Prefix, At, 1, Type, Grade) :- piece(View, Prefix, Offset, Size, /scalar, Type, Grade, 0, _), by_byte(Type), upto(Size, Index), At = fn:plus(Offset, Index), At >= 0.

Decl by_byte(Type) descr [private()] bound [/any].
by_byte("Integer").
by_byte("Anything").

# The propagation compares scalars only. An object's leaves meet their rivals here.
Decl wide_atom(View, Prefix, Byte, Offset, Type, Grade) descr [private()] bound [/list, /list, /number, /number, /any, /number].
wide_atom(View, Prefix, fn:plus(Offset, Index), Offset, Type, Grade) :- atom(View, Prefix, Offset, Size, Type, Grade), Offset >= 0, several_sources(View), below(Size, Index).

Decl several_sources(View) descr [private()] bound [/list].
several_sources(View) :- view(View), fn:list:len(fn:list:get(View, 0)) > 1.

Decl challenged(View, Prefix, Offset, Type, Grade, By) descr [private()] bound [/list, /list, /number, /any, /number, /number].
challenged(View, Prefix, Offset, Type, Grade, By) :- wide_atom(View, Prefix, Byte, Offset, Type, Grade), wide_atom(View, Prefix, Byte, _, Other, By), Other != Type.
challenged(View, Prefix, -1, Type, Grade, By) :- atom(View, Prefix, -1, _, Type, Grade), atom(View, Prefix, _, _, Other, By), Other != Type.
challenged(View, Prefix, Offset, Type, Grade, fn:plus(By, 1)) :- atom(View, Prefix, -1, _, Other, By), atom(View, Prefix, Offset, _, Type, Grade), Offset >= 0, Other != Type.

Decl beaten(View, Prefix, Offset, Type) descr [private()] bound [/list, /list, /number, /any].
beaten(View, Prefix, Offset, Type) :- challenged(View, Prefix, Offset, Type, Grade, By), By <= Grade.

Decl shaken(View, Prefix, Offset, Type) descr [private()] bound [/list, /list, /number, /any].
shaken(View, Prefix, Offset, Type) :- challenged(View, Prefix, Offset, Type, 0, 1).

# Assumed is 0 or 1. An entry needs a Pointer above it, and is no surer than that.
Decl kept(View, Prefix, Offset, Size, Type, Assumed) descr [private()] bound [/list, /list, /number, /number, /any, /number].
kept(View, Prefix, Offset, Size, Type, fn:greatest(Above, fn:least(1, fn:mod(Grade, 4)))) :-
  opened(View, Prefix, Above), atom(View, Prefix, Offset, Size, Type, Grade), !beaten(View, Prefix, Offset, Type), !shaken(View, Prefix, Offset, Type).
kept(View, Prefix, Offset, Size, Type, 1) :-
  opened(View, Prefix, _), shaken(View, Prefix, Offset, Type), atom(View, Prefix, Offset, Size, Type, _), !beaten(View, Prefix, Offset, Type).

Decl opened(View, Prefix, Assumed) descr [private()] bound [/list, /list, /number].
opened(View, [], 0) :- view(View).
opened(View, fn:list:append(Prefix, Offset), Assumed) :- kept(View, Prefix, Offset, _, "Pointer", Assumed).

Decl listed(View, Path, Type, Assumed) descr [private(), fundep([View, Path, Type], [Assumed]), merge([Assumed], "min")] bound [/list, /list, /any, /number].
listed(View, fn:list:append(Prefix, Offset), Type, Assumed) :- kept(View, Prefix, Offset, _, Type, Assumed).

# Entries that differ only in their first step and fill the extent fold into a wildcard.
Decl filler(View, Rest, Type, Width, Assumed, First) descr [private()] bound [/list, /list, /any, /number, /number, /number].
filler(View, [], Type, Size, Assumed, Offset) :- kept(View, [], Offset, Size, Type, Assumed), Offset >= 0, Offset < fn:list:get(View, 2).
filler(View, Rest, Type, Word, Assumed, First) :-
  view(View), Extent = fn:list:get(View, 2), Extent > 0, Extent <= 64, listed(View, Path, Type, Assumed), fn:list:len(Path) > 1, :match_cons(Path, First, Rest), First >= 0, First < Extent, word(Word).

Decl filled_by(View, Rest, Type, Width, Count, Assumed) descr [private()] bound [/list, /list, /any, /number, /number, /number].
filled_by(View, Rest, Type, Width, Count, Worst) :-
  filler(View, Rest, Type, Width, Assumed, First), fn:mod(First, Width) = 0 |> do fn:group_by(View, Rest, Type, Width), let Count = fn:count(), let Worst = fn:max(Assumed).

Decl entry_of(View, Path, Type, Assumed) descr [private(), fundep([View, Path, Type], [Assumed]), merge([Assumed], "min")] bound [/list, /list, /any, /number].
entry_of(View, Path, Type, Assumed) :- listed(View, Path, Type, Assumed).
entry_of(View, fn:list:cons(-1, Rest), Type, Assumed) :- filled_by(View, Rest, Type, Width, Count, Assumed), fn:mult(Width, Count) = fn:list:get(View, 2).

# A wildcard in the first or the last step swallows an entry.
Decl swallowed(View, Path, Type, Assumed) descr [private()] bound [/list, /list, /any, /number].
swallowed(View, Path, Type, Assumed) :- with_wildcard(View), entry_of(View, Path, Type, _), wider(Path, Wider), entry_of(View, Wider, Type, Assumed).

Decl with_wildcard(View) descr [private()] bound [/list].
with_wildcard(View) :- entry_of(View, Path, _, _), :list:member(-1, Path).

Decl wider(Path, Wider) descr [private()] bound [/list, /list].
wider(Path, Wider) :- path(Path), :list:at(Path, Index, Step), Step >= 0, Wider = fn:list:concat(fn:list:slice(Path, 0, Index), [ -1], fn:list:slice(Path, fn:plus(Index, 1), fn:list:len(Path))).

Decl path(Path) descr [private()] bound [/list].
path(Path) :- entry_of(_, Path, _, _).
