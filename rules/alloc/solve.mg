# The fixed point. A node points to an object at a strided interval of offsets, so there is one row
# for the two however many offsets there are. Its nodes are the roots of fold.mg, and cells:
# [/written, Object, Words] holds what is stored there, and [/read, Object, Words] what a load finds.

Package alloc!

# Offsets that keep changing come from a loop, and lose their bound on that side.
Decl points(Node, Object, Offsets) descr [fundep([Node, Object], [Offsets]), merge([Offsets], "strided"), widen([Offsets], "unbounded", 3)].

Decl unbounded(Old, New, Wide) descr [deferred(), mode("+", "+", "-")].
unbounded(Old, New, fn:strided:widen(Old, New)).

# Where an object's address comes into being.
origin(Root, Object, [0, 0, 0]) :- address(Node, Object), view(Node, Root, _).
origin(Root, /library, fn:anywhere()) :- lent(Value), view([/lent, Value], Root, _).

points(Root, Object, Offsets) :- origin(Root, Object, Offsets), admitted(Root, Object).

Decl edge(From, To, Shift) bound [/any, /any, /list].
edge(From, To, Shift) :- root_flow(From, To, Shift).
points(To, Object, fn:strided:plus(Offsets, Shift)) :- edge(From, To, Shift), points(From, Object, Offsets), admitted(To, Object).

Decl words(Offsets, Bytes, Words) descr [deferred(), mode("+", "+", "-")].
words(Offsets, Bytes, fn:strided:blocks(Offsets, Bytes, Word)) :- word(Word).

# Stores.

writes(Value, ValueShift, Object, Words) :-
  root_store(Value, ValueShift, Pointer, Shift, Bytes), points(Pointer, Object, Offsets), !unwritable(Object),
  words(fn:strided:plus(Offsets, Shift), Bytes, Words).
writes(Value, Shift, Global, Words) :-
  initially(Global, Offset, Constant, Bytes), view(Constant, Value, Shift), words([Offset, Offset, 0], Bytes, Words).
writes(Root, [0, 0, 0], /library, fn:anywhere()) :- origin(Root, /library, _).

edge(Value, [/written, Object, Words], Shift) :- writes(Value, Shift, Object, Words).
written([/written, Object, Words], Object, Words) :- writes(_, _, Object, Words).

# Loads.

reads(Loaded, Object, Words) :-
  root_load(Loaded, Pointer, Shift, Bytes), points(Pointer, Object, Offsets), !holds_no_address(Object),
  words(fn:strided:plus(Offsets, Shift), Bytes, Words).

edge([/read, Object, Words], Loaded, [0, 0, 0]) :- reads(Loaded, Object, Words).
read([/read, Object, Words], Object, Words) :- reads(_, Object, Words).

edge(Written, Read, [0, 0, 0]) :- sees(Read, Written).

holds_no_address(Object) :- read_only(Object), !initially(Object, _, _, _), !foreign(Object).
holds_no_address(/code).
