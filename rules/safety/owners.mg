# Leaks of memory that a struct still points to. The code around them shows that the struct owns it.
#
# A field is [Struct, Index]. An owner is the value that points to a struct, or [Param, Field] for what a parameter's field points to.

Package safety!

Decl field_of(Pointer, Owner, Field) bound [/value, /any, /list].
field_of(Pointer, fn:owner(Base), Field) :- selects_field(Pointer, Base, Field).

selects_field(Pointer, Base, [fn:layout.shared_name(Struct), Index]) :-
  layout.gep_field(Pointer, Position, Struct, Index), !operand(Pointer, fn:plus(Position, 1), _), ssa.input(Pointer, 0, Base).

# All loads of one field of a parameter stand for one struct.
Decl owner(Value, Owner) descr [deferred(), mode("+", "-")].
owner(Value, fn:if(fn:member_of_parameter(Value, Member), Member, Value)).

member_of_parameter(Load, [Param, Field]) :- selects_field(Pointer, Param, Field), param(Param, _, _), memory.loads(Load, Pointer, _).

Decl loads_field(Load, Owner, Field) bound [/inst, /any, /list].
loads_field(Load, Owner, Field) :- field_of(Pointer, Owner, Field), memory.loads(Load, Pointer, _), pointer.is_pointer(Load).

Decl sets_field(Store, Owner, Field, Value) bound [/inst, /any, /list, /value].
sets_field(Store, Owner, Field, Value) :- field_of(Pointer, Owner, Field), memory.stores(Store, Value, Pointer, _), pointer.is_pointer(Value).

# Somewhere a new allocation is put in the field, and nowhere else.
Decl owning(Field, Store) bound [/list, /inst].
owning(Field, Store) :-
  sets_field(Store, _, Field, Value), protocol.in_state(/leak, Store, Value, /allocated),
  ssa.value(Value, Origin), !inst(Origin, _, "getelementptr"), !inst(Origin, _, "load"), !goes_elsewhere(Origin, Store).

Decl goes_elsewhere(Value, Store) descr [deferred(), mode("+", "+")].
goes_elsewhere(Value, Store) :- ssa.uses(User, 0, Value), User != Store, inst(User, _, Opcode), :list:member(Opcode, ["store", "ret"]).
goes_elsewhere(Value, _) :- ssa.incoming(_, _, Value).

Decl disposes_field(Call, Owner, Field) bound [/inst, /any, /list].
disposes_field(Call, Owner, Field) :- disposes(Call, Load), loads_field(Load, Owner, Field).

# A destructor frees a struct and some of what it owns, and never looks at the rest.

Decl destroys(Call, Owner, Struct) bound [/inst, /any, /any].
destroys(Call, Owner, Struct) :-
  disposes(Call, Value), from_caller(Value), owner(Value, Owner), disposes_field(_, Owner, [Struct, Index]), owning([Struct, Index], _).

from_caller(Param) :- param(Param, _, _).
from_caller(Load) :- member_of_parameter(Load, _).

# The code does more with a field than to compare it.
Decl minds(Owner, Field) bound [/any, /list].
minds(Owner, Field) :- loads_field(Load, Owner, Field), ssa.uses(User, _, Load), !inst(User, _, "icmp").
minds(Owner, Field) :- loads_field(Load, Owner, Field), ssa.incoming(_, _, Load).
minds(Owner, Field) :- field_of(Pointer, Owner, Field), ssa.uses(User, _, Pointer), call_target(User, _).
minds(Owner, Field) :- frees_within(Owner, Field).

frees_within(Owner, Field) :- disposes_field(Call, Owner, Field), !undoes(Call, Field).
frees_within(Owner, Field) :- frees_within(Param, Field), hands_to(_, Value, Param), owner(Value, Owner).

# To free what the function itself has just put there is no care for an older value.
Decl undoes(Free, Field) descr [deferred(), mode("+", "+")].
undoes(Free, Field) :- owning(Field, Store), cfg.inst_dominates(Store, Free).

Decl minded_by_caller(Param, Field) descr [deferred(), mode("+", "+")].
minded_by_caller(Param, Field) :- hands_to(_, Value, Param), owner(Value, Owner), disposes_field(_, Owner, Field).

Decl forgotten(Call, Store) bound [/inst, /inst].
forgotten(Call, Store) :-
  destroys(Call, Param, Struct), Field = [Struct, _], owning(Field, Any), !minds(Param, Field), !minded_by_caller(Param, Field)
  |> do fn:group_by(Call), let Store = fn:min(Any).

finding("memory-leak", Call, "this frees a struct, but not all that its fields own") :- forgotten(Call, _).
finding.step("memory-leak", Call, [0, 0], Store, "a field is given an allocation") :- forgotten(Call, Store).
finding.step("memory-leak", Call, [1, 0], Call, "the struct is freed without it") :- forgotten(Call, _).

# A function fills a field, and frees it again on one way out but not on another with the same result.

Decl fails_with(Exit, Result, Code) bound [/block, /value, /number].
fails_with(Exit, Result, Code) :-
  inst(Return, _, "ret"), ssa.input(Return, 0, Result), ssa.incoming(Result, Exit, Literal), int_value(Literal, Code), Code != 0.

Decl fail_alike(Exit, Other) descr [deferred(), mode("+", "-")].
fail_alike(Exit, Other) :- fails_with(Exit, Result, Code), fails_with(Other, Result, Code), Other != Exit.

Decl still_setting_up(Exit, Cleanup) descr [deferred(), mode("+", "+")].
still_setting_up(Exit, Cleanup) :- cfg.idom(Exit, Test), cfg.leads_to(Test, Cleanup).
still_setting_up(Exit, _) :- inst(Free, Exit, _), disposes_field(Free, _, _).

Decl uncleaned(Branch, Free) bound [/inst, /inst].
uncleaned(Branch, First) :-
  disposes_field(Free, _, _), disposes(Free, Pointer), inst(Free, Cleanup, _),
  fail_alike(Cleanup, Exit), still_setting_up(Exit, Cleanup),
  terminator(Exit, Branch), protocol.in_state(/leak, Branch, Pointer, /allocated)
  |> do fn:group_by(Branch), let First = fn:min(Free).

finding("memory-leak", Branch, "this way out keeps an allocation that another with the same result frees") :- uncleaned(Branch, _).
finding.step("memory-leak", Branch, [0, 0], Free, "it is freed on that way") :- uncleaned(Branch, Free).
finding.step("memory-leak", Branch, [1, 0], Branch, "it is not on this one") :- uncleaned(Branch, _).

# An owning field is cleared after it was found to be in use, or after it was filled.

Decl cleared(Store, Evidence) bound [/inst, /inst].
cleared(Store, Test) :- clears(Store, Owner, Field), loads_field(Test, Owner, Field), inst(Store, Block, _), guard.nonzero(Block, Test).
cleared(Store, Filling) :-
  clears(Store, Owner, Field), owning(Field, Filling), cfg.inst_dominates(Filling, Store),
  sets_field(Filling, Owner, Field, Value), ssa.value(Value, New), !disposes(_, New).

clears(Store, Owner, Field) :- null(Null), sets_field(Store, Owner, Field, Null), owning(Field, _), !minds(Owner, Field).

finding("memory-leak", Store, "this clears a field without freeing what it owns") :- cleared(Store, _).
finding.step("memory-leak", Store, [0, 0], Test, "the field holds an allocation") :- cleared(Store, Test).
finding.step("memory-leak", Store, [1, 0], Store, "it is cleared") :- cleared(Store, _).
