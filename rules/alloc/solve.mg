# The fixed point. A root points to an object at a strided interval of offsets, so there is one
# row for the two however many offsets there are. A cell is fn:pair(Object, Words): the words
# of an object that one load or store may cover.
#
# What unknown code can reach has escaped, and unknown code hands back /unknown, not the objects
# themselves. limits.mg uses the same exit for sets that grow too large.

Package alloc!

Decl points(Root, Object, Offsets) descr [fundep([Root, Object], [Offsets]), merge([Offsets], "hull")].

Decl hull(First, Second, Both) descr [deferred(), mode("+", "+", "-")].
hull(First, Second, fn:strided:hull(First, Second)).

# A pointer with more offsets than this that moves again is taken to be in a loop, and loses its bound on that side.
Decl exact_offsets(Count) descr [constant(4)].

# Whether a root may hold /unknown, which has no offsets.
wild(/unknown).

points(Root, Object, [0, 0, 0]) :- address(Node, Object), Object != /unknown, view(Node, Root, _).

edge(From, To, Shift) :- root_flow(From, To, Shift), !flooded(To).
points(To, Object, fn:strided:advance(Offsets, Shift, fn:exact_offsets())) :-
  edge(From, To, Shift), points(From, Object, Offsets).
wild(To) :- edge(From, To, _), wild(From).

# Stores.

writes(Value, ValueShift, Cell) :-
  root_store(Value, ValueShift, Pointer, Shift, Bytes), points(Pointer, Object, Offsets), !read_only(Object),
  cell(Object, fn:strided:plus(Offsets, Shift), Bytes, Cell).
writes(Value, Shift, Cell) :-
  initially(Global, Offset, Constant, Bytes), view(Constant, Value, Shift), cell(Global, [Offset, Offset, 0], Bytes, Cell).

Decl cell(Object, Offsets, Bytes, Cell) descr [deferred(), mode("+", "+", "+", "-")].
cell(Object, Offsets, Bytes, fn:pair(Object, fn:strided:blocks(Offsets, Bytes, Word))) :- word(Word).

Decl stored(Cell, Object, Offsets) descr [fundep([Cell, Object], [Offsets]), merge([Offsets], "hull")].
stored(Cell, Object, fn:strided:advance(Offsets, Shift, fn:exact_offsets())) :-
  writes(Value, Shift, Cell), points(Value, Object, Offsets).

written(Cell, Object, Words) :- writes(_, _, Cell), Cell = fn:pair(Object, Words).

# Loads. A cell that is read sees each written cell that it overlaps.

reads(Loaded, Cell) :-
  root_load(Loaded, Pointer, Shift, Bytes), points(Pointer, Object, Offsets),
  cell(Object, fn:strided:plus(Offsets, Shift), Bytes, Cell).

read(Cell, Object, Words) :- reads(_, Cell), Cell = fn:pair(Object, Words).

Decl seen(Cell, Object, Offsets) descr [fundep([Cell, Object], [Offsets]), merge([Offsets], "hull")].
seen(Read, Object, Offsets) :- admitted(Read, Object), sees(Read, Written), stored(Written, Object, Offsets).
seen(Read, Object, Offsets) :- sees(Read, Written), constant_cell(Written), stored(Written, Object, Offsets).

constant_cell(Cell) :- written(Cell, Holder, _), read_only(Holder).

points(Loaded, Object, Offsets) :- reads(Loaded, Cell), seen(Cell, Object, Offsets).

holds_wild(Cell) :- writes(Value, _, Cell), wild(Value).

yields_wild(Read) :- sees(Read, Written), holds_wild(Written).
yields_wild(Read) :- read(Read, Object, _), tampered(Object).
wild(Loaded) :- reads(Loaded, Cell), yields_wild(Cell).
wild(Loaded) :- root_load(Loaded, Pointer, _, _), wild(Pointer).

# Escape.

leaked(Root) :- root_leak(Root).
leaked(Value) :- root_store(Value, _, Pointer, _, _), wild(Pointer).

Decl escaped(Object)
  descr [doc("An allocation or function that /unknown may stand for. Unknown code may read, write or call it."),
         example(`alloc.allocation(Object, "stack"), alloc.escaped(Object)`)]
  bound [/value].
escaped(Object) :- leaked(Root), points(Root, Object, _).
escaped(Object) :- leaked_cell(Cell), stored(Cell, Object, _).

leaked_cell(Cell) :- escaped(Holder), written(Cell, Holder, _).

# An object into which unknown code may have put addresses.
tampered(Object) :- escaped(Object), !read_only(Object).
tampered(Global) :- foreign(Global).

wild(Root) :- escaped(Function), entrance(Function, Node), view(Node, Root, _).
leaked(Root) :- escaped(Function), result_root(Function, Root).

result_root(Function, Root) :- exposed(Function), view([/result, Function], Root, _).

# Reallocation copies each cell as it is.

old_root(Call, Root) :- may_reallocate(Call), view([/old, Call], Root, _).

succeeds(Call, Old) :- old_root(Call, Root), points(Root, Old, _).
writes(Value, Shift, fn:pair(Call, Words)) :- succeeds(Call, Old), written(Cell, Old, Words), writes(Value, Shift, Cell).
tampered(Call) :- succeeds(Call, Old), tampered(Old).
tampered(Call) :- old_root(Call, Root), wild(Root).
