# The links between pointers that a function makes.
#
# In a link, the Slot behind Outer holds Inner plus Shift: Inner was loaded from there, or stored there. In a row of
# same, Copy is Origin plus Shift.

Package flow!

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

# The optimiser stores neighbouring pointers as one vector.
direct_link(/store, Inner, Outer, Slot, Shift, Store) :-
  in_vector(Pointer, Vector), operand(Store, 0, Vector), inst(Store, _, "store"), located(Pointer, Inner, Shift), operand(Store, 1, Address),
  located(Address, Outer, Offsets), pointer_slot(Offsets, Vector, Slot).

in_vector(Pointer, Vector) :- inst(Vector, _, "insertelement"), operand(Vector, 1, Pointer), pointer.is_pointer(Pointer).
in_vector(Pointer, Vector) :-
  in_vector(Pointer, Source), operand(Vector, _, Source), inst(Vector, _, Opcode), :list:member(Opcode, ["insertelement", "shufflevector"]).

# A struct in a register holds pointers as one in memory does.
direct_link(/load, Part, Whole, Slot, [0, 0, 0], Part) :-
  inst(Part, _, "extractvalue"), pointer.is_pointer(Part), ssa.input(Part, 0, Whole), part_offsets(Part, Offsets), pointer_slot(Offsets, Part, Slot).
direct_link(/store, Inner, Insert, Slot, Shift, Insert) :-
  inst(Insert, _, "insertvalue"), operand(Insert, 1, Pointer), pointer.is_pointer(Pointer), located(Pointer, Inner, Shift), part_offsets(Insert, Offsets),
  pointer_slot(Offsets, Pointer, Slot).

carries_pointers(Value) :- type_kind(Type, "pointer"), type_field(Struct, _, Type), type_kind(Struct, "struct"), value_type(Value, Struct), !constant(Value, _).

Decl leads_to_memory(Value) descr [deferred(), mode("+")].
leads_to_memory(Pointer) :- pointer.is_pointer(Pointer).
leads_to_memory(Whole) :- carries_pointers(Whole).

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
copy_of(Whole, Source) :-
  carries_pointers(Whole), :list:member(Opcode, ["insertvalue", "load"]), inst(Whole, _, Opcode), !ssa.loads(Whole, _), ssa.input(Whole, 0, Source).
copy_of(Phi, Option) :- carries_pointers(Phi), arrives(Option, _, _, Phi).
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
