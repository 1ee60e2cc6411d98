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
  :match_cons(Trail, /back, _), same(Copy, Origin, Shift, Link), precedes(Link, Inst), moved(Path, Shift, Moved).
leads(_, [/write, Origin, Path, Trail, Inst], [/write, Copy, Seen, fn:list:cons(/forth, Deeper), Inst]) :-
  :match_cons(Trail, _, Deeper), same(Copy, Origin, Shift, Link), precedes(Link, Inst), live(Copy, Link, Inst), seen_from(Path, Shift, Seen), matters(Seen, Copy).

# Out, to the memory that holds the pointer.
leads(_, [/write, Inner, Path, Trail, Inst], [/write, Outer, fn:list:cons(Slot, Seen), fn:list:concat([/back, Direction], Deeper), Inst]) :-
  :match_cons(Trail, Came, Deeper), link(Kind, Inner, Outer, Slot, Shift, Link), outward(Kind, Direction), may_turn(Came, Direction),
  stands(Inner, Outer, Slot, Link, Inst), seen_from(Path, Shift, Seen).

# In, to a pointer that the memory holds.
leads(_, [/write, Outer, Path, Trail, Inst], [/write, Inner, Moved, fn:list:cons(Direction, Deeper), Inst]) :-
  :match_cons(Trail, _, Below), :match_cons(Below, Came, Deeper), :match_cons(Path, Span, Rest),
  link(Kind, Inner, Outer, Slot, Shift, Link), inward(Kind, Direction), may_turn(Came, Direction), share_slot(Span, Slot),
  stands(Inner, Outer, Slot, Link, Inst), live(Inner, Link, Inst), moved(Rest, Shift, Moved).

outward(/load, /back).
outward(/store, /forth).
inward(/store, /back).
inward(/load, /forth).

may_turn(/back, /back).
may_turn(/back, /forth).
may_turn(/forth, /forth).

Decl share_slot(Span, Slot) descr [deferred(), mode("+", "+")].
share_slot(Span, [[Low, High, Stride], Size, _, _]) :- moved([Span], [fn:minus(0, High), fn:minus(0, Low), Stride], [Seen]), overlaps(Seen, 0, Size).

# A link was made before a write, and no store has certainly replaced it. One between globals holds everywhere.
Decl stands(Inner, Outer, Slot, Link, Inst) descr [deferred(), mode("+", "+", "+", "+", "+")].
stands(_, _, _, /always, _).
stands(_, Outer, Slot, Link, Inst) :- not_after(Link, Inst), !replaced(Outer, Slot, Link, Inst).

# A call may make the link through which it writes.
Decl not_after(Link, Inst) descr [deferred(), mode("+", "+")].
not_after(Inst, Inst).
not_after(Link, Inst) :- precedes(Link, Inst).

Decl replaced(Outer, Slot, Link, Inst) descr [deferred(), mode("+", "+", "+", "+")].
replaced(Outer, Slot, Link, Inst) :-
  cfg.function_of(Inst, Function), overwrite(Function, Outer, [[], Offset, Size], Store), Size != /text, covers(Offset, Size, Slot),
  cfg.inst_dominates(Link, Store), cfg.inst_dominates(Store, Inst).

# A pointer that was loaded or chosen matters only where it is defined, and if it is still going to be used.
Decl live(Base, Link, Inst) descr [deferred(), mode("+", "+", "+")].
live(Base, Link, _) :- !made(Base, Link).
live(Base, Link, Inst) :- made(Base, Link), at(Link, Home, _), inst(Inst, Block, _), cfg.dominates(Home, Block), outlasts(Base, Home, Inst).

Decl outlasts(Base, Home, Inst) descr [deferred(), mode("+", "+", "+")].
outlasts(Base, _, _) :- handed_on(Base).
outlasts(Base, Home, Inst) :- mention(Base, _, Block, Point, _), precedes(Inst, Point), used_later(Home, Block, Inst, Point).

Decl used_later(Home, Block, Inst, Point) descr [deferred(), mode("+", "+", "+", "+")].
used_later(Home, Block, _, _) :- Home != Block.
used_later(Home, Home, Inst, Point) :- at(Inst, Home, Start), at(Point, Home, Index), Start < Index.

handed_on(Base) :- link(_, _, Base, _, _, _).
handed_on(Base) :- link(/store, Base, _, _, _, _).
handed_on(Base) :- same(_, Base, _, _).

# Links
#
# In a link, the Slot behind Outer holds Inner plus Shift: Inner was loaded from there, or stored there. In a row of
# same, Copy is Origin plus Shift.

Decl link(Kind, Inner, Outer, Slot, Shift, Inst) bound [/name, /any, /any, /list, /list, /any].
link(Kind, Inner, Outer, Slot, Shift, Inst) :- direct_link(Kind, Inner, Outer, Slot, Shift, Inst).
link(/store, Inner, Outer, Slot, Shift, /always) :- link(/store, Inner, Outer, Slot, Shift, _), global(Inner, "variable", _), global(Outer, "variable", _).
link(/store, Inner, Global, Slot, Shift, /always) :-
  initial_part(Global, Offset, Pointer), pointer.is_pointer(Pointer), located(Pointer, Inner, Shift), is_variable(Inner), pointer_slot([Offset, Offset, 0], Pointer, Slot).

direct_link(/load, Load, Outer, Slot, [0, 0, 0], Load) :-
  inst(Load, _, "load"), pointer.is_pointer(Load), !ssa.loads(Load, _), runs(Load), operand(Load, 0, Address), located(Address, Outer, Offsets), pointer_slot(Offsets, Load, Slot).
direct_link(/store, Inner, Outer, Slot, Shift, Store) :-
  inst(Store, _, "store"), !ssa.assigns(Store, _, _), operand(Store, 0, Pointer), pointer.is_pointer(Pointer), runs(Store), !advances_cursor(Store),
  located(Pointer, Inner, Shift), operand(Store, 1, Address), located(Address, Outer, Offsets), pointer_slot(Offsets, Pointer, Slot).

Decl pointer_slot(Offsets, Pointer, Slot) descr [deferred(), mode("+", "+", "-")].
pointer_slot(Offsets, Pointer, Slot) :- width(Pointer, Size), slot(Offsets, Size, Slot).

is_variable(Global) :- global(Global, "variable", _), !flag(Global, "constant").

initial_part(Global, 0, Content) :- global(Global, "variable", _), initializer(Global, Content), names_variable(Content).
initial_part(Global, fn:plus(Offset, Start), Part) :-
  initial_part(Global, Offset, Whole), constant(Whole, "aggregate"), operand(Whole, Index, Part), names_variable(Part), value_type(Whole, Type), layout.part(Type, Index, _, Start).

names_variable(Global) :- is_variable(Global).
names_variable(Whole) :- names_variable(Part), operand(Whole, _, Part), constant(Whole, _).

Decl same(Copy, Origin, Shift, Point) bound [/any, /any, /list, /any].
same(Copy, Origin, Shift, Point) :- copy_of(Copy, Pointer), made(Copy, Point), located(Pointer, Origin, Offsets), !is_literal(Origin), as_often(Origin, Point, Offsets, Shift).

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

# The links that a call makes
#
# A getter returns a pointer that it finds behind an argument, and a setter stores one there. Where that
# takes two slots, the pointer in the first is called [/via, Call, Base, Slot].

# The result of a function is the pointer that a route leads to from a base, plus a shift.
yields(Function, Base, [], Shift) :- returns_from(Function, _, Return), ssa.input(Return, 0, Pointer), pointer.is_pointer(Pointer), located(Pointer, Base, Shift).
yields(Function, Origin, [], fn:strided:plus(Shift, More)) :- yields(Function, Copy, [], Shift), same(Copy, Origin, More, _).
yields(Function, Origin, Moved, Shift) :- yields(Function, Copy, Route, Shift), Route != [], same(Copy, Origin, More, _), moved(Route, More, Moved).
yields(Function, Outer, [Slot], fn:strided:plus(Shift, fn:negation(More))) :- yields(Function, Inner, [], Shift), link(/load, Inner, Outer, Slot, More, _).
yields(Function, Outer, [Slot, Next], Shift) :- yields(Function, Inner, [First], Shift), link(/load, Inner, Outer, Slot, More, _), moved([First], fn:negation(More), [Next]).

Decl negation(Offsets, Negated) descr [deferred(), mode("+", "-")].
negation([Low, High, Stride], [fn:minus(0, High), fn:minus(0, Low), Stride]).

# A function stores a pointer, plus a shift, at the end of a route from a base. Only pointers that its caller may know count.
keeps(Function, Pointer, Outer, [Slot], Shift) :- link(/store, Pointer, Outer, Slot, Shift, Inst), known_outside(Pointer, Function), cfg.function_of(Inst, Function).
keeps(Function, Pointer, Origin, Moved, Shift) :- keeps(Function, Pointer, Copy, Route, Shift), same(Copy, Origin, More, _), moved(Route, More, Moved).
keeps(Function, Pointer, Outer, [Slot, Next], Shift) :-
  keeps(Function, Pointer, Inner, [First], Shift), link(_, Inner, Outer, Slot, More, Inst), cfg.function_of(Inst, Function), moved([First], fn:negation(More), [Next]).

known_outside(Param, Function) :- param(Param, Function, _).
known_outside(Base, Function) :- yields(Function, Base, [], [0, 0, 0]).

# What the caller calls a base of its callee: that base is Known plus Offsets.
known_as(Call, Callee, Param, Known, Offsets) :-
  plain_call(Call, Callee), param(Param, Callee, Index), !pointer.by_value(Param, _), ssa.input(Call, Index, Pointer), pointer.is_pointer(Pointer),
  located(Pointer, Known, Offsets), !is_literal(Known).

known_as(Call, Callee, Global, Global, [0, 0, 0]) :- yields(Callee, Global, _, _), is_variable(Global), plain_call(Call, Callee).
known_as(Call, Callee, Global, Global, [0, 0, 0]) :- keeps(Callee, _, Global, _, _), is_variable(Global), plain_call(Call, Callee).
known_as(Call, Callee, Base, Call, [0, 0, 0]) :- yields(Callee, Base, [], [0, 0, 0]), inst(Base, _, _), plain_call(Call, Callee).

result_at(Call, Known, Route, Shift) :- yields(Callee, Base, Inner, Shift), Inner != [], known_as(Call, Callee, Base, Known, Offsets), Known != Call, moved(Inner, Offsets, Route).

same(Call, Known, Shift, Call) :-
  yields(Callee, Base, [], Inner), known_as(Call, Callee, Base, Known, Offsets), Known != Call, !derived(Call, _, _), as_often(Known, Call, fn:strided:plus(Inner, Offsets), Shift).

kept_at(Call, Pointer, Known, Route, fn:strided:plus(Shift, More)) :-
  keeps(Callee, Kept, Base, Inner, Shift), Kept != Base, known_as(Call, Callee, Base, Known, Offsets), known_as(Call, Callee, Kept, Pointer, More), moved(Inner, Offsets, Route).

made_by_call(/load, Call, Known, Route, fn:negation(Shift), Call) :- result_at(Call, Known, Route, Shift).
made_by_call(/store, Pointer, Known, Route, Shift, Call) :- kept_at(Call, Pointer, Known, Route, Shift).

link(Kind, Inner, Outer, Slot, Shift, Call) :- made_by_call(Kind, Inner, Outer, [Slot], Shift, Call).
link(/load, [/via, Call, Outer, First], Outer, First, [0, 0, 0], Call) :- made_by_call(_, _, Outer, [First, _], _, Call).
link(Kind, Inner, [/via, Call, Outer, First], Second, Shift, Call) :- made_by_call(Kind, Inner, Outer, [First, Second], Shift, Call).
