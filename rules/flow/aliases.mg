# The other names of memory that is written.
#
# A pointer that is copied after a write takes the data along. For the copies made before it, the write goes
# back to where its pointer came from, and then forth to where that went. It never goes back again after going forth,
# since two pointers that meet in one slot are not equal. A trail has that direction for the base of a write, and for each
# pointer on its path that the write left as it was.

Package flow!

leads(_, [/write, Base, Path, Trail, Inst], Held) :- held(Base, Path, fn:if(fn:outlives_call(Base), Trail, []), Inst, Held).

# To a pointer with the same address.
leads(_, [/write, Copy, Path, Trail, Inst], [/write, Origin, Moved, Trail, Inst]) :-
  :match_cons(Trail, /back, _), same(Copy, Origin, Shift, _), moved(Path, Shift, Moved).
leads(_, [/write, Origin, Path, Trail, Inst], [/write, Copy, Seen, fn:list:cons(/forth, Deeper), Inst]) :-
  :match_cons(Trail, _, Deeper), scope_of(Inst, Scope), copy_in(Origin, Scope, Copy, Shift), live(Copy, Inst), seen_from(Path, Shift, Seen).

# Out, to the memory that holds the pointer.
leads(_, [/write, Inner, Path, Trail, Inst], [/write, Outer, fn:list:cons(Slot, Seen), fn:list:concat([/back, /back], Deeper), Inst]) :-
  :match_cons(Trail, /back, Deeper), link(/load, Inner, Outer, Slot, Shift, Link), !replaced(Link, Outer, Slot, Inst), seen_from(Path, Shift, Seen).
leads(_, [/write, Inner, Path, Trail, Inst], [/write, Outer, fn:list:cons(Slot, Seen), fn:list:concat([/back, /forth], Deeper), Inst]) :-
  :match_cons(Trail, _, Deeper), link(/store, Inner, Outer, Slot, Shift, Link), stands(Link, Outer, Slot, Inst), seen_from(Path, Shift, Seen).

# In, to a pointer that the memory holds.
leads(_, [/write, Outer, Path, Trail, Inst], [/write, Inner, Moved, Below, Inst]) :-
  :match_cons(Trail, _, Below), :match_cons(Below, /back, _), :match_cons(Path, Span, Rest),
  link(/store, Inner, Outer, Slot, Shift, Link), share_slot(Span, Slot), stands(Link, Outer, Slot, Inst), !is_literal(Inner), inward(Rest, Shift, Moved).
leads(_, [/write, Outer, Path, Trail, Inst], [/write, Inner, Moved, fn:list:cons(/forth, Deeper), Inst]) :-
  :match_cons(Trail, _, Below), :match_cons(Below, _, Deeper), :match_cons(Path, Span, Rest), scope_of(Inst, Scope),
  load_in(Outer, Scope, Inner, Slot, Shift, Link), share_slot(Span, Slot), live(Inner, Inst), !replaced(Link, Outer, Slot, Inst), inward(Rest, Shift, Moved).

Decl inward(Rest, Shift, Path) descr [deferred(), mode("+", "+", "-")].
inward(Rest, Shift, Path) :- !itself(Rest), unfolded(Rest, Behind), moved(Behind, Shift, Path).

Decl share_slot(Span, Slot) descr [deferred(), mode("+", "+")].
share_slot(Span, [[Offset, Offset, 0], Size, _, _]) :- overlaps(Span, Offset, fn:plus(Offset, Size)).
share_slot(Span, [Starts, Size, _, _]) :- Starts != [_, _, 0], moved([Span], fn:negation(Starts), [Seen]), overlaps(Seen, 0, Size).

# A store was made before a write, and no other has certainly replaced it. A call may make the link through which it
# writes, and a link between globals holds everywhere.
Decl stands(Link, Outer, Slot, Inst) descr [deferred(), mode("+", "+", "+", "+")].
stands(/always, _, _, _).
stands(Inst, _, _, Inst).
stands(Link, Outer, Slot, Inst) :- precedes(Link, Inst), !replaced(Link, Outer, Slot, Inst).

Decl replaced(Link, Outer, Slot, Inst) descr [deferred(), mode("+", "+", "+", "+")].
replaced(Link, Outer, [[Offset, Offset, 0], Size, _, _], Inst) :-
  cfg.function_of(Inst, Function), ending([Function, Outer, []], /all, Offset, Size, Store), cfg.inst_dominates(Link, Store), cfg.inst_dominates(Store, Inst).

# Going forth is of use only to pointers that are yet to be used. Most are done with in their own block.

copy_in(Origin, Scope, Copy, Shift) :- same(Copy, Origin, Shift, _), lifetime(Copy, Scope).
load_in(Outer, Scope, Inner, Slot, Shift, Link) :- link(/load, Inner, Outer, Slot, Shift, Link), lifetime(Inner, Scope).

Decl lifetime(Base, Scope) descr [deferred(), mode("+", "-")].
lifetime(Base, fn:if(fn:eq(Last, fn:endless()), Function, Block)) :- last_use(Base, Last), home(Base, Block), block(Block, Function).

Decl live(Base, Inst) descr [deferred(), mode("+", "+")].
live(Base, Inst) :- made(Base, Point), at(Point, Block, First), at(Inst, Block, Index), First <= Index, last_use(Base, Last), Index < Last.
live(Base, Inst) :- last_use(Base, fn:endless()), home(Base, Home), inst(Inst, Block, _), cfg.strictly_dominates(Home, Block).

# The index of the last instruction that uses a pointer, or one that comes from it. Beyond its block there is no last.
Decl last_use(Base, Index) descr [fundep([Base], [Index]), merge([Index], "max")].
last_use(Base, fn:if(fn:eq(Block, Home), Index, fn:endless())) :-
  pointer_use(Pointer, Point), located(Pointer, Base, _), home(Base, Home), at(Point, Block, Index).
last_use(Base, fn:endless()) :- link(/store, Base, _, _, _, _).
last_use(Base, fn:if(fn:eq(Block, Home), Index, fn:endless())) :- last_use(Later, Index), comes_from(Later, Base), home(Base, Home), home(Later, Block).

comes_from(Inner, Outer) :- link(/load, Inner, Outer, _, _, _).
comes_from(Copy, Origin) :- same(Copy, Origin, _, _).

# Links
#
# In a link, the Slot behind Outer holds Inner plus Shift: Inner was loaded from there, or stored there. In a row of
# same, Copy is Origin plus Shift.

Decl link(Kind, Inner, Outer, Slot, Shift, Inst) bound [/name, /any, /any, /list, /list, /any].
link(Kind, Inner, Outer, Slot, Shift, Inst) :- direct_link(Kind, Inner, Outer, Slot, Shift, Inst).
link(/store, Inner, Outer, Slot, Shift, /always) :- link(/store, Inner, Outer, Slot, Shift, _), global(Inner, "variable", _), global(Outer, "variable", _).
link(/store, Inner, Global, Slot, Shift, /always) :-
  initial_part(Global, Offset, Pointer), pointer.is_pointer(Pointer), located(Pointer, Inner, Shift), is_variable(Inner),
  pointer_slot([Offset, Offset, 0], Pointer, Slot).

direct_link(/load, Load, Outer, Slot, [0, 0, 0], Load) :-
  inst(Load, _, "load"), pointer.is_pointer(Load), !ssa.loads(Load, _), runs(Load), operand(Load, 0, Address), located(Address, Outer, Offsets),
  pointer_slot(Offsets, Load, Slot).
direct_link(/store, Inner, Outer, Slot, Shift, Store) :-
  inst(Store, _, "store"), !ssa.assigns(Store, _, _), operand(Store, 0, Pointer), pointer.is_pointer(Pointer), runs(Store), !advances_cursor(Store),
  located(Pointer, Inner, Shift), operand(Store, 1, Address), located(Address, Outer, Offsets), pointer_slot(Offsets, Pointer, Slot).

# A copy of a struct holds the pointers of its original: those that were stored before, and those that are loaded after.
link(/store, Inner, To, Moved, Shift, Call) :-
  copies_struct(Call, From, Start, To, Target, Size), direct_link(/store, Inner, From, Slot, Shift, Store), precedes(Store, Call),
  slot_in_copy(Slot, Start, Target, Size, Moved).
link(/load, Load, From, Moved, Shift, Load) :-
  copies_struct(Call, From, Start, To, Target, Size), direct_link(/load, Load, To, Slot, Shift, _), precedes(Call, Load), !replaced(Call, To, Slot, Load),
  slot_in_copy(Slot, Target, Start, Size, Moved).

copies_struct(Call, From, Start, To, Target, Size) :-
  block_copy(Call, Source, Destination), known_length(Call, Source, Size), located(Source, From, [Start, Start, 0]),
  located(Destination, To, [Target, Target, 0]),
  From != To, !is_literal(From), runs(Call).

Decl slot_in_copy(Slot, Start, OtherStart, Size, Moved) descr [deferred(), mode("+", "+", "+", "+", "-")].
slot_in_copy(Slot, Start, OtherStart, Size, Moved) :- covers(Start, Size, Slot), Shift = fn:minus(OtherStart, Start), moved([Slot], [Shift, Shift, 0], [Moved]).

Decl pointer_slot(Offsets, Pointer, Slot) descr [deferred(), mode("+", "+", "-")].
pointer_slot(Offsets, Pointer, Slot) :- width(Pointer, Size), slot(Offsets, Size, Slot).

is_variable(Global) :- global(Global, "variable", _), !flag(Global, "constant").

initial_part(Global, 0, Content) :- global(Global, "variable", _), initializer(Global, Content), names_variable(Content).
initial_part(Global, fn:plus(Offset, Start), Part) :-
  initial_part(Global, Offset, Whole), constant(Whole, "aggregate"), operand(Whole, Index, Part), names_variable(Part), value_type(Whole, Type),
  layout.part(Type, Index, _, Start).

names_variable(Global) :- is_variable(Global).
names_variable(Whole) :- names_variable(Part), operand(Whole, _, Part), constant(Whole, _).

Decl same(Copy, Origin, Shift, Point) bound [/any, /any, /list, /any].
same(Copy, Origin, Shift, Point) :-
  copy_of(Copy, Pointer), made(Copy, Point), located(Pointer, Origin, Offsets), !is_literal(Origin), as_often(Origin, Point, Offsets, Shift).

copy_of(Choice, Option) :- pointer.choice(Choice, Option), !derived(Choice, _, _), !ssa.phi(Choice, _).
copy_of(Phi, Option) :- pointer.choice(Phi, Option), !derived(Phi, _, _), arrives(Option, _, _, Phi).
copy_of(Cast, Source) :- :list:member(Opcode, ["ptrtoint", "inttoptr"]), inst(Cast, _, Opcode), ssa.input(Cast, 0, Source).

Decl is_literal(Value) descr [deferred(), mode("+")].
is_literal(Value) :- constant(Value, _).
is_literal(Global) :- flag(Global, "constant").
is_literal(/undefined).

Decl as_often(Origin, Point, Offsets, Shift) descr [deferred(), mode("+", "+", "+", "-")].
as_often(Origin, Point, Offsets, fn:if(fn:goes_round(Origin, Point), fn:repeated(Offsets), Offsets)).

Decl goes_round(Origin, Point) descr [deferred(), mode("+", "+")].
goes_round(Origin, Point) :- made(Origin, Made), !inst(Origin, _, "alloca"), at(Made, Home, _), cfg.in_cycle(Home), precedes(Point, Made).
goes_round(Origin, Point) :- made(Origin, Point).
