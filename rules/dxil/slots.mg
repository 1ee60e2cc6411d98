# An assign record offers two locations: a value, and a place in a stack slot. DXIL takes one.
#
# The value serves unless it is unknown, or the slot may change with no record to say so. Then the
# slot serves, if it is up to date: the instruction that the record is linked to has run.
# A variable whose records all choose one slot is declared there, as it is without optimisation.
#
# Otherwise each record that chooses the slot becomes a value with DW_OP_deref. A slot may change unseen if
# its address is passed on, or an untracked store writes it.

Package dxil!

Decl in_slot(Record, Address)
  descr [doc("An assign record that is lowered to its address, because its value would be unknown or could go stale."),
         example("dxil.in_slot(Record, Address)")]
  bound [/record, /value].
in_slot(Record, Address) :- up_to_date(Record, Address), !has_value(Record).
in_slot(Record, Address) :- up_to_date(Record, Address), points_into(Address, Slot), exposed(Slot).

Decl has_value(Record) descr [deferred(), mode("+")] bound [/record].
has_value(Record) :- !inexpressible(Record), !dbg.undefined(Record).

up_to_date(Record, Slot) :- allocates(Record, Slot).
up_to_date(Record, Global) :- dbg_address(Record, Global), global(Global, "variable", _), flag(Global, "constant").
up_to_date(Record, Address) :-
  dbg_assign(Record, Id, _), dbg_record(Record, Block, _), first_write(Id, Block, Write), :precedes(Write, Record),
  dbg_address(Record, Address), !dbg.nothing(Address).

first_write(Id, Block, First) :-
  attachment(Write, "DIAssignID", Id), inst(Write, Block, _)
  |> do fn:group_by(Id, Block), let First = fn:min(Write).

# The record that starts a variable's life in a slot is linked to the alloca itself.
allocates(Record, Slot) :- dbg_address(Record, Slot), slot(Slot), dbg_assign(Record, Id, _), attachment(Slot, "DIAssignID", Id).

# Slots that may change unseen

slot(Slot) :- dbg_address(_, Slot), inst(Slot, _, "alloca").

points_into(Slot, Slot) :- slot(Slot).
points_into(Pointer, Slot) :- points_into(Base, Slot), derived(Pointer, Base).

derived(Cast, Base) :- pointer.cast(Cast, Base).
derived(Gep, Base) :- inst(Gep, _, "getelementptr"), operand(Gep, 0, Base).

slot_use(User, Index, Slot) :- points_into(Pointer, Slot), operand(User, Index, Pointer).

exposed(Slot) :- slot_use(User, Index, Slot), !watched(User, Index).

Decl watched(User, Index) descr [deferred(), mode("+", "+")] bound [/inst, /number].
watched(User, 0) :- derived(User, _).
watched(User, 0) :- inst(User, _, "load").
watched(User, 1) :- inst(User, _, "store"), attachment(User, "DIAssignID", _).
watched(User, 0) :- inst(User, _, "call"), attachment(User, "DIAssignID", _).
watched(Marker, _) :- memory.lifetime(Marker, _, _).

# Variables that never leave their slot. Each inlined copy, in each function, is one.

Decl instance(Record, Function, Variable, CallSite) descr [deferred(), mode("+", "-", "-", "-")] bound [/record, /function, /metadata, /any].
instance(Record, Function, Variable, CallSite) :-
  dbg_record(Record, Block, _), block(Block, Function), dbg_variable(Record, Variable), dbg.call_site(Record, CallSite).

home(Function, Variable, CallSite, First) :-
  allocates(Record, _), dbg_assign(Record, _, Path), !expression_op(Path, 0, _), instance(Record, Function, Variable, CallSite)
  |> do fn:group_by(Function, Variable, CallSite), let First = fn:min(Record).

has_home(Variable) :- home(_, Variable, _, _).

housed(Record, Home) :-
  has_home(Variable), dbg_variable(Record, Variable),
  instance(Record, Function, Variable, CallSite), home(Function, Variable, CallSite, Home).

leaves(Home) :- housed(Record, Home), allocates(Home, Slot), !in_same_slot(Record, Slot).

Decl in_same_slot(Record, Slot) descr [deferred(), mode("+", "+")] bound [/record, /inst].
in_same_slot(Record, Slot) :- in_slot(Record, Address), points_into(Address, Slot).

always_in_slot(Record, Home) :- housed(Record, Home), !leaves(Home).

declares_slot(Home, Slot) :- always_in_slot(Home, Home), allocates(Home, Slot).
